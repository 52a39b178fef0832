// The buttons that copy something, and a box to copy from where the browser forbids that.

import { button, type Child, fill, h, showDialog } from "./dom";
import { problemOf } from "./worker/engine";

const CONFIRMATION_MILLISECONDS = 1600;

export function copyButton(
  label: Child[],
  makeText: () => Promise<string>,
  fail: (message: string) => void,
): HTMLButtonElement {
  const confirmation = h("span", { class: "confirmation", role: "status" });
  const copy = async () => {
    const text = makeText();
    try {
      // Safari allows this only during the click, so the clipboard is given a promise.
      const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
      await Promise.all([blob, writeToClipboard(blob)]);
    } catch {
      offerByHand(await text);
      return;
    }
    confirmation.textContent = "Copied";
    setTimeout(() => (confirmation.textContent = ""), CONFIRMATION_MILLISECONDS);
  };
  const start = () => void copy().catch((error: unknown) => fail(problemOf(error).message));
  const element = button("", start, { class: "button copy" });
  fill(element, ...label, confirmation);
  element.setAttribute("aria-label", element.textContent);
  return element;
}

async function writeToClipboard(blob: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

/** Pages on plain HTTP have no clipboard. */
function offerByHand(text: string): void {
  const box = h("textarea", { rows: 8, readonly: true, "aria-label": "Text to copy" }, text);
  const advice = h("p", {}, "The browser will not let the page copy this, so copy it from here.");
  showDialog(advice, box);
  box.select();
}
