//! The `array` form: grids as source code writes them and as NumPy prints them, in any kind of brackets.

use std::ops::Range;

use quandary_puzzle::{Fit, Form, Options};

use super::common::interpret::{Reading, interpret};
use super::common::notes::{names_a_rule, names_an_answer};
use super::{json, triples};
use crate::flags::Stated;
use crate::geometry::{MAX_SIDE, MIN_SIDE, SHORTEST_GRID, check_side};
use crate::text::cells::{Cells, TOO_MANY, whole};
use crate::text::{Fault, as_ascii, counterpart, has_digit};

pub(super) const ARRAY: Form = Form::whole("array").with_parts(places).recognised_by(fit);

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
const MAX_DEPTH: usize = 128;
/// What programs write for a cell with no value.
const NOTHING: [&str; 7] = ["none", "null", "nil", "nan", "na", "undefined", "nothing"];

/// A grid in a text: all of it, brackets included, and what stands inside the brackets of each row. A flat list
/// is one row.
struct Grid<'a> {
    whole: &'a str,
    rows: Vec<&'a str>,
}

/// The text with spaces in place of comments.
fn without_comments(text: &str) -> String {
    let mut code = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let starts = |(at, _): &(usize, &str)| {
            !line[..*at].ends_with(['\'', '"', '#']) && !line[at + 1..].starts_with(['\'', '"', ','])
        };
        let start = [line.match_indices('#').find(starts), line.match_indices("//").next()]
            .into_iter()
            .flatten()
            .min();
        let (kept, comment) = line.split_at(start.map_or(line.len(), |(at, _)| at));
        code += kept;
        code.extend(comment.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    code
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    let has_commas = list.contains(',');
    let is_gap = move |c: char| c == ';' || if has_commas { c == ',' } else { c.is_whitespace() };
    list.split(is_gap).map(str::trim).filter(|item| !item.is_empty()).take(TOO_MANY).map(|item| {
        let cell = item.trim_matches(['\'', '"']).trim();
        // NumPy prints 5.0 as `5.`.
        let number = cell
            .strip_suffix('.')
            .filter(|number| number.ends_with(|c: char| c.is_ascii_digit()) && number.len() < 4);
        if NOTHING.iter().any(|word| cell.eq_ignore_ascii_case(word)) {
            &cell[..0]
        } else {
            number.unwrap_or(whole(cell))
        }
    })
}

/// Whether a list with no list in it holds a whole grid: every cell, or a string for each row.
fn is_flat_grid(list: &str) -> bool {
    let (count, first) = (items(list).count(), items(list).next().unwrap_or_default());
    count >= SHORTEST_GRID && count.isqrt().pow(2) == count || count >= MIN_SIDE && first.len() == count
}

/// The grids in some code. One that is named as a solution is left out, unless all are.
fn grids(code: &str) -> Result<Vec<Grid<'_>>, Fault<'_>> {
    // For each open bracket: where it is, how many grids came before it, and the plain lists right inside it.
    let mut open: Vec<(usize, usize, Option<Vec<&str>>)> = Vec::new();
    let (mut found, mut statement, mut is_answer) = (Vec::new(), 0, false);
    for (at, bracket) in code.match_indices(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        if bracket.starts_with(OPENING) {
            match open.last_mut() {
                Some((.., lists)) => drop(lists.get_or_insert_default()),
                None => {
                    let lead = code[statement..at].trim();
                    if names_a_rule(lead) {
                        return Err((
                            lead,
                            "this may name a rule, which only f-puzzles, ipuz and `variant` hold".to_owned(),
                        ));
                    }
                    is_answer = names_an_answer(lead) || is_answer && !code[statement..at].contains('\n');
                }
            }
            if open.len() == MAX_DEPTH {
                return Err((bracket, format!("expected nesting of at most {MAX_DEPTH} levels")));
            }
            open.push((at, found.len(), None));
            continue;
        }
        let (start, before, lists) =
            open.pop().ok_or((bracket, "expected an opening bracket for this one".to_owned()))?;
        let (whole, inside) = (&code[start..=at], &code[start + 1..at]);
        statement = at + 1;
        match lists {
            None if inside.contains(':') => {
                return Err((inside, "expected cells, found keys; JSON may have those".to_owned()));
            }
            None => {
                found.extend(is_flat_grid(inside).then(|| (Grid { whole, rows: vec![inside] }, is_answer)));
                let is_a_row = items(inside).nth(2).is_some();
                let outer = open.last_mut().and_then(|(.., lists)| lists.as_mut());
                outer
                    .filter(|lists| is_a_row && lists.len() <= MAX_SIDE)
                    .into_iter()
                    .for_each(|lists| lists.push(inside));
            }
            // Sixteen lists of sixteen cells are one grid; lists of 81 are one each.
            Some(rows)
                if rows.len() >= 3 && (found.len() == before || items(rows[0]).count() == rows.len()) =>
            {
                found.truncate(before);
                found.push((Grid { whole, rows }, is_answer));
            }
            Some(_) if found.len() > before && inside.contains(':') => {
                return Err((whole, "expected lists of cells, found keys; JSON may have those".to_owned()));
            }
            Some(_) => {}
        }
    }
    if let Some(&(start, ..)) = open.first() {
        return Err((&code[start..=start], "expected a closing bracket for this one".to_owned()));
    }
    let only_answers = found.iter().all(|&(_, is_answer)| is_answer);
    Ok(found.into_iter().filter(|&(_, is_answer)| is_answer == only_answers).map(|(grid, _)| grid).collect())
}

fn places(document: &[u8]) -> Vec<Range<usize>> {
    let code = without_comments(&as_ascii(document));
    let start_of = |grid: &Grid<'_>| grid.whole.as_ptr().addr() - code.as_ptr().addr();
    let grids = grids(&code).unwrap_or_default();
    grids.iter().map(|grid| start_of(grid)..start_of(grid) + grid.whole.len()).collect()
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let code = without_comments(text);
    read_code(&code, stated).map_err(|(place, message)| (counterpart(place, &code, text, str::len), message))
}

fn read_code<'a>(code: &'a str, stated: &Stated) -> Reading<'a> {
    let found = grids(code)?;
    let Grid { whole, rows } =
        found.first().ok_or((code, "expected a grid in brackets, found none".to_owned()))?;
    let mut rows: Vec<(&str, Cells<'_>)> =
        rows.iter().map(|&row| (row, Cells { texts: items(row).collect(), packed: false })).collect();
    if let [(_, list)] = &rows[..] {
        if list.texts[0].len() != list.len() {
            return interpret(whole, list, stated);
        }
        rows = list.texts.iter().map(|&row| (row, Cells::packed(row))).collect();
    }
    check_side(rows.len()).map_err(|message| (*whole, message))?;
    if let Some((row, cells)) = rows.iter().find(|(_, cells)| cells.len() != rows.len()) {
        return Err(cells.miscount(row, rows.len(), "in this row, one for each row"));
    }
    let packed = rows[0].1.packed;
    interpret(
        whole,
        &Cells { texts: rows.into_iter().flat_map(|(_, cells)| cells.texts).collect(), packed },
        stated,
    )
}

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    // The brackets round the givens of a drawing hold one symbol each.
    let starts_a_list =
        |rest: &str| rest.split(CLOSING).next().is_some_and(|list| items(list).nth(2).is_some());
    if !head.split(OPENING).skip(1).take(200).any(starts_a_list)
        || json::is_at_start(head)
        || triples::fit(head, options) > Fit::No
    {
        return Fit::No;
    }
    // The head may end in the middle of an outer list, so only as much is tried as makes one grid.
    let code = without_comments(head);
    let is_a_sudoku =
        |grid: &&Grid<'_>| has_digit(grid.whole) && read_code(grid.whole, &Stated::by(options)).is_ok();
    let closed = code.clone()
        + &"]".repeat(code.matches(OPENING).count().saturating_sub(code.matches(CLOSING).count()));
    match grids(&closed).as_deref() {
        Ok([first, ..]) if is_a_sudoku(&first) => Fit::Certain,
        Ok([first, ..]) if has_digit(first.whole) => Fit::Likely,
        Err(_) if has_digit(&code) && code.matches(CLOSING).count() >= MIN_SIDE && code.contains('=') => {
            Fit::Possible
        }
        _ => Fit::No,
    }
}
