// What outlives a reload. Each of the browser's tabs has its own, so two never overwrite each other.

import type { Snapshot } from "./work";

/** Its number changes if the stored shapes do. */
const PREFIX = "oddball/1/";
/** Browsers store about 5 million characters, and three machines' work must fit beside the steps. */
const MAX_STEP_CHARACTERS = 250_000;

/** A browser may forbid storage, which is the same as having stored nothing. */
export function recall(name: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** Says whether it was stored. */
export function store(name: string, value: unknown): boolean {
  try {
    sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Stores the work with its nearest steps, or without any if that is all there is room for. */
export function storeWork(name: string, { value, past, future }: Snapshot<object>): boolean {
  return (
    store(name, { value, past: nearest(past), future: nearest(future) }) ||
    store(name, { value, past: [], future: [] })
  );
}

function nearest(steps: object[]): object[] {
  let count = 0;
  for (let size = 0; count < steps.length && size < MAX_STEP_CHARACTERS; count++) {
    size += JSON.stringify(steps.at(-1 - count)).length;
  }
  return steps.slice(steps.length - count);
}
