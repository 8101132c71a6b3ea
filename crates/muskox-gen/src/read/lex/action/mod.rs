//! Finds what a lex action can do, without a compiler: which tokens it can return, and how it moves
//! the lexer on the way to each.
//!
//! [`words`], [`macros`], [`expression`] and [`statement`] read the code, and [`machine`] runs it.

mod calls;
mod closer;
mod evaluate;
mod expression;
mod machine;
mod macros;
mod path;
mod program;
mod state;
mod statement;
mod value;
mod words;

use std::cell::Cell;

use muskox_runtime::source::Span;

pub(super) use machine::Run;
pub(super) use path::{Effects, End, Kept, Path};
pub(super) use state::{GIVES_BACK, READS_ON, STEERS};
pub(super) use value::Given;

use self::program::Program;
use self::statement::Statement;
use super::file::LexFile;
use crate::read::yacc::{Spelling, YaccFile};

/// The most steps that all runs for one file may take.
const STEP_LIMIT: usize = 4_000_000;

/// A piece of code, ready to run.
pub(super) struct Action(Vec<Statement>);

/// The code of a lex file and of its parser.
pub(super) struct Actions<'f> {
    file: &'f LexFile,
    program: Program,
    steps: Cell<usize>,
}

impl<'f> Actions<'f> {
    pub fn new(file: &'f LexFile, text: &[u8], parser: Option<(&YaccFile, &[u8])>) -> Self {
        let mut blocks = Vec::new();
        if let Some((parser, text)) = parser {
            blocks.extend(parser.code.iter().map(|&span| (text, span)));
        }
        blocks.extend(file.code.iter().map(|&span| (text, span)));
        let tokens = parser.into_iter().flat_map(|(parser, _)| parser.token_names()).collect();
        Actions { file, program: Program::new(file, tokens, &blocks), steps: Cell::new(0) }
    }

    /// Every action must be read before any is run, so that all variables are known.
    pub fn read(&mut self, text: &[u8], span: Span) -> Action {
        Action(self.program.action(text, span))
    }

    /// Of an action that is too long, only the statements that are under no condition are run.
    pub fn run(&self, action: &Action, given: Given<'_>) -> Run {
        let run = |code: &[Statement], given| machine::run(&self.program, self.file, code, given);
        let whole =
            if self.steps.get() > STEP_LIMIT { Run::default() } else { run(&action.0, given) };
        self.steps.set(self.steps.get() + whole.steps);
        if !whole.paths.is_empty() {
            return whole;
        }
        let mut paths = run(
            &statement::unconditional(&action.0),
            Given { skips_calls: true, ..Given::default() },
        )
        .paths;
        paths.extend(paths.is_empty().then(|| Path { end: End::Unknown, ..Path::default() }));
        paths.iter_mut().for_each(|path| path.unfollowed = Some("is too long to follow"));
        Run { paths, has_more: true, ..Run::default() }
    }

    /// The closer up to which an action always reads, and what else it does.
    pub fn closer(
        &self,
        action: &Action,
        given: Given<'_>,
        named: &[u8],
    ) -> Option<(Vec<u8>, Path)> {
        closer::find(named, |input| self.run(action, Given { input: Some(input), ..given }))
    }

    /// The token that an action returns if it has returned no other before, where it is written out.
    pub fn last_resort(&self, action: &Action) -> Option<Spelling> {
        let value = Action(vec![plain_return(&action.0)?.clone()]);
        let run = self.run(&value, Given::default());
        match &run.paths[..] {
            [Path { end: End::Token(token), .. }] if !run.has_more => Some(token.clone()),
            _ => None,
        }
    }
}

/// The first `return` that is under no condition.
fn plain_return(statements: &[Statement]) -> Option<&Statement> {
    statements.iter().find_map(|statement| match statement {
        Statement::Return(_) => Some(statement),
        Statement::Block(body) => plain_return(body),
        _ => None,
    })
}
