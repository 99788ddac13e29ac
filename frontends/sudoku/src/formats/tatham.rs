//! The game IDs of Solo, from Simon Tatham's collection: `3x3k:GRID,WALLS,SUMS`.

use super::common::interpret::Reading;
use crate::Sudoku;
use crate::geometry::{Geometry, check_side};
use crate::rules::common::{Draft, Mark};
use crate::rules::{cage, diagonal};
use crate::text::{Fault, end_of};

/// The number that a text starts with, and the rest.
fn number(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse().unwrap_or(usize::MAX), rest)
}

pub(super) fn read(id: &str) -> Reading<'_> {
    let Some((parameters, description)) = id.split_once(':') else {
        return Err((
            id,
            "expected a game ID with `:`, found a random seed, which only Solo can expand".to_owned(),
        ));
    };
    let (height, rest) = number(parameters);
    let (width, letters) = rest.strip_prefix('x').map_or((1, rest), number);
    let side = height.saturating_mul(width);
    check_side(side).map_err(|message| (parameters, message))?;
    let (is_jigsaw, has_diagonals, is_killer) = variants(letters)?;

    let mut fields = description.split(',');
    let mut field =
        |what: &str| fields.next().ok_or_else(|| (end_of(id), format!("expected `,` and the {what}")));
    let givens = grid(field("grid")?, side)?;
    let mut puzzle = Sudoku::empty(Geometry::Boxes { height, width });
    if is_jigsaw {
        let walls = field("regions' walls")?;
        let regions: Vec<_> = areas(walls, side)?.into_iter().map(Some).collect();
        puzzle.geometry = Geometry::of_regions(&regions).map_err(|(_, message)| (walls, message))?;
    }
    for (index, text, value) in givens {
        if value > side {
            return Err((text, format!("expected a value from 1 to {side}, found {text}")));
        }
        puzzle.givens[index] = value as u8;
    }
    puzzle.rules.extend(diagonal::BOTH.into_iter().filter(|_| has_diagonals));
    if is_killer {
        let walls = field("cages' walls")?;
        let cage_of = areas(walls, side)?;
        let mut sums = vec![None; cage_of.len()];
        for (index, text, sum) in grid(field("cages' sums")?, side)? {
            if sums[cage_of[index]].replace((text, sum)).is_some() {
                return Err((text, "expected one sum for each cage, found a second".to_owned()));
            }
        }
        for first in (0..cage_of.len()).filter(|&index| cage_of[index] == index) {
            let cells = (first..cage_of.len()).filter(|&index| cage_of[index] == first).collect();
            let sum = sums[first].map(|(_, sum)| i64::try_from(sum).unwrap_or(i64::MAX));
            let place = sums[first].map_or(walls, |(text, _)| text);
            let cage = Mark::new(&cage::KIND, Draft::new(sum, cells), &puzzle.geometry)
                .map_err(|message| (place, message))?;
            puzzle.marks.push(cage);
        }
    }
    match fields.next() {
        Some(extra) => Err((extra, format!("expected the end of a `{parameters}` ID, found another field"))),
        None => Ok(puzzle),
    }
}

/// Whether the letters say jigsaw, diagonals and killer. The others only steer Solo's generator.
fn variants(letters: &str) -> Result<(bool, bool, bool), Fault<'_>> {
    let (mut rest, mut found) = (letters, String::new());
    while let Some(letter) = rest.chars().next() {
        let after = &rest[letter.len_utf8()..];
        rest = match letter {
            'j' | 'x' | 'k' | 'a' => after,
            'r' | 'm' => number(after.trim_start_matches('d')).1,
            'd' => after.get(1..).unwrap_or_default(),
            _ => {
                return Err((&rest[..letter.len_utf8()], format!("the variant `{letter}` is not supported")));
            }
        };
        found.push(letter);
    }
    Ok((found.contains('j'), found.contains('x'), found.contains('k')))
}

/// The cells that have a number: each one's index, text and number.
fn grid(text: &str, side: usize) -> Result<Vec<(usize, &str, usize)>, Fault<'_>> {
    let (mut numbers, mut cells, mut rest) = (Vec::new(), 0, text);
    while let Some(c) = rest.chars().next().filter(|_| cells <= side * side) {
        let (place, mut after) = rest.split_at(c.len_utf8());
        match c {
            'a'..='z' => cells += usize::from(c as u8 - b'a') + 1,
            '1'..='9' => {
                let value;
                (value, after) = number(rest);
                numbers.push((cells, &rest[..rest.len() - after.len()], value));
                cells += 1;
            }
            '_' => {}
            _ => return Err((place, format!("expected a number, a letter from a to z or `_`, found `{c}`"))),
        }
        rest = after;
    }
    if cells != side * side {
        let found = if cells > side * side { "more".to_owned() } else { cells.to_string() };
        return Err((
            rest,
            format!("expected {} cells for a {side}×{side} Sudoku, found {found}", side * side),
        ));
    }
    Ok(numbers)
}

/// For each cell, the first cell of the area that the walls put it in.
fn areas(walls: &str, side: usize) -> Result<Vec<usize>, Fault<'_>> {
    let (per_direction, mut is_open) = (side * (side - 1), Vec::new());
    for (start, c) in walls.char_indices().take(2 * per_direction + 2) {
        let open = match c {
            '_' => 0,
            'a'..='z' => usize::from(c as u8 - b'a') + 1,
            _ => {
                return Err((
                    &walls[start..][..c.len_utf8()],
                    format!("expected a letter or `_`, found `{c}`"),
                ));
            }
        };
        is_open.extend(std::iter::repeat_n(true, open).chain((c != 'z').then_some(false)));
    }
    if is_open.pop() != Some(false) || is_open.len() != 2 * per_direction {
        let message = format!("expected walls for {} edges, found {}", 2 * per_direction, is_open.len());
        return Err((walls, message));
    }
    let mut parent: Vec<usize> = (0..side * side).collect();
    let root = |parent: &[usize], cell| {
        std::iter::successors(Some(cell), |&cell| Some(parent[cell]).filter(|&next| next != cell))
            .last()
            .unwrap_or(cell)
    };
    for edge in (0..is_open.len()).filter(|&edge| is_open[edge]) {
        let (line, step) = (edge % per_direction / (side - 1), edge % (side - 1));
        let (cell, distance) =
            if edge < per_direction { (line * side + step, 1) } else { (step * side + line, side) };
        let (a, b) = (root(&parent, cell), root(&parent, cell + distance));
        parent[a.max(b)] = a.min(b);
    }
    Ok((0..side * side).map(|cell| root(&parent, cell)).collect())
}
