//! Acts on the directives that change how the text is lexed.

use std::fs;
use std::path::{Path, PathBuf};

use muskox::{Include, Match};

use crate::search;
use crate::syntax::{Hooks, Mode};

/// The lexer's hooks.
pub struct Directives {
    /// Whether `{$I file}` enters the file, or is a directive like any other.
    pub follows_includes: bool,
    /// Where to look for a file that is not beside its includer.
    pub include_folders: Vec<PathBuf>,
}

impl Hooks for Directives {
    /// A directive ends at its first closer, though a comment with a `{` inside would be longer.
    fn comment(&mut self, matched: &mut Match) {
        if matches!(matched.bytes(), [b'{', b'$', ..] | [b'(', b'*', b'$', ..]) {
            matched.reject();
        }
    }

    fn directive(&mut self, matched: &mut Match) {
        let text = matched.text().to_ascii_lowercase();
        let Some((name, argument)) = split(&text) else { return };
        match (name, argument) {
            ("i" | "include", _) if self.follows_includes => {
                include(matched, &self.include_folders)
            }
            ("mode", "fpc" | "objfpc" | "default") => matched.begin(Mode::Default),
            ("mode", _) => matched.begin(Mode::FlatComments),
            ("modeswitch", _) => match argument.strip_prefix("nestedcomments").map(str::trim) {
                Some("-" | "off") => matched.begin(Mode::FlatComments),
                Some(_) => matched.begin(Mode::Default),
                None => {}
            },
            _ => {}
        }
    }
}

/// A directive's name and argument. `{$I+}` and its like have no space, and give `None`.
fn split(directive: &str) -> Option<(&str, &str)> {
    let inside = directive.strip_suffix('}').or(directive.strip_suffix("*)"))?;
    let (name, argument) = inside.split_once('$')?.1.split_once(char::is_whitespace)?;
    Some((name, argument.trim()))
}

fn include(matched: &mut Match, folders: &[PathBuf]) {
    let argument = split(matched.text()).map_or("", |(_, argument)| argument);
    let file = match argument.strip_prefix('\'') {
        Some(quoted) => quoted.split('\'').next(),
        None => argument.split_whitespace().next(),
    };
    match file.map(|file| file.replace('\\', "/")) {
        None => matched.error("this directive names no file"),
        // `{$I %DATE%}` stands for a string, and `{$I -}` turns off checks of input and output.
        Some(file) if file.starts_with(['%', '+', '-']) => {}
        Some(file) => enter(matched, &file, folders),
    }
}

fn enter(matched: &mut Match, file: &str, folders: &[PathBuf]) {
    let includer = Path::new(matched.sources()[matched.location().source].name());
    let folders = includer.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
    match search::find(file, folders).and_then(|path| Some((fs::read(&path).ok()?, path))) {
        Some((text, path)) => matched.include_text(path.to_string_lossy(), text, Include::new()),
        // The lexer's provider may have it. If not, this reports why.
        None => matched.include(file, Include::new()),
    };
}
