// The two-time Brainfuck page.

import { card, counted, fill, h, reveal, sentence, setMessage, setText } from "../dom";
import { Form } from "../form";
import type { Machine, Page } from "../machine";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { ask } from "../worker/engine";
import type { Grid, Time, TwoTimeWork } from "../worker/protocol";
import { examples } from "./examples";
import { showTime, within } from "./feeding";
import { GridView } from "./grid";
import { halfFields } from "./halves";
import { liveJob } from "./live";
import { puzzleCard } from "./puzzle";

export const twoTime: Machine<TwoTimeWork> = {
  name: "twotime",
  title: "Two-time",
  headline: "Brainfuck in two time dimensions",
  introduction:
    "Two halves of `+-<>[]` share one tape, which is a ring. In time, the x half steps right and " +
    "the y half up. The tape at a moment is the starting tape plus every action below it and to " +
    "its left, each counted once. The x half starts afresh in each row, and the y half in each " +
    "column.",
  challenge: 115579,
  blank: {
    x: "",
    y: "",
    tape: "",
    at: "",
    explain: "",
    cases: "",
    values: "",
    also: "",
    maxLength: "",
  },
  examples,
  summary: ({ x, y, cases }) => (x + y === "" ? cases : `x: ${x} y: ${y}`),
  createPage: (work) => Promise.resolve(createPage(work)),
};

function chosenTime(text: string): Time | undefined {
  const numbers = /^(\d+),(\d+)$/.exec(text);
  return numbers ? [Number(numbers[1]), Number(numbers[2])] : undefined;
}

/** Says so if the grid stops short of the run's end. */
function shortfall({ moments, end }: Grid): string {
  const last = moments.at(-1)?.time;
  if (!last) return "The tape is too long to draw.";
  return within(end, last) ? "" : `Drawn as far as ${showTime(last)}`;
}

/** The fields that the run depends on. */
const RUN: (keyof TwoTimeWork)[] = ["x", "y", "tape", "at"];

function createPage(work: Work<TwoTimeWork>): Page {
  const form = new Form(work);
  const grid = new GridView((time) => work.note({ explain: time?.join(",") ?? "" }));
  const puzzle = puzzleCard(work, (tape) => {
    work.replace("The case replaced the starting tape.", { tape });
    reveal(grid.element);
  });
  const score = h("span", { class: "score", "data-testid": "score" });
  const extent = h("span", { class: "muted" });
  const resultLabel = h("span", {}, "Tape at the end");
  const result = h("output", { class: "result", "data-testid": "result" });
  const markCurrent = dimOnEdit(work, RUN, score, extent, grid.element);

  const run = liveJob(work, {
    keys: RUN,
    labels: { stop: "Stop", restart: "Run again" },
    async run(call) {
      const drawing = await call("twoTimeGrid", work.value);
      form.show(null);
      grid.draw(drawing.moments);
      fill(score, h("strong", {}, counted(drawing.length, "byte")));
      setText(extent, shortfall(drawing));
      setText(resultLabel, `Tape at ${showTime(drawing.end)}`);
      markCurrent();
      if (extent.textContent !== "") setText(result, "Running…");
      setText(result, await call("twoTimeRun", work.value));
    },
    showProblem(problem) {
      setMessage(result, form.show(problem) ? "…" : sentence(problem.message));
    },
    showStopped: () => setText(result, "Stopped."),
  });
  work.watch(["explain"], () => grid.choose(chosenTime(work.value.explain)));

  const program = card(
    "Program",
    [score],
    ...halfFields(work, form),
    h(
      "div",
      { class: "pair" },
      form.field("tape", "Starting tape", { placeholder: "[0] 0 0" }),
      form.field("at", "End time", { placeholder: "5,5" }),
    ),
    h("div", { class: "field" }, h("div", { class: "label" }, resultLabel, run.toggle), result),
  );
  const legend = h(
    "p",
    { class: "muted" },
    "The ",
    h("mark", {}, "yellow cell"),
    " is the pointer. A grey arrow is a half that has ended.",
  );
  const moments = card("Moments", [extent], legend, grid.element);
  return {
    element: h("div", { class: "columns" }, program, moments, puzzle.element),
    answer: (link) => ask("twoTimeAnswer", work.value, link),
    leave() {
      run.stop();
      puzzle.stop();
    },
  };
}
