// Each download has a name of its own. A browser would call a second `p.rs` `p (1).rs`, which the
// page's command does not name, and which rustc refuses.

import { browserStore } from "../storage";

const numbered = (name: string, number: number) =>
  number > 1 ? name.replace(".", `${number}.`) : name;

export class FileNames {
  /** The number of this page's last download, for each plain name. */
  #last = new Map<string, number>();

  next(name: string): string {
    return numbered(name, this.#count(name) + 1);
  }

  /** The file to run: the last that this page saved, or else the one that it will. */
  current(name: string): string {
    return numbered(name, this.#last.get(name) ?? this.#count(name) + 1);
  }

  take(name: string): string {
    const number = this.#count(name) + 1;
    this.#last.set(name, number);
    browserStore.store(`downloads/${name}`, number);
    return numbered(name, number);
  }

  #count(name: string): number {
    const stored = Number(browserStore.recall(`downloads/${name}`)) || 0;
    return Math.max(stored, this.#last.get(name) ?? 0);
  }
}
