//! The textbook presets make the very guesses of a plain backtracker.

use quandary_engine::*;

/// The textbook's backtracker for a Sudoku with square boxes. It counts decisions, undos and checks.
fn backtrack(grid: &mut [i64], size: usize, counts: &mut [u64; 3]) -> bool {
    let Some(cell) = grid.iter().position(|&value| value == 0) else { return true };
    for value in 1..=(size * size) as i64 {
        counts[2] += 1;
        if is_legal(grid, size, cell, value) {
            (grid[cell], counts[0]) = (value, counts[0] + 1);
            if backtrack(grid, size, counts) {
                return true;
            }
            (grid[cell], counts[1]) = (0, counts[1] + 1);
        }
    }
    false
}

/// A cell's row, column and box.
fn groups(cell: usize, size: usize) -> [usize; 3] {
    let (row, column) = (cell / (size * size), cell % (size * size));
    [row, column, row / size * size + column / size]
}

fn is_legal(grid: &[i64], size: usize, cell: usize, value: i64) -> bool {
    let sees = |other| groups(cell, size).iter().zip(groups(other, size)).any(|(&own, other)| own == other);
    !(0..grid.len()).any(|other| grid[other] == value && sees(other))
}

/// Checks `naive` and `candidates` against the backtracker, and returns its counts.
fn compare_with_the_backtracker(grid: &[i64], size: usize) -> [u64; 3] {
    let mut model = Model::new();
    let cells = model.vars(grid.len(), 1..=(size * size) as i64);
    for (kind, number) in (0..3).flat_map(|kind| (0..size * size).map(move |number| (kind, number))) {
        let members = (0..grid.len()).filter(|&cell| groups(cell, size)[kind] == number);
        model.post(all_different(members.map(|cell| cells[cell])));
    }
    let givens: Vec<Literal> =
        cells.iter().zip(grid).filter(|pair| *pair.1 > 0).map(|(cell, &v)| cell.is(v)).collect();
    let (mut answer, mut counts) = (grid.to_vec(), [0; 3]);
    let answer = backtrack(&mut answer, size, &mut counts).then_some(answer);
    for preset in [Preset::Naive, Preset::Candidates] {
        let mut solver = model.compile().unwrap().solver_with(&preset.into()).unwrap();
        assert_eq!(solver.assume(&givens).solve().map(|found| found.values(&cells)), answer, "{grid:?}");
        let Stats { decisions, undos, checks, .. } = solver.stats();
        if preset == Preset::Naive {
            assert_eq!([decisions, undos, checks], counts, "{grid:?}");
        } else if answer.is_some() {
            assert!([decisions, undos] == counts[..2] && checks <= counts[2], "{grid:?}");
        }
    }
    counts
}

#[test]
fn naive_makes_the_documented_guesses() {
    let line = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let grid: Vec<i64> = line.chars().map(|cell| cell.to_digit(10).unwrap_or(0).into()).collect();
    assert_eq!(compare_with_the_backtracker(&grid, 3), [4208, 4157, 37652]);
}

#[test]
fn naive_counts_as_a_textbook_backtracker_does_on_generated_sudokus() {
    let mut random = quandary_engine::Random::new(1, 0);
    let mut below = |bound| random.below(bound);
    let mut undos = 0;
    for round in 0..240 {
        // Scattered givens seldom have a solution; those of a patterned grid always have one.
        let (size, is_scattered) = (if round % 6 < 4 { 2 } else { 3 }, round % 2 == 0);
        let (side, mut grid) = (size * size, vec![0; size * size * size * size]);
        for _ in 0..if size == 2 { below(8) } else { 65 } {
            let cell = below(grid.len());
            let patterned = cell / side % size * size + cell / side / size + cell % side;
            let value = (if is_scattered { below(side) } else { patterned * 5 + round } % side) as i64 + 1;
            grid[cell] = if is_legal(&grid, size, cell, value) { value } else { grid[cell] };
        }
        undos += compare_with_the_backtracker(&grid, size)[1];
    }
    assert!(undos > 1000, "{undos}");
}
