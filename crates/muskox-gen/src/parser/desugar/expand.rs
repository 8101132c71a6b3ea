//! Expands the elements of a rule into rows, and makes the hidden nonterminals that they need.

use std::collections::{HashMap, VecDeque};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Builds, HookId, NonterminalId, ProductionId, Symbol};

use super::draft::Draft;
use super::exclusions::Exclusions;
use super::report::covers_nothing;
use super::report::{Failed, Outcome, Report};
use super::rows::{Cover, LabelId, Row, RowShape, Slot, ViewId, open_slots, shape, shapes};
use crate::model::markers::{Marker, Role};
use crate::model::syntax::{Nonterminal, Production, Use};
use crate::model::{Grammar, Name, Precedence, RuleId, Term, TermKind};

/// The most nonterminals. Each needs a state, so the parser's table could not hold more.
pub const RULE_LIMIT: usize = 16_384;
/// The most productions, and the most symbols in one. It leaves ids for the LR pass's own.
pub const COUNT_LIMIT: usize = 60_000;
/// The most symbols that expansion may write, those of intermediate results included.
const WORK_LIMIT: usize = 4_000_000;
/// The deepest that groups and helpers may lie inside one another.
const DEPTH_LIMIT: usize = 200;
/// The most distinct uses of recursive helpers.
const INSTANCE_LIMIT: usize = 2_000;
/// The longest name that a hidden nonterminal is given, in characters.
const LONGEST_NAME: usize = 60;

/// What makes two hidden nonterminals the same.
#[derive(PartialEq, Eq, Hash)]
enum Hidden {
    Hook(HookId),
    Part(Vec<RowShape>),
    List { terms: Vec<RowShape>, separators: Vec<RowShape> },
    Helper(RuleId, Vec<Vec<RowShape>>),
    Marker(Marker),
}

impl Hidden {
    fn role(&self) -> Role {
        match self {
            Hidden::Hook(_) => Role::Hook,
            Hidden::Part(_) => Role::Part,
            Hidden::Helper(..) => Role::Helper,
            Hidden::List { .. } => Role::List,
            Hidden::Marker(marker) => Role::Marker(marker.clone()),
        }
    }
}

/// A use of a shared or recursive helper, whose alternatives are yet to be expanded.
struct Instance {
    rule: RuleId,
    arguments: Vec<Vec<Row>>,
    left: NonterminalId,
    view: ViewId,
}

/// What may not vanish into a hidden nonterminal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Visible {
    Nothing,
    /// Precedence applies to a use of this rule at the end...
    LastOperand(NonterminalId),
    /// ...and at the start, where the operator after it must be seen too.
    Operands(NonterminalId),
    /// The node that an alternative of a choice stands for.
    Node,
}

/// What an element is expanded in.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    /// What the enclosing helper's parameters stand for.
    pub arguments: &'a [Vec<Row>],
    pub visible: Visible,
    pub depth: usize,
}

pub struct Expander<'a> {
    pub grammar: &'a Grammar,
    pub report: &'a mut Report,
    pub draft: Draft,
    /// The alternative that is being expanded.
    pub written_in: (RuleId, usize),
    /// Indexed by `RuleId`: whether it is a helper that is `#[shared]` or recursive.
    is_shared: Vec<bool>,
    pub exclusions: Exclusions,
    work: usize,
    labels: HashMap<&'a str, LabelId>,
    hidden: HashMap<Hidden, NonterminalId>,
    hidden_productions: HashMap<NonterminalId, Vec<ProductionId>>,
    views: HashMap<(NonterminalId, Vec<Vec<Row>>), ViewId>,
    inlined: HashMap<(RuleId, Visible), Vec<Row>>,
    instance_count: usize,
    pending: VecDeque<Instance>,
}

impl<'a> Expander<'a> {
    pub fn new(grammar: &'a Grammar, is_shared: Vec<bool>, report: &'a mut Report) -> Self {
        Expander {
            grammar,
            report,
            draft: Draft::default(),
            written_in: (RuleId(0), 0),
            is_shared,
            exclusions: Exclusions::new(grammar),
            work: 0,
            labels: HashMap::new(),
            hidden: HashMap::new(),
            hidden_productions: HashMap::new(),
            views: HashMap::new(),
            inlined: HashMap::new(),
            instance_count: 0,
            pending: VecDeque::new(),
        }
    }

    pub fn term(&mut self, term: &'a Term, scope: Scope) -> Outcome<Vec<Row>> {
        if scope.depth > DEPTH_LIMIT {
            return Err(self.too_large(&format!("nests more than {DEPTH_LIMIT} levels deep")));
        }
        let scope = Scope { depth: scope.depth + 1, ..scope };
        let token = |kind| Slot::new(Symbol::Token { kind }, term.origin);
        Ok(match &term.kind {
            TermKind::Token(kind) => vec![vec![token(*kind)]],
            TermKind::Greedy(kind) => vec![vec![Slot { is_greedy: true, ..token(*kind) }]],
            TermKind::Rule(rule, arguments) => {
                let rows = self.rule(*rule, arguments, term.origin, scope)?;
                self.trace_helper(*rule, rows)?
            }
            TermKind::Parameter(index) => self.copy(&scope.arguments[*index])?,
            TermKind::Hook(hook) => vec![vec![self.hook(*hook, term.origin)?]],
            TermKind::Label(name, inner) => {
                let rows = self.term(inner, scope)?;
                self.label(name, rows)
            }
            TermKind::Group(alternatives) => {
                self.union(alternatives.iter().map(Vec::as_slice), term.origin, scope)?
            }
            TermKind::Optional(inner) => or_nothing(self.term(inner, scope)?),
            TermKind::List { term: inner, separator, may_be_empty } => {
                self.list(inner, separator.as_deref(), *may_be_empty, term.origin, scope)?
            }
            TermKind::Marked(mark, inner) => self.marked(*mark, inner, term.origin, scope)?,
            TermKind::Without(inner, excluded) => {
                self.without(inner, excluded, term.origin, scope)?
            }
            TermKind::NotFirst(inner, barred) => {
                self.not_first(inner, barred, term.origin, scope)?
            }
            TermKind::NotBefore(barred) => {
                vec![vec![self.not_before(barred, term.origin, scope)?]]
            }
            TermKind::AnyExcept(barred) => self.any_except(barred, term.origin, scope)?,
            TermKind::Mistake(message) => {
                vec![vec![self.marker(Marker::Mistake(message.clone()), term.origin)?]]
            }
        })
    }

    fn union(
        &mut self,
        alternatives: impl Iterator<Item = &'a [Term]>,
        origin: Location,
        scope: Scope,
    ) -> Outcome<Vec<Row>> {
        let mut rows = Vec::new();
        for terms in alternatives {
            rows.append(&mut self.sequence(terms, scope)?);
        }
        Ok(self.distinct(rows, origin))
    }

    fn label(&mut self, name: &'a Name, mut rows: Vec<Row>) -> Vec<Row> {
        let label = *self.labels.entry(&name.text).or_insert_with(|| {
            self.draft.labels.push(name.text.clone());
            LabelId::new(self.draft.labels.len() - 1)
        });
        if open_slots(&mut rows).next().is_none() {
            self.report.add(covers_nothing(name));
        }
        for slot in open_slots(&mut rows) {
            slot.cover = Cover::Label(label);
            slot.label_origin = name.origin;
        }
        rows
    }

    fn rule(
        &mut self,
        id: RuleId,
        arguments: &'a [Term],
        origin: Location,
        mut scope: Scope,
    ) -> Outcome<Vec<Row>> {
        if let Some(id) = self.draft.rule_nonterminals[id.index()] {
            return Ok(vec![vec![Slot::new(Symbol::Nonterminal { id }, origin)]]);
        }
        if self.is_shared[id.index()] {
            scope.visible = Visible::Nothing;
        }
        let arguments: Vec<_> =
            arguments.iter().map(|term| self.term(term, scope)).collect::<Outcome<_>>()?;
        if self.is_shared[id.index()] {
            return Ok(vec![vec![self.instance(id, arguments, origin)?]]);
        }
        if let Some(rows) = self.inlined.get(&(id, scope.visible)).cloned() {
            self.spend_on(&rows)?;
            return Ok(rows);
        }
        let rule = &self.grammar.rules[id.index()];
        let alternatives = rule.alternatives.iter().map(|it| it.terms.as_slice());
        let inside = Scope { arguments: &arguments, ..scope };
        let rows = self.union(alternatives, rule.name.origin, inside)?;
        if arguments.is_empty() {
            self.inlined.insert((id, scope.visible), rows.clone());
        }
        Ok(rows)
    }

    fn instance(
        &mut self,
        rule: RuleId,
        arguments: Vec<Vec<Row>>,
        origin: Location,
    ) -> Outcome<Slot> {
        let helper = &self.grammar.rules[rule.index()].name;
        let key = Hidden::Helper(rule, arguments.iter().map(|rows| shapes(rows)).collect());
        let left = self.hidden(key, helper.origin, |this| {
            let names: Vec<_> = arguments.iter().map(|rows| this.spell(rows)).collect();
            match names.is_empty() {
                true => helper.text.clone(),
                false => format!("{}({})", helper.text, names.join(", ")),
            }
        })?;
        let (view, is_new) = self.view(left, arguments.clone());
        if is_new {
            self.instance_count += 1;
            self.pending.push_back(Instance { rule, arguments, left, view });
        }
        if self.instance_count > INSTANCE_LIMIT {
            let fault = format!("uses recursive helpers in more than {INSTANCE_LIMIT} ways");
            return Err(self.too_large(&fault));
        }
        Ok(hidden_slot(left, view, origin))
    }

    /// Expands the shared and recursive helpers that have been used, and those that they use.
    pub fn finish_instances(&mut self) -> Outcome<()> {
        while let Some(Instance { rule, arguments, left, view }) = self.pending.pop_front() {
            let scope = Scope { arguments: &arguments, visible: Visible::Nothing, depth: 0 };
            let is_defined = self.hidden_productions.contains_key(&left);
            let mut productions = Vec::new();
            let mut all = Vec::new();
            let alternatives = &self.grammar.rules[rule.index()].alternatives;
            for (index, alternative) in alternatives.iter().enumerate() {
                self.written_in = (rule, index);
                let rows = self.sequence(&alternative.terms, scope)?;
                if !is_defined {
                    productions.append(&mut self.define(left, &rows, alternative.origin)?);
                }
                all.extend(rows);
            }
            self.hidden_productions.entry(left).or_insert(productions);
            self.fill(view, left, all);
        }
        Ok(())
    }

    fn hook(&mut self, hook: HookId, origin: Location) -> Outcome<Slot> {
        let name = format!("@{}", self.grammar.hooks[hook.index()].text);
        self.empty(Hidden::Hook(hook), name, Builds::Hook { hook }, origin)
    }

    pub fn marker(&mut self, marker: Marker, origin: Location) -> Outcome<Slot> {
        self.empty(Hidden::Marker(marker), String::new(), Builds::Hidden, origin)
    }

    /// A use of a nonterminal that reads nothing.
    fn empty(
        &mut self,
        key: Hidden,
        name: String,
        builds: Builds,
        origin: Location,
    ) -> Outcome<Slot> {
        let is_new = !self.hidden.contains_key(&key);
        let id = self.hidden(key, origin, |_| name)?;
        if is_new {
            self.production(id, &[], builds, None, origin)?;
        }
        Ok(Slot { cover: Cover::Aside, ..Slot::new(Symbol::Nonterminal { id }, origin) })
    }

    fn list(
        &mut self,
        term: &'a Term,
        separator: Option<&'a Term>,
        may_be_empty: bool,
        origin: Location,
        scope: Scope,
    ) -> Outcome<Vec<Row>> {
        let scope = Scope { visible: Visible::Nothing, ..scope };
        let mut terms = self.term(term, scope)?;
        let mut separators = match separator {
            Some(separator) => self.term(separator, scope)?,
            None => vec![Row::new()],
        };
        open_slots(&mut separators).for_each(|slot| slot.cover = Cover::Aside);
        terms = self.narrow(terms, Visible::Nothing)?;
        separators = self.narrow(separators, Visible::Nothing)?;
        terms.sort_by_cached_key(shape);
        separators.sort_by_cached_key(shape);

        let key = Hidden::List { terms: shapes(&terms), separators: shapes(&separators) };
        let left = self.hidden(key, origin, |this| match separator {
            Some(_) => format!("list1({}, {})", this.spell(&terms), this.spell(&separators)),
            None => format!("{}+", this.spell(&terms)),
        })?;
        let (view, is_new) = self.view(left, vec![terms.clone(), separators.clone()]);
        let list = vec![vec![hidden_slot(left, view, origin)]];
        // A list of one empty item already stands for the empty list.
        let needs_empty_row = may_be_empty && !terms.iter().any(Row::is_empty);
        if is_new {
            let mut before = self.product(&list, &separators)?;
            if self.exclusions.are_used {
                let item = self.marker(Marker::Item, origin)?;
                before.iter_mut().for_each(|row| row.push(item));
            }
            let mut longer = self.product(&before, &terms)?;
            terms.append(&mut longer);
            self.define_and_fill(view, left, terms, origin)?;
        }
        Ok(if needs_empty_row { or_nothing(list) } else { list })
    }

    /// One slot that stands for all of `rows`, none of which is empty.
    pub fn part(&mut self, mut rows: Vec<Row>) -> Outcome<Slot> {
        let origin = rows[0][0].origin;
        rows.sort_by_cached_key(shape);
        let left = self.hidden(Hidden::Part(shapes(&rows)), origin, |this| this.spell(&rows))?;
        let (view, is_new) = self.view(left, vec![rows.clone()]);
        if is_new {
            self.define_and_fill(view, left, rows, origin)?;
        }
        Ok(hidden_slot(left, view, origin))
    }

    fn hidden(
        &mut self,
        key: Hidden,
        origin: Location,
        name: impl FnOnce(&Self) -> String,
    ) -> Outcome<NonterminalId> {
        if let Some(&id) = self.hidden.get(&key) {
            return Ok(id);
        }
        let nonterminal = Nonterminal { name: name(self), rule: None, origin, clone_of: None };
        let id = self.nonterminal(nonterminal, key.role())?;
        self.hidden.insert(key, id);
        Ok(id)
    }

    /// The view of `left` that these labelled pieces make, and whether it is yet to be filled.
    fn view(&mut self, left: NonterminalId, pieces: Vec<Vec<Row>>) -> (ViewId, bool) {
        let next = ViewId::new(self.draft.views.len());
        let view = *self.views.entry((left, pieces)).or_insert(next);
        if view == next {
            self.draft.views.push(Vec::new());
        }
        (view, view == next)
    }

    fn define_and_fill(
        &mut self,
        view: ViewId,
        left: NonterminalId,
        rows: Vec<Row>,
        origin: Location,
    ) -> Outcome<()> {
        if !self.hidden_productions.contains_key(&left) {
            let productions = self.define(left, &rows, origin)?;
            self.hidden_productions.insert(left, productions);
        }
        self.fill(view, left, rows);
        Ok(())
    }

    fn define(
        &mut self,
        left: NonterminalId,
        rows: &[Row],
        origin: Location,
    ) -> Outcome<Vec<ProductionId>> {
        rows.iter().map(|row| self.production(left, row, Builds::Hidden, None, origin)).collect()
    }

    /// Labels never steer expansion, so every view of `left` has its rows in the same order.
    fn fill(&mut self, view: ViewId, left: NonterminalId, rows: Vec<Row>) {
        let productions = self.hidden_productions[&left].iter().copied();
        self.draft.views[view.index()] = productions.zip(rows).collect();
    }

    pub fn nonterminal(&mut self, nonterminal: Nonterminal, role: Role) -> Outcome<NonterminalId> {
        if self.draft.nonterminals.len() == RULE_LIMIT {
            return Err(self.too_large(&format!("takes the grammar past {RULE_LIMIT} rules")));
        }
        self.draft.nonterminals.push(nonterminal);
        self.draft.roles.push(role);
        Ok(NonterminalId::new(self.draft.nonterminals.len() - 1))
    }

    pub fn production(
        &mut self,
        left: NonterminalId,
        row: &[Slot],
        builds: Builds,
        precedence: Option<Precedence>,
        origin: Location,
    ) -> Outcome<ProductionId> {
        if self.draft.productions.len() == COUNT_LIMIT {
            let fault = format!("takes the grammar past {COUNT_LIMIT} expanded alternatives");
            return Err(self.too_large(&fault));
        }
        if row.len() > COUNT_LIMIT {
            return Err(self.too_large(&format!("is more than {COUNT_LIMIT} symbols long")));
        }
        let used = |&Slot { symbol, is_greedy, origin, .. }| Use { symbol, is_greedy, origin };
        let right = row.iter().map(used).collect();
        let written_in = self.written_in;
        let production = Production {
            left,
            right,
            builds,
            written_in,
            precedence,
            not_before: Vec::new(),
            error: None,
            origin,
        };
        self.draft.productions.push(production);
        Ok(ProductionId::new(self.draft.productions.len() - 1))
    }

    fn copy(&mut self, rows: &[Row]) -> Outcome<Vec<Row>> {
        self.spend_on(rows)?;
        Ok(rows.to_vec())
    }

    pub fn spend_on(&mut self, rows: &[Row]) -> Outcome<()> {
        self.work += rows.iter().map(|row| row.len() + 1).sum::<usize>();
        if self.work > WORK_LIMIT {
            return Err(self.too_large(&format!("expands to more than {WORK_LIMIT} symbols")));
        }
        Ok(())
    }

    pub fn too_large(&mut self, fault: &str) -> Failed {
        let rule = &self.grammar.rules[self.written_in.0.index()];
        let help = match self.is_shared[self.written_in.0.index()] {
            true => "a helper that passes itself a larger argument each time never ends",
            false => "move a piece of it into a node of its own, which is not expanded in place",
        };
        let error = Diagnostic::error("rule-too-large", format!("`{}` {fault}", rule.name.text));
        self.report.add(error.at(rule.name.origin).with_help(help))
    }

    /// `rows` in the user's notation, cut short if long.
    pub fn spell(&self, rows: &[Row]) -> String {
        let name = |slot: &Slot| match slot.symbol {
            Symbol::Token { kind } => self.grammar.tokens[kind.index()].info.name.as_str(),
            Symbol::Nonterminal { id } => self.draft.nonterminals[id.index()].name.as_str(),
        };
        let names = |row: &Row| self.draft.unmarked(row).map(name).collect::<Vec<_>>();
        let filled: Vec<_> = rows.iter().map(names).filter(|row| !row.is_empty()).collect();
        let alternatives: Vec<_> =
            filled.iter().take(LONGEST_NAME).map(|row| row.join(" ")).collect();
        let mut text = alternatives.join(" | ");
        if let Some((end, _)) = text.char_indices().nth(LONGEST_NAME) {
            text.replace_range(end.., "…");
        }
        if !matches!(&filled[..], [row] if row.len() == 1) {
            text = format!("({text})");
        }
        if filled.len() < rows.len() { text + "?" } else { text }
    }
}

fn hidden_slot(id: NonterminalId, view: ViewId, origin: Location) -> Slot {
    Slot { view: Some(view), ..Slot::new(Symbol::Nonterminal { id }, origin) }
}

fn or_nothing(mut rows: Vec<Row>) -> Vec<Row> {
    if !rows.iter().any(Row::is_empty) {
        rows.insert(0, Row::new());
    }
    rows
}
