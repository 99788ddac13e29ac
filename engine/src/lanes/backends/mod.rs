//! Picks the widest instruction set that the processor has and the environment allows.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Arc;

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use self::portable::Portable as Baseline;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use self::simd128::Simd128 as Baseline;
use super::host::Host;
use super::kernel::Lanes;
use super::plan::{Chunk, Plan};
use crate::processor::InstructionSet;
use crate::stats::Stats;

pub(crate) struct Kernel(Backend);

enum Backend {
    Baseline(Lanes<Baseline>),
    #[cfg(target_arch = "aarch64")]
    Neon(Lanes<pulp::aarch64::Neon>),
    #[cfg(target_arch = "x86_64")]
    Avx2(Lanes<pulp::x86::V3>),
    #[cfg(target_arch = "x86_64")]
    Avx512(Lanes<pulp::x86::V4>),
}

macro_rules! on_backend {
    ($backend:expr, $lanes:ident => $call:expr) => {
        match $backend {
            Backend::Baseline($lanes) => $call,
            #[cfg(target_arch = "aarch64")]
            Backend::Neon($lanes) => $call,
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
        #[cfg(target_arch = "aarch64")]
        if let Some(simd) = pulp::aarch64::Neon::try_new().filter(|_| instruction_set >= InstructionSet::Neon)
        {
            return Kernel(Backend::Neon(Lanes::new(simd, plan)));
        }
        let _some_targets_have_no_choice = instruction_set;
        Kernel(Backend::Baseline(Lanes::new(Baseline, plan)))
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
