//! The semantic tree: a module whose names are resolved, types checked and constants folded.
//!
//! Every value is 32 bits, with 0 and 1 for the booleans. What other modules own is referred to by
//! its symbol, so a tree can be cached and later linked with any others.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::syntax::{Binary, Parameter, Type, Unary};

/// The name of a global variable or a procedure in the whole program: `Maths.Gcd`.
pub type Symbol = String;

pub type Exports = BTreeMap<String, Meaning>;

#[derive(Serialize, Deserialize)]
pub struct Module {
    pub exports: Exports,
    pub globals: Vec<Symbol>,
    pub procedures: Vec<Procedure>,
    pub body: Procedure,
}

/// What a name stands for.
#[derive(Clone, Serialize, Deserialize)]
pub enum Meaning {
    Constant(i32, Type),
    Variable(Place, Type),
    Procedure(Symbol, Signature),
    Print { ends_line: bool },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub returns: Option<Type>,
}

/// As in `(VAR INTEGER, BOOLEAN): INTEGER`.
impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |it: &Parameter| format!("{}{}", if it.by_reference { "VAR " } else { "" }, it.of_type);
        write!(f, "({})", Vec::from_iter(self.parameters.iter().map(shown)).join(", "))?;
        self.returns.map_or(Ok(()), |of_type| write!(f, ": {of_type}"))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Procedure {
    pub symbol: Symbol,
    /// Its name in the source.
    pub span: Range<usize>,
    /// The first so many locals are parameters.
    pub parameter_count: usize,
    pub locals: Vec<Local>,
    pub body: Vec<Statement>,
    pub result: Option<Expr>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Local {
    Value,
    /// A value that some call takes by reference, so that it needs an address.
    Lent,
    Reference,
}

/// An index into [`Procedure::locals`].
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct LocalId(pub usize);

#[derive(Clone, Serialize, Deserialize)]
pub enum Place {
    Global(Symbol),
    Local(LocalId),
}

#[derive(Serialize, Deserialize)]
pub enum Statement {
    Assign(Place, Expr),
    Call(Call),
    Print(Vec<Printed>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    While(Expr, Vec<Statement>),
}

#[derive(Serialize, Deserialize)]
pub enum Printed {
    Text(String),
    Value(Expr),
}

#[derive(Serialize, Deserialize)]
pub struct Call {
    pub procedure: Symbol,
    pub arguments: Vec<Argument>,
}

#[derive(Serialize, Deserialize)]
pub enum Argument {
    Value(Expr),
    Reference(Place),
}

#[derive(Serialize, Deserialize)]
pub struct Expr {
    pub kind: ExprKind,
    pub of_type: Type,
    pub span: Range<usize>,
}

#[derive(Serialize, Deserialize)]
pub enum ExprKind {
    Constant(i32),
    Read(Place),
    Call(Call),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn constant(&self) -> Option<i32> {
        match self.kind {
            ExprKind::Constant(value) => Some(value),
            _ => None,
        }
    }
}
