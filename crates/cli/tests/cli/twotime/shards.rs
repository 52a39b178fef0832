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

/// The recipes in the manual, run as they stand.
#[cfg(unix)]
mod recipes {
    use std::path::Path;
    use std::process::Command;

    use super::*;
    use crate::support::{root, run};

    /// The code block of docs/twotime-search.md that has `marker` in it.
    fn recipe(marker: &str) -> String {
        let page = std::fs::read_to_string(root().join("docs/twotime-search.md")).unwrap();
        let mut blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        blocks.find(|block| block.contains(marker)).unwrap().to_owned()
    }

    fn assert_equals_one_search(script: &str) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(root().join(CLEAR), folder.path().join("puzzle.toml")).unwrap();
        let binaries = Path::new(env!("CARGO_BIN_EXE_oddball")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", script])
            .current_dir(&folder)
            .env("PATH", path)
            .env("HOME", folder.path());
        let whole =
            twotime(&["search", "--puzzle", CLEAR, "--all", "--max-length", "10", "--json"]);
        assert_eq!(run(&mut shell, "").success(), whole.success());
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn gnu_parallel_finds_what_one_search_does() {
        assert_equals_one_search(&recipe("parallel "));
    }

    /// Without Slurm, this sets the variables that it would, and so checks only the script's body.
    /// The shards come in two arrays, neither of which is as long as their number.
    #[test]
    fn the_body_of_the_slurm_job_finds_what_one_search_does() {
        let job = recipe("#SBATCH --array=1-16");
        assert_equals_one_search(&format!(
            "job() {{\n{job}}}
             SLURM_ARRAY_TASK_COUNT=1 SLURM_CPUS_PER_TASK=2
             for SLURM_ARRAY_TASK_ID in $(seq 10); do job; done
             for SLURM_ARRAY_TASK_ID in $(seq 6); do job 10; done
             oddball twotime merge shard-*.json"
        ));
    }
}
