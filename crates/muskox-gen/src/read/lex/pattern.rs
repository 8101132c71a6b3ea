//! Reads the pattern of a lex rule.
//!
//! As in lex, `{name}` stands for the text of its definition, so the flags at each use apply to it.
//! The reader therefore takes bytes from a stack of spans: the rule's, then each open definition's.

use muskox_runtime::diagnostic::quoted;
use muskox_runtime::source::Span;

use super::file::{LexFile, Pattern};
use super::reader::{continues_name, is_blank};
use super::regex::{Regex, range, set_of};
use crate::read::code::{self, Malformed, run_end};
use crate::read::dialect::Dialect;

const DEPTH_LIMIT: usize = 150;
const SIZE_LIMIT: usize = 1_000_000;

/// How much the patterns of one file have expanded to.
#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
}

/// Reads the pattern at `at`, and moves `at` past it.
pub(super) fn read(
    text: &[u8],
    at: &mut usize,
    file: &LexFile,
    budget: &mut Budget,
) -> Result<Pattern, Malformed> {
    let flags = Flags { is_caseless: file.options.is_caseless, ..Flags::default() };
    let inputs = vec![Input { rest: Span::new(*at, text.len()), name: "", is_bare: false }];
    let edges = Edges::default();
    let mut reader =
        PatternReader { text, file, inputs, flags, depth: 0, start: *at, edges, budget };
    let pattern = reader.pattern()?;
    *at = reader.offset();
    Ok(pattern)
}

/// What is left of the rule's text or of a definition's.
struct Input<'r> {
    rest: Span,
    name: &'r str,
    /// Whether it is spliced in with no brackets around it, so that reading runs on past its end.
    is_bare: bool,
}

/// What stands around a pattern's body. In GPLEX, a definition at either end can give it.
#[derive(Default)]
struct Edges {
    has_begun: bool,
    at_line_start: bool,
    is_in_context: bool,
    context: Option<Regex>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    pub is_caseless: bool,
    dot_takes_newline: bool,
    ignores_spaces: bool,
}

pub(super) struct PatternReader<'r> {
    pub text: &'r [u8],
    pub file: &'r LexFile,
    pub flags: Flags,
    inputs: Vec<Input<'r>>,
    depth: usize,
    start: usize,
    edges: Edges,
    budget: &'r mut Budget,
}

impl<'r> PatternReader<'r> {
    fn pattern(&mut self) -> Result<Pattern, Malformed> {
        self.skip()?;
        self.edges.at_line_start = self.take(b"^");
        let body = self.choice()?;
        self.context()?;
        let Edges { at_line_start, context, .. } = std::mem::take(&mut self.edges);
        match self.rest() {
            [b'/' | b'$', ..] => Err(self.fault("a rule may have only one `/` or final `$`")),
            [b')', ..] => Err(self.fault("this `)` has no opening `(`")),
            _ if self.inputs.len() > 1 => Err(self.stray()),
            _ => Ok(Pattern { at_line_start, body, context }),
        }
    }

    /// Reads `/` and what follows it, or a final `$`, unless the rule has had one.
    fn context(&mut self) -> Result<(), Malformed> {
        if self.edges.is_in_context {
            return Ok(());
        }
        if self.take(b"/") {
            self.edges.is_in_context = true;
            self.edges.context = Some(self.choice()?);
        } else if self.take(b"$") {
            let breaks = match (self.file.dialect, self.file.options.is_unicode) {
                (Dialect::GardensPoint, true) => "\n\r\u{85}\u{2028}\u{2029}",
                (Dialect::GardensPoint, false) => "\n\r",
                _ => "\n",
            };
            self.edges.is_in_context = true;
            self.edges.context = Some(Regex::Set(set_of(breaks)));
            self.skip()?;
        }
        Ok(())
    }

    /// Whether flex takes itself to be in a context. It learns that a rule has ended one symbol late.
    fn is_in_context(&self) -> bool {
        let before = self.file.rules.last().and_then(|rule| rule.pattern.as_ref());
        let is_first = !self.edges.has_begun && !self.edges.at_line_start;
        self.edges.is_in_context || is_first && before.is_some_and(|it| it.context.is_some())
    }

    fn is_gplex(&self) -> bool {
        self.file.dialect == Dialect::GardensPoint
    }

    fn choice(&mut self) -> Result<Regex, Malformed> {
        let mut choices = vec![self.sequence()?];
        while self.take(b"|") {
            choices.push(self.sequence()?);
        }
        Ok(Regex::choice(choices))
    }

    fn sequence(&mut self) -> Result<Regex, Malformed> {
        let mut parts = Vec::new();
        loop {
            self.skip()?;
            let repeated = match self.rest() {
                // To GPLEX, an operator with nothing before it is that character.
                [b'|' | b'*' | b'+' | b'?' | b'/', ..] if parts.is_empty() && self.is_gplex() => {
                    parts.push(self.atom()?);
                    continue;
                }
                [b'*' | b'+' | b'?', ..] => parts.pop(),
                [b'{', b'0'..=b'9', ..] if self.file.options.repeats_bind_loosely => {
                    (!parts.is_empty()).then(|| Regex::sequence(std::mem::take(&mut parts)))
                }
                [b'{', b'0'..=b'9', ..] => parts.pop(),
                [b'{', b'-' | b'+' | b'*', b'}', ..] => {
                    let left = parts.pop();
                    parts.push(self.class_operation(left)?);
                    continue;
                }
                [b'$', ..] if self.is_at_final_dollar(parts.is_empty()) => break,
                [b'|' | b'/' | b')', ..] => break,
                rest if ends_pattern(rest) => break,
                _ => {
                    parts.push(self.atom()?);
                    continue;
                }
            };
            let body = repeated.ok_or_else(|| self.fault("there is nothing here to repeat"))?;
            if self.depth + body.depth() >= DEPTH_LIMIT {
                return Err(self.too_deep());
            }
            let (min, max) = self.counts()?;
            parts.push(Regex::Repeat { min, max, body: Box::new(body) });
        }
        match self.rest() {
            _ if !parts.is_empty() => Ok(Regex::sequence(parts)),
            [b'/', ..] => Err(self.stray()),
            _ => Err(self.fault("expected a pattern here")),
        }
    }

    /// Whether the `$` that comes next is an anchor. One with nothing before it is the character.
    fn is_at_final_dollar(&self, is_first: bool) -> bool {
        let is_alone = is_first && (self.inputs.len() > 1 || self.offset() == self.start);
        let ends_gplex_definition =
            self.is_gplex() && self.inputs.len() > 1 && self.rest().len() == 1;
        !is_alone && (ends_gplex_definition || self.ends_rule(1))
    }

    /// Whether the rule ends after the next `length` bytes.
    fn ends_rule(&self, length: usize) -> bool {
        let mut after = self.inputs.iter().rev().enumerate().filter_map(|(index, input)| {
            let rest = &self.text[input.rest][if index == 0 { length } else { 0 }..];
            (!rest.is_empty() || !input.is_bare).then_some(rest)
        });
        self.depth == 0 && after.next().is_some_and(ends_pattern)
    }

    fn counts(&mut self) -> Result<(u32, Option<u32>), Malformed> {
        let rest = self.rest();
        let start = self.offset();
        let end = run_end(rest, 1, |byte| byte.is_ascii_digit() || byte == b',');
        let (counts, length) = match rest[0] {
            b'*' => (Some((0, None)), 1),
            b'+' => (Some((1, None)), 1),
            b'?' => (Some((0, Some(1))), 1),
            _ if rest.get(end) != Some(&b'}') => return Err(Malformed::unclosed(start, "{", "}")),
            _ => (parse_counts(&String::from_utf8_lossy(&rest[1..end])), end + 1),
        };
        self.advance(length);
        counts.ok_or_else(|| {
            let message = "expected `{n}`, `{n,}` or `{n,m}`, with n at most m and both of 32 bits";
            Malformed::new(start..start + length, message)
        })
    }

    pub fn atom(&mut self) -> Result<Regex, Malformed> {
        self.spend(1)?;
        self.edges.has_begun |= self.name().is_none();
        Ok(match self.rest() {
            [b'(', ..] => self.group()?,
            [b'[', ..] => Regex::Set(self.class()?),
            [b'"', ..] => self.string()?,
            [b'{', ..] => {
                let (name, span) = self.name().ok_or_else(|| self.stray())?;
                self.advance(span.len());
                self.expand(name, span)?
            }
            [b'}', ..] => return Err(self.stray()),
            [b'.', ..] => {
                self.advance(1);
                let mut set = self.file.options.alphabet();
                if !self.flags.dot_takes_newline {
                    set.difference(&range('\n', '\n'));
                }
                Regex::Set(set)
            }
            _ => self.letter()?,
        })
    }

    fn letter(&mut self) -> Result<Regex, Malformed> {
        let letter = self.character()?;
        Ok(Regex::Set(self.folded(range(letter, letter))))
    }

    fn string(&mut self) -> Result<Regex, Malformed> {
        let open = self.offset();
        let mut letters = Vec::new();
        self.advance(1);
        while !self.take(b"\"") {
            if let [] | [b'\n', ..] = self.rest() {
                return Err(Malformed::unclosed(open, "\"", "\""));
            }
            letters.push(self.letter()?);
        }
        self.spend(letters.len())?;
        Ok(Regex::sequence(letters))
    }

    fn group(&mut self) -> Result<Regex, Malformed> {
        let open = self.offset();
        let outer = self.flags;
        self.advance(1);
        let has_flags = self.take(b"?");
        let mut is_on = true;
        while has_flags && !self.take(b":") {
            match self.rest() {
                [b'i', ..] => self.flags.is_caseless = is_on,
                [b's', ..] => self.flags.dot_takes_newline = is_on,
                [b'x', ..] => self.flags.ignores_spaces = is_on,
                [b'-', ..] => is_on = false,
                _ => return Err(self.fault("expected `i`, `s`, `x`, `-` or `:` after `(?`")),
            }
            self.advance(1);
        }
        let inside = self.nested()?;
        self.flags = outer;
        match self.rest() {
            [b'/', ..] => Err(self.stray()),
            _ if self.take(b")") => Ok(inside),
            _ => Err(Malformed::unclosed(open, "(", ")")),
        }
    }

    fn nested(&mut self) -> Result<Regex, Malformed> {
        self.depth += 1;
        let inside = if self.depth < DEPTH_LIMIT { self.choice() } else { Err(self.too_deep()) };
        self.depth -= 1;
        inside
    }

    /// The `{name}` that comes next, if one does.
    fn name(&self) -> Option<(&'r [u8], Span)> {
        let rest = self.rest().strip_prefix(b"{")?;
        let length = run_end(rest, 0, continues_name);
        let is_name = matches!(rest, [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..]);
        (is_name && rest.get(length) == Some(&b'}'))
            .then(|| (&rest[..length], Span::new(self.offset(), self.offset() + length + 2)))
    }

    /// The definition of `name`, which is used at `span`.
    fn definition(&self, name: &[u8], span: Span) -> Result<Input<'r>, Malformed> {
        let fault = |what| Malformed::new(span, format!("{} {what}", quoted(name)));
        let (name, rest) = self
            .file
            .definitions
            .get_key_value(&*String::from_utf8_lossy(name))
            .ok_or_else(|| fault("is not defined"))?;
        if self.inputs.iter().any(|input| input.name == name) {
            return Err(fault("is defined in terms of itself"));
        }
        // Brackets would take the meaning from a `^` or `$`. flex also leaves them off a context's end.
        let is_anchored = matches!(self.text[*rest], [b'^', ..] | [.., b'$']);
        let ends_context =
            self.is_in_context() && self.name().is_some() && self.ends_rule(span.len());
        let is_bare = !self.is_gplex() && (is_anchored || ends_context);
        Ok(Input { rest: *rest, name, is_bare: is_bare || self.file.options.names_are_bare })
    }

    pub fn expand(&mut self, name: &[u8], span: Span) -> Result<Regex, Malformed> {
        let input = self.definition(name, span)?;
        let name = input.name.to_owned();
        self.inputs.push(Input { is_bare: false, ..input });
        if self.is_gplex() && !self.edges.has_begun {
            self.edges.at_line_start |= self.take(b"^");
        }
        let had_context = self.edges.context.is_some();
        let body = self.nested()?;
        if self.is_gplex() {
            self.context()?;
        }
        if !self.rest().is_empty() {
            return Err(self.stray());
        }
        self.inputs.pop();
        if self.edges.context.is_some() && !had_context && !ends_pattern(self.rest()) {
            let message = format!("`{name}` has a `/` or a final `$`, so it can only end a rule");
            return Err(Malformed::new(span, message));
        }
        Ok(Regex::Named(name, Box::new(body)))
    }

    /// Passes over what is not part of the pattern, and moves into and out of bare definitions.
    pub fn skip(&mut self) -> Result<(), Malformed> {
        loop {
            let rest = self.rest();
            let start = self.offset();
            let comment = |opener: &str, closer: &str| {
                code::past(rest, opener.len(), closer.as_bytes())
                    .ok_or_else(|| Malformed::unclosed(start, opener, closer))
            };
            match rest {
                [] if self.input().is_bare => _ = self.inputs.pop(),
                [b'(', b'?', b'#', ..] => self.advance(comment("(?#", ")")?),
                [b'/', b'*', ..] if self.flags.ignores_spaces => self.advance(comment("/*", "*/")?),
                [_, ..] if self.flags.ignores_spaces && ends_pattern(rest) => self.advance(1),
                _ => {
                    let Some((name, span)) = self.name() else { return Ok(()) };
                    let input = self.definition(name, span)?;
                    if !input.is_bare {
                        return Ok(());
                    }
                    self.spend(1)?;
                    self.advance(span.len());
                    self.inputs.push(input);
                }
            }
        }
    }

    fn spend(&mut self, size: usize) -> Result<(), Malformed> {
        self.budget.spent += size;
        if self.budget.spent <= SIZE_LIMIT {
            return Ok(());
        }
        let message = format!(
            "with its names expanded, this rule takes the patterns past their limit of {SIZE_LIMIT} parts"
        );
        Err(Malformed::new(self.start..self.inputs[0].rest.start, message).excessive())
    }

    fn input(&self) -> &Input<'r> {
        self.inputs.last().expect("the rule's own text is never left")
    }

    pub fn rest(&self) -> &'r [u8] {
        &self.text[self.input().rest]
    }

    pub fn offset(&self) -> usize {
        self.input().rest.start
    }

    pub fn advance(&mut self, length: usize) {
        let last = self.inputs.len() - 1;
        self.inputs[last].rest.start += length;
    }

    pub fn take(&mut self, bytes: &[u8]) -> bool {
        let is_next = self.rest().starts_with(bytes);
        self.advance(if is_next { bytes.len() } else { 0 });
        is_next
    }

    pub fn fault(&self, message: impl Into<String>) -> Malformed {
        let width = usize::from(!matches!(self.rest(), [] | [b'\n' | b'\r', ..]));
        Malformed::new(self.offset()..self.offset() + width, message)
    }

    fn too_deep(&self) -> Malformed {
        self.fault(format!("a pattern may nest at most {DEPTH_LIMIT} deep")).excessive()
    }

    /// The next byte is an operator that cannot stand there.
    fn stray(&self) -> Malformed {
        let rest = self.rest();
        self.fault(match rest {
            [b'/', ..] => "`/` may only stand between a rule's pattern and its context, outside \
                           brackets and definitions; for the character, write `\"/\"`"
                .to_owned(),
            _ if ends_pattern(rest) => "a definition runs to the end of its line, so it cannot \
                                        hold a comment or an unquoted space"
                .to_owned(),
            _ => format!("{} has no meaning here; for the character, quote it", quoted(&rest[..1])),
        })
    }
}

fn ends_pattern(rest: &[u8]) -> bool {
    rest.first().is_none_or(|&byte| is_blank(byte) || byte == b'\n')
}

fn parse_counts(counts: &str) -> Option<(u32, Option<u32>)> {
    let (min, max) = counts.split_once(',').unwrap_or((counts, counts));
    let min = min.parse().ok()?;
    let max = if max.is_empty() { None } else { Some(max.parse().ok().filter(|&max| max >= min)?) };
    Some((min, max))
}
