//! Users' propagators: the kit passes sound ones and catches the others, and the contract is enforced.

use std::sync::{Arc, OnceLock};

use quandary_engine::*;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    RemovesTooMuch,
    NeverFails,
    PrunesOneSide,
    WatchesTooLittle,
    BlamesNothing,
}

/// `a < b`.
struct Less(Var, Var, Fault);

impl Propagator for Less {
    type Handles = (Handle, Handle);

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        let event = if self.2 == Fault::WatchesTooLittle { Event::Fixed } else { Event::Bounds };
        (scope.watch(self.0, event), scope.watch(self.1, event))
    }

    fn propagate(&self, &(a, b): &Self::Handles, domains: &mut Narrowing) -> Result<(), Conflict> {
        if self.2 == Fault::NeverFails {
            return Ok(());
        }
        let gap = if self.2 == Fault::RemovesTooMuch && domains.size(b) == 3 { 2 } else { 1 };
        let Some(max) = domains.max(b).checked_sub(gap) else { return Err(domains.fail()) };
        let min = domains.min(a);
        domains.set_max(a, max)?;
        if self.2 == Fault::PrunesOneSide { Ok(()) } else { domains.set_min(b, min + 1) }
    }

    fn explain(&self, &(a, b): &Self::Handles, reason: &mut Reason) {
        match reason.subject() {
            _ if self.2 == Fault::BlamesNothing => {}
            Some(subject) if subject == b => reason.blame_min(a),
            _ => reason.blame_max(b),
        }
    }
}

fn examine(fault: Fault) -> Result<(), Flaw> {
    TestKit::new(2..=2, |x| Less(x[0], x[1], fault), |v| v[0] < v[1]).claims(Consistency::Bounds).run()
}

#[test]
fn a_sound_propagator_with_its_own_explanations_passes() {
    examine(Fault::None).unwrap();
}

#[test]
fn the_kit_names_each_kind_of_fault() {
    for (fault, finding) in [
        (Fault::RemovesTooMuch, "it is unsound"),
        (Fault::NeverFails, "it accepts"),
        (Fault::PrunesOneSide, "weaker than it claims"),
        (Fault::WatchesTooLittle, "weaker than it claims"),
        (Fault::BlamesNothing, "an explanation is unsound"),
    ] {
        let flaw = examine(fault).unwrap_err().to_string();
        assert!(flaw.contains(finding), "expected `{finding}` in: {flaw}");
    }
}

/// `a == b`. A removal is blamed on the other variable's lack of that value, less `self.2`.
struct Same(Var, Var, i64);

impl Propagator for Same {
    type Handles = [Handle; 2];

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        [self.0, self.1].map(|var| scope.watch(var, Event::Domain))
    }

    fn propagate(&self, &[a, b]: &Self::Handles, domains: &mut Narrowing) -> Result<(), Conflict> {
        for (var, other) in [(a, b), (b, a)] {
            let lacking: Vec<i64> =
                domains.values(var).filter(|&value| !domains.contains(other, value)).collect();
            lacking.into_iter().try_for_each(|value| domains.remove(var, value))?;
        }
        Ok(())
    }

    fn explain(&self, &[a, b]: &Self::Handles, reason: &mut Reason) {
        let subject = reason.subject().unwrap();
        for value in reason.min(subject)..=reason.max(subject) {
            if reason.rules_out(value) {
                reason.blame_absence(if subject == a { b } else { a }, value - self.2);
            }
        }
    }
}

#[test]
fn an_explanation_may_blame_single_values() {
    let examine = |error| TestKit::new(2..=2, |x| Same(x[0], x[1], error), |v| v[0] == v[1]).run();
    examine(0).unwrap();
    assert!(examine(1).unwrap_err().to_string().contains("an explanation is unsound"));
}

/// An even number of the variables are odd. A memo holds how many at the start of the list are fixed.
struct EvenOdds(Vec<Var>);

impl Propagator for EvenOdds {
    type Handles = (Vec<Handle>, Memo);

    fn attach(&self, scope: &mut Scope) -> Self::Handles {
        (scope.watch_all(&self.0, Event::Fixed), scope.memo(0))
    }

    fn propagate(&self, (vars, fixed): &Self::Handles, domains: &mut Narrowing) -> Result<(), Conflict> {
        let mut open =
            (domains.recall(*fixed) as usize..vars.len()).filter(|&at| domains.value(vars[at]).is_none());
        let (first, second) = (open.next(), open.next());
        domains.remember(*fixed, first.unwrap_or(vars.len()) as u64);
        let parity =
            vars.iter().filter_map(|&var| domains.value(var)).fold(0, |parity, value| parity ^ value & 1);
        match (first, second) {
            (Some(last), None) => domains.retain(vars[last], |value| value & 1 == parity),
            (None, _) if parity == 1 => Err(domains.fail()),
            _ => Ok(()),
        }
    }
}

#[test]
fn memos_and_the_default_explanation_are_sound() {
    let is_even = |v: &[i64]| v.iter().filter(|&value| value & 1 == 1).count() % 2 == 0;
    TestKit::new(0..=5, |x| EvenOdds(x.to_vec()), is_even).claims(Consistency::Forward).run().unwrap();
    TestKit::new(
        1..=4,
        |x| Constraint::from(EvenOdds(x[1..].to_vec())).iff(x[0]),
        |v| is_even(&v[1..]) == (v[0] != 0),
    )
    .run()
    .unwrap();
}

/// Uses the handle of the first of its kind that ran.
struct Borrower(Var, Arc<OnceLock<Handle>>);

impl Propagator for Borrower {
    type Handles = Handle;

    fn attach(&self, scope: &mut Scope) -> Handle {
        scope.watch(self.0, Event::Domain)
    }

    fn propagate(&self, &handle: &Handle, domains: &mut Narrowing) -> Result<(), Conflict> {
        // The conflict is dropped on purpose.
        domains.set_min(*self.1.get_or_init(|| handle), 5).or(Ok(()))
    }
}

#[test]
#[should_panic(expected = "belongs to another propagator")]
fn a_handle_works_only_in_the_propagator_that_declared_it() {
    let (mut model, first) = (Model::new(), Arc::default());
    for var in model.vars(2, 1..=9) {
        model.post(Borrower(var, Arc::clone(&first)));
    }
    model.solver().unwrap().solve();
}

#[test]
fn a_swallowed_conflict_still_fails() {
    let mut model = Model::new();
    let var = model.var(1..=3);
    model.post(Borrower(var, Arc::default()));
    assert_eq!(model.solver().unwrap().count(), 0);
}
