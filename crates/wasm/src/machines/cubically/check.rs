//! What can be said of the code without running it: help, warnings, the score and the post.

use oddball_cubically::{Template, answer, codepage, language};
use oddball_link::Cubically;
use oddball_wasm::cubically as work;
use oddball_wasm::post::{self, Answer};
use oddball_wasm::problem::{self, Outcome, Problem, Remark, Span};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

/// An editor with more marks than this is no more helpful.
const MAX_WARNINGS: usize = 100;

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LanguageSymbol {
    character: char,
    name: String,
    byte: u8,
    group: &'static str,
    is_argument: bool,
    summary: &'static str,
    default_argument: Option<i32>,
    example: SymbolExample,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SymbolExample {
    code: &'static str,
    input: &'static str,
    output: &'static str,
}

#[wasm_bindgen(js_name = cubicallySymbols)]
pub fn symbols() -> Outcome<Vec<Ts<LanguageSymbol>>> {
    problem::list(language::symbols().map(|symbol| {
        let entry = symbol.entry();
        let language::Example { code, input, output, .. } = entry.example();
        LanguageSymbol {
            character: symbol.character(),
            name: symbol.name(),
            byte: symbol.byte(),
            group: entry.group().title(),
            is_argument: entry.group() == language::Group::Argument,
            summary: entry.summary(),
            default_argument: entry.default_argument(),
            example: SymbolExample { code, input, output },
        }
    }))
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Check {
    score: usize,
    in_code_page: bool,
    /// The side of the starting cube, wherever that comes from.
    size: usize,
    /// Whether the code has literals, though the work does not say that it is a template.
    seems_template: bool,
    warnings: Vec<Remark>,
    error: Option<Problem>,
}

#[wasm_bindgen(js_name = cubicallyCheck)]
pub fn check(work: Ts<Cubically>) -> Outcome<Ts<Check>> {
    let work = work.to_rust()?;
    let code = &work.code;
    let start = work::memory(&work).unwrap_or_default();
    // A template with a hole is no program yet, but it is no error either.
    let checked = match work.template {
        true => work::template(&work).map(|template| template.check(start.cube.size())),
        false => work::program(&work).map(|program| program.check_from(&start.cube)),
    };
    let (warnings, error) = match checked {
        Ok(warnings) => (warnings, None),
        Err(problem) => (Vec::new(), Some(problem)),
    };
    let warnings = warnings.iter().take(MAX_WARNINGS).map(|warning| Remark {
        message: problem::with_help(warning, warning.help.as_deref()),
        span: Some(Span::new(code, &warning.span)),
    });
    let check = Check {
        score: codepage::score(code),
        in_code_page: codepage::covers(code),
        size: start.cube.size().get(),
        seems_template: !work.template && Template::check_is_compiled(code).is_err(),
        warnings: warnings.collect(),
        error,
    };
    Ok(check.into_ts()?)
}

#[wasm_bindgen(js_name = cubicallyAnswer)]
pub fn answer(work: Ts<Cubically>, link: Option<String>) -> Outcome<Ts<Answer>> {
    let work = work.to_rust()?;
    if work.template {
        return Err(Problem::general("a template is not an answer until it is compiled"));
    }
    work::check_is_plain(&work)?;
    let start = work::memory(&work)?;
    let mut post = post::cubically(&work.code, &work.input, &start);
    if let Some(cases) = work::cases(&work).ok().filter(|_| work::has_cases(&work)) {
        post = answer::with_cases(post, &work.code, &start, &cases);
    }
    post::answer(post, link)
}
