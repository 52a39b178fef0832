// What the program has printed, as text or as bytes.

import { button, counted, download, h, setText } from "../dom";
import type { RunView } from "../worker/machines/api";

type Printed = Pick<RunView, "output" | "printed"> & Partial<Pick<RunView, "echo" | "showsEnd">>;

export const saveOutput = (bytes: Uint8Array) => download("output.txt", bytes.slice());

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

const toHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(" ");

export function outputPane(save: () => void) {
  const pane = (label: string) =>
    h("pre", { class: "output", role: "group", "aria-label": label, tabindex: 0 });
  const [text, echo] = [pane("Output"), pane("Echoed turns")];
  const hex = h("input", { type: "checkbox" });
  const count = h("span", { class: "muted" });
  const more = h("p", { class: "muted" });
  const saveButton = button("Download", save, { class: "button small", title: "Up to 16 MiB" });
  const overflow = h("div", { class: "row", hidden: true }, more, saveButton);
  let shown: Printed | undefined;

  const refresh = () => {
    if (!shown) return;
    const { output, printed, showsEnd } = shown;
    setText(text, hex.checked ? toHex(output) : decoder.decode(output));
    setText(echo, decoder.decode(shown.echo));
    setText(count, printed > 0 ? counted(printed, "byte") : "");
    setText(
      more,
      `Only the ${showsEnd ? "last" : "first"} ${counted(output.length, "byte")} are shown.`,
    );
    echo.hidden = !shown.echo?.length;
    overflow.hidden = printed === output.length;
    if (showsEnd) text.scrollTop = text.scrollHeight;
  };
  hex.addEventListener("change", refresh);
  echo.hidden = true;

  const heading = h(
    "div",
    { class: "label" },
    h("span", {}, "Output"),
    count,
    h("label", { class: "check" }, hex, "Hex"),
  );
  return {
    element: h("div", { class: "field" }, heading, text, overflow, echo),
    show(view: Printed) {
      shown = view;
      refresh();
    },
  };
}
