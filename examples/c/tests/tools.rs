//! The tools that run the hooks: the language server, and folder tests.

use std::io::Write;
use std::process::{Command, Stdio};

/// All that the server says when it is shown a text.
fn served(text: &str) -> String {
    let mut server = Command::new(env!("CARGO_BIN_EXE_c11"));
    let mut server =
        server.arg("--lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let document = format!(r#"{{"uri": "untitled:a", "version": 1, "text": {text:?}}}"#);
    for message in [
        r#"{"id": 1, "method": "initialize", "params": {"capabilities": {}}}"#,
        &format!(
            r#"{{"method": "textDocument/didOpen", "params": {{"textDocument": {document}}}}}"#
        ),
    ] {
        let input = server.stdin.as_mut().unwrap();
        write!(input, "Content-Length: {}\r\n\r\n{message}", message.len()).unwrap();
    }
    String::from_utf8(server.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn the_server_shows_no_error_on_valid_code() {
    let said = served(include_str!("../samples/declarators.c"));
    assert!(said.contains(r#""diagnostics":[]"#) && !said.contains("showMessage"), "{said}");
    assert!(served("T x;").contains(r#""code":"syntax""#));
}

#[test]
fn the_inputs_give_their_trees() {
    let folder = muskox::testing::Folder::new("tests/inputs", c11::syntax::language());
    folder.with_update(std::env::var_os("UPDATE_EXPECTED").is_some()).run(c11::parse_with).unwrap();
}
