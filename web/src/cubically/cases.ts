// The cases of a challenge, and the program's verdict on each as it is typed.

import { checkbox } from "../checkbox";
import { button, type Child, counted, fill, h, sentence, setMessage, setText } from "../dom";
import { Form } from "../form";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { Engine } from "../worker/engine";
import type { Testing } from "../worker/jobs";
import { machines, python } from "../worker/modules";
import type { CasesReport, CaseVerdict, CubicallyWork, Problem } from "../worker/protocol";

const TESTED: (keyof CubicallyWork)[] = [
  "code",
  "template",
  "python",
  "showsPython",
  "allowDifferences",
  "cases",
  "trailingNewline",
  "size",
  "cube",
  "seed",
  "maxSteps",
];

function describe({ judgement, input, expected, printed, reason }: CaseVerdict): Child[] {
  const code = (...children: Child[]) => h("code", {}, ...children);
  const [before, wrong, after] = printed;
  const asked = [code(input), " → ", code(expected)];
  if (judgement === "passes") return asked;
  if (judgement === "fails") return [...asked, ", but ", reason];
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
  const form = new Form(work);
  const engines = [new Engine<Testing>(machines), new Engine<Testing>(python)] as const;
  const tally = h("span", { role: "status", "data-testid": "tally" });
  const testing = h("span", { class: "late", "data-testid": "testing" }, "Testing…");
  const list = h("ul", { class: "verdicts", "aria-label": "Verdicts" });
  const note = h("p", { class: "status", "data-testid": "cases-note" });
  const markCurrent = dimOnEdit(work, TESTED, tally, list);
  let listed = "";

  const item = (verdict: CaseVerdict) => {
    const passes = verdict.judgement === "passes";
    const element = button("", () => debug(verdict.index), {
      class: passes ? "good" : "bad",
      title: `Open case ${verdict.index + 1}`,
    });
    const word = h("b", {}, passes ? "Pass" : "Fail");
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
    testing.hidden = isOver;
    if (!isOver) tally.append(" so far");
    setMessage(note, remark(report));
    showList(report.verdicts);
  };
  const clear = (problem: Problem | null) => {
    const isShownInBox = form.show(problem);
    testing.hidden = true;
    setText(tally, "");
    setMessage(note, problem && !isShownInBox ? `Not tried. ${sentence(problem.message)}` : "");
    showList([]);
  };
  const hasCases = () => work.value.cases.trim() !== "";
  const test = () => {
    for (const engine of engines) engine.stop();
    if (!hasCases()) {
      clear(null);
      return;
    }
    testing.hidden = false;
    engines[work.value.showsPython ? 1 : 0].replace(async (call) => {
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
  const differences = checkbox(work, "allowDifferences", [false, true], "Allow differences from C");
  differences.title = "Let a case pass even if the C interpreter would run it differently";
  work.watch(["showsPython"], () => (differences.hidden = work.value.showsPython));
  const element = h(
    "details",
    { class: "cases" },
    h("summary", {}, "Cases", tally, testing),
    h("div", { class: "streams" }, h("div", { class: "field" }, box, newline, differences), list),
    note,
  );
  work.watch(["cases"], () => (element.open ||= hasCases()));
  work.watch(["golfGoal"], () => (element.open ||= work.value.golfGoal === "cases"));
  work.afterLoad(() => (element.open = hasCases() || work.value.golfGoal === "cases"));
  return element;
}
