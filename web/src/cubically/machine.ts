// The Cubically page.

import { button, card, fill, h, reveal } from "../dom";
import { Form } from "../form";
import type { Machine, Page } from "../machine";
import type { Work } from "../work";
import { ask, Engine, problemOf } from "../worker/engine";
import * as modules from "../worker/modules";
import type { Best, CubicallyWork } from "../worker/protocol";
import { casesPanel } from "./cases";
import { examples } from "./examples";
import { golfBox } from "./golf/box";
import { programPanel } from "./program";
import { pythonPanel } from "./python/panel";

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
    golfNewline: false,
    golfGoal: "",
    cases: "",
    trailingNewline: "",
    allowDifferences: false,
    template: false,
    python: "",
    showsPython: false,
    compiled: "",
  },
  examples,
  summary: (work) => (work.showsPython ? work.python : work.code) || work.cases || work.golf,
  createPage,
};

async function createPage(work: Work<CubicallyWork>): Promise<Page> {
  const symbols = new Map((await ask("cubicallySymbols")).map((it) => [it.character, it]));
  const form = new Form(work);
  const [program, python] = [programPanel(work, form, symbols), pythonPanel(work)];
  const poster = new Engine(modules.python);
  const attempt = (action: Promise<void>) =>
    void action.catch((error: unknown) => program.showProblem(problemOf(error)));

  const openCase = async (index: number) => {
    const input = await ask("cubicallyCaseInput", work.value, index);
    if (work.value.input === "") work.edit({ input });
    else work.replace(`Case ${index + 1} replaced the input.`, { input });
    if (work.value.showsPython) reveal(python.streams);
    else {
      program.runner.openCase(index);
      program.reveal();
    }
  };
  const take = async (best: Best) => {
    const fields = await fieldsFor(best, work.value);
    work.replace("The golfed code replaced your program.", fields);
    program.editor.focus();
    program.runner.run();
    program.reveal();
  };
  const cases = casesPanel(work, (index) => attempt(openCase(index)));
  const golf = golfBox(work, {
    take: (best) => attempt(take(best)),
    editRule(rule) {
      const change = { python: rule, showsPython: true };
      if (work.value.python === "") work.edit(change);
      else work.replace("The rule replaced your Python.", change);
      reveal(languages);
    },
    point(problem) {
      python.showCompilerError(problem?.field === "python" ? problem : null);
      if (problem?.field === "code" && problem.span) program.editor.select(problem.span);
    },
  });

  const [languages, tools] = [languageSwitch(work), h("div", { class: "row" }, ...program.tools)];
  const body = h("div", { class: "stack" });
  const size = form.field("size", "Cube size", {
    placeholder: "3",
    numeric: true,
    class: "inline",
  });
  const memory = card("Memory", [size], program.memory, startOptions(work, form));
  const side = h("div", { class: "stack wide" });
  let isPythonShown: boolean | undefined;
  work.watch(["showsPython"], () => {
    if (isPythonShown === work.value.showsPython) return;
    isPythonShown = tools.hidden = program.memory.hidden = work.value.showsPython;
    const parts = isPythonShown ? python.elements : program.elements;
    fill(body, ...parts, cases, !isPythonShown && program.keyboard);
    fill(side, ...(isPythonShown ? [golf.element, memory] : [memory, golf.element]));
  });
  return {
    element: h("div", { class: "columns" }, card("Program", [languages, tools], body), side),
    answer: (link) =>
      work.value.showsPython
        ? poster.call("pythonAnswer", work.value, link)
        : ask("cubicallyAnswer", work.value, link),
    leave() {
      program.runner.stop();
      golf.stop();
    },
  };
}

/** What makes an answer the program, on the solved cube that it was found for. */
async function fieldsFor({ code, size }: Best, { cases }: CubicallyWork) {
  // The box stays empty only if the size is the same with the cases and without them.
  const implied = await Promise.all([{}, { cases }].map((work) => ask("cubicallyCheck", work)));
  const typed = implied.every((it) => it.size === size) ? "" : String(size);
  return { code, size: typed, cube: "", template: false, showsPython: false, breakpoints: [] };
}

function languageSwitch(work: Work<CubicallyWork>): HTMLElement {
  const choice = (name: string, showsPython: boolean) => {
    const element = button(name, () => work.edit({ showsPython }), {
      "aria-label": `Write ${name}`,
    });
    work.watch(["showsPython"], () => {
      element.setAttribute("aria-pressed", String(work.value.showsPython === showsPython));
    });
    return element;
  };
  return h(
    "span",
    { class: "joined languages" },
    choice("Cubically", false),
    choice("Python", true),
  );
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
