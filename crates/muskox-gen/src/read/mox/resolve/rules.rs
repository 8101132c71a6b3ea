//! Syntax rules: their shapes, their terms and the entry points.

use muskox_runtime::diagnostic::Diagnostic;
use muskox_runtime::source::Location;

use super::resolver::{Meaning, Resolver};
use super::restrictions::is_built_in;
use super::yacc;
use crate::check;
use crate::model::{Alternative, Mark, Name, Precedence, Rule, RuleId, Shape, Term, TermKind};
use crate::read::mox::ast::{self, DeclarationKind, Symbol};

fn is_node_name(name: &Name) -> bool {
    name.text.starts_with(|first: char| first.is_ascii_uppercase())
}

/// Whether a use of the rule is one node. In lower case, only one with `->` is, and has no type.
fn stands_for_node(rule: &ast::Rule) -> bool {
    let has_arrow = rule.alternatives.iter().any(|alternative| alternative.builds.is_some());
    is_node_name(&rule.name) || has_arrow && rule.parameters.is_empty()
}

/// Whether `term`, labels aside, is the rule `id`.
fn is_rule(term: &Term, id: RuleId) -> bool {
    match &term.unrestricted().kind {
        TermKind::Label(_, inner) => is_rule(inner, id),
        kind => matches!(kind, TermKind::Rule(used, _) if *used == id),
    }
}

/// The elements among `terms`, with their marks and restrictions left out.
fn elements(terms: &[Term]) -> Vec<&Term> {
    terms.iter().filter(|term| !term.is_annotation()).map(Term::unrestricted).collect()
}

fn invalid_rule(message: impl Into<String>, at: Location) -> Diagnostic {
    Diagnostic::error("invalid-rule", message).at(at)
}

impl<'a> Resolver<'a> {
    /// Declares the rules with no alternatives yet, and returns them in the order of their ids.
    pub(super) fn declare_rules(&mut self) -> Vec<&'a ast::Rule> {
        let mut written = Vec::new();
        for (_, declaration) in self.declarations_by_mode() {
            let DeclarationKind::Rule(rule) = &declaration.kind else { continue };
            self.define(&rule.name, Meaning::Rule(RuleId::new(written.len())));
            self.check_heading(rule);
            written.push(rule);
            self.grammar.rules.push(Rule {
                name: rule.name.clone(),
                shape: if stands_for_node(rule) { Shape::Node } else { Shape::Helper },
                parameters: rule.parameters.clone(),
                alternatives: Vec::new(),
                description: declaration.description.as_ref().map(ast::Quoted::string),
                docs: declaration.docs.clone(),
                highlight: declaration.highlight.as_ref().map(|class| class.text.clone()),
                is_shared: declaration.shared.is_some(),
            });
        }
        written
    }

    fn check_heading(&mut self, rule: &ast::Rule) {
        let ast::Rule { name, parameters, alternatives, levels, .. } = rule;
        for (index, parameter) in parameters.iter().enumerate() {
            if let Some(first) = parameters[..index].iter().find(|it| it.text == parameter.text) {
                self.report(check::duplicate("parameter", parameter, first.origin));
            }
        }
        if let (Some(first), true) = (parameters.first(), is_node_name(name)) {
            let message = format!("`{}` is a node, so it cannot have parameters", name.text);
            let help = "to make it a helper, start its name in lower case";
            self.report(invalid_rule(message, first.origin).with_help(help));
        }
        if matches!(&*name.text, "list" | "list1") && !parameters.is_empty() {
            let message = format!("`{}(…)` is built in", name.text);
            let error = Diagnostic::error("reserved-name", message).at(name.origin);
            self.report(error.with_help("choose another name"));
        }
        let arrow = alternatives.iter().find_map(|alternative| alternative.builds.as_ref());
        let arrow = arrow.map(|node| (node.origin, "name a node with `->`"));
        let block = levels.first().map(|level| (level.origin, "have a `precedence` block"));
        if let Some((at, what)) = arrow.or(block).filter(|_| !stands_for_node(rule)) {
            let message = format!("`{}` is a helper, so it cannot {what}", name.text);
            let help = "a choice of nodes has no parameters, and names its nodes with `->`";
            self.report(invalid_rule(message, at).with_help(help));
        }
        if let Some(level) = levels.first()
            && self.grammar.options.conflicts.has_token_precedence()
        {
            let message = "under `option yacc`, precedence belongs to tokens";
            let error = Diagnostic::error("invalid-precedence", message).at(level.origin);
            self.report(error.with_help("list them in a `precedence` block outside the rules"));
        }
    }

    pub(super) fn rules(&mut self, written: &[&'a ast::Rule]) {
        for (index, rule) in written.iter().enumerate() {
            let resolve = |alternative| self.alternative(RuleId::new(index), rule, alternative);
            let alternatives: Vec<_> = rule.alternatives.iter().map(resolve).collect();
            let is_bare_node = |alternative: &Alternative| match elements(&alternative.terms)[..] {
                [Term { kind: TermKind::Rule(id, _), .. }] => stands_for_node(written[id.index()]),
                _ => false,
            };
            let is_choice = alternatives.iter().any(|alternative| alternative.builds.is_some())
                || (alternatives.len() > 1 && alternatives.iter().all(is_bare_node));
            let rule = &mut self.grammar.rules[index];
            if is_choice && rule.shape == Shape::Node {
                rule.shape = Shape::Choice;
            }
            rule.alternatives = alternatives;
        }
    }

    fn alternative(
        &mut self,
        id: RuleId,
        rule: &ast::Rule,
        written: &'a ast::Alternative,
    ) -> Alternative {
        let terms = self.sequence(&written.terms, &rule.parameters);
        if let Some(node) = &written.builds {
            self.check_node_name(node);
        }
        let precedence = if self.grammar.options.conflicts.has_token_precedence() {
            self.token_precedence(written.precedence_of.as_ref(), &terms)
        } else {
            if let Some(symbol) = &written.precedence_of {
                let help = "give this alternative a level in its rule's `precedence` block";
                self.report(yacc::needs_yacc("`%prec`", symbol.origin()).with_help(help));
            }
            let levels = &rule.levels;
            let level = written.level.map(|at| yacc::precedence(&levels[at], at, levels.len()));
            level.inspect(|level| self.check_associativity(level, id, &terms))
        };
        let builds = written.builds.clone();
        let docs = written.docs.clone();
        let prec_token = written.precedence_of.as_ref().map(ast::Symbol::origin);
        Alternative { terms, builds, precedence, prec_token, docs, origin: written.origin }
    }

    fn check_node_name(&mut self, node: &Name) {
        if let Some(&token @ Meaning::Token(_)) = self.names.get(&*node.text) {
            let message = format!("`{}` names both a node and a token", node.text);
            let error = Diagnostic::error("duplicate-name", message).at(node.origin);
            self.report(error.with_label(self.origin_of(token), "the token"));
        } else if !is_node_name(node) {
            self.report(invalid_rule("a node's name starts in upper case", node.origin));
        }
    }

    fn check_associativity(&mut self, level: &Precedence, id: RuleId, terms: &[Term]) {
        let is_infix = matches!(elements(terms)[..], [first, .., last] if is_rule(first, id) && is_rule(last, id));
        if is_infix && level.associativity.is_none() {
            let message = "this level has an infix operator, and does not say how it groups";
            let error = Diagnostic::error("missing-associativity", message).at(level.origin);
            self.report(error.with_help("begin it with `left`, `right` or `nonassoc`"));
        }
    }

    pub(super) fn sequence(&mut self, terms: &'a [ast::Term], parameters: &[Name]) -> Vec<Term> {
        terms.iter().map(|term| self.term(term, parameters)).collect()
    }

    /// A term with a mistake becomes an empty group.
    pub(super) fn term(&mut self, term: &'a ast::Term, parameters: &[Name]) -> Term {
        let mut inner = |term| Box::new(self.term(term, parameters));
        let list = |term, may_be_empty| TermKind::List { term, separator: None, may_be_empty };
        let kind = match &term.kind {
            ast::TermKind::Label(name, term) => Some(TermKind::Label(name.clone(), inner(term))),
            ast::TermKind::Optional(term) => Some(TermKind::Optional(inner(term))),
            ast::TermKind::Star(term) => Some(list(inner(term), true)),
            ast::TermKind::Plus(term) => Some(list(inner(term), false)),
            ast::TermKind::Greedy(term) => {
                let mut term = inner(term);
                self.make_greedy(&mut term);
                Some(term.kind)
            }
            ast::TermKind::Group(alternatives) => Some(TermKind::Group(
                alternatives.iter().map(|terms| self.sequence(terms, parameters)).collect(),
            )),
            ast::TermKind::Hook(name) => self.hook(name).map(TermKind::Hook),
            ast::TermKind::Symbol(Symbol::Name(name)) => self.call(name, Vec::new(), parameters),
            ast::TermKind::Symbol(literal) => self.token(literal).map(TermKind::Token),
            ast::TermKind::Mistake(message) => Some(TermKind::Mistake(message.string())),
            ast::TermKind::Call(name, arguments) if self.is_restriction(name, parameters) => {
                self.restriction(name, arguments, parameters)
            }
            ast::TermKind::Call(name, arguments) => {
                let arguments = self.sequence(arguments, parameters);
                self.call(name, arguments, parameters)
            }
        };
        Term { kind: kind.unwrap_or(TermKind::Group(Vec::new())), origin: term.origin }
    }

    /// Marks each token that `term` can begin with.
    fn make_greedy(&mut self, term: &mut Term) {
        match &mut term.kind {
            TermKind::Token(kind) | TermKind::Greedy(kind) => term.kind = TermKind::Greedy(*kind),
            TermKind::Label(_, term)
            | TermKind::Optional(term)
            | TermKind::List { term, .. }
            | TermKind::Marked(_, term)
            | TermKind::Without(term, _)
            | TermKind::NotFirst(term, _) => self.make_greedy(term),
            TermKind::Group(alternatives) => {
                let firsts = alternatives
                    .iter_mut()
                    .filter_map(|terms| terms.iter_mut().find(|it| !it.is_annotation()));
                firsts.for_each(|first| self.make_greedy(first));
            }
            TermKind::Rule(..) | TermKind::Parameter(_) | TermKind::AnyExcept(_) => {
                term.kind = TermKind::Marked(Mark::Greedy, term.clone().into());
            }
            TermKind::Hook(_) | TermKind::NotBefore(_) | TermKind::Mistake(_) => {
                let error = Diagnostic::error(
                    "misused-name",
                    "this reads no token, so it cannot be `greedy`",
                );
                let help = "write `greedy` before a token or a rule";
                self.report(error.at(term.origin).with_help(help));
            }
        }
    }

    fn call(&mut self, name: &Name, mut arguments: Vec<Term>, scope: &[Name]) -> Option<TermKind> {
        let given = arguments.len();
        if matches!(&*name.text, "list" | "list1") && given > 0 {
            self.check_arity(name, 2, given, None)?;
            let separator = arguments.pop().map(Box::new);
            let term = arguments.pop()?.into();
            return Some(TermKind::List { term, separator, may_be_empty: name.text == "list" });
        }
        if let Some(index) = scope.iter().position(|parameter| parameter.text == name.text) {
            self.check_arity(name, 0, given, Some(scope[index].origin))?;
            return Some(TermKind::Parameter(index));
        }
        let Some(&meaning) = self.names.get(&*name.text) else {
            return self.undefined("rule or token", name, scope);
        };
        let definition = Some(self.origin_of(meaning));
        match meaning {
            Meaning::Token(_) => {
                self.check_arity(name, 0, given, definition)?;
                self.token(&Symbol::Name(name.clone())).map(TermKind::Token)
            }
            Meaning::Rule(id) => {
                let wanted = self.grammar.rules[id.index()].parameters.len();
                self.check_arity(name, wanted, given, definition)?;
                Some(TermKind::Rule(id, arguments))
            }
        }
    }

    fn check_arity(
        &mut self,
        name: &Name,
        wanted: usize,
        given: usize,
        definition: Option<Location>,
    ) -> Option<()> {
        if wanted == given {
            return Some(());
        }
        let count = match wanted {
            0 => "no arguments".to_owned(),
            1 => "1 argument".to_owned(),
            _ => format!("{wanted} arguments"),
        };
        let message = format!("`{}` takes {count}, and is given {given}", name.text);
        let mut error = Diagnostic::error("wrong-arity", message).at(name.origin);
        if let Some(definition) = definition {
            error = error.with_label(definition, "its definition");
        }
        self.fail(match (wanted, given, definition) {
            (_, _, None) => error.with_help("give the element and its separator, or write `X*`"),
            (0, _, _) => error.with_help("if a group follows it, put a space before the `(`"),
            (_, 0, _) => error.with_help("put the arguments in a `(` that touches the name"),
            _ => error,
        })
    }

    fn undefined<T>(&mut self, what: &str, name: &Name, scope: &[Name]) -> Option<T> {
        if !self.should_report(name) {
            return None;
        }
        let parameters = scope.iter().map(|parameter| &*parameter.text);
        let declared = self.names.keys().chain(&self.broken).copied();
        let error = check::undefined(what, name, parameters.chain(declared));
        let explanation = self.declarations.iter().find_map(|it| match &it.kind {
            DeclarationKind::Let(pattern, _) if pattern.text == name.text => {
                Some((pattern.origin, "this is a named pattern; declare it with `token`"))
            }
            DeclarationKind::Rule(rule) => {
                let mut nodes = rule.alternatives.iter().filter_map(|it| it.builds.as_ref());
                let node = nodes.find(|node| node.text == name.text)?;
                Some((node.origin, "this names a node; to use it, give it a rule of its own"))
            }
            _ => None,
        });
        self.fail(match (&*name.text, explanation) {
            (_, Some((at, remark))) => error.with_label(at, remark),
            ("error", _) => yacc::needs_yacc("the `error` token", name.origin)
                .with_help("leave this alternative out: the parser recovers by itself"),
            (word, _) if is_built_in(word) => error.with_help("let the `(` touch the name"),
            ("eof" | "EOF", _) => error.with_help("leave it out: a start rule takes all the input"),
            _ => error,
        })
    }

    /// The main file has the first say, with its `start` or else with its first node rule.
    pub(super) fn starts(&mut self, written: &[&ast::Rule]) {
        let mut declared: Vec<(RuleId, Location)> = Vec::new();
        for declaration in self.declarations {
            let DeclarationKind::Start(names) = &declaration.kind else { continue };
            for name in names {
                let Some(id) = self.start(name) else { continue };
                if !declared
                    .iter()
                    .any(|&(other, at)| other == id && at.source == name.origin.source)
                {
                    declared.push((id, name.origin));
                }
            }
        }
        let nodes = written.iter().enumerate().filter(|(_, rule)| is_node_name(&rule.name));
        // An `override` counts as written where the rule that it replaces is.
        let place = |rule: &ast::Rule| rule.replaces.unwrap_or(rule.name.origin);
        let nodes: Vec<_> = nodes.map(|(at, rule)| (RuleId::new(at), place(rule))).collect();
        let files = declared.iter().chain(&nodes).map(|(_, at)| at.source);
        let Some(file) = files.min() else {
            let is_whole = !self.diagnostics.iter().any(Diagnostic::is_error);
            if let Some(rule) = self.grammar.rules.first().filter(|_| is_whole) {
                let message = "every rule is a helper, so there is no node to start from";
                let error = Diagnostic::error("invalid-start", message).at(rule.name.origin);
                self.report(error.with_help("start the name of a node's rule in upper case"));
            }
            return;
        };
        let in_file = |&(id, at): &(RuleId, Location)| (at.source == file).then_some(id);
        self.grammar.starts = declared.iter().filter_map(in_file).collect();
        if self.grammar.starts.is_empty() {
            self.grammar.starts.extend(nodes.iter().find_map(in_file));
        }
    }

    fn start(&mut self, name: &Name) -> Option<RuleId> {
        let what = match self.names.get(&*name.text) {
            Some(&Meaning::Rule(id)) if is_node_name(name) => return Some(id),
            Some(Meaning::Rule(_)) => "a helper",
            Some(Meaning::Token(_)) => "a token",
            None => return self.undefined("rule", name, &[]),
        };
        let message = format!("`{}` is {what}, and a tree starts from a node", name.text);
        let help = format!("give it a node: `start File; File = {};`", name.text);
        self.fail(Diagnostic::error("invalid-start", message).at(name.origin).with_help(help))
    }
}
