//! The rules that hold all over a grid, and the cells that they tie together.

use std::collections::BTreeSet;

use crate::geometry::{Geometry, Group};
use crate::mark::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    /// From the top left.
    DiagonalDown,
    /// From the bottom left.
    DiagonalUp,
    Windoku,
    DisjointGroups,
    AntiKnight,
    AntiKing,
    NonConsecutive,
    NegativeRatio,
    NegativeXv,
}

pub(crate) type Rules = BTreeSet<Rule>;

/// The name of both diagonals together.
const DIAGONAL: &str = "diagonal";

impl Rule {
    pub(crate) const ALL: [Self; 9] = [
        Self::DiagonalDown,
        Self::DiagonalUp,
        Self::Windoku,
        Self::DisjointGroups,
        Self::AntiKnight,
        Self::AntiKing,
        Self::NonConsecutive,
        Self::NegativeRatio,
        Self::NegativeXv,
    ];
    pub(crate) const DIAGONALS: [Self; 2] = [Self::DiagonalDown, Self::DiagonalUp];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::DiagonalDown => "diagonal-down",
            Self::DiagonalUp => "diagonal-up",
            Self::Windoku => "windoku",
            Self::DisjointGroups => "disjoint-groups",
            Self::AntiKnight => "anti-knight",
            Self::AntiKing => "anti-king",
            Self::NonConsecutive => "non-consecutive",
            Self::NegativeRatio => "negative-ratio",
            Self::NegativeXv => "negative-xv",
        }
    }

    /// The rule's key in f-puzzles, or its entry in the list `negative` there.
    pub(crate) fn fpuzzles_key(self) -> String {
        match self {
            Self::DiagonalDown => "diagonal-".to_owned(),
            Self::DiagonalUp => "diagonal+".to_owned(),
            _ => self.name().trim_start_matches("negative").replace('-', ""),
        }
    }

    pub(crate) fn is_listed_as_negative(self) -> bool {
        matches!(self, Self::NegativeRatio | Self::NegativeXv)
    }

    /// Reads names that are split by commas or spaces. The error has the name at fault.
    pub(crate) fn parse_list(text: &str) -> Result<Rules, (&str, String)> {
        let mut rules = Rules::new();
        for name in text.split(|c: char| c == ',' || c.is_whitespace()).filter(|name| !name.is_empty()) {
            if name.eq_ignore_ascii_case(DIAGONAL) {
                rules.extend(Self::DIAGONALS);
            } else if let Some(rule) = Self::ALL.iter().find(|rule| name.eq_ignore_ascii_case(rule.name())) {
                rules.insert(*rule);
            } else {
                let known = Self::ALL.map(Self::name).join(", ");
                return Err((
                    name,
                    format!("the rule `{name}` is not supported; expected {DIAGONAL}, {known}"),
                ));
            }
        }
        Ok(rules)
    }

    /// The names that [`parse_list`](Self::parse_list) reads as these rules.
    pub(crate) fn names(rules: &Rules) -> Vec<&'static str> {
        let has_both = Self::DIAGONALS.iter().all(|rule| rules.contains(rule));
        let name =
            |rule: &Self| if has_both && Self::DIAGONALS.contains(rule) { DIAGONAL } else { rule.name() };
        rules.iter().skip(usize::from(has_both)).map(name).collect()
    }

    /// Says why the rule has no meaning on a grid, if so.
    pub(crate) fn suits(self, geometry: &Geometry) -> Result<(), String> {
        let needs = match (self, geometry) {
            (_, Geometry::Blocked(_)) => "a grid with no blocked boxes",
            (Self::Windoku, _) if geometry.side().isqrt().pow(2) != geometry.side() => {
                "a side of 4, 9, 16 or another square"
            }
            (Self::DisjointGroups, Geometry::Jigsaw(_)) => "boxes, not jigsaw regions",
            _ => return Ok(()),
        };
        Err(format!("the rule {} needs {needs}", self.name()))
    }

    /// The groups that the rule adds, each of which holds every value.
    pub(crate) fn groups(self, geometry: &Geometry) -> Vec<Group> {
        let side = geometry.side();
        let diagonal = |cells| vec![Group { label: self.name().to_owned(), cells }];
        match (self, geometry) {
            (Self::DiagonalDown, _) => diagonal((0..side).map(|row| row * side + row).collect()),
            (Self::DiagonalUp, _) => diagonal((1..=side).map(|row| row * (side - 1)).collect()),
            (Self::Windoku, _) => {
                // Windows are as large as boxes, with a line of cells around each.
                let period = side.isqrt() + 1;
                let window = |line: usize| (!line.is_multiple_of(period)).then_some(line / period);
                geometry.grouped("window", |cell| {
                    Some(window(cell.row())? * (period - 2) + window(cell.column())?)
                })
            }
            (Self::DisjointGroups, Geometry::Boxes { height, width }) => geometry
                .grouped("disjoint group", |cell| Some(cell.row() % height * width + cell.column() % width)),
            _ => Vec::new(),
        }
    }

    /// The steps (down, right) between the pairs of cells that the rule is about.
    pub(crate) fn steps(self) -> &'static [(usize, isize)] {
        match self {
            Self::AntiKnight => &[(1, -2), (1, 2), (2, -1), (2, 1)],
            Self::AntiKing => &[(1, -1), (1, 1)],
            _ if self.is_negative() => &[(0, 1), (1, 0)],
            _ => &[],
        }
    }

    /// Whether such a pair may have these values. `ratios` are those that the puzzle's black dots show.
    pub(crate) fn allows(self, a: i64, b: i64, ratios: &[i64]) -> bool {
        match self {
            Self::NonConsecutive => (a - b).abs() != 1,
            Self::NegativeRatio => ratios.iter().all(|ratio| a.max(b) != a.min(b) * ratio),
            Self::NegativeXv => a + b != 5 && a + b != 10,
            _ => a != b,
        }
    }

    /// Whether a mark of this kind between two neighbours exempts them from the rule. Dots of both colours go
    /// together, since 1 and 2 may have either. A dot says nothing of sums, nor an X or a V of dots.
    pub(crate) fn is_suspended_by(self, kind: Kind) -> bool {
        match self {
            Self::NonConsecutive | Self::NegativeRatio => matches!(kind, Kind::Difference | Kind::Ratio),
            Self::NegativeXv => kind == Kind::Xv,
            _ => false,
        }
    }

    /// Whether the rule is about the neighbours that have no mark between them.
    pub(crate) fn is_negative(self) -> bool {
        matches!(self, Self::NonConsecutive | Self::NegativeRatio | Self::NegativeXv)
    }
}
