//! Checks each node of a tree against the productions of its kind, with no help from the parser.

use std::collections::HashSet;
use std::sync::Mutex;

use muskox::{Element, Language, Tree};
use muskox_runtime::tables::{self, Builds};

use crate::earley::{Chart, Rules, Symbol};

/// A grammar of the children that nodes can have. Its tokens are the kinds of token and then of
/// node. Its rules are the nonterminals, and then one for each kind of node.
pub struct NodeRules {
    rules: Rules,
    token_count: usize,
    nonterminal_count: usize,
    /// The rules and children that have passed, since most nodes are like many others.
    passed: Mutex<HashSet<Vec<usize>>>,
}

impl NodeRules {
    pub fn new(language: &Language) -> Self {
        let tables = language.tables();
        let (token_count, nonterminal_count) =
            (tables.tokens.len(), tables.parser.nonterminals.len());
        let mut rules = vec![Vec::new(); nonterminal_count + tables.parser.nodes.len()];
        for production in &tables.parser.productions {
            let right = Vec::from_iter(production.right.iter().map(|&symbol| match symbol {
                tables::Symbol::Token { kind } => Symbol::Token(tables.kind_of(kind).index()),
                tables::Symbol::Nonterminal { id } => Symbol::Rule(id.index()),
            }));
            let left = production.left.index();
            if let Builds::Node { kind } = production.builds {
                rules[left].push(vec![Symbol::Token(token_count + kind.index())]);
                rules[nonterminal_count + kind.index()].push(right);
            } else {
                rules[left].push(right);
            }
        }
        NodeRules { rules: Rules(rules), token_count, nonterminal_count, passed: Mutex::default() }
    }

    pub fn check(&self, tree: &Tree<'_>) {
        let mut passed = self.passed.lock().unwrap();
        for node in tree.root().descendants() {
            let mut key = vec![self.nonterminal_count + node.kind().index()];
            key.extend(node.children().map(|child| match child {
                Element::Token(token) => token.kind().index(),
                Element::Node(node) => self.token_count + node.kind().index(),
            }));
            if !passed.contains(&key) {
                let mut chart = Chart::new(&self.rules, key[0]);
                key[1..].iter().for_each(|&child| chart.push(&[child]));
                assert!(chart.accepts(), "no production builds {node:?} in {}", tree.sexp());
                passed.insert(key);
            }
        }
    }
}
