//! What a heuristic sees of the search.

use crate::compile::Space;
use crate::search::observe::State;
use crate::search::path::Level;
use crate::search::textbook::Textbook;
use crate::store::Handle;

/// What a choice may look at, and try values on.
pub(crate) struct Situation<'a> {
    pub space: &'a mut Space,
    /// Present while variables are open until placed, and not until fixed.
    pub textbook: Option<&'a mut Textbook>,
    pub path: &'a [Level],
}

impl Situation<'_> {
    pub fn state(&self) -> State<'_> {
        let Situation { space, textbook, path } = self;
        State {
            domains: &space.store,
            variables: &space.compiled.variables,
            path,
            textbook: textbook.as_deref(),
        }
    }

    #[inline]
    pub(super) fn is_open(&self, view: Handle) -> bool {
        match &self.textbook {
            Some(textbook) => textbook.is_unplaced(view.var),
            None => !self.space.store.is_fixed(view),
        }
    }
}
