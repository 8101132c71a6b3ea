//! The tokens of a yacc file, as its lexer returns them.

use std::collections::{BTreeMap, BTreeSet};

use super::entry::Target;
use crate::read::lex::action::End;
use crate::read::yacc::{Class, Spelling, SymbolId, YaccFile};

/// The numbers below this are characters, unless a declaration takes them.
const FIRST_NAMED: u32 = 256;

pub(super) struct ParserTokens<'p> {
    file: &'p YaccFile,
    by_spelling: BTreeMap<Spelling, SymbolId>,
    by_number: BTreeMap<u32, SymbolId>,
    /// Those that some rule has.
    used: BTreeSet<&'p Spelling>,
}

impl<'p> ParserTokens<'p> {
    pub fn new(file: &'p YaccFile) -> Self {
        let tokens = || file.symbols().filter(|(_, symbol)| symbol.class == Some(Class::Token));
        let mut by_spelling = BTreeMap::from([(Spelling::Name("YYerror".into()), SymbolId::ERROR)]);
        let mut by_number = BTreeMap::new();
        for (id, symbol) in tokens() {
            if let Spelling::Name(name) = &symbol.spelling {
                by_spelling.insert(Spelling::Name(format!("{}{name}", file.token_prefix)), id);
            }
            by_number.extend(symbol.number.map(|number| (number, id)));
        }
        by_spelling.extend(tokens().map(|(id, symbol)| (symbol.spelling.clone(), id)));
        let uses = file.productions.iter().flat_map(|production| &production.right);
        let used = uses.map(|used| &file.symbol(used.symbol).spelling).collect();
        ParserTokens { file, by_spelling, by_number, used }
    }

    /// What the parser makes of a returned token. The end of input is nothing.
    pub fn target(&self, end: &End) -> Option<Target> {
        let by_code = |code: u32| {
            let character = u8::try_from(code).ok().map(|byte| Spelling::Character(vec![byte]));
            character.and_then(|it| self.by_spelling.get(&it)).or(self.by_number.get(&code))
        };
        let (found, otherwise) = match *end {
            End::Token(ref token @ Spelling::Character(ref code)) if code.len() == 1 => {
                (by_code(code[0].into()), Target::Token(token.clone()))
            }
            End::Token(ref token) => (self.by_spelling.get(token), Target::Token(token.clone())),
            End::Byte(byte) => (by_code(byte.into()), Target::Unmatched),
            End::Number(code @ ..FIRST_NAMED) => (by_code(code), Target::Unmatched),
            End::Number(code) => (by_code(code), Target::Unknown),
            _ => (None, Target::Unknown),
        };
        match found.copied() {
            Some(SymbolId::END) => None,
            Some(SymbolId::ERROR | SymbolId::UNDEFINED) => Some(Target::Unmatched),
            Some(id) => Some(Target::Token(self.file.symbol(id).spelling.clone())),
            None => Some(otherwise),
        }
    }

    /// Whether a target is a name that the parser does not declare, which may be a variable.
    pub fn lacks_name(&self, target: &Target) -> bool {
        matches!(target, Target::Token(name @ Spelling::Name(_)) if !self.by_spelling.contains_key(name))
    }

    /// Whether any input that has such a token can be valid.
    pub fn can_take(&self, target: &Target) -> bool {
        match target {
            Target::Token(token) => self.used.contains(token),
            other => *other != Target::Unmatched,
        }
    }
}
