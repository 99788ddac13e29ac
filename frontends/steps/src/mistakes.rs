//! Takes a player's grid in, and finds what is wrong with it.

use quandary_engine::Literal;
use quandary_puzzle::{Budget, Error, Written};

use crate::candidate::Candidate;
use crate::finding::{Finding, GO_ON, Reason, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(crate) static MISTAKE: Technique = Technique {
    name: "mistake",
    about: "An entry is wrong, or a cell's pencil marks have lost its value.",
    find: |_, _| GO_ON,
};

/// The cells in which the player has gone wrong, in reading order.
pub(crate) fn wrong_cells(
    start: &Position,
    grid: &[Written],
    solution: Option<&[usize]>,
    budget: &Budget,
) -> Result<Vec<usize>, Error> {
    let structure = &*start.structure;
    let allows = |cell: usize, value: usize| match &grid[cell] {
        Written::Entry(entry) => *entry == structure.values[value],
        Written::Marks(marks) => marks.is_empty() || marks.contains(&structure.values[value]),
        Written::Other(_) => false,
        _ => true,
    };
    if let Some(solution) = solution {
        return Ok((0..grid.len()).filter(|&cell| !allows(cell, solution[cell])).collect());
    }
    // Of several solutions the player may choose one. A cell is wrong if those before it leave it none.
    let limits = || budget.left(None).map_err(Error::Stopped);
    let mut solver = structure.model.compile_within(&limits()?)?.map_err(Error::Stopped)?.solver();
    let all_but = |cell: usize, is_kept: &dyn Fn(usize) -> bool| {
        let refused = (0..structure.values.len()).filter(|&value| !is_kept(value));
        Vec::from_iter(refused.map(|value| structure.vars[cell].is_not(structure.values[value])))
    };
    let mut known: Vec<Literal> = start.assumed.to_vec();
    for (cell, &placed) in start.placed.iter().enumerate() {
        known.extend(all_but(cell, &|value| placed == Some(value) || start.has(Candidate { cell, value })));
    }
    let mut fits = |known: &[Literal], cells: &[usize]| {
        let written = cells.iter().flat_map(|&cell| all_but(cell, &|value| allows(cell, value)));
        solver.assume(known.iter().copied().chain(written));
        let found = solver.search().limits(&limits()?).count_up_to(1);
        budget.spend(solver.stats().decisions);
        found.map(|count| count > 0).map_err(|stop| Error::Stopped(stop.cause()))
    };
    let mut cells = Vec::from_iter((0..grid.len()).filter(|&cell| grid[cell] != Written::Blank));
    let (mut wrong, mut sound) = (Vec::new(), 0);
    while !fits(&known, &cells)? {
        let mut unsound = cells.len();
        while unsound > sound + 1 {
            let middle = sound.midpoint(unsound);
            if fits(&known, &cells[..middle])? { sound = middle } else { unsound = middle }
        }
        if sound == cells.len() {
            break;
        }
        wrong.push(cells.remove(sound));
    }
    Ok(wrong)
}

/// The puzzle with all that the player has right.
pub(crate) fn position_of(start: &Position, grid: &[Written], wrong: &[usize]) -> Position {
    let (mut position, structure) = (start.clone(), &*start.structure);
    for cell in start.empty_cells().filter(|cell| wrong.binary_search(cell).is_err()) {
        match &grid[cell] {
            Written::Entry(entry) => {
                structure
                    .index_of(*entry)
                    .into_iter()
                    .for_each(|value| position.place(Candidate { cell, value }));
            }
            Written::Marks(marks) if !marks.is_empty() => {
                let unmarked = start.values(cell).filter(|&value| !marks.contains(&structure.values[value]));
                unmarked.for_each(|value| position.remove(Candidate { cell, value }));
            }
            _ => {}
        }
    }
    position
}

/// Points one of the `wrong` cells out: an entry before marks, which may only follow from it.
pub(crate) fn point_out(position: &Position, grid: &[Written], wrong: &[usize]) -> Finding {
    let structure = &*position.structure;
    let cell = *wrong.iter().find(|&&cell| !matches!(grid[cell], Written::Marks(_))).unwrap_or(&wrong[0]);
    let (name, mut reason) = (structure.cells[cell], Reason::default().at([cell]));
    let entry = match grid[cell] {
        Written::Entry(entry) => structure.index_of(entry).map(|value| Candidate { cell, value }),
        _ => None,
    };
    let twin = |value| {
        let mut groups = structure.groups_of[cell].iter().map(|own| &structure.groups[own.group]);
        groups.find_map(|group| {
            Some((group, *group.cells.iter().find(|&&own| position.placed[own] == Some(value))?))
        })
    };
    reason.text = match (position.placed[cell], entry, &grid[cell]) {
        (Some(given), ..) => format!("{name} is given as {}", structure.symbol(given)),
        (_, Some(Candidate { value, .. }), _) => {
            let start = format!("The {} in {name} is wrong", structure.symbol(value));
            twin(value).map_or(start.clone(), |(group, other)| {
                reason.rules.push(group.label.clone());
                reason.cells.push(other);
                format!("{start}: {} has one already, in {}", group.label, structure.cells[other])
            })
        }
        (.., Written::Marks(_)) => format!("The pencil marks in {name} have lost its value"),
        (.., Written::Other(text)) => format!("The {text} in {name} is wrong: no cell can hold that"),
        _ => format!("The entry in {name} is wrong: no cell can hold that"),
    };
    reason.text += &match wrong.len() - 1 {
        0 => String::new(),
        1 => ", and one other cell is wrong too".to_owned(),
        others => format!(", and {others} other cells are wrong too"),
    };
    Finding { reason: Some(reason.into()), ..Finding::removing(&MISTAKE, Rating(0), entry) }
}
