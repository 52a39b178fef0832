// A checkbox that is bound to a field of the work.

import { h } from "./dom";
import type { Work } from "./work";

export function checkbox<T extends object, Key extends keyof T>(
  work: Work<T>,
  key: Key,
  [off, on]: [off: T[Key], on: T[Key]],
  label: string,
): HTMLElement {
  const box = h("input", { type: "checkbox" });
  box.addEventListener("change", () => {
    const change: Partial<T> = {};
    change[key] = box.checked ? on : off;
    work.edit(change);
  });
  work.watch([key], () => (box.checked = work.value[key] === on));
  return h("label", { class: "check" }, box, label);
}
