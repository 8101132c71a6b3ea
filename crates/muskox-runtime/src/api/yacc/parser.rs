//! The semantics that run yacc's actions.
//!
//! As in yacc, a token is read only when a step depends on it, so an action can steer the lexer.

use super::control::{Control, Ending, Signal};
use super::interface::{Outcome, REPORT, TokenSource, Values};
use crate::diagnostic::{Diagnostic, quoted};
use crate::language::Language;
use crate::lr::{Gap, Key, Machine, PENDING, Semantics, Stack, StackMemory, Stacks, Stepped, step};
use crate::parser::END_SHIFT_LIMIT;
use crate::parser::recovery::yacc::{self, ErrorRules, QUIET};
use crate::parser::recovery::{Expected, chained, unexpected};
use crate::schema::Head;
use crate::source::Span;
use crate::tables::{ParserTables, ProductionId, State, StateId, Symbol, TokenKind};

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
    let mut run = Actions::<HAS_SPANS, L, V, _> {
        language,
        lexer,
        act,
        values: V::default(),
        control: Control::default(),
        kind: PENDING,
        token: None,
        span: Span::at(0),
        has_read: true,
        idle_errors: 0,
        end_shifts: 0,
        trail: Vec::new(),
        ending: None,
        symbols: Vec::new(),
    };
    let is_accepted = run.run(&mut Machine::new(language.tables().parser.starts[start].state));
    run.handle_errors();
    Outcome { value: is_accepted.then_some(run.values), errors: run.control.errors.take() }
}

struct Actions<'r, const HAS_SPANS: bool, L: TokenSource, V, A> {
    language: &'r Language,
    lexer: &'r mut L,
    act: A,
    values: V,
    control: Control,
    /// The lookahead. Its span stays when it is taken.
    kind: TokenKind,
    token: Option<L::Token>,
    span: Span,
    /// Whether a token has been read since the last error. `yyerrok` cannot make a parse loop.
    has_read: bool,
    idle_errors: usize,
    end_shifts: usize,
    /// The reductions since the lookahead was read, which hide some of what was expected.
    trail: Vec<ProductionId>,
    ending: Option<Box<Ending>>,
    /// By state, the symbol that leads to it. It is made at the first error.
    symbols: Vec<Option<Symbol>>,
}

impl<const HAS_SPANS: bool, L, V, A> Semantics for Actions<'_, HAS_SPANS, L, V, A>
where
    L: TokenSource,
    V: Values<Token = L::Token>,
    A: FnMut(u32, &mut Control, &mut L, &mut V) -> Result<(), Signal>,
{
    type Start = ();

    #[inline(always)]
    fn lookahead(&self) -> Key {
        Key::of_lookahead(self.kind)
    }

    #[inline(always)]
    fn start(&self) {}

    #[inline(always)]
    fn shift(&mut self, count: usize) {
        if count == 0 {
            return;
        }
        self.token.take().into_iter().for_each(|token| self.values.shift(token));
        self.kind = PENDING;
        self.control.quiet = self.control.quiet.saturating_sub(1);
        if HAS_SPANS {
            self.control.spans.push(self.span);
        }
    }

    #[inline(always)]
    fn read(&mut self) -> bool {
        if self.kind != PENDING {
            return false;
        }
        self.trail.clear();
        self.has_read = true;
        match self.lexer.read() {
            Some((token, span)) => {
                self.kind = TokenKind(V::kind(&token));
                self.span = span;
                self.token = Some(token);
            }
            None => {
                self.kind = TokenKind::END;
                self.span = Span::at(self.span.end);
            }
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
        if control.clears_lookahead || HAS_SPANS && control.handled < control.errors.all().len() {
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
        let mut entries = self.language.entries();
        loop {
            machine.run(&mut entries, self);
            if let Some(is_accepted) = self.slow_step(machine) {
                return is_accepted;
            }
        }
    }

    /// At the last step, says whether the input is accepted.
    #[inline(never)]
    fn slow_step(&mut self, machine: &mut Machine<()>) -> Option<bool> {
        let tables = &self.language.tables().parser;
        let (kind, mut span) = (self.kind, self.span);
        let ending = self.ending.take();
        let is_syntax_error = ending.is_none();
        match ending.map(|ending| *ending) {
            Some(Ending::Accept) => return Some(true),
            Some(Ending::Abort) => return Some(false),
            Some(Ending::Recover(message)) => {
                message.into_iter().for_each(|message| self.control.error(message));
                span = self.control.span;
            }
            None => {
                match step(tables, &mut Stopped { actions: self, machine, error: None }, kind) {
                    Stepped::Accepted => return Some(true),
                    Stepped::Shifted | Stepped::Reduced => return None,
                    Stepped::Halted if kind != TokenKind::END => return Some(false),
                    Stepped::Halted | Stepped::Refused => self.take_lexical_errors(),
                }
            }
        }
        let error = Some(Failure { span, is_syntax_error });
        let goes_on = yacc::recover(tables, &mut Stopped { actions: self, machine, error });
        (!goes_on).then_some(false)
    }

    #[cold]
    fn follow_up(&mut self) {
        if std::mem::take(&mut self.control.clears_lookahead) {
            self.kind = PENDING;
            self.token = None;
        }
        self.handle_errors();
    }

    /// Gives the author's `yyerror` each error that it has not had.
    #[inline(never)]
    fn handle_errors(&mut self) {
        self.take_lexical_errors();
        while self.control.handled < self.control.errors.all().len() {
            self.control.handled += 1;
            _ = (self.act)(REPORT, &mut self.control, self.lexer, &mut self.values);
        }
    }

    fn take_lexical_errors(&mut self) {
        self.lexer.take_errors().into_iter().for_each(|error| self.control.report(error));
    }

    fn report_syntax_error(&mut self, stack: &[StateId]) {
        // The lexer has told of text that it skipped.
        if self.kind == TokenKind::SKIPPED {
            return;
        }
        if self.control.errors.is_full() {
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
        let mut memory = StackMemory::default();
        let mut stacks = Stacks::whole(tables, &stack, &mut memory);
        let expected = Expected::new(self.language, &mut stacks, Gap::None, &[]);
        let found = (self.kind != TokenKind::END).then(|| {
            let text = self.lexer.text(self.span).filter(|text| !text.is_empty());
            text.map_or_else(|| tables.tokens[self.kind.index()].display_name(), quoted)
        });
        let mut error = unexpected(self.language, &expected, found.as_deref(), None);
        error.notes.splice(..0, found.filter(|_| is_forbidden).map(|it| chained(&it)));
        self.control.report(error.at(self.span));
    }
}

/// The parser where its fast loop has stopped.
struct Stopped<'s, 'r, const HAS_SPANS: bool, L: TokenSource, V, A> {
    actions: &'s mut Actions<'r, HAS_SPANS, L, V, A>,
    machine: &'s mut Machine<()>,
    error: Option<Failure>,
}

#[derive(Clone, Copy)]
struct Failure {
    /// What the `error` token covers, before any symbol is popped.
    span: Span,
    /// Otherwise an action has raised it, and has said all that there is to say.
    is_syntax_error: bool,
}

impl<const HAS_SPANS: bool, L, V, A> Stack for Stopped<'_, '_, HAS_SPANS, L, V, A>
where
    L: TokenSource,
    V: Values<Token = L::Token>,
    A: FnMut(u32, &mut Control, &mut L, &mut V) -> Result<(), Signal>,
{
    fn top(&self) -> StateId {
        self.machine.top()
    }

    /// The fast loop takes every token but the end of input.
    fn shift(&mut self, state: StateId) -> bool {
        let is_allowed = self.actions.end_shifts < END_SHIFT_LIMIT;
        if is_allowed {
            self.actions.end_shifts += 1;
            self.machine.shift(state, self.actions);
        }
        is_allowed
    }

    /// The generator refuses these: to reduce here would be a second copy of every action.
    fn reduce(&mut self, _: ProductionId) -> bool {
        let error = Diagnostic::error("limit", "a rule has over 16,383 symbols");
        self.actions.control.report(error.at(self.actions.span));
        false
    }
}

impl<const HAS_SPANS: bool, L, V, A> ErrorRules for Stopped<'_, '_, HAS_SPANS, L, V, A>
where
    L: TokenSource,
    V: Values<Token = L::Token>,
    A: FnMut(u32, &mut Control, &mut L, &mut V) -> Result<(), Signal>,
{
    fn states(&self) -> &[StateId] {
        self.machine.states()
    }

    fn shifted_since_error(&self) -> usize {
        if self.actions.has_read { QUIET - self.actions.control.quiet } else { 0 }
    }

    fn report(&mut self) {
        if self.error.is_some_and(|error| error.is_syntax_error) {
            self.actions.report_syntax_error(self.machine.states());
        }
    }

    fn discard_lookahead(&mut self) -> bool {
        let actions = &mut *self.actions;
        let is_idle = actions.kind == PENDING;
        actions.idle_errors = if is_idle { actions.idle_errors + 1 } else { 0 };
        let goes_on = actions.kind != TokenKind::END && actions.idle_errors < IDLE_ERROR_LIMIT;
        actions.token = None;
        actions.kind = PENDING;
        goes_on
    }

    fn shift_error(&mut self, count: usize, state: StateId) {
        let actions = &mut *self.actions;
        actions.handle_errors();
        if actions.symbols.is_empty() {
            actions.symbols = leading_symbols(&actions.language.tables().parser);
        }
        let mut span = self.error.map_or(actions.span, |error| error.span);
        for _ in 0..count {
            match actions.symbols[self.machine.top().index()] {
                Some(Symbol::Token { kind }) => actions.values.discard_token(kind.0),
                Some(Symbol::Nonterminal { id }) => actions.values.discard_rule(id.index() as u16),
                None => {}
            }
            span.start = actions.control.spans.pop().map_or(span.start, |popped| popped.start);
            self.machine.pop(1);
        }
        self.machine.push(state, ());
        actions.control.spans.extend(HAS_SPANS.then_some(span));
        actions.control.quiet = QUIET;
        actions.has_read = false;
        actions.trail.clear();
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
