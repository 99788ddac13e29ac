//! A ten line: it can be cut into stretches that each add up to the number. A loop may be cut anywhere.

use quandary_engine::{Constraint, Var};
use quandary_puzzle::{Board, Ink};

use super::common::{
    Claim, Diagram, Draft, Encoder, Filled, Iss, Mark, MarkKind, Site, State, Wording, checks, iss,
};
use crate::geometry::Geometry;

const NAME: &str = "ten-line";
/// A loop's model grows with the square of its number.
const GREATEST: i64 = 100;

pub(super) static KIND: MarkKind = MarkKind {
    about: |mark, _| {
        format!("A grey line marked {0} can be cut into stretches that each add up to {0}.", mark.value())
    },
    numbers: 1..=1,
    usual_number: |_| Some(10),
    check: |mark, _| (1..=GREATEST).contains(&mark.value()).then_some(()).ok_or("a number from 1 to 100"),
    weight: |mark, digits| digits * (mark.value() as usize).pow(if is_a_loop(&mark.cells) { 2 } else { 1 }),
    site: Some(Site::Line(4, 7)),
    iss: Iss { names: "SumLine", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME])).named("tenline 10line sumline")],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn is_a_loop(line: &[usize]) -> bool {
    line.len() > 2 && line.first() == line.last()
}

/// The machine remembers how much of a stretch lies before the start, and how much of this one it has seen.
fn constraints(mark: &Mark, line: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (total, is_closed) = (mark.value(), is_a_loop(&mark.cells));
    let line = &line[usize::from(is_closed)..];
    let step = |position, state: State, digit| {
        let starts = if position == 0 && is_closed { 0..total } else { state[0]..state[0] + 1 };
        let sums = starts.map(|start| (start, digit + if position == 0 { start } else { state[1] }));
        Vec::from_iter(sums.filter(|&(_, sum)| sum <= total).map(|(start, sum)| [start, sum % total, 0, 0]))
    };
    let shape = (line.len(), encoder.digits());
    let make = || Diagram::new(shape.clone(), State::default(), &step, &|state| state[0] == state[1]);
    vec![encoder.shared_diagram(format!("{NAME} {total} {is_closed} {}", line.len()), &make).on(line)]
}

fn verify(mark: &Mark, line: &[i64], _: &Filled<'_>) -> Result<(), String> {
    let (total, is_closed) = (mark.value(), is_a_loop(&mark.cells));
    let line = &line[usize::from(is_closed)..];
    let is_cut_from = |start: usize| {
        let add = |sum: i64, digit: &i64| (sum + digit <= total).then_some((sum + digit) % total);
        line[start..].iter().chain(&line[..start]).try_fold(0, add) == Some(0)
    };
    let mut starts = 0..if is_closed { line.len() } else { 1 };
    checks::require(starts.any(is_cut_from), &format!("it cannot be cut into sums of {total}"))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_line(mark.places(geometry), Ink::Grey);
    board.set_corner_text(geometry.cell(mark.cells[0]), mark.value().to_string());
}

fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let words = item.words.strip_suffix(&["LOOP"]);
    let mut line = iss::Item { words: words.unwrap_or(item.words), ..*item }.cells(1)?;
    line.extend(words.and(line.first().copied()));
    let total = item.number(0)?;
    Ok(Vec::from_iter((is_a_loop(&line) == words.is_some()).then(|| Draft::new(Some(total), line))))
}

fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let head = (mark.value() <= 30).then(|| format!("SumLine~{}", mark.value()))?;
    Some(vec![match is_a_loop(&mark.cells) {
        true => iss::item(head, &mark.cells[..mark.cells.len() - 1], geometry) + "~LOOP",
        false => iss::item(head, &mark.cells, geometry),
    }])
}
