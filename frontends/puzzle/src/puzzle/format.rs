//! The names of the output forms: those that every puzzle has, and each kind's own.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Puzzle};

/// How results are written, as named by `--to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A boxed grid, and a sentence for the verdict.
    Pretty,
    /// Bare rows, with an empty line between grids.
    Plain,
    /// One line for each puzzle or solution.
    Line,
    /// One JSON object on one line for each puzzle.
    Json,
    /// For a check: `0` for no solution, `2` for several, or `1` and then the rows as integers.
    Judge,
    /// Rows for a spreadsheet, with an empty line between grids.
    Csv,
    /// CSV with a header, and a row for each puzzle: `puzzle,solution,status,clues`.
    Table,
    /// A printable drawing of one grid.
    Svg,
    /// The puzzle type's [`Export`] of this name. [`Format::named`] makes one.
    #[non_exhaustive]
    Own(&'static str),
}

impl Format {
    /// The formats that are not a puzzle type's own.
    pub const SHARED: &'static [Self] =
        &[Self::Pretty, Self::Plain, Self::Line, Self::Json, Self::Judge, Self::Csv, Self::Table, Self::Svg];

    /// The format of this name: one of [`SHARED`](Self::SHARED), or else a puzzle type's own.
    pub fn named(name: &'static str) -> Self {
        name.parse().unwrap_or(Self::Own(name))
    }

    /// The name in `--to`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pretty => "pretty",
            Self::Plain => "plain",
            Self::Line => "line",
            Self::Json => "json",
            Self::Judge => "judge",
            Self::Csv => "csv",
            Self::Table => "table",
            Self::Svg => "svg",
            Self::Own(name) => name,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let format = Self::SHARED.iter().find(|format| format.name() == name);
        format.copied().ok_or_else(|| Error::Usage(format!("`{name}` is not an output form")))
    }
}

/// How the grids of one output follow each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Lines,
    Blocks,
    /// There is only one, written as it is.
    Document,
}

/// A form that a puzzle type writes itself, through [`Puzzle::export`](crate::Puzzle::export).
///
/// Its name is what `--to` takes, and the extension with which `-o` implies it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    name: &'static str,
    pub(crate) layout: Layout,
    pub(crate) is_report: bool,
}

impl Export {
    /// Text of one line for each puzzle.
    pub const fn line(name: &'static str) -> Self {
        Self { name, layout: Layout::Lines, is_report: false }
    }

    /// Text of several lines, with an empty line between puzzles.
    pub const fn block(name: &'static str) -> Self {
        Self { name, layout: Layout::Blocks, is_report: false }
    }

    /// A [block](Self::block) that describes a puzzle and does not stand for it, so that nothing counts as left out.
    pub const fn report(name: &'static str) -> Self {
        Self { is_report: true, ..Self::block(name) }
    }

    /// A whole file, text or binary, that holds one puzzle. A second one is refused.
    pub const fn document(name: &'static str) -> Self {
        Self { name, layout: Layout::Document, is_report: false }
    }

    /// The name in `--to`.
    pub const fn name(&self) -> &'static str {
        self.name
    }
}

/// What printing needs to know of a type of puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outputs {
    pub(crate) name: &'static str,
    pub(crate) exports: &'static [Export],
    pub(crate) is_numeric: bool,
}

impl Outputs {
    pub(crate) fn of<P: Puzzle>() -> Self {
        Self { name: P::KIND, exports: P::EXPORTS, is_numeric: P::PARTS.is_numeric }
    }

    /// The shared formats, and then the type's own.
    pub(crate) fn formats(&self) -> impl Iterator<Item = Format> + use<> {
        let own = self.exports.iter().map(|export| Format::named(export.name()));
        Format::SHARED.iter().copied().chain(own.filter(|format| !Format::SHARED.contains(format)))
    }
}
