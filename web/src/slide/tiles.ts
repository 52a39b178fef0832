// A board as elements: a cell in every place, and over them tiles that slide when it is shoved.

import { fill, h } from "../dom";

/** Rows of `T` and `E`. */
export type Rows = string[];

export interface Place {
  column: number;
  row: number;
}

export const widthOf = (rows: Rows) => rows[0]?.length ?? 0;

function tilePlaces(rows: Rows): Place[] {
  return rows.flatMap((cells, row) =>
    Array.from(cells).flatMap((cell, column) => (cell === "T" ? { column, row } : [])),
  );
}

/** Sorts by line, and then along each line, which is an order that a shove keeps. */
function inOrder<T extends Place>(places: T[], line: keyof Place): T[] {
  const along = line === "row" ? "column" : "row";
  return [...places].sort((a, b) => a[line] - b[line] || a[along] - b[along]);
}

export class Tiles {
  readonly element = h("div", { class: "tiles" });
  #tiles: (Place & { element: HTMLElement })[] = [];
  #shape = "";

  constructor(private readonly content: (isTile: boolean) => Node | undefined) {}

  /** Makes the next `show` draw afresh, because the content has changed. */
  invalidate(): void {
    this.#shape = "";
  }

  show(rows: Rows): void {
    const [places, shape] = [tilePlaces(rows), `${widthOf(rows)}×${rows.length}`];
    if (shape !== this.#shape || !(this.#slide(places, "row") || this.#slide(places, "column"))) {
      this.#draw(rows, places);
    }
    this.#shape = shape;
    for (const { element, column, row } of this.#tiles) {
      element.style.translate = `${100 * column}% ${100 * row}%`;
    }
  }

  /** Moves the tiles if each can reach a place without leaving its line, and says whether. */
  #slide(places: Place[], line: keyof Place): boolean {
    const [from, to] = [inOrder(this.#tiles, line), inOrder(places, line)];
    if (from.length !== to.length || from.some((tile, at) => tile[line] !== to[at]?.[line])) {
      return false;
    }
    from.forEach((tile, at) => Object.assign(tile, to[at]));
    return true;
  }

  #draw(rows: Rows, places: Place[]): void {
    const piece = (isTile: boolean) =>
      h("div", { class: isTile ? "tile" : "cell" }, h("div", {}, this.content(isTile)));
    const cells = Array.from({ length: widthOf(rows) * rows.length }, () => piece(false));
    this.#tiles = places.map((place) => ({ ...place, element: piece(true) }));
    this.element.style.setProperty("--columns", String(widthOf(rows)));
    this.element.style.setProperty("--rows", String(rows.length));
    fill(this.element, ...cells, ...this.#tiles.map(({ element }) => element));
  }
}
