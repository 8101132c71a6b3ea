//! What every generated item that holds actions begins with, and where it finds the runtime.

use crate::emit::code::Code;

/// Where generated code finds the runtime.
pub(super) const SUPPORT: &str = "muskox::__private::actions";

/// For the items that hold actions. What the author does not use or reach is not their fault.
const ALLOWANCES: [&str; 4] = [
    "#[allow(dead_code, nonstandard_style, private_interfaces, unreachable_code, unreachable_pub)]",
    "#[allow(redundant_semicolons, unused_assignments, unused_braces, unused_labels, unused_mut, unused_parens)]",
    "#[allow(missing_debug_implementations, unused_lifetimes, unused_qualifications, unused_variables)]",
    "#[allow(clippy::all, clippy::nursery, clippy::pedantic, clippy::restriction, rustdoc::all)]",
];

pub(super) fn allow_lints(code: &mut Code) {
    ALLOWANCES.iter().for_each(|line| code.line(line));
}

/// Begins an item.
pub(super) fn item(code: &mut Code, doc: &str) {
    code.gap();
    doc.lines().for_each(|line| code.doc(line));
    allow_lints(code);
}
