//! Our diagnostics as the protocol's, each with its edits as a quick fix.

use serde_json::{Value, json};

use super::client::Client;
use super::places::Places;
use super::positions::Range;
use crate::{Diagnostic, Location, Severity, Span};

pub struct Problem {
    pub range: Range,
    pub diagnostic: Value,
    pub fix: Option<Value>,
}

pub fn convert(
    diagnostic: &Diagnostic,
    places: &Places<'_>,
    server: &str,
    client: &Client,
) -> Problem {
    let start = Location::new(places.here, Span::at(0));
    let mut at = diagnostic.location.map_or(start, |at| places.own(at));
    let mut message = diagnostic.message.clone();
    // What is wrong in an included file is shown where that is included.
    if at.source != places.here {
        message = format!("{}: {message}", places.describe(at));
        at = places.includer(at).unwrap_or(start);
    }
    let spelt_out = diagnostic.labels.iter().filter(|_| !client.takes_labels);
    message.extend(
        spelt_out.map(|label| format!("\n{}: {}", places.describe(label.location), label.text)),
    );
    message.extend(diagnostic.notes.iter().map(|note| format!("\n{note}")));
    message.extend(diagnostic.help.iter().map(|help| format!("\nhelp: {help}")));
    let severity = match diagnostic.severity {
        Severity::Error => 1,
        Severity::Warning => 2,
        _ => 3,
    };
    let range = places.range(at);
    let mut shown = json!({ "range": range, "severity": severity, "code": diagnostic.code, "source": server, "message": message });
    if client.takes_labels {
        let labels = diagnostic.labels.iter();
        shown["relatedInformation"] = labels
            .map(|it| json!({ "location": places.location(it.location), "message": it.text }))
            .collect();
    }
    let fix = (!diagnostic.edits.is_empty()).then(|| {
        let edit = places
            .workspace_edit(diagnostic.edits.iter().map(|it| (it.location, &*it.replacement)));
        let title = diagnostic.help.as_deref().unwrap_or("apply the suggested edit");
        json!({ "title": title, "kind": "quickfix", "diagnostics": [shown], "edit": edit })
    });
    Problem { range, diagnostic: shown, fix }
}
