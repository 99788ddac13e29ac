//! Reads ISS's text. Each kind of mark reads its own items, and the rest are put in the terms of general ones.

use super::grid::{self, Grid, MISSING};
use super::grid_rules;
use super::own_rules::{self, Machines};
use super::tree::{Node, nodes};
use crate::Sudoku;
use crate::flags::Stated;
use crate::formats::common::interpret::Reading;
use crate::geometry::Geometry;
use crate::rule_set::RuleSet;
use crate::rules::common::iss::{self, Item};
use crate::rules::common::{Draft, Mark, MarkKind};
use crate::rules::own::notation::Scope;
use crate::rules::{
    among, connected, extra_region, full_rank, mark_kinds, non_consecutive, ratio, same_digits,
};
use crate::text::Fault;

/// What an item says.
enum Part {
    Mark(Mark),
    /// A cell has one of these digits.
    Digits(usize, Vec<i64>),
    Rules(RuleSet),
    /// Something that we lack.
    Unread,
}

type Parts = Result<Vec<Part>, String>;

struct Reader<'g> {
    grid: &'g Grid,
    scope: Scope<'g>,
    machines: Machines,
    /// Full-rank clues may tie.
    shares_ranks: bool,
}

pub(crate) fn read<'a>(text: &'a str, _: &Stated) -> Reading<'a> {
    let nodes = nodes(text)?;
    let grid = grid::read(&nodes, text)?;
    let has =
        |name: &str, words: &[&str]| nodes.iter().any(|node| node.name() == name && node.words() == words);
    let (scope, shares_ranks) = (Scope::new(&grid.geometry), has("FullRankTies", &["any"]));
    let mut reader = Reader { grid: &grid, scope, machines: Machines::new(), shares_ranks };
    let mut puzzle = Sudoku::empty(grid.geometry.clone());
    let pieces = reader.regions(grid.pieces.clone()).map_err(|message| (text, message))?;
    add(&mut puzzle, pieces);
    for node in &nodes {
        if !add(&mut puzzle, reader.parts(node, (0, 0))?) {
            puzzle.details.unread.push(node.quoted());
        }
    }
    // There a dot exempts no pair from this rule.
    if has("AntiConsecutive", &[]) {
        let dots = Vec::from_iter(
            puzzle.marks.iter().filter(|mark| ratio::KROPKI.contains(&mark.kind.name)).cloned(),
        );
        for dot in dots {
            let line = format!("neighbours abs(a - b) != 1: {}", dot.cell_names(&grid.geometry));
            puzzle.marks.push(reader.scope.inner_mark(&line).map_err(|(_, message)| (text, message))?);
        }
    }
    puzzle.promote_single_candidates();
    Ok(puzzle)
}

/// Says whether all of them were read.
fn add(puzzle: &mut Sudoku, parts: Vec<Part>) -> bool {
    let (offset, mut is_whole) = (puzzle.geometry.digit_offset(), true);
    for part in parts {
        match part {
            Part::Mark(mark) => puzzle.marks.push(mark),
            Part::Digits(cell, digits) => {
                puzzle.restrict(cell, |value| digits.contains(&(i64::from(value) + offset)))
            }
            Part::Rules(rules) => is_whole &= puzzle.add_rules(&rules).is_ok(),
            Part::Unread => is_whole = false,
        }
    }
    is_whole
}

impl Reader<'_> {
    fn parts<'a>(&mut self, node: &Node<'a>, shift: (isize, isize)) -> Result<Vec<Part>, Fault<'a>> {
        let (words, geometry, here) = (node.words(), self.scope.geometry, |message| (node.place, message));
        let item = Item { name: node.name(), words: &words, geometry, shift };
        self.scope.limit.take(1).and_then(|()| self.scope.limit.take_work(node.place.len())).map_err(here)?;
        let shifts = match item.name {
            "And" | "Or" => vec![shift],
            "Replicate" => copies(&item).map_err(here)?,
            _ => return self.plain(&item).map_err(here),
        };
        let mut children = Vec::new();
        for (shift, child) in
            shifts.into_iter().flat_map(|shift| node.children.iter().map(move |child| (shift, child)))
        {
            children.push(self.parts(child, shift)?);
        }
        if item.name != "Or" {
            return Ok(children.into_iter().flatten().collect());
        }
        let ways: Option<Vec<String>> = children.iter().map(|parts| as_a_test(parts, geometry)).collect();
        let first = geometry.name(0);
        match ways {
            None => Ok(vec![Part::Unread]),
            Some(ways) if ways.iter().any(String::is_empty) => Ok(Vec::new()),
            Some(ways) if ways.is_empty() => self.requirement(&format!("{first} != {first}")).map_err(here),
            Some(ways) => self.requirement(&ways.join(" or ")).map_err(here),
        }
    }

    fn plain(&mut self, item: &Item<'_>) -> Parts {
        let geometry = item.geometry;
        if let Some(rule) = grid_rules::rule_of(item.name, item.words) {
            return Ok(vec![Part::Rules(RuleSet::from_iter([rule]))]);
        }
        if let Some(marks) = own_rules::read(item, &mut self.scope, &mut self.machines)? {
            return Ok(marks.into_iter().map(Part::Mark).collect());
        }
        match item.name {
            "Shape" | "NoBoxes" | "RegionSize" | "Jigsaw" | "ChaosConstruction" | "Var" | "FullRankTies"
            | "SearchPriority" => Ok(Vec::new()),
            "Given" => {
                item.words.iter().filter(|word| !word.is_empty()).map(|word| given(word, item)).collect()
            }
            "StrictKropki" => Ok(vec![Part::Rules(grid_rules::strict_kropki())]),
            "AntiConsecutive" => Ok(vec![Part::Rules(RuleSet::named(&[non_consecutive::NAME]))]),
            "Windoku" | "DisjointSets" => {
                let groups = grid_rules::groups(item.name, geometry, self.grid.region_size);
                let rules = RuleSet::named(&Vec::from_iter(
                    grid_rules::GROUPS.iter().filter(|own| own.0 == item.name).map(|own| own.1),
                ));
                let is_ours = rules.iter().all(|rule| grid_rules::has_groups(rule, &groups, geometry));
                if is_ours { Ok(vec![Part::Rules(rules)]) } else { self.regions(groups) }
            }
            "RegionSameValues" => {
                let groups = [geometry.rows(), geometry.columns(), geometry.regions()].into_iter().flatten();
                let mut sets =
                    Vec::from_iter(groups.map(|group| group.cells).chain(self.grid.pieces.clone()));
                let largest = sets.iter().map(Vec::len).max().unwrap_or(0);
                sets.retain(|cells| cells.len() == largest && largest < geometry.values());
                self.marks(
                    &same_digits::KIND,
                    Vec::from_iter((sets.len() > 1).then(|| Draft::of_groups(Vec::new(), sets))),
                )
            }
            "ConnectedValues" => self.connected(item),
            "Doppelganger" => self.doppelganger(),
            _ => self.by_the_kinds(item),
        }
    }

    fn by_the_kinds(&mut self, item: &Item<'_>) -> Parts {
        let (mut parts, unmeant) =
            (Vec::new(), if self.shares_ranks { &full_rank::KIND } else { &full_rank::SHARED });
        for kind in mark_kinds()
            .filter(|&kind| kind != unmeant && kind.iss.names.split(' ').any(|name| name == item.name))
        {
            parts.extend(self.marks(kind, (kind.iss.read)(item)?)?);
        }
        match item.name {
            "Sum" if parts.is_empty() => self.requirement(&own_rules::equation(item)?),
            _ if parts.is_empty() => Ok(vec![Part::Unread]),
            _ => Ok(parts),
        }
    }

    /// A mark that we would refuse may well mean something there.
    fn marks(&mut self, kind: &'static MarkKind, drafts: Vec<Draft>) -> Parts {
        let part = |draft| match Mark::new(kind, draft, self.scope.geometry) {
            Ok(mark) => self.scope.limit.count(mark, self.scope.geometry).map(Part::Mark),
            Err(_) => Ok(Part::Unread),
        };
        drafts.into_iter().map(part).collect()
    }

    fn regions(&mut self, groups: Vec<Vec<usize>>) -> Parts {
        self.marks(&extra_region::KIND, groups.into_iter().map(|cells| Draft::new(None, cells)).collect())
    }

    fn requirement(&mut self, test: &str) -> Parts {
        Ok(vec![Part::Mark(self.scope.mark("require", "", test).map_err(|(_, message)| message)?)])
    }

    /// `ConnectedValues~VS~1_2~10`: the variables, or none for the grid; the digits; and perhaps how many there are.
    fn connected(&mut self, item: &Item<'_>) -> Parts {
        let (geometry, name, digits) = (item.geometry, iss::layer_name(item.word(0)?), item.numbers(1)?);
        let layer =
            geometry.layers().iter().find(|(layer, _)| layer.name == name).map(|(_, cells)| cells.clone());
        let cells = layer
            .or(name.is_empty().then(|| 0..geometry.grid_size()))
            .ok_or("expected variables that a `Var` has given")?;
        let mut parts = self
            .marks(&connected::KIND, vec![Draft::of_groups(digits.clone(), vec![cells.clone().collect()])])?;
        if item.words.get(2).is_some_and(|size| !size.is_empty()) {
            let numbers = [vec![item.number(2)?], digits].concat();
            parts.extend(self.marks(&among::KIND, vec![Draft::of_groups(numbers, vec![cells.collect()])])?);
        }
        Ok(parts)
    }

    /// Each row, column and box lacks one digit other than 0, and no two of a kind lack the same. The three that are
    /// missing at a 0 differ.
    fn doppelganger(&mut self) -> Parts {
        let geometry = self.scope.geometry;
        let (mut groups, mut missing_at) = (Vec::new(), vec![Vec::new(); geometry.grid_size()]);
        for (name, lines) in
            MISSING.into_iter().zip([geometry.rows(), geometry.columns(), geometry.regions()])
        {
            let Some((_, variables)) = geometry.layers().iter().find(|(layer, _)| layer.name == name) else {
                continue;
            };
            for (line, missing) in lines.into_iter().zip(variables.clone()) {
                line.cells.iter().for_each(|&cell| missing_at[cell].push(geometry.name(missing)));
                groups.push([line.cells, vec![missing]].concat());
            }
            groups.push(variables.clone().collect());
        }
        let mut parts = self.regions(groups)?;
        for (cell, missing) in missing_at.iter().enumerate() {
            let pairs = (0..missing.len())
                .flat_map(|b| (0..b).map(move |a| format!("{} != {}", missing[a], missing[b])));
            parts.extend(self.requirement(&format!(
                "{} = 0 implies {}",
                geometry.name(cell),
                Vec::from_iter(pairs).join(" and ")
            ))?);
        }
        Ok(parts)
    }
}

/// A word such as `R1C1_4_5`.
fn given(word: &str, item: &Item<'_>) -> Result<Part, String> {
    let mut words = word.split('_');
    let cell = item.cell(words.next().unwrap_or_default())?;
    let digits: Vec<i64> = words.map(iss::number).collect::<Result<_, _>>()?;
    let (least, greatest) = item.geometry.digits().into_inner();
    match digits.iter().find(|digit| !item.geometry.digits().contains(digit)) {
        Some(digit) => Err(format!("expected a digit from {least} to {greatest}, found {digit} in `{word}`")),
        None => Ok(Part::Digits(cell, digits)),
    }
}

/// How far each copy of a `Replicate` is moved. Its first word has a bit for each cell from its origin on.
fn copies(item: &Item<'_>) -> Result<Vec<(isize, isize)>, String> {
    let (geometry, bits) =
        (item.geometry, iss::unpacked(item.words.first().unwrap_or(&"")).ok_or("expected cells in Base64")?);
    let origin = Item { shift: (0, 0), ..*item }.cell(item.words.get(1).unwrap_or(&"R1C1"))?;
    let shift_to = |target: usize| {
        let is_alike = target < geometry.size() && geometry.layer_of(target) == geometry.layer_of(origin);
        let (from, to) = is_alike
            .then(|| (geometry.cell(origin), geometry.cell(target)))
            .ok_or("a copy is off the grid")?;
        Ok((
            item.shift.0 + to.row() as isize - from.row() as isize,
            item.shift.1 + to.column() as isize - from.column() as isize,
        ))
    };
    (origin..).zip(bits).filter(|&(_, is_set)| is_set).map(|(target, _)| shift_to(target)).collect()
}

/// The words of a requirement for all of some parts, if there are such words.
fn as_a_test(parts: &[Part], geometry: &Geometry) -> Option<String> {
    let words = |part: &Part| match part {
        Part::Mark(mark) => Some(match mark.own.as_ref().filter(|own| own.names_its_cells()) {
            Some(own) => format!("({})", own.text),
            None => format!("[{}]", mark.describe(geometry)),
        }),
        Part::Digits(cell, digits) => {
            Some(format!("{} in {{{}}}", geometry.name(*cell), iss::joined(digits.iter().copied(), ",")))
        }
        Part::Rules(_) | Part::Unread => None,
    };
    Some(parts.iter().map(words).collect::<Option<Vec<_>>>()?.join(" and "))
}
