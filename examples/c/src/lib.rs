//! A parser for preprocessed C11.

mod declarators;
mod names;

/// The generated parser and its typed nodes.
pub mod syntax {
    muskox::include_grammar!("c11.mox");
}

pub use names::Names;

/// Parses a file that the preprocessor has been over.
pub fn parse<'a>(text: impl Into<muskox::Text<'a>>) -> syntax::Tree<'a> {
    syntax::parse(text, &mut Names::default())
}

/// The same with a parser that is already set up, as a language server or a folder test gives one.
pub fn parse_with<'a>(parser: muskox::Parser<'_>, text: muskox::Text<'a>) -> muskox::Tree<'a> {
    parser.with_hooks(syntax::WithHooks(&mut Names::default())).parse(text)
}

/// The name of each function that `unit` defines.
pub fn functions(unit: syntax::Unit<'_>) -> impl Iterator<Item = &str> {
    unit.items().filter_map(|item| match item {
        syntax::External::Function(function) => {
            let syntax::Concrete::Declarator(declarator) = function.declarator();
            declarator.declared_name()
        }
        _ => None,
    })
}
