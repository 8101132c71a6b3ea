//! `parse --watch` and `--trace`, and the shell completions.

use std::fs;
use std::io::{BufRead, BufReader};

use crate::support::{command, folder, muskox, root};

#[test]
fn watch_follows_the_input_and_the_imports_and_ends_with_its_reader() {
    let files = folder(&[
        ("main.mox", b"import \"rules.mox\"; token Word = /[a-z]+/;"),
        ("rules.mox", b"Old = Word;"),
        ("input", b"one"),
    ]);
    // A file is replaced whole, so that no run sees half of it.
    let save = |name: &str, text: &str| {
        fs::write(files.path().join("draft"), text).unwrap();
        fs::rename(files.path().join("draft"), files.path().join(name)).unwrap();
    };
    let mut child = command(&files, "parse main.mox input --watch --format sexp").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), r#"(Old "one")"#);
    save("input", "three");
    assert_eq!(lines.next().unwrap(), r#"(Old "three")"#);
    save("rules.mox", "Newer = Word;");
    assert_eq!(lines.next().unwrap(), r#"(Newer "three")"#);
    drop(lines);
    save("input", "last");
    assert!(child.wait().unwrap().success());
}

#[test]
fn watch_sees_a_new_file_in_a_folder() {
    let files = folder(&[("draft", b"2")]);
    let inner = files.path().join("data/inner");
    fs::create_dir_all(&inner).unwrap();
    fs::write(inner.join("a.json"), "1").unwrap();
    let mut child = command(&files, "parse json data --watch --format sexp").spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.next().unwrap().contains('1'));
    fs::rename(files.path().join("draft"), inner.join("b.json")).unwrap();
    assert!(lines.nth(1).unwrap().contains('2'));
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn watch_refuses_standard_input() {
    assert_eq!(muskox(root(), "parse grammars/json.mox - --watch", "").status, 2);
}

#[test]
fn a_trace_has_the_steps_of_a_repair_and_any_depth() {
    let trace = muskox(root(), "parse grammars/json.mox - --trace", "[1 2]").stdout;
    assert!(trace.contains("shift   MISSING \",\" 2..2"), "{trace}");
    let deep = "[".repeat(50_000) + &"]".repeat(50_000);
    let trace = muskox(root(), "parse grammars/json.mox - --trace", deep).stdout;
    assert_eq!(trace.matches("reduce  Array").count(), 50_000);
}

#[test]
fn completions_know_the_subcommands() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = muskox(root(), &format!("completions {shell}"), "").stdout;
        assert!(script.contains("report") && script.contains("watch"), "{shell}");
    }
}
