//! Which constraints have two open variables, for ranking a long group by degree.

use smallvec::SmallVec;

use crate::compile::Network;
use crate::store::{NoticeBoard, Notices, Store};

#[derive(Clone)]
pub(super) struct FutureDegree {
    changed: Notices,
    /// For each constraint, two positions in its scope. As many of them are open as can be.
    watched: Vec<[usize; 2]>,
    has_two: Vec<bool>,
}

impl FutureDegree {
    pub fn new(network: &Network, notices: &mut NoticeBoard) -> Self {
        let (count, scopes) =
            (network.constraints.len(), network.constraints.iter().map(|constraint| &constraint.scope));
        let dependencies = scopes
            .enumerate()
            .flat_map(|(constraint, scope)| scope.iter().map(move |&var| (var, constraint)));
        FutureDegree {
            changed: notices.add(count, dependencies),
            watched: vec![[0, 1]; count],
            has_two: vec![false; count],
        }
    }

    /// As of the last refresh.
    pub fn has_two_open(&self, constraint: usize) -> bool {
        self.has_two[constraint]
    }

    /// Catches up with the domains, and touches each variable that has been left alone in a constraint, or rejoined.
    pub fn refresh(&mut self, network: &Network, store: &mut Store) {
        for constraint in store.notices.drain(self.changed).collect::<SmallVec<[usize; 32]>>() {
            let (scope, watched) = (&network.constraints[constraint].scope, &mut self.watched[constraint]);
            let has_two = scope.len() > 1
                && (0..2).all(|own| {
                    let mut onwards = (watched[own]..scope.len()).chain(0..watched[own]);
                    let open =
                        onwards.find(|&at| at != watched[1 - own] && !store.is_fixed(store.plain(scope[at])));
                    open.map(|at| watched[own] = at).is_some()
                });
            if std::mem::replace(&mut self.has_two[constraint], has_two) != has_two {
                watched.iter().for_each(|&at| store.notices.touch(scope[at]));
            }
        }
    }
}
