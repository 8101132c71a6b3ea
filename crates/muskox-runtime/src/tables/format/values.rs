//! The stored form of each type of the model: which fields, in which order, under which tags.
//!
//! Both formats use these, so what is released never changes. A later field of a record is a
//! section of format 2. A later variant takes the next tag, and format 1 then refuses it.

use super::macros::{ids, records, variants};
use crate::tables::model::*;

ids!(TokenKind, HookId, DfaStateId, LexRuleId, ModeId);
ids!(NonterminalId, ProductionId, StateId, NodeKind, FieldId);

records! {
    TokenInfo { name, description, literal, is_trivia, soft }

    LexerTables { is_utf8, first_match, classes, states, rules, modes }
    DfaState { like, moves, accepts, accepts_at_end }
    Mode { name, start, line_start, at_end }
    LexRule { kind, extent, commands }

    ParserTables { nonterminals, productions, states, starts, error_token, nodes, fields }
    Nonterminal { name, description }
    Production { left, right, builds }
    State { actions, otherwise, gotos }
    Start { name, state }
    NodeInfo { name, fields }
    Field { steps }
    FieldStep { production, position, inside }

    Variant { kind, condition, split }
    Implied { kind, at_line_break, before }
    Contextual { kind, is_greedy, instead_of }
}

variants! {
    Extent (format 1 has 6) {
        0 Whole,
        1 KeepFirst { bytes: u32 },
        2 DropLast { bytes: u32 },
        3 Split { head: DfaStateId, reversed_tail: DfaStateId },
        4 Nested { open: DfaStateId, close: DfaStateId },
        5 Unclosed { open: DfaStateId },
        6 Labelled {
            open: DfaStateId,
            before: DfaStateId,
            reversed_rest: DfaStateId,
            label: DfaStateId,
            reversed_after: DfaStateId,
            close_before: DfaStateId,
            close_after: DfaStateId,
            at_line_end: bool,
        },
    }
    Command (format 1 has 6) {
        0 Push { mode: ModeId },
        1 Pop,
        2 Begin { mode: ModeId },
        3 More,
        4 Error { message: String },
        5 Call { hook: HookId },
    }
    Layout (format 1 has 2) {
        0 Lines {
            newline: TokenKind,
            indent: TokenKind,
            dedent: TokenKind,
            brackets: Vec<(TokenKind, TokenKind)>,
            joins: Vec<TokenKind>,
        },
        1 Blocks {
            begin: TokenKind,
            separator: TokenKind,
            end: TokenKind,
            openers: Vec<TokenKind>,
            brackets: Vec<(TokenKind, TokenKind)>,
            joins: Vec<TokenKind>,
        },
        2 Newlines {
            end: TokenKind,
            after: Vec<TokenKind>,
            unless: Vec<TokenKind>,
            brackets: Vec<(TokenKind, TokenKind)>,
            joins: Vec<TokenKind>,
            inside: Vec<(TokenKind, TokenKind)>,
        },
    }
    Condition (format 1 has 0) {
        0 SameLine,
        1 Touching,
    }
    Symbol (format 1 has 2) {
        0 Token { kind: TokenKind },
        1 Nonterminal { id: NonterminalId },
    }
    Builds (format 1 has 5) {
        0 Node { kind: NodeKind },
        1 Hidden,
        2 Brackets { position: u16 },
        3 Nothing,
        4 Hook { hook: HookId },
    }
    Action (format 1 has 4) {
        0 Shift { state: StateId },
        1 Reduce { production: ProductionId },
        2 Accept,
        3 Error,
    }
}
