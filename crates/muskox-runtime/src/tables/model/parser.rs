//! The parser: productions, the LR automaton with every conflict settled, and the schema of
//! the tree.
//!
//! Every nonterminal on the parser's stack stands for exactly one node, which may be hidden. So a
//! node's production tells what each of its children is, and a field is found by position.

use super::token::{HookId, TokenKind};

crate::id! {
    /// A nonterminal.
    pub struct NonterminalId(u16);
}

crate::id! {
    /// A production.
    pub struct ProductionId(u16);
}

crate::id! {
    /// A state of the LR automaton.
    pub struct StateId(u32);
}

crate::id! {
    /// A kind of node: an index into the grammar's nodes.
    pub struct NodeKind(u16);
}

crate::id! {
    /// A way to find children. Generated accessors name their field by this and know no layout.
    pub struct FieldId(u32);
}

/// A parser.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ParserTables {
    /// Indexed by [`NonterminalId`].
    pub nonterminals: Vec<Nonterminal>,
    /// Indexed by [`ProductionId`].
    pub productions: Vec<Production>,
    /// Indexed by [`StateId`].
    pub states: Vec<State>,
    /// The entry points, the default one first.
    pub starts: Vec<Start>,
    /// yacc's `error` token, if a production uses it. Such a parser recovers as yacc does.
    pub error_token: Option<TokenKind>,
    /// Indexed by [`NodeKind`].
    pub nodes: Vec<NodeInfo>,
    /// Indexed by [`FieldId`].
    pub fields: Vec<Field>,
    /// The terminals that are no kind of token. Their numbers follow those of the kinds, and only
    /// productions and actions use them.
    pub variants: Vec<Variant>,
    /// The tokens that the parser supplies.
    pub implied: Vec<Implied>,
}

/// A token where the grammar marks it with `split`, `same_line` or `touching`.
///
/// A state that has any actions lists each variant and each contextual token that can come next,
/// even where its action is the state's `otherwise`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The token.
    pub kind: TokenKind,
    /// What must hold of the text before it.
    pub condition: Option<Condition>,
    /// Which use of `split` marks it. The lower wins a tie.
    pub split: Option<u16>,
}

/// What may stand between a token and the one before it. The stricter is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Condition {
    /// No line break.
    SameLine,
    /// Nothing.
    Touching,
}

/// A token of no width that the parser supplies where the next one does not fit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Implied {
    /// The token.
    pub kind: TokenKind,
    /// Whether it may come before any token that follows a line break.
    pub at_line_break: bool,
    /// The tokens that it may always come before, which can include the end of input.
    pub before: Vec<TokenKind>,
}

impl Implied {
    pub(crate) fn is_allowed(&self, next: TokenKind, follows_line_break: bool) -> bool {
        self.at_line_break && follows_line_break || self.before.contains(&next)
    }
}

/// A nonterminal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nonterminal {
    /// The rule's name, or for a list or a group a rendering of it.
    pub name: String,
    /// What messages call it, such as `expression`. Only a rule that the user wrote has one.
    pub description: Option<String>,
}

/// A production.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Production {
    /// What it reduces to.
    pub left: NonterminalId,
    /// What it takes from the stack.
    pub right: Vec<Symbol>,
    /// What it adds to the tree.
    pub builds: Builds,
    /// The error that it reports, if it is a known mistake. It then builds some node.
    pub error: Option<String>,
}

/// A state of the LR automaton.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// What to do on each lookahead, sorted by token.
    pub actions: Vec<(TokenKind, Action)>,
    /// What to reduce on any other lookahead. Without it, any other is an error.
    pub otherwise: Option<ProductionId>,
    /// The state after each nonterminal, sorted by nonterminal.
    pub gotos: Vec<(NonterminalId, StateId)>,
    /// The further reductions on variants of `split`, sorted by terminal and then by priority. The
    /// one in `actions` comes before them.
    pub splits: Vec<(TokenKind, Action)>,
}

/// An entry point.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Start {
    /// The rule's name.
    pub name: String,
    /// The state in which parsing begins.
    pub state: StateId,
}

/// A kind of node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeInfo {
    /// The name in the grammar.
    pub name: String,
    /// Its labels.
    pub fields: Vec<(String, FieldId)>,
}

/// The children that one label covers.
///
/// Lists are shared by structure, whatever their labels. So the labels are not in a hidden
/// node's productions: each use names a field of its own to look inside with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field {
    /// Sorted by production, then position.
    pub steps: Vec<FieldStep>,
}

/// One position that a field covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FieldStep {
    /// The production that built the node.
    pub production: ProductionId,
    /// An index into the production's right side.
    pub position: u16,
    /// If the child there is a list or a helper's hidden node, the field to take from it.
    pub inside: Option<FieldId>,
}

/// A token or a nonterminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Symbol {
    /// A token.
    Token { kind: TokenKind },
    /// A nonterminal.
    Nonterminal { id: NonterminalId },
}

/// What a reduction adds to the tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Builds {
    /// A node that users see.
    Node { kind: NodeKind },
    /// A node whose children count as its parent's: a list, or a helper that is not inlined.
    #[default]
    Hidden,
    /// A hidden node that accessors look through, to the nonterminal at `position`.
    Brackets { position: u16 },
    /// Nothing. The right side is one nonterminal, whose node stands for this one too.
    Nothing,
    /// An empty hidden node, and a call of the user's code.
    Hook { hook: HookId },
}

/// What the parser does on a lookahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "each variant describes its fields")]
pub enum Action {
    /// Takes the token.
    Shift { state: StateId },
    /// Completes a production.
    Reduce { production: ProductionId },
    /// Ends the parse. The stack holds the start rule, and the lookahead is the end of input.
    Accept,
    /// Fails, although the state has a reduction for other lookaheads: `nonassoc` says so.
    Error,
}

impl StateId {
    /// The most states that stored tables may have.
    pub const LIMIT: usize = 1 << 19;
}

impl NodeKind {
    /// The most kinds of node that a grammar may have.
    #[doc(hidden)]
    pub const LIMIT: usize = 65_000;
}

impl ParserTables {
    /// Whether the parser supplies tokens of this kind.
    pub fn is_implied(&self, kind: TokenKind) -> bool {
        self.implied.iter().any(|implied| implied.kind == kind)
    }

    /// The nonterminal that is parsed from a start state.
    pub(crate) fn root(&self, start: StateId) -> Option<NonterminalId> {
        let mut gotos = self.states[start.index()].gotos.iter();
        gotos.find(|(_, target)| self.states[target.index()].accepts()).map(|&(id, _)| id)
    }
}

impl Production {
    /// The hook that it calls.
    #[inline]
    pub fn hook(&self) -> Option<HookId> {
        if let Builds::Hook { hook } = self.builds { Some(hook) } else { None }
    }
}

impl State {
    /// The state that a token is shifted into, if it is shifted here.
    pub(crate) fn shifted(&self, kind: TokenKind) -> Option<StateId> {
        if let Action::Shift { state } = self.action(kind) { Some(state) } else { None }
    }

    /// The state after a symbol, if it can be taken here.
    pub(crate) fn target(&self, symbol: Symbol) -> Option<StateId> {
        match symbol {
            Symbol::Nonterminal { id } => self.goto(id),
            Symbol::Token { kind } => self.shifted(kind),
        }
    }

    /// The state after a symbol that a parser has already taken here.
    pub(crate) fn after(&self, symbol: Symbol) -> StateId {
        self.target(symbol).expect("the parser has been this way before")
    }

    /// Each symbol that can be taken here, and the state after it.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Symbol, StateId)> {
        let shifts = self.actions.iter().filter_map(|&(kind, action)| match action {
            Action::Shift { state } => Some((Symbol::Token { kind }, state)),
            _ => None,
        });
        shifts.chain(self.gotos.iter().map(|&(id, state)| (Symbol::Nonterminal { id }, state)))
    }

    /// Whether the stack holds a whole start rule here.
    pub fn accepts(&self) -> bool {
        self.action(TokenKind::END) == Action::Accept
    }

    /// The action on a lookahead.
    #[inline]
    pub fn action(&self, token: TokenKind) -> Action {
        match self.actions.binary_search_by_key(&token, |&(token, _)| token) {
            Ok(index) => self.actions[index].1,
            Err(_) => {
                self.otherwise.map_or(Action::Error, |production| Action::Reduce { production })
            }
        }
    }

    /// Whether `nonassoc` makes a lookahead an error here.
    pub(crate) fn forbids(&self, token: TokenKind) -> bool {
        self.otherwise.is_some() && self.action(token) == Action::Error
    }

    /// The actions on a lookahead besides the first.
    #[inline]
    pub fn splits_on(&self, token: TokenKind) -> &[(TokenKind, Action)] {
        if self.splits.is_empty() {
            return &[];
        }
        let rest = &self.splits[self.splits.partition_point(|&(other, _)| other < token)..];
        &rest[..rest.partition_point(|&(other, _)| other == token)]
    }

    /// Whether the state lists some lookaheads, and this is not one.
    #[inline]
    pub fn omits(&self, token: TokenKind) -> bool {
        !self.actions.is_empty() && self.actions.binary_search_by_key(&token, |it| it.0).is_err()
    }

    /// The state after a nonterminal.
    #[inline]
    pub fn goto(&self, nonterminal: NonterminalId) -> Option<StateId> {
        let index = self.gotos.binary_search_by_key(&nonterminal, |&(id, _)| id).ok()?;
        Some(self.gotos[index].1)
    }
}
