//! What the report holds. `conformance/report-check` uses it in a real browser.

use serde_json::{Value, json};

use crate::support::{folder, muskox, root};

fn contents(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="contents">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn every_link_leads_to_a_card_and_the_sample_is_whole() {
    let run = muskox(root(), "report grammars/python.mox --sample grammars/samples/shapes.py", "");
    let contents = contents(&run.stdout);
    for section in ["rules", "tokens", "types"] {
        let (cards, link) = (contents[section].as_array().unwrap(), format!("\"#{section}/"));
        assert!(run.stdout.matches(&link).count() > 100);
        for rest in run.stdout.split(&link).skip(1) {
            let id: usize = rest.split(['"', '\\']).next().unwrap().parse().unwrap();
            assert!(cards.iter().any(|card| card["id"] == id), "{section}/{id}");
        }
    }
    let tokens = contents["sample"]["tokens"].as_array().unwrap();
    let text: String = tokens.iter().map(|token| token[0].as_str().unwrap()).collect();
    assert_eq!(text, std::fs::read_to_string(root().join("grammars/samples/shapes.py")).unwrap());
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
    let contents = contents(&muskox(root(), "report -", grammar).stdout);
    let row = |card: usize, name: &str| {
        let mut rows = contents["tokens"][card]["rows"].as_array().unwrap().iter();
        let pieces = rows.find(|row| row[0] == name).unwrap()[1].as_array().unwrap();
        Vec::from_iter(pieces.iter().map(|piece| piece[0].as_str().unwrap())).join(" ")
    };
    assert_eq!(row(0, "Made by"), "the parser, at line_break eof");
    assert_eq!(row(1, "Made by"), "the layout");
    assert_eq!(row(2, "Matches"), "only where the parser can take it");
}
