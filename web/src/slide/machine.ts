// The sliding puzzle's page.

import { arrowStep, button, card, h, sentence, setAvailable, setMessage, setText } from "../dom";
import { onKey } from "../keys";
import type { Machine, Page } from "../machine";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { ask, Engine } from "../worker/engine";
import { machines } from "../worker/modules";
import type { SlideWork } from "../worker/protocol";
import { BoardView, type Direction, directionOf } from "./board";
import { examples } from "./examples";
import { programCard, SPELLED, withBlocks } from "./program";
import { sizeBoxes } from "./sizes";
import type { Rows } from "./tiles";

const SHOWN_MOVES = 12;
const ARROWS: Record<string, string> = { left: "←", up: "↑", down: "↓", right: "→" };

const HINT =
  "Shove with the arrow keys, or swipe. Click or tap to paint. On the board, Shift and the arrow " +
  "keys move a cursor, and Space paints.";

export const slide: Machine<SlideWork> = {
  name: "slide",
  title: "Sliding puzzle",
  headline: "A sliding puzzle made of code",
  introduction:
    "Two blocks of code stand for a tile and an empty cell. Lay them out as any board, and the " +
    "text is a program: given a direction, it slides every tile as far as it can go and writes " +
    "out its own new source. The score is the area of a block.",
  challenge: 43172,
  blank: { board: "", moves: "", blocks: "", tile: "", empty: "", width: "", noLastNewline: false },
  examples,
  summary: ({ board }) => board.replaceAll("\n", " "),
  createPage,
};

function grid(
  width: number,
  height: number,
  isTile: (column: number, row: number) => boolean,
): Rows {
  const cells = (row: number) =>
    Array.from({ length: width }, (_, column) => (isTile(column, row) ? "T" : "E")).join("");
  return Array.from({ length: height }, (_, row) => cells(row));
}

const countTiles = (rows: Rows) => rows.join("").split("T").length - 1;

async function createPage(work: Work<SlideWork>): Promise<Page> {
  const [engine, program] = [new Engine(machines), programCard(work, await ask("slideLanguages"))];
  const moves = () => work.value.moves.split(",").filter(Boolean);
  const shove = (direction: Direction) => work.edit({ moves: [...moves(), direction].join(",") });
  const painted = (rows: Rows) => ({ board: `${rows.join("\n")}\n`, moves: "" });
  const board = new BoardView({ paint: (rows, drag) => work.edit(painted(rows), drag), shove });
  const trail = h("span", { class: "trail muted", "data-testid": "moves" });
  const trouble = h("p", { class: "problem", role: "status" });
  const takeBack = button("Take back", () => work.edit({ moves: moves().slice(0, -1).join(",") }), {
    title: "Take back the last shove",
  });
  const sizes = sizeBoxes((width, height) => {
    const rows = grid(width, height, (column, row) => board.rows[row]?.[column] === "T");
    const isLossless = countTiles(rows) === countTiles(board.rows);
    if (isLossless) work.edit(painted(rows));
    else work.replace("The smaller board lost some tiles.", painted(rows));
  });
  const refill = (label: string, news: string, isTile: () => boolean) =>
    button(label, () => work.replace(news, painted(grid(...sizes.read(), isTile))));
  const markBoardCurrent = dimOnEdit(work, ["board", "moves"], board.element);

  work.watch(SPELLED, () => {
    const shown = moves()
      .slice(-SHOWN_MOVES)
      .map((move) => ARROWS[move] ?? move);
    setText(trail, (moves().length > SHOWN_MOVES ? "… " : "") + shown.join(" "));
    setAvailable(takeBack, shown.length > 0);
    engine.replace(
      async (call) => {
        const rows = await call("slideShove", work.value);
        setMessage(trouble, "");
        board.show(rows);
        markBoardCurrent();
        sizes.show(rows);
        program.show(rows, await call("slideSpell", withBlocks(work.value)));
      },
      (problem) => {
        const isInBoard = problem.field === "board" || problem.field === "moves";
        if (isInBoard) setMessage(trouble, sentence(problem.message));
        else program.showProblem(problem);
      },
    );
  });

  onKey(board.element, (event) => {
    const step = !event.shiftKey && arrowStep(event);
    const usesArrows =
      event.target instanceof Element && event.target.matches("input, textarea, select, pre");
    if (!step || usesArrows) return;
    event.preventDefault();
    shove(directionOf(...step));
  });

  const arrows = Object.entries(ARROWS).map(([direction, arrow]) =>
    button(arrow, () => shove(direction as Direction), { "aria-label": `Shove ${direction}` }),
  );
  const fills = [
    refill("Random", "A random board replaced yours.", () => Math.random() < 0.5),
    refill("Clear", "The board was cleared.", () => false),
  ];
  const boardCard = card(
    "Board",
    [trail],
    // Every control is above the board, or a change of its height would move one from under the mouse.
    h("div", { class: "row apart" }, sizes.element, h("span", { class: "row" }, ...fills)),
    h("div", { class: "row apart" }, h("span", { class: "joined arrows" }, ...arrows), takeBack),
    trouble,
    board.element,
    h("p", { class: "muted" }, HINT),
  );
  return {
    element: h("div", { class: "columns" }, boardCard, program.element),
    answer: (link) => program.answer(link),
    leave: () => undefined,
  };
}
