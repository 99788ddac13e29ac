//! The JSON of f-puzzles, the editor in which most variant Sudokus are set.

use super::value::Json;
use super::{notes, sudokupad};
use crate::Sudoku;
use crate::details::{CELL_SETTINGS, DRAWINGS, Dialect, SETTINGS};
use crate::geometry::Geometry;
use crate::mark::Kind;
use crate::read::room::Room;
use crate::read::{Fault, Reading, cell_named, row_and_column};
use crate::rule::Rule;

/// A cell's keys that are read.
const CELL_KEYS: [&str; 5] = ["value", "given", "givenPencilMarks", "region", "parity"];

/// Whether a field shows its object to be f-puzzles.
pub(super) fn is_sign(key: &str, value: Json<'_>) -> bool {
    key == "grid" && value.0.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).eq(*b"[[{")
}

pub(super) fn read(json: Json<'_>) -> Reading<'_> {
    let (mut drawings, mut room) = (Vec::new(), Room::default());
    let mut puzzle = grid(json, &mut room)?;
    let is_to_read = |(key, value): &(String, Json<'_>)| value.is_set() && key != "size" && key != "grid";
    for (key, value) in json.object()?.into_iter().filter(is_to_read) {
        let add_rule =
            |puzzle: &mut Sudoku, rule| puzzle.add_rules([rule].into()).map_err(|message| (value.0, message));
        if let Some(&rule) =
            Rule::ALL.iter().find(|rule| rule.fpuzzles_key() == key && !rule.is_listed_as_negative())
        {
            add_rule(&mut puzzle, rule)?;
        } else if let Some(&kind) = Kind::ALL.iter().find(|kind| kind.fpuzzles_key() == key) {
            value.list()?.into_iter().try_for_each(|entry| add_marks(&mut puzzle, &mut room, kind, entry))?;
        } else if key == "negative" {
            for name in value.list()? {
                let rule = match name.text() {
                    "ratio" => Rule::NegativeRatio,
                    "xv" => Rule::NegativeXv,
                    "difference" => Rule::NonConsecutive,
                    other => return Err((name.0, format!("the rule `negative {other}` is not supported"))),
                };
                add_rule(&mut puzzle, rule)?;
            }
        } else if DRAWINGS.contains(&&*key) {
            drawings.push((key, value));
        } else if key == "metadata" {
            sudokupad::read_metadata(&mut puzzle, value)?;
        } else if notes::read_note(&mut puzzle, &key, value) {
            continue;
        } else if SETTINGS.contains(&&*key) || notes::is_a_remark(&key, value) {
            *puzzle.details.field(Dialect::Fpuzzles, &key) = value.carried()?;
        } else {
            return Err((value.0, format!("the rule `{key}` is not supported")));
        }
    }
    if puzzle.rules.contains(&Rule::NegativeXv)
        && let Ok(entries) = json.field("xv").and_then(Json::list)
        && let Some(blank) = entries.iter().find(|entry| !entry.field("value").is_ok_and(Json::is_set))
    {
        let message =
            "expected `X` or `V`; programs differ on whether an empty mark suspends the negative rule";
        return Err((blank.0, message.to_owned()));
    }
    for (key, entries) in drawings {
        sudokupad::read_drawings(&mut puzzle, &key, entries)?;
    }
    Ok(puzzle)
}

/// The regions, the givens, the given candidates, and what a player has done.
fn grid<'a>(json: Json<'a>, room: &mut Room) -> Reading<'a> {
    let cells = json.field("grid")?.square()?;
    let side = cells.len().isqrt();
    if let Some(size) = json.field("size").ok().filter(|size| size.number().ok() != Some(side as i64)) {
        return Err(size.expected(&format!("the size {side}, which the grid has")));
    }
    let value = |json: Json<'_>| {
        json.number().ok().filter(|value| (1..=side as i64).contains(value)).map(|n| n as u8)
    };
    let value = |json| value(json).ok_or_else(|| Json::expected(json, &format!("a value from 1 to {side}")));
    let boxes = Geometry::usual(side).unwrap_or(Geometry::latin(side));
    let (mut puzzle, mut regions) = (Sudoku::empty(boxes.clone()), Vec::new());
    for (index, cell) in cells.iter().enumerate() {
        let fields = cell.object()?;
        let set = |key: &str| fields.get(key).copied().filter(|value| value.is_set());
        match (set("given"), set("value")) {
            (Some(_), Some(given)) => puzzle.givens[index] = value(given)?,
            (None, Some(entry)) => puzzle.enter(index, notes::value_of(&puzzle, entry.text())),
            _ => {}
        }
        // Early versions of the editor kept odd and even here.
        if let Some(parity) = set("parity") {
            let kind = [Kind::Odd, Kind::Even]
                .into_iter()
                .find(|kind| parity.text().eq_ignore_ascii_case(kind.name()));
            let kind = kind.ok_or_else(|| parity.expected("`Odd` or `Even`"))?;
            room.add(&mut puzzle, kind, None, vec![index]).map_err(|message| (parity.0, message))?;
        }
        for (key, other) in
            fields.iter().filter(|(key, other)| other.is_set() && !CELL_KEYS.contains(&key.as_str()))
        {
            if !CELL_SETTINGS.contains(&&**key) {
                return Err((other.0, format!("the rule `{key}` of a cell is not supported")));
            }
            let name = puzzle.cell_key(index);
            puzzle.details.set_in_cell(Dialect::Fpuzzles, &format!("grid.{key}"), name, other.carried()?);
        }
        if let Some(marks) = set("givenPencilMarks") {
            let kept: Vec<u8> = marks.list()?.into_iter().map(value).collect::<Result<_, _>>()?;
            puzzle.restrict(index, |value| kept.contains(&value));
        }
        regions.push(match fields.get("region") {
            Some(region) if region.is_set() => Some(region.number()?),
            Some(_) => None,
            None => boxes.region(boxes.cell(index)).map(|region| region as i64),
        });
    }
    puzzle.geometry = Geometry::of_regions(&regions).map_err(|(index, message)| (cells[index].0, message))?;
    Ok(puzzle)
}

fn add_marks<'a>(puzzle: &mut Sudoku, room: &mut Room, kind: Kind, entry: Json<'a>) -> Result<(), Fault<'a>> {
    let named = |list: Json<'a>| -> Result<Vec<usize>, Fault<'a>> {
        list.list()?.into_iter().map(|name| cell_named(name.text(), puzzle)).collect()
    };
    let lines = || entry.field("lines")?.list()?.into_iter().map(named).collect::<Result<Vec<_>, _>>();
    let mut number = match entry.object()?.get("value").filter(|value| value.is_set()) {
        Some(value) if kind == Kind::Xv => Some(match value.text() {
            "X" | "x" => 10,
            "V" | "v" => 5,
            _ => return Err(value.expected("`X` or `V`")),
        }),
        Some(value) if kind == Kind::Cage && matches!(value.text(), "0" | "?") => None,
        Some(value) if kind == Kind::LittleKiller && value.text() == "0" => return Ok(()),
        Some(value) => Some(value.number()?),
        // The setter placed the clue and wrote nothing in it.
        None if matches!(kind, Kind::Xv | Kind::LittleKiller | Kind::Sandwich) => return Ok(()),
        None => None,
    };
    let groups = match kind {
        Kind::Odd | Kind::Even => vec![vec![cell_named(entry.field("cell")?.text(), puzzle)?]],
        Kind::Thermometer | Kind::Palindrome | Kind::Renban | Kind::Whispers => lines()?,
        Kind::Arrow => {
            let mut circle = named(entry.field("cells")?)?;
            circle.sort_unstable();
            number = Some(circle.len() as i64);
            // Each shaft starts in the circle.
            for line in lines()?.into_iter().filter(|line| line.len() > 1) {
                let cells = [&circle, &line[usize::from(circle.contains(&line[0]))..]].concat();
                room.add(puzzle, kind, number, cells).map_err(|message| (entry.0, message))?;
            }
            return Ok(());
        }
        Kind::LittleKiller | Kind::Sandwich => vec![from_outside(puzzle, kind, entry)?],
        _ => vec![named(entry.field("cells")?)?],
    };
    for cells in groups {
        room.add(puzzle, kind, number, cells).map_err(|message| (entry.0, message))?;
    }
    Ok(())
}

/// The cells that a clue outside the grid points along.
fn from_outside<'a>(puzzle: &Sudoku, kind: Kind, entry: Json<'a>) -> Result<Vec<usize>, Fault<'a>> {
    let (place, side) = (entry.field("cell")?, puzzle.side());
    let is_outside = |&(row, column): &(usize, usize)| {
        row.max(column) <= side + 1 && (row.min(column) == 0 || row.max(column) > side)
    };
    let (row, column) = row_and_column(place.text())
        .filter(is_outside)
        .ok_or_else(|| place.expected("a cell just outside the grid"))?;
    let inwards = |line: usize| isize::from(line == 0) - isize::from(line > side);
    let (down, right) = match kind {
        Kind::Sandwich => (inwards(row), inwards(column)),
        _ => match entry.field("direction")?.text() {
            "UL" => (-1, -1),
            "UR" => (-1, 1),
            "DL" => (1, -1),
            "DR" => (1, 1),
            _ => return Err(entry.field("direction")?.expected("`UL`, `UR`, `DL` or `DR`")),
        },
    };
    let cell = |steps: isize| {
        puzzle
            .geometry
            .index(row.checked_add_signed(steps * down - 1)?, column.checked_add_signed(steps * right - 1)?)
    };
    Ok((1..).map_while(cell).collect())
}
