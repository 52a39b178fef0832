//! The inputs that a domain gives, and when it calls them all.

use oddball_cubically_ir::statements::{Domain, Example};

fn domain(source: &str) -> Domain {
    Domain::new(&oddball_cubically_python::read(source).unwrap().reference)
}

fn inputs(examples: Vec<Example>) -> Vec<String> {
    examples.into_iter().map(|example| String::from_utf8(example.input).unwrap()).collect()
}

#[test]
fn all_is_filtered_and_ordered_with_both_endings() {
    let all = domain("a, b = map(int, input().split())\nassert 0 <= a < b <= 2\nprint(a)").all();
    assert_eq!(inputs(all.unwrap()), ["0 1\n", "0 1", "0 2\n", "0 2", "1 2\n", "1 2"]);
}

#[test]
fn all_has_every_list_and_every_character() {
    let list = "a = list(map(int, input().split()))\nassert len(a) < 3\n\
        assert all(0 <= x <= 1 for x in a)\nprint(sum(a))";
    // An empty line needs its newline.
    assert_eq!(domain(list).all().unwrap().len(), 1 + 2 * (2 + 4));
    // A line has no newline and no carriage return.
    assert_eq!(domain("s = input()\nassert len(s) == 1\nprint(s)").all().unwrap().len(), 2 * 126);
}

#[test]
fn there_is_no_list_where_an_input_might_be_missing_from_it() {
    let start = "import sys\nn = int(input())\nassert 0 <= n <= 3\n";
    for rest in [
        "while n == 2:\n    print(n)",
        "if n:\n    m = int(input())\n    assert m == 1",
        "for line in sys.stdin:\n    assert int(line) == 1",
        "print(int(input()))",
        "print(len(input()))",
        "for x in map(int, input().split()):\n    assert x == 1\n    break",
    ] {
        assert_eq!(domain(&format!("{start}{rest}")).all_within(1000, 1_000_000), None, "{rest}");
    }
}

#[test]
fn the_edges_reach_the_last_input_before_overflow() {
    let edges =
        inputs(domain("from math import factorial\nprint(factorial(int(input())))").edges());
    assert!(["0\n", "12\n", "12"].iter().all(|input| edges.contains(&input.to_string())));
}

#[test]
fn narrow_assertions_do_not_starve_the_samples() {
    let list = "a = list(map(int, input().split()))\n";
    for source in [
        "s = input()\nassert s.isdigit() and len(s) > 5\nprint(s)",
        "s = input()\nassert len(s) > 4 and s == s[::-1]\nprint(s)",
        "s = input()\nassert len(s) > 6 and all(c in 'RGB' for c in s)\nprint(s)",
        "a, b, c = map(int, input().split())\nassert 0 < a < b < c < a + b\nprint(a)",
        &format!("{list}assert len(a) > 6 and a == sorted(a)\nprint(a[0])"),
        &format!("n = int(input())\n{list}assert len(a) == n > 3\nprint(a[0])"),
    ] {
        assert_eq!(domain(source).samples(7, 40).len(), 40, "{source}");
    }
}

#[test]
fn a_seed_decides_the_samples() {
    let domain = domain("print(int(input()) // 3)");
    assert_eq!(domain.samples(1, 20), domain.samples(1, 20));
    assert_ne!(domain.samples(1, 20), domain.samples(2, 20));
}

#[test]
fn shrinking_stays_in_the_domain() {
    let domain = domain("a = list(map(int, input().split()))\nassert len(a) > 1\nprint(max(a))");
    let large = Example { input: b"5 900 -31 77 4\n".into(), output: b"900\n".into() };
    let small = domain.shrink(large, |example| example.output.len() > 3);
    // Neither can be made smaller by one edit.
    assert!(matches!(&small.input[..], b"0 100\n" | b"100 0\n"), "{small:?}");
}

#[test]
fn the_description_follows_the_reads() {
    let source = "a = list(map(int, input().split()))\nassert 1 <= len(a) <= 12\n\
        assert all(0 <= x <= 20 for x in a)\nn = int(input())\nassert n > 0\nprint(a[n])";
    let words = "a line of 2 to 12 numbers from 0 to 20, then a number from 1 to 11,";
    assert!(domain(source).to_string().starts_with(words), "{}", domain(source));
    assert_eq!(domain("print(1)").to_string(), "no input");
}
