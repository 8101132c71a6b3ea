//! The manual against the product.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::support::{folder, muskox, root};

fn page(name: &str) -> String {
    fs::read_to_string(root().join("docs").join(name)).unwrap().replace('\r', "")
}

/// The fenced blocks of a page that are marked with `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let blocks = page.split("```").filter_map(|it| it.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(String::from).collect()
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

#[test]
fn the_grammars_in_the_notation_page_are_clean() {
    let grammars = blocks(&(page("notation.md") + &page("conflicts.md")), "mox");
    assert!(grammars.len() >= 8);
    for grammar in grammars {
        assert_eq!(muskox(root(), "check -", &grammar).stderr, "", "{grammar}");
    }
}

/// In a recipe's `example` block, each input has its result on a line that starts with `=> `.
#[test]
fn the_recipes_are_clean_and_give_the_results_that_they_show() {
    let page = page("recipes.md");
    let (grammars, examples) = (blocks(&page, "mox"), blocks(&page, "example"));
    assert!(grammars.len() >= 14 && grammars.len() == examples.len());
    for (grammar, examples) in grammars.iter().zip(examples) {
        let files = folder(&[("recipe.mox", grammar.as_bytes())]);
        assert_eq!(muskox(&files, "check recipe.mox", "").stderr, "", "{grammar}");
        for example in examples.trim_end().split("\n\n") {
            let (input, shown) = example.split_once("\n=> ").expect(example);
            let run = muskox(&files, "parse recipe.mox - --format sexp", input);
            let result = if run.status == 0 { run.stdout } else { run.stderr };
            assert_eq!(result.lines().next(), Some(shown), "{input}");
        }
    }
}

#[test]
fn the_commands_in_the_command_line_page_print_what_it_shows() {
    let sessions = blocks(&page("cli.md"), "console");
    assert!(sessions.len() >= 3);
    for session in sessions {
        let (line, shown) = session.split_once('\n').unwrap();
        let (before, arguments) = line.split_once("muskox ").unwrap();
        let arguments = &arguments.replace('\'', "");
        let stdin = before.split('\'').nth(1).unwrap_or_default().to_owned() + "\n";
        let printed = match arguments.strip_suffix("2>&1 >/dev/null") {
            Some(arguments) => muskox(root(), arguments, stdin).stderr,
            None => muskox(root(), arguments, stdin).stdout,
        };
        assert_eq!(printed, shown, "{line}");
    }
}
