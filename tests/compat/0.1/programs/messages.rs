//! Messages, and the texts that they point into.

use std::path::Path;

use muskox::{
    Counts, Diagnostic, JsonSink, LineColumn, Lines, Location, Provider, Severity, Sink, SourceId,
    Sources, Span, TerminalSink, Text, Unit,
};

#[test]
fn a_message_and_its_sinks() {
    let mut sources = Sources::new();
    let main = sources.add("src/main.txt", "use a");
    let other = sources.add_included("src/a.txt", "x y", Location::new(main, 4..5));
    let at = Location::new(other, 2..3);
    let error = Diagnostic::new(Severity::Error, "mine", "wrong").at(at).with_label(at, "here");
    let error = error.with_note("a fact").with_help("change it").with_edit(at, "z");
    let Diagnostic { severity, code, message, location, labels, notes, help, edits, .. } = &error;
    assert_eq!(
        (*severity, &**code, &**message, *location),
        (Severity::Error, "mine", "wrong", Some(at))
    );
    assert_eq!((labels[0].location, &*labels[0].text, &*notes[0]), (at, "here", "a fact"));
    assert_eq!(
        (help.as_deref(), edits[0].location, &*edits[0].replacement),
        (Some("change it"), at, "z")
    );
    assert!(error.is_error() && Severity::Info < Severity::Warning);
    assert!(error.render_in(&sources).contains("src/a.txt:1:3"));
    assert!(error.render_in_color(&sources).contains('\x1b'));
    assert!(
        Diagnostic::error("mine", "wrong")
            .at(Span::at(1))
            .render("b.txt", "ab")
            .contains("b.txt:1:2")
    );

    let mut terminal = TerminalSink::new(Vec::new()).with_color(false);
    let mut json = JsonSink::new(Vec::new());
    terminal.report(error.clone(), &sources);
    json.report(error.clone(), &sources);
    let Counts { errors, warnings, infos, .. } = [&error].into_iter().collect();
    assert_eq!(
        [errors, warnings, infos, terminal.counts().errors, json.counts().errors],
        [1, 0, 0, 1, 1]
    );
    assert!(terminal.finish().unwrap().starts_with(b"error[mine]: wrong"));
    assert_eq!(json.finish().unwrap(), (error.to_json(&sources) + "\n").as_bytes());

    assert_eq!(sources.resolve(main, "a.txt"), Path::new("src").join("a.txt"));
    assert_eq!((sources.find("src/a.txt"), main, other.index()), (Some(other), SourceId::FIRST, 1));
    assert_eq!(sources.include_chain(other).next(), sources[other].included_at());
    let sources: Sources<'static> = sources.into_owned();
    let source = sources.get(at.source).unwrap();
    assert_eq!((source.name(), source.text().unwrap().slice(at.span)), ("src/a.txt", "y"));
    assert_eq!(source.line_column(2, Unit::Bytes), LineColumn { line: 1, column: 3 });
}

#[test]
fn spans_lines_and_texts() {
    let span = Span { start: 1, end: 2 }.cover(Span::from(3..4));
    assert_eq!(
        (span.range(), span.len(), span.is_empty(), &"abcde"[span]),
        (1..4, 3, false, "bcd")
    );
    let lines = Lines::new("a\né b");
    assert_eq!((lines.count(), lines.span(2).map(|span| span.start)), (2, Some(2)));
    assert_eq!(lines.offset(LineColumn { line: 2, column: 3 }, Unit::Chars), Some(5));
    let provider = |path: &Path| Ok(Text::from(path.display().to_string()));
    let text: Text<'static> = provider.read(Path::new("ab")).unwrap().into_owned();
    assert_eq!((text.as_bytes(), text.len(), text.is_empty()), (&b"ab"[..], 2, false));
}
