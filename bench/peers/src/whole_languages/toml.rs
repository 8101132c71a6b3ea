//! The toml crate's quickest tree, which borrows its strings from the text.

use std::io;
use std::time::Duration;

use toml::de::{DeTable, DeValue};

use super::parser::{File, Parser, Work, time_each};

pub struct Toml;

fn strings(value: &DeValue<'_>) -> usize {
    match value {
        DeValue::String(_) => 1,
        DeValue::Array(items) => items.iter().map(|it| strings(it.get_ref())).sum(),
        DeValue::Table(table) => strings_in(table),
        _ => 0,
    }
}

fn strings_in(table: &DeTable<'_>) -> usize {
    table.values().map(|it| strings(it.get_ref())).sum()
}

impl Parser for Toml {
    fn count(&mut self, (_, input): &File) -> io::Result<Option<usize>> {
        let table = DeTable::parse(input.text()).ok();
        Ok(table.map(|table| strings_in(table.get_ref())))
    }

    fn time(&mut self, files: &[File], work: Work) -> io::Result<Duration> {
        Ok(time_each(files, work, DeTable::parse, |table| {
            table.as_ref().map_or(0, |it| strings_in(it.get_ref()))
        }))
    }
}
