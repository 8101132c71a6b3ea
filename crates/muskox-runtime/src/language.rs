//! A grammar that is ready to run: its checked tables, and each engine's tuned form of them.
//!
//! Trees and hooks hand a `Language` to users, so it stands below them and above the engines. Its
//! methods that make lexers and parsers are in [`api`](crate::api).

use std::any::Any;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use crate::dfa::Dfa;
pub use crate::dfa::lanes::Engine;
use crate::dfa::lanes::{LaneTable, Lanes};
use crate::dfa::walk::Walker;
use crate::doubt::Doubt;
use crate::editor::EditorTables;
use crate::forms::Forms;
use crate::layout::LayoutRules;
use crate::lr::{Entries, ParseTable};
use crate::schema::Shapes;
use crate::tables::{HookId, LexRule, LoadError, ModeId, NodeKind, Tables, TokenKind};
use crate::tokens::flags::Trivia;

/// A compiled grammar, from which lexers and parsers are made. Cloning it is cheap, and it can be
/// shared between threads.
///
/// ```
/// let language = muskox::load_str(r#"
///     skip  Space  = " ";
///     token Number = /[0-9]+/;
///     Sum = list1(terms:Number, "+");
/// "#)?;
/// assert_eq!(language.lexer("1 + 2").count(), 3);
/// assert_eq!(language.parse("1 + 2").sexp().to_string(), r#"(Sum "1" "+" "2")"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Language {
    shared: Arc<Shared>,
    engine: Engine,
    has_lanes: bool,
}

struct Shared {
    tables: Tables,
    trivia: Trivia,
    lexer_has_hooks: bool,
    dfa: Dfa,
    /// By mode. Each is derived on first use.
    lanes: Vec<OnceLock<LaneTable>>,
    parse_table: OnceLock<ParseTable>,
    shapes: Shapes,
    forms: OnceLock<Forms>,
    editor: OnceLock<EditorTables>,
    doubts: OnceLock<Vec<Doubt>>,
    layout: Option<Arc<LayoutRules>>,
    /// Recovery stands above this module, so the type of its tables is not named here.
    recovery: AssertUnwindSafe<OnceLock<Box<dyn Any + Send + Sync>>>,
    fingerprint: OnceLock<[u64; 2]>,
}

impl Language {
    /// Makes the generator's `tables` ready to run. Only their ids are checked.
    #[doc(hidden)]
    pub fn new(tables: Tables) -> Result<Language, LoadError> {
        tables.validate()?;
        Ok(Language::of_checked(tables))
    }

    fn of_checked(tables: Tables) -> Language {
        let shared = Shared {
            trivia: Trivia::new(&tables.tokens),
            lexer_has_hooks: tables.lexer.rules.iter().any(LexRule::has_hook),
            dfa: Dfa::new(&tables.lexer),
            lanes: tables.lexer.modes.iter().map(|_| OnceLock::new()).collect(),
            parse_table: OnceLock::new(),
            shapes: Shapes::new(&tables.parser),
            forms: OnceLock::new(),
            editor: OnceLock::new(),
            doubts: OnceLock::new(),
            layout: tables
                .layout
                .as_ref()
                .map(|layout| Arc::new(LayoutRules::new(layout).with_tokens(&tables.tokens))),
            recovery: AssertUnwindSafe(OnceLock::new()),
            fingerprint: OnceLock::new(),
            tables,
        };
        Language { shared: Arc::new(shared), engine: Engine::best(), has_lanes: true }
    }

    fn verified(tables: Tables) -> Result<Language, LoadError> {
        tables.verify()?;
        Ok(Language::of_checked(tables))
    }

    /// Loads what [`to_bytes`](Self::to_bytes) gave, in this or any earlier release.
    ///
    /// ```
    /// # let json = muskox::load("grammars/json.mox")?;
    /// let stored = json.to_bytes();
    /// let language = muskox::Language::from_bytes(&stored)?;
    /// assert!(language.parse("[1]").errors().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_bytes(bytes: &[u8]) -> Result<Language, LoadError> {
        Language::verified(Tables::from_bytes(bytes)?)
    }

    /// The tables in the compact form that generated code embeds.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.tables().to_bytes()
    }

    /// Loads what [`to_json`](Self::to_json) or `muskox export --format tables` gave, in this or
    /// any earlier release.
    /// Needs the feature `json`.
    ///
    /// ```
    /// # let json = muskox::load("grammars/json.mox")?;
    /// let language = muskox::Language::from_json(&json.to_json())?;
    /// assert!(language.parse("[1]").errors().is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "json")]
    pub fn from_json(json: &str) -> Result<Language, LoadError> {
        Language::verified(Tables::from_json(json)?)
    }

    /// The tables as the JSON that the manual describes, on one line. Needs the feature `json`.
    #[cfg(feature = "json")]
    pub fn to_json(&self) -> String {
        self.tables().to_json()
    }

    /// The stored tables.
    #[doc(hidden)]
    #[inline]
    pub fn tables(&self) -> &Tables {
        &self.shared.tables
    }

    /// Adds what the grammar says for editors, to a language that is new.
    #[doc(hidden)]
    #[must_use]
    pub fn with_editor(self, editor: EditorTables) -> Language {
        self.shared.editor.get_or_init(|| editor);
        self
    }

    /// What the grammar says for editors. Stored tables say nothing.
    #[doc(hidden)]
    pub fn editor(&self) -> &EditorTables {
        self.shared.editor.get_or_init(EditorTables::default)
    }

    /// Adds what the code of a lex or yacc file leaves in doubt, to a language that is new.
    #[doc(hidden)]
    #[must_use]
    pub fn with_doubts(self, doubts: Vec<Doubt>) -> Language {
        self.shared.doubts.get_or_init(|| doubts);
        self
    }

    pub(crate) fn doubts(&self) -> &[Doubt] {
        self.shared.doubts.get().map_or(&[], Vec::as_slice)
    }

    /// Recovery's tables, which `derive` makes at the first syntax error.
    pub(crate) fn recovery_tables<T: Any + Send + Sync>(&self, derive: fn(&Tables) -> T) -> &T {
        let tables = self.shared.recovery.get_or_init(|| Box::new(derive(self.tables())));
        tables.downcast_ref().expect("recovery has one type of tables")
    }

    #[inline]
    pub(crate) fn layout(&self) -> Option<&Arc<LayoutRules>> {
        self.shared.layout.as_ref()
    }

    #[inline]
    pub(crate) fn engine(&self) -> Engine {
        self.engine
    }

    /// The same language on another engine, if this processor can run it. For tests and benchmarks.
    #[doc(hidden)]
    pub fn with_engine(&self, engine: Engine) -> Option<Language> {
        engine.is_available().then(|| Language { engine, ..self.clone() })
    }

    /// The same language with no lanes, for a process that has too little text to pay for their table.
    #[doc(hidden)]
    #[must_use]
    pub fn without_lanes(&self) -> Language {
        Language { has_lanes: false, ..self.clone() }
    }

    /// The kind that the grammar spells `name`, as `Number` or `"+"` with its quotes. A literal is
    /// also found by its bare text.
    pub fn token_kind(&self, name: &str) -> Option<TokenKind> {
        let tokens = &self.tables().tokens;
        let by_text = || tokens.iter().position(|token| token.literal.as_deref() == Some(name));
        let is_named =
            |&at: &usize| tokens[at].name == name && !self.tables().is_twin(TokenKind::new(at));
        let by_name = (0..tokens.len()).rfind(is_named);
        let is_built_in = |&index: &usize| index <= TokenKind::SKIPPED.index();
        by_name.filter(|index| !is_built_in(index)).or_else(by_text).or(by_name).map(TokenKind::new)
    }

    /// How the grammar spells a kind of token.
    ///
    /// # Panics
    /// If the kind is another language's.
    pub fn token_name(&self, kind: TokenKind) -> &str {
        &self.tables().tokens[kind.index()].name
    }

    /// Whether tokens of this kind are hidden from the parser.
    #[inline]
    pub fn is_trivia(&self, kind: TokenKind) -> bool {
        self.tables().tokens.get(kind.index()).is_some_and(|token| token.is_trivia)
    }

    /// The kind of node called `name`.
    pub fn node_kind(&self, name: &str) -> Option<NodeKind> {
        self.tables().parser.nodes.iter().position(|node| node.name == name).map(NodeKind::new)
    }

    /// The name of a kind of node.
    ///
    /// # Panics
    /// If the kind is another language's.
    pub fn node_name(&self, kind: NodeKind) -> &str {
        &self.tables().parser.nodes[kind.index()].name
    }

    /// The mode called `name`.
    pub fn mode(&self, name: &str) -> Option<ModeId> {
        self.tables().lexer.modes.iter().position(|mode| mode.name == name).map(ModeId::new)
    }

    /// The hook called `name`.
    pub fn hook(&self, name: &str) -> Option<HookId> {
        self.tables().hooks.iter().position(|hook| hook == name).map(HookId::new)
    }

    /// The table of the parser's loop, derived on first use.
    #[inline]
    pub(crate) fn parse_table(&self) -> &ParseTable {
        self.shared.parse_table.get_or_init(|| ParseTable::new(self.tables()))
    }

    /// That table's entries, for one parse.
    #[inline]
    pub(crate) fn entries(&self) -> Entries<'_> {
        self.parse_table().lend(&self.tables().parser, self.shapes().heads())
    }

    /// Whether every shortcut is off, so that the shortcuts can be checked against it.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.engine == Engine::Plain
    }

    #[inline]
    pub(crate) fn shapes(&self) -> &Shapes {
        &self.shared.shapes
    }

    pub(crate) fn forms(&self) -> &Forms {
        self.shared.forms.get_or_init(|| Forms::new(self.tables()))
    }

    /// Whether the two have the same tables, on whatever engines. Every cast of a node asks, so
    /// languages that were loaded apart are compared by a hash of 128 bits.
    #[doc(hidden)]
    #[inline]
    pub fn is(&self, other: &Language) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared) || self.fingerprint() == other.fingerprint()
    }

    fn fingerprint(&self) -> &[u64; 2] {
        self.shared.fingerprint.get_or_init(|| {
            [0_u8, 1].map(|salt| {
                let mut hasher = DefaultHasher::new();
                (salt, self.tables()).hash(&mut hasher);
                hasher.finish()
            })
        })
    }

    #[inline]
    pub(crate) fn trivia(&self) -> &Trivia {
        &self.shared.trivia
    }

    #[inline]
    pub(crate) fn can_be_token(&self, kind: TokenKind) -> bool {
        kind != TokenKind::END && kind.index() < self.tables().tokens.len()
    }

    #[inline]
    pub(crate) fn lexer_has_hooks(&self) -> bool {
        self.shared.lexer_has_hooks
    }

    /// Whether the longest match need not be the one to try first.
    #[inline]
    pub(crate) fn needs_every_candidate(&self) -> bool {
        self.tables().lexer.first_match && self.lexer_has_hooks()
    }

    #[inline]
    pub(crate) fn walker(&self) -> Walker<'_> {
        Walker { dfa: &self.shared.dfa, tables: &self.tables().lexer }
    }

    /// The lanes of a mode, unless they cannot serve it.
    #[inline]
    pub(crate) fn lanes(&self, mode: ModeId) -> Option<Lanes<'_>> {
        let Shared { tables, dfa, lanes, .. } = &*self.shared;
        let can_serve = self.has_lanes && !self.is_plain() && !self.needs_every_candidate();
        let table = lanes.get(mode.index()).filter(|_| can_serve)?;
        let table =
            table.get_or_init(|| LaneTable::new(tables, dfa, &tables.lexer.modes[mode.index()]));
        Some(Lanes { table, walker: self.walker(), engine: self.engine })
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Language").field("engine", &self.engine).finish_non_exhaustive()
    }
}
