//! The items that give the grid: its shape, its boxes or regions, and its extra variables.

use indexmap::{IndexMap, IndexSet};

use super::tree::Node;
use crate::geometry::{Geometry, Layer, Plan, Regions, Subgrids};
use crate::rules::common::iss;
use crate::text::Fault;

/// ISS has no more rows, columns or digits.
const MOST: usize = 16;
const MOST_CELLS: usize = 1000;
/// For a Doppelganger, the digits that are missing from each row, column and box.
pub(super) const MISSING: [&str; 3] = ["dgc", "dgr", "dgb"];

pub(super) struct Grid {
    pub(super) geometry: Geometry,
    /// What `RegionSize` says.
    pub(super) region_size: Option<usize>,
    /// The pieces of a jigsaw that has boxes too.
    pub(super) pieces: Vec<Vec<usize>>,
}

fn pair(text: &str, between: char) -> Option<(usize, usize)> {
    let (first, second) = text.split_once(between)?;
    Some((first.parse::<u8>().ok()?.into(), second.parse::<u8>().ok()?.into()))
}

fn shape(words: &[&str]) -> Option<Plan> {
    let (height, width) = words.first().map_or(Some((9, 9)), |size| pair(size, 'x'))?;
    let mut plan = Plan::new(height, width);
    if let Some(digits) = words.get(1).filter(|digits| !digits.is_empty()) {
        let (least, greatest) = pair(digits, '-').or_else(|| Some((1, digits.parse::<u8>().ok()?.into())))?;
        plan.digits = least as i64..=greatest as i64;
    }
    plan.subgrids = match words.get(2..).unwrap_or_default() {
        [] | ["Sudoku"] => Subgrids::Whole,
        ["Raw"] => Subgrids::None,
        _ => return None,
    };
    Some(plan)
}

/// A size is a count, or rows and columns.
fn layer(words: &[&str], plan: &Plan) -> Layer {
    let size = words.get(2).copied().unwrap_or_default();
    let (count, width) = pair(size, 'x')
        .map_or((size.parse().unwrap_or(1), None), |(rows, width)| (rows * width, Some(width)));
    Layer {
        name: words.first().copied().unwrap_or_default().to_lowercase(),
        count,
        width,
        digits: plan.digits.clone(),
    }
}

pub(super) fn read<'a>(nodes: &[Node<'a>], whole: &'a str) -> Result<Grid, Fault<'a>> {
    let named = |name: &'static str| nodes.iter().filter(move |node| node.name() == name);
    let mut plan = Plan::new(9, 9);
    if let Some(node) = named("Shape").next() {
        let expected = "expected one shape, such as `Shape~9x9`, `Shape~6x6~0-8` or `Shape~9x9~~Raw`";
        let is_alone = |_: &Plan| named("Shape").all(|other| other.words() == node.words());
        plan = shape(&node.words()).filter(is_alone).ok_or((node.place, expected.to_owned()))?;
        Geometry::of_plan(plan.clone()).map_err(|message| (node.place, message))?;
    }
    let size_in = |node: &Node<'a>| {
        node.words().concat().parse::<u8>().map_err(|_| (node.place, "expected a number of cells".to_owned()))
    };
    let region_size = named("RegionSize").next_back().map(size_in).transpose()?.map(usize::from);
    let (size, places) = (region_size.unwrap_or(plan.height.max(plan.width)), plan.height * plan.width);
    if plan.subgrids == Subgrids::Whole && named("NoBoxes").next().is_none() {
        plan.regions = plan.boxes_of(size);
    }
    let mut pieces = Vec::new();
    for node in named("Jigsaw") {
        let mut regions: IndexMap<char, Vec<usize>> = IndexMap::new();
        node.words()
            .pop()
            .unwrap_or_default()
            .chars()
            .enumerate()
            .for_each(|(index, name)| regions.entry(name).or_default().push(index));
        // One region may have another size, and is then the cells that are in none.
        let (full, others): (Vec<_>, Vec<_>) = regions.into_values().partition(|cells| cells.len() == size);
        if others.len() > 1 || full.iter().chain(&others).map(Vec::len).sum::<usize>() != places {
            return Err((node.place, format!("expected {places} cells, in regions of {size}")));
        }
        pieces.extend(full);
    }
    let is_a_partition = IndexSet::<&usize>::from_iter(pieces.iter().flatten()).len() == pieces.len() * size;
    if named("ChaosConstruction").next().is_some() {
        // Any boxes hold too.
        pieces.extend(
            Geometry::of_plan(plan.clone()).iter().flat_map(Geometry::regions).map(|group| group.cells),
        );
        plan.regions = Regions::Unknown(size);
    } else if plan.regions == Regions::None && !pieces.is_empty() && is_a_partition && pieces.len() <= 256 {
        pieces.sort();
        let region =
            |index| pieces.iter().position(|cells| cells.contains(&index)).map(|region| region as u8);
        plan.regions = Regions::Map((0..places).map(region).collect());
        pieces.clear();
    }
    plan.layers = named("Var").map(|node| layer(&node.words(), &plan)).collect();
    if let Some(node) = named("Doppelganger").next() {
        if plan.digits != (0..=size as i64) || (plan.height, plan.width) != (size, size) {
            return Err((
                node.place,
                "`Doppelganger` needs a square grid with the digits from 0 to its side".to_owned(),
            ));
        }
        let names = &MISSING[..if matches!(plan.regions, Regions::Boxes { .. }) { 3 } else { 2 }];
        plan.layers.extend(names.iter().map(|&name| Layer {
            name: name.to_owned(),
            count: size,
            width: None,
            digits: 1..=size as i64,
        }));
    }
    let place = named("Var").chain(named("RegionSize")).next().map_or(whole, |node| node.place);
    Ok(Grid { geometry: Geometry::of_plan(plan).map_err(|message| (place, message))?, region_size, pieces })
}

/// The items of a grid, and the size of its regions where that is not the usual one; or what would be lost.
pub(super) fn write(geometry: &Geometry) -> Result<(Vec<String>, Option<usize>), String> {
    let plan = geometry.plan().ok_or("the blocked boxes")?;
    let (Plan { height, width, .. }, usual) = (&plan, plan.height.max(plan.width));
    if usual.max(plan.values()) > MOST
        || geometry.size() > MOST_CELLS
        || geometry.grid_size() < height * width
    {
        return Err(format!("the grid, since ISS has at most {MOST} whole rows, columns and digits"));
    }
    let digits = format!("~{}-{}", plan.digits.start(), plan.digits.end());
    let mut items = vec![match geometry.has_whole_lines() {
        true if plan.digits == (1..=usual as i64) => format!("Shape~{height}x{width}"),
        true => format!("Shape~{height}x{width}{digits}"),
        false => format!("Shape~{height}x{width}{digits}~Raw"),
    }];
    let (regions, mut size) = (geometry.regions(), usual);
    if !geometry.has_whole_lines() {
        let groups = geometry.rows().into_iter().chain(geometry.columns()).chain(regions);
        items.extend(groups.map(|group| iss::item("AllDifferent", &group.cells, geometry)));
        geometry.unknown_regions().map_or(Ok(()), |_| Err("the unknown regions"))?;
    } else {
        size = regions.first().map(|group| group.cells.len()).or(geometry.unknown_regions()).unwrap_or(usual);
        items.extend((size != usual).then(|| format!("RegionSize~{size}")));
        items.extend((plan.regions != plan.boxes_of(size)).then(|| "NoBoxes".to_owned()));
        if geometry.unknown_regions().is_some() {
            items.push("ChaosConstruction".to_owned());
        } else if plan.regions != plan.boxes_of(size) && !regions.is_empty() {
            let (is_even, left) = (
                regions.iter().all(|group| group.cells.len() == size),
                geometry.grid_size() - regions.len() * size.min(geometry.grid_size() / regions.len()),
            );
            if !is_even || size < usual || (usual..=plan.values()).contains(&left) {
                return Err("the regions of these sizes".to_owned());
            }
            let name = |index| {
                char::from_digit(geometry.region(geometry.cell(index)).map_or(35, |region| region as u32), 36)
            };
            items.push(format!("Jigsaw~{}", String::from_iter((0..geometry.grid_size()).filter_map(name))));
        }
    }
    for Layer { name, count, width, .. } in &plan.layers {
        let size = width.map_or(count.to_string(), |width| format!("{}x{width}", count / width));
        items.push(format!("Var~{}~{name}~{size}", name.to_uppercase()));
    }
    Ok((items, (size != usual).then_some(size)))
}
