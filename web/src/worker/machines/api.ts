// What the module that the page starts with can be asked.

import * as wasm from "../../../generated/machines";
import { testing } from "../jobs";
import type * as P from "../protocol";
import { Slot } from "../slot";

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

const session = new Slot<wasm.Session>();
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
  cubicallyCaseInput: wasm.cubicallyCaseInput,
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

  ...testing(wasm.Tester),

  twoTimeGrid: wasm.twoTimeGrid,
  twoTimeRun: wasm.twoTimeRun,
  twoTimeAnswer: wasm.twoTimeAnswer,
  twoTimeWarnings: wasm.twoTimeWarnings,
  twoTimeSplit: wasm.twoTimeSplit,
  twoTimeCheck: wasm.twoTimeCheck,
  twoTimeTryFurther: wasm.twoTimeTryFurther,

  slideLanguages: wasm.slideLanguages,
  slideShove: (work: P.Slide) => wasm.slideShove(work).trimEnd().split("\n"),
  slideSpell: wasm.slideSpell,
  slideAnswer: wasm.slideAnswer,
};
