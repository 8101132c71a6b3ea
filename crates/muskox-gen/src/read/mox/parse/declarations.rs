//! Parses every declaration but a syntax rule and a layout.

use muskox_runtime::source::Location;

use super::cursor::{Parsed, Parser, Reported, syntax_error};
use crate::check;
use crate::model::{Name, SymbolMark};
use crate::read::mox::ast::*;
use crate::read::mox::scan::Kind;
use crate::read::pattern::misplaced_label;

const KEYWORDS: [&str; 12] = [
    "token",
    "skip",
    "let",
    "mode",
    "soft",
    "contextual",
    "implied",
    "layout",
    "option",
    "start",
    "import",
    "precedence",
];

/// What stands in `#[…]` before a declaration.
#[derive(Default)]
struct Attributes {
    description: Option<Quoted>,
    highlight: Option<Name>,
    shared: Option<Location>,
    symbol: Option<SymbolMark>,
}

impl Parser<'_> {
    /// The declarations up to the end of the file, or of a mode's block.
    pub fn declarations(&mut self, in_mode: bool) -> Vec<Declaration> {
        let mut declarations = Vec::new();
        while self.peek(0).kind != Kind::End && !(in_mode && self.is("}")) {
            let start = self.at;
            match self.declaration(in_mode) {
                Ok(declaration) => declarations.push(declaration),
                Err(Reported) => self.recover(start, in_mode),
            }
        }
        declarations
    }

    pub(super) fn declaration(&mut self, in_mode: bool) -> Parsed<Declaration> {
        let mut docs = self.peek(0).docs.clone();
        let mut found = Attributes::default();
        let attributes = self.here();
        while self.eat("#") {
            let opener = self.here();
            if !self.eat("[") {
                let error = self.unexpected("`[`").ok_or(Reported)?;
                return self.fail(error.with_help("a comment starts with `//`"));
            }
            self.commas(|parser| parser.attribute(&mut found))?;
            self.close("]", opener)?;
            docs.extend_from_slice(&self.peek(0).docs);
        }
        let Attributes { description, highlight, shared, symbol } = found;
        let attributes = self.since(attributes);
        let start = self.here();
        if in_mode && self.is("mode") {
            let error = syntax_error("a mode cannot be declared inside another", start);
            return self.fail(error.with_help("end the mode above with `}`"));
        }
        let kind = self.declaration_kind()?;
        let is_token = matches!(kind, DeclarationKind::Token(_));
        if in_mode && !is_token && !matches!(kind, DeclarationKind::Let(..)) {
            let error = syntax_error("a mode holds only `token`, `skip` and `let`", start);
            self.diagnostics.push(error.with_help("move this out of the mode's block"));
        }
        if !attributes.span.is_empty() && !is_token && !matches!(kind, DeclarationKind::Rule(_)) {
            let message = "only a token or a rule can have attributes";
            self.diagnostics.push(syntax_error(message, attributes));
        }
        let is_helper = |rule: &Rule| !rule.name.text.starts_with(char::is_uppercase);
        if let Some(at) = shared
            && !matches!(&kind, DeclarationKind::Rule(rule) if is_helper(rule))
        {
            let error = syntax_error("only a helper can be `#[shared]`", at);
            self.diagnostics.push(error.with_help("remove it: nothing else is expanded in place"));
        }
        match (symbol, &kind) {
            (Some(mark), DeclarationKind::Rule(rule)) => self.mark_rule(mark, rule),
            (Some(mark), DeclarationKind::Token(_)) => self.mark_nodes(mark, []),
            _ => {}
        }
        Ok(Declaration { docs, description, highlight, shared, kind, origin: self.since(start) })
    }

    fn attribute(&mut self, found: &mut Attributes) -> Parsed<()> {
        if self.is("error") {
            let error = syntax_error("`#[error]` belongs to one alternative", self.here());
            return self.fail(error.with_help("move it after the rule's `=`, or after a `|`"));
        }
        let at = self.here();
        match self.keyword("attribute", &["name", "highlight", "shared", "symbol"])? {
            "name" => {
                found.description = Some(self.parenthesised(|it| it.literal("a name in quotes"))?)
            }
            "highlight" => found.highlight = Some(self.parenthesised(|it| it.name("a class"))?),
            "symbol" => found.symbol = Some(self.symbol_mark(at)?),
            _ => found.shared = Some(at),
        }
        Ok(())
    }

    /// Takes one of the `known` words, each of which is a `what`.
    pub(super) fn keyword(&mut self, what: &str, known: &[&'static str]) -> Parsed<&'static str> {
        let list = format!("`{}`", known.join("`, `"));
        let name = self.name(&format!("one of {list}"))?;
        match known.iter().find(|&&word| word == name.text) {
            Some(word) => Ok(word),
            None => {
                let note = format!("the {what}s are {list}");
                self.fail(check::undefined(what, &name, known).with_note(note))
            }
        }
    }

    fn declaration_kind(&mut self) -> Parsed<DeclarationKind> {
        if !self.is_word(0) {
            return self.expected("a declaration");
        }
        let is_misspelt = self.is_word(1) && matches!(self.text(2), "=" | "{");
        if matches!(self.text(1), "=" | "|=")
            || self.is_call()
            || self.is("override")
            || !(KEYWORDS.contains(&self.text(0)) || is_misspelt)
        {
            return self.rule().map(DeclarationKind::Rule);
        }
        let kind = match self.keyword("keyword", &KEYWORDS)? {
            "mode" => return self.mode().map(DeclarationKind::Mode),
            "precedence" => return self.token_levels().map(DeclarationKind::Precedence),
            keyword @ ("token" | "skip") => DeclarationKind::Token(self.token(keyword == "skip")?),
            "let" => self.named_pattern()?,
            "soft" => self.soft()?,
            "contextual" => self.contextual()?,
            "implied" => self.implied()?,
            "layout" => DeclarationKind::Layout(self.layout()?),
            "option" => self.option()?,
            "start" => DeclarationKind::Start(self.commas(|parser| parser.name("a rule's name"))?),
            _ => DeclarationKind::Import(self.literal("a path in quotes")?),
        };
        self.semicolon()?;
        Ok(kind)
    }

    fn token(&mut self, is_trivia: bool) -> Parsed<Token> {
        let kinds = self.commas(Self::symbol)?;
        let mut pattern = None;
        if kinds.len() == 1 && self.eat("=") {
            let start = self.here();
            pattern = Some((self.pattern()?, self.since(start)));
        } else if matches!(self.peek(0).kind, Kind::Quoted(_)) || self.is(":") {
            return self.expected("`=` or `;`");
        }
        let commands = if self.eat("->") { self.commas(Self::command)? } else { Vec::new() };
        Ok(Token { is_trivia, kinds, pattern, commands })
    }

    fn named_pattern(&mut self) -> Parsed<DeclarationKind> {
        let name = self.name("a name for the pattern")?;
        self.expect("=")?;
        let start = self.here();
        match self.pattern()? {
            Pattern::Plain(pieces) => Ok(DeclarationKind::Let(name, pieces)),
            _ => {
                let message = "a named pattern cannot use `eof`, `before` or `until`";
                self.fail(syntax_error(message, self.since(start)))
            }
        }
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        if self.eat("eof") {
            return Ok(Pattern::Eof);
        }
        let body = self.parts(&[])?;
        if self.eat("until") {
            let label = |part: &Part| match part {
                Part::Text(label, _) => label.as_ref().map(|label| label.text.clone()),
                Part::Repeat(_) => None,
            };
            let closer = self.parts(&Vec::from_iter(body.iter().filter_map(label)))?;
            return Ok(Pattern::Until(body, closer, self.eat("nested")));
        }
        let body = self.without_labels(body)?;
        if !self.eat("before") {
            return Ok(Pattern::Plain(body));
        }
        let context = self.parts(&[])?;
        Ok(Pattern::Before(body, self.without_labels(context)?))
    }

    fn without_labels(&mut self, parts: Vec<Part>) -> Parsed<Vec<Quoted>> {
        let quoted = |part| match part {
            Part::Text(None, quoted) => Ok(quoted),
            Part::Text(Some(label), _) | Part::Repeat(label) => {
                self.fail(misplaced_label(label.origin))
            }
        };
        parts.into_iter().map(quoted).collect()
    }

    /// The part at the cursor, if there is one. In a closer, `labels` are those of the opener.
    fn part(&mut self, labels: &[String]) -> Parsed<Option<Part>> {
        let mut label = None;
        if self.is_word(0) && self.text(1) == ":" {
            label = Some(self.name("a label")?);
            self.at += 1;
        }
        if let Kind::Quoted(piece) = &self.peek(0).kind {
            self.at += 1;
            return Ok(Some(Part::Text(label, piece.clone())));
        }
        if label.is_some() {
            return self.expected("a literal or a regex");
        }
        let may_be_misspelt = !labels.is_empty()
            && self.is_word(0)
            && !self.is("nested")
            && !self.peek(0).starts_line;
        let is_label = may_be_misspelt || labels.iter().any(|label| self.is(label));
        (is_label && !self.is_declaration())
            .then(|| self.name("a label").map(Part::Repeat))
            .transpose()
    }

    fn parts(&mut self, labels: &[String]) -> Parsed<Vec<Part>> {
        let mut pieces = Vec::new();
        while let Some(part) = self.part(labels)? {
            pieces.push(part);
        }
        let is_name = self.is_word(0) && !self.peek(0).starts_line && !self.is_declaration();
        let help = match self.text(0) {
            "|" => {
                "write a regex such as `/a|b/`, or declare the token once for each pattern".into()
            }
            "*" | "+" | "?" | "(" | "[" | "{" => "operators go inside a regex: `/(ab)+/`".into(),
            "before" | "until" | "nested" if !pieces.is_empty() => return Ok(pieces),
            flag @ ("i" | "s" | "x") if !pieces.is_empty() => {
                format!("if `{flag}` is a flag, write it with no space before it")
            }
            name if is_name => format!("to use a named pattern, write `/{{{name}}}/`"),
            _ if pieces.is_empty() => return self.expected("a literal or a regex"),
            _ => return Ok(pieces),
        };
        let what =
            if pieces.is_empty() { "a literal or a regex" } else { "the end of the pattern" };
        let error = self.unexpected(what).ok_or(Reported)?;
        self.fail(error.with_help(help))
    }

    fn command(&mut self) -> Parsed<(Command, Location)> {
        let start = self.here();
        let name = |parser: &mut Self, what| parser.parenthesised(|parser| parser.name(what));
        let known = ["push", "pop", "begin", "more", "error", "call"];
        let command = match self.keyword("command", &known)? {
            "push" => Command::Push(name(self, "a mode's name")?),
            "pop" => Command::Pop,
            "begin" => Command::Begin(name(self, "a mode's name")?),
            "more" => Command::More,
            "call" => Command::Call(name(self, "a hook's name")?),
            _ => {
                Command::Error(self.parenthesised(|parser| parser.literal("a message in quotes"))?)
            }
        };
        Ok((command, self.since(start)))
    }

    fn mode(&mut self) -> Parsed<Mode> {
        let mode_name = |parser: &mut Self| parser.name("a mode's name");
        let name = mode_name(self)?;
        let parents = if self.eat("inherits") { self.commas(mode_name)? } else { Vec::new() };
        let opener = self.here();
        self.expect("{")?;
        let declarations = self.declarations(true);
        self.close("}", opener)?;
        self.eat(";");
        Ok(Mode { name, parents, declarations })
    }

    fn soft(&mut self) -> Parsed<DeclarationKind> {
        let mut keywords = Vec::new();
        while !self.is("as") && self.is_symbol() {
            keywords.push(self.symbol()?);
            self.eat(",");
        }
        if keywords.is_empty() {
            return self.expected("a keyword in quotes");
        }
        self.expect("as")?;
        Ok(DeclarationKind::Soft(keywords, self.commas(Self::symbol)?))
    }

    fn contextual(&mut self) -> Parsed<DeclarationKind> {
        let is_greedy = self.eat("greedy");
        let tokens = self.commas(|parser| {
            if !parser.is("greedy") {
                return parser.symbol();
            }
            let error = syntax_error("`greedy` holds for a whole declaration", parser.here());
            parser.fail(error.with_help("begin another with `contextual greedy`"))
        })?;
        if self.is("=") {
            let error = syntax_error("`contextual` takes no pattern", self.here());
            let help = "declare the token with `token`, and then name it after `contextual`";
            return self.fail(error.with_help(help));
        }
        Ok(DeclarationKind::Contextual(tokens, is_greedy))
    }

    fn implied(&mut self) -> Parsed<DeclarationKind> {
        const HELP: &str = "write `implied Semicolon at line_break, \"}\", eof;`";
        if self.text(0).starts_with('"') {
            let message = "an implied token has no text, so it needs a name of its own";
            return self.fail(syntax_error(message, self.here()).with_help(HELP));
        }
        let name = self.name("a name for the token")?;
        if !self.eat("at") {
            let error = self.unexpected("`at`").ok_or(Reported)?;
            return self.fail(error.with_help(HELP));
        }
        Ok(DeclarationKind::Implied(name, self.commas(Self::symbol)?))
    }

    fn option(&mut self) -> Parsed<DeclarationKind> {
        let origin = self.here();
        let known = [
            "caseless",
            "bytes",
            "first_match",
            "lalr",
            "ielr",
            "canonical",
            "yacc",
            "expect",
            "expect_rr",
            "extensions",
        ];
        let text = self.keyword("option", &known)?.to_owned();
        if text == "extensions" {
            let extensions = self.parenthesised(|parser| parser.commas(Self::extension))?;
            return Ok(DeclarationKind::Extensions(extensions));
        }
        let count = |parser: &mut Self| {
            let count = parser.text(0).parse().or_else(|_| parser.expected("a number"))?;
            parser.at += 1;
            Ok(count)
        };
        let count = text.starts_with("expect").then(|| self.parenthesised(count)).transpose()?;
        Ok(DeclarationKind::Option(Name { text, origin }, count))
    }

    fn extension(&mut self) -> Parsed<String> {
        let literal = self.literal("an extension in quotes")?;
        let text = literal.string();
        if text.split('.').any(str::is_empty) || text.contains(['*', '/', '\\']) {
            let error = syntax_error("this is not an extension", literal.origin);
            return self.fail(error.with_help("write only what follows the dot, as in `\"txt\"`"));
        }
        Ok(text)
    }

    fn token_levels(&mut self) -> Parsed<Vec<(Level, Vec<Symbol>)>> {
        let levels = self.levels(|parser| {
            let mut tokens = vec![parser.symbol()?];
            while parser.is_symbol() {
                tokens.push(parser.symbol()?);
            }
            Ok(tokens)
        })?;
        self.eat(";");
        Ok(levels)
    }
}
