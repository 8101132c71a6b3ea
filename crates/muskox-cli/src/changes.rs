//! Shows or saves the new text of an input.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Write};
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use muskox_gen::output::replace_bytes;
use muskox_runtime::diagnostic::{Diagnostic, printable};
use similar::TextDiff;

use crate::batch::Job;
use crate::console::Console;
use crate::input;

/// Past this, a diff is still right but may not be the shortest.
const PATIENCE: Duration = Duration::from_secs(2);

/// Writes a unified diff from the input to `new`.
pub fn write_diff(job: &mut Job<'_>, new: &[u8]) -> io::Result<()> {
    let (old, new) = (String::from_utf8_lossy(job.text.as_bytes()), String::from_utf8_lossy(new));
    // The library would also end a line at a lone CR, and `patch` does not.
    let [old, new] = [&old, &new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let diff = TextDiff::configure().timeout(PATIENCE).diff_slices(&old, &new);
    let mut unified = String::new();
    for hunk in diff.unified_diff().iter_hunks() {
        if unified.is_empty() {
            unified = format!("--- {0}\n+++ {0}\n", name_for_patch(job));
        }
        unified += &format!("{}\n", hunk.header());
        for change in hunk.iter_changes() {
            unified += &format!("{}{}", change.tag(), change.value());
            if !unified.ends_with('\n') {
                unified += "\n\\ No newline at end of file\n";
            }
        }
    }
    write_coloured(&unified, job.console(), job.out)
}

/// The input's name. `patch` ends one at a blank, unless it is quoted as in C.
fn name_for_patch(job: &Job<'_>) -> String {
    let is_plain = |it: char| !it.is_whitespace() && !it.is_control() && it != '"';
    if job.path.to_str().is_some_and(|name| name.chars().all(is_plain)) {
        return job.name.to_owned();
    }
    let escaped = job.path.as_os_str().as_encoded_bytes().iter().map(|&byte| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

/// Writes the lines of a diff. They are exact unless a terminal shows them, so that `patch` takes them.
pub fn write_coloured(diff: &str, console: &Console, out: &mut dyn Write) -> io::Result<()> {
    if !console.is_output_for_people() {
        return out.write_all(diff.as_bytes());
    }
    diff.lines().try_for_each(|line| {
        let style = console.in_output(match line.as_bytes().first() {
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            _ => Style::new(),
        });
        writeln!(out, "{style}{}{style:#}", with_tabs(line))
    })
}

/// A line of the user's text, which cannot steer a terminal.
pub fn with_tabs(line: &str) -> String {
    Vec::from_iter(line.split('\t').map(printable)).join("\t")
}

/// Puts `new` in the input's place, in the encoding that it had. For standard input it is printed.
pub fn save(job: &mut Job<'_>, new: &[u8]) -> io::Result<()> {
    if input::is_stream(job.path) {
        return job.out.write_all(new);
    } else if new == job.text.as_bytes() {
        return Ok(());
    }
    replace(job, new).unwrap_or_else(|error| job.refuse(*error));
    Ok(())
}

fn replace(job: &mut Job<'_>, new: &[u8]) -> Result<(), Box<Diagnostic>> {
    let old = fs::metadata(job.path).map_err(|error| input::unreadable(job.path, &error))?;
    // The new file takes the old one's name, which the old one's permissions would not prevent.
    if old.permissions().readonly() {
        let message = format!("cannot write `{}`: it is read-only", job.name);
        return Err(Diagnostic::error("unwritable-file", message).into());
    }
    replace_bytes(job.path, &encoded(job, new)?)?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::nlink(&old) > 1 {
        let message = format!("`{}` is now a file of its own", job.name);
        let warning = Diagnostic::warning("hard-link", message)
            .with_note("it had other names, which keep the old text");
        job.report(&[warning], &muskox_runtime::source::Sources::new());
    }
    Ok(())
}

fn encoded<'t>(job: &Job<'_>, new: &'t [u8]) -> Result<Cow<'t, [u8]>, Box<Diagnostic>> {
    let Some(named) = job.encoding else { return Ok(new.into()) };
    let old = fs::read(job.path).map_err(|error| input::unreadable(job.path, &error))?;
    let (encoding, mark) = Encoding::for_bom(&old).unwrap_or((named, 0));
    // Some encodings have two spellings of one character, and write only one.
    let is_reversible = || encoding.encode(&String::from_utf8_lossy(job.text.as_bytes())).0 == old;
    let text = String::from_utf8_lossy(new);
    let body: Cow<'_, [u8]> = if encoding == UTF_8 {
        new[muskox_runtime::source::mark_length(new).min(mark)..].into()
    } else if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        text.encode_utf16().flat_map(bytes).collect()
    } else if let (bytes, _, false) = encoding.encode(&text)
        && is_reversible()
    {
        bytes
    } else {
        let message = format!(
            "`{}` is left alone, since {} cannot spell all of it again",
            job.name,
            encoding.name()
        );
        return Err(Diagnostic::error("invalid-encoding", message).into());
    };
    Ok([&old[..mark], &body].concat().into())
}
