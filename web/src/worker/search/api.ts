// What the module of the two-time search can be asked.

import { Search } from "../../../generated/search";
import type { Shard, TwoTime } from "../protocol";
import { Slot } from "../slot";

const search = new Slot<Search>();

/** A usual puzzle, which has no solution of up to 14 bytes. */
const PRACTICE: TwoTime = {
  at: "8,8",
  cases: "0 0 0 -> 2 5 0\n1 0 0 -> 7 -9 4\n2 1 0 -> 9 6 0\n3 1 2 -> 0 0 17",
};

/** The lengths below it run all the code that matters, in some tens of milliseconds. */
const PRACTICE_LENGTH = 10;

export const api = {
  /** A browser optimises only code that has run, which takes longer than most searches do. */
  warmUp(): void {
    search.put(new Search(PRACTICE, 1, 1));
    while (search.advance().report().length < PRACTICE_LENGTH);
  },
  startSearch: (work: TwoTime, { index, count }: Shard) =>
    search.put(new Search(work, index, count)).report(),
  advanceSearch: () => search.advance().report(),
};
