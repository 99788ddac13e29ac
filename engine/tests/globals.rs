//! The constraints on intervals, bins, routes and graphs go through the test kit, and larger cases meet brute force.

mod support;

use Consistency::{Checking, Domain, Forward};
use quandary_engine::*;
use support::{are_distinct, check};

/// Whether two stretches, each a start and a length, share a moment.
fn overlap(a: (i64, i64), b: (i64, i64)) -> bool {
    a.1 > 0 && b.1 > 0 && a.0.max(b.0) < a.0.saturating_add(a.1).min(b.0.saturating_add(b.1))
}

fn are_apart(stretches: &[(i64, i64)]) -> bool {
    stretches.iter().all(|own| own.1 >= 0)
        && (0..stretches.len()).all(|i| stretches[..i].iter().all(|&other| !overlap(stretches[i], other)))
}

/// Each task is a start, a duration and a demand.
fn fit(tasks: &[[i64; 3]], capacity: i64) -> bool {
    let load = |moment: i64| {
        let busy = tasks.iter().filter(|task| overlap((task[0], task[1]), (moment, 1)));
        busy.map(|task| i128::from(task[2])).sum::<i128>()
    };
    capacity >= 0 && tasks.iter().all(|task| task[1] >= 0 && task[2] >= 0 && load(task[0]) <= capacity.into())
}

const LENGTHS: [i64; 6] = [2, 3, 1, 2, 4, 1];

#[test]
fn disjunctive_with_fixed_and_variable_durations() {
    let fixed =
        |x: &[Var]| disjunctive(x.iter().zip(LENGTHS).map(|(start, length)| Interval::new(start, length)));
    check(0..=4, 0..=8, Checking, fixed, |v| are_apart(&Vec::from_iter(v.iter().copied().zip(LENGTHS))));
    let variable = |x: &[Var]| disjunctive(x.chunks(2).map(|own| Interval::new(own[0], own[1])));
    check(6..=6, -1..=4, Checking, variable, |v| {
        are_apart(&Vec::from_iter(v.chunks(2).map(|own| (own[0], own[1]))))
    });
}

#[test]
fn disjunctive_with_optional_tasks() {
    check(
        6..=6,
        0..=6,
        Checking,
        |x| {
            disjunctive(
                (0..4).map(|at| {
                    Interval::new(x[at], LENGTHS[at]).only_if(x[4 + at % 2].is_at_most(at as i64 + 2))
                }),
            )
        },
        |v| {
            are_apart(&Vec::from_iter(
                (0..4).filter(|&at| v[4 + at % 2] <= at as i64 + 2).map(|at| (v[at], LENGTHS[at])),
            ))
        },
    );
}

#[test]
fn cumulative_with_each_part_variable() {
    let demands = [2, 1, 3, 2, 1];
    check(
        1..=5,
        0..=5,
        Checking,
        |x| cumulative((1..x.len()).map(|at| (Interval::new(x[at], LENGTHS[at]), demands[at])), x[0]),
        |v| fit(&Vec::from_iter((1..v.len()).map(|at| [v[at], LENGTHS[at], demands[at]])), v[0]),
    );
    check(
        6..=6,
        -1..=4,
        Checking,
        |x| {
            cumulative(
                [
                    (Interval::new(x[0], x[1]), x[2]),
                    (Interval::new(x[3], x[4]), x[5]),
                    (Interval::new(2, 2), 2.into()),
                ],
                3,
            )
        },
        |v| fit(&[[v[0], v[1], v[2]], [v[3], v[4], v[5]], [2, 2, 2]], 3),
    );
    check(
        5..=5,
        0..=4,
        Checking,
        |x| {
            cumulative(
                (0..3).map(|at| {
                    (Interval::new(x[at], 3).only_if(x[3 + at % 2].is_not(at as i64)), demands[at])
                }),
                3,
            )
        },
        |v| {
            fit(
                &Vec::from_iter(
                    (0..3).filter(|&at| v[3 + at % 2] != at as i64).map(|at| [v[at], 3, demands[at]]),
                ),
                3,
            )
        },
    );
}

fn boxes_are_apart(boxes: &[[(i64, i64); 2]]) -> bool {
    let meet = |a: [(i64, i64); 2], b: [(i64, i64); 2]| overlap(a[0], b[0]) && overlap(a[1], b[1]);
    boxes.iter().flatten().all(|side| side.1 >= 0)
        && (0..boxes.len()).all(|i| boxes[..i].iter().all(|&other| !meet(boxes[i], other)))
}

#[test]
fn diffn_with_fixed_and_variable_sides() {
    check(
        6..=6,
        0..=3,
        Checking,
        |x| diffn((0..3).map(|at| [2 * at, 2 * at + 1].map(|side| Interval::new(x[side], LENGTHS[side])))),
        |v| {
            boxes_are_apart(&Vec::from_iter(
                (0..3).map(|at| [2 * at, 2 * at + 1].map(|side| (v[side], LENGTHS[side]))),
            ))
        },
    );
    let sides = |x: &[Var]| {
        [
            [Interval::new(x[0], x[1]), Interval::new(x[2], 2)],
            [Interval::new(x[3], 2), Interval::new(x[4], x[5])],
        ]
    };
    let accepts = |v: &[i64]| boxes_are_apart(&[[(v[0], v[1]), (v[2], 2)], [(v[3], 2), (v[4], v[5])]]);
    check(6..=6, -1..=3, Checking, |x| diffn(sides(x)), accepts);
}

/// Absent intervals make a list too long to be ordered in pairs.
#[test]
fn long_lists_of_intervals_and_boxes() {
    let absent = Interval::new(0, 1).only_if(false);
    let intervals = |x: &[Var]| Vec::from_iter(x.chunks(2).map(|own| Interval::new(own[0], own[1])));
    let stretches = |v: &[i64]| Vec::from_iter(v.chunks(2).map(|own| (own[0], own[1])));
    let line = TestKit::new(
        6..=6,
        |x| disjunctive([intervals(x), vec![absent; 300]].concat()),
        |v| are_apart(&stretches(v)),
    );
    line.values(0..=4).cases(100, 0).run().unwrap();
    let plane = TestKit::new(
        8..=8,
        |x| diffn([intervals(x), vec![absent; 600]].concat().chunks(2).map(|own| [own[0], own[1]])),
        |v| boxes_are_apart(&Vec::from_iter(stretches(v).chunks(2).map(|own| [own[0], own[1]]))),
    );
    plane.values(0..=3).cases(100, 0).run().unwrap();
}

#[test]
fn bin_packing_with_variable_loads() {
    let accepts = |v: &[i64]| {
        let load =
            |bin: i64| v[2..].iter().zip(LENGTHS).filter(|own| *own.0 == bin).map(|own| own.1).sum::<i64>();
        v[2..].iter().all(|bin| (0..3).contains(bin)) && [load(0), load(1), load(2)] == [v[0], v[1], 3]
    };
    check(
        2..=6,
        0..=3,
        Checking,
        |x| bin_packing(x[2..].iter().copied().zip(LENGTHS), [x[0], x[1], 3.into()]),
        accepts,
    );
}

#[test]
fn subcircuits() {
    let accepts = |next: &[i64]| {
        let on = Vec::from_iter((0..next.len() as i64).filter(|&node| next[node as usize] != node));
        let mut walk = std::iter::successors(on.first().copied(), |&node| Some(next[node as usize]));
        next.iter().all(|node| (0..next.len() as i64).contains(node))
            && are_distinct(next)
            && are_distinct(&Vec::from_iter(walk.by_ref().take(on.len())))
    };
    check(0..=5, 0..=4, Checking, |x| subcircuit(x), accepts);
}

#[test]
fn distinct_values_with_exceptions_and_their_number() {
    let counted = |v: &[i64]| Vec::from_iter(v.iter().copied().filter(|value| ![0, 2].contains(value)));
    check(0..=5, -1..=3, Forward, |x| all_different_except(x, [0, 2]), |v| are_distinct(&counted(v)));
    let values = |v: &[i64]| (0..v.len()).filter(|&at| !v[..at].contains(&v[at])).count() as i64;
    check(1..=5, 0..=4, Checking, |x| nvalue(&x[1..], x[0]), |v| values(&v[1..]) == v[0]);
}

#[test]
fn value_precedence() {
    for chain in [[2, 0, 1], [1, 2, 1]] {
        let is_due = |v: &[i64], at: usize| {
            chain.windows(2).all(|pair| v[at] != pair[1] || v[..at].contains(&pair[0]))
        };
        check(
            0..=5,
            0..=3,
            Checking,
            |x| value_precede_chain(chain, x),
            |v| (0..v.len()).all(|at| is_due(v, at)),
        );
    }
}

#[test]
fn decision_diagrams() {
    let edges = [
        (0, 0, 1),
        (0, 1, 2),
        (0, 2, 2),
        (1, 0, 3),
        (1, 2, 4),
        (2, 1, 4),
        (2, 1, 3),
        (3, 0, 9),
        (4, 1, 9),
        (4, 2, 8),
    ];
    let accepts = |v: &[i64]| {
        let step = |nodes: Vec<usize>, value: &i64| {
            Vec::from_iter(
                edges.iter().filter(|edge| nodes.contains(&edge.0) && edge.1 == *value).map(|edge| edge.2),
            )
        };
        v.iter().fold(vec![0], step).iter().any(|&node| node >= 8)
    };
    check(2..=4, 0..=2, Domain, |x| mdd(x, edges), accepts);
}

const EDGES: [[usize; 2]; 7] = [[0, 1], [1, 2], [2, 0], [2, 3], [3, 4], [4, 1], [3, 4]];

/// Nodes 1 to 4 and five of the edges are chosen by a variable's being positive.
fn graph(x: &[Var]) -> Graph {
    let is_chosen = |at: usize| x[at].is_at_least(1);
    let mut graph =
        Graph::new([true.into(), is_chosen(0), is_chosen(1), is_chosen(2), is_chosen(3)].into_iter().rev());
    for (at, [a, b]) in EDGES.into_iter().enumerate() {
        graph.add_edge(a, b, if at < 5 { is_chosen(4 + at) } else { (at == 5).into() });
    }
    graph
}

/// The chosen nodes and edges, if they are connected.
fn connected_part(v: &[i64]) -> Option<(Vec<usize>, Vec<[usize; 2]>)> {
    let nodes = Vec::from_iter((0..5).filter(|&node| node == 4 || v[3 - node] >= 1));
    let edges = (0..6).filter(|&at| at == 5 || v[4 + at] >= 1).map(|at| EDGES[at]);
    let edges = Vec::from_iter(edges.filter(|ends| ends.iter().all(|end| nodes.contains(end))));
    let mut reached = vec![4];
    for ends in [&edges; 5].into_iter().flatten() {
        if ends.iter().any(|end| reached.contains(end)) {
            reached.extend(ends);
        }
    }
    nodes.iter().all(|node| reached.contains(node)).then_some((nodes, edges))
}

#[test]
fn connected_graphs_trees_and_paths() {
    let as_tree = |v: &[i64]| connected_part(v).filter(|(nodes, edges)| edges.len() + 1 == nodes.len());
    check(9..=9, 0..=1, Checking, |x| connected(&graph(x)), |v| connected_part(v).is_some());
    check(9..=9, 0..=1, Checking, |x| tree(&graph(x)), |v| as_tree(v).is_some());
    let is_path = |v: &[i64]| {
        as_tree(v).is_some_and(|(nodes, edges)| {
            let ends = Vec::from_iter(
                edges.iter().flatten().map(|&end| end as i64).chain([4, v[9].saturating_add(2)]),
            );
            ends.len() == 2 * nodes.len()
                && nodes.iter().all(|&node| ends.iter().filter(|&&end| end == node as i64).count() == 2)
        })
    };
    check(10..=10, 0..=1, Checking, |x| path(&graph(x), 4, x[9] + 2), is_path);
}

#[test]
fn malformed_arguments_are_named() {
    let mistake = |constraint: Constraint| {
        let mut model = Model::new();
        model.post(constraint);
        model.presolved().compile().unwrap_err().to_string()
    };
    assert!(mistake(connected(Graph::new([true; 2]).add_edge(0, 2, true))).contains("node 2"));
    assert!(mistake(bin_packing([(0.into(), -3)], [0])).contains("size -3"));
    assert!(mistake(disjunctive([Interval::new(1 << 40, 1)])).contains("2^38"));
}

/// The kit's cases are too small for sets of tasks to matter much.
#[test]
fn crowded_schedules_have_the_solutions_of_their_predicates() {
    for seed in 0..150 {
        let (mut random, mut model) = (Random::new(1, seed), Model::new());
        let mut draw = |bound: usize| random.below(bound) as i64;
        let capacity = 1 + 2 * (seed as i64 % 2);
        // Windows far apart on a wide line make the starts intervals in some cases.
        let tasks = Vec::from_iter((0..6).map(|_| {
            let (first, last) = (draw(5), 5 + draw(6));
            let start = model.var(first..=last + 1000 * (seed as i64 % 3));
            model.post(start.at_most(last));
            (
                Interval::new(start, 1 + draw(4)).only_if(start.is_not(first - draw(3))),
                1 + draw(capacity as usize),
                first..=last,
            )
        }));
        model.post(match capacity {
            1 => disjunctive(tasks.iter().map(|task| task.0)),
            _ => cumulative(tasks.iter().map(|task| (task.0, task.1)), capacity),
        });
        let schedules =
            tasks.iter().fold(vec![Vec::new()], |partial: Vec<Vec<[i64; 3]>>, (interval, demand, starts)| {
                let placed = |start| {
                    [
                        start,
                        interval.duration.constant().unwrap() * i64::from(interval.is_present.accepts(start)),
                        *demand,
                    ]
                };
                let longer = partial
                    .iter()
                    .flat_map(|known| starts.clone().map(|start| [&known[..], &[placed(start)]].concat()));
                longer.filter(|schedule| fit(schedule, capacity)).collect()
            });
        let mut settings = Settings::default();
        settings.learning = Some(true);
        assert_eq!(
            model.compile().unwrap().solver_with(&settings).unwrap().count(),
            schedules.len() as u64,
            "seed {seed}"
        );
    }
}

#[test]
fn a_cycle_of_differences_over_wide_ranges_fails_at_once() {
    let mut model = Model::new();
    let (x, gap, switch) = (model.vars(4, 0..1 << 40), model.var(0..=5), model.bool());
    model.post(x[0].less_than(x[1]));
    model.post((x[1] + gap).equals(x[2]));
    model.post(maximum([x[2], 7.into()], x[3]));
    model.post(x[3].at_most(x[0] + 2).only_if(switch));
    let mut solver = model.solver().unwrap();
    let wishes = [switch.is(1), gap.is_at_least(2)];
    let Answer::Impossible(core) = solver.solve_assuming(wishes) else { panic!("the cycle rises by 1") };
    assert_eq!(core.literals(), wishes);
    assert!(solver.stats().propagations < 100_000);
    assert_eq!(solver.propagate(wishes).unwrap().conflict().unwrap().origin, Origin::Cycle);
    assert!(matches!(solver.solve_assuming([switch.is(1), gap.is(1)]), Answer::Solved(_)));
}

#[test]
fn a_chain_of_differences_takes_linear_work() {
    let propagations = |length: i64| {
        let mut model = Model::new();
        let x = model.vars(length as usize, 0..2 * length);
        x.windows(2).for_each(|pair| _ = model.post(pair[0].less_than(pair[1])));
        let mut solver = model.solver().unwrap();
        solver.propagate([true]).unwrap();
        solver.stats().propagations
    };
    assert!(propagations(10_000) < 12 * propagations(1000));
}

#[test]
fn a_wide_variable_that_is_listed_twice_is_not_tried_value_by_value() {
    let mut limits = Limits::default();
    limits.decisions = Some(1000);
    let count = |constraint: fn(Var, Var) -> Constraint| {
        let mut model = Model::new();
        let (x, y) = (model.var(0..1 << 40), model.var(0..=1));
        model.post(constraint(x, y));
        model.solver().unwrap().search().limits(&limits).count().ok()
    };
    assert_eq!(count(|x, y| all_different_except([x, y, x], [0, 1 << 30])), Some(4));
    assert_eq!(count(|x, y| nvalue([x, y, x], 3)), Some(0));
    assert_eq!(count(|x, y| all_different([x, y, x])), Some(0));
}
