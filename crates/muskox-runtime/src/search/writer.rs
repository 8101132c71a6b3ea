//! Writes a tree's text with its replacements, and notes where each part that may need brackets went.
//!
//! A match inside a capture is replaced too. Those nest as deep as the tree, so there is no recursion.

use super::matcher::Binding;
use super::template::Piece;
use crate::source::Span;
use crate::tree::{Element, Tree};

/// What takes the place of one match.
pub(super) struct Replacement<'t> {
    pub span: Span,
    pub pieces: Vec<Piece<'t>>,
    /// `None` for text that is only taken out, which may hold several matches.
    pub matched: Option<Element<'t>>,
    /// By piece, and then for the whole: the brackets to put around it.
    pub brackets: Vec<Option<[&'t str; 2]>>,
}

/// Where a piece of a replacement is in the new text, with its brackets. The whole is one past the
/// last piece.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub replacement: usize,
    pub piece: usize,
    pub span: Span,
}

enum Task<'r> {
    /// Text of the tree, in which the replacements from this index on are made.
    Rewrite(Span, usize),
    Piece(usize, usize),
    Close(Placed, &'r str),
    /// The end of a capture.
    Outdent,
}

struct Writer<'r, 't> {
    tree: &'t Tree<'t>,
    replacements: &'r [Replacement<'t>],
    text: Vec<u8>,
    placed: Vec<Placed>,
    /// The next is on top.
    tasks: Vec<Task<'r>>,
    /// For each open capture, the indentation that its first line had and has.
    shifts: Vec<(&'t [u8], Vec<u8>)>,
    /// For each open replacement, a line break with the indentation of its first line.
    line_breaks: Vec<Vec<u8>>,
    line_break: &'static [u8],
}

/// The new text, unless it is longer than `limit`. The `replacements` are sorted by their starts.
pub(super) fn write<'t>(
    tree: &'t Tree<'t>,
    replacements: &[Replacement<'t>],
    limit: usize,
) -> Option<(Vec<u8>, Vec<Placed>)> {
    let old = tree.bytes();
    let mut writer = Writer {
        tree,
        replacements,
        text: Vec::with_capacity(old.len()),
        placed: Vec::new(),
        tasks: vec![Task::Rewrite(Span::new(0, old.len()), 0)],
        shifts: Vec::new(),
        line_breaks: Vec::new(),
        line_break: line_break(old),
    };
    while let Some(task) = writer.tasks.pop() {
        writer.run(task);
        if writer.text.len() > limit {
            return None;
        }
    }
    Some((writer.text, writer.placed))
}

impl<'r, 't> Writer<'r, 't> {
    fn run(&mut self, task: Task<'r>) {
        match task {
            Task::Rewrite(span, first) => self.rewrite(span, first),
            Task::Piece(replacement, piece) => {
                match &self.replacements[replacement].pieces[piece] {
                    Piece::New(text) => self.write_new(text),
                    Piece::Kept(span) => self.copy(*span),
                    Piece::Capture(binding) => self.capture(replacement, piece, binding),
                }
            }
            Task::Close(mut placed, closer) => {
                self.text.extend(closer.as_bytes());
                placed.span.end = self.text.len();
                self.placed.push(placed);
                if placed.piece == self.replacements[placed.replacement].pieces.len() {
                    self.line_breaks.pop();
                }
            }
            Task::Outdent => _ = self.shifts.pop(),
        }
    }

    /// Copies up to the next replacement that lies wholly in `span`, and begins that.
    fn rewrite(&mut self, span: Span, first: usize) {
        let all = self.replacements;
        let first = first + all[first..].partition_point(|it| it.span.start < span.start);
        let mut inside = (first..all.len()).take_while(|&index| all[index].span.start < span.end);
        let Some(index) = inside.find(|&index| all[index].span.end <= span.end) else {
            return self.copy(span);
        };
        let Replacement { span: old, pieces, .. } = &all[index];
        self.copy(Span::new(span.start, old.start));
        self.tasks.push(Task::Rewrite(Span::new(old.end, span.end), index + 1));
        self.line_breaks
            .push([self.line_break, self.indentation(&self.text, self.text.len())].concat());
        self.open(index, pieces.len());
        self.tasks.extend((0..pieces.len()).rev().map(|piece| Task::Piece(index, piece)));
    }

    fn open(&mut self, replacement: usize, piece: usize) {
        let [opener, closer] = self.replacements[replacement].brackets[piece].unwrap_or_default();
        let placed = Placed { replacement, piece, span: Span::at(self.text.len()) };
        self.text.extend(opener.as_bytes());
        self.tasks.push(Task::Close(placed, closer));
    }

    fn capture(&mut self, replacement: usize, piece: usize, binding: &Binding<'_>) {
        let old = self.indentation(self.tree.bytes(), binding.span.start);
        self.shifts.push((old, self.indentation(&self.text, self.text.len()).to_vec()));
        self.open(replacement, piece);
        self.tasks.extend([Task::Outdent, Task::Rewrite(binding.span, replacement + 1)]);
    }

    fn write_new(&mut self, text: &str) {
        let line_break = self.line_breaks.last().map_or(self.line_break, Vec::as_slice);
        let lines =
            Vec::from_iter(text.split('\n').map(|line| line.trim_end_matches('\r').as_bytes()));
        self.text.extend(lines.join(line_break));
    }

    /// Copies text of the tree. Its lines move with the first line of its capture, but a line that
    /// begins inside a token such as a string stays as it is.
    fn copy(&mut self, span: Span) {
        let old = self.tree.bytes();
        let mut start = span.start;
        if let Some((from, to)) = self.shifts.last().filter(|(from, to)| from != to) {
            for line in
                memchr::memchr_iter(self.line_end(), &old[span]).map(|at| span.start + at + 1)
            {
                let is_code = self.tree.token_at(line - 1).is_some_and(|token| token.is_code());
                let is_blank = matches!(old.get(line), Some(b'\r' | b'\n'));
                if !is_code && !is_blank && old[line..span.end].starts_with(from) {
                    self.text.extend(&old[start..line]);
                    self.text.extend(to);
                    start = line + from.len();
                }
            }
        }
        self.text.extend(&old[start..span.end]);
    }

    /// The last byte of a line.
    fn line_end(&self) -> u8 {
        self.line_break[self.line_break.len() - 1]
    }

    /// The indentation of the line that holds `offset`, unless that began too long ago to mean anything.
    fn indentation<'a>(&self, text: &'a [u8], offset: usize) -> &'a [u8] {
        const LONGEST_LINE: usize = 1000;
        let near = &text[offset.saturating_sub(LONGEST_LINE)..offset];
        let line = match memchr::memrchr(self.line_end(), near) {
            Some(at) => &near[at + 1..],
            None if offset <= LONGEST_LINE => near,
            None => &[],
        };
        &line[..line.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count()]
    }
}

/// What ends the first line of `text`.
fn line_break(text: &[u8]) -> &'static [u8] {
    match memchr::memchr(b'\n', text) {
        Some(at) if text[..at].ends_with(b"\r") => b"\r\n",
        None if text.contains(&b'\r') => b"\r",
        _ => b"\n",
    }
}
