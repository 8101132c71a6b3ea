//! One parse from text to tree: the machine's loop, and the unusual steps that it leaves.

use super::build::{Builder, Mark};
use super::feed::Feed;
use super::machine::Machine;
use super::queue::Queue;
use super::stacks::{self, Stacks};
use super::table::only_reduction;
use super::{Parsed, soft};
use crate::diagnostic::Diagnostic;
use crate::language::Language;
use crate::source::Sources;
use crate::tables::{Action, ProductionId, StateId, TokenKind};
use crate::tree::Tree;

/// How often a yacc grammar may shift the end of input. It could go on for ever.
pub(crate) const END_SHIFT_LIMIT: usize = 100;

pub(crate) struct Run<'a, 'h> {
    pub(super) language: &'a Language,
    pub(super) machine: Machine<Mark>,
    pub(super) feed: Feed<'a, 'h>,
    pub(super) tree: Tree<'a>,
    pub(super) pushed: stacks::Memory,
    /// The index of the soft keyword that was last found to be a keyword.
    keyword: Option<u32>,
    end_shifts: usize,
}

/// What became of one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Taken,
    Accepted,
    Failed,
}

impl<'a, 'h> Run<'a, 'h> {
    pub(super) fn new(start: StateId, feed: Feed<'a, 'h>, tree: Tree<'a>) -> Self {
        let (language, machine) = (feed.scanner.language, Machine::new(start));
        Run {
            language,
            machine,
            feed,
            tree,
            pushed: Default::default(),
            keyword: None,
            end_shifts: 0,
        }
    }

    /// Parses until the input is accepted or a token does not fit.
    pub(super) fn advance(&mut self) -> Outcome {
        loop {
            self.run_machine();
            match self.unusual_step() {
                Outcome::Taken => {}
                outcome => return outcome,
            }
        }
    }

    #[inline(never)]
    fn run_machine(&mut self) {
        let table = self.language.parse_table();
        self.build(|machine, builder| machine.run(table, builder));
    }

    #[inline(always)]
    fn build<R>(&mut self, work: impl FnOnce(&mut Machine<Mark>, &mut Builder<'_>) -> R) {
        let Queue { tokens: queue, next, last, .. } = &mut self.feed.queue;
        let nodes = std::mem::take(&mut self.tree.nodes);
        let mut builder = Builder { queue: &queue[..=*last], next: *next, nodes };
        work(&mut self.machine, &mut builder);
        (*next, self.tree.nodes) = (builder.next, builder.nodes);
    }

    /// Takes one step by the stored tables.
    pub(super) fn unusual_step(&mut self) -> Outcome {
        let tables = self.language.tables();
        let state = &tables.parser.states[self.machine.top().index()];
        if let Some(production) = only_reduction(state) {
            return self.reduce_forced(production);
        }
        if self.feed.queue.is_pending() {
            self.feed.read(&mut self.tree);
            self.remark();
            return Outcome::Taken;
        }
        let token = self.feed.queue.lookahead();
        if tables.tokens[token.kind.index()].soft.is_some() && self.keyword != Some(token.index) {
            let kind = soft::choose(self, token.kind);
            self.feed.queue.set_kind(0, kind, &mut self.tree.tokens);
            self.keyword = Some(token.index);
            return Outcome::Taken;
        }
        match state.action(token.kind) {
            Action::Shift { state } if token.kind != TokenKind::END => self.shift(state),
            Action::Shift { state } if self.end_shifts < END_SHIFT_LIMIT => {
                self.end_shifts += 1;
                self.insert(self.feed.queue.taken_end(), &[TokenKind::END]);
                self.shift(state);
            }
            Action::Reduce { production } if self.is_safe(production) => self.reduce(production),
            Action::Accept => return Outcome::Accepted,
            Action::Shift { .. } | Action::Reduce { .. } | Action::Error => return Outcome::Failed,
        }
        Outcome::Taken
    }

    /// A hook cannot be undone, so the lookahead that leads to one must be certain to fit.
    fn is_safe(&mut self, production: ProductionId) -> bool {
        self.language.tables().parser.productions[production.index()].hook().is_none()
            || self.can_take(self.feed.queue.lookahead().kind)
    }

    pub(super) fn can_take(&mut self, kind: TokenKind) -> bool {
        let tables = self.language.tables();
        let mut stacks = Stacks::whole(tables, self.machine.states(), &mut self.pushed);
        stacks.readings(kind).any(|kind| stacks.taking(stacks.base(), kind).is_some())
    }

    /// Does the only thing that the top state can, unless it is a hook and a wrong token led here.
    fn reduce_forced(&mut self, production: ProductionId) -> Outcome {
        let (tables, queue) = (&self.language.tables().parser, &self.feed.queue);
        let has_reduced =
            self.tree.nodes.last().is_some_and(|it| it.end_token == queue.taken_end());
        if !has_reduced || queue.is_pending() || self.is_safe(production) {
            self.reduce(production);
            return Outcome::Taken;
        }
        // If any token leads to the hook, it must run: it may be about to reclassify this one.
        self.unreduce();
        while let Some(forced) = only_reduction(&tables.states[self.machine.top().index()]) {
            self.reduce(forced);
            if tables.productions[forced.index()].hook().is_some() {
                return Outcome::Taken;
            }
        }
        Outcome::Failed
    }

    /// Takes the next token, and enters `state`.
    pub(super) fn shift(&mut self, state: StateId) {
        self.build(|machine, builder| machine.shift(state, builder));
    }

    fn reduce(&mut self, production: ProductionId) {
        let state = self.machine.state_after(&self.language.tables().parser, production);
        self.reduce_into(production, state);
    }

    /// Completes a production whatever the lookahead, runs its hook, and enters `state`.
    pub(super) fn reduce_into(&mut self, id: ProductionId, state: StateId) {
        let production = &self.language.tables().parser.productions[id.index()];
        if let Some(hook) = production.hook() {
            let Feed { hooks, queue, scanner, .. } = &mut self.feed;
            hooks
                .rule(hook, &mut Parsed::new(&mut self.tree, self.machine.marks(), queue, scanner));
            self.tree.forget_derived();
        }
        let head = self.language.shapes().heads()[id.index()];
        self.build(|machine, builder| machine.reduce(head, production.right.len(), state, builder));
    }

    /// Makes tokens of no width the next ones, at `index` in the arrays.
    pub(super) fn insert(&mut self, index: u32, codes: &[TokenKind]) {
        self.feed.insert(index, codes, &mut self.tree);
        self.keyword = None;
        self.remark();
    }

    /// Makes the next token trivia.
    pub(super) fn skip(&mut self) {
        self.feed.queue.skip(&mut self.tree.tokens);
        self.remark();
    }

    /// To be called when the next token has changed: the empty symbols on top begin where it does.
    pub(super) fn remark(&mut self) {
        let (end, next) = (self.feed.queue.taken_end(), self.feed.queue.lookahead().index);
        let marks = self.machine.marks_mut().iter_mut().rev();
        marks.take_while(|mark| mark.token >= end).for_each(|mark| mark.token = next);
    }

    pub(super) fn report(&mut self, diagnostic: Diagnostic) {
        self.feed.scanner.report(diagnostic);
    }

    pub(super) fn finish(mut self) -> Tree<'a> {
        self.feed.report_layout(&self.tree);
        let mut messages = std::mem::take(&mut self.feed.scanner.messages.kept);
        let sources = self.feed.scanner.into_sources();
        // The lexer runs ahead of the parser, so its messages come too early.
        messages.sort_by_cached_key(|message| reading_order(message, &sources));
        (self.tree.errors, self.tree.warnings) =
            messages.into_iter().partition(Diagnostic::is_error);
        self.tree.sources = sources;
        self.tree
    }
}

/// The offsets of the includes that lead to a message, and then its own.
fn reading_order(message: &Diagnostic, sources: &Sources<'_>) -> Vec<usize> {
    let Some(at) = message.location.filter(|_| message.code != "too-many-errors") else {
        return vec![usize::MAX];
    };
    let mut offsets = vec![at.span.start];
    offsets.extend(sources.include_chain(at.source).map(|directive| directive.span.start));
    offsets.reverse();
    offsets
}
