// The score and the warnings, which are brought up to date at every edit.

import { button, counted, fill, h } from "../dom";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { Engine } from "../worker/engine";
import { machines } from "../worker/modules";
import type { Check, CubicallyWork, Remark } from "../worker/protocol";
import { remarkItem } from "./diagnostics";
import type { Editor } from "./editor";

const LISTED_WARNINGS = 3;
const CHECKED: (keyof CubicallyWork)[] = ["code", "template", "size", "cube"];

/** `showSize` is told the cube's side, which the cases may give. */
export function liveChecks(
  work: Work<CubicallyWork>,
  editor: Editor,
  showSize: (size: number) => void,
) {
  const engine = new Engine(machines);
  const score = h("span", { class: "score", "data-testid": "score" });
  const remarks = h("ul", { class: "remarks", "aria-label": "Warnings" });
  const markCurrent = dimOnEdit(work, CHECKED, score);

  const tick = button("Tick Template", () => work.edit({ template: true }), {
    class: "button small",
  });
  const offer = h("li", { class: "row" }, "This looks like a template.", tick);
  const item = (severity: "error" | "warning", remark: Remark) =>
    remarkItem(severity, remark, (span) => editor.select(span));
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
      check.seemsTemplate && offer,
      check.error && item("error", check.error),
      ...check.warnings.slice(0, LISTED_WARNINGS).map((warning) => item("warning", warning)),
      more && h("li", { class: "muted" }, "More are underlined."),
    );
    editor.showCheck(check);
    showSize(check.size);
    markCurrent();
  };
  work.watch([...CHECKED, "cases"], () => {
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
