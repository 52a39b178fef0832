// The debugger's marks in the editor: breakpoints, and the command that runs next.

import { type EditorState, MapMode, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type { LanguageSymbol } from "../worker/protocol";
import { characterAt, isInComment } from "./highlight";
import { literalAt, plainCode } from "./literals";
import { COMMENT, type Symbols } from "./symbols";

export const setBreakpoints = StateEffect.define<number[]>();
export const setPlace = StateEffect.define<{ from: number; to: number; class: string } | null>();

const breakpointMark = Decoration.mark({ class: "breakpoint" });

/** Positions in the editor, in order. Each moves with its command, and goes when that does. */
export const breakpoints = StateField.define<number[]>({
  create: () => [],
  update(positions, { changes, effects }) {
    for (const effect of effects) if (effect.is(setBreakpoints)) return effect.value;
    if (changes.empty || positions.length === 0) return positions;
    return positions.flatMap((at) => changes.mapPos(at, 1, MapMode.TrackAfter) ?? []);
  },
  provide: (field) =>
    EditorView.decorations.compute([field], (state) => {
      const end = (at: number) => at + characterAt(state.doc, at, 1).character.length;
      return Decoration.set(state.field(field).map((at) => breakpointMark.range(at, end(at))));
    }),
});

export const place = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { docChanged, effects }) {
    for (const effect of effects) {
      if (!effect.is(setPlace)) continue;
      const { value } = effect;
      if (!value || value.from >= value.to) return Decoration.none;
      return Decoration.set(Decoration.mark({ class: value.class }).range(value.from, value.to));
    }
    return docChanged ? Decoration.none : marks;
  },
  provide: (field) => EditorView.outerDecorations.from(field),
});

/** The start of the command that a position belongs to, or else of the first one after it. */
export function commandAt(state: EditorState, cursor: number, symbols: Symbols) {
  const doc = plainCode(state);
  const position = literalAt(state, cursor)?.from ?? cursor;
  const starts: number[] = [];
  let [at, inComment] = [0, false];
  for (const character of doc.toString()) {
    if (character === COMMENT) inComment = !inComment;
    else if (!inComment && canBreakAt(symbols.get(character))) starts.push(at);
    at += character.length;
  }
  const here = characterAt(doc, position, 1).character;
  const isBetween = isInComment(doc, position) || [COMMENT, "[", " ", "\t"].includes(here);
  const before = starts.findLast((start) => start <= position);
  const after = starts.find((start) => start > position);
  return isBetween ? (after ?? before) : (before ?? after);
}

/** A newline is a command too, but a mark on it could not be seen. */
function canBreakAt(symbol: LanguageSymbol | undefined): boolean {
  return !!symbol && !symbol.isArgument && symbol.group !== "Syntax" && symbol.character !== "\n";
}

/** A link counts characters, where the editor counts UTF-16 units. */
export const toCharacters = (code: string, positions: number[]) =>
  recount(code, positions, "position", "character");

export const toPositions = (code: string, characters: number[]) =>
  recount(code, characters, "character", "position");

type Unit = "character" | "position";

/** The places in order, without those that are not the start of a character. */
function recount(code: string, places: number[], from: Unit, to: Unit): number[] {
  const [wanted, found] = [new Set(places), Array<number>()];
  const at = { character: 0, position: 0 };
  for (const { length } of wanted.size > 0 ? code : "") {
    if (wanted.has(at[from])) found.push(at[to]);
    at.character++;
    at.position += length;
  }
  return found;
}
