//! Checks that every id in the tables names something, so that the engines can index with them.

use crate::tables::error::{Checked, require};
use crate::tables::model::*;

/// The most entries, states times symbols, that a parser's table may have.
pub const PARSER_CELL_LIMIT: usize = 1 << 27;

impl Tables {
    /// Fails if an id names nothing, or a table is too large.
    pub fn validate(&self) -> Checked {
        let built_in = TokenInfo::built_in();
        require(self.tokens.starts_with(&built_in), "the built-in tokens are missing")?;
        require(self.terminal_count() <= TokenKind::LIMIT, "there are too many tokens")?;
        require(self.hooks.len() <= 1 << 16, "there are too many hooks")?;
        self.tokens
            .iter()
            .flat_map(|token| token.fallbacks())
            .try_for_each(|kind| self.token(kind))?;
        self.validate_lexer()?;
        self.validate_layout()?;
        self.validate_choices()?;
        self.validate_productions()?;
        self.validate_automaton()?;
        self.validate_fields()
    }

    fn token(&self, kind: TokenKind) -> Checked {
        require(kind.index() < self.tokens.len(), "a token does not exist")
    }

    fn terminal(&self, id: TokenKind) -> Checked {
        require(id.index() < self.terminal_count(), "a token does not exist")
    }

    /// The tokens that variants, implied tokens and contextual tokens name.
    fn validate_choices(&self) -> Checked {
        let Tables { lexer, parser, .. } = self;
        let variants = parser.variants.iter().map(|variant| &variant.kind);
        let implied = parser.implied.iter().flat_map(|it| it.before.iter().chain([&it.kind]));
        let contextual =
            lexer.contextual.iter().flat_map(|it| it.instead_of.iter().chain([&it.kind]));
        variants.chain(implied).chain(contextual).try_for_each(|&kind| self.token(kind))
    }

    fn hook(&self, hook: HookId) -> Checked {
        require(hook.index() < self.hooks.len(), "a hook does not exist")
    }

    fn validate_lexer(&self) -> Checked {
        let LexerTables { classes, states, rules, modes, .. } = &self.lexer;
        if modes.is_empty() && states.is_empty() && rules.is_empty() {
            return Ok(());
        }
        let state = |id: &DfaStateId| require(id.index() < states.len(), "a state does not exist");
        let rule = |id: &LexRuleId| require(id.index() < rules.len(), "a rule does not exist");
        let mode = |id: &ModeId| require(id.index() < modes.len(), "a mode does not exist");
        require(classes.len() == 256, "not every byte has a class")?;
        require(states.first() == Some(&DfaState::default()), "the first state is not dead")?;
        require(states.len() <= 1 << 16, "there are too many states")?;
        require(rules.len() <= LexRuleId::LIMIT, "there are too many rules")?;
        require(modes.len() <= 1 << 16, "there are too many modes")?;
        let last_class = classes.iter().max();
        for (index, this) in states.iter().enumerate().skip(1) {
            require(this.like.index() < index, "a state is like a later one")?;
            for (class, target) in &this.moves {
                require(Some(class) <= last_class, "a class does not exist")?;
                state(target)?;
            }
            this.accepts.iter().chain(&this.accepts_at_end).try_for_each(rule)?;
        }
        for this in modes {
            [&this.start, &this.line_start].into_iter().try_for_each(state)?;
            this.contextual_starts.iter().flat_map(|(a, b)| [a, b]).try_for_each(state)?;
            this.at_end.iter().try_for_each(rule)?;
        }
        for this in rules {
            self.token(this.kind)?;
            require(this.kind != TokenKind::END, "a rule makes the end of input")?;
            let mut extent = this.extent;
            extent.states_mut().into_iter().try_for_each(|id| state(id))?;
            this.commands.iter().try_for_each(|command| match command {
                Command::Push { mode: id } | Command::Begin { mode: id } => mode(id),
                Command::Call { hook } => self.hook(*hook),
                Command::Pop | Command::More | Command::Error { .. } => Ok(()),
            })?;
        }
        Ok(())
    }

    fn validate_layout(&self) -> Checked {
        let Some(layout) = &self.layout else { return Ok(()) };
        let (singles, pairs): ([&[_]; 3], [&[_]; 2]) = match layout {
            Layout::Lines { brackets, joins, .. } => ([joins, &[], &[]], [brackets, &[]]),
            Layout::Blocks { openers, brackets, joins, .. } => {
                ([joins, openers, &[]], [brackets, &[]])
            }
            Layout::Newlines { after, unless, brackets, joins, inside, .. } => {
                ([joins, after, unless], [brackets, inside])
            }
        };
        let paired = pairs.into_iter().flatten().flat_map(|&(open, close)| [open, close]);
        let mut all = layout.tokens().into_iter().chain(singles.concat()).chain(paired);
        all.try_for_each(|kind| self.token(kind))
    }

    fn nonterminal(&self, id: NonterminalId) -> Checked {
        require(id.index() < self.parser.nonterminals.len(), "a nonterminal does not exist")
    }

    fn validate_productions(&self) -> Checked {
        let parser = &self.parser;
        require(parser.productions.len() <= 1 << 16, "there are too many productions")?;
        require(parser.states.len() <= StateId::LIMIT, "there are too many states")?;
        require(parser.nodes.len() <= NodeKind::LIMIT, "there are too many nodes")?;
        parser.error_token.iter().try_for_each(|&kind| self.token(kind))?;
        for Production { left, right, builds, error } in &parser.productions {
            self.nonterminal(*left)?;
            require(right.len() <= usize::from(u16::MAX), "a production is too long")?;
            right.iter().try_for_each(|symbol| match *symbol {
                Symbol::Token { kind } => self.terminal(kind),
                Symbol::Nonterminal { id } => self.nonterminal(id),
            })?;
            let is_node =
                |position| matches!(right.get(position), Some(Symbol::Nonterminal { .. }));
            let fits = match *builds {
                Builds::Node { kind } => kind.index() < parser.nodes.len(),
                Builds::Hidden => true,
                Builds::Brackets { position } => is_node(position.into()),
                Builds::Nothing => right.len() == 1 && is_node(0),
                Builds::Hook { hook } => right.is_empty() && self.hook(hook).is_ok(),
            };
            let fits = fits && (error.is_none() || *builds != Builds::Nothing);
            require(fits, "a production cannot build what it says")?;
        }
        Ok(())
    }

    fn validate_automaton(&self) -> Checked {
        let ParserTables { nonterminals, productions, states, starts, .. } = &self.parser;
        let state = |id: StateId| require(id.index() < states.len(), "a state does not exist");
        let production = |id: ProductionId| {
            require(id.index() < productions.len(), "a production does not exist")
        };
        let cells = states.len().saturating_mul(self.tokens.len() + nonterminals.len());
        require(cells <= PARSER_CELL_LIMIT, "the parser is too large")?;
        starts.iter().try_for_each(|start| state(start.state))?;
        for State { actions, otherwise, gotos, splits } in states {
            require(splits.is_sorted_by_key(|split| split.0), "splits are out of order")?;
            require(actions.is_sorted_by(|a, b| a.0 < b.0), "actions are out of order")?;
            require(gotos.is_sorted_by(|a, b| a.0 < b.0), "gotos are out of order")?;
            otherwise.iter().copied().try_for_each(production)?;
            for &(kind, action) in actions.iter().chain(splits) {
                self.terminal(kind)?;
                match action {
                    Action::Shift { state: id } => state(id)?,
                    Action::Reduce { production: id } => production(id)?,
                    Action::Accept | Action::Error => {}
                }
            }
            for &(nonterminal, id) in gotos {
                self.nonterminal(nonterminal)?;
                state(id)?;
            }
        }
        Ok(())
    }

    fn validate_fields(&self) -> Checked {
        let ParserTables { productions, nodes, fields, .. } = &self.parser;
        let field = |id: FieldId| require(id.index() < fields.len(), "a field does not exist");
        nodes.iter().flat_map(|node| &node.fields).try_for_each(|&(_, id)| field(id))?;
        let mut routes = 0;
        for Field { steps } in fields {
            let place = |step: &FieldStep| (step.production, step.position);
            let is_sorted = steps.is_sorted_by(|a, b| place(a) < place(b));
            require(is_sorted, "a field's steps are out of order")?;
            // The runtime keeps a route for each production from a field's first to its last.
            let ends = steps.first().zip(steps.last());
            routes += ends.map_or(0, |(a, b)| b.production.index() - a.production.index());
            require(routes <= PARSER_CELL_LIMIT, "the fields are too large")?;
            for step in steps {
                let right = productions.get(step.production.index()).map(|p| &p.right);
                match right.and_then(|right| right.get(usize::from(step.position))) {
                    Some(Symbol::Nonterminal { .. }) => step.inside.map_or(Ok(()), field)?,
                    symbol => require(
                        symbol.is_some() && step.inside.is_none(),
                        "a field covers a position that does not exist",
                    )?,
                }
            }
        }
        Ok(())
    }
}
