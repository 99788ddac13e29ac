//! A constraint of one's own, with a memo and an explanation.

use quandary::{
    Conflict, Consistency, Event, Handle, Memo, Model, Narrowing, Priority, Propagator, Reason, Scope,
    Settings, Strategy, TestKit, Var,
};

/// The first variable is less than the second.
struct Less(Var, Var);

impl Propagator for Less {
    /// The memo says that the constraint can no longer fail.
    type Handles = (Handle, Handle, Memo);

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        scope.set_priority(Priority::High);
        (scope.watch(self.0, Event::Bounds), scope.watch(self.1, Event::Bounds), scope.memo(0))
    }

    fn propagate(&self, &(low, high, safe): &Self::Handles, domains: &mut Narrowing) -> Result<(), Conflict> {
        if domains.recall(safe) == 0 {
            let (least, most) = (domains.min(low), domains.max(high));
            domains.set_max(low, most - 1)?;
            domains.set_min(high, least + 1)?;
            domains.remember(safe, u64::from(domains.max(low) < domains.min(high)));
        }
        Ok(())
    }

    fn explain(&self, &(low, high, _): &Self::Handles, reason: &mut Reason) {
        match reason.subject() {
            Some(subject) if subject == low => reason.blame_max(high),
            Some(_) => reason.blame_min(low),
            None => reason.blame_all(),
        }
    }
}

/// The values add up to an even number. It only tests, and leaves explaining to the engine.
struct EvenSum(Vec<Var>);

impl Propagator for EvenSum {
    type Handles = Vec<Handle>;

    fn attach(&self, scope: &mut Scope) -> Vec<Handle> {
        scope.watch_all(&self.0, Event::Fixed)
    }

    fn propagate(&self, handles: &Vec<Handle>, domains: &mut Narrowing) -> Result<(), Conflict> {
        match handles.iter().map(|&handle| domains.value(handle)).sum::<Option<i64>>() {
            Some(total) if total % 2 != 0 => Err(domains.fail()),
            _ => Ok(()),
        }
    }
}

#[test]
fn the_kit_passes_a_right_propagator_and_catches_a_wrong_one() {
    let kit = |accepts: fn(&[i64]) -> bool| {
        TestKit::new(2..=2, |vars| Less(vars[0], vars[1]), accepts).without_extremes().cases(100, 1)
    };
    kit(|values| values[0] < values[1]).claims(Consistency::Bounds).run().unwrap();
    assert!(kit(|values| values[0] <= values[1]).run().is_err());
}

#[test]
fn propagators_work_with_and_without_learning() -> Result<(), Box<dyn std::error::Error>> {
    let mut model = Model::new();
    let chosen = model.vars(3, 1..=7);
    model.post(Less(chosen[0], chosen[1]));
    model.post(Less(chosen[1], chosen[2]));
    model.post(EvenSum(chosen));
    for strategy in [Strategy::General, Strategy::Learning] {
        let mut settings = Settings::default();
        settings.strategy = strategy;
        // The three even numbers, or one of them and two of the four odd ones.
        assert_eq!(model.compile()?.solver_with(&settings)?.count(), 1 + 3 * 6);
    }
    Ok(())
}
