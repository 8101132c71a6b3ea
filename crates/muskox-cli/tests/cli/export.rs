//! The highlighters. `conformance/textmate-check` runs them on a real engine.

use std::fs;

use serde_json::Value;

use crate::support::{muskox, root};

#[test]
fn the_shipped_highlighters_are_current() {
    let oberon = "grammars/oberon00.mox --name Oberon00 --extension obr";
    let mox = "crates/muskox-fmt/src/mox.mox --name mox";
    for (file, grammar, format) in [
        ("editors/oberon00.xshd", oberon, "xshd"),
        ("editors/vscode/oberon00.tmLanguage.json", oberon, "textmate"),
        ("editors/vscode/mox.tmLanguage.json", mox, "textmate"),
    ] {
        let command = format!("export {grammar} --format {format}");
        let (run, shipped) = (muskox(root(), &command, ""), fs::read_to_string(root().join(file)));
        assert_eq!(run.status, 0);
        assert!(shipped.unwrap().lines().eq(run.stdout.lines()), "run: muskox {command} -o {file}");
    }
}

#[test]
fn classes_are_inferred_unless_an_attribute_gives_one() {
    let grammar = r##"skip A = /#.*/; token B = /[0-9]+/; token C = /'[^'\n]*'/; token D = /[a-z]+/;
        #[highlight(type)] token E = /[A-Z]+/; token "if", "+", ";";"##;
    let run = muskox(root(), "export - --format textmate --name x", grammar);
    let exported: Value = serde_json::from_str(&run.stdout).unwrap();
    let patterns = exported["repository"]["mode-0"]["patterns"].as_array().unwrap();
    for (regex, scope) in [
        (r"#[^\n]*", "comment.x"),
        ("[0-9]+", "constant.numeric.x"),
        (r"'[^\n']*'", "string.x"),
        ("[a-z]+", "variable.other.x"),
        ("[A-Z]+", "entity.name.type.x"),
        ("if(?!(?:[A-Z]|[a-z]))", "keyword.control.x"),
        (r"\+", "keyword.operator.x"),
        (";", "punctuation.x"),
    ] {
        let pattern = patterns.iter().find(|it| it["match"] == regex).expect(&run.stdout);
        assert_eq!(pattern["name"], scope);
    }
}

/// The scope and the regex of each plain pattern in a mode.
fn textmate(grammar: &str, mode: usize) -> Vec<String> {
    let run = muskox(root(), "export - --format textmate --name x", grammar);
    let exported: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
    let patterns = exported["repository"][format!("mode-{mode}")]["patterns"].as_array().unwrap();
    let line = |it: &Value| Some(format!("{} {}", it["name"].as_str()?, it["match"].as_str()?));
    patterns.iter().filter_map(line).collect()
}

#[test]
fn a_keyword_ends_where_no_name_of_any_common_shape_goes_on() {
    for (name, keyword, expected) in [
        ("[a-z]+(-[a-z]+)*", "if", r"if(?!(?:-[a-z]+|[a-z]))"),
        ("[a-z]+'*", "if", "if(?!(?:'|[a-z]))"),
        ("@?[a-z]+[?!]?", "if", "if(?!(?:[!?]|[a-z]))"),
        ("[a-z]{1,31}", "if", "if(?![a-z])"),
        ("[a-z]+|`[^`\\n]*`", "if", "if(?![a-z])"),
        ("[а-я]+", "да", r"\x{434}\x{430}(?![\x{430}-\x{44F}])"),
    ] {
        let patterns = textmate(&format!("token Name = /{name}/; token \"{keyword}\";"), 0);
        assert_eq!(patterns[0], format!("keyword.control.x {expected}"));
        assert!(patterns[1].starts_with("variable"), "{patterns:?}");
    }
}

#[test]
fn the_text_in_a_mode_for_strings_is_a_string() {
    let grammar = r#"token Quote = "'" -> push(text);
        mode text { token Text = /[^'"]+/; token Quote = "'" -> pop; }"#;
    assert!(textmate(grammar, 1).iter().all(|it| it.starts_with("string.x ")));
    assert_eq!(textmate(grammar, 1).len(), 1);
}

#[test]
fn the_bytes_of_one_character_are_matched_as_one() {
    let grammar = r"option bytes; token Char = /'[\xC2-\xDF][\x80-\xBF]'/;";
    assert_eq!(textmate(grammar, 0), [r"string.x '[^\x{0}-\x{7F}]'"]);
}

#[test]
fn a_closer_repeats_a_group_of_its_opener() {
    for (pattern, begin, end) in [
        (r#""r" hashes:/#*/ "'" until "'" hashes"#, "r((?:#)*)'", r"'(?:\1)"),
        (
            r#""<<" tag:/[A-Z]+/ until /\r?\n[\t ]*/ tag /$/"#,
            "<<([A-Z]+)",
            r"^[\t ]*(?:\1)(?=\r?$)",
        ),
    ] {
        let run = muskox(root(), "export - --format textmate", format!("token Text = {pattern};"));
        let exported: Value = serde_json::from_str(&run.stdout).expect(&run.stderr);
        let region = &exported["repository"]["mode-0"]["patterns"][0];
        assert_eq!([&region["begin"], &region["end"], &run.stderr.into()], [begin, end, ""]);
    }
}

#[test]
fn a_contextual_pattern_goes_after_its_rivals() {
    let grammar = r#"#[highlight(regexp)] token Regex = /\/a\//; token "/"; contextual Regex;"#;
    assert_eq!(textmate(grammar, 0), ["keyword.operator.x /", "string.regexp.x /a/"]);
}

#[test]
fn what_a_format_cannot_say_is_a_warning() {
    for (format, grammar, message) in [
        ("textmate", "token A = /a+/ -> call(hook);", "cannot run a hook"),
        ("textmate", r#"#[highlight(type)] A = "a";"#, "cannot give a class to a syntax rule"),
        ("textmate", r#"token String = /a\nb+/;"#, "cannot follow this pattern over lines"),
        ("textmate", r#"token A = "a" -> push(default), push(default);"#, "cannot change mode"),
        (
            "textmate",
            r#"token "a" -> begin(a); mode a { token "b" -> push(b); }
            mode b { token "c" -> begin(default); }"#,
            "cannot change mode",
        ),
        ("textmate", r"token A = /a+/; contextual A;", "cannot tell where the parser can take"),
        ("xshd", r#"contextual "if";"#, "cannot tell where the parser can take"),
        ("textmate", r#"token A = "<" a:/a+/ until ">\n" a;"#, "cannot follow this pattern over"),
        ("xshd", r#"token String = "<" a:/a+/ until ">" a;"#, "cannot match this pattern"),
        ("xshd", r#"token A = "a" -> push(default);"#, "cannot change mode"),
        ("xshd", "#[highlight(type)] token A = /[A-Z]+/;", "cannot match this pattern"),
        ("xshd", "#[highlight(strnig)] token A = /a+/;", "did you mean `string`?"),
    ] {
        let run = muskox(root(), &format!("export - --format {format}"), grammar);
        assert!(run.status == 0 && run.stderr.contains(message), "{grammar}: {run:?}");
    }
}

#[test]
fn text_stays_text_in_xml() {
    let grammar = r#"skip Comment = "<!--\x01" until "]]>&";"#;
    let xml = muskox(root(), "export - --format xshd --name a\"<b>", grammar).stdout;
    assert!(xml.contains(r#"name="a&quot;&lt;b&gt;""#), "{xml}");
    assert!(xml.contains(r"<Begin>&lt;!--\u{1}</Begin>") && xml.contains("<End>]]&gt;&amp;</End>"));
}

#[test]
fn a_keyword_with_a_sign_does_not_beat_a_longer_token() {
    let patterns = textmate(r##"token "#if"; #[highlight(macro)] token D = /#[a-z]+/;"##, 0);
    assert!(patterns[0].ends_with("if(?![a-z])"), "{patterns:?}");
}

#[test]
fn xshd_is_written_as_its_editor_reads_it() {
    for (grammar, expected) in [
        (r#"skip Comment = "@*" until "*@";"#, &["<Begin>@@*</Begin>", "<End>*@@</End>"][..]),
        (r##"skip Comment = "#" until "\n";"##, &[r#"stopateol="true""#]),
        (r"skip Comment = /rem [^\n]*/; token Name = /[a-z]+/;", &[r#"singleword="true""#]),
        (r#"token K = /if/i; token "True";"#, &[r#"ignorecase="false""#, r#"word="IF""#]),
        (r#"token "if", "≤";"#, &["<Delimiters></Delimiters>"]),
    ] {
        let xml = muskox(root(), "export - --format xshd", grammar).stdout;
        assert!(expected.iter().all(|part| xml.contains(part)), "{xml}");
    }
}
