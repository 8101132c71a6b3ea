//! What stands between the lexer and the parser: soft keywords, layout and implied tokens.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Implied, Layout, TokenKind};

use super::resolver::{Meaning, Resolver};
use crate::model::Name;
use crate::read::mox::ast::{self, DeclarationKind, LayoutStyle, Symbol};

impl Resolver<'_> {
    pub(super) fn filters(&mut self) {
        let mut fallbacks = Vec::new();
        for declaration in self.declarations {
            match &declaration.kind {
                DeclarationKind::Soft(keywords, names) => {
                    let mut kinds = Vec::new();
                    for name in names {
                        let kind = self.token(name).filter(|kind| !kinds.contains(kind));
                        fallbacks.extend(kind.map(|kind| (kind, name.origin())));
                        kinds.extend(kind);
                    }
                    keywords.iter().for_each(|keyword| _ = self.soft_keyword(keyword, &kinds));
                }
                DeclarationKind::Layout(layout) => _ = self.layout(layout, declaration.origin),
                DeclarationKind::Implied(name, places) => _ = self.implied(name, places),
                _ => {}
            }
        }
        for (kind, at) in fallbacks {
            if self.grammar.tokens[kind.index()].info.soft.is_some() {
                let message = "a soft keyword cannot be what another falls back to";
                self.report(Diagnostic::error("misused-name", message).at(at));
            }
        }
        for declaration in self.declarations {
            match &declaration.kind {
                DeclarationKind::Soft(_, names) => {
                    let implied = Vec::from_iter(names.iter().filter(|name| self.is_implied(name)));
                    self.require_text(implied.into_iter(), "take part in `soft`");
                }
                DeclarationKind::Layout(layout) => {
                    let named = layout.uses().filter(|_| layout.style == LayoutStyle::Newlines);
                    self.require_text(named, "decide where a line ends");
                }
                _ => {}
            }
        }
    }

    fn soft_keyword(&mut self, keyword: &Symbol, fallbacks: &[TokenKind]) -> Option<()> {
        let kind = self.token(keyword).filter(|_| !fallbacks.is_empty())?;
        let info = &mut self.grammar.tokens[kind.index()].info;
        let earlier = Vec::from_iter(info.fallbacks());
        info.set_fallbacks(fallbacks);
        if !earlier.is_empty() && earlier != fallbacks {
            let message = format!("`{}` is already a soft keyword for another token", info.name);
            self.report(Diagnostic::error("duplicate-name", message).at(keyword.origin()));
        }
        Some(())
    }

    fn is_implied(&self, symbol: &Symbol) -> bool {
        let Symbol::Name(name) = symbol else { return false };
        let Some(&Meaning::Token(kind)) = self.names.get(&*name.text) else { return false };
        self.grammar.implied.iter().any(|implied| implied.kind == kind)
    }

    fn layout(&mut self, layout: &ast::Layout, origin: Location) -> Option<()> {
        if let Some((_, first)) = self.grammar.layout {
            let error = Diagnostic::error("invalid-layout", "a grammar has only one layout");
            return self.fail(error.at(origin).with_label(first, "the first one"));
        }
        let mut made = Vec::new();
        for name in &layout.tokens {
            let Some(kind) = self.made_token(name, "the layout", "invalid-layout") else {
                continue;
            };
            if made.contains(&kind) {
                let message = "a layout's three tokens must differ";
                self.report(Diagnostic::error("invalid-layout", message).at(name.origin));
            }
            made.push(kind);
        }
        let mut brackets = Vec::new();
        let mut joins = Vec::new();
        for (open, close) in &layout.outside {
            match close {
                Some(close) => brackets.extend(self.token(open).zip(self.token(close))),
                None => joins.extend(self.any_token(open)),
            }
        }
        let after = self.tokens(&layout.after);
        let unless = self.tokens(&layout.unless);
        let inside = layout.inside.iter().filter_map(|pair| self.inside(pair, &brackets)).collect();
        let layout = match (layout.style, &made[..]) {
            (LayoutStyle::Lines, &[newline, indent, dedent]) => {
                Layout::Lines { newline, indent, dedent, brackets, joins }
            }
            (LayoutStyle::Blocks, &[begin, separator, end]) => {
                Layout::Blocks { begin, separator, end, openers: after, brackets, joins }
            }
            (LayoutStyle::Newlines, &[end]) => {
                Layout::Newlines { end, after, unless, brackets, joins, inside }
            }
            _ => return None,
        };
        self.grammar.layout = Some((layout, origin));
        Some(())
    }

    fn tokens(&mut self, symbols: &[Symbol]) -> Vec<TokenKind> {
        symbols.iter().filter_map(|symbol| self.token(symbol)).collect()
    }

    fn inside(
        &mut self,
        (open, close): &(Symbol, Symbol),
        outside: &[(TokenKind, TokenKind)],
    ) -> Option<(TokenKind, TokenKind)> {
        let pair = self.token(open).zip(self.token(close))?;
        if outside.iter().all(|other| other.0 != pair.0) {
            return Some(pair);
        }
        let name = &self.grammar.tokens[pair.0.index()].info.name;
        let message = format!("`{name}` opens brackets of both `outside` and `inside`");
        let error = Diagnostic::error("invalid-layout", message).at(open.origin());
        self.fail(
            error.with_note("line breaks count between those of `inside`, and not of `outside`"),
        )
    }

    fn implied(&mut self, name: &Name, places: &[Symbol]) -> Option<()> {
        let kind = self.made_token(name, "the parser", "invalid-implied")?;
        let mut implied = Implied { kind, ..Implied::default() };
        for place in places {
            // A token may have either name, and then hides the word.
            let word = match place {
                Symbol::Name(name) if !self.names.contains_key(&*name.text) => Some(name),
                _ => None,
            };
            match word {
                Some(word) if word.text == "line_break" => implied.at_line_break = true,
                Some(word) if word.text == "eof" => implied.before.push(TokenKind::END),
                Some(word) if self.should_report(word) => {
                    let known = self.names.keys().copied().chain(["line_break", "eof"]);
                    let note = "`at` takes `line_break`, `eof` and tokens";
                    self.report(crate::check::undefined("token", word, known).with_note(note));
                }
                _ => implied.before.extend(self.token(place)),
            }
        }
        if self.grammar.rules.is_empty() && self.broken.is_empty() {
            let message = format!("only a parser can supply `{}`, and there is no rule", name.text);
            let error = Diagnostic::error("invalid-implied", message).at(name.origin);
            return self.fail(error.with_help("to end lines in a lexer, use `layout newlines`"));
        }
        self.grammar.implied.push(implied);
        Some(())
    }

    /// The token of no width that `maker` makes. Nothing else may make it.
    fn made_token(&mut self, name: &Name, maker: &str, code: &'static str) -> Option<TokenKind> {
        let Meaning::Token(kind) = *self.names.get(&*name.text)? else { return None };
        let error = |but| {
            let message = format!("{maker} makes `{}`, so {but}", name.text);
            Diagnostic::error(code, message).at(name.origin)
        };
        let token = &self.grammar.tokens[kind.index()];
        if let Some(rule) = self.grammar.token_rules.iter().find(|rule| rule.kind == kind) {
            let error = error("it cannot have a pattern").with_label(rule.origin, "its pattern");
            let help = match token.info.is_trivia || code == "invalid-layout" {
                true => "skip line breaks under another name",
                false => "give it another name, and let the rules take either token",
            };
            return self.fail(error.with_help(help));
        }
        if token.info.is_trivia {
            return self.fail(error("it cannot be trivia").with_label(token.origin, "the trivia"));
        }
        if self.grammar.made_tokens().contains(&kind) {
            let error = error("nothing else may").with_label(token.origin, "its first declaration");
            return self.fail(error.with_help("give one of them another name"));
        }
        Some(kind)
    }

    /// Refuses each token of no width among `symbols`, which are there to do `what`.
    fn require_text<'s>(&mut self, symbols: impl Iterator<Item = &'s Symbol>, what: &str) {
        let made = self.grammar.made_tokens();
        for symbol in symbols {
            if let Symbol::Name(name) = symbol
                && let Some(Meaning::Token(kind)) = self.names.get(&*name.text)
                && made.contains(kind)
            {
                let message = format!("`{}` has no text, so it cannot {what}", name.text);
                self.report(Diagnostic::error("misused-name", message).at(name.origin));
            }
        }
    }
}
