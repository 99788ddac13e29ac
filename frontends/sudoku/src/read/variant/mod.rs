//! The `variant` form: plain text in which each part of a puzzle follows a heading such as `regions:`.

mod notes;

use indexmap::IndexMap;
use quandary_puzzle::{Fit, Form, Options};

use self::notes::Prose;
use super::cells::{Cells, TOO_MANY};
use super::json::written_grid;
use super::room::{MAX_MARKED, Room};
use super::titles::{is_empty_or_comment, is_title};
use super::{Fault, Reading, cell_named, has_digit, line, row_and_column, rows};
use crate::Sudoku;
use crate::flags::{Stated, geometry_for};
use crate::geometry::{Geometry, check_side};
use crate::mark::{Kind, Mark};
use crate::rule::Rule;
use crate::symbols::Symbols;

pub(super) const VARIANT: Form =
    Form::split_by("variant", split).skipping(is_empty_or_comment).recognised_by(fit);

/// The heading that starts each puzzle of a file that has several.
const PUZZLE: &str = "puzzle";
const GRID: &str = "grid";
/// The headings that tell this form from any other, beside the names of marks.
const RULE_HEADINGS: [&str; 7] = ["rules", "regions", "cages", "sums", "candidates", "box", "symbols"];
/// Headings that this form lacks, but that are surely meant as rules.
const STRAY_HEADINGS: [&str; 5] = ["rule", "constraint", "constraints", "thermo", "killer"];
/// Headings whose value ends with their line.
const SETTINGS: [&str; 3] = ["rules", "box", "symbols"];

/// A heading such as `cage 12:`, and the text up to the next one.
struct Section<'a> {
    name: &'a str,
    number: &'a str,
    body: &'a str,
}

/// The name and the number of a line's heading, and the rest of the line.
fn heading(line: &str) -> Option<Section<'_>> {
    let (head, body) = line.split_once(':')?;
    let (name, number) = head.trim().split_once(' ').unwrap_or((head.trim(), ""));
    let is_a_name =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || c == '-');
    is_a_name.then_some(Section { name, number: number.trim(), body })
}

impl Section<'_> {
    fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn kind(&self) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| self.is(kind.name()))
    }
}

/// Whether a line is meant as a rule, known or not, and so must never be skipped as a title.
pub(super) fn states_a_rule(line: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&line[..line.len().min(60)]);
    if !start.trim_start().starts_with(char::is_alphabetic) {
        return false;
    }
    let section = heading(&start);
    if section.as_ref().is_some_and(|section| notes::is_a_note(section)) {
        return false;
    }
    let is_named_as_one = section.is_some_and(|section| {
        let is_listed = RULE_HEADINGS.iter().chain(&STRAY_HEADINGS).any(|name| section.is(name));
        let is_known = is_listed || section.kind().is_some() || Rule::parse_list(section.name).is_ok();
        is_known && section.number.bytes().all(|byte| byte.is_ascii_digit())
    });
    let is_cell = |word: &str| word.split([',', '-']).next().and_then(row_and_column).is_some();
    let is_setting = start.split_once('=').is_some_and(|(name, _)| line::names_rules(name.trim()));
    is_named_as_one || is_setting || start.split([' ', '\t', '\r', '\n', ':']).any(is_cell)
}

fn split(text: &[u8], _: bool) -> Option<usize> {
    let (mut length, mut has_begun, mut prose) = (0, false, Prose::default());
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let text = String::from_utf8_lossy(line);
        let starts = !prose.goes_on(&text) && heading(&text).is_some_and(|section| section.is(PUZZLE));
        if starts && has_begun {
            return Some(length);
        }
        has_begun |= starts || !is_empty_or_comment(line) && !is_title(line);
        length += line.len();
    }
    None
}

/// Whether a heading's value is whole on its own line.
fn is_a_setting(section: &Section<'_>) -> bool {
    SETTINGS.iter().any(|name| section.is(name)) && lines(section.body).count() == 1
}

/// The sections of a record. Rows before any heading, or after a heading of one line, are the grid.
fn sections(text: &str) -> Vec<Section<'_>> {
    let grid = || Section { name: GRID, number: "", body: "" };
    let (mut sections, mut start, mut end) = (vec![grid()], 0, 0);
    let mut prose = Prose::default();
    for line in text.split_inclusive('\n') {
        end += line.len();
        if prose.goes_on(line) {
            start = end;
        } else if let Some(section) = heading(line) {
            let is_note = notes::is_a_note(&section);
            let is_setting = is_a_setting(&section);
            start = if is_note || is_setting { end } else { end - section.body.len() };
            sections.extend((!is_note).then_some(section));
            sections.extend((is_note || is_setting).then(grid));
        }
        sections.last_mut().into_iter().for_each(|section| section.body = &text[start..end]);
    }
    sections.retain(|section| !section.is(GRID) || rows_in(section.body).next().is_some());
    sections
}

fn rows_in(grid: &str) -> impl Iterator<Item = &str> {
    grid.lines().filter(|line| !is_empty_or_comment(line.as_bytes()) && !is_title(line.as_bytes()))
}

/// A body's lines, without comments.
fn lines(body: &str) -> impl Iterator<Item = &str> {
    body.lines().map(|line| line.split('#').next().unwrap_or(line).trim()).filter(|line| !line.is_empty())
}

/// A body that should be one line, without its comment. Any further lines stay, to be refused.
fn one_line(body: &str) -> &str {
    lines(body).next().filter(|_| lines(body).count() == 1).unwrap_or(body.trim())
}

fn words(body: &str) -> impl Iterator<Item = &str> {
    lines(body).flat_map(|line| line.split([' ', '\t', ',', ';'])).filter(|word| !word.is_empty())
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    if let Some(section) = text.lines().filter_map(heading).nth(MAX_MARKED) {
        return Err((section.name, "expected at most 200,000 headings in one puzzle".to_owned()));
    }
    let sections = sections(text);
    let only = |name: &str| {
        let mut found = sections.iter().filter(|section| section.is(name));
        match (found.next(), found.next()) {
            (_, Some(second)) => Err((
                second.body.trim(),
                format!("expected one `{name}:`, found a second; start each puzzle with `{PUZZLE}:`"),
            )),
            (first, _) => Ok(first.map(|section| section.body)),
        }
    };
    let mut stated = stated.clone();
    if let Some(shape) = only("box")?.map(one_line) {
        stated.geometry = Some(Geometry::parse(shape).map_err(|message| (shape, message))?);
    }
    if let Some(list) = only("symbols")?.map(one_line) {
        stated.symbols = Some(Symbols::parse(list).map_err(|message| (list, message))?);
    }
    if let Some(names) = only("regions")?.map(map).transpose()? {
        let regions: Vec<_> = names.iter().map(|&name| (name != ".").then_some(name)).collect();
        stated.geometry =
            Some(Geometry::of_regions(&regions).map_err(|(index, message)| (names[index], message))?);
    }
    if let (Some(shape), Some(_)) = (only("box")?, only("regions")?) {
        return Err((shape.trim(), "expected `box:` or `regions:`, found both".to_owned()));
    }
    let cages = only("cages")?.map(map).transpose()?;
    let mut puzzle = match only(GRID)? {
        Some(grid) => read_grid(grid, &stated)?,
        None => {
            let side = stated
                .geometry
                .as_ref()
                .map(Geometry::side)
                .or(cages.as_ref().map(|names| names.len().isqrt()));
            let side = side.ok_or((
                text,
                "expected `grid:`, `cages:`, `regions:` or `box:` to give the size".to_owned(),
            ))?;
            let empty = Sudoku::empty(geometry_for(side, &stated).map_err(|message| (text, message))?);
            Sudoku {
                symbols: stated
                    .symbols
                    .clone()
                    .filter(|symbols| symbols.count() == Some(side))
                    .unwrap_or(Symbols::Numbers),
                ..empty
            }
        }
    };
    add_cages(&mut puzzle, &cages.unwrap_or_default(), only("sums")?.unwrap_or_default())?;
    if let Some(boxes) = stated.geometry.filter(|boxes| *boxes != puzzle.geometry) {
        return Err((
            text,
            format!("expected {}, but the grid has {}", boxes.describe(), puzzle.geometry.describe()),
        ));
    }
    let mut room = Room::default();
    sections.iter().try_for_each(|section| add_section(&mut puzzle, &mut room, section))?;
    notes::read(&mut puzzle, text)?;
    puzzle.origin.is_bare_line = false;
    Ok(puzzle)
}

fn read_grid<'a>(grid: &'a str, stated: &Stated) -> Reading<'a> {
    match rows_in(grid).next() {
        Some(row) if rows_in(grid).count() == 1 => line::read(row, stated),
        _ => rows::read(grid, stated),
    }
}

/// A square of names, each a character or a word.
fn map(body: &str) -> Result<Vec<&str>, Fault<'_>> {
    let rows: Vec<&str> = lines(body).take(TOO_MANY).collect();
    check_side(rows.len()).map_err(|message| (body.trim(), format!("{message} rows")))?;
    let mut names = Vec::new();
    for &row in &rows {
        let spaced = Cells { texts: words(row).take(TOO_MANY).collect(), packed: false };
        let cells = if spaced.len() > rows.len() / 2 { spaced } else { Cells::packed(row) };
        if cells.len() != rows.len() {
            return Err(cells.miscount(row, rows.len(), "in this row, one for each row of the map"));
        }
        names.extend(cells.texts);
    }
    Ok(names)
}

/// Adds the cages of a map, each of which has an entry such as `a=12` or `a=?` among the sums.
fn add_cages<'a>(puzzle: &mut Sudoku, names: &[&'a str], sums: &'a str) -> Result<(), Fault<'a>> {
    if let Some(&first) = names.first().filter(|_| names.len() != puzzle.geometry.size()) {
        let (side, found) = (puzzle.side(), names.len().isqrt());
        return Err((first, format!("expected a map of {side} rows, as the grid has, found {found}")));
    }
    let mut cages: IndexMap<&str, Vec<usize>> = IndexMap::new();
    for (index, &name) in names.iter().enumerate().filter(|&(_, &name)| name != ".") {
        cages.entry(name).or_default().push(index);
    }
    for entry in words(sums) {
        let malformed =
            || (entry, format!("expected a cage's name and sum, such as `a=12` or `a=?`, found `{entry}`"));
        let (name, sum) = entry.split_once('=').ok_or_else(malformed)?;
        let sum = if sum == "?" { None } else { Some(sum.parse().map_err(|_| malformed())?) };
        let unknown = || (name, format!("expected a cage of the map that has no sum yet, found `{name}`"));
        let cage =
            Mark::new(Kind::Cage, sum, cages.shift_remove(name).ok_or_else(unknown)?, &puzzle.geometry);
        puzzle.marks.push(cage.map_err(|message| (entry, message))?);
    }
    match cages.first() {
        Some((name, _)) => {
            Err((name, format!("expected `{name}=12` after `sums:`, or `{name}=?` if the cage has no sum")))
        }
        None => Ok(()),
    }
}

fn add_section<'a>(puzzle: &mut Sudoku, room: &mut Room, section: &Section<'a>) -> Result<(), Fault<'a>> {
    let &Section { name, number, body } = section;
    let side = puzzle.side();
    if let Some(kind) = section.kind() {
        let parsed =
            || number.parse().map_err(|_| (number, format!("expected a whole number, found `{number}`")));
        let number = (!number.is_empty()).then(parsed).transpose()?;
        let mut cells = Vec::new();
        for word in words(body).take(TOO_MANY) {
            let line = |letters: [char; 2]| {
                word.strip_prefix(letters)?.parse().ok().filter(|n| (1..=side).contains(n))
            };
            match (line(['r', 'R']), line(['c', 'C'])) {
                (Some(row), _) => cells.extend((row - 1) * side..row * side),
                (_, Some(column)) => cells.extend((column - 1..side * side).step_by(side)),
                _ => cells.push(cell_named(word, puzzle)?),
            }
        }
        room.add(puzzle, kind, number, cells).map_err(|message| (name, message))?;
    } else if section.is("rules") {
        for line in lines(body) {
            match Rule::parse_list(line) {
                Ok(rules) => puzzle.add_rules(rules).map_err(|message| (line, message))?,
                Err(_) if notes::is_prose(line, puzzle) => puzzle.details.add_prose(line),
                Err(unknown) => return Err(unknown),
            }
        }
    } else if let Some(grid) = notes::grid_named(section) {
        let values = written_grid(puzzle, &lines(body).collect::<Vec<_>>().join(" "));
        if values.is_empty() {
            return Err((name, format!("expected {} cells after `{name}:`", side * side)));
        }
        *grid(&mut puzzle.details) = values;
    } else if section.is("candidates") {
        lines(body).flat_map(str::split_whitespace).try_for_each(|entry| add_candidates(puzzle, entry))?;
    } else if !section.is(GRID) && !RULE_HEADINGS.iter().any(|known| section.is(known)) {
        let marks = Kind::ALL.map(Kind::name).join(", ");
        return Err((
            name,
            format!(
                "the rule `{name}` is not supported; expected grid, {}, {marks}",
                RULE_HEADINGS.join(", ")
            ),
        ));
    }
    Ok(())
}

/// Reads an entry such as `r1c2={4,5}`.
fn add_candidates<'a>(puzzle: &mut Sudoku, entry: &'a str) -> Result<(), Fault<'a>> {
    let malformed =
        || (entry, format!("expected a cell and its candidates, such as `r1c2={{4,5}}`, found `{entry}`"));
    let (cell, list) = entry.split_once('=').ok_or_else(malformed)?;
    let value = |symbol| puzzle.symbols.value(symbol, puzzle.geometry.values()).filter(|&value| value != 0);
    let symbols = list.split(['{', ',', '}']).filter(|symbol| !symbol.is_empty());
    let kept: Vec<u8> = symbols.map(value).collect::<Option<_>>().ok_or_else(malformed)?;
    let index = cell_named(cell, puzzle)?;
    if puzzle.givens[index] != 0 {
        return Err((cell, format!("expected a blank cell, but {cell} is given")));
    }
    puzzle.restrict(index, |value| kept.contains(&value));
    Ok(())
}

/// Whether a Sudoku follows `grid:`. The word may also be a title over each of many, or head a crossword.
fn has_a_headed_grid(head: &str, stated: &Stated) -> bool {
    let count = |name| {
        head.lines()
            .filter_map(heading)
            .filter(|section| section.is(name) && section.number.is_empty())
            .count()
    };
    let is_sudoku = |grid: &Section<'_>| has_digit(grid.body) && read_grid(grid.body, stated).is_ok();
    (1..=count(PUZZLE).max(1)).contains(&count(GRID))
        && count("words") == 0
        && sections(head).iter().find(|section| section.is(GRID)).is_some_and(is_sudoku)
}

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    let is_prose = |line| heading(line).is_some_and(|section| section.is(notes::PROSE));
    let has_a_rule = head.lines().any(|line| states_a_rule(line.as_bytes()) || is_prose(line));
    if has_a_rule || has_a_headed_grid(head, &Stated::by(options)) { Fit::Certain } else { Fit::No }
}
