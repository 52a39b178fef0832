// The Cubically program: its editor, and a run of it with the memory that the run shows.

import { checkbox } from "../checkbox";
import { h, reveal, sentence, setMessage } from "../dom";
import type { Form } from "../form";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { problemOf } from "../worker/engine";
import type { CubicallyWork, Problem } from "../worker/protocol";
import { liveChecks } from "./checks";
import { controls } from "./controls";
import { Editor } from "./editor";
import { symbolKeyboard } from "./keyboard";
import { memoryView } from "./memory";
import { outputPane, saveOutput } from "./output";
import { Runner } from "./runner";
import type { Symbols } from "./symbols";

/** The fields that a run depends on, apart from its cube. */
const RUN: (keyof CubicallyWork)[] = ["code", "template", "input", "seed", "maxSteps"];

export function programPanel(
  work: Work<CubicallyWork>,
  form: Form<CubicallyWork>,
  symbols: Symbols,
) {
  const [editor, memory] = [new Editor(work, symbols), memoryView()];
  const { score, remarks } = liveChecks(work, editor, (size) => {
    form.setPlaceholder("size", String(size));
    runner.fit(size);
  });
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
    runner.wholeOutput().then(saveOutput, (error: unknown) => showProblem(problemOf(error)));
  });
  const markCurrent = dimOnEdit(work, [...RUN, "size", "cube"], memory.element, output.element);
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
  work.watch(RUN, () => runner.forget());
  work.watch(["size", "cube"], () => runner.reset());
  work.watch(["showsPython"], () => runner.stop());
  work.afterLoad(() => (work.value.showsPython ? runner.reset() : runner.run()));

  const template = checkbox(work, "template", [false, true], "Template");
  template.title = 'Allow literals such as "Fizz" and #100, which the golf box compiles';
  const input = form.field("input", "Input", { rows: 3 });
  const streams = h("div", { class: "streams" }, input, output.element);
  return {
    editor,
    runner,
    showProblem,
    tools: [score, template],
    elements: [editor.element, remarks, panel.toolbar, panel.status, streams],
    keyboard: symbolKeyboard(symbols, editor),
    memory: memory.element,
    /** On a phone, the run is far above the button that started it. */
    reveal: () => reveal(output.element, editor.element),
  };
}
