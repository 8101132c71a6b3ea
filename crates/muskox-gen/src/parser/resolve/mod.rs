//! Resolves conflicts by the grammar's policy, and makes the table.
//!
//! A *contest* is a place where a state has several choices on one token. What precedence and
//! `greedy` leave open of it is a *conflict*, unless the token is marked with `split`.

mod choice;
mod contest;
mod defaults;
mod greedy;
mod heat;
mod levels;
mod rulings;
mod scene;
mod table;

pub use choice::{Bid, Choice};
pub use contest::{Contest, ContestId, Contests};
pub use defaults::with_defaults;
pub use greedy::Units;
pub use levels::{NonOperatorFollows, compare as compare_levels};
pub use rulings::Judge;
pub use scene::Scene;
pub use table::{Conflict, Table, settle};
