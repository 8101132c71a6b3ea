//! IELR(1) (Denny and Malloy, 2010): LALR(1), with a state split only where merging would change
//! what the parser does.
//!
//! Each contest of the LALR automaton is traced back to the kernel items whose lookaheads decide
//! which of its choices are present. The automaton is then walked again with just those lookaheads,
//! and two paths share a state if every contest ahead of it ends the same way for both.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use muskox_runtime::tables::TokenKind;

use crate::parser::lr::automaton::{Automaton, RawId};
use crate::parser::lr::bits::{BarringEdge, BitRows};
use crate::parser::lr::budget::{Budget, Excess, RECORD};
use crate::parser::lr::items::{ItemId, Items};
use crate::parser::lr::lalr::{Follows, Source};
use crate::parser::resolve::{Bid, Choice, Contest, ContestId, Contests};

/// When a choice takes part in a contest, seen from a state at or before the contest's own.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    Always,
    /// If the token is a lookahead of one of the kernel items at these positions, which are sorted.
    Through(Vec<usize>),
}

impl Presence {
    const NEVER: Presence = Presence::Through(Vec::new());

    /// Whether the choice is present, unless that depends on the path.
    fn known(&self) -> Option<bool> {
        match self {
            Presence::Always => Some(true),
            Presence::Through(positions) => positions.is_empty().then_some(false),
        }
    }

    fn or(self, other: Presence) -> Presence {
        let (Presence::Through(mut these), Presence::Through(those)) = (self, other) else {
            return Presence::Always;
        };
        if these.is_empty() {
            return Presence::Through(those);
        }
        these.extend(those);
        these.sort_unstable();
        these.dedup();
        Presence::Through(these)
    }
}

/// A contest, and the presence of each of its choices.
type Annotation = (ContestId, Vec<Presence>);

/// The automaton with its states split, or `None` if LALR(1) needs no splitting.
pub fn split(
    items: &Items,
    lr0: &Automaton,
    follows: &Follows,
    contests: &Contests,
    budget: &Budget,
) -> Result<Option<Automaton>, Excess> {
    let flow = Flow::new(items, lr0, follows, budget)?;
    let annotations = flow.annotate(contests)?;
    let automaton = Splitter::new(&flow, contests, &annotations).run()?;
    Ok((automaton.states.len() > lr0.states.len()).then_some(automaton))
}

/// How lookaheads pass through each state of the LR(0) automaton.
struct Flow<'a> {
    items: &'a Items<'a>,
    lr0: &'a Automaton,
    follows: &'a Follows,
    budget: &'a Budget,
    /// By goto: the tokens that follow it whatever path led to its state.
    always: BitRows,
    /// By nonterminal: the tokens that always follow all its gotos, as its own operators do.
    everywhere: BitRows,
    /// By goto: the kernel items of its state whose lookaheads follow it.
    inherits: BitRows,
    /// The same for each kind of token that `not_before` stops on some of those ways.
    inherits_barred: BTreeMap<TokenKind, BitRows>,
}

impl<'a> Flow<'a> {
    fn new(
        items: &'a Items,
        lr0: &'a Automaton,
        follows: &'a Follows,
        budget: &'a Budget,
    ) -> Result<Self, Excess> {
        let mut always = BitRows::new(follows.gotos.len(), items.token_count);
        // Each goto that ends an item, with that item and where it gets its lookaheads.
        let mut endings = Vec::new();
        for (index, goto) in follows.gotos.iter().enumerate() {
            for &item in &lr0.core(goto.to).kernel {
                always.add(index, items.first.row(item.index()));
                if items.left(item).is_some() && items.rest_is_nullable(item) {
                    let source = follows.source(items, lr0, goto.from, item.before());
                    endings.push((index, item, source));
                }
            }
        }
        let mut within_state = vec![Vec::new(); follows.gotos.len()];
        let mut barring = Vec::new();
        for &(from, item, source) in &endings {
            match source {
                Source::Goto(to) if items.bars_any(item) => {
                    barring.push(BarringEdge { from, to, barred: items.barred(item) });
                }
                Source::Goto(to) => within_state[from].push(to as u32),
                Source::Kernel(_) => {}
            }
        }
        always.close_with_bars(&within_state, &barring);

        let widest = lr0.cores.iter().map(|core| core.kernel.len()).max().unwrap_or(0);
        let inherited = |kind: Option<TokenKind>| {
            let mut inherits = BitRows::new(follows.gotos.len(), widest);
            let mut within_state = vec![Vec::new(); follows.gotos.len()];
            for &(goto, item, source) in &endings {
                match source {
                    _ if kind.is_some_and(|kind| items.is_barred(item, kind)) => {}
                    Source::Kernel(position) => inherits.insert(goto, position),
                    Source::Goto(outer) => within_state[goto].push(outer as u32),
                }
            }
            inherits.close(&within_state);
            inherits
        };
        let inherits = inherited(None);
        let ended = endings.iter().filter_map(|&(_, item, _)| items.production(item));
        let barred: BTreeSet<TokenKind> = ended.flat_map(|it| &it.not_before).copied().collect();
        budget.spend(barred.len() * endings.len() * (4 + widest / 16), &[])?;
        let inherits_barred = barred.into_iter().map(|it| (it, inherited(Some(it)))).collect();

        let count = items.syntax.nonterminals.len();
        let mut everywhere = BitRows::new(count, items.token_count);
        (0..count).for_each(|row| everywhere.row_mut(row).fill(u64::MAX));
        for (index, goto) in follows.gotos.iter().enumerate() {
            let words = everywhere.row_mut(goto.on.index()).iter_mut();
            words.zip(always.row(index)).for_each(|(word, kept)| *word &= kept);
        }
        Ok(Flow { items, lr0, follows, budget, always, everywhere, inherits, inherits_barred })
    }

    fn inherits(&self, terminal: TokenKind) -> &BitRows {
        self.inherits_barred.get(&self.items.kind(terminal)).unwrap_or(&self.inherits)
    }

    /// Adds to a row the `lookaheads` of a state's kernel that follow one of its gotos.
    fn inherit(&self, goto: usize, lookaheads: &BitRows, rows: &mut BitRows, row: usize) {
        for at in self.inherits.ones(goto) {
            if self.inherits_barred.is_empty() {
                rows.add(row, lookaheads.row(at));
                continue;
            }
            let passes =
                |&terminal: &usize| self.inherits(TokenKind::new(terminal)).contains(goto, at);
            lookaheads.ones(at).filter(passes).for_each(|terminal| rows.insert(row, terminal));
        }
    }

    /// When `token` is a lookahead of an item in the closure of `state`.
    fn presence(&self, state: RawId, item: ItemId, token: TokenKind) -> Presence {
        // Tracing these back would be cubic in the number of a rule's operators.
        let left = self.items.left(item);
        if left.is_some_and(|left| self.everywhere.contains(left.index(), token.index())) {
            return Presence::Always;
        }
        let can_have = |&at: &usize| self.follows.contains(state, Source::Kernel(at), token);
        match self.source(state, item) {
            Source::Kernel(at) => Presence::Through([at].into_iter().filter(can_have).collect()),
            Source::Goto(goto) if self.always.contains(goto, token.index()) => Presence::Always,
            Source::Goto(goto) => {
                Presence::Through(self.inherits(token).ones(goto).filter(can_have).collect())
            }
        }
    }

    fn source(&self, state: RawId, item: ItemId) -> Source {
        self.follows.source(self.items, self.lr0, state, item)
    }

    /// For each state, the contests whose outcome depends on the path to it.
    fn annotate(&self, contests: &Contests) -> Result<Vec<BTreeSet<Annotation>>, Excess> {
        let mut predecessors = vec![Vec::new(); self.lr0.states.len()];
        for state in self.lr0.ids() {
            for target in &self.lr0.states[state.index()].targets {
                predecessors[target.index()].push(state);
            }
        }
        let mut annotations = vec![BTreeSet::new(); self.lr0.states.len()];
        for (id, contest) in contests.iter() {
            let state = RawId(contest.core.0);
            let presence = |at: usize| match contest.bids[at] {
                _ if contest.is_independent(at) => Presence::NEVER,
                (_, Choice::Shift) => Presence::Always,
                (terminal, Choice::Reduce(item)) => self.presence(state, item, terminal),
            };
            let mut work: Vec<(RawId, Vec<Presence>)> =
                vec![(state, (0..contest.bids.len()).map(presence).collect())];
            let mut stability = BTreeMap::new();
            while let Some((state, presences)) = work.pop() {
                let known = Vec::from_iter(presences.iter().map(Presence::known));
                if *stability.entry(known).or_insert_with_key(|known| is_stable(contest, known))
                    || !annotations[state.index()].insert((id, presences.clone()))
                {
                    continue;
                }
                let kernel = &self.lr0.core(state).kernel;
                let steps = RECORD + 15 * predecessors[state.index()].len();
                self.budget.spend(steps * presences.len(), kernel)?;
                for &before in &predecessors[state.index()] {
                    let earlier = |(presence, &(terminal, _)): (&Presence, &Bid)| match presence {
                        Presence::Always => Presence::Always,
                        Presence::Through(positions) => positions
                            .iter()
                            .map(|&at| self.presence(before, kernel[at].before(), terminal))
                            .fold(Presence::NEVER, Presence::or),
                    };
                    work.push((before, presences.iter().zip(&contest.bids).map(earlier).collect()));
                }
            }
        }
        Ok(annotations)
    }
}

/// Whether a contest has the same outcome on every path, so that no split can matter to it.
fn is_stable(contest: &Contest, known: &[Option<bool>]) -> bool {
    // A wrong "no" only costs time, so many uncertain choices are not worth enumerating.
    const MOST_UNCERTAIN: usize = 4;
    let uncertain: Vec<usize> = (0..known.len()).filter(|&at| known[at].is_none()).collect();
    if uncertain.is_empty() || uncertain.len() > MOST_UNCERTAIN {
        return uncertain.is_empty();
    }
    let mut present: Vec<bool> = known.iter().map(|&it| it == Some(true)).collect();
    let mut outcomes = (0..1_u32 << uncertain.len()).map(|subset| {
        uncertain.iter().enumerate().for_each(|(bit, &at)| present[at] = subset >> bit & 1 == 1);
        contest.outcome(&present)
    });
    let first = outcomes.next();
    outcomes.all(|outcome| Some(outcome) == first)
}

struct Splitter<'a> {
    flow: &'a Flow<'a>,
    contests: &'a Contests,
    annotations: &'a [BTreeSet<Annotation>],
    /// By core: the lookaheads that its annotations ask about.
    filters: Vec<Option<BitRows>>,
    automaton: Automaton,
    /// By core: its states.
    copies: Vec<Vec<RawId>>,
    /// By state: the filtered lookaheads of its kernel, once a path has reached it.
    lookaheads: Vec<Option<BitRows>>,
}

impl<'a> Splitter<'a> {
    fn new(
        flow: &'a Flow,
        contests: &'a Contests,
        annotations: &'a [BTreeSet<Annotation>],
    ) -> Self {
        let lr0 = flow.lr0;
        let filter = |state: RawId| {
            let mut filter = BitRows::new(lr0.core(state).kernel.len(), flow.items.token_count);
            for (contest, presences) in &annotations[state.index()] {
                for (presence, (token, _)) in presences.iter().zip(&contests.get(*contest).bids) {
                    let Presence::Through(positions) = presence else { continue };
                    positions.iter().for_each(|&position| filter.insert(position, token.index()));
                }
            }
            (!annotations[state.index()].is_empty()).then_some(filter)
        };
        Splitter {
            flow,
            contests,
            annotations,
            filters: lr0.ids().map(filter).collect(),
            automaton: lr0.clone(),
            copies: lr0.ids().map(|state| vec![state]).collect(),
            lookaheads: vec![None; lr0.states.len()],
        }
    }

    fn run(mut self) -> Result<Automaton, Excess> {
        let mut next = 0;
        while next < self.automaton.states.len() {
            let mut work = VecDeque::from([RawId::new(next)]);
            while let Some(state) = work.pop_front() {
                for position in 0..self.automaton.states[state.index()].targets.len() {
                    // A state whose turn is still to come passes its lookaheads on then.
                    let grown = self.route(state, position).filter(|grown| grown.index() <= next);
                    work.extend(grown.filter(|grown| !work.contains(grown)));
                }
                let core = self.automaton.core(state);
                let budget = self.flow.budget;
                budget.spend(core.symbols.len() + core.kernel.len() * budget.set, &core.kernel)?;
                self.automaton.check_size(budget.states)?;
            }
            next += 1;
        }
        Ok(self.automaton)
    }

    /// Points a transition at a state that suits its lookaheads. Returns it if it gained any.
    fn route(&mut self, from: RawId, position: usize) -> Option<RawId> {
        let plain_from = RawId(self.automaton.states[from.index()].core.0);
        let plain = self.flow.lr0.states[plain_from.index()].targets[position];
        let filter = self.filters[plain.index()].as_ref()?;
        let kernel = &self.flow.lr0.core(plain).kernel;
        let mut passed = BitRows::new(kernel.len(), self.flow.items.token_count);
        let own =
            |position| self.lookaheads[from.index()].as_ref().map_or(&[][..], |l| l.row(position));
        for (row, item) in kernel.iter().enumerate() {
            // No state before this one keeps these, since `presence` does not trace them.
            if let Some(left) = self.flow.items.left(*item) {
                passed.add(row, self.flow.everywhere.row(left.index()));
            }
            match self.flow.source(plain_from, item.before()) {
                Source::Kernel(position) => _ = passed.add(row, own(position)),
                Source::Goto(goto) => {
                    passed.add(row, self.flow.always.row(goto));
                    if let Some(own) = &self.lookaheads[from.index()] {
                        self.flow.inherit(goto, own, &mut passed, row);
                    }
                }
            }
        }
        passed.retain(filter);

        let current = self.automaton.states[from.index()].targets[position];
        let mut candidates =
            [current].into_iter().chain(self.copies[plain.index()].iter().copied());
        let suitable = candidates.find(|copy| {
            self.lookaheads[copy.index()]
                .as_ref()
                .is_none_or(|held| self.agree(plain, held, &passed))
        });
        let target = suitable.unwrap_or_else(|| {
            let copy = RawId::new(self.automaton.states.len());
            self.automaton.states.push(self.flow.lr0.states[plain.index()].clone());
            self.copies[plain.index()].push(copy);
            self.lookaheads.push(None);
            copy
        });
        self.automaton.states[from.index()].targets[position] = target;
        let has_grown = match &mut self.lookaheads[target.index()] {
            Some(held) => held.add_all(&passed),
            unreached => unreached.replace(passed).is_none(),
        };
        has_grown.then_some(target)
    }

    /// Whether two sets of lookaheads for a core can be merged with no outcome changed.
    fn agree(&self, plain: RawId, these: &BitRows, those: &BitRows) -> bool {
        these == those
            || self.annotations[plain.index()].iter().all(|(contest, presences)| {
                // `run` stops if this is too much.
                _ = self.flow.budget.spend(10 * presences.len(), &[]);
                let contest = self.contests.get(*contest);
                let present = |sets: &[&BitRows]| -> Vec<bool> {
                    let is_present = |(presence, (terminal, _)): (&Presence, &Bid)| {
                        let has =
                            |&at: &usize| sets.iter().any(|s| s.contains(at, terminal.index()));
                        match presence {
                            Presence::Always => true,
                            Presence::Through(positions) => positions.iter().any(has),
                        }
                    };
                    presences.iter().zip(&contest.bids).map(is_present).collect()
                };
                let (one, other) = (present(&[these]), present(&[those]));
                one == other || contest.can_merge([&one, &other], &present(&[these, those]))
            })
    }
}
