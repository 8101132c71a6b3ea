//! Tells of the files in a folder that a shipped language leaves to another dialect of it.
//!
//! Two languages are dialects if their grammars import the same language, or one imports the other.

use std::collections::BTreeSet;
use std::path::PathBuf;

use muskox_languages::catalog::{GRAMMARS, LANGUAGES, Shipped};
use muskox_runtime::diagnostic::Diagnostic;

use crate::folders::has_extension;

/// One message for all of the `files` that are in other dialects of `language`.
pub fn passed_over(language: &Shipped, files: &[PathBuf]) -> Option<Diagnostic> {
    let mut notes = Vec::new();
    for other in LANGUAGES {
        let is_its = |path: &&PathBuf| other.extensions.iter().any(|it| has_extension(path, it));
        let mut own = files.iter().filter(is_its);
        if let Some(first) = own.next()
            && !bases(language).is_disjoint(&bases(other))
        {
            let (name, first) = (other.name, first.display());
            notes.push(match own.count() {
                0 => format!("`{name}` reads `{first}`"),
                more => format!("`{name}` reads `{first}` and {more} more"),
            });
        }
    }
    let message = format!("some files are passed over, since they are not `{}`", language.name);
    let mut notice = Diagnostic::info("other-language", message)
        .with_help("run the command for each language, or choose the files with `--extension`");
    notice.notes = notes;
    Some(notice).filter(|it| !it.notes.is_empty())
}

/// A language's own name, and that of each language which its grammar imports, directly or not.
fn bases(language: &Shipped) -> BTreeSet<&'static str> {
    let mut reached = BTreeSet::new();
    let mut pending = vec![language.name];
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            let files = GRAMMARS.iter().filter(|(path, _)| stem(path) == name);
            pending.extend(files.flat_map(|(_, text)| text.lines().filter_map(imported)));
        }
    }
    reached.retain(|name| LANGUAGES.iter().any(|it| it.name == *name));
    reached
}

/// The shipped grammars are formatted, so each import begins a line.
fn imported(line: &str) -> Option<&str> {
    Some(stem(line.strip_prefix("import \"")?.split_once('"')?.0))
}

fn stem(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path).trim_end_matches(".mox")
}
