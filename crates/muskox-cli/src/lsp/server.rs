//! The protocol's state: its life cycle, the open documents and their published problems.
//!
//! Problems are brought up to date before any request is answered, so a quick fix always fits.

use std::collections::{BTreeMap, BTreeSet};

use lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, MessageType, Uri,
};
use serde_json::{Value, json};

use super::document::{self, Document, Documents};
use super::problems::Problem;
use super::transport::{self, Refusal, params};
use super::{Reloaded, Service, colours};

pub struct Server<'s> {
    service: Box<dyn Service + 's>,
    phase: Phase,
    has_exited: bool,
    /// Whether the editor can be asked to fetch semantic tokens again.
    can_refresh: bool,
    requests_sent: u64,
    documents: Documents,
    stale: BTreeSet<Uri>,
    published: BTreeMap<Uri, Vec<Problem>>,
    outbox: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    New,
    Serving,
    ShutDown,
}

impl<'s> Server<'s> {
    pub fn new(service: Box<dyn Service + 's>) -> Self {
        Server {
            service,
            phase: Phase::New,
            has_exited: false,
            can_refresh: false,
            requests_sent: 0,
            documents: Documents::default(),
            stale: BTreeSet::new(),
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
                    let message = format!("`{method}` is ignored: {}", refusal.message);
                    self.tell("window/logMessage", MessageType::ERROR, &message);
                }
            }
            (None, _) if members.contains_key("result") || members.contains_key("error") => {}
            (_, id) => self.refuse(id.unwrap_or_default(), "a request must name its method"),
        }
    }

    /// Reloads what has changed on disk, and publishes the problems that are stale.
    pub fn catch_up(&mut self) {
        if self.phase != Phase::Serving {
            return;
        }
        match self.service.reload() {
            Some(Reloaded::Well) => {
                self.stale.extend(self.documents.0.keys().cloned());
                self.ask_to_refresh();
            }
            Some(Reloaded::Badly(why)) => {
                self.tell("window/showMessage", MessageType::WARNING, &why)
            }
            None => {}
        }
        if self.service.has_imports() && !self.stale.is_empty() {
            self.stale.extend(self.documents.0.keys().cloned());
        }
        for uri in std::mem::take(&mut self.stale) {
            let version = self.documents.0.get(&uri).map(|document| document.version);
            let problems = version.map(|_| self.service.problems(&uri, &self.documents));
            let diagnostics = Vec::from_iter(problems.iter().flatten().map(|it| &it.diagnostic));
            let mut params = json!({ "uri": uri, "diagnostics": diagnostics });
            version.inspect(|&version| params["version"] = version.into());
            self.outbox.push(transport::notification("textDocument/publishDiagnostics", params));
            match problems {
                Some(problems) => self.published.insert(uri, problems),
                None => self.published.remove(&uri),
            };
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
            _ => self.service.answer(method, arguments, &self.documents),
        }
    }

    fn initialize(&mut self, arguments: &Value) -> Value {
        const INCREMENTAL: u8 = 2;
        self.phase = Phase::Serving;
        self.can_refresh =
            arguments["capabilities"]["workspace"]["semanticTokens"]["refreshSupport"] == true;
        let mut capabilities = self.service.capabilities();
        capabilities["positionEncoding"] = json!("utf-16");
        capabilities["textDocumentSync"] = json!({ "openClose": true, "change": INCREMENTAL });
        capabilities["codeActionProvider"] = json!({ "codeActionKinds": ["quickfix"] });
        capabilities["semanticTokensProvider"] =
            json!({ "legend": colours::legend(), "full": true });
        let about = json!({ "name": "muskox", "version": env!("CARGO_PKG_VERSION") });
        json!({ "capabilities": capabilities, "serverInfo": about })
    }

    fn take_note(&mut self, method: &str, arguments: Value) -> Result<(), Refusal> {
        match method {
            "exit" => self.has_exited = true,
            _ if self.phase != Phase::Serving => {}
            "textDocument/didOpen" => {
                let opened = params::<DidOpenTextDocumentParams>(arguments)?.text_document;
                let document = Document { text: opened.text, version: opened.version };
                self.documents.0.insert(opened.uri.clone(), document);
                self.stale.insert(opened.uri);
            }
            "textDocument/didChange" => {
                let DidChangeTextDocumentParams { text_document: changed, content_changes } =
                    params(arguments)?;
                let document = self.documents.0.get_mut(&changed.uri);
                let document = document.ok_or_else(|| document::not_open(&changed.uri))?;
                content_changes.into_iter().for_each(|change| document.apply(change));
                document.version = changed.version;
                self.stale.insert(changed.uri);
            }
            "textDocument/didClose" => {
                let uri = params::<DidCloseTextDocumentParams>(arguments)?.text_document.uri;
                self.documents.0.remove(&uri);
                self.stale.insert(uri);
            }
            _ => {}
        }
        Ok(())
    }

    fn quick_fixes(&self, request: CodeActionParams) -> Result<Value, Refusal> {
        let (uri, asked) = (&request.text_document.uri, request.range);
        let problems = self.published.get(uri).ok_or_else(|| document::not_open(uri))?;
        // By line, since the place of a missing token has no width for a cursor to rest in.
        let action = |Problem { diagnostic, fix }: &Problem| {
            let (range, (title, edits)) = (diagnostic.range, fix.as_ref()?);
            (range.start.line <= asked.end.line && asked.start.line <= range.end.line).then(|| {
                json!({
                    "title": title,
                    "kind": "quickfix",
                    "diagnostics": [diagnostic],
                    "edit": { "changes": { uri.as_str(): edits } },
                })
            })
        };
        Ok(problems.iter().filter_map(action).collect())
    }

    fn ask_to_refresh(&mut self) {
        if self.can_refresh {
            self.requests_sent += 1;
            let method = "workspace/semanticTokens/refresh";
            self.outbox
                .push(json!({ "jsonrpc": "2.0", "id": self.requests_sent, "method": method }));
        }
    }

    fn refuse(&mut self, id: Value, why: &str) {
        self.outbox.push(transport::reply(id, Err(Refusal::invalid_request(why))));
    }

    fn tell(&mut self, method: &str, kind: MessageType, message: &str) {
        let params = json!({ "type": kind, "message": message });
        self.outbox.push(transport::notification(method, params));
    }
}
