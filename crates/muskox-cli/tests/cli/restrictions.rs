//! Clones and variants never show: each command speaks of the grammar as it is written.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::editor::{Editor, at, each, range};
use crate::support::{folder, muskox, root};

const GRAMMAR: &str = r#"skip Space = /\s+/; token Name = /[a-z]+/;
If = "if" same_line(test:without(Expr, Struct)) "{" "}";
Expr =
  | name:Name -> Variable
  | type "{" "}" -> Struct
  | "(" Expr ")"
  | split("(") type ")" -> Cast
  | precedence { left left:Expr "+" right:Expr -> Add; };
#[highlight(type)] type = name:Name;
"#;

fn files() -> TempDir {
    folder(&[("g.mox", GRAMMAR.as_bytes())])
}

#[test]
fn a_trace_names_rules_and_tokens_as_written() {
    let trace = muskox(files(), "parse g.mox - --trace", "if (a) + b {}").stdout;
    let reductions = trace.lines().filter_map(|line| Some(line.split_once("reduce  ")?.1));
    let expected = [
        r#"Expr = "(" Name ")""#,
        "Expr = Name",
        r#"Expr = Expr "+" Expr"#,
        r#"If = "if" Expr "{" "}""#,
    ];
    assert_eq!(reductions.collect::<Vec<_>>(), expected);
}

#[test]
fn a_clone_is_covered_as_its_alternative_and_keeps_its_labels() {
    let files = files();
    let cases = files.path().join("cases");
    std::fs::create_dir(&cases).unwrap();
    std::fs::write(cases.join("sum"), "if a + b {}").unwrap();
    let listed = r#"No test reaches:
  g.mox:5:5  Expr: type "{" "}" -> Struct
  g.mox:6:5  Expr: "(" Expr ")"
  g.mox:7:5  Expr: split("(") type ")" -> Cast
  g.mox:9:27  type: name:Name
0 passed, 0 failed, 1 updated; 3 of 7 alternatives reached
"#;
    let printed = muskox(&files, "test g.mox cases --update", "").stdout;
    assert!(printed.ends_with(listed), "{printed}");
    let tree = std::fs::read_to_string(cases.join("sum.expected")).unwrap();
    for label in ["test: Add", "left: Variable", "right: Variable", "name: Name \"a\""] {
        assert!(tree.contains(label), "{tree}");
    }
}

#[test]
fn the_report_shows_marks_as_a_grammar_writes_them() {
    let page = muskox(files(), "report g.mox", "").stdout;
    let (_, rest) = page.split_once(r#"id="contents">"#).unwrap();
    let contents: Value = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    let diagram = contents["rules"][0]["diagram"].as_str().unwrap();
    assert!(["same_line", "without", "Struct"].iter().all(|it| diagram.contains(it)), "{diagram}");

    let automaton = &contents["automaton"];
    let name =
        |id: &Value| automaton["symbols"][id.as_u64().unwrap() as usize][0].as_str().unwrap();
    let spell = |it: &Value| Vec::from_iter(it[1].as_array().unwrap().iter().map(name)).join(" ");
    let productions =
        Vec::from_iter(automaton["productions"].as_array().unwrap().iter().map(spell));
    for expected in [r#"split(same_line("(")) Name ")""#, r#"same_line("(") Expr ")""#] {
        assert!(productions.iter().any(|it| it == expected), "{productions:?}");
    }
}

#[test]
fn a_rule_gives_its_class_in_every_clone() {
    let files = files();
    let mut editor = Editor::with(&files, "g.mox", "if (a) + b {}");
    let colours = editor.colours();
    assert!(colours.contains(&"0:4+1 type".into()), "{colours:?}");
    assert!(colours.contains(&"0:9+1 variable".into()), "{colours:?}");
}

#[test]
fn an_editor_knows_the_helpers_and_what_they_bar() {
    let mut editor = Editor::with(root(), "", GRAMMAR);
    assert!(editor.diagnostics().is_empty());
    let found = editor.ask("definition", json!({ "position": at(1, 41) }));
    assert_eq!(each(&found, "range"), [range((4, 20), (4, 26))]);
    assert!(editor.colours().contains(&"1:10+9 function".into()));
}
