//! Says what was expected. A set of tokens is summed up by the rules that they begin: "an expression".

use std::cmp::Reverse;

use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::tables::{Layout, StateId, Symbol, Tables, TokenKind};

/// With more than this expected, the list moves from the message to a note.
const SHORT_LIST: usize = 4;

/// The error for `found`, or with none for the end of input. `missing` is a token that would mend it.
pub(crate) fn unexpected(
    language: &Language,
    expected: &[(TokenKind, StateId)],
    found: Option<&str>,
    missing: Option<&str>,
) -> Diagnostic {
    let code = if found.is_some() { "syntax" } else { "unexpected-end" };
    let found = found.unwrap_or("end of input");
    let names = language.summaries().sum_up(language.tables(), expected);
    let list = match &names[..] {
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => names.concat(),
    };
    let message = match missing {
        _ if (1..=SHORT_LIST).contains(&names.len()) => format!("expected {list}, found {found}"),
        Some(missing) => format!("missing {missing} before {found}"),
        None => format!("unexpected {found}"),
    };
    let mut error = Diagnostic::error(code, message);
    error.notes.extend((names.len() > SHORT_LIST).then(|| format!("expected {list}")));
    error.expected = expected.iter().map(|it| language.token_name(it.0).to_owned()).collect();
    error
}

pub(crate) struct Summaries {
    /// By nonterminal, the tokens that it can begin with, in order, if another rule uses it.
    firsts: Vec<Vec<TokenKind>>,
    /// By nonterminal. Of rules that begin alike, one with alternatives is the one to name.
    has_alternatives: Vec<bool>,
}

impl Summaries {
    pub fn new(Tables { tokens, parser, .. }: &Tables) -> Summaries {
        let (count, words) = (parser.nonterminals.len(), tokens.len().div_ceil(64));
        let (mut bits, mut is_nullable) = (vec![0u64; count * words], vec![false; count]);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for production in parser.productions.iter().rev() {
                let left = production.left.index();
                let mut add = |bits: &mut [u64], word: usize, more: u64| {
                    has_grown |= more & !bits[left * words + word] != 0;
                    bits[left * words + word] |= more;
                };
                let is_empty = production.right.iter().all(|symbol| match *symbol {
                    Symbol::Token { kind } => {
                        add(&mut bits, kind.index() / 64, 1 << (kind.index() % 64));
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
                has_grown |= is_empty && !std::mem::replace(&mut is_nullable[left], true);
            }
        }
        let first = |row: &[u64]| {
            let members =
                (0..tokens.len()).filter(|index| row[index / 64] >> (index % 64) & 1 != 0);
            members.map(TokenKind::new).filter(|&kind| Some(kind) != parser.error_token).collect()
        };
        let mut is_part = vec![false; count];
        for symbol in parser.productions.iter().flat_map(|it| &it.right) {
            if let Symbol::Nonterminal { id } = symbol {
                is_part[id.index()] = true;
            }
        }
        // "Expected a file" would tell nobody anything.
        let wholes = bits.chunks_mut(words).zip(is_part).filter(|it| !it.1);
        wholes.for_each(|(row, _)| row.fill(0));
        let mut beginnings = vec![None; count];
        let mut has_alternatives = vec![false; count];
        for production in &parser.productions {
            let (left, beginning) = (production.left.index(), production.right.first());
            has_alternatives[left] |= *beginnings[left].get_or_insert(beginning) != beginning;
        }
        Summaries { firsts: bits.chunks(words).map(first).collect(), has_alternatives }
    }

    /// Names the rules and tokens that make up `expected`, each token with the state that takes it.
    fn sum_up(&self, tables: &Tables, expected: &[(TokenKind, StateId)]) -> Vec<String> {
        let mut states: Vec<StateId> = expected.iter().map(|&(_, state)| state).collect();
        states.sort_unstable();
        states.dedup();
        let place = |kind: &TokenKind| expected.binary_search_by_key(kind, |it| it.0).ok();
        let gotos = states.iter().flat_map(|state| &tables.parser.states[state.index()].gotos);
        let mut rules: Vec<(usize, &str)> = gotos
            .filter_map(|(id, _)| {
                Some((id.index(), tables.parser.nonterminals[id.index()].description.as_deref()?))
            })
            .collect();
        rules.sort_by_key(|&(id, _)| {
            (Reverse(self.firsts[id].len()), !self.has_alternatives[id], id)
        });

        let (mut names, mut is_covered) = (Vec::new(), vec![false; expected.len()]);
        for (id, description) in rules {
            let is_new = |kind| place(kind).is_some_and(|place| !is_covered[place]);
            if self.firsts[id].len() > 1 && self.firsts[id].iter().all(is_new) {
                self.firsts[id].iter().filter_map(place).for_each(|it| is_covered[it] = true);
                let is_vowel = description.starts_with(['a', 'e', 'i', 'o', 'A', 'E', 'I', 'O'])
                    || description.starts_with('u') && !description.starts_with("uni");
                let name = format!("{} {description}", if is_vowel { "an" } else { "a" });
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        let mut rest: Vec<TokenKind> =
            expected.iter().zip(is_covered).filter(|it| !it.1).map(|it| it.0.0).collect();
        rest.sort_by_key(|&kind| kind == TokenKind::END);
        names.extend(rest.iter().map(|&kind| token_name(tables, kind)));
        names
    }
}

/// What messages call a kind of token. Nobody types a layout token, so its own name would puzzle.
pub(super) fn token_name(tables: &Tables, kind: TokenKind) -> String {
    let token = &tables.tokens[kind.index()];
    let made = tables.layout.iter().flat_map(|layout| {
        layout.tokens().into_iter().zip(match layout {
            Layout::Lines { .. } => ["end of line", "indentation", "end of block"],
            Layout::Blocks { .. } => ["start of block", "new line", "end of block"],
        })
    });
    let mut names = made.filter(|&(made, _)| made == kind && token.description.is_none());
    names.next().map_or_else(|| token.display_name(), |(_, name)| name.to_owned())
}

/// The note for an operator that `nonassoc` forbids.
pub(crate) fn chained(found: &str) -> String {
    format!("{found} cannot be chained with the operator before it")
}
