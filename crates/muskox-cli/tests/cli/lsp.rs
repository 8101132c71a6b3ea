//! The language server for a grammar's language, and the protocol that both servers share.

use std::fs;

use serde_json::{Value, json};

use crate::editor::{Editor, at, each, range};
use crate::support::{folder, muskox, root};

const JSON: &str = "grammars/json.mox";
const OBERON: &str = "grammars/oberon00.mox";
const PYTHON: &str = "grammars/python.mox";

/// The completions where `text` has `‸`, sorted.
fn completions(grammar: &str, text: &str) -> Vec<String> {
    let before = text.split('‸').next().unwrap();
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
    let position = at(before.matches('\n').count() as u32, column as u32);
    let mut editor = Editor::with(root(), grammar, &text.replace('‸', ""));
    let labels = each(&editor.ask("completion", json!({ "position": position })), "label");
    let mut labels = Vec::from_iter(labels.iter().map(|it| it.as_str().unwrap().to_owned()));
    labels.sort();
    labels
}

#[test]
fn an_error_is_placed_in_utf16_and_its_quick_fix_mends_it() {
    for line_break in ["\n", "\r\n", "\r"] {
        let mut editor = Editor::with(root(), JSON, &format!("[{line_break}\"😀é\", 2]"));
        assert_eq!(editor.diagnostics(), [] as [Value; 0]);
        editor.edit(&range((1, 5), (1, 6)), "");
        let diagnostics = editor.diagnostics();
        assert_eq!(diagnostics[0]["range"], range((1, 6), (1, 7)));
        let asked = json!({ "range": range((1, 0), (1, 0)), "context": { "diagnostics": [] } });
        let actions = editor.ask("codeAction", asked);
        assert_eq!(each(&actions, "title"), ["insert `,`"]);
        let edit = &actions[0]["edit"]["changes"]["untitled:a"][0];
        assert_eq!(edit["range"], range((1, 5), (1, 5)));
        editor.edit(&edit["range"], edit["newText"].as_str().unwrap());
        assert_eq!(editor.diagnostics(), [] as [Value; 0]);
    }
}

#[test]
fn semantic_tokens_count_in_utf16_and_are_split_at_lines() {
    let mut editor = Editor::with(root(), OBERON, "MODULE (* 😀\r\n*) m; ! 1");
    let expected = [
        "0:0+6 keyword",
        "0:7+5 comment",
        "1:0+2 comment",
        "1:3+1 variable",
        "1:6+1 operator",
        "1:8+1 number",
    ];
    assert_eq!(editor.colours(), expected);
}

#[test]
fn a_rule_gives_its_class_to_the_tokens_written_in_it() {
    let grammar = br#"skip Space = " "; token Name = /[a-z]+/;
        Declaration = Name ":" list1(type_name, ","); #[highlight(type)] type_name = Name;"#;
    let files = folder(&[("typed.mox", grammar)]);
    let mut editor = Editor::with(&files, "typed.mox", "x: a, b");
    assert_eq!(editor.colours(), ["0:0+1 variable", "0:3+1 type", "0:6+1 type"]);
}

#[test]
fn folds_cover_nodes_and_comments_but_not_the_blank_lines_after() {
    let text = "# one\n# two\ndef f():\n    if x:\n        y\n    z\n\n\npass\n";
    let folds = Editor::with(root(), PYTHON, text).ask("foldingRange", json!({}));
    assert_eq!(each(&folds, "startLine"), [0, 2, 3]);
    assert_eq!(each(&folds, "endLine"), [1, 5, 4]);
    assert_eq!(folds[0]["kind"], "comment");
}

#[test]
fn a_selection_grows_node_by_node_at_any_depth() {
    let mut editor = Editor::with(root(), JSON, "{\"a\": [1, 22]}\n");
    let found = editor.ask("selectionRange", json!({ "positions": [at(0, 11)] }));
    let chain = std::iter::successors(Some(&found[0]), |it| it.get("parent"));
    let ends = [
        ((0, 10), (0, 12)),
        ((0, 6), (0, 13)),
        ((0, 1), (0, 13)),
        ((0, 0), (0, 14)),
        ((0, 0), (1, 0)),
    ];
    assert!(chain.map(|it| it["range"].clone()).eq(ends.map(|(start, end)| range(start, end))));

    editor.open("untitled:deep", &"[".repeat(100_000));
    let found = editor.ask("selectionRange", json!({ "positions": [at(0, 99_999)] }));
    assert_eq!(found[0]["range"], range((0, 99_999), (0, 100_000)));
}

#[test]
fn completion_offers_exactly_what_can_come_next() {
    assert_eq!(completions(JSON, "{\"a\": [1 ‸]}"), [",", "]"]);
    assert_eq!(completions(JSON, "[t‸"), ["[", "]", "false", "null", "true", "{"]);
    assert_eq!(completions(OBERON, "MODULE m; ‸"), ["BEGIN", "CONST", "VAR"]);
    assert_eq!(completions(OBERON, "MODULE m VAR x: ‸"), ["BOOLEAN", "INTEGER"]);
    let statement = completions(OBERON, "MODULE m; VAR count: INTEGER; BEGIN co‸ END m.");
    assert_eq!(statement, ["!", ";", "END", "IF", "WHILE", "count", "m"]);
    assert!(completions(OBERON, "MODULE m; (* ‸ *)").is_empty());
    assert!(completions(OBERON, "MODULE m; // B‸\n").is_empty());
}

#[test]
fn completion_follows_indentation() {
    let has = |text, word: &str| completions(PYTHON, text).contains(&word.to_owned());
    assert!(has("if a:\n    b\nel‸", "elif") && !has("if a:\n    b\n    el‸", "elif"));
    assert!(has("for x ‸", "in") && !has("for x ‸", "return"));
    assert_eq!(completions(PYTHON, "match a:\n    ‸"), ["case"]);
}

#[test]
fn completion_follows_every_reading_and_offers_no_mistake() {
    let grammar = r#"skip Space = /\s+/; token Name = /[a-z]+/; contextual ">>";
        implied End at line_break, "}";
        File = (Statement End)*;
        Statement = "{" File "}" -> Block | "let" Name same_line("?")? -> Let
          | #[error("write `let`")] "var" Name -> Let
          | split("(") Name ")" "=>" -> Arrow | "(" Name ")" ">>" -> Shift;"#;
    let files = folder(&[("g.mox", grammar.as_bytes())]);
    let path = files.path().join("g.mox");
    let offered = |text| completions(path.to_str().unwrap(), text);
    assert_eq!(offered("(a) ‸"), ["=>", ">>"]);
    assert_eq!(offered("{ let a ‸"), ["?", "}"]);
    assert_eq!(offered("{ let a\n‸"), ["(", "let", "{", "}"]);
}

#[test]
fn the_grammar_is_reloaded_and_the_last_good_one_kept() {
    let files = folder(&[("main.mox", b"import \"words.mox\";"), ("words.mox", b"A = ;;")]);
    let save = |text: &str| {
        fs::write(files.path().join("draft"), text).unwrap();
        fs::rename(files.path().join("draft"), files.path().join("words.mox")).unwrap();
    };
    let told = |editor: &Editor, text| editor.heard.iter().any(|it| it.to_string().contains(text));
    let mut editor = Editor::with(&files, "main.mox", "new");
    assert!(editor.diagnostics().is_empty() && told(&editor, "cannot be used yet"));
    save(r#"Word = "old";"#);
    assert!(!editor.diagnostics().is_empty());
    save(r#"Word = "old" | Unknown;"#);
    editor.edit(&range((0, 0), (0, 0)), "");
    assert!(!editor.diagnostics().is_empty() && told(&editor, "last good grammar"));
    save(r#"Word = "old" | "new";"#);
    assert!(editor.diagnostics().is_empty());
}

#[test]
fn a_grammar_that_is_only_a_lexer_is_served() {
    let mut editor = Editor::with(root(), "grammars/python-tokens.mox", "if ?");
    assert_eq!(editor.diagnostics()[0]["code"], "unmatched-text");
    assert_eq!(editor.colours(), ["0:0+2 keyword"]);
    assert_eq!(editor.ask("completion", json!({ "position": at(0, 0) })), Value::Null);
}

#[test]
fn a_malformed_message_gets_an_error_and_the_server_lives_on() {
    let mut editor = Editor::with(root(), JSON, "[\"😀\"]");
    let deep = "[".repeat(10_000);
    for (body, code) in [
        ("{\"id\": ", -32700),
        (&deep, -32700),
        ("[1]", -32600),
        (r#"{"id": 1}"#, -32600),
        (r#"{"id": {}, "method": "shutdown"}"#, -32600),
        (r#"{"id": 1, "method": "unheard/of"}"#, -32601),
        (r#"{"id": 1, "method": "textDocument/completion", "params": 7}"#, -32602),
        (
            r#"{"id": 1, "method": "textDocument/foldingRange", "params": {"textDocument": {"uri": "a:b"}}}"#,
            -32602,
        ),
    ] {
        editor.send(body);
        assert_eq!(editor.reply()["error"]["code"], code, "{body}");
    }
    for frame in
        [&b"Content-Length: 99999999999999\r\n\r\n{}"[..], b"Content-Length: 1\r\n\r\n\xFF"]
    {
        editor.send_bytes(frame);
        assert_eq!(editor.reply()["error"]["code"], -32700);
    }
    editor.notify("textDocument/didChange", json!("nonsense"));
    // Backwards, past the end, and inside a character.
    editor.edit(&range((9, 9), (0, 3)), "\"]");
    assert_eq!(editor.colours(), ["0:1+2 string"]);
}

#[test]
fn the_life_cycle_is_the_protocols() {
    let mut editor = Editor::spawn(root(), JSON);
    assert_eq!(editor.request("shutdown", Value::Null)["error"]["code"], -32002);
    assert_eq!(editor.exit_status(), Some(1));

    let mut editor = Editor::with(root(), JSON, "[");
    assert_eq!(editor.diagnostics().len(), 1);
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri } }));
    assert!(editor.diagnostics().is_empty());
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.exit_status(), Some(0));

    assert_eq!(muskox(root(), "lsp none.mox", "").status, 2);
}

#[test]
fn a_completion_covers_the_token_that_is_begun() {
    let grammar = br##"skip Space = " "; token Name = /[a-z]+/;
        Line = "#include" Name | Name ":=" Name | Name ":" Name;"##;
    let files = folder(&[("g.mox", grammar)]);
    for (text, label, start) in [("#inc", "#include", 0), ("a :", ":=", 2)] {
        let end = text.len() as u32;
        let items = Editor::with(&files, "g.mox", text)
            .ask("completion", json!({ "position": at(0, end) }));
        let item = items.as_array().unwrap().iter().find(|it| it["label"] == label).unwrap();
        assert_eq!(item["textEdit"]["range"], range((0, start), (0, end)));
    }
}

#[test]
fn symbols_give_an_outline_and_are_found_in_files_on_disk() {
    let files = folder(&[("saved.py", b"def helper(): pass\n")]);
    let mut editor = Editor::with(&files, "python", "class A:\n    def f(self): pass\n");
    let outline = editor.ask("documentSymbol", json!({}));
    assert_eq!(each(&outline, "name"), ["A"]);
    assert_eq!(each(&outline[0]["children"], "name"), ["f"]);
    let found = editor.request("workspace/symbol", json!({ "query": "help" }));
    assert_eq!(each(&found["result"], "name"), ["helper"]);
}

#[test]
fn the_editor_is_told_of_hooks_that_do_not_run() {
    let mut editor = Editor::with(root(), "examples/c/src/c11.mox", "int a;");
    editor.diagnostics();
    let notice = editor.heard.iter().find(|it| it["method"] == "window/showMessage").unwrap();
    assert!(notice.to_string().contains("hook"), "{notice}");
}
