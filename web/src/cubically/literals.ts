// A template's literals in the editor. The worker finds them, and they move with edits meanwhile.

import { type EditorState, StateEffect, StateField, Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { h, prose } from "../dom";
import type { Literal, LiteralRole } from "../worker/protocol";

/** `plain` is a character of plain Cubically that is also a command, or also an argument. */
const ROLES: Record<LiteralRole, { plain: string; name: string; summary: string }> = {
  text: { plain: "@", name: "text", summary: "A command that prints this text." },
  number: { plain: "0", name: "number", summary: "An argument: a location that holds this." },
  hole: { plain: "@", name: "hole", summary: "Any code that makes the cases pass. Golf fills it." },
};

export const setLiterals = StateEffect.define<Literal[]>();

export const literals = StateField.define<Literal[]>({
  create: () => [],
  update(all, { changes, effects }) {
    for (const effect of effects) if (effect.is(setLiterals)) return effect.value;
    if (changes.empty || all.length === 0) return all;
    return all
      .map((it) => ({ ...it, from: changes.mapPos(it.from, 1), to: changes.mapPos(it.to, -1) }))
      .filter(({ from, to }) => from < to);
  },
  provide: (field) =>
    EditorView.outerDecorations.compute([field], (state) => {
      const mark = ({ from, to, role }: Literal) =>
        Decoration.mark({ class: `literal ${role}` }).range(from, to);
      return Decoration.set(state.field(field).map(mark));
    }),
});

/** The code with each literal as one plain character and blanks, so that every place is kept. */
export function plainCode(state: EditorState): Text {
  const mask = (doc: Text, { from, to, role }: Literal) =>
    doc.replace(from, to, Text.of([ROLES[role].plain.padEnd(to - from)]));
  return state.field(literals).reduce(mask, state.doc);
}

/** The literal with the character that starts at a position. */
export function literalAt(state: EditorState, position: number): Literal | undefined {
  return state.field(literals).find(({ from, to }) => from <= position && position < to);
}

export function literalHelp({ role }: Literal): HTMLElement {
  const { name, summary } = ROLES[role];
  return h("p", { class: "literal-help" }, h("strong", {}, name), " ", ...prose(summary));
}
