//! The manual against the product.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::{folder, muskox, root};

fn page(name: &str) -> String {
    fs::read_to_string(root().join("docs").join(name)).unwrap().replace('\r', "")
}

/// Every page, by its path from `docs`.
fn page_names() -> Vec<String> {
    let folders = ["", "tutorial/", "how-to/", "notation/"];
    let names = folders.into_iter().flat_map(|folder| {
        let entries = root().join("docs").join(folder).read_dir().unwrap();
        entries.map(move |it| format!("{folder}{}", it.unwrap().file_name().to_string_lossy()))
    });
    names.filter(|name| name.ends_with(".md")).collect()
}

/// The fenced blocks of a page, each after what it is marked with.
fn fenced(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

fn blocks<'p>(page: &'p str, mark: &str) -> Vec<&'p str> {
    fenced(page).filter(|block| block.0 == mark).map(|block| block.1).collect()
}

fn prose(page: &str) -> String {
    page.split("\n```").step_by(2).collect()
}

/// The product's code under `path`, without its unit tests or white space.
fn source(path: &Path) -> String {
    if path.file_stem() == Some("tests".as_ref()) || path.ends_with("template") {
        String::new()
    } else if path.is_dir() {
        path.read_dir().unwrap().map(|entry| source(&entry.unwrap().path())).collect()
    } else if path.extension() == Some("rs".as_ref()) {
        let text = fs::read_to_string(path).unwrap();
        let code = text.split("mod tests {").next().unwrap().lines();
        let code = code.filter(|line| !line.trim_start().starts_with("//"));
        code.flat_map(str::split_whitespace).collect()
    } else {
        String::new()
    }
}

#[test]
fn the_codes_in_the_manual_are_those_in_the_source() {
    let (page, source) = (page("errors.md"), source(&root().join("crates")));
    let first_cells = page.lines().filter_map(|line| line.strip_prefix("| `")?.split("` |").next());
    let documented: BTreeSet<_> = first_cells.flat_map(|cell| cell.split("`, `")).collect();
    let makers = ["Diagnostic::error(\"", "Diagnostic::warning(\"", "Diagnostic::info(\""];
    let calls = makers.iter().chain(&["self.error(\""]).flat_map(|it| source.split(it).skip(1));
    let made: BTreeSet<_> = calls.filter_map(|rest| Some(rest.split_once("\",")?.0)).collect();
    assert!(made.len() > 50);
    let missing: Vec<_> = made.difference(&documented).collect();
    assert!(missing.is_empty(), "add these codes to docs/errors.md: {missing:?}");
    let is_gone = |code: &&&str| !source.contains(&format!("\"{code}\""));
    let gone: Vec<_> = documented.iter().filter(is_gone).collect();
    assert!(gone.is_empty(), "remove these codes from docs/errors.md: {gone:?}");
}

/// In an `example` block, each input has its result on a line that starts with `=> `.
#[test]
fn the_grammars_are_clean_and_give_the_results_that_they_show() {
    let prelude = blocks(&page("notation.md"), "mox,ignore")[0].to_owned();
    let (files, mut count) = (folder(&[]), 0);
    for page in page_names().iter().map(|name| page(name)) {
        for (mark, block) in fenced(&page) {
            if let Some(name) = mark.strip_prefix("mox,file=") {
                fs::write(files.path().join(name), block).unwrap();
            } else if mark == "mox" {
                let is_whole = block.contains("Space") || block.starts_with("import");
                let grammar = if is_whole { block.into() } else { format!("{prelude}\n{block}") };
                fs::write(files.path().join("shown.mox"), grammar).unwrap();
                assert_eq!(muskox(&files, "check shown.mox", "").stderr, "", "{block}");
            } else if mark == "example" {
                for example in block.split("\n\n") {
                    let (input, shown) = example.split_once("\n=> ").expect(example);
                    let run = muskox(&files, "parse shown.mox - --format sexp", input);
                    let result = if run.status == 0 { run.stdout } else { run.stderr };
                    assert_eq!(result.lines().next(), Some(shown), "{input}");
                    count += 1;
                }
            }
        }
    }
    assert!(count > 50);
}

/// Runs the first line of a `console` block, and checks the rest, in which `…` stands for some lines.
fn check_session(folder: &Path, session: &str) {
    let (line, shown) = session.split_once('\n').unwrap();
    let (before, arguments) = line.split_once("muskox ").unwrap();
    let arguments = &arguments.replace('\'', "");
    let stdin = before.split('\'').nth(1).unwrap_or_default().to_owned() + "\n";
    let printed = match arguments.strip_suffix("2>&1 >/dev/null") {
        Some(arguments) => muskox(folder, arguments, stdin).stderr,
        None => {
            let run = muskox(folder, arguments, stdin);
            run.stdout + &run.stderr
        }
    };
    let printed = printed.trim_end();
    match shown.split_once("…\n") {
        Some((start, end)) => {
            assert!(printed.starts_with(start) && printed.ends_with(end), "{printed}")
        }
        None => assert_eq!(printed, shown, "{line}"),
    }
}

#[test]
fn the_commands_in_the_command_line_page_print_what_it_shows() {
    let page = page("cli.md");
    let sessions = blocks(&page, "console");
    assert!(sessions.len() >= 3);
    sessions.into_iter().for_each(|session| check_session(&root(), session));
}

#[test]
fn each_step_of_the_first_tutorial_gives_what_it_shows() {
    let page = page("tutorial/grammar.md");
    let (first, sessions) = (blocks(&page, "mox")[0], blocks(&page, "console"));
    let tokens = first.split_inclusive("\n\n").next().unwrap();
    let second = tokens.to_owned() + blocks(&page, "mox,ignore")[0];
    assert_eq!(sessions.len(), 3);
    for (grammar, session) in [first, first, &second].into_iter().zip(sessions) {
        check_session(folder(&[("tally.mox", grammar.as_bytes())]).path(), session);
    }
    let last = folder(&[("tally.mox", blocks(&page, "mox")[1].as_bytes())]);
    assert_eq!(muskox(&last, "parse tally.mox - -q", blocks(&page, "text")[0]).status, 0);
}

#[test]
fn the_signs_have_the_names_that_the_manual_gives() {
    let page = page("rust.md");
    let table = page.split("|---|---|---|---|---|---|---|---|\n").nth(1).unwrap();
    let table = table.split("\n\n").next().unwrap().replace("`` ` ``", "```").replace("\\|", "|");
    let cells = table.split_whitespace().filter_map(|it| it.strip_prefix('`')?.strip_suffix('`'));
    let cells = Vec::from_iter(cells);
    assert_eq!(cells.len(), 2 * (0..128).filter(u8::is_ascii_punctuation).count());
    for pair in cells.chunks(2) {
        let grammar = format!("token \"\\x{:02x}\";", pair[0].as_bytes()[0]);
        let rust = muskox(root(), "generate - -o -", grammar).stdout;
        assert!(rust.contains(&format!(" {} = ", pair[1])), "{pair:?}");
    }
}

/// The anchor that mdBook and GitHub give a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    String::from_iter(kept).replace(' ', "-").to_lowercase()
}

#[test]
fn every_link_leads_to_a_heading_of_the_book() {
    let docs = root().join("docs").canonicalize().unwrap();
    for name in page_names() {
        let text = prose(&page(&name));
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (path, wanted) = link.split_once('#').unwrap_or((link, ""));
            let here = docs.join(&name);
            let target = if path.is_empty() { here } else { here.with_file_name(path) };
            let is_inside = target.canonicalize().is_ok_and(|it| it.starts_with(&docs));
            assert!(is_inside, "{name} links to {link}, which is not in the book");
            if !wanted.is_empty() {
                let target = prose(&page(target.to_str().unwrap()));
                let headings = target.lines().filter(|line| line.starts_with('#'));
                let mut anchors = headings.map(|it| anchor(it.trim_start_matches('#').trim()));
                assert!(
                    anchors.any(|it| it == wanted),
                    "{name} links to {link}, which is no heading"
                );
            }
        }
    }
}

#[test]
fn every_page_is_in_the_contents_and_has_its_rust_tested() {
    let contents = page("SUMMARY.md");
    let tested = fs::read_to_string(root().join("tests/generated/src/lib.rs")).unwrap();
    for name in page_names().into_iter().filter(|name| name != "SUMMARY.md") {
        assert!(contents.contains(&format!("({name})")), "add {name} to SUMMARY.md");
        let has_rust = !blocks(&page(&name), "rust").is_empty();
        assert!(!has_rust || tested.contains(&name), "add {name} to tests/generated");
    }
}
