//! Scratch.
use std::io::BufRead;

use oddball_cubically_ir::statements::*;
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let show = args.get(1).map_or("", |s| s.as_str());
    for line in std::io::stdin().lock().lines() {
        let row: serde_json::Value = serde_json::from_str(&line.unwrap()).unwrap();
        let (name, source) = (row["name"].as_str().unwrap(), row["program"].as_str().unwrap());
        let start = std::time::Instant::now();
        let r = std::panic::catch_unwind(|| {
            let t = match oddball_cubically_python::read(source) {
                Ok(t) => t,
                Err(e) => {
                    return format!(
                        "REFUSED {} @{:?} [{}]",
                        e.message,
                        source[e.span.clone()].chars().take(50).collect::<String>(),
                        e.help.unwrap_or_default()
                    );
                }
            };
            let front = start.elapsed().as_millis();
            if show.contains('r') {
                println!("{}", t.reference);
            }
            if show.contains('s') {
                println!("{}", t.streamed);
            }
            let o = if show.contains('n') {
                Err(oddball_text::SyntaxError::new("skipped", 0..0))
            } else {
                optimise(&t.streamed)
            };
            if let (true, Ok(o)) = (show.contains('o'), &o) {
                println!("{o}");
            }
            let mut outside = 0;
            for (level, p) in [
                ("reference", Some(&t.reference)),
                ("streamed", Some(&t.streamed)),
                ("optimised", o.as_ref().ok()),
            ] {
                let Some(p) = p else { continue };
                let mut i = Interpreter::checking_ranges(p);
                for case in row["cases"].as_array().unwrap() {
                    let input = case[0].as_str().unwrap();
                    let got = i
                        .run(input.as_bytes(), 30_000_000)
                        .map(|o| String::from_utf8_lossy(o).into_owned());
                    match case[1].as_str() {
                        Some(want) if got.as_deref() != Ok(want) => {
                            return format!(
                                "WRONG {level} on {input:?}: want {want:?} got {got:?}"
                            );
                        }
                        None if level == "reference" && got.is_ok() => outside += 1,
                        _ => {}
                    }
                }
            }
            let extra = if outside > 0 { format!(" LENIENT {outside}") } else { String::new() };
            match o {
                Ok(o) => {
                    let mut arrays = std::collections::BTreeSet::new();
                    let mut n = 0;
                    o.walk(&mut |s| {
                        n += 1;
                        if let StatementKind::Store { array, .. } = s.kind {
                            arrays.insert(array);
                        }
                    });
                    format!(
                        "ok {n} stmts {front}ms {}ms arrays {:?}{extra}",
                        start.elapsed().as_millis(),
                        arrays.iter().map(|a| o[*a].capacity.unwrap()).collect::<Vec<_>>()
                    )
                }
                Err(e) => format!(
                    "UNBOUNDED {front}ms @{:?} {}{extra}",
                    source[e.span.clone()].chars().take(50).collect::<String>(),
                    e.help.unwrap_or_default()
                ),
            }
        });
        println!("{name} {}", r.unwrap_or("PANIC".into()));
    }
}
