//! The languages whose names stand for a grammar.

use std::fs;

use crate::support::{folder, muskox, root};

#[test]
fn every_language_parses_its_sample() {
    let list = muskox(root(), "languages", "").stdout;
    assert_eq!(list.lines().count(), 12, "{list}");
    for line in list.lines() {
        let (name, extensions) = line.split_once(' ').unwrap();
        let run = muskox(root(), &format!("parse {name} grammars/samples"), "");
        let is_clean = run.stderr.is_empty() || run.stderr.starts_with("info[other-language]");
        assert!(run.status == 0 && is_clean && !run.stderr.contains("warning["), "{run:?}");
        let heading = run.stdout.lines().next().unwrap();
        let is_own = |extension| heading.ends_with(&format!("{extension} <=="));
        assert!(extensions.split_whitespace().any(is_own), "{name}: {heading}");
    }
}

#[test]
fn a_name_gives_what_its_grammar_does() {
    let sample = "grammars/samples/collatz.obr";
    for (command, stdin) in [
        (format!("parse GRAMMAR {sample}"), ""),
        (format!("parse GRAMMAR {sample} --trace --lr canonical"), ""),
        (format!("lex GRAMMAR {sample} --trivia"), ""),
        ("parse GRAMMAR -".to_owned(), "MODULE m; BEGIN a := END m."),
        ("parse GRAMMAR - --start Expr".to_owned(), "1 + 2"),
        ("parse GRAMMAR - --start Statement".to_owned(), "a := 1"),
        ("parse GRAMMAR - --start Expr --tokens".to_owned(), r#""TRUE""#),
        ("check GRAMMAR --format json".to_owned(), ""),
        ("generate GRAMMAR -o -".to_owned(), ""),
        ("export GRAMMAR --format tables".to_owned(), ""),
        ("export GRAMMAR --format textmate".to_owned(), ""),
    ] {
        let run = |grammar| muskox(root(), &command.replace("GRAMMAR", grammar), stdin);
        let (by_name, by_file) = (run("oberon00"), run("grammars/oberon00.mox"));
        assert!(!by_name.stdout.is_empty(), "{command}: {by_name:?}");
        assert_eq!((by_name.status, by_name.stdout), (by_file.status, by_file.stdout), "{command}");
    }
}

#[test]
fn a_shipped_grammar_imports_nothing_from_the_disk() {
    let files = folder(&[("python-tokens.mox", b"not a grammar")]);
    let run = muskox(&files, "check python", "");
    assert!(run.stdout.starts_with("python: 0 errors, 0 warnings"), "{run:?}");
}

#[test]
fn a_file_hides_a_name_and_a_folder_does_not() {
    let files = folder(&[("json", br#"Mine = "1";"#)]);
    assert_eq!(muskox(&files, "parse json - --format sexp", "1").stdout, "(Mine \"1\")\n");

    let files = folder(&[]);
    fs::create_dir(files.path().join("json")).unwrap();
    fs::write(files.path().join("json/a.json"), "1").unwrap();
    let run = muskox(&files, "parse json json --format sexp", "");
    assert_eq!(run.stdout, "(Document (Literal \"1\"))\n");
}

#[test]
fn a_mistyped_name_gets_help() {
    let files = folder(&[]);
    for (grammar, help) in [
        ("pyhton", Some("did you mean `python`?")),
        ("TypeScript", Some("did you mean `typescript`?")),
        ("rs", Some("did you mean `rust`?")),
        ("go.mox", Some("did you mean `go`?")),
        ("cobol", Some("`muskox languages` lists the languages that need no file")),
        ("mine.mox", None),
        ("./rust", None),
    ] {
        let run = muskox(&files, &format!("parse {grammar} -"), "");
        assert!(run.status == 2 && run.stderr.contains(&format!("cannot read `{grammar}`")));
        let shown = run.stderr.split_once("help: ").map(|(_, help)| help.trim());
        assert_eq!(shown, help, "{grammar}");
    }
}
