//! A jigsaw's regions: the boxes, after many cells have changed places across their borders.

use quandary_puzzle::Error;

use super::Work;
use crate::geometry::Geometry;
use crate::rules::common::placement::ORTHOGONAL;

/// Up to this side, a search soon fills regions that were drawn with no grid in mind.
const QUICK_SIDE: usize = 9;
/// How many exchanges are tried, for each cell.
const EXCHANGES: usize = 12;

/// Gives the puzzle new regions, and a solution for them.
pub(super) fn reshape(work: &mut Work<'_>) -> Result<Option<Vec<i64>>, Error> {
    let geometry = work.puzzle.geometry.clone();
    let (side, size) = (geometry.side(), geometry.size());
    // On a larger grid only cells with the same digit change places, so that its solution stays one.
    let kept = if side > QUICK_SIDE { work.any_answer()? } else { None };
    let mut regions = Vec::from_iter((0..size).map(|cell| geometry.region(geometry.cell(cell))));
    let edges = geometry.pairs(ORTHOGONAL);
    let borders =
        |regions: &[Option<usize>]| edges.iter().filter(|&&[a, b]| regions[a] != regions[b]).count();
    // Regions with much longer borders than these look like snakes.
    let (mut length, longest) =
        (borders(&regions), (3.7 * side as f64 * ((side as f64).sqrt() - 1.0)) as usize);
    for _ in 0..EXCHANGES * size * if kept.is_some() { side / 2 } else { 1 } {
        let mut edge = edges[work.random.below(edges.len())];
        work.random.shuffle(&mut edge);
        let (giver, taker) = (regions[edge[0]], regions[edge[1]]);
        let can_go_back = |&cell: &usize| {
            regions[cell] == taker
                && kept.as_ref().is_none_or(|kept| kept[cell] == kept[edge[0]])
                && geometry.neighbours(cell).any(|other| regions[other] == giver)
        };
        let others = if giver == taker { continue } else { Vec::from_iter((0..size).filter(can_go_back)) };
        let Some(&other) = others.get(work.random.below(others.len().max(1))) else { continue };
        let (mut changed, mut pairs) =
            (regions.clone(), work.symmetry.images(&[edge[0], other], &geometry).unwrap_or_default());
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        pairs.sort_unstable();
        pairs.dedup();
        let (mut moved, keeps) = (pairs.concat(), |pair: &Vec<usize>| {
            kept.as_ref().is_none_or(|kept| kept[pair[0]] == kept[pair[1]])
        });
        moved.sort_unstable();
        pairs.iter().for_each(|pair| changed.swap(pair[0], pair[1]));
        let is_whole =
            |&cell: &usize| geometry.areas((0..size).filter(|&own| changed[own] == changed[cell])).len() == 1;
        if moved.is_sorted_by(|a, b| a < b)
            && pairs.iter().all(keeps)
            && borders(&changed) <= longest.max(length)
            && moved.iter().all(is_whole)
        {
            (length, regions) = (borders(&changed), changed);
        }
    }
    let Some(jigsaw) = Geometry::of_regions(&regions).ok().filter(Geometry::is_jigsaw) else {
        return Ok(None);
    };
    work.puzzle.geometry = jigsaw;
    if kept.is_some() {
        return Ok(kept);
    }
    Ok(work.steered_answer(side / 2)?.0)
}
