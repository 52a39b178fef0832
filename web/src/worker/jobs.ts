// The jobs that more than one module has.

import type * as P from "./protocol";
import { type Job, Slot } from "./slot";

interface Tester extends Job {
  report(): P.CasesReport;
}

export function testing(Tester: new (work: P.Cubically) => Tester) {
  const tester = new Slot<Tester>();
  return {
    startCases: (work: P.Cubically) => tester.put(new Tester(work)).report(),
    advanceCases: () => tester.advance().report(),
  };
}

interface Golfer extends Job {
  offer(code: string): void;
  report(): P.GolfReport;
}

export function golfing(Golfer: new (work: P.Cubically, shard: number, shards: number) => Golfer) {
  const golfer = new Slot<Golfer>();
  return {
    /** `known` is an earlier search's answer, to go on from. */
    startGolf(work: P.Cubically, { index, count }: P.Shard, known?: string): P.GolfReport {
      golfer.put(new Golfer(work, index, count));
      if (known !== undefined) golfer.job.offer(known);
      return golfer.job.report();
    },
    /** `better` is another worker's answer, to go on from. */
    advanceGolf(better?: string): P.GolfReport {
      if (better !== undefined) golfer.job.offer(better);
      return golfer.advance().report();
    },
  };
}

export type Testing = ReturnType<typeof testing>;
export type Golfing = ReturnType<typeof golfing>;
