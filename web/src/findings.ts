// What searches have found, which may have taken minutes. Each result is kept under its question:
// all that it depends on, as one text.

import { browserStore, lastThatFit, tabStore } from "./storage";

/** Hundreds of usual results, in a tenth of what a browser stores. */
const MAX_CHARACTERS = 500_000;

export interface Finding<Result> {
  question: string;
  result: Result;
}

export class Findings<Result> {
  /** They serve where the browser stores nothing. */
  #ofThisPage = new Map<string, Result>();
  #name: string;

  /** `isBetter` compares two results for one question. */
  constructor(
    search: string,
    private readonly isBetter: (a: Result, b: Result) => boolean,
  ) {
    this.#name = `found/${search}`;
  }

  /** The best that any tab has found. */
  get(question: string): Result | undefined {
    const own = this.#ofThisPage.get(question);
    const stored = this.#stored().find((it) => it.question === question)?.result;
    return stored && (!own || this.isBetter(stored, own)) ? stored : own;
  }

  /** The last that this tab has added, whatever its question. */
  get last(): Finding<Result> | undefined {
    return (tabStore.recall(this.#name) as Finding<Result> | null) ?? undefined;
  }

  /** Says whether it is better than this page had. */
  add(question: string, result: Result): boolean {
    const own = this.#ofThisPage.get(question);
    if (own && !this.isBetter(result, own)) return false;
    const known = this.get(question);
    const best = { question, result: known && this.isBetter(known, result) ? known : result };
    this.#ofThisPage.set(question, best.result);
    tabStore.store(this.#name, best);
    const all = [...this.#stored().filter((it) => it.question !== question), best];
    const kept = lastThatFit(all, MAX_CHARACTERS);
    // One that is too big by itself must not push the others out.
    if (kept.length > 0) browserStore.store(this.#name, kept);
    return true;
  }

  /** The newest is last. */
  #stored(): Finding<Result>[] {
    const stored = browserStore.recall(this.#name);
    return Array.isArray(stored) ? (stored as Finding<Result>[]) : [];
  }
}
