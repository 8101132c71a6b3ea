//! The protocol's state: its life cycle, the open documents and their published problems.
//!
//! Problems are brought up to date before any request is answered, so a quick fix always fits.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::handlers::{Handlers, guarded};
use super::project::{Document, Project, Reads, View};
use super::protocol::client::Client;
use super::protocol::params::{Change, CodeActions, DidChange, DidOpen, InDocument, params};
use super::protocol::places::Places;
use super::protocol::positions::Positions;
use super::protocol::problems::{self, Problem};
use super::protocol::transport::{self, Refusal};
use super::protocol::uri;
use super::requests::{self, Requests};
use crate::{Diagnostic, Language, Tokens};

pub(super) type Reload<'s> = dyn FnMut() -> Option<Result<Language, String>> + 's;

/// The protocol's types of message for the user.
const ERROR: u8 = 1;
const WARNING: u8 = 2;

pub(super) struct Session<'s> {
    name: String,
    project: Project<'s>,
    handlers: Handlers<'s>,
    reload: Option<Box<Reload<'s>>>,
    client: Client,
    phase: Phase,
    has_exited: bool,
    has_told_of_hooks: bool,
    requests_sent: u64,
    /// For each open document that has been checked.
    published: BTreeMap<PathBuf, (Vec<Problem>, Reads)>,
    outbox: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    New,
    Serving,
    ShutDown,
}

impl<'s> Session<'s> {
    pub fn new(
        name: String,
        mut project: Project<'s>,
        handlers: Handlers<'s>,
        reload: Option<Box<Reload<'s>>>,
    ) -> Self {
        // The first id is no file's, so that a bare span can stand for the file that was asked about.
        project.sources.get_mut().add("", "");
        Session {
            name,
            project,
            handlers,
            reload,
            client: Client::default(),
            phase: Phase::New,
            has_exited: false,
            has_told_of_hooks: false,
            requests_sent: 0,
            published: BTreeMap::new(),
            outbox: Vec::new(),
        }
    }

    pub fn has_exited(&self) -> bool {
        self.has_exited
    }

    pub fn is_shut_down(&self) -> bool {
        self.phase == Phase::ShutDown
    }

    /// Takes the messages that are ready to send.
    pub fn outbox(&mut self) -> impl Iterator<Item = Value> {
        self.outbox.drain(..)
    }

    pub fn receive(&mut self, message: Result<Value, Refusal>) {
        let mut members = match message {
            _ if self.has_exited => return,
            Ok(Value::Object(members)) => members,
            Ok(_) => return self.refuse(Value::Null, "a message must be an object"),
            Err(refusal) => return self.outbox.push(transport::reply(Value::Null, Err(refusal))),
        };
        let params = members.remove("params").unwrap_or_default();
        match (members.remove("method"), members.remove("id")) {
            (Some(Value::String(method)), Some(id @ (Value::Number(_) | Value::String(_)))) => {
                self.catch_up();
                let result = self.answer(&method, params);
                self.outbox.push(transport::reply(id, result));
            }
            (Some(Value::String(_)), Some(_)) => {
                self.refuse(Value::Null, "an id must be a number or a string")
            }
            (Some(Value::String(method)), None) => {
                // A notification can have no reply.
                if let Err(refusal) = self.take_note(&method, params) {
                    self.tell(
                        "window/logMessage",
                        ERROR,
                        &format!("`{method}` is ignored: {}", refusal.message),
                    );
                }
            }
            (None, _) if members.contains_key("result") || members.contains_key("error") => {}
            (_, id) => self.refuse(id.unwrap_or_default(), "a request must name its method"),
        }
    }

    /// Takes up what has changed, and publishes the problems that are stale.
    pub fn catch_up(&mut self) {
        if self.phase != Phase::Serving {
            return;
        }
        self.reload_grammar();
        let is_stale = |path: &&PathBuf| {
            self.published.get(*path).is_none_or(|(_, reads)| !self.project.is_current(reads))
        };
        for path in Vec::from_iter(self.project.documents.keys().filter(is_stale).cloned()) {
            self.tell_of_hooks();
            self.publish(&path);
        }
        self.project.keep_only(self.published.values().map(|(_, reads)| reads));
    }

    fn reload_grammar(&mut self) {
        match self.reload.as_mut().and_then(|reload| reload()) {
            None => {}
            Some(Ok(language)) => {
                self.project.set_language(language);
                self.published.clear();
                if self.client.can_refresh_colours {
                    self.requests_sent += 1;
                    let method = "workspace/semanticTokens/refresh";
                    self.outbox.push(
                        json!({ "jsonrpc": "2.0", "id": self.requests_sent, "method": method }),
                    );
                }
            }
            Some(Err(why)) => {
                let state = match self.project.language {
                    Some(_) => "The last good grammar stays in use",
                    None => "The grammar cannot be used yet",
                };
                self.tell("window/showMessage", WARNING, &format!("{state}: {why}"));
            }
        }
    }

    fn tell_of_hooks(&mut self) {
        let hooks = self.project.language.as_ref().map_or(&[][..], |it| &it.tables().hooks);
        if !hooks.is_empty() && self.project.parse.is_none() && !self.has_told_of_hooks {
            let message = format!(
                "The grammar's hooks ({}) are not run, so valid code may be marked wrong. A server \
                 of your own can run them: see `muskox::lsp::Server::parse_with`.",
                hooks.join(", ")
            );
            self.has_told_of_hooks = true;
            self.tell("window/showMessage", WARNING, &message);
        }
    }

    fn publish(&mut self, path: &Path) {
        let view = View::new(&self.project);
        let mut diagnostics = Vec::new();
        let outcome = guarded(|| self.diagnose(&view, path, &mut diagnostics));
        let places = Places::new(&self.project, path);
        let convert = |it| problems::convert(it, &places, &self.name, &self.client);
        let problems = Vec::from_iter(diagnostics.iter().map(convert));
        let Document { uri, version, .. } = &self.project.documents[path];
        let shown = Vec::from_iter(problems.iter().map(|it| &it.diagnostic));
        let params = json!({ "uri": uri, "version": version, "diagnostics": shown });
        self.outbox.push(transport::notification("textDocument/publishDiagnostics", params));
        self.published.insert(path.to_owned(), (problems, view.reads()));
        drop((places, view));
        if let Err(why) = outcome {
            self.tell("window/logMessage", ERROR, &why);
        }
    }

    /// The syntax errors are added first, so that they outlive a panic.
    fn diagnose(&self, view: &View<'_>, path: &Path, diagnostics: &mut Vec<Diagnostic>) {
        if let Some(file) = view.file(path) {
            if !self.handlers.replaces_errors {
                diagnostics.extend([file.errors(), file.warnings()].concat());
            }
            diagnostics.extend(self.handlers.diagnostics.iter().flat_map(|check| check(file)));
        } else if let Some(language) = &self.project.language {
            let mut lexer = language.lexer(&self.project.documents[path].text);
            lexer.read_all(&mut Tokens::new());
            diagnostics.extend_from_slice(lexer.diagnostics());
        }
    }

    fn answer(&mut self, method: &str, arguments: Value) -> Result<Value, Refusal> {
        match (self.phase, method) {
            (Phase::New, "initialize") => Ok(self.initialize(&arguments)),
            (Phase::New, _) => Err(Refusal::too_early()),
            (Phase::ShutDown, _) => Err(Refusal::invalid_request("the server is shut down")),
            (_, "initialize") => Err(Refusal::invalid_request("the server is initialized already")),
            (_, "shutdown") => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (_, "textDocument/codeAction") => self.quick_fixes(params(arguments)?),
            _ => {
                let Session { project, handlers, client, .. } = &*self;
                let requests = Requests { project, view: &View::new(project), handlers, client };
                guarded(|| requests.answer(method, arguments)).map_err(Refusal::internal)?
            }
        }
    }

    fn initialize(&mut self, arguments: &Value) -> Value {
        self.phase = Phase::Serving;
        self.client = Client::new(&arguments["capabilities"]);
        let folders =
            arguments["workspaceFolders"].as_array().into_iter().flatten().map(|it| &it["uri"]);
        let folders = folders.chain([&arguments["rootUri"]]).filter_map(Value::as_str);
        self.project.folders = folders.map(uri::to_path).collect();
        self.project.folders.sort();
        self.project.folders.dedup();
        // A grammar that is yet to be loaded, or may change, could come to have symbols.
        let has_symbols = self.reload.is_some()
            || self.project.language.as_ref().is_some_and(|it| !it.editor().symbols.is_empty());
        let capabilities = requests::capabilities(&self.handlers, &self.client, has_symbols);
        json!({ "capabilities": capabilities, "serverInfo": { "name": self.name } })
    }

    fn take_note(&mut self, method: &str, arguments: Value) -> Result<(), Refusal> {
        match method {
            "exit" => self.has_exited = true,
            _ if self.phase != Phase::Serving => {}
            "textDocument/didOpen" => {
                let opened = params::<DidOpen>(arguments)?.text_document;
                self.project.revision += 1;
                let (path, revision) = (uri::to_path(&opened.uri), self.project.revision);
                let document = Document {
                    uri: opened.uri,
                    text: opened.text,
                    version: opened.version,
                    revision,
                };
                self.project.documents.insert(path, document);
            }
            "textDocument/didChange" => self.change(params(arguments)?)?,
            "textDocument/didClose" => {
                let uri = params::<InDocument>(arguments)?.text_document.uri;
                self.project.revision += 1;
                self.project.documents.remove(&uri::to_path(&uri));
                self.published.remove(&uri::to_path(&uri));
                let params = json!({ "uri": uri, "diagnostics": [] });
                self.outbox
                    .push(transport::notification("textDocument/publishDiagnostics", params));
            }
            _ => {}
        }
        Ok(())
    }

    fn change(
        &mut self,
        DidChange { text_document, content_changes }: DidChange,
    ) -> Result<(), Refusal> {
        let document = self.project.documents.get_mut(&uri::to_path(&text_document.uri));
        let document = document.ok_or_else(|| Refusal::not_open(&text_document.uri))?;
        for Change { range, text } in content_changes {
            let span = range.map_or(0..document.text.len(), |range| {
                Positions::new(document.text.as_str().into(), 0).span(range).range()
            });
            document.text.replace_range(span, &text);
        }
        self.project.revision += 1;
        document.revision = self.project.revision;
        document.version = text_document.version;
        Ok(())
    }

    fn quick_fixes(&self, request: CodeActions) -> Result<Value, Refusal> {
        let (uri, asked) = (&request.text_document.uri, request.range);
        let (problems, _) =
            self.published.get(&uri::to_path(uri)).ok_or_else(|| Refusal::not_open(uri))?;
        let is_wanted = request
            .context
            .only
            .is_none_or(|kinds| kinds.iter().any(|it| it == "quickfix" || it.is_empty()));
        // By line, since the place of a missing token has no width for a cursor to rest in.
        let is_near = |it: &&Problem| {
            it.range.start.line <= asked.end.line && asked.start.line <= it.range.end.line
        };
        let near =
            problems.iter().filter(|_| is_wanted && self.client.takes_actions).filter(is_near);
        Ok(near.filter_map(|problem| problem.fix.clone()).collect())
    }

    fn refuse(&mut self, id: Value, why: &str) {
        self.outbox.push(transport::reply(id, Err(Refusal::invalid_request(why))));
    }

    fn tell(&mut self, method: &str, kind: u8, message: &str) {
        self.outbox
            .push(transport::notification(method, json!({ "type": kind, "message": message })));
    }
}
