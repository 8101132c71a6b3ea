//! `muskox test`, and our own grammars under it.

use std::fs;

use crate::support::{folder, muskox, root};

const SUMS: (&str, &[u8]) = (
    "sums.mox",
    br#"skip Space = /\s+/;
token Number = /[0-9]+/;
Sum = Term | left:Sum sign right:Term -> Binary;
sign = "+" | "-";
Term = Number -> Literal | ("x" | "y") -> Variable;
"#,
);

fn suite(cases: &[(&str, &str)]) -> tempfile::TempDir {
    let files = folder(&[SUMS]);
    fs::create_dir_all(files.path().join("cases/more")).unwrap();
    for (name, text) in cases {
        fs::write(files.path().join("cases").join(name), text).unwrap();
    }
    files
}

#[test]
fn each_of_our_grammars_passes_its_tests_and_has_every_alternative_reached() {
    let entries = root().join("grammars").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let grammars = Vec::from_iter(entries.filter(|it| it.extension() == Some("mox".as_ref())));
    assert!(grammars.len() >= 7);
    for grammar in grammars {
        let name = grammar.file_stem().unwrap().display();
        let run = muskox(root(), &format!("test grammars/{name}.mox grammars/tests/{name}"), "");
        // What a grammar imports from another is for that one's tests to reach.
        let own = [format!("{name}.mox:"), format!("parts/{name}/")];
        let is_unreached =
            |line: &str| !line.contains("/../") && own.iter().any(|file| line.contains(file));
        let is_clean = run.status == 0 && !run.stdout.replace('\\', "/").lines().any(is_unreached);
        assert!(is_clean, "{name}:\n{}{}", run.stdout, run.stderr);
    }
}

#[test]
fn update_writes_what_a_later_run_compares_with() {
    let files = suite(&[("one", "1 + 2"), ("more/two", "1 +"), (".hidden", "?")]);
    let run = muskox(&files, "test sums.mox cases", "");
    assert!(run.status == 1 && run.stdout.contains("0 passed, 2 failed"), "{run:?}");
    assert_eq!(muskox(&files, "test sums.mox cases --update", "").status, 0);
    let expected = |name| fs::read_to_string(files.path().join("cases").join(name)).unwrap();
    let tree =
        "Binary\n  left: Literal\n    Number \"1\"\n  \"+\"\n  right: Literal\n    Number \"2\"\n";
    assert_eq!(expected("one.expected"), tree);
    assert!(expected("more/two.expected").contains("error[unexpected-end]"));
    assert_eq!(muskox(&files, "test sums.mox cases", "").status, 0);

    fs::write(files.path().join("cases/one"), "1 + 3").unwrap();
    let run = muskox(&files, "test sums.mox cases", "");
    assert!(run.stdout.contains("\n-    Number \"2\"\n+    Number \"3\"\n"), "{}", run.stdout);
    assert_eq!(run.status, 1);
}

#[test]
fn unreached_alternatives_are_listed_and_recovery_reaches_none() {
    let files = suite(&[("one", "x + x"), ("broken", "y -")]);
    let run = muskox(&files, "test sums.mox cases --update", "");
    let listed = r#"No test reaches:
  sums.mox:4:14  sign: "-"
  sums.mox:5:8  Term: Number -> Literal
  sums.mox:5:35  Term: "y"
0 passed, 0 failed, 2 updated; 5 of 8 alternatives reached
"#;
    assert!(run.stdout.ends_with(listed), "{}", run.stdout);
}

#[test]
fn line_ends_and_byte_order_marks_do_not_count() {
    let expected = "\u{FEFF}Literal\r\n  Number \"1\"";
    let files = suite(&[("one", "\u{FEFF}\r\n1\r\n"), ("one.expected", expected)]);
    assert_eq!(muskox(&files, "test sums.mox cases", "").status, 0);
}

#[test]
fn a_folder_with_no_inputs_is_refused() {
    let files = suite(&[("gone.expected", "")]);
    let run = muskox(&files, "test sums.mox cases", "");
    assert!(run.status == 2 && run.stderr.contains("unused-test"), "{run:?}");
    assert!(muskox(&files, "test sums.mox nowhere", "").stderr.contains("unreadable-file"));
}
