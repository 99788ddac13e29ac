//! A Sudoku that a file only draws, as SudokuPad's and Penpa's do, and the marks that its drawings stand for.
//!
//! Drawings that look alike are read together. They become marks if the file's solution obeys them all; or, where it
//! has none, if they can mean only one thing or the prose names the rule. All others are unread.

mod conventions;

use indexmap::IndexMap;
use quandary_puzzle::Colour;

use crate::Sudoku;
use crate::formats::common::notes::written_grid;
use crate::geometry::{Geometry, MAX_SIDE, Plan, Regions};
use crate::rule_set::RuleSet;
use crate::rules::common::{Draft, Filled, Mark, MarkLimit};
use crate::rules::kind_named;

/// The most lines and figures. Each is compared with the others.
pub(super) const MOST_DRAWINGS: usize = 5000;

/// Down and across, in cells from the top left corner.
pub(super) type Point = (f64, f64);
/// A row and a column.
pub(super) type Place = (i64, i64);

#[derive(Default)]
pub(super) struct Drawn {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) givens: Vec<(Place, String)>,
    pub(super) regions: Vec<Vec<Place>>,
    /// Each with its label.
    pub(super) cages: Vec<(Vec<Place>, String)>,
    pub(super) strokes: Vec<Stroke>,
    pub(super) figures: Vec<Figure>,
    /// The title, the author and the prose.
    pub(super) notes: [String; 3],
    pub(super) solution: String,
    /// The names of rules that the file states as such.
    pub(super) rules: Vec<&'static str>,
    pub(super) unread: Vec<String>,
}

pub(super) struct Stroke {
    pub(super) points: Vec<Point>,
    pub(super) colour: Option<Colour>,
    pub(super) is_arrow: bool,
}

/// A shape, a text, or both.
#[derive(Default)]
pub(super) struct Figure {
    pub(super) centre: Point,
    pub(super) size: Point,
    pub(super) is_round: bool,
    pub(super) fill: Option<Colour>,
    pub(super) text: String,
}

/// What drawings that look alike may be: a mark's heading, and the word of the prose that tells of it. With no word,
/// they are plainly that.
type Readings = &'static [(&'static str, &'static str)];
/// Drawings by how they look, each with its numbers and its cells.
type Likenesses = IndexMap<(Readings, Option<Colour>), Vec<(Vec<i64>, Vec<usize>)>>;

impl Drawn {
    pub(super) fn into_puzzle(mut self) -> Result<Sudoku, String> {
        if self.strokes.len() + self.figures.len() + self.cages.len() > MOST_DRAWINGS {
            return Err(format!("expected at most {MOST_DRAWINGS} drawings"));
        }
        let mut puzzle = Sudoku::empty(self.crop_to_regions()?);
        let geometry = puzzle.geometry.clone();
        for ((row, column), text) in std::mem::take(&mut self.givens) {
            let centre = (row as f64 + 0.5, column as f64 + 0.5);
            match cell_at(centre, &geometry)
                .zip(puzzle.symbols.value(&text, geometry.values()).filter(|&value| value > 0))
            {
                Some((index, value)) => puzzle.givens[index] = value,
                None => self.figures.push(Figure { centre, text, ..Figure::default() }),
            }
        }
        super::add_notes(&mut puzzle, self.notes.each_ref().map(String::as_str));
        puzzle.details.solution = written_grid(&puzzle, &self.solution);
        let (likenesses, mut unknown) = conventions::sort(&mut self, &geometry);
        puzzle.add_rules(&RuleSet::named(&self.rules))?;

        let words = format!("{} {}", self.notes[0], self.notes[2]).to_lowercase();
        let solution = puzzle.details.solution.clone();
        let is_full = !solution.is_empty() && solution.iter().all(|digit| geometry.digits().contains(digit));
        let (grid, mut limit) = (Filled { geometry: &geometry, digits: &solution }, MarkLimit::default());
        for ((readings, _), drawings) in likenesses {
            let as_marks = |&(heading, word): &(&str, &str)| {
                let (kind, number) = kind_named(heading).filter(|_| is_full || words.contains(word))?;
                let draft = |(numbers, cells): &(Vec<i64>, Vec<usize>)| {
                    Draft::of_groups(number.iter().chain(numbers).copied().collect(), vec![cells.clone()])
                };
                let marks: Vec<Mark> = drawings
                    .iter()
                    .map(|own| limit.mark(kind, draft(own), &geometry).ok())
                    .collect::<Option<_>>()?;
                marks
                    .iter()
                    .all(|mark| !is_full || grid.verify(mark).is_ok())
                    .then(|| (words.contains(word), marks))
            };
            let mut fitting = Vec::from_iter(readings.iter().filter_map(as_marks));
            if fitting.len() > 1 {
                fitting.retain(|&(is_named, _)| is_named);
            }
            match fitting.pop().filter(|_| fitting.is_empty()) {
                Some((_, marks)) => puzzle.marks.extend(marks),
                None => unknown += drawings.len(),
            }
        }
        self.unread.extend((unknown > 0).then(|| format!("{unknown} of the drawings")));
        puzzle.details.unread = self.unread;
        Ok(puzzle)
    }

    /// The grid that the regions cover. All that is drawn moves so that this starts at the origin.
    fn crop_to_regions(&mut self) -> Result<Geometry, String> {
        let none = "expected a Sudoku's boxes or regions, all of one size, found none";
        let (all, size) = (self.regions.concat(), self.regions.first().ok_or(none)?.len());
        let span =
            |line: fn(&Place) -> i64| Some(all.iter().map(line).min()?..all.iter().map(line).max()? + 1);
        let (rows, columns) = span(|place| place.0).zip(span(|place| place.1)).ok_or(none)?;
        let (top, left, mut plan) = (rows.start, columns.start, Plan::new(rows.count(), columns.count()));
        let is_even = self.regions.iter().all(|region| region.len() == size)
            && size >= plan.values()
            && (2..=MAX_SIDE).contains(&self.regions.len());
        if !is_even || plan.values() > MAX_SIDE || all.len() != plan.height * plan.width {
            return Err(none.to_owned());
        }
        self.regions.sort_by_cached_key(|region| region.iter().min().copied());
        let mut map = vec![None; all.len()];
        for (number, region) in self.regions.iter().enumerate() {
            region.iter().for_each(|&(row, column)| {
                map[(row - top) as usize * plan.width + (column - left) as usize] = Some(number as u8)
            });
        }
        (plan.regions, plan.digits) = (Regions::Map(map), 1..=size as i64);
        // The solution may have a character for each place round the grid too.
        let places = Vec::from_iter(self.solution.chars());
        if places.len() == self.height * self.width {
            let is_inside = |at: &usize| all.contains(&((at / self.width) as i64, (at % self.width) as i64));
            self.solution = (0..places.len()).filter(is_inside).map(|at| places[at]).collect();
        }
        let places = self
            .givens
            .iter_mut()
            .map(|given| &mut given.0)
            .chain(self.cages.iter_mut().flat_map(|cage| &mut cage.0));
        places.for_each(|place| *place = (place.0 - top, place.1 - left));
        let points = self
            .strokes
            .iter_mut()
            .flat_map(|stroke| &mut stroke.points)
            .chain(self.figures.iter_mut().map(|figure| &mut figure.centre));
        points.for_each(|point| *point = (point.0 - top as f64, point.1 - left as f64));
        Geometry::of_plan(plan)
    }
}

/// The cell that a point is in.
fn cell_at((y, x): Point, geometry: &Geometry) -> Option<usize> {
    geometry.in_grid(y as usize, x as usize).filter(|_| y >= 0.0 && x >= 0.0)
}

/// Reads `#rgb`, `#rrggbb` or either with an opacity. What cannot be seen has no colour.
pub(super) fn colour(text: &str) -> Option<Colour> {
    let digits: Vec<u8> = text
        .strip_prefix('#')?
        .chars()
        .map(|c| c.to_digit(16).map(|digit| digit as u8))
        .collect::<Option<_>>()?;
    let parts = match digits.len() {
        3 | 4 => Vec::from_iter(digits.iter().map(|digit| digit * 17)),
        6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    (parts.get(3) != Some(&0)).then(|| [parts[0], parts[1], parts[2]])
}
