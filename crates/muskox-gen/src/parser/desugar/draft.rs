//! The expanded grammar, before its useless parts are dropped and the rest is numbered.

use muskox_runtime::tables::{Builds, NodeKind, NonterminalId, ProductionId, Symbol};

use super::rows::{Row, Slot, ViewId};
use crate::model::markers::{Marker, Role};
use crate::model::syntax::{Nonterminal, Production, Syntax};
use crate::model::{Grammar, Name};

/// Every id in here is provisional, until [`Draft::number`].
#[derive(Default)]
pub struct Draft {
    pub nonterminals: Vec<Nonterminal>,
    /// One for each nonterminal.
    pub roles: Vec<Role>,
    pub productions: Vec<Production>,
    /// Indexed by `RuleId`. A helper has none.
    pub rule_nonterminals: Vec<Option<NonterminalId>>,
    pub nodes: Vec<DraftNode>,
    /// Indexed by [`ViewId`].
    pub views: Vec<View>,
    /// Indexed by `LabelId`.
    pub labels: Vec<String>,
}

pub struct DraftNode {
    pub name: Name,
    pub docs: Vec<String>,
    pub view: ViewId,
}

/// Productions, each with a label for every symbol.
pub type View = Vec<(ProductionId, Row)>;

/// For each provisional id, the final one, unless the thing is dropped.
pub struct Numbering {
    pub nonterminals: Vec<Option<NonterminalId>>,
    pub productions: Vec<Option<ProductionId>>,
    pub nodes: Vec<Option<NodeKind>>,
}

impl Draft {
    /// The nonterminals of the grammar's starts.
    pub fn starts(&self, grammar: &Grammar) -> impl Iterator<Item = NonterminalId> {
        grammar.starts.iter().filter_map(|rule| self.rule_nonterminals[rule.index()])
    }

    /// Whether a symbol is a node or a choice, not a token or something hidden.
    pub fn is_rule(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Nonterminal { id } if self.nonterminals[id.index()].rule.is_some())
    }

    /// The slots of `row` that are no markers.
    pub fn unmarked<'r>(&self, row: &'r [Slot]) -> impl Iterator<Item = &'r Slot> {
        row.iter().filter(|slot| self.marker(slot).is_none())
    }

    pub fn marker(&self, slot: &Slot) -> Option<&Marker> {
        let Symbol::Nonterminal { id } = slot.symbol else { return None };
        if let Role::Marker(marker) = &self.roles[id.index()] { Some(marker) } else { None }
    }

    /// Every slot of `view` and of the views inside it, in the order of writing.
    pub fn slots_within(&self, view: ViewId) -> Vec<&Slot> {
        let slots = |view: ViewId| self.views[view.index()].iter().flat_map(|(_, row)| row).rev();
        let mut seen = std::collections::HashSet::from([view]);
        let mut pending: Vec<_> = slots(view).collect();
        let mut found = Vec::new();
        while let Some(slot) = pending.pop() {
            found.push(slot);
            pending.extend(slot.view.filter(|&it| seen.insert(it)).into_iter().flat_map(slots));
        }
        found
    }

    /// Keeps the `live` productions and what they use, and puts them in the order of writing.
    pub fn number(&self, grammar: &Grammar, live: &[bool]) -> (Syntax, Numbering) {
        let mut order: Vec<usize> = (0..live.len()).filter(|&index| live[index]).collect();
        order.sort_by_key(|&index| self.productions[index].written_in);
        if grammar.options.conflicts.has_default_winner() {
            // The earlier alternative wins a conflict, and those of one rule may be scattered.
            // Sorting by the end puts a mid-rule action before the alternative that holds it.
            order.sort_by_key(|&index| {
                let (rule, alternative) = self.productions[index].written_in;
                let origin = grammar.rules[rule.index()].alternatives[alternative].origin;
                (origin.source, origin.span.end)
            });
        }

        let mut productions = vec![None; live.len()];
        let mut has_production = vec![false; self.nonterminals.len()];
        let mut is_built = vec![false; self.nodes.len()];
        for (number, &index) in order.iter().enumerate() {
            productions[index] = Some(ProductionId::new(number));
            has_production[self.productions[index].left.index()] = true;
            if let Builds::Node { kind } = self.productions[index].builds {
                is_built[kind.index()] = true;
            }
        }
        let nonterminals = number_kept(&has_production, NonterminalId::new);
        let nodes = number_kept(&is_built, NodeKind::new);

        let renamed = |id: NonterminalId| nonterminals[id.index()].expect("it is in use");
        let renumbered = |&index: &usize| {
            let mut production: Production = self.productions[index].clone();
            production.left = renamed(production.left);
            for used in &mut production.right {
                if let Symbol::Nonterminal { id } = &mut used.symbol {
                    *id = renamed(*id);
                }
            }
            if let Builds::Node { kind } = &mut production.builds {
                *kind = nodes[kind.index()].expect("this production builds it");
            }
            production
        };
        let kept = self.nonterminals.iter().zip(has_production).filter(|&(_, is_kept)| is_kept);
        let syntax = Syntax {
            variants: Vec::new(),
            splits: Vec::new(),
            nonterminals: kept.map(|(nonterminal, _)| nonterminal.clone()).collect(),
            productions: order.iter().map(renumbered).collect(),
            starts: self.starts(grammar).map(renamed).collect(),
        };
        (syntax, Numbering { nonterminals, productions, nodes })
    }
}

/// Consecutive ids for the things that are kept.
pub fn number_kept<Id>(is_kept: &[bool], id: fn(usize) -> Id) -> Vec<Option<Id>> {
    let mut numbers = 0..;
    is_kept.iter().map(|&is_kept| if is_kept { numbers.next().map(id) } else { None }).collect()
}
