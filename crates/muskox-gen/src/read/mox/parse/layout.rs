//! Parses a `layout` declaration. The words of its clauses are special only in a style that has them.

use super::cursor::{Parsed, Parser, Reported, syntax_error};
use crate::read::mox::ast::{Layout, LayoutStyle, Symbol};

const CLAUSES: [&str; 4] = ["after", "unless", "outside", "inside"];

impl Parser<'_> {
    pub(super) fn layout(&mut self) -> Parsed<Layout> {
        let start = self.here();
        let word = self.keyword("layout", &["lines", "blocks", "newlines"])?;
        let (style, count, example) = match word {
            "lines" => (LayoutStyle::Lines, 3, "Newline, Indent, Dedent"),
            "blocks" => (LayoutStyle::Blocks, 3, "Begin, Separator, End"),
            _ => (LayoutStyle::Newlines, 1, "End"),
        };
        let tokens = self.parenthesised(|parser| parser.commas(|it| it.name("a token's name")))?;
        if tokens.len() != count {
            let count = if count == 1 { "one token" } else { "three tokens" };
            let error =
                syntax_error(format!("`layout {word}` declares {count}"), self.since(start));
            return self.fail(error.with_help(format!("write `{word}({example})`")));
        }
        let mut layout = Layout {
            style,
            tokens,
            after: Vec::new(),
            unless: Vec::new(),
            outside: Vec::new(),
            inside: Vec::new(),
        };
        while CLAUSES.contains(&self.text(0)) && !self.is_declaration() {
            self.clause(&mut layout, word)?;
        }
        if style == LayoutStyle::Blocks && layout.after.is_empty() {
            return self.expected("`after`");
        }
        Ok(layout)
    }

    fn clause(&mut self, layout: &mut Layout, style: &str) -> Parsed<()> {
        let (allowed, enders): (&[&str], &[&str]) = match layout.style {
            LayoutStyle::Lines => (&["outside"], &["after"]),
            LayoutStyle::Blocks => (&["after", "outside"], &["after"]),
            LayoutStyle::Newlines => (&CLAUSES, &CLAUSES),
        };
        let word = self.text(0);
        if !allowed.contains(&word) {
            let error = syntax_error(format!("`layout {style}` has no `{word}`"), self.here());
            return self.fail(error.with_note(format!("it takes `{}`", allowed.join("` and `"))));
        }
        self.at += 1;
        match word {
            "after" => layout.after.extend(self.commas(Self::symbol)?),
            "unless" => layout.unless.extend(self.commas(Self::symbol)?),
            "outside" => layout.outside.extend(self.commas(|it| it.one_or_two(enders))?),
            _ => layout.inside.extend(self.commas(Self::brackets)?),
        }
        Ok(())
    }

    /// A token, and a second one unless one of the words `enders` comes next.
    fn one_or_two(&mut self, enders: &[&str]) -> Parsed<(Symbol, Option<Symbol>)> {
        let first = self.symbol()?;
        let is_pair = self.is_symbol() && !enders.contains(&self.text(0));
        Ok((first, is_pair.then(|| self.symbol()).transpose()?))
    }

    fn brackets(&mut self) -> Parsed<(Symbol, Symbol)> {
        if let (open, Some(close)) = self.one_or_two(&CLAUSES)? {
            return Ok((open, close));
        }
        let error = self.unexpected("a closing bracket").ok_or(Reported)?;
        self.fail(error.with_help("`inside` takes pairs, as in `inside \"{\" \"}\"`"))
    }
}
