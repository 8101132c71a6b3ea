//! What recovery derives from a grammar, once for each language and each part on first use.

use std::sync::OnceLock;

use super::complete::Shortest;
use super::vocabulary::Vocabulary;
use crate::language::Language;
use crate::tables::{Item, Kernels, ParserTables, StateId, Symbol, Tables, TokenKind};

pub(super) struct RecoveryTables {
    pub vocabulary: Vocabulary,
    shortest: OnceLock<Shortest>,
    first_sets: OnceLock<FirstSets>,
    /// Whether some state takes nearly any token, as inside the arguments of a macro.
    pub has_token_soup: bool,
    /// By state, the terminals that it takes only for an alternative with `#[error]`.
    mistakes: Vec<Vec<TokenKind>>,
}

impl RecoveryTables {
    pub fn of(language: &Language) -> &RecoveryTables {
        language.recovery_tables(|tables| RecoveryTables {
            vocabulary: Vocabulary::new(tables),
            shortest: OnceLock::new(),
            first_sets: OnceLock::new(),
            has_token_soup: tables.parser.states.iter().any(|state| {
                is_nearly_all(state.actions.iter().map(|&(terminal, _)| terminal), tables)
            }),
            mistakes: mistakes(&tables.parser),
        })
    }

    pub fn shortest(&self, tables: &Tables) -> &Shortest {
        self.shortest.get_or_init(|| Shortest::new(tables, &self.vocabulary))
    }

    pub fn first_sets(&self, tables: &Tables) -> &FirstSets {
        self.first_sets.get_or_init(|| FirstSets::new(tables))
    }

    /// Whether a terminal, taken in this state, would begin a known mistake.
    #[inline]
    pub fn is_mistake(&self, taker: StateId, terminal: TokenKind) -> bool {
        self.mistakes.get(taker.index()).is_some_and(|all| all.contains(&terminal))
    }
}

/// Whether nearly every kind of token is among these terminals. In a small grammar that means nothing.
pub(super) fn is_nearly_all(
    terminals: impl ExactSizeIterator<Item = TokenKind>,
    tables: &Tables,
) -> bool {
    const LEAST: usize = 20;
    let needed = LEAST.max(tables.tokens.len() * 3 / 4);
    if terminals.len() < needed {
        return false;
    }
    let mut kinds = Vec::from_iter(terminals.map(|terminal| tables.kind_of(terminal)));
    kinds.sort_unstable();
    kinds.dedup();
    kinds.len() >= needed
}

fn mistakes(parser: &ParserTables) -> Vec<Vec<TokenKind>> {
    let is_sound = |&(production, _): &Item| parser.productions[production.index()].error.is_none();
    if parser.productions.iter().all(|production| production.error.is_none()) {
        return Vec::new();
    }
    let kernels = Kernels::new(parser);
    let of_state = |index: usize| {
        let (id, state) = (StateId::new(index), &parser.states[index]);
        // Once the parser is inside a mistake, the rest of it is expected.
        let is_inside = !kernels.of(id).iter().any(is_sound);
        let mut items =
            Vec::from_iter(kernels.of(id).iter().copied().filter(|it| is_inside || is_sound(it)));
        let mut wanted: Vec<Symbol> = Vec::new();
        let root = parser.starts.iter().any(|it| it.state == id).then(|| parser.root(id)).flatten();
        items.extend(root.iter().flat_map(|&root| kernels.initial(root)).filter(|it| is_sound(it)));
        while let Some(item) = items.pop() {
            let Some(symbol) = parser.next_symbol(item).filter(|it| !wanted.contains(it)) else {
                continue;
            };
            wanted.push(symbol);
            if let Symbol::Nonterminal { id } = symbol {
                items.extend(kernels.initial(id).iter().filter(|it| is_sound(it)));
            }
        }
        let unwanted = state.edges().filter(|(symbol, _)| !wanted.contains(symbol));
        let terminal =
            |(symbol, _)| if let Symbol::Token { kind } = symbol { Some(kind) } else { None };
        unwanted.filter_map(terminal).collect()
    };
    (0..parser.states.len()).map(of_state).collect()
}

/// What lets a message say "an expression" in place of all the tokens that can begin one.
pub(super) struct FirstSets {
    /// By nonterminal, the kinds that it can begin with, in order, if another rule uses it.
    pub firsts: Vec<Vec<TokenKind>>,
    /// By nonterminal. Of rules that begin alike, one with alternatives is the one to name.
    pub has_alternatives: Vec<bool>,
}

impl FirstSets {
    fn new(tables: &Tables) -> FirstSets {
        let Tables { tokens, parser, .. } = tables;
        let count = parser.nonterminals.len();
        let words = tokens.len().div_ceil(64);
        let bits = first_bits(tables, words);
        let mut is_part = vec![false; count];
        let mut beginnings = vec![None; count];
        let mut has_alternatives = vec![false; count];
        for production in &parser.productions {
            for symbol in &production.right {
                if let Symbol::Nonterminal { id } = symbol {
                    is_part[id.index()] = true;
                }
            }
            let (left, beginning) = (production.left.index(), production.right.first());
            has_alternatives[left] |= *beginnings[left].get_or_insert(beginning) != beginning;
        }
        let first = |(row, is_part): (&[u64], bool)| {
            // "Expected a file" would tell nobody anything.
            let members =
                (0..tokens.len()).filter(|it| is_part && row[it / 64] >> (it % 64) & 1 != 0);
            let is_written =
                |&kind: &TokenKind| Some(kind) != parser.error_token && !parser.is_implied(kind);
            members.map(TokenKind::new).filter(is_written).collect()
        };
        FirstSets { firsts: bits.chunks(words).zip(is_part).map(first).collect(), has_alternatives }
    }
}

/// For each nonterminal, a row of `words` with a bit for each kind that it can begin with.
fn first_bits(tables: &Tables, words: usize) -> Vec<u64> {
    let parser = &tables.parser;
    let mut bits = vec![0_u64; parser.nonterminals.len() * words];
    let mut is_nullable = vec![false; parser.nonterminals.len()];
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for production in parser.productions.iter().rev().filter(|it| it.error.is_none()) {
            let left = production.left.index();
            let mut add = |bits: &mut [u64], word: usize, more: u64| {
                has_grown |= more & !bits[left * words + word] != 0;
                bits[left * words + word] |= more;
            };
            let is_empty = production.right.iter().all(|symbol| match *symbol {
                Symbol::Token { kind } => {
                    let kind = tables.kind_of(kind).index();
                    add(&mut bits, kind / 64, 1 << (kind % 64));
                    false
                }
                Symbol::Nonterminal { id } => {
                    for word in 0..words {
                        let more = bits[id.index() * words + word];
                        add(&mut bits, word, more);
                    }
                    is_nullable[id.index()]
                }
            });
            if is_empty && !is_nullable[left] {
                is_nullable[left] = true;
                has_grown = true;
            }
        }
    }
    bits
}
