//! Reads a text of an invented grammar as the manual says, by asking a chart at each token.

use muskox::Span;

use crate::earley::Chart;
use crate::invented::{C, Features, IMPLIED, Invented, LETTERS, TEXTS};

#[derive(Debug, PartialEq)]
pub struct Reading {
    /// The tokens before the first error, but for implied ones.
    pub tokens: Vec<Span>,
    pub is_sentence: bool,
}

/// Nothing, if the grammar's readings can choose tokens of their own, which one chart cannot tell,
/// or if a condition can rule a reading out.
pub fn read(invented: &Invented, text: &str) -> Option<Reading> {
    let features = &invented.features;
    if features.conditions || features.chooses_tokens() && (features.splits || features.soft) {
        return None;
    }
    let mut reader = Reader { features, chart: Chart::new(&invented.rules, 0) };
    let (mut tokens, mut end) = (Vec::new(), 0);
    loop {
        let rest = text[end..].trim_start();
        let start = text.len() - rest.len();
        let mut next = reader.choose(rest);
        if !reader.fits(next) && reader.may_imply(&text[end..start], next) {
            reader.chart.push(&[IMPLIED]);
            next = reader.choose(rest);
        }
        let fits = reader.fits(next);
        let Some(token) = next.filter(|_| fits) else {
            return Some(Reading { tokens, is_sentence: fits });
        };
        reader.chart.push(&reader.readings(token));
        end = start + TEXTS[token].len();
        tokens.push(Span::new(start, end));
    }
}

/// In its methods, a token of `None` is the end of input.
struct Reader<'i> {
    features: &'i Features,
    chart: Chart<'i>,
}

impl Reader<'_> {
    fn choose(&self, rest: &str) -> Option<usize> {
        let takeable = self.features.contextual.iter().copied().filter(|&it| self.chart.takes(it));
        let matching = (0..LETTERS).chain(takeable).filter(|&it| rest.starts_with(TEXTS[it]));
        matching.max_by_key(|&token| TEXTS[token].len())
    }

    fn readings(&self, token: usize) -> Vec<usize> {
        if token == C && self.features.soft { vec![C, 0] } else { vec![token] }
    }

    fn fits(&self, next: Option<usize>) -> bool {
        match next {
            Some(token) => self.readings(token).into_iter().any(|it| self.chart.takes(it)),
            None => self.chart.accepts(),
        }
    }

    fn may_imply(&self, gap: &str, next: Option<usize>) -> bool {
        self.features.implied.is_some_and(|places| {
            places.line_break && gap.contains('\n')
                || places.before_c && next == Some(C)
                || places.end && next.is_none()
        })
    }
}
