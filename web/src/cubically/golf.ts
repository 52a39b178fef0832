// The golf box: a search for short code, with the best so far.

import { button, card, counted, fill, h, sentence, setMessage, setText } from "../dom";
import { Form } from "../form";
import type { Work } from "../work";
import { Pool } from "../worker/pool";
import type { CubicallyWork, Problem, Span } from "../worker/protocol";
import { goalMenu, goalOf, question } from "./golf-goals";
import { type GolfProgress, search } from "./golf-search";

/** How many of the earlier bests are shown, struck out. */
const SHOWN_LENGTHS = 6;

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export interface GolfListener {
  take(code: string): void;
  /** A problem has this place in the program. */
  point(span: Span): void;
}

/** What is known of the shortest answer, and how far the one found can be trusted. */
function findings({ best, ruledOut, isProved, cases }: GolfProgress): string {
  const bound = ruledOut && ruledOut.below > 0 && counted(ruledOut.below, "byte");
  const claim = isProved ? "Nothing shorter" : bound && `Nothing under ${bound}`;
  const sentences = [
    ruledOut && claim && `${claim} passes, among ${ruledOut.summary}.`,
    best && cases !== null && `It passes ${counted(cases, "case")}, and may fail on other input.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export function golfBox(work: Work<CubicallyWork>, listener: GolfListener) {
  const [pool, form] = [new Pool(), new Form(work)];
  const lengths = h("p", { class: "lengths", "data-testid": "golf-lengths" });
  const code = h("pre", { class: "output", role: "group", "aria-label": "Best code", tabindex: 0 });
  const status = h("p", { class: "status", role: "status", "data-testid": "golf-status" });
  const proof = h("p", { class: "status", "data-testid": "golf-proof" });
  const alphabet = h("code");
  const scope = h(
    "details",
    { hidden: true },
    h("summary", {}, "The commands that this covers"),
    alphabet,
  );
  const takeButton = button("Take it into the editor", () => {
    stop();
    listener.take(code.textContent);
  });
  const best = h("div", { class: "stack", hidden: true }, lengths, code, takeButton);
  const result = h("div", { class: "stack findings" }, best, proof, scope);
  let history: number[] = [];
  let isSearching = false;
  /** What the result on the page answers. */
  let asked = "";

  const setSearching = (value: boolean, message: string) => {
    isSearching = value;
    setText(toggle, value ? "Stop golfing" : "Golf");
    status.setAttribute("aria-busy", String(value));
    status.classList.remove("bad");
    setMessage(status, message);
  };
  const show = (progress: GolfProgress, seconds: number) => {
    const effort = `${compact.format(progress.states)} states on ${counted(pool.size, "core")}`;
    const speed = `${compact.format(Math.round(progress.states / seconds))} a second`;
    const { isOver, ruledOut } = progress;
    setSearching(!isOver, isOver ? `Done, after ${effort}.` : `Searching… ${effort}, ${speed}`);
    // The benchmark reads these, which are not rounded.
    Object.assign(status.dataset, { states: progress.states, seconds });
    setText(proof, findings(progress));
    setText(alphabet, ruledOut?.commands ?? "");
    scope.hidden = !ruledOut;
    if (!progress.best || progress.best.length === history.at(-1)) return;
    const earlier = history.slice(-SHOWN_LENGTHS).map((length) => h("s", {}, String(length)));
    fill(lengths, ...earlier, h("strong", {}, counted(progress.best.length, "byte")));
    history.push(progress.best.length);
    code.textContent = progress.best.code;
    best.hidden = false;
  };
  const fail = (problem: Problem) => {
    setSearching(false, form.show(problem) ? "" : sentence(problem.message));
    status.classList.add("bad");
    if (problem.field === "code" && problem.span) listener.point(problem.span);
  };
  const clear = () => {
    pool.close();
    history = [];
    best.hidden = scope.hidden = true;
    setText(proof, "");
    form.show(null);
    setSearching(false, "");
  };
  const start = () => {
    clear();
    asked = question(work.value);
    result.classList.remove("stale");
    setSearching(true, "Searching…");
    const began = performance.now();
    search(pool, work.value, (it) => show(it, (performance.now() - began) / 1000), fail);
  };
  const stop = () => {
    pool.close();
    if (isSearching) setSearching(false, "Stopped.");
  };
  const toggle = button("Golf", () => (isSearching ? stop() : start()), {
    class: "button primary",
  });
  // An answer may have taken minutes, so an edit only dims it.
  work.afterEdit(() => {
    const isStale = question(work.value) !== asked;
    result.classList.toggle("stale", isStale);
    if (!isStale) return;
    pool.close();
    form.show(null);
    if (isSearching) setSearching(false, "Stopped by your edit.");
    else if (status.classList.contains("bad")) setSearching(false, "");
  });
  work.afterLoad(clear);

  const text = form.field("golf", "Text to print", { rows: 1, placeholder: "Any text you like" });
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation();
    start();
  });
  const hint = h("p", { class: "status" });
  work.watch(["golfGoal", "template"], () => {
    setMessage(hint, goalOf(work.value).hint);
    text.hidden = hint.textContent !== "";
    hint.hidden = !text.hidden;
  });
  const entry = h("div", { class: "row entry" }, text, hint, toggle);
  return { element: card("Golf box", [goalMenu(work)], entry, status, result), stop };
}
