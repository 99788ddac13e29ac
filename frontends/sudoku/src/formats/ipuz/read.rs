//! Reads ipuz: its grid, zones and cages, and the fields that are carried along.

use std::collections::HashSet;

use crate::Sudoku;
use crate::details::{IPUZ_STRUCTURE, JsonFormat};
use crate::flags::Stated;
use crate::formats::common::interpret::{Reading, interpret_escaped};
use crate::formats::common::notes;
use crate::geometry::Geometry;
use crate::rule_set::RuleSet;
use crate::rules::common::MarkLimit;
use crate::rules::common::{Draft, Mark, MarkKind};
use crate::rules::{cage, diagonal, extra_region, windoku};
use crate::symbols::Symbols;
use crate::text::Fault;
use crate::text::cells::Cells;
use crate::text::json::{Json, Object};

/// The styles that compare a cell with its neighbours.
const COMPARISONS: [&str; 3] = ["lessthan", "greaterthan", "equal"];

/// Whether a field shows its object to be ipuz.
pub(crate) fn is_signature(key: &str, value: Json<'_>) -> bool {
    matches!(key, "kind" | "version") && !value.is_object() && value.0.contains("ipuz.org")
}

pub(crate) fn read<'a>(json: Json<'a>, stated: &Stated) -> Reading<'a> {
    let object = json.object()?;
    let set = |key: &str| object.get(key).copied().filter(|value| value.is_set());
    let mut rules = RuleSet::default();
    for kind in json.field("kind")?.list()? {
        let name = kind.string();
        match name.split('#').next().unwrap_or_default().split_once("ipuz.org/").map(|(_, name)| name) {
            Some(
                "sudoku"
                | "sudoku/wordoku"
                | "sudoku/latinsquare"
                | "sudoku/jigsawsudoku"
                | "sudoku/killersudoku",
            ) => {}
            Some("sudoku/diagonalsudoku") => rules.extend(diagonal::BOTH),
            Some("sudoku/hypersudoku") => rules.insert(&windoku::RULE),
            _ => return Err((kind.0, format!("the ipuz kind `{name}` is not supported as a Sudoku"))),
        }
    }

    let grid = json.field("puzzle")?;
    let (empty, block) = (set("empty").map_or("0", Json::text), set("block").map_or("#", Json::text));
    let (mut cells, mut limit) = (Cells::default(), MarkLimit::default());
    let named = set("styles").map_or(Ok(Default::default()), Json::object)?;
    let compares = |style: Json<'_>| {
        style.object().is_ok_and(|style| {
            COMPARISONS.iter().any(|&key| style.get(key).is_some_and(|sides| sides.is_set()))
        })
    };
    let comparing: HashSet<&String> =
        named.iter().filter(|(_, style)| compares(**style)).map(|(name, _)| name).collect();
    let is_empty_a_symbol = set("charset").is_some_and(|charset| charset.0.contains(empty));
    let (mut omitted, mut has_empty) = (None, false);
    for cell in grid.square()? {
        if let Some(style) = cell.is_object().then(|| cell.field("style").ok()).flatten()
            && (compares(style) || comparing.contains(&style.string()))
        {
            return Err((style.0, "signs that compare cells are not supported".to_owned()));
        }
        let given = if cell.is_object() { cell.field("given").ok() } else { Some(cell) };
        omitted = omitted.or(given.filter(|given| given.0 == "null"));
        let given = given.map_or("", Json::text);
        cells.texts.push(match given {
            _ if given == block => "#",
            _ if given == empty && !(cell.is_string() && is_empty_a_symbol) => {
                has_empty = true;
                &given[..0]
            }
            _ => given,
        });
    }
    // A null is a gap in the grid, as in a Samurai. With no other mark for an empty cell, it is taken for one.
    if let Some(gap) = omitted.filter(|_| has_empty) {
        return Err((gap.0, "grids with omitted cells (`null`) are not supported".to_owned()));
    }
    let side = cells.len().isqrt();
    let zones = set("zones").map_or(Ok(Vec::new()), Json::list)?;
    let mut areas: Vec<_> =
        zones.iter().map(|&zone| Ok((zone, cells_of(zone, side, &mut limit)?))).collect::<Result<_, _>>()?;

    let mut stated = stated.clone();
    // Other programs leave `boxes` out of plain puzzles, so only zones or a plain `false` take them away.
    let is_latin = json.field("kind")?.0.contains("latinsquare");
    match object.get("boxes").map(|boxes| boxes.is_set()) {
        Some(true) => {}
        boxes => match take_regions(&mut areas, side) {
            Some(geometry) => stated.geometry = Some(geometry),
            None if boxes.is_some() || is_latin => stated.geometry = Some(Geometry::latin(side)),
            None => {}
        },
    }
    if let Some(charset) = set("charset").filter(|_| stated.symbols.is_none()) {
        let symbols = Symbols::parse(&charset.string()).map_err(|message| (charset.0, message))?;
        stated.symbols = Some(symbols).filter(|symbols| symbols.list(side) != Symbols::Numbers.list(side));
    }
    let mut puzzle = interpret_escaped(grid.0, &cells, &stated)?;
    puzzle.add_rules(&rules).map_err(|message| (json.0, message))?;
    read_details(&mut puzzle, &object, empty)?;
    let groups = puzzle.groups();
    for (zone, cells) in areas {
        if !groups.iter().any(|group| group.cells == cells) {
            add(&mut puzzle, zone, &extra_region::KIND, None, cells)?;
        }
    }
    for cage in set("cages").map_or(Ok(Vec::new()), Json::list)? {
        if let Some(operator) = cage.field("operator").ok().filter(|operator| operator.text() != "+") {
            return Err((operator.0, format!("cages with the operator {} are not supported", operator.0)));
        }
        let sum = cage.field("value").ok().filter(|sum| sum.is_set()).map(Json::number).transpose()?;
        add(&mut puzzle, cage, &cage::KIND, sum, cells_of(cage, side, &mut limit)?)?;
    }
    Ok(puzzle)
}

/// Keeps all that is no part of the puzzle itself.
fn read_details<'a>(puzzle: &mut Sudoku, object: &Object<'a>, empty: &str) -> Result<(), Fault<'a>> {
    for (key, &value) in
        object.iter().filter(|(key, value)| value.is_set() && !IPUZ_STRUCTURE.contains(&key.as_str()))
    {
        match &**key {
            "title" => puzzle.details.title = without_markup(&value.string()),
            "author" => puzzle.details.author = without_markup(&value.string()),
            "intro" | "notes" => puzzle.details.add_prose(&without_markup(&value.string())),
            "solution" => puzzle.details.solution = notes::grid_of(puzzle, value, empty),
            "saved" => puzzle.details.entries = notes::grid_of(puzzle, value, empty),
            // An extension's key starts with its maker's address.
            _ if notes::names_a_rule(key.rsplit(':').next().unwrap_or(key)) && key != "cageborder" => {
                return Err((value.0, format!("the rule `{key}` is not supported")));
            }
            _ => *puzzle.details.field(JsonFormat::Ipuz, key) = value.carried()?,
        }
    }
    for (index, cell) in object["puzzle"].square()?.into_iter().enumerate() {
        if let Some(style) =
            cell.field("style").ok().filter(|style| style.is_set() && !puzzle.geometry.is_blocked())
        {
            let name = puzzle.cell_key(index);
            puzzle.details.set_in_cell(JsonFormat::Ipuz, "puzzle.style", name, style.carried()?);
        }
    }
    Ok(())
}

/// The text of a field that may hold HTML.
fn without_markup(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_a_tag = |(tag, _): &(&str, &str)| tag.trim_start_matches('/').starts_with(char::is_alphabetic);
        match piece.split_once('>').filter(is_a_tag) {
            Some((tag, rest)) => {
                let breaks = ["br", "p", "li"].contains(&tag.trim_matches(['/', ' ']));
                text.extend([if breaks { "\n" } else { "" }, rest]);
            }
            None => text.extend(["<", piece]),
        }
    }
    html_escape::decode_html_entities(text.trim()).into_owned()
}

fn add<'a>(
    puzzle: &mut Sudoku,
    json: Json<'a>,
    kind: &'static MarkKind,
    sum: Option<i64>,
    cells: Vec<usize>,
) -> Result<(), Fault<'a>> {
    puzzle.marks.push(
        Mark::new(kind, Draft::new(sum, cells), &puzzle.geometry).map_err(|message| (json.0, message))?,
    );
    Ok(())
}

/// Takes the first zones as the grid's regions, if they cover it.
fn take_regions(zones: &mut Vec<(Json<'_>, Vec<usize>)>, side: usize) -> Option<Geometry> {
    let mut regions = vec![None; side * side];
    for (region, (_, cells)) in zones.get(..side)?.iter().enumerate() {
        cells.iter().for_each(|&cell| regions[cell] = Some(region));
    }
    let is_exact = !regions.contains(&None) && zones[..side].iter().all(|(_, cells)| cells.len() == side);
    let geometry = Geometry::of_regions(&regions).ok().filter(|_| is_exact)?;
    zones.drain(..side);
    Some(geometry)
}

/// The cells of a zone or a cage, in order. ipuz names a cell by its column and then its row, from 1.
fn cells_of<'a>(group: Json<'a>, side: usize, limit: &mut MarkLimit) -> Result<Vec<usize>, Fault<'a>> {
    let coordinates = |json: Json<'_>| -> Option<Vec<usize>> {
        let within = |item: &Json<'_>| {
            item.text().parse().ok().filter(|n| (1..=side).contains(n)).map(|n: usize| n - 1)
        };
        json.list().ok()?.iter().map(within).collect()
    };
    let (object, mut cells) = (group.object()?, Vec::new());
    if let Some(&rect) = object.get("rect") {
        let Some(&[left, top, right, bottom]) = coordinates(rect).as_deref() else {
            return Err((rect.0, format!("expected two columns and rows from 1 to {side}")));
        };
        cells.extend((top..=bottom).flat_map(|row| (left..=right).map(move |column| row * side + column)));
    }
    for cell in object.get("cells").map_or(Ok(Vec::new()), |cells| cells.list())? {
        let Some(&[column, row]) = coordinates(cell).as_deref() else {
            return Err((cell.0, format!("expected a column and a row from 1 to {side}")));
        };
        cells.push(row * side + column);
    }
    cells.sort_unstable();
    cells.dedup();
    limit.take(cells.len().max(1)).map_err(|message| (group.0, message))?;
    Ok(cells)
}
