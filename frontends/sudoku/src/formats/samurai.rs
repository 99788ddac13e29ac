//! The `samurai` form: 21 rows of five grids that overlap, with spaces or any filler in the gaps between them.

use quandary_puzzle::{Fit, Form, Options};

use super::common::interpret::Reading;
use super::common::layout_rows::{cells_in, fill};
use super::common::titles::{is_empty_or_comment, is_title};
use crate::Sudoku;
use crate::flags::Stated;
use crate::geometry::{Geometry, Plan};
use crate::symbols::is_cell_like;
use crate::text::frame::is_border;
use crate::text::{first_record, has_digit};

const SIDE: usize = 21;

pub(super) const SAMURAI: Form = Form::split_by("samurai", split).skipping(is_filler).recognised_by(fit);

/// A row may start with `#`, where that fills the gaps.
fn is_filler(line: &[u8]) -> bool {
    let is_a_row = line.iter().filter(|&&byte| is_cell_like(byte)).count() >= 9 && !is_title(line);
    !is_a_row && (is_empty_or_comment(line) || is_title(line)) || is_border(&String::from_utf8_lossy(line))
}

fn split(text: &[u8], _: bool) -> Option<usize> {
    let (mut length, mut rows) = (0, 0);
    text.split_inclusive(|&byte| byte == b'\n').find_map(|line| {
        (length, rows) = (length + line.len(), rows + usize::from(!is_filler(line)));
        (rows == SIDE).then_some(length)
    })
}

pub(super) fn read<'a>(text: &'a str, stated: &Stated) -> Reading<'a> {
    let mut puzzle = Sudoku::empty(Geometry::of_plan(Plan::samurai()).map_err(|message| (text, message))?);
    fill(
        &mut puzzle,
        &Vec::from_iter(text.lines().filter(|line| !is_filler(line.as_bytes()))),
        text,
        stated,
    )?;
    Ok(puzzle)
}

pub(super) fn fit(head: &str, options: &Options) -> Fit {
    let first = head.lines().find(|line| !is_filler(line.as_bytes())).unwrap_or_default();
    if first.len() > 8 * SIDE
        || ![SIDE - 3, SIDE].iter().any(|&count| cells_in(first, &[count]).len() == count)
    {
        return Fit::No;
    }
    let text = first_record(head, is_filler, split);
    // It has no digit in a gap and none above 9, as hardly any 21×21 Sudoku could.
    let is_one = has_digit(text)
        && Stated::by(options).side().is_none_or(|side| side == 9)
        && read(text, &Stated::by(options)).is_ok();
    if is_one { Fit::Certain } else { Fit::No }
}
