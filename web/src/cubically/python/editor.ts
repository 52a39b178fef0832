// The CodeMirror editor that is bound to the work's Python. Its grammar is big, so it is imported
// when it is first needed.

import { indentLess, indentMore, standardKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import * as cm from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { asShown, difference, Typing } from "../../typing";
import type { Work } from "../../work";
import type { CubicallyWork, Remark, Span } from "../../worker/protocol";
import { underline } from "../diagnostics";

/** Each takes the colour of its nearest kin in Cubically. */
const colours = tagHighlighter([
  { tag: tags.keyword, class: "token-control" },
  { tag: tags.operator, class: "token-arithmetic" },
  { tag: tags.string, class: "token-input-and-output" },
  { tag: [tags.number, tags.bool, tags.null], class: "token-marks" },
  { tag: tags.function(tags.variableName), class: "token-turns" },
  { tag: tags.comment, class: "token-comment" },
]);

/** Marks a change that comes from the work, and so is not to be told to it. */
const fromWork = Annotation.define<true>();

export class PythonEditor {
  readonly #view: cm.EditorView;
  #typing = new Typing();

  constructor(
    private readonly work: Work<CubicallyWork>,
    parent: Element,
  ) {
    const extensions = [
      cm.EditorView.contentAttributes.of({ "aria-label": "Python" }),
      cm.EditorView.lineWrapping,
      cm.placeholder("print(int(input()) ** 2)"),
      cm.lineNumbers(),
      cm.highlightSpecialChars(),
      cm.drawSelection(),
      // After Escape, CodeMirror lets Tab leave the editor.
      cm.keymap.of([{ key: "Tab", run: indentMore, shift: indentLess }, ...standardKeymap]),
      pythonLanguage,
      syntaxHighlighting(colours),
      indentUnit.of("    "),
      indentOnInput(),
      cm.EditorView.updateListener.of((update) => this.#store(update)),
    ];
    this.#view = new cm.EditorView({ doc: work.value.python, extensions, parent });
    work.watch(["python"], () => this.#follow());
  }

  select(span: Span): void {
    const [anchor, head] = this.#asShown(span);
    this.#view.dispatch({ selection: { anchor, head }, scrollIntoView: true });
    this.#view.focus();
  }

  showError(error: Remark | null): void {
    const placed = error?.span ? [{ ...error, span: this.#asShown(error.span) }] : [];
    underline(this.#view, "error", placed);
  }

  /** A link's Python may have line ends of two characters, which are one in the editor. */
  #asShown([from, to]: Span): Span {
    const place = (at: number) => asShown(this.work.value.python.slice(0, at)).length;
    return [place(from), place(to)];
  }

  #store({ state, docChanged, transactions }: cm.ViewUpdate): void {
    if (!docChanged || transactions.some((it) => it.annotation(fromWork))) return;
    const python = state.doc.toString();
    this.work.edit({ python }, this.#typing.gesture(difference(this.work.value.python, python)));
  }

  #follow(): void {
    const [shown, python] = [this.#view.state.doc.toString(), asShown(this.work.value.python)];
    if (shown === python) return;
    const changes = difference(shown, python);
    const selection = { anchor: changes.from + changes.insert.length };
    this.#view.dispatch({ changes, selection, annotations: fromWork.of(true) });
  }
}
