//! The flags that settle what a file cannot.

use quandary_puzzle::{Flag, Options};

use crate::Sudoku;
use crate::geometry::{Geometry, check_side};
use crate::rule_set::RuleSet;
use crate::symbols::Symbols;

pub(crate) const BOX: &str = "box";
pub(crate) const SYMBOLS: &str = "symbols";
pub(crate) const RULES: &str = "rules";

pub(crate) const FLAGS: &[Flag] = &[
    Flag::value(
        RULES,
        "LIST",
        "Further rules of a Sudoku: diagonal, windoku, anti-knight, anti-king, non-consecutive, disjoint-groups, \
         global-entropy, global-mod, dutch-flatmates, anti-taxicab",
    )
    .repeatable()
    .checked_by(|value| RuleSet::parse(value).map(drop).map_err(|(_, message)| message)),
    Flag::value(BOX, "HxW", "The height and width of a Sudoku's boxes [default: near square, and wider than tall]")
        .checked_by(|value| Geometry::parse(value).map(drop)),
    Flag::value(SYMBOLS, "LIST", "A Sudoku's symbols, from the least, such as 0-F, A-I or WORDPLAYS")
        .checked_by(|value| Symbols::parse(value).map(drop)),
];

/// The box shape and the symbols, where they are stated and need not be told from the cells.
#[derive(Clone, Default)]
pub(crate) struct Stated {
    pub(crate) geometry: Option<Geometry>,
    pub(crate) symbols: Option<Symbols>,
}

impl Stated {
    pub(crate) fn by(options: &Options) -> Self {
        Self {
            geometry: options.value(BOX).and_then(|value| Geometry::parse(value).ok()),
            symbols: options.value(SYMBOLS).and_then(|value| Symbols::parse(value).ok()),
        }
    }

    pub(crate) fn side(&self) -> Option<usize> {
        self.geometry.as_ref().map(Geometry::side).or(self.symbols.as_ref().and_then(Symbols::count))
    }
}

/// The geometry for a grid of this side, or why there is none.
pub(crate) fn geometry_for(side: usize, stated: &Stated) -> Result<Geometry, String> {
    check_side(side)?;
    match &stated.geometry {
        Some(geometry) if geometry.side() == side => Ok(geometry.clone()),
        Some(geometry) => Err(format!(
            "expected a side of {} cells to suit the {}, found {side}",
            geometry.side(),
            geometry.describe()
        )),
        None => Geometry::usual(side).ok_or_else(|| {
            format!(
                "expected a side that divides into boxes, found {side}; --box 1x{side} reads a Latin square"
            )
        }),
    }
}

/// Refuses flags that no puzzle could suit together.
pub(crate) fn check(options: &Options) -> Result<(), String> {
    let Stated { geometry: Some(geometry), symbols } = Stated::by(options) else { return Ok(()) };
    let values = geometry.values();
    if let Some(count) = symbols.and_then(|symbols| symbols.count()).filter(|&count| count != values) {
        return Err(format!("--symbols names {count} symbols, but --box needs {values}"));
    }
    let mut lists = options.values(RULES).flat_map(RuleSet::parse);
    lists.try_for_each(|rules| rules.iter().try_for_each(|rule| rule.suits(&geometry)))
}

/// Makes a puzzle obey the flags, or says why it cannot.
pub(crate) fn apply(puzzle: &mut Sudoku, options: &Options) -> Result<(), String> {
    let Stated { geometry, symbols } = Stated::by(options);
    if let Some(geometry) = geometry.filter(|geometry| geometry.box_shape() != puzzle.box_shape()) {
        let (asked, found) = (geometry.describe(), puzzle.geometry.describe());
        return Err(format!("expected {asked} to suit --box, but the puzzle has {found}"));
    }
    if let Some(symbols) = symbols {
        let (count, values) = (symbols.count().unwrap_or_default(), puzzle.geometry.values());
        if count != values {
            return Err(format!(
                "expected a grid of {count} values to suit --symbols, found one of {values}"
            ));
        }
        puzzle.symbols = symbols;
    }
    for list in options.values(RULES) {
        puzzle.add_rules(&RuleSet::parse(list).map_err(|(_, message)| message)?)?;
    }
    Ok(())
}

/// An empty grid of the side that is asked for, or that the flags imply, or else 9×9.
pub(crate) fn empty_grid(options: &Options, side: Option<usize>) -> Result<Sudoku, String> {
    let stated = Stated::by(options);
    Ok(Sudoku::empty(geometry_for(side.or(stated.side()).unwrap_or(9), &stated)?))
}
