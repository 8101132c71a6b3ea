//! The tree's schema, expanded so that a field is found with no search.

use crate::tables::{
    Builds, Field, FieldId, FieldStep, NodeKind, ParserTables, ProductionId, Symbol,
};

/// What a node's production says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(4))]
pub(crate) struct Head {
    pub production: ProductionId,
    pub kind: NodeKind,
}

impl Head {
    const HIDDEN: NodeKind = NodeKind(u16::MAX);
    pub const BRACKETS: NodeKind = NodeKind(u16::MAX - 1);
    /// The head of a production that builds nothing.
    pub const NONE: NodeKind = NodeKind(u16::MAX - 2);

    #[inline]
    pub fn is_hidden(self) -> bool {
        self.kind >= Head::BRACKETS
    }
}

const _: () = assert!(NodeKind::LIMIT <= Head::NONE.index());

/// The way from a node to one of its children, which is sought from the right.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Route {
    pub to: Target,
    /// How many child nodes lie after the child.
    pub nodes_after: u16,
    /// For a token, how many tokens lie between it and the next child node or the end.
    pub tokens_after: u16,
    /// The index of the route to the field's previous child in the same production, or 0.
    pub previous: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Target {
    #[default]
    Absent,
    Node,
    FirstToken,
    Token,
    /// That field of a hidden node.
    Inside(FieldId),
}

/// Where a field's routes are: one for each production from `first` on.
#[derive(Clone, Copy, Debug)]
struct Range {
    start: u32,
    first: u16,
    count: u32,
}

#[derive(Debug)]
pub(crate) struct Shapes {
    heads: Vec<Head>,
    /// By production, the number of child nodes after the one that its brackets hold.
    after_bracketed: Vec<u16>,
    fields: Vec<Range>,
    /// The first leads nowhere.
    routes: Vec<Route>,
}

impl Shapes {
    pub fn new(tables: &ParserTables) -> Shapes {
        let (heads, after_bracketed) = (tables.productions.iter().enumerate())
            .map(|(index, it)| {
                let (kind, after) = match it.builds {
                    Builds::Node { kind } => (kind, 0),
                    Builds::Hidden | Builds::Hook { .. } => (Head::HIDDEN, 0),
                    Builds::Brackets { position } => {
                        (Head::BRACKETS, nodes_after(&it.right, position))
                    }
                    Builds::Nothing => (Head::NONE, 0),
                };
                (Head { production: ProductionId::new(index), kind }, after)
            })
            .unzip();
        let mut routes = vec![Route::default()];
        let fields = tables.fields.iter().map(|it| add_routes(tables, it, &mut routes)).collect();
        Shapes { heads, after_bracketed, fields, routes }
    }

    /// By production.
    #[inline]
    pub fn heads(&self) -> &[Head] {
        &self.heads
    }

    pub(crate) fn after_bracketed(&self, production: ProductionId) -> u16 {
        self.after_bracketed[production.index()]
    }

    /// The route to the last child that `field` covers in `production`.
    #[inline]
    pub(crate) fn route(&self, field: FieldId, production: ProductionId) -> &Route {
        let Range { start, first, count } = self.fields[field.index()];
        let offset = u32::from(production.0).wrapping_sub(first.into());
        &self.routes[if offset < count { start + offset } else { 0 } as usize]
    }

    #[inline]
    pub(crate) fn previous(&self, route: &Route) -> Option<&Route> {
        (route.previous != 0).then(|| &self.routes[route.previous as usize])
    }
}

fn add_routes(tables: &ParserTables, Field { steps }: &Field, routes: &mut Vec<Route>) -> Range {
    let first = steps.first().map_or(0, |step| step.production.0);
    let count = steps.last().map_or(0, |step| u32::from(step.production.0 - first) + 1);
    let start = routes.len();
    routes.resize(start + count as usize, Route::default());
    for &FieldStep { production, position, inside } in steps {
        let right = &tables.productions[production.index()].right;
        let is_token = |symbol: &&Symbol| matches!(symbol, Symbol::Token { .. });
        let to = match right[usize::from(position)] {
            Symbol::Nonterminal { .. } => inside.map_or(Target::Node, Target::Inside),
            Symbol::Token { .. } if position == 0 => Target::FirstToken,
            Symbol::Token { .. } => Target::Token,
        };
        let tokens_after = right[usize::from(position) + 1..].iter().take_while(is_token).count();
        let slot = start + usize::from(production.0 - first);
        let mut previous = 0;
        if routes[slot].to != Target::Absent {
            previous = routes.len() as u32;
            routes.push(routes[slot]);
        }
        let nodes_after = nodes_after(right, position);
        routes[slot] = Route { to, nodes_after, tokens_after: tokens_after as u16, previous };
    }
    Range { start: start as u32, first, count }
}

fn nodes_after(right: &[Symbol], position: u16) -> u16 {
    let after = right[usize::from(position) + 1..].iter();
    after.filter(|symbol| matches!(symbol, Symbol::Nonterminal { .. })).count() as u16
}
