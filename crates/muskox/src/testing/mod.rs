//! Folder tests, as `muskox test` runs them, for a grammar that needs its hooks.
//!
//! ```no_run
//! # let json = muskox::Language::from_bytes(&[])?;
//! muskox::testing::Folder::new("tests/inputs", &json)
//!     .with_update(std::env::var_os("UPDATE").is_some())
//!     .run(|parser, text| parser.parse(text))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod inputs;
mod snapshot;

use std::fmt;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

#[doc(hidden)]
pub use inputs::{Inputs, expected_path};
#[doc(hidden)]
pub use snapshot::{difference, of_tokens, of_tree, tidy};

use crate::{Language, Parser, Text, Tree};

/// A folder of inputs. Beside each stands a file of the same name with `.expected` added, which
/// holds its tree and its messages.
#[derive(Debug)]
#[must_use]
pub struct Folder<'l> {
    path: PathBuf,
    language: &'l Language,
    updates: bool,
}

/// What is wrong with a [`Folder`]. It prints as a diff for each input that fails.
#[derive(Clone)]
pub struct Failures(Vec<String>);

impl<'l> Folder<'l> {
    /// The inputs in `path` and in its folders, but for hidden ones. They are UTF-8, or bytes.
    pub fn new(path: impl AsRef<Path>, language: &'l Language) -> Self {
        Folder { path: path.as_ref().to_owned(), language, updates: false }
    }

    /// Chooses whether to write what each input now gives, in place of comparing.
    pub fn with_update(self, updates: bool) -> Self {
        Folder { updates, ..self }
    }

    /// Has `parse` give the tree of each input, and returns how many there are. The parser that it
    /// is given has the input's name, and lacks only hooks.
    ///
    /// # Errors
    /// If an input gives something else than is expected, if there are none, or if a file cannot be
    /// read or written.
    pub fn run<T: Into<Tree<'static>>>(
        self,
        mut parse: impl FnMut(Parser<'_>, Text<'static>) -> T,
    ) -> Result<usize, Failures> {
        let failure =
            |path: &Path, why: &dyn fmt::Display| format!("FAILED {}\n{why}", path.display());
        let inputs =
            Inputs::find(&self.path).map_err(|(path, why)| Failures(vec![failure(&path, &why)]))?;
        let mut failures =
            Vec::from_iter(inputs.orphans.iter().map(|it| failure(it, &"it has no input")));
        failures.extend(inputs.files.is_empty().then(|| failure(&self.path, &"it has no inputs")));
        for path in &inputs.files {
            let why =
                self.run_one(path, &mut parse).unwrap_or_else(|error| Some(error.to_string()));
            failures.extend(why.map(|why| failure(path, &why)));
        }
        if failures.is_empty() { Ok(inputs.files.len()) } else { Err(Failures(failures)) }
    }

    /// Why the input fails, if it does.
    fn run_one<T: Into<Tree<'static>>>(
        &self,
        path: &Path,
        parse: &mut impl FnMut(Parser<'_>, Text<'static>) -> T,
    ) -> io::Result<Option<String>> {
        // The name is in the messages, so it has no folder. Includes are sought beside the input.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(path);
        let beside = |included: &Path| fs::read(folder.join(included)).map(Text::from);
        let parser = self.language.parser().with_name(name).with_provider(beside);
        let actual = of_tree(&parse(parser, fs::read(path)?.into()).into());
        let expected = match fs::read(expected_path(path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            read => Some(tidy(&String::from_utf8_lossy(&read?))),
        };
        Ok(match expected {
            Some(expected) if expected == actual => None,
            _ if self.updates => fs::write(expected_path(path), actual).map(|()| None)?,
            Some(expected) => Some(difference(&expected, &actual)),
            None => Some("it has no .expected file: `with_update(true)` writes one".to_owned()),
        })
    }
}

impl fmt::Display for Failures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.0.iter().flat_map(|failure| failure.lines());
        lines.try_for_each(|line| writeln!(f, "{}", muskox_runtime::diagnostic::printable(line)))
    }
}

/// The same as `Display`, since this is what `unwrap` prints.
impl fmt::Debug for Failures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Failures {}
