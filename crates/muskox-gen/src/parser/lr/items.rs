//! The productions as one array of dotted positions, with what each rest can begin with.
//!
//! Each start `S` gains a production `S $end`, after the grammar's own. Its items have no left side
//! and no lookahead.

use muskox_runtime::tables::{NonterminalId, ProductionId, Symbol, TokenKind, Variant};

use super::bits::BitRows;
use crate::model::syntax::{Production, Syntax, Use};

muskox_runtime::id! {
    /// A position in a production. The next position has the next id.
    pub struct ItemId(u32);
}

impl ItemId {
    /// The item with its dot one symbol further.
    pub fn advanced(self) -> ItemId {
        ItemId(self.0 + 1)
    }

    /// The item with its dot one symbol back.
    pub fn before(self) -> ItemId {
        ItemId(self.0 - 1)
    }
}

/// A production with a dot in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// The production, or `None` for a start rule followed by the end of input.
    pub production: Option<ProductionId>,
    /// How many symbols stand before the dot.
    pub dot: usize,
    /// The symbol after the dot.
    pub next: Option<Symbol>,
}

/// Every item of a grammar.
#[derive(Debug)]
pub struct Items<'s> {
    pub syntax: &'s Syntax,
    /// The kinds of token and their variants.
    pub token_count: usize,
    /// The first item of each start.
    pub starts: Vec<ItemId>,
    items: Vec<Item>,
    /// By nonterminal: the first item of each of its productions.
    initial: Vec<Vec<ItemId>>,
    /// By nonterminal.
    nullable: Vec<bool>,
    /// By item: whether all after the dot can be empty.
    rest_is_nullable: Vec<bool>,
    /// By item: the tokens that can come first after the dot.
    pub first: BitRows,
    /// By item: those of them that can come from a use marked `greedy`.
    pub greedy_first: BitRows,
    /// By production, and then for the starts: the terminals that it cannot end before.
    barred: BitRows,
}

impl<'s> Items<'s> {
    pub fn new(syntax: &'s Syntax, kind_count: usize) -> Self {
        let mut items = Vec::new();
        let mut add = |production, right: &mut dyn Iterator<Item = Symbol>| {
            let first = ItemId::new(items.len());
            let nexts = right.map(Some).chain([None]).enumerate();
            items.extend(nexts.map(|(dot, next)| Item { production, dot, next }));
            first
        };
        let mut initial = vec![Vec::new(); syntax.nonterminals.len()];
        for (index, production) in syntax.productions.iter().enumerate() {
            let mut right = production.right.iter().map(|used| used.symbol);
            initial[production.left.index()].push(add(Some(ProductionId::new(index)), &mut right));
        }
        let end = Symbol::Token { kind: TokenKind::END };
        let start = |&id| add(None, &mut [Symbol::Nonterminal { id }, end].into_iter());
        let starts = syntax.starts.iter().map(start).collect();
        let mut this = Items {
            syntax,
            token_count: kind_count + syntax.variants.len(),
            starts,
            rest_is_nullable: vec![true; items.len()],
            items,
            initial,
            nullable: nullable_nonterminals(syntax),
            first: BitRows::default(),
            greedy_first: BitRows::default(),
            barred: BitRows::default(),
        };
        this.barred = this.barred_terminals();
        for index in (0..this.items.len()).rev() {
            if let Some(next) = this.items[index].next {
                this.rest_is_nullable[index] =
                    this.is_nullable(next) && this.rest_is_nullable[index + 1];
            }
        }
        this.first = this.first_tokens(None);
        this.greedy_first = this.first_tokens(Some(&this.first));
        this
    }

    /// For each item, the tokens that can come first after the dot. Given those as `first`, only
    /// the ones that come from a use marked `greedy`.
    fn first_tokens(&self, first: Option<&BitRows>) -> BitRows {
        let counts = |item| first.is_none() || self.is_before_greedy(item);
        // A row for each nonterminal follows the items' rows.
        let mut rows = BitRows::new(self.items.len() + self.initial.len(), self.token_count);
        let mut edges = vec![Vec::new(); self.items.len()];
        for (index, item) in self.items.iter().enumerate() {
            match item.next {
                Some(Symbol::Token { kind }) if counts(ItemId::new(index)) => {
                    rows.insert(index, kind.index());
                }
                Some(Symbol::Nonterminal { id }) => {
                    if self.is_before_greedy(ItemId::new(index))
                        && let Some(first) = first
                    {
                        for initial in self.initial(id) {
                            rows.add(index, first.row(initial.index()));
                        }
                    }
                    edges[index].push((self.items.len() + id.index()) as u32);
                    edges[index].extend(self.nullable[id.index()].then_some(index as u32 + 1));
                }
                _ => {}
            }
        }
        edges.extend(self.initial.iter().map(|items| items.iter().map(|item| item.0).collect()));
        rows.close(&edges);
        rows
    }

    fn barred_terminals(&self) -> BitRows {
        let mut rows = BitRows::new(self.syntax.productions.len() + 1, self.token_count);
        for (row, production) in self.syntax.productions.iter().enumerate() {
            let terminals = production.not_before.iter().flat_map(|&kind| self.terminals_of(kind));
            terminals.for_each(|terminal| rows.insert(row, terminal.index()));
        }
        rows
    }

    /// What a terminal is. A plain token has neither a condition nor a split.
    pub fn variant(&self, terminal: TokenKind) -> Variant {
        let variants = &self.syntax.variants;
        match terminal.index().checked_sub(self.token_count - variants.len()) {
            Some(index) => variants[index],
            None => Variant { kind: terminal, condition: None, split: None },
        }
    }

    /// The token that a terminal is, or is a variant of.
    pub fn kind(&self, terminal: TokenKind) -> TokenKind {
        self.variant(terminal).kind
    }

    /// A kind of token, and its variants.
    pub fn terminals_of(&self, kind: TokenKind) -> impl Iterator<Item = TokenKind> {
        let variants = self.token_count - self.syntax.variants.len()..self.token_count;
        let variants = variants.map(TokenKind::new).filter(move |&it| self.kind(it) == kind);
        std::iter::once(kind).chain(variants)
    }

    /// The terminals that an item's production cannot end before. Nor can what it ends with.
    pub fn barred(&self, item: ItemId) -> &[u64] {
        self.barred
            .row(self.get(item).production.map_or(self.syntax.productions.len(), |id| id.index()))
    }

    pub fn bars_any(&self, item: ItemId) -> bool {
        self.production(item).is_some_and(|it| !it.not_before.is_empty())
    }

    /// Whether `not_before` keeps an item's production from ending before a terminal.
    pub fn is_barred(&self, item: ItemId, terminal: TokenKind) -> bool {
        self.production(item).is_some_and(|it| it.not_before.contains(&self.kind(terminal)))
    }

    pub fn get(&self, item: ItemId) -> Item {
        self.items[item.index()]
    }

    /// The first item of each production of a nonterminal.
    pub fn initial(&self, nonterminal: NonterminalId) -> &[ItemId] {
        &self.initial[nonterminal.index()]
    }

    pub fn left(&self, item: ItemId) -> Option<NonterminalId> {
        self.production(item).map(|production| production.left)
    }

    pub fn production(&self, item: ItemId) -> Option<&'s Production> {
        self.get(item).production.map(|id| &self.syntax.productions[id.index()])
    }

    /// The symbol after the dot, as the user wrote it.
    pub fn next_use(&self, item: ItemId) -> Option<&'s Use> {
        self.production(item)?.right.get(self.get(item).dot)
    }

    pub fn is_before_greedy(&self, item: ItemId) -> bool {
        self.next_use(item).is_some_and(|used| used.is_greedy)
    }

    pub fn next_nonterminal(&self, item: ItemId) -> Option<NonterminalId> {
        match self.get(item).next? {
            Symbol::Nonterminal { id } => Some(id),
            Symbol::Token { .. } => None,
        }
    }

    /// The symbol before the dot.
    pub fn previous(&self, item: ItemId) -> Option<Symbol> {
        self.items[item.index().checked_sub(1)?].next
    }

    pub fn is_nullable(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Nonterminal { id } if self.nullable[id.index()])
    }

    pub fn rest_is_nullable(&self, item: ItemId) -> bool {
        self.rest_is_nullable[item.index()]
    }

    pub fn can_begin_with(&self, item: ItemId, token: TokenKind) -> bool {
        self.first.contains(item.index(), token.index())
    }

    /// `kernel`, then the first items of all that can begin at its dots.
    pub fn closure(&self, kernel: &[ItemId]) -> Vec<ItemId> {
        let mut is_entered = vec![false; self.initial.len()];
        let mut closure = kernel.to_vec();
        let mut index = 0;
        while let Some(&item) = closure.get(index) {
            if let Some(next) = self.next_nonterminal(item)
                && !is_entered[next.index()]
            {
                is_entered[next.index()] = true;
                closure.extend(self.initial(next));
            }
            index += 1;
        }
        closure
    }
}

fn nullable_nonterminals(syntax: &Syntax) -> Vec<bool> {
    let mut users = vec![Vec::new(); syntax.nonterminals.len()];
    let mut unproven: Vec<usize> = syntax.productions.iter().map(|p| p.right.len()).collect();
    for (index, production) in syntax.productions.iter().enumerate() {
        for used in &production.right {
            if let Symbol::Nonterminal { id } = used.symbol {
                users[id.index()].push(index);
            }
        }
    }
    let mut nullable = vec![false; syntax.nonterminals.len()];
    let mut proven: Vec<usize> = (0..unproven.len()).filter(|&p| unproven[p] == 0).collect();
    while let Some(production) = proven.pop() {
        let left = syntax.productions[production].left.index();
        if !nullable[left] {
            nullable[left] = true;
            for &user in &users[left] {
                unproven[user] -= 1;
                proven.extend((unproven[user] == 0).then_some(user));
            }
        }
    }
    nullable
}
