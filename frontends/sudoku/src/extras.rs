//! What each detail of a file means for a verdict, and which formats keep it.

use quandary_puzzle::{Bearing, Extra};
use serde_json::Value;

use crate::Sudoku;
use crate::details::{DRAWINGS, Details, Field, JsonFormat, PENCIL_MARKS};
use crate::prose::{self, Title};

/// The forms that have a place for every detail with a field of its own.
const DOCUMENTS: &[&str] = &["variant", "ipuz", "fpuzzles", "link"];
/// Our links hold the `variant` form too.
const WHOLE: &[&str] = &["variant", "link"];

/// How much of a text is quoted to name it.
const QUOTED: usize = 80;

/// Each detail that the puzzle has, with the forms that keep it and its bearing on the rules.
pub(crate) fn of(puzzle: &Sudoku) -> Vec<Extra> {
    let Details { title, author, prose, comments, entries, fields, columns, .. } = &puzzle.details;
    let mut extras = Vec::new();
    let mut add_text = |what: &str, text: &str, forms, unread: Option<&str>| {
        let extra = match unread {
            Some(part) => Extra::new(format!("{what} {}", quoted(part))).bearing(Bearing::Changes),
            None => Extra::new(what),
        };
        extras.extend((!text.is_empty()).then(|| extra.kept_by(forms)));
    };
    let is_unread = |text: &&str| {
        let states_a_rule = || prose::is_a_clause(text) && prose::first_unread(text, puzzle).is_some();
        !text.is_empty() && (!Title::new(text).fits(puzzle) || states_a_rule())
    };
    add_text(
        "the title",
        title,
        &["variant", "ipuz", "fpuzzles", "link", "svg"],
        Some(&**title).filter(is_unread),
    );
    add_text("the author", author, DOCUMENTS, None);
    let unread_prose = prose::first_unread(prose, puzzle);
    add_text("the prose", prose, &["variant", "ipuz", "fpuzzles", "link", "svg", "pretty"], unread_prose);
    let unread_comment = comments.iter().map(String::as_str).find(is_unread);
    add_text("the comments", comments.first().map_or("", |first| first), WHOLE, unread_comment);

    for (extra, grid) in [
        (Extra::solution(), puzzle.details.solution_to_write()),
        (Extra::new("the player's entries"), entries),
    ] {
        extras.extend(puzzle.is_extended_by(grid).then(|| extra.kept_by(DOCUMENTS)));
    }
    extras.extend((!columns.is_empty()).then(|| Extra::new("the line's other fields").kept_by(WHOLE)));
    let unread = |what: &String| Extra::new(if what.starts_with('.') { quoted(what) } else { what.clone() });
    extras.extend(
        puzzle.details.unread.iter().map(|what| unread(what).bearing(Bearing::Changes).kept_by(&["variant"])),
    );
    let are_rules_told = !prose.is_empty() && unread_prose.is_none();
    extras.extend(fields.iter().map(|field| {
        let (name, bearing) = describe(field, are_rules_told);
        Extra::new(name).bearing(bearing).kept_by(field.format.forms())
    }));
    extras
}

/// What the field is, and what it may do to the rules. Where prose that was understood has told the rules,
/// and so has not mentioned them, the cells' colours are an ornament.
fn describe(field: &Field, are_rules_told: bool) -> (String, Bearing) {
    let (key, entries) = (&*field.key, field.value.as_array().map_or(&[][..], |entries| entries));
    let has_words = |entry: &Value| {
        entry["value"].as_str().is_some_and(|text| text.matches(char::is_alphabetic).count() > 2)
    };
    let tint = if are_rules_told { Bearing::Nothing } else { Bearing::Adds };
    let (name, bearing) = match (field.format, key) {
        (JsonFormat::Fpuzzles, "cage") if entries.iter().all(is_fog) => ("the fog", Bearing::Nothing),
        (JsonFormat::Fpuzzles, _) if DRAWINGS.contains(&key) => {
            let is_text = entries.iter().any(|entry| has_words(entry) && !is_fog(entry));
            let bearing = if is_text { Bearing::Changes } else { Bearing::Adds };
            return (format!("the drawings (`{key}`)"), bearing);
        }
        (JsonFormat::Fpuzzles, "metadata") if field.value.get("norowcol").is_some() => {
            ("the setting `norowcol`", Bearing::Changes)
        }
        (JsonFormat::Fpuzzles, "metadata") if field.value.get("bgimage").is_some() => {
            ("the background picture", Bearing::Changes)
        }
        (JsonFormat::Fpuzzles, "grid.c" | "grid.cArray") => ("the cells' colours", tint),
        (JsonFormat::Fpuzzles, PENCIL_MARKS | "grid.cornerPencilMarks") => {
            ("the player's pencil marks", Bearing::Nothing)
        }
        (JsonFormat::Ipuz, "puzzle.style") => ("the cells' styles", Bearing::Adds),
        _ => return (format!("the field `{key}`"), Bearing::Nothing),
    };
    (name.to_owned(), bearing)
}

/// Whether a drawn cage is SudokuPad's mark for a light in the fog.
fn is_fog(cage: &Value) -> bool {
    matches!(cage["value"].as_str(), Some("FOW" | "FOGLIGHT"))
}

fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((cut, _)) => format!("“{}…”", &text[..cut]),
        None => format!("“{text}”"),
    }
}
