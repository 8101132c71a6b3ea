//! Multiplies out a sequence, without letting k options make 2^k productions.
//!
//! The sequence is built from its end. When it grows past the cap, the tail so far becomes a
//! hidden nonterminal that is never empty. That is reduced at the moment when the whole sequence
//! would have been, on the same lookahead, so it asks the parser for no earlier decision.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{NonterminalId, Symbol};

use super::draft::Draft;
use super::expand::{Expander, Scope, Visible};
use super::report::Outcome;
use super::rows::{Cover, Row, Slot, shape};
use crate::model::Term;
use crate::model::markers::Marker;

/// The most rows that are expanded in place, where there is a choice.
const CAP: usize = 32;

/// A place in a row, by what stands before it.
#[derive(Clone, Copy)]
struct Cut {
    slots: usize,
    unmarked: usize,
}

impl<'a> Expander<'a> {
    pub fn sequence(&mut self, terms: &'a [Term], scope: Scope) -> Outcome<Vec<Row>> {
        // Joining the runs of plain symbols first keeps a long sequence linear.
        let mut pieces: Vec<Vec<Row>> = Vec::new();
        for term in terms {
            let mut rows = self.term(term, scope)?;
            match (pieces.last_mut().map(Vec::as_mut_slice), &mut rows[..]) {
                (Some([run]), [row]) => run.append(row),
                _ => pieces.push(rows),
            }
        }
        let Some(mut tail) = pieces.pop() else { return Ok(vec![Row::new()]) };
        let visible_at = visibility(&self.draft, &pieces, scope.visible);
        if !pieces.is_empty() {
            tail = self.narrow(tail, visible_at(pieces.len()))?;
        }
        while let Some(piece) = pieces.pop() {
            let piece = self.narrow(piece, visible_at(pieces.len()))?;
            if piece.len() > 1 && piece.len() * tail.len() > CAP {
                tail = self.hide(tail, visible_at(pieces.len() + 1))?;
            }
            let rows = self.product(&piece, &tail)?;
            tail = self.distinct(rows, terms[0].origin);
        }
        Ok(tail)
    }

    /// Hides a piece that has too many rows to copy into each use, such as a set of keywords.
    pub fn narrow(&mut self, rows: Vec<Row>, visible: Visible) -> Outcome<Vec<Row>> {
        if rows.len() > CAP { self.hide(rows, visible) } else { Ok(rows) }
    }

    /// Fewer rows for the same language: those with equal visible ends share one hidden middle.
    fn hide(&mut self, rows: Vec<Row>, visible: Visible) -> Outcome<Vec<Row>> {
        let mut hidden = Vec::new();
        let mut groups: Vec<([&[Slot]; 2], Vec<Row>)> = Vec::new();
        let mut indexes = HashMap::new();
        for row in &rows {
            let (start, end) = self.middle(row, visible);
            if start >= end {
                hidden.push(row.clone());
                continue;
            }
            let ends = [&row[..start], &row[end..]];
            let index = *indexes.entry(ends).or_insert_with(|| {
                groups.push((ends, Vec::new()));
                groups.len() - 1
            });
            groups[index].1.push(row[start..end].to_vec());
        }
        for ([before, after], mut middles) in groups {
            let middle =
                if middles.len() == 1 { middles.remove(0) } else { vec![self.part(middles)?] };
            hidden.push([before, &middle, after].concat());
        }
        Ok(hidden)
    }

    /// The bounds of the stretch of `row` that may be hidden. It holds more than markers, and parts
    /// none of them from its closer.
    fn middle(&self, row: &[Slot], visible: Visible) -> (usize, usize) {
        let unmarked: Vec<Slot> = self.draft.unmarked(row).copied().collect();
        let (start, end) = self.unmarked_middle(&unmarked, visible);
        let cuts = self.cuts(row);
        let first = cuts.iter().find(|cut| cut.unmarked >= start);
        let last = cuts.iter().rfind(|cut| cut.unmarked <= end);
        match first.zip(last) {
            Some((first, last)) if first.unmarked < last.unmarked => (first.slots, last.slots),
            _ => (0, 0),
        }
    }

    /// The places in `row` that no restriction spans.
    fn cuts(&self, row: &[Slot]) -> Vec<Cut> {
        let mut here = Cut { slots: 0, unmarked: 0 };
        let mut cuts = vec![here];
        let mut depth = 0;
        for slot in row {
            here.slots += 1;
            match self.draft.marker(slot) {
                Some(Marker::Open(_)) => depth += 1,
                Some(Marker::Close) => depth -= 1,
                Some(_) => {}
                None => here.unmarked += 1,
            }
            cuts.extend((depth == 0).then_some(here));
        }
        cuts
    }

    fn unmarked_middle(&self, row: &[Slot], visible: Visible) -> (usize, usize) {
        let operand = |slot, rule| usize::from(is_use_of(slot, rule));
        match visible {
            Visible::Nothing => (0, row.len()),
            Visible::LastOperand(rule) => (0, row.len() - operand(row.last(), rule)),
            Visible::Operands(rule) => {
                (operand(row.first(), rule) + 1, row.len() - operand(row.last(), rule))
            }
            Visible::Node => {
                let node = row.iter().position(|slot| self.draft.is_rule(slot.symbol));
                (0, node.unwrap_or(row.len()))
            }
        }
    }

    pub fn product(&mut self, heads: &[Row], tails: &[Row]) -> Outcome<Vec<Row>> {
        let mut rows = Vec::new();
        for head in heads {
            let start = rows.len();
            rows.extend(tails.iter().map(|tail| [&head[..], tail].concat()));
            self.spend_on(&rows[start..])?;
        }
        Ok(rows)
    }

    /// Keeps one row of each shape. The parser cannot tell them apart, so their labels must agree.
    pub fn distinct(&mut self, rows: Vec<Row>, origin: Location) -> Vec<Row> {
        let mut kept: Vec<Row> = Vec::new();
        let mut indexes = HashMap::new();
        for row in rows {
            match indexes.entry(shape(&row)) {
                Entry::Vacant(entry) => {
                    entry.insert(kept.len());
                    kept.push(row);
                }
                Entry::Occupied(entry) => {
                    let mut pairs = kept[*entry.get()].iter().zip(&row);
                    if let Some((one, other)) = pairs.find(|(one, other)| one != other) {
                        let error = self.ambiguous_label(one, other, origin);
                        self.report.add(error);
                    }
                }
            }
        }
        kept
    }

    fn ambiguous_label(&self, one: &Slot, other: &Slot, origin: Location) -> Diagnostic {
        let reading = |slot: &Slot| match slot.cover {
            Cover::Label(label) => format!("as `{}`", self.draft.labels[label.index()]),
            Cover::Open | Cover::Aside => "here".to_owned(),
        };
        let name = self.spell(&[vec![*one]]);
        let message = format!("`{name}` fits in two places that have different labels");
        Diagnostic::error("ambiguous-label", message)
            .at(if one.origin == other.origin { origin } else { other.origin })
            .with_label(one.origin, format!("it can be read {}", reading(one)))
            .with_label(other.origin, format!("or {}", reading(other)))
            .with_help("give both one label, or say which comes first, as in `(a:X b:X?)?`")
    }
}

/// What must stay visible in the piece at each index. Only one that can come first, or straight
/// after the first operand, can hold the operator.
fn visibility(
    draft: &Draft,
    pieces: &[Vec<Row>],
    visible: Visible,
) -> impl Fn(usize) -> Visible + use<> {
    let (last_operator, later) = match visible {
        Visible::Operands(rule) => {
            let is_bare = |row: &Row| {
                let mut slots = draft.unmarked(row);
                slots.next().is_none_or(|it| is_use_of(Some(it), rule)) && slots.next().is_none()
            };
            let bare = pieces.iter().take_while(|rows| rows.iter().any(is_bare));
            (bare.count(), Visible::LastOperand(rule))
        }
        _ => (0, visible),
    };
    move |index| if index <= last_operator { visible } else { later }
}

fn is_use_of(slot: Option<&Slot>, id: NonterminalId) -> bool {
    slot.is_some_and(|slot| slot.symbol == Symbol::Nonterminal { id })
}
