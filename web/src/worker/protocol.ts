// The types that pass between the page and its workers. The build generates them from crates/wasm
// and crates/link, where their fields are explained.

import type { Cubically, Slide, TwoTime } from "../../generated/machines";

export type { Best, GolfReport, RuledOut } from "../../generated/golfer";
export type * from "../../generated/machines";
export type { ShardReport } from "../../generated/search";

// A link may leave fields out, but the page's work always has them all.
export type CubicallyWork = Required<Cubically>;
export type TwoTimeWork = Required<TwoTime>;
export type SlideWork = Required<Slide>;

export type Time = [x: number, y: number];

/** One worker's part of a search, counted from 1. */
export interface Shard {
  index: number;
  count: number;
}
