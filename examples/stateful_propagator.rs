//! A propagator that keeps state: "the items in this bin weigh at most so much", used to pack bins.
//!
//! Notices say which items have changed, so a run need not look at all of them. Memos hold the load, and backtracking
//! restores them. The explanation names only the heaviest items that suffice, which makes learned clauses short.

use quandary::{
    Conflict, Event, Handle, Memo, Model, ModelError, Narrowing, Notices, Propagator, Reason, Scope, Var,
};

struct Capacity {
    /// Each item's bin and its weight, heaviest first.
    items: Vec<(Var, u64)>,
    bin: i64,
    capacity: u64,
}

struct Handles {
    bins: Vec<Handle>,
    changed: Notices,
    /// The weight of the items that are known to be in the bin, and whether each has been counted in it.
    load: Memo,
    is_counted: Vec<Memo>,
}

/// The hint of a failure. That of a removal is the item's position.
const OVERFULL: usize = usize::MAX >> 8;

impl Propagator for Capacity {
    type Handles = Handles;

    fn attach(&self, scope: &mut Scope) -> Handles {
        let bins = scope.watch_all(self.items.iter().map(|item| item.0), Event::Fixed);
        let is_counted = bins.iter().map(|_| scope.memo(0)).collect();
        Handles { changed: scope.notices(&bins), load: scope.memo(0), is_counted, bins }
    }

    fn propagate(&self, state: &Handles, domains: &mut Narrowing) -> Result<(), Conflict> {
        let mut load = domains.recall(state.load);
        for at in domains.changes(state.changed) {
            if domains.value(state.bins[at]) == Some(self.bin) && domains.recall(state.is_counted[at]) == 0 {
                load += self.items[at].1;
                domains.remember(state.is_counted[at], 1);
                domains.remember(state.load, load);
            }
        }
        let Some(room) = self.capacity.checked_sub(load) else { return Err(domains.fail_with(OVERFULL)) };
        for (at, _) in self.items.iter().enumerate().take_while(|(_, item)| item.1 > room) {
            if domains.recall(state.is_counted[at]) == 0 {
                domains.imply(state.bins[at].is_not(self.bin), at)?;
            }
        }
        Ok(())
    }

    fn explain(&self, state: &Handles, reason: &mut Reason) {
        let mut weight = self.items.get(reason.hint()).map_or(0, |item| item.1);
        for (at, (bin, item)) in state.bins.iter().zip(&self.items).enumerate() {
            if weight <= self.capacity && at != reason.hint() && reason.holds(bin.is(self.bin)) {
                weight += item.1;
                reason.cite(bin.is(self.bin));
            }
        }
    }
}

/// The ways to put items of these weights, heaviest first, into numbered bins.
fn packings(weights: &[u64], bins: i64, capacity: u64) -> Result<u64, ModelError> {
    let mut model = Model::new();
    let items = Vec::from_iter(weights.iter().map(|&weight| (model.var(0..bins), weight)));
    for bin in 0..bins {
        model.post(Capacity { items: items.clone(), bin, capacity }).label(format!("bin {bin}"));
    }
    Ok(model.solver()?.count())
}

fn main() -> Result<(), ModelError> {
    println!("{} ways to pack 8 items into 3 bins", packings(&[8, 7, 6, 5, 4, 3, 2, 1], 3, 12)?);
    Ok(())
}

#[test]
fn the_count_is_that_of_brute_force() {
    let weights = [8, 7, 6, 5, 4, 3, 2, 1];
    let load = |code: u32, bin| {
        (0..).zip(weights).filter(|(at, _)| code / 3_u32.pow(*at) % 3 == bin).map(|item| item.1).sum::<u64>()
    };
    let fitting = (0..3_u32.pow(8)).filter(|&code| (0..3).all(|bin| load(code, bin) <= 12));
    assert_eq!(packings(&weights, 3, 12).unwrap(), fitting.count() as u64);
}

#[test]
fn the_kit_finds_no_flaw() {
    const WEIGHTS: [u64; 5] = [6, 5, 3, 2, 2];
    let rule =
        |vars: &[Var]| Capacity { items: vars.iter().copied().zip(WEIGHTS).collect(), bin: 1, capacity: 8 };
    let fits = |bins: &[i64]| {
        bins.iter().zip(WEIGHTS).filter(|item| *item.0 == 1).map(|item| item.1).sum::<u64>() <= 8
    };
    quandary::TestKit::new(0..=5, rule, fits)
        .values(0..=2)
        .claims(quandary::Consistency::Domain)
        .run()
        .unwrap();
    quandary::TestKit::new(
        1..=5,
        |vars| quandary::Constraint::from(rule(&vars[1..])).iff(vars[0]),
        |v| fits(&v[1..]) == (v[0] != 0),
    )
    .values(0..=2)
    .run()
    .unwrap();
}
