//! Writes a command's one result where `--output` says.

use std::path::Path;

use muskox_gen::output::replace;
use muskox_runtime::source::Sources;

use crate::console::{Outcome, usage};
use crate::context::Context;
use crate::input;

/// The files of a grammar, with its imports.
pub fn files<'s>(sources: &'s Sources<'_>) -> impl Iterator<Item = &'s Path> {
    sources.iter().map(|(_, source)| Path::new(source.name()))
}

/// Writes `text` to the file at `path`, or else to standard output. The file may not be one of the
/// `inputs`, by any name.
pub fn save<'p>(
    path: Option<&Path>,
    text: &str,
    inputs: impl Iterator<Item = &'p Path>,
    context: &Context,
) -> Outcome {
    let console = &context.console;
    let Some(path) = path.filter(|path| !input::is_stream(path)) else {
        return console.print(|out| out.write_all(text.as_bytes()));
    };
    let mut inputs = inputs.filter_map(|input| input.canonicalize().ok());
    if path.canonicalize().is_ok_and(|file| inputs.any(|input| input == file)) {
        let message = format!("`{}` is an input, so it cannot be the output", path.display());
        return Err(console.refuse(usage(message)));
    }
    replace(path, text).map_err(|error| console.refuse(*error))
}
