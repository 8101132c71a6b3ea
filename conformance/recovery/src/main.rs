//! Mutates one token of a good file at a time, and measures how well the parse recovers.
//!
//! It prints the table of docs/recovery.md, and fails if a target there is missed.

mod grmtools;
mod measure;
mod mutation;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use grmtools::Grmtools;
use measure::Subject;
use walkdir::WalkDir;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The files of the corpus's `packages` that have `extension` and are under 50 kB.
fn corpus(packages: &[&str], extension: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for package in packages {
        files.extend(small_files(&format!("text/{package}"), extension)?);
    }
    Ok(files)
}

fn small_files(folder: &str, extension: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(root().join("conformance/corpus").join(folder)).sort_by_file_name() {
        let path = entry?.into_path();
        let is_source = path.is_file() && path.extension() == Some(extension.as_ref());
        if is_source && path.metadata()?.len() < 50_000 {
            files.push(String::from_utf8_lossy(&std::fs::read(path)?).into_owned());
        }
    }
    Ok(files)
}

/// Lua's files after `cc -E`.
fn lua() -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(root().join("conformance/corpus/text/lua5.4")).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension() == Some("c".as_ref()) {
            let mut command = Command::new("cc");
            command.args(["-E", "-P", "-std=c11", "-w", "-include"]);
            let output = command.arg(root().join("examples/c/plain-c11.h")).arg(&path).output()?;
            if !output.status.success() {
                return Err(String::from_utf8_lossy(&output.stderr).into());
            }
            files.push(String::from_utf8(output.stdout)?);
        }
    }
    Ok(files)
}

fn subject(name: &'static str, grammar: &str, files: Vec<String>) -> Result<Subject> {
    let language = muskox::load(root().join(grammar))?;
    let parse: measure::Parse = Box::new(|language, text| language.parse(text));
    Ok(Subject { name, language, parse, files, peer: None, single_target: 0.9 })
}

fn main() -> Result<ExitCode> {
    let json = corpus(&["iso-codes", "python3-botocore"], "json")?;
    let oberon = (0..100).map(|seed| oberon_programs::generate(seed, 8000)).collect();
    let python = corpus(&["libpython3.11-minimal", "libpython3.11-stdlib"], "py")?;
    let javascript = corpus(&["eslint", "libjs-three", "webpack"], "js")?;
    let go = small_files("go/go/src", "go")?;
    let subjects = [
        Subject {
            peer: Some(Grmtools::new(include_str!("../peers/json.y"))),
            ..subject("JSON", "grammars/json.mox", json)?
        },
        Subject {
            peer: Some(Grmtools::new(include_str!("../peers/oberon00.y"))),
            ..subject("Oberon00", "grammars/oberon00.mox", oberon)?
        },
        Subject { single_target: 0.8, ..subject("Python", "grammars/python.mox", python)? },
        Subject {
            single_target: 0.95,
            ..subject("JavaScript", "grammars/javascript.mox", javascript)?
        },
        Subject {
            name: "C",
            language: c11::syntax::language().clone(),
            parse: Box::new(|_, text| c11::parse(text).into_inner()),
            files: lua()?,
            peer: None,
            single_target: 0.8,
        },
        Subject { single_target: 0.95, ..subject("Go", "grammars/go.mox", go)? },
    ];
    println!("{}", measure::HEADING);
    let missed = subjects.iter().filter(|subject| !subject.measure()).count();
    Ok(if missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
