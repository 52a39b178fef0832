// What the module of the two-time search can be asked.

import { Search } from "../../../generated/search";
import type { Shard, TwoTime } from "../protocol";
import { Slot } from "../slot";

const search = new Slot<Search>();

export const api = {
  startSearch: (work: TwoTime, { index, count }: Shard) =>
    search.put(new Search(work, index, count)).report(),
  advanceSearch: () => search.advance().report(),
};
