// Keeps the browser's address in step with the work.
//
// The address lags behind typing, and cannot hold very big work at all. So each entry of the
// history has a number, and when the user leaves one that is behind, its work is stored under that.
// So is the work of the entry that is open: a reload may have set off before its address caught up.

import { tabStore } from "./storage";
import { ask, problemOf } from "./worker/engine";
import type { LinkState } from "./worker/protocol";

/** Browsers ration changes to the address, so typing makes one only this often. */
const DELAY_MILLISECONDS = 300;
/** Browsers keep no more entries than this. */
const MAX_DRAFTS = 50;

export const linkTo = (state: LinkState) => ask("makeLink", state, location.href);

/** A link that every browser opens, or else why there is none. */
export async function tryLinkTo(
  state: LinkState,
): Promise<{ link?: string; problem: string | null }> {
  try {
    const { address, warning } = await linkTo(state);
    return warning ? { problem: warning } : { link: address, problem: null };
  } catch (error) {
    return { problem: problemOf(error).message };
  }
}

/** The work of entries whose address does not hold it, oldest first. */
type Drafts = [entry: number, state: LinkState][];

/** Chromium drops an entry's number if its address changes while it is being reloaded. */
function reloadedEntry(): unknown {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" ? tabStore.recall("entry") : null;
}

export class Address {
  /** It is 0 until the page has arrived at its first. */
  #entry = 0;
  /** This entry's work, unless that is still what its address brought. */
  #draft: LinkState | undefined;
  #isInAddress = true;
  #drafts = (tabStore.recall("drafts") ?? []) as Drafts;
  #timer: number | undefined;

  /** `report` is told at each change to the address what is wrong with it, if anything. */
  constructor(private readonly report: (message: string | null) => void) {}

  /** The browser has gone to an entry. Gives the work that was left there, if the address lacks it. */
  arrive(): LinkState | undefined {
    const known: unknown = history.state ?? (this.#entry === 0 ? reloadedEntry() : null);
    this.#enter(typeof known === "number" ? known : Math.random());
    history.replaceState(this.#entry, "");
    this.#draft = this.#drafts.find(([entry]) => entry === this.#entry)?.[1];
    this.#isInAddress = !this.#draft;
    return this.#draft;
  }

  /** Ties work to this entry and leaves the address alone, so that a short one stays short. */
  hold(state: LinkState): void {
    this.#draft = state;
    this.#isInAddress = false;
  }

  /** The work has changed. */
  follow(state: LinkState): void {
    this.hold(state);
    this.#timer ??= window.setTimeout(() => void this.#write(), DELAY_MILLISECONDS);
  }

  /** The work has been replaced, and Back is to return to what it was. */
  advance(state: LinkState): void {
    this.#enter(Math.random());
    history.pushState(this.#entry, "");
    this.follow(state);
  }

  /** Says whether a reload would find this entry's work. */
  save(): boolean {
    this.#drafts = this.#drafts.filter(([entry]) => entry !== this.#entry).slice(-MAX_DRAFTS);
    if (this.#draft) this.#drafts.push([this.#entry, this.#draft]);
    const store = (drafts: Drafts) => tabStore.store("drafts", drafts);
    if (store(this.#drafts) || store(this.#drafts.slice(-1))) return true;
    // An older draft must not outrank the address.
    tabStore.remove("drafts");
    return this.#isInAddress;
  }

  #enter(entry: number): void {
    if (this.#isInAddress) this.#draft = undefined;
    this.save();
    clearTimeout(this.#timer);
    this.#timer = this.#draft = undefined;
    this.#entry = entry;
    tabStore.store("entry", entry);
  }

  async #write(): Promise<void> {
    this.#timer = undefined;
    const state = this.#draft;
    if (!state) return;
    const entry = this.#entry;
    const { link, problem } = await tryLinkTo(state);
    if (entry !== this.#entry) return;
    // An old link must not pass for the work, so the machine's name alone takes its place.
    history.replaceState(entry, "", link ?? `#${Object.keys(state).join()}`);
    if (!problem && state === this.#draft) this.#isInAddress = true;
    this.report(problem && `the address no longer follows your work: ${problem}`);
  }
}
