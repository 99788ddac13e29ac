//! The rules of the whole grid that ISS defines in its own way, so that they are not always just ours.

use crate::Sudoku;
use crate::geometry::{Geometry, Plan, Regions};
use crate::rule_set::RuleSet;
use crate::rules::common::{GridRule, iss};
use crate::rules::{grid_rules, negative_ratio, non_consecutive, ratio};

/// The items that are groups, and the names of our rules.
pub(super) const GROUPS: [(&str, &str); 2] = [("Windoku", "windoku"), ("DisjointSets", "disjoint-groups")];

/// The groups of one of those items. They follow from the size of a region, whatever regions the grid has.
pub(super) fn groups(name: &str, geometry: &Geometry, region_size: Option<usize>) -> Vec<Vec<usize>> {
    let (rows, columns, is_windoku) = (geometry.height(), geometry.side(), name == GROUPS[0].0);
    let size = region_size.unwrap_or(if is_windoku { geometry.values() } else { rows.max(columns) });
    let Regions::Boxes { height, width } = Plan::new(rows, columns).boxes_of(size) else { return Vec::new() };
    let window = |line: usize, side: usize, lines: usize| {
        Some(line / (side + 1)).filter(|own| !line.is_multiple_of(side + 1) && (own + 1) * (side + 1) < lines)
    };
    let groups = geometry.grouped("", |cell| match is_windoku {
        true => Some(window(cell.row(), height, rows)? * columns + window(cell.column(), width, columns)?),
        false => Some(cell.row() % height * width + cell.column() % width),
    });
    groups.into_iter().map(|group| group.cells).collect()
}

/// Whether a rule of ours has just these groups.
pub(super) fn has_groups(rule: &GridRule, groups: &[Vec<usize>], geometry: &Geometry) -> bool {
    rule.suits(geometry).is_ok() && (rule.groups)(geometry).iter().map(|group| &group.cells).eq(groups)
}

pub(super) fn strict_kropki() -> RuleSet {
    RuleSet::named(&[non_consecutive::NAME, negative_ratio::NAME])
}

/// The rule of an item that means just the same.
pub(super) fn rule_of(name: &str, words: &[&str]) -> Option<&'static GridRule> {
    let item = [&[name], words].concat().join("~");
    grid_rules().find(|rule| rule.iss == Some(&*item))
}

/// The items of a puzzle's rules, or what would be lost.
pub(super) fn write(puzzle: &Sudoku, region_size: Option<usize>) -> Result<Vec<String>, String> {
    let (geometry, kropki) = (&puzzle.geometry, strict_kropki());
    let mut dots = puzzle.marks.iter().filter(|mark| ratio::KROPKI.contains(&mark.kind.name));
    let has_dots = dots.clone().next().is_some();
    let is_strict =
        kropki.iter().all(|rule| puzzle.rules.contains(rule)) && dots.all(|dot| dot.is_usual(geometry));
    let mut items = Vec::from_iter(is_strict.then(|| "StrictKropki".to_owned()));
    for rule in puzzle.rules.iter().filter(|rule| !is_strict || !kropki.contains(rule)) {
        let is_same = |(name, own): &&(&str, &str)| {
            *own == rule.name && has_groups(rule, &groups(name, geometry, region_size), geometry)
        };
        let is_served =
            geometry.has_whole_lines() && (!rule.name.starts_with("global") || geometry.digits() == (1..=9));
        let alone = (rule.name == non_consecutive::NAME && !has_dots).then_some("AntiConsecutive");
        match rule.iss.or(GROUPS.iter().find(is_same).map(|own| own.0)).or(alone).filter(|_| is_served) {
            Some(item) => items.push(item.to_owned()),
            None if rule.windows.is_some() => return Err(format!("the {} rule on this grid", rule.name)),
            None => {
                items.extend(
                    (rule.groups)(geometry)
                        .iter()
                        .map(|group| iss::item("AllDifferent", &group.cells, geometry)),
                );
                let head = format!("Pair~{}~_", iss::key(geometry, &rule.relation(geometry, &puzzle.marks)));
                items.extend(
                    rule.pairs(geometry, &puzzle.marks).iter().map(|pair| iss::item(&head, pair, geometry)),
                );
            }
        }
    }
    Ok(items)
}
