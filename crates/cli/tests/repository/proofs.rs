//! The programs in entries/gates, and the recipes in docs/golf-proofs.md.

use serde_json::Value;

use crate::support::{oddball, root};

#[test]
fn every_gate_passes_its_cases_and_is_proved_shortest() {
    let mut total = 0;
    for table in 0..16 {
        let [program, cases] = ["cb", "txt"].map(|end| format!("entries/gates/{table:04b}.{end}"));
        let rows =
            ["0 0", "0 1", "1 0", "1 1"].into_iter().zip(format!("{table:04b}").into_bytes());
        let rows = rows.map(|(input, bit)| {
            format!("{input} -> {}", if bit == b'1' { "truthy" } else { "falsy" })
        });
        assert!(std::fs::read_to_string(root().join(&cases)).unwrap().lines().eq(rows), "{cases}");
        oddball(&["cubically", "test", &program, "--cases", &cases], "").success();
        let score = oddball(&["cubically", "bytes", &program], "");
        let score: u64 = score.success().trim().parse().unwrap();
        let golf =
            oddball(&["cubically", "golf", "--json", "--max-length", "5", "--cases", &cases], "");
        let report: Value = serde_json::from_str(golf.success()).unwrap();
        assert_eq!((&report["length"], &report["proved_shortest"]), (&score.into(), &true.into()));
        total += score;
    }
    assert_eq!(total, 58);
}

#[cfg(unix)]
mod recipes {
    use std::path::Path;
    use std::process::Command;

    use super::{oddball, root};
    use crate::support::run;

    const CASES: &str = "entries/gates/1000.txt";

    /// The code block that has `marker` in it, with a length that takes no time.
    fn recipe(marker: &str) -> String {
        let page = std::fs::read_to_string(root().join("docs/golf-proofs.md")).unwrap();
        let mut blocks = page.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let block = blocks.find(|block| block.contains(marker)).unwrap();
        let (before, after) = block.split_once("--max-length ").unwrap();
        format!("{before}--max-length 5{}", after.trim_start_matches(char::is_numeric))
    }

    fn assert_equals_one_search(script: &str) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::copy(root().join(CASES), folder.path().join("cases.txt")).unwrap();
        let binaries = Path::new(env!("CARGO_BIN_EXE_oddball")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&folder);
        let merged = run(shell.env("PATH", path).env("HOME", folder.path()), "");
        let whole = oddball(&["cubically", "golf", "--cases", CASES, "--max-length", "5"], "");
        assert_eq!(merged.success(), whole.success());
        assert!(merged.stderr.contains("proved shortest"), "{}", merged.stderr);
    }

    #[test]
    #[ignore = "needs GNU parallel"]
    fn gnu_parallel_finds_what_one_search_does() {
        assert_equals_one_search(&recipe("parallel "));
    }

    /// Without Slurm, this sets the variables that it would, and so checks only the script's body.
    #[test]
    fn the_body_of_the_slurm_job_finds_what_one_search_does() {
        let job = recipe("#SBATCH --array=1-16");
        assert_equals_one_search(&format!(
            "SLURM_CPUS_PER_TASK=2
             for SLURM_ARRAY_TASK_ID in $(seq 16); do\n{job}done
             oddball cubically merge shard-*.json"
        ));
    }
}
