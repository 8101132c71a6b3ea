//! Reads `%option`. Every option is followed, known to leave the tokens as they are, or refused.

use muskox_runtime::diagnostic::quoted;
use muskox_runtime::source::Span;

use super::reader::Reader;
use super::reader::is_blank;
use crate::read::code::{self, Malformed, run_end};
use crate::read::dialect::{Dialect, GPLEX_OPTIONS, gplex_option, is_among};

/// flex's options about the generated C. So is any that starts with `yy`.
const ABOUT_C: &str = "7bit 8bit align always-interactive ansi-definitions ansi-prototypes array \
    backup batch bison-bridge bison-locations bufsize c++ debug ecs emit fast full header \
    header-file input interactive line main meta-ecs never-interactive outfile perf-report pointer \
    prefix read reentrant reject rewrite rust stack stdinit stdout tables-file tables-verify \
    unistd unput verbose warn";

impl Reader<'_> {
    /// Reads the options on the rest of the line.
    pub(super) fn options(&mut self) -> Result<(), Malformed> {
        while self.is_before_list_item()? {
            let span = self.word(|byte| !matches!(byte, b'=' | b':' | b','));
            let name = String::from_utf8_lossy(&self.text[span]).to_ascii_lowercase();
            let bare = name.trim_start_matches("no");
            let value = self.option_value()?;
            let is_on = (name.len() - bare.len()).is_multiple_of(4);
            let is_gplex = self.file.dialect == Dialect::GardensPoint;
            let options = &mut self.file.options;
            match if is_gplex { gplex_option(bare) } else { bare } {
                "caseless" | "case-insensitive" | "caseinsensitive" => options.is_caseless = is_on,
                "caseful" | "case-sensitive" => options.is_caseless = !is_on,
                "default" => options.jams = !is_on,
                "unicode" if self.file.dialect != Dialect::Gnu => options.is_unicode = is_on,
                "bytes" if self.file.dialect == Dialect::Rust => options.is_unicode = !is_on,
                "posix-compat" | "posix" => options.repeats_bind_loosely = is_on,
                "lex-compat" => {
                    options.repeats_bind_loosely = is_on;
                    options.names_are_bare = is_on;
                }
                "extra-type" => options.extra_type = value,
                "token-type" => options.token_type = value,
                "codepage" if is_gplex => {
                    self.unsupported(span, "input is read as UTF-8, or as `--encoding` says");
                }
                _ if is_among(ABOUT_C, bare) || bare.starts_with("yy") => {}
                _ if is_gplex && is_among(GPLEX_OPTIONS, gplex_option(bare)) => {}
                _ => {
                    let message = format!("there is no option {}", quoted(name.as_bytes()));
                    return Err(Malformed::new(span, message));
                }
            }
        }
        Ok(())
    }

    /// Reads `="value"` or `:value`, if it comes next.
    fn option_value(&mut self) -> Result<Option<Span>, Malformed> {
        let mark = run_end(self.text, self.at, is_blank);
        if !matches!(self.text.get(mark), Some(b'=' | b':')) {
            return Ok(None);
        }
        self.at = run_end(self.text, mark + 1, is_blank);
        if self.text.get(self.at) != Some(&b'"') {
            return Ok(Some(self.word(|byte| byte != b',')));
        }
        let open = self.at;
        self.at = code::past(&self.text[..code::line_end(self.text, open)], open + 1, b"\"")
            .ok_or_else(|| Malformed::unclosed(open, "\"", "\""))?;
        Ok(Some(Span::new(open + 1, self.at - 1)))
    }
}
