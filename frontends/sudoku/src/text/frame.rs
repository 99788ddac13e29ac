//! The lines that are drawn around and between cells.

/// Whether a character is an upright line.
pub(crate) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '‖' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Whether a line is surely drawing, and no row. A line of dashes alone may be a row of blanks.
pub(crate) fn is_border(line: &str) -> bool {
    let is_joint = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}') && !is_bar(c);
    let is_corner = |c: char| ".*:'".contains(c);
    line.chars().all(|c| c == '-' || c.is_whitespace() || is_bar(c) || is_joint(c) || is_corner(c))
        && (line.contains(is_joint) || line.contains("---") && line.contains(is_corner))
}

/// The mark of a line that is either a border or a row of blanks: dashes, say, or a spreadsheet's empty fields.
pub(crate) fn repeated_mark(line: &str) -> Option<&'static str> {
    let mut marks = line.chars().filter(|&c| c == '\t' || !c.is_whitespace() && !is_bar(c) && c != '"');
    let first = marks.next()?;
    let mark = match first {
        '-' => "-",
        '_' => "_",
        '*' => "*",
        ',' | ';' | '\t' => "",
        _ => return None,
    };
    marks.all(|c| c == first).then_some(mark)
}

/// The parts of a row between its bars, without what is outside a frame.
pub(crate) fn segments(row: &str) -> impl Iterator<Item = &str> {
    row.trim().trim_matches(is_bar).split(is_bar).filter(|segment| !segment.is_empty())
}
