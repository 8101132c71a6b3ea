//! Tests as data: each file in `tests/data` stands beside what the command prints for it.
//!
//! | Folder | Command | Expected output |
//! |---|---|---|
//! | `advice` | `check NAME.mox`, and with its edits made, `parse NAME.mox NAME.1.txt` | `NAME.out`, `NAME.1.out` |
//! | `bad` | `check NAME.mox` | `NAME.out` |
//! | `tokens` | `lex NAME.mox NAME.1.txt` | `NAME.1.out` |
//! | `trees` | `parse NAME.mox NAME.1.txt` | `NAME.1.out` |
//!
//! To add a case, add its files, run with `UPDATE_EXPECTED=1`, and read what was written.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Run, muskox, root};

fn folder(name: &str) -> PathBuf {
    root().join("crates/muskox-cli/tests/data").join(name)
}

/// The names of the files in `folder` with one of these extensions.
fn files(folder: &Path, extensions: &[&str]) -> Vec<String> {
    let names = folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    names.filter(|name| extensions.iter().any(|extension| name.ends_with(extension))).collect()
}

fn grammars(folder: &Path) -> Vec<String> {
    files(folder, &[".mox", ".l", ".y"])
}

/// How the run's output differs from what stands beside `file`, if it does.
fn difference(file: &Path, run: &Run) -> Option<String> {
    let has_errors = run.stderr.lines().any(|line| line.starts_with("error["));
    assert_eq!(run.status, i32::from(has_errors), "{}: {run:?}", file.display());
    // Each system has its own words for this.
    let not_found = fs::read(file.with_extension("none")).unwrap_err().to_string();
    let output = format!("{}{}", run.stdout, run.stderr.replace(&not_found, "not found"));
    let (path, actual) = (file.with_extension("out"), format!("{}\n", output.trim_end()));
    if std::env::var_os("UPDATE_EXPECTED").is_some() {
        fs::write(&path, &actual).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap_or_default();
    (actual != expected).then(|| format!("{}:\n{expected}\nbut got:\n{actual}", path.display()))
}

fn assert_none(differences: impl Iterator<Item = String>) {
    let report = differences.collect::<Vec<_>>().join("\n");
    assert!(report.is_empty(), "{report}\nIf these are right, run with UPDATE_EXPECTED=1.");
}

/// Runs `command` on each input in a folder, with the grammar that it is named after.
fn run_inputs(name: &str, command: &str) {
    let folder = folder(name);
    let (grammars, inputs) = (grammars(&folder), files(&folder, &[".txt"]));
    assert!(inputs.len() >= grammars.len() && !grammars.is_empty());
    assert_none(inputs.iter().filter_map(|input| {
        let grammar = grammars.iter().find(|it| it.split('.').next() == input.split('.').next());
        let run = muskox(&folder, &format!("{command} {} {input}", grammar.expect(input)), "");
        difference(&folder.join(input), &run)
    }));
}

#[test]
fn bad_grammars_get_their_messages() {
    let folder = folder("bad");
    let grammars = grammars(&folder);
    assert!(grammars.len() >= 50);
    assert_none(grammars.iter().filter_map(|grammar| {
        let run = muskox(&folder, &format!("check {grammar}"), "");
        assert!(run.stderr.contains(&format!("--> {grammar}:")), "{grammar}: {run:?}");
        difference(&folder.join(grammar), &Run { stdout: String::new(), ..run })
    }));
}

/// A grammar's text, with the edits of its first error made.
fn advised(folder: &Path, grammar: &str) -> String {
    let run = muskox(folder, &format!("check --message-format json {grammar}"), "");
    let error: Value = serde_json::from_str(run.stderr.lines().next().expect(grammar)).unwrap();
    let mut text = fs::read_to_string(folder.join(grammar)).unwrap();
    for edit in error["edits"].as_array().expect(grammar).iter().rev() {
        let [start, end] = ["start", "end"].map(|key| edit[key].as_u64().unwrap() as usize);
        text.replace_range(start..end, edit["text"].as_str().unwrap());
    }
    text
}

#[test]
fn the_help_for_a_conflict_makes_both_readings_parse() {
    let folder = folder("advice");
    let mut differences = Vec::new();
    for grammar in grammars(&folder) {
        let run = muskox(&folder, &format!("check {grammar}"), "");
        differences
            .extend(difference(&folder.join(&grammar), &Run { stdout: String::new(), ..run }));
        let text = advised(&folder, &grammar);
        let mut inputs = files(&folder, &[".txt"]);
        inputs.retain(|input| input.split('.').next() == grammar.split('.').next());
        assert!(!inputs.is_empty(), "{grammar} has no input");
        for input in inputs {
            let run = muskox(&folder, &format!("parse --format sexp - {input}"), &text);
            assert_eq!(run.stderr, "", "{input} with\n{text}");
            differences.extend(difference(&folder.join(input), &run));
        }
    }
    assert_none(differences.into_iter());
}

#[test]
fn inputs_give_their_tokens() {
    run_inputs("tokens", "lex");
}

#[test]
fn inputs_give_their_trees() {
    run_inputs("trees", "parse");
}
