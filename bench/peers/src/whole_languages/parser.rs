//! What the harness asks of a parser of a whole language.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use crate::Input;

/// A path and its text.
pub type File = (String, Input);

pub trait Parser {
    /// How many nodes the file has of the kind that the tools are compared on: a string in TOML,
    /// and elsewhere a `return`. It is `None` after a syntax error, which would slow the parse.
    fn count(&mut self, file: &File) -> io::Result<Option<usize>>;

    /// Does the work on each file in turn.
    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Parse,
    /// The tool's own visitor then goes through every node, and counts as [`Parser::count`] does.
    ParseAndWalk,
}

/// The time includes the freeing of each tree.
pub fn time_each<'f, T>(
    files: &'f [File],
    work: Work,
    mut parse: impl FnMut(&'f str) -> T,
    walk: impl Fn(&T) -> usize,
) -> Duration {
    let start = Instant::now();
    for (_, input) in files {
        let tree = black_box(parse(input.text()));
        black_box((work == Work::ParseAndWalk).then(|| walk(&tree)));
    }
    start.elapsed()
}
