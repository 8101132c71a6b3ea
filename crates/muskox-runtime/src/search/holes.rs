//! Finds the holes in a pattern or a template: `$X`, `$X:Call`, `$_` and `$$$XS`.

use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::language::Language;
use crate::source::Span;
use crate::tables::{NodeKind, NonterminalId, TokenKind};

/// A pattern or a template. Offsets are those of `text`, which has a `$` for each `\$`.
#[derive(Clone, Debug, Default)]
pub(super) struct HoledText {
    pub text: String,
    pub holes: Vec<Hole>,
    /// The offset of each dollar that had a backslash.
    escapes: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hole {
    pub span: Span,
    /// `$_` and `$$$` have none.
    pub name: Option<String>,
    pub is_run: bool,
    pub kinds: Option<Kinds>,
}

/// What may fill a hole.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Kinds {
    pub nodes: Vec<NodeKind>,
    pub token: Option<TokenKind>,
}

impl HoledText {
    pub fn new(written: &str, language: &Language) -> Result<Self, Box<Diagnostic>> {
        let mut holed = HoledText::default();
        let mut rest = written;
        while let Some(dollar) = rest.find('$') {
            if let Some(before) = rest[..dollar].strip_suffix('\\') {
                holed.text += before;
                holed.escapes.push(holed.text.len());
                holed.text.push('$');
                rest = &rest[dollar + 1..];
                continue;
            }
            holed.text += &rest[..dollar];
            rest = &rest[dollar..];
            let hole = holed.hole_at(rest, language)?;
            let length = hole.as_ref().map_or(1, |hole| hole.span.len());
            holed.holes.extend(hole);
            holed.text += &rest[..length];
            rest = &rest[length..];
        }
        holed.text += rest;
        Ok(holed)
    }

    /// The hole that `rest` begins with, if it is more than a dollar. It follows all the text so far.
    fn hole_at(&self, rest: &str, language: &Language) -> Result<Option<Hole>, Box<Diagnostic>> {
        let is_run = rest.starts_with("$$$");
        let marks = if is_run { 3 } else { 1 };
        let name = word(&rest[marks..]);
        if name.is_empty() && !is_run {
            return Ok(None);
        }
        let start = self.text.len();
        let mut span = Span::new(start, start + marks + name.len());
        let kind = rest[span.len()..].strip_prefix(':').map(word);
        let mut kinds = None;
        if let Some(kind) = kind.filter(|it| it.starts_with(char::is_uppercase)) {
            let at = Span::new(span.end + 1, span.end + 1 + kind.len());
            let unknown = || unknown_kind(kind, language).at(self.as_written(at));
            kinds = Some(kinds_named(kind, language).ok_or_else(unknown)?);
            span.end = at.end;
        }
        let name = (!matches!(name, "" | "_")).then(|| name.to_owned());
        Ok(Some(Hole { span, name, is_run, kinds }))
    }

    /// A span as it lies in the text that the user wrote.
    pub fn as_written(&self, span: Span) -> Span {
        let moved = |offset| offset + self.escapes.partition_point(|&at| at < offset);
        Span::new(moved(span.start), moved(span.end))
    }

    /// The first hole of this name.
    pub fn named(&self, name: &str) -> Option<&Hole> {
        self.holes.iter().find(|hole| hole.name.as_deref() == Some(name))
    }
}

fn word(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    Some(&text[..text.len() - rest.len()])
        .filter(|word| !word.starts_with(|c: char| c.is_ascii_digit()))
        .unwrap_or_default()
}

/// A kind of node, a choice of them, or a kind of token.
fn kinds_named(name: &str, language: &Language) -> Option<Kinds> {
    let tables = language.tables();
    if let Some(kind) = language.node_kind(name) {
        return Some(Kinds { nodes: vec![kind], token: None });
    }
    match tables.parser.nonterminals.iter().position(|rule| rule.name == name) {
        Some(index) => {
            let nodes = language.forms().kinds(tables, NonterminalId::new(index));
            Some(Kinds { nodes, token: None })
        }
        None => Some(Kinds { nodes: Vec::new(), token: Some(language.token_kind(name)?) }),
    }
}

fn unknown_kind(name: &str, language: &Language) -> Diagnostic {
    let tables = language.tables();
    let nodes = tables.parser.nodes.iter().map(|node| &node.name);
    let rules = tables.parser.nonterminals.iter().map(|rule| &rule.name);
    let known = nodes.chain(rules).chain(tables.tokens.iter().map(|token| &token.name));
    let similar = did_you_mean(name, known.clone());
    let help = match similar.or_else(|| known.clone().find(|it| it.starts_with(name))) {
        Some(other) => format!("did you mean `{other}`?"),
        None => "if the colon is a part of the code, put a space after it".to_owned(),
    };
    Diagnostic::error("bad-pattern", format!("there is no node or token named `{name}`"))
        .with_help(help)
}
