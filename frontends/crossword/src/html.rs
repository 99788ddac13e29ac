//! The little HTML that ipuz allows in titles and clues.

const TAGS: [&str; 18] = [
    "a", "b", "i", "s", "u", "em", "strong", "strike", "big", "small", "sup", "sub", "font", "code", "span",
    "div", "p", "br",
];
/// No tag is looked for beyond this many bytes.
const LONGEST: usize = 500;

pub(crate) fn from_text(text: &str) -> String {
    html_escape::encode_text(text).into_owned()
}

/// Drops tags and decodes entities. Many programs escape nothing, so all else stays as it is.
pub(crate) fn to_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = html_escape::decode_html_entities(pieces.next().unwrap_or_default()).into_owned();
    for piece in pieces {
        let (left, rest) = after_tag(piece).unwrap_or(("<", piece));
        text += left;
        text += &html_escape::decode_html_entities(rest);
    }
    text
}

/// Whether plain text would lose something of it.
pub(crate) fn has_markup(html: &str) -> bool {
    html.split('<').skip(1).filter_map(after_tag).any(|(left, _)| left.is_empty())
}

/// What a known tag leaves in the text, and what follows it. `piece` starts after the `<`.
fn after_tag(piece: &str) -> Option<(&'static str, &str)> {
    let end = piece.bytes().take(LONGEST).position(|byte| byte == b'>')?;
    let name = piece[..end].trim_matches('/').split(' ').next()?.to_ascii_lowercase();
    TAGS.contains(&name.as_str()).then(|| (if name == "br" { "\n" } else { "" }, &piece[end + 1..]))
}
