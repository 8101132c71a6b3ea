//! The syntax tree, which every front end builds and no later pass ties to one language.
//!
//! The constructors keep it shallower than [`NESTING_LIMIT`], so later passes may recurse.

use std::fmt;

use muskox::Span;
use serde::{Deserialize, Serialize};

/// How deep expressions, and how deep statements, may nest.
pub const NESTING_LIMIT: usize = 500;

/// The module that every other one imports without saying so.
pub const SYSTEM: &str = "System";

#[derive(Clone, Default)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

/// A name, and perhaps the module that exports it.
pub struct Path {
    pub module: Option<Name>,
    pub name: Name,
}

impl Path {
    pub fn span(&self) -> Span {
        self.module.as_ref().map_or(self.name.span, |module| module.span.cover(self.name.span))
    }
}

#[derive(Default)]
pub struct Module {
    pub imports: Vec<Name>,
    pub procedures: Vec<Procedure>,
    pub block: Block,
}

/// What a module and a procedure have in common.
#[derive(Default)]
pub struct Block {
    pub name: Name,
    pub constants: Vec<(Declared, Expr)>,
    pub variables: Vec<(Declared, Type)>,
    pub body: Vec<Statement>,
    /// The name once more, in a language that repeats it.
    pub end_name: Option<Name>,
}

pub struct Declared {
    pub name: Name,
    pub is_exported: bool,
}

pub struct Procedure {
    pub is_exported: bool,
    pub parameters: Vec<(Name, Parameter)>,
    pub returns: Option<Type>,
    pub block: Block,
    pub result: Option<Expr>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Parameter {
    pub of_type: Type,
    pub by_reference: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Type {
    Integer,
    Boolean,
}

impl Type {
    /// A value of this type, as Oberon00 writes it.
    pub fn show(self, value: i32) -> String {
        match self {
            Type::Integer => value.to_string(),
            Type::Boolean => (value != 0).to_string().to_uppercase(),
        }
    }
}

/// As Oberon00 writes it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Integer => "INTEGER",
            Type::Boolean => "BOOLEAN",
        })
    }
}

pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
    depth: usize,
}

pub enum StatementKind {
    Assign(Path, Expr),
    Call(Path, Vec<Expr>),
    If(Expr, Vec<Statement>, Vec<Statement>),
    While(Expr, Vec<Statement>),
    /// Stands for a statement that passed the limit.
    TooDeep,
}

impl Statement {
    pub fn new(kind: StatementKind, span: Span) -> Self {
        let deepest = |inner: &[Statement]| inner.iter().map(|it| it.depth).max().unwrap_or(0);
        let depth = 1 + match &kind {
            StatementKind::If(_, then, otherwise) => deepest(then).max(deepest(otherwise)),
            StatementKind::While(_, body) => deepest(body),
            StatementKind::TooDeep => NESTING_LIMIT,
            StatementKind::Assign(..) | StatementKind::Call(..) => 0,
        };
        let kind = if depth > NESTING_LIMIT { StatementKind::TooDeep } else { kind };
        Statement { kind, span, depth }
    }
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
    depth: usize,
}

pub enum ExprKind {
    /// Decimal digits, however many.
    Number(String),
    Boolean(bool),
    Text(String),
    Path(Path),
    Call(Path, Vec<Expr>),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// Stands for an expression that passed the limit.
    TooDeep,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        let depth = 1 + match &kind {
            ExprKind::Call(_, arguments) => arguments.iter().map(|it| it.depth).max().unwrap_or(0),
            ExprKind::Unary(_, operand) => operand.depth,
            ExprKind::Binary(_, left, right) => left.depth.max(right.depth),
            ExprKind::TooDeep => NESTING_LIMIT,
            _ => 0,
        };
        let kind = if depth > NESTING_LIMIT { ExprKind::TooDeep } else { kind };
        Expr { kind, span, depth }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Unary {
    Negate,
    Not,
    Odd,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
}
