//! What the golfer's unit tests share.

use oddball_cubically::language::token;
use oddball_cubically::{Io, Memory, Options, Program, Status, Stepper, codepage};

pub(crate) use crate::meter::finish;

/// What the stepper prints and leaves when it runs `code`, in the code page, on `memory`. The C
/// interpreter must do the same.
pub(crate) fn run(memory: &Memory, code: impl IntoIterator<Item = u8>) -> (Vec<u8>, Memory) {
    let source = codepage::decode(&Vec::from_iter(code)).unwrap();
    let options = Options { memory: memory.clone(), ..Options::default() };
    let mut stepper = Stepper::with_differences(&Program::parse(&source).unwrap(), options);
    let mut printed = Vec::new();
    let status = stepper.run(&mut Io::new(&mut std::io::empty(), &mut printed), 1 << 24).unwrap();
    assert_eq!((status, stepper.differences().next()), (Status::Finished, None), "{source}");
    (printed, stepper.memory().clone())
}

/// Code in the code page.
pub(crate) fn tokens(code: &str) -> Vec<u8> {
    code.chars().map(|character| token::byte(character).unwrap()).collect()
}
