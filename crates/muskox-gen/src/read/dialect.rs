//! The dialects of lex and yacc files, and how a file's directives tell which one it is in.

use std::str::FromStr;

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use muskox_runtime::source::Location;

/// The tool that a lex or yacc file is written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// flex and bison, which include POSIX lex and yacc. Actions are C or C++.
    Gnu,
    /// GPLEX and GPPG. Actions are C#.
    GardensPoint,
    /// The notation of flex and bison, with actions in Rust.
    Rust,
}

/// Directives that only GPLEX or GPPG has, in lower case.
const GARDENS_POINT_DIRECTIVES: &str = "namespace using visibility partial parsertype scannertype \
    scanbasetype tokentype valuetype yystype yyltype cstokenfile sharetokens importtokens \
    charclasspredicate charsetpredicate usercharpredicate";

/// Options that only GPLEX has, in lower case and without `no`.
pub(crate) const GPLEX_OPTIONS: &str = "unicode caseinsensitive classes minimize compress \
    compressmap compressnext squeeze parser files persistbuffer embedbuffers babel check parseonly \
    listing summary version info utf8default errorstoconsole out frame codepage";

/// The full name of an option of GPLEX, which knows some by their first letters.
pub(crate) fn gplex_option(name: &str) -> &str {
    let stems = [
        ("caseinsen", "caseinsensitive"),
        ("ignorecase", "caseinsensitive"),
        ("list", "listing"),
        ("persistbuff", "persistbuffer"),
        ("embedbuff", "embedbuffers"),
        ("output", "out"),
    ];
    stems.iter().find(|(stem, _)| name.starts_with(stem)).map_or(name, |&(_, full)| full)
}

/// Whether `word` is in a list that is separated by spaces.
pub(crate) fn is_among(list: &str, word: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed == word)
}

/// Whether `directive` is one that only GPLEX or GPPG has.
pub(crate) fn is_gardens_point_directive(directive: &str) -> bool {
    is_among(GARDENS_POINT_DIRECTIVES, &directive.to_ascii_lowercase())
}

/// The warning for a directive that changes the language in a way that Muskox does not follow.
pub(crate) fn unsupported(text: &[u8], directive: Location, instead: &str) -> Diagnostic {
    let message = format!("{} is not supported: {instead}", quoted(&text[directive.span]));
    Diagnostic::warning("unsupported-directive", message).at(directive)
}

impl Dialect {
    /// The dialect that a directive before the first `%%` gives away, if one does.
    pub(crate) fn named_in(text: &[u8]) -> Option<Dialect> {
        let lines = text[muskox_runtime::source::mark_length(text)..].split(|&byte| byte == b'\n');
        lines.take_while(|line| !line.starts_with(b"%%")).find_map(|line| {
            let line = String::from_utf8_lossy(line.strip_prefix(b"%")?).to_ascii_lowercase();
            let mut words = line.split([' ', '\t', '\r', ',']).filter(|word| !word.is_empty());
            let is_gplex_option = |option: &str| {
                let name = option.split(':').next().unwrap_or(option);
                is_among(GPLEX_OPTIONS, gplex_option(name.strip_prefix("no").unwrap_or(name)))
            };
            match words.next()? {
                "language" => (words.next()? == "\"rust\"").then_some(Dialect::Rust),
                "option" if words.clone().any(|option| option == "rust") => Some(Dialect::Rust),
                "option" => words.any(is_gplex_option).then_some(Dialect::GardensPoint),
                word => match word.split_once('=') {
                    Some(("output", file)) => file.ends_with(".cs"),
                    Some((directive, _)) => is_gardens_point_directive(directive),
                    None => is_gardens_point_directive(word),
                }
                .then_some(Dialect::GardensPoint),
            }
        })
    }
}

/// Reads the name of a tool, or `rust`.
impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Dialect, String> {
        match name.to_ascii_lowercase().as_str() {
            "flex" | "bison" | "lex" | "yacc" => Ok(Dialect::Gnu),
            "gplex" | "gppg" => Ok(Dialect::GardensPoint),
            "rust" => Ok(Dialect::Rust),
            _ => Err("the dialects are flex, bison, gplex, gppg and rust".to_owned()),
        }
    }
}
