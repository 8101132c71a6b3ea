//! The state of reading a yacc file: a cursor over its tokens, and its table of symbols.
//!
//! A fault in the notation ends the reading. A fault in what is declared is reported, and the
//! reading goes on.

use std::collections::BTreeMap;

use muskox_runtime::diagnostic::{Diagnostic, quoted};
use muskox_runtime::source::{Location, SourceId, Span};

use super::file::{Class, Spelling, Symbol, SymbolId, Use, YaccFile};
use super::scan::{Kind, Token, scan};
use crate::check::{closest, is_past_error_limit};
use crate::model::{ExpectedConflicts, Method};
use crate::read::code::Malformed;
use crate::read::dialect::Dialect;

/// Reads a yacc file. There is no result if an error was reported.
pub(crate) fn read(
    text: &[u8],
    source: SourceId,
    dialect: Dialect,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<YaccFile> {
    let reported = diagnostics.len();
    let file = scan(text, dialect).and_then(|(tokens, comments)| {
        Reader::new(text, &tokens, empty_file(source, dialect, comments), diagnostics).file()
    });
    let file = file.map_err(|fault| diagnostics.push(fault.into_diagnostic(source))).ok();
    file.filter(|_| !diagnostics[reported..].iter().any(Diagnostic::is_error))
}

fn empty_file(source: SourceId, dialect: Dialect, comments: Vec<Span>) -> YaccFile {
    YaccFile {
        source,
        dialect,
        symbols: Vec::new(),
        productions: Vec::new(),
        starts: Vec::new(),
        method: Method::Lalr,
        expectations: ExpectedConflicts::default(),
        token_prefix: String::new(),
        value_type: None,
        unions: Vec::new(),
        parameters: Vec::new(),
        initial_action: None,
        code: Vec::new(),
        comments,
    }
}

fn declares_aliases(directive: &str, is_gppg: bool) -> bool {
    matches!(directive, "token" | "term")
        || is_gppg && matches!(directive, "left" | "right" | "nonassoc")
}

pub(super) struct Reader<'r> {
    pub text: &'r [u8],
    /// What is left to read. The last token is never taken.
    pub tokens: &'r [Token],
    pub file: YaccFile,
    pub diagnostics: &'r mut Vec<Diagnostic>,
    pub ids: BTreeMap<Spelling, SymbolId>,
    /// For each string that is an alias, the token that it names.
    pub aliases: BTreeMap<&'r Spelling, &'r Spelling>,
    pub starts: Vec<Use>,
    pub precedence_levels: u32,
    pub mid_rules: usize,
    /// False after `%no-default-prec`.
    pub has_default_precedence: bool,
    pub is_glr: bool,
}

impl<'r> Reader<'r> {
    fn new(
        text: &'r [u8],
        tokens: &'r [Token],
        file: YaccFile,
        diagnostics: &'r mut Vec<Diagnostic>,
    ) -> Self {
        let mut reader = Reader {
            text,
            tokens,
            file,
            diagnostics,
            ids: BTreeMap::new(),
            aliases: BTreeMap::new(),
            starts: Vec::new(),
            precedence_levels: 0,
            mid_rules: 0,
            has_default_precedence: true,
            is_glr: false,
        };
        let is_gppg = reader.file.dialect == Dialect::GardensPoint;
        for name in [if is_gppg { "EOF" } else { "YYEOF" }, "error", "YYUNDEF"] {
            let id = reader.intern(&Spelling::Name(name.to_owned()), Span::default());
            reader.file.symbols[id.index()].class = Some(Class::Token);
        }
        reader.ids.insert(Spelling::Name("YYerror".to_owned()), SymbolId::ERROR);
        reader.collect_other_names();
        reader
    }

    /// Finds aliases and names for the end of input, as either may be used before it is declared.
    fn collect_other_names(&mut self) {
        let is_gppg = self.file.dialect == Dialect::GardensPoint;
        let mut directive = "";
        for (index, token) in self.tokens.iter().enumerate() {
            match &token.kind {
                Kind::Directive(name) => directive = name,
                Kind::Mark(_) | Kind::Rules => directive = "",
                Kind::Symbol(Spelling::String(_)) => {}
                Kind::Symbol(symbol) if declares_aliases(directive, is_gppg) => {
                    let mut after = self.tokens[index + 1..].iter().map(|t| &t.kind).peekable();
                    let number = after.next_if(|kind| matches!(kind, Kind::Number(_)));
                    if number == Some(&Kind::Number(0)) && !is_gppg {
                        self.ids.insert(symbol.clone(), SymbolId::END);
                        self.file.symbols[SymbolId::END.index()].spelling = symbol.clone();
                    }
                    if let Some(Kind::Symbol(alias @ Spelling::String(_))) = after.next() {
                        self.aliases.entry(alias).or_insert(symbol);
                    }
                }
                _ => {}
            }
        }
    }

    fn file(mut self) -> Result<YaccFile, Malformed> {
        self.declarations()?;
        self.rules()?;
        self.check_symbols();
        self.settle_expectations();
        Ok(self.file)
    }

    fn settle_expectations(&mut self) {
        let expectations = &mut self.file.expectations;
        let is_ignored = self.file.dialect == Dialect::Gnu && !self.is_glr;
        if let Some((_, at)) = expectations.reduce_reduce.filter(|_| is_ignored) {
            let message = "to bison, `%expect-rr` counts only in a GLR parser";
            let warning = Diagnostic::warning("unsupported-directive", message).at(at);
            self.diagnostics.push(warning.with_note("a wrong count is therefore no error"));
            expectations.is_reduce_count_advisory = true;
        } else if let Some((_, at)) = expectations.shift_reduce.or(expectations.reduce_reduce) {
            // Either directive also says that there are no conflicts of the other kind.
            expectations.shift_reduce.get_or_insert((0, at));
            expectations.reduce_reduce.get_or_insert((0, at));
        }
    }

    fn check_symbols(&mut self) {
        let mut is_known: Vec<bool> =
            self.file.symbols.iter().map(|symbol| symbol.class.is_some()).collect();
        let uses = self.file.productions.iter().flat_map(|production| &production.right);
        let known = self.file.symbols.iter().filter(|symbol| symbol.class.is_some());
        let known = Vec::from_iter(known.map(|symbol| symbol.spelling.to_string()));
        for used in self.starts.iter().chain(uses) {
            if !is_known[used.symbol.index()] {
                is_known[used.symbol.index()] = true;
                if is_past_error_limit(self.diagnostics) {
                    break;
                }
                let name = &self.file.symbol(used.symbol).spelling;
                let message = format!("`{name}` is not declared as a token and has no rules");
                let help = match closest(&name.to_string(), &known) {
                    Some(other) => format!("did you mean `{other}`?"),
                    None => format!("if it is a token, declare it: `%token {name}`"),
                };
                let error = Diagnostic::error("undefined-name", message);
                self.diagnostics.push(error.at(self.location(used.origin)).with_help(help));
            }
        }
        for start in std::mem::take(&mut self.starts) {
            if self.file.symbol(start.symbol).class == Some(Class::Token) {
                self.error("bad-declaration", start.origin, "the start symbol is a token");
            } else if !self.file.starts.contains(&start.symbol) {
                self.file.starts.push(start.symbol);
            }
        }
    }

    pub fn peek(&self) -> &'r Token {
        &self.tokens[0]
    }

    pub fn advance(&mut self) -> &'r Token {
        let token = self.peek();
        if self.tokens.len() > 1 {
            self.tokens = &self.tokens[1..];
        }
        token
    }

    /// Takes the next token if `pick` finds something in it.
    pub fn take<T>(&mut self, pick: impl FnOnce(&'r Kind) -> Option<T>) -> Option<T> {
        pick(&self.peek().kind).inspect(|_| _ = self.advance())
    }

    pub fn take_mark(&mut self, mark: u8) -> bool {
        self.take(|kind| (*kind == Kind::Mark(mark)).then_some(())).is_some()
    }

    pub fn take_code(&mut self) -> Option<Span> {
        self.take(|kind| if let Kind::Code(code) = kind { Some(*code) } else { None })
    }

    pub fn take_tag(&mut self) -> Option<Span> {
        self.take(|kind| if let Kind::Tag(tag) = kind { Some(*tag) } else { None })
    }

    pub fn take_number(&mut self) -> Option<u32> {
        self.take(|kind| if let Kind::Number(number) = kind { Some(*number) } else { None })
    }

    pub fn take_label(&mut self) -> Option<String> {
        self.take(|kind| if let Kind::Label(name) = kind { Some(name.clone()) } else { None })
    }

    /// Takes a name or a literal, unless it starts the next rule.
    pub fn take_spelling(&mut self) -> Option<&'r Spelling> {
        let is_at_rule = self.is_at_rule();
        self.take(|kind| match kind {
            Kind::Symbol(spelling) if !is_at_rule => Some(spelling),
            _ => None,
        })
    }

    pub fn take_symbol(&mut self) -> Option<Use> {
        let origin = self.peek().span;
        let spelling = self.take_spelling()?;
        Some(Use { symbol: self.intern(spelling, origin), label: None, origin })
    }

    /// Whether `name:` or `name[label]:` comes next. Only that ends a rule that has no `;`.
    pub fn is_at_rule(&self) -> bool {
        let mut kinds = self.tokens.iter().map(|token| &token.kind);
        matches!(kinds.next(), Some(Kind::Symbol(Spelling::Name(_))))
            && kinds.find(|kind| !matches!(kind, Kind::Label(_))) == Some(&Kind::Mark(b':'))
    }

    pub fn intern(&mut self, spelling: &Spelling, origin: Span) -> SymbolId {
        let spelling = self.aliases.get(spelling).copied().unwrap_or(spelling);
        if let Some(&id) = self.ids.get(spelling) {
            return id;
        }
        let id = SymbolId::new(self.file.symbols.len());
        self.ids.insert(spelling.clone(), id);
        self.file.symbols.push(Symbol {
            spelling: spelling.clone(),
            alias: None,
            class: (!matches!(spelling, Spelling::Name(_))).then_some(Class::Token),
            number: None,
            tag: None,
            precedence: None,
            origin,
        });
        id
    }

    pub fn classify(&mut self, used: &Use, class: Class) {
        let symbol = &mut self.file.symbols[used.symbol.index()];
        if *symbol.class.get_or_insert(class) != class {
            let message = format!("`{}` cannot be both a token and a rule", symbol.spelling);
            self.error("bad-declaration", used.origin, message);
        }
    }

    pub fn location(&self, span: Span) -> Location {
        Location::new(self.file.source, span)
    }

    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(code, message).at(self.location(span)));
    }

    pub fn unsupported(&mut self, span: Span, instead: &str) {
        self.diagnostics.push(crate::read::dialect::unsupported(
            self.text,
            self.location(span),
            instead,
        ));
    }

    pub fn expected(&self, what: &str) -> Malformed {
        let Token { kind, span } = self.peek();
        let found = match kind {
            Kind::End(None) => "the end of the file".to_owned(),
            Kind::Code(_) | Kind::Prologue(_) => "a block of code".to_owned(),
            _ => quoted(&self.text[*span]),
        };
        Malformed::new(*span, format!("expected {what}, but found {found}"))
    }
}
