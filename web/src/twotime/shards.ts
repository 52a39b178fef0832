// Joins what the workers report of their shards of a search.

import { counted } from "../dom";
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

/** Whether one search of a puzzle has shown more than another. */
export function isFurther(a: ShardReport, b: ShardReport): boolean {
  const lead =
    a.length - b.length ||
    Number(a.isOver) - Number(b.isOver) ||
    a.solutions.length - b.solutions.length;
  return lead > 0;
}

/** What a search that is no longer running has shown. */
export function outcome({ isOver, length, solutions }: ShardReport): string {
  const [bytes, found] = [counted(length, "byte"), counted(solutions.length, "solution")];
  if (isOver && solutions.length === 0) return `No program of up to ${bytes} passes.`;
  if (isOver) return `${found} of ${bytes}, and none shorter.`;
  if (solutions.length === 0) return `Stopped. Nothing under ${bytes} passes.`;
  return `Stopped. ${found} of ${bytes} so far: there may be more, but none shorter.`;
}
