// The Cubically page.

import { checkbox } from "../checkbox";
import { card, download, h, sentence, setMessage } from "../dom";
import { Form } from "../form";
import type { Machine, Page } from "../machine";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { ask, problemOf } from "../worker/engine";
import type { CubicallyWork, Problem } from "../worker/protocol";
import { casesPanel } from "./cases";
import { liveChecks } from "./checks";
import { controls } from "./controls";
import { Editor } from "./editor";
import { examples } from "./examples";
import { golfBox } from "./golf";
import { symbolKeyboard } from "./keyboard";
import { memoryView } from "./memory";
import { outputPane } from "./output";
import { Runner } from "./runner";

export const cubically: Machine<CubicallyWork> = {
  name: "cubically",
  title: "Cubically",
  headline: "A language whose memory is a Rubik’s cube",
  introduction:
    "Each sticker is a number from 0 to 5, and a program can read the sum of a face. " +
    "`R`, `U` and `F` turn the cube, `+3` adds face 3 to the notepad, and `%` and `@` print the " +
    "notepad as a number or a character. Point at a command for its help.",
  challenge: 138147,
  blank: {
    code: "",
    input: "",
    size: "",
    cube: "",
    seed: "",
    maxSteps: "",
    breakpoints: [],
    golf: "",
    golfGoal: "",
    cases: "",
    trailingNewline: "",
    template: false,
  },
  examples,
  createPage,
};

async function createPage(work: Work<CubicallyWork>): Promise<Page> {
  const symbols = new Map((await ask("cubicallySymbols")).map((it) => [it.character, it]));
  const [editor, form, memory] = [new Editor(work, symbols), new Form(work), memoryView()];
  const { score, remarks } = liveChecks(work, editor);
  const panel = controls(
    () => runner,
    () => editor.toggleBreakpoint(),
  );
  const showProblem = (problem: Problem) => {
    form.show(problem);
    panel.status.classList.add("bad");
    setMessage(panel.status, `Cannot run. ${sentence(problem.message)}`);
  };
  const output = outputPane(() => {
    runner.wholeOutput().then(
      (bytes) => download("output.txt", bytes.slice()),
      (error: unknown) => showProblem(problemOf(error)),
    );
  });
  const markCurrent = dimOnEdit(
    work,
    ["code", "template", "input", "size", "cube", "seed", "maxSteps"],
    memory.element,
    output.element,
  );
  const runner: Runner = new Runner(work, {
    showRun(view) {
      form.show(null);
      output.show(view);
      markCurrent();
      return memory.show(view);
    },
    showPhase(phase, view) {
      panel.show(phase, view);
      if (view?.fault) editor.showPlace(view.fault.span, "fault");
      else editor.showPlace(phase === "running" ? null : view?.next?.span, "next");
    },
    showProblem,
  });
  const debugCase = async (index: number) => {
    const start = await ask("cubicallyCaseStart", work.value, index);
    if (work.value.input === "") work.edit(start);
    else work.replace(`Case ${index + 1} replaced the input.`, start);
    runner.openCase(index);
  };
  const cases = casesPanel(work, (index) => {
    debugCase(index).catch((error: unknown) => showProblem(problemOf(error)));
  });
  const golf = golfBox(work, {
    take(code) {
      // The code is for a solved cube.
      const program = { code, template: false, cube: "", breakpoints: [] };
      work.replace("The golfed code replaced your program.", program);
      editor.focus();
      runner.run();
    },
    point: (span) => editor.select(span),
  });
  work.watch(["code", "template", "input", "seed", "maxSteps"], () => runner.forget());
  work.watch(["size", "cube"], () => runner.reset());
  work.afterLoad(() => runner.run());

  const template = checkbox(work, "template", [false, true], "Template");
  template.title = 'Allow literals such as "Fizz" and #100, which the golf box compiles';
  const program = card(
    "Program",
    [h("div", { class: "row" }, score, template)],
    editor.element,
    remarks,
    panel.toolbar,
    panel.status,
    h("div", { class: "streams" }, form.field("input", "Input", { rows: 3 }), output.element),
    cases,
    symbolKeyboard(symbols, editor),
  );
  const size = form.field("size", "Cube size", {
    placeholder: "3",
    numeric: true,
    class: "inline",
  });
  const side = [card("Memory", [size], memory.element, startOptions(work, form)), golf.element];
  return {
    element: h("div", { class: "columns" }, program, h("div", { class: "stack wide" }, ...side)),
    answer: (link) => ask("cubicallyAnswer", work.value, link),
    leave() {
      runner.stop();
      golf.stop();
    },
  };
}

function startOptions(work: Work<CubicallyWork>, form: Form<CubicallyWork>): HTMLElement {
  const element = h(
    "details",
    {},
    h("summary", {}, "Seed, step limit and starting cube"),
    h(
      "div",
      { class: "pair" },
      form.field("seed", "Seed", { placeholder: "random", numeric: true }),
      form.field("maxSteps", "Step limit", { placeholder: "none", numeric: true }),
    ),
    form.field("cube", "Starting cube: a net as ■ prints it, a dump, or URFDLB letters", {
      placeholder: "solved",
      rows: 4,
    }),
  );
  const isInUse = () => work.value.seed + work.value.maxSteps + work.value.cube !== "";
  work.watch(["seed", "maxSteps", "cube"], () => (element.open ||= isInUse()));
  work.afterLoad(() => (element.open = isInUse()));
  return element;
}
