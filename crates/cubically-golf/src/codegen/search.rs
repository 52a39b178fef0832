//! The search for a template, as the golfer sees it. The compiler takes turns with the shrinker
//! wherever an answer can be tested in full: on cases, or if the template reads nothing.

use std::sync::{Mutex, PoisonError};

use super::Drafts as Compiler;
use super::check::{self, Sample};
use crate::run::judge::{Judge, with_sure_end};
use crate::run::options::{GolfError, Options};
use crate::run::search::Search;
use crate::run::task::{Meter, Stage};
use crate::search::cases::CasesSearch;
use crate::search::peephole::{self, Subject};
use crate::search::text::TextSearch;
use crate::spec::problem::Problem;
use crate::spec::start::Start;
use oddball_cubically::cases::{Cases, TrailingNewline};
use oddball_cubically::{Program, Template, codepage};

/// The code round holes is compiled this widely, which takes a moment, before they are filled.
const WIDTH_ROUND_HOLES: usize = 243;
/// The compiler gains more than the shrinker does from a program that it has just written.
const COMPILER_SHARE: u64 = 2;

pub(crate) struct TemplateSearch {
    start: Start,
    /// The first answer, unless there are holes.
    first: Option<Vec<u8>>,
    /// The run takes it.
    compiler: Mutex<Option<Compiler>>,
    test: Test,
    /// The text golfer, for a template that does little but print its texts.
    spelling: Option<TextSearch>,
    width: usize,
    max_states: u64,
}

/// What an answer must do.
enum Test {
    /// Agree with the template on every input, of which these are some.
    Samples(Vec<Sample>),
    /// Print what the template always does.
    Text(Sample),
    Cases(Box<CasesSearch>, Problem),
}

impl TemplateSearch {
    pub(crate) fn new(
        template: &Template,
        cases: Option<Cases>,
        options: &Options,
    ) -> Result<TemplateSearch, GolfError> {
        let start = Start::new(options)?;
        let test = match cases {
            Some(cases) => Test::Cases(
                Box::new(CasesSearch::new(cases.clone(), options)?),
                Problem::new(cases, options)?,
            ),
            None if options.from.is_some() => {
                let reason = "without cases, nothing shows that it agrees with the template".into();
                return Err(GolfError::FromFails { case: None, reason });
            }
            None => {
                let program = template.program().map_err(|error| {
                    let message = "a template with a hole needs cases";
                    let help = "the hole becomes any code that makes them pass";
                    GolfError::HoleWithoutCases(
                        oddball_cubically::SyntaxError::new(message, error.span).with_help(help),
                    )
                })?;
                match check::samples(&program, &start) {
                    mut one if check::is_self_contained(&program) && one[0].has_ended => {
                        Test::Text(one.remove(0))
                    }
                    samples => Test::Samples(samples),
                }
            }
        };
        let compiler = oddball_cubically_ir::commands::Commands::read(template)
            .and_then(|commands| Compiler::new(&commands, &start))
            .map_err(GolfError::Uncompilable)?;
        let first = (!template.has_holes()).then(|| with_sure_end(compiler.best()));
        let decode = |first: &Vec<u8>| {
            codepage::decode(first).expect("the compiler writes only the code page")
        };
        let code = first.as_ref().map(decode);
        if let Some(error) =
            code.as_ref().and_then(|code| check::lasting_difference(template, code, options.size))
        {
            return Err(GolfError::Uncompilable(error));
        }
        if let (Test::Cases(_, problem), Some(code)) = (&test, code) {
            problem.check(&code).map_err(|error| match error {
                GolfError::FromFails { case: Some(case), reason } => {
                    GolfError::TemplateFails { case, reason }
                }
                other => other,
            })?;
        }
        let spelling = match &test {
            Test::Text(Sample { printed, .. }) if printed.len() <= template.source().len() => {
                Some(TextSearch::new(printed.clone(), options)?)
            }
            _ => None,
        };
        let (compiler, max_states) = (Mutex::new(Some(compiler)), options.max_states());
        Ok(TemplateSearch {
            start,
            first,
            compiler,
            test,
            spelling,
            width: options.width,
            max_states,
        })
    }

    async fn compile(&self, mut compiler: Compiler, judge: &Judge, meter: &mut Meter) {
        let offer = |code: &[u8]| match self.test {
            // A shorter program may take more steps than a case allows.
            Test::Cases(..) => drop(judge.consider_tokens(code)),
            Test::Text(_) | Test::Samples(_) => judge.offer(code),
        };
        while compiler.widen(self.width, offer, meter).await {}
    }

    async fn fill_holes(
        &self,
        mut compiler: Compiler,
        problem: &Problem,
        judge: &Judge,
        meter: &mut Meter,
    ) {
        while compiler.widen(self.width.min(WIDTH_ROUND_HOLES), |_| {}, meter).await {}
        let (subject, code) = (&Subject::of_cases(problem), compiler.best());
        let fill = Stage::new(1, meter, |mut meter| async move {
            peephole::fill(subject, code, judge, &mut meter).await;
        });
        meter.take_turns(vec![fill], |spent| spent >= self.max_states).await;
    }

    async fn shrink(&self, judge: &Judge, meter: &mut Meter) {
        match &self.test {
            Test::Samples(_) => {}
            Test::Text(sample) => {
                let subject =
                    Subject::of_text(&self.start, &sample.printed, TrailingNewline::Exact);
                peephole::search(&subject, self.max_states, judge, meter).await;
            }
            Test::Cases(search, _) => search.run(judge, meter).await,
        }
    }
}

impl Search for TemplateSearch {
    fn accepts(&self, code: &str) -> bool {
        let Ok(answer) = Program::parse(code) else { return false };
        match &self.test {
            Test::Samples(samples) => {
                samples.iter().all(|sample| sample.is_met_by(&answer, &self.start))
            }
            Test::Text(sample) => {
                check::is_self_contained(&answer)
                    && sample.is_met_by(&answer, &self.start)
                    && self.start.run(code).is_some_and(|(printed, _)| printed == sample.printed)
            }
            Test::Cases(search, _) => search.accepts(code),
        }
    }

    fn first_answer(&self) -> Option<Vec<u8>> {
        self.first.clone()
    }

    async fn run(&self, judge: &Judge, meter: &mut Meter) {
        let compiler = self.compiler.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Some(compiler) = compiler else { return };
        let mut stages = Vec::new();
        match (&self.test, &self.first) {
            (Test::Cases(_, problem), None) => {
                self.fill_holes(compiler, problem, judge, meter).await
            }
            _ => stages.push(Stage::new(COMPILER_SHARE, meter, |mut meter| async move {
                self.compile(compiler, judge, &mut meter).await;
            })),
        }
        if let Some(search) = &self.spelling {
            stages.push(Stage::new(COMPILER_SHARE, meter, |mut meter| async move {
                search.run(judge, &mut meter).await;
            }));
        }
        if judge.best_length().is_some() {
            stages.push(Stage::new(1, meter, |mut meter| async move {
                self.shrink(judge, &mut meter).await
            }));
        }
        meter.take_turns(stages, |_| judge.is_settled()).await;
    }
}
