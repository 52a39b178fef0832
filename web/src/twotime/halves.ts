// The boxes of the two halves, which warn of text that may not run as it was meant.

import type { Form } from "../form";
import type { Work } from "../work";
import { ask } from "../worker/engine";
import type { TwoTimeWork } from "../worker/protocol";
import type { Axis } from "./feeding";

export function halfFields(work: Work<TwoTimeWork>, form: Form<TwoTimeWork>): HTMLElement[] {
  // As a step of its own, so that Undo gives the text as it was pasted.
  const split = async (axis: Axis, text: string) => {
    const halves = await ask("twoTimeSplit", text);
    if (!halves || work.value[axis] !== text) return;
    work.replace("The pasted program replaced both halves.", halves);
  };
  const field = (axis: Axis, label: string) =>
    form.field(axis, label, {
      rows: 1,
      class: `half ${axis}`,
      afterPaste: (text) => void split(axis, text),
    });
  work.watch(["x", "y"], () => void ask("twoTimeWarnings", work.value).then((it) => form.warn(it)));
  return [field("x", "x half →"), field("y", "y half ↑")];
}
