// What the shell needs of a machine, and the frame that each one gets: a heading, examples,
// kept work and Undo.

import { button, h, prose, select } from "./dom";
import { Keeper, ofThisTab, pieces } from "./shelf";
import { showShelf } from "./shelf-dialog";
import { undoControls } from "./undo";
import { Work } from "./work";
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
  /** What stands for a piece of work in a list. */
  summary(work: T): string;
  createPage(work: Work<T>): Promise<Page>;
}

export interface OpenMachine extends Page {
  state(): object;
  /** Shows the work that an address stands for. */
  load(state: object): void;
  /** Stores the work, and says whether it will outlive the tab. */
  save(): boolean;
}

/** Told of each change, and whether it replaced what the user had made. */
export type Listener = (isReplacement: boolean) => void;

export interface Tab {
  name: string;
  title: string;
  /** Builds the page on this state, or else on the latest work, or on an example. */
  open(listener: Listener, state: object | undefined): Promise<OpenMachine>;
}

export function tab<T extends object>(machine: Machine<T>): Tab {
  const { name, title, blank, examples } = machine;
  const open: Tab["open"] = async (listener, state) => {
    const latest = ofThisTab<T>(name) ?? (state ? undefined : pieces<T>(name)[0]);
    const work = new Work(
      blank,
      latest ?? { value: state ?? examples[0].work, past: [], future: [] },
    );
    const keeper = new Keeper(name, work);
    const page = await machine.createPage(work);
    const undo = undoControls(work);
    const load = (state: object) => {
      if (work.load(state)) undo.show("The address brought other work.");
    };
    const choose = (what: string) => (other: Partial<T>) => {
      if (!work.load(other)) return;
      undo.show(`${what} replaced your work.`);
      listener(true);
    };
    const menu = exampleMenu(examples, work, choose("The example"));
    const kept = button("Kept work", () => {
      keeper.save();
      const summary = (it: T) => machine.summary({ ...blank, ...it });
      showShelf(name, keeper.pieceName, summary, choose("A kept piece"));
    });
    const element = h("main", { class: name });
    work.afterEdit((news) => listener(news !== undefined));
    // A result may come in after the user has gone to another machine.
    work.afterNote(() => element.isConnected && listener(false));
    load(state ?? work.value);
    const tools = h("div", { class: "row" }, menu, kept, undo.buttons);
    const introduction = h("div", { class: "introduction" }, heading(machine), tools);
    element.append(introduction, page.element, undo.offer);
    return { ...page, element, state: () => work.value, load, save: () => keeper.save() };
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
