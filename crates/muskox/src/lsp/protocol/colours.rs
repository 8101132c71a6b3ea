//! Semantic tokens: the class of each token, in the protocol's relative numbers.

use muskox_runtime::editor::Class;
use serde_json::{Value, json};

use super::positions::Positions;
use crate::Span;

fn token_type(class: Class) -> Option<&'static str> {
    match class {
        Class::Punctuation | Class::None => None,
        Class::Constant => Some("enumMember"),
        _ => Some(class.name()),
    }
}

fn token_types() -> Vec<&'static str> {
    Class::ALL.into_iter().filter_map(token_type).collect()
}

pub fn legend() -> Value {
    json!({ "tokenTypes": token_types(), "tokenModifiers": [] })
}

/// A token that spans lines is split, since few editors take it whole.
pub fn encode(positions: &Positions<'_>, tokens: &[(Span, Class)]) -> Value {
    let types = token_types();
    let (mut data, mut previous_line, mut previous_start) = (Vec::new(), 0, 0);
    for &(span, class) in tokens {
        let Some(index) = types.iter().position(|&it| Some(it) == token_type(class)) else {
            continue;
        };
        for line in positions.line(span.start)..=positions.line(span.end) {
            let whole = positions.line_span(line);
            let (start, end) = (span.start.max(whole.start), span.end.min(whole.end));
            let length = if start < end { positions.width(Span::new(start, end)) } else { 0 };
            if length > 0 {
                let gap = positions.width(Span::new(whole.start.max(previous_start), start));
                data.extend([line - previous_line, gap, length, index, 0]);
                (previous_line, previous_start) = (line, start);
            }
        }
    }
    json!({ "data": data })
}
