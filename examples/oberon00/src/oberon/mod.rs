//! The front end for Oberon00.

mod lower;

pub mod grammar {
    muskox::include_grammar!("oberon.mox");
}

use std::iter::successors;

use muskox::{Diagnostic, Span, Token, Tree, TypedNode};

use crate::front_end::{FrontEnd, Outcome};
use crate::syntax::{self, Block, Name, Path, Statement, StatementKind};

pub const FRONT_END: FrontEnd =
    FrontEnd { extension: "obr", parse, print: "Print", print_line: "Println" };

/// The same, where the whole text is one expression, whose value is printed.
pub const LONE_EXPRESSION: FrontEnd = FrontEnd { parse: parse_expression, ..FRONT_END };

fn parse(text: &[u8]) -> Outcome {
    let tree = grammar::parse(text);
    (module(&tree), tree.errors().to_vec())
}

/// The syntax tree of a module, unless its errors leave too little to check.
pub fn module(tree: &Tree) -> Option<syntax::Module> {
    grammar::Module::cast(tree.root()).filter(|_| has_whole_declarations(tree)).map(lower::module)
}

/// A broken statement can be left out, but a broken declaration would set off false errors.
fn has_whole_declarations(tree: &Tree) -> bool {
    let in_statement = |token: Token| {
        let mut around = successors(token.parent(), |node| node.parent());
        around.any(|node| grammar::Statement::cast(node).is_some())
    };
    let touches_statement = |error: &Diagnostic| {
        let at = error.location.and_then(|at| tree.token_at(at.span.start));
        let nearby = successors(at, |token| token.previous()).filter(|token| !token.is_trivia());
        nearby.take(2).any(in_statement)
    };
    let mut missing = tree.tokens().filter(|token| token.is_missing());
    tree.errors().iter().all(touches_statement)
        && missing.all(|token| token.kind() == grammar::TokenKind::Semicolon || in_statement(token))
}

fn parse_expression(text: &[u8]) -> Outcome {
    let tree = grammar::parse_expr(text);
    let module = tree.errors().is_empty().then(|| {
        let value = lower::expression(tree.root(), 0);
        let body = vec![system_call(FRONT_END.print_line, value, tree.root().span())];
        syntax::Module { block: Block { body, ..Block::default() }, ..Default::default() }
    });
    (module, tree.errors().to_vec())
}

/// Names the module too, since a program may have its own procedure of that name.
fn system_call(procedure: &str, argument: syntax::Expr, span: Span) -> Statement {
    let name = |text: &str| Name { text: text.into(), span };
    let path = Path { module: Some(name(syntax::SYSTEM)), name: name(procedure) };
    Statement::new(StatementKind::Call(path, vec![argument]), span)
}
