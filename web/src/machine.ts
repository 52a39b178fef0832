// What the shell needs of a machine, and the frame that each one gets: a heading, examples
// and Undo.

import { h, prose, select } from "./dom";
import { recall, storeWork } from "./storage";
import { undoControls } from "./undo";
import { type Snapshot, Work } from "./work";
import type { Answer } from "./worker/protocol";

export interface Page {
  element: HTMLElement;
  /** The work as a post for Code Golf, which ends with the link if there is one. */
  answer(link: string | undefined): Promise<Answer>;
  /** Stops whatever is running, because the page is being hidden. */
  leave(): void;
}

export interface Example<T> {
  title: string;
  work: Partial<T>;
}

export interface Machine<T extends object> {
  /** Its name in links. */
  name: string;
  title: string;
  headline: string;
  introduction: string;
  /** The number of its question on Code Golf. */
  challenge: number;
  blank: T;
  /** It opens on the first. */
  examples: [Example<T>, ...Example<T>[]];
  createPage(work: Work<T>): Promise<Page>;
}

export interface OpenMachine extends Page {
  state(): object;
  /** Shows the work that an address stands for. */
  load(state: object): void;
  /** Stores the work for after a reload, and says whether it could. */
  save(): boolean;
}

/** Told of each change by the user, and whether it replaced what they had made. */
export type Listener = (isReplacement: boolean) => void;

export interface Tab {
  name: string;
  title: string;
  /** Builds the page on this state, or else on the work from before a reload, or on an example. */
  open(listener: Listener, state: object | undefined): Promise<OpenMachine>;
}

export function tab<T extends object>(machine: Machine<T>): Tab {
  const { name, title, blank, examples } = machine;
  const open: Tab["open"] = async (listener, state) => {
    const saved = recall(name) as Snapshot<T> | null;
    const work = new Work(
      blank,
      saved ?? { value: state ?? examples[0].work, past: [], future: [] },
    );
    const page = await machine.createPage(work);
    const undo = undoControls(work);
    const load = (state: object) => {
      if (work.load(state)) undo.show("The address brought other work.");
    };
    const menu = exampleMenu(examples, work, (example) => {
      if (!work.load(example)) return;
      undo.show("The example replaced your work.");
      listener(true);
    });
    work.afterEdit((news) => listener(news !== undefined));
    load(state ?? work.value);
    const tools = h("div", { class: "row" }, menu, undo.buttons);
    const introduction = h("div", { class: "introduction" }, heading(machine), tools);
    return {
      ...page,
      element: h("main", { class: name }, introduction, page.element, undo.offer),
      state: () => work.value,
      load,
      save: () => storeWork(name, work.snapshot),
    };
  };
  return { name, title, open };
}

function heading<T extends object>({ headline, introduction, challenge }: Machine<T>) {
  const href = `https://codegolf.stackexchange.com/q/${challenge}`;
  const link = h("a", { href, target: "_blank", rel: "noreferrer" }, "Read the challenge");
  return h(
    "div",
    {},
    h("header", {}, h("h1", {}, headline), link),
    h("p", {}, ...prose(introduction)),
  );
}

function exampleMenu<T extends object>(
  examples: Example<T>[],
  work: Work<T>,
  choose: (example: Partial<T>) => void,
) {
  const options = examples.map(({ title }) => h("option", {}, title));
  const heading = h("option", { disabled: true, selected: true }, "Examples");
  const menu = select("Examples", heading, ...options);
  const forget = () => (menu.selectedIndex = 0);
  work.afterEdit(forget);
  work.afterLoad(forget);
  menu.addEventListener("change", () => {
    const index = menu.selectedIndex;
    choose(examples[index - 1]?.work ?? {});
    menu.selectedIndex = index;
  });
  return menu;
}
