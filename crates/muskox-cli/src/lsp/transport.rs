//! JSON-RPC messages between `Content-Length` headers.
//!
//! The `lsp-server` crate ends the connection at the first malformed message, and reserves whatever
//! length a header claims. Here such a message gets an error, and reading goes on at the next one.

use std::io::{self, BufRead, Read, Write};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::uri;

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
    Some(serde_json::from_slice(&body).map_err(Refusal::unreadable))
}

pub fn write(message: &Value, out: &mut dyn Write) -> io::Result<()> {
    let body = message.to_string();
    write!(out, "Content-Length: {}\r\n\r\n{body}", body.len())
}

pub fn params<T: DeserializeOwned>(mut params: Value) -> Result<T, Refusal> {
    if let Some(Value::String(address)) = params.pointer_mut("/textDocument/uri") {
        *address = uri::escape(address);
    }
    serde_json::from_value(params).map_err(Refusal::invalid_params)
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
