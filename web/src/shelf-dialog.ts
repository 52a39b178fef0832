// The list of a machine's kept work, from which a piece is opened or deleted.

import { button, fill, h, showDialog } from "./dom";
import { discard, type Piece, pieces } from "./shelf";

/** A line of the list has room for no more. */
const SHOWN_CHARACTERS = 80;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** `current` names the piece that is on the page. */
export function showShelf<T>(
  machine: string,
  current: string | undefined,
  summary: (work: T) => string,
  open: (work: T) => void,
): void {
  const list = h("ul", { class: "shelf", "aria-label": "Kept work" });
  const item = (piece: Piece<T>) => {
    const opener = button(
      "",
      () => {
        dialog.close();
        open(piece.value);
      },
      { class: "" },
    );
    const text = summary(piece.value).trim().slice(0, SHOWN_CHARACTERS) || "(empty)";
    fill(opener, h("code", {}, text), h("span", { class: "muted" }, dates.format(piece.time)));
    const remove = button("Delete", () => {
      if (!confirm(`Delete ${text} for good?`)) return;
      discard(piece);
      refresh();
    });
    return h("li", {}, opener, piece.name === current ? h("b", {}, "Shown") : remove);
  };
  const refresh = () => {
    const items = pieces<T>(machine).map(item);
    fill(list, ...items, items.length === 0 && h("li", { class: "muted" }, "Nothing yet."));
  };
  refresh();
  const advice = "This browser keeps whatever you edit. The plain address opens the newest.";
  const dialog = showDialog(h("h2", {}, "Kept work"), h("p", { class: "muted" }, advice), list);
}
