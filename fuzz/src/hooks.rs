//! Hooks that do whatever the safe API allows.

use muskox::{HookId, Hooks, Include, Match, ModeId, Parsed, TokenKind};

use crate::case::Choices;

/// Follows its choices, and a choice of 0 does nothing.
#[derive(Clone)]
pub struct Meddler<'d> {
    choices: Choices<'d>,
    /// A hook may ask for endless work, and that would be no finding.
    fuel: u32,
}

impl<'d> Meddler<'d> {
    pub fn new(choices: Choices<'d>) -> Self {
        Meddler { choices, fuel: 300 }
    }

    /// With a tenth of the deeds, each of which may include a text.
    pub fn brief(choices: Choices<'d>) -> Self {
        Meddler { choices, fuel: 30 }
    }

    fn next_deed(&mut self) -> u8 {
        self.fuel = self.fuel.saturating_sub(1);
        if self.fuel == 0 { 0 } else { self.choices.byte() }
    }

    /// Often one that the language lacks.
    fn kind(&mut self) -> TokenKind {
        TokenKind::new(self.choices.byte().checked_sub(1).map_or(0xFFFF, usize::from))
    }

    fn include(&mut self, matched: &mut Match<'_, '_>) {
        let new = Include::new();
        let how = self.choices.pick(&[new, new.releasing(), new.returning_by_hand()]);
        let text = matched.bytes().iter().cycle().take(self.choices.below(400));
        let text: Vec<u8> = text.copied().collect();
        matched.include_text(self.choices.pick(&["a", "b", "c"]), text, how);
    }
}

impl Hooks for Meddler<'_> {
    fn token(&mut self, _: HookId, matched: &mut Match<'_, '_>) {
        loop {
            let deed = self.next_deed();
            match deed % 32 {
                1 => matched.accept(self.kind()),
                2 => matched.skip(),
                3 => matched.more(),
                4 => matched.reject(),
                5 => matched.keep(self.choices.below(5)),
                6 => matched.give_back(self.choices.below(5)),
                7 => _ = matched.bump(),
                8 => matched.bump_while(char::is_alphabetic),
                9 => matched.bump_to_line_end(),
                10 => _ = matched.eat([self.choices.byte()]),
                11 => matched.begin(ModeId::new(self.choices.below(4))),
                12 => matched.push(ModeId::new(self.choices.below(4))),
                13 => matched.pop(),
                14 => self.include(matched),
                15 => _ = matched.leave(),
                16 => matched.error("no"),
                17 => matched.set_value(deed),
                18 => _ = matched.alternatives(),
                19 => _ = (matched.line_column(), matched.peek(), matched.text()),
                _ => {}
            }
            if deed < 128 {
                return;
            }
        }
    }

    fn rule(&mut self, _: HookId, parsed: &mut Parsed<'_, '_>) {
        match self.next_deed() % 5 {
            1 => parsed.reclassify(|_| Some(self.kind())),
            2 => parsed.error("no"),
            3 => parsed.before().take(20).for_each(|it| _ = (it.text(), it.location())),
            4 => {
                _ = parsed
                    .last_token()
                    .into_iter()
                    .chain(parsed.lookahead())
                    .map(|it| it.parent())
                    .last()
            }
            _ => {}
        }
    }
}
