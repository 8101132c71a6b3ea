//! Finds an opener that begins inside another rule's whole token, as `/**` does in `/**/`.
//!
//! The longer match then runs on to some later closer, and takes the code between with it.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use regex_syntax::hir::Hir;
use regex_syntax::hir::literal::Extractor;

use crate::model::{Ending, Grammar, Pattern, TokenRule};

/// A rule with one spelling of its opener and of its closer.
struct Delimited<'g> {
    rule: &'g TokenRule,
    opener: Vec<u8>,
    closer: Vec<u8>,
}

/// Warns of each opener that ends in the middle of another rule's closer.
pub fn overlapping_openers(grammar: &Grammar, diagnostics: &mut Vec<Diagnostic>) {
    let mut warned = BTreeSet::new();
    for mode in &grammar.modes {
        let rules = Vec::from_iter(grammar.rules_in(mode).flat_map(spellings));
        for (index, taker) in rules.iter().enumerate() {
            // Where the first match wins, an earlier rule keeps its token.
            let losers = if grammar.options.first_match { &rules[index..] } else { &rules[..] };
            let mut lost = losers.iter().filter_map(|it| Some((it, it.token_lost_to(taker)?)));
            if let Some((loser, text)) = lost.next()
                && warned.insert(taker.rule.origin)
            {
                diagnostics.push(warning(grammar, taker, loser, &text));
            }
        }
    }
}

fn spellings(rule: &TokenRule) -> Vec<Delimited<'_>> {
    let Some(Pattern { body, ending: Ending::Until { closer, .. }, .. }) = &rule.pattern else {
        return Vec::new();
    };
    let closers = texts(closer);
    let with_closers = |opener: Vec<u8>| {
        closers.iter().map(move |closer| Delimited {
            rule,
            opener: opener.clone(),
            closer: closer.clone(),
        })
    };
    texts(body).into_iter().flat_map(with_closers).collect()
}

/// All that a pattern matches, if that is only a few texts.
fn texts(hir: &Hir) -> Vec<Vec<u8>> {
    let texts = Extractor::new().limit_total(8).extract(hir);
    let literals = texts.literals().filter(|_| texts.is_exact()).unwrap_or_default();
    literals.iter().map(|literal| literal.as_bytes().to_vec()).collect()
}

impl Delimited<'_> {
    /// Where its token ends, if `text` begins with one that is closed.
    fn end_in(&self, text: &[u8]) -> Option<usize> {
        let inside = text.strip_prefix(&self.opener[..])?;
        let length = (0..=inside.len()).find(|&length| inside[..length].ends_with(&self.closer))?;
        Some(self.opener.len() + length)
    }

    /// A whole token of this rule whose closer overlaps the opener of `other`, which stays open.
    fn token_lost_to(&self, other: &Delimited<'_>) -> Option<Vec<u8>> {
        let inside = other.opener.strip_prefix(&self.opener[..])?;
        let overlaps = (1..self.closer.len()).filter(|&it| inside.ends_with(&self.closer[..it]));
        let mut texts = overlaps.map(|overlap| [&other.opener, &self.closer[overlap..]].concat());
        texts.find(|text| self.end_in(text) == Some(text.len()) && other.end_in(text).is_none())
    }
}

fn warning(
    grammar: &Grammar,
    taker: &Delimited<'_>,
    loser: &Delimited<'_>,
    text: &[u8],
) -> Diagnostic {
    let [name, other] = [taker, loser].map(|it| &grammar.tokens[it.rule.kind.index()].info.name);
    let message = format!("`{name}` opens at {}, which is a whole `{other}`", quoted(text));
    let closer = String::from_utf8_lossy(&loser.closer);
    let class = regex_syntax::escape(&closer).replace('/', "\\/").replace('\n', "\\n");
    Diagnostic::warning("overlapping-opener", message)
        .at(taker.rule.origin)
        .with_label(loser.rule.origin, "this rule loses to the longer match")
        .with_note("the token then runs on to the next closer, over whatever lies between")
        .with_help(format!(
            "end the opener with a character that is not in the closer: `/[^{class}]/`"
        ))
}
