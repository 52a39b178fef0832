//! Functions that call themselves, which become functions of the statements.
//!
//! The entry is a join like the top of a loop. Arguments that never change stay where they are,
//! and globals that the function changes are passed in and returned.

use std::rc::Rc;

use oddball_cubically_ir::statements::{Expression, FunctionId, StatementKind};

use super::call;
use super::context::Context;
use super::header::Header;
use super::scope::Frame;
use super::shape::Shape;
use super::stop::{Flow, Stop};
use super::value::{Closure, Serial, Value};

/// A recursive function whose body is being translated.
pub(super) struct Recursion {
    pub id: FunctionId,
    frame: Rc<Frame>,
    guess: Guess,
    /// Whether the guess has changed in this attempt.
    widened: bool,
    /// The fillings of its own arrays so far, which any call of it writes over.
    pub fillings: Vec<Serial>,
}

#[derive(Clone)]
struct Guess {
    header: Header,
    arguments: Shape,
    result: Shape,
}

/// A function whose body has been translated.
#[derive(Clone)]
pub(super) struct Defined {
    id: FunctionId,
    guess: Guess,
}

impl Defined {
    /// Whether it changes nothing outside it, and takes and gives only numbers.
    pub(super) fn stands_alone(&self) -> bool {
        let Guess { header, arguments, result } = &self.guess;
        header.is_empty() && arguments.is_plain() && result.is_plain()
    }
}

/// Whether the body of `closure` is being translated.
pub(super) fn is_open(cx: &Context, closure: &Closure) -> bool {
    cx.recursions.iter().any(|open| call::is_call_of(&open.frame, closure))
}

pub(super) fn call(cx: &mut Context, closure: &Closure, arguments: Vec<Value>) -> Flow<Value> {
    let arguments = Value::tuple(arguments);
    match cx.recursions.iter().rposition(|open| call::is_call_of(&open.frame, closure)) {
        None => {
            let shape = Shape::new(&"argument".into(), Some(arguments.clone()));
            let (Defined { id, guess }, values) = define(cx, closure, shape, &arguments)?;
            emit_call(cx, id, &guess, values, &arguments)
        }
        Some(at) if at + 1 == cx.recursions.len() => {
            let guess = widen(cx, &arguments, |guess| (&mut guess.header, &mut guess.arguments))?;
            let values = guess.header.pack(cx, Some((&guess.arguments, &arguments)), false)?;
            Rc::make_mut(&mut cx.state.spent).extend(&cx.recursions[at].fillings);
            emit_call(cx, cx.recursions[at].id, &guess, values, &arguments)
        }
        Some(_) => Err(cx.refuse(
            "two functions that each call themselves also call each other",
            "make them one function, with an argument that says which it is",
        )),
    }
}

/// Returns from the function.
pub(super) fn leave(cx: &mut Context, value: Value) -> Stop {
    let result =
        widen(cx, &value, |guess| (&mut guess.header, &mut guess.result)).and_then(|guess| {
            let values = guess.header.pack(cx, Some((&guess.result, &value)), false)?;
            cx.emit(StatementKind::Return(values));
            Ok(())
        });
    result.err().unwrap_or(Stop::Diverged)
}

/// Makes the guess cover the state and `value`. If it did not, this path is left to the next attempt.
fn widen(
    cx: &mut Context,
    value: &Value,
    part: fn(&mut Guess) -> (&mut Header, &mut Shape),
) -> Flow<Guess> {
    if cx.constant_only.is_some() {
        return Err(Stop::NotConstant);
    }
    let at = cx.recursions.len() - 1;
    let mut guess = cx.recursions[at].guess.clone();
    let (header, shape) = part(&mut guess);
    let widened = header.widen(cx, Some((shape, value)))?;
    let open = &mut cx.recursions[at];
    open.widened |= widened;
    open.guess = guess.clone();
    if open.widened { Err(Stop::Diverged) } else { Ok(guess) }
}

/// Calls a function that [stands alone](Defined::stands_alone).
pub(super) fn call_again(cx: &mut Context, defined: &Defined, arguments: &Value) -> Flow<Value> {
    let Defined { id, guess } = defined;
    let values = guess.header.pack(cx, Some((&guess.arguments, arguments)), true)?;
    emit_call(cx, *id, guess, values, arguments)
}

/// Translates the body, from a first guess at the arguments. Gives the values for the first call.
pub(super) fn define(
    cx: &mut Context,
    closure: &Closure,
    shape: Shape,
    arguments: &Value,
) -> Flow<(Defined, Vec<Expression>)> {
    if cx.constant_only.is_some() {
        return Err(Stop::NotConstant);
    }
    let function = &closure.function;
    let (id, snapshot) = (cx.program.add_function(&function.name, function.span), cx.snapshot());
    let mut guess = Guess {
        header: Header::new(cx),
        arguments: shape,
        result: Shape::new(&"result".into(), None),
    };
    loop {
        guess.header.prepare(cx)?;
        guess.header.widen(cx, Some((&mut guess.arguments, arguments)))?;
        let values = guess.header.pack(cx, Some((&guess.arguments, arguments)), true)?;
        let (state, counters) = (cx.state.clone(), std::mem::take(&mut cx.counters));
        let scope = call::enter(cx, closure, None, None);
        let frame = scope.frame.clone();
        cx.recursions.push(Recursion {
            id,
            frame,
            guess: guess.clone(),
            widened: false,
            fillings: Vec::new(),
        });

        let (parameters, inner) = guess.header.unpack(cx, Some(&guess.arguments));
        cx.aliases.frozen.extend(cx.aliases.copies_since(scope.frame.serial));
        let inner = if let Value::Tuple(inner) = inner { inner.to_vec() } else { Vec::new() };
        let (body, stop) = cx.nested(|cx| match call::run(cx, scope, inner) {
            Ok(none) => leave(cx, none),
            Err(stop) => stop,
        });

        let attempt = cx.recursions.pop().expect("it was pushed above");
        (cx.state, cx.counters, guess) = (state, counters, attempt.guess);
        if !matches!(stop, Stop::Diverged) {
            return Err(stop);
        }
        if !attempt.widened {
            cx.program[id].parameters = parameters;
            cx.program[id].body = body;
            return Ok((Defined { id, guess }, values));
        }
        cx.restore(&snapshot);
    }
}

fn emit_call(
    cx: &mut Context,
    function: FunctionId,
    guess: &Guess,
    values: Vec<Expression>,
    arguments: &Value,
) -> Flow<Value> {
    let first_copy = cx.serial();
    let (results, value) = guess.header.unpack(cx, Some(&guess.result));
    let mut passed = Vec::new();
    arguments.lists(&mut passed);
    cx.aliases.extend_since(first_copy, &passed);
    cx.program[function].results = results.len();
    cx.emit(StatementKind::Call { function, arguments: values, results });
    if guess.result.is_empty() { Err(cx.raise("this call never returns")) } else { Ok(value) }
}
