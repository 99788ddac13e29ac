//! On models of all-different groups, local search gives true solutions, and saves decisions.

use super::seeds;
use crate::*;

/// A group's members as (variable, offset), and its guard as (variable, value). No variable stands for a constant.
type Group = (Vec<(Option<usize>, i64)>, Option<(usize, i64)>);

const VARS: usize = 6;
const VALUES: usize = 4;

fn any_group(random: &mut Random) -> Group {
    let mut members = Vec::from_iter((0..VARS).map(|var| (Some(var), 0)));
    random.shuffle(&mut members);
    members.truncate(2 + random.below(VALUES - 1));
    match random.below(8) {
        0 => members[0] = (None, random.below(VALUES) as i64),
        1 => members[0].1 = 2,
        2 => members[0] = (members[1].0, random.below(3) as i64 - 1),
        _ => {}
    }
    (members, (random.below(3) == 0).then(|| (random.below(VARS), random.below(VALUES) as i64)))
}

fn obeys((members, guard): &Group, values: &[i64]) -> bool {
    let shown =
        Vec::from_iter(members.iter().map(|&(var, offset)| var.map_or(0, |var| values[var]) + offset));
    guard.is_some_and(|(var, most)| values[var] > most)
        || (0..shown.len()).all(|at| !shown[..at].contains(&shown[at]))
}

#[test]
fn groups_with_guards_offsets_and_constants_agree_with_brute_force() {
    let digits =
        |code: usize| Vec::from_iter((0..VARS as u32).map(|at| (code / VALUES.pow(at) % VALUES) as i64));
    let (mut solved, mut impossible) = (0, 0);
    for seed in seeds(150) {
        let (mut model, mut random) = (Model::new(), Random::seeded(seed));
        let vars = model.vars(VARS, 0..VALUES as i64);
        let groups = Vec::from_iter((0..5).map(|_| any_group(&mut random)));
        for (members, guard) in &groups {
            let view =
                |&(var, offset): &(Option<usize>, i64)| var.map_or(offset.into(), |var| vars[var] + offset);
            let group = all_different(members.iter().map(view));
            model.post(
                guard.iter().fold(group, |group, &(var, most)| group.only_if(vars[var].is_at_most(most))),
            );
        }
        let mut all = Vec::from_iter((0..VALUES.pow(VARS as u32)).map(digits));
        all.retain(|values| groups.iter().all(|group| obeys(group, values)));
        let mut solver = model.solver().unwrap();
        for _ in 0..20 {
            let literals = Vec::from_iter((0..random.below(5)).map(|_| {
                let relation =
                    [Relation::Is, Relation::Is, Relation::IsNot, Relation::AtMost][random.below(4)];
                vars[random.below(VARS)].compare(relation, random.below(VALUES) as i64)
            }));
            let meets = |values: &[i64], literals: &[Literal]| {
                let value = |var| values[vars.iter().position(|&own| own == var).unwrap()];
                literals.iter().all(|literal| literal.accepts(value(literal.var())))
            };
            match solver.solve_assuming(&literals) {
                Answer::Solved(solution) => {
                    let values = solution.values(&vars);
                    assert!(all.contains(&values) && meets(&values, &literals), "seed {seed}");
                    solved += 1;
                }
                Answer::Impossible(core) => {
                    assert!(core.literals().iter().all(|own| literals.contains(own)), "seed {seed}");
                    assert!(!all.iter().any(|values| meets(values, core.literals())), "seed {seed}");
                    impossible += 1;
                }
                Answer::Stopped(_) => unreachable!("there is no limit"),
            }
        }
    }
    assert!(solved > 500 && impossible > 500, "{solved} solved, {impossible} impossible");
}

#[test]
fn a_solution_near_the_last_takes_few_decisions() {
    const SIDE: usize = 20;
    let mut model = Model::new();
    let cells = model.vars(SIDE * SIDE, 0..SIDE as i64);
    for at in 0..SIDE {
        model.post(all_different(&cells[at * SIDE..][..SIDE]));
        model.post(all_different(cells[at..].iter().step_by(SIDE)));
    }
    let (mut solver, mut checker) = (model.solver().unwrap(), model.solver().unwrap());
    for count in 1..=SIDE {
        let diagonal = Vec::from_iter((0..count).map(|at| cells[at * (SIDE + 1)].is(7)));
        let Answer::Solved(solution) = solver.solve_assuming(&diagonal) else { panic!("{count}") };
        // The tree would make some 300.
        assert!(count == 1 || solver.stats().decisions < 30, "{:?}", solver.stats());
        let values = cells.iter().map(|&cell| cell.is(solution.value(cell)));
        assert!(checker.assume(values.chain(diagonal)).solve().is_some());
    }
}

#[test]
fn a_repair_obeys_a_clause_that_was_posted_and_no_group_that_was_popped() {
    let mut model = Model::new();
    let vars = model.vars(3, 0..3);
    model.post(all_different(&vars[..2]));
    let mut solver = model.solver().unwrap();
    let solve = |solver: &mut Solver, literals: &[Literal]| match solver.solve_assuming(literals) {
        Answer::Solved(solution) => Some(solution.values(&vars)),
        _ => None,
    };
    solver.push();
    solver.post(all_different(&vars[1..])).unwrap();
    assert_eq!(solve(&mut solver, &[vars[1].is(0), vars[2].is(0)]), None);
    solver.pop();
    assert!(solve(&mut solver, &[vars[1].is(0), vars[2].is(0)]).is_some());

    let mut solver = model.solver().unwrap();
    let first = solve(&mut solver, &[]).unwrap();
    solver.post(any_of(vars.iter().zip(&first).map(|(var, &value)| var.is_not(value)))).unwrap();
    assert_ne!(solve(&mut solver, &[]).unwrap(), first);
}
