// The score and the warnings, which are brought up to date at every edit.

import { button, counted, fill, h, prose, sentence } from "../dom";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { Engine } from "../worker/engine";
import type { Check, CubicallyWork, Remark } from "../worker/protocol";
import type { Editor } from "./editor";

const LISTED_WARNINGS = 3;
const CHECKED: (keyof CubicallyWork)[] = ["code", "template", "size", "cube"];

export function liveChecks(work: Work<CubicallyWork>, editor: Editor) {
  const engine = new Engine();
  const score = h("span", { class: "score", "data-testid": "score" });
  const remarks = h("ul", { class: "remarks", "aria-label": "Warnings" });
  const markCurrent = dimOnEdit(work, CHECKED, score);

  const item = (kind: string, { message, span }: Remark) => {
    const link = button("", () => editor.select(span ?? [0, 0]), { class: kind });
    fill(link, ...prose(sentence(message)));
    return h("li", {}, link);
  };
  const show = (check: Check) => {
    // A phone has room only for the encoding that is a surprise.
    const encoding = check.inCodePage
      ? h("span", { class: "encoding" }, " in the code page")
      : " as UTF-8";
    if (work.value.template) fill(score, "Not yet compiled");
    else fill(score, h("strong", {}, counted(check.score, "byte")), encoding);
    const more = check.warnings.length > LISTED_WARNINGS;
    fill(
      remarks,
      check.error && item("error", check.error),
      ...check.warnings.slice(0, LISTED_WARNINGS).map((warning) => item("warning", warning)),
      more && h("li", { class: "muted" }, "More are underlined."),
    );
    editor.showCheck(check);
    markCurrent();
  };
  work.watch(CHECKED, () => {
    engine.replace(
      async (call) => {
        const { code, template } = work.value;
        editor.showLiterals(template ? await call("cubicallyLiterals", code) : []);
        show(await call("cubicallyCheck", work.value));
      },
      (problem) => fill(remarks, item("error", problem)),
    );
  });
  return { score, remarks };
}
