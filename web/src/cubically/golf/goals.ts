// What the golf box can be asked for, and the menu that chooses it.

import { h, select, setText } from "../../dom";
import type { Work } from "../../work";
import type { CubicallyWork } from "../../worker/protocol";

interface GolfGoal {
  title: string;
  /** The fields on which its answer depends. */
  reads: (keyof CubicallyWork)[];
  /** What it does. A text has a box to type in instead. */
  hint: string;
}

const START: (keyof CubicallyWork)[] = ["size", "cube", "maxSteps"];
const CASES: (keyof CubicallyWork)[] = ["cases", "trailingNewline", ...START];

const TEXT: GolfGoal = {
  title: "Print a text",
  reads: ["golf", "golfNewline", ...START],
  hint: "",
};
const PASS: GolfGoal = {
  title: "Pass the cases",
  reads: CASES,
  hint: "Searches from nothing for the shortest program that passes every case.",
};
const SHRINK: GolfGoal = {
  title: "Shrink the program",
  reads: ["code", ...CASES],
  hint: "Shortens the program so that it still passes the cases, or with none prints the same.",
};
const TEMPLATE: GolfGoal = {
  title: "Compile the template",
  reads: ["code", ...CASES],
  hint: 'Turns literals such as `"Fizz"` and `#100` into plain Cubically. With cases, it also fills each `…` with code.',
};
export const PYTHON: GolfGoal = {
  title: "Compile the Python",
  reads: ["python", ...CASES],
  hint: "The Python is compiled as you type. Golf searches for shorter code that does the same.",
};

/** The fields that choose a goal. */
export const CHOOSING: (keyof CubicallyWork)[] = ["golfGoal", "template", "showsPython"];

/** The values of `golfGoal`, in the menu's order. */
const CHOICES = ["", "cases", "program"];

export function goalOf({ golfGoal, template, showsPython }: CubicallyWork): GolfGoal {
  if (showsPython) return PYTHON;
  if (golfGoal === "program") return template ? TEMPLATE : SHRINK;
  return golfGoal === "cases" ? PASS : TEXT;
}

/** All that a search depends on, as one value to compare. */
export function question(work: CubicallyWork, { title, reads } = goalOf(work)): string {
  return JSON.stringify([title, ...reads.map((key) => work[key])]);
}

export function goalMenu(work: Work<CubicallyWork>): HTMLElement {
  const options = CHOICES.map(() => h("option"));
  const menu = select("What to golf", ...options);
  menu.addEventListener("change", () => work.edit({ golfGoal: CHOICES[menu.selectedIndex] }));
  work.watch(CHOOSING, () => {
    options.forEach((option, index) => {
      setText(option, goalOf({ ...work.value, golfGoal: CHOICES[index] ?? "" }).title);
    });
    menu.selectedIndex = Math.max(0, CHOICES.indexOf(work.value.golfGoal));
    menu.hidden = work.value.showsPython;
  });
  return menu;
}
