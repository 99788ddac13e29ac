//! A killer cage: its cells differ, and add up to the number if there is one.

use quandary_engine::{Constraint, Var, all_different, distinct_sum};
use quandary_puzzle::Board;

use super::common::fpuzzles::{self, Drafts, Entries};
use super::common::{
    Claim, Draft, Encoder, Filled, Fpuzzles, Iss, Mark, MarkKind, Site, Wording, checks, innies, iss,
};
use crate::geometry::Geometry;
use crate::text::json::Json;

const NAME: &str = "cage";
const CELLS: Fpuzzles = Fpuzzles::cells("killercage");

pub(crate) static KIND: MarkKind = MarkKind {
    numbers: 0..=1,
    is_unordered: true,
    post_implied: innies::post,
    survives_relabelling: |cage| cage.number().is_none(),
    fpuzzles: Some(Fpuzzles { read, write, ..CELLS }),
    about: |_, _| {
        "No digit repeats in a dashed cage, and its digits add up to any number in its corner.".to_owned()
    },
    shows_in_terminal: true,
    site: Some(Site::Cage),
    iss: Iss { names: "Cage", read: read_iss, write: write_iss },
    wording: &[Wording::of(Claim::Marks(&[NAME]))
        .named("killercage sumdoku")
        .loosely_named("killer cage")
        .with_terms(&[("cage", "cage cages cage's")])
        .stated(&[
            "killer? cage not repeat",
            "not repeat killer? cage sum?",
            "killer? cage sum clue|given|sum* cage?",
            "killer? cage not repeat sum clue|given|sum* cage?",
            "killer? cage sum clue|given|sum* cage? not repeat",
            "clue? cage? sum killer? cage",
            "sum killer? cage given|clue cage?",
        ])],
    ..MarkKind::new(NAME, constraints, verify, draw)
};

fn constraints(cage: &Mark, cells: &[Var], _: &mut Encoder<'_>) -> Vec<Constraint> {
    vec![cage.number().map_or_else(|| all_different(cells), |total| distinct_sum(cells, total))]
}

fn verify(cage: &Mark, values: &[i64], _: &Filled<'_>) -> Result<(), String> {
    checks::all_differ(cage, values)?;
    cage.number().map_or(Ok(()), |total| checks::adds_up(values, total))
}

fn draw(cage: &Mark, geometry: &Geometry, board: &mut Board) {
    board.add_cage(cage.places(geometry), cage.number().map(|total| total.to_string()).unwrap_or_default());
}

fn read<'a>(entry: Json<'a>, geometry: &Geometry) -> Drafts<'a> {
    let total = fpuzzles::value(entry)?.filter(|total| !matches!(total.text(), "0" | "?"));
    let total = total.map(Json::number).transpose()?;
    Ok(vec![Draft::new(total, fpuzzles::cells(entry.field("cells")?, geometry)?)])
}

fn write(cage: &Mark, geometry: &Geometry) -> Entries {
    fpuzzles::refuse_zero(cage, geometry)?;
    (CELLS.write)(cage, geometry)
}

/// A total of 0 means none there.
fn read_iss(item: &iss::Item<'_>) -> iss::Drafts {
    let total = if item.word(0)?.is_empty() { 0 } else { item.number(0)? };
    Ok(vec![Draft::new((total != 0).then_some(total), item.cells(1)?)])
}

fn write_iss(cage: &Mark, geometry: &Geometry) -> iss::Items {
    let own = iss::item(format!("Cage~{}", cage.value()), &cage.cells, geometry);
    Some(
        [own]
            .into_iter()
            .chain((cage.number() == Some(0)).then(|| iss::item("Sum~0", &cage.cells, geometry)))
            .collect(),
    )
}
