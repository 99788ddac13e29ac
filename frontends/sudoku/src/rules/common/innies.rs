//! The sums that a killer's cages imply.
//!
//! Every row, column and box has a known total, and so has any area made of them. Taking away the cages
//! inside an area leaves the sum of its other cells (innies), or of the cells by which cages stick out of
//! it (outies). These sums change no solution, and spare most of the search.

use quandary_engine::{distinct_sum, sum};

use super::encoder::Encoder;
use super::mark::Mark;
use crate::geometry::{Geometry, Group};

/// With more boxes than this, only runs of them are tried, not every union.
const FEW_BOXES: usize = 9;

/// The `added` cells less the `taken` ones make `total`.
struct Sum {
    label: String,
    added: Vec<usize>,
    taken: Vec<usize>,
    total: i64,
    /// Nothing is taken, and the added cells all differ: a hidden cage.
    is_distinct: bool,
}

/// How a cage that lies across an area's border is accounted for.
#[derive(Clone, Copy)]
enum Part {
    Inner,
    Outer,
    Smaller,
}

pub(crate) fn post(cages: &[&Mark], groups: &[Group], encoder: &mut Encoder<'_>) {
    for implied in sums(cages, groups, encoder.geometry) {
        let (added, taken) = (encoder.vars(&implied.added), encoder.vars(&implied.taken));
        let constraint = if implied.is_distinct {
            distinct_sum(added, implied.total)
        } else {
            (sum(added) - sum(taken)).equals(implied.total)
        };
        encoder.model.post(constraint).label(implied.label).implied();
    }
}

fn sums(cages: &[&Mark], groups: &[Group], geometry: &Geometry) -> Vec<Sum> {
    let cages = disjoint_cages(cages, geometry);
    if cages.is_empty() {
        return Vec::new();
    }
    let (side, group_total) = (geometry.values(), geometry.digits().sum::<i64>());
    let mut memberships = vec![Vec::new(); geometry.size()];
    let cells_of_groups = groups.iter().map(|group| &group.cells).chain(cages.iter().map(|cage| &cage.cells));
    for (number, cells) in cells_of_groups.enumerate() {
        cells.iter().for_each(|&cell| memberships[cell].push(number));
    }
    let differ = |a: usize, b: usize| memberships[a].iter().any(|group| memberships[b].contains(group));

    // Only a group with every digit has a known total, and only those that do not overlap can be added.
    let is_full = |group: &Group| group.cells.len() == side;
    let mut partitions = [geometry.rows(), geometry.columns(), geometry.regions()];
    partitions.iter_mut().for_each(|all| all.retain(|group| is_full(group) && geometry.has_whole_lines()));
    let mut areas: Vec<Vec<&Group>> =
        groups.iter().filter(|group| is_full(group)).map(|group| vec![group]).collect();
    areas.extend(runs(&partitions[0]).chain(runs(&partitions[1])));
    match &partitions[2] {
        boxes if boxes.len() <= FEW_BOXES => areas.extend(unions(boxes)),
        boxes => areas.extend(runs(boxes)),
    }

    let mut known = crate::set_of(groups.iter().map(|group| (group.cells.clone(), Vec::new())));
    known.extend(cages.iter().map(|cage| (cage.cells.clone(), Vec::new())));
    let mut sums = Vec::new();
    for area in areas {
        let mut is_inside = vec![false; geometry.size()];
        area.iter().flat_map(|group| &group.cells).for_each(|&cell| is_inside[cell] = true);
        let area_total = area.len() as i64 * group_total;
        for part in [Part::Inner, Part::Outer, Part::Smaller] {
            // Longer sums prune too little to pay for themselves, and differences least of all.
            let Some((added, taken, total)) = balance(&is_inside, area_total, &cages, part, side - side / 4)
            else {
                continue;
            };
            let length = added.len() + taken.len();
            let longest = if taken.is_empty() { length } else { side.div_ceil(2) };
            if !(1..=longest).contains(&length) || !known.insert((added.clone(), taken.clone())) {
                continue;
            }
            let is_distinct =
                taken.is_empty() && (0..length).all(|a| (0..a).all(|b| differ(added[a], added[b])));
            let label = format!("the rule of {group_total} in {}", name(&area));
            sums.push(Sum { label, added, taken, total, is_distinct });
        }
    }
    sums
}

/// As in "row 3", "rows 1 to 4" or "boxes 1, 2 and 5".
fn name(area: &[&Group]) -> String {
    let labels = Vec::from_iter(area.iter().map(|group| group.label()));
    let parts = labels.iter().map(|label| label.rsplit_once(' ').unwrap_or_default());
    let (nouns, numbers): (Vec<&str>, Vec<&str>) = parts.unzip();
    let ([noun, _, ..], [first, middle @ .., last]) = (&nouns[..], &numbers[..]) else {
        return area[0].label();
    };
    let plural = if noun.ends_with('x') { "es" } else { "s" };
    let span = last.parse::<usize>().ok().zip(first.parse::<usize>().ok()).map(|(last, first)| last - first);
    match middle {
        [] => format!("{noun}{plural} {first} and {last}"),
        _ if span == Some(area.len() - 1) => format!("{noun}{plural} {first} to {last}"),
        _ => format!("{noun}{plural} {first}, {} and {last}", middle.join(", ")),
    }
}

/// The cages with a sum, but for those that overlap an earlier one.
fn disjoint_cages<'a>(cages: &[&'a Mark], geometry: &Geometry) -> Vec<&'a Mark> {
    let mut is_caged = vec![false; geometry.size()];
    let mut claim = |cage: &Mark| {
        let is_free = cage.cells.iter().all(|&cell| !is_caged[cell]);
        cage.cells.iter().for_each(|&cell| is_caged[cell] |= is_free);
        is_free
    };
    cages.iter().copied().filter(|cage| cage.number().is_some() && claim(cage)).collect()
}

/// Each run of two or more groups.
fn runs(groups: &[Group]) -> impl Iterator<Item = Vec<&Group>> {
    (2..=groups.len()).flat_map(|length| groups.windows(length)).map(|run| run.iter().collect())
}

/// Each choice of two or more groups.
fn unions(groups: &[Group]) -> impl Iterator<Item = Vec<&Group>> {
    let choices = (0..1_usize << groups.len()).filter(|choice| choice.count_ones() >= 2);
    choices.map(|choice| {
        (0..groups.len()).filter(|bit| choice >> bit & 1 == 1).map(|bit| &groups[bit]).collect()
    })
}

/// What is left of an area's total once cages are taken away: the cells added, those taken, and their sum.
/// There is nothing if that takes more than the `longest` number of cells.
fn balance(
    is_inside: &[bool],
    mut total: i64,
    cages: &[&Mark],
    part: Part,
    longest: usize,
) -> Option<(Vec<usize>, Vec<usize>, i64)> {
    let mut weights: Vec<i8> = is_inside.iter().map(|&inside| i8::from(inside)).collect();
    for cage in cages {
        let inner = cage.cells.iter().filter(|&&cell| is_inside[cell]).count();
        let is_taken_away = match part {
            Part::Inner => inner == cage.cells.len(),
            Part::Outer => inner > 0,
            Part::Smaller => inner * 2 > cage.cells.len(),
        };
        if is_taken_away {
            total -= cage.value();
            cage.cells.iter().for_each(|&cell| weights[cell] -= 1);
        }
    }
    if weights.iter().filter(|&&weight| weight != 0).count() > longest {
        return None;
    }
    let with = |weight| (0..weights.len()).filter(|&cell| weights[cell] == weight).collect::<Vec<_>>();
    let (added, taken) = (with(1), with(-1));
    // One spelling for each equation, so that repeats are seen.
    let is_reversed = added.is_empty() || taken.first().is_some_and(|&first| first < added[0]);
    Some(if is_reversed { (taken, added, -total) } else { (added, taken, total) })
}
