// The golf box: a search for short code, with the best that is known for the work's question.

import { checkbox } from "../../checkbox";
import { button, card, counted, h, sentence, setMessage, setText } from "../../dom";
import { Findings } from "../../findings";
import { Form } from "../../form";
import { onEscape } from "../../keys";
import type { Work } from "../../work";
import { Engine } from "../../worker/engine";
import type { Golfing } from "../../worker/jobs";
import * as modules from "../../worker/modules";
import { Pool } from "../../worker/pool";
import type { CubicallyWork, Problem } from "../../worker/protocol";
import { type AnswerListener, answerView, isBetter } from "./answer";
import { CHOOSING, goalMenu, goalOf, PYTHON, question } from "./goals";
import { type GolfProgress, search } from "./search";

const compact = new Intl.NumberFormat("en", { notation: "compact" });

export interface GolfListener extends AnswerListener {
  /** Told why the work is refused, or that it has compiled. */
  point(problem: Problem | null): void;
}

export function golfBox(work: Work<CubicallyWork>, listener: GolfListener) {
  const [form, findings] = [new Form(work), new Findings("golf", isBetter)];
  const pools = [new Pool<Golfing>(modules.golfer), new Pool<Golfing>(modules.python)] as const;
  const compiler = new Engine(modules.python);
  const status = h("p", { class: "status", role: "status", "data-testid": "golf-status" });
  const answer = answerView({
    take(best) {
      stop();
      listener.take(best);
    },
    editRule(python) {
      stop();
      listener.editRule(python);
    },
  });
  let isSearching = false;
  /** The work's question, and the one that its `compiled` answers. */
  let [asked, compiledFor] = ["", ""];

  const setStatus = (message: string, searching = false) => {
    if (!searching) for (const pool of pools) pool.close();
    isSearching = searching;
    setText(toggle, searching ? "Stop golfing" : "Golf");
    status.setAttribute("aria-busy", String(searching));
    status.classList.remove("bad");
    setMessage(status, message);
  };
  /** Gives a word on where the answer comes from. */
  const showKnown = () => {
    const found = findings.get(asked);
    if (found) answer.show(asked, found);
    if (found?.best && work.value.showsPython) work.note({ compiled: found.best.code });
    if (answer.dimUnless(asked)) return "This answer is for earlier work.";
    return found && !found.isProved ? "Kept from an earlier search. Golf goes on from it." : "";
  };
  const fail = (problem: Problem) => {
    const message = problem.field === "python" ? "the Python has an error" : problem.message;
    setStatus(form.show(problem) ? "" : sentence(message));
    status.classList.add("bad");
    listener.point(problem);
  };
  const show = ({ best, ruledOut, isProved, isOver, states }: GolfProgress, seconds: number) => {
    const effort = `${compact.format(states)} states on ${counted(pools[0].size, "core")}`;
    const speed = `${compact.format(Math.round(states / seconds))} a second`;
    setStatus(isOver ? `Done, after ${effort}.` : `Searching… ${effort}, ${speed}`, !isOver);
    // The benchmark reads these, which are not rounded.
    Object.assign(status.dataset, { states, seconds });
    if (findings.add(asked, { best, ruledOut, isProved })) showKnown();
  };
  const start = () => {
    compiler.stop();
    form.show(null);
    setStatus("Starting…", true);
    const began = performance.now();
    search(pools[work.value.showsPython ? 1 : 0], work.value, findings.get(asked)?.best?.code, {
      show: (progress) => show(progress, (performance.now() - began) / 1000),
      fail,
    });
  };
  const stop = () => {
    if (isSearching) setStatus("Stopped.");
  };
  const compile = (news: string) => {
    setStatus(news || "Compiling…");
    compiler.replace(async (call) => {
      const best = await call("pythonCompile", work.value);
      findings.add(asked, { best, ruledOut: null, isProved: false });
      showKnown();
      listener.point(null);
      setStatus(news);
    }, fail);
  };
  const follow = (isLoad: boolean) => {
    // Only the cases would judge old code against new Python, and they may miss the change.
    const python = question(work.value, PYTHON);
    if (!isLoad && python !== compiledFor) work.note({ compiled: "" });
    compiledFor = python;
    const hasNewCode = isLoad && work.value.showsPython && !isSearching;
    if (question(work.value) === asked && !hasNewCode) return;
    asked = question(work.value);
    const news = isSearching ? "Stopped, because the work changed." : "";
    form.show(null);
    compiler.stop();
    if (work.value.showsPython) {
      answer.dimUnless(asked);
      compile(news);
    } else setStatus(`${news} ${showKnown()}`.trim());
  };
  const toggle = button("Golf", () => (isSearching ? stop() : start()), {
    class: "button primary",
  });
  const { last } = findings;
  if (last) answer.show(last.question, last.result);
  onEscape(toggle, stop);
  work.afterEdit(() => follow(false));
  work.afterLoad(() => follow(true));

  const text = form.field("golf", "Text to print", { rows: 1, placeholder: "Any text you like" });
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.stopPropagation();
    start();
  });
  const newline = checkbox(work, "golfNewline", [false, true], "A newline may follow it");
  const hint = h("p", { class: "status" });
  work.watch(CHOOSING, () => {
    setMessage(hint, goalOf(work.value).hint);
    text.hidden = newline.hidden = hint.textContent !== "";
    hint.hidden = !text.hidden;
  });
  const entry = h("div", { class: "row entry" }, text, hint, toggle);
  const element = card("Golf box", [goalMenu(work)], entry, newline, status, answer.element);
  return { element, stop };
}
