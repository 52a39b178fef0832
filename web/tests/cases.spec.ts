// The native crates' recorded cases, through the modules that the site ships and the worker's API.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { joinShards } from "../src/twotime/shards";
import { api } from "../src/worker/machines/api";
import type { CubePicture } from "../src/worker/protocol";
import { api as search } from "../src/worker/search/api";
import { runCubically } from "./module";
import { oddball, root } from "./support";

function rows<Row>(path: string): Row[] {
  const lines = readFileSync(`${root}/${path}`, "utf8").trimEnd().split("\n");
  expect(lines.length).toBeGreaterThan(2);
  return lines.map((line) => JSON.parse(line) as Row);
}

/** The stickers in the order of a printed net. */
function netDigits({ side, stickers }: CubePicture): string {
  const row = (face: number, at: number) =>
    stickers.slice((face * side + at) * side).slice(0, side);
  const band = (...faces: number[]) =>
    Array.from({ length: side }, (_, at) => faces.map((face) => row(face, at)).join("")).join("");
  return band(0) + band(1, 2, 3, 4) + band(5);
}

interface CubicallyCase {
  program: string;
  stdin: string;
  size: number;
  stdout_hex: string;
  endless?: boolean;
  notepad?: number;
  cube?: string;
}

for (const file of ["cubically.jsonl", "cubically-differences.jsonl"]) {
  test(file, () => {
    for (const row of rows<CubicallyCase>(`crates/cubically/tests/cases/${file}`)) {
      const view = runCubically({
        code: row.program,
        input: row.stdin,
        size: String(row.size),
        maxSteps: "3000000",
      });
      const printed = Buffer.from(view.whole).toString("hex");
      const shown = row.endless ? printed.slice(0, row.stdout_hex.length) : printed;
      expect([shown, view.rest === "finished"], row.program).toEqual([
        row.stdout_hex,
        !row.endless,
      ]);
      if (row.cube === undefined || view.cube.side < row.size) continue;
      const memory = [view.locations[6], netDigits(view.cube)];
      expect(memory, row.program).toEqual([row.notepad, row.cube.replace(/\s/g, "")]);
    }
  });
}

test("a seed makes the same choices as on the command line", () => {
  const [code, seed] = ["↬■[R↫%0]9▦%8", "18446744073709551615"];
  const native = oddball(["cubically", "run", "-e", code, "--seed", seed]);
  expect(Buffer.from(runCubically({ code, seed }).output).toString()).toBe(native);
});

test("two-time runs", () => {
  type Row = Record<"x" | "y" | "tape" | "result", string> & { at: number[] };
  for (const { x, y, tape, at, result } of rows<Row>(
    "crates/cli/tests/cli/twotime/cases/runs.jsonl",
  )) {
    expect(api.twoTimeRun({ x, y, tape, at: at.join() }), `${x} ${y}`).toBe(result);
  }
});

test("two-time puzzles of up to 8 bytes", () => {
  interface Row {
    at: number[];
    cases: string[];
    length: number;
    solutions: string[][];
  }
  const puzzles = rows<Row>("crates/cli/tests/cli/twotime/cases/puzzles.jsonl").filter(
    ({ length }) => length <= 8,
  );
  expect(puzzles.length).toBeGreaterThan(2);
  for (const { at, cases, length, solutions } of puzzles) {
    const work = { at: at.join(), cases: cases.join("\n"), maxLength: "8" };
    const shards = [1, 2, 3].map((index) => {
      let report = search.startSearch(work, { index, count: 3 });
      while (!report.isOver) report = search.advanceSearch();
      return report;
    });
    const report = joinShards(shards);
    expect(report.length).toBe(length);
    expect(report.solutions.map(({ x, y }) => [x, y])).toEqual(solutions);
  }
});
