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

/// Sums of some variables less others, and groups that may have a total.
struct Puzzle {
    domains: Vec<Vec<i64>>,
    groups: Vec<(Vec<usize>, Option<i64>)>,
    sums: Vec<(Vec<usize>, Vec<usize>, i64)>,
}

impl Puzzle {
    /// Most totals are those of one assignment, so that there tend to be solutions.
    fn new(random: &mut Random) -> Self {
        let (least, span) = (random.below(7) as i64 - 3, [5, 9, 16][random.below(3)]);
        let count = 4 + random.below(4);
        let mut planted = Vec::from_iter((0..count.max(span)).map(|at| least + (at % span) as i64));
        random.shuffle(&mut planted);
        let domain = |var: usize| {
            Vec::from_iter(
                (least..least + span as i64).filter(|&own| own == planted[var] || random.below(span) < 5),
            )
        };
        let domains = (0..count).map(domain).collect();
        let mut some = |most: usize| {
            let mut vars = Vec::from_iter(0..count);
            random.shuffle(&mut vars);
            vars.truncate(1 + random.below(most));
            (vars, i64::from(random.below(8) == 0))
        };
        let total = |vars: &[usize]| vars.iter().map(|&var| planted[var]).sum::<i64>();
        let mut groups = Vec::from_iter((0..count).map(|var| (vec![var, (var + 1) % count], None)));
        groups.extend([some(4), some(4)].map(|(vars, error)| (vars.clone(), Some(total(&vars) + error))));
        let sums = [some(6)].map(|(mut added, error)| {
            let taken = added.split_off(added.len() - added[0] % added.len());
            let total = total(&added) - total(&taken) + error;
            (added, taken, total)
        });
        Puzzle { domains, groups, sums: sums.into() }
    }

    /// In the order of a dictionary.
    fn solutions(&self, values: &mut Vec<i64>, found: &mut Vec<Vec<i64>>) {
        let total = |vars: &[usize]| vars.iter().map(|&var| values.get(var)).sum::<Option<i64>>();
        let breaks_group = |(vars, wanted): &(Vec<usize>, Option<i64>)| {
            let known = Vec::from_iter(vars.iter().filter_map(|&var| values.get(var)));
            (1..known.len()).any(|at| known[..at].contains(&known[at]))
                || wanted.zip(total(vars)).is_some_and(|(wanted, total)| wanted != total)
        };
        let breaks_sum = |(added, taken, wanted): &(Vec<usize>, Vec<usize>, i64)| {
            total(added).zip(total(taken)).is_some_and(|(added, taken)| added - taken != *wanted)
        };
        if self.groups.iter().any(breaks_group) || self.sums.iter().any(breaks_sum) {
            return;
        }
        let Some(domain) = self.domains.get(values.len()) else { return found.push(values.clone()) };
        for &value in domain {
            values.push(value);
            self.solutions(values, found);
            values.pop();
        }
    }

    fn model(&self) -> (Model, Vec<Var>) {
        let mut model = Model::new();
        let vars = Vec::from_iter(self.domains.iter().map(|own| model.var(Domain::from_iter(own.clone()))));
        let pick = |own: &[usize]| Vec::from_iter(own.iter().map(|&var| vars[var]));
        for (group, total) in &self.groups {
            model.post(
                total.map_or_else(|| all_different(pick(group)), |total| distinct_sum(pick(group), total)),
            );
        }
        for (added, taken, total) in &self.sums {
            model.post((sum(pick(added)) - sum(pick(taken))).equals(*total));
        }
        (model, vars)
    }
}

#[test]
fn sums_have_exactly_their_solutions_and_a_models_own_search_keeps_its_order() {
    let mut counts = Vec::new();
    for index in 0..300 {
        let (puzzle, mut expected) = (Puzzle::new(&mut Random::new(5, index)), Vec::new());
        puzzle.solutions(&mut Vec::new(), &mut expected);
        let (mut model, vars) = puzzle.model();
        assert_eq!(model.solver().unwrap().count(), expected.len() as u64, "puzzle {index}");
        model.branch_on(&vars, VarOrder::Input, ValueOrder::Min);
        let (mut solver, mut found) = (model.solver().unwrap(), Vec::new());
        let visit = |solution: Solution| {
            found.push(solution.values(&vars));
            std::ops::ControlFlow::Continue(())
        };
        solver.search().for_each(visit).unwrap();
        assert_eq!(found, expected, "puzzle {index}");
        counts.extend((solver.stats().strategy == Strategy::Lanes).then_some(expected.len()));
    }
    assert!(
        counts.len() > 250 && counts.contains(&0) && counts.iter().any(|&count| count > 500),
        "{counts:?}"
    );
}

#[test]
fn an_instance_in_all_lanes_has_the_solutions_and_counters_that_it_has_in_one() {
    let hard = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
    let mut model = Model::new();
    let cells = model.vars(81, 1..=9);
    for group in groups((3, 3), |_| true) {
        model.post(all_different(group.iter().map(|&cell| cells[cell])));
    }
    let (program, givens) =
        (model.compile().unwrap(), Vec::from_iter(hard.bytes().map(|own| own.saturating_sub(b'0'))));
    // Each grid has one cell changed, which leaves it many solutions, one or none.
    let changed =
        |cell: usize| [&givens[..cell], &[(givens[cell] == 0).into()], &givens[cell + 1..]].concat();
    let grids = Vec::from_iter((0..24).map(changed));
    let mut batch = Batch::new(&program, &Settings::default(), &cells).unwrap();
    let mut solver = program.solver();
    for (wanted, decisions) in [(1, None), (20, None), (20, Some(15))] {
        let mut limits = Limits::default();
        limits.decisions = decisions;
        batch.solve(&grids.concat(), wanted as u64, wanted, &limits);
        for (grid, outcome) in grids.iter().zip(batch.outcomes()) {
            solver.assume(
                cells.iter().zip(grid).filter(|own| *own.1 != 0).map(|(cell, &own)| cell.is(own.into())),
            );
            let alone = solver.search().limits(&limits).solutions().take(wanted).flatten();
            let alone = Vec::from_iter(
                alone.map(|own| Vec::from_iter(own.values(&cells).iter().map(|&own| own as u8))),
            );
            assert_eq!(alone, Vec::from_iter((0..wanted).filter_map(|index| outcome.solution(index))));
            assert_eq!(solver.stats(), outcome.stats());
        }
    }
}

fn five_that_make_25() -> Model {
    let mut model = Model::new();
    let vars = model.vars(5, 1..=9);
    model.post(all_different(&vars));
    model.post(sum(&vars).equals(25));
    model
}

#[test]
fn a_long_listing_that_runs_out_of_decisions_goes_on_where_it_was() {
    let (mut solutions, mut limits) =
        (five_that_make_25().solver().unwrap().into_solutions(), Limits::default());
    let mut found = solutions.by_ref().take(130).count();
    limits.decisions = Some(0);
    while let Ok(Some(_)) = solutions.next_within(&limits) {
        found += 1;
    }
    // Twelve sets of digits, each in every order.
    assert_eq!(found + solutions.count(), 12 * 120);
}

#[test]
fn a_listing_that_may_be_cut_short_keeps_the_iterators_order() {
    let (model, mut visited) = (five_that_make_25(), Vec::new());
    let visit = |solution: Solution| {
        visited.push(solution.values(model.variables()));
        std::ops::ControlFlow::Continue(())
    };
    model.solver().unwrap().search().for_each(visit).unwrap();
    let listed = model.solver().unwrap().into_solutions().map(|solution| solution.values(model.variables()));
    assert_eq!(visited, Vec::from_iter(listed));
}

#[test]
fn a_models_order_holds_when_a_hard_part_of_a_listing_goes_to_the_tree() {
    let mut model = Model::new();
    let (first, second, others) = (model.var(9..=10), model.var([0, 4, 11]), model.vars(8, 1..=8));
    model.post(all_different([&[first], &others[..]].concat()));
    // A second variable of 4 leaves the others too few values, which the lanes see only by search.
    others.iter().for_each(|&other| _ = model.post(all_different([second, other])));
    let all = [&[first, second], &others[..]].concat();
    model.branch_on(&all, VarOrder::Input, ValueOrder::Min);
    let listed = model.solver().unwrap().into_solutions().map(|solution| solution.values(&all));
    let listed = Vec::from_iter(listed.take(40_321));
    assert!(listed.is_sorted() && listed[40_320][..2] == [9, 11]);
}
