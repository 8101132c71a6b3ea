//! Translates one regex.
//!
//! Each `{name}` is overwritten by a capture group of the same length before `regex-syntax` sees
//! the text, so every offset in its errors is also an offset in what the user wrote. The group
//! holds letters: if they come back as classes, case is ignored at that place.

use std::collections::BTreeMap;
use std::ops::Range;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use regex_syntax::ast::{self, parse::ParserBuilder};
use regex_syntax::hir::{self, Hir, translate::TranslatorBuilder};

use super::screen::{self, Anchors, Refusal};
use super::written::Flags;
use crate::model::Name;

/// How deep groups, operators and names may nest in a pattern.
pub(super) const DEPTH_LIMIT: usize = 128;

pub(super) struct Regex<'t> {
    pub text: &'t str,
    pub flags: Flags,
    pub origin: Location,
}

impl Regex<'_> {
    /// The regex with its names still groups, and the name for the index of each such group.
    pub(super) fn parse(
        &self,
        allowed: Anchors,
        bytes: bool,
        is_defined: impl Fn(&str) -> bool,
    ) -> Result<(Hir, Anchors, BTreeMap<u32, Name>), Box<Diagnostic>> {
        let mut masked = self.text.to_owned();
        let mut names_by_offset = BTreeMap::new();
        for (range, in_class) in self.name_ranges() {
            let text = self.text[range.start + 1..range.end - 1].to_owned();
            if !in_class {
                masked.replace_range(range.clone(), &format!("({})", "a".repeat(text.len())));
                names_by_offset.insert(range.start, Name { text, origin: self.locate(range) });
            } else if is_defined(&text) {
                let help = format!(
                    "write its characters out or, unless the class is negated, a choice: `({{{text}}}|[…])`"
                );
                let error = self.invalid(range, "a named pattern cannot stand inside a class");
                return Err(error.with_help(help).into());
            }
        }
        let mut parser = ParserBuilder::new();
        parser.nest_limit(DEPTH_LIMIT as u32).ignore_whitespace(self.flags.verbose);
        let mut ast = parser.build().parse(&masked).map_err(|error| self.syntax_error(&error))?;
        let anchors = screen::take_anchors(&mut ast, allowed);
        let refuse = |it: Refusal| self.unsupported(offsets(&it.span), it.message, it.help);
        let groups = screen::screen(&ast).map_err(refuse)?.into_iter();
        let names = groups.filter_map(|(index, at)| Some((index, names_by_offset.remove(&at)?)));
        let mut translator = TranslatorBuilder::new();
        translator.utf8(!bytes).unicode(!bytes);
        translator.case_insensitive(self.flags.caseless).dot_matches_new_line(self.flags.dot_all);
        let hir = translator.build().translate(&masked, &ast);
        Ok((hir.map_err(|error| self.meaning_error(&error))?, anchors, names.collect()))
    }

    /// Each `{name}`, and whether it is inside a class.
    fn name_ranges(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let text = self.text.as_bytes();
        syntax_bytes(text, self.flags.verbose).filter(|&(at, _)| text[at] == b'{').filter_map(
            move |(at, in_class)| {
                let end = at + 1 + text[at + 1..].iter().take_while(|byte| is_word(byte)).count();
                let is_name = text.get(end) == Some(&b'}') && end > at + 1;
                (is_name && !text[at + 1].is_ascii_digit()).then_some((at..end + 1, in_class))
            },
        )
    }

    pub(super) fn locate(&self, range: Range<usize>) -> Location {
        let Location { source, span } = self.origin;
        if span.len() == self.text.len() {
            Location::new(source, span.start + range.start..span.start + range.end)
        } else {
            self.origin
        }
    }

    fn invalid(&self, range: Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("invalid-regex", message).at(self.locate(range))
    }

    fn syntax_error(&self, error: &ast::Error) -> Diagnostic {
        use ast::ErrorKind::*;
        let range = offsets(error.span());
        let rest = &self.text[range.start..];
        let help = match error.kind() {
            NestLimitExceeded(_) => return too_deep(self.origin),
            UnsupportedLookAround => {
                let help = "match what follows a token with `before`, and what precedes it with \
                            a mode or `^`";
                return self.unsupported(range, "a regex cannot look around", help);
            }
            UnsupportedBackreference if rest.starts_with("\\0") => {
                let error = self.invalid(range, "a regex has no octal escapes");
                return error.with_help("write the code in hexadecimal: `\\x00`");
            }
            UnsupportedBackreference => {
                let help = r#"write `"[" level:/=*/ "[" until "]" level "]"` for a closer that repeats its opener"#;
                return self.unsupported(range, "a regex cannot refer back to a group", help);
            }
            GroupUnclosed => Some("close it with `)` or, for the character, write `\\(`".into()),
            ClassUnclosed => Some("close it with `]` or, for the character, write `\\[`".into()),
            RepetitionMissing | GroupUnopened => {
                rest.chars().next().map(|c| format!("to match the character, write `\\{c}`"))
            }
            RepetitionCountDecimalEmpty | RepetitionCountUnclosed => {
                Some("write `{2}`, `{2,}`, `{2,5}`, `{name}` or, for the character, `\\{`".into())
            }
            _ => None,
        };
        let mut diagnostic = self.invalid(range, error.kind().to_string());
        diagnostic.help = help;
        diagnostic
    }

    fn meaning_error(&self, error: &hir::Error) -> Diagnostic {
        let diagnostic = self.invalid(offsets(error.span()), error.kind().to_string());
        match error.kind() {
            hir::ErrorKind::InvalidUtf8 => {
                diagnostic.with_help("to match any bytes, write `option bytes;`")
            }
            hir::ErrorKind::UnicodeNotAllowed => {
                diagnostic.with_help("to match UTF-8 among bytes, put it in `(?u:…)`")
            }
            _ => diagnostic,
        }
    }

    fn unsupported(&self, range: Range<usize>, message: &str, help: &str) -> Diagnostic {
        Diagnostic::error("unsupported-regex", message).at(self.locate(range)).with_help(help)
    }
}

fn offsets(span: &ast::Span) -> Range<usize> {
    span.start.offset..span.end.offset
}

/// The offset of each byte of a regex that is no part of an escape or of a class's brackets, and
/// whether it is inside a class. If the regex `has_comments`, brackets in them mean nothing.
pub fn syntax_bytes(text: &[u8], has_comments: bool) -> impl Iterator<Item = (usize, bool)> {
    let mut at = 0;
    let mut depth = 0_usize;
    let mut in_comment = false;
    std::iter::from_fn(move || {
        loop {
            let rest = text.get(at..)?;
            at += match rest {
                [] => return None,
                [b'\\', b'p' | b'P' | b'x' | b'u' | b'U' | b'b', b'{', ..] => 3,
                [b'\\', b'\n', ..] if in_comment => 1,
                [b'\\', ..] => 2,
                [b'[', inside @ ..] if !in_comment => {
                    depth += 1;
                    // A `]` that comes first is a member.
                    let negation = usize::from(inside.starts_with(b"^"));
                    1 + negation + usize::from(inside.get(negation) == Some(&b']'))
                }
                [b']', ..] if depth > 0 && !in_comment => {
                    depth -= 1;
                    1
                }
                &[byte, ..] => {
                    in_comment = (in_comment || has_comments && byte == b'#') && byte != b'\n';
                    at += 1;
                    return Some((at - 1, depth > 0));
                }
            };
        }
    })
}

pub(super) fn too_deep(origin: Location) -> Diagnostic {
    let note = format!("groups, operators and names may nest {DEPTH_LIMIT} deep");
    Diagnostic::error("limit", "this pattern nests too deeply").at(origin).with_note(note)
}
