// Long jobs are advanced a slice of time per call, so that the page can show them as they go, and
// stops them by not calling again.

const SLICE_MILLISECONDS = 50;
/** A budget that is spent faster than this is doubled, up to the largest. */
const QUICK_MILLISECONDS = 2;
const FIRST_BUDGET = 16;
const LARGEST_BUDGET = 1 << 22;

export interface Job {
  /** Says whether to report at once. */
  advance(budget: number): boolean;
  free(): void;
}

/** The one job of its kind that a worker has. */
export class Slot<Kind extends Job> {
  #job: Kind | undefined;

  get job(): Kind {
    if (this.#job === undefined) throw new Error("the job has not been started");
    return this.#job;
  }

  put(job: Kind): Kind {
    this.#job?.free();
    return (this.#job = job);
  }

  /** The cost of a unit varies a lot, so the budget feels its way. */
  advance(): Kind {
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
