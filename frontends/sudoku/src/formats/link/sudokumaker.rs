//! SudokuMaker's links: JSON in which each constraint has a number for its type.

use quandary_puzzle::Cell;
use serde_json::Value;

use super::{add_notes, items, text};
use crate::Sudoku;
use crate::geometry::{Geometry, MAX_SIDE, Plan, Regions, Subgrids};
use crate::rule_set::RuleSet;
use crate::rules::common::{Draft, MarkLimit, placement};
use crate::rules::kind_named;

/// Each constraint is set against the others. All the marks of one type are usually one constraint.
const MOST_CONSTRAINTS: usize = 1000;
const GIVENS: u64 = 0;
const REGIONS: u64 = 1;
const ROWS_AND_COLUMNS: u64 = 2003;
const GRID_RULES: [(u64, &str); 7] = [
    (10, "diagonal-down"),
    (11, "diagonal-up"),
    (12, "anti-king"),
    (13, "anti-knight"),
    (14, "disjoint-groups"),
    (15, "non-consecutive"),
    (16, "global-entropy"),
];
/// The types whose marks are plain lists of cells: the type, the mark, and the key of the list or of the lists.
const LISTS: [(u64, &str, &str); 16] = [
    (100, "even", "cells"),
    (101, "odd", "cells"),
    (102, "maximum", "cells"),
    (103, "minimum", "cells"),
    (300, "thermometer", "thermometers"),
    (305, "extra-region", "cells"),
    (400, "renban", "lines"),
    (401, "whispers", "lines"),
    (402, "palindrome", "lines"),
    (403, "between", "lines"),
    (404, "region-sum", "lines"),
    (405, "sequence", "lines"),
    (407, "lockout", "lines"),
    (409, "double-arrow", "lines"),
    (600, "row-index", "cells"),
    (601, "column-index", "cells"),
];
const EDGES: [(u64, &str); 3] = [(200, "difference"), (201, "ratio"), (202, "xv")];
const OUTSIDE: [(u64, &str); 5] =
    [(500, "little-killer"), (501, "sandwich"), (502, "x-sum"), (503, "skyscraper"), (504, "numbered-room")];

type Marks = Vec<(&'static str, Draft)>;

pub(super) fn read(document: &Value) -> Result<Sudoku, String> {
    let spec = &document["puzzle"];
    let constraints =
        Vec::from_iter(items(&spec["constraints"]).iter().filter(|own| own["disabled"] != true));
    if constraints.len() > MOST_CONSTRAINTS {
        return Err(format!("expected at most {MOST_CONSTRAINTS} constraints, found {}", constraints.len()));
    }
    let of_type = |number: u64| constraints.iter().copied().find(|own| own["type"] == number);
    let mut puzzle = Sudoku::empty(grid(spec, of_type(REGIONS), of_type(ROWS_AND_COLUMNS))?);
    let geometry = puzzle.geometry.clone();
    let has_givens = of_type(GIVENS).is_some();
    for (cell, index) in items(&spec["cells"]).iter().zip(geometry.places()) {
        let Some((digit, index)) = cell["value"].as_i64().zip(index) else { continue };
        if !geometry.digits().contains(&digit) {
            return Err(format!("expected a digit of the grid at {}, found {digit}", geometry.name(index)));
        }
        match cell["given"] == true && has_givens {
            true => puzzle.givens[index] = (digit - geometry.digit_offset()) as u8,
            false => puzzle.enter(index, digit - geometry.digit_offset()),
        }
    }
    let mut limit = MarkLimit::default();
    for &constraint in &constraints {
        let number = constraint["type"].as_u64().ok_or("expected a number for each constraint's type")?;
        let is_the_grid =
            [GIVENS, REGIONS, ROWS_AND_COLUMNS].contains(&number) && of_type(number) == Some(constraint);
        let rules = rules(constraint, number, &constraints, &geometry)
            .filter(|rules| rules.iter().all(|rule| rule.suits(&geometry).is_ok()));
        let mark = |(name, draft): (&str, Draft)| limit.mark(kind_named(name)?.0, draft, &geometry).ok();
        let marks = marks(constraint, number, &geometry)
            .and_then(|marks| marks.into_iter().map(mark).collect::<Option<Vec<_>>>());
        if let Some((rules, marks)) = rules.zip(marks) {
            puzzle.rules.extend(rules.iter());
            puzzle.marks.extend(marks);
        } else if !is_the_grid {
            let name = [&constraint["name"], &constraint["definition"]["name"]]
                .map(text)
                .into_iter()
                .find(|name| !name.is_empty());
            let what = if (2000..2003).contains(&number) { "drawings" } else { "a constraint" };
            puzzle
                .details
                .unread
                .push(format!("{what} of SudokuMaker's, {}", name.unwrap_or(format!("of type {number}"))));
        }
    }
    add_notes(&mut puzzle, ["name", "author", "comment"].map(|key| spec[key].as_str().unwrap_or_default()));
    Ok(puzzle)
}

fn count(value: &Value) -> Option<usize> {
    value.as_u64().map(|number| number.min(1 << 20) as usize)
}

fn grid(spec: &Value, regions: Option<&Value>, lines: Option<&Value>) -> Result<Geometry, String> {
    let size = count(&spec["size"]).unwrap_or(items(&spec["cells"]).len().isqrt());
    let mut plan = Plan::new(count(&spec["height"]).unwrap_or(size), count(&spec["width"]).unwrap_or(size));
    let least = count(&spec["minDigit"]).unwrap_or(1);
    plan.digits =
        least as i64..=count(&spec["maxDigit"]).unwrap_or((least + plan.values()).saturating_sub(1)) as i64;
    let areas = lines.map_or(&[][..], |lines| items(&lines["areas"]));
    let is_whole = |area: &Value| area["width"] == plan.width && area["height"] == plan.height;
    let corner = |area: &Value| {
        Some(Cell::new(count(&area["y"])?, count(&area["x"])?))
            .filter(|_| area["width"] == plan.values() && area["height"] == plan.values())
    };
    plan.subgrids = match lines {
        None if spec["type"] == "custom" => Subgrids::None,
        _ if areas.iter().all(is_whole) => Subgrids::Whole,
        _ if areas.len() > MAX_SIDE => return Err(format!("expected at most {MAX_SIDE} areas")),
        _ => Subgrids::At(
            areas
                .iter()
                .map(corner)
                .collect::<Option<_>>()
                .ok_or("expected square areas, with a row for each digit")?,
        ),
    };
    if let Some(regions) = regions {
        let mut names = indexmap::IndexSet::new();
        plan.regions = Regions::Map(
            items(&regions["regions"])
                .iter()
                .map(|name| Some(names.insert_full(name.as_u64()?).0.min(255) as u8))
                .collect(),
        );
    }
    Geometry::of_plan(plan)
}

/// Whether a constraint's groups of digits, as bit masks, are these.
fn has_classes(constraint: &Value, geometry: &Geometry, class_of: fn(i64) -> i64) -> bool {
    let mask =
        |class: i64| (1..=9).filter(|&digit| class_of(digit) == class).map(|digit| 1 << digit).sum::<i64>();
    let (wanted, groups) =
        (Vec::from_iter((0..3).map(mask).filter(|&mask| mask != 0)), items(&constraint["groups"]));
    geometry.digits() == (1..=9)
        && groups.len() == wanted.len()
        && wanted.iter().all(|&mask| groups.contains(&mask.into()))
}

/// The rules of the whole grid that a constraint gives, if they are just ours.
fn rules(constraint: &Value, number: u64, all: &[&Value], geometry: &Geometry) -> Option<RuleSet> {
    let with_clues =
        |number: u64| all.iter().filter(move |own| own["type"] == number && !items(&own["clues"]).is_empty());
    // Our negative rules are suspended by a dot of either colour.
    let yields_to = |other: u64, key: &str| with_clues(other).all(|own| own[key] == true);
    let negative = Vec::from_iter(items(&constraint["negative"]).iter().filter_map(Value::as_u64));
    let name = match (number, &negative[..]) {
        (15, _) if with_clues(200).chain(with_clues(201)).next().is_some() => return None,
        (16, _) if has_classes(constraint, geometry, |digit| digit % 3) => "global-mod",
        (16, _) if !has_classes(constraint, geometry, |digit| (digit - 1) / 3) => return None,
        (200, [1]) if yields_to(201, "overrideNegativeDifferences") => "non-consecutive",
        (201, [2])
            if yields_to(200, "overrideNegativeRatios")
                && items(&constraint["clues"]).iter().all(|clue| clue["value"] == 2) =>
        {
            "negative-ratio"
        }
        (202, [5, 10] | [10, 5]) => "negative-xv",
        (_, []) => GRID_RULES.iter().find(|own| own.0 == number).map_or("", |own| own.1),
        _ => return None,
    };
    Some(RuleSet::named(&[name]))
}

/// The marks of a constraint, if it is of a type that we know.
fn marks(constraint: &Value, number: u64, geometry: &Geometry) -> Option<Marks> {
    let width = geometry.side();
    let cells = |list: &Value| -> Option<Vec<usize>> {
        items(list).iter().map(|id| geometry.in_grid(count(id)? / width, count(id)? % width)).collect()
    };
    let each = |key: &str, read: &dyn Fn(&Value) -> Option<(&'static str, Draft)>| {
        items(&constraint[key]).iter().map(read).collect::<Option<Marks>>()
    };
    let lines =
        |name, value: Option<i64>, key| each(key, &|line| Some((name, Draft::new(value, cells(line)?))));
    let value = |clue: &Value| text(&clue["value"]).parse::<i64>().ok();
    match number {
        300 if constraint["slow"] == true => lines("slow-thermometer", None, "thermometers"),
        404 if constraint["singleRegionTotals"] == true => None,
        301 => each("cages", &|cage| {
            Some(("cage", Draft::new(value(cage).filter(|&total| total != 0), cells(&cage["cells"])?)))
        }),
        302 => {
            let groups: Vec<_> = items(&constraint["groups"]).iter().map(cells).collect::<Option<_>>()?;
            Some(vec![("clone", Draft::of_groups(Vec::new(), groups))])
        }
        303 => each("clues", &|clue| {
            let (corner, digits) =
                (count(&clue["corner"])?, items(&clue["digits"]).iter().filter_map(Value::as_i64).collect());
            let first = geometry
                .in_grid((corner / (width + 1)).checked_sub(1)?, (corner % (width + 1)).checked_sub(1)?)?;
            Some(("quadruple", Draft::of_groups(digits, vec![placement::square_from(first, geometry)?])))
        }),
        304 => each("cages", &|cage| {
            let numbers =
                text(&cage["value"]).chars().map(|c| c.to_digit(10).map(i64::from)).collect::<Option<_>>()?;
            Some(("look-and-say", Draft::of_groups(numbers, vec![cells(&cage["cells"])?])))
        }),
        406 if has_classes(constraint, geometry, |digit| (digit - 1) / 3) => lines("entropic", None, "lines"),
        406 if has_classes(constraint, geometry, |digit| digit % 3) => lines("modular", Some(3), "lines"),
        406 if has_classes(constraint, geometry, |digit| digit % 2) => lines("modular", Some(2), "lines"),
        408 => {
            let mut marks = Vec::new();
            for arrow in items(&constraint["bulbsWithArrows"]) {
                // There the units come first, and each shaft starts in the circle.
                let circle = Vec::from_iter(cells(&arrow["bulbCells"])?.into_iter().rev().take(5));
                for shaft in items(&arrow["arrows"]) {
                    let shaft = cells(shaft)?.into_iter().skip_while(|cell| circle.contains(cell));
                    marks.push((
                        "arrow",
                        Draft::new(Some(circle.len() as i64), circle.iter().copied().chain(shaft).collect()),
                    ));
                }
            }
            Some(marks)
        }
        _ if GRID_RULES.iter().any(|own| own.0 == number) => Some(Vec::new()),
        200..=202 => each("clues", &|clue| {
            // Each row has a number for the edge to the left of each cell, and then for the one below it.
            let (edge, name) = (count(&clue["edge"])?, EDGES.iter().find(|own| own.0 == number)?.1);
            let cell = geometry.in_grid(edge / width / 2, edge % width)?;
            let other =
                geometry.step(cell, if (edge / width).is_multiple_of(2) { (0, -1) } else { (1, 0) })?;
            Some((name, Draft::new(Some(value(clue)?), vec![cell.min(other), cell.max(other)])))
        }),
        500..=504 => {
            let name = OUTSIDE.iter().find(|own| own.0 == number)?.1;
            let clues = items(&constraint["clues"]).iter().filter(|clue| value(clue).is_some());
            clues.map(|clue| Some((name, Draft::new(value(clue), from_outside(clue, geometry)?)))).collect()
        }
        _ => match LISTS.iter().find(|own| own.0 == number)? {
            (.., "cells") if items(&constraint["cells"]).is_empty() => Some(Vec::new()),
            &(_, name, "cells") => Some(vec![(name, Draft::new(None, cells(&constraint["cells"])?))]),
            &(_, name, key) => lines(name, constraint["minDifference"].as_i64(), key),
        },
    }
}

/// The cells that a clue points along. Its place is numbered on a grid with a ring of cells round it.
fn from_outside(clue: &Value, geometry: &Geometry) -> Option<Vec<usize>> {
    let (id, width) = (count(&clue["outerCell"])? as isize, geometry.side() as isize);
    let (row, column) = (id / (width + 2) - 1, id % (width + 2) - 1);
    let steps: &[(isize, isize)] = match clue["diagonal"].as_i64() {
        Some(1) => &[(-1, 1), (1, -1)],
        Some(-1) => &[(1, 1), (-1, -1)],
        _ => &crate::geometry::SIDES,
    };
    let enter = |&(down, right): &(isize, isize)| {
        Some(geometry.ray(
            geometry.in_grid((row + down).try_into().ok()?, (column + right).try_into().ok()?)?,
            (down, right),
        ))
    };
    steps.iter().find_map(enter)
}
