// What a worker can be asked. Long jobs are advanced a slice of time per call, so that the page
// can show them as they go, and stops them by not calling again.

import * as wasm from "../../generated/oddball";
import type * as P from "./protocol";

const SLICE_MILLISECONDS = 50;
/** A budget that is spent faster than this is doubled, up to the largest. */
const QUICK_MILLISECONDS = 2;
const FIRST_BUDGET = 16;
const LARGEST_BUDGET = 1 << 22;

/** All that decides a run, so that any worker can make it again. */
export interface Run {
  id: number;
  work: P.Cubically;
  /** It serves if the work has no seed of its own. */
  seed: number;
  /** The case whose input it reads, in place of the work's. */
  caseIndex?: number;
}

export interface RunView extends P.RunReport {
  output: Uint8Array;
  echo: Uint8Array;
}

/** The one job of its kind that a worker has. Its `advance` says whether to report at once. */
class Slot<Job extends { advance(budget: number): boolean; free(): void }> {
  #job: Job | undefined;

  get job(): Job {
    if (this.#job === undefined) throw new Error("the job has not been started");
    return this.#job;
  }

  put(job: Job): Job {
    this.#job?.free();
    return (this.#job = job);
  }

  /** The cost of a unit varies a lot, so the budget feels its way. */
  advance(): Job {
    const start = performance.now();
    for (let budget = FIRST_BUDGET, now = start; now - start < SLICE_MILLISECONDS;) {
      if (this.job.advance(budget)) break;
      const before = now;
      now = performance.now();
      if (now - before < QUICK_MILLISECONDS) budget = Math.min(budget * 2, LARGEST_BUDGET);
    }
    return this.job;
  }
}

const session = new Slot<wasm.Session>();
const tester = new Slot<wasm.Tester>();
const golfer = new Slot<wasm.Golfer>();
const search = new Slot<wasm.Search>();
/** The run that the session is of. */
let runId: number | undefined;

function view(run: wasm.Session): RunView {
  return { ...run.report(), output: run.output(), echo: run.echo() };
}

export const api = {
  makeLink: wasm.makeLink,
  openLink: wasm.openLink,

  cubicallySymbols: wasm.cubicallySymbols,
  cubicallyCheck: wasm.cubicallyCheck,
  cubicallyLiterals: wasm.cubicallyLiterals,
  cubicallyCaseStart: wasm.cubicallyCaseStart,
  cubicallyAnswer: wasm.cubicallyAnswer,

  /** Says whether the run is new to this worker, and so stands at its start. */
  openRun({ id, work, seed, caseIndex }: Run): boolean {
    if (id === runId) return false;
    session.put(new wasm.Session(work, seed, caseIndex));
    runId = id;
    return true;
  },
  /** Sets off for `aim`, or without one goes on towards the last. */
  moveRun(breakpoints: number[], aim?: P.Aim): RunView {
    session.job.setBreakpoints(Uint32Array.from(breakpoints));
    if (aim) session.job.aim(aim);
    return view(session.advance());
  },
  /** There is none if the worker no longer has the run. */
  wholeOutput: (id: number) => (id === runId ? session.job.wholeOutput() : undefined),

  startCases: (work: P.Cubically) => tester.put(new wasm.Tester(work)).report(),
  advanceCases: () => tester.advance().report(),

  startGolf: (work: P.Cubically, { index, count }: P.Shard) =>
    golfer.put(new wasm.Golfer(work, index, count)).report(),
  /** `better` is another worker's answer, to go on from. */
  advanceGolf(better?: string): P.GolfReport {
    if (better !== undefined) golfer.job.offer(better);
    return golfer.advance().report();
  },

  twoTimeGrid: wasm.twoTimeGrid,
  twoTimeRun: wasm.twoTimeRun,
  twoTimeAnswer: wasm.twoTimeAnswer,
  twoTimeWarnings: wasm.twoTimeWarnings,
  twoTimeSplit: wasm.twoTimeSplit,
  twoTimeCheck: wasm.twoTimeCheck,
  twoTimeTryFurther: wasm.twoTimeTryFurther,

  startSearch: (work: P.TwoTime, { index, count }: P.Shard) =>
    search.put(new wasm.Search(work, index, count)).report(),
  advanceSearch: () => search.advance().report(),

  slideLanguages: wasm.slideLanguages,
  slideShove: (work: P.Slide) => wasm.slideShove(work).trimEnd().split("\n"),
  slideSpell: wasm.slideSpell,
  slideAnswer: wasm.slideAnswer,
};

export type Api = typeof api;
