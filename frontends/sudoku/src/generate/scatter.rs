//! Random givens that do not clash directly, whether or not the grid can be solved.

use quandary_puzzle::Random;

use crate::Sudoku;
use crate::rules::common::Relation;

pub(super) struct Scatter {
    values: usize,
    /// The cells of the grid itself.
    size: usize,
    /// For each cell, the groups that it is in.
    groups: Vec<Vec<usize>>,
    /// For each cell, the cells that a rule pairs it with, and the number of that rule's relation.
    partners: Vec<Vec<(usize, usize)>>,
    relations: Vec<Relation>,
    group_count: usize,
}

impl Scatter {
    pub(super) fn new(empty: &Sudoku) -> Self {
        let (size, all) = (empty.geometry.size(), empty.groups());
        let (mut groups, mut partners) = (vec![Vec::new(); size], vec![Vec::new(); size]);
        for (number, group) in all.iter().enumerate() {
            group.cells.iter().for_each(|&cell| groups[cell].push(number));
        }
        for (number, rule) in empty.rules.iter().enumerate() {
            for [a, b] in rule.pairs(&empty.geometry, &empty.marks) {
                partners[a].push((b, number));
                partners[b].push((a, number));
            }
        }
        Self {
            values: empty.geometry.values(),
            size: empty.geometry.grid_size(),
            groups,
            partners,
            relations: empty.rules.iter().map(|rule| rule.relation(&empty.geometry, &empty.marks)).collect(),
            group_count: all.len(),
        }
    }

    /// A grid with `count` givens, or with fewer if no cell could take another.
    pub(super) fn grid(&self, count: usize, random: &mut Random) -> Vec<u8> {
        let (mut grid, mut used) = (vec![0; self.groups.len()], vec![0_u128; self.group_count]);
        let (mut cells, mut placed): (Vec<usize>, _) = ((0..self.size).collect(), 0);
        while placed < count && !cells.is_empty() {
            let cell = cells.swap_remove(random.below(cells.len()));
            let taken = self.groups[cell].iter().fold(0, |taken, &group| taken | used[group]);
            let mut choices = !taken & ((2 << self.values) - 2);
            for &(other, rule) in self.partners[cell].iter().filter(|partner| grid[partner.0] != 0) {
                let clashes = (1..=self.values)
                    .filter(|&value| !self.relations[rule](value as i64, grid[other].into()));
                clashes.for_each(|value| choices &= !(1 << value));
            }
            let passed = random.below(choices.count_ones() as usize);
            if choices != 0 {
                let value = (0..passed).fold(choices, |left, _| left & (left - 1)).trailing_zeros() as u8;
                grid[cell] = value;
                self.groups[cell].iter().for_each(|&group| used[group] |= 1 << value);
                placed += 1;
            }
        }
        grid
    }
}
