//! Works out, for each label of each node, where its children are and how many there can be.

use std::collections::{BTreeSet, HashMap, HashSet};

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{Field, FieldId, FieldStep, ProductionId};

use super::draft::{Draft, Numbering, number_kept};
use super::report::{Outcome, Report};
use super::rows::{Cover, LabelId, Slot, ViewId};
use crate::model::Name;
use crate::model::schema::Count;

/// The most steps in all. Each label of a node searches all the node's rows.
const STEP_LIMIT: usize = 20_000_000;

pub struct Fields<'a> {
    pub stored: Vec<Field>,
    /// For each node of the draft, its labels.
    pub labels: Vec<Vec<Found<'a>>>,
}

/// One label of one node.
pub struct Found<'a> {
    pub name: Name,
    /// `None` if the label covers nothing.
    pub field: Option<FieldId>,
    pub count: Count,
    /// The tokens and nodes that it covers.
    pub slots: Vec<&'a Slot>,
}

/// The children of `view` that fall under `label`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Query {
    view: ViewId,
    label: LabelId,
    /// Whether the label stands around the view, and so takes what is left open in it.
    takes_open: bool,
}

/// A position that answers a query: itself, or through the query with index `inside`.
struct Hit<'a> {
    position: u16,
    slot: &'a Slot,
    inside: Option<usize>,
}

type Answer<'a> = Vec<(ProductionId, Vec<Hit<'a>>)>;

#[derive(Default)]
struct Queries {
    list: Vec<Query>,
    indexes: HashMap<Query, usize>,
}

impl Queries {
    fn index(&mut self, query: Query) -> usize {
        *self.indexes.entry(query).or_insert_with(|| {
            self.list.push(query);
            self.list.len() - 1
        })
    }
}

pub fn find<'a>(
    draft: &'a Draft,
    numbering: &Numbering,
    report: &mut Report,
) -> Outcome<Fields<'a>> {
    let mut queries = Queries::default();
    let mut roots = Vec::new();
    for (node, kind) in draft.nodes.iter().zip(&numbering.nodes) {
        let mut seen = HashSet::new();
        let mut labels = Vec::new();
        for slot in kind.map(|_| draft.slots_within(node.view)).unwrap_or_default() {
            if let Cover::Label(label) = slot.cover
                && seen.insert(label)
            {
                let text = draft.labels[label.index()].clone();
                let query = queries.index(Query { view: node.view, label, takes_open: false });
                labels.push((Name { text, origin: slot.label_origin }, query));
            }
        }
        labels.sort_by_key(|(name, _)| (name.origin.source, name.origin.span.start));
        roots.push(labels);
    }
    let mut answers = Vec::new();
    let mut steps = 0;
    while let Some(&query) = queries.list.get(answers.len()) {
        steps +=
            draft.views[query.view.index()].iter().map(|(_, row)| 8 + row.len()).sum::<usize>();
        if steps > STEP_LIMIT {
            return Err(report.add(too_many_labels(draft, &roots)));
        }
        answers.push(answer(draft, numbering, query, &mut queries));
    }

    let bounds = bounds(&answers);
    let finds_any: Vec<bool> = bounds.iter().map(|&(_, most)| most > 0).collect();
    let ids = number_kept(&finds_any, FieldId::new);
    let stored = answers.iter().zip(finds_any).filter(|&(_, finds_any)| finds_any);
    let stored = stored.map(|(answer, _)| stored_field(answer, &ids)).collect();

    let hits = |index: usize| answers[index].iter().flat_map(|(_, hits)| hits);
    let found = |(name, root): (Name, usize)| {
        let mut asked = BTreeSet::new();
        let mut pending = vec![root];
        while let Some(index) = pending.pop() {
            if asked.insert(index) {
                pending.extend(hits(index).filter_map(|hit| hit.inside));
            }
        }
        let hits = asked.into_iter().flat_map(hits);
        let slots = hits.filter(|hit| hit.inside.is_none()).map(|hit| hit.slot).collect();
        let count = match bounds[root] {
            (_, SEVERAL) => Count::Many,
            (0, _) => Count::Optional,
            _ => Count::One,
        };
        Found { name, field: ids[root], count, slots }
    };
    let labels = roots.into_iter().map(|labels| labels.into_iter().map(found).collect()).collect();
    Ok(Fields { stored, labels })
}

/// Blames the node that has the most labels.
fn too_many_labels(draft: &Draft, labels: &[Vec<(Name, usize)>]) -> Diagnostic {
    let most = draft.nodes.iter().zip(labels).max_by_key(|(_, labels)| labels.len());
    let Name { text, origin } = &most.expect("only a node has labels").0.name;
    let message = format!("the labels of `{text}` take more than {STEP_LIMIT} steps to place");
    Diagnostic::error("rule-too-large", message)
        .at(*origin)
        .with_help("move some of them into a node of their own")
}

fn answer<'a>(
    draft: &'a Draft,
    numbering: &Numbering,
    query: Query,
    queries: &mut Queries,
) -> Answer<'a> {
    let mut hit = |(position, slot): (u16, &'a Slot)| {
        let is_covered = match slot.cover {
            Cover::Open => query.takes_open,
            Cover::Aside => false,
            Cover::Label(label) => label == query.label,
        };
        let inner = |view| Query { view, label: query.label, takes_open: is_covered };
        let inside = slot.view.map(|view| queries.index(inner(view)));
        (is_covered || inside.is_some()).then_some(Hit { position, slot, inside })
    };
    let mut answer = Answer::new();
    for (production, row) in &draft.views[query.view.index()] {
        if let Some(production) = numbering.productions[production.index()] {
            answer.push((production, (0..).zip(row).filter_map(&mut hit).collect()));
        }
    }
    answer.sort_by_key(|&(production, _)| production);
    answer
}

/// Counts stop here.
const SEVERAL: u8 = 2;

/// The fewest and the most children that each query can find.
fn bounds(answers: &[Answer]) -> Vec<(u8, u8)> {
    let mut bounds = vec![(SEVERAL, 0); answers.len()];
    let mut is_changed = true;
    while std::mem::take(&mut is_changed) {
        for (index, answer) in answers.iter().enumerate().rev() {
            for (_, hits) in answer {
                let each = hits.iter().map(|hit| hit.inside.map_or((1, 1), |inner| bounds[inner]));
                let add = |a: u8, b: u8| SEVERAL.min(a + b);
                let row = each.fold((0, 0), |a, b| (add(a.0, b.0), add(a.1, b.1)));
                let wider = (bounds[index].0.min(row.0), bounds[index].1.max(row.1));
                is_changed |= bounds[index] != wider;
                bounds[index] = wider;
            }
        }
    }
    bounds
}

fn stored_field(answer: &Answer, ids: &[Option<FieldId>]) -> Field {
    let mut steps = Vec::new();
    for &(production, ref hits) in answer {
        for hit in hits {
            let inside = hit.inside.and_then(|inner| ids[inner]);
            if inside.is_some() || hit.inside.is_none() {
                steps.push(FieldStep { production, position: hit.position, inside });
            }
        }
    }
    Field { steps }
}
