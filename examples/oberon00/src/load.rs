//! Gets the semantic tree of a module and of all that it imports, from the cache or from source.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use muskox::Diagnostic;

use crate::cache::{Cache, Entry, Fingerprint};
use crate::check::{Checked, Imports, check};
use crate::front_end::FrontEnd;
use crate::semantic::Module;
use crate::syntax::{Name, SYSTEM};

const IMPORT_DEPTH_LIMIT: usize = 100;

pub struct Source {
    pub path: PathBuf,
    pub text: Vec<u8>,
}

impl Source {
    fn module_name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    pub fn report(&self, diagnostic: &Diagnostic) {
        eprintln!("{}", diagnostic.render(&self.path.to_string_lossy(), &self.text));
    }
}

pub struct Unit {
    pub source: Source,
    pub module: Module,
    /// Covers its text and the fingerprints of its imports.
    fingerprint: Fingerprint,
}

/// An index into [`Loader::units`].
#[derive(Clone, Copy)]
struct UnitId(usize);

pub struct Loader<'a> {
    front_end: &'a FrontEnd,
    cache: Option<Cache>,
    is_verbose: bool,
    /// Each comes after its imports.
    units: Vec<Unit>,
    /// `None` for a module whose errors have been reported.
    finished: HashMap<String, Option<UnitId>>,
    /// The modules that are waiting for an import, the outermost first.
    open: Vec<String>,
}

impl<'a> Loader<'a> {
    pub fn new(front_end: &'a FrontEnd, cache: Option<Cache>, is_verbose: bool) -> Self {
        let (units, finished, open) = Default::default();
        Loader { front_end, cache, is_verbose, units, finished, open }
    }

    /// The program's modules in the order in which they run, or `None` after reporting its errors.
    pub fn load_program(mut self, main: Source) -> Option<Vec<Unit>> {
        self.load(main).map(|_| self.units)
    }

    fn load(&mut self, source: Source) -> Option<UnitId> {
        let name = source.module_name();
        self.open.push(name.clone());
        let entry = self.reuse(&source).or_else(|| self.compile(&source));
        self.open.pop();
        let id = entry.map(|Entry { imports, module }| {
            let fingerprint = Fingerprint::of((&source.text, imports));
            self.units.push(Unit { source, module, fingerprint });
            UnitId(self.units.len() - 1)
        });
        self.finished.insert(name, id);
        id
    }

    /// An `Err` is the importer's mistake, and has not been reported.
    fn import(&mut self, name: &str, importer: &Path) -> Result<Option<UnitId>, String> {
        if let Some(&id) = self.finished.get(name) {
            return Ok(id);
        }
        if let Some(start) = self.open.iter().position(|open| open == name) {
            return Err(format!(
                "imports form a cycle: {} -> {name}",
                self.open[start..].join(" -> ")
            ));
        }
        if self.open.len() >= IMPORT_DEPTH_LIMIT {
            return Err(format!("imports nest more than {IMPORT_DEPTH_LIMIT} deep"));
        }
        let path = importer.with_file_name(name).with_extension(self.front_end.extension);
        match fs::read(&path) {
            Ok(text) => Ok(self.load(Source { path, text })),
            Err(error) => Err(format!("cannot read `{}`: {error}", path.display())),
        }
    }

    fn reuse(&mut self, source: &Source) -> Option<Entry> {
        let entry = self.cache.as_ref()?.read(&source.path, &source.text)?;
        for (name, fingerprint) in &entry.imports {
            let id = self.import(name, &source.path).ok()??;
            if self.units[id.0].fingerprint != *fingerprint {
                return None;
            }
        }
        self.log("reused", source);
        Some(entry)
    }

    fn compile(&mut self, source: &Source) -> Option<Entry> {
        let (syntax, mut errors) = (self.front_end.parse)(&source.text);
        let entry = syntax.and_then(|syntax| {
            let ids = self.import_all(&syntax.imports, &source.path, &mut errors);
            let system = self.front_end.system_module();
            let exports = |id: Option<UnitId>| id.map(|id| &self.units[id.0].module.exports);
            let mut imports: Imports = ids.iter().map(|&(name, id)| (name, exports(id))).collect();
            imports.insert(SYSTEM, Some(&system));
            let Checked { module, errors: check_errors, .. } =
                check(&syntax, &source.module_name(), &imports);
            errors.extend(check_errors);
            let stamps =
                ids.iter().map(|&(name, id)| Some((name.into(), self.units[id?.0].fingerprint)));
            Some(Entry { imports: stamps.collect::<Option<_>>()?, module })
        });
        errors.sort_by_key(|error| error.location.map(|at| at.span.start));
        errors.iter().for_each(|error| source.report(error));
        let entry = entry.filter(|_| errors.is_empty())?;
        self.log("checked", source);
        if let Some(cache) = &self.cache
            && let Err(error) = cache.write(&source.path, &source.text, &entry)
        {
            eprintln!("warning: cannot cache `{}`: {error}", source.path.display());
        }
        Some(entry)
    }

    fn import_all<'n>(
        &mut self,
        names: &'n [Name],
        importer: &Path,
        errors: &mut Vec<Diagnostic>,
    ) -> Vec<(&'n str, Option<UnitId>)> {
        let import = |name: &'n Name| {
            let id = self.import(&name.text, importer).unwrap_or_else(|message| {
                errors.push(Diagnostic::error("import", message).at(name.span));
                None
            });
            (name.text.as_str(), id)
        };
        names.iter().filter(|name| name.text != SYSTEM).map(import).collect()
    }

    fn log(&self, action: &str, source: &Source) {
        if self.is_verbose {
            eprintln!("{action} {}", source.module_name());
        }
    }
}
