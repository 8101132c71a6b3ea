//! JSON-RPC messages between `Content-Length` headers.
//!
//! The `lsp-server` crate ends the connection at the first malformed message, and reserves whatever
//! length a header claims. Here such a message gets an error, and reading goes on at the next one.

use std::io::{self, BufRead, Read, Write};

use serde_json::{Value, json};

/// Offsets in a tree have 32 bits, and no editor holds a text near that.
const LENGTH_LIMIT: u64 = 1 << 30;

/// The error in a reply.
pub struct Refusal {
    code: i32,
    pub message: String,
}

impl Refusal {
    fn unreadable(message: impl ToString) -> Self {
        Refusal { code: -32700, message: message.to_string() }
    }

    pub fn invalid_request(message: &str) -> Self {
        Refusal { code: -32600, message: message.to_owned() }
    }

    pub fn unknown_method(method: &str) -> Self {
        Refusal { code: -32601, message: format!("this server has no method `{method}`") }
    }

    pub fn invalid_params(message: impl ToString) -> Self {
        Refusal { code: -32602, message: message.to_string() }
    }

    pub fn not_open(uri: &str) -> Self {
        Refusal::invalid_params(format!("`{uri}` is not open"))
    }

    pub fn internal(message: String) -> Self {
        Refusal { code: -32603, message }
    }

    /// The request is in order, but cannot be carried out.
    pub fn failed(message: String) -> Self {
        Refusal { code: -32803, message }
    }

    pub fn too_early() -> Self {
        Refusal { code: -32002, message: "`initialize` must come first".to_owned() }
    }
}

/// The next message, or `None` at the end of input.
pub fn read(input: &mut impl BufRead) -> Option<Result<Value, Refusal>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).trim().to_ascii_lowercase();
        if line.is_empty() && has_header {
            break;
        }
        has_header |= !line.is_empty();
        // After a message of unknown length, its body runs into the next header.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok().filter(|&length| length <= LENGTH_LIMIT);
        }
    }
    let Some(length) = length else {
        return Some(Err(Refusal::unreadable("a message needs a Content-Length of at most 1 GiB")));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    replace_lone_surrogates(&mut body);
    Some(serde_json::from_slice(&body).map_err(Refusal::unreadable))
}

/// An editor's text may hold half of a UTF-16 pair, and no `String` can. U+FFFD has the same width.
fn replace_lone_surrogates(json: &mut [u8]) {
    const LENGTH: usize = br"\uD800".len();
    let unit = |json: &[u8], at: usize| {
        let digits = json.get(at..at + LENGTH)?.strip_prefix(br"\u")?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(distance) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += distance;
        match (unit(json, at), unit(json, at + LENGTH)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at += LENGTH,
            (Some(0xD800..0xE000), _) => json[at..at + LENGTH].copy_from_slice(br"\uFFFD"),
            _ => {}
        }
        at += 2;
    }
}

pub fn write(message: &Value, out: &mut dyn Write) -> io::Result<()> {
    let body = message.to_string();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())
}

pub fn reply(id: Value, result: Result<Value, Refusal>) -> Value {
    let mut reply = json!({ "jsonrpc": "2.0", "id": id });
    match result {
        Ok(result) => reply["result"] = result,
        Err(Refusal { code, message }) => {
            reply["error"] = json!({ "code": code, "message": message })
        }
    }
    reply
}

pub fn notification(method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "method": method, "params": params })
}
