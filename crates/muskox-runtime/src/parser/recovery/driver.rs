//! Decides what to do about each error, and does it.
//!
//! Each error starts from the stack as it was after the last shift. Then the first of these applies:
//!
//! 1. Only layout tokens are left, and the start rule is complete: they are dropped, with no error.
//! 2. The input has ended, the error is not to be repaired, or the budget is spent: the rest is
//!    skipped, and every open rule is closed.
//! 3. An `error` rule can take over: [`yacc`] recovers.
//! 4. A repair is made, by the [`Stage`] of the error:
//!
//! | Stage | Comes when the token that fails is | Message | Repair |
//! |---|---|---|---|
//! | `New` | past the last repair | yes | [`search`], or else [`resync`] |
//! | `Recurring` | the first after a repair that passed tokens | no | [`resync`] |
//! | `Stalled` | the first after a repair that passed none | no | skips that token |
//!
//! So any three errors in a row pass a token, and recovery ends.

use super::advice::{Change, Words};
use super::budget::{Budget, Effort};
use super::complete::Closings;
use super::expected::Expected;
use super::fault::{changes, expected, fault};
use super::message::Fault;
use super::resync::resync;
use super::search::{SearchMemory, search};
use super::tables::RecoveryTables;
use super::trials::{Approach, Trials};
use super::vocabulary::Class;
use super::yacc::{self, ErrorRules, QUIET};
use crate::diagnostic::Diagnostic;
use crate::layout::Amendment;
use crate::lr::{Cursor, Move, Stacks, Taken, take};
use crate::parser::buffer::Lookahead;
use crate::parser::parse::{Parse, Stop};
use crate::parser::undo::unshift;
use crate::source::Span;
use crate::tables::{StateId, TokenKind};
use crate::tokens::flags;

/// How many tokens before an error a repair may begin.
const BACKING_UP: u32 = 10;
/// The lexer's hooks may depend on those of rules, and then tokens far ahead mean little.
const HOOKED_HORIZON: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    New,
    Recurring,
    Stalled,
}

/// What the parser is to do once an error is dealt with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Resume,
    /// The input has ended: close every open rule.
    Finish,
}

struct Recovery<'r, 'a, 'h> {
    parse: &'r mut Parse<'a, 'h>,
    tables: &'a RecoveryTables,
    /// The offset from which on an error ends the parse.
    repairs_before: usize,
    stopped_at: Option<usize>,
    /// The index of the first token that no repair has dealt with. Nothing before it is undone.
    floor: u32,
    /// The stage of an error at that very token.
    stage_at_floor: Stage,
    /// The error that is being repaired, unless nobody is to hear of it.
    fault: Option<Fault>,
    errors: usize,
    /// The steps that all repairs so far have taken.
    spent: usize,
    approaches: Vec<Approach>,
    search: SearchMemory,
    closings: Closings,
}

impl Parse<'_, '_> {
    /// Parses to the end of input, whatever it holds. After an error at or past `repairs_before`,
    /// the rest is skipped. Returns the offset of that error, and the steps that trials took.
    pub fn run(&mut self, repairs_before: usize) -> (Option<usize>, usize) {
        let stop = self.advance();
        if stop == Stop::Accepted {
            return (None, self.chooser.steps + self.chooser.long_race_steps);
        }
        let mut recovery = Recovery::new(self, repairs_before);
        if recovery.run(stop) == Then::Finish {
            recovery.close_all();
        }
        (recovery.stopped_at, recovery.spent + self.chooser.steps + self.chooser.long_race_steps)
    }

    /// Parses the start of an input, and says what could follow it. Errors in it are repaired.
    pub fn run_to_open_end(&mut self) -> Expected {
        self.buffer.is_open_ended = true;
        let stop = self.advance();
        let mut recovery = Recovery::new(self, usize::MAX);
        recovery.run(stop);
        recovery.parse.unreduce();
        expected(recovery.parse, &mut recovery.spent)
    }
}

impl<'r, 'a, 'h> Recovery<'r, 'a, 'h> {
    fn new(parse: &'r mut Parse<'a, 'h>, repairs_before: usize) -> Self {
        Recovery {
            tables: RecoveryTables::of(parse.language),
            parse,
            repairs_before,
            stopped_at: None,
            floor: 0,
            stage_at_floor: Stage::New,
            fault: None,
            errors: 0,
            spent: 0,
            approaches: Vec::new(),
            search: SearchMemory::default(),
            closings: Closings::default(),
        }
    }

    fn run(&mut self, mut stop: Stop) -> Then {
        loop {
            match stop {
                Stop::Accepted => return Then::Resume,
                Stop::TooAmbiguous => return self.skip_the_rest(),
                Stop::Failed(state) if self.recover(state) == Then::Finish => return Then::Finish,
                Stop::Failed(_) => stop = self.parse.advance(),
            }
        }
    }

    fn recover(&mut self, failed_in: StateId) -> Then {
        self.spent += 1 + self.parse.unreduce();
        if self.drop_last_layout() {
            return Then::Resume;
        }
        let found = self.parse.buffer.peek(0);
        let span = self.parse.buffer.span(found);
        // The end of input stands before the last trivia, which may be a comment that is open.
        let is_past_text = self.parse.buffer.is_past_text(found);
        self.parse.buffer.release_messages(if is_past_text { usize::MAX } else { span.start });
        let stage = if found.index == self.floor { self.stage_at_floor } else { Stage::New };
        self.fault = match stage {
            Stage::New => fault(self.parse, failed_in, &mut self.spent),
            Stage::Recurring | Stage::Stalled => None,
        };
        let spent = self.spent + self.parse.chooser.branches.work;
        let budget = Budget { tokens: found.index as usize, spent, errors: self.errors };
        self.errors += 1;
        if stage == Stage::New && span.start >= self.repairs_before {
            self.stopped_at = Some(span.start);
        }
        if found.kind == TokenKind::END || self.stopped_at.is_some() {
            if found.kind == TokenKind::END && self.parse.is_at_dead_end() {
                self.take_shortest_reading();
            }
            let has_advice = found.kind == TokenKind::END && self.fault.is_some();
            let closers = if has_advice { self.closers() } else { Vec::new() };
            self.report_with(&closers);
            return self.skip_the_rest();
        }
        if budget.is_exhausted() {
            let at = self.parse.buffer.read.tokens.locate(span);
            let message = "there are too many errors, so the rest of the input is skipped";
            self.parse.buffer.report(Diagnostic::error("too-many-errors", message).at(at));
            return self.skip_the_rest();
        }
        if self.reach_error_rule() {
            return self.use_error_rule();
        }
        match stage {
            Stage::New => self.repair(budget.effort()),
            Stage::Recurring => self.repair(Effort { steps: 0, ..budget.effort() }),
            Stage::Stalled => {
                self.apply(&[Move::Skip]);
                Then::Resume
            }
        }
    }

    fn whole_stacks(&mut self) -> Stacks<'_> {
        let Parse { language, machine, chooser, .. } = &mut *self.parse;
        Stacks::whole(language.tables(), machine.states(), &mut chooser.stacks)
    }

    fn lookahead(&mut self) -> Lookahead<'_, 'a, 'h> {
        Lookahead::new(&mut self.parse.buffer, &mut self.parse.chooser.branches)
    }

    /// A start rule such as an expression is complete without the end of its line.
    fn drop_last_layout(&mut self) -> bool {
        let vocabulary = &self.tables.vocabulary;
        let is_layout = |kind| vocabulary.class(kind) == Class::Layout;
        if !is_layout(self.parse.buffer.peek(0).kind) {
            return false;
        }
        let mut stacks = self.whole_stacks();
        if stacks.take(stacks.base(), TokenKind::END) == Taken::Refused {
            return false;
        }
        let buffer = &mut self.parse.buffer;
        let count = (0..).take_while(|&distance| is_layout(buffer.peek(distance).kind)).count();
        self.spent += count;
        let is_last = buffer.peek(count).kind == TokenKind::END;
        if is_last {
            (0..count).for_each(|_| buffer.hide());
        }
        is_last
    }

    fn repair(&mut self, mut effort: Effort) -> Then {
        let Parse { language, buffer, .. } = &*self.parse;
        let found = buffer.queue.lookahead().index;
        if language.lexer_has_hooks() {
            effort.horizon = effort.horizon.min(HOOKED_HORIZON);
        }
        let depth = self.back_up();
        let mut trials = trials(self.parse);
        let Some(error) = trials.approach(depth, &mut self.approaches).next() else {
            // The way back to the error is too deep to try. The parser takes it, and we start there.
            self.spent += trials.stacks.steps;
            self.floor = found;
            self.stage_at_floor = Stage::New;
            return Then::Resume;
        };
        let mut then = Then::Resume;
        let moves = search(&mut trials, &self.approaches, error, effort, &mut self.search);
        let moves = moves.unwrap_or_else(|| {
            let mut moves = Vec::new();
            trials.write_approach(&self.approaches, error, &mut moves);
            if resync(&mut trials, self.approaches[error].head, &mut self.closings, &mut moves) {
                then = Then::Finish;
            }
            moves
        });
        let changes = changes(&moves, depth, &mut trials.input);
        self.spent += trials.stacks.steps;
        self.report_with(&changes);
        self.apply(&moves);
        if then == Then::Finish { self.skip_the_rest() } else { then }
    }

    /// Of the readings of the last few tokens, takes the one that lacks least to be complete.
    fn take_shortest_reading(&mut self) {
        if self.parse.buffer.is_open_ended {
            return;
        }
        let depth = self.back_up();
        let mut trials = trials(self.parse);
        let shortest = self.tables.shortest(trials.stacks.tables);
        let readings = trials.approach(depth, &mut self.approaches);
        let lack = |&index: &usize| {
            let moves = self.closings.close_all(
                &mut trials.stacks,
                shortest,
                self.approaches[index].head.stack,
            );
            moves.iter().filter(|it| matches!(it, Move::Insert { .. })).count()
        };
        let mut moves = Vec::new();
        match readings.min_by_key(lack) {
            Some(best) => trials.write_approach(&self.approaches, best, &mut moves),
            // They are too deep to try, and the parser takes them as it did before.
            None => _ = self.parse.advance(),
        }
        self.apply(&moves);
    }

    /// Gives a few tokens back, and returns how many.
    fn back_up(&mut self) -> u32 {
        let parse = &mut *self.parse;
        let mut count = 0;
        while count < BACKING_UP
            && unshift(&mut parse.machine, &parse.tree.nodes, &mut parse.buffer, self.floor)
        {
            self.spent += parse.unreduce();
            count += 1;
        }
        count
    }

    /// Makes a repair's moves, and tells the layout of each edit.
    fn apply(&mut self, moves: &[Move]) {
        let tables = self.parse.language.tables();
        for group in moves.split_inclusive(|it| !matches!(it, Move::Reduce(_))) {
            let amendment = match group[group.len() - 1] {
                Move::Insert { terminal, .. } => Some(Amendment::Insert(tables.kind_of(terminal))),
                Move::Skip => Some(Amendment::Skip(self.parse.buffer.peek(0).kind)),
                Move::Reduce(_) | Move::Shift { .. } | Move::Supply { .. } => None,
            };
            self.parse.make_moves(group, false);
            self.spent += amendment.map_or(0, |it| self.parse.buffer.amend(it) / 4);
        }
        let has_passed = moves.iter().any(|it| matches!(it, Move::Skip | Move::Shift { .. }));
        self.stage_at_floor = if has_passed { Stage::Recurring } else { Stage::Stalled };
        self.floor = self.parse.buffer.peek(0).index;
    }

    fn skip_the_rest(&mut self) -> Then {
        self.parse.buffer.skip_the_rest();
        Then::Finish
    }

    fn completion(&mut self) -> Vec<Move> {
        let Parse { language, machine, chooser, .. } = &mut *self.parse;
        let mut stacks = Stacks::whole(language.tables(), machine.states(), &mut chooser.stacks);
        let top = stacks.base();
        self.closings.close_all(&mut stacks, self.tables.shortest(language.tables()), top)
    }

    fn close_all(&mut self) {
        let moves = self.completion();
        self.parse.make_moves(&moves, false);
    }

    /// What would finish the input, if that is only punctuation. Anything else would be made up.
    fn closers(&mut self) -> Vec<Change> {
        let (tables, vocabulary) = (self.parse.language.tables(), &self.tables.vocabulary);
        let inserted = |next| match next {
            Move::Insert { terminal, .. } => Some(tables.kind_of(terminal)),
            _ => None,
        };
        let mut kinds = Vec::from_iter(self.completion().into_iter().filter_map(inserted));
        while kinds.pop_if(|kind| vocabulary.class(*kind) == Class::Layout).is_some() {}
        if kinds.iter().any(|&kind| vocabulary.class(kind) != Class::Punctuation) {
            return Vec::new();
        }
        let span = Span::at(self.lookahead().insertion_point(Cursor::default()));
        let change = |kind| Change { kind, span, is_skip: false, is_at_error: true };
        kinds.into_iter().map(change).collect()
    }

    fn report_with(&mut self, changes: &[Change]) {
        let Some(fault) = self.fault.take() else { return };
        let buffer = &mut self.parse.buffer;
        let (text, tokens) = (buffer.read.text.as_bytes(), &buffer.read.tokens);
        let error = fault.explain(changes, Words { language: buffer.language, text, tokens });
        buffer.report(error);
    }

    /// Says whether an `error` rule can take over, and if so leaves the stack as yacc would have it.
    fn reach_error_rule(&mut self) -> bool {
        let tables = &self.parse.language.tables().parser;
        if tables.error_token.is_none() {
            return false;
        }
        // The default reductions are part of yacc's meaning: they lead to the state after a list.
        let kind = self.parse.buffer.peek(0).kind;
        take(tables, self.parse, kind);
        let states = self.parse.machine.states();
        let catcher = yacc::catcher(tables, states);
        self.spent += catcher.map_or(states.len(), |(depth, _)| depth);
        if catcher.is_none() {
            self.parse.unreduce();
        }
        catcher.is_some()
    }

    /// All that does not fit after `error` is skipped at once, so that there is one error node.
    fn use_error_rule(&mut self) -> Then {
        yacc::recover(&self.parse.language.tables().parser, self);
        loop {
            let next = self.parse.buffer.peek(0);
            self.floor = next.index;
            self.stage_at_floor = Stage::Stalled;
            if self.parse.lookahead_fits() {
                return Then::Resume;
            } else if next.kind == TokenKind::END {
                return Then::Finish;
            }
            self.parse.buffer.skip();
        }
    }
}

fn trials<'t, 'a, 'h>(parse: &'t mut Parse<'a, 'h>) -> Trials<'t, 'a, 'h> {
    let Parse { language, machine, buffer, chooser, .. } = parse;
    Trials {
        stacks: Stacks::near_top(language.tables(), machine.states(), &mut chooser.stacks),
        input: Lookahead::new(buffer, &mut chooser.branches),
        memory: &mut chooser.fork,
        tables: RecoveryTables::of(language),
    }
}

impl ErrorRules for Recovery<'_, '_, '_> {
    fn states(&self) -> &[StateId] {
        self.parse.machine.states()
    }

    fn shifted_since_error(&self) -> usize {
        if self.stage_at_floor == Stage::New {
            return QUIET;
        }
        let (buffer, trivia) = (&self.parse.buffer, self.parse.language.trivia());
        let since = self.floor as usize..buffer.queue.lookahead().index as usize;
        let tokens = buffer.read.tokens.kinds().get(since).unwrap_or_default().iter();
        tokens.filter(|&&code| !flags::is_trivia(code, trivia)).take(QUIET).count()
    }

    fn report(&mut self) {
        self.report_with(&[]);
    }

    fn discard_lookahead(&mut self) -> bool {
        self.parse.buffer.skip();
        true
    }

    fn shift_error(&mut self, count: usize, state: StateId) {
        let parse = &mut *self.parse;
        let mut index = parse.buffer.peek(0).index;
        parse.align_empty_symbols();
        if let Some(&first) = parse.machine.starts().iter().rev().take(count).next_back() {
            self.spent += (index - first.token) as usize / 8;
            index = first.token;
            parse.machine.pop(count);
            parse.tree.truncate(first.node, index);
            parse.buffer.skip_taken(index);
        }
        let error = parse.language.tables().parser.error_token.unwrap_or(TokenKind::ERROR);
        parse.buffer.insert(index, TokenKind(error.0 | flags::MISSING));
        parse.push_next(state);
    }
}
