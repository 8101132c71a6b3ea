//! Gives every tool pages of the same size.
//!
//! Muskox asks Linux for huge pages for a large tree, and no peer does. Left so, the benchmark would
//! count that one call as the parser's speed.

use std::ffi::{c_int, c_ulong};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::{env, fs, io};

use crate::Result;

const TUNABLES: &str = "GLIBC_TUNABLES";
/// With this, glibc's `malloc` makes the same call for everyone.
const HUGE_FOR_ALL: &str = "glibc.malloc.hugetlb=1";
const PR_SET_THP_DISABLE: c_int = 41;

#[derive(Clone, Copy)]
pub enum Pages {
    /// No tool gets huge ones, as on macOS.
    Small,
    Huge,
}

impl Pages {
    pub fn name(self) -> &'static str {
        match self {
            Pages::Small => "small",
            Pages::Huge => "huge",
        }
    }

    pub fn named(name: &str) -> Result<Pages> {
        let found = [Pages::Small, Pages::Huge].into_iter().find(|it| it.name() == name);
        Ok(found.ok_or("--pages needs `small` or `huge`")?)
    }

    /// Holds for this process and those that it starts. It may start this one again.
    pub fn enforce(self) -> Result {
        match self {
            Pages::Small => forbid_huge(),
            Pages::Huge => ask_for_huge(),
        }
    }
}

fn forbid_huge() -> Result {
    unsafe extern "C" {
        fn prctl(option: c_int, ...) -> c_int;
    }
    let [on, unused]: [c_ulong; 2] = [1, 0];
    // SAFETY: this option takes four numbers, and touches no memory.
    let status = unsafe { prctl(PR_SET_THP_DISABLE, on, unused, unused, unused) };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error().into()) }
}

fn ask_for_huge() -> Result {
    if fs::read_to_string("/sys/kernel/mm/transparent_hugepage/enabled")?.contains("[never]") {
        return Err("this system has its huge pages turned off".into());
    } else if env::var(TUNABLES).is_ok_and(|it| it == HUGE_FOR_ALL) {
        return Ok(());
    }
    // glibc reads the variable only as a process starts.
    let mut again = Command::new(env::current_exe()?);
    Err(again.args(env::args_os().skip(1)).env(TUNABLES, HUGE_FOR_ALL).exec().into())
}
