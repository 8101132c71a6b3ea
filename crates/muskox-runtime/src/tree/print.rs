//! Trees as text: indented for people, and on one line for tests.

use std::fmt::{self, Write};

use super::{Event, Node, Token, Tree, Walk};
use crate::diagnostic::steers_terminal;

/// Deeper lines are not indented further but give their depth, so the output stays linear.
const DEEPEST_INDENT: usize = 64;

/// A line for each node and token, indented by depth. Of the trivia, only what recovery skipped.
impl fmt::Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Indented::plain(self.walk()), f)
    }
}

/// The same as `Display`.
impl fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Indented::plain(self.walk()), f)
    }
}

/// A line for each node and token, indented by depth. Of the trivia, only what recovery skipped.
impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Indented::plain(self.walk()), f)
    }
}

/// The kind, the span and, unless the kind says it, the text: `Number 4..6 "12"`.
impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_missing() || self.is_skipped() {
            f.write_str(if self.is_missing() { "MISSING " } else { "SKIPPED " })?;
        }
        write!(f, "{} {:?}", crate::diagnostic::printable(self.name()), self.span())?;
        if self.span().is_empty() || self.literal() == Some(self.text()) {
            return Ok(());
        }
        f.write_char(' ')?;
        string(self.bytes(), f)
    }
}

impl<'t> Token<'t> {
    fn literal(self) -> Option<&'t str> {
        self.tree.language.tables().tokens[self.kind().index()].literal.as_deref()
    }
}

impl Tree<'_> {
    /// The tree on one line, as [`Node::sexp`] gives it.
    pub fn sexp(&self) -> impl fmt::Display {
        Sexp(self.walk())
    }

    /// The same with all the trivia.
    #[doc(hidden)]
    pub fn sexp_with_trivia(&self) -> impl fmt::Display {
        Sexp(self.walk().with_trivia())
    }

    /// What `Display` gives, with all the trivia or with the labels.
    #[doc(hidden)]
    pub fn indented(&self, has_trivia: bool, has_labels: bool) -> impl fmt::Display {
        Indented { walk: self.walk(), has_trivia, has_labels }
    }
}

impl<'t> Node<'t> {
    /// The node on one line, with no trivia: `(Binary (Literal "1") "+" (MISSING Number))`. Tokens
    /// are JSON strings.
    pub fn sexp(self) -> impl fmt::Display + 't {
        Sexp(self.walk())
    }
}

struct Sexp<'t>(Walk<'t>);

impl fmt::Display for Sexp<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, event) in self.0.clone().enumerate() {
            if index > 0 && !matches!(event, Event::Leave(_)) {
                f.write_char(' ')?;
            }
            match event {
                Event::Enter(node) => write!(f, "({}", node.name())?,
                Event::Leave(_) => f.write_char(')')?,
                Event::Token(token) if token.is_missing() => {
                    f.write_str("(MISSING ")?;
                    match token.literal() {
                        Some(literal) => string(literal.as_bytes(), f)?,
                        None => f.write_str(token.name())?,
                    }
                    f.write_char(')')?;
                }
                Event::Token(token) => string(token.bytes(), f)?,
            }
        }
        Ok(())
    }
}

struct Indented<'t> {
    walk: Walk<'t>,
    has_trivia: bool,
    has_labels: bool,
}

impl<'t> Indented<'t> {
    fn plain(walk: Walk<'t>) -> Self {
        Indented { walk, has_trivia: false, has_labels: false }
    }

    fn write(
        &self,
        events: impl Iterator<Item = (Event<'t>, Option<&'t str>)>,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        const SPACES: [u8; 2 * DEEPEST_INDENT] = [b' '; 2 * DEEPEST_INDENT];
        let spaces = str::from_utf8(&SPACES).unwrap_or_default();
        let mut depth = 0;
        for (event, label) in events {
            let (line, deeper): (&dyn fmt::Debug, _) = match &event {
                Event::Enter(node) => (node, 1),
                Event::Token(token)
                    if self.has_trivia || !token.is_trivia() || token.is_skipped() =>
                {
                    (token, 0)
                }
                Event::Token(_) => continue,
                Event::Leave(_) => {
                    depth -= 1;
                    continue;
                }
            };
            f.write_str(&spaces[..2 * depth.min(DEEPEST_INDENT)])?;
            if depth > DEEPEST_INDENT {
                write!(f, "[{depth}] ")?;
            }
            if let Some(label) = label {
                write!(f, "{}: ", crate::diagnostic::printable(label))?;
            }
            writeln!(f, "{line:?}")?;
            depth += deeper;
        }
        Ok(())
    }
}

impl fmt::Display for Indented<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let walk = self.walk.clone().with_trivia();
        match self.has_labels {
            true => self.write(walk.labelled(), f),
            false => self.write(walk.map(|event| (event, None)), f),
        }
    }
}

/// Writes a JSON string that cannot steer a terminal. A byte that is not UTF-8 reads as Latin-1.
pub(super) fn string(bytes: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let needs_escape = |c: char| matches!(c, '"' | '\\') || steers_terminal(c);
    f.write_char('"')?;
    for chunk in bytes.utf8_chunks() {
        let mut rest = chunk.valid();
        while let Some((at, c)) = rest.char_indices().find(|&(_, c)| needs_escape(c)) {
            f.write_str(&rest[..at])?;
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => write!(f, "{}", c.escape_default())?,
                _ => write!(f, "\\u{:04x}", u32::from(c))?,
            }
            rest = &rest[at + c.len_utf8()..];
        }
        f.write_str(rest)?;
        chunk.invalid().iter().try_for_each(|byte| write!(f, "\\u{byte:04x}"))?;
    }
    f.write_char('"')
}
