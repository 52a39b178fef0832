// A job that starts again at every edit. It may take hours, so it can be stopped and restarted.

import { button, setText } from "../dom";
import type { Work } from "../work";
import { type Call, Engine } from "../worker/engine";
import { machines } from "../worker/modules";
import type { Problem, TwoTimeWork } from "../worker/protocol";

interface Job {
  /** The fields that it depends on. */
  keys: (keyof TwoTimeWork)[];
  labels: { stop: string; restart: string };
  run(call: Call): Promise<void>;
  showProblem(problem: Problem): void;
  showStopped(): void;
}

export function liveJob(work: Work<TwoTimeWork>, job: Job) {
  const engine = new Engine(machines);
  let phase: "running" | "stopped" | "done" = "done";
  const toggle = button("", () => (phase === "running" ? stop() : start()), {
    class: "button small late",
    hidden: true,
  });

  const enter = (next: typeof phase) => {
    phase = next;
    toggle.hidden = phase === "done";
    setText(toggle, phase === "stopped" ? job.labels.restart : job.labels.stop);
  };
  const start = () => {
    enter("running");
    engine.replace(
      async (call) => {
        await job.run(call);
        enter("done");
      },
      (problem) => {
        enter("done");
        job.showProblem(problem);
      },
    );
  };
  const stop = () => {
    if (phase !== "running") return;
    engine.stop();
    enter("stopped");
    job.showStopped();
  };
  work.watch(job.keys, start);
  return { toggle, stop };
}
