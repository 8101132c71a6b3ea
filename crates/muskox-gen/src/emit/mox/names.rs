//! Gives each symbol a spelling that `.mox` allows and that nothing else has.

use std::collections::{BTreeMap, BTreeSet};

use crate::emit::names::literal_name;
use crate::read::dialect::is_among;
use crate::read::mox::quote;
use crate::read::yacc::{Class, Spelling, SymbolId, YaccFile};

/// The words that mean something where a name could stand.
const RESERVED: &str = "error greedy token skip let mode soft layout option start import \
    precedence left right nonassoc list list1 eof default inherits before until";

/// The names of one namespace.
#[derive(Default)]
pub(super) struct Scope {
    taken: BTreeSet<String>,
}

impl Scope {
    /// `wanted` with `_` for each character that no name may hold, and a suffix if it is taken.
    pub fn claim(&mut self, wanted: &str) -> String {
        let mut name = wanted.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if is_among(RESERVED, &name) {
            name.push('_');
        }
        let numbered = (2..).map(|number| format!("{name}{number}"));
        let mut candidates = std::iter::once(name.clone()).chain(numbered);
        candidates.find(|name| self.taken.insert(name.clone())).expect("the numbers never end")
    }
}

type IsOwnText<'l> = dyn Fn(&Spelling, &[u8]) -> bool + 'l;

/// How the result spells tokens and rules.
#[derive(Default)]
pub(super) struct Names {
    pub scope: Scope,
    spellings: BTreeMap<Spelling, String>,
}

impl Names {
    /// Tokens keep their names, so they go first. A rule becomes a node, in upper camel case.
    ///
    /// `lexed` are the tokens that a lexer returns, and `is_own_text` says whether a token matches
    /// exactly the text that spells it.
    pub fn give(
        &mut self,
        parser: Option<&YaccFile>,
        lexed: &[&Spelling],
        is_own_text: &IsOwnText<'_>,
    ) {
        let symbols = || parser.into_iter().flat_map(YaccFile::symbols);
        if let Some(parser) = parser {
            self.spellings.insert(parser.symbol(SymbolId::ERROR).spelling.clone(), "error".into());
        }
        let declared = symbols().filter(|(_, symbol)| symbol.class == Some(Class::Token));
        let mut tokens: Vec<_> = declared.map(|(_, symbol)| &symbol.spelling).collect();
        tokens.extend(lexed);
        tokens.sort_by_key(|spelling| !matches!(spelling, Spelling::Name(_)));
        for spelling in tokens {
            if !self.spellings.contains_key(spelling) {
                let name = self.token(spelling, is_own_text);
                self.spellings.insert(spelling.clone(), name);
            }
        }
        for (_, symbol) in symbols() {
            let written = symbol.spelling.to_string();
            let name = match symbol.class {
                Some(Class::Nonterminal) => self.node(&written),
                Some(Class::MidRule) => written.replace("$@", "@action"),
                _ => continue,
            };
            self.spellings.insert(symbol.spelling.clone(), name);
        }
    }

    fn token(&mut self, spelling: &Spelling, is_own_text: &IsOwnText<'_>) -> String {
        let text = match spelling {
            Spelling::Name(name) => return self.scope.claim(name),
            Spelling::Character(text) | Spelling::String(text) => text,
        };
        // A literal is its own pattern, so it stands only for a token that is exactly that text.
        if is_own_text(spelling, text) && self.scope.taken.insert(quote(text)) {
            return quote(text);
        }
        self.scope.claim(&literal_name(&String::from_utf8_lossy(text)))
    }

    /// A new name for a node or a token, made from `written`.
    pub fn node(&mut self, written: &str) -> String {
        let words = written.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let mut name: String = words.map(|w| w[..1].to_ascii_uppercase() + &w[1..]).collect();
        if !name.starts_with(|first: char| first.is_ascii_uppercase()) {
            name.insert_str(0, "Rule");
        }
        self.scope.claim(&name)
    }

    pub fn of(&self, spelling: &Spelling) -> &str {
        self.spellings.get(spelling).map_or("", String::as_str)
    }
}
