// The puzzle editor, and the verdict on the program for each of its cases.

import { button, card, counted, fill, h, sentence, setMessage } from "../dom";
import { Form } from "../form";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import type { TwoTimeWork, Verdict } from "../worker/protocol";
import { liveJob } from "./live";
import { searchPanel } from "./search";

/** The fields that the verdicts depend on. */
const JUDGED: (keyof TwoTimeWork)[] = ["x", "y", "at", "cases"];

export function puzzleCard(work: Work<TwoTimeWork>) {
  const form = new Form(work);
  const search = searchPanel(work);
  const tally = h("span", { role: "status", "data-testid": "tally" });
  const list = h("ul", { class: "verdicts", "aria-label": "Verdicts" });
  const status = h("p", { class: "status", "data-testid": "puzzle-status" });
  const markCurrent = dimOnEdit(work, JUDGED, tally, list);

  const item = ({ start, goal, found, passes }: Verdict) => {
    const draw = () => work.replace("The case replaced the starting tape.", { tape: start });
    const element = button("", draw, {
      class: passes ? "good" : "bad",
      title: "Show this case in the grid",
    });
    const code = (text: string) => h("code", {}, text);
    const miss = passes ? [] : [", not ", code(goal)];
    const words = h("span", {}, code(start), " gives ", code(found), ...miss);
    fill(element, h("b", {}, passes ? "Pass" : "Fail"), words);
    return h("li", {}, element);
  };
  const show = (verdicts: Verdict[], message = "") => {
    const passed = verdicts.filter(({ passes }) => passes).length;
    tally.className = `pill ${passed === verdicts.length ? "good" : "bad"}`;
    fill(tally, verdicts.length > 0 && `${passed} of ${counted(verdicts.length, "case")} passed`);
    fill(list, ...verdicts.map(item));
    setMessage(status, message);
    markCurrent();
  };
  const check = liveJob(work, {
    keys: JUDGED,
    labels: { stop: "Stop checking", restart: "Check again" },
    async run(call) {
      const isBlank = work.value.cases.trim() === "";
      show(isBlank ? [] : await call("twoTimeCheck", work.value));
      form.show(null);
    },
    showProblem(problem) {
      // The cases are read before the halves, so their own faults show whatever the program is.
      const elsewhere = problem.field
        ? "The verdicts wait for the program's fault to be mended."
        : sentence(problem.message);
      show([], form.show(problem) ? "" : elsewhere);
    },
    showStopped: () => show([], "Stopped."),
  });

  const cases = form.field("cases", "Cases, judged at the end time. A * is any value.", {
    rows: 3,
    placeholder: "[1] 0 0 -> 0 * *",
  });
  const tools = h("span", { class: "row" }, tally, check.toggle);
  return {
    element: card("Puzzle", [tools], cases, list, status, search.element),
    stop() {
      check.stop();
      search.stop();
    },
  };
}
