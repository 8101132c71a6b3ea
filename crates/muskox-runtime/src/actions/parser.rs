//! The steps that run yacc's actions, and yacc's recovery from errors.
//!
//! As in yacc, a token is read only when a step depends on it, so an action can steer the lexer.

use super::control::Ending;
use super::{Control, Outcome, REPORT, Signal, TokenSource, Values};
use crate::diagnostic::{Diagnostic, quoted};
use crate::language::Language;
use crate::parser::machine::{Machine, Steps};
use crate::parser::recovery::{QUIET, chained, unexpected};
use crate::parser::run::END_SHIFT_LIMIT;
use crate::parser::stacks::{self, Stacks};
use crate::parser::table::only_reduction;
use crate::source::Span;
use crate::tables::{Action, ParserTables, ProductionId, State, StateId, Symbol, TokenKind};
use crate::tree::Head;

/// How often in a row an error rule's own action may fail with no token to discard.
const IDLE_ERROR_LIMIT: usize = 1000;

/// Parses from the start rule numbered `start`. `act` runs the action of a production. Spans are
/// kept only if it `HAS_SPANS`.
#[inline(always)]
pub fn parse<const HAS_SPANS: bool, L: TokenSource, V: Values<Token = L::Token>>(
    language: &Language,
    start: usize,
    lexer: &mut L,
    act: impl FnMut(u32, &mut Control, &mut L, &mut V) -> Result<(), Signal>,
) -> Outcome<V> {
    let pending = language.parse_table().pending();
    let mut run = Actions::<HAS_SPANS, L, V, _> {
        language,
        lexer,
        act,
        values: V::default(),
        control: Control::default(),
        pending,
        kind: pending,
        token: None,
        span: Span::at(0),
        has_read: true,
        idle_errors: 0,
        trail: Vec::new(),
        ending: None,
        symbols: Vec::new(),
    };
    let is_accepted = run.run(&mut Machine::new(language.tables().parser.starts[start].state));
    run.handle_errors();
    Outcome { value: is_accepted.then_some(run.values), errors: run.control.errors }
}

struct Actions<'r, const HAS_SPANS: bool, L: TokenSource, V, A> {
    language: &'r Language,
    lexer: &'r mut L,
    act: A,
    values: V,
    control: Control,
    pending: TokenKind,
    /// The lookahead. Its span stays when it is taken.
    kind: TokenKind,
    token: Option<L::Token>,
    span: Span,
    /// Whether a token has been read since the last error. `yyerrok` cannot make a parse loop.
    has_read: bool,
    idle_errors: usize,
    /// The reductions since the lookahead was read, which hide some of what was expected.
    trail: Vec<ProductionId>,
    ending: Option<Box<Ending>>,
    /// By state, the symbol that leads to it. It is made at the first error.
    symbols: Vec<Option<Symbol>>,
}

impl<const HAS_SPANS: bool, L, V, A> Steps for Actions<'_, HAS_SPANS, L, V, A>
where
    L: TokenSource,
    V: Values<Token = L::Token>,
    A: FnMut(u32, &mut Control, &mut L, &mut V) -> Result<(), Signal>,
{
    type Mark = ();

    #[inline(always)]
    fn lookahead(&self) -> TokenKind {
        self.kind
    }

    #[inline(always)]
    fn mark(&self) {}

    #[inline(always)]
    fn shift(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        self.token.take().into_iter().for_each(|token| self.values.shift(token));
        (self.kind, self.control.quiet) = (self.pending, self.control.quiet.saturating_sub(1));
        if HAS_SPANS {
            self.control.spans.push(self.span);
        }
    }

    #[inline(always)]
    fn read(&mut self) -> bool {
        if self.kind != self.pending {
            return false;
        }
        self.trail.clear();
        self.has_read = true;
        match self.lexer.read() {
            Some((token, span)) => {
                (self.kind, self.span) = (TokenKind(V::kind(&token)), span);
                self.token = Some(token);
            }
            None => (self.kind, self.span) = (TokenKind::END, Span::at(self.span.end)),
        }
        true
    }

    #[inline(always)]
    fn reduce(&mut self, Head { production, .. }: Head, length: usize, (): ()) -> bool {
        let control = &mut self.control;
        if HAS_SPANS {
            let end = control.spans.last().map_or(0, |span| span.end);
            let own = &control.spans[control.spans.len() - length..];
            let first = own.iter().find(|span| !span.is_empty());
            control.span = Span::new(first.map_or(end, |span| span.start), end);
        }
        self.trail.push(production);
        let done = (self.act)(production.0.into(), control, self.lexer, &mut self.values);
        if HAS_SPANS {
            control.spans.truncate(control.spans.len() - length);
            control.spans.extend(done.is_ok().then_some(control.span));
        }
        if control.clears_lookahead || HAS_SPANS && control.handled < control.errors.len() {
            self.follow_up();
        }
        done.map_err(|Signal(ending)| self.ending = Some(ending)).is_ok()
    }
}

impl<const HAS_SPANS: bool, L, V, A> Actions<'_, HAS_SPANS, L, V, A>
where
    L: TokenSource,
    V: Values<Token = L::Token>,
    A: FnMut(u32, &mut Control, &mut L, &mut V) -> Result<(), Signal>,
{
    /// Says whether the input is accepted.
    #[inline(always)]
    fn run(&mut self, machine: &mut Machine<()>) -> bool {
        let (table, mut end_shifts) = (self.language.parse_table(), 0);
        loop {
            if self.ending.is_none() {
                machine.run(table, self);
            }
            if let Some(is_accepted) = self.unusual_step(machine, &mut end_shifts) {
                return is_accepted;
            }
        }
    }

    /// Takes one step by the stored tables. At the last, says whether the input is accepted.
    #[inline(never)]
    fn unusual_step(&mut self, machine: &mut Machine<()>, end_shifts: &mut usize) -> Option<bool> {
        let tables = &self.language.tables().parser;
        if let Some(ending) = self.ending.take() {
            let Ending::Recover(message) = *ending else {
                return Some(matches!(*ending, Ending::Accept));
            };
            message.into_iter().for_each(|message| self.control.error(message));
            if self.is_stuck() && !self.discard_lookahead() {
                return Some(false);
            }
            return self.shift_error(machine, self.control.span);
        }
        let state = &tables.states[machine.top().index()];
        let forced = only_reduction(state).map(|production| Action::Reduce { production });
        match forced.unwrap_or_else(|| state.action(self.kind)) {
            Action::Accept => return Some(true),
            // The generator refuses these: to reduce here would be a second copy of every action.
            Action::Reduce { .. } => {
                let error = Diagnostic::error("limit", "a rule has over 16,383 symbols");
                self.control.report(error.at(self.span));
                return Some(false);
            }
            Action::Shift { state } if *end_shifts < END_SHIFT_LIMIT => {
                *end_shifts += 1;
                machine.shift(state, self);
            }
            Action::Shift { .. } | Action::Error => {
                let found = self.span;
                self.report_syntax_error(machine.states());
                if self.is_stuck() && !self.discard_lookahead() {
                    return Some(false);
                }
                return self.shift_error(machine, found);
            }
        }
        None
    }

    /// Whether nothing has been achieved since the last error.
    fn is_stuck(&self) -> bool {
        self.control.quiet == QUIET || !self.has_read
    }

    /// Says whether the parse can go on.
    fn discard_lookahead(&mut self) -> bool {
        self.idle_errors = if self.kind == self.pending { self.idle_errors + 1 } else { 0 };
        self.token = None;
        let kind = std::mem::replace(&mut self.kind, self.pending);
        kind != TokenKind::END && self.idle_errors < IDLE_ERROR_LIMIT
    }

    #[cold]
    fn follow_up(&mut self) {
        if std::mem::take(&mut self.control.clears_lookahead) {
            (self.kind, self.token) = (self.pending, None);
        }
        self.handle_errors();
    }

    /// Gives the author's `yyerror` each error that it has not had.
    #[inline(never)]
    fn handle_errors(&mut self) {
        self.take_lexical_errors();
        while self.control.handled < self.control.errors.len() {
            self.control.handled += 1;
            _ = (self.act)(REPORT, &mut self.control, self.lexer, &mut self.values);
        }
    }

    fn take_lexical_errors(&mut self) {
        self.lexer.take_errors().into_iter().for_each(|error| self.control.report(error));
    }

    fn report_syntax_error(&mut self, stack: &[StateId]) {
        self.take_lexical_errors();
        let is_quiet = self.control.quiet > 0 || !self.has_read;
        if is_quiet || self.kind == TokenKind::SKIPPED {
            return;
        }
        if self.control.is_full() {
            self.control.error_count += 1;
            return;
        }
        let tables = self.language.tables();
        let is_forbidden = tables.parser.states[stack[stack.len() - 1].index()].forbids(self.kind);
        let mut stack = stack.to_vec();
        for production in self.trail.iter().rev() {
            stack.pop();
            for &symbol in &tables.parser.productions[production.index()].right {
                stack.push(tables.parser.states[stack[stack.len() - 1].index()].after(symbol));
            }
        }
        let expected = Stacks::whole(tables, &stack, &mut stacks::Memory::default()).expected();
        let found = (self.kind != TokenKind::END).then(|| {
            let text = self.lexer.text(self.span).filter(|text| !text.is_empty());
            text.map_or_else(|| tables.tokens[self.kind.index()].display_name(), quoted)
        });
        let mut error = unexpected(self.language, &expected, found.as_deref(), None);
        error.notes.splice(..0, found.filter(|_| is_forbidden).map(|it| chained(&it)));
        self.control.report(error.at(self.span));
    }

    /// Pops to a state that takes `error`, and shifts that. With none, the parse is over.
    fn shift_error(&mut self, machine: &mut Machine<()>, mut span: Span) -> Option<bool> {
        self.handle_errors();
        let tables = &self.language.tables().parser;
        let Some((depth, state)) = tables.catcher(machine.states()) else { return Some(false) };
        if self.symbols.is_empty() {
            self.symbols = leading_symbols(tables);
        }
        for _ in 0..depth {
            match self.symbols[machine.top().index()] {
                Some(Symbol::Token { kind }) => self.values.discard_token(kind.0),
                Some(Symbol::Nonterminal { id }) => self.values.discard_rule(id.index() as u16),
                None => {}
            }
            span.start = self.control.spans.pop().map_or(span.start, |popped| popped.start);
            machine.pop(1);
        }
        machine.push(state, ());
        self.control.spans.extend(HAS_SPANS.then_some(span));
        (self.control.quiet, self.has_read) = (QUIET, false);
        self.trail.clear();
        None
    }
}

/// By state, the symbol that every way into it takes. A start state has none.
fn leading_symbols(tables: &ParserTables) -> Vec<Option<Symbol>> {
    let mut symbols = vec![None; tables.states.len()];
    for (symbol, target) in tables.states.iter().flat_map(State::edges) {
        symbols[target.index()] = Some(symbol);
    }
    symbols
}
