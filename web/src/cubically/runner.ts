// Drives a run in its worker. The library's debugger decides where each aim leads.

import type { Work } from "../work";
import type { Run, RunView } from "../worker/machines/api";
import { type Call, Engine } from "../worker/engine";
import { machines } from "../worker/modules";
import type { Aim, CubicallyWork, Problem } from "../worker/protocol";

/** `ready` has no run to go on with, and `ended` one that has finished or faulted. */
export type Phase = "ready" | "running" | "watching" | "stepping" | "paused" | "ended";

/** The least time that a watched step is shown for. */
const WATCH_MILLISECONDS = 140;

export interface Display {
  /** Settles once the turns have been shown. */
  showRun(view: RunView): Promise<void>;
  showPhase(phase: Phase, view: RunView | undefined): void;
  showProblem(problem: Problem): void;
}

const hasEnded = ({ rest }: RunView) => rest === "finished" || rest === "fault";

let runs = 0;

const newRun = (work: CubicallyWork): Run => ({
  id: ++runs,
  work,
  seed: Math.floor(Math.random() * 2 ** 32),
});

/** Makes sure that a worker has the run. One that has lost it makes it again, up to `steps`. */
async function restore(call: Call, run: Run, steps: number): Promise<void> {
  if (!(await call("openRun", run)) || steps === 0) return;
  let view = await call("moveRun", [], { step: steps });
  while (view.rest === null) view = await call("moveRun", []);
}

export class Runner {
  #engine = new Engine(machines);
  #phase: Phase = "ready";
  /** The run to go on with, if there is one. */
  #run: Run | undefined;
  /** What is on the page. It stays there to be looked at after its run has been dropped. */
  #shown: { run: Run; view: RunView } | undefined;

  constructor(
    private readonly work: Work<CubicallyWork>,
    private readonly display: Display,
  ) {}

  get isBusy(): boolean {
    return ["running", "watching", "stepping"].includes(this.#phase);
  }

  get canGoBack(): boolean {
    return (this.#view?.steps ?? 0) > 0;
  }

  get canStepOut(): boolean {
    return this.#phase !== "ended" && (this.#view?.canStepOut ?? false);
  }

  get #view(): RunView | undefined {
    return this.#run && this.#shown?.run === this.#run ? this.#shown.view : undefined;
  }

  run(): void {
    if (this.#phase === "ended" || this.#phase === "running") this.#run = undefined;
    this.#go("running", this.#run ? "continue" : "run");
  }

  /** Starts afresh on a case, and goes to where it fails. One that passes stays at its start. */
  openCase(caseIndex: number): void {
    this.#run = { ...newRun(this.work.value), caseIndex };
    this.#go("running", "failure");
  }

  step(): void {
    this.#go("stepping", this.#oneStep());
  }

  back(): void {
    if (this.canGoBack) this.#go("stepping", "back");
  }

  out(): void {
    if (this.canStepOut) this.#go("running", "out");
  }

  watch(): void {
    const first = this.#oneStep();
    this.#start("watching", async (call, run) => {
      let view = await this.#travel(call, run, first);
      while (view.rest === "paused") {
        const pause = new Promise((resolve) => setTimeout(resolve, WATCH_MILLISECONDS));
        await Promise.all([this.#show("watching", run, view), pause]);
        view = await this.#travel(call, run, "forward");
      }
      this.#arrive(run, view);
    });
  }

  /** If a step takes so long that its worker is ended, the run pauses where it was last seen. */
  stop(): void {
    if (this.isBusy) this.#go(this.#phase, "pause");
  }

  /** Shows the memory from which a run would start. */
  reset(): void {
    this.forget();
    const run = newRun({ ...this.work.value, code: "" });
    this.#replaceJob(async (call) => {
      const view = await this.#travel(call, run, "pause");
      await this.#show("ready", run, view);
    });
  }

  /** Resets a run at rest whose cube is not of this size. */
  fit(size: number): void {
    if (!this.isBusy && this.#shown && this.#shown.view.cube.size !== size) this.reset();
  }

  /** Drops the run, which no longer matches the work. */
  forget(): void {
    this.#engine.stop();
    this.#run = undefined;
    this.#enter("ready");
  }

  /** That of the run whose output is on the page, whatever has been run since. */
  async wholeOutput(): Promise<Uint8Array> {
    if (!this.#shown) return new Uint8Array();
    const { run, view } = this.#shown;
    const kept = await this.#engine.call("wholeOutput", run.id);
    if (kept) return kept;
    const spare = new Engine(machines);
    try {
      await restore(spare.call, run, view.steps);
      return (await spare.call("wholeOutput", run.id)) ?? new Uint8Array();
    } finally {
      spare.close();
    }
  }

  /** The first step of a run only stands before its first command. */
  #oneStep(): Aim {
    if (this.#phase === "ended") this.#run = undefined;
    return this.#run ? "forward" : "pause";
  }

  #go(phase: Phase, aim: Aim): void {
    this.#start(phase, async (call, run) => this.#arrive(run, await this.#travel(call, run, aim)));
  }

  #start(phase: Phase, job: (call: Call, run: Run) => Promise<void>): void {
    const run = (this.#run ??= newRun(this.work.value));
    this.#enter(phase);
    this.#replaceJob((call) => job(call, run));
  }

  #replaceJob(job: (call: Call) => Promise<void>): void {
    this.#engine.replace(job, (problem) => {
      this.forget();
      this.display.showProblem(problem);
    });
  }

  /** The breakpoints go with every call, so that one can be set while the run is under way. */
  async #travel(call: Call, run: Run, aim: Aim): Promise<RunView> {
    await restore(call, run, this.#view?.steps ?? 0);
    let view = await call("moveRun", this.work.value.breakpoints, aim);
    while (view.rest === null) {
      void this.#show("running", run, view);
      view = await call("moveRun", this.work.value.breakpoints);
    }
    return view;
  }

  #arrive(run: Run, view: RunView): void {
    void this.#show(hasEnded(view) ? "ended" : "paused", run, view);
  }

  #show(phase: Phase, run: Run, view: RunView): Promise<void> {
    this.#shown = { run, view };
    this.#enter(phase);
    return this.display.showRun(view);
  }

  #enter(phase: Phase): void {
    this.#phase = phase;
    this.display.showPhase(phase, this.#view);
  }
}
