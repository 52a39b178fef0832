// How a program fares on a set of cases.

import { button, type Child, counted, fill, h } from "../dom";
import type { Tally, Verdict } from "../worker/protocol";

const code = (text: string) => h("code", {}, text);

export function describeVerdict({ start, goal, found, miss }: Verdict): Child[] {
  const asked = [code(start), " → ", code(goal)];
  if (miss === null) return [...asked, ", and it gives ", code(found)];
  return [...asked, ", but it gives ", code(found), ": ", h("span", { class: "miss" }, miss)];
}

/** `draw` is given the starting tape of a verdict that is clicked. */
export function verdictList(label: string, draw: (start: string) => void) {
  const pill = h("span", { role: "status" });
  const list = h("ul", { class: "verdicts", "aria-label": label });

  const item = (verdict: Verdict) => {
    const passes = verdict.miss === null;
    const element = button("", () => draw(verdict.start), {
      class: passes ? "good" : "bad",
      title: "Show this case in the grid",
    });
    fill(element, h("b", {}, passes ? "Pass" : "Fail"), h("span", {}, ...describeVerdict(verdict)));
    return h("li", {}, element);
  };
  const show = (tally: Tally | null) => {
    const { total = 0, passed = 0, verdicts = [] } = tally ?? {};
    pill.className = `pill ${passed === total ? "good" : "bad"}`;
    fill(pill, tally && `${passed.toLocaleString("en")} of ${counted(total, "case")} passed`);
    const isCut = verdicts.length < total && passed < total;
    const note = isCut && h("li", { class: "muted" }, "Only the first that fail are listed.");
    fill(list, note, ...verdicts.map(item));
  };
  return { pill, list, show };
}
