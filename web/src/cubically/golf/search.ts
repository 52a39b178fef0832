// Runs a search on every core, and joins what the workers report.

import type { Golfing } from "../../worker/jobs";
import type { Pool } from "../../worker/pool";
import type { CubicallyWork, GolfReport, Problem } from "../../worker/protocol";

export interface GolfProgress extends GolfReport {
  /** Whether every shorter program has been ruled out. */
  isProved: boolean;
}

/** A worker that has not reported yet has no report. */
export function joinReports(reports: (GolfReport | undefined)[]): GolfProgress {
  const started = reports.filter((report) => report !== undefined);
  const answers = started.flatMap(({ best }) => best ?? []);
  const shortest = answers.sort((a, b) => a.length - b.length)[0];
  const best = shortest ? { ...shortest, rule: answers.find((it) => it.rule)?.rule ?? null } : null;
  // A length is ruled out once every shard has been through it.
  const bounds = started.flatMap(({ ruledOut }) => ruledOut ?? []);
  const least = bounds.sort((a, b) => a.below - b.below)[0];
  const ruledOut = least && bounds.length === reports.length ? least : null;
  const isSettled = started.some((it) => it.isSettled && it.best?.length === best?.length);
  const isProved = isSettled && best !== null && ruledOut !== null && best.length <= ruledOut.below;
  return {
    best,
    ruledOut,
    isSettled,
    isProved,
    states: started.reduce((sum, { states }) => sum + states, 0),
    isOver: isProved || reports.every((report) => report?.isOver),
  };
}

interface Listener {
  show: (progress: GolfProgress) => void;
  fail: (problem: Problem) => void;
}

/** Each worker is handed the best answer of all, or the one `known`, and goes on from it. */
export function search(
  pool: Pool<Golfing>,
  work: CubicallyWork,
  known: string | undefined,
  { show, fail }: Listener,
): void {
  const reports = Array<GolfReport | undefined>(pool.size).fill(undefined);
  pool.replace(async (call, shard) => {
    let report = await call("startGolf", work, shard, known);
    for (;;) {
      reports[shard.index - 1] = report;
      const progress = joinReports(reports);
      show(progress);
      if (progress.isOver) pool.close();
      if (progress.isOver || report.isOver) return;
      const isBehind = progress.best?.length !== report.best?.length;
      report = await call("advanceGolf", isBehind ? progress.best?.code : undefined);
    }
  }, fail);
}
