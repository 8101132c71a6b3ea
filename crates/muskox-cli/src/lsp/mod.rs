//! `muskox lsp`: a language server on standard input and output.
//!
//! The [`server`] keeps the protocol and the open documents, and a [`Service`] knows the language.
//! A whole document is parsed again for each question: that is quick, and nothing can go stale.

mod colours;
mod completion;
mod document;
mod language;
mod mox;
mod outline;
mod problems;
mod server;
mod structure;
mod symbols;
mod transport;
mod uri;

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};

use lsp_types::Uri;
use serde_json::Value;

use crate::console::{Failure, Outcome};
use crate::context::Context;
use crate::grammar::GrammarArgs;
use crate::watch::POLL_INTERVAL;
use document::Documents;
use problems::Problem;
use server::Server;
use transport::Refusal;

#[derive(clap::Args)]
#[command(mut_arg("grammar", |it| it.required(false).help(GRAMMAR_HELP)))]
pub struct Args {
    #[command(flatten)]
    grammar: Option<GrammarArgs>,

    /// Accepted because some editors pass it; there is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
}

const GRAMMAR_HELP: &str = "The grammar of the language to serve [default: serve .mox files]";

/// What the server knows of one language.
trait Service {
    /// Those beyond diagnostics, quick fixes and semantic tokens.
    fn capabilities(&self) -> Value;

    /// Whether an edit to one document can change the problems of another.
    fn has_imports(&self) -> bool;

    /// Takes up changes on disk, if there are any.
    fn reload(&mut self) -> Option<Reloaded>;

    fn problems(&self, uri: &Uri, documents: &Documents) -> Vec<Problem>;

    fn answer(&self, method: &str, params: Value, documents: &Documents) -> Result<Value, Refusal>;
}

enum Reloaded {
    Well,
    /// With what to tell the user.
    Badly(String),
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    let service: Box<dyn Service + '_> = match &args.grammar {
        Some(grammar) => Box::new(language::LanguageService::new(grammar, context)?),
        None => Box::new(mox::MoxService::new()),
    };
    // Reading has a thread of its own, so that the grammar is watched while the editor is silent.
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let mut input = io::stdin().lock();
        while transport::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
    });
    let mut server = Server::new(service);
    while !server.has_exited() && !context.console.is_output_closed() {
        match receiver.recv_timeout(POLL_INTERVAL) {
            // Edits that have piled up are checked once.
            Ok(first) => {
                [first].into_iter().chain(receiver.try_iter()).for_each(|it| server.receive(it))
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        server.catch_up();
        context
            .console
            .print(|out| server.outbox().try_for_each(|it| transport::write(&it, out)))?;
    }
    // The protocol asks for this status if the editor did not shut the server down first.
    if server.is_shut_down() { Ok(()) } else { Err(Failure::Errors) }
}
