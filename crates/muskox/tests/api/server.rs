//! A language server that its author has added to. The command's tests cover the protocol.

use std::io::{Cursor, Write};

use muskox::lsp::{Class, Server};
use muskox::{Diagnostic, Location};
use serde_json::{Value, json};

use crate::tree::statements;

/// What a server says to a client with no capabilities, which opens `text` and asks about 1:5.
fn converse(server: Server<'_>, text: &str, methods: &[&str]) -> Vec<Value> {
    let document = json!({ "uri": "untitled:a", "languageId": "x", "version": 1, "text": text });
    let mut messages = vec![
        json!({ "id": "start", "method": "initialize", "params": { "capabilities": {} } }),
        json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
    ];
    let params = json!({
        "textDocument": document, "position": { "line": 0, "character": 4 }, "newName": "new",
        "context": { "includeDeclaration": true }, "options": { "tabSize": 2, "insertSpaces": true },
    });
    let ask = |method| json!({ "id": method, "method": format!("textDocument/{method}"), "params": params });
    messages.extend(methods.iter().map(ask));
    let (mut input, mut output) = (Vec::new(), Vec::new());
    for message in messages.iter().map(Value::to_string) {
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
    }
    server.serve(Cursor::new(input), &mut output);
    let output = String::from_utf8(output).unwrap();
    let bodies = output.split("Content-Length:").filter_map(|it| it.split_once("\r\n\r\n"));
    bodies.map(|(_, body)| serde_json::from_str(body).unwrap()).collect()
}

fn reply<'m>(messages: &'m [Value], id: &str) -> &'m Value {
    messages.iter().find(|it| it["id"] == id).unwrap()
}

#[test]
fn a_server_declares_only_what_it_was_given() {
    let language = statements();
    let messages = converse(Server::new("x", &language).hover(|_, _| None), "", &["definition"]);
    let declared = &reply(&messages, "start")["result"]["capabilities"];
    assert_eq!(declared["hoverProvider"], true);
    for feature in ["definition", "references", "rename", "documentFormatting", "documentSymbol"] {
        assert_eq!(declared.get(format!("{feature}Provider")), None);
    }
    assert_eq!(reply(&messages, "definition")["error"]["code"], -32601);
}

#[test]
fn each_function_answers_in_the_editors_terms() {
    let language = statements();
    let named = |file: muskox::lsp::File<'_>, offset| {
        let name = file.token_near(offset).unwrap().text();
        Vec::from_iter(file.tokens().filter(|it| it.text() == name).map(Location::from))
    };
    let server = Server::new("x", &language)
        .diagnostics(|file| vec![Diagnostic::warning("mine", "look").at(file.node_at(4))])
        .definition(move |file, offset| named(file, offset).pop())
        .references(named)
        .rename(move |file, offset, _| Ok(named(file, offset)))
        .completion(|_, _| vec![("offered".to_owned(), Class::Function)])
        .formatting(|file| Some(file.text().replace("  ", " ")));
    let methods = ["definition", "references", "rename", "completion", "formatting"];
    let messages = converse(server, "a = b; # 😀\nb  = 1;", &methods);
    let result = |method| &reply(&messages, method)["result"];
    assert_eq!(result("definition")[0]["range"]["end"], json!({ "line": 1, "character": 1 }));
    assert_eq!(result("references").as_array().unwrap().len(), 2);
    assert_eq!(result("rename")["changes"]["untitled:a"][1]["newText"], "new");
    assert!(result("completion").to_string().contains("offered"));
    assert_eq!(result("formatting")[0]["newText"], "a = b; # 😀\nb = 1;");
    assert!(messages.iter().any(|it| it["params"]["diagnostics"][0]["code"] == "mine"));
}

#[test]
#[cfg(unix)]
fn diagnostics_that_list_the_project_notice_a_new_file() {
    use std::cell::RefCell;
    use std::io::Read;

    let folder = tempfile::tempdir().unwrap();
    // A clock that ticks slowly could give the folder the same time again.
    std::fs::File::open(&folder).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    let uri = format!("file://{}", folder.path().display());
    let document =
        json!({ "uri": format!("{uri}/a.x"), "languageId": "x", "version": 1, "text": "" });
    let framed = |it: Value| format!("Content-Length: {}\r\n\r\n{it}", it.to_string().len());
    let first = framed(json!({ "id": 0, "method": "initialize", "params": { "rootUri": uri } }))
        + &framed(
            json!({ "method": "textDocument/didOpen", "params": { "textDocument": document } }),
        );
    let (later, editor) = std::io::pipe().unwrap();
    let (editor, counts) = (RefCell::new(Some(editor)), RefCell::new(Vec::new()));
    let server = Server::new("x", &statements()).diagnostics(|file| {
        counts.borrow_mut().push(file.project().count());
        if let Some(mut editor) = editor.take() {
            std::fs::write(folder.path().join("b.x"), "").unwrap();
            editor.write_all(framed(json!({ "method": "$/nothing" })).as_bytes()).unwrap();
        }
        Vec::new()
    });
    server.serve(Cursor::new(first).chain(later), std::io::sink());
    assert_eq!(counts.into_inner(), [1, 2]);
}

#[test]
fn a_panic_fails_one_request() {
    let language = statements();
    let server = Server::new("x", &language)
        .diagnostics(|_| panic!("in the check"))
        .definition(|_, _| -> Vec<Location> { panic!("on purpose") })
        .hover(|file, offset| Some(file.node_at(offset).name().to_owned()));
    let messages = converse(server, "a = b", &["definition", "hover"]);
    assert!(
        reply(&messages, "definition")["error"]["message"].as_str().unwrap().contains("on purpose")
    );
    assert!(reply(&messages, "hover")["result"].to_string().contains("Variable"));
    assert!(messages.iter().any(|it| it["params"]["diagnostics"][0]["severity"] == 1));
}
