// The board that is painted and shoved. A mouse paints by dragging; a finger taps to paint and
// swipes to shove; the keyboard has a cursor.

import { arrowStep, clamp, h, setText } from "../dom";
import { type Place, type Rows, Tiles, widthOf } from "./tiles";

export type Direction = "up" | "down" | "left" | "right";

/** A finger that goes fewer CSS pixels than this has tapped. */
const SWIPE = 24;

export function directionOf(x: number, y: number): Direction {
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? "left" : "right";
  return y < 0 ? "up" : "down";
}

/** The cells from one place to another, since a fast mouse reports only some that it crosses. */
function line(from: Place, to: Place): Place[] {
  const steps = Math.max(Math.abs(to.column - from.column), Math.abs(to.row - from.row), 1);
  const along = (axis: keyof Place, step: number) =>
    Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    column: along("column", step),
    row: along("row", step),
  }));
}

interface Listener {
  /** The cells of one drag come with the same gesture. */
  paint(rows: Rows, gesture?: object): void;
  shove(direction: Direction): void;
}

export class BoardView {
  #tiles = new Tiles(() => undefined);
  #cursor = h("div", { class: "cursor" });
  #words = h("span", { class: "unseen", role: "status", "data-testid": "rows" });
  readonly element = h(
    "div",
    {
      class: "board",
      role: "application",
      tabindex: 0,
      "aria-label":
        "Board. The arrow keys shove it. Shift and an arrow key move the cursor, and Space paints.",
    },
    this.#tiles.element,
    this.#words,
  );
  #rows: Rows = [];
  #place = { column: 0, row: 0 };

  constructor(private readonly listener: Listener) {
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("pointerdown", (event) => this.#startGesture(event));
  }

  get rows(): Rows {
    return this.#rows;
  }

  show(rows: Rows): void {
    this.#rows = rows;
    this.#tiles.show(rows);
    this.#tiles.element.append(this.#cursor);
    this.#moveCursor(this.#place);
    setText(this.#words, rows.join(" "));
  }

  #moveCursor({ column, row }: Place): void {
    column = clamp(column, 0, widthOf(this.#rows) - 1);
    row = clamp(row, 0, this.#rows.length - 1);
    this.#place = { column, row };
    this.#cursor.style.translate = `${100 * column}% ${100 * row}%`;
  }

  /** The cell that a pointer is over, or the nearest one. */
  #placeOf({ x, y }: PointerEvent): Place {
    const { left, top, width, height } = this.#tiles.element.getBoundingClientRect();
    const cell = (fraction: number, count: number) =>
      clamp(Math.floor(fraction * count), 0, count - 1);
    return {
      column: cell((x - left) / width, widthOf(this.#rows)),
      row: cell((y - top) / height, this.#rows.length),
    };
  }

  #isOnTile(): boolean {
    return this.#rows[this.#place.row]?.[this.#place.column] === "T";
  }

  #paint(places: Place[], isTile: boolean, gesture?: object): void {
    const cells = this.#rows.map((row) => Array.from(row));
    for (const { column, row } of places) cells[row]?.splice(column, 1, isTile ? "T" : "E");
    const rows = cells.map((row) => row.join(""));
    if (rows.join() === this.#rows.join()) return;
    // Shown at once, so that the next cell of a drag builds on this one.
    this.show(rows);
    this.listener.paint(rows, gesture);
  }

  #press(event: KeyboardEvent): void {
    const step = event.shiftKey && arrowStep(event);
    const { column, row } = this.#place;
    if (step) this.#moveCursor({ column: column + step[0], row: row + step[1] });
    else if (event.key === " " || event.key === "Enter")
      this.#paint([this.#place], !this.#isOnTile());
    else return;
    event.preventDefault();
    this.element.classList.add("by-keyboard");
  }

  #startGesture(start: PointerEvent): void {
    if (!start.isPrimary || start.button !== 0) return;
    const gesture = new AbortController();
    const on = (
      type: "pointermove" | "pointerup" | "pointercancel",
      react: (event: PointerEvent) => void,
    ) => this.element.addEventListener(type, react, { signal: gesture.signal });
    this.element.setPointerCapture(start.pointerId);
    this.element.classList.remove("by-keyboard");
    this.#moveCursor(this.#placeOf(start));
    const ink = !this.#isOnTile();
    if (start.pointerType === "mouse") {
      this.#paint([this.#place], ink, gesture);
      on("pointermove", (event) => {
        const from = this.#place;
        this.#moveCursor(this.#placeOf(event));
        this.#paint(line(from, this.#place), ink, gesture);
      });
    } else {
      on("pointerup", (end) => {
        const [x, y] = [end.x - start.x, end.y - start.y];
        if (Math.hypot(x, y) < SWIPE) this.#paint([this.#place], ink);
        else this.listener.shove(directionOf(x, y));
      });
    }
    on("pointerup", () => gesture.abort());
    on("pointercancel", () => gesture.abort());
  }
}
