//! Where each name in a `.mox` file is defined and used.
//!
//! It reads the files as written and resolves nothing, so it works on a grammar that has errors.

use muskox_gen::model::Name;
use muskox_gen::read::mox::ast::{
    Command, Declaration, DeclarationKind, Part, Pattern, Quoted, Rule, Symbol, Term, TermKind,
    Token,
};
use muskox_runtime::source::{Location, Span};

/// A set of names that can clash with each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    /// Tokens, rules and nodes.
    Symbols,
    /// The texts of literals.
    Literals,
    /// Those of `let`.
    Patterns,
    /// Those of the lexer's modes.
    Modes,
    /// Those of the helper, or the label of the token, whose name begins at this offset.
    Parameters(usize),
}

/// A name at one place.
pub struct Mention {
    /// The names that it is one of.
    pub space: Space,
    /// The name.
    pub name: String,
    /// The place.
    pub at: Location,
    /// Whether it is defined here, and not used.
    pub is_definition: bool,
}

/// Those of all the declarations that have been added.
#[derive(Default)]
pub struct Mentions(pub Vec<Mention>);

const DEFINITION: bool = true;
const USE: bool = false;

impl Mentions {
    /// Adds every name in `declaration`.
    pub fn add_declaration(&mut self, declaration: &Declaration) {
        match &declaration.kind {
            DeclarationKind::Token(token) => self.add_token(token),
            DeclarationKind::Rule(rule) => self.add_rule(rule),
            DeclarationKind::Let(name, pieces) => {
                self.add(Space::Patterns, name, DEFINITION);
                pieces.iter().for_each(|piece| self.add_named_patterns(piece));
            }
            DeclarationKind::Mode(mode) => {
                self.add(Space::Modes, &mode.name, DEFINITION);
                mode.parents.iter().for_each(|parent| self.add(Space::Modes, parent, USE));
                mode.declarations.iter().for_each(|inner| self.add_declaration(inner));
            }
            DeclarationKind::Soft(keywords, names) => self.add_uses(keywords.iter().chain(names)),
            DeclarationKind::Layout(layout) => {
                layout.tokens.iter().for_each(|name| self.add(Space::Symbols, name, DEFINITION));
                self.add_uses(layout.uses());
            }
            DeclarationKind::Contextual(tokens, _) => self.add_uses(tokens),
            DeclarationKind::Implied(name, places) => {
                self.add(Space::Symbols, name, DEFINITION);
                self.add_uses(places);
            }
            DeclarationKind::Start(names) => {
                names.iter().for_each(|name| self.add(Space::Symbols, name, USE));
            }
            DeclarationKind::Precedence(levels) => {
                self.add_uses(levels.iter().flat_map(|(_, tokens)| tokens));
            }
            DeclarationKind::Option(..)
            | DeclarationKind::Extensions(_)
            | DeclarationKind::Import(_) => {}
        }
    }

    fn add_token(&mut self, token: &Token) {
        token.kinds.iter().for_each(|kind| self.add_symbol(kind, DEFINITION));
        match token.pattern.as_ref().map(|(pattern, _)| pattern) {
            Some(Pattern::Plain(pieces)) => match &pieces[..] {
                [literal] if !literal.is_regex => self.add_literal(literal, DEFINITION),
                _ => pieces.iter().for_each(|piece| self.add_named_patterns(piece)),
            },
            Some(Pattern::Until(opener, closer, _)) => {
                let own = Space::Parameters(token.kinds[0].origin().span.start);
                opener.iter().chain(closer).for_each(|part| self.add_part(own, part));
            }
            Some(Pattern::Before(body, rest)) => {
                body.iter().chain(rest).for_each(|piece| self.add_named_patterns(piece));
            }
            Some(Pattern::Eof) | None => {}
        }
        for (command, _) in &token.commands {
            if let Command::Push(mode) | Command::Begin(mode) = command {
                self.add(Space::Modes, mode, USE);
            }
        }
    }

    fn add_part(&mut self, labels: Space, part: &Part) {
        match part {
            Part::Text(label, piece) => {
                label.iter().for_each(|label| self.add(labels, label, DEFINITION));
                self.add_named_patterns(piece);
            }
            Part::Repeat(label) => self.add(labels, label, USE),
        }
    }

    fn add_rule(&mut self, rule: &Rule) {
        let own = Space::Parameters(rule.name.origin.span.start);
        let role = if rule.addition.is_some() { USE } else { DEFINITION };
        self.add(Space::Symbols, &rule.name, role);
        rule.parameters.iter().for_each(|name| self.add(own, name, DEFINITION));
        let mut pending: Vec<&Term> = Vec::new();
        for alternative in &rule.alternatives {
            alternative.builds.iter().for_each(|name| self.add(Space::Symbols, name, DEFINITION));
            self.add_uses(&alternative.precedence_of);
            pending.extend(&alternative.terms);
        }
        let is_parameter = |name: &Name| rule.parameters.iter().any(|it| it.text == name.text);
        while let Some(term) = pending.pop() {
            match &term.kind {
                TermKind::Symbol(Symbol::Name(name)) if is_parameter(name) => {
                    self.add(own, name, USE)
                }
                TermKind::Symbol(symbol) => self.add_symbol(symbol, USE),
                TermKind::Call(name, arguments) => {
                    self.add(Space::Symbols, name, USE);
                    pending.extend(arguments);
                }
                TermKind::Group(branches) => pending.extend(branches.iter().flatten()),
                TermKind::Greedy(inner)
                | TermKind::Label(_, inner)
                | TermKind::Optional(inner)
                | TermKind::Star(inner)
                | TermKind::Plus(inner) => pending.push(inner),
                TermKind::Hook(_) | TermKind::Mistake(_) => {}
            }
        }
    }

    /// Each `{name}` in a regex.
    fn add_named_patterns(&mut self, piece: &Quoted) {
        for span in names_in_braces(&piece.text).filter(|_| piece.is_regex) {
            let after_slash = piece.origin.span.start + 1;
            let origin = after_slash + span.start..after_slash + span.end;
            let origin = Location::new(piece.origin.source, origin);
            let name = Name { text: piece.text[span.range()].to_owned(), origin };
            self.add(Space::Patterns, &name, USE);
        }
    }

    fn add_uses<'s>(&mut self, symbols: impl IntoIterator<Item = &'s Symbol>) {
        symbols.into_iter().for_each(|symbol| self.add_symbol(symbol, USE));
    }

    fn add_symbol(&mut self, symbol: &Symbol, is_definition: bool) {
        match symbol {
            Symbol::Name(name) => self.add(Space::Symbols, name, is_definition),
            Symbol::Literal(literal) => self.add_literal(literal, is_definition),
        }
    }

    fn add_literal(&mut self, literal: &Quoted, is_definition: bool) {
        let name = Name { text: literal.text.clone(), origin: literal.origin };
        self.add(Space::Literals, &name, is_definition);
    }

    fn add(&mut self, space: Space, name: &Name, is_definition: bool) {
        self.0.push(Mention { space, name: name.text.clone(), at: name.origin, is_definition });
    }
}

/// Where the name of each `{name}` stands in a regex, ours or lex's.
pub(crate) fn names_in_braces(regex: &str) -> impl Iterator<Item = Span> {
    let is_escaped =
        |before: &str| before.bytes().rev().take_while(|&it| it == b'\\').count() % 2 == 1;
    regex.match_indices('{').filter_map(move |(brace, _)| {
        let (before, after) = (&regex[..brace], &regex[brace + 1..]);
        let length = after.find(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c))?;
        let is_argument = before.strip_suffix(['p', 'P', 'x', 'u']).is_some_and(is_escaped);
        let is_name = after[length..].starts_with('}') && !is_argument && !is_escaped(before);
        is_name.then(|| Span::new(brace + 1, brace + 1 + length))
    })
}
