// A link that is pasted into an editor, or onto the page itself, opens.

/** One to Try It Online, or to any playground. The group is its fragment. */
const LINK = /^(?:(?:https?:\/\/)?tio\.run\/(?=#)|https?:\/\/[^\s#]+(?=#[a-z]+\/\d+\/))(#\S+)$/;

export function openPastedLinks(): void {
  const open = (event: ClipboardEvent) => {
    // In a box, a link is the input or the text that was meant.
    if (event.target instanceof Element && event.target.matches("input, textarea")) return;
    const fragment = LINK.exec(event.clipboardData?.getData("text/plain").trim() ?? "")?.[1];
    if (fragment === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    location.assign(fragment);
  };
  addEventListener("paste", open, { capture: true });
}
