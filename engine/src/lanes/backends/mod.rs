//! Picks the widest instruction set that the processor has and the environment allows.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Arc;

use super::host::Host;
use super::kernel::Lanes;
use super::plan::{Chunk, Plan};
use crate::processor::InstructionSet;
use crate::stats::Stats;

pub(crate) struct Kernel(Backend);

enum Backend {
    Portable(Lanes<portable::Portable>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Lanes<pulp::x86::V3>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Lanes<pulp::x86::V4>),
}

macro_rules! on_backend {
    ($backend:expr, $lanes:ident => $call:expr) => {
        match $backend {
            Backend::Portable($lanes) => $call,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2($lanes) => $call,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512($lanes) => $call,
        }
    };
}

impl Kernel {
    pub fn new(plan: Arc<Plan>, instruction_set: InstructionSet) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V4::try_new().filter(|_| instruction_set >= InstructionSet::Avx512) {
            return Kernel(Backend::Avx512(Lanes::new(simd, plan)));
        } else if let Some(simd) =
            pulp::x86::V3::try_new().filter(|_| instruction_set >= InstructionSet::Avx2)
        {
            return Kernel(Backend::Avx2(Lanes::new(simd, plan)));
        }
        let _only_x86_has_a_choice = instruction_set;
        Kernel(Backend::Portable(Lanes::new(portable::Portable, plan)))
    }

    /// Works on the host's jobs for a moment, or until the host pauses it. Says whether all lanes are idle.
    pub fn run(&mut self, host: &mut impl Host) -> bool {
        on_backend!(&mut self.0, lanes => lanes.run(host))
    }

    /// Drops the jobs under way.
    pub fn clear(&mut self) {
        on_backend!(&mut self.0, lanes => lanes.clear())
    }

    pub fn effort_under_way(&self) -> Stats {
        on_backend!(&self.0, lanes => lanes.effort_under_way())
    }

    /// Takes away the largest subtree that is waiting on any stack.
    pub fn steal(&mut self) -> Option<Vec<Chunk>> {
        on_backend!(&mut self.0, lanes => lanes.steal())
    }
}
