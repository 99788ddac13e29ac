//! Reads the `variant` form: first the sections that give the grid, and then the rules.

use super::maps::{add_cages, map};
use super::sections::{lines, one_line, rows_in, sections};
use super::{layout, notes};
use crate::Sudoku;
use crate::flags::{Stated, geometry_for};
use crate::formats::common::headings::{FURTHER_HEADINGS, GRID, PUZZLE, RULE_HEADINGS, Section, heading};
use crate::formats::common::interpret::Reading;
use crate::formats::common::notes::written_grid;
use crate::formats::{line, rows};
use crate::geometry::Geometry;
use crate::rule_set::RuleSet;
use crate::rules::common::MAX_MARKED;
use crate::rules::mark_kinds;
use crate::rules::own::notation::Scope;
use crate::symbols::Symbols;
use crate::text::{Fault, cell_named};

pub(crate) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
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
    if let Some(list) = only("symbols")?.map(one_line) {
        stated.symbols = Some(Symbols::parse(list).map_err(|message| (list, message))?);
    }
    let cages = only("cages")?.map(map).transpose()?;
    let mut puzzle = match layout::is_stated(&sections) {
        true => layout::read(text, &sections, &only, &stated)?,
        false => square_grid(text, &only, stated, cages.as_ref().map(|names| names.len().isqrt()))?,
    };
    add_cages(&mut puzzle, &cages.unwrap_or_default(), only("sums")?.unwrap_or_default())?;
    let geometry = puzzle.geometry.clone();
    let mut scope = Scope::new(&geometry);
    let mut machines = sections.iter().filter(|section| section.is("machine"));
    machines.try_for_each(|section| {
        if !crate::modern::IS_ON {
            return Err((section.name, crate::modern::refusal("a machine")));
        }
        scope.define(section.number, section.body)
    })?;
    sections.iter().try_for_each(|section| add_section(&mut puzzle, &mut scope, section))?;
    notes::read(&mut puzzle, text)?;
    puzzle.origin.layout = None;
    Ok(puzzle)
}

/// A grid with as many rows, columns and digits, and its givens.
fn square_grid<'a>(
    text: &'a str,
    only: layout::Only<'_, 'a>,
    mut stated: Stated,
    side_of_cages: Option<usize>,
) -> Reading<'a> {
    if let Some(shape) = only("box")?.map(one_line) {
        stated.geometry = Some(Geometry::parse(shape).map_err(|message| (shape, message))?);
    }
    if let Some(names) = only("regions")?.map(map).transpose()? {
        let regions: Vec<_> = names.iter().map(|&name| (name != ".").then_some(name)).collect();
        stated.geometry =
            Some(Geometry::of_regions(&regions).map_err(|(index, message)| (names[index], message))?);
    }
    if let (Some(shape), Some(_)) = (only("box")?, only("regions")?) {
        return Err((shape.trim(), "expected `box:` or `regions:`, found both".to_owned()));
    }
    let puzzle = match only(GRID)? {
        Some(grid) => read_grid(grid, &stated)?,
        None => {
            let side = stated.geometry.as_ref().map(Geometry::side).or(side_of_cages);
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
    if let Some(boxes) = stated.geometry.filter(|boxes| *boxes != puzzle.geometry) {
        return Err((
            text,
            format!("expected {}, but the grid has {}", boxes.describe(), puzzle.geometry.describe()),
        ));
    }
    Ok(puzzle)
}

pub(super) fn read_grid<'a>(grid: &'a str, stated: &Stated) -> Reading<'a> {
    match rows_in(grid).next() {
        Some(row) if rows_in(grid).count() == 1 => line::read(row, stated),
        _ => rows::read(grid, stated),
    }
}

fn add_section<'a>(
    puzzle: &mut Sudoku,
    scope: &mut Scope<'_>,
    section: &Section<'a>,
) -> Result<(), Fault<'a>> {
    let &Section { name, body, .. } = section;
    if section.kind().is_some() {
        puzzle.marks.push(scope.mark(name, section.number, body)?);
    } else if section.is("rules") {
        for line in lines(body) {
            match RuleSet::parse(line) {
                Ok(rules) => puzzle.add_rules(&rules).map_err(|message| (line, message))?,
                Err(_) if notes::is_prose(line, puzzle) => puzzle.details.add_prose(line),
                Err(unknown) => return Err(unknown),
            }
        }
    } else if let Some(grid) = notes::grid_named(section) {
        let values = written_grid(puzzle, &lines(body).collect::<Vec<_>>().join(" "));
        if values.is_empty() {
            return Err((
                name,
                format!("expected {} cells after `{name}:`", puzzle.geometry.places().count()),
            ));
        }
        *grid(&mut puzzle.details) = values;
    } else if section.is("candidates") {
        lines(body).flat_map(str::split_whitespace).try_for_each(|entry| add_candidates(puzzle, entry))?;
    } else if !section.is(GRID)
        && !RULE_HEADINGS.iter().chain(&FURTHER_HEADINGS).any(|known| section.is(known))
    {
        let marks = mark_kinds().map(|kind| kind.name).collect::<Vec<_>>().join(", ");
        return Err((
            name,
            format!(
                "the rule `{name}` is not supported; expected grid, {}, {marks}",
                [&RULE_HEADINGS[..], &FURTHER_HEADINGS].concat().join(", ")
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
    let index = cell_named(cell, &puzzle.geometry)?;
    if puzzle.givens[index] != 0 {
        return Err((cell, format!("expected a blank cell, but {cell} is given")));
    }
    puzzle.restrict(index, |value| kept.contains(&value));
    Ok(())
}
