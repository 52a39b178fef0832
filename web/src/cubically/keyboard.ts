// The symbol keyboard. It is one stop for Tab, and the arrow keys move within it.

import { arrowStep, button, fill, h } from "../dom";
import type { LanguageSymbol } from "../worker/protocol";
import type { Editor } from "./editor";
import { help, isAscii, type Symbols, tokenClass, visible } from "./symbols";

/** Words that people search for and the command table does not use, with the symbols they mean. */
const OTHER_NAMES: Record<string, string> = {
  "newline line break linefeed enter": "\n",
  subscript: "₀₁₂₃₄₅₆₇₈₉",
  superscript: "⁰¹²³⁴⁵⁶⁷⁸⁹",
  "double-struck blackboard": "𝟘𝟙𝟚𝟛𝟜𝟝𝟞𝟟𝟠𝟡𝕀",
  "modulo modulus underscore": "_",
  "plus sum": "+",
  minus: "-",
  "times product": "*",
  quotient: "/",
  exponent: "^",
  "counterclockwise inverse apostrophe": "'",
  "exit halt quit": "&",
  while: "()",
  "not else": "!",
};

const hasOtherName = ({ character }: LanguageSymbol, words: string) =>
  Object.entries(OTHER_NAMES).some(
    ([names, characters]) => characters.includes(character) && ` ${names}`.includes(` ${words}`),
  );

/** The best matches first. With no query, the symbols that an ordinary keyboard lacks. */
function matches(all: LanguageSymbol[], query: string, withAscii: boolean): LanguageSymbol[] {
  const words = query.toLowerCase();
  const tests: ((symbol: LanguageSymbol) => boolean)[] =
    query === ""
      ? [(it) => !it.isArgument && (withAscii || !isAscii(it)), (it) => withAscii || !isAscii(it)]
      : [
          ({ character, name }) => character === query || name === query,
          ({ name }) => name.toLowerCase().startsWith(words),
          (symbol) => hasOtherName(symbol, words),
          ({ group, summary }) => `${group} ${summary}`.toLowerCase().includes(words),
        ];
  return [...new Set(tests.flatMap((test) => all.filter(test)))];
}

export function symbolKeyboard(symbols: Symbols, editor: Editor): HTMLElement {
  const query = h("input", {
    type: "search",
    placeholder: "Search: xor, loop, layer…",
    "aria-label": "Search the symbols",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const ascii = h("input", { type: "checkbox" });
  const keys = h("div", { class: "keys", role: "toolbar", "aria-label": "Symbols" });
  const explanation = h("div", { class: "explanation" });
  let found: LanguageSymbol[] = [];

  const key = (symbol: LanguageSymbol, index: number) => {
    const element = button(visible(symbol.character), () => editor.insert(symbol.character), {
      class: `key ${tokenClass(symbol)}`,
      "aria-label": symbol.name,
      tabindex: index === 0 ? 0 : -1,
    });
    element.addEventListener("mousedown", (event) => event.preventDefault());
    // Typing goes on in the editor. After a tap, the focus would raise a phone's own keyboard.
    element.addEventListener("pointerup", ({ pointerType }) => {
      if (pointerType === "mouse" || matchMedia("(pointer: fine)").matches) editor.focus();
    });
    for (const type of ["pointerenter", "focus"]) {
      element.addEventListener(type, () => fill(explanation, help(symbol)));
    }
    return element;
  };
  const refresh = () => {
    found = matches([...symbols.values()], query.value.trim(), ascii.checked);
    fill(keys, ...found.map(key));
    fill(explanation, found[0] ? help(found[0]) : h("p", { class: "muted" }, "No symbol matches."));
  };
  query.addEventListener("input", refresh);
  ascii.addEventListener("change", refresh);
  query.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !found[0]) return;
    event.preventDefault();
    editor.insert(found[0].character);
    editor.focus();
    query.value = "";
    refresh();
  });
  keys.addEventListener("keydown", (event) => {
    const isTyping = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
    if (isTyping) editor.focus();
    else moveFocus(keys, event);
  });
  refresh();

  const tools = h(
    "div",
    { class: "row" },
    query,
    h("label", { class: "check" }, ascii, "ASCII too"),
  );
  const isRoomy = matchMedia("(min-width: 900px)").matches;
  const summary = h("summary", {}, "Symbols");
  return h(
    "details",
    { class: "keyboard", open: isRoomy },
    summary,
    h("div", { class: "stack" }, tools, keys, explanation),
  );
}

function moveFocus(keys: HTMLElement, event: KeyboardEvent): void {
  const step = arrowStep(event);
  if (!step) return;
  event.preventDefault();
  const all = [...keys.querySelectorAll("button")];
  const perRow = all.filter(({ offsetTop }) => offsetTop === all[0]?.offsetTop).length;
  const next = all[all.findIndex((it) => it === event.target) + step[0] + step[1] * perRow];
  if (!next) return;
  for (const it of all) it.tabIndex = it === next ? 0 : -1;
  next.focus();
}
