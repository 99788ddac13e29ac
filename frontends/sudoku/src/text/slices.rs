//! Slices of an input, by which a mistake keeps its place.

use crate::geometry::Geometry;

/// A mistake: the slice of the text where it is, and its message.
pub(crate) type Fault<'a> = (&'a str, String);

/// The slice of `original` that matches `place`, a slice of `copy`. The two texts agree in `length`, which counts
/// bytes or characters, up to any place.
pub(crate) fn counterpart<'a>(
    place: &str,
    copy: &str,
    original: &'a str,
    length: fn(&str) -> usize,
) -> &'a str {
    let start = place.as_ptr().addr().wrapping_sub(copy.as_ptr().addr());
    let Some(before) = copy.get(..start) else { return &original[..0] };
    let offset = |wanted: usize| {
        let mut passed = 0;
        let mut characters = original.split_inclusive(|_| true);
        let next = characters.find(|character| {
            passed += length(character);
            passed > wanted
        });
        next.map_or(original.len(), |next| next.as_ptr().addr() - original.as_ptr().addr())
    };
    &original[offset(length(before))..offset(length(before) + length(place))]
}

/// The empty slice at the end of a text.
pub(crate) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

/// A document in any encoding as text of the same length. Other bytes than ASCII stand only in its strings,
/// where any letter does as well.
pub(crate) fn as_ascii(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { 'z' }).collect()
}

/// What follows the lines at the start of `head` that `is_filler` accepts.
pub(crate) fn past_filler(head: &str, is_filler: fn(&[u8]) -> bool) -> &str {
    let filler =
        head.split_inclusive('\n').take_while(|line| is_filler(line.trim_end_matches('\n').as_bytes()));
    &head[filler.map(str::len).sum()..]
}

/// The first record of a file's head.
pub(crate) fn first_record(
    head: &str,
    is_filler: fn(&[u8]) -> bool,
    split: fn(&[u8], bool) -> Option<usize>,
) -> &str {
    let head = past_filler(head, is_filler);
    &head[..split(head.as_bytes(), true).unwrap_or(head.len())]
}

/// Whether a text has a digit that can be a value. A grid without one may as well be a crossword's.
pub(crate) fn has_digit(text: &str) -> bool {
    text.contains(|c| matches!(c, '1'..='9'))
}

/// The index of the cell of this name.
pub(crate) fn cell_named<'a>(name: &'a str, geometry: &Geometry) -> Result<usize, Fault<'a>> {
    geometry.named(name).map_err(|message| (name, message))
}
