//! Code that prints a text from a given state, for searches that write the rest of the program.
//! It may hold repeats, but stores no variables and calls no functions.

use std::collections::HashSet;

use super::functions::Functions;
use super::scope::{Scope, Section};
use super::variables::{Variable, Variables};
use super::{repeat, walk};
use crate::meter::Meter;
use crate::target::context::Context;
use crate::target::runs;
use crate::target::state::State;
use crate::target::value::{Recall, Target};

/// What to look for, besides the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request<'a> {
    /// The width of the beam.
    pub(crate) width: usize,
    /// The most fragments.
    pub(crate) count: usize,
    /// A value to leave in the notepad.
    pub(crate) notepad: Option<i32>,
    /// Variables whose low bytes are known, so that the code may load them.
    pub(crate) held: &'a [Recall],
}

#[derive(Clone, Debug)]
pub(crate) struct Fragment {
    pub(crate) code: Vec<u8>,
    pub(crate) end: State,
}

/// The shortest code found for each cube on which it can end, shortest first.
///
/// It relies on no more than `from` knows. If that has a home, the code turns back to it.
pub(crate) async fn fragments(
    context: &Context,
    from: State,
    text: &[u8],
    request: Request<'_>,
    meter: &mut Meter,
) -> Vec<Fragment> {
    // A variable can be loaded after the place where it is stored, so the text gets a byte for that.
    let start = usize::from(!request.held.is_empty());
    let text = &[&[0][..start], text].concat();
    let held =
        request.held.iter().map(|&Recall { name, byte }| Variable { name, byte, stored_at: 0 });
    let variables = &Variables { list: held.collect() };
    let scope = Scope { context, text, variables, functions: &Functions::new() };
    let section = Section::new(start..text.len(), runs::find(text));
    let mut walk = walk::run(&scope, &section, request.width, repeat::find, from, meter).await;
    if let Some(value) = request.notepad {
        walk.close(Target::load(value, true), meter).await;
    }
    let mut nodes = walk.take_end().map_or(Vec::new(), |frontier| frontier.nodes);
    nodes.sort_by_key(|node| (node.full_cost(), node.state.known as u8));
    let all = nodes.iter().map(|node| {
        let mut fragment = Fragment { code: walk.code(node), end: node.state };
        fragment.end.go_home(&context.model, &mut fragment.code);
        fragment
    });
    let mut cubes = HashSet::new();
    let count = if from.detour.has_home() { 1 } else { request.count };
    all.filter(|fragment| cubes.insert(fragment.end.cells)).take(count).collect()
}

#[cfg(test)]
mod tests {
    use oddball_cubically::{Cube, Memory};
    use proptest::prelude::*;

    use crate::target::context::Context;
    use crate::target::detour::Detour;
    use crate::target::state::{Known, State};
    use crate::target::testing::{finish, run};
    use crate::testing;
    use crate::text::{Fragment, Request, fragments};

    proptest! {
        #![proptest_config(testing::config(64))]

        #[test]
        fn fragments_rely_on_no_more_than_is_known(
            text in "[a-c0-9 \n]{0,6}|(ab){6}|12345678",
            detour in prop::sample::select(vec![Detour::FREE, Detour::HOME]),
            wanted in prop::option::of(-3..40),
            (notepad, input) in any::<(i32, i32)>(),
        ) {
            let (context, cells) = Context::new(&Cube::default(), -1, true, 0);
            let from = State { knows_input: false, ..State::new(cells, 0, Known::Nothing, detour) };
            let request = Request { width: 16, count: 4, notepad: wanted, held: &[] };
            let found = finish(async |meter| fragments(&context, from, text.as_bytes(), request, meter).await);
            prop_assert!(!found.is_empty());
            for Fragment { code, end } in found {
                let (printed, memory) = run(&Memory { notepad, input, ..Memory::default() }, code);
                prop_assert_eq!(printed, text.as_bytes());
                prop_assert_eq!(&memory.locations()[..6], &context.model.values(&end.cells)[..6]);
                prop_assert!(detour == Detour::FREE || memory.cube.is_solved());
                prop_assert_eq!(memory.notepad, wanted.unwrap_or(memory.notepad));
                prop_assert!(end.known != Known::Nothing || memory.notepad == notepad);
            }
        }
    }
}
