//! Ruff's parser for Python, without its later checks of the syntax.

use std::hint::black_box;
use std::io;
use std::time::Duration;

use ruff_python_ast::visitor::{Visitor, walk_expr, walk_stmt};
use ruff_python_ast::{Expr, ModModule, PySourceType, Stmt};
use ruff_python_parser::Parsed;

use super::parser::{File, Parser, Work, time_each};

pub struct Ruff;

fn parse(text: &str) -> Parsed<ModModule> {
    ruff_python_parser::parse_unchecked_source(text, PySourceType::Python)
}

struct Returns(usize);

impl Visitor<'_> for Returns {
    fn visit_stmt(&mut self, statement: &Stmt) {
        self.0 += usize::from(statement.is_return_stmt());
        walk_stmt(self, statement);
    }

    /// With no effect here, the compiler could leave the expressions out.
    fn visit_expr(&mut self, expression: &Expr) {
        walk_expr(self, black_box(expression));
    }
}

fn returns(parsed: &Parsed<ModModule>) -> usize {
    let mut returns = Returns(0);
    returns.visit_body(parsed.suite());
    returns.0
}

impl Parser for Ruff {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let parsed = parse(input.text());
        Ok(parsed.has_valid_syntax().then(|| returns(&parsed)))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        Ok(time_each(files, work, parse, returns))
    }
}
