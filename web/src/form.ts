// Text boxes that are bound to fields of the work, and that show the problems found in them.

import { counted, fill, h, prose, sentence, setText } from "./dom";
import { asShown, difference, spliceShown, Typing } from "./typing";
import type { Work } from "./work";
import type { Problem } from "./worker/protocol";

type TextField<T> = { [Key in keyof T]: T[Key] extends string ? Key : never }[keyof T] & string;

type Box = HTMLInputElement | HTMLTextAreaElement;

interface Options {
  placeholder?: string;
  /** Makes it a box of several lines. */
  rows?: number;
  numeric?: boolean;
  class?: string;
  /** Told the whole text, after more than a keystroke has gone into it at once. */
  afterPaste?: (text: string) => void;
}

let boxes = 0;

export class Form<T extends object> {
  #fields = new Map<TextField<T>, { box: Box; note: HTMLElement; warnings: HTMLElement }>();

  constructor(private readonly work: Work<T>) {}

  field(key: TextField<T>, label: string, options: Options = {}): HTMLElement {
    const id = `box-${++boxes}`;
    const box = h(options.rows ? "textarea" : "input", {
      id,
      rows: options.rows,
      placeholder: options.placeholder,
      inputmode: options.numeric ? "numeric" : undefined,
      spellcheck: "false",
      autocomplete: "off",
      autocapitalize: "off",
      autocorrect: "off",
      "aria-describedby": `${id}-note ${id}-warnings`,
    });
    const note = h("p", { id: `${id}-note`, class: "problem", "aria-live": "polite" });
    const warnings = h("div", { id: `${id}-warnings`, class: "warnings", "aria-live": "polite" });
    const unseen = h("p", { class: "muted" });
    this.#bind(key, box, options);
    this.work.watch([key], () => {
      const count = this.#text(key).split("\r").length - 1;
      setText(unseen, count > 0 ? `It also holds ${counted(count, "carriage return")}.` : "");
    });
    if (options.rows === 1 && !CSS.supports("field-sizing", "content")) this.#grow(key, box);
    this.#fields.set(key, { box, note, warnings });
    const classes = `field ${options.class ?? ""}`;
    return h(
      "div",
      { class: classes },
      h("label", { for: id }, label),
      box,
      unseen,
      note,
      warnings,
    );
  }

  setPlaceholder(key: TextField<T>, text: string): void {
    this.#fields.get(key)?.box.setAttribute("placeholder", text);
  }

  #text(key: TextField<T>): string {
    return this.work.value[key] as string;
  }

  /** An edit changes only its own part of the field, which may hold more than the box can show. */
  #bind(key: TextField<T>, box: Box, { afterPaste }: Options): void {
    const typing = new Typing();
    let start: number | undefined;
    box.addEventListener("beforeinput", () => (start = box.selectionStart ?? undefined));
    box.addEventListener("input", () => {
      const text = this.#text(key);
      const splice = difference(asShown(text), box.value, start, box.selectionEnd ?? undefined);
      const gesture = typing.gesture(splice);
      this.work.edit({ [key]: spliceShown(text, splice) } as Partial<T>, gesture);
      if (!gesture && splice.insert !== "") afterPaste?.(this.#text(key));
    });
    this.work.watch([key], () => {
      const shown = asShown(this.#text(key));
      if (box.value === shown) return;
      const { from, insert } = difference(box.value, shown);
      box.value = shown;
      // Safari would give the focus to any box whose cursor is set.
      if (box.matches(":focus")) box.setSelectionRange(from + insert.length, from + insert.length);
    });
  }

  /** Does by hand what `field-sizing: content` does in the browsers that have it. */
  #grow(key: TextField<T>, box: Box): void {
    const fit = () => {
      box.style.height = "";
      if (box.scrollHeight <= box.clientHeight) return;
      box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
    };
    this.work.watch([key], fit);
    // Its width decides where its lines wrap.
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(box);
  }

  /** Clears the last problem, and shows this one. It says whether the problem's field is here. */
  show(problem: Problem | null): boolean {
    for (const [key, { box, note }] of this.#fields) {
      const isHere = problem?.field === key;
      box.setAttribute("aria-invalid", String(isHere));
      fill(note, ...(isHere ? describe(problem, this.#text(key)) : []));
      if (isHere) box.closest("details")?.setAttribute("open", "");
    }
    return [...this.#fields.keys()].some((key) => key === problem?.field);
  }

  /** Shows these warnings in place of the last ones, each at its field. */
  warn(all: Problem[]): void {
    for (const [key, { warnings }] of this.#fields) {
      const here = all.filter(({ field }) => field === key);
      fill(warnings, ...here.map((it) => h("p", {}, ...describe(it, this.#text(key)))));
    }
  }
}

/** The message, after its place with a little of the line on either side. */
function describe({ message, span }: Problem, text: string) {
  const words = prose(sentence(message));
  if (!span || span[0] === span[1]) return words;
  const [from, to] = span;
  const before = /.{0,12}$/u.exec(text.slice(Math.max(0, from - 24), from))?.[0];
  const after = /^.{0,12}/u.exec(text.slice(to))?.[0];
  const culprit = h("mark", {}, text.slice(from, Math.min(to, from + 40)));
  return [h("samp", {}, before, culprit, after), " ", ...words];
}
