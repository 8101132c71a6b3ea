//! Derives a clone of each nonterminal for each context in which it is used.
//!
//! What is asked of the first tokens is a small automaton, and this is its product with the grammar
//! (Bar-Hillel, Perles and Shamir, 1961). A sentence may be too short to settle what is asked, as
//! the empty one always is. Each such sentence gets a clone to itself, after which the rest of the
//! production is asked what remains. The clones of one context thus share no sentence.
//!
//! A clone exists only once it has a production, so all of them derive some sentence.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Condition, NonterminalId, ProductionId, Symbol, TokenKind};

use super::effects::Effects;
use super::exposure::{Exposure, expose};
use super::template::{Span, Template, Templates};
use crate::model::Grammar;
use crate::model::markers::{RestrictionKind, Role};
use crate::model::syntax::Syntax;

/// The most steps that deriving may take, and merging too. A step is about one symbol.
pub const WORK_LIMIT: usize = 10_000_000;
/// The steps that a new context counts for, since it is kept to the end.
const CONTEXT_COST: usize = 100;

muskox_runtime::id! {
    /// A clone, before equal ones are merged.
    pub struct CloneId(u32);
}

muskox_runtime::id! {
    /// A context.
    struct ContextId(u32);
}

/// A token with its marks.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Terminal {
    pub kind: TokenKind,
    pub condition: Option<Condition>,
    /// The uses of `split` that mark it.
    pub splits: BTreeSet<Location>,
}

/// A symbol in a clone's production.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Terminal(Terminal),
    Clone(CloneId),
}

/// A production of a clone. It has a piece for each symbol of its template.
pub struct Instance {
    pub template: ProductionId,
    pub right: Vec<Piece>,
    pub not_before: Vec<TokenKind>,
}

pub struct Cloned {
    pub original: NonterminalId,
    pub instances: Vec<Instance>,
}

/// Something asked of the next token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Demand<'a> {
    Condition(Condition),
    Split(Location),
    /// That these tokens, which end the argument written there, do not come next.
    Not(&'a [TokenKind], Location),
}

/// One way in which a nonterminal is used.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Context<'a> {
    nonterminal: NonterminalId,
    exposure: Exposure<'a>,
    demands: BTreeSet<Demand<'a>>,
}

/// The one sentence of a clone, if that leaves some demand of its context open.
type Short = Option<Vec<TokenKind>>;

struct Entry<'a> {
    context: Context<'a>,
    clones: BTreeMap<Short, CloneId>,
    users: BTreeSet<ContextId>,
}

/// The start of an instance.
#[derive(Clone, Default)]
struct Prefix<'a> {
    right: Vec<Piece>,
    /// What is still open, each with the index of its span unless it is the context's.
    demands: Vec<(Option<usize>, Demand<'a>)>,
    /// The tokens read while some demand was open.
    read: Vec<TokenKind>,
}

/// The grammar is too large, and this nonterminal is to blame.
pub struct Excess {
    pub nonterminal: NonterminalId,
    pub fault: String,
}

impl Excess {
    pub fn of_work(nonterminal: NonterminalId) -> Self {
        Excess { nonterminal, fault: format!("takes more than {WORK_LIMIT} steps") }
    }

    pub fn error(&self, grammar: &Grammar, syntax: &Syntax) -> Diagnostic {
        let own = syntax.productions.iter().find(|it| it.left == self.nonterminal);
        let (rule, _) = own.expect("every nonterminal has a production").written_in;
        let name = &grammar.rules[rule.index()].name;
        let message = format!("restricting `{}` {}", name.text, self.fault);
        Diagnostic::error("rule-too-large", message)
            .at(name.origin)
            .with_note(
                "a rule is copied for each combination of marks and restrictions that reaches it",
            )
            .with_help("nest fewer of them, or use the same one in more places")
    }
}

#[derive(Default)]
pub struct Clones<'a> {
    /// Indexed by [`CloneId`].
    pub list: Vec<Cloned>,
    pub effects: Effects,
    /// Indexed by [`ContextId`].
    entries: Vec<Entry<'a>>,
    ids: BTreeMap<Context<'a>, ContextId>,
    /// The contexts that are new, or use one that has gained a clone.
    stale: BTreeSet<ContextId>,
    work: usize,
}

pub fn derive<'a>(templates: &Templates<'a>) -> Result<Clones<'a>, Excess> {
    let mut clones = Clones::default();
    // Each restriction is judged on its own too, whatever others surround its every use.
    for id in (0..templates.of.len()).map(NonterminalId::new) {
        if !matches!(templates.role(id), Role::Marker(_)) {
            clones.context(Context::plain(id));
        }
    }
    // In rounds, so that a rule with many alternatives is not derived again for each.
    while !clones.stale.is_empty() {
        for id in std::mem::take(&mut clones.stale).into_iter().rev() {
            clones.stale.remove(&id);
            clones.update(templates, id)?;
        }
    }
    Ok(clones)
}

impl Context<'_> {
    fn plain(nonterminal: NonterminalId) -> Self {
        Context { nonterminal, exposure: Exposure::new(), demands: BTreeSet::new() }
    }
}

impl<'a> Clones<'a> {
    /// The clone that nothing outside it restricts, unless those inside leave it no sentence.
    pub fn unrestricted(&self, nonterminal: NonterminalId) -> Option<CloneId> {
        self.entries[self.ids[&Context::plain(nonterminal)].index()].clones.get(&None).copied()
    }

    fn context(&mut self, context: Context<'a>) -> ContextId {
        *self.ids.entry(context).or_insert_with_key(|context| {
            let id = ContextId::new(self.entries.len());
            let context = context.clone();
            self.entries.push(Entry { context, clones: BTreeMap::new(), users: BTreeSet::new() });
            self.stale.insert(id);
            self.work += CONTEXT_COST;
            id
        })
    }

    /// Derives a context's clones afresh from those that there are so far.
    fn update(&mut self, templates: &Templates<'a>, id: ContextId) -> Result<(), Excess> {
        let original = self.entries[id.index()].context.nonterminal;
        let mut found: BTreeMap<Short, Vec<Instance>> = BTreeMap::new();
        for &production in &templates.of[original.index()] {
            let template = &templates.list[production.index()];
            for prefix in self.instantiate(templates, template, id)? {
                let (short, instance) = prefix.finish(production);
                found.entry(short).or_default().push(instance);
            }
        }
        let entry = &mut self.entries[id.index()];
        for (short, instances) in found {
            let clone = *entry.clones.entry(short).or_insert_with(|| {
                self.stale.extend(&entry.users);
                self.list.push(Cloned { original, instances: Vec::new() });
                CloneId::new(self.list.len() - 1)
            });
            self.list[clone.index()].instances = instances;
        }
        Ok(())
    }

    /// Every way to get through `template` in a context.
    fn instantiate(
        &mut self,
        templates: &Templates<'a>,
        template: &Template<'a>,
        id: ContextId,
    ) -> Result<Vec<Prefix<'a>>, Excess> {
        let context = &self.entries[id.index()].context;
        let demands = context.demands.iter().map(|&demand| (None, demand)).collect();
        self.work +=
            (1 + template.right.len()) * (1 + context.exposure.len() + template.spans.len());
        let exposures = match expose(templates, template, &context.exposure) {
            Ok(exposures) => exposures,
            Err(broken) => {
                self.effects.barring.extend(broken.iter().map(|bar| bar.origin));
                return Ok(Vec::new());
            }
        };
        let mut prefixes = vec![Prefix { demands, ..Prefix::default() }];
        self.cross_markers(&template.spans, 0, &mut prefixes);
        for (at, (used, exposure)) in template.right.iter().zip(&exposures).enumerate() {
            let mut longer = Vec::new();
            for prefix in prefixes {
                self.work += 1 + prefix.demands.len() + exposure.len();
                match used.symbol {
                    Symbol::Token { kind } => longer.extend(self.after_token(prefix, kind)),
                    Symbol::Nonterminal { id: nonterminal } => {
                        let demands = prefix.demands.iter().map(|&(_, demand)| demand).collect();
                        let inner = self.context(Context {
                            nonterminal,
                            exposure: exposure.clone(),
                            demands,
                        });
                        self.entries[inner.index()].users.insert(id);
                        longer.append(&mut self.after_nonterminal(prefix, inner));
                    }
                }
                if self.work > WORK_LIMIT {
                    return Err(Excess::of_work(template.production.left));
                }
            }
            prefixes = longer;
            self.cross_markers(&template.spans, at + 1, &mut prefixes);
        }
        Ok(prefixes)
    }

    /// Opens the spans that begin at `at`, and closes those that end there.
    fn cross_markers(&mut self, spans: &[Span<'a>], at: usize, prefixes: &mut [Prefix<'a>]) {
        for (index, Span { restriction, range }) in spans.iter().enumerate() {
            for prefix in &mut *prefixes {
                if range.start == at {
                    let mut add = |demand| prefix.demands.push((Some(index), demand));
                    match &restriction.kind {
                        RestrictionKind::Split => add(Demand::Split(restriction.origin)),
                        RestrictionKind::Condition(condition) => add(Demand::Condition(*condition)),
                        RestrictionKind::NotFirst { tokens: bars, .. }
                        | RestrictionKind::NotBefore(bars) => {
                            bars.iter().for_each(|bar| add(Demand::Not(&bar.barred, bar.origin)));
                        }
                        RestrictionKind::Without(_) | RestrictionKind::Helper(_) => {}
                    }
                }
                if range.end == at && !matches!(restriction.kind, RestrictionKind::NotBefore(_)) {
                    self.effects.passed.insert(restriction.origin);
                    prefix.demands.retain(|&(span, _)| span != Some(index));
                }
            }
        }
    }

    fn after_token(&mut self, mut prefix: Prefix<'a>, kind: TokenKind) -> Option<Prefix<'a>> {
        let mut terminal = Terminal { kind, condition: None, splits: BTreeSet::new() };
        let mut is_barred = false;
        for &(_, demand) in &prefix.demands {
            match demand {
                Demand::Condition(it) => terminal.condition = terminal.condition.max(Some(it)),
                Demand::Split(origin) => _ = terminal.splits.insert(origin),
                Demand::Not(tokens, origin) if tokens == [kind] => {
                    self.effects.barring.insert(origin);
                    is_barred = true;
                }
                Demand::Not(..) => {}
            }
        }
        prefix.right.push(Piece::Terminal(terminal));
        prefix.read(kind);
        (!is_barred).then_some(prefix)
    }

    fn after_nonterminal(&mut self, prefix: Prefix<'a>, context: ContextId) -> Vec<Prefix<'a>> {
        let clones = &self.entries[context.index()].clones;
        self.work += clones.len().saturating_sub(1) * prefix.right.len();
        let extend = |(mut prefix, (short, &clone)): (Prefix<'a>, (&Short, &CloneId))| {
            prefix.right.push(Piece::Clone(clone));
            match short {
                Some(tokens) => tokens.iter().for_each(|&kind| prefix.read(kind)),
                None => prefix.demands.clear(),
            }
            prefix
        };
        std::iter::repeat_n(prefix, clones.len()).zip(clones).map(extend).collect()
    }
}

impl Prefix<'_> {
    /// Keeps what is still asked after a token.
    fn read(&mut self, kind: TokenKind) {
        self.demands.retain_mut(|(_, demand)| match demand {
            Demand::Not(tokens, _) if tokens.first() == Some(&kind) => {
                *tokens = &tokens[1..];
                true
            }
            _ => false,
        });
        if !self.demands.is_empty() {
            self.read.push(kind);
        }
    }

    fn finish(self, template: ProductionId) -> (Short, Instance) {
        // Of the production's own spans, only those of `not_before` outlive it.
        let guarded = |&(span, demand): &(Option<usize>, Demand)| match demand {
            Demand::Not(&[kind], _) => span.map(|_| kind),
            _ => None,
        };
        let not_before: BTreeSet<_> = self.demands.iter().filter_map(guarded).collect();
        let is_short = self.demands.iter().any(|(span, _)| span.is_none());
        let instance =
            Instance { template, right: self.right, not_before: Vec::from_iter(not_before) };
        (is_short.then_some(self.read), instance)
    }
}
