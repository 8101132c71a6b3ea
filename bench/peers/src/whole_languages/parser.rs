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

    /// Parses each file in turn.
    fn time(&mut self, files: &[File]) -> io::Result<Duration>;
}

/// Leaves out the freeing of each tree.
pub fn time_each<'f, T>(files: &'f [File], mut parse: impl FnMut(&'f str) -> T) -> Duration {
    let mut time = Duration::ZERO;
    for (_, input) in files {
        let start = Instant::now();
        let _tree = black_box(parse(input.text()));
        time += start.elapsed();
    }
    time
}
