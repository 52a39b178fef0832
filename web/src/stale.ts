// A result that an edit has outdated must not look current.

import type { Work } from "./work";

/** Dims the elements whenever one of these fields changes, until the returned function is called. */
export function dimOnEdit<T extends object>(
  work: Work<T>,
  keys: (keyof T)[],
  ...elements: Element[]
): () => void {
  const setStale = (isStale: boolean) => {
    for (const element of elements) element.classList.toggle("stale", isStale);
  };
  work.watch(keys, () => setStale(true));
  return () => setStale(false);
}
