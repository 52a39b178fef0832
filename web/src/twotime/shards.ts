// Joins what the workers report of their shards of a search.

import type { Halves, ShardReport } from "../worker/protocol";

/** It stands for a shard that has not reported yet. */
export const NOT_STARTED: ShardReport = { isOver: false, length: 0, fraction: 0, solutions: [] };

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

/** The length of the shortest solution that any shard has found. */
const shortest = (shards: ShardReport[]) =>
  Math.min(...shards.filter(({ solutions }) => solutions.length > 0).map(({ length }) => length));

/** A shard with no solution of its own need not go beyond the length of another's. */
export function isNeeded(shard: ShardReport, shards: ShardReport[]): boolean {
  return !shard.isOver && shard.length <= shortest(shards);
}

export function joinShards(shards: ShardReport[]): ShardReport {
  const busy = shards.filter((shard) => isNeeded(shard, shards));
  const length = Math.min(...(busy.length > 0 ? busy : shards).map((shard) => shard.length));
  const done = (shard: ShardReport) => (shard.isOver || shard.length > length ? 1 : shard.fraction);
  const found = new Map<string, Halves>();
  for (const shard of shards.filter((shard) => shard.length === length)) {
    for (const solution of shard.solutions) found.set(`${solution.x} ${solution.y}`, solution);
  }
  const solutions = [...found.values()].sort((a, b) => compare(a.x, b.x) || compare(a.y, b.y));
  return {
    isOver: busy.length === 0,
    length,
    fraction: shards.reduce((sum, shard) => sum + done(shard), 0) / shards.length,
    solutions,
  };
}
