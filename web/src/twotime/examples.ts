import type { Machine } from "../machine";
import type { TwoTimeWork } from "../worker/protocol";

export const examples: Machine<TwoTimeWork>["examples"] = [
  {
    title: "Flip a bit",
    work: {
      x: "[>]+",
      y: "<-",
      tape: "[1] 0 0",
      at: "5,5",
      explain: "3,3",
      cases: "[0] 0 0 -> 1 * *\n[1] 0 0 -> 0 * *",
    },
  },
  {
    title: "Every row adds one",
    work: { x: "+", tape: "[0]", at: "2,4", explain: "1,3", cases: "[0] -> 5" },
  },
  {
    title: "Clear a cell with one half",
    work: { x: "-[+]", tape: "[1] 0 0", at: "5,5", cases: "[0] 0 0 -> 0 * *\n[1] 0 0 -> 0 * *" },
  },
  {
    title: "Three primes in 8 bytes",
    work: { x: "[+<]<", y: "+<+", tape: "[0] 0 0", at: "8,6", cases: "[0] 0 0 -> 7 11 13" },
  },
  {
    title: "A puzzle for you: make 42",
    work: { tape: "[0] 0 0", at: "5,5", cases: "[0] 0 0 -> 42 * *" },
  },
  {
    title: "A family of cases: double a cell",
    work: {
      tape: "[2] 0 0",
      at: "6,6",
      cases: "[n] 0 0 -> * 2n *",
      values: "n=0..2",
      also: "n=3..20",
    },
  },
  {
    title: "A hundred million moments",
    work: { x: "+[>+]", y: "+[<+]", tape: "[0] 0 0", at: "9999,9999" },
  },
];
