//! The server as its author sets it up.

use std::io::{self, BufReader, Read, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use muskox_runtime::editor::Class;

use super::handlers::Handlers;
use super::project::{File, Project};
use super::protocol::transport;
use super::session::{Reload, Session};
use crate::{Diagnostic, Language, Location, Parser, Span, Text, Tree};

/// How often files on disk are looked at while the editor is silent.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// A language server. It declares to the editor only what it has been given.
///
/// Each of your functions gets the [`File`] that the editor asks about, which is parsed once for
/// each edit, and the byte offset of the cursor in its tree. One that panics fails only that request.
/// Standard output is the editor's, so print to standard error.
#[must_use]
pub struct Server<'s> {
    name: String,
    project: Project<'s>,
    handlers: Handlers<'s>,
    reload: Option<Box<Reload<'s>>>,
}

impl<'s> Server<'s> {
    /// A server that parses each document as the first start rule. Editors show `name` beside its messages.
    pub fn new(name: &str, language: &Language) -> Self {
        let mut project = Project::default();
        project.set_language(language.clone());
        Server { name: name.to_owned(), project, handlers: Handlers::default(), reload: None }
    }

    /// A server whose grammar may change. `reload` gives a new one if there is one, or says what is wrong with it.
    #[doc(hidden)]
    pub fn reloading(
        name: &str,
        reload: impl FnMut() -> Option<Result<Language, String>> + 's,
    ) -> Self {
        let (project, handlers) = Default::default();
        Server { name: name.to_owned(), project, handlers, reload: Some(Box::new(reload)) }
    }

    /// Parses with your own call, which is the way to run hooks. The parser that it is given has the
    /// file's name, and reads includes as the editor has them.
    pub fn parse_with<T: Into<Tree<'static>>>(
        mut self,
        parse: impl Fn(Parser<'_>, Text<'static>) -> T + 's,
    ) -> Self {
        self.project.parse = Some(Box::new(move |parser, text| parse(parser, text).into()));
        self
    }

    /// Your own messages about a file, which are shown beside its syntax errors. One that has edits
    /// gets a quick fix. A place that is a bare span is in this file.
    pub fn diagnostics(mut self, check: impl Fn(File<'_>) -> Vec<Diagnostic> + 's) -> Self {
        self.handlers.diagnostics = Some(Box::new(check));
        self
    }

    /// Shows only your own diagnostics.
    #[doc(hidden)]
    pub fn without_syntax_errors(mut self) -> Self {
        self.handlers.replaces_errors = true;
        self
    }

    /// Where the name at an offset is defined, as an `Option` or a `Vec`.
    pub fn definition<L: IntoIterator<Item = Location>>(
        mut self,
        find: impl Fn(File<'_>, usize) -> L + 's,
    ) -> Self {
        self.handlers.definition =
            Some(Box::new(move |file, offset| Vec::from_iter(find(file, offset))));
        self
    }

    /// Every mention of the name at an offset, its definition too. The server leaves that out if the editor asks.
    pub fn references(mut self, find: impl Fn(File<'_>, usize) -> Vec<Location> + 's) -> Self {
        self.handlers.references = Some(Box::new(find));
        self
    }

    /// The places that are to get a new name, or why the one at an offset cannot have it. The server
    /// itself refuses a name that would not be the same kind of token as the old one.
    pub fn rename(
        mut self,
        find: impl Fn(File<'_>, usize, &str) -> Result<Vec<Location>, String> + 's,
    ) -> Self {
        self.handlers.rename = Some(Box::new(find));
        self
    }

    /// What to show about an offset, in Markdown.
    pub fn hover(mut self, describe: impl Fn(File<'_>, usize) -> Option<String> + 's) -> Self {
        self.handlers.hover = Some(Box::new(describe));
        self
    }

    /// The names to offer, in place of all those in the file. It is asked only where a name can come,
    /// and keywords and signs are still offered.
    pub fn completion(
        mut self,
        names: impl Fn(File<'_>, usize) -> Vec<(String, Class)> + 's,
    ) -> Self {
        self.handlers.completion = Some(Box::new(names));
        self
    }

    /// The whole text of a file as it should be laid out, or `None` to leave it.
    pub fn formatting(mut self, format: impl Fn(File<'_>) -> Option<String> + 's) -> Self {
        self.handlers.formatting = Some(Box::new(format));
        self
    }

    /// Other classes for some of a file's tokens, by their spans.
    pub fn classes(mut self, classify: impl Fn(File<'_>) -> Vec<(Span, Class)> + 's) -> Self {
        self.handlers.classes = Some(Box::new(classify));
        self
    }

    /// Serves an editor on standard input and output, until it ends the connection.
    pub fn run(self) -> ExitCode {
        self.serve(io::stdin(), io::stdout())
    }

    /// The same on other streams. As the protocol asks, it fails unless the editor shut the server down.
    pub fn serve(self, input: impl Read + Send + 'static, mut output: impl Write) -> ExitCode {
        // Reading has a thread of its own, so that files are watched while the editor is silent.
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut input = BufReader::new(input);
            while transport::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {}
        });
        let mut session = Session::new(self.name, self.project, self.handlers, self.reload);
        while !session.has_exited() {
            match receiver.recv_timeout(POLL_INTERVAL) {
                // Edits that have piled up are checked once.
                Ok(first) => [first]
                    .into_iter()
                    .chain(receiver.try_iter())
                    .for_each(|it| session.receive(it)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
            session.catch_up();
            let written = session.outbox().try_for_each(|it| transport::write(&it, &mut output));
            if written.and_then(|()| output.flush()).is_err() {
                break;
            }
        }
        if session.is_shut_down() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

muskox_runtime::opaque_debug!(Server<'_>);
