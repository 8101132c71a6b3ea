//! A piece of the author's Rust, as words that can be replaced.
//!
//! Each line of the result ends in a comment that gives its place in the grammar, so that rustc
//! shows that place whenever it shows the line.

use std::collections::BTreeMap;
use std::ops::Range;

use muskox_runtime::diagnostic::{Diagnostic, printable};
use muskox_runtime::source::{Lines, Location, SourceId, Sources, Span, Unit};

use crate::read::code::{self, Kind, Language, Piece, text_of};

/// A lex or yacc file.
pub(super) struct File<'f> {
    pub text: &'f [u8],
    source: SourceId,
    name: String,
    lines: Lines<'f>,
}

impl<'f> File<'f> {
    pub fn new(sources: &'f Sources<'_>, source: SourceId) -> Self {
        let text = text_of(sources, source);
        let name = sources[source].name();
        let name = printable(name.rsplit(['/', '\\']).next().unwrap_or(name)).into_owned();
        File { text, source, name, lines: Lines::new(text) }
    }

    pub fn at(&self, span: Span) -> Location {
        Location::new(self.source, span)
    }

    /// The comment for a line that comes from `offset`.
    pub fn place(&self, offset: usize) -> String {
        format!(" // {}:{}", self.name, self.lines.line_column(offset, Unit::Bytes).line)
    }
}

#[derive(Clone)]
pub(super) struct Snippet<'f> {
    pub file: &'f File<'f>,
    pub span: Span,
    /// Without spaces and comments.
    pieces: Vec<Piece>,
    /// By the offset where the replaced text starts: where it ends, and what replaces it.
    edits: BTreeMap<usize, (usize, String)>,
}

impl<'f> Snippet<'f> {
    pub fn new(file: &'f File<'f>, span: Span) -> Self {
        let pieces = code::significant(file.text, span, Language::Rust);
        Snippet { file, span, pieces, edits: BTreeMap::new() }
    }

    pub fn len(&self) -> usize {
        self.pieces.len()
    }

    /// The word, literal or mark at `index`, or nothing outside the snippet.
    pub fn word(&self, index: usize) -> &'f str {
        let bytes = self.pieces.get(index).map(|piece| &self.file.text[piece.span]);
        bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
    }

    pub fn words(&self, range: Range<usize>) -> impl Iterator<Item = &'f str> {
        range.map(|index| self.word(index))
    }

    /// Whether these words stand at `index`.
    pub fn reads(&self, index: usize, words: &[&str]) -> bool {
        self.words(index..index + words.len()).eq(words.iter().copied())
    }

    pub fn has(&self, word: &str) -> bool {
        self.words(0..self.len()).any(|it| it == word)
    }

    /// Whether `name` occurs at all, which may be in a format string.
    pub fn mentions(&self, name: &str) -> bool {
        code::past(&self.file.text[self.span], 0, name.as_bytes()).is_some()
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.pieces.get(index).is_some_and(|piece| piece.kind == Kind::Word)
    }

    /// Whether no space follows the piece at `index`.
    pub fn touches_next(&self, index: usize) -> bool {
        matches!(self.pieces.get(index..index + 2), Some([a, b]) if a.span.end == b.span.start)
    }

    /// Whether the word at `index` is a name of its own: no field, method or part of a path.
    pub fn stands_alone(&self, index: usize) -> bool {
        let follows =
            |words: &[&str]| index >= words.len() && self.reads(index - words.len(), words);
        (!follows(&["."]) || follows(&[".", "."]))
            && !follows(&[":", ":"])
            && !self.reads(index + 1, &[":", ":"])
    }

    pub fn span_of(&self, range: Range<usize>) -> Span {
        let spans = self.pieces[range.start.min(self.len())..range.end.min(self.len())].iter();
        spans.map(|piece| piece.span).reduce(Span::cover).unwrap_or(Span::at(self.span.end))
    }

    pub fn error(&self, code: &'static str, range: Range<usize>, message: &str) -> Diagnostic {
        Diagnostic::error(code, message).at(self.file.at(self.span_of(range)))
    }

    /// The index of the first of `ends` from `start` that is outside brackets, or else of the first
    /// closer with no opener, or else the length.
    pub fn find_outside(&self, start: usize, ends: &[&str]) -> usize {
        let mut depth = 0_usize;
        for index in start..self.len() {
            match self.word(index) {
                word if depth == 0 && ends.contains(&word) => return index,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth == 0 => return index,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
        }
        self.len()
    }

    /// The index after the item or statement that starts at `start`.
    pub fn statement_end(&self, start: usize) -> usize {
        let ends: &[&str] = if self.word(start) == "use" { &[";"] } else { &[";", "{"] };
        let end = self.find_outside(start, ends);
        let end = if self.word(end) == "{" { self.find_outside(end + 1, &[]) } else { end };
        self.len().min(end + 1)
    }

    /// The parts of a list of declarations from `start`, in which `<` and `>` are brackets too.
    pub fn list(&self, start: usize) -> Vec<Range<usize>> {
        let mut parts = Vec::new();
        let mut first = start;
        let mut at = start;
        let mut depth = 0;
        loop {
            at = self.find_outside(at, &[",", ";", "<", ">"]);
            match self.word(at) {
                "<" => depth += 1,
                ">" => depth -= i32::from(self.word(at.wrapping_sub(1)) != "-"),
                "," | ";" if depth > 0 => {}
                end => {
                    parts.extend((first < at).then_some(first..at));
                    if !matches!(end, "," | ";") {
                        return parts;
                    }
                    first = at + 1;
                }
            }
            at += 1;
        }
    }

    /// The words in `range` on one line, with a space wherever the author left any.
    pub fn line(&self, range: Range<usize>) -> String {
        let word = |at| [self.word(at), if self.touches_next(at) { "" } else { " " }];
        range.flat_map(word).collect::<String>().trim_end().to_owned()
    }

    pub fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        let Span { start, end } = self.span_of(range);
        self.edits.insert(start, (end, text.into()));
    }

    /// The code with its edits made, in whole lines.
    pub fn finish(&self, errors: &mut Vec<Diagnostic>) -> String {
        let mut out = String::new();
        let mut replaced_to = 0;
        let mut has_code = false;
        let end_line = |out: &mut String, has_code: bool, offset: usize| {
            out.truncate(out.trim_end_matches([' ', '\t', '\r']).len());
            out.extend(has_code.then(|| self.file.place(offset)));
            out.push('\n');
        };
        for piece in code::pieces(&self.file.text[..self.span.end], self.span.start, Language::Rust)
        {
            let bytes = &self.file.text[piece.span];
            if let Some((end, text)) = self.edits.get(&piece.span.start) {
                replaced_to = *end;
                has_code = has_code || !text.is_empty();
                out += text;
            } else if bytes == b"\n" {
                end_line(&mut out, std::mem::take(&mut has_code), piece.span.start);
            } else if piece.span.start >= replaced_to {
                has_code |= !piece.is_trivia();
                out += &String::from_utf8_lossy(bytes).replace("\r\n", "\n");
                if !piece.is_trivia() && str::from_utf8(bytes).is_err() {
                    let error = Diagnostic::error("invalid-utf8", "Rust code must be UTF-8");
                    errors.push(error.at(self.file.at(piece.span)));
                }
            }
        }
        end_line(&mut out, has_code, self.span.end);
        out.trim_matches('\n').to_owned()
    }
}
