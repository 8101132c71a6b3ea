//! What the report holds. `conformance/report-check` uses it in a real browser.

use serde_json::{Value, json};

use crate::support::{folder, muskox, root};

fn contents(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="contents">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// The cards of a grammar, given its file's name.
fn cards(name: &str, grammar: &str) -> Value {
    let files = folder(&[(name, grammar.as_bytes())]);
    contents(&muskox(&files, &format!("report {name}"), "").stdout)
}

/// Each row of a card on a line, with its links as Markdown has them.
fn rows(card: &Value) -> Vec<String> {
    let piece = |piece: &Value| match (piece[0].as_str().unwrap(), piece[1].as_str()) {
        (text, Some(target)) => format!("[{text}]({target})"),
        (text, None) => text.to_owned(),
    };
    let row = |row: &Value| {
        let pieces = Vec::from_iter(row[1].as_array().unwrap().iter().map(piece));
        let gap = if row[2] == "spaced" { " " } else { "" };
        format!("{}: {}", row[0].as_str().unwrap(), pieces.join(gap))
    };
    card["rows"].as_array().unwrap().iter().map(row).collect()
}

/// The texts of a rule's diagram.
fn diagram(card: &Value) -> Vec<String> {
    let texts = card["diagram"].as_str().unwrap().split("<text").skip(1);
    let texts = texts.map(|rest| rest.split(['>', '<']).nth(1).unwrap().trim());
    texts.map(|text| text.replace("&quot;", "\"").replace("&#x27;", "'")).collect()
}

#[test]
fn every_link_leads_to_a_card_and_the_sample_is_whole() {
    let run = muskox(root(), "report grammars/python.mox --sample grammars/samples/shapes.py", "");
    let contents = contents(&run.stdout);
    for section in ["rules", "tokens", "patterns", "types"] {
        let (cards, link) = (contents[section].as_array().unwrap(), format!("\"#{section}/"));
        assert!(run.stdout.matches(&link).count() > 20);
        for rest in run.stdout.split(&link).skip(1) {
            let id: usize = rest.split(['"', '\\']).next().unwrap().parse().unwrap();
            assert!(cards.iter().any(|card| card["id"] == id), "{section}/{id}");
        }
    }
    let text = std::fs::read_to_string(root().join("grammars/samples/shapes.py")).unwrap();
    assert_eq!(contents["sample"]["text"], text);
    let mut end = &json!(0);
    for row in contents["sample"]["tokens"].as_array().unwrap().chunks(6) {
        assert_eq!(&row[4], end);
        end = &row[5];
    }
    assert_eq!(end, text.encode_utf16().count());
}

#[test]
fn a_grammar_with_a_conflict_has_a_report_and_fails() {
    let run = muskox(root(), "report -", r#"Sum = "1" -> One | Sum "+" Sum -> Add;"#);
    assert_eq!(run.status, 1);
    let contents = contents(&run.stdout);
    let rows = &contents["conflicts"][0]["rows"];
    assert_eq!([&rows[0][0], &rows[1][0], &rows[3][0]], ["One reading", "Another", "States"]);
    let state: usize = rows[3][1][0][0].as_str().unwrap().parse().unwrap();
    assert_eq!(contents["automaton"]["states"][state]["conflicts"], json!([0]));
}

#[test]
fn a_grammar_that_cannot_be_read_leaves_the_old_report() {
    let files = folder(&[("report.html", b"old")]);
    assert_eq!(muskox(&files, "report - -o report.html", "A = ;;").status, 1);
    assert_eq!(std::fs::read(files.path().join("report.html")).unwrap(), b"old");
}

#[test]
fn text_stays_text_in_html() {
    let files = folder(&[("input", b"</script><img>")]);
    let run = muskox(&files, "report - --sample input", "/// <img>\nA = \"</script><img>\";");
    assert!(run.stdout.contains("<title>&lt;stdin&gt;</title>") && !run.stdout.contains("<img"));
    let diagram = contents(&run.stdout)["rules"][0]["diagram"].to_string();
    assert!(diagram.contains("&lt;/script&gt;&lt;img&gt;"), "{diagram}");
}

#[test]
fn a_token_that_depends_on_the_parser_says_so() {
    let grammar = r#"contextual ">>"; implied Stop at line_break, eof; layout newlines(End);
        File = ">>" Stop End;"#;
    let tokens = &cards("g.mox", grammar)["tokens"];
    let has_row = |card: usize, row: &str| rows(&tokens[card]).contains(&row.to_owned());
    assert!(has_row(0, "Made by: the parser, at line_break eof"));
    assert!(has_row(1, "Made by: the layout"));
    assert!(has_row(2, "Matches: only where the parser can take it"));
}

#[test]
fn a_named_pattern_has_a_card_to_which_its_uses_lead() {
    let grammar = r"let hex = /[0-9a-f]/; let byte = /{hex}{2}/; token Code = /\{hex}{byte}\p{L}/;";
    let mox = cards("g.mox", grammar);
    assert_eq!(rows(&mox["tokens"][0])[0], r"Pattern: /\{hex}{[byte](#patterns/1)}\p{L}/");
    assert_eq!(rows(&mox["patterns"][0]), ["Pattern: /[0-9a-f]/", "Used by: [byte](#patterns/1)"]);
    assert_eq!(rows(&mox["patterns"][1])[1], "Used by: [Code](#tokens/3)");

    let lex = cards("g.l", "hex-digit [0-9a-f]\n%%\n0x{hex-digit}+ return CODE;\n");
    assert_eq!(rows(&lex["tokens"][0])[0], "Pattern: 0x{[hex-digit](#patterns/0)}+");
    assert_eq!(rows(&lex["patterns"][0])[0], "Pattern: [0-9a-f]");
}

#[test]
fn accessors_are_shown_as_rust_has_them() {
    let grammar = r#"File = type:Item? ";" self:Item* sign:("+" | "-"); Item = "x";"#;
    let shown = rows(&cards("g.mox", grammar)["types"][0]);
    assert_eq!(
        shown[..4],
        [
            "r#type(): Option<[Item](#types/1)<'t>>",
            "self_(): muskox::Items<'t, [Item](#types/1)<'t>>",
            "sign(): Token<'t>",
            r#"sign_kind(): FileSign, one of ["+"](#tokens/4) ["-"](#tokens/5)"#,
        ]
    );
    let code = muskox(root(), "generate -", grammar).stdout;
    assert!(code.contains("fn r#type(self) -> Option<Item<'t>>"));
    assert!(code.contains("fn self_(self) -> muskox::Items<'t, Item<'t>>"));
}

#[test]
fn a_diagram_is_spelt_as_its_rule_is_and_links_its_nodes() {
    let grammar = r#"token If = "if"; Start = "if" If greedy "if" -> Test | "x" -> Other;"#;
    let rule = &cards("g.mox", grammar)["rules"][0];
    let texts = diagram(rule);
    assert_eq!(texts, [r#""if""#, "If", "greedy", r#""if""#, "→ Test", r#""x""#, "→ Other"]);
    assert!(rule["diagram"].as_str().unwrap().contains(r##"href="#types/1""##));

    let yacc = "%token IF \"if\"\n%left '-'\n%precedence NEG\n%%\ne: \"if\" | '-' e %prec NEG;\n";
    assert_eq!(diagram(&cards("g.y", yacc)["rules"][0]), [r#""if""#, "'-'", "e", "%prec NEG"]);
    let mox = r#"option yacc; precedence { left NEG; } E = "x" | "-" E %prec NEG;"#;
    assert_eq!(diagram(&cards("g.mox", mox)["rules"][0])[3], "%prec NEG");
}

#[test]
fn a_state_has_the_actions_that_lost_its_conflicts() {
    let lost = |grammar| {
        let states = cards("g.y", grammar)["automaton"]["states"].take();
        let moves = states.as_array().unwrap().iter().flat_map(|it| it["lost"].as_array().unwrap());
        Value::from_iter(moves.map(|it| json!([it[1], it[2]])))
    };
    assert_eq!(lost("%%\ne: '1' | e '+' e;\n"), json!([["reduce", 1]]));
    assert_eq!(lost("%%\ns: a | b; a: 'x'; b: 'x';\n"), json!([["reduce", 3]]));
    assert_eq!(lost("%left '+'\n%%\ne: '1' | e '+' e;\n"), json!([]));
}
