// An editor's errors and warnings: underlined in place, and listed below it.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";
import { button, fill, h, prose, sentence } from "../dom";
import type { Remark, Span } from "../worker/protocol";

type Severity = "error" | "warning";

export function underline(view: EditorView, severity: Severity, remarks: Remark[]): void {
  const diagnostics = remarks.map(({ message, span }): Diagnostic => {
    const [from, to] = span ?? [0, 0];
    const renderMessage = () => h("span", {}, ...prose(sentence(message)));
    return { from, to, severity, message, renderMessage };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export function remarkItem(
  severity: Severity,
  { message, span }: Remark,
  select: (span: Span) => void,
): HTMLElement {
  const link = button("", () => select(span ?? [0, 0]), { class: severity });
  fill(link, ...prose(sentence(message)));
  return h("li", {}, link);
}
