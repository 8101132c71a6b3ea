//! What is particular to each language: one row in each file of `table/`.
//!
//! Paths and commands start from `conformance/`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use walkdir::WalkDir;

use crate::Result;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub name: String,
    pub grammar: PathBuf,
    pub extensions: Vec<String>,
    /// Folders of real code. Files that the oracle refuses are left out.
    pub corpus: Vec<PathBuf>,
    /// Folders of files that are all wrong. They are counted, but have no target, since a grammar
    /// leaves some rules to a later pass.
    #[serde(default)]
    pub invalid: Vec<PathBuf>,
    /// A program and its arguments. `oracle.rs` says how it must answer.
    pub oracle: Vec<String>,
    /// The nodes whose spans are compared, by the oracle's names.
    #[serde(default)]
    pub nodes: Vec<String>,
    /// By our name, the oracle's, for each node where they differ.
    #[serde(default)]
    pub renamed: BTreeMap<String, String>,
    /// The ties that the specification settles as we do, or that the grammar lists as exceptions,
    /// each as "Winner over Loser". Any other tie misses the target.
    #[serde(default)]
    pub ties: Vec<String>,
    #[serde(default)]
    pub suites: Vec<Suite>,
}

/// A test suite. It is counted, but has no targets, since it dwells on the cases that the grammar
/// lists as exceptions.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    pub name: String,
    #[serde(default)]
    pub corpus: Vec<PathBuf>,
    #[serde(default)]
    pub invalid: Vec<PathBuf>,
}

/// The rows whose files have these names, or with no names, all of them.
pub fn read(names: &[String]) -> Result<Vec<Language>> {
    let folder = Path::new("languages/table");
    let paths = match names {
        [] => files(&[folder.into()], &["toml".into()])?,
        _ => names.iter().map(|name| folder.join(name).with_extension("toml")).collect(),
    };
    let read = |path: &Path| Result::Ok(toml::from_str(&std::fs::read_to_string(path)?)?);
    let rows = paths
        .iter()
        .map(|path| read(path).map_err(|error| format!("{}: {error}", path.display()).into()));
    rows.collect()
}

impl Language {
    pub fn on_suite(&self, suite: &Suite) -> Language {
        let Suite { name, corpus, invalid } = suite.clone();
        Language { name, corpus, invalid, ..self.clone() }
    }
}

/// The files under `folders` that have one of the extensions, in a fixed order.
pub fn files(folders: &[PathBuf], extensions: &[String]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folders.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.is_file() && extensions.iter().any(|it| path.extension() == Some(it.as_ref())) {
            files.push(path);
        }
    }
    Ok(files)
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
