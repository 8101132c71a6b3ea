//! The layout as a state machine: it is fed the lexer's tokens, and says which to add.
//!
//! Only a line break in trivia counts. Whatever the input, every block that opens is closed. The
//! state is cloned in constant time, so a repair or a reading can lay the text out its own way.

use super::column::Column;
use super::rules::{LayoutRules, Role, Style};
use crate::diagnostic::Diagnostic;
use crate::shared_stack::SharedStack;
use crate::source::Location;
use crate::tables::TokenKind;

pub(crate) enum Event {
    /// A token that goes after the last one that is not trivia.
    Closing(TokenKind),
    /// A token that goes before the one that is being fed. It is the last event of its kind.
    Opening(TokenKind),
    Problem(Problem),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Problem {
    NoSuchLevel,
    DependsOnTabs,
}

impl Problem {
    pub fn at(self, location: Location) -> Diagnostic {
        let (message, help) = match self {
            Problem::NoSuchLevel => (
                "this line's indentation matches no enclosing block",
                "line it up with the block that it belongs to",
            ),
            Problem::DependsOnTabs => (
                "the meaning of this line's indentation depends on the width of a tab",
                "indent it with the same tabs and spaces as the lines before",
            ),
        };
        Diagnostic::error("indentation", message).at(location).with_help(help)
    }
}

/// A repair, as the layout is told of it right after a token that is not trivia.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Amendment {
    /// A token is inserted there.
    Insert(TokenKind),
    /// A token is inserted between that token and the layout tokens before it.
    InsertBefore(TokenKind),
    /// That token is skipped, or the layout token before it is.
    Skip(TokenKind),
}

impl Amendment {
    pub fn kind(self) -> TokenKind {
        let (Amendment::Insert(kind) | Amendment::InsertBefore(kind) | Amendment::Skip(kind)) =
            self;
        kind
    }

    /// The same repair, for a layout that is told of it only after the next token.
    pub fn deferred(self) -> Amendment {
        if let Amendment::Insert(kind) = self { Amendment::InsertBefore(kind) } else { self }
    }
}

/// An indented block, or for `newlines` the inside of brackets in which line breaks count again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Block {
    column: Column,
    /// How many brackets were open when it began.
    brackets: isize,
    /// The token that opened it was skipped, so none closes it.
    is_silent: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LayoutState {
    outermost: Option<Block>,
    blocks: SharedStack<Block>,
    /// How many brackets are open. Right after a stray closer it is -1, so that skipping that
    /// closer undoes it exactly.
    brackets: isize,
    /// For `lines` it is right only until a line's first token.
    column: Column,
    /// Whether a token has come since the last line break that counts.
    line_has_token: bool,
    /// Whether the last token is listed after `after`.
    follows_listed: bool,
    /// What that was one token earlier, in case the last is skipped.
    listed_before_last: bool,
    /// The width of a wrong indentation that has been reported, so that its block is excused.
    excused: Option<usize>,
}

impl LayoutState {
    #[inline]
    pub fn feed<'t>(
        &mut self,
        rules: &LayoutRules,
        kind: TokenKind,
        is_trivia: bool,
        text: impl FnOnce() -> &'t [u8],
        mut emit: impl FnMut(Event),
    ) {
        let role = rules.role(kind);
        self.brackets = self.brackets.max(0);
        if is_trivia {
            return self.pass_trivia(rules, role, text, emit);
        }
        match rules.style {
            Style::Lines { .. } if self.line_has_token => {}
            Style::Lines { indent, dedent, .. } => self.start_line(indent, dedent, &mut emit),
            Style::Blocks { begin, separator, end } => {
                self.place_in_block([begin, separator, end], role, &mut emit);
                self.column.pass(text());
            }
            Style::Newlines { end } => {
                if !self.line_has_token && self.follows_listed && !role.continues {
                    emit(Event::Closing(end));
                }
                self.note_token(rules, role);
                self.reopen(role.reopening);
            }
        }
        self.line_has_token = true;
        self.brackets += isize::from(role.nesting);
    }

    #[inline]
    fn pass_trivia<'t>(
        &mut self,
        rules: &LayoutRules,
        role: Role,
        text: impl FnOnce() -> &'t [u8],
        mut emit: impl FnMut(Event),
    ) {
        match rules.style {
            Style::Lines { newline, .. } => {
                if self.brackets == 0 && !role.is_join && self.column.pass(text()) {
                    self.end_line(newline, self.column, emit);
                }
            }
            Style::Blocks { .. } => {
                if self.column.pass(text()) && !role.is_join {
                    self.line_has_token = false;
                }
            }
            Style::Newlines { end } => {
                let counts = self.brackets <= self.innermost().brackets && !role.is_join;
                if counts && has_line_break(text()) {
                    self.line_has_token = false;
                    // A REPL needs the token as soon as it is certain.
                    if self.follows_listed && !rules.looks_ahead {
                        self.follows_listed = false;
                        emit(Event::Closing(end));
                    }
                }
            }
        }
    }

    /// For `lines`, passes trivia with a line break that counts, up to `column`.
    #[inline]
    pub(super) fn end_line(
        &mut self,
        newline: TokenKind,
        column: Column,
        mut emit: impl FnMut(Event),
    ) {
        self.column = column;
        if self.line_has_token {
            self.line_has_token = false;
            emit(Event::Closing(newline));
        }
    }

    /// Whether a token has come since the last line break that counts.
    #[inline]
    pub(super) fn line_has_token(&self) -> bool {
        self.line_has_token
    }

    #[inline]
    pub(super) fn brackets(&self) -> isize {
        self.brackets
    }

    /// Passes tokens that end no line, and leave `brackets` open. `last` is the last of them that is
    /// not trivia.
    #[inline]
    pub(super) fn pass_within_line(
        &mut self,
        rules: &LayoutRules,
        brackets: isize,
        last: Option<TokenKind>,
    ) {
        self.brackets = brackets;
        if let (Style::Newlines { .. }, Some(last)) = (rules.style, last) {
            self.note_token(rules, rules.role(last));
        }
    }

    /// What the state would be if the input had been as a repair has it, unless that is the same.
    pub fn amended(&self, rules: &LayoutRules, amendment: Amendment) -> Option<LayoutState> {
        let mut amended = self.clone();
        amended.amend(rules, amendment);
        (amended != *self).then_some(amended)
    }

    fn amend(&mut self, rules: &LayoutRules, amendment: Amendment) {
        match amendment {
            Amendment::Insert(kind) | Amendment::InsertBefore(kind) => {
                let role = rules.role(kind);
                self.brackets = self.brackets.max(0);
                self.reopen(role.reopening);
                self.brackets += isize::from(role.nesting);
                let is_last = amendment == Amendment::Insert(kind);
                if is_last && matches!(rules.style, Style::Newlines { .. }) {
                    self.note_token(rules, role);
                }
            }
            Amendment::Skip(kind) => {
                let role = rules.role(kind);
                self.brackets -= isize::from(role.nesting);
                self.reopen(-role.reopening);
                match rules.style {
                    Style::Lines { indent, .. } if kind == indent => {
                        if let Some(block) = self.blocks.pop() {
                            self.blocks.push(Block { is_silent: true, ..block });
                        }
                    }
                    Style::Newlines { .. } => self.follows_listed = self.listed_before_last,
                    Style::Lines { .. } | Style::Blocks { .. } => {}
                }
            }
        }
        self.brackets = self.brackets.max(0);
        while self.blocks.pop_if(|block| block.brackets > self.brackets).is_some() {}
    }

    /// Ends the last line and every open block. After that there is nothing left to close.
    pub fn finish(&mut self, rules: &LayoutRules, mut close: impl FnMut(TokenKind)) {
        let closer = match rules.style {
            Style::Lines { newline, dedent, .. } => {
                if self.line_has_token {
                    close(newline);
                }
                Some(dedent)
            }
            Style::Blocks { begin, end, .. } => {
                if self.follows_listed {
                    close(begin);
                    close(end);
                }
                Some(end)
            }
            Style::Newlines { end } => {
                if self.follows_listed {
                    close(end);
                }
                None
            }
        };
        self.line_has_token = false;
        self.follows_listed = false;
        let blocks = std::mem::take(&mut self.blocks);
        blocks.iter().filter(|block| !block.is_silent).filter_map(|_| closer).for_each(close);
    }

    #[inline]
    fn innermost(&self) -> Block {
        self.blocks.top().copied().or(self.outermost).unwrap_or_default()
    }

    #[inline]
    fn note_token(&mut self, rules: &LayoutRules, role: Role) {
        self.listed_before_last = self.follows_listed;
        self.follows_listed = role.is_listed || rules.ends_after_any;
    }

    /// Enters or leaves brackets in which line breaks count again.
    #[inline]
    fn reopen(&mut self, change: i8) {
        if change > 0 {
            self.blocks.push(Block { brackets: self.brackets, ..Block::default() });
        } else if change < 0
            && let Some(block) = self.blocks.pop()
        {
            self.brackets = block.brackets;
        }
    }

    /// At the first token of a line, opens or closes blocks as Python does.
    #[inline]
    fn start_line(&mut self, indent: TokenKind, dedent: TokenKind, emit: &mut impl FnMut(Event)) {
        let column = self.column;
        if column == self.innermost().column {
            self.excused = None;
            return;
        }
        // A line between two levels stays in the deeper one, so that it causes no further error.
        while self.blocks.depth() > 0
            && self.blocks.iter().nth(1).map_or(0, |outer| outer.column.width) >= column.width
        {
            if self.blocks.pop().is_some_and(|block| !block.is_silent) {
                emit(Event::Closing(dedent));
            }
        }
        let level = self.innermost().column;
        let order = column.width.cmp(&level.width);
        if order.is_lt() {
            return self.complain(Problem::NoSuchLevel, emit);
        } else if order != column.characters.cmp(&level.characters) {
            self.complain(Problem::DependsOnTabs, emit);
        } else if order.is_eq() {
            self.excused = None;
        }
        if order.is_gt() {
            self.blocks.push(Block { column, ..Block::default() });
            emit(Event::Opening(indent));
        }
    }

    /// At any token, opens, separates or closes blocks as Haskell does.
    fn place_in_block(
        &mut self,
        [begin, separator, end]: [TokenKind; 3],
        role: Role,
        emit: &mut impl FnMut(Event),
    ) {
        let (column, brackets) = (self.column, self.brackets);
        let starts_line = !self.line_has_token;
        let follows_opener = self.follows_listed;
        self.follows_listed = role.is_listed;
        if self.outermost.is_none() {
            self.outermost = Some(Block { column, brackets, is_silent: false });
            return;
        }
        if follows_opener {
            let enclosing = self.innermost();
            let is_deeper = enclosing.brackets < brackets || column.width > enclosing.column.width;
            if role.nesting >= 0 && (is_deeper || !starts_line) {
                self.blocks.push(Block { column, brackets, is_silent: false });
                return emit(Event::Opening(begin));
            }
            emit(Event::Closing(begin));
            emit(Event::Closing(end));
        }
        let is_closed = |block: &Block| {
            let is_offside = starts_line && column.width < block.column.width;
            block.brackets == brackets && (is_offside || role.nesting < 0 && brackets > 0)
        };
        while self.blocks.pop_if(is_closed).is_some() {
            emit(Event::Closing(end));
        }
        let block = self.innermost();
        if starts_line && block.brackets == brackets && column.width <= block.column.width {
            if column.width < block.column.width {
                self.complain(Problem::NoSuchLevel, emit);
            }
            emit(Event::Closing(separator));
        }
    }

    fn complain(&mut self, problem: Problem, emit: &mut impl FnMut(Event)) {
        if self.excused != Some(self.column.width) {
            self.excused = Some(self.column.width);
            emit(Event::Problem(problem));
        }
    }
}

#[inline]
fn has_line_break(text: &[u8]) -> bool {
    text.starts_with(b"\n") || memchr::memchr(b'\n', text).is_some()
}
