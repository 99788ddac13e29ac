//! Writes a crossword in each of its forms, or says what the form would lose.

use std::borrow::Cow;
use std::fmt::Write;

use quandary_puzzle::{Cell, Export, Options, Puzzle};

use crate::alphabet::{capital, fold, graphemes};
use crate::exchange::{Sheet, ipuz, puz};
use crate::listing::{word_lines, words_by_length};
use crate::outline::Outline;
use crate::wording::{BARS, CODES, LEFT_OUT, TIES};
use crate::{Crossword, Direction, preface};

pub(crate) const EXPORTS: &[Export] = &[
    Export::document("drawn"),
    Export::line("line"),
    Export::document("plain"),
    Export::document("slots"),
    Export::document("ipuz"),
    Export::document("puz"),
    Export::report("report"),
];

pub(crate) fn export(
    crossword: &Crossword,
    form: &str,
    answer: Option<&[i64]>,
    out: &mut Vec<u8>,
) -> Result<(), String> {
    let crossword = &*without_stale_clues(crossword, answer);
    let details = &crossword.details;
    match form {
        "ipuz" => ipuz::write(&Sheet::of(crossword, answer)?, out).map_err(|error| error.to_string())?,
        "puz" => puz::write(&Sheet::of(crossword, answer)?, out)?,
        "report" => out.extend(crate::report::text(crossword, answer).bytes()),
        _ if !details.clues.is_empty() => return Err("the clues".to_owned()),
        _ if !details.styles.is_empty() => return Err("the circles or other styles of cells".to_owned()),
        "slots" => out.extend(slot_list(crossword, answer)?.bytes()),
        "line" => out.extend(line(crossword, answer)?.bytes()),
        _ => out.extend(drawing(crossword, answer)?.bytes()),
    }
    Ok(())
}

/// A clue goes with the word that it was written for.
fn without_stale_clues<'a>(crossword: &'a Crossword, answer: Option<&[i64]>) -> Cow<'a, Crossword> {
    let Crossword { grid, alphabet, details, .. } = crossword;
    let is_changed = |cell| {
        let value = grid
            .place(cell)
            .and_then(|place| answer.map_or(grid.givens[place], |answer| answer.get(place).copied()));
        let (stored, now) = (details.solution.get(&cell), value.map(|value| alphabet.folded(value)));
        details.earlier_letters.get(&cell).or(stored).is_some_and(|old| now.as_ref().or(stored) != Some(old))
    };
    let mut kept = Cow::Borrowed(crossword);
    for slot in
        grid.slots.iter().filter(|&&slot| !details.clue(slot).is_empty() && slot.cells().any(is_changed))
    {
        kept.to_mut().details.clues.remove(&(slot.start(), slot.direction()));
        kept.to_mut().details.ipuz.clues.clear();
    }
    kept
}

/// A solved grid with its bars, if it has any.
pub(crate) fn barred(crossword: &Crossword, answer: &[i64]) -> Option<String> {
    let outline = Some(crossword.grid.outline()).filter(|outline| !outline.bars.is_empty())?;
    Some(lattice(&squares(crossword, Some(answer)).ok()?, &outline))
}

fn all_words(crossword: &Crossword) -> Vec<String> {
    words_by_length(crossword).into_iter().flat_map(|(_, words)| words).collect()
}

/// What stands in each cell, row by row.
fn squares(crossword: &Crossword, answer: Option<&[i64]>) -> Result<Vec<Vec<String>>, String> {
    let Crossword { grid, alphabet, details, supply, .. } = crossword;
    grid.check_drawable()?;
    // With no words to fill in, the letters that came with the grid are all there is to it.
    let stored =
        |cell| details.solution.get(&cell).filter(|_| supply.is_none()).map(|letter| capital(letter));
    let mut rows = vec![Vec::new(); grid.rows];
    for (cell, place) in grid.cells() {
        let letter = |place: usize| answer.map_or(grid.givens[place], |answer| answer.get(place).copied());
        rows[cell.row()].push(match place.map(letter) {
            Some(Some(letter)) => alphabet.in_row(letter).into_owned(),
            Some(None) => stored(cell).unwrap_or("_".to_owned()),
            None => (if grid.is_left_out(cell) { "?" } else { "#" }).to_owned(),
        });
    }
    Ok(rows)
}

fn rows(crossword: &Crossword, answer: Option<&[i64]>) -> Result<Vec<String>, String> {
    Ok(squares(crossword, answer)?.iter().map(|row| row.concat()).collect())
}

/// A barred grid, with a line between its rows.
fn lattice(squares: &[Vec<String>], Outline { bars, columns, .. }: &Outline) -> String {
    let width = squares.iter().flatten().map(|square| graphemes(square).count()).max().unwrap_or(1);
    let rule = |is_barred: &dyn Fn(usize) -> bool| {
        let edge = |column| (if is_barred(column) { "-" } else { " " }).repeat(width + 2) + "+";
        format!("+{}\n", String::from_iter((0..*columns).map(edge)))
    };
    let mut text = rule(&|_| true);
    for (row, own) in squares.iter().enumerate() {
        let has_bar = |column, direction| bars.contains(&(Cell::new(row, column), direction));
        text.push('|');
        for (column, square) in own.iter().enumerate() {
            let edge = if has_bar(column, Direction::Across) || column + 1 == *columns { '|' } else { ' ' };
            let _ = write!(text, " {square}{} {edge}", " ".repeat(width - graphemes(square).count()));
        }
        text +=
            &format!("\n{}", rule(&|column| has_bar(column, Direction::Down) || row + 1 == squares.len()));
    }
    text
}

/// A codeword's numbers, and under them the letters that are known.
fn codeword(crossword: &Crossword, answer: Option<&[i64]>) -> Result<String, String> {
    let Crossword { grid, alphabet, .. } = crossword;
    if !all_words(crossword).is_empty() {
        return Err("the words of a codeword".to_owned());
    } else if !grid.outline().bars.is_empty() {
        return Err(BARS.to_owned());
    }
    let square = |(cell, _)| grid.ties.codes.get(&cell).map_or("##".to_owned(), |code| format!("{code:02}"));
    let squares = Vec::from_iter(grid.cells().map(square));
    let rows = String::from_iter(squares.chunks(grid.columns).map(|row| row.join(" ") + "\n"));
    let starter = |(code, cell)| {
        let place = grid.place(cell)?;
        let letter = answer.map_or(grid.givens[place], |answer| answer.get(place).copied())?;
        Some(format!("{code}={}", alphabet.show(letter)))
    };
    let starters = Vec::from_iter(grid.ties.first_of_each_code().into_iter().filter_map(starter)).join(" ");
    let text = format!("{}{rows}\n{starters}", preface::write(crossword));
    Ok(format!("{}\n", text.trim_end()))
}

fn drawing(crossword: &Crossword, answer: Option<&[i64]>) -> Result<String, String> {
    if crossword.grid.ties.is_codeword() {
        return codeword(crossword, answer);
    }
    let (rows, words, outline) = (rows(crossword, answer)?, word_lines(crossword), crossword.grid.outline());
    let grid = if outline.bars.is_empty() {
        rows.join("\n") + "\n"
    } else {
        lattice(&squares(crossword, answer)?, &outline)
    };
    let gap = if words.is_empty() { "" } else { "\n" };
    let text = format!("{}{grid}{gap}{words}", preface::write(crossword));
    // A drawing is read by detection, which a grid that is nearly all letters can mislead.
    let copy = Crossword::read_with(text.as_bytes(), &Options::new().with_form("drawn").for_conversion());
    let folded = |rows: Vec<String>| fold(&rows.join("/")).into_owned();
    match copy.ok().and_then(|copy| self::rows(&copy, None).ok()).map(folded) == Some(folded(rows)) {
        true => Ok(text),
        false => Err("the grid's outline, since its rows would be read as words".to_owned()),
    }
}

fn line(crossword: &Crossword, answer: Option<&[i64]>) -> Result<String, String> {
    let (rows, grid) = (rows(crossword, answer)?, &crossword.grid);
    let lost = [
        (!grid.outline().bars.is_empty(), BARS),
        (grid.ties.is_codeword(), CODES),
        (!grid.ties.groups.is_empty(), TIES),
    ];
    if let Some((_, what)) = lost.into_iter().find(|(is_there, _)| *is_there) {
        return Err(what.to_owned());
    }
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
    } else if grid.ties.is_codeword() {
        return Err(CODES.to_owned());
    } else if grid.givens.iter().any(Option::is_some) {
        return Err("the given letters".to_owned());
    } else if !grid.left_out.is_empty() {
        return Err(LEFT_OUT.to_owned());
    } else if !words.is_empty() && words.len() != grid.slots.len() {
        return Err(format!("the count of words: {} for {} slots", words.len(), grid.slots.len()));
    }
    let mut text =
        format!("{}{} {} {}\n", preface::write(crossword), grid.columns, grid.rows, grid.slots.len());
    for slot in &grid.slots {
        let (column, row) = (slot.start().column(), grid.rows - 1 - slot.start().row());
        let direction = if slot.direction() == Direction::Across { 'h' } else { 'v' };
        let _ = writeln!(text, "{column} {row} {} {direction}", slot.length());
    }
    Ok(words.iter().fold(text, |text, word| text + word + "\n"))
}
