//! Clean debug builds of the same calculator, with Muskox and with logos + LALRPOP.

use std::fs;
use std::path::{Path, PathBuf};

use crate::processes::{command, muskox_program, output_of, scratch, time_commands};
use crate::race::{Results, Settings, race};
use crate::{Result, root};

/// The crate that `muskox new` makes.
fn new_crate() -> Result<PathBuf> {
    let folder = scratch(&[])?.join("calculator");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut new = command(muskox_program()?, "new calculator --path");
    output_of(new.arg(root()).current_dir(scratch(&[])?))?;
    Ok(folder)
}

fn edit(path: &Path, change: impl FnOnce(&str) -> Option<String>) -> Result {
    let changed = change(&fs::read_to_string(path)?).ok_or("the template has changed")?;
    Ok(fs::write(path, changed)?)
}

fn compare(settings: &Settings, ours: PathBuf) -> Result<Results> {
    let mut tools = [("muskox", ours), ("logos+lalrpop", root().join("bench/calculator"))];
    race(settings, &mut tools, |folder| {
        for untimed in ["fetch", "clean --target-dir target"] {
            output_of(command("cargo", untimed).current_dir(&*folder))?;
        }
        let build = &mut [command("cargo", "build --offline --target-dir target")];
        let pass = time_commands(build, folder, &folder.join("src/main.rs"))?;
        let sum = output_of(&mut command(folder.join("target/debug/calculator"), "1 + 2 * 3"))?;
        if sum == "7\n" { Ok(pass) } else { Err(format!("1 + 2 * 3 gave {sum}").into()) }
    })
}

pub fn with_script(settings: &Settings) -> Result<Results> {
    compare(settings, new_crate()?)
}

pub fn checked_in(settings: &Settings) -> Result<Results> {
    let folder = new_crate()?;
    let generate = "generate src/calculator.mox --output src/syntax.rs";
    output_of(command(muskox_program()?, generate).current_dir(&folder))?;
    fs::remove_file(folder.join("build.rs"))?;
    edit(&folder.join("Cargo.toml"), |manifest| {
        let (before, rest) = manifest.split_once("[build-dependencies]")?;
        Some(format!("{before}{}", rest.split_once("\n\n")?.1))
    })?;
    edit(&folder.join("src/main.rs"), |source| {
        let (before, rest) = source.split_once("mod syntax {")?;
        Some(format!("{before}mod syntax;{}", rest.split_once('}')?.1))
    })?;
    compare(settings, folder)
}
