//! Proposes edits that might end a cause. They are guesses, and none is shown before it is tried.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, StateId, Symbol, TokenKind};

use super::evidence::Evidence;
use super::trial::{GrammarText, Replacement};
use super::witness::Witness;
use crate::model::syntax::{Production, Use};
use crate::model::{Grammar, Rule, Term, TermKind};
use crate::parser::explain::causes::Cause;
use crate::parser::explain::readings::written_name;
use crate::parser::explain::uses::{self, Depth, holds};
use crate::parser::lr::items::{Item, ItemId, Items};
use crate::parser::resolve::Table;

/// How many edits of one kind are worth a trial.
const MOST_OF_A_KIND: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Greedy,
    /// The first item of a list is written before the list.
    FirstItem,
    SameLine,
    /// `without` or `not_first`
    Without,
    Split,
}

/// The replacements of one edit, sorted. They do not overlap.
pub type Edit = Vec<Replacement>;

/// A symbol that rules of one side begin with.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Opener {
    /// How many symbols before the conflict it can stand.
    reach: usize,
    places: BTreeSet<Location>,
    side: usize,
    symbol: Symbol,
}

pub struct Remedies<'a> {
    pub grammar: &'a Grammar,
    pub items: &'a Items<'a>,
    pub table: &'a Table,
    pub text: &'a dyn GrammarText,
    pub cause: &'a Cause,
    pub evidence: &'a [Evidence; 2],
    pub is_ambiguous: bool,
}

impl Remedies<'_> {
    /// The smallest first.
    pub fn with(&self, device: Device) -> Vec<Edit> {
        let clash = &self.cause.clashes[0];
        let mut edits = match device {
            Device::Greedy if clash.yields_to_greed => self.marks(0, |it| format!("greedy {it}")),
            Device::SameLine if self.is_matter_of_lines() => {
                self.marks(0, |it| format!("same_line({it})"))
            }
            Device::Greedy | Device::SameLine => Vec::new(),
            Device::FirstItem => self.first_items(),
            Device::Without => [self.first_bars(), self.bars(0, 1), self.bars(1, 0)].concat(),
            Device::Split => self.splits(),
        };
        let mut seen = BTreeSet::new();
        edits.retain(|edit| !edit.is_empty() && seen.insert(edit.clone()));
        edits.sort_by_key(Vec::len);
        edits.truncate(MOST_OF_A_KIND);
        edits
    }

    fn rewrite(&self, places: BTreeSet<Location>, write: impl Fn(&str) -> String) -> Edit {
        let is_outermost =
            |&place: &Location| places.iter().all(|&it| it == place || !holds(it, place));
        let places = places.iter().copied().filter(is_outermost);
        places.map(|place| Replacement { place, text: write(self.text.at(place)) }).collect()
    }

    /// The kernel items on whose behalf a side's token is shifted in the end, with its terminal.
    fn takers(&self, side: usize) -> BTreeSet<(ItemId, TokenKind)> {
        let sides = self.cause.clashes.iter().map(|clash| (clash.state, &clash.sides[side]));
        let shifts = sides.filter(|(_, side)| matches!(side.action, Action::Shift { .. }));
        let witnessed = self.evidence[side].witnesses.iter().map(|it| (it.taker, it.terminal));
        let takers = |(state, terminal): (StateId, TokenKind)| {
            let kernel = self.table.kernels[state.index()].iter();
            let taking = kernel.filter(move |&&item| self.items.can_begin_with(item, terminal));
            taking.map(move |&item| (item, terminal))
        };
        shifts
            .map(|(state, side)| (state, side.terminal))
            .chain(witnessed)
            .flat_map(takers)
            .collect()
    }

    /// Marks the token wherever a side reads it, or else the elements that begin with it.
    fn marks(&self, side: usize, write: impl Fn(&str) -> String) -> Vec<Edit> {
        let takers = self.takers(side);
        let places = |depth| {
            takers
                .iter()
                .flat_map(move |&(item, terminal)| uses::of(self.items, item, terminal, depth))
        };
        [Depth::Token, Depth::Element].map(|it| self.rewrite(places(it).collect(), &write)).into()
    }

    fn splits(&self) -> Vec<Edit> {
        let split = |text: &str| format!("split({text})");
        // Operators on different levels need a terminal for each, so one of them is marked alone.
        if self.cause.clashes[0].operators_of.is_some() && !self.cause.clashes[0].follows_rule {
            let alone = |(item, terminal)| {
                self.rewrite(uses::of(self.items, item, terminal, Depth::Element), split)
            };
            return self.takers(0).into_iter().map(alone).collect();
        }
        // The marked side wins a tie, so a side that has no texts of its own needs the mark.
        let is_own = |side: usize| self.evidence[side].has_own_text;
        let may_mark = |side: &usize| !is_own(*side) || is_own(1 - side);
        // Nor does a mark say anything of a tie if both sides read it.
        let is_shared = !self.takers(0).is_disjoint(&self.takers(1));
        let is_shift = matches!(self.cause.clashes[0].sides[0].action, Action::Shift { .. });
        let tells = |side: &usize| !(self.is_ambiguous && is_shared) || *side == 0 && is_shift;
        let tokens = (0..2).filter(may_mark).filter(tells).flat_map(|side| self.marks(side, split));
        let openers = self.openers().into_iter().filter(|opener| may_mark(&opener.side));
        tokens.chain(openers.map(|opener| self.rewrite(opener.places, split))).collect()
    }

    /// The rules that one side has open and the other never has, the innermost first.
    fn own_rules(&self, side: usize) -> Vec<(&Production, usize)> {
        let open = |side: usize| {
            let items = self.evidence[side].witnesses.iter().flat_map(|it| &it.open);
            items.filter_map(|item| Some((self.production(item)?, item.dot)))
        };
        let others: BTreeSet<_> = open(1 - side).map(|(it, dot)| (it.origin, dot)).collect();
        open(side).filter(|(it, dot)| !others.contains(&(it.origin, *dot))).collect()
    }

    fn production(&self, item: &Item) -> Option<&Production> {
        item.production.map(|id| &self.items.syntax.productions[id.index()])
    }

    fn is_named(&self, symbol: Symbol) -> bool {
        let nonterminals = &self.items.syntax.nonterminals;
        matches!(symbol, Symbol::Nonterminal { id } if nonterminals[id.index()].rule.is_some())
    }

    fn is_in_rule(&self, production: &Production) -> bool {
        self.is_named(Symbol::Nonterminal { id: production.left })
    }

    /// The first elements of one side's rules, where the other side has a rule that begins alike.
    /// The readings part there, so one mark can stand for many on later tokens.
    fn openers(&self) -> Vec<Opener> {
        let mut openers: BTreeMap<(usize, Symbol), Opener> = BTreeMap::new();
        for side in 0..2 {
            for (production, dot) in self.own_rules(side) {
                if dot > 0 && self.is_in_rule(production) {
                    let Use { symbol, origin, .. } = production.right[0];
                    let new = Opener { reach: dot, places: BTreeSet::new(), side, symbol };
                    let opener = openers.entry((side, symbol)).or_insert(new);
                    opener.reach = dot.max(opener.reach);
                    opener.places.insert(origin);
                }
            }
        }
        let shared = openers.values().filter(|it| openers.contains_key(&(1 - it.side, it.symbol)));
        let mut shared: Vec<Opener> = shared.cloned().collect();
        // The outer rule is the one that users think of, and the later is the likelier newcomer.
        shared.sort_by(|a, b| b.cmp(a));
        shared
    }

    /// Bars a token that both sides begin with from the first element of a rule around one of them.
    fn first_bars(&self) -> Vec<Edit> {
        let bar = |Opener { side, symbol, .. }| {
            let Symbol::Token { kind } = symbol else { return None };
            let (outer, _) = self.own_rules(side).into_iter().find(|&(it, dot)| {
                let first = it.right.first().map(|used| used.symbol);
                dot == 1
                    && it.right.len() > 1
                    && first != Some(Symbol::Nonterminal { id: it.left })
                    && first.is_some_and(|first| self.is_named(first))
            })?;
            let name = &self.grammar.tokens[self.items.kind(kind).index()].info.name;
            let place = BTreeSet::from([outer.right[0].origin]);
            Some(self.rewrite(place, |text| format!("not_first({text}, {name})")))
        };
        self.openers().into_iter().filter_map(bar).collect()
    }

    /// Bars the node that one side builds from an operand of a rule that the other side has open.
    fn bars(&self, barred: usize, kept: usize) -> Vec<Edit> {
        let mut nodes = self.own_rules(barred).into_iter();
        let Some((node, dot)) = nodes.find(|(it, _)| self.is_in_rule(it) && it.right.len() > 1)
        else {
            return Vec::new();
        };
        let name = match node.right[1].symbol {
            Symbol::Token { kind } if dot == 1 && self.is_named(node.right[0].symbol) => {
                &self.grammar.tokens[self.items.kind(kind).index()].info.name
            }
            _ => written_name(self.grammar, node),
        };
        let witnesses = |side: usize| &self.evidence[side].witnesses;
        let rivals: Vec<&Item> = witnesses(barred).iter().filter_map(Witness::continued).collect();
        let mut operands = Vec::new();
        for witness in witnesses(kept) {
            // A rule that takes the token on both sides is no place to tell them apart.
            let continued = witness.continued().filter(|item| !rivals.contains(item));
            for item in continued.into_iter().chain(witness.ended()) {
                let Some(Production { right, .. }) = self.production(item) else { continue };
                let operand = right[..item.dot].iter().rfind(|used| self.is_named(used.symbol));
                operands.extend(operand.filter(|_| right.len() > 1).map(|used| used.origin));
            }
        }
        let each = operands.iter().map(|&place| BTreeSet::from([place]));
        let places = each.chain([operands.iter().copied().collect()]);
        places.map(|it| self.rewrite(it, |text| format!("without({text}, {name})"))).collect()
    }

    /// Whether the token may begin the next item of a list that has nothing between its items.
    fn is_matter_of_lines(&self) -> bool {
        let begins_item = |&(item, _): &(ItemId, TokenKind)| {
            self.items.production(item).is_some_and(|it| {
                let list = Symbol::Nonterminal { id: it.left };
                !self.is_named(list)
                    && self.items.previous(item) == Some(list)
                    && self.items.get(item).next.is_some_and(|next| self.is_named(next))
            })
        };
        matches!(self.cause.clashes[0].sides[0].action, Action::Shift { .. })
            && self.takers(1).iter().any(begins_item)
            && self.grammar.skips_line_breaks()
    }

    /// Writes out the first item of each list that a side ends after that item.
    fn first_items(&self) -> Vec<Edit> {
        let lists = |side: usize| {
            let list = self.cause.clashes[0].sides[side].begun_list(self.items)?;
            let users = |witness: &Witness| {
                let mut open = witness.open.iter().filter_map(|item| self.production(item));
                open.find(|it| it.left != list).map(|it| it.right.clone()).unwrap_or_default()
            };
            let uses = self.evidence[side].witnesses.iter().flat_map(users);
            let uses = uses.filter(|used| used.symbol == Symbol::Nonterminal { id: list });
            let edit: BTreeSet<_> = uses.filter_map(|used| self.written_out(used.origin)).collect();
            Some(Edit::from_iter(edit))
        };
        (0..2).filter_map(lists).collect()
    }

    fn written_out(&self, place: Location) -> Option<Replacement> {
        let terms = || self.grammar.rules.iter().flat_map(Rule::terms);
        let list = terms().find(|term| term.origin == place)?;
        let TermKind::List { term, separator, may_be_empty } = &list.kind else { return None };
        let labels =
            |outer: &&Term| matches!(&outer.kind, TermKind::Label(_, it) if it.origin == place);
        let mut item = self.text.at(term.origin).to_owned();
        // A label on the list covers its items, and not its separators.
        let labelled = terms().find(labels);
        if let Some(Term { kind: TermKind::Label(label, _), .. }) = labelled {
            item = format!("{}:{item}", label.text);
        }
        let items = match separator {
            Some(separator) => format!("{item} ({} {item})*", self.text.at(separator.origin)),
            None => format!("{item} {item}*"),
        };
        let text = if *may_be_empty { format!("({items})?") } else { format!("({items})") };
        Some(Replacement { place: labelled.unwrap_or(list).origin, text })
    }
}
