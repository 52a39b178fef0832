// The puzzle editor, and the verdict on the program for each of its cases.

import { card, h, sentence, setMessage } from "../dom";
import { Form } from "../form";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import type { Tallies, TwoTimeWork } from "../worker/protocol";
import { liveJob } from "./live";
import { searchPanel } from "./search";
import { verdictList } from "./verdicts";

/** The fields that the verdicts depend on. */
const JUDGED: (keyof TwoTimeWork)[] = ["x", "y", "at", "cases", "values", "also"];

const CASES_LABEL = "Cases, judged at the end time. A * is any value, and 2n+1 makes a family.";

/** `draw` is given the starting tape of a verdict that is clicked. */
export function puzzleCard(work: Work<TwoTimeWork>, draw: (tape: string) => void) {
  const form = new Form(work);
  const search = searchPanel(work);
  const [cases, further] = [verdictList("Verdicts", draw), verdictList("Further verdicts", draw)];
  cases.pill.dataset.testid = "tally";
  const furtherPart = h(
    "details",
    { class: "further", "data-testid": "further" },
    h("summary", {}, "Further values ", further.pill),
    further.list,
  );
  const status = h("p", { class: "status", "data-testid": "puzzle-status" });
  const checking = h("span", { class: "muted late" }, "Checking…");
  const markCurrent = dimOnEdit(work, JUDGED, cases.pill, cases.list, furtherPart);

  const show = (tallies: Tallies | null, message = "") => {
    cases.show(tallies?.cases ?? null);
    further.show(tallies?.further ?? null);
    furtherPart.hidden = !tallies?.further;
    form.warn(tallies?.warnings ?? []);
    setMessage(status, message);
    checking.hidden = true;
    markCurrent();
  };
  show(null);
  const check = liveJob(work, {
    keys: JUDGED,
    labels: { stop: "Stop checking", restart: "Check again" },
    async run(call) {
      checking.hidden = false;
      const isBlank = work.value.cases.trim() === "";
      show(isBlank ? null : await call("twoTimeCheck", work.value));
      form.show(null);
    },
    showProblem(problem) {
      const elsewhere = problem.field
        ? "The verdicts wait for the program's fault to be mended."
        : sentence(problem.message);
      show(null, form.show(problem) ? "" : elsewhere);
    },
    showStopped: () => show(null, "Stopped."),
  });

  const element = card(
    "Puzzle",
    [h("span", { class: "row" }, cases.pill, checking, check.toggle)],
    form.field("cases", CASES_LABEL, { rows: 3, placeholder: "[1] 0 0 -> 0 * *" }),
    h(
      "div",
      { class: "pair" },
      form.field("values", "For each of", { placeholder: "n=0..2" }),
      form.field("also", "Also try", { placeholder: "n=3..20" }),
    ),
    cases.list,
    furtherPart,
    status,
    search.element,
  );
  for (const type of ["pointerenter", "focusin"]) {
    element.addEventListener(type, () => search.warmUp());
  }
  return {
    element,
    stop() {
      check.stop();
      search.stop();
    },
  };
}
