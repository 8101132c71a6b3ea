//! Invents small grammars that leave the parser a choice, and texts that are near their sentences.

use std::fmt::Write;
use std::sync::OnceLock;

use crate::case::{Choices, noise};
use crate::earley::{Rules, Symbol};
use crate::languages::Subject;

/// By token, its text. Each longer one is contextual, and has a shorter one to fall back on.
pub const TEXTS: [&str; 8] = ["a", "b", "c", "ab", "aa", "aba", "bb", ""];
pub const LETTERS: usize = 3;
/// The letter that begins no other token. It may be soft, and an implied token may come before it.
pub const C: usize = 2;
pub const IMPLIED: usize = 7;
/// These are only in the grammars for recovery. The last begins in what would be trivia.
const BRACKETS: [usize; 2] = [8, 9];
const LAYOUT: [usize; 3] = [10, 11, 12];
const ERROR: usize = 13;
const IN_TRIVIA: usize = 14;

/// Few enough that each is compiled once and kept.
const GRAMMAR_COUNT: usize = 4096;
/// With more, the grammars that are ambiguous everywhere would take most of the time.
const MOST_TOKENS: usize = 16;

/// What a grammar is sure to have. Half of them have some of the others too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Feature {
    Splits,
    Contextual,
    Implied,
    /// Brackets, comments, and perhaps a layout, `error` and a contextual token that begins in trivia.
    Recovery,
}

#[derive(Default)]
pub struct Features {
    pub splits: bool,
    /// Whether a `c` can be read as an `a`.
    pub soft: bool,
    /// Whether tokens are marked `same_line` or `touching`.
    pub conditions: bool,
    pub contextual: Vec<usize>,
    pub implied: Option<Places>,
    hazards: Option<Hazards>,
}

/// What puts tokens of no width, or tokens that the lexer did not guess, in recovery's way.
struct Hazards {
    /// Its declaration, and how many tokens it makes.
    layout: (&'static str, usize),
    has_error: bool,
    in_trivia: Option<&'static str>,
}

/// Where the implied token may stand.
#[derive(Clone, Copy)]
pub struct Places {
    pub line_break: bool,
    pub before_c: bool,
    pub end: bool,
}

pub struct Invented {
    pub notation: String,
    /// Rule 0 is the start.
    pub rules: Rules,
    pub features: Features,
    pub subject: Subject,
}

impl Invented {
    pub fn chosen(feature: Feature, choices: &mut Choices<'_>) -> &'static Invented {
        static ALL: [[OnceLock<Invented>; GRAMMAR_COUNT]; 4] =
            [const { [const { OnceLock::new() }; GRAMMAR_COUNT] }; 4];
        let number = choices.below(GRAMMAR_COUNT);
        ALL[feature as usize][number].get_or_init(|| {
            let mut seeds = (0..).map(|attempt| (attempt * GRAMMAR_COUNT + number) as u64);
            let attempt = |seed| Invented::new(feature, &mut Choices::new(&noise(seed, 300)));
            seeds.find_map(attempt).unwrap()
        })
    }

    /// Nothing, if the generator refuses the grammar.
    fn new(feature: Feature, choices: &mut Choices<'_>) -> Option<Invented> {
        let features = Features::new(feature, choices);
        let rules = rules(&features.tokens(), choices);
        let notation = features.declarations(choices) + &features.spell(&rules, choices);
        let subject = Subject::new(muskox::load_str(&notation).ok()?);
        Some(Invented { notation, rules, features, subject })
    }

    /// The sentence that `script` derives, with the gaps and the mistakes that it asks for.
    pub fn text(&self, script: &[u8]) -> String {
        let mut script = script.iter().take(4 * MOST_TOKENS).map(|&byte| usize::from(byte));
        let mut pending = vec![Symbol::Rule(0)];
        let mut words = Vec::new();
        while let Some(symbol) = pending.pop().filter(|_| words.len() < MOST_TOKENS) {
            let choice = script.next().unwrap_or(0);
            match symbol {
                Symbol::Rule(rule) => {
                    let alternatives = &self.rules.0[rule];
                    pending.extend(alternatives[choice % alternatives.len()].iter().rev());
                }
                Symbol::Token(token) => {
                    let gap = ["", " ", "\n", " ", "", "\n ", "", "\n"][choice % 8];
                    let text = match choice / 8 {
                        31 => "",
                        mistake @ 28.. => TEXTS[mistake - 28],
                        _ => TEXTS[token],
                    };
                    words.push([gap, text].concat());
                }
            }
        }
        words.concat()
    }
}

impl Features {
    fn new(feature: Feature, choices: &mut Choices<'_>) -> Self {
        let is_mixed = choices.one_in(2);
        let mut has = |other| other == Some(feature) || is_mixed && choices.one_in(2);
        let [splits, contextual, implied] =
            [Feature::Splits, Feature::Contextual, Feature::Implied].map(|it| has(Some(it)));
        let mut features =
            Features { splits, soft: has(None), conditions: has(None), ..Features::default() };
        if contextual {
            let set = 1 + choices.below(15);
            features
                .contextual
                .extend((LETTERS..IMPLIED).filter(|it| set >> (it - LETTERS) & 1 == 1));
        }
        if implied {
            let set = 1 + choices.below(7);
            let [line_break, before_c, end] = [1, 2, 4].map(|bit| set & bit != 0);
            features.implied = Some(Places { line_break, before_c, end });
        }
        features.hazards = (feature == Feature::Recovery).then(|| Hazards::new(choices));
        features
    }

    /// Whether the parser has a say in which token comes next.
    pub fn chooses_tokens(&self) -> bool {
        !self.contextual.is_empty() || self.implied.is_some()
    }

    fn tokens(&self) -> Vec<usize> {
        let implied = self.implied.map(|_| IMPLIED);
        let hazards = self.hazards.iter().flat_map(Hazards::tokens);
        (0..LETTERS).chain(self.contextual.iter().copied()).chain(implied).chain(hazards).collect()
    }

    fn declarations(&self, choices: &mut Choices<'_>) -> String {
        let method = choices.pick(&["ielr", "lalr", "canonical"]);
        let mut text = format!("option {method}; skip Space = /[ \\n]+/;\n");
        for token in self.tokens().into_iter().filter(|&token| token < IMPLIED) {
            // A command, even an idle one, has the text lexed again where it would be merged.
            let command = choices.pick(&["", "", "", " -> begin(default)"]);
            writeln!(text, "token T{token} = {:?}{command};", TEXTS[token]).unwrap();
        }
        for token in &self.contextual {
            writeln!(text, "contextual T{token};").unwrap();
        }
        if self.soft {
            writeln!(text, "soft T{C} as T0;").unwrap();
        }
        if let Some(Places { line_break, before_c, end }) = self.implied {
            let places = [(line_break, "line_break"), (before_c, "\"c\""), (end, "eof")];
            let places = Vec::from_iter(places.iter().filter(|it| it.0).map(|it| it.1));
            writeln!(text, "implied T{IMPLIED} at {};", places.join(", ")).unwrap();
        }
        text.extend(self.hazards.as_ref().map(Hazards::declarations));
        text
    }

    fn spell(&self, rules: &Rules, choices: &mut Choices<'_>) -> String {
        let mut spell = |symbol: &Symbol| match *symbol {
            Symbol::Rule(rule) => format!("R{rule}"),
            Symbol::Token(ERROR) => "error".to_owned(),
            Symbol::Token(token) => {
                let mut text = format!("T{token}");
                let has_text = token != IMPLIED && !LAYOUT.contains(&token);
                if self.conditions && has_text && choices.one_in(4) {
                    text = format!("{}({text})", choices.pick(&["same_line", "touching"]));
                }
                if self.splits && !choices.one_in(8) { format!("split({text})") } else { text }
            }
        };
        let mut text = String::new();
        for (rule, alternatives) in rules.0.iter().enumerate() {
            write!(text, "R{rule} =").unwrap();
            for (index, alternative) in alternatives.iter().enumerate() {
                let symbols = Vec::from_iter(alternative.iter().map(&mut spell)).join(" ");
                let symbols = if symbols.is_empty() { "()" } else { &symbols };
                write!(text, " | {symbols} -> R{rule}A{index}").unwrap();
            }
            text += ";\n";
        }
        text
    }
}

impl Hazards {
    fn new(choices: &mut Choices<'_>) -> Self {
        let layout = choices.pick(&[
            ("", 0),
            ("layout lines(T10, T11, T12) outside T8 T9;", 3),
            ("layout blocks(T10, T11, T12) after T1 outside T8 T9;", 3),
            ("layout newlines(T10) after T0, T9 unless T2 outside T8 T9;", 1),
        ]);
        let in_trivia = choices.pick(&["\\n", " a", "#a"]);
        Hazards {
            layout,
            has_error: choices.one_in(2),
            in_trivia: choices.one_in(3).then_some(in_trivia),
        }
    }

    fn tokens(&self) -> impl Iterator<Item = usize> {
        let others = [self.has_error.then_some(ERROR), self.in_trivia.map(|_| IN_TRIVIA)];
        BRACKETS
            .into_iter()
            .chain(LAYOUT.into_iter().take(self.layout.1))
            .chain(others.into_iter().flatten())
    }

    fn declarations(&self) -> String {
        let mut text = r#"skip Comment = /#.*/; token T8 = "("; token T9 = ")";"#.to_owned();
        text += self.layout.0;
        if self.has_error {
            text += "option yacc;";
        }
        if let Some(pattern) = self.in_trivia {
            write!(text, "token T{IN_TRIVIA} = /{pattern}/; contextual T{IN_TRIVIA};").unwrap();
        }
        text + "\n"
    }
}

/// A text of any tokens, gaps and stray characters, with one piece for each byte of `script`.
pub fn jumble(script: &[u8]) -> String {
    let pieces = ["a", "b", "c", "ab", "(", ")", " ", "\n", "\n ", "\n  ", "#a\n", "?"];
    script
        .iter()
        .take(2 * MOST_TOKENS)
        .map(|&byte| pieces[usize::from(byte) % pieces.len()])
        .collect()
}

/// A rule's first alternative uses only later rules, so choosing it always ends a derivation.
fn rules(tokens: &[usize], choices: &mut Choices<'_>) -> Rules {
    let count = 1 + choices.below(4);
    let alternative = |least_rule: usize, choices: &mut Choices<'_>| {
        let length = choices.pick(&[0, 1, 1, 2, 2, 2, 3, 3, 3, 4]);
        Vec::from_iter((0..length).map(|_| match least_rule < count && choices.below(5) < 2 {
            true => Symbol::Rule(least_rule + choices.below(count - least_rule)),
            false => Symbol::Token(choices.pick(tokens)),
        }))
    };
    let rule = |rule| {
        let least_rules = [rule + 1, 0, 0, 0].into_iter().take(2 + choices.below(3));
        least_rules.map(|least| alternative(least, choices)).collect()
    };
    Rules((0..count).map(rule).collect())
}
