//! The bivalue universal grave: a grid in which each cell has two values, and each value two places in each group, has
//! no solution or several. So one of the candidates that stand in its way is true.

use indexmap::IndexMap;

use super::subsets_with;
use crate::bits::{first, is_pair, is_single, size};
use crate::candidate::Candidate;
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;

pub(in crate::techniques) static GRAVE: Technique = Technique {
    name: "bivalue-universal-grave",
    about: "The grid cannot be left with two values in each cell and two places for each value in each group.",
    find,
};

/// For each cell with more than two values, those without which the grid is a grave.
fn extras(position: &Position) -> Option<IndexMap<usize, u64>> {
    let (structure, mut extras) = (&*position.structure, IndexMap::new());
    let is_even = |places: &u64| *places == 0 || is_pair(*places);
    for (index, group) in structure.groups.iter().enumerate().filter(|&(index, _)| position.empty[index] != 0)
    {
        group.is_full.then_some(())?;
        for (value, &places) in position.places_in(index).iter().enumerate().filter(|own| !is_even(own.1)) {
            let mut rich = group.cells_at(places).filter(|&cell| size(position.mask(cell)) > 2);
            if let (cell, None) = (rich.next()?, rich.next()) {
                *extras.entry(cell).or_default() |= 1 << value;
            }
        }
    }
    let mut grave = (!extras.is_empty()).then(|| position.clone())?;
    extras
        .iter()
        .flat_map(|(&cell, &values)| position.in_cell(cell, values))
        .for_each(|own| grave.remove(own));
    let are_pairs = grave.empty_cells().all(|cell| structure.is_plain[cell] && is_pair(grave.mask(cell)));
    (are_pairs && (0..structure.groups.len()).all(|group| grave.places_in(group).iter().all(is_even)))
        .then_some(extras)
}

pub(crate) fn find(position: &Position, finds: &mut Finds<'_>) -> Flow {
    let Some(extras) = finds.solution.and_then(|_| extras(position)) else { return GO_ON };
    let (structure, cells) = (&*position.structure, Vec::from_iter(extras.keys().copied()));
    let extra = extras.values().fold(0, |all, values| all | values);
    let mut add = |tenths, removed: Vec<Candidate>, group: Option<usize>, more: String| {
        finds.add(Finding::removing(&GRAVE, Rating(tenths), removed), || {
            let needed = extras.iter().flat_map(|(&cell, &values)| position.in_cell(cell, values));
            let cases = crate::wording::list(needed.clone().map(|own| structure.statement(own, true)), "or");
            let grave =
                "every cell and every value of a group has two choices, which cannot give one solution";
            Reason::new(format!("Unless {cases}, {grave}{more}"))
                .at(cells.clone())
                .in_groups(position, group)
                .marking(Role::Exception, needed)
        })
    };
    if let [cell] = cells[..] {
        return add(56, position.in_cell(cell, !extra).collect(), None, String::new());
    } else if is_single(extra) {
        add(57, position.seen_by_all(&cells, first(extra)).collect(), None, String::new())?;
    }
    for group in structure.groups_with(&cells) {
        let shared = cells.iter().fold(!extra, |values, &cell| values & position.mask(cell));
        if cells.len() == 2 && is_single(shared) {
            let rest = extras.iter().flat_map(|(&cell, &values)| position.in_cell(cell, !values & !shared));
            add(
                57,
                rest.collect(),
                Some(group),
                format!(", and one of the two is {}", structure.symbol(first(shared))),
            )?;
        }
    }
    for group in structure.groups_with(&cells).filter(|_| !is_single(extra)) {
        for count in size(extra)..=6 {
            subsets_with(position, (group, &cells), (extra, count), |places, values| {
                let rest =
                    position.at_places(group, !places, values).filter(|own| !cells.contains(&own.cell));
                let others = structure.cell_names(structure.groups[group].cells_at(places));
                let more = format!("; that cell shares {} with {others}", structure.symbols(values, "and"));
                add(56 + count, rest.collect(), Some(group), more)
            })?;
        }
    }
    GO_ON
}
