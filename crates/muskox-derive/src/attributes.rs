//! Reads `#[lexer]`, `#[token]` and `#[regex]`. Where logos has an option, it is spelt as there.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::spanned::Spanned;
use syn::{
    Attribute, Data, DeriveInput, Error, Expr, Fields, Generics, Ident, Lifetime, Lit, LitBool,
    LitInt, LitStr, Path, Result, Token, Type, parenthesized, token,
};

/// All that the attributes of an enum say.
#[derive(Default)]
pub struct Lexer {
    /// The enum's lifetime that is the text's, if it has one.
    pub lifetime: Option<Lifetime>,
    /// What `lifetime = …` says, if it is given. `none` is `None`.
    named_lifetime: Option<Option<Lifetime>>,
    pub crate_path: Option<Path>,
    pub error: Option<Type>,
    /// Whether the error is given as logos gives one that is only `Default`.
    pub is_error_default: bool,
    pub error_callback: Option<Expr>,
    pub extras: Option<Type>,
    pub is_bytes: bool,
    pub subpatterns: Vec<(Ident, Text)>,
    /// Each mode but the default one, and those that it inherits.
    pub modes: Vec<(Ident, Vec<Ident>)>,
    pub skips: Vec<Rule>,
    pub variants: Vec<Variant>,
}

pub struct Variant {
    pub name: Ident,
    pub field: Option<Type>,
    pub rules: Vec<Rule>,
}

/// One `#[token]`, `#[regex]` or `skip`.
pub struct Rule {
    /// `None` for `eof`.
    pub pattern: Option<Text>,
    pub span: Span,
    /// Whether the pattern and its tail are regexes, not literals.
    pub is_regex: bool,
    pub is_caseless: bool,
    pub tail: Option<(Tail, Text)>,
    pub priority: Option<usize>,
    pub modes: Vec<Ident>,
    pub commands: Vec<Command>,
    pub callback: Option<Expr>,
}

#[derive(Clone, Copy)]
pub enum Tail {
    Before,
    Until,
    UntilNested,
}

pub enum Command {
    Push(Ident),
    Pop,
    Begin(Ident),
    More,
    Error(String),
}

/// A string or a byte string.
pub struct Text {
    pub bytes: Vec<u8>,
    pub is_str: bool,
    pub span: Span,
}

impl Parse for Text {
    fn parse(input: ParseStream) -> Result<Text> {
        let span = input.span();
        let (bytes, is_str) = match input.parse() {
            Ok(Lit::Str(text)) => (text.value().into_bytes(), true),
            Ok(Lit::ByteStr(bytes)) => (bytes.value(), false),
            _ => return Err(Error::new(span, "expected a pattern: a string or a byte string")),
        };
        Ok(Text { bytes, is_str, span })
    }
}

pub fn read(input: &DeriveInput, errors: &mut Vec<Error>) -> Option<Lexer> {
    let Data::Enum(data) = &input.data else {
        errors.push(Error::new(input.ident.span(), "`Lexer` can only be derived for an enum"));
        return None;
    };
    let mut lexer = Lexer::default();
    for attribute in &input.attrs {
        if attribute.path().is_ident("lexer") {
            let settings = |input: ParseStream| separated(input, |input| lexer.setting(input));
            errors.extend(attribute.parse_args_with(settings).err());
        } else if is_regex(attribute).is_some() {
            let message = "a pattern belongs on a variant, or in `#[lexer(skip \"…\")]`";
            errors.push(Error::new_spanned(attribute, message));
        }
    }
    lexer.lifetime =
        text_lifetime(&input.generics, &lexer).map_err(|error| errors.push(error)).ok()?;
    lexer.variants = data.variants.iter().map(|variant| Variant::read(variant, errors)).collect();
    Some(lexer)
}

fn text_lifetime(generics: &Generics, lexer: &Lexer) -> Result<Option<Lifetime>> {
    let own = Vec::from_iter(generics.lifetimes().map(|it| &it.lifetime));
    if let Some(other) = generics.params.iter().nth(own.len()) {
        let message = "an enum of tokens can have only one parameter, the lifetime of the text, \
                       and other lifetimes";
        return Err(Error::new_spanned(other, message));
    }
    match (&lexer.named_lifetime, &own[..]) {
        (Some(Some(named)), _) if !own.contains(&named) => {
            Err(Error::new_spanned(named, format!("the enum has no lifetime `{named}`")))
        }
        (Some(named), _) => Ok(named.clone()),
        (None, [first, second, ..]) => {
            let message = format!(
                "which lifetime is the text's?\nhelp: write `#[lexer(lifetime = {first})]`"
            );
            Err(Error::new_spanned(second, message))
        }
        (None, _) => Ok(own.first().copied().cloned()),
    }
}

/// `None` for an attribute that is not a rule.
fn is_regex(attribute: &Attribute) -> Option<bool> {
    let path = attribute.path();
    (path.is_ident("regex") || path.is_ident("token")).then(|| path.is_ident("regex"))
}

impl Lexer {
    fn setting(&mut self, input: ParseStream) -> Result<()> {
        let key = input.call(Ident::parse_any)?;
        match &*key.to_string() {
            "skip" if input.peek(token::Paren) => {
                let inside;
                parenthesized!(inside in input);
                self.skips.push(Rule::parse(&inside, true)?);
            }
            "skip" => self.skips.push(Rule::parse_pattern(input, true)?),
            "subpattern" => self.subpatterns.push((input.parse()?, value(input)?)),
            "mode" => {
                let (name, mut parents) = (input.parse()?, Vec::new());
                let mut has_more = input.parse::<Option<Token![:]>>()?.is_some();
                while has_more {
                    parents.push(input.parse()?);
                    has_more = input.parse::<Option<Token![+]>>()?.is_some();
                }
                self.modes.push((name, parents));
            }
            "error" if input.peek(token::Paren) => self.default_error(&key, input)?,
            "lifetime" => {
                input.parse::<Token![=]>()?;
                let is_none = input.cursor().ident().is_some_and(|(word, _)| word == "none");
                let named = if is_none {
                    input.parse::<Ident>().map(|_| None)?
                } else {
                    Some(input.parse()?)
                };
                set(&mut self.named_lifetime, &key, named)?;
            }
            // logos draws its automaton there, which changes no token.
            "export_dir" => _ = value::<LitStr>(input)?,
            "error" => set(&mut self.error, &key, value(input)?)?,
            "extras" => set(&mut self.extras, &key, value(input)?)?,
            "crate" => set(&mut self.crate_path, &key, value(input)?)?,
            "utf8" => self.is_bytes = !value::<LitBool>(input)?.value,
            _ => {
                return Err(unknown(
                    &key,
                    "skip, subpattern, mode, error, extras, lifetime, utf8, crate",
                ));
            }
        }
        Ok(())
    }

    /// `(Type)`, `(Type, callback)` or `(Type, callback = …)`.
    fn default_error(&mut self, key: &Ident, input: ParseStream) -> Result<()> {
        let inside;
        parenthesized!(inside in input);
        set(&mut self.error, key, inside.parse()?)?;
        self.is_error_default = true;
        inside.parse::<Option<Token![,]>>()?;
        separated(&inside, |input| {
            if input.peek2(Token![=]) && input.cursor().ident().is_some_and(|it| it.0 == "callback")
            {
                input.parse::<Ident>()?;
                input.parse::<Token![=]>()?;
            }
            let key = Ident::new("callback", input.span());
            set(&mut self.error_callback, &key, input.parse()?)
        })
    }
}

impl Variant {
    fn read(variant: &syn::Variant, errors: &mut Vec<Error>) -> Variant {
        let mut rules = Vec::new();
        for attribute in &variant.attrs {
            if let Some(is_regex) = is_regex(attribute) {
                let rule =
                    attribute.parse_args_with(|input: ParseStream| Rule::parse(input, is_regex));
                rules.extend(rule.map_err(|error| errors.push(error)));
            } else if attribute.path().is_ident("lexer") {
                errors.push(Error::new_spanned(attribute, "`#[lexer]` belongs on the enum"));
            }
        }
        let field = match &variant.fields {
            Fields::Unnamed(fields) if fields.unnamed.len() == 1 => {
                Some(fields.unnamed[0].ty.clone())
            }
            Fields::Unit => None,
            fields => {
                if rules.drain(..).count() > 0 {
                    let message = "a variant with a pattern has no field, or one with no name: \
                                   put several values in a tuple or a struct";
                    errors.push(Error::new_spanned(fields, message));
                }
                None
            }
        };
        Variant { name: variant.ident.clone(), field, rules }
    }
}

impl Rule {
    fn parse_pattern(input: ParseStream, is_regex: bool) -> Result<Rule> {
        let span = input.span();
        let is_eof = input.cursor().ident().is_some_and(|(word, _)| word == "eof");
        Ok(Rule {
            pattern: if is_eof {
                input.parse::<Ident>().map(|_| None)?
            } else {
                Some(input.parse()?)
            },
            span,
            is_regex,
            is_caseless: false,
            tail: None,
            priority: None,
            modes: Vec::new(),
            commands: Vec::new(),
            callback: None,
        })
    }

    fn parse(input: ParseStream, is_regex: bool) -> Result<Rule> {
        let mut rule = Rule::parse_pattern(input, is_regex)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
            separated(input, |input| rule.option(input))?;
        }
        if let (None, Some((_, tail))) = (&rule.pattern, &rule.tail) {
            return Err(Error::new(tail.span, "no text comes after `eof`"));
        }
        let gives_no_token = |it: &Command| matches!(it, Command::More | Command::Error(_));
        match &rule.callback {
            Some(callback) if rule.commands.iter().any(gives_no_token) => {
                let message = "with `more` or `error` there is no token, so this would never run";
                Err(Error::new_spanned(callback, message))
            }
            _ => Ok(rule),
        }
    }

    fn option(&mut self, input: ParseStream) -> Result<()> {
        let is_option = input.cursor().ident().is_some_and(|(word, _)| {
            let is_flag = ["pop", "more", "nested"].iter().any(|flag| word == flag);
            input.peek2(Token![=])
                || input.peek2(token::Paren) && (word == "ignore" || word == "mode")
                || is_flag && !input.peek2(Token![::])
        });
        if !is_option {
            let callback: Expr = input.parse()?;
            let key = Ident::new("callback", callback.span());
            return set(&mut self.callback, &key, callback);
        }
        let key = input.call(Ident::parse_any)?;
        match &*key.to_string() {
            "callback" => set(&mut self.callback, &key, value(input)?)?,
            "priority" => set(&mut self.priority, &key, value::<LitInt>(input)?.base10_parse()?)?,
            "ignore" => match &words(input)?[..] {
                [word] if word == "case" => self.is_caseless = true,
                _ => return Err(Error::new(key.span(), "write `ignore(case)`")),
            },
            // logos asks for this beside `.*`, which needs no leave here.
            "allow_greedy" => _ = value::<LitBool>(input)?,
            "before" | "until" if self.tail.is_some() => {
                return Err(Error::new(key.span(), "a pattern has only one `before` or `until`"));
            }
            "before" => self.tail = Some((Tail::Before, value(input)?)),
            "until" => self.tail = Some((Tail::Until, value(input)?)),
            "nested" => match &mut self.tail {
                Some((tail @ Tail::Until, _)) => *tail = Tail::UntilNested,
                _ => return Err(Error::new(key.span(), "`nested` comes after `until = \"…\"`")),
            },
            "mode" if input.peek(token::Paren) => self.modes.extend(words(input)?),
            "mode" => self.modes.push(value(input)?),
            "push" => self.commands.push(Command::Push(value(input)?)),
            "begin" => self.commands.push(Command::Begin(value(input)?)),
            "pop" => self.commands.push(Command::Pop),
            "more" => self.commands.push(Command::More),
            "error" => self.commands.push(Command::Error(value::<LitStr>(input)?.value())),
            _ => {
                let known = "callback, priority, ignore(case), before, until, nested, mode, push, \
                             pop, begin, more, error";
                return Err(unknown(&key, known));
            }
        }
        Ok(())
    }
}

/// Reads items up to the end, with a comma after each but perhaps the last.
fn separated(input: ParseStream, mut item: impl FnMut(ParseStream) -> Result<()>) -> Result<()> {
    while !input.is_empty() {
        item(input)?;
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

/// `= value`.
fn value<T: Parse>(input: ParseStream) -> Result<T> {
    input.parse::<Token![=]>()?;
    input.parse()
}

/// `(a, b)`.
fn words(input: ParseStream) -> Result<Vec<Ident>> {
    let inside;
    parenthesized!(inside in input);
    Ok(inside.parse_terminated(Ident::parse, Token![,])?.into_iter().collect())
}

fn set<T>(slot: &mut Option<T>, key: &Ident, value: T) -> Result<()> {
    match slot.replace(value) {
        Some(_) => Err(Error::new(key.span(), format!("`{key}` is given twice"))),
        None => Ok(()),
    }
}

fn unknown(key: &Ident, known: &str) -> Error {
    Error::new(
        key.span(),
        format!("there is no option `{key}` here\nhelp: the options are {known}"),
    )
}
