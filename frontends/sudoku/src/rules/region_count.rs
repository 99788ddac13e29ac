//! Clues to unknown regions. The first cell's digit, and the number on top of it, count cells of one region.
//!
//! A `region-count` counts those of the other cells that are in the region of the first of them. A `region-arrow`
//! counts along arms from a common start, each until it leaves the start's region. With no other cells, they count
//! round the cell itself: in its 3×3 block, or in all four directions.

use quandary_engine::{Constraint, Literal, Var, all_of, count};
use quandary_puzzle::{Board, Shape};

use super::common::{Draft, Encoder, Filled, Iss, MANY, Mark, MarkKind, checks, iss, placement};
use crate::geometry::{Geometry, SIDES};

const fn kind(name: &'static str, iss: &'static str, about: fn(&Mark, &Geometry) -> String) -> MarkKind {
    MarkKind {
        about,
        numbers: 1..=1,
        usual_number: |_| Some(0),
        groups: 1..=MANY,
        check,
        weight: |_, digits| 4 * digits,
        iss: Iss { names: iss, read: read_iss, write: write_iss },
        ..MarkKind::new(name, constraints, verify, draw)
    }
}

pub(super) static COUNT: MarkKind =
    kind("region-count", "ChaosCount", |mark, geometry| match mark.cells.len() {
        1 if mark.is_usual(geometry) => {
            "A digit in a square counts the cells of its region in the 3×3 block round it, itself too."
                .to_owned()
        }
        _ => mark.describe(geometry),
    });

pub(super) static ARROW: MarkKind = kind("region-arrow", "ChaosArrow", |mark, geometry| {
    let itself = if mark.is_usual(geometry) { "itself too" } else { "but not itself" };
    match arms(mark, geometry).iter().all(|arm| arm[0] == mark.cells[0]) {
        true => format!(
            "A digit with small arrows counts the cells that it sees that way before its region ends, {itself}."
        ),
        false => mark.describe(geometry),
    }
});

fn check(mark: &Mark, geometry: &Geometry) -> Result<(), &'static str> {
    placement::has_a_head(mark)?;
    let arms = arms(mark, geometry);
    match () {
        _ if geometry.unknown_regions().is_none() => Err("`regions: unknown`"),
        _ if mark.value() > 1 => Err("the number 0 or 1"),
        _ if arms.iter().flatten().any(|&index| index >= geometry.grid_size()) => {
            Err("cells of the grid to count")
        }
        _ if mark.kind == &COUNT && mark.groups().count() > 2 => Err("one group of cells to count"),
        _ => arms.iter().all(|arm| arm[0] == arms[0][0]).then_some(()).ok_or("arms that start at one cell"),
    }
}

/// What is counted, each from the start. A count has an arm for each cell.
fn arms(mark: &Mark, geometry: &Geometry) -> Vec<Vec<usize>> {
    let (head, stated) = (mark.cells[0], &mark.cells[1..]);
    let block =
        (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))).filter(|&step| step != (0, 0));
    match (mark.kind == &ARROW, stated) {
        (true, []) => SIDES.map(|step| geometry.ray(head, step)).into(),
        (true, _) => mark.groups().skip(1).map(Vec::from).collect(),
        (false, []) => block
            .filter_map(|step| Some(vec![head, geometry.step(head, step)?]))
            .chain([vec![head]])
            .collect(),
        (false, [start, others @ ..]) => {
            others.iter().map(|&other| vec![*start, other]).chain([vec![*start]]).collect()
        }
    }
}

fn constraints(mark: &Mark, cells: &[Var], encoder: &mut Encoder<'_>) -> Vec<Constraint> {
    let (mut constraints, mut counted) = (Vec::new(), Vec::new());
    for arm in arms(mark, encoder.geometry) {
        let mut so_far = Literal::from(true);
        for &cell in &arm[1..] {
            let reaches = encoder.model.bool();
            constraints.push(all_of([so_far, encoder.together(arm[0], cell)]).iff(reaches));
            so_far = reaches.into();
            counted.push(reaches);
        }
    }
    constraints.push(count(counted, 1, cells[0] + (mark.value() - 1)));
    constraints
}

fn verify(mark: &Mark, digits: &[i64], grid: &Filled<'_>) -> Result<(), String> {
    let reach = |arm: &Vec<usize>| {
        arm[1..].iter().take_while(|&&cell| grid.region(cell) == grid.region(arm[0])).count()
    };
    let found = arms(mark, grid.geometry).iter().map(reach).sum::<usize>() as i64 + 1;
    checks::require(found == digits[0] + mark.value(), &format!("{found} cells are counted"))
}

fn draw(mark: &Mark, geometry: &Geometry, board: &mut Board) {
    let head = geometry.cell(mark.cells[0]);
    if mark.kind == &COUNT {
        return board.add_shape(head, Shape::Frame);
    }
    let pointer = |arm: &Vec<usize>| {
        let (from, to) = (geometry.cell(arm[0]), geometry.cell(*arm.get(1)?));
        let way = |a: usize, b: usize| (b.cmp(&a) as isize + 1) as usize;
        "↖↑↗←·→↙↓↘".chars().nth(3 * way(from.row(), to.row()) + way(from.column(), to.column()))
    };
    board.set_corner_text(head, String::from_iter(arms(mark, geometry).iter().filter_map(pointer)));
}

/// There the cells to count are those that number the regions.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let number = if item.words.get(1).is_some_and(|word| !word.is_empty()) { item.number(1)? } else { 0 };
    let mut groups = if item.words.len() > 2 { item.groups(2)? } else { Vec::new() };
    let size = item.geometry.grid_size();
    groups
        .iter_mut()
        .flatten()
        .filter(|index| (size..2 * size).contains(index))
        .for_each(|index| *index -= size);
    groups.insert(0, vec![item.cell(item.word(0)?)?]);
    Ok(vec![Draft::of_groups(vec![number], groups)])
}

fn write_iss(mark: &Mark, geometry: &Geometry) -> iss::Items {
    let head = format!("{}~{}", iss::item(mark.kind.iss.names, &mark.cells[..1], geometry), mark.value());
    let numbering = |cells: &[usize]| Vec::from_iter(cells.iter().map(|index| index + geometry.grid_size()));
    let groups = Vec::from_iter(mark.groups().skip(1).map(numbering));
    Some(vec![iss::grouped_item(head, groups.iter().map(Vec::as_slice), geometry)])
}
