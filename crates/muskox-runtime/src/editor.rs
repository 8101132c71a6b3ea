//! What a grammar says for editors: its tokens' classes, its symbols and its files' extensions.
//!
//! No engine reads this, so it is no part of the stored tables. Generated code carries it as words:
//!
//! | Word | Says |
//! |---|---|
//! | `keyword` | the class of the next kind of token |
//! | `12.0:type` | the class of the token at a position of a production |
//! | `#3.7:function` | that a kind of node is a symbol, named by a field |
//! | `.js` | an extension |
//!
//! Such code is checked in, so a word keeps its meaning, and one that is not known is passed over.

use crate::tables::{FieldId, NodeKind, ProductionId, TokenKind};

macro_rules! classes {
    ($($class:ident $name:literal,)*) => {
        /// What sort of thing a token is, which an editor turns into a colour.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Class {
            $(#[doc = concat!("`#[highlight(", $name, ")]`")] $class),*
        }

        impl Class {
            #[doc(hidden)]
            pub const ALL: [Class; [$($name),*].len()] = [$(Class::$class),*];

            /// As a grammar spells it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

classes! {
    Keyword "keyword",
    Comment "comment",
    String "string",
    Number "number",
    Regexp "regexp",
    Operator "operator",
    Variable "variable",
    Type "type",
    Function "function",
    Parameter "parameter",
    Property "property",
    Namespace "namespace",
    Macro "macro",
    Constant "constant",
    Punctuation "punctuation",
    None "none",
}

impl Class {
    /// The class that a grammar spells `name`.
    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Class> {
        Class::ALL.into_iter().find(|class| class.name() == name)
    }
}

/// What `#[symbol(…)]` takes. The language server protocol numbers them in this order, from 1.
pub const SYMBOL_KINDS: [&str; 26] = [
    "file",
    "module",
    "namespace",
    "package",
    "class",
    "method",
    "property",
    "field",
    "constructor",
    "enum",
    "interface",
    "function",
    "variable",
    "constant",
    "string",
    "number",
    "boolean",
    "array",
    "object",
    "key",
    "null",
    "enum_member",
    "struct",
    "event",
    "operator",
    "type_parameter",
];

/// A kind of node that an outline shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolNode {
    /// The kind of node.
    pub node: NodeKind,
    /// The children that are its names.
    pub names: FieldId,
    /// One of [`SYMBOL_KINDS`].
    pub kind: &'static str,
}

/// All that a grammar says for editors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EditorTables {
    /// By kind of token.
    pub classes: Vec<Class>,
    /// The tokens that their rules give another class, sorted by production and position.
    pub uses: Vec<(ProductionId, u16, Class)>,
    /// Sorted by kind of node.
    pub symbols: Vec<SymbolNode>,
    /// With no dots before them.
    pub extensions: Vec<String>,
}

impl EditorTables {
    /// The class of a kind of token, where no rule gives it another.
    pub fn class(&self, kind: TokenKind) -> Class {
        self.classes.get(kind.index()).copied().unwrap_or(Class::None)
    }

    /// The words that [`from_words`](Self::from_words) reads.
    pub fn words(&self) -> Vec<String> {
        let classes = self.classes.iter().map(|class| class.name().to_owned());
        let uses = self
            .uses
            .iter()
            .map(|(id, position, class)| format!("{}.{position}:{}", id.0, class.name()));
        let symbols =
            self.symbols.iter().map(|it| format!("#{}.{}:{}", it.node.0, it.names.0, it.kind));
        let extensions = self.extensions.iter().map(|extension| format!(".{extension}"));
        classes.chain(uses).chain(symbols).chain(extensions).collect()
    }

    /// Reads words with spaces between them.
    pub fn from_words(words: &str) -> EditorTables {
        let mut tables = EditorTables::default();
        words.split_ascii_whitespace().for_each(|word| _ = tables.add(word));
        tables
    }

    fn add(&mut self, word: &str) -> Option<()> {
        if let Some(extension) = word.strip_prefix('.') {
            self.extensions.push(extension.to_owned());
        } else if let Some((place, name)) = word.split_once(':') {
            let (first, second) = place.split_once('.')?;
            match first.strip_prefix('#') {
                Some(node) => self.symbols.push(SymbolNode {
                    node: NodeKind(node.parse().ok()?),
                    names: FieldId(second.parse().ok()?),
                    kind: SYMBOL_KINDS.into_iter().find(|&kind| kind == name)?,
                }),
                None => {
                    let production = ProductionId(first.parse().ok()?);
                    self.uses.push((production, second.parse().ok()?, Class::named(name)?));
                }
            }
        } else {
            self.classes.push(Class::named(word).unwrap_or(Class::None));
        }
        Some(())
    }
}
