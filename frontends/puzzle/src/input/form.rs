//! The forms in which a puzzle is written: how each is recognised, and where its puzzles start and end.

use std::ops::Range;

use crate::Options;
use crate::text::comment::is_comment;

/// How well the start of a file fits a [`Form`]. The best fit wins, and of equals the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fit {
    /// The text is something else.
    No,
    /// The text may be this form, perhaps with mistakes.
    Possible,
    /// The text looks like this form.
    Likely,
    /// The text is this form, whatever follows. Work starts without waiting for more input.
    Certain,
}

/// Where one puzzle ends and the next starts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Framing {
    Lines,
    Whole,
    /// The whole file, which has these bytes at this offset.
    Binary(usize, &'static [u8]),
    Split(fn(&[u8], bool) -> Option<usize>),
}

/// Finds the puzzles in a document.
pub(crate) type Parts = fn(&[u8]) -> Vec<Range<usize>>;

/// One way of writing a kind of puzzle, as named by `--from`.
///
/// ```
/// use quandary_puzzle::{Fit, Form};
///
/// const ID: Form = Form::lines("id")
///     .recognised_by(|head, _| if head.contains(':') { Fit::Likely } else { Fit::No });
/// assert_eq!(ID.name(), "id");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Form {
    name: &'static str,
    pub(crate) framing: Framing,
    pub(crate) parts: Option<Parts>,
    pub(crate) fit: fn(&str, &Options) -> Fit,
    pub(crate) is_heading: fn(&[u8]) -> bool,
    pub(crate) is_filler: fn(&[u8]) -> bool,
}

impl Form {
    const fn new(name: &'static str, framing: Framing) -> Self {
        Self {
            name,
            framing,
            parts: None,
            fit: |_, _| Fit::Possible,
            is_heading: |_| false,
            is_filler: |line| line.trim_ascii().is_empty() || is_comment(line),
        }
    }

    /// A form with one puzzle per line.
    pub const fn lines(name: &'static str) -> Self {
        // No whole puzzle is all blocks, though a row may be.
        Self::new(name, Framing::Lines)
            .skipping(|line| line.trim_ascii().iter().all(|&byte| byte == b'#') || is_comment(line))
    }

    /// A form in which the whole file is one puzzle. No line is skipped.
    pub const fn whole(name: &'static str) -> Self {
        Self::new(name, Framing::Whole).skipping(|_| false)
    }

    /// A form in which the whole file is one puzzle and is not text: see
    /// [`Record::bytes`](crate::Record::bytes). It is recognised by the `magic` bytes at `offset`, which may count
    /// from the end of a preamble of up to 64 KiB. The record's bytes include that preamble.
    pub const fn binary(name: &'static str, offset: usize, magic: &'static [u8]) -> Self {
        Self::new(name, Framing::Binary(offset, magic)).skipping(|_| false).recognised_by(|_, _| Fit::No)
    }

    /// A form with puzzles of several lines, which `split` tells apart.
    ///
    /// `split` gets whole lines, starting with a puzzle's first, and whether the file ends with them. It
    /// returns that puzzle's length in bytes, or `None` if the puzzle may run to the end of the lines.
    pub const fn split_by(name: &'static str, split: fn(&[u8], bool) -> Option<usize>) -> Self {
        Self::new(name, Framing::Split(split))
    }

    /// Makes each record a document that may hold many puzzles, such as a JSON list. `parts` returns their
    /// places in it, in order. A document in which it finds none is parsed whole, to be refused.
    #[must_use]
    pub const fn with_parts(mut self, parts: fn(&[u8]) -> Vec<Range<usize>>) -> Self {
        self.parts = Some(parts);
        self
    }

    /// Sets how the form is recognised from a file's first whole lines, which end in `\n` alone: about
    /// 64 KiB of them beside any comments, each cut to that length.
    /// By default any text is [`Fit::Possible`].
    #[must_use]
    pub const fn recognised_by(mut self, fit: fn(&str, &Options) -> Fit) -> Self {
        self.fit = fit;
        self
    }

    /// Sets which lines are skipped before and between puzzles. By default: empty ones, and comments, which
    /// are `#` and then words. A line such as `#..#` or `# 1 2` starts with a block, and is parsed.
    #[must_use]
    pub const fn skipping(mut self, is_filler: fn(&[u8]) -> bool) -> Self {
        self.is_filler = is_filler;
        self
    }

    /// Sets which further lines are skipped before a file's first puzzle, such as a header row.
    #[must_use]
    pub const fn headed_by(mut self, is_heading: fn(&[u8]) -> bool) -> Self {
        self.is_heading = is_heading;
        self
    }

    /// The form's name in `--from`.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Whether each line is a puzzle.
    pub(crate) const fn has_a_puzzle_per_line(&self) -> bool {
        matches!(self.framing, Framing::Lines)
    }
}
