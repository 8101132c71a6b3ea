//! Shares out the work that recovery may do, so that it stays in proportion to the input.
//!
//! A parse starts with a grant of steps and earns more with every token. The first errors get the
//! most thorough search, and a flood of errors gets less and less.

/// The steps that a parse may spend before it has read anything.
const GRANT: usize = 600_000;
/// One search may take this part of what is left, within these bounds.
const SHARE: usize = 16;
const SEARCH_STEPS: (usize, usize) = (400, 30_000);
/// How many tokens past an error a repair is tested on, at least and at most.
const HORIZON: (usize, usize) = (24, 2_000);
/// With more steps than this spent, and this many for each token, the input is not the language.
const HOPELESS: (usize, usize) = (8_000_000, 8);

/// How hard to look for one repair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    /// The most steps that the search may take.
    pub steps: usize,
    /// A repair under which this many tokens parse is taken at once.
    pub horizon: u32,
}

/// What a parse has read and what its recovery has spent.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub tokens: usize,
    pub spent: usize,
    pub errors: usize,
}

impl Budget {
    pub fn effort(self) -> Effort {
        let left = (GRANT + self.tokens / 2).saturating_sub(self.spent);
        let horizon = (HORIZON.1 / (1 + self.errors / 4)).max(HORIZON.0);
        Effort {
            steps: (left / SHARE).clamp(SEARCH_STEPS.0, SEARCH_STEPS.1),
            horizon: horizon as u32,
        }
    }

    /// Whether to skip the rest of the input.
    pub fn is_exhausted(self) -> bool {
        self.spent > HOPELESS.0.saturating_add(HOPELESS.1.saturating_mul(self.tokens))
    }
}
