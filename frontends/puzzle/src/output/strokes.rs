//! Lines, cages and shapes as the characters that a terminal has for them.

use std::collections::BTreeMap;

use crate::{Board, Cell, Ink, Place, Shape};

/// How a line passes between two cells: down, across, falling or rising.
const LINES: [&str; 4] = ["║", "═", "╲", "╱"];
/// The last step of an arrow, by its way down and then across.
const HEADS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "·", "→"], ["↙", "↓", "↘"]];

#[derive(Default)]
pub(super) struct Strokes {
    /// What stands between cells, and its style.
    pub between: BTreeMap<Place, (&'static str, &'static str)>,
    /// What stands to either side of a cell's value.
    pub brackets: BTreeMap<Cell, [&'static str; 2]>,
    /// The background of each tinted cell.
    pub tints: BTreeMap<Cell, &'static str>,
    cage_of: BTreeMap<Place, Vec<usize>>,
}

/// The styles of a line and of a tint.
fn styles(ink: Ink) -> [&'static str; 2] {
    match ink {
        Ink::Grey | Ink::Silver => ["1;38;5;245", "48;5;252"],
        Ink::Blue | Ink::Azure => ["1;38;5;39", "48;5;153"],
        Ink::Green => ["1;38;5;34", "48;5;157"],
        Ink::Purple | Ink::Lavender => ["1;38;5;135", "48;5;183"],
        Ink::Orange | Ink::Peach | Ink::Brown => ["1;38;5;208", "48;5;223"],
        Ink::Teal => ["1;38;5;37", "48;5;159"],
        Ink::Yellow => ["1;38;5;178", "48;5;229"],
        Ink::Red => ["1;38;5;203", "48;5;217"],
    }
}

/// The places from one to another along a row, a column or a diagonal, without the first, each with its step.
fn way(from: Place, to: Place) -> impl Iterator<Item = (Place, isize, isize)> {
    let (down, across) = (to.y - from.y, to.x - from.x);
    let is_straight = down == 0 || across == 0 || down.abs() == across.abs();
    let (steps, y, x) =
        (if is_straight { down.abs().max(across.abs()) } else { 0 }, down.signum(), across.signum());
    (1..=steps).map(move |step| (Place { y: from.y + step * y, x: from.x + step * x }, y, x))
}

impl Strokes {
    pub fn of(board: &Board, cell_at: impl Fn(Place) -> Option<Cell>) -> Self {
        let (marks, mut strokes) = (&board.marks, Self::default());
        let lines = marks.lines.iter().map(|(places, ink)| (places, *ink, false));
        for (places, ink, has_head) in
            lines.chain(marks.arrows.iter().map(|places| (places, Ink::Grey, true)))
        {
            let steps = places.windows(2).flat_map(|pair| way(pair[0], pair[1]));
            for (place, y, x) in steps.filter(|(place, ..)| place.y % 2 == 0 || place.x % 2 == 0) {
                let line = LINES[if y * x == 0 { usize::from(y == 0) } else { 2 + usize::from(y != x) }];
                let own = if has_head { HEADS[(y + 1) as usize][(x + 1) as usize] } else { line };
                let is_crossed =
                    strokes.between.get(&place).is_some_and(|other| other.0 != own && y * x != 0);
                strokes.between.insert(place, (if is_crossed { "╳" } else { own }, styles(ink)[0]));
            }
        }
        for &(greater, less) in &marks.signs {
            let sign = [["∧", "∨"], ["<", ">"]][usize::from(greater.row() == less.row())]
                [usize::from(greater < less)];
            strokes.between.insert(Place::between(greater, less), (sign, "1"));
        }
        for &(place, shape) in &marks.shapes {
            let pair = match shape {
                Shape::Disc | Shape::Bulb(_) => ["◖", "◗"],
                Shape::Ring | Shape::Bead => ["(", ")"],
                Shape::Square | Shape::Frame => ["▐", "▌"],
                Shape::Diamond => ["⟨", "⟩"],
                Shape::Peak => ["<", ">"],
                Shape::Pit => [">", "<"],
                Shape::BlackDot | Shape::WhiteDot => continue,
            };
            strokes.brackets.extend(cell_at(place).map(|cell| (cell, pair)));
        }
        for pill in &marks.pills {
            for (at, &place) in pill.iter().enumerate() {
                let pair = [if at == 0 { "(" } else { " " }, if at + 1 == pill.len() { ")" } else { " " }];
                strokes.brackets.extend(cell_at(place).map(|cell| (cell, pair)));
            }
        }
        strokes.tints.extend(marks.shaded.iter().map(|&(cell, ink)| (cell, styles(ink)[1])));
        for (number, (cells, _)) in marks.cages.iter().enumerate() {
            cells.iter().for_each(|&cell| strokes.cage_of.entry(cell.into()).or_default().push(number));
        }
        strokes
    }

    /// Whether this is the middle of an edge along which a cage's outline runs.
    pub fn is_caged(&self, y: isize, x: isize) -> bool {
        let cages = |y, x| self.cage_of.get(&Place { y, x });
        !self.cage_of.is_empty() && (cages(y - 1, x) != cages(y + 1, x) || cages(y, x - 1) != cages(y, x + 1))
    }
}
