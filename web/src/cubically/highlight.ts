// Colours and hover help in the editor, both from the command table.

import { type Extension, RangeSetBuilder, type Text } from "@codemirror/state";
import {
  Decoration,
  type EditorView,
  hoverTooltip,
  ViewPlugin,
  type ViewUpdate,
} from "@codemirror/view";
import { literalAt, literalHelp, literals, plainCode } from "./literals";
import { COMMENT, help, type Symbols, tokenClass } from "./symbols";

export function isInComment(doc: Text, position: number): boolean {
  return doc.sliceString(0, position).split(COMMENT).length % 2 === 0;
}

/** The whole character that starts at a position, or that ends there if `side` is negative. */
export function characterAt(doc: Text, position: number, side: number) {
  const pair = side < 0 ? doc.sliceString(Math.max(0, position - 2), position) : "";
  const text = Array.from(side < 0 ? pair : doc.sliceString(position, position + 2));
  const character = text.at(side < 0 ? -1 : 0) ?? "";
  return { character, from: side < 0 ? position - character.length : position };
}

function colour(view: EditorView, symbols: Symbols) {
  const marks = new RangeSetBuilder<Decoration>();
  const code = plainCode(view.state);
  for (const { from, to } of view.visibleRanges) {
    let [at, inComment] = [from, isInComment(code, from)];
    // Neighbours of one class share a mark.
    let run = { from, name: "" };
    const endRun = () => {
      if (run.name) marks.add(run.from, at, Decoration.mark({ class: run.name }));
    };
    for (const character of code.sliceString(from, to)) {
      const symbol = symbols.get(character);
      const meaning = symbol ? tokenClass(symbol) : "token-nothing";
      const name = inComment || character === COMMENT ? "token-comment" : meaning;
      if (name !== run.name) {
        endRun();
        run = { from: at, name };
      }
      if (character === COMMENT) inComment = !inComment;
      at += character.length;
    }
    endRun();
  }
  return marks.finish();
}

export function highlighting(symbols: Symbols): Extension {
  const colours = ViewPlugin.define(
    (view) => ({
      marks: colour(view, symbols),
      update(update: ViewUpdate) {
        const hasNewLiterals = update.state.field(literals) !== update.startState.field(literals);
        if (update.docChanged || update.viewportChanged || hasNewLiterals) {
          this.marks = colour(update.view, symbols);
        }
      },
    }),
    { decorations: (plugin) => plugin.marks },
  );
  const hover = hoverTooltip(({ state }, position, side) => {
    const literal = literalAt(state, side < 0 ? position - 1 : position);
    if (literal) {
      return { pos: literal.from, end: literal.to, create: () => ({ dom: literalHelp(literal) }) };
    }
    const doc = plainCode(state);
    const { character, from } = characterAt(doc, position, side);
    const symbol = symbols.get(character);
    if (!symbol || (isInComment(doc, from) && character !== COMMENT)) return null;
    return { pos: from, end: from + character.length, create: () => ({ dom: help(symbol) }) };
  });
  return [literals, colours, hover];
}
