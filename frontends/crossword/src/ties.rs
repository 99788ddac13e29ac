//! Squares that must hold the same letter: those that a setter has tied, and those with one number in a codeword.

use std::collections::{BTreeMap, HashMap};

use quandary_puzzle::Cell;

/// What a file's text or notes say before its tied squares.
pub(crate) const HEADING: &str = "Tied squares:";

/// Whether a line starts with that heading, or with `Tied:`.
pub(crate) fn start(line: &str) -> bool {
    [HEADING, "Tied:"]
        .iter()
        .any(|own| line.get(..own.len()).is_some_and(|head| head.eq_ignore_ascii_case(own)))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ties {
    pub(crate) groups: Vec<Vec<Cell>>,
    /// In a codeword, each open cell's number. Different numbers stand for different letters.
    pub(crate) codes: BTreeMap<Cell, u32>,
}

impl Ties {
    pub(crate) fn is_codeword(&self) -> bool {
        !self.codes.is_empty()
    }

    /// Each number, with the first cell that has it.
    pub(crate) fn first_of_each_code(&self) -> BTreeMap<u32, Cell> {
        self.codes.iter().rev().map(|(&cell, &code)| (code, cell)).collect()
    }

    /// For each cell that must agree with an earlier one, the first of those.
    pub(crate) fn leaders(&self) -> HashMap<Cell, Cell> {
        let firsts = self.first_of_each_code();
        let by_code = self.codes.iter().map(|(&cell, code)| (cell, firsts[code]));
        let by_group = self.groups.iter().flat_map(|group| group.windows(2).map(|pair| (pair[0], pair[1])));
        let mut parents: BTreeMap<Cell, Cell> = BTreeMap::new();
        for pair in by_code.chain(by_group) {
            let [a, b] = [pair.0, pair.1].map(|cell| {
                let root =
                    std::iter::successors(Some(cell), |own| parents.get(own).copied()).last().unwrap_or(cell);
                parents.entry(cell).and_modify(|parent| *parent = root);
                root
            });
            parents.extend((a != b).then_some((a.max(b), a.min(b))));
        }
        // A parent comes before its children.
        parents.into_iter().fold(HashMap::new(), |mut leaders, (cell, parent)| {
            leaders.insert(cell, *leaders.get(&parent).unwrap_or(&parent));
            leaders
        })
    }

    /// Each group, as in `r1c1=r5c5`.
    pub(crate) fn names(&self) -> Vec<String> {
        self.groups.iter().map(|group| Vec::from_iter(group.iter().map(Cell::to_string)).join("=")).collect()
    }

    /// The sentence in which a file holds the groups, if there are any.
    pub(crate) fn sentence(&self) -> Option<String> {
        (!self.groups.is_empty()).then(|| format!("{HEADING} {}", self.names().join(" ")))
    }
}
