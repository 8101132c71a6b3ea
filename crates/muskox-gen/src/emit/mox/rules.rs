//! Writes the declarations and rules of a yacc file: one node for each nonterminal, one alternative
//! for each production, and a hook for each mid-rule action, so that the automaton stays the same.

use std::collections::{BTreeMap, BTreeSet};

use muskox_runtime::source::{Location, Sources, Span};

use super::end::{is_last_of_all, needs_end_token};
use super::names::Names;
use super::page::{self, Page};
use super::tokens::Lexer;
use crate::model::{Associativity, Method, Precedence};
use crate::read::code::text_of;
use crate::read::mox::quote;
use crate::read::yacc::{self, Class, Production, SymbolId, YaccFile};

/// The level for `%prec` with a token that has none. With it, as without one, a shift wins.
const NO_LEVEL: &str = "NO_PRECEDENCE";

/// How the result settles conflicts.
pub(super) enum Ways {
    Yacc,
    Native {
        /// The productions that go in their rule's `precedence` block.
        operators: BTreeSet<usize>,
        /// The production and the position of each token that is `greedy`.
        greedy: BTreeSet<(usize, usize)>,
    },
}

pub(super) struct Parser<'p> {
    pub file: &'p YaccFile,
    pub names: &'p Names,
    pub lexer: Option<&'p Lexer<'p>>,
    pub sources: &'p Sources<'p>,
}

fn word_for(level: Precedence) -> &'static str {
    match level.associativity {
        Some(Associativity::Left) => "left ",
        Some(Associativity::Right) => "right ",
        Some(Associativity::Nonassoc) => "nonassoc ",
        None => "",
    }
}

impl Parser<'_> {
    pub fn name(&self, id: SymbolId) -> &str {
        self.names.of(&self.file.symbol(id).spelling)
    }

    fn at(&self, span: Span) -> Location {
        Location::new(self.file.source, span)
    }

    pub fn write(&self, ways: &Ways, page: &mut Page) {
        let has_end_token = needs_end_token(self.file);
        let derives = yacc::derive_sentences(self.file);
        let mut rules: Vec<(SymbolId, Vec<usize>)> = Vec::new();
        let mut indexes = BTreeMap::new();
        let mut used = BTreeSet::new();
        for (index, Production { left, right, .. }) in self.file.productions.iter().enumerate() {
            let is_written = self.file.symbol(left.symbol).class == Some(Class::Nonterminal);
            if is_written && right.iter().all(|it| derives[it.symbol.index()]) {
                let at = *indexes.entry(left.symbol).or_insert(rules.len());
                rules.resize(rules.len().max(at + 1), (left.symbol, Vec::new()));
                rules[at].1.push(index);
                used.extend(right.iter().map(|it| it.symbol));
            }
        }
        used.retain(|&id| id != SymbolId::END || has_end_token);

        self.tokens(&used, page);
        if matches!(ways, Ways::Yacc) {
            self.options(has_end_token, page);
            self.levels(&used, page);
        }
        page.line("");
        let starts: Vec<_> = self.file.starts.iter().map(|&id| self.name(id).to_owned()).collect();
        if has_end_token {
            let wrappers: Vec<_> = starts.iter().map(|start| format!("{start}_")).collect();
            page.line(format!("start {};", wrappers.join(", ")));
            page.line("");
            page.line("// In yacc, the end of input follows the start rule and is also a token.");
            let end = self.name(SymbolId::END);
            starts.iter().for_each(|start| page.line(format!("{start}_ = {start} {end}?;")));
        } else if self.file.starts != [rules[0].0] {
            page.line(format!("start {};", starts.join(", ")));
        }
        let writer = RuleWriter { parser: self, ways };
        rules.iter().for_each(|(id, productions)| writer.rule(*id, productions, page));
    }

    fn options(&self, has_end_token: bool, page: &mut Page) {
        page.options.push("yacc".to_owned());
        match self.file.method {
            Method::Lalr => {}
            Method::Ielr => page.options.push("ielr".to_owned()),
            Method::Canonical => page.options.push("canonical".to_owned()),
        }
        // With a token for the end of input, the same choices are counted as other conflicts.
        let expected = &self.file.expectations;
        if has_end_token || expected.is_reduce_count_advisory {
            return;
        }
        let counts = [("expect", expected.shift_reduce), ("expect_rr", expected.reduce_reduce)];
        for (index, (option, count)) in counts.into_iter().enumerate() {
            let count = count.map(|(count, _)| count).filter(|&count| index == 0 || count > 0);
            page.options.extend(count.map(|count| format!("{option}({count})")));
        }
    }

    /// Declares the tokens that have no pattern: those that rules use, and those that are more than
    /// the name of a level.
    fn tokens(&self, used: &BTreeSet<SymbolId>, page: &mut Page) {
        let lexed: BTreeSet<_> = self.lexer.into_iter().flat_map(Lexer::spellings).collect();
        let chosen: BTreeSet<_> = self.lexer.into_iter().flat_map(Lexer::fallbacks).collect();
        let mut tokens: Vec<_> = (self.file.symbols())
            .filter(|(id, symbol)| {
                let is_idle = *id <= SymbolId::UNDEFINED || symbol.precedence.is_some();
                symbol.class == Some(Class::Token)
                    && *id != SymbolId::ERROR
                    && (used.contains(id) || !is_idle)
                    && !lexed.contains(&symbol.spelling)
                    && !self.name(*id).starts_with('"')
            })
            .collect();
        tokens.sort_by_key(|(_, symbol)| symbol.origin);
        page.line("");
        if self.lexer.is_some() && tokens.iter().any(|(_, it)| !chosen.contains(&it.spelling)) {
            page.line("// No rule of the lexer makes these.");
        }
        let text = text_of(self.sources, self.file.source);
        let runs = tokens.chunk_by(|(_, a), (_, b)| {
            let between = &text[a.origin.end.min(b.origin.start)..b.origin.start];
            a.alias.is_none() && b.alias.is_none() && !between.contains(&b'\n')
        });
        for run in runs {
            let first = run[0].1;
            let description = yacc::token_info(first).description;
            let name = description.map(|it| format!("#[name({})] ", quote(it.as_bytes())));
            let names: Vec<_> = run.iter().map(|(id, _)| self.name(*id)).collect();
            let origin = self.at(first.origin.cover(run[run.len() - 1].1.origin));
            page.wrapped(origin, &(name.unwrap_or_default() + "token "), &names, ", ");
        }
    }

    /// The token after an alternative's `%prec`, if its last token would not do. `Some(None)` means
    /// that it has no precedence although its last token has.
    fn chosen_precedence(&self, production: &Production) -> Option<Option<SymbolId>> {
        let has_level = |id: &SymbolId| self.file.symbol(*id).precedence.is_some();
        let mut symbols = production.right.iter().map(|used| used.symbol);
        let last = symbols.rfind(|&id| self.file.symbol(id).class == Some(Class::Token));
        let chosen = production.precedence_of.filter(has_level);
        (chosen != last.filter(has_level)).then_some(chosen)
    }

    fn levels(&self, used: &BTreeSet<SymbolId>, page: &mut Page) {
        let chosen = self.file.productions.iter().filter_map(|it| self.chosen_precedence(it));
        let chosen: BTreeSet<_> = chosen.collect();
        let mut levels: BTreeMap<u32, (Precedence, Vec<&str>)> = BTreeMap::new();
        for (id, symbol) in self.file.symbols() {
            let is_wanted = used.contains(&id) || chosen.contains(&Some(id));
            if let Some(level) = symbol.precedence.filter(|_| is_wanted) {
                levels.entry(level.level).or_insert((level, Vec::new())).1.push(self.name(id));
            }
        }
        if levels.is_empty() {
            return;
        }
        page.line("");
        page.line("precedence {");
        for (level, names) in levels.values().rev() {
            page.wrapped(level.origin, &format!("  {}", word_for(*level)), names, " ");
        }
        if chosen.contains(&None) {
            page.line(format!("  {NO_LEVEL};"));
        }
        page.line("}");
    }
}

struct RuleWriter<'w> {
    parser: &'w Parser<'w>,
    ways: &'w Ways,
}

impl RuleWriter<'_> {
    fn rule(&self, id: SymbolId, productions: &[usize], page: &mut Page) {
        let file = self.parser.file;
        let name = self.parser.name(id);
        let head = file.productions[productions[0]].left.origin;
        page.line("");
        let level = |index: &usize| match self.ways {
            Ways::Native { operators, .. } if operators.contains(index) => {
                file.symbol(file.productions[*index].precedence_of?).precedence
            }
            _ => None,
        };
        let (mut operators, plain): (Vec<usize>, Vec<_>) =
            productions.iter().partition(|index| level(index).is_some());
        if let (&[only], []) = (&plain[..], &operators[..]) {
            let origin = self.parser.at(head.cover(file.productions[only].origin));
            let text = format!("{name} = {};", self.alternative(only));
            return page.line_for(origin, text, self.marks(only));
        }
        page.line_for(self.parser.at(head), format!("{name} ="), Vec::new());
        let mut line = |opener: &str, index: usize, is_last: bool| {
            let text =
                format!("{opener}{}{}", self.alternative(index), if is_last { ";" } else { "" });
            page.line_for(self.parser.at(file.productions[index].origin), text, self.marks(index));
        };
        for index in &plain {
            line("  | ", *index, operators.is_empty() && plain.last() == Some(index));
        }
        if operators.is_empty() {
            return;
        }
        page.line("  | precedence {");
        operators.sort_by_key(|index| std::cmp::Reverse(level(index).map(|it| it.level)));
        for run in operators.chunk_by(|a, b| level(a) == level(b)) {
            let word = level(&run[0]).map_or("", word_for);
            for (at, &index) in run.iter().enumerate() {
                let opener =
                    if at == 0 { word.to_owned() } else { format!("{:>1$}", "| ", word.len()) };
                let closer = if at + 1 == run.len() { ";" } else { "" };
                let text = format!("      {opener}{}{closer}", self.alternative(index));
                let origin = self.parser.at(file.productions[index].origin);
                page.line_for(origin, text, self.marks(index));
            }
        }
        page.line("    };");
    }

    fn alternative(&self, index: usize) -> String {
        let production = &self.parser.file.productions[index];
        let mut words = Vec::new();
        for (position, used) in production.right.iter().enumerate() {
            if matches!(self.ways, Ways::Native { greedy, .. } if greedy.contains(&(index, position)))
            {
                words.push("greedy");
            }
            if used.symbol != SymbolId::END
                || !is_last_of_all(self.parser.file, production, position)
            {
                words.push(self.parser.name(used.symbol));
            }
        }
        if words.is_empty() {
            words.push("()");
        }
        if let (Ways::Yacc, Some(chosen)) = (self.ways, self.parser.chosen_precedence(production)) {
            words.extend(["%prec", chosen.map_or(NO_LEVEL, |id| self.parser.name(id))]);
        }
        words.join(" ")
    }

    /// The marks for a production's mid-rule actions, which come just before it, and for its own.
    fn marks(&self, index: usize) -> Vec<String> {
        let Parser { file, sources, .. } = self.parser;
        let is_mid_rule = |id: SymbolId| file.symbol(id).class == Some(Class::MidRule);
        let count =
            file.productions[index].right.iter().filter(|it| is_mid_rule(it.symbol)).count();
        let marks = file.productions[index - count..=index].iter().filter_map(|production| {
            let left = production.left.symbol;
            let what = if is_mid_rule(left) { self.parser.name(left) } else { "action" };
            let text = text_of(sources, file.source);
            let code = production.action.filter(|&code| !text[code].trim_ascii().is_empty())?;
            Some(page::mark(sources, self.parser.at(code), what))
        });
        marks.collect()
    }
}
