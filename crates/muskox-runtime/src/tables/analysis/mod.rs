//! Facts that follow from a parser's tables, for verification, recovery and the generator.

pub(super) mod derivations;
pub(super) mod growth;
pub(super) mod kernels;
