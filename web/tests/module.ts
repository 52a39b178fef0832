// Loads modules that the site ships, so that tests can call the worker's API with no browser.

import { readdirSync, readFileSync } from "node:fs";
import * as machines from "../generated/machines";
import * as search from "../generated/search";
import { api, type RunView } from "../src/worker/machines/api";
import type { Cubically } from "../src/worker/protocol";
import { root } from "./support";

const assets = `${root}/web/dist/assets`;
for (const [name, { initSync }] of Object.entries({ machines, search })) {
  const file = readdirSync(assets).find((it) => it.startsWith(`${name}_bg`)) ?? "";
  initSync({ module: readFileSync(`${assets}/${file}`) });
}

let runs = 0;

/** Runs a program to its end, and gives the last view and all of the output. */
export function runCubically(work: Cubically): RunView & { whole: Uint8Array } {
  api.openRun({ id: ++runs, work, seed: 0 });
  let view = api.moveRun([], "run");
  while (view.rest === null) view = api.moveRun([]);
  return { ...view, whole: api.wholeOutput(runs) ?? new Uint8Array() };
}
