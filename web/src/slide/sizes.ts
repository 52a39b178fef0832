// The boxes for the board's width and height.

import { clamp, h } from "../dom";
import { type Rows, widthOf } from "./tiles";

/** The same as `Slide::MAX_SIDE` in crates/link. */
const MAX_SIDE = 64;
/** It serves while there is no board, as after a link with a faulty one. */
const USUAL_SIDE = 4;

export function sizeBoxes(resize: (width: number, height: number) => void) {
  const box = () => h("input", { type: "number", min: 1, max: MAX_SIDE });
  const [columns, rows] = [box(), box()];
  let shown: Rows = [];
  /** A box that has no number goes back to the board's. */
  const side = (input: HTMLInputElement, ofBoard: number) => {
    const typed = Math.round(input.valueAsNumber);
    input.valueAsNumber = Number.isNaN(typed) ? ofBoard || USUAL_SIDE : clamp(typed, 1, MAX_SIDE);
    return input.valueAsNumber;
  };
  const read = () => [side(columns, widthOf(shown)), side(rows, shown.length)] as const;
  const field = (name: string, input: HTMLInputElement) => {
    input.addEventListener("change", () => {
      if (input.value === "") read();
      else resize(...read());
    });
    return h("label", { class: "field inline" }, h("span", { class: "label" }, name), input);
  };
  return {
    element: h("div", { class: "row" }, field("Columns", columns), field("Rows", rows)),
    /** The size as typed, with which the board may not have caught up. */
    read,
    show(board: Rows) {
      // A number that is being typed stays, unless the board has changed its shape.
      if (widthOf(board) === widthOf(shown) && board.length === shown.length) return;
      shown = board;
      [columns.valueAsNumber, rows.valueAsNumber] = [widthOf(board), board.length];
    },
  };
}
