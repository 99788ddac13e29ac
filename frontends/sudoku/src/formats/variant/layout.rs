//! The headings of a grid that is not a plain square: `size`, `digits`, `subgrids`, `variables` and unknown `regions`.

use indexmap::IndexSet;

use super::sections::{lines, one_line, rows_in};
use crate::Sudoku;
use crate::flags::Stated;
use crate::formats::common::headings::{GRID, Section};
use crate::formats::common::layout_rows::{cells_in, fill};
use crate::geometry::{Geometry, Layer, MAX_SIDE, Plan, Regions, Subgrids, row_and_column};
use crate::rules::own::notation::words;
use crate::text::Fault;
use crate::text::cells::Cells;
use quandary_puzzle::Cell;

/// Finds the body of the only section of a name.
pub(super) type Only<'s, 'a> = &'s dyn Fn(&str) -> Result<Option<&'a str>, Fault<'a>>;

const NONE: &str = "none";
const UNKNOWN: &str = "unknown";

fn starts_with(body: &str, word: &str) -> bool {
    words(body).next().is_some_and(|first| first.eq_ignore_ascii_case(word))
}

/// Whether a puzzle has any of these headings.
pub(super) fn is_stated(sections: &[Section<'_>]) -> bool {
    sections.iter().any(|section| {
        ["size", "digits", "subgrids", "variables"].iter().any(|name| section.is(name))
            || section.is("box") && starts_with(section.body, NONE)
            || section.is("regions") && starts_with(section.body, UNKNOWN)
    })
}

/// Two numbers with one of some signs between them.
fn pair<'a>(text: &'a str, signs: &[char], example: &str) -> Result<(usize, usize), Fault<'a>> {
    let number = |word: &str| word.trim().parse::<u8>().ok().map(usize::from);
    let numbers = text.split_once(signs).and_then(|(first, second)| number(first).zip(number(second)));
    numbers.ok_or_else(|| (text, format!("expected {example}, found `{text}`")))
}

fn size(text: &str) -> Result<(usize, usize), Fault<'_>> {
    pair(text, &['x', 'X', '×'], "up to 100 rows and columns, such as 6x8")
}

fn digits(text: &str) -> Result<std::ops::RangeInclusive<i64>, Fault<'_>> {
    pair(text, &['-', '–'], "the least and the greatest digit, such as 0-8")
        .map(|(least, greatest)| least as i64..=greatest as i64)
}

/// The puzzle with its grid and its givens.
pub(super) fn read<'a>(
    text: &'a str,
    sections: &[Section<'a>],
    only: Only<'_, 'a>,
    stated: &Stated,
) -> Result<Sudoku, Fault<'a>> {
    if !crate::modern::IS_ON {
        return Err((text, crate::modern::refusal("a grid that is no plain square")));
    }
    let rows = Vec::from_iter(only(GRID)?.into_iter().flat_map(rows_in).take(3 * MAX_SIDE));
    let subgrids = only("subgrids")?;
    let is_samurai = subgrids.is_some_and(|body| starts_with(body, "samurai"));
    let mut plan = match only("size")?.map(one_line).map(size).transpose()? {
        _ if is_samurai => Plan::samurai(),
        Some((height, width)) => Plan::new(height, width),
        None => {
            let rows = Vec::from_iter(rows.iter().filter(|row| !crate::text::frame::is_border(row)));
            let side = if let [row] = rows[..] { Cells::of(row).len().isqrt() } else { rows.len() };
            let of_boxes = only("box")?.and_then(|shape| size(one_line(shape)).ok()).map(|(a, b)| a * b);
            let side = Some(side).filter(|&side| side > 0).or(of_boxes).or(stated.side()).unwrap_or(9);
            Plan::new(side, side)
        }
    };
    if let Some(body) = subgrids.filter(|_| !is_samurai) {
        let corner = |name| {
            row_and_column(name).and_then(|(row, column)| {
                Some(Cell::new(row.checked_sub(1)?.min(MAX_SIDE), column.checked_sub(1)?.min(MAX_SIDE)))
            })
        };
        let corners: Option<IndexSet<Cell>> = words(body).take(MAX_SIDE + 1).map(corner).collect();
        (plan.subgrids, plan.digits) = match corners.filter(|corners| (1..=MAX_SIDE).contains(&corners.len()))
        {
            Some(corners) => (Subgrids::At(corners.into_iter().collect()), 1..=9),
            None if starts_with(body, NONE) => (Subgrids::None, plan.digits),
            None => {
                return Err((
                    body.trim(),
                    "expected `samurai`, `none`, or the top left cells of up to 100 subgrids".to_owned(),
                ));
            }
        };
    }
    plan.digits = only("digits")?.map(one_line).map(digits).transpose()?.unwrap_or(plan.digits);
    plan.regions = regions(&plan, only, stated, text)?;
    for section in sections.iter().filter(|section| section.is("variables")).take(MAX_SIDE + 1) {
        plan.layers.push(layer(section, &plan)?);
    }
    let mut puzzle = Sudoku::empty(Geometry::of_plan(plan).map_err(|message| (text.trim(), message))?);
    if rows.is_empty() {
        puzzle.symbols = stated
            .symbols
            .clone()
            .filter(|symbols| symbols.count() == Some(puzzle.geometry.values()))
            .unwrap_or(puzzle.symbols);
    } else {
        fill(&mut puzzle, &rows, rows[rows.len() - 1], stated)?;
    }
    Ok(puzzle)
}

fn regions<'a>(
    plan: &Plan,
    only: Only<'_, 'a>,
    stated: &Stated,
    text: &'a str,
) -> Result<Regions, Fault<'a>> {
    let usual =
        if matches!(plan.subgrids, Subgrids::At(_)) { plan.values() } else { plan.height.max(plan.width) };
    let of_shape = |(height, width): (usize, usize)| {
        if height.min(width) <= 1 { Regions::None } else { Regions::Boxes { height, width } }
    };
    Ok(match (only("box")?.map(one_line), only("regions")?) {
        (Some(shape), Some(_)) => return Err((shape, "expected `box:` or `regions:`, found both".to_owned())),
        (Some(shape), None) if starts_with(shape, NONE) => Regions::None,
        (Some(shape), None) => of_shape(size(shape)?),
        (None, Some(body)) if starts_with(body, UNKNOWN) => match Vec::from_iter(words(body).take(3))[1..] {
            [] => Regions::Unknown(usual),
            [size] if size.parse::<u8>().is_ok() => Regions::Unknown(size.parse().unwrap_or(0)),
            _ => return Err((body.trim(), "expected `unknown`, and perhaps the size of a region".to_owned())),
        },
        (None, Some(map)) => {
            let (mut names, mut regions) = (IndexSet::new(), Vec::new());
            for row in lines(map).take(MAX_SIDE + 1) {
                let cells = cells_in(row, &[plan.width]);
                if cells.len() != plan.width {
                    return Err(cells.miscount(row, plan.width, "in this row of the map"));
                }
                regions.extend(cells.texts.into_iter().map(|name| (name != ".").then(|| names.insert_full(name).0 as u8)));
            }
            if names.len() > 256 {
                return Err((map.trim(), "expected at most 256 regions".to_owned()));
            }
            Regions::Map(regions)
        }
        (None, None) => match stated.geometry.as_ref().and_then(Geometry::box_shape) {
            Some(shape) => of_shape(shape),
            None if plan.subgrids == Subgrids::None => Regions::None,
            None => Some(plan.boxes_of(usual)).filter(|boxes| *boxes != Regions::None).ok_or_else(|| {
                (text.trim(), format!("no boxes of {usual} cells tile this grid; expected `box: none`, other boxes or `regions:`"))
            })?,
        },
    })
}

/// Reads `variables shade: 9x9 1-2`: a count, or rows and columns, and perhaps the digits that they can have.
fn layer<'a>(section: &Section<'a>, plan: &Plan) -> Result<Layer, Fault<'a>> {
    let mut words = words(section.body);
    let first = words.next().unwrap_or(section.body.trim());
    let (count, width) = match first.parse() {
        Ok(count) => (count, None),
        Err(_) => size(first).map(|(rows, width)| (rows * width, Some(width)))?,
    };
    let digits = words.next().map_or(Ok(plan.digits.clone()), digits)?;
    match words.next() {
        Some(word) => Err((word, format!("expected nothing after the variables' digits, found `{word}`"))),
        None => Ok(Layer { name: section.number.to_lowercase(), count, width, digits }),
    }
}

/// The headings of a plan, but for its boxes or its map of regions.
pub(super) fn write(plan: &Plan, out: &mut String) {
    let range = |digits: &std::ops::RangeInclusive<i64>| format!("{}-{}", digits.start(), digits.end());
    *out += &format!("size: {}x{}\ndigits: {}\n", plan.height, plan.width, range(&plan.digits));
    match &plan.subgrids {
        Subgrids::Whole => {}
        Subgrids::None => *out += "subgrids: none\n",
        Subgrids::At(corners) => {
            *out += &format!("subgrids: {}\n", Vec::from_iter(corners.iter().map(Cell::to_string)).join(" "))
        }
    }
    match plan.regions {
        Regions::None => *out += "box: none\n",
        Regions::Unknown(size) => *out += &format!("regions: {UNKNOWN} {size}\n"),
        _ => {}
    }
    for Layer { name, count, width, digits } in &plan.layers {
        let size = width.map_or(count.to_string(), |width| format!("{}x{width}", count / width));
        *out += &format!("variables {name}: {size} {}\n", range(digits));
    }
}
