// The best code that is known, with what can be said of it.

import { button, counted, fill, h, sentence, setMessage, setText } from "../../dom";
import type { Best } from "../../worker/protocol";
import type { GolfProgress } from "./search";

/** How many of the earlier bests are shown, struck out. */
const SHOWN_LENGTHS = 6;
const USUAL_SIZE = 3;

/** What outlasts a search. */
export type Found = Pick<GolfProgress, "best" | "ruledOut" | "isProved">;

export function isBetter(a: Found, b: Found): boolean {
  const length = ({ best }: Found) => best?.length ?? Number.MAX_SAFE_INTEGER;
  const lead =
    length(b) - length(a) ||
    Number(a.isProved) - Number(b.isProved) ||
    (a.ruledOut?.below ?? 0) - (b.ruledOut?.below ?? 0) ||
    Number(Boolean(a.best?.rule)) - Number(Boolean(b.best?.rule));
  return lead > 0;
}

/** What is known of the shortest answer, and how far the one found can be trusted. */
function describe({ best, ruledOut, isProved }: Found): string {
  const bound = ruledOut && ruledOut.below > 0 && counted(ruledOut.below, "byte");
  const claim = isProved ? "Nothing shorter" : bound && `Nothing under ${bound}`;
  const proof = ruledOut && claim ? [`${claim} passes, among ${ruledOut.summary}`] : [];
  return [...proof, ...(best?.remarks ?? [])].map(sentence).join(" ");
}

export interface AnswerListener {
  take(best: Best): void;
  editRule(python: string): void;
}

export function answerView(listener: AnswerListener) {
  const pane = (label: string) =>
    h("pre", { class: "output", role: "group", "aria-label": label, tabindex: 0 });
  const [code, rule] = [pane("Best code"), pane("Rule")];
  const lengths = h("p", { class: "lengths", "data-testid": "golf-lengths" });
  const proof = h("p", { class: "status", "data-testid": "golf-proof" });
  const alphabet = h("code");
  const scope = h("details", {}, h("summary", {}, "The commands that this covers"), alphabet);
  const take = button("Take it into the editor", () => shown && listener.take(shown));
  const edit = button("Edit it as Python", () => listener.editRule(rule.textContent));
  const bestPart = h("div", { class: "stack" }, lengths, code, take);
  const ruleLabel = h("span", { class: "label" }, "A rule that fits, as Python");
  const rulePart = h("div", { class: "field rule" }, ruleLabel, rule, edit);
  const element = h("div", { class: "stack findings" }, bestPart, proof, scope, rulePart);
  let shown: Best | null = null;
  let shownQuestion = "";
  let earlier: number[] = [];

  const show = (question: string, found: Found) => {
    const { best, ruledOut } = found;
    if (question !== shownQuestion) earlier = [];
    else if (shown && best && best.length < shown.length) earlier.push(shown.length);
    [shown, shownQuestion] = [best, question];
    setMessage(proof, describe(found));
    setText(alphabet, ruledOut?.commands ?? "");
    setText(code, best?.code ?? "");
    setText(rule, best?.rule ?? "");
    scope.hidden = !ruledOut;
    bestPart.hidden = !best;
    rulePart.hidden = !best?.rule;
    if (!best) return;
    const { length, size } = best;
    fill(
      lengths,
      ...earlier.slice(-SHOWN_LENGTHS).map((it) => h("s", {}, String(it))),
      h("strong", {}, counted(length, "byte")),
      size !== USUAL_SIZE && `on the ${size}×${size}×${size} cube`,
    );
  };
  show("", { best: null, ruledOut: null, isProved: false });
  return {
    element,
    show,
    /** Dims what is shown if it answers another question than this, and says whether it does. */
    dimUnless(question: string): boolean {
      return element.classList.toggle("stale", question !== shownQuestion) && shown !== null;
    },
  };
}
