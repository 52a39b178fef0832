// The program's card: the choice of blocks, the listing, and the download.

import { checkbox } from "../checkbox";
import { button, card, download, fill, h, select, sentence, setMessage, setText } from "../dom";
import { Form } from "../form";
import { dimOnEdit } from "../stale";
import type { Work } from "../work";
import { ask, problemOf } from "../worker/engine";
import type { Problem, SlideLanguage, SlideWork, Spelling } from "../worker/protocol";
import { FileNames } from "./file-names";
import { listingView } from "./listing";
import type { Rows } from "./tiles";

const OWN = "own";
const DEFAULT_BLOCKS = "perl";

/** The fields that the program depends on. */
export const SPELLED: (keyof SlideWork)[] = [
  "board",
  "moves",
  "blocks",
  "tile",
  "empty",
  "width",
  "noLastNewline",
];

const titleOf = (name: string) => name.charAt(0).toUpperCase() + name.slice(1);

export const withBlocks = (work: SlideWork): SlideWork => ({
  ...work,
  blocks: work.blocks || DEFAULT_BLOCKS,
});

function howToRun(language: SlideLanguage | undefined, fileName: string): string {
  if (!language) return "The page lays these blocks out, but does not run them.";
  const { command, resultFiles } = language;
  const files = resultFiles.map((name) => `\`${name}\``).join(" or ");
  return (
    `Run \`${command.replace("{}", fileName)}\`, and type 1, 2, 3 or 4 for up, down, left or right. ` +
    `It writes its next source ${files ? `to the file ${files}` : `over \`${fileName}\` itself`}.`
  );
}

export function programCard(work: Work<SlideWork>, languages: SlideLanguage[]) {
  const [form, listing] = [new Form(work), listingView()];
  const language = () => languages.find(({ name }) => name === withBlocks(work.value).blocks);
  const spell = () => ask("slideSpell", withBlocks(work.value));
  const score = h("span", { class: "score", "data-testid": "score" });
  const advice = h("p", { class: "muted" });
  const trouble = h("p", { class: "problem", role: "status" });
  const markCurrent = dimOnEdit(work, SPELLED, score, listing.element);
  const showProblem = (problem: Problem) => {
    setMessage(trouble, form.show(problem) ? "" : sentence(problem.message));
  };

  const options = languages.map(({ name }) => h("option", { value: name }, titleOf(name)));
  const own = h("option", { value: OWN }, "Your own blocks");
  const menu = select("Language", ...options, own);
  menu.addEventListener("change", () => work.edit({ blocks: menu.value }));
  const bare = checkbox(work, "noLastNewline", [false, true], "No last newline");
  const ownFields = h(
    "div",
    { class: "own-blocks" },
    form.field("tile", "Tile block", { rows: 2 }),
    form.field("empty", "Empty block", { rows: 2 }),
    form.field("width", "Pad to", { numeric: true, placeholder: "longest" }),
  );
  const names = new FileNames();
  const plainName = () => language()?.fileName ?? "program.txt";
  const showNames = () => {
    setText(save, `Download ${names.next(plainName())}`);
    setMessage(advice, howToRun(language(), names.current(plainName())));
  };
  const save = button(
    "Download",
    () => {
      spell().then(
        ({ program }) => {
          download(names.take(plainName()), program);
          showNames();
        },
        (error: unknown) => showProblem(problemOf(error)),
      );
    },
    { class: "button primary" },
  );

  work.watch(["blocks", "noLastNewline"], () => {
    menu.value = withBlocks(work.value).blocks;
    ownFields.hidden = menu.value !== OWN;
    bare.hidden = ownFields.hidden && !work.value.noLastNewline;
    showNames();
  });

  const tools = h("div", { class: "row" }, menu, save, bare);
  return {
    element: card("Program", [score], tools, advice, ownFields, trouble, listing.element),
    showProblem,
    show(rows: Rows, spelling: Spelling) {
      const { width, height } = spelling;
      form.show(null);
      setText(trouble, "");
      fill(score, h("strong", {}, `Area ${width * height}`), ` blocks of ${width}×${height}`);
      markCurrent();
      listing.show(rows, spelling);
    },
    answer: (link: string | undefined) => ask("slideAnswer", withBlocks(work.value), link),
  };
}
