//! Each heuristic on a model so small that the right choice is known by hand.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use quandary_engine::Propagation::{Arc, Check, Forward, Root, Strong};
use quandary_engine::*;

fn settings(var_order: VarOrder, value_order: ValueOrder, propagation: Propagation) -> Settings {
    let mut settings = Settings::default();
    settings.var_order = Some(var_order);
    settings.value_order = Some(value_order);
    settings.propagation = Some(propagation);
    settings
}

fn by(var_order: VarOrder, propagation: Propagation) -> Settings {
    settings(var_order, ValueOrder::Min, propagation)
}

/// The steps up to the first solution or the end, without the propagations, and the counters then.
fn search(model: &Model, givens: &[Literal], settings: &Settings) -> (Vec<Step>, Stats) {
    let (mut solver, mut steps) = (model.compile().unwrap().solver_with(settings).unwrap(), Vec::new());
    let mut observer = |step: Step, _: &State| {
        steps.extend((step != Step::Propagated).then_some(step));
        ControlFlow::Continue(())
    };
    solver.assume(givens).search().observer(&mut observer).solve().unwrap();
    (steps, solver.stats())
}

fn guesses(model: &Model, givens: &[Literal], settings: &Settings) -> Vec<Literal> {
    let guess = |step| if let Step::Decided(literal) = step { Some(literal) } else { None };
    search(model, givens, settings).0.into_iter().filter_map(guess).collect()
}

/// What is left of `vars` before the first guess.
fn left_at_the_root(model: &Model, givens: &[Literal], level: Propagation, vars: &[Var]) -> Vec<Vec<i64>> {
    let mut solver = model.compile().unwrap().solver_with(&by(VarOrder::Input, level)).unwrap();
    assert_eq!(solver.assume(givens).step(), Some(Step::Propagated));
    vars.iter().map(|&var| solver.state().unwrap().values(var).collect()).collect()
}

fn differ(model: &mut Model, pairs: &[(Var, Var)]) {
    for &(a, b) in pairs {
        model.post(all_different([a, b]));
    }
}

/// How often each literal is the first guess, over 600 seeds.
fn first_guesses(model: &Model, mut settings: Settings, literals: [Literal; 3]) -> [usize; 3] {
    let firsts: Vec<Literal> = (0..600)
        .map(|seed| {
            settings.seed = seed;
            guesses(model, &[], &settings)[0]
        })
        .collect();
    literals.map(|literal| firsts.iter().filter(|&&first| first == literal).count())
}

/// Slots over shared letters, each with its own words. Returns the variables of the slots' rows.
fn slots(model: &mut Model, slots: &[(&[Var], &[&[i64]])]) -> Vec<Var> {
    let post = |&(letters, words): &(&[Var], &[&[i64]])| {
        let row = model.var(0..words.len() as i64);
        model.post(table_row(letters, &Table::new(letters.len(), words), row));
        row
    };
    slots.iter().map(post).collect()
}

fn on_words(mut settings: Settings) -> Settings {
    settings.branch = Some(Branch::Rows);
    settings
}

fn crossing() -> Settings {
    let mut settings = on_words(Preset::Naive.into());
    settings.var_order = Some(VarOrder::Neighbour);
    settings
}

/// More pigeons than holes, with a constraint for each pair: only search shows that they do not fit.
fn pigeons(holes: i64) -> Model {
    let mut model = Model::new();
    let pigeons = model.vars(holes as usize + 1, 0..holes);
    for (index, &a) in pigeons.iter().enumerate() {
        pigeons[..index].iter().for_each(|&b| differ(&mut model, &[(a, b)]));
    }
    model
}

#[test]
fn input_takes_the_variables_as_declared_whatever_their_sizes() {
    let mut model = Model::new();
    let [a, b, c] = [9, 2, 5].map(|size| model.var(1..=size));
    for &level in Propagation::ALL {
        assert_eq!(guesses(&model, &[], &by(VarOrder::Input, level)), [a.is(1), b.is(1), c.is(1)], "{level}");
    }
}

#[test]
fn random_gives_each_variable_and_each_value_an_equal_chance() {
    let mut model = Model::new();
    let [a, b, c] = [3, 2, 30].map(|size| model.var(1..=size));
    let vars = first_guesses(&model, by(VarOrder::Random, Check), [a.is(1), b.is(1), c.is(1)]);
    let values =
        first_guesses(&model, settings(VarOrder::Input, ValueOrder::Random, Arc), [1, 2, 3].map(|v| a.is(v)));
    assert!(vars.iter().chain(&values).all(|count| (160..240).contains(count)), "{vars:?} {values:?}");
}

#[test]
fn dom_takes_the_fewest_legal_values_and_then_the_earlier_variable() {
    let mut model = Model::new();
    let [a, b, c, given] = [4, 3, 3, 3].map(|size| model.var(1..=size));
    let d = model.var(1..=3);
    differ(&mut model, &[(d, given)]);
    for &level in Propagation::ALL {
        let guesses = guesses(&model, &[given.is(1)], &by(VarOrder::Dom, level));
        assert_eq!(guesses, [d.is(2), b.is(1), c.is(1), a.is(1)], "{level}");
    }
}

#[test]
fn dom_under_check_turns_at_once_to_a_variable_with_no_legal_value() {
    let mut model = Model::new();
    let [one, two, _free, stuck] = [2, 2, 2, 2].map(|size| model.var(1..=size));
    differ(&mut model, &[(one, stuck), (two, stuck)]);
    let (steps, _) = search(&model, &[one.is(1), two.is(2)], &by(VarOrder::Dom, Check));
    assert_eq!(steps, [Step::Rejected(stuck.is(1)), Step::Rejected(stuck.is(2)), Step::Failed]);
}

#[test]
fn dom_deg_counts_only_the_constraints_that_have_another_open_variable() {
    let mut model = Model::new();
    let [small, busy, x, y, z] = [3, 4, 9, 9, 9].map(|size| model.var(1..=size));
    let givens = model.vars(3, 8..=9);
    differ(&mut model, &[(small, x), (busy, y), (busy, z)]);
    givens.iter().for_each(|&given| differ(&mut model, &[(small, given)]));
    let givens: Vec<Literal> = givens.iter().map(|given| given.is(9)).collect();
    // 4 values over 2 constraints beat 3 over 1. With the givens' constraints it would be 3 over 4.
    for &level in Propagation::ALL {
        assert_eq!(guesses(&model, &givens, &by(VarOrder::DomDeg, level))[0], busy.is(1), "{level}");
        assert_eq!(guesses(&model, &givens, &by(VarOrder::Dom, level))[0], small.is(1), "{level}");
    }
}

#[test]
fn dom_wdeg_turns_to_the_constraints_that_failed() {
    let mut model = Model::new();
    let [switch, a, b, c, d] = [0; 5].map(|_| model.var(0..=1));
    // With the switch at 0, `c` and `d` must be equal and different, which no level sees before a guess.
    model.post(predicate([switch, c, d], |v| v[0] == 1 || v[1] == v[2]));
    model.post(predicate([switch, c, d], |v| v[0] == 1 || v[1] != v[2]));
    for _ in 0..2 {
        model.post(predicate([switch, a, b], |v| v.iter().sum::<i64>() < 3));
    }
    for &level in Propagation::ALL {
        let after_the_switch = |order| {
            let guesses = guesses(&model, &[], &by(order, level));
            let (steps, _) = search(&model, &[], &by(order, level));
            let last_undo = steps.iter().rposition(|step| matches!(step, Step::Undone(_))).unwrap();
            assert_eq!(guesses[0], switch.is(0));
            steps[last_undo..].iter().find_map(|step| match step {
                Step::Decided(literal) if literal.var() != switch => Some(literal.var()),
                _ => None,
            })
        };
        assert_eq!(after_the_switch(VarOrder::DomDeg), Some(a), "{level}");
        assert_eq!(after_the_switch(VarOrder::DomWdeg), Some(c), "{level}");
    }
}

#[test]
fn neighbour_follows_the_constraints_and_falls_back_on_earlier_guesses() {
    let mut model = Model::new();
    let [a, alone, b, c, d] = [0; 5].map(|_| model.var(1..=9));
    differ(&mut model, &[(a, c), (c, d), (a, b)]);
    differ(&mut model, &[(b, d + 20)]);
    let e = model.var(1..=9);
    differ(&mut model, &[(a, e)]);
    let order: Vec<Var> =
        guesses(&model, &[], &by(VarOrder::Neighbour, Arc)).iter().map(|guess| guess.var()).collect();
    assert_eq!(order, [a, b, d, c, e, alone]);
}

#[test]
fn activity_takes_the_variable_that_propagation_narrowed() {
    let mut model = Model::new();
    let [first, _quiet, narrowed] = [2, 3, 4].map(|size| model.var(1..=size));
    differ(&mut model, &[(first, narrowed)]);
    // Both then have three values.
    for level in [Forward, Arc] {
        assert_eq!(guesses(&model, &[], &by(VarOrder::Activity, level))[..2], [first.is(1), narrowed.is(2)]);
    }
}

#[test]
fn activity_under_learning_takes_a_variable_of_the_last_conflict() {
    let mut model = Model::new();
    let [x, y, quiet, z, w] = [0; 5].map(|_| model.var(0..=1));
    model.post(predicate([x, y, z], |v| v[0] + v[1] > 0 || v[2] == 1));
    model.post(predicate([x, y, z], |v| v[0] + v[1] > 0 || v[2] == 0));
    // By their constraints alone the order is x, y, quiet, w, z.
    for var in [x, x, y, y, quiet, quiet, quiet] {
        model.post(predicate([var, w], |v| v[0] + v[1] < 2 || v[0] == 1));
    }
    let mut settings = by(VarOrder::Activity, Arc);
    settings.learning = Some(true);
    let (steps, _) = search(&model, &[w.is(0)], &settings);
    assert_eq!(steps[..3], [Step::Decided(x.is(0)), Step::Decided(y.is(0)), Step::Failed]);
    let guessed = guesses(&model, &[w.is(0)], &settings);
    assert_eq!(guessed[2..], [z.is(0), quiet.is(0)], "{steps:?}");
}

#[test]
fn support_takes_the_letter_with_the_fewest_words_and_then_its_commonest_value() {
    let mut model = Model::new();
    let [a, b, c, d] = [0; 4].map(|_| model.var(0..3));
    let many: &[&[i64]] = &[&[0, 0], &[0, 1], &[0, 2], &[1, 0], &[1, 1], &[1, 2]];
    let few: &[&[i64]] = &[&[0, 0], &[1, 0], &[1, 1], &[1, 2]];
    slots(&mut model, &[(&[a, b], many), (&[c, d], few)]);
    model.distinguish([a, b, c, d]);
    assert_eq!(guesses(&model, &[], &by(VarOrder::Dom, Arc))[0], a.is(0));
    let mut settings = by(VarOrder::Support, Arc);
    assert_eq!(guesses(&model, &[], &settings)[0], c.is(0));
    // Three words against one outweigh any noise between 0.5 and 1.5.
    settings.value_order = None;
    assert_eq!(first_guesses(&model, settings, [c.is(0), c.is(1), c.is(2)]), [0, 600, 0]);
}

#[test]
fn min_and_max_go_through_the_values_from_either_end() {
    let mut model = Model::new();
    let x = model.var([2, 5, 7]);
    for &level in Propagation::ALL {
        let values = |order| -> Vec<i64> {
            let mut solver =
                model.compile().unwrap().solver_with(&settings(VarOrder::Input, order, level)).unwrap();
            solver.solutions().map(|solution| solution.value(x)).collect()
        };
        assert_eq!([values(ValueOrder::Min), values(ValueOrder::Max)], [[2, 5, 7], [7, 5, 2]], "{level}");
    }
}

#[test]
fn least_constraining_counts_what_the_open_neighbours_would_lose() {
    let mut model = Model::new();
    let x = model.var(1..=3);
    let [a, b, c, d] = [[1, 2, 9], [1, 3, 9], [2, 3, 9], [3, 8, 9]].map(|values| model.var(values));
    let given = model.var(2..=3);
    differ(&mut model, &[(x, a), (x, b), (x, c), (x, d), (given, b), (given, d)]);
    // 1 costs `a` and `b` a value, and 2 costs `a` and `c`. 3 costs only `c`, as the given has taken it from
    // `b` and `d` already.
    for &level in Propagation::ALL {
        let settings = settings(VarOrder::Input, ValueOrder::LeastConstraining, level);
        assert_eq!(guesses(&model, &[given.is(3)], &settings)[0], x.is(3), "{level}");
    }
}

#[test]
fn least_constraining_counts_a_neighbour_once_however_many_constraints_it_shares() {
    let mut model = Model::new();
    let x = model.var(1..=2);
    let [twin, b, c] = [[2, 8, 9], [1, 8, 9], [1, 8, 9]].map(|values| model.var(values));
    differ(&mut model, &[(x, twin), (x, twin), (x, twin), (x, b), (x, c)]);
    for &level in Propagation::ALL {
        let settings = settings(VarOrder::Input, ValueOrder::LeastConstraining, level);
        assert_eq!(guesses(&model, &[], &settings)[0], x.is(2), "{level}");
    }
}

#[test]
fn least_constraining_takes_the_word_that_leaves_most_crossing_words() {
    let mut model = Model::new();
    let [a, b, c] = [0; 3].map(|_| model.var(0..3));
    let across: &[&[i64]] = &[&[0, 0], &[1, 1], &[2, 2]];
    let down: &[&[i64]] = &[&[0, 0], &[1, 0], &[1, 1], &[1, 2], &[2, 0], &[2, 1]];
    let rows = slots(&mut model, &[(&[a, b], across), (&[b, c], down)]);
    model.distinguish([a, b, c]);
    for &level in Propagation::ALL {
        let settings = on_words(settings(VarOrder::Input, ValueOrder::LeastConstraining, level));
        assert_eq!(guesses(&model, &[], &settings)[0], rows[0].is(1), "{level}");
    }
}

#[test]
fn saved_returns_to_the_value_that_a_variable_had() {
    let mut model = Model::new();
    let [switch, x] = [1, 3].map(|most| model.var(0..=most));
    let [c, d] = [0; 2].map(|_| model.var(0..=1));
    model.post(predicate([switch, x], |v| v[0] == 1 || v[1] == 2));
    model.post(predicate([switch, c, d], |v| v[0] == 1 || v[1] == v[2]));
    model.post(predicate([switch, c, d], |v| v[0] == 1 || v[1] != v[2]));
    for level in [Forward, Arc] {
        let first = |order| {
            let solver = model.compile().unwrap().solver_with(&settings(VarOrder::Input, order, level));
            solver.unwrap().solve().unwrap().values([switch, x])
        };
        assert_eq!([first(ValueOrder::Min), first(ValueOrder::Saved)], [[1, 0], [1, 2]], "{level}");
    }
}

#[test]
fn each_level_deduces_from_the_givens_what_its_name_says() {
    let mut model = Model::new();
    let [given, next, after] = [0; 3].map(|_| model.var(1..=2));
    differ(&mut model, &[(given, next), (next, after)]);
    let [p, q, r, s] = [2, 2, 4, 5].map(|size| model.var(1..=size));
    model.post(all_different([p, q, r, s]));
    let left = |level| left_at_the_root(&model, &[given.is(1)], level, &[next, after, r]);
    assert_eq!(left(Check), [vec![1, 2], vec![1, 2], vec![1, 2, 3, 4]]);
    assert_eq!(left(Root), [vec![2], vec![1, 2], vec![1, 2, 3, 4]]);
    assert_eq!(left(Forward), left(Root));
    assert_eq!(left(Arc), [vec![2], vec![1], vec![1, 2, 3, 4]]);
    assert_eq!(left(Strong), [vec![2], vec![1], vec![3, 4]]);
}

#[test]
fn each_level_meets_a_dead_end_as_early_as_its_name_says() {
    let mut model = Model::new();
    let [a, free, b, c] = [0; 4].map(|_| model.var(1..=2));
    differ(&mut model, &[(a, b), (a, c), (b, c)]);
    let before_failing = |level| -> Vec<Step> {
        let (steps, _) = search(&model, &[], &by(VarOrder::Input, level));
        steps.into_iter().take_while(|&step| step != Step::Failed).collect()
    };
    let [a, free] = [a, free].map(|var| Step::Decided(var.is(1)));
    let tests =
        [Step::Rejected(b.is(1)), Step::Decided(b.is(2)), Step::Rejected(c.is(1)), Step::Rejected(c.is(2))];
    assert_eq!(before_failing(Check), [&[a, free], &tests[..]].concat());
    assert_eq!(before_failing(Root), before_failing(Check));
    assert_eq!(before_failing(Forward), [a, free]);
    assert_eq!(before_failing(Arc), [a]);
}

#[test]
fn restarts_come_after_the_failures_of_their_sequence() {
    let rounds = |restarts| -> Vec<usize> {
        let mut settings = by(VarOrder::Input, Arc);
        settings.restarts = Some(restarts);
        settings.first_restart = (restarts != Restarts::None).then_some(10);
        let (steps, stats) = search(&pigeons(6), &[], &settings);
        let rounds = steps.split(|&step| step == Step::Restarted);
        assert_eq!(stats.restarts as usize + 1, rounds.clone().count());
        assert_eq!(stats.decisions, stats.undos);
        rounds.map(|round| round.iter().filter(|&&step| step == Step::Failed).count()).collect()
    };
    assert_eq!(rounds(Restarts::None), [720]);
    // A restart waits for the failures that follow each other with no guess between them.
    let is_near = |rounds: Vec<usize>, cutoffs: &[usize]| {
        assert!(rounds.len() > cutoffs.len());
        assert!(
            rounds.iter().zip(cutoffs).all(|(round, &cutoff)| (cutoff..cutoff + 2).contains(round)),
            "{rounds:?}"
        );
    };
    is_near(rounds(Restarts::Luby), &[10, 10, 20, 10, 10, 20, 40, 10]);
    is_near(rounds(Restarts::Geometric), &[10, 12, 15, 18, 22, 27]);
}

#[test]
fn learning_jumps_back_over_guesses_that_had_no_part_in_the_conflict() {
    let mut model = Model::new();
    model.vars(4, 0..=1);
    let [a, b, c] = [0; 3].map(|_| model.var(1..=2));
    differ(&mut model, &[(a, b), (a, c), (b, c)]);
    let failures = |learning| {
        let mut settings = by(VarOrder::Input, Arc);
        settings.learning = Some(learning);
        search(&model, &[], &settings).1.failures
    };
    assert_eq!([failures(false), failures(true)], [32, 2]);
}

#[test]
fn the_presets_on_a_chain_take_their_own_paths() {
    let mut model = Model::new();
    let [a, b, c, given] = [3, 3, 2, 3].map(|size| model.var(1..=size));
    differ(&mut model, &[(given, a), (a, b), (b, c)]);
    let run = |preset: Preset| {
        let (givens, settings) = ([given.is(1)], preset.into());
        (guesses(&model, &givens, &settings), search(&model, &givens, &settings).1.checks)
    };
    assert_eq!(run(Preset::Naive), (vec![a.is(2), b.is(1), c.is(2)], 5));
    assert_eq!(run(Preset::Candidates), (vec![a.is(2), b.is(1), c.is(2)], 4));
    assert_eq!(run(Preset::Mrv), (vec![a.is(2), b.is(1)], 0));
    assert_eq!(Settings::from(Preset::Auto), Settings::default());
}

#[test]
fn shuffled_stays_with_a_variable_until_its_values_are_used_up() {
    let mut model = Model::new();
    let vars = model.vars(4, 1..=4);
    model.post(all_different(&vars));
    let mut orders = BTreeSet::new();
    for seed in 0..300 {
        let mut settings = Settings::from(Preset::Shuffled);
        settings.seed = seed;
        assert_eq!(search(&model, &[], &settings).1.checks, 1 + 2 + 3 + 4);
        let position = |guess: &Literal| vars.iter().position(|&var| var == guess.var());
        orders.insert(guesses(&model, &[], &settings).iter().map(position).collect::<Vec<_>>());
    }
    assert_eq!(orders.len(), 24);
}

#[test]
fn crossing_places_whole_words_each_across_the_last() {
    let mut model = Model::new();
    let [a, b, c, d] = [0; 4].map(|_| model.var(0..3));
    let words: &[&[i64]] = &[&[0, 1], &[1, 2], &[2, 0]];
    let rows = slots(&mut model, &[(&[a, b], words), (&[c, d], words), (&[b, d], words)]);
    model.distinguish([a, b, c, d]);
    let (steps, _) = search(&model, &[], &crossing());
    let [top, bottom, right] = [rows[0], rows[1], rows[2]];
    let (no, yes) = (Step::Rejected, Step::Decided);
    let expected = [yes(top.is(0)), no(right.is(0)), yes(right.is(1)), no(bottom.is(0)), yes(bottom.is(1))];
    assert_eq!(steps, [&expected[..], &[Step::Solved]].concat());
}

#[test]
fn words_that_cannot_be_guessed_are_refused_and_not_replaced_by_letters() {
    let refusal = |post: fn(&mut Model, &[Var], &Table)| {
        let mut model = Model::new();
        let vars = model.vars(2, 0..3);
        post(&mut model, &vars, &Table::new(2, [[0, 1], [1, 2]]));
        model.compile().unwrap().solver_with(&crossing()).unwrap_err().to_string()
    };
    assert!(refusal(|model, vars, rows| _ = model.post(table(vars, rows))).contains("no tables whose rows"));
    let with_a_score = refusal(|model, vars, rows| {
        let row = model.var(0..2);
        model.post(table_row(vars, rows, row));
        model.distinguish(&vars[..1]);
    });
    assert!(with_a_score.contains("cannot be guessed whole"));
}

#[test]
fn limits_are_checked_while_values_of_wide_ranges_are_compared() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    for propagation in [Arc, Forward] {
        let calls = std::sync::Arc::new(AtomicU64::new(0));
        let (mut model, mut limits, counted) = (Model::new(), Limits::default(), calls.clone());
        let (wide, other) = (model.var(0..50_000), model.var(0..50));
        model.post(predicate([wide, other], move |_| {
            assert!(counted.fetch_add(1, Relaxed) < 500_000, "the limits are not looked at");
            true
        }));
        limits.cancel = Some(Cancel::when(move || calls.load(Relaxed) > 0));
        let settings = settings(VarOrder::Input, ValueOrder::LeastConstraining, propagation);
        let stopped =
            model.compile().unwrap().solver_with(&settings).unwrap().search().limits(&limits).count();
        assert_eq!(stopped.unwrap_err().cause(), StopCause::Cancelled);
    }
}

#[test]
fn trying_out_a_constraint_that_creeps_comes_to_an_end() {
    let mut model = Model::new();
    let (first, a, b) = (model.var(0..=1), model.var(0..1 << 50), model.var(0..1 << 50));
    // With `first` at 1 there is no solution, and the bounds move by a step at each run.
    model.post((2 * a + first).equals(2 * b));
    let settings = settings(VarOrder::Input, ValueOrder::LeastConstraining, Arc);
    let mut limits = Limits::default();
    limits.decisions = Some(0);
    let stopped = model.compile().unwrap().solver_with(&settings).unwrap().search().limits(&limits).solve();
    assert_eq!(stopped.unwrap_err().cause(), StopCause::Decisions);
}
