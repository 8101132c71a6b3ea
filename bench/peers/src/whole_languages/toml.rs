//! The toml crate's quickest tree, which borrows its strings from the text.

use std::io;
use std::time::Duration;

use toml::de::{DeTable, DeValue};

use super::parser::{File, Parser, time_each};

pub struct Toml;

fn strings(value: &DeValue<'_>) -> usize {
    match value {
        DeValue::String(_) => 1,
        DeValue::Array(items) => items.iter().map(|it| strings(it.get_ref())).sum(),
        DeValue::Table(table) => table.values().map(|it| strings(it.get_ref())).sum(),
        _ => 0,
    }
}

impl Parser for Toml {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let table = DeTable::parse(input.text()).ok();
        Ok(table.map(|table| strings(&DeValue::Table(table.into_inner()))))
    }

    fn time(&mut self, files: &[File]) -> io::Result<Duration> {
        Ok(time_each(files, DeTable::parse))
    }
}
