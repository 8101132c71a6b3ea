//! `muskox new`: a crate that builds and runs a small calculator.

mod editor;
mod origin;

use std::path::{Path, PathBuf};
use std::{fs, io};

use muskox_gen::output;
use muskox_runtime::diagnostic::{Diagnostic, printable};

use crate::console::{Outcome, usage};
use crate::context::Context;
use origin::Origin;

/// The same files as in `examples/calculator`, which a package of this crate does not hold.
const TEMPLATE: [(&str, &str); 4] = [
    (".gitignore", "/target\n"),
    ("build.rs", include_str!("../../template/build.rs")),
    ("src/calculator.mox", include_str!("../../template/calculator.mox")),
    ("src/main.rs", include_str!("../../template/main.rs")),
];

/// This halves the time that Muskox's runtime takes to compile.
const PROFILE: &str = "\
# Dependencies compile sooner without what only debugging or editing them needs.
[profile.dev.package.\"*\"]
debug = false
incremental = false
";

/// Cargo refuses a program with one of these names, or it would clash with a dependency.
const RESERVED: [&str; 5] = ["build", "deps", "examples", "incremental", "muskox"];

#[derive(clap::Args)]
#[command(after_help = "With neither --path nor --git, the crate takes Muskox from where this \
                        program was installed from.")]
pub struct Args {
    /// The folder to make. Its name is the crate's
    name: PathBuf,

    /// Take Muskox from this copy of its repository
    #[arg(long, value_name = "FOLDER", conflicts_with = "git")]
    path: Option<PathBuf>,

    /// Take Muskox from this git repository
    #[arg(long, value_name = "URL")]
    git: Option<String>,

    /// Add a language server, and an extension that starts it in VS Code
    #[arg(long)]
    editor: bool,
}

pub fn run(args: &Args, context: &Context) -> Outcome {
    let refuse = |error: Box<Diagnostic>| context.console.refuse(*error);
    let manifest = manifest(args).map_err(refuse)?;
    let mut files = Vec::from_iter(TEMPLATE.map(|(path, text)| (path.to_owned(), text.to_owned())));
    files.push(("Cargo.toml".to_owned(), manifest));
    files.extend(args.editor.then(|| editor::files(&crate_name(args))).into_iter().flatten());
    create(&args.name, &files).map_err(|error| {
        let message = format!("cannot make `{}`: {error}", args.name.display());
        context.console.refuse(Diagnostic::error("unwritable-file", message))
    })?;
    let folder = args.name.to_string_lossy();
    context.console.print(|out| {
        writeln!(out, "Made {}. In that folder, try:", printable(&folder))?;
        writeln!(out, "\n    cargo run -- 'let r = 2; 3.14 * r ^ 2'")?;
        if args.editor {
            writeln!(out, "\neditors/vscode/README.md says how to install its language server.")?;
        }
        Ok(())
    })
}

fn crate_name(args: &Args) -> String {
    args.name.file_name().unwrap_or(args.name.as_os_str()).to_string_lossy().into_owned()
}

fn manifest(args: &Args) -> Result<String, Box<Diagnostic>> {
    let name = crate_name(args);
    if !name.starts_with(|c: char| c.is_ascii_alphabetic())
        || !name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    {
        let help = "start with a letter, and use only letters, digits, `-` and `_`";
        return Err(usage(format!("a crate cannot be called `{name}`")).with_help(help).into());
    }
    if RESERVED.contains(&&*name) {
        return Err(usage(format!("the name `{name}` is reserved")).into());
    }
    if args.name.symlink_metadata().is_ok() {
        return Err(usage(format!("`{}` already exists", args.name.display())).into());
    }
    let origin = match (&args.path, &args.git) {
        (Some(folder), _) => Origin::in_folder(folder).ok_or_else(|| {
            usage(format!("`{}` does not hold the `muskox` crate", folder.display()))
        })?,
        (None, Some(url)) => Origin::Git { url: url.clone(), commit: None },
        (None, None) => Origin::of_this_program().ok_or_else(|| {
            usage("the source that this program was built from is no longer there")
                .with_help("say where Muskox is, with `--path FOLDER` or `--git URL`")
        })?,
    };
    let (keys, patches) = (origin.keys(), origin.patches());
    let own_workspace = if is_in_workspace(&args.name) { "\n[workspace]\n" } else { "" };
    let (default_run, features) = match args.editor {
        true => (format!("default-run = \"{name}\"\n"), ", features = [\"lsp\"]"),
        false => Default::default(),
    };
    Ok(format!(
        "[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2024\"\n{default_run}\n\
         [dependencies]\nmuskox = {{ {keys}{features} }}\n\n\
         [build-dependencies]\nmuskox = {{ {keys}, features = [\"generate\"] }}\n\n\
         {PROFILE}{patches}{own_workspace}"
    ))
}

/// Cargo does not build a crate that lies in a workspace and is not one of its members.
fn is_in_workspace(folder: &Path) -> bool {
    let manifest = |folder: &Path| fs::read_to_string(folder.join("Cargo.toml")).ok();
    let folder = std::path::absolute(folder).unwrap_or_default();
    folder.ancestors().filter_map(manifest).any(|text| text.contains("[workspace"))
}

/// Makes all of the crate, or none of it.
fn create(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    fs::create_dir_all(folder.parent().unwrap_or(folder))?;
    let (draft, ()) = output::draft(folder, fs::create_dir)?;
    let write = |(name, text): &(String, String)| {
        let path = draft.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&draft))?;
        fs::write(path, text)
    };
    files
        .iter()
        .try_for_each(write)
        .and_then(|()| fs::rename(&draft, folder))
        .inspect_err(|_| _ = fs::remove_dir_all(&draft))
}
