//! The languages that are measured, each with good files to spoil.

use std::path::{Path, PathBuf};
use std::process::Command;

use languages::Result;
use languages::table::{self, files, read_text};
use muskox::{Language, Tree};

/// Larger files are left out, since each mistake takes several parses.
const LARGEST_FILE: u64 = 50_000;
/// A larger corpus is sampled evenly.
const MOST_FILES: usize = 2000;

pub struct File {
    pub path: PathBuf,
    pub text: String,
}

pub struct Subject {
    pub name: String,
    pub language: Language,
    /// None of them has an error.
    pub files: Vec<File>,
    /// The command of the language's own parser, if it has one.
    pub oracle: Option<Vec<String>>,
    /// For an example that needs its hooks. It is no shipped language.
    pub hooked: Option<for<'t> fn(&'t str) -> Tree<'t>>,
}

impl Subject {
    fn new(name: &str, language: Language, files: Vec<File>) -> Subject {
        Subject { name: name.to_owned(), language, files, oracle: None, hooked: None }
    }

    pub fn parse<'t>(&self, text: &'t str) -> Tree<'t> {
        self.hooked.map_or_else(|| self.language.parse(text), |parse| parse(text))
    }
}

/// The subjects with these names, or with no names, all of them.
pub fn subjects(names: &[String]) -> Result<Vec<Subject>> {
    let is_wanted =
        |name: &str| names.is_empty() || names.iter().any(|it| it.eq_ignore_ascii_case(name));
    let mut subjects = Vec::new();
    for row in table::read(&[])?.into_iter().filter(|row| is_wanted(&row.name)) {
        let subject = Subject::new(&row.name, muskox::load(&row.grammar)?, small_files(&row)?);
        subjects.push(Subject { oracle: Some(row.oracle), ..subject });
    }
    if is_wanted("Oberon00") {
        let program =
            |seed| File { path: "generated".into(), text: oberon_programs::generate(seed, 8000) };
        let language = muskox::load("../grammars/oberon00.mox")?;
        subjects.push(Subject::new("Oberon00", language, (0..100).map(program).collect()));
    }
    if is_wanted("C") {
        let subject = Subject::new("C", c11::syntax::language().clone(), preprocessed_lua()?);
        subjects.push(Subject { hooked: Some(|text| c11::parse(text).into_inner()), ..subject });
    }
    for subject in &mut subjects {
        let mut files = std::mem::take(&mut subject.files);
        files.retain(|file| subject.parse(&file.text).errors().is_empty());
        subject.files = files;
    }
    Ok(subjects)
}

fn small_files(row: &table::Language) -> Result<Vec<File>> {
    let mut paths = files(&row.corpus, &row.extensions)?;
    paths.retain(|path| path.metadata().is_ok_and(|it| it.len() < LARGEST_FILE));
    let every = paths.len().div_ceil(MOST_FILES).max(1);
    paths
        .into_iter()
        .step_by(every)
        .map(|path| Ok(File { text: read_text(&path)?, path }))
        .collect()
}

fn preprocessed_lua() -> Result<Vec<File>> {
    let paths = files(&["corpus/text/lua5.4".into()], &["c".into()])?;
    paths.into_iter().map(|path| Ok(File { text: preprocess(&path)?, path })).collect()
}

fn preprocess(path: &Path) -> Result<String> {
    let flags = ["-E", "-P", "-std=c11", "-w", "-include", "../examples/c/plain-c11.h"];
    let output = Command::new("cc").args(flags).arg(path).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
