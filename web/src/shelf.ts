// The work that the browser keeps after its tab is closed: a list of pieces for each machine.
//
// A page goes on with a piece only while that is as the page last saw it, and otherwise starts
// another. So two tabs never overwrite each other, and nor does work that came from a link.

import { browserStore, lastThatFit, tabStore } from "./storage";
import { isSame, type Snapshot, type Work } from "./work";

/** Months of visits, in a list that can still be read through. The oldest goes first. */
const MAX_PIECES = 50;
// A store holds about 5 million characters. These leave most of it to the work itself.
const STEP_CHARACTERS_OF_A_TAB = 250_000;
const STEP_CHARACTERS_OF_A_PIECE = 5_000;

export interface Piece<T> extends Snapshot<T> {
  name: string;
  /** Of its last edit, as `Date.now` gives it. */
  time: number;
}

const folder = (machine: string) => `kept/${machine}/`;

function recallPiece<T>(name: string): Piece<T> | undefined {
  const piece = browserStore.recall(name) as Partial<Piece<T>> | null;
  const isWhole = piece?.value && piece.time && [piece.past, piece.future].every(Array.isArray);
  return isWhole ? ({ ...piece, name } as Piece<T>) : undefined;
}

/** The newest is first. */
export function pieces<T>(machine: string): Piece<T>[] {
  const names = browserStore.namesStartingWith(folder(machine));
  return names.flatMap((name) => recallPiece<T>(name) ?? []).sort((a, b) => b.time - a.time);
}

export const discard = ({ name }: Piece<unknown>) => browserStore.remove(name);

/** This tab's work from before a reload. */
export const ofThisTab = <T>(machine: string) => tabStore.recall(machine) as Snapshot<T> | null;

/** Stores it with its nearest steps, or without any if that is all there is room for. */
function storeWithSteps<T>(
  { value, past, future }: Snapshot<T>,
  characters: number,
  store: (snapshot: Snapshot<T>) => boolean,
): boolean {
  const nearest = (steps: Partial<T>[]) => lastThatFit(steps, characters);
  return (
    store({ value, past: nearest(past), future: nearest(future) }) ||
    store({ value, past: [], future: [] })
  );
}

export class Keeper<T extends object> {
  /** The piece that the page goes on with, as the page last saw it. */
  #piece: Pick<Piece<T>, "name" | "value"> | undefined;
  /** Work from a link or an example has none until it is changed, and is not kept until then. */
  #editTime: number | undefined;

  constructor(
    private readonly machine: string,
    private readonly work: Work<T>,
  ) {
    work.afterEdit(() => (this.#editTime = Date.now()));
    work.beforeLoad(() => this.save());
    work.afterLoad(() => {
      const piece = this.#holding(work.value);
      [this.#piece, this.#editTime] = [piece, piece?.time];
    });
    // Another tab may have gone on with this one's piece.
    addEventListener("storage", ({ key, newValue }) => {
      if (newValue !== null && this.#piece && key?.endsWith(this.#piece.name)) this.save();
    });
  }

  get pieceName(): string | undefined {
    return this.#piece?.name;
  }

  /** Says whether closing the tab would lose nothing that the user has made. */
  save(): boolean {
    const { snapshot } = this.work;
    storeWithSteps(snapshot, STEP_CHARACTERS_OF_A_TAB, (it) => tabStore.store(this.machine, it));
    if (this.#editTime === undefined) return true;
    const stored = this.#piece && recallPiece<T>(this.#piece.name);
    const own = stored && isSame(stored.value, this.#piece?.value) ? stored : undefined;
    const { value } = snapshot;
    const old = own ?? this.#holding(value);
    // Writing it again would only wake the other tabs.
    if (old && isSame(old.value, value) && old.time >= this.#editTime) {
      this.#piece = old;
      return true;
    }
    const name = old?.name ?? folder(this.machine) + Math.random().toString(36).slice(2);
    const store = (it: Snapshot<T>) => browserStore.store(name, { ...it, time: this.#editTime });
    if (!storeWithSteps(snapshot, STEP_CHARACTERS_OF_A_PIECE, store)) return false;
    this.#piece = { name, value };
    if (!old) pieces(this.machine).slice(MAX_PIECES).forEach(discard);
    return true;
  }

  #holding(value: T): Piece<T> | undefined {
    return pieces<T>(this.machine).find((piece) => isSame(piece.value, value));
  }
}
