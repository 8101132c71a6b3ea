//! Tells of the files in a folder that a shipped language leaves to another dialect of it.
//!
//! Two languages are dialects if their grammars import the same language, or one imports the other.

use std::path::PathBuf;

use muskox_languages::catalog::{LANGUAGES, Shipped};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::has_extension;

/// One message for all of the `files` that are in other dialects of `language`.
pub fn passed_over(language: &Shipped, files: &[PathBuf]) -> Option<Diagnostic> {
    let mut notes = Vec::new();
    for other in LANGUAGES {
        let is_its = |path: &&PathBuf| other.extensions.iter().any(|it| has_extension(path, it));
        let mut own = files.iter().filter(is_its);
        if let Some(first) = own.next()
            && language.bases.iter().any(|base| other.bases.contains(base))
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
