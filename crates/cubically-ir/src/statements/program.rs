//! A whole program, and the things that its statements name.

use std::ops::{Index, IndexMut};

use super::{Block, Statement};
use crate::range::Range;

/// A stretch of the source, as offsets in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// Where it starts.
    pub start: usize,
    /// Just after its end.
    pub end: usize,
}

/// The name of a loop or a labelled block. No two in a program have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub u32);

/// An integer variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable {
    /// For people to read. It need not be unique.
    pub name: String,
    /// The function that alone uses it, each call having its own. `None` for a global.
    pub owner: Option<FunctionId>,
}

/// An array of integers. All arrays are global.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Array {
    /// For people to read, also in the error that asks for a bound.
    pub name: String,
    /// Where it is made.
    pub span: Span,
    /// The variable that holds its length, if one does. This is a promise that a cell at or beyond
    /// the length is not read before it is stored again, so that a `For` from 0 to the length which
    /// asserts something of each cell has asserted it of the whole array.
    pub length: Option<VariableId>,
    /// No run in the domain uses this cell or a later one. Range analysis finds it.
    pub capacity: Option<u32>,
    /// Holds every value that is stored in it. Range analysis narrows it.
    pub values: Range,
}

/// A constant list of integers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Its entries.
    pub entries: Vec<i32>,
}

/// A function from integers to integers. It may call itself, and use globals and arrays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Function {
    /// For people to read.
    pub name: String,
    /// Where it is defined.
    pub span: Span,
    /// Variables that it owns.
    pub parameters: Vec<VariableId>,
    /// How many values it returns. Unless that is 0, reaching its end is outside the domain.
    pub results: usize,
    /// What it does.
    pub body: Block,
}

/// A program. Index it with an id to get a variable, an array, a table or a function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    /// What runs.
    pub main: Block,
    /// Its variables. Some may be unused.
    pub variables: Vec<Variable>,
    /// Its arrays. Some may be unused.
    pub arrays: Vec<Array>,
    /// Its tables. Some may be unused.
    pub tables: Vec<Table>,
    /// Its functions. Some may be unused.
    pub functions: Vec<Function>,
    /// How many labels have been given out.
    pub labels: u32,
}

macro_rules! id {
    ($id:ident, $item:ident, $list:ident) => {
        #[doc = concat!("A place in [`Program::", stringify!($list), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $id(pub u32);

        impl $id {
            /// The place, to index with.
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for Program {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$id> for Program {
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.index()]
            }
        }
    };
}

id!(VariableId, Variable, variables);
id!(ArrayId, Array, arrays);
id!(TableId, Table, tables);
id!(FunctionId, Function, functions);

impl Program {
    /// Adds a variable, which is global if it has no owner.
    pub fn add_variable(&mut self, name: &str, owner: Option<FunctionId>) -> VariableId {
        let name = name.to_owned();
        self.variables.push(Variable { name, owner });
        VariableId(self.variables.len() as u32 - 1)
    }

    /// Adds an array, of a capacity that is yet to be found.
    pub fn add_array(&mut self, name: &str, length: Option<VariableId>, span: Span) -> ArrayId {
        self.arrays.push(Array {
            name: name.to_owned(),
            span,
            length,
            capacity: None,
            values: Range::ALL,
        });
        ArrayId(self.arrays.len() as u32 - 1)
    }

    /// Adds a table.
    pub fn add_table(&mut self, entries: Vec<i32>) -> TableId {
        self.tables.push(Table { entries });
        TableId(self.tables.len() as u32 - 1)
    }

    /// Adds a function with no parameters, results or body yet.
    pub fn add_function(&mut self, name: &str, span: Span) -> FunctionId {
        self.functions.push(Function { name: name.to_owned(), span, ..Function::default() });
        FunctionId(self.functions.len() as u32 - 1)
    }

    /// Gives out a new label.
    pub fn add_label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    /// The main block, and then the body of each function.
    pub fn bodies(&self) -> impl Iterator<Item = &Block> {
        std::iter::once(&self.main).chain(self.functions.iter().map(|f| &f.body))
    }

    /// The main block, and then the body of each function, to change.
    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut Block> {
        std::iter::once(&mut self.main).chain(self.functions.iter_mut().map(|f| &mut f.body))
    }

    /// Visits every statement, each before those within it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Statement)) {
        self.bodies().flatten().for_each(|s| s.walk(visit));
    }

    /// Visits every statement to change it, each before those within it.
    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Statement)) {
        self.bodies_mut().flatten().for_each(|s| s.walk_mut(visit));
    }
}
