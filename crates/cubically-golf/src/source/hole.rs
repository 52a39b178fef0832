//! A template's hole as a function: from what memory holds there to the notepad that it must leave.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use oddball_cubically::cases::{Case, Cases, Matcher, Tolerance};
use oddball_cubically::language::Parts;
use oddball_cubically::{Io, Memory, Options, Stepper, Template};
use oddball_cubically_ir::commands::{Builder, Commands, Node, Operation, Variable};
use oddball_cubically_ir::lower::{Argument, lower_fragment};
use oddball_cubically_ir::statements::{Interpreter, Program, number};

use crate::spec::Spec;

/// The steps from one visit of the hole to the next. A wrong value may start a loop that never ends.
const STEPS_BETWEEN_VISITS: u64 = 10_000;
/// The steps of all trials together: about a tenth of a second.
const MAX_STEPS: u64 = 3_000_000;
/// The steps of the template on one similar input, of which there may be thousands.
const MAX_SAMPLE_STEPS: u64 = 100_000;

/// The only hole of a template.
pub(crate) struct Hole {
    /// It stands at the template's start.
    start: Stepper,
    offset: usize,
    commands: Commands,
    /// What the hole's value may depend on. The notepad counts as the variable `kept`.
    arguments: Vec<Argument>,
    kept: Variable,
    spare: Vec<Variable>,
}

/// A run of the template, which has come to the hole or to its end.
#[derive(Clone)]
struct Run<'a> {
    stepper: Stepper,
    input: &'a [u8],
    matcher: Matcher<'a>,
    printed: usize,
}

impl Hole {
    /// The hole with cases for it, if some value at each visit lets the template pass the spec's.
    pub(crate) fn observe(template: &Template, spec: &Spec) -> Option<(Hole, Cases)> {
        let [span] = &Vec::from_iter(template.holes())[..] else { return None };
        let commands = Commands::read(template).ok()?;
        let used = commands.nodes().fold(Parts::NONE, |all, node| match node {
            Node::Do(it) if *it != Operation::Hole => all | it.effect().reads | it.effect().writes,
            _ => all,
        });
        let mut spare = Vec::from_iter(Variable::among(Parts::VARIABLES - used));
        let kept = spare.pop()?;
        let variables = Variable::among(used).chain([kept]).map(Argument::Variable);
        let options = Options { memory: spec.start.memory.clone(), ..Options::default() };
        let mut hole = Hole {
            start: Stepper::new(template.with_holes(), options),
            offset: span.start,
            commands,
            arguments: [Argument::Input].into_iter().chain(variables).collect(),
            kept,
            spare,
        };
        let visits = hole.visits(&spec.given())?;
        // A constant says nothing, and neither does a copy of another argument.
        let mut columns = BTreeMap::new();
        for &argument in &hole.arguments {
            let column = Vec::from_iter(visits.iter().map(|it| hole.value(argument, &it.0)));
            columns.entry(column).or_insert(argument);
        }
        columns.retain(|column, _| column.iter().any(|&value| value != column[0]));
        hole.arguments.retain(|argument| columns.values().any(|it| it == argument));
        let case = |(memory, value): &(_, i32)| Case::output(hole.input(memory), value.to_string());
        let cases = Cases::new(visits.iter().map(case).collect(), Tolerance::default()).ok()?;
        (!hole.arguments.is_empty()).then_some((hole, cases))
    }

    /// The template with an optimised rule for its cases in the hole, in a few ways. Each has an
    /// estimate of the bytes in the hole.
    pub(super) fn filled(&self, rule: &Program, max_steps: u64) -> Vec<(usize, Commands)> {
        let fragments = lower_fragment(rule, &self.arguments, &self.spare, max_steps);
        // The store is dead code unless the notepad is an argument.
        let keeping = Builder::new().store(self.kept).push(Operation::Hole).finish();
        let Some(outer) = self.commands.filled(&keeping) else { return Vec::new() };
        let filled =
            fragments.iter().map(|it| Some((it.bytes as usize, outer.filled(&it.commands)?)));
        filled.flatten().collect()
    }

    /// Whether a rule has a value at every visit, on an input that is quick to run.
    pub(super) fn is_served(
        &self,
        rule: &mut Interpreter,
        mut input: &[u8],
        max_steps: u64,
    ) -> bool {
        let mut stepper = self.start.clone();
        while stepper.steps() < MAX_SAMPLE_STEPS && self.go_on(&mut stepper, &mut input).is_some() {
            if stepper.is_finished() {
                return true;
            }
            let output = rule.run(self.input(stepper.memory()).as_bytes(), max_steps);
            let Some(value) = output.ok().and_then(number) else { break };
            stepper.set_notepad(value);
        }
        false
    }

    /// What a rule for the hole stands for.
    pub(super) fn comment(&self) -> String {
        let name = |argument: &Argument| match *argument {
            Argument::Input => "location 7".into(),
            Argument::Variable(variable) if variable == self.kept => "the notepad".into(),
            Argument::Variable(variable) => variable.to_string(),
        };
        let names = Vec::from_iter(self.arguments.iter().map(name)).join(", then ");
        format!("The hole: it reads {names}, and its result goes in the notepad.")
    }

    /// The memory and the value at each visit, on as many cases as there is time for.
    fn visits(&self, cases: &Cases) -> Option<Vec<(Memory, i32)>> {
        let mut order =
            Vec::from_iter(cases.iter().map(|case| case.expected.example()).enumerate());
        order.sort_by_key(|(_, output)| output.len());
        let (mut visits, mut steps) = (Vec::new(), 0);
        for (index, output) in order {
            let words = output.split(|&byte| !byte.is_ascii_digit() && byte != b'-');
            let numbers = words.filter_map(number).filter(|&it| u8::try_from(it).is_err());
            let values = Vec::from_iter((0..=u8::MAX).map(i32::from).chain(numbers));
            let (input, matcher) = (&cases[index].input[..], cases.matcher(index));
            let run = Run { stepper: self.start.clone(), input, matcher, printed: 0 };
            let mut run = self.next(run, &mut steps)?;
            while !run.stepper.is_finished() && !run.matcher.is_satisfied() {
                if steps > MAX_STEPS {
                    return Some(visits);
                }
                let trials = values.iter().filter_map(|&value| {
                    let mut trial = run.clone();
                    trial.stepper.set_notepad(value);
                    let next = self.next(trial, &mut steps)?;
                    Some((value, next))
                });
                // The value is the first of those that get furthest.
                let (value, next) = trials.min_by_key(|(_, next)| Reverse(next.printed))?;
                visits.push((run.stepper.memory().clone(), value));
                run = next;
            }
            // Otherwise the hole itself must read.
            run.input.trim_ascii().is_empty().then_some(())?;
        }
        Some(visits)
    }

    /// The run at its next visit or at its end, unless it has gone wrong. It adds up its `steps`.
    fn next<'a>(&self, mut run: Run<'a>, steps: &mut u64) -> Option<Run<'a>> {
        let before = run.stepper.steps();
        let output = self.go_on(&mut run.stepper, &mut run.input);
        *steps += run.stepper.steps() - before;
        run.printed += output.as_ref()?.len();
        let is_right = run.matcher.push_all(&output?);
        (is_right && (!run.stepper.is_finished() || run.matcher.is_complete())).then_some(run)
    }

    /// Runs to just after the hole, or to the end, and gives what is printed.
    fn go_on(&self, stepper: &mut Stepper, input: &mut &[u8]) -> Option<Vec<u8>> {
        let mut output = Vec::new();
        for _ in 0..STEPS_BETWEEN_VISITS {
            let is_hole = stepper.next_offset() == Some(self.offset);
            stepper.run(&mut Io::new(input, &mut output), 1).ok().map(drop)?;
            if is_hole || stepper.is_finished() {
                return Some(output);
            }
        }
        None
    }

    fn value(&self, argument: Argument, memory: &Memory) -> i32 {
        match argument {
            Argument::Input => memory.input,
            Argument::Variable(variable) if variable == self.kept => memory.notepad,
            Argument::Variable(variable) => memory.variables[variable.index()],
        }
    }

    /// The arguments as a rule reads them.
    fn input(&self, memory: &Memory) -> String {
        Vec::from_iter(self.arguments.iter().map(|&it| self.value(it, memory).to_string()))
            .join("\n")
    }
}
