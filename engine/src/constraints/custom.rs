//! A constraint that is known only by its propagator.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::compile::Compiler;
use crate::propagator::{Declarations, Hint, Narrowing, Propagator, Reason, Scope};
use crate::store::{Handle, LONGEST_REREAD, Narrowed};
use crate::variable::{ModelError, Var};

/// The [`Propagator`] of a constraint that has no [`Kind`](crate::Kind) of its own.
#[derive(Clone)]
pub struct Custom(Arc<dyn Postable>);

trait Postable: Any + Send + Sync {
    fn title(&self) -> &'static str;
    fn post(self: Arc<Self>, compiler: &mut Compiler, views: &[Handle]) -> Result<(), ModelError>;
}

impl<P: Propagator> Postable for P {
    fn title(&self) -> &'static str {
        self.name()
    }

    fn post(self: Arc<Self>, compiler: &mut Compiler, views: &[Handle]) -> Result<(), ModelError> {
        compiler.add_watching(Shared(self), views)
    }
}

impl Custom {
    /// The propagator, and the variables that it declares.
    pub(super) fn new(propagator: impl Propagator) -> (Self, Vec<Var>) {
        let mut declarations = Declarations::default();
        propagator.attach(&mut Scope::new(
            None,
            (Default::default(), LONGEST_REREAD),
            Some(&mut declarations),
        ));
        (Custom(Arc::new(propagator)), declarations.vars)
    }

    /// What [`Propagator::name`] says.
    pub fn name(&self) -> &'static str {
        self.0.title()
    }

    /// The propagator, if it is of this type.
    pub fn downcast_ref<P: Propagator>(&self) -> Option<&P> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub(super) fn post(&self, compiler: &mut Compiler, views: &[Handle]) -> Result<(), ModelError> {
        self.0.clone().post(compiler, views)
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// Lets all searches run one propagator, which need not be `Clone`.
struct Shared<P>(Arc<P>);

impl<P> Clone for Shared<P> {
    fn clone(&self) -> Self {
        Shared(self.0.clone())
    }
}

impl<P: Propagator> Propagator for Shared<P> {
    type Handles = P::Handles;

    fn attach(&self, scope: &mut Scope) -> P::Handles {
        self.0.attach(scope)
    }

    #[inline(always)]
    fn propagate(&self, handles: &P::Handles, domains: &mut Narrowing) -> Narrowed {
        self.0.propagate(handles, domains)
    }

    fn explain(&self, handles: &P::Handles, reason: &mut Reason) {
        self.0.explain(handles, reason);
    }

    fn refute(&self, handles: &P::Handles, domains: &mut Narrowing) -> Option<Hint> {
        self.0.refute(handles, domains)
    }

    fn reset(&self, handles: &mut P::Handles) {
        self.0.reset(handles);
    }
}
