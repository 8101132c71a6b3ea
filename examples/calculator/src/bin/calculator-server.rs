//! The calculator's language server. Errors, colours and completion come from the grammar alone.

use std::process::ExitCode;

use muskox::lsp::{File, Server};
use muskox::{Location, TypedNode};
use syntax::{Program, Statement, Variable};

mod syntax {
    muskox::include_grammar!("calculator.mox");
}

/// The name in the last `let` that gives the variable at `offset` its value.
fn definition(file: File<'_>, offset: usize) -> Option<Location> {
    let used = Variable::nearest(file.tree(), offset)?.name();
    Program::cast(file.root())?.statements().rev().find_map(|statement| match statement {
        Statement::Let(binding) if binding.span().end <= used.span().start => {
            (binding.name().text() == used.text()).then(|| binding.name().location())
        }
        _ => None,
    })
}

fn main() -> ExitCode {
    Server::new("calculator", syntax::language()).definition(definition).run()
}
