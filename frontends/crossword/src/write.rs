//! Writes a crossword in each of its forms, or says what the form would lose.

use std::fmt::Write;

use quandary_puzzle::{Export, Options, Puzzle};

use crate::alphabet::fold;
use crate::exchange::{Sheet, ipuz, puz};
use crate::listing::{word_lines, words_by_length};
use crate::wording::LEFT_OUT;
use crate::{Crossword, Direction, preface};

pub(crate) const EXPORTS: &[Export] = &[
    Export::document("drawn"),
    Export::line("line"),
    Export::document("plain"),
    Export::document("slots"),
    Export::document("ipuz"),
    Export::document("puz"),
];

pub(crate) fn export(
    crossword: &Crossword,
    form: &str,
    answer: Option<&[i64]>,
    out: &mut Vec<u8>,
) -> Result<(), String> {
    let details = &crossword.details;
    match form {
        "ipuz" => ipuz::write(&Sheet::of(crossword, answer)?, out).map_err(|error| error.to_string())?,
        "puz" => puz::write(&Sheet::of(crossword, answer)?, out)?,
        _ if !details.clues.is_empty() => return Err("the clues".to_owned()),
        _ if !details.styles.is_empty() => return Err("the circles or other styles of cells".to_owned()),
        "slots" => out.extend(slot_list(crossword, answer)?.bytes()),
        "line" => out.extend(line(crossword, answer)?.bytes()),
        _ => out.extend(drawing(crossword, answer)?.bytes()),
    }
    Ok(())
}

fn all_words(crossword: &Crossword) -> Vec<String> {
    words_by_length(crossword).into_iter().flat_map(|(_, words)| words).collect()
}

fn rows(crossword: &Crossword, answer: Option<&[i64]>) -> Result<Vec<String>, String> {
    let Crossword { grid, alphabet, details, supply, .. } = crossword;
    grid.check_drawable()?;
    // With no words to fill in, the letters that came with the grid are all there is to it.
    let stored =
        |cell| details.solution.get(&cell).filter(|_| supply.is_none()).map(|l| crate::alphabet::capital(l));
    let mut rows = vec![String::new(); grid.rows];
    for (cell, place) in grid.cells() {
        let letter = |place: usize| answer.map_or(grid.givens[place], |answer| answer.get(place).copied());
        match place.map(letter) {
            Some(Some(letter)) => rows[cell.row()] += alphabet.show(letter),
            Some(None) => rows[cell.row()] += stored(cell).as_deref().unwrap_or("_"),
            None => rows[cell.row()].push(if grid.is_left_out(cell) { '?' } else { '#' }),
        }
    }
    Ok(rows)
}

fn drawing(crossword: &Crossword, answer: Option<&[i64]>) -> Result<String, String> {
    let (rows, words) = (rows(crossword, answer)?, word_lines(crossword));
    let gap = if words.is_empty() { "" } else { "\n" };
    let text = format!("{}{}\n{gap}{words}", preface::write(&crossword.details), rows.join("\n"));
    // A drawing is read by detection, which a grid that is nearly all letters can mislead.
    let copy = Crossword::read_with(text.as_bytes(), &Options::new().with_form("drawn").for_conversion());
    let folded = |rows: Vec<String>| fold(&rows.join("/")).into_owned();
    match copy.ok().and_then(|copy| self::rows(&copy, None).ok()).map(folded) == Some(folded(rows)) {
        true => Ok(text),
        false => Err("the grid's outline, since its rows would be read as words".to_owned()),
    }
}

fn line(crossword: &Crossword, answer: Option<&[i64]>) -> Result<String, String> {
    let rows = rows(crossword, answer)?;
    let line = format!(
        "{}{} {}",
        rows.join("/"),
        if rows.len() == 1 { "/" } else { "" },
        all_words(crossword).join(",")
    );
    Ok(format!("{}\n", line.trim_end()))
}

fn slot_list(crossword: &Crossword, answer: Option<&[i64]>) -> Result<String, String> {
    let (grid, words) = (&crossword.grid, all_words(crossword));
    if answer.is_some() {
        return Err("the solution".to_owned());
    } else if grid.givens.iter().any(Option::is_some) {
        return Err("the given letters".to_owned());
    } else if !grid.left_out.is_empty() {
        return Err(LEFT_OUT.to_owned());
    } else if !words.is_empty() && words.len() != grid.slots.len() {
        return Err(format!("the count of words: {} for {} slots", words.len(), grid.slots.len()));
    }
    let mut text = format!(
        "{}{} {} {}\n",
        preface::write(&crossword.details),
        grid.columns,
        grid.rows,
        grid.slots.len()
    );
    for slot in &grid.slots {
        let (column, row) = (slot.start().column(), grid.rows - 1 - slot.start().row());
        let direction = if slot.direction() == Direction::Across { 'h' } else { 'v' };
        let _ = writeln!(text, "{column} {row} {} {direction}", slot.length());
    }
    Ok(words.iter().fold(text, |text, word| text + word + "\n"))
}
