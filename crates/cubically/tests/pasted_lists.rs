//! Lists of cases as challenges print them.

use oddball_cubically::cases::{Case, Cases, Format, Inputs, ReadOptions};
use proptest::prelude::*;
use serde_json::Value;

/// Each row has a `text`, and the `cases` that it means, which are model-labelled.
fn check_rows(rows: &str) {
    for row in rows.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let text = row["text"].as_str().unwrap();
        for line_end in ["\n", "\r\n", "\r"] {
            match text.replace('\n', line_end).parse::<Cases>() {
                Err(error) => assert!(row["may_refuse"] == true, "{text}\n{error}"),
                Ok(cases) => {
                    let toml: Value = toml::from_str(&cases.to_toml()).unwrap();
                    assert_eq!(toml["case"], row["cases"], "{text}");
                }
            }
        }
    }
}

#[test]
fn each_form_of_list_is_read() {
    check_rows(include_str!("cases/lists.jsonl"));
}

#[test]
#[ignore = "needs the lists that quote challenges, which are not in the repository"]
fn real_lists_are_read() {
    check_rows(&std::fs::read_to_string(std::env::var("ODDBALL_CASE_LISTS").unwrap()).unwrap());
}

fn typed(text: &str) -> Cases {
    let options = ReadOptions { format: Some(Format::Typed), ..ReadOptions::default() };
    Cases::parse(text, options).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn a_case_by_itself_is_read_alike_in_a_file_and_typed() {
    for (line, case) in [
        ("   -5\t=>\t-25  ", Case::output("-5", "-25")),
        ("1\u{A0}→\u{A0}é", Case::output("1", "é")),
        ("1->-1", Case::output("1", "-1")),
        ("1 ==> 2", Case::output("1", "2")),
        ("->", Case::output("", "")),
        ("[1, 2, 3] -> TRUTHY", Case::truthy("1 2 3", true)),
        ("0 -> Falsey", Case::truthy("0", false)),
        (r#"0 -> "falsy""#, Case::output("0", "falsy")),
        (r#"" a -> b " => "\n\t\r\\\"\xfF""#, Case::output(" a -> b ", b"\n\t\r\\\"\xFF")),
        (r#""abc", 2 -> "ab""#, Case::output(r#""abc", 2"#, "ab")),
        (r#"2, "a->b" -> c"#, Case::output(r#"2, "a->b""#, "c")),
        (r#"5" -> 5""#, Case::output("5\"", "5\"")),
        (r"a\n -> b", Case::output(r"a\n", "b")),
        ("( -> )", Case::output("(", ")")),
        ("# -> 35", Case::output("#", "35")),
        ("... -> S", Case::output("...", "S")),
        ("a(b) -> x", Case::output("a(b)", "x")),
        ("(()) -> 2", Case::output("(())", "2")),
        ("a (b) -> A (B)", Case::output("a (b)", "A (B)")),
        ("007 -> 010", Case::output("007", "010")),
        ("1 -> 01 10", Case::output("1", "01 10")),
        ("1 -> [0.5, 2]", Case::output("1", "[0.5, 2]")),
        ("2 => 1 (10 => 01)", Case::output("2", "1")),
        (r#"1 -> "a" or "b""#, Case::any("1", ["a", "b"])),
        ("1 -> [1, 99999999999999999999]", Case::output("1", "[1, 99999999999999999999]")),
        ("1 -> [1, 2, ...]", Case::starts("1", "1 2")),
        ("3 -> 0.333...", Case::starts("3", "0.333")),
        ("4 -> [1, 3] or [2, 2]", Case::any("4", ["1 3", "2 2"])),
        ("12,34 -> 5,678,9", Case::numbers("12 34", [5, 678, 9])),
    ] {
        assert_eq!(*typed(line), [case], "{line}");
        assert_eq!(*line.parse::<Cases>().unwrap(), *typed(line), "{line}");
    }
}

/// Each list is given with the same cases in the plainest form.
#[test]
fn lists_are_read_as_they_are_meant() {
    for (list, plain) in [
        ("abc -> cba\n12 -> 21\n45 -> 54", r#""abc" -> cba; "12" -> 21; "45" -> 54"#),
        ("1 -> 1\n2 -> 2\n3 -> Fizz", r#"1 -> "1"; 2 -> "2"; 3 -> "Fizz""#),
        ("1 -> 1\n2 -> 1\nx -> error\n3 -> 2", "1 -> 1; 2 -> 1; x -> error; 3 -> 2"),
        ("1. 3 -> 7\n2. 4 -> 9", "3 -> 7; 4 -> 9"),
        ("`3 -> 7`\n`4 -> 9`", "3 -> 7; 4 -> 9"),
        ("* -> 42\n+ -> 43", r#""*" -> 42; "+" -> 43"#),
        ("3 -> 2 (11)\n4 -> 3 (11)", "3 -> 2; 4 -> 3"),
        ("x -> error\n1 -> 2\n3 -> 4", r#""x" -> "error"; 1 -> 2; 3 -> 4"#),
        ("Input -> Output\n\n1   2\n3   4", "1 -> 2; 3 -> 4"),
        (
            "a (big red dog) -> A (BIG RED DOG)\nb -> B",
            r#""a (big red dog)" -> "A (BIG RED DOG)"; b -> B"#,
        ),
        (">>0\n2\n>>1\n3", "0 -> 2; 1 -> 3"),
        ("f [1, 2] = 3\nf [4] = 4", "1 2 -> 3; 4 -> 4"),
        ("1:\n*\n\n2:\n**\n *\netc.", r#"1 -> "*"; 2 -> "**\n *""#),
        ("f(1) === 2\nf(3) === 4", "1 -> 2; 3 -> 4"),
        ("1 -> T\n2 -> F", "1 -> truthy; 2 -> falsy"),
        ("0 -> F\n1 -> F", r#"0 -> "F"; 1 -> "F""#),
        ("1 -> [1, 2]\n2 -> falsy", "1 -> 1 2; 2 -> falsy"),
        ("[[1, 2],\n [3, 4]] -> 5\n[[6]] -> 7", "1 2 3 4 -> 5; 6 -> 7"),
        ("1 2\n3 4 -> 5\n\n6 7\n8 9 -> 0", "1 2 3 4 -> 5; 6 7 8 9 -> 0"),
        ("1\n->\n2\n3\n->\n4", "1 -> 2; 3 -> 4"),
        ("Input: 1\nOutput:\n a\nb\n\nInput: 2\nOutput:\n c", r#"1 -> " a\nb"; 2 -> " c""#),
        ("Input: 1\nOutput: 2\nExplanation: it is even\n\nIn: 3\nOut: 4", "1 -> 2; 3 -> 4"),
        (">>> f(1, 2)\n3\n>>> f(4, 5)\n9", "1 2 -> 3; 4 5 -> 9"),
        ("n=1:\n#\n\nn=2:\n##\n #", r###"1 -> "#"; 2 -> "##\n #""###),
        ("[1, 2]\n3\n[4]\n4", "1 2 -> 3; 4 -> 4"),
        ("n  output  binary\n5  2       101\n7  3       111", "5 -> 2; 7 -> 3"),
        ("Input  Output\nab cd  dc ba\nx      x", r#""ab cd" -> "dc ba"; x -> x"#),
        ("Prime:\n2\n3\nNot prime:\n4\n6", "2 -> yes; 3 -> yes; 4 -> no; 6 -> no"),
        ("14\nTrue\n\n9\nFalse", "14 -> yes; 9 -> no"),
        ("12 -> 3\nab -> c\n(empty input) -> (empty output)", r#"12 -> 3; ab -> c; "" -> """#),
        ("n     1 2 3 4\nf(n)  1 4 9 16", "1 -> 1; 2 -> 4; 3 -> 9; 4 -> 16"),
        ("Inputs:\n1\n2\n3\nOutputs:\n1\n4\n9", "1 -> 1; 2 -> 4; 3 -> 9"),
        ("1 -> 2\n3 -> 4\n5 -> 6\nThanks to all who helped.", "1 -> 2; 3 -> 4; 5 -> 6"),
        ("1 -> 2\n0 -> (undefined behaviour)\n3 -> 4", "1 -> 2; 3 -> 4"),
        ("Input 1\n7\nOutput 1\n8\n\nInput 2\n5\nOutput 2\n6", "7 -> 8; 5 -> 6"),
        ("In: 1\nOut: 2\nIn 3\nOut: 4\nIn: 5\nOut: 6", "1 -> 2; 3 -> 4; 5 -> 6"),
        ("Given the input:\nab\nYour program should output:\nba", "ab -> ba"),
        ("In: a test Out: 6\nIn: no more Out: 7", "a test -> 6; no more -> 7"),
        ("In: ox\nOut: 2\nThat is so, as it has two letters.\n\nIn: a\nOut: 1", "ox -> 2; a -> 1"),
        ("In: 6\nOut: 2\nExplanation: 6 = 2*3\n\nIn: 5\nOut: 1", "6 -> 2; 5 -> 1"),
        ("In:\n1 2\n3 4\nOut:\n4 3\n2 1\n\nIn: 5\nOut: 5", "1 2 3 4 -> 4 3 2 1; 5 -> 5"),
        ("2 -> 1, 2\n5 -> 1, 2, 3,\n4, 5", "2 -> 1 2; 5 -> 1 2 3 4 5"),
        ("Sample inputs\n1\n2\n3\nSample outputs\n1\n4\n9", "1 -> 1; 2 -> 4; 3 -> 9"),
        ("When n is 1, print\n+\nWhen n is 2, print\n++\n+", r#"1 -> "+"; 2 -> "++\n+""#),
        ("1\nO\n2\nO\nOO OO OO OO OO", r#"1 -> "O"; 2 -> "O\nOO OO OO OO OO""#),
        ("a b  output\n1 2  3\n4 15 19", "1 2 -> 3; 4 15 -> 19"),
        ("n  output  (n^9)\n2       1    512\n3       2 19683", "2 -> 1; 3 -> 2"),
        ("Up/Down  Down/Up\n-------\nab       ba\ncd       dc", "ab -> ba; cd -> dc"),
        (
            "Age -> Stage\n1 -> a\n2 -> a\n3 -> b\n4 -> b\n5 -> c",
            "1 -> a; 2 -> a; 3 -> b; 4 -> b; 5 -> c",
        ),
        ("  : 0\na : 1\nab : 2\nabc : 3", r#""" -> 0; a -> 1; ab -> 2; abc -> 3"#),
        ("add(1, 2); => 3\nadd(4, 5); => 9", "1 2 -> 3; 4 5 -> 9"),
        (
            "level - true\nnoon - true\ntest - false\nab - false",
            "level -> yes; noon -> yes; test -> no; ab -> no",
        ),
        ("1 -> 2\n3 -> either 4 or 5", "1 -> 2; 3 -> 4 or 5"),
        ("1: [1] is the only one\n2: [1, 2] has two of them", "1 -> [1]; 2 -> [1, 2]"),
        ("1 -> a (it is the first)\n2 -> b (this is the next)", "1 -> a; 2 -> b"),
        // Sentences.
        (
            "If the input is [1], the output is 5.\nIf the input is [2], the output is 6.",
            "1 -> 5; 2 -> 6",
        ),
        (
            "For a = 1 and b = 2, you should return 3\nFor a = 4 and b = 5, return 9",
            "1 2 -> 3; 4 5 -> 9",
        ),
        ("f(2)  # expected result 4\nf(3)  # expected result 9", "2 -> 4; 3 -> 9"),
        (
            "Given 1 and 2, output:\n#\n##\nGiven 2 and 1, output:\n##",
            r###"1 2 -> "#\n##"; 2 1 -> "##""###,
        ),
        ("Input: a+b, Output: ab+\nInput: c, Output: c", "a+b -> ab+; c -> c"),
        ("Input: 6\nWorking:\n6 / 2\nOutput: 3\n\nInput: 2\nOutput: 1", "6 -> 3; 2 -> 1"),
        // Lines that look alike.
        ("A kite of size 1\n<>\nA kite of size 2\n<<>>\n<>", r#"1 -> <>; 2 -> "<<>>\n<>""#),
        (
            "1\n7\n\n2\n7 0\n0 7\n\n3\n7 0 0\n0 7 0",
            r#"1 -> 7; 2 -> "7 0\n0 7"; 3 -> "7 0 0\n0 7 0""#,
        ),
        ("#.\n.#\n2\n\n##\n#.\n3", r###""#.\n.#" -> 2; "##\n#." -> 3"###),
        ("$ ./add 1 2\n3\n$ ./add 4 5\n9", "1 2 -> 3; 4 5 -> 9"),
        ("In: 2\nOut:\n*-\n\n-*\nIn: 1\nOut:\n*", r#"2 -> "*-\n\n-*"; 1 -> "*""#),
        ("1\n|\n/\n\n2\n||\n//\n...\n\n9\n/|\n|/", r#"1 -> "|\n/"; 2 -> "||\n//"; 9 -> "/|\n|/""#),
        (
            "1+2\n|\n /\n\n2+2\n/\n |\n\n3+1\n|\n|",
            r#"1+2 -> "|\n /"; 2+2 -> "/\n |"; 3+1 -> "|\n|""#,
        ),
        (
            "ox\n\n o\nx\n\nup 2\n\n u\np\n\nhi\n\n h\ni",
            r#"ox -> " o\nx"; up 2 -> " u\np"; hi -> " h\ni""#,
        ),
        ("Input\nOutput\n\nx+x\n2x\n\ny-y\nz", "x+x -> 2x; y-y -> z"),
        ("n\noutput\n\n1\n*\n\n2\n**\n**", r#"1 -> "*"; 2 -> "**\n**""#),
        ("n = 1:\n[1]\n\nn = 2:\n[1, 2]", "1 -> [1]; 2 -> [1, 2]"),
        // Sides of several lines.
        ("1 -> /\\\n     \\/\n2 ->  ^\n     / \\", r#"1 -> "/\\\n\\/"; 2 -> " ^\n/ \\""#),
        ("In: 3\nOut: [1, 2]\n  or [2, 1]\nIn: 1\nOut: [1]", "3 -> [1, 2] or [2, 1]; 1 -> [1]"),
        ("In: 1\nOut:\n| |\n|___|\nIn: 2\nOut:\n*\n***", r#"1 -> "| |\n|___|"; 2 -> "*\n***""#),
        ("1:\n##\n#ab#\n##\n\n2:\n#c#", r####"1 -> "##\n#ab#\n##"; 2 -> "#c#""####),
        ("In:\n010\n111\nOut: 4\nIn:\n11\n10\nOut: 3", r#""010\n111" -> 4; "11\n10" -> 3"#),
        ("Example 1 (small)\n1 -> 2\nExample 2 (a large one)\n9 -> 18", "1 -> 2; 9 -> 18"),
        // Labels.
        ("1. Input: a\nOutput:\nb\n2. Input: c\nOutput:\nd", "a -> b; c -> d"),
        ("Example A\nIn: 1\nOut:\n*\nExample B\nIn: 2\nOut:\n**", r#"1 -> "*"; 2 -> "**""#),
        ("Input 1:\nab\nOutput 1:\nba\nInput 2\ncd\nOutput 2\ndc", "ab -> ba; cd -> dc"),
        ("In:\nAnswers\nOut:\n7\nIn:\nox\nResult\nOut:\n8", r#"Answers -> 7; "ox\nResult" -> 8"#),
        ("In: 23\nProcess: 2 + 3\nOut: 5\nIn: 4\nOut: 4", "23 -> 5; 4 -> 4"),
        // Columns and signs.
        ("input  binary  output\n5      101     2\n7      111     3", "5 -> 2; 7 -> 3"),
        ("a  b  r\n1  2  3\n4  5  9", "1 2 -> 3; 4 5 -> 9"),
        (
            "word | n | result\nab   | 2 | abab\nc    | 1 | c\n7 | 1 | 7",
            r#"ab 2 -> abab; c 1 -> c; "7 1" -> 7"#,
        ),
        ("1, 2: 3\n2, 2: 4\n3, 5: 8\n4, 1: 5", "1 2 -> 3; 2 2 -> 4; 3 5 -> 8; 4 1 -> 5"),
        ("1:False\n2:True", "1 -> no; 2 -> yes"),
        ("\"a\", \"b\" -> \"output\"\n---\n\"x\", \"y\" -> \"xy\"", r#""x", "y" -> "xy""#),
        ("1, 2\n2, 4\n3, 6\n4, 8", "1 -> 2; 2 -> 4; 3 -> 6; 4 -> 8"),
        ("t('a', 1)\nt('b', 2)\nt('c', 3)\nt('d', 4)", "a -> 1; b -> 2; c -> 3; d -> 4"),
        ("1  2  true\n3  3  false", "1 2 -> yes; 3 3 -> no"),
        ("n  !n\n0  1\n1  0\n2  1\n3  2\n4  9", "0 -> 1; 1 -> 0; 2 -> 1; 3 -> 2; 4 -> 9"),
        ("Ann > Nan\nBob > Rob\nCy  > Sy\nDi  > Id", "Ann -> Nan; Bob -> Rob; Cy -> Sy; Di -> Id"),
        ("ab: true\ncd: true\nef: false\ngh: false", "ab -> yes; cd -> yes; ef -> no; gh -> no"),
        (
            "50% = 1 / 2\n75% = 3 / 4\n20% = 1 / 5\n60% = 3 / 5",
            "50% -> 1 / 2; 75% -> 3 / 4; 20% -> 1 / 5; 60% -> 3 / 5",
        ),
        // Values and remarks.
        ("0 -> empty string/list\n1 -> a", r#"0 -> ""; 1 -> a"#),
        ("1 -> [1].\n4 -> [2, 2]. 4 is the square of two", "1 -> [1]; 4 -> [2, 2]"),
        ("1 -> I    Note: one\n2 -> II", "1 -> I; 2 -> II"),
        ("ab\n['a', 'b']\n\nc\n['c']", "ab -> ['a', 'b']; c -> ['c']"),
        ("1 -> 1/2 (0.5)\n2 -> 1/4 (0.25)", "1 -> 1/2; 2 -> 1/4"),
        ("1 -> 3 because it is odd", "1 -> 3"),
        ("1 -> 1\n2 -> 2\n3 -> anything", "1 -> 1; 2 -> 2"),
        ("a -> b\nc -> (need not be handled)", "a -> b"),
        ("1 -> a b\n2 -> c d or d c", r#"1 -> a b; 2 -> "c d" or "d c""#),
        ("empty -> 0\n[1., 2.] and [3] -> 6", r#""" -> 0; "1 2 3" -> 6"#),
        ("Input: 2\nOutput:\n1 2\n4 3", r#"2 -> "1 2\n4 3""#),
    ] {
        let cases = list.parse::<Cases>().unwrap_or_else(|error| panic!("{list}: {error}"));
        assert_eq!(*cases, *typed(&plain.replace("; ", "\n")), "{list}");
    }
}

#[test]
fn doubt_is_an_error_with_a_place_and_advice() {
    for (list, place, message) in [
        ("1 -> 2\n3 4\n5 -> 6", "3 4", "expected a case"),
        (
            "1 -> 2\n3 is the one that gives nothing\n5 -> 6",
            "3 is the one that gives nothing",
            "expected a case",
        ),
        ("Code: +\nIn: 1\nOut: 2\n\nCode: p\nIn: 3\nOut: 4", "Code: p", "a heading that changes"),
        ("Inputs: 1 2 3\nOutputs: 1 4 9", "Inputs: 1 2 3", "one case, or several"),
        ("n  2n  primes\n2  4  3\n3  6  5", "n  2n  primes", "3 columns"),
        ("1 -> ~ 1.41\n2 -> ~ 2.83", "~ 1.41", "a value with a remark"),
        ("a -> undefined behaviour", "undefined behaviour", "a description"),
        ("f(n)\tn\n7\t3\n9\t4", "f(n)\tn", "the input before the output"),
        ("\"n\"\t\"f\"\n\"3\"\t\"7\"", "\"n\"\t\"f\"", "a header, or a case"),
        ("1 -> 1 000\n2 -> 5", "1 000", "the number 1000, or the numbers 1, 000"),
        ("1 2 3\n4 5 6", "1 2 3", "2 for the input and 1 for the output, or 1 for"),
        ("n  x  y\n1  2  3\n4  5  6", "n  x  y", "3 columns"),
        ("input  base  output\n5  2  101\n7  3  21", "input  base  output", "3 columns"),
        ("n  d(n)  prime\n2  2  yes\n4  3  no", "n  d(n)  prime", "3 columns"),
        ("a | b | result\n1 | 2 | 3\n2 | 2 | 4\n10^6 | 1 | 5", "10^6 | 1", "a value like"),
        ("s | n | result\nab | 2 | 4\n<empty> | 2 | 0", "<empty> | 2", "a description"),
        ("a  b  c\n1  2  3\n4  5  6", "a  b  c", "3 columns"),
        ("s | t | result\na b | c | 1\nd | e | 2", "a b | c", "a value or one word"),
        ("2   1 2\n    3 4\n1   1", "3 4", "a case, or more of the one above"),
        ("5 -> 1, 4\n     2, 3\n2 -> 1, 1", "2, 3", "expected a case"),
        ("abc -> bca\n       cab\n       acb\nd -> d\ne -> e\nf -> f", "cab", "expected a case"),
        (r"1 -> 'a\nb'", r"'a\nb'", "a text with escapes"),
        (r"a\x07 -> 2", r"a\x07", "a text with escapes"),
        ("a(newline)b -> 2", "a(newline)b", "a description"),
        ("a -> 1:05*\nb -> 2:10", "1:05*", "a value with a remark"),
        ("x, [1, ..., 9] -> 2", "x, [1, ..., 9]", "only part of one"),
        ("n=1\n: a\nn=2\n: ab", ": a", "a sign and a value"),
        ("Plain -> Coded\nab1 -> fe2\ncd3 -> da4", "Plain -> Coded", "a header, or a case"),
        ("ab  XY\nc1  5\nd2  6\ne3  7", "ab  XY", "a header, or a case"),
        (
            "The output for 2 is:\n1+1 = 2\n1+2 = 3\n2+2 = 4\n2+3 = 5",
            "The output for 2 is:",
            "gives outputs",
        ),
        (
            "In: a b\nOut:\nAb, cd\nbb, cd\nSpaces are optional.",
            "Spaces are optional.",
            "more of the value",
        ),
        ("output  input\n1  2\n3  4", "output  input", "the input before the output"),
        ("1 2\n3 4\n\n5 6\n7 8", "1 2", "(columns), or"),
        ("3\n7\n10\n21", "3", "an input, or the first term"),
        ("0-indexed:\n1, 1, 2, 3, 5", "0-indexed:", "for the input 0, or for 1"),
        ("year -> day\n1 -> 2\n3 -> 4", "year -> day", "a header, or a case"),
        ("In base 2:\n1 -> 1\nIn base 3:\n2 -> 2", "In base 3:", "a heading that changes"),
        ("4 -> 3 [1, 2, 4]", "3 [1, 2, 4]", "one list, or a number and a comment"),
        ("1 -> 1\n2 -> 2\n3 -> 3\n10^6 -> 7", "10^6", "a text, or a value"),
        ("In: 1\nOut:\nab\nor\nba", "ab\nor\nba", "a choice"),
        ("1 ->\n#\n##\n\n2 ->\n##\n#\n\n9 ->", "9 ->", "one whose output is missing"),
        ("a -> red or blue", "red or blue", "a choice"),
        ("Input: 1\nInput: 2\nOutput: 3", "Input: 1", "expected an output"),
        ("Truthy:\n1, 2\nFalsy:\n3, 4", "1, 2", "one input, or several"),
        ("Truthy:\nab\ncd\n\nef\ngh\nFalsy:\nx\ny", "ab", "the first line of one"),
        ("Truthy:\n6 -> 2*3\nFalsy:\n7 -> 7", "Truthy:", "a heading that gives outputs"),
        ("1 -> 1/2\n2 -> 1/3\n99 -> too large", "too large", "a description"),
        (
            "Valid:\nab ac ad ae af ag ah ai\naj\nInvalid:\nb\nc",
            "ab ac ad ae af ag ah ai",
            "one input, or several",
        ),
        ("In:\na.b    c.d\nOut:\n12     34", "In:", "one case, or several"),
        ("[1, 0] or x -> 1\n[2, 0] or 2x -> 2", "[1, 0] or x", "a description"),
        ("0 -> error `no zero`\n1 -> error `no one`", "error `no zero`", "a value with a remark"),
        ("a -> 97\n(null byte) -> 0", "(null byte)", "a description"),
        ("Truthy\nInput = sum\n1+1 = 2\nFalsy\n1+2 = 3", "Input = sum", "an input, or a header"),
        ("ab -> ba\ncd -> ???", "???", "a description"),
        ("1, a -> a\n2, <empty> -> b", "2, <empty>", "a description"),
        ("1 and 2 days -> 3\n4 and 5 days -> 9", "1 and 2 days", "a description"),
        ("In: a\nOut: b\nIn: c\nOut: (for you to find)", "(for you to find)", "a description"),
        ("In: a\nOut: b\n\nIn: c\nOut:", "Out:", "one whose output is missing"),
        ("1 -> [1]\n2 -> [1, 2]\n90 -> link", "link", "a value like the others"),
        ("[1] -> 2\n[3, 4] -> 3\n[k]*n -> 9", "[k]*n", "a value like the others"),
        ("2 -> 2^2 = 4\n3 -> 3^3 = 27", "2^2 = 4", "a value with a remark"),
        ("In: 2\nOut:\n|.|  // the start\n|o|", "|.|  // the start\n|o|", "a value with a remark"),
        ("In:\n1+x\n  ^\nOut: 3", "1+x\n  ^", "a value with a remark"),
        ("4 -> [2, 2], [4, 1]\n5 -> [5, 1]", "[2, 2], [4, 1]", "a choice"),
        ("3 (0b11) -> 2\n2^9 (0b10) -> 1", "(0b11)", "a comment, or the end"),
        ("In: 5\nBits: 101\nOut: 2", "Bits: 101", "more of the value"),
        ("0 -> 1\nOr if you count from one:\n1 -> 1", "Or if you count from one:", "a heading"),
        ("(a list) [1, 2], 3 -> odd\n[4], 5 -> even", "(a list) [1, 2], 3 -> odd", "a header, or"),
        ("1 -> [1, ..., 9]", "[1, ..., 9]", "left out"),
        ("1 -> one cat\n2 -> two cats or one of each", "two cats or one of each", "a choice"),
        ("1 -> 5\n2 -> 6\n3 -> 7, 8 or 9", "7, 8 or 9", "a choice"),
        ("1 -> ab\n9 -> ababab...", "ababab...", "only part of one"),
        ("In: ab\nOut:\n1. a\n2. b", "1. a\n2. b", "a choice"),
        ("0 or 1 -> 5\n2 or 3 -> 6", "0 or 1", "a description"),
        ("2, 10^9 -> 1\n3, 7 -> 2", "2, 10^9", "a value like the others"),
        ("a -> 1\n[the root of 2] -> 2", "[the root of 2]", "a description"),
        ("g(h(1)) -> 1\ng(h(2) -> 2", "g(h(2)", "a faulty call"),
        ("In: 9\nOut:\na1\n.\n.\na9", "a1\n.\n.\na9", "only part of one"),
        ("In: 1\nOut: a\nIn: 2\nOut: c\nIn: 3\nOut (2 spaces):   b", "In: 3", "expected an output"),
        (
            "Ann  1\nBob  2\nCy   3\nThe answers:\nAnn is the first of them.",
            "The answers:",
            "gives outputs",
        ),
    ] {
        let Err(error) = list.parse::<Cases>() else { panic!("{list} was read") };
        assert!(error.message.contains(message) && error.help.is_some(), "{list}\n{error}");
        assert_eq!(&list[error.span], place, "{list}");
    }
}

#[test]
fn a_sign_or_a_gap_by_chance_makes_no_layout() {
    for text in [
        "I + I = II    | 1 + 1 = 2\nI + II = III  | 1 + 2 = 3\nV + V = X     | 5 + 5 = 10",
        "[1 2 3 4\n 5 6 7 8\n 9 8 7 6]",
        "Kite\n\n /\n|\n\nBoat\n\n |\n/\n\nFlag\n\n |\n|",
        "a=[1, 2]\nb=1\n\na=[3]\nb=2",
        "(#1-2)  2, 3,\n(#3-4)  5, 7,\n(#5-6)  11, 13",
        "Truthy:\n\n1\n3\n\nFalsy:\n\n2\n4\n\nThe truthy cases are all odd.",
    ] {
        assert!(text.parse::<Cases>().is_err(), "{text}");
    }
}

#[test]
fn inputs_are_alone_only_if_nothing_could_be_an_output() {
    let alone = |text| Inputs::alone_in(text, ReadOptions::default()).map(|inputs| inputs.all);
    assert_eq!(alone("3\n[4, 5]\n6"), Some(vec!["3".into(), "4 5".into(), "6".into()]));
    for text in
        ["1 2\n3 4", "1->2\n3\n4\n5\n6\n7", "1\n2\n\n3", "Input: 1", "[[case]]\noutput = ''"]
    {
        assert_eq!(alone(text), None, "{text}");
    }
}

const PIECES: &str = "(1|23|-|−|,| |  |\t|\n|\n|\r\n|\n\n|->| => |:|=|\\||\\[|]|\\(|\\)|\"|'|“|a|é| or |#|\
                      \\.\\.\\.|---|> |Input:|Output:|Truthy:|Falsy:|true|f\\(|n){0,24}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_or_refused_with_a_place(text in PIECES) {
        match text.parse::<Cases>() {
            Ok(cases) => prop_assert_eq!(&*cases.to_toml().parse::<Cases>()?, &*cases),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
    }

    #[test]
    fn cases_read_back_from_their_lines(sides in prop::collection::vec([PIECES; 2], 1..4)) {
        let numbered = sides.iter().enumerate().map(|(index, [input, output])| {
            Case::output(format!("{index}{input}"), &**output)
        });
        let cases = Vec::from_iter(numbered);
        let list = Vec::from_iter(cases.iter().map(Case::to_line)).join("\n");
        prop_assert_eq!(&*list.parse::<Cases>()?, &cases[..], "{}", list);
    }
}
