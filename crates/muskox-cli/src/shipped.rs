//! The languages that come with the command, and `muskox languages`, which lists them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use muskox_gen::check;
use muskox_languages::catalog::{GRAMMARS, LANGUAGES, Shipped};
use muskox_runtime::language::Language;
use muskox_runtime::source::Files;
use muskox_runtime::tables::Tables;

use crate::console::Outcome;
use crate::context::Context;

/// Where messages say that the grammars are.
const FOLDER: &str = "<shipped>";
/// The plain walk lexes this many bytes in less time than it takes to build the lanes' table.
const SMALL_INPUT: u64 = 128 << 10;

pub fn list(context: &Context) -> Outcome {
    let width = LANGUAGES.iter().map(|it| it.name.len()).max().unwrap_or(0);
    context.console.print(|out| {
        LANGUAGES.iter().try_for_each(|Shipped { name, extensions, .. }| {
            writeln!(out, "{name:width$}  .{}", extensions.join(" ."))
        })
    })
}

/// The language that `path` names, unless there is such a file. A folder is no grammar, and
/// projects often have one called `java` or `python`.
pub fn named(path: &Path) -> Option<&'static Shipped> {
    let shipped = LANGUAGES.iter().find(|it| path.as_os_str() == it.name)?;
    (!path.exists() || path.is_dir()).then_some(shipped)
}

/// Loads the stored tables. They are the generator's own, so only their ids are checked.
pub fn load(shipped: &Shipped, input_size: Option<u64>) -> Language {
    // A run has one language. Kept here, it is neither loaded again nor freed piece by piece.
    static LOADED: OnceLock<Language> = OnceLock::new();
    let language = LOADED.get_or_init(|| {
        let language = Tables::from_bytes(shipped.tables).and_then(Language::new);
        language.expect("the tables were stored by this release")
    });
    let is_small = input_size.is_some_and(|size| size < SMALL_INPUT);
    if is_small { language.without_lanes() } else { language.clone() }
}

/// The path of a language's grammar among [`grammar_files`].
pub fn grammar_path(shipped: &Shipped) -> PathBuf {
    Path::new(FOLDER).join(shipped.name).with_extension("mox")
}

/// Every language's grammar, and the files that they import.
pub fn grammar_files() -> Files {
    let mut files = Files::new();
    GRAMMARS.iter().for_each(|&(path, text)| files.insert(Path::new(FOLDER).join(path), text));
    files
}

/// The help for a grammar that does not exist, if a language may have been meant.
pub fn suggestion(path: &Path) -> Option<String> {
    let text = path.to_str().filter(|_| path.parent() == Some(Path::new("")))?;
    let word = text.strip_suffix(".mox").unwrap_or(text).to_lowercase();
    let by_extension = LANGUAGES.iter().find(|it| it.extensions.contains(&&*word));
    let by_spelling = || check::closest(&word, LANGUAGES.iter().map(|it| it.name));
    match by_extension.map(|it| it.name.to_owned()).or_else(by_spelling) {
        Some(name) => Some(format!("did you mean `{name}`?")),
        None if path.extension().is_none() => {
            Some("`muskox languages` lists the languages that need no file".to_owned())
        }
        None => None,
    }
}
