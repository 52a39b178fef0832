// Loads the module that the site ships, so that tests can call the worker's API with no browser.

import { readdirSync, readFileSync } from "node:fs";
import { initSync } from "../generated/oddball";
import { api, type RunView } from "../src/worker/api";
import type { Cubically } from "../src/worker/protocol";
import { root } from "./support";

const assets = `${root}/web/dist/assets`;
const module = readdirSync(assets).find((name) => name.endsWith(".wasm")) ?? "";
initSync({ module: readFileSync(`${assets}/${module}`) });

let runs = 0;

/** Runs a program to its end, and gives the last view and all of the output. */
export function runCubically(work: Cubically): RunView & { whole: Uint8Array } {
  api.openRun({ id: ++runs, work, seed: 0 });
  let view = api.moveRun([], "run");
  while (view.rest === null) view = api.moveRun([]);
  return { ...view, whole: api.wholeOutput(runs) ?? new Uint8Array() };
}
