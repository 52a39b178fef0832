// The search for a puzzle's shortest solutions.

import { button, counted, h, sentence, setMessage, setText } from "../dom";
import { type Finding, Findings } from "../findings";
import { Form } from "../form";
import { onEscape } from "../keys";
import type { Work } from "../work";
import { search } from "../worker/modules";
import { Pool } from "../worker/pool";
import type { ShardReport, TwoTimeWork } from "../worker/protocol";
import { isFurther, isNeeded, joinShards, NOT_STARTED, outcome } from "./shards";
import { solutionList } from "./solutions";

/** The limit on bytes is no part of it: what a search has found holds under any other. */
const question = ({ cases, values, at }: TwoTimeWork) => JSON.stringify([cases, values, at]);

export function searchPanel(work: Work<TwoTimeWork>) {
  const [pool, form] = [new Pool(search), new Form(work)];
  const findings = new Findings("twotime", isFurther);
  const status = h("p", { class: "status", role: "status", "data-testid": "search-status" });
  const bar = h("progress", { hidden: true, "aria-label": "Progress at this length" });
  const solutions = solutionList(work);
  /** The work that is being searched, if any. */
  let searched: TwoTimeWork | undefined;
  /** What is on the page. It stays, dimmed, until the next puzzle has something of its own. */
  let shown: Finding<ShardReport> | undefined = findings.last;

  const setStatus = (message: string) => {
    bar.hidden = !searched;
    setText(toggle, searched ? "Stop searching" : "Search");
    setMessage(status, message);
  };
  /** Shows what is known, when no search is running. */
  const rest = (wasStopped = false) => {
    searched = undefined;
    const asked = question(work.value);
    const result = findings.get(asked);
    if (result) shown = { question: asked, result };
    solutions.show(shown?.result.solutions ?? [], !result);
    const earlier = shown?.result.solutions.length ? "These solve an earlier puzzle." : "";
    if (result) setStatus(outcome(result));
    else setStatus(wasStopped ? `Stopped. ${earlier}`.trim() : earlier);
  };
  const show = (asked: TwoTimeWork, report: ShardReport) => {
    if (report.length > 0 || report.isOver) findings.add(question(asked), report);
    if (report.isOver) {
      rest();
      return;
    }
    const isLimitOld = asked.maxLength !== work.value.maxLength;
    const limit = isLimitOld ? " The new limit is for the next search." : "";
    setStatus(`Trying every program of ${counted(report.length, "byte")}…${limit}`);
    bar.value = report.fraction;
    solutions.show(report.solutions, false);
  };
  const start = () => {
    const asked = (searched = work.value);
    form.show(null);
    setStatus("Starting…");
    const shards = Array<ShardReport>(pool.size).fill(NOT_STARTED);
    pool.replace(
      async (call, shard) => {
        let report = await call("startSearch", asked, shard);
        for (;;) {
          shards[shard.index - 1] = report;
          show(asked, joinShards(shards));
          if (!isNeeded(report, shards)) return;
          report = await call("advanceSearch");
        }
      },
      (problem) => {
        rest();
        setStatus(form.show(problem) ? "" : sentence(problem.message));
      },
    );
  };
  const stop = () => {
    if (!searched) return;
    pool.stop();
    rest(true);
  };
  const toggle = button("Search", () => (searched ? stop() : start()), {
    class: "button primary",
  });
  onEscape(toggle, stop);
  work.watch(["cases", "values", "at", "maxLength"], () => {
    form.show(null);
    if (!searched) rest();
    else if (question(searched) !== question(work.value)) {
      stop();
      status.prepend("The puzzle changed. ");
    }
  });

  const limit = form.field("maxLength", "Most bytes", {
    placeholder: "12",
    numeric: true,
    class: "inline",
  });
  const tools = h("div", { class: "row apart" }, toggle, limit);
  let isWarm = false;
  return {
    element: h("div", { class: "stack" }, tools, bar, status, ...solutions.elements),
    stop,
    /** Readies the workers for a search that may follow. That will report any failure to load. */
    warmUp() {
      if (!isWarm && !searched)
        pool.replace(
          (call) => call("warmUp"),
          () => undefined,
        );
      isWarm = true;
    },
  };
}
