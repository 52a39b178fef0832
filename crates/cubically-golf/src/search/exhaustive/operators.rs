//! Code that is written out once for each operator, with the operator as a constant. Each copy then
//! has no branches, and a loop over lanes compiles to vector instructions.

/// Evaluates an expression for the operator in a variable.
macro_rules! with_operator {
    ($operator:ident => $body:expr) => {
        $crate::search::exhaustive::operators::with_all_names!(with_operator, $operator => $body)
    };
    ($operator:ident => $body:expr; $($name:ident)*) => {
        match $operator {
            $(Operator::$name => {
                let $operator = Operator::$name;
                $body
            })*
        }
    };
}

/// Runs a block for every operator.
macro_rules! for_each_operator {
    ($operator:ident => $body:expr) => {
        $crate::search::exhaustive::operators::with_all_names!(for_each_operator, $operator => $body)
    };
    ($operator:ident => $body:expr; $($name:ident)*) => {{
        $(let $operator = Operator::$name; $body;)*
    }};
}

/// The `match` above fails to build if a name is missing here.
macro_rules! with_all_names {
    ($macro:ident, $operator:ident => $body:expr) => {
        $macro!($operator => $body; Add Subtract Multiply Divide Remainder Power Equal Less Greater
            Or Xor And ShiftLeft ShiftRight Set)
    };
}

pub(super) use for_each_operator;
pub(super) use with_all_names;
pub(super) use with_operator;
