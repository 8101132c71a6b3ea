//! The commands that worked with each release still give what they gave.
//!
//! In a release's `commands.txt`, `$ muskox …` is a command and `? N` its exit status. Each `> …`
//! is a line of its results, and each `! …` one of its messages as JSON. With no such lines, that
//! stream is not compared. JSON may gain keys, and there may be new sorts of warning.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{muskox, root};

fn covers(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| covers(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| covers(now, then))
        }
        _ => now == then,
    }
}

fn agrees(printed: &str, expected: &[&str]) -> bool {
    let is_alike = |(now, &then)| match (serde_json::from_str(now), serde_json::from_str(then)) {
        (Ok(now), Ok(then)) => covers(&now, &then),
        _ => now == then,
    };
    expected.is_empty()
        || printed.lines().count() == expected.len() && printed.lines().zip(expected).all(is_alike)
}

/// The errors, and those other messages whose codes are expected.
fn known_messages(printed: &str, expected: &[&str]) -> String {
    let json = |line: &str| serde_json::from_str::<Value>(line).unwrap_or_default();
    let is_known = |line: &&str| {
        let message = json(line);
        message["severity"] == "error"
            || expected.iter().any(|it| json(it)["code"] == message["code"])
    };
    printed.split_inclusive('\n').filter(is_known).collect()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

#[test]
fn the_commands_of_every_release() {
    let mut count = 0;
    for release in root().join("tests/compat").read_dir().unwrap().map(|it| it.unwrap().path()) {
        let Ok(commands) = fs::read_to_string(release.join("commands.txt")) else { continue };
        let scratch = tempfile::tempdir().unwrap();
        copy(&release, scratch.path());
        for command in commands.split("$ muskox ").skip(1) {
            let after = |mark| -> Vec<_> {
                command.lines().filter_map(|it| it.strip_prefix(mark)).collect()
            };
            let run = muskox(&scratch, command.lines().next().unwrap(), "");
            let is_same = after("? ") == [run.status.to_string()]
                && agrees(&run.stdout, &after("> "))
                && agrees(&known_messages(&run.stderr, &after("! ")), &after("! "));
            assert!(is_same, "muskox {command}now gives {run:#?}");
            count += 1;
        }
    }
    assert!(count > 30);
}
