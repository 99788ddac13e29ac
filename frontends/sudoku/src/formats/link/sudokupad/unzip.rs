//! Undoes the shorthand that SudokuPad writes its JSON in before it compresses that.

use serde_json::Value;

const SHORT_KEYS: &str = "c:color ca:cages ct:center c1:borderColor c2:backgroundColor ce:cells cs:cellSize a:arrows \
    o:overlays u:underlays w:width h:height v:value vd:videos l:lines r:rounded re:regions fs:fontSize th:thickness \
    hl:headLength wp:wayPoints t:title te:text d:duration d2:d";

/// Keys have no quotes there, strings have single ones, a colour may be six bare digits, and `{}` in a list is nothing.
pub(super) fn as_json(text: &str) -> String {
    let (mut json, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let mut length = first.len_utf8();
        if first == '\'' || first == '"' {
            let mut is_escaped = false;
            let ends = |c: char| {
                let is_the_end = c == first && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                is_the_end
            };
            let end = rest[1..].find(ends).map_or(rest.len(), |end| end + 1);
            json += &format!("\"{}\"", rest[1..end].replace("\\'", "'"));
            length = rest.len().min(end + 1);
        } else if first.is_ascii_alphanumeric() || "#-.".contains(first) {
            length =
                rest.find(|c: char| !c.is_ascii_alphanumeric() && !"#-.+".contains(c)).unwrap_or(rest.len());
            json += &match &rest[..length] {
                key if rest[length..].starts_with(':') => format!("\"{key}\""),
                "t" => "true".to_owned(),
                "f" => "false".to_owned(),
                "#0" => "\"#000000\"".to_owned(),
                "#F" => "\"#FFFFFF\"".to_owned(),
                word if json.ends_with(':')
                    && word.len() == 6
                    && word.bytes().all(|byte| byte.is_ascii_hexdigit()) =>
                {
                    format!("\"#{word}\"")
                }
                word => word.to_owned(),
            };
        } else {
            json += if matches!(first, ',' | ']') && json.ends_with([',', '[']) { "{}" } else { "" };
            json.push(first);
        }
        rest = &rest[length..];
    }
    json
}

/// A document that has short keys gets the long ones.
pub(super) fn with_full_keys(document: Value) -> Value {
    if document.get("ce").is_some() { lengthened(document) } else { document }
}

fn lengthened(value: Value) -> Value {
    let full = |key: String| {
        SHORT_KEYS
            .split_whitespace()
            .find_map(|own| own.strip_prefix(&*key)?.strip_prefix(':'))
            .map_or(key, str::to_owned)
    };
    match value {
        Value::Array(items) => items.into_iter().map(lengthened).collect(),
        Value::Object(fields) => {
            fields.into_iter().map(|(key, value)| (full(key), lengthened(value))).collect()
        }
        other => other,
    }
}
