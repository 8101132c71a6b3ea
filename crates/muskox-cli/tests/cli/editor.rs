//! The editor's side of the language server protocol.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout};

use serde_json::{Value, json};

use crate::support::command;

pub struct Editor {
    server: Child,
    replies: BufReader<ChildStdout>,
    pub capabilities: Value,
    /// What the server has sent unasked.
    pub heard: Vec<Value>,
    /// The document that was opened last, which requests are about.
    pub uri: String,
}

impl Editor {
    /// Starts a server, and says nothing to it.
    pub fn spawn(folder: impl AsRef<Path>, grammar: &str) -> Self {
        let mut server = command(folder, &format!("lsp {grammar}")).spawn().unwrap();
        let (replies, uri) = (BufReader::new(server.stdout.take().unwrap()), "untitled:a".into());
        Editor { server, replies, capabilities: Value::Null, heard: Vec::new(), uri }
    }

    /// Starts a server, and opens a document that is no file.
    pub fn with(folder: impl AsRef<Path>, grammar: &str, text: &str) -> Self {
        let document = json!({
            "codeAction": { "codeActionLiteralSupport": {} },
            "completion": { "completionItemKind": { "valueSet": [] } },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [] } },
            "publishDiagnostics": { "relatedInformation": true },
        });
        Editor::declaring(json!({ "textDocument": document }), folder, grammar, text)
    }

    /// The same for an editor with other capabilities.
    pub fn declaring(
        capabilities: Value,
        folder: impl AsRef<Path>,
        grammar: &str,
        text: &str,
    ) -> Self {
        let mut editor = Editor::spawn(&folder, grammar);
        let params = json!({ "capabilities": capabilities, "rootUri": uri(folder.as_ref()) });
        let reply = editor.request("initialize", params);
        editor.capabilities = reply["result"]["capabilities"].clone();
        editor.open("untitled:a", text);
        editor
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.server.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    pub fn reply(&mut self) -> Value {
        loop {
            let mut header = String::new();
            (0..2).for_each(|_| _ = self.replies.read_line(&mut header).unwrap());
            let length = header.strip_prefix("Content-Length:").expect("the server has ended");
            let mut body = vec![0; length.trim().parse().unwrap()];
            self.replies.read_exact(&mut body).unwrap();
            match serde_json::from_slice::<Value>(&body).unwrap() {
                message if message.get("method").is_some() => self.heard.push(message),
                reply => return reply,
            }
        }
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let request = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
        self.send(&request.to_string());
        self.reply()
    }

    /// The result of a `textDocument/` request.
    pub fn ask(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({ "uri": self.uri });
        let mut reply = self.request(&format!("textDocument/{method}"), params);
        assert_eq!(reply["error"], Value::Null);
        reply["result"].take()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.uri = uri.to_owned();
        let document = json!({ "uri": uri, "languageId": "any", "version": 1, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn edit(&mut self, range: &Value, text: &str) {
        let (document, change) =
            (json!({ "uri": self.uri, "version": 2 }), json!({ "range": range, "text": text }));
        let params = json!({ "textDocument": document, "contentChanges": [change] });
        self.notify("textDocument/didChange", params);
    }

    /// The latest diagnostics. The server catches up before any reply, so there is no waiting.
    pub fn diagnostics(&mut self) -> Vec<Value> {
        self.request("nothing", Value::Null);
        let latest = self.heard.iter().rfind(|it| it["params"]["uri"] == *self.uri).unwrap();
        latest["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// The semantic tokens, each as `line:column+length type`.
    pub fn colours(&mut self) -> Vec<String> {
        let data = self.ask("semanticTokens/full", json!({}))["data"].take();
        let data: Vec<usize> = serde_json::from_value(data).unwrap();
        let types = &self.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
        let (mut line, mut column) = (0, 0);
        let decode = |token: &[usize]| {
            (line, column) = (line + token[0], if token[0] == 0 { column } else { 0 } + token[1]);
            format!("{line}:{column}+{} {}", token[2], types[token[3]].as_str().unwrap())
        };
        data.chunks(5).map(decode).collect()
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.notify("exit", Value::Null);
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

pub fn uri(path: &Path) -> String {
    let path = path.to_str().unwrap().replace('\\', "/").replace(' ', "%20");
    format!("file:///{}", path.trim_start_matches('/'))
}

pub fn at(line: u32, character: u32) -> Value {
    json!({ "line": line, "character": character })
}

pub fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    json!({ "start": at(start.0, start.1), "end": at(end.0, end.1) })
}

/// One member of each object in a list.
pub fn each(list: &Value, member: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|it| it[member].clone()).collect()
}
