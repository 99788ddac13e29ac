//! Reads a barred grid, which is drawn with a line between its rows:
//!
//! ```text
//! +---+---+---+
//! | C   _ | _ |
//! +   +---+   +
//! ```

use quandary_puzzle::{Cell, Fit, Options};

use super::drawn::{has_flags, is_a_title};
use super::marks::{BLOCKS, LEFT_OUT, OPEN};
use super::reading::letters_in;
use super::{Draft, Fault, MAX_SIDE, NO_SLOTS, content, text_after, text_before, words_of};
use crate::alphabet::graphemes;
use crate::outline::Outline;
use crate::slot::count_letters;
use crate::wording::quoted;
use crate::{Direction, preface};

fn is_rule(line: &str) -> bool {
    line.trim_start().starts_with('+') && line.chars().all(|mark| "+- ".contains(mark))
}

/// The lines from the top border to the last rule, in which rules and rows take turns.
fn find(text: &str) -> Option<Vec<&str>> {
    let is_top = |line: &&str| {
        is_rule(line) && line.trim().len() > 2 && !line.trim().contains(' ') && !line.contains("++")
    };
    let is_row = |line: &str| line.trim_start().starts_with('|');
    let lines = text.lines().skip_while(|line| !is_top(line)).take(2 * MAX_SIDE + 3);
    let lines = Vec::from_iter(lines.take_while(|line| is_rule(line) || is_row(line)));
    let takes_turns = lines.iter().enumerate().all(|(at, line)| is_row(line) == (at % 2 == 1));
    (takes_turns && lines.len() > 2 && lines.len() % 2 == 1).then_some(lines)
}

/// A jigsaw Sudoku is drawn in the same way.
pub(super) fn fit(head: &str, options: &Options) -> Option<Fit> {
    let lines = find(head)?;
    let has = |is_it: fn(char) -> bool| lines.iter().any(|line| line.contains(is_it));
    let has_words = content(text_after(head, lines[lines.len() - 1])).next().is_some();
    Some(match has(|c| c.is_ascii_digit()) {
        _ if has_flags(options) => Fit::Likely,
        false if has_words || has(|c| c == '_' || c == '#' || c.is_alphabetic()) => Fit::Likely,
        _ => Fit::Possible,
    })
}

pub(super) fn read<'a>(text: &'a str, options: &'a Options) -> Option<Result<Draft<'a>, Fault<'a>>> {
    let lines = find(text)?;
    Some(grid(&lines).and_then(|mut draft| {
        let (above, below) = (text_before(text, lines[0]), text_after(text, lines[lines.len() - 1]));
        let is_list_above = content(below).next().is_none() && !is_a_title(above);
        draft.list = words_of(if is_list_above { above } else { below }, &draft.slots, options)?;
        Ok(Draft { details: preface::read(if is_list_above { "" } else { above }), ..draft })
    }))
}

fn grid<'a>(lines: &[&'a str]) -> Result<Draft<'a>, Fault<'a>> {
    let corners = Vec::from_iter(lines[0].match_indices('+').map(|(at, _)| at));
    let (rows, columns) = (lines.len() / 2, corners.len() - 1);
    if rows.max(columns) > MAX_SIDE {
        return Err(Fault::new(lines[0], "the grid is over the limit of 1,000 rows and columns"));
    }
    let (mut outline, mut draft) = (Outline::new(rows, columns, Default::default()), Draft::default());
    for (row, pair) in lines[1..].chunks(2).enumerate() {
        let (line, marks) = (pair[0].trim_end(), Vec::from_iter(graphemes(pair[0].trim_end())));
        if marks.len() != corners[columns] + 1 || marks[corners[columns]] != "|" || marks[corners[0]] != "|" {
            return Err(Fault::new(line, "expected a row with a `|` under each end of the grid's top line"));
        }
        for (column, ends) in corners.windows(2).enumerate() {
            let (cell, edge) = (Cell::new(row, column), marks[ends[1]]);
            if edge != "|" && edge != " " {
                return Err(Fault::new(
                    edge,
                    format!("expected `|` or a space under a `+`, found {}", quoted(edge)),
                ));
            }
            let square = text_before(text_after(line, marks[ends[0]]), edge).trim();
            let is = |marks: &[char]| square.chars().all(|mark| marks.contains(&mark));
            outline.open.push(square.is_empty() || !is(&BLOCKS));
            if square == LEFT_OUT.to_string() {
                draft.left_out.push(cell);
            } else if !is(&OPEN) && !is(&BLOCKS) {
                let message =
                    format!("expected a letter, a rebus in brackets, `_` or `#`, found {}", quoted(square));
                let letters = letters_in(square).ok().flatten().ok_or_else(|| Fault::new(square, message))?;
                draft.givens.push((cell, letters));
            }
            let is_underlined = pair[1]
                .get(ends[0]..)
                .is_some_and(|rest| rest.chars().take(ends[1] - ends[0]).any(|c| c == '-'));
            outline.bars.extend((edge == "|").then_some((cell, Direction::Across)));
            outline.bars.extend(is_underlined.then_some((cell, Direction::Down)));
        }
    }
    // Where every edge is ruled, the lines are only those of a table.
    if outline.slots().is_empty() {
        outline.bars.clear();
    }
    (draft.rows, draft.columns, draft.slots) = (rows, columns, outline.slots());
    count_letters(&mut draft.slots, &draft.givens);
    if draft.slots.is_empty() { Err(Fault::new(lines[0], NO_SLOTS)) } else { Ok(draft) }
}
