//! Turns a path, or `-`, into text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use muskox_gen::saved::{self, SizeLimit};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::language::Language;
use muskox_runtime::source::{Text, mark_length};

use crate::console::{Outcome, usage};
use crate::context::Context;

/// Parses the value of `--encoding`.
pub fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("the labels are those of the web, such as utf-16le, windows-1252 and shift_jis")
}

/// Whether `path` stands for standard input or output.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses arguments that would read standard input twice.
pub fn check_streams(paths: impl IntoIterator<Item: AsRef<Path>>, context: &Context) -> Outcome {
    match paths.into_iter().filter(|path| is_stream(path.as_ref())).count() {
        0 | 1 => Ok(()),
        _ => Err(context.console.refuse(usage("`-` can stand for only one file"))),
    }
}

/// What messages call the file at `path`.
pub fn name(path: &Path) -> String {
    if is_stream(path) { "<stdin>".to_owned() } else { path.display().to_string() }
}

/// The same without the folder, for output that must not depend on where the command is run.
pub fn bare_name(path: &Path) -> String {
    name(path.file_name().map_or(path, Path::new))
}

/// A language over bytes gets a file's own, unless an encoding is named.
pub fn encoding_for(language: &Language, context: &Context) -> Option<&'static Encoding> {
    context.encoding.or(language.tables().lexer.is_utf8.then_some(UTF_8))
}

/// An input for `language`.
pub fn read_for(
    language: &Language,
    path: &Path,
    context: &Context,
) -> Result<Text<'static>, Box<Diagnostic>> {
    let is_utf8 = language.tables().lexer.is_utf8;
    let encoding = encoding_for(language, context);
    let text = read(path, encoding, SizeLimit::INPUT).map_err(|error| unreadable(path, &error))?;
    // Only a lexer of text passes over a byte-order mark by itself.
    match mark_length(text.as_bytes()) {
        length @ 1.. if !is_utf8 && encoding.is_some() => {
            Ok(text.as_bytes()[length..].to_vec().into())
        }
        _ => Ok(text),
    }
}

/// The text at `path`. Without an `encoding` it is bytes, and no byte-order mark counts.
pub fn read(
    path: &Path,
    encoding: Option<&'static Encoding>,
    limit: SizeLimit,
) -> io::Result<Text<'static>> {
    let mut bytes = Vec::new();
    if is_stream(path) {
        io::stdin().lock().take(limit.bytes).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        limit.check(size)?;
        bytes.try_reserve_exact(size as usize)?;
        file.take(limit.bytes).read_to_end(&mut bytes)?;
    }
    limit.check(bytes.len() as u64)?;
    let Some(encoding) = encoding else { return Ok(bytes.into()) };
    // Text that is known to be UTF-8 is not checked again token by token.
    let text = Text::checked(bytes);
    decode(text, encoding)
}

/// Decodes `text` from the encoding that its byte-order mark names, or else from `encoding`.
fn decode(text: Text<'static>, encoding: &'static Encoding) -> io::Result<Text<'static>> {
    if encoding == UTF_8 || Encoding::for_bom(text.as_bytes()).is_some() {
        return saved::decode(text);
    }
    let (text, is_malformed) = encoding.decode_without_bom_handling(text.as_bytes());
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(saved::malformed(before, encoding.name()));
    }
    Ok(text.into_owned().into())
}

/// The message for a failure of [`read`].
pub fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    let mut message = saved::unreadable(&name(path), error);
    if error.kind() == io::ErrorKind::InvalidData {
        message.help = Some("name its encoding with `--encoding`".to_owned());
    }
    message
}
