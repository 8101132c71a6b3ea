//! What the rules of a lex file come to, once their actions are followed as far as tables can.
//!
//! The grammar model and `convert` are both made from this, so they agree.

mod decide;
mod entry;
mod kept;
mod rule;
mod soften;
mod steering;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::source::{Location, Sources, Span};

pub(crate) use entry::{Choice, Doubt, Entry, Target};
pub(crate) use kept::TESTS_KEPT_TEXT;

use self::decide::Decider;
use self::entry::Tested;
use self::rule::RulePlanner;
use self::steering::Steering;
use self::tokens::ParserTokens;
use super::action::Actions;
use super::file::{Condition, LexFile};
use crate::read::code::text_of;
use crate::read::yacc::{Spelling, YaccFile};

pub(crate) struct Plan {
    /// The file's start conditions, and then those that stand for loops over `input()`.
    pub conditions: Vec<Condition>,
    /// In order of priority.
    pub entries: Vec<Entry>,
    /// The tokens that the parser may also read as others.
    pub soft: BTreeMap<Spelling, Vec<Spelling>>,
    pub contextual: BTreeSet<Spelling>,
    /// For each rule, whether its action does more than its entries.
    pub has_more: Vec<bool>,
    pub steering: Vec<Steering>,
}

pub(crate) fn plan(file: &LexFile, parser: Option<&YaccFile>, sources: &Sources<'_>) -> Plan {
    let text = text_of(sources, file.source);
    let parser_text = parser.map_or(&[][..], |parser| text_of(sources, parser.source));
    let mut actions = Actions::new(file, text, parser.map(|parser| (parser, parser_text)));
    let code = Vec::from_iter(file.rules.iter().map(|rule| actions.read(text, rule.action)));
    let entry_code = file.entry_code.iter().copied().reduce(Span::cover);
    let entry_code = entry_code.map(|it| (Location::new(file.source, it), actions.read(text, it)));
    let productions = parser.into_iter().flat_map(|parser| &parser.productions);
    let parser_code = productions.map(|it| it.action.map(|span| actions.read(parser_text, span)));
    let parser_code = Vec::from_iter(parser_code);

    let tokens = parser.map(ParserTokens::new);
    let (mut conditions, mut entries, mut has_more) =
        (file.conditions.clone(), Vec::new(), Vec::new());
    for (index, action) in code.iter().enumerate() {
        let first = entries.len();
        let decider = Decider {
            parser: tokens.as_ref(),
            last_resort: actions.last_resort(action),
            is_at_end: file.rules[index].pattern.is_none(),
        };
        let (conditions, entries) = (&mut conditions, &mut entries);
        let mut planner = RulePlanner {
            file,
            index,
            actions: &actions,
            action,
            decider,
            conditions,
            entries,
            has_more: false,
            tested: Tested::Nothing,
        };
        planner.plan();
        let is_in_doubt = |entry: &Entry| entry.doubt.is_some() && !entry.is_by_first;
        has_more.push(planner.has_more || entries[first..].iter().any(is_in_doubt));
    }
    let mut steering =
        Vec::from_iter(entry_code.and_then(|it| steering::by_entry_code(&actions, &it)));
    steering
        .extend(parser.into_iter().flat_map(|it| steering::by_parser(&actions, it, &parser_code)));
    kept::doubt_text_after_more(&mut entries, file.options.is_unicode);
    for entry in entries.iter().filter(|entry| !entry.misjudged_firsts.is_empty()) {
        has_more[entry.rule] = true;
    }
    let contextual = soften::contextual(&entries);
    let soft = soften::soften(&mut entries);
    Plan { conditions, entries, soft, contextual, has_more, steering }
}
