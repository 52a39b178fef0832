// What is around the machines: their tabs, sharing, and the opening of links.

import { Address, linkTo, tryLinkTo } from "./address";
import { button, fill, h, prose, sentence } from "./dom";
import type { Listener, OpenMachine, Tab } from "./machine";
import { openPastedLinks } from "./pasted-link";
import { copyButton } from "./share";
import { pieces } from "./shelf";
import { ask, problemOf } from "./worker/engine";
import type { LinkState } from "./worker/protocol";

const NOT_KEPT =
  "this browser will not keep your work, as its storage is blocked or full: " +
  "copy a link before you close the tab";

export class Shell {
  #opened = new Map<Tab, OpenMachine>();
  #current: { tab: Tab; machine: OpenMachine } | undefined;
  #buttons: Map<Tab, HTMLElement>;
  #notice = h("div", { class: "notice", role: "alert" });
  #stage = h("div", {}, ...document.querySelectorAll(".loading"));
  /** Changes of page, which must be made in order. */
  #queue = Promise.resolve();
  #visits = 0;
  #hasChanged = false;
  /** Why the work is at risk, as last reported. It is not said again at every keystroke. */
  #risks = "";
  #address = new Address((problem) => {
    const risks = [problem, this.#save().isKept ? null : NOT_KEPT].filter((it) => it !== null);
    if (risks.join() !== this.#risks) this.#report(...risks);
    this.#risks = risks.join();
  });
  #listener: Listener = (isReplacement) => {
    this.#hasChanged = true;
    if (isReplacement) this.#address.advance(this.#state());
    else this.#address.follow(this.#state());
  };

  constructor(private readonly tabs: [Tab, ...Tab[]]) {
    const choose = (tab: Tab) => () => this.#enqueue(() => this.#choose(tab));
    this.#buttons = new Map(
      tabs.map((tab) => [tab, button(tab.title, choose(tab), { class: "" })]),
    );
  }

  start(): void {
    const footer = h(
      "footer",
      {},
      "Everything runs in your browser, and a link holds all of it. ",
      h("a", { href: "licenses.txt", target: "_blank" }, "Licences"),
    );
    document.body.append(this.#header(), this.#notice, this.#stage, footer);
    const visit = () => {
      const draft = this.#address.arrive();
      const fragment = location.hash.slice(1);
      const number = ++this.#visits;
      this.#enqueue(() => this.#visit(fragment, draft, () => number === this.#visits));
    };
    addEventListener("popstate", visit);
    // A phone may discard a hidden page with no further event.
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("pagehide", () => this.#save());
    addEventListener("beforeunload", (event) => {
      const { isKept, outlivesReload } = this.#save();
      if (this.#hasChanged && !(isKept && outlivesReload)) event.preventDefault();
    });
    openPastedLinks();
    visit();
  }

  #save() {
    const isKept = [...this.#opened.values()].map((it) => it.save()).every(Boolean);
    return { isKept, outlivesReload: this.#address.save() };
  }

  #header(): HTMLElement {
    const fail = (message: string) => this.#report(`there is nothing to copy: ${message}`);
    const answerLabel = ["Copy as ", h("span", { class: "roomy" }, "Code Golf "), "answer"];
    const logo = h("img", { src: "icon.svg", alt: "", width: 24, height: 24 });
    return h(
      "header",
      { class: "masthead" },
      h("span", { class: "brand" }, logo, "Oddball"),
      h("nav", { "aria-label": "Machines" }, ...this.#buttons.values()),
      h(
        "div",
        { class: "sharing" },
        copyButton(["Copy link"], () => this.#link(), fail),
        copyButton(answerLabel, () => this.#answer(), fail),
      ),
    );
  }

  async #link(): Promise<string> {
    const { address, warning } = await linkTo(this.#state());
    this.#report(warning);
    return address;
  }

  async #answer(): Promise<string> {
    const { link, problem } = await tryLinkTo(this.#state());
    const { markdown, warnings } = await this.#shown().machine.answer(link);
    this.#report(...warnings, problem && `the post has no link to the playground: ${problem}`);
    return markdown;
  }

  #enqueue(change: () => Promise<void>): void {
    this.#queue = this.#queue.then(change).catch((error: unknown) => {
      if (!this.#current) fill(this.#stage);
      this.#report(`the playground cannot start: ${problemOf(error).message}`);
    });
  }

  async #choose(tab: Tab): Promise<void> {
    if (tab === this.#current?.tab) return;
    await this.#show(tab, undefined);
    this.#address.advance(this.#state());
  }

  /** `isLatest` says whether the browser is still at the entry that is being visited. */
  async #visit(fragment: string, draft: LinkState | undefined, isLatest: () => boolean) {
    const named = (name: string | undefined) => this.tabs.find((tab) => tab.name === name);
    const isBare = fragment === "" || named(fragment.replace(/\/$/, "")) !== undefined;
    let state = draft;
    let damage: string | null = null;
    try {
      if (!isBare) state ??= await ask("openLink", `#${fragment}`);
    } catch (error) {
      damage = `${problemOf(error).message}. Nothing was opened from it`;
    }
    const tab =
      named(state ? Object.keys(state)[0] : fragment.split("/")[0]) ??
      this.#current?.tab ??
      this.#lastEdited();
    await this.#show(tab, state?.[tab.name]);
    this.#report(damage);
    this.#risks = "";
    if (!isLatest()) return;
    // A damaged link stays in the address, where it can be mended.
    if (isBare) this.#address.hold(this.#state());
    else if (draft) this.#address.follow(this.#state());
  }

  #lastEdited(): Tab {
    const time = ({ name }: Tab) => pieces(name)[0]?.time ?? 0;
    return this.tabs.reduce((last, tab) => (time(tab) > time(last) ? tab : last));
  }

  async #show(tab: Tab, state: object | undefined): Promise<void> {
    if (tab !== this.#current?.tab) this.#current?.machine.leave();
    let machine = this.#opened.get(tab);
    if (machine && state) machine.load(state);
    machine ??= await tab.open(this.#listener, state);
    this.#opened.set(tab, machine);
    this.#current = { tab, machine };
    if (!machine.element.isConnected) fill(this.#stage, machine.element);
    document.title = `${tab.title} · Oddball`;
    for (const [each, element] of this.#buttons) {
      element.setAttribute("aria-current", each === tab ? "page" : "false");
    }
  }

  #shown() {
    if (!this.#current) throw new Error("no machine is open");
    return this.#current;
  }

  #state(): LinkState {
    const { tab, machine } = this.#shown();
    return { [tab.name]: machine.state() };
  }

  /** Shows these messages in place of the last ones. */
  #report(...messages: (string | null)[]): void {
    const lines = messages.flatMap((it) => (it === null ? [] : h("p", {}, ...prose(sentence(it)))));
    const dismiss = button("Dismiss", () => this.#report());
    fill(this.#notice, ...(lines.length > 0 ? [h("div", {}, ...lines), dismiss] : []));
  }
}
