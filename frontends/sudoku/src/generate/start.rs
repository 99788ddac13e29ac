//! What the generator starts from: an empty grid, or the puzzles of a file.

use quandary_puzzle::{Error, Extra, Input, Options, Puzzle, Source, Task};

use super::invent::{Inventor, Wishes};
use super::symmetry::Symmetry;
use super::{BLOCKED, COMPLETE, SHUFFLE, SYMMETRY, WITH};
use crate::Sudoku;
use crate::flags::{self, BOX, RULES, SYMBOLS};
use crate::geometry::Geometry;
use crate::symbols::Symbols;

/// A layout of blocked boxes for each symmetry that one can have.
const LAYOUTS: [[usize; 4]; 2] = [[1, 3, 0, 2], [0, 1, 2, 3]];
/// On a larger grid, the searches that inventing takes are too slow.
const LARGEST_INVENTED: usize = 16;

/// The puzzles of the file that a flag names.
pub(super) fn originals(flag: &str, file: &Source, options: &Options) -> Result<Vec<Sudoku>, Error> {
    let values = [BOX, SYMBOLS, RULES]
        .into_iter()
        .flat_map(|flag| options.values(flag).map(move |value| (flag, value)));
    let options = values.fold(Options::new(), |options, (flag, value)| options.with_value(flag, value));
    let puzzles: Vec<Sudoku> =
        Input::new(file.name(), file.bytes()).puzzles(&options)?.collect::<Result<_, _>>()?;
    if puzzles.is_empty() {
        return Err(Error::Usage(format!("--{flag} {}: expected a puzzle, found none", file.name())));
    }
    // Any change may break a rule that is not known.
    if let Some(unread) = puzzles.iter().flat_map(|puzzle| puzzle.notes().extras).find(Extra::is_unread) {
        let (file, unread) = (file.name(), unread.name());
        return Err(Error::Usage(format!(
            "--{flag} {file}: {unread} may state a rule; `convert --ignore-unread --to variant` drops it"
        )));
    }
    Ok(puzzles)
}

pub(super) fn empty_grid(
    options: &Options,
    size: Option<usize>,
    symmetry: Symmetry,
) -> Result<Sudoku, String> {
    let layouts = LAYOUTS.map(Geometry::Blocked);
    let layout = layouts.iter().find(|layout| symmetry.orbits(layout).is_some()).unwrap_or(&layouts[0]);
    let mut empty = match size {
        None | Some(12) if options.is_set(BLOCKED) => Sudoku::empty(layout.clone()),
        Some(_) if options.is_set(BLOCKED) => return Err("--blocked makes a grid of --size 12".to_owned()),
        // A jigsaw of a prime side starts from its rows.
        Some(side) if Geometry::usual(side).is_none() && !options.is_set(BOX) && wishes(options)?.jigsaw => {
            Sudoku::empty(Geometry::latin(side))
        }
        _ => flags::empty_grid(options, size)?,
    };
    if (10..=25).contains(&empty.geometry.values()) {
        empty.symbols = Symbols::CAPITALS;
    }
    flags::apply(&mut empty, options)?;
    Ok(empty)
}

/// Refuses the puzzles whose cells cannot be moved.
pub(super) fn movable(puzzles: Vec<Sudoku>, file: &Source) -> Result<Vec<Sudoku>, Error> {
    match puzzles.iter().find(|puzzle| puzzle.geometry.is_free()) {
        Some(puzzle) => Err(Error::Usage(format!(
            "--{SHUFFLE} {}: the {} cannot be moved",
            file.name(),
            puzzle.geometry.describe()
        ))),
        None => Ok(puzzles),
    }
}

fn wishes(options: &Options) -> Result<Wishes, String> {
    if options.is_set(WITH) {
        Wishes::parse(&Vec::from_iter(options.values(WITH)).join(","))
    } else {
        Ok(Wishes::default())
    }
}

/// One for each draft, or one for an empty grid.
pub(super) fn inventors(
    options: &Options,
    size: Option<usize>,
    symmetry: Symmetry,
    task: &Task,
) -> Result<Vec<Inventor>, Error> {
    let bases = match options.file(COMPLETE) {
        Some(file) => originals(COMPLETE, file, options)?,
        None => vec![empty_grid(options, size, symmetry).map_err(Error::Usage)?],
    };
    let inventor = |mut base: Sudoku| {
        let (wishes, geometry) = (wishes(options)?, &base.geometry);
        if !wishes.is_empty() && (geometry.values() > LARGEST_INVENTED || geometry.is_blocked()) {
            return Err(format!(
                "--{WITH} needs a grid of at most {LARGEST_INVENTED} digits, with no blocked boxes"
            ));
        }
        if let Some(Err(broken)) = base.notes().solution.map(|stored| base.verify(&stored)) {
            return Err(format!(
                "--{COMPLETE}: the draft's `solution` breaks {}; correct or remove it",
                broken.rule()
            ));
        }
        let needs_boxes = base
            .rules
            .iter()
            .any(|rule| rule.suits(&Geometry::Jigsaw(vec![None; geometry.size()].into())).is_err());
        if wishes.jigsaw && (options.is_set(COMPLETE) || needs_boxes) {
            return Err(format!(
                "--{WITH} jigsaw cannot redraw the regions of a draft, or those that a rule needs"
            ));
        }
        let orbits = symmetry
            .orbits(geometry)
            .ok_or(format!("--{SYMMETRY}: the {} cannot have it", geometry.describe()))?;
        base.add_rules(&wishes.rules)?;
        base.origin.layout = None;
        Ok(Inventor::new(base, wishes, (symmetry, orbits), task))
    };
    bases.into_iter().map(inventor).collect::<Result<_, _>>().map_err(Error::Usage)
}
