//! The manual's recipes for sharing a search find what one search does.
//!
//! Without Slurm, the tests set the variables that it would, and so check only a job's body.

use std::fs;

use crate::support::{Run, oddball, root, run, shell};

const SLURM_JOB: &str = "#SBATCH --array=1-16";

/// The code block of this page that has `marker` in it.
fn recipe(page: &str, marker: &str) -> String {
    let page = fs::read_to_string(root().join("docs").join(page)).unwrap();
    let mut blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.find(|block| block.contains(marker)).unwrap().to_owned()
}

/// Runs a script in a new folder, where `name` is a copy of the repository's `file`.
fn run_beside(script: &str, file: &str, name: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(root().join(file), folder.path().join(name)).unwrap();
    run(shell().args(["-ec", script]).current_dir(&folder).env("HOME", folder.path()), "")
}

/// With a length that takes no time.
fn golf_recipe(marker: &str) -> String {
    let recipe = recipe("golf-proofs.md", marker);
    let (before, after) = recipe.split_once("--max-length ").unwrap();
    format!("{before}--max-length 5{}", after.trim_start_matches(char::is_numeric))
}

fn assert_equals_one_proof(script: &str) {
    let cases = "entries/gates/1000.txt";
    let merged = run_beside(script, cases, "cases.txt");
    let whole = oddball(&["cubically", "golf", "--cases", cases, "--max-length", "5"], "");
    assert_eq!(merged.success(), whole.success());
    assert!(merged.stderr.contains("proved shortest"), "{}", merged.stderr);
}

fn assert_equals_one_two_time_search(script: &str) {
    let puzzle = "examples/clear.toml";
    let search = ["twotime", "search", "--puzzle", puzzle, "--all", "--max-length", "10", "--json"];
    assert_eq!(run_beside(script, puzzle, "puzzle.toml").success(), oddball(&search, "").success());
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_proof_with_gnu_parallel() {
    assert_equals_one_proof(&golf_recipe("parallel "));
}

#[test]
fn a_proof_as_a_slurm_job() {
    let job = golf_recipe(SLURM_JOB);
    assert_equals_one_proof(&format!(
        "SLURM_CPUS_PER_TASK=2
         for SLURM_ARRAY_TASK_ID in $(seq 16); do\n{job}done
         oddball cubically merge shard-*.json"
    ));
}

#[test]
#[ignore = "needs GNU parallel"]
fn a_two_time_search_with_gnu_parallel() {
    assert_equals_one_two_time_search(&recipe("twotime-search.md", "parallel "));
}

/// The shards come in two arrays, neither of which is as long as their number.
#[test]
fn a_two_time_search_as_a_slurm_job() {
    let job = recipe("twotime-search.md", SLURM_JOB);
    assert_equals_one_two_time_search(&format!(
        "job() {{\n{job}}}
         SLURM_ARRAY_TASK_COUNT=1 SLURM_CPUS_PER_TASK=2
         for SLURM_ARRAY_TASK_ID in $(seq 10); do job; done
         for SLURM_ARRAY_TASK_ID in $(seq 6); do job 10; done
         oddball twotime merge shard-*.json"
    ));
}
