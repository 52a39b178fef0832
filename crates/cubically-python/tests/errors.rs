//! What is refused, and how; and source that is awkward but is taken.

use oddball_cubically_ir::statements::{Interpreter, optimise};
use oddball_cubically_python::{MAX_SOURCE_BYTES, read};

const N: &str = "n = int(input())\n";

fn output(source: &str, input: &str) -> String {
    let python = read(source).unwrap_or_else(|error| panic!("{error:?}"));
    let mut interpreter = Interpreter::new(&python.streamed);
    String::from_utf8(interpreter.run(input.as_bytes(), 1_000_000).unwrap().to_vec()).unwrap()
}

#[test]
fn a_refusal_shows_the_place_and_says_what_to_write() {
    // The source after `N`, the start of the place, and a part of the message or its help.
    let refusals = [
        ("print(1 + n / 2)", "n / 2", "write `//`"),
        ("print(n * 1.5)", "1.5", "floats"),
        ("import math\nprint(math.sqrt(n))", "math.sqrt(n)", "math.isqrt"),
        ("print(f'{n:.2f}')", "f'", "floats"),
        ("d = {}", "{}", "dictionaries"),
        ("print(len(set([n])))", "set", "sets"),
        ("class A: pass", "class", "plain functions"),
        ("try: n += 1\nexcept: pass", "try", "for line in sys.stdin"),
        ("print(m)", "m", "`m` is not defined"),
        ("print(n & 0xFFFFFFFF)", "n & 0x", "32 signed bits"),
        ("print('a' + n)", "'a' + n", "`str` or `int`"),
        ("print(n is 3)", "n is 3", "write `==`"),
        ("print(n // 0)", "n // 0", "divides by zero"),
        ("while True: print(n)", "", "never ends"),
        ("return n", "return", "exit()"),
        ("def f(a): pass\nf(1, 2)", "f(1, 2)", "this many arguments"),
        ("g = (i for i in range(n))\nprint(sum(g), max(g))", "max(g)", "list(...)"),
        ("print([[0] * n for _ in range(n)])", "[0] * n", "flat list"),
        ("a = [0] * 3\na[n] = True\nprint(a[0])", "print(a[0])", "int(...)"),
        ("print(chr(n).upper())", "chr(n).upper()", "below 128"),
        ("print(sorted([n, 1, 2], key=print))", "sorted", "key function"),
        (
            "a = [1]\nb = [2]\nc = a\nfor _ in range(n): c = b\nc[0] = 3\nprint(a)",
            "print(a)",
            "[:]",
        ),
        (
            "def f(n):\n a = [0] * 3\n a[n % 3] = n\n return n and f(n - 1) + a[0]\nf(n)",
            "a[0]",
            "a loop",
        ),
        ("text = input()\nprint(text[::-1])", "input()", "assert len(text) <="),
        ("a = []\nfor i in range(n): a.append(i)\nprint(a[n // 2])", "for i", "assert len(a) <="),
        ("print(“a”)", "“", "curly quote"),
        ("print(n − 1)", "−", "write `-`"),
        ("if n:\n\u{A0}print(n)", "\u{A0}", "no-break"),
        ("print n", "n", "Python 2"),
        (">>> n", ">>", "prompt"),
        ("```\nprint(n)", "`", "Markdown"),
    ];
    for (source, place, said) in refusals {
        let source = format!("{N}{source}\n");
        let error = read(&source).and_then(|python| optimise(&python.streamed)).expect_err(&source);
        let all = format!("{} {}", error.message, error.help.as_deref().unwrap_or(""));
        assert!(
            source[error.span.clone()].starts_with(place) && all.contains(said),
            "{source}{error:?}"
        );
    }
}

#[test]
fn code_that_is_never_reached_may_be_outside_the_subset() {
    let source = format!("import numpy\ndef unused(): return {{}}, 1 / 2\n{N}print(n)");
    assert_eq!(output(&source, "5"), "5\n");
}

#[test]
fn a_file_means_the_same_however_it_is_saved() {
    let plain = "n = int(input())\nif n:\n    print('''a\nb''', n)\n";
    let (crlf, tabs) = (plain.replace('\n', "\r\n"), plain.replace("    ", "\t"));
    let fenced = format!("\u{FEFF}```python\r\n{crlf}```\r\n");
    for source in [plain, &crlf, &tabs, &fenced, &plain.replace('\n', "\r"), plain.trim_end()] {
        assert_eq!(output(source, "7"), "a\nb 7\n", "{source:?}");
    }
    let wrong = fenced.replace(", n)", ", n / 2)");
    assert_eq!(&wrong[read(&wrong).unwrap_err().span], "n / 2");
}

#[test]
fn the_limits_are_exact() {
    let brackets = |depth: usize| format!("{N}print{}n{}", "(1+".repeat(depth), ")".repeat(depth));
    assert_eq!(output(&brackets(100), "1"), "101\n");
    assert!(read(&brackets(101)).unwrap_err().message.contains("100 deep"));

    let blocks = |depth: usize| {
        let heads: String =
            (0..depth).map(|at| format!("{:at$}for _ in range(n):\n", "")).collect();
        format!("{N}{heads}{:depth$}n += 1\nprint(n)", "")
    };
    assert_eq!(output(&blocks(100), "1"), "2\n");
    assert!(read(&blocks(101)).unwrap_err().message.contains("100 deep"));

    let padded = |bytes: usize| format!("print(1)#{}", " ".repeat(bytes - 9));
    assert_eq!(output(&padded(MAX_SOURCE_BYTES), ""), "1\n");
    assert!(read(&padded(MAX_SOURCE_BYTES + 1)).unwrap_err().message.contains("64 KiB"));
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    assert_eq!(output(&format!("{N}print(n{})", "+n".repeat(30_000)), "2"), "60002\n");
    let branches: String = (1..1000).map(|k| format!("elif n == {k}: print({})\n", -k)).collect();
    assert_eq!(output(&format!("{N}if n == 0: pass\n{branches}"), "900"), "-900\n");
    for deep in ["-".repeat(60_000) + "n", "lambda:".repeat(9_000) + "n", "(".repeat(60_000)] {
        assert!(read(&format!("{N}{deep}")).is_err());
    }
    assert!(read("a = []\na.append(a)\nprint(a)").is_err());
}

#[test]
fn doubling_does_not_blow_up() {
    let calls: String =
        (0..40).map(|k| format!("def f{}(n): return f{k}(f{k}(n))\n", k + 1)).collect();
    let python = read(&format!("{N}def f0(n): return n ^ 1\n{calls}print(f40(n))")).unwrap();
    assert!(python.streamed.to_string().len() < 20_000);
    for doubling in ["t = (t, t)\n", "t = t + t\n"] {
        let error = read(&format!("{N}t = str(n)\n{}print(t)", doubling.repeat(60))).unwrap_err();
        assert!(error.message.contains("too many parts"), "{error:?}");
    }
}
