//! Generates Rust from a build script. This is the one part of the library that prints.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, process};

use muskox_gen::{emit, output};

use crate::{Diagnostic, Grammar, GrammarError, Sources};

/// In a build script, generates Rust for the grammar at `path`, which
/// [`include_grammar!`](crate::include_grammar) then brings in. For options, use
/// [`Grammar::build`].
///
/// ```no_run
/// muskox::build("src/calculator.mox");
/// ```
pub fn build(path: impl AsRef<Path>) {
    Grammar::from_path(path).build();
}

impl Grammar<'_> {
    /// Has [`build`](Self::build) mark the enums of a `.mox` grammar `#[non_exhaustive]`, so that
    /// the grammar can gain syntax without breaking the crates that use yours.
    pub fn with_non_exhaustive_enums(mut self) -> Self {
        self.style.non_exhaustive = true;
        self
    }

    /// In a build script, generates Rust for [`include_grammar!`](crate::include_grammar).
    ///
    /// Cargo shows the grammar's warnings, and runs the script again when one of its files changes.
    /// If the grammar has errors, this prints them and ends the process.
    pub fn build(self) {
        if let Err(error) = self.write_for_cargo() {
            eprintln!("{error}");
            process::exit(1);
        }
    }

    fn write_for_cargo(self) -> Result<(), GrammarError> {
        let Some(folder) = env::var_os("OUT_DIR").map(PathBuf::from) else {
            let help = "call it from `build.rs`, or run `muskox generate`";
            return Err(refusal("`build` runs only in a build script", help));
        };
        let style = self.style.clone();
        let mut compilation = self.run()?;
        let code = emit::generate_in(&style, &mut compilation);
        let generated = code.zip(emit::file_name(&compilation));
        let (diagnostics, sources) = (compilation.diagnostics, compilation.sources);
        let Some((code, name)) = generated else {
            return Err(GrammarError::new(diagnostics, sources));
        };
        claim(&name, &code)?;
        output::replace(&folder.join(name + ".rs"), &code)
            .map_err(|error| GrammarError::new(vec![*error], Sources::new()))?;
        // Cargo would take a name that is no file for one that changes all the time.
        for (_, source) in sources.iter().filter(|(_, it)| Path::new(it.name()).is_file()) {
            println!("cargo::rerun-if-changed={}", source.name());
        }
        for warning in diagnostics {
            warning.render_in(&sources).lines().for_each(|line| println!("cargo::warning={line}"));
        }
        Ok(())
    }
}

/// Refuses a second grammar with the same file name, which would take the place of the first.
fn claim(name: &str, code: &str) -> Result<(), GrammarError> {
    static BUILT: Mutex<Vec<(String, String)>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    if built.iter().any(|(other, other_code)| other == name && other_code != code) {
        let message = format!("this build script has two grammars named `{name}`");
        return Err(refusal(&message, "rename one: `include_grammar!` goes by the file's name"));
    }
    built.push((name.to_owned(), code.to_owned()));
    Ok(())
}

fn refusal(message: &str, help: &str) -> GrammarError {
    let error = Diagnostic::error("build-script", message).with_help(help);
    GrammarError::new(vec![error], Sources::new())
}
