//! A folder as an input.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Run, folder, muskox};

const WORDS: &str = "token Word = /[a-z]+/; Text = Word*;";

/// A folder with `words.mox`, which takes `.w` files, and with these files.
fn tree(files: &[(&str, &str)]) -> TempDir {
    let grammar = format!("option extensions(\"w\", \"d.x\"); {WORDS}");
    let root = folder(&[("words.mox", grammar.as_bytes())]);
    for (name, text) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn files_in(run: &Run) -> Vec<String> {
    let file = |line: &str| line.parse::<Value>().unwrap()["file"].as_str().unwrap().to_owned();
    run.stdout.lines().map(|line| file(line).replace('\\', "/")).collect()
}

/// The files that `arguments` stand for.
fn taken(root: &TempDir, arguments: &str) -> Vec<String> {
    let run = muskox(root, &format!("{arguments} --format json"), "");
    assert_eq!((run.status, &*run.stderr), (0, ""), "{arguments}");
    files_in(&run)
}

#[test]
fn a_folder_gives_its_files_of_the_language_in_order() {
    let names = ["s/z.w", "s/b/c.w", "s/b.w", "s/a.d.x", "s/a.x", "s/aw", "s/e.w/f.w", "first.txt"];
    let root = tree(&names.map(|name| (name, "a")));
    let expected = ["first.txt", "s/a.d.x", "s/b/c.w", "s/b.w", "s/e.w/f.w", "s/z.w"];
    assert_eq!(taken(&root, "parse words.mox first.txt s"), expected);
    assert_eq!(taken(&root, "lex words.mox first.txt s"), expected);
    assert_eq!(taken(&root, "parse words.mox s --extension .x"), ["s/a.d.x", "s/a.x"]);
}

#[test]
fn hidden_and_ignored_files_are_left_out_unless_they_are_named() {
    let root = tree(&[
        (".gitignore", "built/\r\n*.old.w\r\n{\r\n"),
        ("s/.ignore", "skipped.w\n!kept.old.w"),
        ("s/.hidden.w", "a"),
        ("s/a.old.w", "a"),
        ("s/built/a.w", "a"),
        ("s/kept.old.w", "a"),
        ("s/skipped.w", "a"),
    ]);
    assert_eq!(taken(&root, "parse words.mox s"), ["s/kept.old.w"]);
    let named = taken(&root, "parse words.mox s/skipped.w s/built");
    assert_eq!(named, ["s/skipped.w", "s/built/a.w"]);
}

#[test]
fn a_gitignore_above_a_repository_does_not_count() {
    let root = tree(&[(".gitignore", "*"), ("project/.git/HEAD", ""), ("project/a.w", "a")]);
    assert_eq!(taken(&root, "parse words.mox project"), ["project/a.w"]);
}

#[test]
#[cfg(unix)]
fn a_link_to_a_file_is_followed_and_one_to_a_folder_is_not() {
    let root = tree(&[("s/a.w", "a")]);
    for (link, target) in [("s/b.w", "a.w"), ("s/circle.w", "."), ("s/broken.w", "none")] {
        std::os::unix::fs::symlink(target, root.path().join(link)).unwrap();
    }
    assert_eq!(taken(&root, "parse words.mox s"), ["s/a.w", "s/b.w"]);
}

#[test]
fn the_one_file_of_a_folder_has_a_heading() {
    let run = muskox(tree(&[("s/a.w", "a")]), "parse words.mox s", "");
    assert!(run.stdout.starts_with("==> s"), "{run:?}");
}

#[test]
fn a_folder_that_gives_nothing_is_an_error_that_stops_no_other_input() {
    let root = tree(&[("plain.mox", WORDS), ("s/a.w", "a"), ("t/a.txt", "a")]);
    for (grammar, folder, message) in [
        ("words.mox", "t", "`t` has no file that ends in `.w` or `.d.x`"),
        ("plain.mox", "s", "pass `--extension txt`, or write `option extensions("),
    ] {
        let run = muskox(&root, &format!("parse {grammar} {folder} t/a.txt --format json"), "");
        assert!(run.status == 2 && run.stderr.contains(message), "{run:?}");
        assert_eq!(files_in(&run), ["t/a.txt"]);
    }
}

#[test]
fn a_dialect_has_only_its_own_extensions() {
    let root = tree(&[
        ("own.mox", r#"import "words.mox"; option extensions("v");"#),
        ("none.mox", r#"import "words.mox";"#),
        ("s/a.v", "a"),
        ("s/a.w", "a"),
    ]);
    assert_eq!(taken(&root, "parse own.mox s"), ["s/a.v"]);
    assert!(muskox(&root, "parse none.mox s", "").stderr.contains("has no extensions"));
    let highlighter = muskox(&root, "export own.mox --format textmate", "").stdout;
    assert_eq!(highlighter.parse::<Value>().unwrap()["fileTypes"], serde_json::json!(["v"]));
}

#[test]
fn an_extension_may_be_in_capitals() {
    let root = tree(&[("s/A.W", "a"), ("s/b.w", "a"), ("s/w", "a")]);
    assert_eq!(taken(&root, "parse words.mox s"), ["s/A.W", "s/b.w"]);
}

#[test]
fn files_of_another_dialect_are_mentioned_once() {
    let names = ["s/a.ts", "s/b.tsx", "s/c.tsx", "s/d.json", "s/e.rs", "t/f.js", "t/g.jsx"];
    let root = tree(&names.map(|name| (name, "f(1)")));
    for (arguments, file, note) in [
        ("parse typescript s", "s/a.ts", "`tsx` reads `s/b.tsx` and 1 more\n"),
        ("find typescript f(1) s", "s/a.ts", "`tsx` reads `s/b.tsx` and 1 more\n"),
        ("lex javascript t", "t/f.js", "`jsx` reads `t/g.jsx`\n"),
    ] {
        let run = muskox(&root, &format!("{arguments} --format json"), "");
        assert_eq!((run.status, files_in(&run)), (0, vec![file.to_owned()]));
        let messages = run.stderr.replace('\\', "/");
        assert!(messages.contains(note) && messages.matches(" reads ").count() == 1, "{messages}");
    }
    assert_eq!(taken(&root, "parse typescript s --extension ts"), ["s/a.ts"]);
    assert_eq!(taken(&root, "lex rust s"), ["s/e.rs"]);
}
