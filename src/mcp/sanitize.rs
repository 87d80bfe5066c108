//! Makes each incoming line one that rmcp can parse. It drops any other without its id, which leaves the agent waiting.

use std::io::{BufRead, Read};

use rmcp::transport::async_rw::DEFAULT_MAX_LINE_LENGTH;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::form::{limits, without_lone_surrogates};

const DEEPEST: usize = 100;

/// What is kept of a message that is too long.
#[derive(Deserialize)]
struct Envelope {
    id: Value,
    params: Option<Params>,
}

#[derive(Deserialize)]
struct Params {
    name: String,
    #[serde(rename = "_meta", default)]
    meta: serde_json::Map<String, Value>,
}

/// The next line with its end, or nothing once the input has ended.
pub fn next_message(input: &mut impl BufRead) -> Option<String> {
    let mut line = Vec::new();
    input.take(DEFAULT_MAX_LINE_LENGTH as u64).read_until(b'\n', &mut line).ok().filter(|length| *length > 0)?;
    if line.len() == DEFAULT_MAX_LINE_LENGTH && !line.ends_with(b"\n") {
        let envelope = Envelope::deserialize(&mut serde_json::Deserializer::from_reader(line.chain(input)));
        return Some(envelope.map(|envelope| format!("{}\n", stand_in(envelope))).unwrap_or_default());
    }
    cut_deep_nesting(&mut line);
    let text = String::from_utf8_lossy(&line);
    Some(if text.contains("\\ud") || text.contains("\\uD") { without_lone_surrogates(&text) } else { text.into() })
}

/// For a call, one that is only just too large, so that it gets the usual error. For a client's reply, a failure.
fn stand_in(Envelope { id, params }: Envelope) -> Value {
    let Some(Params { name, meta }) = params else {
        return json!({ "jsonrpc": "2.0", "id": id, "error": { "code": -32600, "message": "The reply is too large." } });
    };
    let params = json!({ "name": name, "_meta": meta, "arguments": { "question": "x".repeat(limits::CALL_BYTES) } });
    json!({ "jsonrpc": "2.0", "id": id, "method": "tools/call", "params": params })
}

/// Empties the lists and objects that lie deeper than a parser follows. What is left is still far too deep for a tree,
/// so the call gets the usual error.
fn cut_deep_nesting(json: &mut Vec<u8>) {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    json.retain(|byte| {
        let before = depth;
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        before.min(depth) < DEEPEST || *byte == b'\n'
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn messages(input: impl AsRef<[u8]>) -> Vec<Value> {
        let mut input = input.as_ref();
        let lines = std::iter::from_fn(|| next_message(&mut input)).filter(|line| !line.trim().is_empty());
        lines.map(|line| serde_json::from_str(&line).unwrap()).collect()
    }

    #[test]
    fn broken_text_is_mended_and_the_id_is_kept() {
        let [message] = &messages(b"{\"id\":7,\"a\":\"x\\ud83d\",\"b\":\"\xff\",\"c\":\"\\ud83d\\ude00\"}\n")[..]
        else {
            panic!()
        };
        assert_eq!([&message["id"], &message["b"], &message["c"]], [&json!(7), &json!("\u{fffd}"), &json!("😀")]);
    }

    #[test]
    fn deep_nesting_is_cut_and_brackets_in_a_text_are_not() {
        let (open, close) = ("[".repeat(5000), "]".repeat(5000));
        let message = messages(format!(r#"{{"deep":{open}1{close},"text":"\"{open}","id":7}}"#)).remove(0);
        assert_eq!([&message["id"], &message["text"]], [&json!(7), &json!(format!("\"{open}"))]);
    }

    #[test]
    fn a_line_that_is_too_long_is_still_answered_and_the_next_is_read() {
        let long = "x".repeat(DEFAULT_MAX_LINE_LENGTH);
        let call = json!({ "params": { "name": "ask", "arguments": { "question": long } }, "id": 1 });
        let read = messages(format!("{call}\n{}\n{{\"id\":3}}\n", json!({ "id": 2, "result": long })));
        assert_eq!(read.iter().map(|message| message["id"].as_u64().unwrap()).collect::<Vec<_>>(), [1, 2, 3]);
        assert_eq!([&read[0]["params"]["name"], &read[1]["error"]["code"]], [&json!("ask"), &json!(-32600)]);
    }
}
