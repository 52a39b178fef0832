// Keys that work anywhere on a page.

/** Reacts while `owner` is on the page, and no dialog covers it. */
export function onKey(owner: Element, react: (event: KeyboardEvent) => void): void {
  addEventListener("keydown", (event) => {
    if (owner.isConnected && !document.querySelector("dialog[open]")) react(event);
  });
}

export function onEscape(owner: Element, react: () => void): void {
  onKey(owner, ({ key }) => {
    if (key === "Escape") react();
  });
}
