//! Doubts what was taken from a rule's pattern, where `yymore` may have put other text before it.
//!
//! `yyless` and `yytext[0]` then count from that text, which an entry's pattern does not have.

use std::collections::BTreeSet;

use muskox_runtime::tables::Command;

use super::entry::{Doubt, Entry, Tested};
use crate::read::lex::action::GIVES_BACK;

pub(crate) const TESTS_KEPT_TEXT: Doubt =
    Doubt { deed: "may test text that `yymore()` kept", is_grave: true };

pub(super) fn doubt_text_after_more(entries: &mut [Entry], is_unicode: bool) {
    let mut continued = BTreeSet::new();
    let mut continues_anywhere = false;
    let mut kept_firsts = BTreeSet::new();
    for entry in entries.iter().filter(|entry| entry.commands.contains(&Command::More)) {
        kept_firsts.extend(first_bytes(entry, is_unicode));
        match entry.commands.iter().rfind(|command| **command != Command::More) {
            Some(&(Command::Begin { mode } | Command::Push { mode })) => _ = continued.insert(mode),
            Some(_) => continues_anywhere = true,
            None => continued.extend(&entry.conditions),
        }
    }
    let is_continued = |entry: &&mut Entry| {
        continues_anywhere || entry.conditions.iter().any(|it| continued.contains(it))
    };
    for entry in entries.iter_mut().filter(is_continued) {
        if entry.counts_from_start {
            entry.doubt.get_or_insert(Doubt { deed: GIVES_BACK, is_grave: true });
        }
        let rightly_judged = match entry.tested {
            Tested::Nothing => continue,
            Tested::First => first_bytes(entry, is_unicode),
            Tested::Later => BTreeSet::new(),
        };
        entry.misjudged_firsts = kept_firsts.difference(&rightly_judged).copied().collect();
    }
}

/// The bytes with which a match can begin. Beyond ASCII, those of Unicode are not told apart.
fn first_bytes(entry: &Entry, is_unicode: bool) -> BTreeSet<u8> {
    let mut bytes = BTreeSet::new();
    let Some(pattern) = &entry.pattern else { return bytes };
    for range in pattern.body.firsts().iter() {
        bytes.extend((range.start()..=range.end()).map_while(|it| u8::try_from(it).ok()));
        if is_unicode && !range.end().is_ascii() {
            bytes.extend(0x80..=u8::MAX);
        }
    }
    bytes
}
