//! What the protocol says of editors that differ from the usual ones.

use serde_json::{Value, json};

use crate::editor::{Editor, at, each, range, uri};
use crate::support::{folder, root};

fn members(object: &Value) -> Vec<&str> {
    let mut names = Vec::from_iter(object.as_object().unwrap().keys().map(String::as_str));
    names.sort_unstable();
    names
}

#[test]
fn an_editor_that_declares_nothing_gets_only_the_protocols_basics() {
    const LAST_BASIC_KIND: u64 = 18;
    let is_basic = |kind: &Value| (1..=LAST_BASIC_KIND).contains(&kind.as_u64().unwrap());
    let text = "struct A { b: u8 }\nfn f() { g(1 ; }";
    let mut editor = Editor::declaring(json!({}), folder(&[]), "rust", text);
    let diagnostic = &editor.diagnostics()[0];
    assert_eq!(members(diagnostic), ["code", "message", "range", "severity", "source"]);

    let symbols = editor.ask("documentSymbol", json!({}));
    assert_eq!(members(&symbols[0]), ["kind", "location", "name"]);
    assert!(each(&symbols, "kind").iter().all(is_basic));
    let symbols = editor.request("workspace/symbol", json!({ "query": "" }))["result"].take();
    assert!(symbols[0].is_object() && each(&symbols, "kind").iter().all(is_basic));
    let items = editor.ask("completion", json!({ "position": at(1, 9) }));
    assert!(items[0].is_object() && each(&items, "kind").iter().all(is_basic));

    // Such an editor knows no actions but commands, and takes no requests.
    let asked = json!({ "range": diagnostic["range"], "context": { "diagnostics": [] } });
    let actions = editor.ask("codeAction", asked);
    assert!(actions.as_array().is_none_or(|all| all.iter().all(|it| it["command"].is_string())));
    assert!(editor.heard.iter().all(|it| it.get("id").is_none()));
}

#[test]
fn only_the_kinds_of_action_that_are_asked_for_are_given() {
    let mut editor = Editor::with(root(), "json", "[1 2]");
    for (kind, count) in [("quickfix", 1), ("refactor", 0)] {
        let context = json!({ "diagnostics": [], "only": [kind] });
        let asked = json!({ "range": range((0, 0), (0, 5)), "context": context });
        assert_eq!(editor.ask("codeAction", asked).as_array().unwrap().len(), count);
    }
}

#[test]
fn half_a_character_does_not_drop_an_edit() {
    let mut editor = Editor::with(root(), "json --clientProcessId=1 --stdio", "[");
    assert_eq!(editor.diagnostics().len(), 1);
    editor.send(
        r#"{"jsonrpc": "2.0", "method": "textDocument/didChange", "params": {
        "textDocument": {"uri": "untitled:a", "version": 2}, "contentChanges": [{"text": "\"\ud83d\""}]}}"#,
    );
    assert_eq!(editor.colours(), ["0:0+3 string"]);
}

#[test]
fn a_uri_comes_back_as_it_was_spelt_and_a_saved_mark_shifts_nothing() {
    let files = folder(&[("words.mox", "\u{FEFF}token Word = /a+/;".as_bytes())]);
    let spelt = format!("{}/m%61in.mox", uri(files.path()));
    let mut editor = Editor::with(&files, "", "");
    editor.open(&spelt, "import \"words.mox\";\nText = Word;");
    let mut definition =
        |column| editor.ask("definition", json!({ "position": at(1, column) }))[0].take();
    assert_eq!(definition(0)["uri"], spelt);
    assert_eq!(definition(8)["range"], range((0, 6), (0, 10)));
}
