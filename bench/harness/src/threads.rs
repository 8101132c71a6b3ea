//! One large text on two threads, against one.

use std::hint::black_box;

use muskox::Language;

use crate::race::{Pass, Results, Settings, race};
use crate::{Result, inputs, languages};

pub const ONE_THREAD: &str = "muskox, one thread";
const BYTES: usize = 50_000_000;

fn compare(settings: &Settings, language: &Language, text: &str) -> Result<Results> {
    let parse = |threads| language.parser().with_threads(threads).parse(text);
    let expected = parse(1);
    if !expected.errors().is_empty() || parse(2) != expected {
        return Err("the text has an error, or the trees differ".into());
    }
    drop(expected);
    race(settings, &mut [("muskox", 2), (ONE_THREAD, 1)], |&mut threads| {
        Ok(Pass::timing(text.len(), || drop(black_box(parse(threads)))))
    })
}

/// Real files, as often over as it takes.
fn joined(files: &inputs::Files, separator: &str) -> String {
    let mut text = String::new();
    for (_, input) in files.0.iter().cycle() {
        text += input.text();
        if text.len() >= BYTES {
            break;
        }
        text += separator;
    }
    text
}

pub fn json(settings: &Settings) -> Result<Results> {
    let language = languages::on_engine(settings, languages::json::language());
    compare(settings, &language, &format!("[{}]", joined(&inputs::json()?, ",")))
}

pub fn python(settings: &Settings) -> Result<Results> {
    let language = languages::from_file(settings, "grammars/python.mox")?;
    compare(settings, &language, &joined(&inputs::python()?, "\n"))
}

pub fn oberon(settings: &Settings) -> Result<Results> {
    let language = languages::on_engine(settings, languages::oberon::language());
    compare(settings, &language, &inputs::oberon(BYTES))
}
