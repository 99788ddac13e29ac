//! The lane kernel beside plain backtracking. CI also runs this as Arm code, under emulation.

use quandary_engine::*;

/// A square's groups of cells: rows, columns, and those of its boxes that `has_box` keeps.
fn groups((high, wide): (usize, usize), has_box: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let side = high * wide;
    let group = |of: &dyn Fn(usize) -> usize, own| (0..side * side).filter(|&cell| of(cell) == own).collect();
    let box_of = |cell: usize| cell / side / high * high + cell % side / wide;
    let lines = (0..side).flat_map(|own| [group(&|cell| cell / side, own), group(&|cell| cell % side, own)]);
    lines.chain((0..side).filter(|&own| has_box(own)).map(|own| group(&box_of, own))).collect()
}

fn solutions(grid: &mut [u8], peers: &[Vec<usize>], side: u8, found: &mut Vec<Vec<u8>>) {
    let free = |cell: usize| {
        Vec::from_iter((1..=side).filter(|&own| peers[cell].iter().all(|&peer| grid[peer] != own)))
    };
    let open = (0..grid.len()).filter(|&cell| grid[cell] == 0).map(|cell| (cell, free(cell)));
    let Some((cell, values)) = open.min_by_key(|(_, values)| values.len()) else {
        let is_sound = (0..grid.len()).all(|cell| free(cell).contains(&grid[cell]));
        return found.extend(is_sound.then(|| grid.to_vec()));
    };
    for value in values {
        grid[cell] = value;
        solutions(grid, peers, side, found);
    }
    grid[cell] = 0;
}

#[test]
fn batches_and_counts_are_exact_whatever_the_boxes_and_the_order_of_the_groups() {
    let (mut state, mut most) = (1_u64, 0);
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    for round in 0..24 {
        let ((high, wide), blanks) = [((3, 3), 62), ((2, 3), 32), ((3, 3), 55), ((4, 4), 120)][round % 4];
        let (side, missing) = (high * wide, below(2 * high * wide));
        let mut groups = groups((high, wide), |own| own != missing);
        if round % 8 >= 4 {
            groups.sort_by_cached_key(|_| below(100));
        }
        let peers_of = |cell| {
            groups
                .iter()
                .filter(|own| own.contains(&cell))
                .flatten()
                .copied()
                .filter(|&peer| peer != cell)
                .collect()
        };
        let peers: Vec<Vec<usize>> = (0..side * side).map(peers_of).collect();
        let mut model = Model::new();
        let cells = model.vars(side * side, 1..=side as i64);
        groups.iter().for_each(|group| _ = model.post(all_different(group.iter().map(|&cell| cells[cell]))));
        let (program, mut settings) = (model.compile().unwrap(), Settings::default());
        settings.strategy = Strategy::Lanes;

        let pattern =
            |cell: usize| ((cell / side % high * wide + cell / side / high + cell) % side + 1) as u8;
        let mut grids = vec![Vec::from_iter((0..side * side).map(pattern)); 5];
        for (number, grid) in grids.iter_mut().enumerate() {
            (0..blanks + 4 * number).for_each(|_| grid[below(side * side)] = 0);
            grid[below(side * side)] *= u8::from(number != 1);
        }
        grids[0][below(side * side)] = 1;
        let mut batch = Batch::new(&program, &settings, &cells).unwrap();
        batch.solve(&grids.concat(), 2, 1, &Limits::default());
        for (grid, outcome) in grids.iter_mut().zip(batch.outcomes()) {
            let mut expected = Vec::new();
            solutions(grid, &peers, side as u8, &mut expected);
            assert_eq!(outcome.count(), expected.len().min(2) as u64, "round {round}");
            assert!(outcome.solution(0).is_none_or(|own| expected.iter().any(|other| other == own)));
            let givens = cells.iter().zip(&*grid).filter(|own| *own.1 != 0);
            let mut solver = program.solver_with(&settings).unwrap();
            solver.assume(givens.map(|(cell, &value)| cell.is(value.into())));
            assert_eq!(solver.count(), expected.len() as u64, "round {round}");
            assert_eq!(solver.search().count_up_to(201).unwrap(), expected.len().min(201) as u64);
            most = most.max(expected.len());
        }
    }
    assert!(most > 300, "no count was large enough to be shared among the lanes: {most}");
}

#[test]
fn independent_pairs_are_counted_without_being_listed() {
    let mut model = Model::new();
    for _ in 0..40 {
        let pair = model.vars(2, 1..=2);
        model.post(all_different(pair));
    }
    let mut settings = Settings::default();
    settings.strategy = Strategy::Lanes;
    assert_eq!(model.compile().unwrap().solver_with(&settings).unwrap().count(), 1 << 40);
}
