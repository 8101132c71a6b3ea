//! `muskox lsp`: the library's language server, for a grammar's language or for `.mox` files.

mod language;
mod mox;

use std::process::ExitCode;

use crate::console::{Failure, Outcome};
use crate::context::Context;
use crate::grammar::GrammarArgs;

#[derive(clap::Args)]
#[command(mut_arg("grammar", |it| it.required(false).help(GRAMMAR_HELP)))]
pub struct Args {
    #[command(flatten)]
    grammar: Option<GrammarArgs>,

    /// Accepted because some editors pass it; there is no other transport
    #[arg(long, hide = true)]
    stdio: bool,

    /// Accepted for the same reason; the server ends with its input
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<String>,
}

const GRAMMAR_HELP: &str = "The grammar of the language to serve [default: serve .mox files]";

pub fn run(args: &Args, context: &Context) -> Outcome {
    let server = match &args.grammar {
        Some(grammar) => language::server(grammar, context)?,
        None => mox::server(),
    };
    if server.run() == ExitCode::SUCCESS { Ok(()) } else { Err(Failure::Errors) }
}
