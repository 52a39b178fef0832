// How one text became another, and which keystrokes belong to one step of Undo.

/** After a pause this long, typing starts a new step. */
const PAUSE_MILLISECONDS = 1000;

/** The old text's range that was replaced, in UTF-16 units, and what stands there now. */
export interface Splice {
  from: number;
  to: number;
  insert: string;
}

const isSecondHalf = (text: string, at: number) => (text.charCodeAt(at) & 0xfc00) === 0xdc00;

/** The least splice that starts no later than `start`, and ends no sooner than `end` of `after`. */
export function difference(before: string, after: string, start = Infinity, end = 0): Splice {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < Math.min(shorter, start) && before[head] === after[head]) head++;
  if (isSecondHalf(before, head)) head--;
  const room = Math.min(shorter - head, after.length - end);
  let tail = 0;
  while (tail < room && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (isSecondHalf(before, before.length - tail)) tail--;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** A browser's text box shows each kind of line end as a newline. */
export const asShown = (text: string) => text.replace(/\r\n?/g, "\n");

/** Makes in a text a splice that was made in it as shown, so its other line ends stay as they are. */
export function spliceShown(text: string, { from, to, insert }: Splice): string {
  const find = (shown: number) => {
    let at = 0;
    for (let count = 0; count < shown; count++) at += text.startsWith("\r\n", at) ? 2 : 1;
    return at;
  };
  return text.slice(0, find(from)) + insert + text.slice(find(to));
}

/** Names the gesture that an edit in one box is part of: a run of typing, or a run of deleting. */
export class Typing {
  #run = { isDeleting: false, time: -Infinity };

  /** A paste, a cut and typing over a selection are steps of their own. */
  gesture({ from, to, insert }: Splice): object | undefined {
    const isDeleting = insert === "";
    // One character takes at most two units.
    const isKeystroke = isDeleting ? to - from <= 2 : to === from && insert.length <= 2;
    if (!isKeystroke) return undefined;
    const time = performance.now();
    const goesOn =
      isDeleting === this.#run.isDeleting && time - this.#run.time < PAUSE_MILLISECONDS;
    if (goesOn) this.#run.time = time;
    else this.#run = { isDeleting, time };
    return this.#run;
  }
}
