// The buttons and keys that drive a run, and the line that says where it stands.

import { button, counted, h, sentence, setAvailable, setMessage, setText } from "../dom";
import { onKey } from "../keys";
import type { RunView } from "../worker/machines/api";
import type { Phase, Runner } from "./runner";

/** A command may have millions of arguments, and the status line has room for few. */
const SHOWN_CHARACTERS = 24;

function abridged(command: string): string {
  const [start] = new RegExp(`^.{0,${SHOWN_CHARACTERS}}`, "su").exec(command) ?? [""];
  return start === command ? command : `${start}…`;
}

function describe(phase: Phase, view: RunView | undefined): string {
  if (phase === "ready") return "Ready.";
  if (!view) return "Running…";
  const steps = counted(view.steps, "step");
  if (phase === "running" || phase === "watching") return `Running… ${steps}`;
  if (view.fault) return `Fault after ${steps}. ${sentence(view.fault.message)}`;
  if (view.rest === "finished") return `Finished in ${steps}.`;
  if (!view.next) return `Paused after ${steps}.`;
  const rounds = view.rounds.map(({ number, count }) => `round ${number} of ${count}`);
  const repeats = rounds.length > 0 ? `, in ${rounds.join(" within ")}` : "";
  const culprit = view.rest === "byte" ? ", which prints the first wrong byte" : "";
  const command = abridged(view.next.text);
  const place = `${view.next.isBegun ? "partway through" : "before"} ${command}`;
  return `Paused after ${steps}${repeats}, ${place}${culprit}`;
}

export function controls(runner: () => Runner, toggleBreakpoint: () => void) {
  const shortcuts = new Map<string, () => void>();
  const control = (label: string, keys: string, action: () => void, hint = label) => {
    if (keys) shortcuts.set(keys, action);
    return button(label, action, {
      title: keys ? `${hint} (${keys})` : hint,
      "aria-keyshortcuts": keys.replace("Ctrl", "Control") || undefined,
    });
  };
  const run = control("Run", "Ctrl+Enter", () => runner().run());
  const stop = control("Stop", "Escape", () => runner().stop());
  const back = control("Back", "Shift+F8", () => runner().back(), "Take back a step");
  const step = control("Step", "F8", () => runner().step(), "Run one command");
  const out = control("Out", "", () => runner().out(), "Leave the repeat, call or loop");
  const watch = control("Watch", "", () => runner().watch(), "Run slowly, turn by turn");
  const reset = control("Reset", "", () => runner().reset(), "Return to the start");
  const breakpoint = control(
    "Breakpoint",
    "F9",
    toggleBreakpoint,
    "Set or clear one at the cursor",
  );
  run.classList.add("primary");
  const group = (...buttons: HTMLElement[]) => h("span", { class: "joined" }, ...buttons);
  const status = h("p", { class: "status", role: "status", "data-testid": "status" });
  const toolbar = h(
    "div",
    { class: "row toolbar" },
    run,
    stop,
    group(back, step, out, watch),
    reset,
    breakpoint,
  );

  onKey(toolbar, (event) => {
    const modifiers = `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.shiftKey ? "Shift+" : ""}`;
    const action = shortcuts.get(modifiers + event.key);
    if (!action) return;
    if (event.key !== "Escape") event.preventDefault();
    action();
  });

  return {
    toolbar,
    status,
    show(phase: Phase, view: RunView | undefined) {
      const { isBusy, canGoBack, canStepOut } = runner();
      setText(run, ["paused", "stepping", "watching"].includes(phase) ? "Continue" : "Run");
      setAvailable(stop, isBusy);
      setAvailable(back, canGoBack);
      setAvailable(out, canStepOut);
      status.setAttribute("aria-busy", String(isBusy));
      status.classList.toggle("bad", phase === "ended" && Boolean(view?.fault));
      // Only a fault is one of our own texts. The next command may be a backtick.
      (view?.fault ? setMessage : setText)(status, describe(phase, view));
    },
  };
}
