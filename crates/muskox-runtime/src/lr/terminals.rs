//! The terminals that a token can be read as.
//!
//! Most tokens are one terminal, their own kind. A soft keyword is also its name, and a token that
//! the grammar marks with `split`, `same_line` or `touching` is also each of those *variants*. A
//! contextual token is a *rival* of the tokens that the lexer guesses in its place.

use crate::tables::{Action, Condition, State, StateId, Tables, TokenKind};

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    WithinLine,
    LineBreak,
}

impl Gap {
    pub fn of(text: &[u8]) -> Gap {
        match text {
            [] => Gap::None,
            _ if text.contains(&b'\n') => Gap::LineBreak,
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

/// One way to read a token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    /// What the automaton calls it.
    pub id: TokenKind,
    /// The kind that the token then has in the tree.
    pub kind: TokenKind,
    pub condition: Option<Condition>,
    pub is_split: bool,
    /// Whether no default reduction leads to it. Variants and contextual tokens are listed by each
    /// state that could take them next, unless that state has only one thing to do.
    pub is_always_listed: bool,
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
    /// By terminal, the kinds that it may replace, as one of their readings or of their rivals.
    stands_for: Vec<Vec<TokenKind>>,
    /// Each soft keyword, and its name.
    soft: Vec<(TokenKind, TokenKind)>,
}

impl Terminals {
    pub fn new(tables: &Tables) -> Terminals {
        let kinds = (0..tables.tokens.len()).map(TokenKind::new);
        let own = own_terminals(tables);
        let name = |kind: TokenKind| tables.tokens[kind.index()].soft;
        let soft: Vec<_> = kinds.clone().filter_map(|kind| Some((kind, name(kind)?))).collect();
        let mut readings = own.clone();
        for &(keyword, name) in &soft {
            readings[keyword.index()].extend(&own[name.index()]);
        }
        let mut rivals = vec![Vec::new(); readings.len()];
        let mut stands_for = vec![Vec::new(); tables.terminal_count()];
        for token in &tables.lexer.contextual {
            // One that can begin where trivia does may come before any guess.
            let is_trivia = |kind: &TokenKind| tables.tokens[kind.index()].is_trivia;
            let is_anywhere = token.instead_of.iter().any(is_trivia);
            if is_anywhere {
                // That includes a guess of this very kind, which then begins too late.
                stands_for[token.kind.index()].push(token.kind);
            }
            for kind in kinds.clone().filter(|it| is_anywhere || token.instead_of.contains(it)) {
                rivals[kind.index()].extend(&readings[token.kind.index()]);
            }
        }
        for kind in kinds {
            let all = readings[kind.index()].iter().chain(&rivals[kind.index()]);
            all.filter(|it| it.id != kind).for_each(|it| stands_for[it.id.index()].push(kind));
        }
        Terminals { readings, rivals, stands_for, soft }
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

    /// Whether a token of this kind can be nothing but that one terminal.
    #[inline]
    pub fn is_plain(&self, kind: TokenKind) -> bool {
        self.of(kind).len() == 1 && self.rivals(kind).is_empty()
    }

    /// The terminal that a token is, and the state that it is shifted into, if `state` shows at a
    /// glance that no other reading goes anywhere. Most choices are of this sort.
    #[inline]
    pub fn sole_shift(
        &self,
        state: &State,
        kind: TokenKind,
        gap: impl Fn() -> Gap,
    ) -> Option<(TokenKind, StateId)> {
        if self.rivals(kind).iter().any(|rival| !state.omits(rival.id)) {
            return None;
        }
        let mut shift: Option<(&Terminal, StateId)> = None;
        let mut reduced: Option<&Terminal> = None;
        for terminal in self.of(kind) {
            let action = match state.listed(terminal.id) {
                None if terminal.is_always_listed => continue,
                listed => listed.unwrap_or_else(|| state.default_action()),
            };
            match action {
                Action::Error => {}
                _ if terminal.condition.is_some_and(|condition| !gap().meets(condition)) => {}
                Action::Shift { state } if shift.is_none() => shift = Some((terminal, state)),
                Action::Reduce { .. } if reduced.is_none() => reduced = Some(terminal),
                _ => return None,
            }
        }
        let (terminal, next) = shift?;
        let is_sole = reduced.is_none_or(|other| terminal.outranks(other))
            && state.splits_on(terminal.id).is_empty();
        is_sole.then_some((terminal.kind, next))
    }

    /// Lists the kinds for which `state` has more to consider than their own action.
    pub(super) fn unsettled_in(&self, state: &State, unsettled: &mut Vec<TokenKind>) {
        unsettled.clear();
        let differs = |own: Action, other: Action| match (own, other) {
            (Action::Shift { .. }, Action::Error) => false,
            (Action::Reduce { .. }, _) => own != other,
            _ => true,
        };
        for &(terminal, action) in &state.actions {
            let is_split = !state.splits_on(terminal).is_empty();
            let kinds = self.stands_for[terminal.index()].iter();
            unsettled.extend(kinds.filter(|&&it| is_split || differs(state.action(it), action)));
        }
        let is_doubtful = |&&(keyword, name): &&(TokenKind, TokenKind)| {
            differs(state.action(keyword), state.action(name))
        };
        if state.otherwise.is_some() {
            unsettled.extend(self.soft.iter().filter(is_doubtful).map(|&(keyword, _)| keyword));
        }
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
            is_always_listed: true,
        });
    }
    for (index, terminals) in own.iter_mut().enumerate() {
        let kind = TokenKind::new(index);
        let is_always_listed = tables.lexer.is_contextual(kind);
        terminals.push(Terminal {
            id: kind,
            kind,
            condition: None,
            is_split: false,
            is_always_listed,
        });
    }
    own
}
