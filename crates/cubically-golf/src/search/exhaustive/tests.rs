//! Holds the search equal to plain enumeration on the evaluator.

use std::sync::Arc;

use oddball_cubically::cases::{Case, Cases, Expected, Tolerance, TrailingNewline};
use oddball_cubically::language::{self, Argument, Kind, token};
use oddball_cubically::{Cube, Memory, Size, codepage};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::lanes::{Batch, FREE_ROUNDS, LANES, MAX_LOOPS, Runner};
use super::plain::{Strings, passes};
use super::sweep::{Setup, Sweep};
use super::symbol::{Symbol, Symbols};
use crate::eval::{End, Evaluator, Machine};
use crate::meter::finish;
use crate::spec::Spec;
use crate::spec::judge::Judge;
use crate::spec::tester::Tester;
use crate::target::start::Start;
use crate::{Goal, Golfer, Options, Shard, Stages, testing};

/// A run of this many calls is within the search's limit of rounds.
const FEW_CALLS: u64 = FREE_ROUNDS as u64;
/// No round of a program that is tried here makes more calls than this.
const LONGEST_ROUND: u64 = 2000;

fn problem(cases: Vec<Case>, tolerance: impl Into<Tolerance>, size: usize) -> Option<Spec> {
    let goal = Goal { exact_input: true, ..Goal::cases(Cases::new(cases, tolerance).ok()?) };
    Some(Spec::new(&goal, Arc::new(Start::new(Size::new(size).unwrap(), "", 0).unwrap())))
}

fn text(tokens: &[u8]) -> String {
    codepage::decode(tokens).unwrap()
}

/// The first of the shortest programs, as the search finds it.
fn search(
    spec: &Spec,
    shard: Shard,
    symbols: Symbols,
    max_length: usize,
    memory: usize,
) -> Option<Vec<u8>> {
    let setup = Setup::new(spec, shard);
    finish(async |meter| {
        let mut sweep = Sweep::new(&setup, symbols, memory);
        for length in 0..=max_length {
            if let Some(code) = sweep.try_length(length, || true, meter).await {
                return Some(code.tokens());
            }
        }
        None
    })
}

/// The grammar of docs/golf-proofs.md, stated without the search's help.
fn is_grammatical(tokens: &[u8]) -> bool {
    let is_argument = |token: u8| language::kind(token).is_argument();
    let (mut loops, mut blocks, mut repeat, mut last) = (0, 0, None, b'}');
    tokens.chunk_by(|_, &next| is_argument(next)).all(|command| {
        let (before, arguments) = (std::mem::replace(&mut last, command[0]), &command[1..]);
        let (outer_loops, outer_blocks) = repeat.unwrap_or((-1, 0));
        match command[0] {
            b'(' => loops += 1,
            b')' if loops == outer_loops => return false,
            b')' => loops = 0.max(loops - 1),
            b'{' if b"?!".contains(&before) => blocks += 1,
            b'}' if blocks > outer_blocks => blocks -= 1,
            b'[' if repeat.is_none() => repeat = Some((loops, blocks)),
            b']' if repeat.take() == Some((loops, blocks)) => {
                return !arguments.is_empty() && arguments.iter().all(u8::is_ascii_digit);
            }
            other => return !b"{}[]".contains(&other) && !is_argument(other),
        }
        loops <= MAX_LOOPS as i32 && (b"()".contains(&last) || arguments.is_empty())
    }) && (loops, blocks, repeat) == (0, 0, None)
}

/// Every string of the symbols, by length and then in order.
fn strings(symbols: Symbols, max_length: usize) -> impl Iterator<Item = Vec<u8>> {
    (0..=max_length).flat_map(move |length| {
        let mut strings = Strings::new(symbols, length, 0);
        (0..symbols.count().pow(length as u32)).map(move |_| {
            let tokens = strings.tokens.clone();
            strings.advance();
            tokens
        })
    })
}

fn symbol_of(token: u8) -> Symbol {
    Symbol::new(token::character(token).unwrap()).unwrap()
}

/// A few characters of each sort, so that programs of them do something.
fn alphabet() -> impl Strategy<Value = Symbols> {
    let some = |symbols: Symbols, counts| subsequence(Vec::from_iter(symbols), counts);
    let extras =
        ["", "()", "()", "()?", "()&", "()!", "?{}", "!", "?&", "[]2", "[]31", "↔ⓐ", "→←𝟟"];
    let arguments = ["", "7", "6", "67", "𝕀", "7𝕀", "𝟟", "𝟞", "8", "0123", "12", "𝟠"];
    (
        (some(Symbols::PRINTS, 1..=1), some(Symbols::READS, 0..=1)),
        (some(Symbols::ARITHMETIC, 1..=2), some(Symbols::TURNS, 0..=1), some(Symbols::ALL, 0..=2)),
        (select(extras.to_vec()), select(arguments.to_vec())),
    )
        .prop_map(|((a, b), (c, d, e), (extras, arguments))| {
            let chosen = [a, b, c, d, e].concat().into_iter().collect::<Symbols>();
            chosen | Symbols::parse(extras).unwrap() | Symbols::parse(arguments).unwrap()
        })
}

/// So few characters that plain enumeration reaches whole loops, blocks and repeats.
fn tiny_alphabet() -> impl Strategy<Value = Symbols> {
    let cores = [
        "%$()6",
        "%$()7",
        "@~()7",
        "@~()?",
        "%$()!",
        "@~()&6",
        "%()𝕀",
        "%$()𝟟",
        "%$?{}",
        "%$!{}7",
        "%$[]3",
        "@~[]27",
        "%$R78",
        "%$U(0)",
        "%𝕀?R",
        "%$↔ⓐ",
        "%$&?",
        "%$()?{}",
        "%$R𝟟",
        "%$[]2?",
        "%$R()08",
        "%$R()𝟠",
        "%$R?08",
        "%?01𝕀",
        "%&01𝕀",
        "%$()!6",
        "%~123",
        "%()R𝕀",
        "%$→←ⓐ",
    ];
    let operators = Vec::from_iter(Symbols::parse(":+-=<>*/").unwrap());
    (select(cores.to_vec()), subsequence(operators, 1..=2)).prop_map(|(core, operators)| {
        Symbols::parse(core).unwrap() | operators.into_iter().collect()
    })
}

fn inputs() -> impl Strategy<Value = Vec<String>> {
    let sorts = [
        "[01] [01]",
        "[0-8]( [0-8]){0,3}",
        "-?[0-9]{1,2} -?[0-9]",
        "[a-c]{0,9}",
        "[1-4] ?[a-z]{0,3}",
        "9[789]|[0-3]|-1",
    ];
    select(sorts.to_vec()).prop_flat_map(|sort| prop::collection::vec(sort, 1..12))
}

fn start(size: usize) -> Machine {
    Machine::new(&Memory::new(Cube::solved(Size::new(size).unwrap())))
}

/// The sort of case that accepts several outputs.
const ANY: u8 = 6;

/// Cases that a program passes, if it has an end or prints for ever. `sort` chooses their test.
fn cases_of(tokens: &[u8], inputs: &[String], sort: u8, start: &Machine) -> Option<Vec<Case>> {
    const ENOUGH: usize = 14;
    let mut evaluator = Evaluator::new();
    evaluator.load(tokens).ok()?;
    let case = |input: &String| {
        let mut output = Vec::new();
        let end = evaluator.run(&mut start.clone(), input.as_bytes(), &mut output, FEW_CALLS);
        let number = str::from_utf8(&output).ok().and_then(|text| text.parse::<i32>().ok());
        let number = number.filter(|number| number.to_string().as_bytes() == output);
        let expected = match (end, sort, number) {
            (End::OutOfWork, ..) => Expected::Starts(output.get(..ENOUGH)?.to_vec()),
            _ if !end.is_complete() => return None,
            (_, 0, Some(number)) => Expected::Truthy(number != 0),
            (_, 1, Some(number)) => Expected::Numbers(vec![number.into()]),
            (_, 2, _) => Expected::Starts(output[..output.len().min(2)].to_vec()),
            (_, ANY, _) => Expected::Any(vec![[&output[..], b"1"].concat(), b"18".into(), output]),
            _ => Expected::Output(output),
        };
        Some(Case::new(input.clone(), expected))
    };
    inputs.iter().map(case).collect()
}

/// As [`ProptestConfig::cases`], and more if `ODDBALL_PROOF_ROUNDS` gives a factor.
fn config(cases: u32) -> ProptestConfig {
    let factor = std::env::var("ODDBALL_PROOF_ROUNDS").map_or(1, |text| text.parse().unwrap());
    ProptestConfig { max_shrink_iters: 0, ..testing::config(cases * factor) }
}

proptest! {
    #![proptest_config(config(6))]

    /// Every program of an alphabet is run, and what some of them print becomes the cases.
    #[test]
    fn the_search_finds_what_plain_enumeration_finds(
        symbols in prop_oneof![1 => alphabet(), 2 => tiny_alphabet()],
        inputs in inputs(),
        sort in 0..6u8,
        size in select(vec![3, 3, 3, 2, 4, 5]),
        memory in select(vec![0, 1 << 20]),
        newline in select(vec![TrailingNewline::Exact, TrailingNewline::Optional]),
        spaces in any::<bool>(),
    ) {
        const PROGRAMS: usize = 2_200_000;
        const TASKS: usize = 120;
        /// Two tasks in this many have another test than their exact output.
        const OTHER_SORTS: usize = 8;
        let start = start(size);
        let max_length = PROGRAMS.ilog(symbols.count()).min(9) as usize;
        let prints = |tokens: &[u8]| tokens.is_empty() || tokens.iter().any(|it| b"%@".contains(it));
        let programs = strings(symbols, max_length).filter(|it| prints(it) && is_grammatical(it));
        let mut seen = std::collections::HashSet::new();
        let firsts = Vec::from_iter(programs.filter(|program| {
            cases_of(program, &inputs, u8::MAX, &start).is_some_and(|cases| seen.insert(cases))
        }));
        // Most programs are straight, and the rules that could go wrong are mostly about the rest.
        let jumps = |tokens: &&Vec<u8>| tokens.iter().any(|it| b"&?!([".contains(it));
        let (jumping, straight): (Vec<_>, Vec<_>) = firsts.iter().partition(jumps);
        let sample = |all: Vec<_>, count: usize| {
            let stride = all.len().div_ceil(count).max(1);
            all.into_iter().step_by(stride)
        };
        let tasks = sample(jumping, 3 * TASKS / 4).chain(sample(straight, TASKS / 4));
        for (index, program) in tasks.enumerate() {
            let sort = [sort, ANY].get(index % OTHER_SORTS).copied().unwrap_or(u8::MAX);
            let cases = cases_of(program, &inputs, sort, &start).unwrap();
            let Some(problem) = problem(cases, Tolerance { newline, spaces }, size) else { continue };
            let mut enumerator = Tester::new(&problem);
            let plain = firsts.iter().find(|it| passes(&mut enumerator, it, 1));
            let plain = plain.expect("the program itself passes");
            let found = search(&problem, Shard::WHOLE, symbols, plain.len(), memory);
            let context = format!("{} for {:?} over {symbols}", text(plain), &problem.cases[..]);
            let found = found.unwrap_or_else(|| panic!("missed {context}"));
            prop_assert!(is_grammatical(&found), "{}, not {context}", text(&found));
            prop_assert!(passes(&mut enumerator, &found, LONGEST_ROUND), "{context}");
            // The search may run a loop for longer, and so find an earlier program.
            let rank = |tokens: &[u8]| (tokens.len(), Vec::from_iter(tokens.iter().map(|&it| symbol_of(it))));
            prop_assert!(rank(&found) <= rank(plain), "{}, not {context}", text(&found));
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn lanes_do_what_the_evaluator_does(
        symbols in alphabet(),
        picks in prop::collection::vec(prop::collection::vec(any::<prop::sample::Index>(), 1..12), 200),
        inputs in inputs(),
        size in select(vec![3, 3, 2, 4]),
    ) {
        let (symbols, start) = (Vec::from_iter(symbols), start(size));
        let inputs = &inputs[..inputs.len().min(LANES)];
        for picks in picks {
            let code = Vec::from_iter(picks.iter().map(|pick| *pick.get(&symbols)));
            let tokens = Vec::from_iter(code.iter().map(|symbol| symbol.token()));
            // The grammar keeps `&𝕀` and a count of 0 from the lanes.
            let is_kept_out = |pair: &[u8]| {
                pair == b"]0" || pair[0] == b'&' && language::kind(pair[1]) == Kind::Argument(Argument::Integer)
            };
            if !is_grammatical(&tokens) || tokens.windows(2).any(is_kept_out) {
                continue;
            }
            let right = cases_of(&tokens, inputs, u8::MAX, &start);
            let silent = || inputs.iter().map(|input| Case::output(input.clone(), "")).collect();
            let cases = right.clone().unwrap_or_else(silent);
            let problem = problem(cases, TrailingNewline::Exact, size).unwrap();
            let batch = Batch::new(&problem.cases, &Vec::from_iter(0..inputs.len()));
            if Runner::new(&start, &batch).passes(&batch, &code) {
                let is_right = passes(&mut Tester::new(&problem), &tokens, LONGEST_ROUND);
                prop_assert!(is_right, "{} passes {inputs:?}", text(&tokens));
            } else {
                prop_assert!(right.is_none(), "{} fails {inputs:?}", text(&tokens));
            }
        }
    }
}

fn sums() -> Spec {
    let pairs = (0..40).map(|n| (n * n % 53 - 20, n * 7 % 31));
    let cases = pairs.map(|(a, b)| Case::output(format!("{a} {b}"), (a + b).to_string()));
    problem(cases.collect(), TrailingNewline::Exact, 3).unwrap()
}

#[test]
fn shards_together_find_what_a_whole_search_finds() {
    let symbols = Symbols::parse("%$:+-|*R(?) 0678𝕀").unwrap();
    let whole = search(&sums(), Shard::WHOLE, symbols, 6, 1 << 20).unwrap();
    assert_eq!(text(&whole), "$:$+7%");
    let found =
        Vec::from_iter((1..=5).filter_map(|index| {
            search(&sums(), Shard::new(index, 5).unwrap(), symbols, 6, 1 << 20)
        }));
    assert!(found.contains(&whole) && found.len() < 5);
}

#[test]
fn prefixes_that_agree_on_all_but_one_case_are_kept_apart() {
    // Only the last case tells the absolute value from the number itself.
    let cases =
        (1..=100).chain([-3]).map(|n: i32| Case::output(n.to_string(), n.abs().to_string()));
    let problem = problem(cases.collect(), TrailingNewline::Exact, 3).unwrap();
    let found =
        search(&problem, Shard::WHOLE, Symbols::parse("%$<?:+-7").unwrap(), 7, 1 << 20).unwrap();
    assert!(
        found.len() == 7 && Judge::new(problem).examine(&text(&found)).is_ok(),
        "{}",
        text(&found)
    );
}

#[test]
fn narrower_alphabets_find_what_is_beyond_the_whole() {
    let cases = (3..20).map(|n| Case::output(n.to_string(), (n * (n + 1) / 2).to_string()));
    let goal = Goal::cases(Cases::new(cases.collect(), TrailingNewline::Exact).unwrap());
    let mut golfer =
        Golfer::new(goal, &Options { stages: Stages::Exhaustive, ..Options::default() }).unwrap();
    while golfer.best().is_none() {
        assert!(!golfer.is_finished());
        golfer.advance(1);
    }
    let (best, ruled_out) = (golfer.best().unwrap(), golfer.ruled_out().unwrap());
    assert_eq!((best.length, best.proof), (9, None), "{}", best.code);
    assert!(ruled_out.below < 9 && ruled_out.further.iter().any(|narrower| narrower.below == 9));
}

/// Each of these programs needs an exception to some rule.
#[test]
fn programs_that_a_rule_nearly_drops_are_found() {
    let digits = ["", "0", "1", "2 0", "6", "8 3"];
    let numbers = ["3", "1", "7", "12", "5", "2"];
    for (program, characters, inputs) in [
        // A test of a constant keeps `𝕀` from its default.
        ("?1𝕀-%", "%-?1𝕀", &digits),
        ("-&0𝕀%", "%-&0𝕀", &digits),
        // A skip of a constant enters a repeat after its first command.
        ("?[+%-]3", "%-+?[]3", &numbers),
        // Only a turn changes the condition, and only the loop changes the notepad.
        ("$(8-R)%", "%$-R()8", &numbers),
        ("(8R+𝟠)%", "%+R()8𝟠", &numbers),
        // A skip ends the loop, and tests what is changed only after it.
        ("(~?%<?)", "%~<?()", &numbers),
        // The input reaches the output by way of the cube, or of a variable's name.
        ("R𝕀%0", "%R0𝕀", &numbers),
        ("-←𝕀%", "%-←𝕀", &["97", "5", "122", "123", "", "100"]),
    ] {
        let tokens = Vec::from_iter(program.chars().map(token::of));
        let cases =
            cases_of(&tokens, &inputs.map(String::from), u8::MAX, &start(3)).expect(program);
        let problem = problem(cases, TrailingNewline::Exact, 3).unwrap();
        let symbols = Symbols::parse(characters).unwrap();
        let mut enumerator = Tester::new(&problem);
        let mut programs = strings(symbols, tokens.len()).filter(|it| is_grammatical(it));
        let plain = programs.find(|it| passes(&mut enumerator, it, 1)).unwrap();
        for memory in [0, 1 << 20] {
            let found = search(&problem, Shard::WHOLE, symbols, tokens.len(), memory);
            assert_eq!(found.as_deref().map(text), Some(text(&plain)), "{program}");
        }
    }
}

#[test]
fn a_repeat_may_have_any_count_that_the_length_allows() {
    let symbols = Symbols::parse("%-[]0123456789").unwrap();
    for (output, code) in [
        ("0".repeat(101), "[%]101"),
        ("0".repeat(70_001), "[%]70001"),
        ("1987".into(), "[-]1987%"),
        ("0".repeat(113) + "1", "[%]113-%"),
    ] {
        let problem = problem(vec![Case::output("", output)], TrailingNewline::Exact, 3).unwrap();
        let found = search(&problem, Shard::WHOLE, symbols, code.len(), 1 << 20).unwrap();
        assert_eq!(text(&found), code);
    }
}
