//! Expands marks and restrictions: each row of what they cover gets a marker at either end.
//!
//! An empty row gets none, since nothing in it could be marked or barred.

use std::collections::BTreeSet;

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;
use muskox_runtime::tables::{Condition, Symbol, TokenInfo, TokenKind};

use super::expand::{Expander, Scope, Visible};
use super::report::{Failed, Outcome};
use super::rows::{Row, Slot};
use crate::model::markers::{Bar, Exposed, Marker, Restriction, RestrictionKind, Role};
use crate::model::{Excluded, Mark, RuleId, Shape, Term};

/// What an argument bars, if it is only a name.
fn named_bar(excluded: &Excluded) -> Option<Bar<Exposed>> {
    match excluded {
        Excluded::Node(name) => {
            Some(Bar { barred: Exposed::Node(name.text.clone()), origin: name.origin })
        }
        &Excluded::Helper(id, origin) => Some(Bar { barred: Exposed::Helper(id), origin }),
        Excluded::Term(_) => None,
    }
}

impl<'a> Expander<'a> {
    pub fn marked(
        &mut self,
        mark: Mark,
        inner: &'a Term,
        origin: Location,
        scope: Scope,
    ) -> Outcome<Vec<Row>> {
        let mut rows = self.term(inner, scope)?;
        if !rows.iter().flatten().any(|slot| self.is_element(slot)) {
            let message = format!("this `{}` has no token to mark", mark.word());
            let warning = Diagnostic::warning("unused-restriction", message).at(origin);
            self.report.add(warning.with_help("put it on a token or a rule"));
        }
        let kind = match mark {
            Mark::Split => RestrictionKind::Split,
            Mark::SameLine => RestrictionKind::Condition(Condition::SameLine),
            Mark::Touching => RestrictionKind::Condition(Condition::Touching),
            Mark::Greedy => {
                for row in &mut rows {
                    if let Some(first) = row.iter_mut().find(|slot| self.is_element(slot)) {
                        first.is_greedy = true;
                    }
                }
                return Ok(rows);
            }
        };
        self.enclose(rows, Restriction { kind, origin })
    }

    pub fn without(
        &mut self,
        inner: &'a Term,
        excluded: &'a [Excluded],
        origin: Location,
        scope: Scope,
    ) -> Outcome<Vec<Row>> {
        let mut bars = Vec::new();
        for excluded in excluded {
            let Excluded::Term(term) = excluded else {
                bars.extend(named_bar(excluded));
                continue;
            };
            for symbols in self.symbols(term, scope)? {
                let Some(barred) = self.exposed(&symbols) else {
                    let message = "`without` bars a node, a choice, a helper or one token";
                    let help = "to bar a sequence, move it into a helper and name that";
                    return Err(self.invalid_argument(message, help, term));
                };
                bars.push(Bar { barred, origin: term.origin });
            }
        }
        let rows = self.term(inner, scope)?;
        self.enclose(rows, Restriction { kind: RestrictionKind::Without(bars), origin })
    }

    fn exposed(&self, symbols: &[Symbol]) -> Option<Exposed> {
        match *symbols {
            [Symbol::Token { kind }] => Some(Exposed::Operator(kind)),
            [Symbol::Nonterminal { id }] => {
                let id = self.draft.nonterminals[id.index()].rule?;
                let rule = &self.grammar.rules[id.index()];
                Some(match rule.shape {
                    Shape::Choice => Exposed::Choice(id),
                    _ => Exposed::Node(rule.name.text.clone()),
                })
            }
            _ => None,
        }
    }

    /// Notes where a helper is expanded, if some `without` names it.
    pub fn trace_helper(&mut self, rule: RuleId, rows: Vec<Row>) -> Outcome<Vec<Row>> {
        if !self.exclusions.helpers.contains(&rule) {
            return Ok(rows);
        }
        let origin = self.grammar.rules[rule.index()].name.origin;
        self.enclose(rows, Restriction { kind: RestrictionKind::Helper(rule), origin })
    }

    pub fn not_first(
        &mut self,
        inner: &'a Term,
        excluded: &'a [Excluded],
        origin: Location,
        scope: Scope,
    ) -> Outcome<Vec<Row>> {
        let message = "`not_first` bars a node, a choice, a token or a sequence of tokens";
        let mut tokens = Vec::new();
        let mut rules = Vec::new();
        for excluded in excluded {
            let Excluded::Term(term) = excluded else {
                rules.extend(named_bar(excluded));
                continue;
            };
            for symbols in self.symbols(term, scope)? {
                match self.exposed(&symbols) {
                    Some(Exposed::Operator(_)) | None => {
                        tokens.push(self.token_bar(&symbols, usize::MAX, message, term)?);
                    }
                    Some(barred) => rules.push(Bar { barred, origin: term.origin }),
                }
            }
        }
        let rows = self.term(inner, scope)?;
        let kind = RestrictionKind::NotFirst { tokens, rules };
        self.enclose(rows, Restriction { kind, origin })
    }

    pub fn not_before(
        &mut self,
        barred: &'a [Term],
        origin: Location,
        scope: Scope,
    ) -> Outcome<Slot> {
        let bars = self.single_tokens(barred, "`not_before` looks at one token", scope)?;
        let kind = RestrictionKind::NotBefore(bars);
        self.marker(Marker::Guard(Restriction { kind, origin }), origin)
    }

    pub fn any_except(
        &mut self,
        barred: &'a [Term],
        origin: Location,
        scope: Scope,
    ) -> Outcome<Vec<Row>> {
        let bars = self.single_tokens(barred, "`any_except` leaves out single tokens", scope)?;
        let barred: BTreeSet<_> = bars.iter().map(|bar| bar.barred[0]).collect();
        let mut rows = Vec::new();
        for (index, token) in self.grammar.tokens.iter().enumerate() {
            let kind = TokenKind::new(index);
            let is_seen = index >= TokenInfo::built_in().len()
                && !token.info.is_trivia
                && self.grammar.error_token != Some(kind)
                && self.grammar.implied.iter().all(|implied| implied.kind != kind);
            // To take a soft keyword as its name too would be a second reading of the same text.
            let is_name = token.info.fallbacks().any(|name| !barred.contains(&name));
            if is_seen && !is_name && !barred.contains(&kind) {
                rows.push(vec![Slot::new(Symbol::Token { kind }, origin)]);
            }
        }
        if rows.is_empty() {
            let error = Diagnostic::error("empty-restriction", "this `any_except` leaves no token");
            let note = "it chooses among the tokens that the grammar declares or uses";
            return Err(self.report.add(error.at(origin).with_note(note)));
        }
        self.spend_on(&rows)?;
        Ok(rows)
    }

    /// The tokens that `terms` stand for, or else `message`.
    fn single_tokens(
        &mut self,
        terms: &'a [Term],
        message: &str,
        scope: Scope,
    ) -> Outcome<Vec<Bar<Vec<TokenKind>>>> {
        let mut bars = Vec::new();
        for term in terms {
            for symbols in self.symbols(term, scope)? {
                bars.push(self.token_bar(&symbols, 1, message, term)?);
            }
        }
        Ok(bars)
    }

    /// One expansion of `argument` as a sequence of at most `longest` tokens, or else `message`.
    fn token_bar(
        &mut self,
        symbols: &[Symbol],
        longest: usize,
        message: &str,
        argument: &Term,
    ) -> Outcome<Bar<Vec<TokenKind>>> {
        let token = |symbol: &Symbol| match *symbol {
            Symbol::Token { kind } => Some(kind),
            Symbol::Nonterminal { .. } => None,
        };
        let help = match symbols.iter().map(token).collect::<Option<Vec<_>>>() {
            None => "name the tokens themselves, or a helper that lists them",
            Some(tokens) if tokens.is_empty() => "this can be empty: make it take a token",
            Some(tokens) if tokens.len() > longest => "put commas between the tokens",
            Some(barred) => return Ok(Bar { barred, origin: argument.origin }),
        };
        Err(self.invalid_argument(message, help, argument))
    }

    /// What an argument that only names things expands to.
    fn symbols(&mut self, term: &'a Term, scope: Scope) -> Outcome<Vec<Vec<Symbol>>> {
        let rows = self.term(term, Scope { visible: Visible::Nothing, ..scope })?;
        let symbols = |row: &Row| self.draft.unmarked(row).map(|slot| slot.symbol).collect();
        Ok(rows.iter().map(symbols).collect())
    }

    fn invalid_argument(&mut self, message: &str, help: &str, argument: &Term) -> Failed {
        let error = Diagnostic::error("invalid-restriction", message).at(argument.origin);
        self.report.add(error.with_help(help))
    }

    fn is_element(&self, slot: &Slot) -> bool {
        match slot.symbol {
            Symbol::Nonterminal { id } => {
                !matches!(self.draft.roles[id.index()], Role::Hook | Role::Marker(_))
            }
            Symbol::Token { .. } => true,
        }
    }

    fn enclose(&mut self, mut rows: Vec<Row>, restriction: Restriction) -> Outcome<Vec<Row>> {
        let origin = restriction.origin;
        let open = self.marker(Marker::Open(restriction), origin)?;
        let close = self.marker(Marker::Close, origin)?;
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            row.insert(0, open);
            row.push(close);
        }
        self.spend_on(&rows)?;
        Ok(rows)
    }
}
