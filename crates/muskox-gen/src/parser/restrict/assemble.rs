//! Numbers the clones that a start leads to, their productions and the variants of tokens.
//!
//! Each keeps the place of its original in the order of writing, and a field that covered a
//! production covers all its instances.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::source::Location;
use muskox_runtime::tables::{
    Builds, Field, FieldStep, NonterminalId, ProductionId, Symbol, TokenKind, Variant,
};

use super::clones::{CloneId, Cloned, Excess, Instance, Piece, Terminal};
use super::merge::Signature;
use super::template::Templates;
use crate::model::Grammar;
use crate::model::syntax::{Nonterminal, Production, Syntax, Use};
use crate::parser::desugar::{COUNT_LIMIT, RULE_LIMIT};

struct Assembler<'t, 'a> {
    templates: &'t Templates<'a>,
    clones: &'t [Cloned],
    /// For each clone, the one that stands for it.
    classes: &'t [CloneId],
    nonterminals: BTreeMap<CloneId, NonterminalId>,
    variants: BTreeMap<&'t Terminal, TokenKind>,
}

pub fn assemble(
    grammar: &Grammar,
    templates: &Templates,
    clones: &[Cloned],
    classes: &[CloneId],
    starts: &[CloneId],
) -> Result<(Syntax, Vec<Field>), Excess> {
    let mut assembler = Assembler {
        templates,
        clones,
        classes,
        nonterminals: BTreeMap::new(),
        variants: BTreeMap::new(),
    };
    let kept = assembler.reached(starts);
    let excess = |limit, what| {
        let fault = format!("takes the grammar past {limit} {what}");
        Excess { nonterminal: most_cloned(clones, &kept), fault }
    };
    if kept.len() > RULE_LIMIT {
        return Err(excess(RULE_LIMIT, "rules"));
    }
    let nonterminals = assembler.number_nonterminals(&kept);
    let instances = assembler.instances(&kept);
    if instances.len() > COUNT_LIMIT {
        return Err(excess(COUNT_LIMIT, "expanded alternatives"));
    }
    let variants = assembler.number_variants(&instances, grammar.tokens.len());
    let (variants, splits) =
        variants.ok_or_else(|| excess(TokenKind::LIMIT, "tokens, marked or not"))?;
    let syntax = Syntax {
        nonterminals,
        productions: instances.iter().map(|&(left, it)| assembler.production(left, it)).collect(),
        starts: starts.iter().map(|&start| assembler.nonterminal(start)).collect(),
        variants,
        splits,
    };
    Ok((syntax, assembler.fields(&instances)))
}

/// `kept` is sorted by original.
fn most_cloned(clones: &[Cloned], kept: &[CloneId]) -> NonterminalId {
    let original = |id: &CloneId| clones[id.index()].original;
    let families = kept.chunk_by(|one, other| original(one) == original(other));
    original(&families.max_by_key(|family| family.len()).expect("there is a start")[0])
}

impl<'t> Assembler<'t, '_> {
    /// The classes that the starts lead to, in the order of their originals.
    fn reached(&self, starts: &[CloneId]) -> Vec<CloneId> {
        let mut reached = BTreeSet::new();
        let mut pending = starts.to_vec();
        while let Some(id) = pending.pop() {
            let class = self.classes[id.index()];
            let clone = &self.clones[class.index()];
            if reached.insert((clone.original, class)) {
                for piece in clone.instances.iter().flat_map(|instance| &instance.right) {
                    if let Piece::Clone(id) = piece {
                        pending.push(*id);
                    }
                }
            }
        }
        reached.into_iter().map(|(_, class)| class).collect()
    }

    fn number_nonterminals(&mut self, kept: &[CloneId]) -> Vec<Nonterminal> {
        let mut firsts = BTreeMap::new();
        let mut nonterminals = Vec::new();
        for &class in kept {
            let id = NonterminalId::new(nonterminals.len());
            let original = self.clones[class.index()].original;
            let clone_of = firsts.get(&original).copied();
            firsts.entry(original).or_insert(id);
            let written = &self.templates.desugared.syntax.nonterminals[original.index()];
            nonterminals.push(Nonterminal { clone_of, ..written.clone() });
            self.nonterminals.insert(class, id);
        }
        nonterminals
    }

    fn nonterminal(&self, clone: CloneId) -> NonterminalId {
        self.nonterminals[&self.classes[clone.index()]]
    }

    /// The distinct instances of the `kept` classes, in the order of writing.
    fn instances(&self, kept: &[CloneId]) -> Vec<(CloneId, &'t Instance)> {
        let mut instances = Vec::new();
        for &class in kept {
            let mut seen = BTreeSet::new();
            for instance in &self.clones[class.index()].instances {
                if seen.insert(Signature::new(self.templates, instance, self.classes)) {
                    instances.push((class, instance));
                }
            }
        }
        instances.sort_by_key(|(_, instance)| instance.template);
        instances
    }

    /// `None` if there are too many. Nested uses of `split` get a number for each combination, so
    /// that the outer one does not undo what an inner one tells apart.
    fn number_variants(
        &mut self,
        instances: &[(CloneId, &'t Instance)],
        token_count: usize,
    ) -> Option<(Vec<Variant>, Vec<Vec<Location>>)> {
        let mut marked = BTreeSet::new();
        for piece in instances.iter().flat_map(|(_, instance)| &instance.right) {
            if let Piece::Terminal(terminal) = piece
                && (terminal.condition.is_some() || !terminal.splits.is_empty())
            {
                marked.insert(terminal);
            }
        }
        if token_count + marked.len() > TokenKind::LIMIT {
            return None;
        }
        let splits = marked.iter().map(|it| &it.splits).filter(|it| !it.is_empty());
        let numbers: BTreeMap<_, u16> = BTreeSet::from_iter(splits).into_iter().zip(0..).collect();
        let mut variants = Vec::new();
        for terminal @ Terminal { kind, condition, splits } in marked {
            self.variants.insert(terminal, TokenKind::new(token_count + variants.len()));
            let split = numbers.get(splits).copied();
            variants.push(Variant { kind: *kind, condition: *condition, split });
        }
        Some((variants, numbers.into_keys().map(|it| it.iter().copied().collect()).collect()))
    }

    fn production(&self, left: CloneId, instance: &Instance) -> Production {
        let template = &self.templates.list[instance.template.index()];
        let symbol = |piece: &Piece| match piece {
            Piece::Clone(clone) => Symbol::Nonterminal { id: self.nonterminal(*clone) },
            Piece::Terminal(terminal) => Symbol::Token {
                kind: self.variants.get(terminal).copied().unwrap_or(terminal.kind),
            },
        };
        let pieces = instance.right.iter().zip(&template.right);
        let right: Vec<_> =
            pieces.map(|(piece, &used)| Use { symbol: symbol(piece), ..used }).collect();
        let builds = match template.production.builds {
            // A mistake is reported at a node of its own.
            Builds::Brackets { .. } if right.len() == 1 && template.mistake.is_none() => {
                Builds::Nothing
            }
            Builds::Brackets { position } => {
                Builds::Brackets { position: template.positions[usize::from(position)] }
            }
            builds => builds,
        };
        Production {
            left: self.nonterminal(left),
            right,
            builds,
            not_before: instance.not_before.clone(),
            error: template.mistake.map(str::to_owned),
            ..template.production.clone()
        }
    }

    fn fields(&self, instances: &[(CloneId, &Instance)]) -> Vec<Field> {
        let signature = |instance| Signature::new(self.templates, instance, self.classes);
        let keys = instances.iter().map(|&(class, instance)| (class, signature(instance)));
        let ids: BTreeMap<_, _> = keys.zip((0..).map(ProductionId::new)).collect();
        // A merged list stands for the productions of every list in its class.
        let mut made_from = vec![BTreeSet::<ProductionId>::new(); self.templates.list.len()];
        for (clone, &class) in self.clones.iter().zip(self.classes) {
            for instance in &clone.instances {
                made_from[instance.template.index()].extend(ids.get(&(class, signature(instance))));
            }
        }
        let field = |field: &Field| {
            let mut steps = Vec::new();
            for step in &field.steps {
                let template = &self.templates.list[step.production.index()];
                let position = template.positions[usize::from(step.position)];
                let productions = made_from[step.production.index()].iter();
                steps.extend(productions.map(|&production| FieldStep {
                    production,
                    position,
                    ..*step
                }));
            }
            steps.sort_by_key(|step| (step.production, step.position));
            steps.dedup_by_key(|step| (step.production, step.position));
            Field { steps }
        };
        self.templates.desugared.schema.fields.iter().map(field).collect()
    }
}
