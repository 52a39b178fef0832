// The grid of moments, with (0, 0) at the bottom left. Pointing at a moment lights what feeds it,
// and choosing one keeps it lit.

import { arrowStep, clamp, fill, h } from "../dom";
import type { Moment, Time } from "../worker/protocol";
import { after, AXES, explanation, feeds, showTime, within } from "./feeding";

/** The CSS pixels at the left and the bottom in which labels may cover a moment. */
const LABEL_WIDTH = 48;
const LABEL_HEIGHT = 28;

interface Drawn {
  moment: Moment;
  tape: HTMLElement;
  x: HTMLElement;
  y: HTMLElement;
}

const same = (a: Time, b: Time | undefined) => a[0] === b?.[0] && a[1] === b[1];

export class GridView {
  #board = h("div", { class: "moments" });
  #caption = h("p", { class: "caption", "data-testid": "explanation" });
  #scroller = h("div", { class: "scroller" }, this.#board);
  readonly element = h("div", { class: "stack" }, this.#scroller, this.#caption);
  #drawn: Drawn[] = [];
  #last: Time = [0, 0];
  #chosen: Time | undefined;
  #lit: Time | undefined;
  /** Where the mouse last was in the window. */
  #mouse = "";

  constructor(private readonly onChoose: (time: Time | undefined) => void) {
    this.#board.addEventListener("pointerleave", () => this.#light(this.#chosen));
    this.#scroller.addEventListener("scroll", () => this.#relight(this.#chosen));
    // The grid may be drawn before it is on the page, and has no size until then.
    new ResizeObserver(() => this.#reveal(this.#at(this.#chosen)?.tape)).observe(this.#scroller);
  }

  draw(moments: Moment[]): void {
    const last = (this.#last = moments.at(-1)?.time ?? [0, 0]);
    this.#drawn = moments.map((moment) => this.#drawMoment(moment));
    const tick = (axis: string, at: number) =>
      h("div", { class: `tick ${axis}` }, h("span", {}, `${axis} ${at}`));
    const columns = last[0] + 1;
    const cells: HTMLElement[] = [];
    for (let y = last[1]; y >= 0; y--) {
      const row = this.#drawn.slice(y * columns, (y + 1) * columns);
      cells.push(
        tick("y", y),
        ...row.map((it) => h("div", { class: "moment" }, it.y, it.tape, it.x)),
      );
    }
    cells.push(
      h("div", { class: "tick corner" }),
      ...Array.from({ length: columns }, (_, x) => tick("x", x)),
    );
    const digits = moments.flatMap(({ tape }) => tape.cells.map((value) => String(value).length));
    this.#board.style.setProperty("--columns", String(columns));
    this.#board.style.setProperty("--digits", String(Math.max(2, ...digits)));
    this.#board.style.setProperty("--cells", String(moments[0]?.tape.cells.length ?? 1));
    fill(this.#board, ...(moments.length > 0 ? cells : []));
    this.choose(this.#chosen);
  }

  choose(time: Time | undefined): void {
    this.#chosen = time;
    const stop = time && within(time, this.#last) ? time : this.#last;
    for (const { moment, tape } of this.#drawn) {
      tape.setAttribute("aria-pressed", String(same(moment.time, time)));
      tape.tabIndex = same(moment.time, stop) ? 0 : -1;
    }
    this.#light(time);
    this.#reveal(this.#at(time)?.tape);
  }

  /** Scrolls the grid alone, since `scrollIntoView` would pull the page from the box being typed in. */
  #reveal(tape: HTMLElement | undefined): void {
    if (!tape) return;
    const frame = this.#scroller.getBoundingClientRect();
    const { left, right, top, bottom } = tape.getBoundingClientRect();
    if (left < frame.left + LABEL_WIDTH || right > frame.right) {
      this.#scroller.scrollLeft += (left + right - frame.left - frame.right) / 2;
    }
    if (top < frame.top || bottom > frame.bottom - LABEL_HEIGHT) {
      this.#scroller.scrollTop += (top + bottom - frame.top - frame.bottom) / 2;
    }
  }

  #drawMoment(moment: Moment): Drawn {
    const {
      time,
      tape: { cells, pointer },
    } = moment;
    const written = cells.map((value, at) => (at === pointer ? `[${value}]` : value)).join(" ");
    const tape = h(
      "button",
      { type: "button", class: "tape", "aria-label": `${showTime(time)}: ${written}` },
      ...cells.map((value, at) =>
        h("span", { class: at === pointer ? "pointer" : value === 0 && "zero" }, String(value)),
      ),
    );
    tape.addEventListener("pointermove", (event) => this.#point(time, event));
    tape.addEventListener("click", () =>
      this.onChoose(same(time, this.#chosen) ? undefined : time),
    );
    tape.addEventListener("keydown", (event) => this.#move(time, event));
    const arrow = (axis: "x" | "y") => {
      const instruction = moment[axis];
      if (!within(after(time, axis), this.#last)) return h("span", { hidden: true });
      const classes = `action ${axis} ${instruction === null ? "ended" : ""}`;
      return h("span", { class: classes }, instruction !== null && h("b", {}, instruction));
    };
    return { moment, tape, x: arrow("x"), y: arrow("y") };
  }

  /** A moment that has scrolled under a resting mouse is not being pointed at. */
  #point(time: Time, { x, y, pointerType }: PointerEvent): void {
    const place = [x, y].join();
    if (place !== this.#mouse && pointerType !== "touch") this.#relight(time);
    this.#mouse = place;
  }

  #move([x, y]: Time, event: KeyboardEvent): void {
    const step = arrowStep(event);
    if (!step) return;
    event.preventDefault();
    const time: Time = [clamp(x + step[0], 0, this.#last[0]), clamp(y - step[1], 0, this.#last[1])];
    this.onChoose(time);
    this.#at(time)?.tape.focus({ preventScroll: true });
  }

  #at(time: Time | undefined): Drawn | undefined {
    return this.#drawn.find(({ moment }) => same(moment.time, time));
  }

  #relight(time: Time | undefined): void {
    if (time !== this.#lit) this.#light(time);
  }

  #light(time: Time | undefined): void {
    this.#lit = time;
    const target = this.#at(time);
    this.#board.classList.toggle("explaining", target !== undefined);
    for (const drawn of this.#drawn) {
      const { moment, tape } = drawn;
      tape.classList.toggle("target", drawn === target);
      tape.classList.toggle("behind", !!target && within(moment.time, target.moment.time));
      for (const axis of AXES) {
        drawn[axis].classList.toggle("lit", !!target && feeds(moment, axis, target.moment.time));
      }
    }
    const moments = this.#drawn.map(({ moment }) => moment);
    const hint = moments.length > 0 && "Point at a moment to light the actions that add up to it.";
    fill(this.#caption, ...(target ? explanation(moments, target.moment) : [hint]));
  }
}
