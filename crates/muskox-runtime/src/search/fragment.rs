//! Parses a pattern as any fragment of the language.
//!
//! The LR automaton runs from every state at once, and a reduction that empties the stack may go on
//! from any state that leads there (Bates and Lavie, "Recognizing substrings of LR(k) languages in
//! linear time", 1994). A hole is any symbol, at a price: nothing for one of the hole's kind or, if it
//! has none, for one that a name can be. Otherwise it is more the more text the symbol needs.
//! Readings are followed cheapest first, and the cheapest are kept.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};

use super::holes::{HoledText, Kinds};
use super::lattice::{Edge, Item, Lattice, PlaceId};
use super::shape::{Shape, Word, is_closer};
use crate::diagnostic::{Diagnostic, quoted};
use crate::hash::QuickSet;
use crate::language::Language;
use crate::lexer::lex_alone;
use crate::lr::Gap;
use crate::source::Span;
use crate::tables::{
    Action, Builds, Derivation, NodeKind, NonterminalId, ProductionId, State, StateId, Symbol,
    Tables, TokenKind,
};

/// How many readings may be tried, and how deep one may nest. Matching recurses over a pattern.
const STEP_LIMIT: usize = 1_000_000;
const DEPTH_LIMIT: usize = 100;
/// The most megabytes that the readings may take. Where the grammar is ambiguous, no two share a shape.
const MEMORY_LIMIT: usize = 300;
/// The weights of tokens in the shortest text that a hole can stand for.
const NAME_WEIGHT: u64 = 1;
const OTHER_WEIGHT: u64 = 3;
/// Weights are scaled by this, since a derivation also counts its reductions.
const SCALE: u64 = 1 << 16;

/// What a symbol on the stack has become, by its index among all such.
type PieceId = usize;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Piece {
    shapes: Vec<Shape>,
    /// Whether it has a run that is not yet in a node with a list.
    has_loose_run: bool,
    /// Whether it is several items of the start rule's list, and so no single node.
    is_several: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Reading {
    cost: u64,
    /// How often it has taken what loses a tie in the grammar.
    rank: usize,
    place: PlaceId,
    stack: Vec<(StateId, PieceId)>,
    /// The one terminal that may come next, if reductions have been made for it.
    lookahead: Option<TokenKind>,
}

struct Fragments<'a> {
    language: &'a Language,
    tables: &'a Tables,
    pattern: &'a HoledText,
    lattice: Lattice<'a>,
    names: Vec<TokenKind>,
    derivations: Vec<Derivation>,
    /// By state, the states that lead to it.
    sources: Vec<Vec<StateId>>,
    /// The kinds of node that a nonterminal can be, once a hole has asked.
    kinds: HashMap<NonterminalId, Vec<NodeKind>>,
    pieces: Vec<Piece>,
    piece_ids: HashMap<Piece, PieceId>,
    queue: BinaryHeap<Reverse<Reading>>,
    /// The bytes of all stacks and pieces so far.
    memory: usize,
}

/// The shape of each way to read a pattern.
pub(super) fn shapes(
    language: &Language,
    pattern: &HoledText,
) -> Result<Vec<Shape>, Box<Diagnostic>> {
    let mut fragments = Fragments::new(language, pattern);
    let whole = fragments.search()?;
    fragments.choose(whole)
}

impl<'a> Fragments<'a> {
    fn new(language: &'a Language, pattern: &'a HoledText) -> Self {
        let tables = language.tables();
        let lexed = ["x", "X"].into_iter().flat_map(|name| lex_alone(language, name.as_bytes()).0);
        let names = Vec::from_iter(lexed.map(|token| token.kind));
        let mut sources = vec![Vec::new(); tables.parser.states.len()];
        for (index, state) in tables.parser.states.iter().enumerate() {
            state.edges().for_each(|(_, to)| sources[to.index()].push(StateId::new(index)));
        }
        let mut fragments = Fragments {
            language,
            tables,
            pattern,
            lattice: Lattice::new(
                language,
                pattern,
                names.first().copied().unwrap_or(TokenKind::ERROR),
            ),
            names,
            derivations: Vec::new(),
            sources,
            kinds: HashMap::new(),
            pieces: Vec::new(),
            piece_ids: HashMap::new(),
            queue: BinaryHeap::new(),
            memory: 0,
        };
        let weight = |terminal| Some(SCALE * fragments.weight(tables.kind_of(terminal)));
        fragments.derivations = tables.parser.cheapest_with(weight, |_| 0);
        fragments
    }

    fn weight(&self, kind: TokenKind) -> u64 {
        if self.names.contains(&kind) || self.is_made(kind) { NAME_WEIGHT } else { OTHER_WEIGHT }
    }

    fn is_made(&self, kind: TokenKind) -> bool {
        self.tables.parser.is_implied(kind)
            || self.language.layout().is_some_and(|it| it.makes(kind))
    }

    /// The weight of a nonterminal's lightest text.
    fn least_weight(&self, id: NonterminalId) -> Option<u64> {
        self.derivations[id.index()].map(|(cost, _)| cost / SCALE)
    }

    fn state(&self, id: StateId) -> &'a State {
        &self.tables.parser.states[id.index()]
    }

    fn intern(&mut self, piece: Piece) -> PieceId {
        *self.piece_ids.entry(piece).or_insert_with_key(|piece| {
            self.memory +=
                2 * size_of::<Shape>() * piece.shapes.iter().map(Shape::size).sum::<usize>();
            self.pieces.push(piece.clone());
            self.pieces.len() - 1
        })
    }

    /// The cheapest readings that make the whole pattern one symbol.
    fn search(&mut self) -> Result<Vec<Reading>, Box<Diagnostic>> {
        let place = PlaceId::default();
        self.queue.push(Reverse(Reading {
            cost: 0,
            rank: 0,
            place,
            stack: Vec::new(),
            lookahead: None,
        }));
        let mut seen = QuickSet::default();
        let mut furthest = place;
        let mut whole: Vec<Reading> = Vec::new();
        let mut highest_cost = u64::MAX;
        while let Some(Reverse(reading)) = self.queue.pop() {
            if reading.cost > highest_cost {
                break;
            }
            // The readings so far may not be all, and then matches would be missed.
            if seen.len() > STEP_LIMIT || self.memory > MEMORY_LIMIT << 20 {
                let error =
                    Diagnostic::error("bad-pattern", "this pattern can be read in too many ways");
                return Err(error
                    .with_note(format!("it takes over {STEP_LIMIT} steps or {MEMORY_LIMIT} MB"))
                    .into());
            }
            if reading.stack.len() > DEPTH_LIMIT {
                let error = Diagnostic::error("bad-pattern", "this pattern nests too deeply");
                return Err(error
                    .with_note(format!("at most {DEPTH_LIMIT} parts may be open"))
                    .into());
            }
            if !seen.insert((reading.place, reading.lookahead, reading.stack.clone())) {
                continue;
            }
            if self.lattice.offset(reading.place) > self.lattice.offset(furthest) {
                furthest = reading.place;
            }
            let is_at_end =
                self.lattice.next_written(reading.place).is_some_and(|it| it.item == Item::End);
            if is_at_end && self.is_one_node(&reading) {
                whole.push(reading.clone());
                // Nearly any code could be one token of JSX's text, and is still to be read as code.
                if !self.is_one_rival(&reading) {
                    highest_cost = reading.cost;
                }
            }
            for &edge in self.lattice.edges(reading.place).iter() {
                self.follow(&reading, edge, is_at_end);
            }
        }
        if whole.is_empty() { Err(self.failure(furthest).into()) } else { Ok(whole) }
    }

    fn is_one_node(&self, reading: &Reading) -> bool {
        let [(_, piece)] = reading.stack[..] else { return false };
        let Piece { shapes, has_loose_run, .. } = &self.pieces[piece];
        !has_loose_run
            && matches!(shapes[..], [Shape::Token(_) | Shape::Hole { .. } | Shape::Group(_)])
    }

    /// Whether a whole reading is one contextual token, where the lexer alone sees others.
    fn is_one_rival(&mut self, reading: &Reading) -> bool {
        let [Shape::Token(word)] = self.pieces[reading.stack[0].1].shapes[..] else { return false };
        self.lattice.next_written(PlaceId::default()).is_some_and(|guess| guess.span != word.span)
    }

    /// Takes one step towards the other end of an edge, in every way.
    fn follow(&mut self, reading: &Reading, edge: Edge, is_at_end: bool) {
        let is_free = reading.lookahead.is_none();
        match edge.item {
            Item::Token(kind) | Item::Layout(kind) => {
                let terminals = self.language.parse_table().terminals.of(kind).iter().enumerate();
                for (rank, terminal) in terminals {
                    if terminal.condition.is_none_or(|condition| edge.gap.meets(condition)) {
                        let rank = reading.rank + if is_free { rank } else { 0 };
                        self.give(&Reading { rank, ..reading.clone() }, terminal.id, edge);
                    }
                }
            }
            Item::Hole(index) if is_free => self.fill(reading, index, edge.to),
            Item::Hole(_) | Item::End => {}
        }
        let Some(&(top, _)) = reading.stack.last() else { return };
        self.supply(reading, edge);
        if is_free && (is_at_end || matches!(edge.item, Item::Hole(_))) {
            let state = self.state(top);
            let actions = state.actions.iter().chain(&state.splits);
            let listed = actions.filter_map(|(_, action)| match *action {
                Action::Reduce { production } => Some(production),
                _ => None,
            });
            for production in BTreeSet::from_iter(listed.chain(state.otherwise)) {
                self.reduce(reading.clone(), production);
            }
        }
        // A hole may stand for whole lines, with their ends.
        let offset = self.lattice.offset(reading.place);
        let follows_hole = self.pattern.holes.iter().any(|hole| hole.span.end == offset);
        if is_free && follows_hole && matches!(edge.item, Item::Layout(_)) {
            self.queue.push(Reverse(Reading {
                cost: reading.cost + 1,
                place: edge.to,
                ..reading.clone()
            }));
        }
    }

    /// Offers the implied tokens that may come before an edge, and at the end a `;`.
    fn supply(&mut self, reading: &Reading, edge: Edge) {
        let implied = self.tables.parser.implied.iter().filter(|implied| match edge.item {
            Item::Token(kind) => implied.is_allowed(kind, edge.gap == Gap::LineBreak),
            Item::Hole(_) => implied.at_line_break && edge.gap == Gap::LineBreak,
            Item::Layout(_) => false,
            Item::End => true,
        });
        let semicolon = self.language.token_kind("\";\"").filter(|_| edge.item == Item::End);
        for kind in implied.map(|implied| implied.kind).chain(semicolon) {
            let cost = reading.cost + u64::from(reading.lookahead.is_none());
            let span = Span::at(edge.span.start);
            let nothing = Edge { item: Item::Layout(kind), span, to: reading.place, ..edge };
            self.give(&Reading { cost, ..reading.clone() }, kind, nothing);
        }
    }

    /// Takes each action that the automaton has for a terminal.
    fn give(&mut self, reading: &Reading, terminal: TokenKind, edge: Edge) {
        if reading.lookahead.is_some_and(|other| other != terminal) {
            return;
        }
        let Some(&(top, _)) = reading.stack.last() else {
            let targets =
                self.tables.parser.states.iter().filter_map(|state| state.shifted(terminal));
            return BTreeSet::from_iter(targets)
                .into_iter()
                .for_each(|to| self.shift(reading, to, edge));
        };
        let state = self.state(top);
        let others = state.splits_on(terminal).iter().map(|&(_, action)| action);
        for (rank, action) in std::iter::once(state.action(terminal)).chain(others).enumerate() {
            let reading =
                Reading { rank: reading.rank + rank, lookahead: Some(terminal), ..reading.clone() };
            match action {
                Action::Shift { state } => self.shift(&reading, state, edge),
                Action::Reduce { production } => self.reduce(reading, production),
                Action::Accept | Action::Error => {}
            }
        }
    }

    fn shift(&mut self, reading: &Reading, state: StateId, edge: Edge) {
        let mut shapes = Vec::new();
        let text = &self.pattern.text[edge.span];
        if let Item::Token(kind) = edge.item
            && !text.trim_ascii().is_empty()
        {
            let is_caseless = self.is_caseless(kind, text);
            shapes.push(Shape::Token(Word { span: edge.span, is_caseless }));
        }
        let piece = self.intern(Piece { shapes, ..Piece::default() });
        self.push(Reading { place: edge.to, lookahead: None, ..reading.clone() }, state, piece);
    }

    fn is_caseless(&self, kind: TokenKind, text: &str) -> bool {
        let is_kind = |text: String| matches!(lex_alone(self.language, text.as_bytes()).0[..], [token] if token.kind == kind);
        self.tables.tokens[kind.index()].literal.is_some()
            && text.contains(char::is_alphabetic)
            && is_kind(text.to_uppercase())
            && is_kind(text.to_lowercase())
    }

    fn push(&mut self, mut reading: Reading, state: StateId, piece: PieceId) {
        reading.stack.push((state, piece));
        self.memory += size_of_val(&reading.stack[..]);
        self.queue.push(Reverse(reading));
    }

    /// Lets a hole be each symbol that can come next.
    fn fill(&mut self, reading: &Reading, index: usize, place: PlaceId) {
        let (tables, forms) = (self.tables, self.language.forms());
        let is_run = self.pattern.holes[index].is_run;
        let edges = match reading.stack.last() {
            Some(&(top, _)) => BTreeSet::from_iter(self.state(top).edges()),
            None => tables.parser.states.iter().flat_map(State::edges).collect(),
        };
        for (symbol, state) in edges {
            let (weight, is_literal) = match symbol {
                Symbol::Token { kind } if self.is_made(tables.kind_of(kind)) => continue,
                Symbol::Token { kind } => {
                    let kind = tables.kind_of(kind);
                    (self.weight(kind), tables.tokens[kind.index()].literal.is_some())
                }
                Symbol::Nonterminal { id } => {
                    let fits = !forms.is_hidden(tables, id) || is_run && forms.is_list(tables, id);
                    let Some(weight) = self.least_weight(id).filter(|_| fits) else { continue };
                    (weight, false)
                }
            };
            let shape = match is_run {
                true => Shape::Run { index, before: None, after: None },
                false => Shape::Hole { index, takes_punctuation: is_literal },
            };
            let piece = self.intern(Piece {
                shapes: vec![shape],
                has_loose_run: is_run,
                is_several: false,
            });
            let price = match &self.pattern.holes[index].kinds {
                None => weight.saturating_sub(NAME_WEIGHT),
                Some(kinds) if self.can_be(symbol, kinds) => 0,
                // It may still wrap one of that kind, as a statement does a call.
                Some(_) => weight.max(NAME_WEIGHT),
            };
            self.push(
                Reading { cost: reading.cost + price, place, ..reading.clone() },
                state,
                piece,
            );
        }
    }

    fn can_be(&mut self, symbol: Symbol, wanted: &Kinds) -> bool {
        match symbol {
            Symbol::Token { kind } => wanted.token == Some(self.tables.kind_of(kind)),
            Symbol::Nonterminal { id } => {
                let kinds = || self.language.forms().kinds(self.tables, id);
                self.kinds
                    .entry(id)
                    .or_insert_with(kinds)
                    .iter()
                    .any(|it| wanted.nodes.contains(it))
            }
        }
    }

    fn reduce(&mut self, mut reading: Reading, id: ProductionId) {
        let production = &self.tables.parser.productions[id.index()];
        let lacking = production.right.len().saturating_sub(reading.stack.len());
        let may_be_empty = |symbol: &Symbol| matches!(*symbol, Symbol::Nonterminal { id } if self.least_weight(id) == Some(0));
        if production.error.is_some() || !production.right[..lacking].iter().all(may_be_empty) {
            return;
        }
        let taken = reading.stack.split_off(reading.stack.len() + lacking - production.right.len());
        let Some(piece) = self.build(id, &taken) else { return };
        let piece = self.intern(piece);
        let below = match (reading.stack.last(), taken.first()) {
            (Some(&(top, _)), _) => BTreeSet::from([top]),
            (None, Some(&(first, _))) => {
                (0..=lacking).fold(BTreeSet::from([first]), |states, _| {
                    states.iter().flat_map(|state| &self.sources[state.index()]).copied().collect()
                })
            }
            (None, None) => return,
        };
        let targets = below.into_iter().filter_map(|state| self.state(state).goto(production.left));
        for state in BTreeSet::from_iter(targets) {
            self.push(reading.clone(), state, piece);
        }
    }

    /// What a production makes of its symbols, unless it has a run and no list.
    fn build(&self, id: ProductionId, taken: &[(StateId, PieceId)]) -> Option<Piece> {
        let production = &self.tables.parser.productions[id.index()];
        let pieces = || taken.iter().map(|&(_, piece)| &self.pieces[piece]);
        let mut piece = Piece {
            shapes: pieces().flat_map(|piece| piece.shapes.iter().cloned()).collect(),
            has_loose_run: pieces().any(|piece| piece.has_loose_run),
            is_several: false,
        };
        let kind = match production.builds {
            Builds::Node { kind } => kind,
            Builds::Brackets { position } => {
                let lacking = production.right.len() - taken.len();
                return pieces().nth(usize::from(position).checked_sub(lacking)?).cloned();
            }
            Builds::Nothing => return pieces().next().cloned(),
            Builds::Hidden | Builds::Hook { .. } => return Some(piece),
        };
        let separators = self.language.forms().separators(self.tables, kind);
        piece.has_loose_run &= separators.is_none();
        if piece.shapes.len() <= 1 {
            return Some(piece);
        } else if piece.has_loose_run {
            return None;
        }
        if let [open, inner @ (Shape::Token(_) | Shape::Hole { .. } | Shape::Group(_)), _] =
            &piece.shapes[..]
            && self.language.forms().is_parenthesis(kind)
            && self.text_of(open) == Some("(")
        {
            return Some(Piece { shapes: vec![inner.clone()], ..piece });
        }
        let parts = self.tidied(piece.shapes, kind);
        let is_start =
            |it: &crate::tables::Start| self.tables.parser.root(it.state) == Some(production.left);
        let is_several = separators.is_some()
            && parts.iter().all(|part| self.text_of(part).is_none_or(|text| text == ";"))
            && self.tables.parser.starts.iter().any(is_start);
        Some(Piece { shapes: vec![Shape::Group(parts)], has_loose_run: false, is_several })
    }

    fn text_of(&self, shape: &Shape) -> Option<&'a str> {
        if let Shape::Token(word) = shape { Some(&self.pattern.text[word.span]) } else { None }
    }

    /// Drops a trailing comma, and gives each run the separators beside it.
    fn tidied(&self, shapes: Vec<Shape>, kind: NodeKind) -> Vec<Shape> {
        let separators = self.language.forms().separators(self.tables, kind).unwrap_or_default();
        let literal = |kind: &TokenKind| self.tables.tokens[kind.index()].literal.as_deref();
        let is_separator = |word: &Word| {
            let text = &self.pattern.text[word.span];
            text == ";" || separators.iter().any(|kind| literal(kind) == Some(text))
        };
        let mut parts: Vec<Shape> = Vec::new();
        for mut shape in shapes {
            if self.text_of(&shape).is_some_and(|text| is_closer(text.as_bytes())) {
                parts.pop_if(|last| self.text_of(last) == Some(","));
                if let Some(Shape::Run { after, .. }) = parts.last_mut() {
                    *after = None;
                }
            }
            match (parts.last_mut(), &mut shape) {
                (Some(Shape::Run { after: after @ None, .. }), Shape::Token(word))
                    if is_separator(word) =>
                {
                    *after = Some(*word);
                    continue;
                }
                (Some(Shape::Token(word)), Shape::Run { before, .. }) if is_separator(word) => {
                    *before = Some(*word);
                    parts.pop();
                }
                // After an item, each run has the separator before it, so that all can be empty.
                (Some(Shape::Run { before: Some(_), after, .. }), Shape::Run { before, .. }) => {
                    *before = after.take();
                }
                _ => {}
            }
            parts.push(shape);
        }
        parts
    }

    /// Readings that end in one state could stand in the same place. There the grammar's order
    /// decides between them, or else the pattern is ambiguous.
    fn choose(&self, whole: Vec<Reading>) -> Result<Vec<Shape>, Box<Diagnostic>> {
        let mut by_state: BTreeMap<StateId, Vec<(usize, &Shape)>> = BTreeMap::new();
        for Reading { rank, stack, .. } in &whole {
            let (state, piece) = (stack[0].0, &self.pieces[stack[0].1]);
            if !piece.is_several {
                by_state.entry(state).or_default().push((*rank, &piece.shapes[0]));
            }
        }
        let (mut winners, mut losers) = (Vec::new(), Vec::new());
        for rivals in by_state.values_mut() {
            rivals.sort_by_key(|&(rank, _)| rank);
            let (best, first) = rivals[0];
            for &(rank, other) in rivals.iter() {
                let is_alike = other.shown(self.pattern) == first.shown(self.pattern);
                if !is_alike && rank == best && !self.pattern.holes.is_empty() {
                    return Err(self.ambiguity([first, other]).into());
                }
                let side = if is_alike || rank == best { &mut winners } else { &mut losers };
                if !side.contains(other) {
                    side.push(other.clone());
                }
            }
        }
        if winners.iter().any(|shape| !losers.contains(shape)) {
            winners.retain(|shape| !losers.contains(shape));
        }
        if winners.is_empty() {
            let error =
                Diagnostic::error("bad-pattern", "a pattern is one node, and this is several");
            let help = "write what is around them too, with `$$$` for the items before and after";
            return Err(error.at(self.all()).with_help(help).into());
        }
        // Each hole that could be a literal would double the shapes to try.
        let is_covered = |shape: &Shape| winners.iter().any(|it| it != shape && it.covers(shape));
        Ok(winners.iter().filter(|shape| !is_covered(shape)).cloned().collect())
    }

    fn all(&self) -> Span {
        self.pattern.as_written(Span::new(0, self.pattern.text.trim_end().len()))
    }

    fn ambiguity(&self, [one, other]: [&Shape; 2]) -> Diagnostic {
        Diagnostic::error("ambiguous-pattern", "this pattern can be read in two ways")
            .at(self.all())
            .with_note(format!("one reading: {}", one.shown(self.pattern)))
            .with_note(format!("another:     {}", other.shown(self.pattern)))
            .with_help("add brackets, or write a token in the place of a hole")
    }

    /// The error for a pattern that no reading follows past `place`.
    fn failure(&mut self, place: PlaceId) -> Diagnostic {
        let error = |message: &str| Diagnostic::error("bad-pattern", message);
        if let Some(lexical) = self.lattice.failure(place) {
            let span = lexical.location.map_or(Span::at(0), |at| at.span);
            let mut error = error(&lexical.message).at(self.pattern.as_written(span));
            if self.pattern.holes.iter().any(|hole| hole.span.start > span.start) {
                error.help =
                    Some(r"a hole cannot be inside a token; for a dollar, write `\$`".into());
            }
            return error;
        }
        match self.lattice.next_written(place).filter(|edge| edge.item != Item::End) {
            Some(Edge { span, .. }) => {
                let found = quoted(self.pattern.text[span].as_bytes());
                error(&format!("{found} cannot come here in a pattern"))
                    .at(self.pattern.as_written(span))
            }
            None if self.pattern.text.trim().is_empty() => error("the pattern is empty"),
            None if self.pattern.holes.iter().any(|hole| hole.is_run) => {
                let error = error("this pattern is no whole node of the language").at(self.all());
                error.with_note("a run such as `$$$XS` can stand only among the items of a list")
            }
            None => error("this pattern is no whole node of the language").at(self.all()),
        }
    }
}
