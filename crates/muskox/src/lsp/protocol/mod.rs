//! The language server protocol's own forms. Nothing of it reaches the server's author.

pub(super) mod client;
pub(super) mod colours;
pub(super) mod params;
pub(super) mod places;
pub(super) mod positions;
pub(super) mod problems;
pub(super) mod symbols;
pub(super) mod transport;
pub(super) mod uri;
