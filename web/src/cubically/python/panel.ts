// The Python, which is run on the input as it is typed.

import { fill, h, sentence, setMessage } from "../../dom";
import { Form } from "../../form";
import { dimOnEdit } from "../../stale";
import type { Work } from "../../work";
import { Engine } from "../../worker/engine";
import { NOT_LOADED, python } from "../../worker/modules";
import type { CubicallyWork, Problem } from "../../worker/protocol";
import { remarkItem } from "../diagnostics";
import { outputPane, saveOutput } from "../output";
import type { PythonEditor } from "./editor";

/** As much as is shown of a Cubically program's output. */
const SHOWN_BYTES = 32 << 10;
const RUN: (keyof CubicallyWork)[] = ["python", "input", "showsPython"];

export function pythonPanel(work: Work<CubicallyWork>) {
  const engine = new Engine(python);
  const frame = h("div", { class: "python" });
  const remarks = h("ul", { class: "remarks", "aria-label": "Errors" });
  const status = h("p", { class: "status", role: "status", "data-testid": "python-status" });
  const output = outputPane(() => saveOutput(printed));
  const markCurrent = dimOnEdit(work, RUN, output.element, remarks);
  let printed: Uint8Array = new Uint8Array();
  let editor: PythonEditor | undefined;
  /** The run and the compiler may each find one. The compiler's holds for every input. */
  const errors: Record<"run" | "compiler", Problem | null> = { run: null, compiler: null };

  const showError = (finder: keyof typeof errors, problem: Problem | null) => {
    errors[finder] = problem;
    const error = errors.compiler ?? errors.run;
    editor?.showError(error);
    fill(remarks, error && remarkItem("error", error, (span) => editor?.select(span)));
  };
  const loadEditor = async () => {
    const { PythonEditor } = await import("./editor").catch(() => {
      throw new Error(NOT_LOADED);
    });
    editor ??= new PythonEditor(work, frame);
  };
  const finish = (bytes: Uint8Array, problem: Problem | null) => {
    printed = bytes;
    output.show({ output: bytes.subarray(0, SHOWN_BYTES), printed: bytes.length });
    const isPlaced = problem?.field === "python";
    showError("run", isPlaced ? problem : null);
    status.classList.toggle("bad", problem !== null);
    const trouble = problem && (isPlaced ? "" : sentence(problem.message));
    setMessage(status, trouble ?? "It runs as you type.");
    markCurrent();
  };
  work.watch(["python"], () => (errors.compiler = errors.run = null));
  work.watch(RUN, () => {
    engine.stop();
    if (!work.value.showsPython) return;
    if (!editor) setMessage(status, "Loading Python…");
    engine.replace(
      async (call) => {
        await loadEditor();
        finish(await call("pythonRun", work.value), null);
      },
      (problem) => finish(new Uint8Array(), problem),
    );
  });

  const input = new Form(work).field("input", "Input", { rows: 3 });
  const streams = h("div", { class: "streams" }, input, output.element);
  return {
    elements: [frame, remarks, status, streams],
    streams,
    showCompilerError: (problem: Problem | null) => showError("compiler", problem),
  };
}
