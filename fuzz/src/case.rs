//! Reads a fuzzer's input as a language, some choices and a text.

use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use muskox::{Grammar, Language};

/// The input of `tables`, `lanes` and `recovery`. The script `run` writes seeds in this form.
pub struct Case<'d> {
    /// A line of the file `languages`, from 0.
    pub line: usize,
    pub choices: Choices<'d>,
    pub text: &'d [u8],
}

impl<'d> Case<'d> {
    pub fn new(data: &'d [u8]) -> Option<Self> {
        let ([line, choices @ ..], text) = data.split_first_chunk::<32>()?;
        Some(Case { line: usize::from(*line), choices: Choices::new(choices), text })
    }

    /// The language on the case's line, if there is such a line. Each is compiled once.
    pub fn language(&self) -> Option<&'static Language> {
        static LINES: LazyLock<Vec<(&str, OnceLock<Language>)>> = LazyLock::new(|| {
            include_str!("../languages").lines().map(|line| (line, OnceLock::new())).collect()
        });
        let (line, language) = LINES.get(self.line)?;
        Some(language.get_or_init(|| {
            let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
            let files = line.split(' ').next().unwrap().split('+');
            let grammars = files.map(|file| Grammar::from_path(root.join(file)));
            grammars.reduce(Grammar::with_lexer).unwrap().compile().unwrap().language
        }))
    }
}

/// An endless supply of choices, which goes round a few bytes.
#[derive(Clone)]
pub struct Choices<'d>(std::iter::Cycle<std::slice::Iter<'d, u8>>);

impl<'d> Choices<'d> {
    pub fn new(bytes: &'d [u8]) -> Self {
        Choices(bytes.iter().cycle())
    }

    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        let high = if limit > 256 { self.byte() } else { 0 };
        usize::from(u16::from_be_bytes([high, self.byte()])) % limit.max(1)
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
