//! The workloads that need a process to themselves: peak memory, and whole commands.

use std::fs;
use std::hint::black_box;
use std::io::{self, BufRead, Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::race::{Pass, Results, Settings, race};
use crate::{Result, inputs, languages, machine, parsing, root};

/// Runs `task` in a new copy of the harness.
fn in_child(task: &str) -> Result<Pass> {
    let report = output_of(Command::new(std::env::current_exe()?).args(["--child", task]))?;
    let (bytes, seconds, peak_bytes) = serde_json::from_str(&report)?;
    Ok(Pass { bytes, time: Duration::from_secs_f64(seconds), peak_bytes: Some(peak_bytes) })
}

/// The other side of [`in_child`].
pub fn be_child(task: &str, settings: &Settings) -> Result {
    let pass = match task {
        "first-use" => {
            let text = "int main(void) { return 0; }";
            Pass::timing(text.len(), || _ = black_box(languages::c::lexer(text).count()))
        }
        "stream" => lex_stream()?,
        _ => {
            let parser =
                parsing::oberon_parsers(settings).into_iter().find(|(name, _)| *name == task);
            let (_, mut parse) = parser.ok_or(format!("there is no task `{task}`"))?;
            parsing::pass(&mut parsing::oberon_program(), &mut parse, |_| ())
        }
    };
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = machine::field(&status, "VmHWM").ok_or("the kernel gives no peak memory")?;
    let peak_bytes = peak.trim_end_matches(" kB").parse::<u64>()? * 1024;
    println!("{}", serde_json::json!([pass.bytes, pass.time.as_secs_f64(), peak_bytes]));
    Ok(())
}

/// The same text again and again.
struct Endless(Cursor<String>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.fill_buf()?.is_empty() {
            self.0.set_position(0);
        }
        self.0.read(buffer)
    }
}

fn lex_stream() -> Result<Pass> {
    const BYTES: usize = 10_000_000_000;
    let program = inputs::oberon(1_000_000);
    let bytes = BYTES.next_multiple_of(program.len());
    let reader = Endless(Cursor::new(program)).take(bytes as u64);
    let mut lexer = languages::oberon::language().lexer_from_reader(reader).with_trivia();
    let mut covered = 0;
    let pass = Pass::timing(bytes, || covered = lexer.by_ref().map(|it| it.span.len()).sum());
    if covered != bytes || !lexer.diagnostics().is_empty() {
        return Err(format!("the tokens cover {covered} of {bytes} bytes, or have errors").into());
    }
    Ok(pass)
}

pub fn oberon_memory(settings: &Settings) -> Result<Results> {
    let names = parsing::oberon_parsers(settings).into_iter().map(|(name, _)| name);
    let names = names.filter(|name| settings.includes(name));
    names.map(|name| Ok((name, in_child(name)?))).collect()
}

pub fn stream_memory(_: &Settings) -> Result<Results> {
    Ok(vec![("muskox", in_child("stream")?)])
}

pub fn first_use(settings: &Settings) -> Result<Results> {
    race(settings, &mut [("muskox", "first-use")], |task| in_child(task))
}

pub fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} failed: {}\n{errors}", output.status).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

pub fn command(program: impl AsRef<Path>, arguments: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(arguments.split(' '));
    command
}

/// Runs the commands one after another in `folder`.
pub fn time_commands(commands: &mut [Command], folder: &Path, input: &Path) -> Result<Pass> {
    let start = Instant::now();
    for command in commands {
        output_of(command.current_dir(folder))?;
    }
    let time = start.elapsed();
    Ok(Pass::new(fs::metadata(input)?.len() as usize, time))
}

/// A folder for the tools' output, holding copies of the repository's `files`.
pub fn scratch(files: &[&str]) -> Result<PathBuf> {
    let folder = root().join("bench/target/scratch");
    fs::create_dir_all(&folder)?;
    for file in files.iter().map(|file| root().join(file)) {
        fs::copy(&file, folder.join(file.file_name().ok_or("not a file")?))?;
    }
    Ok(folder)
}

/// Builds the `muskox` command for release, and returns its path.
pub fn muskox_program() -> Result<PathBuf> {
    let arguments = "build --release --package muskox-cli --target-dir target";
    output_of(command("cargo", arguments).current_dir(root()))?;
    Ok(root().join("target/release/muskox"))
}

/// What a grammar's author waits for after each edit. The peer only has to build, not to run.
pub fn edit_and_run(settings: &Settings) -> Result<Results> {
    let folder = scratch(&[
        "grammars/oberon00.mox",
        "bench/peers/c/oberon.l",
        "bench/peers/c/oberon.y",
        "bench/peers/c/tree.h",
    ])?;
    let input = folder.join("small.obr");
    fs::write(&input, inputs::oberon(2000))?;
    let rebuild = vec![
        command("flex", "-o oberon.yy.c oberon.l"),
        command("bison", "-o oberon.tab.c oberon.y"),
        command("cc", "-O0 -c oberon.tab.c"),
    ];
    let ours = command(muskox_program()?, "parse oberon00.mox small.obr");
    let mut tools = [("muskox", vec![ours]), ("flex+bison+cc", rebuild)];
    race(settings, &mut tools, |commands| time_commands(commands, &folder, &input))
}

/// The whole process, on the language with the largest tables.
pub fn shipped_start(settings: &Settings) -> Result<Results> {
    let folder = scratch(&["grammars/samples/list.tsx"])?;
    let mut tools = [("muskox", [command(muskox_program()?, "parse tsx list.tsx")])];
    race(settings, &mut tools, |commands| {
        time_commands(commands, &folder, &folder.join("list.tsx"))
    })
}

/// `method` is `lalr` or `ielr`.
pub fn postgresql_tables(settings: &Settings, method: &str) -> Result<Results> {
    let folder = scratch(&["conformance/corpus/grammars/postgresql-15/src/backend/parser/gram.y"])?;
    let bison = command("bison", &format!("-Wnone -Dlr.type={method} -o gram.c gram.y"));
    let ours = command(muskox_program()?, &format!("check gram.y --lr {method}"));
    let mut tools = [("muskox", [ours]), ("bison", [bison])];
    race(settings, &mut tools, |commands| time_commands(commands, &folder, &folder.join("gram.y")))
}
