//! Lists in sentences.

/// As in "a, b and c", where the `last` joint is "and".
pub(crate) fn list(items: impl IntoIterator<Item: AsRef<str>>, last: &str) -> String {
    let items = Vec::from_iter(items);
    let mut text = String::new();
    for (at, item) in items.iter().enumerate() {
        match at {
            0 => {}
            _ if at + 1 == items.len() => text += &format!(" {last} "),
            _ => text += ", ",
        }
        text += item.as_ref();
    }
    text
}
