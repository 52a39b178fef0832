// The CodeMirror editor, bound to the work's code and breakpoints.

import { insertNewline, standardKeymap } from "@codemirror/commands";
import { Annotation, EditorState } from "@codemirror/state";
import * as cm from "@codemirror/view";
import { difference, Typing } from "../typing";
import type { Work } from "../work";
import type { Check, CubicallyWork, Literal, Span } from "../worker/protocol";
import { underline } from "./diagnostics";
import { highlighting } from "./highlight";
import { setLiterals } from "./literals";
import * as marks from "./marks";
import type { Symbols } from "./symbols";

/** Marks a change that comes from the work, and so is not to be told to it. */
const fromWork = Annotation.define<true>();

export class Editor {
  readonly #view = new cm.EditorView();
  readonly element = this.#view.dom;
  #typing = new Typing();

  constructor(
    private readonly work: Work<CubicallyWork>,
    private readonly symbols: Symbols,
  ) {
    this.#view.setState(this.#newState());
    work.watch(["code", "breakpoints"], () => this.#follow());
    work.afterLoad(() => this.#moveCursor(0));
  }

  #newState(): EditorState {
    const toggleOnLine = (_: cm.EditorView, line: cm.BlockInfo) => {
      this.toggleBreakpoint(line.from);
      return true;
    };
    const extensions = [
      // A carriage return is a blank and a newline a command, so a link's own must be kept apart.
      EditorState.lineSeparator.of("\n"),
      cm.EditorView.clipboardInputFilter.of((text) => text.replaceAll("\r\n", "\n")),
      cm.EditorView.contentAttributes.of({ "aria-label": "Code" }),
      cm.EditorView.lineWrapping,
      cm.lineNumbers({ domEventHandlers: { mousedown: toggleOnLine } }),
      cm.highlightSpecialChars(),
      cm.drawSelection(),
      cm.keymap.of([{ key: "Enter", run: insertNewline }, ...standardKeymap]),
      highlighting(this.symbols),
      marks.breakpoints,
      marks.place,
      cm.EditorView.updateListener.of((update) => this.#store(update)),
    ];
    return EditorState.create({ extensions });
  }

  #store({ state, startState, docChanged, transactions }: cm.ViewUpdate): void {
    if (transactions.some((it) => it.annotation(fromWork))) return;
    const positions = state.field(marks.breakpoints);
    if (!docChanged && positions === startState.field(marks.breakpoints)) return;
    const code = state.doc.toString();
    const gesture = docChanged
      ? this.#typing.gesture(difference(this.work.value.code, code))
      : undefined;
    this.work.edit({ code, breakpoints: marks.toCharacters(code, positions) }, gesture);
  }

  /** Shows a change that was made elsewhere, such as by Undo. */
  #follow(): void {
    const { code, breakpoints } = this.work.value;
    const { state } = this.#view;
    const shown = state.doc.toString();
    const positions = marks.toPositions(code, breakpoints);
    if (code === shown && positions.join() === state.field(marks.breakpoints).join()) return;
    const changes = difference(shown, code);
    const effects = marks.setBreakpoints.of(positions);
    this.#view.dispatch({ changes, effects, annotations: fromWork.of(true) });
    if (code !== shown) this.#moveCursor(changes.from + changes.insert.length);
  }

  #moveCursor(anchor: number): void {
    this.#view.dispatch({ selection: { anchor } });
    this.#revealSoon(anchor);
  }

  insert(text: string): void {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { userEvent: "input.type" });
    this.#revealSoon(this.#view.state.selection.main.head);
  }

  focus(): void {
    this.#view.focus();
  }

  select([anchor, head]: Span): void {
    this.#view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.focus();
  }

  toggleBreakpoint(position = this.#view.state.selection.main.from): void {
    const command = marks.commandAt(this.#view.state, position, this.symbols);
    if (command === undefined) return;
    const all = new Set(this.#view.state.field(marks.breakpoints));
    if (!all.delete(command)) all.add(command);
    this.#view.dispatch({ effects: marks.setBreakpoints.of([...all].sort((a, b) => a - b)) });
  }

  showPlace(span: Span | null | undefined, kind: "next" | "fault"): void {
    const place = span ? { from: span[0], to: span[1], class: `place-${kind}` } : null;
    this.#view.dispatch({ effects: marks.setPlace.of(place) });
    if (span) this.#revealSoon(span[0]);
  }

  #revealSoon(position: number): void {
    this.#view.requestMeasure({ key: this, read: () => this.#reveal(position) });
  }

  /** Scrolls the editor alone. CodeMirror's own way would pull the page away from the cube. */
  #reveal(position: number): void {
    const { scrollDOM: scroller } = this.#view;
    if (position > this.#view.state.doc.length) return;
    const frame = scroller.getBoundingClientRect();
    const line = this.#view.documentTop + this.#view.lineBlockAt(position).top;
    const { top, bottom } = this.#view.coordsAtPos(position) ?? { top: line, bottom: line };
    if (top < frame.top || bottom > frame.bottom) {
      scroller.scrollTop += top - frame.top - frame.height / 3;
    }
  }

  showLiterals(literals: Literal[]): void {
    this.#view.dispatch({ effects: setLiterals.of(literals) });
  }

  showCheck({ error, warnings }: Check): void {
    if (error) underline(this.#view, "error", [error]);
    else underline(this.#view, "warning", warnings);
  }
}
