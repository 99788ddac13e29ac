//! Aligned exclusion: two or three cells cannot take values that together would empty a cell which sees them all.

use crate::bits::{is_single, ones, size};
use crate::finding::{Finding, Finds, Flow, GO_ON, Reason, Role, Technique};
use crate::position::Position;
use crate::rating::Rating;

const ABOUT: &str = "Some cells cannot take values that would empty a cell which sees them all.";

pub(super) static ALIGNED: [Technique; 2] = [
    Technique { name: "aligned-pair-exclusion", about: ABOUT, find: find::<2> },
    Technique { name: "aligned-triple-exclusion", about: ABOUT, find: find::<3> },
];

/// For each cell, as a bit set, the cells that it sees and that have few enough values to be emptied.
struct Witnesses {
    bits: Vec<u64>,
    words: usize,
}

impl Witnesses {
    fn new(position: &Position, most_values: usize) -> Self {
        let words = position.placed.len().div_ceil(64);
        let mut bits = vec![0; position.placed.len() * words];
        for cell in
            position.empty_cells().filter(|&cell| (2..=most_values).contains(&size(position.mask(cell))))
        {
            position.structure.peers[cell]
                .iter()
                .for_each(|peer| bits[peer * words + cell / 64] |= 1 << (cell % 64));
        }
        Witnesses { bits, words }
    }

    #[inline]
    fn shared<const N: usize>(&self, cells: [usize; N], word: usize) -> u64 {
        cells.iter().fold(u64::MAX, |shared, cell| shared & self.bits[cell * self.words + word])
    }

    /// One alone could exclude only what simpler techniques do.
    #[inline]
    fn are_several<const N: usize>(&self, cells: [usize; N]) -> bool {
        (0..self.words).map(|word| size(self.shared(cells, word))).sum::<usize>() >= 2
    }

    fn of<const N: usize>(&self, cells: [usize; N]) -> impl Iterator<Item = usize> + Clone {
        (0..self.words).flat_map(move |word| ones(self.shared(cells, word)).map(move |bit| word * 64 + bit))
    }
}

pub(crate) fn find<const N: usize>(position: &Position, finds: &mut Finds<'_>) -> Flow {
    if position.structure.groups.is_empty() {
        return GO_ON;
    }
    let witnesses = Witnesses::new(position, N);
    let cells = Vec::from_iter(position.empty_cells().filter(|&cell| witnesses.are_several([cell])));
    for (at, &b) in cells.iter().enumerate() {
        for &a in cells[..at].iter().filter(|&&a| witnesses.are_several([a, b])) {
            if N == 2 {
                exclude(position, [a, b], &witnesses, finds)?;
                continue;
            }
            let is_new = |&c: &usize| !position.structure.sees(a, c);
            for c in witnesses.of([a]).chain(witnesses.of([b]).filter(is_new)) {
                if c != a && c != b && witnesses.are_several([a, b, c]) {
                    exclude(position, [a, b, c], &witnesses, finds)?;
                }
            }
        }
    }
    GO_ON
}

fn exclude<const N: usize>(
    position: &Position,
    cells: [usize; N],
    witnesses: &Witnesses,
    finds: &mut Finds<'_>,
) -> Flow {
    let structure = &*position.structure;
    let masks: smallvec::SmallVec<[u64; 16]> = witnesses.of(cells).map(|cell| position.mask(cell)).collect();
    let (own, mut supported) = (cells.map(|cell| position.mask(cell)), [0; N]);
    // What one cell's value takes from another.
    let taken = |i: usize, j: usize| if structure.sees(cells[i], cells[j]) { u64::MAX } else { 0 };
    let (first_takes, middle_takes, from_middle) = (taken(0, N - 1), taken(1, N - 1), taken(0, 1));
    for first in ones(own[0]).map(|value| 1 << value) {
        // A pair has no middle cell, which is the same as one that repeats the first.
        let middles = if N == 2 { first } else { own[1] & !(first & from_middle) };
        for middle in ones(middles).map(|value| 1 << value) {
            let last = masks.iter().fold(
                own[N - 1] & !(first & first_takes | middle & middle_takes),
                |last, mask| match mask & !first & !middle {
                    0 => 0,
                    left if is_single(left) => last & !left,
                    _ => last,
                },
            );
            if last != 0 {
                supported[0] |= first;
                supported[N - 2] |= middle;
                supported[N - 1] |= last;
            }
        }
        if supported == own {
            return GO_ON;
        }
    }
    let unsupported = (0..N).flat_map(|at| position.in_cell(cells[at], !supported[at]));
    finds.add(Finding::removing(&ALIGNED[N - 2], Rating([62, 75][N - 2]), unsupported), || {
        let (names, others) = (structure.cell_names(cells), witnesses.of(cells));
        let all = |cell| position.in_cell(cell, u64::MAX);
        Reason::new(format!(
            "Together, {names} must leave a value for each of {}",
            structure.cell_names(others.clone())
        ))
        .at(cells)
        .marking(Role::Pattern, (0..N).flat_map(|at| position.in_cell(cells[at], supported[at])))
        .marking(Role::Exception, others.flat_map(all))
    })
}
