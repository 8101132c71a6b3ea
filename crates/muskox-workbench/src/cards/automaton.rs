//! The parser's states as numbers, from which `views/states.js` makes their cards.
//!
//! A symbol is an index into `symbols`, where the tokens and their variants come before the
//! nonterminals.

use std::collections::BTreeMap;

use muskox_gen::model::Mark;
use muskox_gen::parser::{Conflict, Item};
use muskox_runtime::tables::{self, Action, Condition, Symbol, TokenKind, Variant};
use serde::Serialize;

use super::card::Piece;
use super::stages::Stages;

/// States that shift hundreds of keywords differ in a few, so runs of this many tokens are shared.
const RUN: usize = 16;

#[derive(Serialize)]
pub struct Automaton {
    symbols: Vec<Piece>,
    /// Each its left side and then its right. Those of the start rules come last, and have no left.
    productions: Vec<(Option<usize>, Vec<usize>)>,
    /// Each some symbols, with what is done on each and to what.
    runs: Vec<Vec<Move>>,
    states: Vec<State>,
}

type Move = (usize, &'static str, usize);

#[derive(Serialize)]
struct State {
    /// Each a production and the place of the dot.
    items: Vec<(usize, usize)>,
    runs: Vec<usize>,
    otherwise: Option<usize>,
    conflicts: Vec<usize>,
    /// The actions of its conflicts that it does not take.
    lost: Vec<Move>,
}

impl Automaton {
    pub fn new(stages: &Stages<'_>) -> Self {
        let Stages { grammar, syntax, parser, .. } = stages;
        let number = |symbol| match symbol {
            Symbol::Token { kind } => kind.index(),
            Symbol::Nonterminal { id } => grammar.tokens.len() + syntax.variants.len() + id.index(),
        };
        let of_rule = |id| number(Symbol::Nonterminal { id });
        let tokens =
            (0..grammar.tokens.len()).map(|index| stages.token_link(TokenKind::new(index)));
        let variants = syntax.variants.iter().map(|variant| marked_token(stages, variant));
        let nonterminals = syntax.nonterminals.iter().map(|it| match it.rule {
            Some(rule) => Piece::link(&it.name, "rules", rule.index()),
            None => Piece::text(&it.name),
        });
        let own = syntax.productions.iter().map(|it| {
            (Some(of_rule(it.left)), it.right.iter().map(|used| number(used.symbol)).collect())
        });
        let starts =
            syntax.starts.iter().map(|&id| (None, vec![of_rule(id), TokenKind::END.index()]));

        // The first states are those of the starts, and only they lead to a start's second item.
        let start_of = |state: usize| {
            let leads_here = |(index, &id): (usize, _)| {
                let next = parser.states.get(index).and_then(|it| it.goto(id));
                index == state || next.is_some_and(|next| next.index() == state)
            };
            syntax.productions.len()
                + syntax.starts.iter().enumerate().position(leads_here).unwrap_or(0)
        };
        let mut runs = BTreeMap::new();
        let states = parser.states.iter().zip(&parser.kernels).enumerate();
        let mut states = Vec::from_iter(states.map(|(index, (state, kernel))| {
            let mut actions = [&state.actions[..], &state.splits].concat();
            actions.sort_by_key(|&(kind, _)| kind);
            let actions = actions.iter().map(|&(kind, action)| as_move(kind, action));
            let gotos = state.gotos.iter().map(|&(id, state)| (of_rule(id), "goto", state.index()));
            let moves: Vec<Move> = actions.chain(gotos).collect();
            let share = |run: &[Move]| {
                let next = runs.len();
                *runs.entry(run.to_vec()).or_insert(next)
            };
            let item = |it: &Item| {
                (it.production.map_or_else(|| start_of(index), |id| id.index()), it.dot)
            };
            State {
                items: kernel.iter().map(item).collect(),
                runs: moves.chunk_by(|a, b| a.0 / RUN == b.0 / RUN).map(share).collect(),
                otherwise: state.otherwise.map(|production| production.index()),
                conflicts: Vec::new(),
                lost: Vec::new(),
            }
        }));
        for (index, explanation) in parser.explanations.iter().enumerate() {
            for &conflict in &explanation.conflicts {
                let state = states.get_mut(parser.conflicts[conflict].state.index());
                if let Some(state) = state.filter(|it| it.conflicts.last() != Some(&index)) {
                    state.conflicts.push(index);
                }
            }
        }
        for conflict in &parser.conflicts {
            let index = conflict.state.index();
            if let Some(state) = states.get_mut(index) {
                state.lost.extend(lost_moves(conflict, &parser.states[index]));
            }
        }
        let mut runs = Vec::from_iter(runs);
        runs.sort_by_key(|&(_, index)| index);
        Automaton {
            symbols: tokens.chain(variants).chain(nonterminals).collect(),
            productions: own.chain(starts).collect(),
            runs: runs.into_iter().map(|(run, _)| run).collect(),
            states,
        }
    }
}

fn as_move(terminal: TokenKind, action: Action) -> Move {
    match action {
        Action::Shift { state } => (terminal.index(), "shift", state.index()),
        Action::Reduce { production } => (terminal.index(), "reduce", production.index()),
        Action::Accept => (terminal.index(), "accept", 0),
        Action::Error => (terminal.index(), "error", 0),
    }
}

fn lost_moves(conflict: &Conflict, state: &tables::State) -> impl Iterator<Item = Move> {
    let taken = |terminal: TokenKind| {
        let listed = state.actions.iter().find(|&&(other, _)| other == terminal);
        let otherwise = state.otherwise.map(|production| Action::Reduce { production });
        listed.map(|&(_, action)| action).or(otherwise)
    };
    let contenders = conflict.terminals.iter().copied().zip(conflict.actions.iter().copied());
    contenders
        .filter(move |&(terminal, action)| taken(terminal) != Some(action))
        .map(|(terminal, action)| as_move(terminal, action))
}

/// A variant as a grammar would write it, linked to its token.
fn marked_token(stages: &Stages<'_>, variant: &Variant) -> Piece {
    let Piece(name, target) = stages.token_link(variant.kind);
    let condition = variant.condition.map(|condition| match condition {
        Condition::SameLine => Mark::SameLine,
        Condition::Touching => Mark::Touching,
    });
    let marks = condition.into_iter().chain(variant.split.map(|_| Mark::Split));
    Piece(marks.fold(name, |inner, mark| format!("{}({inner})", mark.word())), target)
}
