//! Takes down what a step removes and learns, for a caller who wants an [`Account`].

use super::{Move, Next, Tree};
use crate::search::account::Account;
use crate::store::Cause;

impl Tree {
    #[cold]
    pub(super) fn open_account(&mut self) {
        self.decider.textbook_mut().into_iter().for_each(|textbook| textbook.record = Some(Vec::new()));
        self.learning.forget_clause();
        self.logged_from =
            if self.next == Next::Propagate { self.space.store.log_for_a_moment() } else { usize::MAX };
    }

    #[cold]
    pub(super) fn close_account(&mut self, step: Move, account: &mut Account) {
        let store = &mut self.space.store;
        let logged = store
            .log
            .changes
            .iter()
            .skip(self.logged_from)
            .filter(|change| !matches!(change.cause, Cause::Rows(_)));
        account.changes.extend(logged.map(|change| (change.lit, change.cause)));
        if self.logged_from != usize::MAX {
            store.end_moment();
        }
        account
            .changes
            .extend(self.decider.textbook_mut().and_then(|own| own.record.take()).into_iter().flatten());
        account.failure = store.failure.filter(|_| step == Move::Failed);
        account.clause.extend(self.learning.clause());
    }
}
