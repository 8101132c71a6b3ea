//! The workloads on Go and JavaScript, whose corpora hold files that some tool refuses.
//!
//! Only the files that every tool takes are timed, and all must find as many `return`s in each.

use std::hint::black_box;
use std::time::{Duration, Instant};

use peers::oxc::Oxc;
use peers::whole_languages::TreeSitter;

use crate::examples::{count, pass};
use crate::inputs::{self, Files};
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, languages};

pub fn go(settings: &Settings) -> Result<Results> {
    let language = languages::from_file(settings, "grammars/go.mox")?;
    let mut tree_sitter = TreeSitter::go();
    let files = taken_by_all(inputs::go()?, |text| {
        [
            count(&language.parse(text), "ReturnStmt"),
            tree_sitter.parse(text).count("return_statement"),
        ]
    })?;
    let mut tools: [(_, &mut dyn FnMut() -> Pass); _] = [
        ("muskox", &mut || pass(&files, |text| language.parse(text))),
        ("tree-sitter", &mut || pass(&files, |text| tree_sitter.parse(text))),
    ];
    race(settings, &mut tools, |tool| Ok(tool()))
}

pub fn javascript(settings: &Settings) -> Result<Results> {
    let language = languages::from_file(settings, "grammars/javascript.mox")?;
    let mut tree_sitter = TreeSitter::javascript();
    let mut oxc = Oxc::default();
    let files = taken_by_all(inputs::javascript()?, |text| {
        let is_module = is_module(&mut oxc, text);
        [
            count(&language.parse(text), "ReturnStatement"),
            oxc.parse(text, is_module).returns(),
            tree_sitter.parse(text).count("return_statement"),
        ]
    })?;
    let modules = files.0.iter().map(|(_, input)| is_module(&mut oxc, input.text()));
    let modules = Vec::from_iter(modules);
    let mut tools: [(_, &mut dyn FnMut() -> Pass); _] = [
        ("muskox", &mut || pass(&files, |text| language.parse(text))),
        ("oxc", &mut || oxc_pass(&mut oxc, &files, &modules)),
        ("tree-sitter", &mut || pass(&files, |text| tree_sitter.parse(text))),
    ];
    race(settings, &mut tools, |tool| Ok(tool()))
}

fn is_module(oxc: &mut Oxc, text: &str) -> bool {
    oxc.reset();
    oxc.parse(text, true).is_module()
}

/// Leaves out the freeing of each tree. `modules` says which files are.
fn oxc_pass(oxc: &mut Oxc, files: &Files, modules: &[bool]) -> Pass {
    let mut time = Duration::ZERO;
    for ((_, input), &is_module) in files.0.iter().zip(modules) {
        oxc.reset();
        let start = Instant::now();
        let _tree = black_box(oxc.parse(input.text(), is_module));
        time += start.elapsed();
    }
    Pass::new(files.bytes(), time)
}

/// `returns` gives each tool's count in a text, or `None` where that tool refuses it.
fn taken_by_all<const TOOLS: usize>(
    files: Files,
    mut returns: impl FnMut(&str) -> [Option<usize>; TOOLS],
) -> Result<Files> {
    let total = files.0.len();
    let mut taken = Files(Vec::new());
    for (name, input) in files.0 {
        let counts = returns(input.text());
        if counts.contains(&None) {
            continue;
        }
        if counts.iter().any(|&count| count != counts[0]) {
            return Err(format!("the tools find {counts:?} `return`s in {name}").into());
        }
        taken.0.push((name, input));
    }
    if taken.0.is_empty() {
        return Err("there is no file that every tool takes".into());
    }
    let megabytes = taken.bytes() as f64 / 1e6;
    eprintln!("every tool takes {} of {total} files, {megabytes:.1} MB", taken.0.len());
    Ok(taken)
}
