//! `muskox parse`: its options and formats.

use serde_json::{Value, json};

use crate::support::{folder, muskox, root};

fn oberon(options: &str, text: &str) -> String {
    muskox(root(), &format!("parse grammars/oberon00.mox - {options}"), text).stdout
}

#[test]
fn the_samples_parse() {
    let samples = [
        ("go", "words.go"),
        ("java", "Shapes.java"),
        ("javascript", "queue.js"),
        ("json", "package.json"),
        ("lua", "stack.lua"),
        ("oberon00", "collatz.obr"),
        ("toml", "garden.toml"),
    ];
    for (grammar, sample) in samples {
        let arguments = format!("parse grammars/{grammar}.mox grammars/samples/{sample} --quiet");
        let run = muskox(root(), &arguments, "");
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "", ""));
    }
}

#[test]
fn any_rule_that_builds_a_tree_can_start() {
    let tree = oberon("--start Constant --format sexp", "n = -1;");
    assert_eq!(tree, "(Constant \"n\" \"=\" (Unary \"-\" (Literal \"1\")) \";\")\n");
    for (arguments, message) in [
        ("oberon00.mox - --start Exrp", "did you mean `Expr`?"),
        ("oberon00.mox - --start statements", "no rule named `statements` builds a tree"),
        ("c-tokens.mox -", "this grammar has no syntax rules"),
    ] {
        let run = muskox(root(), &format!("parse grammars/{arguments}"), "");
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn labels_are_for_the_indented_tree() {
    let labelled = oberon("--start Expr --labels --format indented", "1 + 2");
    assert!(labelled.contains("left: ") && labelled == oberon("--start Expr --labels", "1 + 2"));
    let run = muskox(root(), "parse json - --labels --format sexp", "1");
    assert!(run.status == 2 && run.stderr.contains("only for the indented tree"), "{run:?}");
}

#[test]
fn json_has_labels_also_through_brackets() {
    let leaf = |label, start: usize, text| {
        let (kind, end) = ("Name", start + 1);
        let name = json!({"kind": kind, "label": "name", "start": start, "end": end, "text": text});
        json!({"kind": "Variable", "label": label, "start": start, "end": end, "children": [name]})
    };
    let children = json!([
        leaf("left", 0, "a"),
        {"kind": "\"&\"", "label": "operator", "start": 2, "end": 3, "text": "&"},
        {"kind": "\"(\"", "start": 4, "end": 5, "text": "("},
        leaf("right", 5, "b"),
        {"kind": "\")\"", "start": 6, "end": 7, "text": ")"},
    ]);
    let tree = json!({"kind": "Binary", "start": 0, "end": 7, "children": children});
    let printed: Value = oberon("--start Expr --format json", "a & (b)").parse().unwrap();
    assert_eq!(printed, json!({"file": "<stdin>", "tree": tree}));
}

#[test]
fn text_in_a_graph_stays_text() {
    let run = muskox(root(), "parse grammars/json.mox - --format dot", r#""\n&lt;""#);
    let graph = r#"digraph "<stdin>" {
  ordering=out;
  0 [label="Document"];
  1 [label="Literal"];
  0 -> 1 [label="value"];
  2 [label="\"\\n&amp;lt;\"" shape=box];
  1 -> 2 [label="token"];
}
"#;
    assert_eq!(run.stdout, graph);
}

#[test]
fn a_syntax_error_has_a_tree() {
    let arguments = "parse grammars/json.mox - --format sexp --message-format json";
    let run = muskox(root(), arguments, "[1");
    assert_eq!(run.stdout, "(Document (Array \"[\" (Literal \"1\") (MISSING \"]\")))\n");
    let message: Value = run.stderr.parse().unwrap();
    assert_eq!(
        (run.status, &message["code"], &message["start"]),
        (1, &json!("unexpected-end"), &json!(2))
    );
    let run = muskox(root(), "parse grammars/json.mox - --format json", "[1");
    assert!(run.stdout.contains(r#""text":"","missing":true"#), "{run:?}");
}

#[test]
fn every_format_prints_a_deep_tree_in_linear_space() {
    const DEPTH: usize = 30_000;
    let text = "[".repeat(DEPTH) + &"]".repeat(DEPTH);
    for format in ["indented", "sexp", "json", "dot"] {
        let run = muskox(root(), &format!("parse grammars/json.mox - --format {format}"), &text);
        assert_eq!((run.status, run.stdout.matches("Array").count()), (0, DEPTH), "{format}");
        assert!(run.stdout.len() < 500 * DEPTH, "{format}");
    }
}

#[test]
fn several_trees_have_headings_or_a_line_each() {
    let files = folder(&[("g.mox", b"S = \"a\" | \"b\";"), ("one", b"a"), ("two", b"b")]);
    let indented = "==> one <==\nS 0..1\n  \"a\" 0..1\n==> two <==\nS 0..1\n  \"b\" 0..1\n";
    assert_eq!(muskox(&files, "parse g.mox one two", "").stdout, indented);
    let run = muskox(&files, "parse g.mox two one --format sexp", "");
    assert_eq!(run.stdout, "(S \"b\")\n(S \"a\")\n");
}

#[test]
fn ties_are_warnings_that_show_both_readings() {
    let grammar = r#"skip Space = " "; token Name = /[a-z]+/; soft "await" as Name;
        File = (Expr ";")*;
        Expr = Name -> Variable | "(" Expr ")" -> Paren
          | precedence { Expr "(" list(Expr, ",") ")" -> Call; "await" Expr -> Await; };"#;
    let folder = folder(&[("g.mox", grammar.as_bytes())]);
    let text = "await(a, b); await(f(x)); await;";
    assert_eq!(muskox(&folder, "parse g.mox - --quiet", text).stderr, "");
    let run = muskox(&folder, "parse g.mox - --quiet --ties", text);
    assert_eq!((run.status, run.stderr.matches("warning[tie]").count()), (0, 1), "{run:?}");
    for part in [
        ":1:14",
        "taken as: (Await `await` (Paren `(` `f(x)` `)`))",
        "and not:  (Call (Variable `await`) `(` `f(x)` `)`)",
    ] {
        assert!(run.stderr.contains(part), "{run:?}");
    }
}
