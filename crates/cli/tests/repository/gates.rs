//! The programs in entries/gates.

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
