// The ways to undo: two buttons, the usual keys, and an offer after something has been replaced.

import { button, fill, h, setAvailable } from "./dom";
import type { Work } from "./work";

/** Long enough to read the offer and reach it. The buttons and the keys go on working. */
const OFFER_MILLISECONDS = 8000;

type Command = "undo" | "redo";

function commandOf(event: KeyboardEvent | InputEvent): Command | undefined {
  if (event instanceof InputEvent) {
    // A browser's own Undo, from a menu or a shake.
    if (event.inputType === "historyUndo") return "undo";
    return event.inputType === "historyRedo" ? "redo" : undefined;
  }
  if (event.altKey || !(event.ctrlKey || event.metaKey)) return undefined;
  const key = event.key.toLowerCase();
  if (key === "z") return event.shiftKey ? "redo" : "undo";
  return key === "y" && event.ctrlKey ? "redo" : undefined;
}

export function undoControls<T extends object>(work: Work<T>) {
  const control = (label: string, command: Command, keys: string) =>
    button(label, () => work[command](), {
      title: `${label} (${keys})`,
      "aria-keyshortcuts": keys.replace("Ctrl", "Control"),
    });
  const undo = control("Undo", "undo", "Ctrl+Z");
  const redo = control("Redo", "redo", "Ctrl+Shift+Z");
  const buttons = h("span", { class: "joined" }, undo, redo);
  const offer = h("div", { class: "offer", role: "status", "data-testid": "offer" });
  let timer: number | undefined;

  const show = (news?: string) => {
    setAvailable(undo, work.snapshot.past.length > 0);
    setAvailable(redo, work.snapshot.future.length > 0);
    clearTimeout(timer);
    if (news === undefined) fill(offer);
    else {
      fill(offer, h("p", {}, news), control("Undo that", "undo", "Ctrl+Z"));
      timer = window.setTimeout(show, OFFER_MILLISECONDS);
    }
  };
  work.afterEdit(show);
  work.afterLoad(show);

  const obey = (event: KeyboardEvent | InputEvent) => {
    const command = commandOf(event);
    // What is typed there is no part of the work.
    const isAside =
      event.target instanceof Element && event.target.closest("[type=search], dialog");
    if (!command || isAside || !buttons.isConnected) return;
    event.preventDefault();
    work[command]();
  };
  addEventListener("keydown", obey);
  addEventListener("beforeinput", obey);
  return { buttons, offer, show };
}
