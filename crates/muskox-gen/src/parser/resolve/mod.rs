//! Resolves conflicts by the grammar's policy, and makes the table.
//!
//! A *contest* is a place where a state has several choices on one token. What precedence and
//! `greedy` leave open of it is a *conflict*.

mod choice;
mod contest;
mod greedy;
mod levels;
mod rulings;
mod scene;
mod table;

pub use choice::{Choice, Outcome};
pub use contest::{Contest, ContestId, Contests};
pub use greedy::Units;
pub use levels::{NonOperatorFollows, compare as compare_levels};
pub use scene::Scene;
pub use table::{Conflict, Table, settle, with_defaults};
