//! From the attributes to tables, and to what each kind of token stands for.
//!
//! The variants have the first kinds, in their order, so that turning a kind into a variant
//! compiles to a subtraction. A rule with a callback has a further kind of its own.

use muskox_gen::check;
use muskox_gen::model::Name;
use muskox_gen::outline::{self, Outline};
use muskox_gen::read::pattern::{self, Piece, Written};
use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::tables::{self, ModeId, Tables, TokenKind};
use proc_macro2::Span;
use syn::{Error, Ident};

use crate::attributes::{Command, Lexer, Rule, Tail, Text, Variant};
use crate::places::Places;

/// The name of the mode in which lexing starts.
pub const DEFAULT_MODE: &str = "Default";

#[derive(Default)]
pub struct Lowered<'l> {
    /// Empty if there were errors.
    pub tables: Tables,
    /// The kinds that are a variant with no field.
    pub plain: Vec<(TokenKind, &'l Variant)>,
    /// The kinds that need a callback or a slice, and their variants unless they are skipped.
    pub called: Vec<(TokenKind, &'l Rule, Option<&'l Variant>)>,
    /// Where logos would give another token.
    pub warnings: Vec<Error>,
}

struct Lowering<'l, 'e> {
    lexer: &'l Lexer,
    outline: Outline,
    places: Places,
    diagnostics: Vec<Diagnostic>,
    errors: &'e mut Vec<Error>,
}

pub fn lower<'l>(lexer: &'l Lexer, errors: &mut Vec<Error>) -> Lowered<'l> {
    let mut places = Places::default();
    let mut outline = Outline::new(places.name(&Ident::new(DEFAULT_MODE, Span::call_site())));
    outline.grammar.options.bytes = lexer.is_bytes;
    outline.is_compared_with_logos = true;
    let mut lowering = Lowering { lexer, outline, places, diagnostics: Vec::new(), errors };
    lowering.declare_modes_and_patterns();
    let mut lowered = lowering.rules();

    let Lowering { outline, places, mut diagnostics, .. } = lowering;
    // With a pattern missing, what the generator would say of the rest may be wrong.
    if errors.is_empty() {
        lowered.tables = outline.compile(&SPELLINGS, &mut diagnostics).unwrap_or_default();
    }
    for diagnostic in &diagnostics {
        let list =
            if diagnostic.code == "logos-order" { &mut lowered.warnings } else { &mut *errors };
        list.push(places.error(diagnostic));
    }
    lowered
}

const SPELLINGS: outline::Spellings = outline::Spellings {
    bytes: "`#[lexer(utf8 = false)]` and a byte string",
    until: "the opener alone, and `until = \"closer\"`",
    labelled: "a callback",
    hook: "a callback",
    begin: "`begin = Mode`",
    before_non_word: "`before = r\"\\W\"`",
};

impl<'l> Lowering<'l, '_> {
    fn declare_modes_and_patterns(&mut self) {
        for (name, parents) in &self.lexer.modes {
            let name = self.places.name(name);
            let modes = &self.outline.grammar.modes;
            if let Some(first) = modes.iter().find(|mode| mode.name.text == name.text) {
                self.diagnostics.push(check::duplicate("mode", &name, first.name.origin));
            }
            let parents = parents.iter().map(|parent| self.mode(parent, "earlier mode")).collect();
            self.outline.add_mode(name, parents);
        }
        for (name, text) in &self.lexer.subpatterns {
            let definition = (self.places.name(name), vec![self.piece(text, true)]);
            self.outline.definitions.push(definition);
        }
    }

    fn rules(&mut self) -> Lowered<'l> {
        let (lexer, mut lowered) = (self.lexer, Lowered::default());
        let names = lexer.variants.iter().map(|variant| self.places.name(&variant.name));
        let kinds: Vec<_> = names.map(|name| self.outline.add_kind(name, false)).collect();
        for rule in &lexer.skips {
            let name = Name { text: "skip".to_owned(), origin: self.places.add("", rule.span) };
            let kind = self.outline.add_kind(name, rule.callback.is_none() && !can_fail(rule));
            lowered.called.extend(rule.callback.is_some().then_some((kind, rule, None)));
            self.rule(kind, rule);
        }
        for (variant, own_kind) in lexer.variants.iter().zip(kinds) {
            let is_plain = |rule: &Rule| rule.callback.is_none() && variant.field.is_none();
            let mut is_own_kind_taken = variant.rules.iter().any(is_plain);
            lowered.plain.extend(is_own_kind_taken.then_some((own_kind, variant)));
            for rule in &variant.rules {
                let mut kind = own_kind;
                if !is_plain(rule) {
                    if std::mem::replace(&mut is_own_kind_taken, true) {
                        kind = self.outline.add_kind(self.places.name(&variant.name), false);
                    }
                    lowered.called.push((kind, rule, Some(variant)));
                }
                self.rule(kind, rule);
            }
        }
        lowered
    }

    fn rule(&mut self, kind: TokenKind, rule: &Rule) {
        let mut pieces = |text| {
            let mut piece = self.piece(text, rule.is_regex);
            piece.flags.caseless = rule.is_caseless;
            vec![piece]
        };
        let pattern = rule.pattern.as_ref().map(|text| Written {
            body: pieces(text),
            tail: match &rule.tail {
                None => pattern::Tail::None,
                Some((Tail::Before, text)) => pattern::Tail::Before(pieces(text)),
                Some((tail, text)) => {
                    let nested = matches!(tail, Tail::UntilNested);
                    pattern::Tail::Until { closer: pieces(text), nested }
                }
            },
        });
        let mut lowered = outline::Rule::new(kind, pattern, self.places.add("rule", rule.span));
        lowered.priority = rule.priority;
        lowered.modes = rule.modes.iter().map(|mode| self.mode(mode, "mode")).collect();
        lowered.commands = rule.commands.iter().map(|command| self.command(command)).collect();
        self.outline.rules.push(lowered);
    }

    fn command(&mut self, command: &Command) -> tables::Command {
        match command {
            Command::Push(name) => tables::Command::Push { mode: self.mode(name, "mode") },
            Command::Begin(name) => tables::Command::Begin { mode: self.mode(name, "mode") },
            Command::Pop => tables::Command::Pop,
            Command::More => tables::Command::More,
            Command::Error(message) => tables::Command::Error { message: message.clone() },
        }
    }

    fn mode(&mut self, name: &Ident, what: &str) -> ModeId {
        let name = self.places.name(name);
        let known = self.outline.grammar.modes.iter().map(|mode| &mode.name.text);
        let index = known.clone().position(|known| *known == name.text);
        if index.is_none() {
            let mut error = check::undefined(what, &name, known);
            error.help.get_or_insert(format!("declare it: `#[lexer(mode {})]`", name.text));
            self.diagnostics.push(error);
        }
        index.map_or(ModeId::DEFAULT, ModeId::new)
    }

    /// A string is about characters and a byte string about bytes, whatever the input is.
    fn piece(&mut self, text: &Text, is_regex: bool) -> Piece {
        if !is_regex {
            if !self.lexer.is_bytes && str::from_utf8(&text.bytes).is_err() {
                let message =
                    "this is not UTF-8\nhelp: to lex bytes, write `#[lexer(utf8 = false)]`";
                self.errors.push(Error::new(text.span, message));
            }
            return Piece::literal(&*text.bytes, self.places.add("literal", text.span));
        }
        let escape = |&byte: &u8| match byte {
            0x80.. => format!("\\x{byte:02X}"),
            _ => char::from(byte).into(),
        };
        let (regex, flags) = if text.is_str {
            (String::from_utf8_lossy(&text.bytes).into_owned(), "(?u)")
        } else {
            (text.bytes.iter().map(escape).collect(), "(?-u)")
        };
        let regex =
            if text.is_str == self.lexer.is_bytes { format!("{flags}{regex}") } else { regex };
        Piece::regex(with_braces(&regex), self.places.add(&regex, text.span))
    }
}

/// Whether a match can draw a message. Such a rule is not trivia, so that the message has a token.
fn can_fail(rule: &Rule) -> bool {
    matches!(rule.tail, Some((Tail::Until | Tail::UntilNested, _)))
        || rule.commands.iter().any(|command| matches!(command, Command::Pop | Command::Error(_)))
}

/// Rewrites each `(?&name)`, as logos spells a named pattern, to `({name})`, which is as long.
fn with_braces(regex: &str) -> String {
    let mut rewritten = regex.to_owned();
    for (start, in_class) in pattern::syntax_bytes(regex.as_bytes(), false) {
        let reference =
            regex.get(start..).and_then(|rest| rest.strip_prefix("(?&")?.split_once(')'));
        if let Some((name, _)) = reference.filter(|_| !in_class) {
            rewritten.replace_range(start + 1..start + 3 + name.len(), &format!("{{{name}}}"));
        }
    }
    rewritten
}
