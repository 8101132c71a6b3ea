//! Says what the figures were measured on.

use std::fs;
use std::process::Command;

use crate::Result;
use crate::race::Settings;

const PEER_CRATES: [&str; 6] =
    ["logos", "lalrpop", "lrpar", "oxc_parser", "serde_json", "tree-sitter"];

pub fn describe(settings: &Settings) -> Result<String> {
    let cpu = fs::read_to_string("/proc/cpuinfo")?;
    let [name, family, model] =
        ["model name", "cpu family", "model"].map(|key| field(&cpu, key).unwrap_or("unknown"));
    let cores = std::thread::available_parallelism()?;

    let mut programs = Vec::new();
    for program in ["rustc", "cc", "flex", "bison", &std::env::var("RE2C").unwrap_or("re2c".into())]
    {
        let output = Command::new(program).arg("--version").output()?;
        let version = String::from_utf8(output.stdout)?;
        programs.extend(version.lines().next().map(String::from));
    }
    let lock = fs::read_to_string(crate::root().join("bench/Cargo.lock"))?;
    let crates = PEER_CRATES.map(|name| {
        let entry = lock.split_once(&format!("name = \"{name}\"\nversion = \""));
        let version = entry.and_then(|(_, rest)| rest.split('"').next());
        format!("{name} {}", version.unwrap_or("unknown"))
    });
    Ok(format!(
        "- Processor: {name} (family {family}, model {model}), {cores} cores\n\
         - One thread, best of {} passes, the {} engine, {} pages\n\
         - Programs: {}\n\
         - Crates: {}",
        settings.rounds,
        settings.engine,
        settings.pages.name(),
        programs.join("; "),
        crates.join("; "),
    ))
}

/// The value on the first `key: value` line of a file under /proc.
pub fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = text.lines().filter_map(|line| line.split_once(':'));
    pairs.find(|(name, _)| name.trim() == key).map(|(_, value)| value.trim())
}
