//! The `line` form: a whole puzzle on one line, perhaps with other fields before and after it.

use quandary_puzzle::Form;

use super::common::headings::names_rules;
use super::common::interpret::{Reading, interpret};
use super::common::normalize::read_normalized;
use super::common::notes::written_grid;
use super::common::signatures::{is_hodoku, is_link, is_solo_id};
use super::common::titles::{is_empty_or_comment, is_title};
use super::common::writing::{Part, has_usual_boxes, refuse_loss, symbols_setting, write_cells};
use super::{link, pencil, tatham};
use crate::Sudoku;
use crate::flags::Stated;
use crate::geometry::{Geometry, MAX_SIDE, MIN_SIDE, SHORTEST_GRID};
use crate::rule_set::RuleSet;
use crate::sudoku::Layout;
use crate::symbols::{BLANKS, Symbols, is_cell_like};
use crate::text::cells::{Cells, TOO_MANY, ends_a_field};

pub(super) const LINE: Form = Form::lines("line").skipping(is_filler).headed_by(is_heading);

/// A field of this length is meant as a 9×9 grid or a larger one.
const LONG: usize = 70;
/// Comments, and lines of empty fields, which are a spreadsheet's empty rows.
pub(super) fn is_filler(line: &[u8]) -> bool {
    // Nearly every line starts with a cell.
    !matches!(line.first(), Some(b'.' | b'0'..=b'9'))
        && (is_empty_or_comment(line) || line.len() < 60 && line.iter().all(|byte| b" \t,;\"".contains(byte)))
}

/// A title, or the number of puzzles.
pub(super) fn is_heading(line: &[u8]) -> bool {
    let count = line.trim_ascii();
    is_title(line) && !line.windows(9).any(|field| field == b" symbols=")
        || count.len() < 8 && count.iter().all(u8::is_ascii_digit)
}

fn is_hash(field: &str) -> bool {
    matches!(field.len(), 16 | 32 | 36 | 40 | 64 | 128)
        && field.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && field.contains(char::is_alphabetic)
        && field.contains(char::is_numeric)
}

/// The field that holds a puzzle's packed cells, if one is long enough.
fn packed_field(line: &str) -> Option<&str> {
    // A `#` starts a comment, unless it marks blocks.
    let has_blocks = line.split_whitespace().any(|word| word.matches("###").count() >= 8 && word.len() > 100);
    let line = if has_blocks { line } else { &line[..line.find('#').unwrap_or(line.len())] };
    let is_end =
        |c: char| c == '"' || c.is_whitespace() || c != '#' && u8::try_from(c).is_ok_and(ends_a_field);
    let fields = line.split(is_end).filter(|field| field.len() >= SHORTEST_GRID);
    let grids = fields.clone().filter(|field| !is_hash(field) && !is_title(field.as_bytes()));
    let first =
        grids.clone().find(|field| field.len() >= LONG).or(grids.clone().next()).or(fields.clone().next())?;
    // The answer may come before its puzzle.
    let has_blanks = |field: &str| field.bytes().any(|byte| BLANKS.contains(&byte));
    let is_its_puzzle = |field: &&str| {
        let agree = |(cell, full)| cell == full || BLANKS.contains(&cell);
        field.len() == first.len() && has_blanks(field) && field.bytes().zip(first.bytes()).all(agree)
    };
    Some(if has_blanks(first) { first } else { grids.clone().find(is_its_puzzle).unwrap_or(first) })
}

/// The text of a line's cells, and the cells.
pub(super) fn cells_of(line: &str) -> (&str, Cells<'_>) {
    let is_blocked = line.matches('#').count() == 36;
    let text = &line[..line.find(|c| c == ':' || c == '#' && !is_blocked).unwrap_or(line.len())];
    match packed_field(line) {
        // Rows may stand side by side.
        Some(field) if field.len() == SHORTEST_GRID && text.split_whitespace().count() == 16 => {
            (text, Cells::packed(text))
        }
        Some(field) => (field, Cells::packed(field)),
        None => (text, Cells::of(text)),
    }
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    read_normalized(text, stated, read_line)
}

fn read_line<'a>(line: &'a str, stated: &Stated) -> Reading<'a> {
    match line.trim() {
        id if is_solo_id(id.as_bytes()) => {
            let (id, rest) = id.split_once(char::is_whitespace).unwrap_or((id, ""));
            let mut puzzle = tatham::read(id)?;
            keep_fields(&mut puzzle, rest);
            Ok(puzzle)
        }
        link if is_link(link.as_bytes()) => link::read(link, stated, read),
        marks if is_hodoku(marks.as_bytes()) => pencil::read_hodoku(marks, stated),
        _ => read_with_settings(line, stated),
    }
}

/// Splits a line at its first field such as `rules=diagonal`.
pub(super) fn split_settings(line: &str) -> (&str, &str) {
    let split = |(equals, _)| {
        let before = line[..equals].trim_end();
        let cells = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-');
        let name = &before[cells.len()..];
        let is_setting = names_rules(name) || ["box", "symbols"].contains(&&*name.to_ascii_lowercase());
        is_setting.then(|| (cells.strip_suffix([' ', '\t', ',', ';']).unwrap_or(cells), &line[cells.len()..]))
    };
    line.match_indices('=').find_map(split).unwrap_or((line, ""))
}

fn read_with_settings<'a>(line: &'a str, stated: &Stated) -> Reading<'a> {
    let (line, settings) = split_settings(line);
    let (mut stated, mut rules) = (stated.clone(), RuleSet::default());
    let mut starts = settings.match_indices('#').map(|(start, _)| start);
    let comment = starts.find(|&start| settings[..start].ends_with(char::is_whitespace));
    let (settings, comment) = settings.split_at(comment.unwrap_or(settings.len()));
    let mut others = Vec::new();
    for field in settings.split_whitespace() {
        // A list of rules may go on after a space. A bare number is a rating or the like.
        let bare = if field.contains(char::is_alphabetic) { "rules" } else { "" };
        let (name, value) = field.split_once('=').unwrap_or((bare, field));
        match &*name.to_ascii_lowercase() {
            "rules" | "rule" => rules.extend(RuleSet::parse(value.trim_matches('"'))?.iter()),
            "box" => stated.geometry = Some(Geometry::parse(value).map_err(|message| (value, message))?),
            "symbols" => stated.symbols = Some(Symbols::parse(value).map_err(|message| (value, message))?),
            _ if names_rules(name) => {
                return Err((field, format!("expected `rules={name}`, found `{field}`")));
            }
            _ => others.push(field),
        }
    }
    let (text, cells) = cells_of(line);
    let mut puzzle = read_cells(text, &cells, &stated)?;
    let start = text.as_ptr().addr() - line.as_ptr().addr();
    for fields in [&line[..start], &line[start + text.len()..]].into_iter().chain(others).chain([comment]) {
        keep_fields(&mut puzzle, fields);
    }
    take_regions(&mut puzzle);
    puzzle.add_rules(&rules).map_err(|message| (settings.trim(), message))?;
    puzzle.origin.layout.take_if(|_| !settings.is_empty());
    Ok(puzzle)
}

/// Keeps the fields that stand beside a puzzle: its answer, and any others as they are.
fn keep_fields(puzzle: &mut Sudoku, text: &str) {
    let is_gap = |c: char| c == '"' || c.is_whitespace() || u8::try_from(c).is_ok_and(ends_a_field);
    let answer = text.split(is_gap).filter(|word| word.len() >= puzzle.givens.len()).find_map(|word| {
        let grid = written_grid(puzzle, word);
        let agrees = |(&value, &given): (&i64, &u8)| value > 0 && (given == 0 || value == i64::from(given));
        let is_answer = puzzle.is_extended_by(&grid) && grid.iter().zip(&puzzle.givens).all(agrees);
        is_answer.then_some((text.split_once(word)?, grid))
    });
    let mut parts = [text, ""];
    if let Some(((before, after), grid)) = answer.filter(|_| puzzle.details.listed_answer.is_empty()) {
        (parts, puzzle.details.listed_answer) = ([before, after], grid);
    }
    let fields = parts.into_iter().flat_map(|part| part.splitn(TOO_MANY, [',', ';', '\t']));
    let fields = fields.map(|field| field.trim_matches(is_gap)).filter(|field| !field.is_empty());
    puzzle.details.columns.extend(fields.map(str::to_owned));
}

/// A further field that cuts the grid into connected regions is a jigsaw's map. No answer could.
fn take_regions(puzzle: &mut Sudoku) {
    let (geometry, columns) = (&puzzle.geometry, &mut puzzle.details.columns);
    let regions_in = |field: &String| {
        let names = Some(field.as_bytes())
            .filter(|names| names.len() == geometry.size() && !geometry.is_blocked())?;
        let are_connected =
            geometry.areas_where(0..names.len(), &|a, b| names[a] == names[b]).len() == geometry.side();
        Geometry::of_regions(&Vec::from_iter(names.iter().map(Some))).ok().filter(|_| are_connected)
    };
    if let Some((place, regions)) =
        columns.iter().enumerate().find_map(|(place, field)| Some((place, regions_in(field)?)))
    {
        columns.remove(place);
        (puzzle.geometry, puzzle.origin.layout) = (regions, None);
    }
}

fn read_cells<'a>(text: &'a str, cells: &Cells<'a>, stated: &Stated) -> Reading<'a> {
    if cells.packed && cells.len() == 81 + text.matches('+').count() && text.contains('+') {
        return pencil::read_position(text, stated);
    }
    if cells.len() > MAX_SIDE * MAX_SIDE {
        return Err((text, format!("expected a side of at most {MAX_SIDE} cells, found a longer line")));
    }
    let stated_side = stated.side();
    let side = stated_side.filter(|_| !text.contains('#')).unwrap_or_else(|| likeliest_side(cells));
    let are_marks =
        cells.packed && stated_side.is_none_or(|side| side == 9) && text.bytes().all(is_cell_like);
    if are_marks && cells.len().abs_diff(pencil::LONG_LINE) < 20 {
        return match cells.len() {
            pencil::LONG_LINE => pencil::read_long_line(cells, stated),
            _ => Err(cells.miscount(text, pencil::LONG_LINE, "in a line of pencil marks")),
        };
    }
    if cells.len() != side * side {
        let miscount = || cells.miscount(text, side * side, &format!("for a {side}×{side} Sudoku"));
        return Err(cells.stray().filter(|_| stated.symbols.is_none()).unwrap_or_else(miscount));
    }
    let mut puzzle = interpret(text, cells, stated)?;
    puzzle.origin.layout = cells.packed.then_some(Layout::Packed);
    Ok(puzzle)
}

/// The side whose square the number of cells is, or else the one that was most likely meant.
fn likeliest_side(cells: &Cells<'_>) -> usize {
    let sides = (MIN_SIDE..=MAX_SIDE).filter(|&side| Geometry::usual(side).is_some());
    let distance = |side: &usize| (side * side).abs_diff(cells.len());
    let nearest = sides.min_by_key(distance).unwrap_or(9);
    let is_far = distance(&nearest) > 2 && cells.len() < 200;
    let is_cut_short = nearest < 9 && cells.texts.contains(&"9");
    if is_far || is_cut_short { 9 } else { nearest }
}

/// The value of `--box`, if a reader needs it.
fn box_setting(puzzle: &Sudoku) -> Option<String> {
    puzzle.box_shape().filter(|_| !has_usual_boxes(puzzle)).map(|(height, width)| format!("{height}x{width}"))
}

/// Appends the cells alone.
pub(crate) fn write_grid(puzzle: &Sudoku, grid: &[i64], out: &mut String) {
    let between = if puzzle.symbols.can_be_packed(puzzle.geometry.values()) { "" } else { "," };
    write_cells(puzzle, grid, [".", "#", between, between], out);
}

/// The puzzle on one line: its cells, and then the settings that it needs.
pub(super) fn write(puzzle: &Sudoku, out: &mut String) -> Result<(), String> {
    let is_of_digits = puzzle.side() == 9 && puzzle.symbols == Symbols::Numbers;
    refuse_loss(puzzle, |part| match part {
        Part::UnusualBoxes | Part::Rule(_) => true,
        _ => part == Part::Candidates && is_of_digits,
    })?;
    let givens = puzzle.given_values();
    if puzzle.candidates.is_empty() {
        write_grid(puzzle, &givens, out);
    } else {
        let mark = |index, digit: u8| {
            if puzzle.admits(index, digit.into()) { char::from(b'0' + digit) } else { '.' }
        };
        out.extend((0..81).flat_map(|index| (1..=9).map(move |digit| mark(index, digit))));
    }
    let rules = (!puzzle.rules.is_empty()).then(|| puzzle.rules.names().join(","));
    let symbols = symbols_setting(puzzle, &givens, puzzle.symbols.can_be_packed(puzzle.geometry.values()));
    for (name, value) in [("rules", rules), ("box", box_setting(puzzle)), ("symbols", symbols)] {
        out.extend(value.map(|value| format!(" {name}={value}")));
    }
    Ok(())
}
