// The search's solutions, each marked with whether it passes the further values too.

import { button, counted, fill, h, setText } from "../dom";
import { isSame, type Work } from "../work";
import { Engine } from "../worker/engine";
import { machines } from "../worker/modules";
import type { Halves, TriedSolution, TwoTimeWork, Verdict } from "../worker/protocol";
import { describeVerdict } from "./verdicts";

const MAX_LISTED_SOLUTIONS = 200;

export function solutionList(work: Work<TwoTimeWork>) {
  const engine = new Engine(machines);
  const note = h("p", { class: "status", role: "status", "data-testid": "solutions-note" });
  const list = h("div", { class: "solutions", role: "group", "aria-label": "Solutions" });
  let solutions: Halves[] = [];
  /** Whether they solve another puzzle than the work's. */
  let areStale = false;

  const choice = ({ x, y }: Halves) => {
    const element = button("", () => work.replace("The solution replaced both halves.", { x, y }), {
      "aria-label": `x: ${x} y: ${y}`,
    });
    fill(element, h("span", { class: "x" }, x || "·"), h("span", { class: "y" }, y || "·"));
    return element;
  };
  const mark = (failure: Verdict | null) =>
    failure
      ? h("p", { class: "bad" }, h("b", {}, "Fails. "), ...describeVerdict(failure))
      : h("p", { class: "good" }, h("b", {}, "Passes"), " them too.");
  const triedChoice = ({ halves, failure }: TriedSolution) =>
    h("div", { class: "tried" }, choice(halves), mark(failure));

  const draw = <Item>(items: Item[], view: (item: Item) => HTMLElement, summary = "") => {
    const isCut = items.length > MAX_LISTED_SOLUTIONS;
    setText(
      note,
      `${summary} ${isCut ? `Here are the first ${MAX_LISTED_SOLUTIONS}.` : ""}`.trim(),
    );
    fill(list, ...items.slice(0, MAX_LISTED_SOLUTIONS).map(view));
  };
  const drawTried = (tried: TriedSolution[]) => {
    const passing = tried.filter(({ failure }) => !failure);
    const summary = `${passing.length} of ${counted(tried.length, "solution")} passed the further values.`;
    draw([...passing, ...tried.filter(({ failure }) => failure)], triedChoice, summary);
  };
  const refresh = () => {
    engine.stop();
    draw(solutions, choice);
    if (areStale || solutions.length === 0 || work.value.also.trim() === "") return;
    engine.replace(
      async (call) => {
        const tried = await call("twoTimeTryFurther", work.value, solutions);
        if (tried.length > 0) drawTried(tried);
      },
      // The check of the cases shows the fault at its box.
      () => setText(note, "They could not be tried on the further values."),
    );
  };
  work.watch(["also"], refresh);

  return {
    elements: [note, list],
    show(found: Halves[], isStale: boolean) {
      if (isStale === areStale && isSame(found, solutions)) return;
      [solutions, areStale] = [found, isStale];
      list.classList.toggle("stale", isStale);
      refresh();
    },
  };
}
