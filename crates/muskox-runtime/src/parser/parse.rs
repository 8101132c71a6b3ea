//! One parse: the fast loop, the slow steps that it leaves, and the moves that trials hand over.

use super::buffer::Buffer;
use super::build::{Builder, SymbolStart, build};
use super::choose::{Choice, Chooser, FORK_STEPS, FORK_STEPS_PER_TOKEN};
use super::finish::finish;
use super::parsed::Parsed;
use super::queue::Ahead;
use super::room::Room;
use super::undo;
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::lr::{
    Entries, Key, Machine, Move, Semantics, Stack, Stepped, Terminal, Ties, chosen, only_reduction,
    step,
};
use crate::tables::{HookId, ProductionId, StateId, TokenKind};
use crate::tokens::flags;
use crate::tree::{Record, Tree};

/// How often a yacc grammar may shift the end of input. It could go on for ever.
pub(crate) const END_SHIFT_LIMIT: usize = 100;

pub(crate) struct Parse<'a, 'h> {
    pub(super) language: &'a Language,
    pub(super) machine: Machine<SymbolStart>,
    entries: Entries<'a>,
    pub(super) buffer: Buffer<'a, 'h>,
    /// It has only nodes. The buffer lends it the rest for a hook, and gives it at the end.
    pub(super) tree: Tree<'a>,
    pub(super) chooser: Chooser<'a>,
    moves: Vec<Move>,
    /// The index of the token that a race was last run for, and the winner.
    settled: Option<(u32, Terminal)>,
    /// The index after the last token that was taken when several readings failed together.
    dead_end: Option<u32>,
    end_shifts: usize,
    room: Room,
    /// Whether a hook has given a token ahead another kind.
    is_reclassified: bool,
    /// Whether an alternative with `#[error]` has been reduced. A repair may have undone that.
    may_have_mistakes: bool,
}

/// Why the parser has stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stop {
    Accepted,
    /// The next token does not fit. This state refused it.
    Failed(StateId),
    /// It has reported that the next token has too many readings to follow.
    TooAmbiguous,
}

impl<'a, 'h> Parse<'a, 'h> {
    pub fn new(start: StateId, mut buffer: Buffer<'a, 'h>, ties: Option<Ties>) -> Self {
        let language = buffer.language;
        let mut tree = Tree::new(language.clone());
        let read = &mut buffer.read;
        let room = Room::guess(read.text.len(), &mut read.tokens.arrays, &mut tree.nodes);
        Parse {
            language,
            machine: Machine::new(start),
            entries: language.entries(),
            buffer,
            tree,
            chooser: Chooser { ties, ..Chooser::default() },
            moves: Vec::new(),
            settled: None,
            dead_end: None,
            end_shifts: 0,
            room,
            is_reclassified: false,
            may_have_mistakes: false,
        }
    }

    /// Whether several readings have come as far as the next token, and failed there.
    pub(super) fn is_at_dead_end(&self) -> bool {
        self.dead_end == Some(self.buffer.queue.taken_end())
    }

    pub fn ties(&self) -> Option<Ties> {
        self.chooser.ties
    }

    /// Parses until the input is accepted or a token does not fit.
    pub(super) fn advance(&mut self) -> Stop {
        loop {
            while !self.language.is_plain() && !self.run_fast() {}
            if let Some(stop) = self.slow_step() {
                return stop;
            }
        }
    }

    /// Says whether it stopped for a slow step, and not for lack of room.
    #[inline(never)]
    fn run_fast(&mut self) -> bool {
        self.align_empty_symbols();
        let settled = self.settled_terminal();
        build(&mut self.buffer.queue, &mut self.tree.nodes, |builder| {
            builder.lookahead = settled.map(chosen).map_or(builder.lookahead, Key::of_lookahead);
            self.machine.run(&mut self.entries, builder);
            builder.has_room()
        })
    }

    #[inline(always)]
    fn build(&mut self, work: impl FnOnce(&mut Machine<SymbolStart>, &mut Builder<'_>)) {
        self.align_empty_symbols();
        build(&mut self.buffer.queue, &mut self.tree.nodes, |builder| {
            work(&mut self.machine, builder)
        });
    }

    /// The empty symbols on top of the stack begin where the next token does, and that may have
    /// been read or edited since they were pushed.
    #[inline]
    pub(super) fn align_empty_symbols(&mut self) {
        let queue = &self.buffer.queue;
        let (taken_end, next) = (queue.taken_end(), queue.lookahead().index);
        let starts = self.machine.starts_mut().iter_mut().rev();
        starts.take_while(|start| start.token >= taken_end).for_each(|start| start.token = next);
    }

    fn slow_step(&mut self) -> Option<Stop> {
        let state = &self.language.tables().parser.states[self.machine.top().index()];
        if let Some(production) = only_reduction(state) {
            return if self.reduce_forced(production) { None } else { self.fail() };
        }
        if self.buffer.queue.is_pending() {
            let read = &mut self.buffer.read;
            self.room.forecast(read.text.len(), &mut read.tokens.arrays, &mut self.tree.nodes);
            if let Some(assistant) = self.buffer.assistant() {
                self.room.map_ahead(assistant, &self.buffer.read.tokens.arrays, &self.tree.nodes);
            }
            self.buffer.read_more();
            return None;
        }
        let next @ Ahead { kind, .. } = self.buffer.queue.lookahead();
        if kind == TokenKind::END && self.buffer.is_open_ended {
            return Some(Stop::Failed(self.machine.top()));
        }
        if self.language.parse_table().terminals.is_plain(kind) {
            return self.step_plainly(kind);
        }
        if let Some(terminal) = self.settled_terminal() {
            return self.step_plainly(terminal);
        } else if self.settle(next).is_some() {
            return None;
        }
        match self.choose(false) {
            Choice::Winner | Choice::DeadEnd => None,
            // The end of input has rivals if trivia does, and accepting it takes no move.
            Choice::Nothing if kind == TokenKind::END => self.step_plainly(kind),
            Choice::Nothing => self.fail(),
            Choice::TooAmbiguous => Some(Stop::TooAmbiguous),
        }
    }

    /// The terminal that the next token is, if a race has told.
    #[inline]
    fn settled_terminal(&self) -> Option<TokenKind> {
        let (index, terminal) = self.settled?;
        let next = self.buffer.queue.lookahead();
        (index == next.index && terminal.kind == next.kind).then_some(terminal.id)
    }

    /// Runs a race for the next token. It gives nothing if that cannot tell.
    fn settle(&mut self, mut next: Ahead) -> Option<()> {
        let states = self.machine.states();
        let (at, winner) =
            self.chooser
                .race(states, &mut self.buffer, &mut self.entries, |race| race.winner().ok())?;
        if let Some(rematch) = self.chooser.branches.rematch(at) {
            self.buffer.lex_again(rematch);
            next = self.buffer.peek(0);
        }
        if winner.kind != next.kind {
            self.buffer.set_kind(winner.kind);
        }
        self.settled = Some((next.index, winner));
        Some(())
    }

    fn step_plainly(&mut self, terminal: TokenKind) -> Option<Stop> {
        match step(&self.language.tables().parser, self, terminal) {
            Stepped::Shifted | Stepped::Reduced => None,
            Stepped::Accepted => Some(Stop::Accepted),
            Stepped::Refused | Stepped::Halted => self.fail(),
        }
    }

    /// The next token does not fit, unless an implied one comes before it.
    fn fail(&mut self) -> Option<Stop> {
        let failed = Stop::Failed(self.machine.top());
        self.settled = None;
        if self.language.tables().parser.implied.is_empty() {
            return Some(failed);
        }
        self.unreduce();
        let states = self.machine.states();
        if let Some(kind) = self
            .chooser
            .race(states, &mut self.buffer, &mut self.entries, |race| race.implied().ok())
        {
            self.buffer.insert(self.buffer.queue.taken_end(), kind);
            return None;
        }
        match self.choose(true) {
            Choice::Winner | Choice::DeadEnd => None,
            Choice::Nothing => Some(failed),
            Choice::TooAmbiguous => Some(Stop::TooAmbiguous),
        }
    }

    /// Asks the fork engine, and makes the winner's moves.
    fn choose(&mut self, may_supply: bool) -> Choice {
        if self.end_shifts >= END_SHIFT_LIMIT {
            return Choice::Nothing;
        }
        let mut moves = std::mem::take(&mut self.moves);
        moves.clear();
        let choice =
            self.chooser.choose(self.machine.states(), &mut self.buffer, may_supply, &mut moves);
        self.is_reclassified = false;
        for group in moves.split_inclusive(|it| !matches!(it, Move::Reduce(_))) {
            self.make_moves(group, true);
            if self.is_reclassified {
                break;
            }
        }
        self.moves = moves;
        match choice {
            Choice::DeadEnd if !self.is_reclassified => {
                self.dead_end = Some(self.buffer.queue.taken_end());
            }
            Choice::TooAmbiguous => self.report_ambiguity(),
            _ => {}
        }
        choice
    }

    /// Makes some reductions and the move that they lead to. A hook that reclassifies a token ends
    /// them, if they are only `tentative`.
    pub(super) fn make_moves(&mut self, moves: &[Move], are_tentative: bool) {
        // A hook on the way sees the token as it will be taken.
        if let Some(&Move::Shift { terminal, at, .. }) = moves.last() {
            if let Some(rematch) = self.chooser.branches.rematch(at) {
                self.buffer.lex_again(rematch);
            }
            self.read_as(terminal);
        }
        for &next in moves {
            if are_tentative && self.is_reclassified {
                return;
            }
            let kind_of = |terminal| self.language.tables().kind_of(terminal);
            match next {
                Move::Reduce(production) => self.complete(production),
                Move::Shift { terminal, state, .. } => {
                    // A repair's moves stand, whatever a hook on the way has made of the token.
                    self.read_as(terminal);
                    self.take_next(state);
                }
                Move::Supply { terminal, state } => self.take_new(kind_of(terminal), state),
                Move::Insert { terminal, state } => {
                    self.take_new(TokenKind(kind_of(terminal).0 | flags::MISSING), state);
                }
                Move::Skip => self.buffer.skip(),
            }
        }
    }

    /// Gives the next token the kind that a terminal reads.
    fn read_as(&mut self, terminal: TokenKind) {
        let kind = self.language.tables().kind_of(terminal);
        if ![kind, TokenKind::END].contains(&self.buffer.peek(0).kind) {
            self.buffer.set_kind(kind);
        }
    }

    #[cold]
    fn report_ambiguity(&mut self) {
        let token = self.buffer.peek(0);
        let at = self.buffer.read.tokens.locate(self.buffer.span(token));
        let message = "the text from here on can be read in too many ways";
        let limit = format!(
            "following them takes over {FORK_STEPS} steps and {FORK_STEPS_PER_TOKEN} for each \
             token, so the rest of the input is skipped"
        );
        let error = Diagnostic::error("too-ambiguous", message).at(at).with_note(limit);
        self.buffer
            .report(error.with_help("settle the ambiguity in the grammar, as by `precedence`"));
    }

    /// A hook cannot be undone, so the lookahead that leads to one must be certain to fit.
    fn is_safe(&mut self, production: ProductionId) -> bool {
        self.language.tables().parser.productions[production.index()].hook().is_none()
            || self.lookahead_fits()
    }

    pub(super) fn lookahead_fits(&mut self) -> bool {
        self.chooser.fits(self.machine.states(), &mut self.buffer)
    }

    /// Does the only thing that the top state can, unless it is a hook and a wrong token led here.
    fn reduce_forced(&mut self, production: ProductionId) -> bool {
        let (tables, queue) = (&self.language.tables().parser, &self.buffer.queue);
        let is_latest = |node: &Record| node.end_token == queue.taken_end();
        let has_reduced = self.tree.nodes.last().is_some_and(is_latest);
        if !has_reduced || queue.is_pending() || self.is_safe(production) {
            self.complete(production);
            return true;
        }
        // If any token leads to the hook, it must run: it may be about to reclassify this one.
        self.unreduce();
        while let Some(forced) = only_reduction(&tables.states[self.machine.top().index()]) {
            self.complete(forced);
            if tables.productions[forced.index()].hook().is_some() {
                return true;
            }
        }
        false
    }

    /// Takes the next token, and enters `state`. The end of input stays where it is.
    pub(super) fn take_next(&mut self, state: StateId) {
        if self.buffer.peek(0).kind == TokenKind::END {
            self.end_shifts += 1;
            self.buffer.insert(self.buffer.queue.taken_end(), TokenKind::END);
        }
        self.push_next(state);
    }

    /// Takes a token that is not in the text, right after the last one.
    fn take_new(&mut self, code: TokenKind, state: StateId) {
        self.buffer.insert(self.buffer.queue.taken_end(), code);
        self.push_next(state);
    }

    pub(super) fn push_next(&mut self, state: StateId) {
        self.build(|machine, builder| machine.shift(state, builder));
    }

    /// Completes a production whatever the lookahead, and runs its hook.
    fn complete(&mut self, id: ProductionId) {
        let tables = &self.language.tables().parser;
        let production = &tables.productions[id.index()];
        if let Some(hook) = production.hook() {
            self.run_hook(hook);
        }
        self.may_have_mistakes |= production.error.is_some();
        let state = self.machine.state_after(tables, id);
        let head = self.language.shapes().heads()[id.index()];
        self.build(|machine, builder| machine.reduce(head, production.right.len(), state, builder));
    }

    fn run_hook(&mut self, hook: HookId) {
        let taken_end = self.buffer.queue.taken_end();
        let (ahead, lexer, hooks) = self.buffer.lend_hooked(&mut self.tree);
        self.tree.extend_derived(taken_end);
        let mut parsed =
            Parsed::new(&mut self.tree, self.machine.starts(), taken_end, ahead, lexer);
        hooks.on_rule(hook, &mut parsed);
        if parsed.has_reclassified {
            self.is_reclassified = true;
            self.settled = None;
        }
        self.buffer.swap_with(&mut self.tree);
    }

    /// Takes back the reductions since the last shift or hook, and returns how many there were.
    pub(super) fn unreduce(&mut self) -> usize {
        undo::unreduce(&mut self.machine, &mut self.tree.nodes, &self.buffer)
    }

    pub fn finish(self) -> Tree<'a> {
        finish(self.buffer, self.tree, self.may_have_mistakes)
    }
}

impl Stack for Parse<'_, '_> {
    fn top(&self) -> StateId {
        self.machine.top()
    }

    fn shift(&mut self, state: StateId) -> bool {
        let is_end = self.buffer.queue.lookahead().kind == TokenKind::END;
        let is_allowed = !is_end || self.end_shifts < END_SHIFT_LIMIT;
        if is_allowed {
            self.take_next(state);
        }
        is_allowed
    }

    fn reduce(&mut self, production: ProductionId) -> bool {
        let is_safe = self.is_safe(production);
        if is_safe {
            self.complete(production);
        }
        is_safe
    }
}
