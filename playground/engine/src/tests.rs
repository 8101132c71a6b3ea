//! The engine through its boundary. `conformance/playground-check` uses it in a real browser.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::parts;
use crate::requests::Engine;

const WORDS: &str = r#"skip Space = /\s+/; skip Comment = /#.*/; token Word = /[\p{L}😀]+/;
File = items:Item*; Item = "say" word:Word ";";"#;

/// Each request goes to a new engine, as it would after its worker had been ended.
fn ask(request: Value, language: &[u8]) -> (Value, BTreeMap<String, Vec<u8>>) {
    let request = parts::join([request.to_string().as_bytes(), language]);
    let reply = Engine::default().answer(&request).into_bytes();
    let parts = Vec::from_iter(parts::split(&reply));
    let named = |pair: &[&[u8]]| (String::from_utf8_lossy(pair[0]).into_owned(), pair[1].to_vec());
    (serde_json::from_slice(parts[0]).unwrap(), parts[1..].chunks(2).map(named).collect())
}

fn files(all: &[(&str, &str)]) -> Value {
    json!({ "files": Value::from_iter(all.iter().map(|it| json!({ "name": it.0, "text": it.1 }))) })
}

fn language(grammar: &str) -> Vec<u8> {
    let (answer, mut attached) = ask(json!({ "compile": files(&[("g.mox", grammar)]) }), &[]);
    assert_eq!(answer["problems"], json!([]));
    attached.remove("language").unwrap()
}

/// Each row as its depth, label, name, style and offsets.
fn rows(which: &str, request: Value, language: &[u8]) -> Vec<String> {
    let (answer, attached) = ask(json!({ "parse": request }), language);
    let numbers = attached[which].as_chunks().0.iter().map(|&it| u32::from_le_bytes(it) as usize);
    let row = |&[depth, name, label, style, from, to]: &[usize; 6]| {
        let legend = &answer["legend"];
        let words = [&legend["labels"][label], &legend["names"][name][0], &legend["styles"][style]];
        let words = words.map(|word| word.as_str().unwrap()).join(" ");
        format!("{depth} {} {from}..{to}", words.trim())
    };
    Vec::from_iter(numbers).as_chunks().0.iter().map(row).collect()
}

#[test]
fn a_tree_has_its_comments_and_repairs_at_utf16_offsets() {
    assert_eq!(
        rows("tree", json!({ "text": "\u{FEFF}# é\r\nsay 😀" }), &language(WORDS)),
        [
            "0 Comment comment 1..5",
            "0 File node 6..12",
            "1 items Item node 6..12",
            "2 \"say\" keyword 6..9",
            "2 word Word variable 10..12",
            "2 \";\" missing 12..12",
        ]
    );
}

#[test]
fn fixes_completions_and_matches_count_utf16_units() {
    let words = language(WORDS);
    let (parsed, _) = ask(json!({ "parse": { "text": "say 😀 say é;" } }), &words);
    let edit = json!({ "file": 0, "from": 6, "to": 6, "insert": ";" });
    assert_eq!(parsed["problems"][0]["edits"], json!([edit]));
    let (offered, _) = ask(json!({ "complete": { "text": "say 😀; s", "cursor": 9 } }), &words);
    assert_eq!(offered["completions"], json!([{ "text": "say", "from": 8, "class": "keyword" }]));
    let request = json!({ "text": "say 😀; say é;", "pattern": "say $X;" });
    assert_eq!(ask(json!({ "find": request }), &words).0["matches"], json!([[0, 7], [8, 14]]));
}

#[test]
fn a_problem_is_in_the_file_that_has_it() {
    let grammar = [("a.mox", r#"import "parts/b.mox";"#), ("parts/b.mox", "/* é */ B = C;")];
    let (answer, attached) = ask(json!({ "compile": files(&grammar) }), &[]);
    let problem = &answer["problems"][0];
    assert_eq!([&problem["file"], &problem["from"], &problem["to"]], [1, 12, 13]);
    assert!(attached.is_empty());
    let (answer, _) = ask(json!({ "compile": files(&grammar[..1]) }), &[]);
    assert!(answer["problems"][0]["message"].as_str().unwrap().contains("has no such file"));
}

#[test]
fn a_lexer_alone_gives_tokens_and_a_parser_alone_an_error() {
    let lexer = language("token Number = /[0-9]+/;");
    assert_eq!(rows("tokens", json!({ "text": "12" }), &lexer), ["0 Number number 0..2"]);
    let (answer, attached) = ask(json!({ "compile": files(&[("g.y", "%%\ns: 'a';")]) }), &[]);
    assert_eq!(answer["problems"][0]["message"], "this grammar has no token rules");
    assert!(attached.is_empty());
}

#[test]
fn an_error_after_an_action_that_is_not_run_blames_that() {
    let lexer = "%%\na { input(); return A; }\nb return B;\n";
    let pair = [("g.y", "%token A B\n%%\ns: A | B;"), ("g.l", lexer)];
    let (_, attached) = ask(json!({ "compile": files(&pair) }), &[]);
    let (parsed, _) = ask(json!({ "parse": { "text": "ab" } }), &attached["language"]);
    assert_eq!(parsed["problems"][0]["code"], "action-not-run");
}

#[test]
fn any_text_of_a_yacc_file_has_colours() {
    let request = json!({ "name": "g.y", "text": "%left '+'\"\\" });
    let styles = rows("tokens", request.clone(), &[]);
    assert_eq!(styles[0], "0 Directive keyword 0..5");
    assert_eq!(styles[2], "0 String string 6..9");
    assert_eq!(ask(json!({ "parse": request }), &[]).0["problems"], json!([]));
}

#[test]
fn a_bad_request_fails_with_its_cause() {
    let failure = |request| ask(request, &[]).0["failure"].take();
    assert_eq!(failure(json!({ "parse": { "text": "" } })), "the request has no language");
    assert_eq!(failure(json!({ "compile": files(&[]) })), "a grammar needs a file");
}
