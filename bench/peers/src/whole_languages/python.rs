//! Ruff's parser for Python, without its later checks of the syntax.

use std::io;
use std::time::Duration;

use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::{ModModule, PySourceType, Stmt};
use ruff_python_parser::Parsed;

use super::parser::{File, Parser, time_each};

pub struct Ruff;

fn parse(text: &str) -> Parsed<ModModule> {
    ruff_python_parser::parse_unchecked_source(text, PySourceType::Python)
}

struct Returns(usize);

impl StatementVisitor<'_> for Returns {
    fn visit_stmt(&mut self, statement: &Stmt) {
        self.0 += usize::from(statement.is_return_stmt());
        walk_stmt(self, statement);
    }
}

impl Parser for Ruff {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let parsed = parse(input.text());
        let mut returns = Returns(0);
        returns.visit_body(parsed.suite());
        Ok(parsed.has_valid_syntax().then_some(returns.0))
    }

    fn time(&mut self, files: &[File]) -> io::Result<Duration> {
        Ok(time_each(files, parse))
    }
}
