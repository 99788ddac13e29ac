//! The options that are left after each choice in a configurator, beside a solve for each value.

use quandary::{Domain, Literal, Model, Random, Solver, Table, Var, table};

use crate::{Times, timed};

const FEATURES: usize = 300;
const OPTIONS: i64 = 8;
const CHOICES: usize = 3;

/// Each feature is tied to two of the 20 before it, by tables that allow about half of the pairs and one whole product.
fn catalogue(random: &mut Random) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let features = model.vars(FEATURES, 0..OPTIONS);
    let product = Vec::from_iter(features.iter().map(|_| random.below(OPTIONS as usize) as i64));
    for later in (1..FEATURES).flat_map(|later| [later; 2]) {
        let earlier = later - 1 - random.below(later.min(20));
        let pairs = (0..OPTIONS * OPTIONS).map(|pair| [pair / OPTIONS, pair % OPTIONS]);
        let allowed =
            pairs.filter(|&pair| random.below(2) == 0 || pair == [product[earlier], product[later]]);
        model.post(table([features[earlier], features[later]], &Table::new(2, allowed)));
    }
    (model, features)
}

fn one_by_one(solver: &mut Solver, features: &[Var], chosen: &[Literal]) -> Vec<Domain> {
    let mut is_possible = |option: Literal| solver.assume(chosen.iter().chain([&option])).solve().is_some();
    features
        .iter()
        .map(|feature| (0..OPTIONS).filter(|&value| is_possible(feature.is(value))).collect())
        .collect()
}

pub fn after_each_choice() -> Times {
    let mut random = Random::new(1, 0);
    let (model, features) = catalogue(&mut random);
    let (mut solver, mut afresh, mut chosen, mut times) =
        (model.solver()?, model.solver()?, Vec::new(), (0.0, 0.0));
    let mut left = solver.supported(&features)?;
    for _ in 0..CHOICES {
        let feature = random.below(FEATURES);
        let options = Vec::from_iter(left[feature].values());
        chosen.push(features[feature].is(options[random.below(options.len())]));
        let ours = timed(|| solver.assume(&chosen).supported(&features));
        let theirs = timed(|| one_by_one(&mut afresh, &features, &chosen));
        (left, times) = (ours.0?, (times.0 + ours.1, times.1 + theirs.1));
        if left != theirs.0 {
            return Err("the options differ".into());
        }
    }
    Ok(times)
}
