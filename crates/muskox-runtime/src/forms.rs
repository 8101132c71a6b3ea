//! What the productions say of lists and of brackets, for tools that search and edit a tree.

use std::sync::OnceLock;

use crate::tables::{
    Builds, NodeKind, NonterminalId, Production, ProductionId, Symbol, Tables, TokenKind,
};

pub(crate) struct Forms {
    /// By nonterminal, and by kind of node.
    by_left: Vec<Vec<ProductionId>>,
    by_kind: Vec<Vec<ProductionId>>,
    /// By kind of node, if it can hold a list, the separators of its lists.
    separators: Vec<OnceLock<Option<Vec<TokenKind>>>>,
    /// By kind of node, whether it is only parentheses around what could stand in its place.
    is_parenthesis: Vec<bool>,
    brackets: Vec<Brackets>,
}

/// A pair of tokens that only group, and the kinds of node that they can hold.
struct Brackets {
    open: TokenKind,
    close: TokenKind,
    inside: Vec<NodeKind>,
}

impl Forms {
    pub fn new(tables: &Tables) -> Forms {
        let parser = &tables.parser;
        let mut forms = Forms {
            by_left: vec![Vec::new(); parser.nonterminals.len()],
            by_kind: vec![Vec::new(); parser.nodes.len()],
            separators: parser.nodes.iter().map(|_| OnceLock::new()).collect(),
            is_parenthesis: vec![false; parser.nodes.len()],
            brackets: Vec::new(),
        };
        for (index, production) in parser.productions.iter().enumerate() {
            forms.by_left[production.left.index()].push(ProductionId::new(index));
            if let Builds::Node { kind } = production.builds {
                forms.by_kind[kind.index()].push(ProductionId::new(index));
            }
        }
        parser.productions.iter().for_each(|production| forms.add_brackets(tables, production));
        forms
    }

    fn add_brackets(&mut self, tables: &Tables, production: &Production) {
        use Symbol::{Nonterminal, Token};
        let [Token { kind: open }, Nonterminal { id }, Token { kind: close }] =
            production.right[..]
        else {
            return;
        };
        let [open, close] = [open, close].map(|terminal| tables.kind_of(terminal));
        let are_parentheses = [open, close].map(|it| literal(tables, it)) == [Some("("), Some(")")];
        match production.builds {
            Builds::Brackets { .. } => {}
            Builds::Node { kind } if are_parentheses && self.kinds(tables, id).contains(&kind) => {
                self.is_parenthesis[kind.index()] = true;
            }
            _ => return,
        }
        self.brackets.push(Brackets { open, close, inside: self.kinds(tables, id) });
    }

    fn productions<'t>(
        &self,
        tables: &'t Tables,
        id: NonterminalId,
    ) -> impl Iterator<Item = &'t Production> {
        self.by_left[id.index()].iter().map(|it| &tables.parser.productions[it.index()])
    }

    /// The productions of the `roots`, and of each nonterminal in one of those that `is_followed`.
    fn reachable<'t>(
        &self,
        tables: &'t Tables,
        roots: impl IntoIterator<Item = &'t Production>,
        is_followed: impl Fn(&Production) -> bool,
    ) -> Vec<&'t Production> {
        let mut is_seen = vec![false; self.by_left.len()];
        let mut found = Vec::from_iter(roots);
        let root_count = found.len();
        let mut index = 0;
        while let Some(&production) = found.get(index) {
            let is_opened = index < root_count || is_followed(production);
            for symbol in production.right.iter().filter(|_| is_opened) {
                if let Symbol::Nonterminal { id } = *symbol
                    && !is_seen[id.index()]
                {
                    is_seen[id.index()] = true;
                    found.extend(self.productions(tables, id));
                }
            }
            index += 1;
        }
        found
    }

    /// The kinds of node that a nonterminal can be.
    pub fn kinds(&self, tables: &Tables, id: NonterminalId) -> Vec<NodeKind> {
        let passes =
            |it: &Production| matches!(it.builds, Builds::Nothing | Builds::Brackets { .. });
        let (passing, own): (Vec<_>, Vec<_>) =
            self.productions(tables, id).partition(|it| passes(it));
        let all = own.into_iter().chain(self.reachable(tables, passing, passes));
        let built =
            |it: &Production| if let Builds::Node { kind } = it.builds { Some(kind) } else { None };
        let mut kinds = Vec::from_iter(all.filter_map(built));
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }

    /// Whether the children of a nonterminal count as its parent's.
    pub fn is_hidden(&self, tables: &Tables, id: NonterminalId) -> bool {
        self.productions(tables, id)
            .any(|it| matches!(it.builds, Builds::Hidden | Builds::Hook { .. }))
    }

    pub fn is_list(&self, tables: &Tables, id: NonterminalId) -> bool {
        self.productions(tables, id).any(lengthens_list)
    }

    /// The separators of the lists in a kind of node, or `None` if it has no list.
    pub fn separators(&self, tables: &Tables, kind: NodeKind) -> Option<&[TokenKind]> {
        let find = || {
            let own =
                self.by_kind[kind.index()].iter().map(|it| &tables.parser.productions[it.index()]);
            let is_inside = |it: &Production| matches!(it.builds, Builds::Hidden | Builds::Nothing);
            let mut lists = self.reachable(tables, own, is_inside);
            lists.retain(|it| lengthens_list(it));
            let edges = lists.iter().flat_map(|it| [it.right.get(1), it.right.last()]).flatten();
            let separators = edges.filter_map(|symbol| separator(tables, *symbol));
            (!lists.is_empty()).then(|| separators.collect())
        };
        self.separators[kind.index()].get_or_init(find).as_deref()
    }

    pub fn is_parenthesis(&self, kind: NodeKind) -> bool {
        self.is_parenthesis[kind.index()]
    }

    /// The texts of a pair of brackets that can hold a kind of node.
    pub fn brackets_for<'t>(&self, tables: &'t Tables, kind: NodeKind) -> Option<[&'t str; 2]> {
        let mut fitting = self.brackets.iter().filter(|it| it.inside.contains(&kind));
        fitting.find_map(|it| Some([literal(tables, it.open)?, literal(tables, it.close)?]))
    }
}

fn literal(tables: &Tables, kind: TokenKind) -> Option<&str> {
    tables.tokens[kind.index()].literal.as_deref()
}

fn lengthens_list(production: &Production) -> bool {
    production.builds == Builds::Hidden
        && production.right.contains(&Symbol::Nonterminal { id: production.left })
}

fn separator(tables: &Tables, symbol: Symbol) -> Option<TokenKind> {
    let Symbol::Token { kind } = symbol else { return None };
    let kind = tables.kind_of(kind);
    (!literal(tables, kind)?.contains(['(', ')', '[', ']', '{', '}'])).then_some(kind)
}
