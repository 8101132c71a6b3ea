//! The language server for `.mox` files.

use serde_json::{Value, json};

use crate::editor::{Editor, at, each, range, uri};
use crate::support::{folder, root};

const GRAMMAR: &str = r#"let digit = /[0-9]/;
token Number = /{digit}+/ -> push(inner);
mode inner { token Plus = "+" -> pop; }
/* 😀 */ Sum = Number -> One | twice(Number "+") -> Two | Unknown;
twice(x) = x x;
"#;

fn definitions(editor: &mut Editor, line: u32, column: u32) -> Value {
    editor.ask("definition", json!({ "position": at(line, column) }))
}

fn references(editor: &mut Editor, line: u32, column: u32) -> Value {
    let context = json!({ "includeDeclaration": false });
    editor.ask("references", json!({ "position": at(line, column), "context": context }))
}

#[test]
fn checks_and_conflicts_are_diagnostics() {
    let mut editor = Editor::with(root(), "", GRAMMAR);
    assert_eq!(each(&editor.diagnostics().into(), "range"), [range((3, 58), (3, 65))]);
    editor.open("untitled:b", r#"Sum = "1" -> One | Sum "+" Sum -> Add;"#);
    let conflict = &editor.diagnostics()[0];
    assert_eq!(conflict["code"], "conflict");
    assert!(conflict["message"].as_str().unwrap().contains("one reading"));
}

#[test]
fn every_sort_of_name_leads_to_its_definition_in_a_grammar_with_errors() {
    let mut editor = Editor::with(root(), "", GRAMMAR);
    for ((line, column), expected) in [
        ((1, 18), range((0, 4), (0, 9))),
        ((1, 35), range((2, 5), (2, 10))),
        ((3, 15), range((1, 6), (1, 12))),
        ((3, 32), range((4, 0), (4, 5))),
        ((3, 45), range((2, 26), (2, 29))),
        ((4, 13), range((4, 6), (4, 7))),
    ] {
        assert_eq!(each(&definitions(&mut editor, line, column), "range"), [expected]);
    }
    assert_eq!(definitions(&mut editor, 3, 60), json!([]));
    let uses = each(&references(&mut editor, 1, 6), "range");
    assert_eq!(uses, [range((3, 15), (3, 21)), range((3, 37), (3, 43))]);
}

#[test]
fn the_outline_nests_and_the_notation_has_colours() {
    let mut editor = Editor::with(root(), "", GRAMMAR);
    let outline = editor.ask("documentSymbol", json!({}));
    assert_eq!(each(&outline, "name"), ["digit", "Number", "inner", "Sum", "twice"]);
    assert_eq!(each(&outline[2]["children"], "name"), ["Plus"]);
    assert_eq!(each(&outline[3]["children"], "name"), ["One", "Two"]);
    assert_eq!(
        editor.colours()[..4],
        ["0:0+3 keyword", "0:4+5 variable", "0:10+1 operator", "0:12+7 regexp"]
    );
}

#[test]
fn imports_are_followed_into_unsaved_buffers() {
    let files = folder(&[("the words.mox", b"token Word = /a+/;")]);
    let [main, words] = ["main.mox", "the words.mox"].map(|name| uri(&files.path().join(name)));
    let mut editor = Editor::with(root(), "", "");
    editor.open(&main, "import \"the words.mox\";\nText = Word;");
    assert!(editor.diagnostics().is_empty());
    assert_eq!(each(&definitions(&mut editor, 1, 8), "uri"), [&*words]);
    assert_eq!(each(&definitions(&mut editor, 0, 10), "uri"), [&*words]);

    editor.open(&words, "token Word = /(/;");
    assert_eq!(each(&references(&mut editor, 0, 7), "uri"), [&*main]);
    editor.uri = main;
    assert_eq!(editor.diagnostics()[0]["range"], range((0, 7), (0, 22)));
}

#[test]
fn the_tokens_of_every_declaration_are_found() {
    let grammar = r#"token Raw = "r" level:/=*/ until "]" level;
contextual Raw;
implied Semicolon at line_break, Raw;
layout newlines(End) after Raw unless Raw inside "{" "}";
File = Raw Semicolon End "{" "}";"#;
    let mut editor = Editor::with(root(), "", grammar);
    assert!(editor.diagnostics().is_empty());
    assert_eq!(each(&definitions(&mut editor, 0, 38), "range"), [range((0, 16), (0, 21))]);
    assert_eq!(each(&definitions(&mut editor, 4, 12), "range"), [range((2, 8), (2, 17))]);
    assert_eq!(each(&references(&mut editor, 0, 7), "range").len(), 5);
    let outline = editor.ask("documentSymbol", json!({}));
    assert_eq!(each(&outline, "name"), ["Raw", "Semicolon", "End", "File"]);
    assert!(editor.colours().contains(&"1:0+10 keyword".to_owned()));
}

#[test]
fn an_import_that_appears_or_changes_on_disk_is_read() {
    let files = folder(&[]);
    let mut editor = Editor::with(&files, "", "");
    editor.open(&uri(&files.path().join("main.mox")), "import \"words.mox\";\nText = Word;");
    assert!(!editor.diagnostics().is_empty());
    for (text, is_clean) in [("token Word = /a+/;", true), ("token Other = /a+/;", false)] {
        std::fs::write(files.path().join("words.mox"), text).unwrap();
        assert_eq!(editor.diagnostics().is_empty(), is_clean);
    }
}

#[test]
fn a_part_is_checked_with_its_importer_and_a_name_is_renamed_in_both() {
    let files = folder(&[]);
    let [main, part] = ["main.mox", "part.mox"].map(|name| uri(&files.path().join(name)));
    let mut editor = Editor::with(&files, "", "");
    editor.open(&main, "import \"part.mox\";\ntoken N = /[0-9]+/; File = Item*;");
    editor.open(&part, "Item = N \";\";");
    assert_eq!(editor.diagnostics(), [] as [Value; 0]);
    let edit = editor.ask("rename", json!({ "position": at(0, 7), "newName": "Number" }));
    assert_eq!(each(&edit["changes"][&main], "range"), [range((1, 6), (1, 7))]);
    assert_eq!(each(&edit["changes"][&part], "range"), [range((0, 7), (0, 8))]);
    for name in ["Item", "two words", "error"] {
        let asked =
            json!({ "textDocument": { "uri": part }, "position": at(0, 7), "newName": name });
        assert!(editor.request("textDocument/rename", asked)["error"].is_object(), "{name}");
    }
}

#[test]
fn a_grammar_is_formatted() {
    let mut editor = Editor::with(root(), "", "A=\"a\";\n");
    let edits = editor.ask("formatting", json!({ "options": {} }));
    assert!(edits[0]["newText"].as_str().unwrap().contains(" = "));
}
