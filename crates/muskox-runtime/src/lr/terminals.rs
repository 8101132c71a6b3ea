//! The terminals that a token can be read as.
//!
//! Most tokens are one terminal, their own kind. A soft keyword is also its name, and a token that
//! the grammar marks with `split`, `same_line` or `touching` is also each of those *variants*. A
//! contextual token is a *rival* of the tokens that the lexer guesses in its place.

use crate::source::BYTE_ORDER_MARK;
use crate::tables::{Action, Condition, Implied, ParserTables, State, StateId, Tables, TokenKind};

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    WithinLine,
    LineBreak,
}

impl Gap {
    pub fn of(text: &[u8]) -> Gap {
        match text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text) {
            [] => Gap::None,
            _ if (0..text.len()).any(|at| begins_with_line_break(&text[at..])) => Gap::LineBreak,
            _ => Gap::WithinLine,
        }
    }

    pub fn meets(self, condition: Condition) -> bool {
        match condition {
            Condition::SameLine => self != Gap::LineBreak,
            Condition::Touching => self == Gap::None,
        }
    }
}

/// LF, CR, or Unicode's separator of lines or of paragraphs.
fn begins_with_line_break(text: &[u8]) -> bool {
    matches!(text, [b'\n' | b'\r', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..])
}

/// One way to read a token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    /// What the automaton calls it.
    pub id: TokenKind,
    /// The kind that the token then has in the tree.
    pub kind: TokenKind,
    pub condition: Option<Condition>,
    pub is_split: bool,
    /// A variant or a contextual token is listed by each state that could take it next, unless that
    /// state has only one thing to do. So it has a bit, in a set for each state.
    bit: Option<u16>,
}

impl Terminal {
    /// Whether, where its condition holds, a shift of this rules out a reduction on `other`.
    #[inline]
    pub(super) fn outranks(&self, other: &Terminal) -> bool {
        self.kind == other.kind
            && self.condition > other.condition
            && !self.is_split
            && !other.is_split
    }
}

#[derive(Debug)]
pub(crate) struct Terminals {
    /// By kind, in order of priority.
    readings: Vec<Vec<Terminal>>,
    /// By kind, the terminals of the contextual tokens that could be there instead.
    rivals: Vec<Vec<Terminal>>,
    /// By kind, the contextual tokens that could begin where it does.
    contenders: Vec<Vec<TokenKind>>,
    /// By kind, the terminals that may replace it, as one of its readings or of its rivals.
    replacements: Vec<Vec<TokenKind>>,
    /// By kind, the names that a soft keyword also is.
    names: Vec<Vec<TokenKind>>,
    /// For each state, a row of `words` with the bits of the terminals that can come next.
    comers: Vec<u64>,
    words: usize,
}

impl Terminals {
    pub fn new(tables: &Tables) -> Terminals {
        let kinds = (0..tables.tokens.len()).map(TokenKind::new);
        let own = own_terminals(tables);
        let names = Vec::from_iter(tables.tokens.iter().map(|it| Vec::from_iter(it.fallbacks())));
        let mut readings = own.clone();
        for (readings, names) in readings.iter_mut().zip(&names) {
            readings.extend(names.iter().flat_map(|name| &own[name.index()]));
        }
        let mut rivals = vec![Vec::new(); readings.len()];
        let mut replacements = vec![Vec::new(); readings.len()];
        let mut contenders = vec![Vec::new(); readings.len()];
        for token in &tables.lexer.contextual {
            token.instead_of.iter().for_each(|guess| contenders[guess.index()].push(token.kind));
            // One that can begin where trivia does may come before any guess.
            let is_trivia = |kind: &TokenKind| tables.tokens[kind.index()].is_trivia;
            let is_anywhere = token.instead_of.iter().any(is_trivia);
            if is_anywhere {
                // That includes a guess of this very kind, which then begins too late.
                replacements[token.kind.index()].push(token.kind);
            }
            for kind in kinds.clone().filter(|it| is_anywhere || token.instead_of.contains(it)) {
                rivals[kind.index()].extend(&readings[token.kind.index()]);
            }
        }
        for kind in kinds {
            let all = readings[kind.index()].iter().chain(&rivals[kind.index()]);
            replacements[kind.index()].extend(all.map(|it| it.id).filter(|&id| id != kind));
        }
        let mut bits = vec![None; tables.terminal_count()];
        own.iter().flatten().for_each(|terminal| bits[terminal.id.index()] = terminal.bit);
        let words = bits.iter().flatten().max().map_or(0, |&last| usize::from(last) / 64 + 1);
        let comers = comers(&tables.parser, &bits, words);
        Terminals { readings, rivals, contenders, replacements, names, comers, words }
    }

    #[inline]
    pub fn of(&self, kind: TokenKind) -> &[Terminal] {
        &self.readings[kind.index()]
    }

    pub fn all(&self) -> impl Iterator<Item = Terminal> {
        let kinds = self.readings.iter().enumerate();
        kinds.flat_map(|(kind, all)| all.iter().copied().filter(move |it| it.kind.index() == kind))
    }

    #[inline]
    pub fn rivals(&self, kind: TokenKind) -> &[Terminal] {
        &self.rivals[kind.index()]
    }

    #[inline]
    pub fn contenders(&self, kind: TokenKind) -> &[TokenKind] {
        &self.contenders[kind.index()]
    }

    /// Whether a token of this kind can be nothing but that one terminal.
    #[inline]
    pub fn is_plain(&self, kind: TokenKind) -> bool {
        self.of(kind).len() == 1 && self.rivals(kind).is_empty()
    }

    /// Whether an implied token may come before a contextual token that could replace a guess.
    #[inline]
    pub fn is_rival_listed(&self, implied: &Implied, guess: TokenKind) -> bool {
        self.rivals(guess).iter().any(|rival| implied.before.contains(&rival.kind))
    }

    /// Whether a terminal may come next in a state. It is certain only if it says no.
    #[inline]
    pub fn can_come(&self, state: StateId, terminal: &Terminal) -> bool {
        terminal.bit.is_none_or(|bit| {
            let (word, bit) = (usize::from(bit / 64), bit % 64);
            self.comers[state.index() * self.words + word] >> bit & 1 != 0
        })
    }

    /// Whether a state has nothing to consider for a kind but that kind's own action.
    pub(super) fn is_settled(&self, state: &State, kind: TokenKind) -> bool {
        let own = state.action(kind);
        let differs = |other: TokenKind| match (own, state.action(other)) {
            (Action::Shift { .. }, Action::Error) => false,
            (Action::Reduce { .. }, action) => own != action,
            _ => true,
        };
        let contends = |&other: &TokenKind| {
            !state.omits(other) && (differs(other) || !state.splits_on(other).is_empty())
        };
        let could_be_name =
            state.otherwise.is_some() && self.names[kind.index()].iter().copied().any(differs);
        state.actions.is_empty()
            || !could_be_name && !self.replacements[kind.index()].iter().any(contends)
    }
}

/// By kind, itself and its variants. A marked one comes first, and of those the earlier.
fn own_terminals(tables: &Tables) -> Vec<Vec<Terminal>> {
    let mut variants: Vec<_> = tables.parser.variants.iter().zip(tables.tokens.len()..).collect();
    variants.sort_by_key(|(variant, _)| (variant.split.is_none(), variant.split));
    let mut own = vec![Vec::new(); tables.tokens.len()];
    for (variant, id) in variants {
        own[variant.kind.index()].push(Terminal {
            id: TokenKind::new(id),
            kind: variant.kind,
            condition: variant.condition,
            is_split: variant.split.is_some(),
            bit: Some((id - tables.tokens.len()) as u16),
        });
    }
    for (index, terminals) in own.iter_mut().enumerate() {
        let kind = TokenKind::new(index);
        let place = tables.lexer.contextual.iter().position(|token| token.kind == kind);
        let bit = place.map(|place| (tables.parser.variants.len() + place) as u16);
        terminals.push(Terminal { id: kind, kind, condition: None, is_split: false, bit });
    }
    own
}

/// The rows of [`Terminals::comers`]. A state that only reduces lists nothing, so it has all that
/// can come after its production's left side, anywhere.
fn comers(parser: &ParserTables, bits: &[Option<u16>], words: usize) -> Vec<u64> {
    let mut rows = vec![0_u64; parser.states.len() * words];
    if words == 0 {
        return rows;
    }
    for (row, state) in rows.chunks_mut(words).zip(&parser.states) {
        let listed = state.actions.iter().filter(|&&(_, action)| action != Action::Error);
        for bit in listed.filter_map(|&(terminal, _)| bits[terminal.index()]) {
            row[usize::from(bit / 64)] |= 1 << (bit % 64);
        }
    }
    let mut entered_by = vec![None; parser.states.len()];
    for &(nonterminal, target) in parser.states.iter().flat_map(|state| &state.gotos) {
        entered_by[target.index()] = Some(nonterminal);
    }
    let forced_left = |state: &State| {
        let production = state.otherwise.filter(|_| state.actions.is_empty())?;
        Some(parser.productions[production.index()].left.index())
    };
    let mut follows = vec![0_u64; parser.nonterminals.len() * words];
    // What can follow the first of each pair can follow the second.
    let mut inclusions = Vec::new();
    for ((row, state), entered_by) in rows.chunks(words).zip(&parser.states).zip(entered_by) {
        let Some(nonterminal) = entered_by.map(|id| id.index()) else { continue };
        inclusions.extend(forced_left(state).map(|left| (left, nonterminal)));
        let follow = &mut follows[nonterminal * words..];
        follow.iter_mut().zip(row).for_each(|(follow, own)| *follow |= own);
    }
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for &(from, to) in &inclusions {
            for word in 0..words {
                let new = follows[from * words + word] & !follows[to * words + word];
                follows[to * words + word] |= new;
                has_grown |= new != 0;
            }
        }
    }
    for (row, state) in rows.chunks_mut(words).zip(&parser.states) {
        if let Some(left) = forced_left(state) {
            row.copy_from_slice(&follows[left * words..][..words]);
        }
    }
    rows
}
