//! Writes `enum Token`: what a lexer gives the parser.

use std::collections::BTreeMap;

use muskox_runtime::tables::TokenKind;

use super::support::{SUPPORT, item};
use super::types::Types;
use crate::emit::code::{Code, code_span};
use crate::emit::names::{Scope, identifier, literal_name};
use crate::read::dialect::is_among;
use crate::read::yacc::{Lowered, Meaning, Spelling, SymbolId, YaccFile};

/// The words of the types that are known to have every trait that `Token` can derive.
const PLAIN_TYPES: &str = "input static str String char bool f32 f64 i8 i16 i32 i64 i128 isize u8 \
    u16 u32 u64 u128 usize Vec Box Option";

pub(super) struct Tokens {
    variants: Vec<Variant>,
    /// The variant that holds each character with no value.
    pub character: String,
    characters: Vec<(char, TokenKind)>,
    /// The variant for each way to spell a token.
    names: BTreeMap<Spelling, String>,
    /// `Token`, with its lifetime if a value borrows from the input.
    pub type_name: &'static str,
}

struct Variant {
    name: String,
    spelling: String,
    kind: TokenKind,
    /// The stack of its value.
    stack: Option<usize>,
}

impl Tokens {
    pub fn new(yacc: &YaccFile, lowered: &Lowered, types: &Types) -> Self {
        let mut tokens: Vec<_> = (yacc.symbols().zip(&lowered.meanings))
            .filter_map(|(symbol, meaning)| match meaning {
                // No state takes this kind, and the parser reports nothing for it.
                _ if symbol.0 == SymbolId::ERROR => Some((symbol, TokenKind::SKIPPED)),
                Meaning::Token(kind) => Some((symbol, *kind)),
                _ => None,
            })
            .collect();
        // The author's names go before those that are made up.
        tokens.sort_by_key(|((_, symbol), _)| !matches!(symbol.spelling, Spelling::Name(_)));
        let mut variants = Vec::new();
        let mut characters = Vec::new();
        let mut scope = Scope::default();
        let mut names = BTreeMap::new();
        for ((id, symbol), kind) in tokens {
            let spelling = match id {
                SymbolId::ERROR => Spelling::Name("YYerror".to_owned()),
                _ => symbol.spelling.clone(),
            };
            let name = scope.make_up(match &spelling {
                Spelling::Name(name) => identifier(&name.replace(['.', '-'], "_")),
                Spelling::Character(text) if types.of(id).is_none() => {
                    let character = str::from_utf8(text).ok().and_then(|it| it.chars().next());
                    characters.push((character.unwrap_or(text[0].into()), kind));
                    continue;
                }
                Spelling::Character(text) | Spelling::String(text) => {
                    literal_name(&String::from_utf8_lossy(text))
                }
            });
            names.extend(symbol.alias.clone().map(|alias| (Spelling::String(alias), name.clone())));
            variants.push(Variant {
                name: name.clone(),
                spelling: spelling.to_string(),
                kind,
                stack: types.of(id),
            });
            names.insert(spelling, name);
        }
        let borrows =
            |it: &Variant| it.stack.is_some_and(|it| types.stacks[it].0.contains("'input"));
        let type_name = if variants.iter().any(borrows) { "Token<'input>" } else { "Token" };
        Tokens { variants, character: scope.make_up("Char"), characters, names, type_name }
    }

    /// The path of the variant for `spelling`, if there is one.
    pub fn path(&self, spelling: &Spelling) -> Option<String> {
        self.names.get(spelling).map(|name| format!("Token::{name}"))
    }

    pub fn write(&self, code: &mut Code, types: &Types) {
        item(code, "A token and its value.");
        let payloads = self.variants.iter().filter_map(|it| it.stack).map(|it| &types.stacks[it].0);
        let mut words = payloads.flat_map(|name| name.split(|c: char| !c.is_alphanumeric()));
        if words.all(|word| word.is_empty() || is_among(PLAIN_TYPES, word)) {
            code.line("#[derive(Clone, Debug, PartialEq)]");
        }
        code.block(format!("pub enum {}", self.type_name), |code| {
            for (index, Variant { name, spelling, stack, .. }) in self.variants.iter().enumerate() {
                code.doc(match index {
                    0 => "The end of input.".to_owned(),
                    1 => {
                        "An error that the lexer has reported. The parser only recovers.".to_owned()
                    }
                    2 => "A token that the grammar does not have.".to_owned(),
                    _ => code_span(spelling),
                });
                code.line(match stack.map(|stack| &types.stacks[stack]) {
                    Some((payload, place)) => format!("{name}({payload}),{place}"),
                    None => format!("{name},"),
                });
            }
            code.doc("A token that the grammar writes in single quotes.");
            code.line(format!("{}(char),", self.character));
        });
    }

    /// Writes the stacks of values, and how a token gets onto them.
    pub fn write_values(&self, code: &mut Code, types: &Types, rules: &[Option<usize>]) {
        item(code, "");
        code.line("#[derive(Default)]");
        code.block("struct YyValues<'input>", |code| {
            for (index, (name, place)) in types.stacks.iter().enumerate() {
                code.line(format!("stack{index}: ::std::vec::Vec<{name}>,{place}"));
            }
            code.line("input: ::core::marker::PhantomData<&'input ()>,");
        });
        let valued = || self.variants.iter().filter_map(|it| Some((it, it.stack?)));
        item(code, "");
        code.block(format!("impl<'input> {SUPPORT}::Values for YyValues<'input>"), |code| {
            code.line(format!("type Token = {};", self.type_name));
            method(code, "kind(token: &Self::Token) -> u16", "token", |code| {
                for Variant { name, kind, .. } in &self.variants {
                    code.line(format!("Token::{name} {{ .. }} => {},", kind.0));
                }
                // A table, where a `match` would mispredict.
                let kind_of = |byte: u8| self.characters.iter().find(|it| it.0 == char::from(byte));
                let kinds = (0..128).map(|byte| kind_of(byte).map_or(TokenKind::ERROR, |it| it.1).0);
                let variant = &self.character;
                let kinds = kinds.collect::<Vec<_>>();
                code.line(format!("Token::{variant}(ascii @ '\\0'..='\\x7F') => (const {{ &{kinds:?} }})[*ascii as usize],"));
                for (character, kind) in self.characters.iter().filter(|it| !it.0.is_ascii()) {
                    code.line(format!("Token::{}({character:?}) => {},", self.character, kind.0));
                }
                code.line(format!("Token::{}(_) => {},", self.character, TokenKind::ERROR.0));
            });
            method(code, "shift(&mut self, token: Self::Token)", "token", |code| {
                for (Variant { name, .. }, stack) in valued() {
                    code.line(format!("Token::{name}(value) => self.stack{stack}.push(value),"));
                }
                code.line("_ => {}");
            });
            let tokens = valued().map(|(it, stack)| (it.kind.index(), stack));
            let rules = rules.iter().enumerate().filter_map(|(id, stack)| Some((id, (*stack)?)));
            discard(code, "token", tokens);
            discard(code, "rule", rules);
        });
    }
}

/// Writes a method that is one `match`.
fn method(code: &mut Code, signature: &str, subject: &str, arms: impl FnOnce(&mut Code)) {
    code.gap();
    code.line("#[inline(always)]");
    code.block(format!("fn {signature}"), |code| code.block(format!("match {subject}"), arms));
}

fn discard(code: &mut Code, what: &str, stacks: impl Iterator<Item = (usize, usize)>) {
    method(code, &format!("discard_{what}(&mut self, {what}: u16)"), what, |code| {
        stacks.for_each(|(id, stack)| code.line(format!("{id} => _ = self.stack{stack}.pop(),")));
        code.line("_ => {}");
    });
}
