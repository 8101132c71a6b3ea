//! The stored automaton, expanded for the fast loop: a dense column for each token, and
//! columns of gotos that the nonterminals share.
//!
//! A state that can only reduce is fused into the shifts and gotos that lead to it, and so is never
//! entered. Whatever is rare has one entry, [`Entry::UNUSUAL`], and is left to the slow step.

use super::terminals::Terminals;
use crate::memory;
use crate::schema::Head;
use crate::tables::{
    Action, Builds, NonterminalId, ParserTables, ProductionId, State, StateId, Tables, TokenKind,
};

/// The most symbols that the fast loop reduces at once.
pub const LONGEST_REDUCTION: usize = (u32::MAX >> Entry::LENGTH_AT) as usize;

/// A step. Its two low bits are flags, and what the next step waits for is in its high bits.
///
/// | Flags | Low bits | High bits | Step |
/// |---|---|---|---|
/// | shifts | | state | takes the symbol |
/// | reduces, and perhaps shifts | production | length | takes the symbol if it shifts, and reduces |
/// | none | production | state | a *leaf*: takes a token, reduces it alone, and enters the state |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry(u32);

impl Entry {
    pub const UNUSUAL: Entry = Entry(0);
    const SHIFTS: u32 = 1;
    const REDUCES: u32 = 2;
    const FLAG_BITS: u32 = 2;
    const LENGTH_AT: u32 = Entry::FLAG_BITS + u16::BITS;
    const STATE_AT: u32 = u32::BITS - StateId::LIMIT.next_power_of_two().ilog2();

    fn enter(state: StateId) -> Entry {
        Entry(state.0 << Entry::STATE_AT | Entry::SHIFTS)
    }

    /// Leaves hooks, known mistakes and very long productions to the slow step.
    fn reduce(tables: &ParserTables, id: ProductionId) -> Entry {
        let production = &tables.productions[id.index()];
        let length = production.right.len();
        if length > LONGEST_REDUCTION || production.hook().is_some() || production.error.is_some() {
            return Entry::UNUSUAL;
        }
        let id = u32::from(id.0) << Entry::FLAG_BITS;
        Entry((length as u32) << Entry::LENGTH_AT | id | Entry::REDUCES)
    }

    /// Enters `state`, or does the reduction that is all that it could do.
    fn fused(tables: &ParserTables, state: StateId) -> Entry {
        let only = only_reduction(&tables.states[state.index()]);
        match only.map(|production| Entry::reduce(tables, production)) {
            Some(entry) if entry.length() > 0 => Entry(entry.0 | Entry::SHIFTS),
            _ => Entry::enter(state),
        }
    }

    /// This step as a leaf, if it can be one. A token that is reduced alone uncovers the state that
    /// took it, so its goto is known beforehand. Beside that state there is room for only the
    /// first 2,048 productions; the rest take the usual step.
    fn as_leaf(self, goto: impl Fn(ProductionId) -> Entry) -> Option<Entry> {
        let id = u32::from(self.production().0) << Entry::FLAG_BITS;
        let is_alone = self.reduces() && self.shifts() == 1 && self.length() == 1;
        let goto = (is_alone && id >> Entry::STATE_AT == 0).then(|| goto(self.production()))?;
        goto.enters().then_some(Entry(goto.0 & !Entry::SHIFTS | id))
    }

    /// 1 if a step that reduces first takes the symbol, and otherwise 0.
    #[inline]
    pub fn shifts(self) -> usize {
        (self.0 & Entry::SHIFTS) as usize
    }

    #[inline]
    pub fn reduces(self) -> bool {
        self.0 & Entry::REDUCES != 0
    }

    /// Whether the step only takes the symbol.
    #[inline]
    pub fn enters(self) -> bool {
        !self.reduces() && self.shifts() == 1
    }

    #[inline]
    pub fn state(self) -> StateId {
        StateId(self.0 >> Entry::STATE_AT)
    }

    #[inline]
    pub fn length(self) -> usize {
        (self.0 >> Entry::LENGTH_AT) as usize
    }

    #[inline]
    pub fn production(self) -> ProductionId {
        ProductionId((self.0 >> Entry::FLAG_BITS) as u16)
    }
}

/// The reduction of a state that needs no lookahead.
pub(crate) fn only_reduction(state: &State) -> Option<ProductionId> {
    state.otherwise.filter(|_| state.actions.is_empty())
}

/// The table that the fast loop runs on.
#[derive(Debug)]
pub(crate) struct ParseTable {
    pub terminals: Terminals,
    /// The columns of the tokens, that of [`pending`](Self::pending), and the gotos'.
    entries: Vec<Entry>,
    state_count: usize,
    /// By production, where the column of its left side starts, and the head of its node.
    reductions: Vec<(u32, Head)>,
    pending: TokenKind,
}

impl ParseTable {
    pub fn new(tables: &Tables, heads: &[Head]) -> ParseTable {
        let Tables { tokens, parser, .. } = tables;
        let terminals = Terminals::new(tables);
        let (state_count, pending) = (parser.states.len(), TokenKind::new(tokens.len()));
        let (shared, goto_columns) = share_columns(parser);
        let goto_column =
            |id: NonterminalId| (pending.index() + 1 + shared[id.index()]) * state_count;
        // Thousands of cells lead to each production and state, so their steps are made once.
        let productions = (0..parser.productions.len()).map(ProductionId::new);
        let reducing = Vec::from_iter(productions.map(|id| Entry::reduce(parser, id)));
        let states = (0..state_count).map(StateId::new);
        let entering = Vec::from_iter(states.map(|id| Entry::fused(parser, id)));
        let passes = Vec::from_iter(parser.states.iter().map(|state| passes_to(parser, state)));
        let columns = Vec::from_iter(parser.productions.iter().map(|it| goto_column(it.left)));
        let reduce = |production: Option<ProductionId>| {
            production.map_or(Entry::UNUSUAL, |id| reducing[id.index()])
        };
        let defaults: Vec<Entry> = parser.states.iter().map(|it| reduce(it.otherwise)).collect();
        let size = (pending.index() + 1 + goto_columns) * state_count;
        let mut entries = memory::to_fill(size);
        tokens.iter().for_each(|_| entries.extend(&defaults));
        entries.extend(parser.states.iter().map(|it| reduce(only_reduction(it))));
        entries.resize(size, Entry::UNUSUAL);

        let mut unsettled = Vec::new();
        let mut row = vec![Action::Error; tables.terminal_count()];
        for (index, state) in parser.states.iter().enumerate() {
            for &(id, target) in &state.gotos {
                let target = past_passes(&passes, state, target);
                entries[goto_column(id) + index] = entering[target.index()];
            }
            let mut set = |kind: TokenKind, action| {
                let entry = match action {
                    Action::Shift { state } if kind != TokenKind::END => entering[state.index()],
                    Action::Reduce { production } => reducing[production.index()],
                    Action::Shift { .. } | Action::Accept | Action::Error => Entry::UNUSUAL,
                };
                let leaf = entry.as_leaf(|id| entries[columns[id.index()] + index]);
                entries[kind.index() * state_count + index] = leaf.unwrap_or(entry);
            };
            let written = state.actions.iter().filter(|&&(kind, _)| kind < pending);
            written.for_each(|&(kind, action)| set(kind, action));
            terminals.unsettled_in(state, &mut row, &mut unsettled);
            unsettled.iter().for_each(|&kind| set(kind, Action::Error));
        }
        let columns = columns.into_iter().map(|column| column as u32);
        let reductions = columns.zip(heads.iter().copied()).collect();
        ParseTable { terminals, entries, state_count, reductions, pending }
    }

    /// What to do on a token of this kind, by state.
    #[inline(always)]
    pub(super) fn actions(&self, kind: TokenKind) -> &[Entry] {
        &self.entries[kind.index() * self.state_count..][..self.state_count]
    }

    /// The head of a production's node and, by the state that it uncovers, the step that follows.
    #[inline(always)]
    pub(super) fn gotos(&self, production: ProductionId) -> (Head, &[Entry]) {
        let (column, head) = self.reductions[production.index()];
        (head, &self.entries[column as usize..][..self.state_count])
    }

    #[inline(always)]
    pub(super) fn leaf_head(&self, leaf: Entry) -> Head {
        let production = Entry(leaf.0 & ((1 << Entry::STATE_AT) - 1)).production();
        self.reductions[production.index()].1
    }

    /// The lookahead that stands for a token which has not been read. On it the loop does only
    /// what it would do on any token.
    #[inline]
    pub fn pending(&self) -> TokenKind {
        self.pending
    }
}

/// By nonterminal its column of gotos, and the number of columns.
///
/// A goto is read only where it exists, so nonterminals that no state has together can share a
/// column. That keeps the table of a large grammar quick to build.
fn share_columns(tables: &ParserTables) -> (Vec<usize>, usize) {
    let mut sources = vec![Vec::new(); tables.nonterminals.len()];
    for (index, state) in tables.states.iter().enumerate() {
        state.gotos.iter().for_each(|(id, _)| sources[id.index()].push(StateId::new(index)));
    }
    // By state, the columns that it uses. Only as many as these bits are shared.
    let mut used = vec![0_u128; tables.states.len()];
    let mut columns = Vec::new();
    let mut count = 0;
    for states in sources {
        let taken = states.iter().fold(0, |taken, state| taken | used[state.index()]);
        let column = if taken == u128::MAX { count } else { taken.trailing_ones() as usize };
        let bit = 1_u128.checked_shl(column as u32).unwrap_or(0);
        states.iter().for_each(|state| used[state.index()] |= bit);
        columns.push(column);
        count = count.max(column + 1);
    }
    (columns, count)
}

/// The left side of the reduction that `state` is forced to, if that builds nothing.
fn passes_to(tables: &ParserTables, state: &State) -> Option<NonterminalId> {
    let production = &tables.productions[only_reduction(state)?.index()];
    (production.builds == Builds::Nothing).then_some(production.left)
}

/// Where a goto from `state` to `target` ends, after the forced reductions that build nothing.
fn past_passes(passes: &[Option<NonterminalId>], state: &State, target: StateId) -> StateId {
    let targets = std::iter::successors(Some(target), |it| state.goto(passes[it.index()]?));
    targets.take(state.gotos.len()).last().unwrap_or(target)
}
