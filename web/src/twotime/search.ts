// The search for a puzzle's shortest solutions.

import { button, counted, h, sentence, setMessage, setText } from "../dom";
import { Form } from "../form";
import type { Work } from "../work";
import { Pool } from "../worker/pool";
import type { ShardReport, TwoTimeWork } from "../worker/protocol";
import { isNeeded, joinShards, NOT_STARTED } from "./shards";
import { solutionList } from "./solutions";

function describe({ isOver, length, solutions }: ShardReport): string {
  const bytes = counted(length, "byte");
  if (!isOver) return `Trying every program of ${bytes}…`;
  if (solutions.length === 0) return `No program of up to ${bytes} passes.`;
  return `${counted(solutions.length, "solution")} of ${bytes}, and none shorter.`;
}

export function searchPanel(work: Work<TwoTimeWork>) {
  const [pool, form] = [new Pool(), new Form(work)];
  const status = h("p", { class: "status", role: "status", "data-testid": "search-status" });
  const bar = h("progress", { hidden: true, "aria-label": "Progress at this length" });
  const solutions = solutionList(work);
  let isSearching = false;
  let shown: ShardReport | undefined;

  const setSearching = (value: boolean, message: string) => {
    isSearching = value;
    bar.hidden = !value;
    setText(toggle, value ? "Stop searching" : "Search");
    setMessage(status, message);
  };
  const show = (report: ShardReport) => {
    setSearching(!report.isOver, describe(report));
    bar.value = report.fraction;
    solutions.show(report.solutions);
    shown = report;
  };
  const clear = () => {
    pool.stop();
    shown = undefined;
    solutions.show([]);
    form.show(null);
    setSearching(false, "");
  };
  const start = () => {
    clear();
    setSearching(true, "Starting…");
    const shards = Array<ShardReport>(pool.size).fill(NOT_STARTED);
    pool.replace(
      async (call, shard) => {
        let report = await call("startSearch", work.value, shard);
        for (;;) {
          shards[shard.index - 1] = report;
          show(joinShards(shards));
          if (!isNeeded(report, shards)) return;
          report = await call("advanceSearch");
        }
      },
      (problem) => setSearching(false, form.show(problem) ? "" : sentence(problem.message)),
    );
  };
  const stop = () => {
    if (!isSearching) return;
    pool.stop();
    const proved = shown?.length ? ` Nothing under ${counted(shown.length, "byte")} passes.` : "";
    setSearching(false, `Stopped.${proved}`);
  };
  const toggle = button("Search", () => (isSearching ? stop() : start()), {
    class: "button primary",
  });
  work.watch(["cases", "values", "at", "maxLength"], clear);

  const limit = form.field("maxLength", "Most bytes", {
    placeholder: "12",
    numeric: true,
    class: "inline",
  });
  const tools = h("div", { class: "row apart" }, toggle, limit);
  return { element: h("div", { class: "stack" }, tools, bar, status, ...solutions.elements), stop };
}
