//! Which instructions the engine may use. A default build assumes none of the newer ones, and finds them at run time.

use std::sync::OnceLock;

use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum InstructionSet {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

impl InstructionSet {
    /// The cap that `QUANDARY_SIMD` sets.
    pub fn allowed() -> Result<Self, Refusal> {
        static ALLOWED: OnceLock<Result<InstructionSet, Refusal>> = OnceLock::new();
        let read = || match &*std::env::var_os("QUANDARY_SIMD").unwrap_or_default().to_string_lossy() {
            "portable" => Ok(Self::Portable),
            "neon" => Ok(Self::Neon),
            "avx2" => Ok(Self::Avx2),
            "avx512" | "" => Ok(Self::Avx512),
            other => Err(Refusal(format!(
                "QUANDARY_SIMD: expected portable, neon, avx2 or avx512, found {other:?}"
            ))),
        };
        ALLOWED.get_or_init(read).clone()
    }
}

/// Runs `code` with single instructions for counting and finding bits, where the processor has them.
///
/// That reaches only what is inlined into `code`, which must be marked `#[inline(always)]`.
#[inline(always)]
pub(crate) fn with_bit_instructions<R>(code: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    {
        static FOUND: OnceLock<Option<pulp::x86::V3>> = OnceLock::new();
        let is_allowed = || InstructionSet::allowed().is_ok_and(|set| set >= InstructionSet::Avx2);
        if let Some(found) = FOUND.get_or_init(|| pulp::x86::V3::try_new().filter(|_| is_allowed())) {
            return found.vectorize(code);
        }
    }
    code()
}

/// As [`with_bit_instructions`], and with the widest vectors too. They pay only where `code` is long and vectorises well.
#[inline(always)]
pub(crate) fn with_widest_vectors<R>(code: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if let Some(found) =
        pulp::x86::V4::try_new().filter(|_| InstructionSet::allowed() == Ok(InstructionSet::Avx512))
    {
        return found.vectorize(code);
    }
    with_bit_instructions(code)
}
