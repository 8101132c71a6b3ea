//! Rows: the sequences of symbols that a piece of a rule expands to, with their labels.
//!
//! Where a symbol is written is no part of its identity, and its label is no part of its *shape*.
//! Pieces of one shape share a nonterminal; each use keeps its labels in a view of its own.

use std::hash::{Hash, Hasher};

use muskox_runtime::source::Location;
use muskox_runtime::tables::Symbol;

muskox_runtime::id! {
    /// The text of a label.
    pub struct LabelId(u32);
}

muskox_runtime::id! {
    /// The labels that a node, or one use of a hidden nonterminal, puts on its productions.
    pub struct ViewId(u32);
}

/// Which label a symbol falls under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cover {
    /// The nearest one around it, if there is any.
    Open,
    /// None: it is a separator or a hook.
    Aside,
    /// This one.
    Label(LabelId),
}

/// A symbol in a row.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub symbol: Symbol,
    pub is_greedy: bool,
    pub cover: Cover,
    /// For a hidden nonterminal, the labels inside it. `cover` takes what they leave open.
    pub view: Option<ViewId>,
    pub origin: Location,
    /// Where its label is written, if it has one.
    pub label_origin: Location,
}

pub type Row = Vec<Slot>;

/// All that the parser sees of a row: each symbol, and whether it is greedy.
pub type RowShape = Vec<(Symbol, bool)>;

impl Slot {
    pub fn new(symbol: Symbol, origin: Location) -> Self {
        let cover = Cover::Open;
        let label_origin = origin;
        Slot { symbol, is_greedy: false, cover, view: None, origin, label_origin }
    }

    fn identity(&self) -> impl Eq + Hash {
        (self.symbol, self.is_greedy, self.cover, self.view)
    }
}

impl PartialEq for Slot {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Slot {}

impl Hash for Slot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

pub fn shape(row: &Row) -> RowShape {
    row.iter().map(|slot| (slot.symbol, slot.is_greedy)).collect()
}

pub fn shapes(rows: &[Row]) -> Vec<RowShape> {
    rows.iter().map(shape).collect()
}

/// The slots that no label has claimed yet.
pub fn open_slots(rows: &mut [Row]) -> impl Iterator<Item = &mut Slot> {
    rows.iter_mut().flatten().filter(|slot| slot.cover == Cover::Open)
}
