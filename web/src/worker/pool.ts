// A worker for each core. They share no memory, so the site needs no special headers: each one
// takes a shard of a search, and the page joins what they report.

import { type Call, Engine } from "./engine";
import type { Module } from "./modules";
import type { Problem, Shard } from "./protocol";
import type { Api } from "./serve";

export class Pool<Functions extends Api> {
  readonly #engines: Engine<Functions>[];

  constructor(module: Module<Functions>) {
    const cores = navigator.hardwareConcurrency || 1;
    this.#engines = Array.from({ length: cores }, () => new Engine(module));
  }

  get size(): number {
    return this.#engines.length;
  }

  /** Runs a job on every worker, in place of the last. The first to fail stops them all. */
  replace(
    job: (call: Call<Functions>, shard: Shard) => Promise<void>,
    fail: (problem: Problem) => void,
  ) {
    this.#engines.forEach((engine, index) => {
      engine.replace(
        (call) => job(call, { index: index + 1, count: this.size }),
        (problem) => {
          this.close();
          fail(problem);
        },
      );
    });
  }

  /** The workers stay, which saves the next job from starting them. */
  stop(): void {
    for (const engine of this.#engines) engine.stop();
  }

  /** It ends the workers, since that alone gives a search's memory back. */
  close(): void {
    for (const engine of this.#engines) engine.close();
  }
}
