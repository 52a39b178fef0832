//! `search --shard` and `merge`.

use super::{CLEAR, piped, twotime};

fn shard(shard: &str, more: &[&str]) -> String {
    let arguments = [&["search", "--puzzle", CLEAR, "--shard", shard], more].concat();
    twotime(&arguments).success().to_owned()
}

const OPTIONS: &[&str] = &["--all", "--max-length", "6"];

#[test]
fn merged_shards_print_what_one_search_does() {
    for options in [OPTIONS, &["--max-length", "6"], &["--max-length", "3"]] {
        let whole = twotime(&[&["search", "--puzzle", CLEAR, "--json"], options].concat());
        for count in [1, 2, 5, 20] {
            let shards = (1..=count).rev().map(|index| shard(&format!("{index}/{count}"), options));
            let merged = piped(&["merge", "-"], String::from_iter(shards));
            assert_eq!((merged.code, &merged.stdout), (whole.code, &whole.stdout), "{count}");
        }
    }
}

#[test]
fn results_that_are_not_one_whole_search_are_refused() {
    let (first, second) = (shard("1/2", OPTIONS), shard("2/2", OPTIONS));
    let folder = tempfile::tempdir().unwrap();
    let files = ["a.json", "b.json"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&files[0], &first).unwrap();
    twotime(&["merge", &files[0]]).assert_fails(2, "shard 2/2 is missing");
    for (other, message) in [
        (first.clone(), "shard 1/2 is repeated"),
        (shard("2/3", OPTIONS), "the number of shards"),
        (shard("2/2", &["--max-length", "6"]), "their options"),
        (shard("2/2", &["--all", "--max-length", "7"]), "their options"),
        (second.replace("[5,5]", "[5,6]"), "their puzzle"),
        (second.replace("[1] 0 0", "[2] 0 0"), "their puzzle"),
        (second.replace(r#""split":1"#, r#""split":2"#), "version 2 of the split"),
        (second.replace(r#""version":1"#, r#""version":9"#), "version 9 of the format"),
        (second.replace(r#""length":"#, r#""length":1,"was":"#), "damaged"),
        (second.replace("2/2", "3/2"), "damaged"),
        (second[..second.len() / 2].to_owned(), "cut short"),
        (String::new(), "no result here"),
        ("Killed".into(), "not a search's result"),
    ] {
        std::fs::write(&files[1], other).unwrap();
        let run = twotime(&["merge", &files[0], &files[1]]);
        run.assert_fails(2, message);
        run.assert_fails(2, "b.json");
    }
}

#[test]
fn a_shard_counts_from_1_and_needs_a_greatest_length() {
    twotime(&["search", "--puzzle", CLEAR, "--shard", "1/2"]).assert_fails(2, "--max-length");
    for (shard, message) in
        [("0/2", "from 1"), ("3/2", "from 1"), ("2", "K/N"), ("1/1000001", "limit")]
    {
        let arguments = ["search", "--puzzle", CLEAR, "--max-length", "4", "--shard", shard];
        twotime(&arguments).assert_fails(2, message);
    }
}
