//! Both formats give back what they were given, in both forms, and refuse what they do not know.

use super::bytes::{Reader, Stored};
use super::macros::variants;
use super::{is_known_format, v1, v2};
use crate::tables::error::LoadError;
use crate::tables::model::*;

/// Every field of the model, none with its default. Write no `..` here: that a new field stops
/// this from compiling is what keeps it from being left out of the format.
fn sample() -> Tables {
    let kind = TokenKind(3);
    let token = TokenInfo {
        name: "\"é\"".into(),
        description: Some("an accent".into()),
        literal: Some("é".into()),
        is_trivia: true,
        soft: Some(kind),
        also_soft: vec![kind],
    };
    let lexer = LexerTables {
        is_utf8: true,
        first_match: true,
        classes: vec![0, 200],
        states: vec![DfaState {
            like: DfaStateId(1),
            moves: vec![(2, DfaStateId(300))],
            accepts: vec![LexRuleId(4)],
            accepts_at_end: vec![LexRuleId(5)],
        }],
        rules: vec![LexRule {
            kind,
            extent: Extent::KeepFirst { bytes: u32::MAX },
            commands: vec![Command::Pop, Command::Error { message: "long ".repeat(30) }],
        }],
        modes: vec![Mode {
            name: "default".into(),
            start: DfaStateId(6),
            line_start: DfaStateId(7),
            at_end: Some(LexRuleId(8)),
            contextual_starts: Some((DfaStateId(9), DfaStateId(10))),
        }],
        contextual: vec![Contextual { kind, is_greedy: true, instead_of: vec![TokenKind(4)] }],
    };
    let layout = Layout::Lines {
        newline: TokenKind(4),
        indent: TokenKind(5),
        dedent: TokenKind(6),
        brackets: vec![(kind, TokenKind(7))],
        joins: vec![kind],
    };
    let step = FieldStep { production: ProductionId(1), position: 2, inside: Some(FieldId(3)) };
    let parser = ParserTables {
        nonterminals: vec![Nonterminal { name: "A".into(), description: Some("a".into()) }],
        productions: vec![Production {
            left: NonterminalId(1),
            right: vec![Symbol::Token { kind }],
            builds: Builds::Node { kind: NodeKind(2) },
            error: Some("wrong".into()),
        }],
        states: vec![State {
            actions: vec![(kind, Action::Shift { state: StateId(70_000) })],
            otherwise: Some(ProductionId(2)),
            gotos: vec![(NonterminalId(4), StateId(5))],
            splits: vec![(kind, Action::Reduce { production: ProductionId(3) })],
        }],
        starts: vec![Start { name: "A".into(), state: StateId(6) }],
        error_token: Some(kind),
        nodes: vec![NodeInfo { name: "A".into(), fields: vec![("b".into(), FieldId(7))] }],
        fields: vec![Field { steps: vec![step] }],
        variants: vec![Variant { kind, condition: Some(Condition::Touching), split: Some(8) }],
        implied: vec![Implied { kind, at_line_break: true, before: vec![TokenKind::END] }],
    };
    Tables { tokens: vec![token], hooks: vec!["hook".into()], lexer, layout: Some(layout), parser }
}

#[track_caller]
fn assert_damaged(read: Result<Tables, LoadError>, words: &str) {
    assert!(matches!(&read, Err(LoadError::Damaged(fault)) if fault.contains(words)), "{read:?}");
}

#[test]
fn every_field_comes_back() {
    for tables in [sample(), Tables::default()] {
        assert_eq!(tables.to_bytes()[0], 2);
        assert_eq!(Tables::from_bytes(&tables.to_bytes()).unwrap(), tables);
        assert_eq!(Tables::from_json(&tables.to_json()).unwrap(), tables);
        assert_eq!(Tables::from_json(&v2::write_json(&tables).unwrap()).unwrap(), tables);
    }
}

#[test]
fn an_absent_section_is_the_default() {
    let tables = Tables { hooks: vec!["a".into()], ..Tables::default() };
    assert_eq!(tables.to_bytes(), [2, 2, 3, 1, 1, b'a', 0]);
    assert_eq!(v2::write_json(&tables).unwrap(), r#"{"format":2,"hooks":["a"]}"#);
    assert_eq!(Tables::from_json(r#"{"hooks":["a"],"format":2}"#), Ok(tables));
}

#[test]
fn tables_that_are_cut_short_or_run_on_are_refused() {
    let bytes = sample().to_bytes();
    (0..bytes.len()).for_each(|end| assert_damaged(Tables::from_bytes(&bytes[..end]), ""));
    assert_damaged(Tables::from_bytes(&[&bytes[..], &[0]].concat()), "");
    for json in [v1::write_json(&sample()).unwrap(), v2::write_json(&sample()).unwrap()] {
        for (end, _) in json.char_indices() {
            assert_damaged(Tables::from_json(&json[..end]), "EOF");
        }
    }
    // The section is longer than its value.
    assert_damaged(Tables::from_bytes(&[2, 2, 2, 0, 0, 0]), "do not decode");
}

#[test]
fn a_section_comes_once() {
    assert_damaged(Tables::from_bytes(&[2, 2, 1, 0, 2, 1, 0, 0]), "repeated");
    assert_damaged(Tables::from_bytes(&[2, 2, 1, 0, 1, 1, 0, 0]), "out of order");
    let json = r#"{"format":2,"hooks":[],"hooks":[]}"#;
    assert_damaged(Tables::from_json(json), "duplicate field `hooks`");
}

#[test]
fn what_a_later_release_adds_is_named() {
    let unknown = |part: &str| Err(LoadError::UnknownPart(part.to_owned()));
    let mut bytes = sample().to_bytes();
    assert!(is_known_format(&bytes));
    bytes.pop();
    bytes.extend([99, 1, 7, 0]);
    assert!(!is_known_format(&bytes) && !is_known_format(&[3]));
    assert_eq!(Tables::from_bytes(&bytes), unknown("section 99"));
    assert_eq!(Tables::from_bytes(&[2, 4, 2, 1, 99, 0]), unknown("variant 99 of `Layout`"));
    assert_eq!(Tables::from_json(r#"{"format":2,"x":1}"#), unknown("the section \"x\""));
    assert_eq!(Tables::from_json(r#"{"format":3}"#), Err(LoadError::UnknownFormat(3)));
}

#[test]
fn format_1_refuses_a_later_variant() {
    #[derive(Clone, Debug, PartialEq)]
    enum Grown {
        Old,
        New,
    }
    variants! { Grown (format 1 has 1) { 0 Old, 1 New, } }

    let mut reader = Reader::new(&[1, 0, 1]);
    assert_eq!(Grown::read(&mut reader), Some(Grown::New));
    reader.is_format_1 = true;
    assert_eq!(Grown::read(&mut reader), Some(Grown::Old));
    assert_eq!(Grown::read(&mut reader), None);
}

#[test]
fn a_section_may_hold_one_field_of_every_item() {
    mod columns {
        crate::tables::format::sections::sections! {
            format 2;
            1 tokens: tokens;
            2 soft: tokens[].soft;
        }
    }

    let mut tables = Tables { tokens: TokenInfo::built_in(), ..Tables::default() };
    assert!(!columns::write_json(&tables).unwrap().contains(r#""soft":["#));
    tables.tokens[1].soft = Some(TokenKind(7));
    let json = columns::write_json(&tables).unwrap();
    assert!(json.ends_with(r#","soft":[[1,7]]}"#));
    let mut bytes = Vec::new();
    columns::write_bytes(&tables, &mut bytes);
    assert!(bytes.ends_with(&[2, 4, 1, 1, 1, 7, 0]));

    // Only the section has the new value, so it must be read from there.
    tables.tokens[1].soft = Some(TokenKind(9));
    assert_eq!(columns::read_json(&json.replace("[[1,7]]", "[[1,9]]")).unwrap(), tables);
    bytes.splice(bytes.len() - 2.., [9, 0]);
    assert_eq!(columns::read_bytes(Reader::new(&bytes)).unwrap(), tables);
    assert_damaged(columns::read_json(&json.replace("[[1,7]]", "[[3,7]]")), "does not exist");
}
