// The cases of a challenge, and the program's verdict on each as it is typed.

import { checkbox } from "../checkbox";
import { button, type Child, counted, fill, h, sentence, setMessage, setText } from "../dom";
import { Form } from "../form";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { Engine } from "../worker/engine";
import type { CasesReport, CaseVerdict, CubicallyWork, Problem } from "../worker/protocol";

const TESTED: (keyof CubicallyWork)[] = [
  "code",
  "template",
  "cases",
  "trailingNewline",
  "size",
  "cube",
  "seed",
  "maxSteps",
];

function describe({ passes, input, expected, printed, reason, differs }: CaseVerdict): Child[] {
  const code = (...children: Child[]) => h("code", {}, ...children);
  const [before, wrong, after] = printed;
  const asked = [code(input), " → ", code(expected)];
  if (passes) return asked;
  if (differs) return [...asked, ", but ", reason];
  const output = code(before, wrong !== "" && h("mark", {}, wrong), after);
  return [...asked, ", but it prints ", output, reason !== null && `: ${reason}`];
}

/** What the list leaves unsaid. */
function remark({ count, tried, verdicts, difference, reading, isOver }: CasesReport): string {
  const sentences = [
    reading,
    difference !== null && sentence(difference),
    verdicts.length < tried && `Only ${counted(verdicts.length, "case")} are listed.`,
    isOver && tried < count && "Too many cases never end, so the rest were not tried.",
  ];
  return sentences.filter(Boolean).join(" ");
}

export function casesPanel(work: Work<CubicallyWork>, debug: (index: number) => void) {
  const [engine, form] = [new Engine(), new Form(work)];
  const tally = h("span", { role: "status", "data-testid": "tally" });
  const list = h("ul", { class: "verdicts", "aria-label": "Verdicts" });
  const note = h("p", { class: "status", "data-testid": "cases-note" });
  const markCurrent = dimOnEdit(work, TESTED, tally, list);
  let listed = "";

  const item = (verdict: CaseVerdict) => {
    const element = button("", () => debug(verdict.index), {
      class: verdict.passes ? "good" : "bad",
      title: `Debug case ${verdict.index + 1}`,
    });
    const word = h("b", {}, verdict.passes ? "Pass" : "Fail");
    fill(element, word, h("span", {}, ...describe(verdict)));
    return h("li", {}, element);
  };
  /** An unchanged list is left alone, which keeps the focus in it. */
  const showList = (verdicts: CaseVerdict[]) => {
    const key = JSON.stringify(verdicts);
    if (key !== listed) fill(list, ...verdicts.map(item));
    listed = key;
    markCurrent();
  };
  const show = (report: CasesReport) => {
    const { count, tried, passed, isOver } = report;
    form.show(null);
    tally.className = `pill ${passed === count ? "good" : passed < tried ? "bad" : ""}`;
    setText(tally, `${passed.toLocaleString("en")} of ${counted(count, "case")} passed`);
    if (!isOver) tally.append(" so far");
    setMessage(note, remark(report));
    showList(report.verdicts);
  };
  const clear = (problem: Problem | null) => {
    const isShownInBox = form.show(problem);
    setText(tally, "");
    setMessage(note, problem && !isShownInBox ? `Not tried. ${sentence(problem.message)}` : "");
    showList([]);
  };
  const hasCases = () => work.value.cases.trim() !== "";
  const test = () => {
    if (!hasCases()) {
      engine.stop();
      clear(null);
      return;
    }
    engine.replace(async (call) => {
      await call("startCases", work.value);
      let report;
      do show((report = await call("advanceCases")));
      while (!report.isOver);
    }, clear);
  };
  work.watch(TESTED, test);

  const box = form.field("cases", "A challenge’s list of cases", {
    rows: 5,
    placeholder: '6 7 -> 42\n"a\\nb" -> truthy',
  });
  const newline = checkbox(work, "trailingNewline", ["", "optional"], "Allow a trailing newline");
  const element = h(
    "details",
    { class: "cases" },
    h("summary", {}, "Cases", tally),
    h("div", { class: "streams" }, h("div", { class: "field" }, box, newline), list),
    note,
  );
  work.watch(["cases"], () => (element.open ||= hasCases()));
  work.watch(["golfGoal"], () => (element.open ||= work.value.golfGoal === "cases"));
  work.afterLoad(() => (element.open = hasCases() || work.value.golfGoal === "cases"));
  return element;
}
