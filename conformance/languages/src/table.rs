//! What is particular to each language. Paths and commands start from `conformance/`.

pub struct Language {
    pub name: &'static str,
    pub grammar: &'static str,
    /// Folders of real code. Files that the oracle refuses are left out.
    pub corpus: &'static [&'static str],
    /// Folders of files that are all wrong. They are counted, but have no target, since a grammar
    /// leaves some rules to a later pass.
    pub invalid: &'static [&'static str],
    /// Whether it must meet the targets. A test suite is only counted if it dwells on the cases
    /// that the grammar lists as exceptions.
    pub has_targets: bool,
    pub extensions: &'static [&'static str],
    /// A program and its arguments. `oracle.rs` says how it must answer.
    pub oracle: &'static [&'static str],
    /// The nodes whose spans are compared, by the oracle's names.
    pub nodes: &'static [&'static str],
    /// Our name and the oracle's, for each node where they differ.
    pub renamed: &'static [(&'static str, &'static str)],
}

#[rustfmt::skip]
const GO: Language = Language {
    name: "Go",
    grammar: "../grammars/go.mox",
    corpus: &["corpus/go/go/src"],
    invalid: &[],
    has_targets: true,
    extensions: &["go"],
    oracle: &["corpus/go/bin/go", "run", "languages/oracles/go.go"],
    nodes: &[
        "FuncDecl", "GenDecl", "ImportSpec", "TypeSpec", "ValueSpec", "Field",
        "AssignStmt", "BlockStmt", "BranchStmt", "CaseClause", "CommClause", "DeclStmt",
        "DeferStmt", "ExprStmt", "ForStmt", "GoStmt", "IfStmt", "IncDecStmt", "LabeledStmt",
        "RangeStmt", "ReturnStmt", "SelectStmt", "SendStmt", "SwitchStmt", "TypeSwitchStmt",
        "BinaryExpr", "CallExpr", "CompositeLit", "FuncLit", "IndexExpr", "IndexListExpr",
        "KeyValueExpr", "ParenExpr", "SelectorExpr", "SliceExpr", "StarExpr", "TypeAssertExpr",
        "UnaryExpr",
        "ArrayType", "ChanType", "Ellipsis", "InterfaceType", "MapType", "StructType",
    ],
    renamed: &[("SwitchBody", "BlockStmt"), ("SelectBody", "BlockStmt")],
};

#[rustfmt::skip]
const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    grammar: "../grammars/javascript.mox",
    corpus: &["corpus/text/eslint", "corpus/text/libjs-three", "corpus/text/webpack"],
    invalid: &[],
    has_targets: true,
    extensions: &["js"],
    oracle: &["node", "languages/oracles/javascript.mjs"],
    nodes: &[
        "BlockStatement", "BreakStatement", "ContinueStatement", "DebuggerStatement",
        "DoWhileStatement", "EmptyStatement", "ExpressionStatement", "ForInStatement",
        "ForOfStatement", "ForStatement", "IfStatement", "LabeledStatement", "ReturnStatement",
        "SwitchStatement", "ThrowStatement", "TryStatement", "WhileStatement", "WithStatement",
        "SwitchCase", "CatchClause",
        "ClassDeclaration", "FunctionDeclaration", "VariableDeclaration", "VariableDeclarator",
        "ExportAllDeclaration", "ExportDefaultDeclaration", "ExportNamedDeclaration",
        "ImportDeclaration", "MethodDefinition", "PropertyDefinition", "StaticBlock",
        "ArrowFunctionExpression", "AssignmentExpression", "AwaitExpression", "BinaryExpression",
        "CallExpression", "ChainExpression", "ConditionalExpression", "LogicalExpression",
        "MemberExpression", "NewExpression", "SequenceExpression", "TaggedTemplateExpression",
        "UnaryExpression", "UpdateExpression", "YieldExpression",
        "ArrayExpression", "ClassExpression", "FunctionExpression", "ImportExpression", "Literal",
        "MetaProperty", "ObjectExpression", "ParenthesizedExpression", "Property", "SpreadElement",
        "TemplateLiteral", "ArrayPattern", "AssignmentPattern", "ObjectPattern", "RestElement",
    ],
    renamed: &[],
};

#[rustfmt::skip]
pub const LANGUAGES: &[Language] = &[
    GO,
    JAVASCRIPT,
    Language {
        name: "test262: pass, fail",
        corpus: &["node_modules/test262-parser-tests/pass"],
        invalid: &["node_modules/test262-parser-tests/fail"],
        has_targets: false,
        ..JAVASCRIPT
    },
    Language {
        name: "test262: pass-explicit, early",
        corpus: &["node_modules/test262-parser-tests/pass-explicit"],
        invalid: &["node_modules/test262-parser-tests/early"],
        has_targets: false,
        ..JAVASCRIPT
    },
];
