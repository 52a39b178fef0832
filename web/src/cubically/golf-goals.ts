// What the golf box can be asked for, and the menu that chooses it.

import { h, select } from "../dom";
import type { Work } from "../work";
import type { CubicallyWork } from "../worker/protocol";

interface GolfGoal {
  title: string;
  /** The fields that choose it. */
  fields: Partial<Pick<CubicallyWork, "golfGoal" | "template">>;
  /** The other fields on which its answer depends. */
  reads: (keyof CubicallyWork)[];
  /** What it does. The first goal has a box to type in instead. */
  hint: string;
}

const CASES: (keyof CubicallyWork)[] = ["cases", "trailingNewline", "size"];

const GOALS: [GolfGoal, ...GolfGoal[]] = [
  {
    title: "Print a text",
    fields: { golfGoal: "" },
    reads: ["golf", "trailingNewline", "size"],
    hint: "",
  },
  {
    title: "Pass the cases",
    fields: { golfGoal: "cases" },
    reads: CASES,
    hint: "Searches from nothing for the shortest program that passes every case.",
  },
  {
    title: "Shrink the program",
    fields: { golfGoal: "program", template: false },
    reads: ["code", ...CASES],
    hint: "Shortens the program so that it still passes the cases, or with none prints the same.",
  },
  {
    title: "Compile the template",
    fields: { golfGoal: "program", template: true },
    reads: ["code", ...CASES],
    hint: 'Turns literals such as `"Fizz"` and `#100` into plain Cubically. With cases, it also fills each `…` with code.',
  },
];

export function goalOf({ golfGoal, template }: CubicallyWork): GolfGoal {
  const isChosen = ({ fields }: GolfGoal) =>
    fields.golfGoal === golfGoal && (fields.template ?? template) === template;
  return GOALS.find(isChosen) ?? GOALS[0];
}

/** All that a search depends on, as one value to compare. */
export function question(work: CubicallyWork): string {
  const { title, reads } = goalOf(work);
  return JSON.stringify([title, ...reads.map((key) => work[key])]);
}

export function goalMenu(work: Work<CubicallyWork>): HTMLElement {
  const menu = select("What to golf", ...GOALS.map(({ title }) => h("option", {}, title)));
  menu.addEventListener("change", () => work.edit({ ...GOALS[menu.selectedIndex]?.fields }));
  work.watch(["golfGoal", "template"], () => {
    menu.selectedIndex = GOALS.indexOf(goalOf(work.value));
  });
  return menu;
}
