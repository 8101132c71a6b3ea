//! A lexer that is defined while the program runs, over kinds of your own.
//!
//! ```
//! use muskox::builder::{Builder, literal, regex};
//!
//! #[derive(Clone, Debug, PartialEq, Eq, Hash)]
//! enum Kind { Number, Plus, Error, Skipped }
//!
//! let mut builder = Builder::new(Kind::Error, Kind::Skipped);
//! builder.skip(regex(r"\s+"));
//! builder.token(Kind::Number, regex("[0-9]+"));
//! builder.token(Kind::Plus, literal("+"));
//! let lexicon = builder.build()?;
//!
//! let kinds: Vec<_> = lexicon.lexer("1 + 20").map(|token| token.kind).collect();
//! assert_eq!(kinds, [Kind::Number, Kind::Plus, Kind::Number]);
//! # Ok::<(), muskox::GrammarError>(())
//! ```
//!
//! The longest match wins; then a mode's own rule, a literal, and the earlier rule. Mistakes are
//! kept until [`Builder::build`], which reports each with the line of Rust that made it.

mod lexicon;
mod pattern;
mod rule;

use std::collections::HashMap;
use std::fmt::{self, Debug};
use std::hash::Hash;

use muskox_gen::model::Name;
use muskox_gen::outline::{self, Outline, Spellings};
use muskox_runtime::tables::Layout;

use crate::{Diagnostic, GrammarError, Language, ModeId, TokenKind};
use lexicon::Action;
pub use lexicon::{Actions, Lexer, Lexicon, Match};
use pattern::{Caller, Places};
pub use pattern::{Pattern, Sequence, eof, label, literal, regex};
pub use rule::Rule;

/// How the generator's advice is worded here.
const SPELLINGS: Spellings = Spellings {
    bytes: "`builder.bytes()`",
    until: "`literal(opener).until(literal(closer))`",
    labelled: "`.with_label(name)` in the opener and `label(name)` after `until`",
    hook: "an action",
    begin: "`.begin(mode)`",
    before_non_word: "`.before(regex(r\"\\W\"))`",
};

/// The rules of a lexer whose tokens have kinds `K`, and whose actions share a state `S`.
pub struct Builder<K, S = ()> {
    outline: Outline,
    places: Places,
    /// Indexed by `TokenKind`.
    kinds: Vec<K>,
    ids: HashMap<K, TokenKind>,
    /// Indexed by `HookId`.
    actions: Vec<Action<K, S>>,
    /// Patterns are read last, since the options bear on them.
    definitions: Vec<(Name, Sequence)>,
    rules: Vec<Written>,
    is_caseless: bool,
    /// Kinds between or inside which line breaks do not count.
    brackets: Vec<(TokenKind, TokenKind)>,
    joins: Vec<TokenKind>,
    /// Kinds between which they count again.
    inside: Vec<(TokenKind, TokenKind)>,
    diagnostics: Vec<Diagnostic>,
}

struct Written {
    pattern: Pattern,
    /// All but the pattern.
    rule: outline::Rule,
    is_in_every_mode: bool,
}

impl<K: Clone + Debug + Eq + Hash> Builder<K> {
    /// A lexer with no rules. Text that none matches will have the kind `error`, and trivia with no
    /// kind of its own the kind `skipped`.
    #[track_caller]
    pub fn new(error: K, skipped: K) -> Self {
        Self::with_state(error, skipped)
    }
}

/// Tokens.
impl<K: Clone + Debug + Eq + Hash, S> Builder<K, S> {
    /// The same as [`new`](Builder::new), for actions that share an `S`.
    #[track_caller]
    pub fn with_state(error: K, skipped: K) -> Self {
        let mut places = Places::default();
        let ids = [(skipped.clone(), TokenKind::SKIPPED), (error.clone(), TokenKind::ERROR)];
        Builder {
            outline: Outline::new(places.name("default".to_owned(), Caller::caller())),
            places,
            // No token has the first kind, the end of input.
            kinds: vec![error.clone(), error, skipped],
            ids: ids.into(),
            actions: Vec::new(),
            definitions: Vec::new(),
            rules: Vec::new(),
            is_caseless: false,
            brackets: Vec::new(),
            joins: Vec::new(),
            inside: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    /// Adds a rule that makes tokens of `kind`. A kind may have many.
    #[track_caller]
    pub fn token(&mut self, kind: K, pattern: impl Into<Pattern>) -> Rule<'_, K, S> {
        let kind = self.kind(kind);
        self.rule(kind, pattern.into())
    }

    /// Adds a rule whose matches are trivia, unless an action accepts them as something else.
    pub fn skip(&mut self, pattern: impl Into<Pattern>) -> Rule<'_, K, S> {
        self.rule(TokenKind::SKIPPED, pattern.into())
    }

    fn rule(&mut self, kind: TokenKind, pattern: Pattern) -> Rule<'_, K, S> {
        let rule = outline::Rule::new(kind, None, pattern.origin(&mut self.places));
        self.rules.push(Written { pattern, rule, is_in_every_mode: false });
        Rule::last_of(self)
    }

    /// Declares a kind, which only an action needs to make, and returns its id.
    #[track_caller]
    pub fn kind(&mut self, kind: K) -> TokenKind {
        let caller = Caller::caller();
        *self.ids.entry(kind).or_insert_with_key(|kind| {
            self.kinds.push(kind.clone());
            self.outline.add_kind(self.places.name(format!("{kind:?}"), caller), false)
        })
    }

    /// Makes a kind trivia, which a lexer gives only [`with_trivia`](Lexer::with_trivia).
    #[track_caller]
    pub fn trivia(&mut self, kind: K) {
        match self.kind(kind) {
            TokenKind::ERROR => self.refuse("misused-name", "the error kind cannot be trivia"),
            kind => self.outline.grammar.tokens[kind.index()].info.is_trivia = true,
        }
    }

    /// Makes `keyword` soft: a parser may take it as `fallback`. See [`Lexicon::fallback`].
    #[track_caller]
    pub fn soft(&mut self, keyword: K, fallback: K) {
        match (self.kind(keyword), self.kind(fallback)) {
            (TokenKind::ERROR | TokenKind::SKIPPED, _) => {
                self.refuse(
                    "misused-name",
                    "neither the error kind nor the skipped one can be soft",
                );
            }
            (kind, fallback) => {
                self.outline.grammar.tokens[kind.index()].info.soft = Some(fallback)
            }
        }
    }

    /// Names a pattern, which any regex can then use as `{name}`.
    #[track_caller]
    pub fn define(&mut self, name: impl Into<String>, pattern: Sequence) {
        self.definitions.push((self.places.name(name.into(), Caller::caller()), pattern));
    }

    /// Adds a mode that has only its own rules. Lexing starts in [`ModeId::DEFAULT`].
    #[track_caller]
    pub fn mode(&mut self, name: impl Into<String>) -> ModeId {
        self.mode_inheriting(name, [])
    }

    /// Adds a mode that has its own rules, and then those of `parents`.
    #[track_caller]
    pub fn mode_inheriting(
        &mut self,
        name: impl Into<String>,
        parents: impl IntoIterator<Item = ModeId>,
    ) -> ModeId {
        let name = self.places.name(name.into(), Caller::caller());
        self.outline.add_mode(name, parents.into_iter().collect())
    }

    /// Makes the lexer ready to run.
    pub fn build(mut self) -> Result<Lexicon<K, S>, GrammarError> {
        self.finish_layout();
        let Builder { mut outline, mut places, mut diagnostics, is_caseless, .. } = self;
        for (name, sequence) in self.definitions {
            outline.definitions.push((name, sequence.pieces(is_caseless, &mut places)));
        }
        for Written { pattern, mut rule, is_in_every_mode } in self.rules {
            rule.pattern = pattern.written(is_caseless, &mut places);
            if is_in_every_mode {
                rule.modes = (0..outline.grammar.modes.len()).map(ModeId::new).collect();
            }
            outline.rules.push(rule);
        }
        let sources = places.sources;
        let Some(tables) = outline.compile(&SPELLINGS, &mut diagnostics) else {
            return Err(GrammarError::new(diagnostics, sources));
        };
        let language = Language::new(tables).expect("the generator's tables are valid");
        let (kinds, ids, actions) = (self.kinds, self.ids, self.actions);
        Ok(Lexicon { language, kinds, ids, actions, warnings: diagnostics, sources })
    }

    #[track_caller]
    fn refuse(&mut self, code: &'static str, message: &str) {
        let at = self.places.add("", Caller::caller());
        self.diagnostics.push(Diagnostic::error(code, message).at(at));
    }
}

/// Options, which hold for every rule.
impl<K, S> Builder<K, S> {
    /// Literals ignore case.
    pub fn caseless(&mut self) {
        self.is_caseless = true;
    }

    /// Patterns and input are bytes, not UTF-8.
    pub fn bytes(&mut self) {
        self.outline.grammar.options.bytes = true;
    }

    /// The first rule that matches wins, however short.
    pub fn first_match(&mut self) {
        self.outline.grammar.options.first_match = true;
    }
}

/// Indentation and line breaks. The tokens that stand for them have no width.
impl<K: Clone + Debug + Eq + Hash, S> Builder<K, S> {
    /// As in Python: `newline` ends each line, and `indent` and `dedent` enclose deeper lines.
    #[track_caller]
    pub fn layout_lines(&mut self, newline: K, indent: K, dedent: K) {
        let [newline, indent, dedent] = [self.kind(newline), self.kind(indent), self.kind(dedent)];
        let (brackets, joins) = Default::default();
        self.layout(Layout::Lines { newline, indent, dedent, brackets, joins });
    }

    /// As in Haskell: a block begins after each of `openers`, at the column of its first token.
    #[track_caller]
    pub fn layout_blocks(
        &mut self,
        begin: K,
        separator: K,
        end: K,
        openers: impl IntoIterator<Item = K>,
    ) {
        let [begin, separator, end] = [self.kind(begin), self.kind(separator), self.kind(end)];
        let openers = openers.into_iter().map(|opener| self.kind(opener)).collect();
        let (brackets, joins) = Default::default();
        self.layout(Layout::Blocks { begin, separator, end, openers, brackets, joins });
    }

    /// As in Go: `end` stands at each line break, and at the end of input, that follows a token of
    /// `after`, or any if there is none, unless one of `unless` comes next.
    #[track_caller]
    pub fn layout_newlines(
        &mut self,
        end: K,
        after: impl IntoIterator<Item = K>,
        unless: impl IntoIterator<Item = K>,
    ) {
        let end = self.kind(end);
        let after = after.into_iter().map(|kind| self.kind(kind)).collect();
        let unless = unless.into_iter().map(|kind| self.kind(kind)).collect();
        let (brackets, joins, inside) = Default::default();
        self.layout(Layout::Newlines { end, after, unless, brackets, joins, inside });
    }

    /// Line breaks between `open` and `close` count again in [`layout_newlines`](Self::layout_newlines).
    #[track_caller]
    pub fn inside(&mut self, open: K, close: K) {
        let pair = (self.kind(open), self.kind(close));
        self.inside.push(pair);
    }

    /// Line breaks between `open` and `close` do not count in the layout.
    #[track_caller]
    pub fn brackets(&mut self, open: K, close: K) {
        let pair = (self.kind(open), self.kind(close));
        self.brackets.push(pair);
    }

    /// Line breaks inside a token of `kind` do not count in the layout.
    #[track_caller]
    pub fn join(&mut self, kind: K) {
        let kind = self.kind(kind);
        self.joins.push(kind);
    }

    #[track_caller]
    fn layout(&mut self, layout: Layout) {
        let made = layout.tokens();
        let at = self.places.add("layout", Caller::caller());
        if self.outline.grammar.layout.replace((layout, at)).is_some() {
            self.refuse("invalid-layout", "a lexer has only one layout");
        } else if (1..made.len()).any(|index| made[..index].contains(&made[index])) {
            self.refuse("invalid-layout", "a layout's three kinds must differ");
        } else if made.iter().any(|&kind| kind <= TokenKind::SKIPPED) {
            self.refuse(
                "invalid-layout",
                "a layout can make neither the error kind nor the skipped one",
            );
        }
    }

    fn finish_layout(&mut self) {
        let error = |message| Diagnostic::error("invalid-layout", message);
        if let Some((Layout::Newlines { inside, .. }, _)) = &mut self.outline.grammar.layout {
            inside.append(&mut self.inside);
        } else if !self.inside.is_empty() {
            self.diagnostics.push(error("`inside` needs `layout_newlines`".to_owned()));
        }
        let Some((layout, at)) = &mut self.outline.grammar.layout else {
            if !self.brackets.is_empty() || !self.joins.is_empty() {
                let message = "`brackets` and `join` need `layout_lines`, `layout_blocks` or `layout_newlines`";
                self.diagnostics.push(error(message.to_owned()));
            }
            return;
        };
        let made = layout.tokens();
        let (Layout::Lines { brackets, joins, .. }
        | Layout::Blocks { brackets, joins, .. }
        | Layout::Newlines { brackets, joins, .. }) = layout;
        brackets.append(&mut self.brackets);
        joins.append(&mut self.joins);
        let is_made = |kind| made.contains(&kind);
        for Written { rule, .. } in self.rules.iter().filter(|it| is_made(it.rule.kind)) {
            let kind = &self.kinds[rule.kind.index()];
            let error = error(format!("the layout makes `{kind:?}`, so it cannot have a pattern"));
            self.diagnostics.push(error.at(rule.origin).with_label(*at, "the layout"));
        }
    }
}

impl<K, S> Debug for Builder<K, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder").field("rules", &self.rules.len()).finish_non_exhaustive()
    }
}
