import type { Machine } from "../machine";
import type { CubicallyWork } from "../worker/protocol";

export const examples: Machine<CubicallyWork>["examples"] = [
  {
    title: "Hello, World!",
    work: { code: "+35@⊕5@⊕1@@*⊕@*D/3@*+@/4@+3@---S@-0@*1@@4R@0" },
  },
  {
    title: "Turn, then look",
    work: { code: "ಠ Three turns, the net, and the sum of the front face. ಠ RU'F2■%2" },
  },
  {
    title: "Multiply two numbers",
    work: { code: "$:$*7%", input: "6 7" },
  },
  {
    title: "Copy the input",
    work: { code: "(~:1/1+7!&@7)", input: "The input is −1 at its end.\n" },
  },
  {
    title: "Powers of two",
    work: { code: "ಠ Function 1 prints a newline. ಠ ⇒→ⓐ:1/1+1@←ⓐ\n:1/1(%f1+)6" },
  },
  {
    title: "How many RU until solved?",
    work: { code: "ಠ Location 8 is 1 while the cube is unsolved. ಠ (R+8U)8%" },
  },
  {
    title: "Scramble and solve",
    work: { code: "↬■P▦■" },
  },
  {
    title: "A chequered 7×7×7",
    work: { code: "R₁2R₃2R₅2 U₁2U₃2U₅2 F₁2F₃2F₅2 %2", size: "7" },
  },
  {
    title: "Cases: find the bug",
    work: { code: "$:$+7%", input: "2 2", cases: "2 2 -> 4\n6 7 -> 42\n0 0 -> 0\n-3 5 -> -15\n" },
  },
  {
    title: "Golf from cases: n² + n",
    work: {
      input: "5",
      cases: "0 -> 0\n1 -> 2\n2 -> 6\n5 -> 30\n12 -> 156\n-7 -> 42\n100 -> 10100\n",
      golfGoal: "cases",
    },
  },
  {
    title: "Shrink: absolute value",
    work: {
      code: "$:7→ⓐ:1-1>7?6{:1-1-7%6&}←ⓐ%6",
      input: "-17",
      cases: "-17 -> 17\n17 -> 17\n0 -> 0\n-1 -> 1\n1 -> 1\n-250 -> 250\n9000 -> 9000\n",
      golfGoal: "program",
    },
  },
  {
    title: "Template: FizzBuzz",
    work: {
      code: '[+#1→ⓐ→ⓑ_#3!{"Fizz":#0→ⓑ}←ⓐ_#5!{"Buzz":#0→ⓑ}←ⓑ?%"\\n"←ⓐ]100',
      template: true,
      golfGoal: "program",
    },
  },
  {
    title: "Template: Celsius to Fahrenheit",
    work: { code: '$:*#9/#5+#32%" F"', input: "100", template: true, golfGoal: "program" },
  },
  {
    title: "Python: is it a prime?",
    work: {
      python: `n = int(input())
# An assert says which inputs matter, and costs no bytes.
assert 1 <= n <= 1000
print(int(n > 1 and all(n % d for d in range(2, n))), end="")
`,
      input: "97",
      cases: "1 -> 0\n2 -> 1\n91 -> 0\n97 -> 1\n",
      showsPython: true,
    },
  },
  {
    title: "Python: FizzBuzz",
    work: {
      python: `for i in range(1, 101):
    print("Fizz" * (i % 3 == 0) + "Buzz" * (i % 5 == 0) or i)
`,
      showsPython: true,
    },
  },
  {
    title: "An endless loop",
    work: { code: "(RU'%2)" },
  },
];
