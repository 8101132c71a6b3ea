//! The workloads that lex into arrays. No lexer is timed until all give the same tokens.

use muskox::{HookId, Hooks, Language, Match, TokenKind};
use peers::Input;
use peers::lexers::{self, Tokens};

use crate::inputs::{self, Files, GENERATED_BYTES};
use crate::kind_pairs::KindPairs;
use crate::race::{Pass, Results, Settings, race};
use crate::{Result, derived, languages, root};

pub trait ArrayLexer {
    fn lex(&mut self, input: &mut Input);
    /// The kind and end of each token of the last input.
    fn tokens(&self) -> Vec<(u16, u32)>;
}

type Tool = (&'static str, Box<dyn ArrayLexer>);

struct Peer(fn(&mut Input, &mut Tokens), Tokens);

impl ArrayLexer for Peer {
    fn lex(&mut self, input: &mut Input) {
        self.0(input, &mut self.1);
    }

    fn tokens(&self) -> Vec<(u16, u32)> {
        self.1.kinds.iter().copied().zip(self.1.ends.iter().copied()).collect()
    }
}

fn peer(name: &'static str, lex: fn(&mut Input, &mut Tokens)) -> Tool {
    (name, Box::new(Peer(lex, Tokens::default())))
}

struct Muskox<H>(Language, H, muskox::Tokens);

impl<H: Hooks> ArrayLexer for Muskox<H> {
    fn lex(&mut self, input: &mut Input) {
        self.0.lexer(input.text()).with_hooks(&mut self.1).read_all(&mut self.2);
    }

    fn tokens(&self) -> Vec<(u16, u32)> {
        let kinds = self.2.kinds().iter().map(|kind| kind.index() as u16);
        kinds.zip(self.2.ends().iter().copied()).collect()
    }
}

fn muskox(settings: &Settings, grammar: &str) -> Result<Tool> {
    let language = languages::from_file(settings, grammar)?;
    Ok(("muskox", Box::new(Muskox(language, (), muskox::Tokens::new()))))
}

fn check(files: &mut Files, tools: &mut [Tool]) -> Result {
    let Some(((first_name, first), others)) = tools.split_first_mut() else {
        return Ok(());
    };
    let mut pairs: Vec<_> = others.iter().map(|_| KindPairs::default()).collect();
    for (file, input) in &mut files.0 {
        first.lex(input);
        let expected = first.tokens();
        if expected.last().map_or(0, |&(_, end)| end as usize) != input.text().len() {
            return Err(format!("{first_name} stops before the end of {file}").into());
        }
        for ((name, lexer), pairs) in others.iter_mut().zip(&mut pairs) {
            lexer.lex(input);
            if let Some(offset) = pairs.first_difference(&expected, &lexer.tokens()) {
                return Err(
                    format!("{first_name} and {name} differ at byte {offset} of {file}").into()
                );
            }
        }
    }
    Ok(())
}

fn compare(settings: &Settings, mut files: Files, mut tools: Vec<Tool>) -> Result<Results> {
    tools.retain(|(name, _)| settings.includes(name));
    // This also grows every tool's arrays to their full size.
    check(&mut files, &mut tools)?;
    race(settings, &mut tools, |lexer| {
        Ok(Pass::timing(files.bytes(), || files.inputs().for_each(|input| lexer.lex(input))))
    })
}

pub fn c(settings: &Settings) -> Result<Results> {
    let tools = vec![
        muskox(settings, "grammars/c-tokens.mox")?,
        peer("logos", lexers::c::logos),
        peer("re2c", lexers::re2c_c),
        peer("flex", lexers::flex_c),
    ];
    compare(settings, inputs::c()?, tools)
}

pub fn derived(settings: &Settings) -> Result<Results> {
    let tools: Vec<Tool> = vec![
        ("muskox", Box::new(derived::Whole::default())),
        ("muskox, as lex-c", muskox(settings, "grammars/c-tokens.mox")?.1),
        peer("logos", lexers::c::logos),
    ];
    compare(settings, inputs::c()?, tools)
}

pub fn json(settings: &Settings, files: Files) -> Result<Results> {
    let tools = vec![
        muskox(settings, "grammars/json.mox")?,
        peer("logos", peers::json::logos),
        peer("re2c", lexers::re2c_json),
        peer("flex", lexers::flex_json),
    ];
    compare(settings, files, tools)
}

pub fn pascal(settings: &Settings) -> Result<Results> {
    let tools =
        vec![muskox(settings, "grammars/pascal-tokens.mox")?, peer("logos", lexers::pascal::logos)];
    compare(settings, inputs::pascal()?, tools)
}

pub fn python(settings: &Settings) -> Result<Results> {
    let tools =
        vec![muskox(settings, "grammars/python-tokens.mox")?, peer("logos", lexers::python::logos)];
    compare(settings, inputs::python()?, tools)
}

pub fn sql(settings: &Settings) -> Result<Results> {
    let tools =
        vec![muskox(settings, "grammars/sql-tokens.mox")?, peer("logos", lexers::sql::logos)];
    compare(settings, inputs::sql()?, tools)
}

pub fn interpolation(settings: &Settings) -> Result<Results> {
    let tools = vec![
        muskox(settings, "bench/harness/grammars/interpolation.mox")?,
        peer("flex", lexers::flex_interpolation),
    ];
    compare(settings, Files::generated(inputs::interpolation(GENERATED_BYTES)), tools)
}

/// Takes a name such as `Parse` for a type's, as the action in c/c.l does.
struct TypeNames(TokenKind);

impl Hooks for TypeNames {
    fn token(&mut self, _: HookId, matched: &mut Match) {
        if let [b'A'..=b'Z', .., b'a'..=u8::MAX] = matched.bytes() {
            matched.accept(self.0);
        }
    }
}

pub fn hooks(settings: &Settings) -> Result<Results> {
    let grammar = std::fs::read_to_string(root().join("grammars/c-tokens.mox"))?;
    let grammar = grammar.replace("0-9_$]*/;", "0-9_$]*/ -> call(classify); token TypeName;");
    let language = languages::from_text(settings, &grammar)?;
    let hooks = TypeNames(language.token_kind("TypeName").ok_or("the rule for names has changed")?);
    let ours: Tool = ("muskox", Box::new(Muskox(language, hooks, muskox::Tokens::new())));
    let tools = vec![ours, peer("flex", lexers::flex_hooks)];
    compare(settings, inputs::c()?, tools)
}
