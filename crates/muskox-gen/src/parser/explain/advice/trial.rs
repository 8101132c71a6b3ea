//! Tries an edit: makes it in the grammar's text, reads that again, and builds the table.
//!
//! An edit passes if its cause is gone, and every conflict that is left was there before.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use muskox_runtime::source::Location;
use muskox_runtime::tables::{Action, NonterminalId, TokenKind};

use super::allowance::Allowance;
use super::recognize::{Recognizer, Sentence};
use crate::model::syntax::Syntax;
use crate::model::{Associativity, Grammar, Method, Precedence, RuleId};
use crate::parser::construct::{construct, with_safe_defaults};
use crate::parser::explain::causes::{Cause, Clash};
use crate::parser::faults;
use crate::parser::lr::budget::Budget;
use crate::parser::lr::items::Items;
use crate::parser::resolve::{Conflict, Table};

/// The steps for reading one byte of a grammar, and for a trial however small.
const STEPS_FOR_A_BYTE: usize = 40;
const STEPS_FOR_A_TRIAL: usize = 200_000;

/// New text for a place in the grammar.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Replacement {
    pub place: Location,
    pub text: String,
}

/// The files that a grammar was read from.
pub(crate) trait GrammarText {
    /// How many bytes they have.
    fn size(&self) -> usize;

    fn at(&self, place: Location) -> &str;

    /// The grammar with these replacements, which are sorted. `None` if it then has an error.
    fn read_with(&self, edit: &[Replacement]) -> Option<(Grammar, Syntax)>;
}

/// Two rival actions in terms that an edit leaves alone: the token's name, and the alternative that
/// each ends. A shift ends none.
type Rivalry = (String, [Option<(RuleId, usize)>; 2]);

fn rivalries<'c>(
    grammar: &Grammar,
    syntax: &Syntax,
    conflicts: impl IntoIterator<Item = &'c Conflict>,
) -> BTreeSet<Rivalry> {
    let ended = |action: Action| match action {
        Action::Reduce { production } => Some(syntax.productions[production.index()].written_in),
        _ => None,
    };
    let mut rivalries = BTreeSet::new();
    for Conflict { token, actions, .. } in conflicts {
        let name = &grammar.tokens[token.index()].info.name;
        // These are the pairs that are reported, so any other would be news to the user.
        for &later in &actions[1..] {
            let mut pair = [ended(actions[0]), ended(later)];
            pair.sort_unstable();
            rivalries.insert((name.clone(), pair));
        }
    }
    rivalries
}

/// A changed grammar, and its table.
pub struct Trial {
    grammar: Grammar,
    syntax: Syntax,
    table: Table,
    rivalries: BTreeSet<Rivalry>,
}

impl Trial {
    /// Whether it is free of the faults that are sought once a table has no conflicts.
    fn is_sound(&self) -> bool {
        let items = Items::new(&self.syntax, self.grammar.tokens.len());
        !self.table.conflicts.is_empty()
            || with_safe_defaults(&self.grammar, &items, &self.table).is_ok_and(|states| {
                faults::of_table(&self.grammar, &items, &self.table, &states).is_none()
            })
    }

    /// Those of the `original`'s sentences that it refuses. `None` if that is not known.
    pub fn lost<'s>(
        &self,
        original: &Grammar,
        allowance: &Allowance,
        sentences: impl Iterator<Item = &'s Sentence>,
    ) -> Option<Vec<&'s Sentence>> {
        let items = Items::new(&self.syntax, self.grammar.tokens.len());
        let recognizer = Recognizer { items: &items, table: &self.table, allowance };
        // Literals are numbered by their first use, which an edit can move.
        let kinds = self.grammar.tokens.iter().enumerate();
        let kinds: BTreeMap<_, _> =
            kinds.map(|(at, it)| (&it.info.name, TokenKind::new(at))).collect();
        let kind = |it: &TokenKind| kinds.get(&original.tokens[it.index()].info.name).copied();
        let mut lost = Vec::new();
        for sentence in sentences {
            let tokens = sentence.tokens.iter().map(kind).collect::<Option<_>>()?;
            if !recognizer.accepts(&Sentence { start: sentence.start, tokens }, &HashSet::new())? {
                lost.push(sentence);
            }
        }
        Some(lost)
    }
}

pub struct Trials<'a> {
    grammar: &'a Grammar,
    syntax: &'a Syntax,
    table: &'a Table,
    text: &'a dyn GrammarText,
    rivalries: BTreeSet<Rivalry>,
    /// One edit often ends several causes.
    tried: BTreeMap<Vec<Replacement>, Option<Rc<Trial>>>,
    allowance: &'a Allowance,
}

impl<'a> Trials<'a> {
    pub fn new(
        grammar: &'a Grammar,
        syntax: &'a Syntax,
        table: &'a Table,
        text: &'a dyn GrammarText,
        allowance: &'a Allowance,
    ) -> Self {
        let rivalries = rivalries(grammar, syntax, &table.conflicts);
        let tried = BTreeMap::new();
        Trials { grammar, syntax, table, text, rivalries, tried, allowance }
    }

    /// The grammar after an edit, if that ends `cause` and brings no new fault.
    pub fn of_edit(&mut self, edit: &[Replacement], cause: &Cause) -> Option<Rc<Trial>> {
        if !self.tried.contains_key(edit) {
            let is_affordable =
                self.allowance.spend(STEPS_FOR_A_TRIAL + STEPS_FOR_A_BYTE * self.text.size());
            let read = is_affordable.then(|| self.text.read_with(edit)).flatten();
            let trial = read.and_then(|(grammar, syntax)| self.build(grammar, syntax));
            let trial = trial.filter(|it| it.rivalries.is_subset(&self.rivalries) && it.is_sound());
            self.tried.insert(edit.to_vec(), trial.map(Rc::new));
        }
        self.tried[edit].clone().filter(|trial| self.ends(trial, cause))
    }

    /// Whether `cause` ends if all the alternatives of `rule` have one level. `None` if not known.
    pub fn of_levels(&self, rule: NonterminalId, cause: &Cause) -> Option<bool> {
        let associativity = Some(Associativity::Left);
        let level = Precedence { level: 0, associativity, origin: Location::default() };
        let mut syntax = self.syntax.clone();
        let is_own = |id: NonterminalId| self.syntax.original(id) == self.syntax.original(rule);
        for production in syntax.productions.iter_mut().filter(|it| is_own(it.left)) {
            production.precedence = Some(level);
        }
        let is_affordable = self.allowance.spend(STEPS_FOR_A_TRIAL);
        let trial = is_affordable.then(|| self.build(self.grammar.clone(), syntax))??;
        Some(self.ends(&trial, cause))
    }

    fn build(&self, mut grammar: Grammar, syntax: Syntax) -> Option<Trial> {
        if self.table.is_merged {
            grammar.options.method = Method::Lalr;
        }
        let budget = Budget::new(&syntax, grammar.tokens.len());
        budget.limit_to(self.allowance.left());
        let table = budget.spend_on_items(&syntax).and_then(|()| {
            construct(&grammar, &Items::new(&syntax, grammar.tokens.len()), &budget)
        });
        self.allowance.spend(budget.spent());
        let table = table.ok()?;
        let rivalries = rivalries(&grammar, &syntax, &table.conflicts);
        Some(Trial { grammar, syntax, table, rivalries })
    }

    fn ends(&self, trial: &Trial, cause: &Cause) -> bool {
        let pair = |clash: &Clash| Conflict {
            actions: clash.sides.iter().map(|side| side.action).collect(),
            ..self.table.conflicts[clash.conflict].clone()
        };
        let own: Vec<Conflict> = cause.clashes.iter().map(pair).collect();
        rivalries(self.grammar, self.syntax, &own).is_disjoint(&trial.rivalries)
    }
}
