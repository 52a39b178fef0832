//! Compares a compiled program with its template, by running both on the stepper. It shares no code
//! with the compiler or the judge. If `CUBICALLY_PEER` names the C interpreter, that runs it too.

use std::io::Write;
use std::process::{Command, Stdio};

use oddball_cubically::{Cube, Difference, Io, Options, Program, Size, Status, Stepper, Template};

/// A template that takes more steps is compared as far as it has come.
const TEMPLATE_STEPS: u64 = 5000;
/// No literal takes as many steps as this.
const STEPS_PER_LITERAL: u64 = 20_000;

struct Run {
    printed: Vec<u8>,
    has_ended: bool,
    steps: u64,
    differences: Vec<Difference>,
}

/// Runs a program until it ends, faults, has taken `steps`, or has printed `enough` bytes.
fn run(program: &Program, side: usize, mut input: &[u8], steps: u64, enough: usize) -> Run {
    let options = Options::new(Cube::solved(Size::new(side).unwrap()));
    let (mut stepper, mut printed) = (Stepper::with_differences(program, options), Vec::new());
    let mut status = Ok(Status::Paused);
    while matches!(status, Ok(Status::Paused)) && stepper.steps() < steps && printed.len() < enough
    {
        status = stepper.run(&mut Io::new(&mut input, &mut printed), TEMPLATE_STEPS);
    }
    let differences = stepper.differences().filter_map(|warning| warning.difference).collect();
    let has_ended = matches!(status, Ok(Status::Finished));
    Run { printed, has_ended, steps: stepper.steps(), differences }
}

/// Whether the template ends on this input. It is an error if a program does anything else than it.
pub(super) fn compare(
    template: &Template,
    programs: &[String],
    side: usize,
    input: &str,
) -> Result<bool, String> {
    let wanted = run(template.with_holes(), side, input.as_bytes(), TEMPLATE_STEPS, usize::MAX);
    let enough = if wanted.has_ended { usize::MAX } else { wanted.printed.len() };
    for (place, code) in programs.iter().enumerate() {
        let fault =
            |what: &str| Err(format!("{} as {code} on {input:?} {what}", template.source()));
        let steps = (wanted.steps + 1) * STEPS_PER_LITERAL;
        let found = run(&Program::parse(code).unwrap(), side, input.as_bytes(), steps, enough);
        if found.printed[..found.printed.len().min(enough)] != wanted.printed {
            return fault(&format!("prints {:?}", String::from_utf8_lossy(&found.printed)));
        }
        if !wanted.has_ended {
            continue;
        }
        if !found.has_ended {
            return fault("does not end");
        }
        if !found.differences.iter().all(|met| wanted.differences.contains(met)) {
            return fault(&format!("meets {:?}", found.differences));
        }
        // Starting a process for each program would take most of the time.
        if place == 0
            && found.differences.is_empty()
            && on_peer(code, side, input).is_some_and(|printed| printed != wanted.printed)
        {
            return fault("prints something else on the C interpreter");
        }
    }
    Ok(wanted.has_ended)
}

fn on_peer(code: &str, side: usize, input: &str) -> Option<Vec<u8>> {
    let mut command = Command::new(std::env::var_os("CUBICALLY_PEER")?);
    // It writes a file of its own in the folder that it runs in.
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("program"), code).unwrap();
    command.current_dir(&folder).args(["fu", "program", &side.to_string()]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // It may end before it has read everything.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    Some(child.wait_with_output().unwrap().stdout)
}

#[test]
fn a_wrong_program_fails() {
    let template = Template::parse("$:<#100%").unwrap();
    let fault = |code: &str, input| compare(&template, &[code.into()], 3, input).unwrap_err();
    assert!(compare(&template, &["$:R[-8]99<8%".into()], 3, "99").is_ok());
    assert!(fault("$:R[-8]99<8%", "-2147483648").contains("prints \"0\""));
    assert!(fault("$:>0%()", "5").contains("does not end"));
    assert!(fault("$:>0%«", "5").contains("meets"));
}
