//! Finds the clones that came out alike, by refining a partition as Moore does for a DFA.
//!
//! A rule's clones can only merge with one another. Hidden nonterminals merge by structure alone,
//! as they do in desugaring, since the parser could not tell which of two equal ones it is reading.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::tables::{ProductionId, TokenKind};

use super::clones::{CloneId, Cloned, Excess, Instance, Piece, WORK_LIMIT};
use super::template::Templates;
use crate::model::markers::Role;

/// What makes two instances the same.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature<'a> {
    /// Unless it belongs to a list, a helper or a part.
    template: Option<ProductionId>,
    /// Each piece, and whether it is greedy.
    right: Vec<(Piece, bool)>,
    not_before: &'a [TokenKind],
    mistake: Option<&'a str>,
}

impl<'a> Signature<'a> {
    pub fn new(templates: &Templates<'a>, instance: &'a Instance, classes: &[CloneId]) -> Self {
        let template = &templates.list[instance.template.index()];
        let is_shared = matches!(
            templates.role(template.production.left),
            Role::List | Role::Helper | Role::Part
        );
        let pieces = instance.right.iter().map(|piece| match piece {
            Piece::Clone(id) => Piece::Clone(classes[id.index()]),
            terminal => terminal.clone(),
        });
        Signature {
            template: (!is_shared).then_some(instance.template),
            right: pieces.zip(template.right.iter().map(|used| used.is_greedy)).collect(),
            not_before: &instance.not_before,
            mistake: template.mistake,
        }
    }
}

/// For each clone, the first one that is like it.
pub fn classes(templates: &Templates, clones: &[Cloned]) -> Result<Vec<CloneId>, Excess> {
    let mut classes = vec![CloneId::new(0); clones.len()];
    let instances = clones.iter().flat_map(|clone| &clone.instances);
    let size: usize = instances.map(|instance| 1 + instance.right.len()).sum();
    let mut work = 0;
    loop {
        let mut firsts = BTreeMap::new();
        let refine = |index: usize| {
            let signature = |instance| Signature::new(templates, instance, &classes);
            let signatures: BTreeSet<_> = clones[index].instances.iter().map(signature).collect();
            *firsts.entry(signatures).or_insert(CloneId::new(index))
        };
        let refined: Vec<_> = (0..clones.len()).map(refine).collect();
        let Some(moved) = (0..clones.len()).find(|&index| refined[index] != classes[index]) else {
            return Ok(classes);
        };
        work += size;
        if work > WORK_LIMIT {
            return Err(Excess::of_work(clones[moved].original));
        }
        classes = refined;
    }
}
