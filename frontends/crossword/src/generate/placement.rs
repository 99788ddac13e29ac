//! Lays words out as one connected grid, in which they meet only where they cross.
//!
//! This is construction, not solving, so it does not go through the engine. There is no grid yet to make variables
//! of, layouts abound, and no promise rests on finding them all. So each word greedily takes its best place, and the
//! best of some seeded attempts is kept. That the puzzle has one solution is then the engine's to prove.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Instant;

use quandary_engine::{Limits, StopCause};
use quandary_puzzle::{Cell, Random};

use super::flags::Size;
use crate::grid::Grid;
use crate::{Direction, Slot};

/// How many words are placed in all the attempts at a compact layout, and ten times that while some are left over.
const EFFORT: usize = 1_000;
/// A word takes the best of at most this many places, so that a long list takes linear time.
const PLACES_COMPARED: usize = 200;
/// For the same reason, a square that has had no room for this many words in a row is set aside.
const MOST_REFUSALS: u32 = 100;
/// A crossing is worth this many rows and columns of growth.
const CROSSING_WORTH: isize = 6;

/// A row and a column. The first word starts at 0, 0.
type Point = [isize; 2];

/// Where a word lies.
#[derive(Clone, Copy)]
struct Spot {
    start: Point,
    /// The coordinate that grows along it: 0 for down, and 1 for across.
    axis: usize,
}

impl Spot {
    /// The point so many steps along the word, and to its side.
    fn at(self, along: isize, aside: isize) -> Point {
        let mut point = self.start;
        point[self.axis] += along;
        point[1 - self.axis] += aside;
        point
    }
}

struct Square {
    letter: i64,
    /// The axis on which a further word may cross here, if one may.
    free_axis: Option<usize>,
}

#[derive(Default)]
struct Layout {
    squares: HashMap<Point, Square>,
    /// For each letter, the squares that have it, oldest first, with how many words in a row each has refused.
    having: HashMap<i64, Vec<(Point, u32)>>,
    set_aside: Vec<Point>,
    /// Whether squares are no longer set aside.
    is_thorough: bool,
    /// The most rows and columns.
    room: [usize; 2],
    /// Where each word lies, with its length and its index.
    placed: Vec<(Spot, usize, usize)>,
    left_over: Vec<usize>,
    /// The top left corner and the bottom right one.
    corners: [Point; 2],
}

/// A grid with every letter given, and the slot of each word that found a place.
pub(super) fn arrange(
    words: &[Vec<i64>],
    size: Size,
    random: &mut Random,
    limits: &Limits,
) -> Result<(Grid, Vec<Option<Slot>>), StopCause> {
    // WebAssembly has no clock.
    let timeout = limits.timeout.filter(|_| !cfg!(target_family = "wasm"));
    let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let go_on = || match deadline {
        _ if limits.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled()) => Err(StopCause::Cancelled),
        Some(deadline) if Instant::now() > deadline => Err(StopCause::Timeout),
        _ => Ok(()),
    };
    let attempts = (EFFORT / words.len().max(1)).min(40);
    let room = [size.rows, size.columns];
    let mut best = Layout::attempt(words, room, 2, random, &go_on)?;
    for attempt in 1..attempts * 10 {
        if attempt >= attempts && best.left_over.is_empty() {
            break;
        }
        // Long words are best placed first, but if that leaves some over, any order is worth a try.
        let layout = Layout::attempt(words, room, if attempt < attempts { 3 } else { 30 }, random, &go_on)?;
        best = std::cmp::min_by_key(best, layout, Layout::cost);
    }
    Ok(best.grid(words.len()))
}

impl Layout {
    /// Places the words from the longest down, with their lengths blurred by up to `blur`.
    fn attempt(
        words: &[Vec<i64>],
        room: [usize; 2],
        blur: usize,
        random: &mut Random,
        go_on: &impl Fn() -> Result<(), StopCause>,
    ) -> Result<Self, StopCause> {
        let mut waiting: Vec<usize> = (0..words.len()).collect();
        random.shuffle(&mut waiting);
        let mut keyed: Vec<_> =
            waiting.iter().map(|&index| (words[index].len() + random.below(blur), index)).collect();
        keyed.sort_by_key(|&(length, _)| Reverse(length));
        let mut layout =
            Self { left_over: keyed.into_iter().map(|(_, index)| index).collect(), room, ..Self::default() };
        loop {
            waiting = std::mem::take(&mut layout.left_over);
            for &index in &waiting {
                go_on()?;
                match layout.best_spot(&words[index], random) {
                    Some(spot) => layout.place(&words[index], index, spot),
                    None => layout.left_over.push(index),
                }
            }
            if layout.left_over.len() == waiting.len() {
                if layout.set_aside.is_empty() {
                    return Ok(layout);
                }
                layout.become_thorough();
            }
        }
    }

    /// Brings back the squares that were set aside, so that a word is left over only if it fits nowhere.
    fn become_thorough(&mut self) {
        self.is_thorough = true;
        for point in self.set_aside.drain(..) {
            self.having.entry(self.squares[&point].letter).or_default().push((point, 0));
        }
    }

    fn best_spot(&mut self, word: &[i64], random: &mut Random) -> Option<Spot> {
        if !(2..=self.room[0].max(self.room[1])).contains(&word.len()) {
            return None;
        } else if self.placed.is_empty() {
            return Some(Spot { start: [0, 0], axis: usize::from(word.len() <= self.room[1]) });
        }
        let spots = (0..word.len()).flat_map(|step| self.spots_through(word, step));
        spots.max_by_key(|&(merit, _)| (merit, random.number())).map(|(_, spot)| spot)
    }

    /// The latest places, with their merits, in which the word's letter at `step` crosses another word.
    fn spots_through(&mut self, word: &[i64], step: usize) -> Vec<(isize, Spot)> {
        let mut anchors = self.having.remove(&word[step]).unwrap_or_default();
        let (mut spots, mut tried) = (Vec::new(), Vec::new());
        while spots.len() < PLACES_COMPARED.div_ceil(word.len())
            && let Some((point, refusals)) = anchors.pop()
        {
            let Some(axis) = self.squares[&point].free_axis else { continue };
            let spot = Spot { start: Spot { start: point, axis }.at(-(step as isize), 0), axis };
            let merit = self.merit(word, spot);
            spots.extend(merit.map(|merit| (merit, spot)));
            match merit {
                None if refusals >= MOST_REFUSALS && !self.is_thorough => self.set_aside.push(point),
                None => tried.push((point, refusals.saturating_add(1))),
                Some(_) => tried.push((point, 0)),
            }
        }
        anchors.extend(tried.into_iter().rev());
        self.having.insert(word[step], anchors);
        spots
    }

    /// How good a place is for a word, or `None` if the word would clash with another there, or touch one.
    fn merit(&self, word: &[i64], spot: Spot) -> Option<isize> {
        let is_taken = |along, aside| self.squares.contains_key(&spot.at(along, aside));
        if is_taken(-1, 0) || is_taken(word.len() as isize, 0) {
            return None;
        }
        let mut crossings = 0;
        for (step, &letter) in (0..).zip(word) {
            match self.squares.get(&spot.at(step, 0)) {
                Some(square) if square.letter == letter && square.free_axis == Some(spot.axis) => {
                    crossings += 1
                }
                None if !is_taken(step, -1) && !is_taken(step, 1) => {}
                _ => return None,
            }
        }
        let [rows, columns] = size(self.corners_with(spot, word.len()));
        let longer = rows.max(columns);
        (rows <= self.room[0] && columns <= self.room[1])
            .then(|| crossings * CROSSING_WORTH - (rows + columns + longer) as isize)
    }

    fn corners_with(&self, spot: Spot, length: usize) -> [Point; 2] {
        let ([near, far], end) = (self.corners, spot.at(length as isize - 1, 0));
        [[0, 1].map(|axis| near[axis].min(spot.start[axis])), [0, 1].map(|axis| far[axis].max(end[axis]))]
    }

    fn place(&mut self, word: &[i64], index: usize, spot: Spot) {
        for (step, &letter) in (0..).zip(word) {
            let point = spot.at(step, 0);
            let is_new = !self.squares.contains_key(&point);
            self.squares.insert(point, Square { letter, free_axis: is_new.then_some(1 - spot.axis) });
            self.having.entry(letter).or_default().extend(is_new.then_some((point, 0)));
        }
        self.corners = self.corners_with(spot, word.len());
        self.placed.push((spot, word.len(), index));
    }

    /// Less is better: first the words left over, then a small, square page with many crossings.
    fn cost(&self) -> (usize, usize) {
        let [rows, columns] = size(self.corners);
        (self.left_over.len(), rows + columns + rows.max(columns) + 2 * self.squares.len())
    }

    fn grid(&self, words: usize) -> (Grid, Vec<Option<Slot>>) {
        let ([top, left], [rows, columns]) = (self.corners[0], size(self.corners));
        let cell = |[row, column]: Point| Cell::new(row.abs_diff(top), column.abs_diff(left));
        let mut slots = vec![None; words];
        for &(spot, length, index) in &self.placed {
            slots[index] =
                Some(Slot::new(cell(spot.start), [Direction::Down, Direction::Across][spot.axis], length));
        }
        let letters: Vec<_> =
            self.squares.iter().map(|(&point, square)| (cell(point), square.letter)).collect();
        (Grid::new(rows, columns, slots.iter().flatten().copied().collect(), &letters, Vec::new()), slots)
    }
}

fn size([near, far]: [Point; 2]) -> [usize; 2] {
    [0, 1].map(|axis| far[axis].abs_diff(near[axis]) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_that_refused_many_long_words_still_takes_a_short_one() {
        let (mut random, mut rare) = (Random::new(1, 0), 100..);
        let mut words: Vec<Vec<i64>> =
            (0..60).map(|_| (0..9).map(|_| random.below(6) as i64).collect()).collect();
        // These can cross only at their 0, and are too many for all to find room.
        for (count, length) in [(400, 5), (10, 2)] {
            for _ in 0..count {
                let mut word: Vec<i64> = rare.by_ref().take(length).collect();
                word[length / 2] = 0;
                words.push(word);
            }
        }
        let layout = Layout::attempt(&words, [1_000; 2], 2, &mut random, &|| Ok(())).unwrap();
        assert!(layout.left_over.len() > MOST_REFUSALS as usize);
        for word in layout.left_over.iter().map(|&index| &words[index]) {
            for (&start, _) in layout.squares.iter().filter(|(_, square)| square.letter == 0) {
                let spots = [0, 1]
                    .map(|axis| Spot { start: Spot { start, axis }.at(-(word.len() as isize / 2), 0), axis });
                assert_eq!(spots.map(|spot| layout.merit(word, spot)), [None; 2], "{word:?}");
            }
        }
    }
}
