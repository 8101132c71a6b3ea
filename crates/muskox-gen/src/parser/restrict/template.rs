//! Templates: productions with their markers read into spans.
//!
//! Every position here counts the symbols that are no markers, as the finished productions do.

use std::ops::Range;

use muskox_runtime::tables::{NonterminalId, ProductionId, Symbol};

use crate::model::markers::{Marker, Restriction, Role};
use crate::model::syntax::{Production, Use};
use crate::parser::desugar::Desugared;

pub struct Templates<'a> {
    pub desugared: &'a Desugared,
    /// Indexed by `ProductionId`.
    pub list: Vec<Template<'a>>,
    /// By nonterminal, its productions.
    pub of: Vec<Vec<ProductionId>>,
}

pub struct Template<'a> {
    pub production: &'a Production,
    pub right: Vec<Use>,
    /// For each position of the production, markers included, its position in `right`.
    pub positions: Vec<u16>,
    /// The outer before the inner.
    pub spans: Vec<Span<'a>>,
    /// Where the item begins, if this adds one to a list.
    pub item: Option<usize>,
    pub mistake: Option<&'a str>,
}

/// A restriction, and the symbols that it covers.
pub struct Span<'a> {
    pub restriction: &'a Restriction,
    pub range: Range<usize>,
}

impl<'a> Templates<'a> {
    pub fn new(desugared: &'a Desugared) -> Self {
        let mut templates = Templates {
            desugared,
            list: Vec::new(),
            of: vec![Vec::new(); desugared.syntax.nonterminals.len()],
        };
        for (index, production) in desugared.syntax.productions.iter().enumerate() {
            templates.of[production.left.index()].push(ProductionId::new(index));
            templates.list.push(templates.read(production));
        }
        templates
    }

    pub fn role(&self, id: NonterminalId) -> &'a Role {
        &self.desugared.roles[id.index()]
    }

    /// `None` for a token.
    pub fn role_of(&self, symbol: Symbol) -> Option<&'a Role> {
        match symbol {
            Symbol::Nonterminal { id } => Some(self.role(id)),
            Symbol::Token { .. } => None,
        }
    }

    fn read(&self, production: &'a Production) -> Template<'a> {
        let marker = |used: &Use| match self.role_of(used.symbol) {
            Some(Role::Marker(marker)) => Some(marker),
            _ => None,
        };
        let right = production.right.iter().copied().filter(|it| marker(it).is_none()).collect();
        let mut template = Template {
            production,
            right,
            positions: Vec::new(),
            spans: Vec::new(),
            item: None,
            mistake: None,
        };
        let end = template.right.len();
        let mut open = Vec::new();
        let mut at = 0;
        for used in &production.right {
            template.positions.push(at as u16);
            match marker(used) {
                None => at += 1,
                Some(Marker::Open(restriction)) => {
                    open.push(template.spans.len());
                    template.spans.push(Span { restriction, range: at..end });
                }
                Some(Marker::Close) => {
                    template.spans[open.pop().expect("markers are balanced")].range.end = at;
                }
                Some(Marker::Guard(restriction)) => {
                    template.spans.push(Span { restriction, range: at..end });
                }
                Some(Marker::Item) => template.item = Some(at),
                Some(Marker::Mistake(message)) => _ = template.mistake.get_or_insert(message),
            }
        }
        template
    }
}
