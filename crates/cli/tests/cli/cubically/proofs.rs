//! `golf --max-length`, `--over` and `--shard`, and `merge`.

use serde_json::Value;

use super::cubically;
use crate::support::Run;

const ADD: &str = "6 7 -> 13\n-3 50 -> 47\n12 -30 -> -18\n";
const FEW: &str = "%$:+-|*?R0678𝕀";

fn golf(arguments: &[&str], cases: &str) -> Run {
    cubically(&[&["golf", "--cases", "-"], arguments].concat(), cases)
}

fn shard(shard: &str, more: &[&str]) -> String {
    golf(&[&["--over", FEW, "--shard", shard], more].concat(), ADD).success().into()
}

#[test]
fn the_summary_says_how_far_nothing_is_shorter() {
    let run = golf(&["--max-length", "4"], ADD);
    run.assert_fails(1, "nothing is shorter than 5 bytes among programs of the common commands");
    let run = golf(&["--max-length", "9", "--over", FEW], ADD);
    assert_eq!(run.success(), "$:$+7%\n");
    assert!(
        run.stderr.contains("proved shortest among programs of %$:+-*|R?0678𝕀 with"),
        "{}",
        run.stderr
    );
    let plain = golf(&["--max-length", "9", "--over", "%$:+7", "--only", "plain"], ADD);
    assert_eq!(plain.success(), run.success());
}

#[test]
fn bad_flags_are_refused() {
    for characters in ["", "%f"] {
        golf(&["--over", characters], ADD).assert_fails(2, "one or more of these characters");
    }
    for (shard, message) in [("0/2", "from 1"), ("2", "K/N"), ("1/1000001", "limit")] {
        golf(&["--shard", shard], ADD).assert_fails(2, message);
    }
    cubically(&["golf", "--text", "a", "--shard", "1/2"], "").assert_fails(2, "cannot be used");
}

#[test]
fn merged_shards_print_what_one_search_does() {
    for length in ["4", "6"] {
        let options = ["--max-length", length];
        let whole = golf(&[&["--over", FEW], &options[..]].concat(), ADD);
        for count in [1, 2, 7] {
            let shards =
                (1..=count).rev().map(|index| shard(&format!("{index}/{count}"), &options));
            let shards = String::from_iter(shards);
            let merged = cubically(&["merge", "-"], &shards);
            assert_eq!((merged.code, &merged.stdout), (whole.code, &whole.stdout), "{count}");
            let json = cubically(&["merge", "--json", "-"], &shards).stdout;
            assert_eq!(json, shard("1/1", &options).as_bytes());
        }
    }
}

#[test]
fn one_unfinished_shard_leaves_the_answer_unproved() {
    let shards = (1..=3).map(|index| shard(&format!("{index}/3"), &["--max-length", "6"]));
    let mut shards = Vec::from_iter(shards);
    let idle = shards.iter().position(|result| result.contains(r#""program":null"#)).unwrap();
    shards[idle] = shard(&format!("{}/3", idle + 1), &["--max-length", "4"]);
    let merged = cubically(&["merge", "--json", "-"], shards.concat());
    let result: Value = serde_json::from_str(merged.success()).unwrap();
    assert_eq!((&result["length"], &result["ruled_out_below"]), (&6.into(), &5.into()));
    assert_eq!(result["proved_shortest"], false);
}

#[test]
fn results_that_are_not_one_whole_search_are_refused() {
    let options = ["--max-length", "3"];
    let (first, second) = (shard("1/2", &options), shard("2/2", &options));
    let other = |more: &[&str], cases| {
        golf(&[&["--shard", "2/2"], &options[..], more].concat(), cases).success().to_owned()
    };
    for (other, message) in [
        (String::new(), "shard 2/2 is missing"),
        (first.clone(), "shard 1/2 is repeated"),
        (shard("2/3", &options), "the number of shards"),
        (other(&[], ADD), "the programs that they tried"),
        (other(&["--over", FEW, "--size", "2"], ADD), "their cases or their cube"),
        (other(&["--over", FEW], &ADD.replace("47", "48")), "their cases or their cube"),
        (second.replace(r#""split":1"#, r#""split":2"#), "the version of the split"),
        (second.replace(r#""version":1"#, r#""version":9"#), "version 9 of the format"),
        (second.replace(r#""length":null"#, r#""length":1"#), "damaged"),
        (second.replace("2/2", "3/2"), "damaged"),
        (second[..second.len() / 4].to_owned(), "cut short"),
        ("Killed".into(), "not a shard's result"),
    ] {
        cubically(&["merge", "-"], first.clone() + &other).assert_fails(2, message);
    }
}
