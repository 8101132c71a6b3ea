//! A `.mox` file as it is written: no name is resolved, and every part has its place.

use muskox_runtime::source::Location;

use crate::model::{Associativity, Name, SymbolMark};
use crate::read::pattern::Flags;

/// One file, or several with their imports spliced in.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// In the order of writing.
    pub declarations: Vec<Declaration>,
    /// The names that the declarations with syntax errors may have declared.
    pub broken: Vec<Name>,
    /// Each `#[symbol]`. It belongs to its node, whichever rule comes to build that.
    pub symbols: Vec<SymbolMark>,
}

/// A declaration, with what stands before it.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// The lines of its doc comment.
    pub docs: Vec<String>,
    /// From `#[name("…")]`.
    pub description: Option<Quoted>,
    /// From `#[highlight(…)]`.
    pub highlight: Option<Name>,
    /// Where `#[shared]` stands.
    pub shared: Option<Location>,
    /// What it declares.
    pub kind: DeclarationKind,
    /// From its first word to its end.
    pub origin: Location,
}

/// What a declaration declares.
#[derive(Clone, Debug)]
pub enum DeclarationKind {
    /// `token …;` or `skip …;`
    Token(Token),
    /// `let name = pattern;`
    Let(Name, Vec<Quoted>),
    /// `mode name inherits other { … }`
    Mode(Mode),
    /// `soft "match" as Name;`
    Soft(Vec<Symbol>, Vec<Symbol>),
    /// `contextual A, B;`, and whether it is `greedy`.
    Contextual(Vec<Symbol>, bool),
    /// `implied Semicolon at line_break, "}";`
    Implied(Name, Vec<Symbol>),
    /// `layout …;`
    Layout(Layout),
    /// `option name;` or `option name(2);`
    Option(Name, Option<usize>),
    /// `option extensions("c", "h");`
    Extensions(Vec<String>),
    /// `start A, B;`
    Start(Vec<Name>),
    /// `import "file.mox";`
    Import(Quoted),
    /// `precedence { left "+" "-"; }`, the tightest level first.
    Precedence(Vec<(Level, Vec<Symbol>)>),
    /// A syntax rule.
    Rule(Rule),
}

/// A literal or a regex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted {
    /// Whether it is between slashes.
    pub is_regex: bool,
    /// What stands between the delimiters, escapes and all.
    pub text: String,
    /// The flags after the closer.
    pub flags: Flags,
    /// From the opener to the last flag.
    pub origin: Location,
}

/// A name or a literal.
#[derive(Clone, Debug)]
pub enum Symbol {
    /// A name.
    Name(Name),
    /// A literal.
    Literal(Quoted),
}

impl Symbol {
    /// Where it stands.
    pub fn origin(&self) -> Location {
        match self {
            Symbol::Name(name) => name.origin,
            Symbol::Literal(literal) => literal.origin,
        }
    }
}

/// A `token` or `skip` declaration.
#[derive(Clone, Debug)]
pub struct Token {
    /// Whether it is `skip`.
    pub is_trivia: bool,
    /// The kinds. There is only one if there is a pattern.
    pub kinds: Vec<Symbol>,
    /// What follows `=`, and where it stands. Without it, a literal is its own pattern.
    pub pattern: Option<(Pattern, Location)>,
    /// What follows `->`.
    pub commands: Vec<(Command, Location)>,
}

/// A token's pattern.
#[derive(Clone, Debug)]
pub enum Pattern {
    /// `eof`
    Eof,
    /// Literals and regexes.
    Plain(Vec<Quoted>),
    /// `body before context`
    Before(Vec<Quoted>, Vec<Quoted>),
    /// `opener until closer`, and whether it is `nested`.
    Until(Vec<Part>, Vec<Part>, bool),
}

/// A part of an opener or a closer.
#[derive(Clone, Debug)]
pub enum Part {
    /// A literal or a regex, after its label if it has one.
    Text(Option<Name>, Quoted),
    /// A label alone, which stands for the text that it matched.
    Repeat(Name),
}

/// A command after a token's pattern.
#[derive(Clone, Debug)]
pub enum Command {
    /// `push(mode)`
    Push(Name),
    /// `pop`
    Pop,
    /// `begin(mode)`
    Begin(Name),
    /// `more`
    More,
    /// `error("message")`
    Error(Quoted),
    /// `call(hook)`
    Call(Name),
}

/// A `mode` block.
#[derive(Clone, Debug)]
pub struct Mode {
    /// Its name.
    pub name: Name,
    /// The modes after `inherits`.
    pub parents: Vec<Name>,
    /// Its tokens and named patterns.
    pub declarations: Vec<Declaration>,
}

/// A `layout` declaration.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The word after `layout`.
    pub style: LayoutStyle,
    /// The tokens that it declares, as many as its style makes.
    pub tokens: Vec<Name>,
    /// The tokens after `after`.
    pub after: Vec<Symbol>,
    /// The tokens after `unless`.
    pub unless: Vec<Symbol>,
    /// The pairs and single tokens after `outside`.
    pub outside: Vec<(Symbol, Option<Symbol>)>,
    /// The pairs after `inside`.
    pub inside: Vec<(Symbol, Symbol)>,
}

impl Layout {
    /// Every token that its clauses name.
    pub fn uses(&self) -> impl Iterator<Item = &Symbol> {
        let outside = self.outside.iter().flat_map(|(open, close)| [open].into_iter().chain(close));
        let inside = self.inside.iter().flat_map(|(open, close)| [open, close]);
        self.after.iter().chain(&self.unless).chain(outside).chain(inside)
    }
}

/// What a layout makes of line breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayoutStyle {
    /// `lines(Newline, Indent, Dedent)`
    Lines,
    /// `blocks(Begin, Separator, End)`
    Blocks,
    /// `newlines(End)`
    Newlines,
}

/// A syntax rule.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its name.
    pub name: Name,
    /// A helper's parameters.
    pub parameters: Vec<Name>,
    /// In the order of writing, those of its `precedence` block included.
    pub alternatives: Vec<Alternative>,
    /// The levels of its `precedence` block, the tightest first.
    pub levels: Vec<Level>,
    /// Whether `override` stands before it.
    pub is_override: bool,
    /// If it is written with `|=`, the token after `like` in each of its levels.
    pub addition: Option<Vec<Quoted>>,
    /// The name of the rule that it has replaced, once imports are spliced in.
    pub replaces: Option<Location>,
}

/// One line of a `precedence` block.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    /// The word that it starts with.
    pub associativity: Option<Associativity>,
    /// The whole line.
    pub origin: Location,
}

/// One alternative of a rule.
#[derive(Clone, Debug)]
pub struct Alternative {
    /// The lines of its doc comment.
    pub docs: Vec<String>,
    /// What it matches.
    pub terms: Vec<Term>,
    /// The token after `%prec`.
    pub precedence_of: Option<Symbol>,
    /// The node after `->`.
    pub builds: Option<Name>,
    /// An index into its rule's levels.
    pub level: Option<usize>,
    /// The whole alternative.
    pub origin: Location,
}

/// One element of an alternative.
#[derive(Clone, Debug)]
pub struct Term {
    /// What it matches.
    pub kind: TermKind,
    /// The whole element.
    pub origin: Location,
}

/// What an element matches.
#[derive(Clone, Debug)]
pub enum TermKind {
    /// A token, a rule or a parameter.
    Symbol(Symbol),
    /// `name(a, b)`, where the name may be `list` or `list1`.
    Call(Name, Vec<Term>),
    /// `greedy X`
    Greedy(Box<Term>),
    /// `@hook`
    Hook(Name),
    /// `label:X`
    Label(Name, Box<Term>),
    /// `(a b | c)`
    Group(Vec<Vec<Term>>),
    /// `X?`
    Optional(Box<Term>),
    /// `X*`
    Star(Box<Term>),
    /// `X+`
    Plus(Box<Term>),
    /// `#[error("…")]`, before the other elements of an alternative.
    Mistake(Quoted),
}
