//! Finds the groups that cut each other into segments, as a Sudoku's rows and boxes do.

use super::plan::{Members, members};
use super::rules::Group;
use crate::bits::ones;

/// A group that meets more groups than this in whole segments is not searched for blocks.
const MOST_CROSSINGS: usize = 16;

/// Groups of two kinds, `N` lines and `N` boxes, that cut each other into segments of `N` variables.
pub(super) type Block<const N: usize> = [[[u8; N]; N]; N];

/// A pass over a block does not compare the variables within a segment. So each box is in a leading block and in a
/// crossing one, whose segments share one variable each. Then only the latter need place hidden singles.
#[derive(Default)]
pub(super) struct Blocks<const N: usize> {
    pub leading: Vec<Block<N>>,
    pub crossing: Vec<Block<N>>,
}

impl<const N: usize> Blocks<N> {
    /// Marks the groups that need no pass of their own.
    pub fn new(groups: &[Group], values: u16, is_covered: &mut [bool]) -> Self {
        let (mut blocks, found) = (Blocks::default(), find::<N>(groups, values));
        let mut is_led = vec![false; groups.len()];
        let crosses = |a: &[[u8; N]; N], b: &[[u8; N]; N]| {
            a.iter().all(|a| b.iter().all(|b| a.iter().filter(|var| b.contains(var)).count() == 1))
        };
        let box_of = |block: &Block<N>, at: usize| block.map(|line| line[at]);
        for (block, own) in &found {
            let (lines, boxes) = own.split_at(N);
            let is_crossing = boxes.iter().any(|&group| is_led[group]);
            for (at, &group) in boxes.iter().enumerate() {
                let mut earlier = blocks.leading.iter().flat_map(|led| (0..N).map(|at| box_of(led, at)));
                is_covered[group] |= is_crossing && earlier.any(|led| crosses(&led, &box_of(block, at)));
                is_led[group] |= !is_crossing;
            }
            lines.iter().for_each(|&group| is_covered[group] = true);
            if is_crossing { &mut blocks.crossing } else { &mut blocks.leading }.push(*block);
        }
        blocks
    }
}

/// Finds the blocks among the groups that use all of `values`. Each comes with the positions of its lines and boxes.
fn find<const N: usize>(groups: &[Group], values: u16) -> Vec<(Block<N>, Vec<usize>)> {
    let full: Vec<usize> = (0..groups.len())
        .filter(|&at| groups[at].required == values && groups[at].vars.len() == N * N)
        .collect();
    let sets: Vec<Members> = full.iter().map(|&at| members(&groups[at].vars)).collect();
    let common = |a: &Members, b: &Members| {
        a.data.iter().zip(&b.data).map(|(a, b)| (a & b).count_ones() as usize).sum::<usize>()
    };
    let (mut blocks, mut areas) = (Vec::new(), Vec::new());
    for seed in &sets {
        let crossing: Vec<usize> = (0..sets.len()).filter(|&other| common(seed, &sets[other]) == N).collect();
        let choices = (0..1_u64 << crossing.len().min(MOST_CROSSINGS))
            .filter(|choice| choice.count_ones() as usize == N);
        for choice in choices {
            let boxes: Vec<usize> = ones(choice).map(|at| crossing[at]).collect();
            let area = boxes.iter().fold(Members::ZERO, |area, &at| {
                Members::new(std::array::from_fn(|word| area.data[word] | sets[at].data[word]))
            });
            if common(&area, &area) != N * N * N || areas.contains(&area.data) {
                continue;
            }
            let mut lines: Vec<usize> = Vec::new();
            for (at, line) in sets.iter().enumerate() {
                let is_apart = lines.iter().all(|&other| common(line, &sets[other]) == 0);
                lines.extend(
                    (is_apart && boxes.iter().all(|&other| common(line, &sets[other]) == N)).then_some(at),
                );
            }
            if lines.len() == N {
                let segment = |line: usize, other: usize| {
                    let mut vars =
                        groups[full[line]].vars.iter().filter(|&&var| sets[other][usize::from(var)]);
                    std::array::from_fn(|_| vars.next().copied().unwrap_or_default())
                };
                let block =
                    std::array::from_fn(|line| std::array::from_fn(|at| segment(lines[line], boxes[at])));
                blocks.push((block, lines.iter().chain(&boxes).map(|&at| full[at]).collect()));
                areas.push(area.data);
            }
        }
    }
    blocks
}
