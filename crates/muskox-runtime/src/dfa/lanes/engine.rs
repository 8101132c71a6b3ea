//! The choice of instructions for the inner loops, which is made at run time.

use std::fmt;

use crate::dfa::vector::Shuffler;

/// The code that does the lexing. Every engine gives the same tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// One byte at a time, with no lanes, and a parser with no shortcuts. It is there to check the others against.
    Plain,
    /// Lanes, with no vector instructions.
    Portable,
    /// Lanes, with vectors of 16 bytes: NEON, WebAssembly's SIMD, or SSSE3.
    Vector,
    /// Lanes, with AVX2.
    Avx2,
    /// Lanes, with AVX-512 VBMI2.
    Avx512,
}

impl Engine {
    /// The engines that this processor can run, the fastest last.
    pub fn available() -> impl Iterator<Item = Engine> {
        let all = [Engine::Plain, Engine::Portable, Engine::Vector, Engine::Avx2, Engine::Avx512];
        all.into_iter().filter(|engine| engine.is_available())
    }

    /// The fastest engine that this processor can run.
    pub fn best() -> Engine {
        Engine::available().last().unwrap_or(Engine::Portable)
    }

    /// The means to shuffle, if its loops may.
    #[inline]
    pub(super) fn shuffler(self) -> Option<Shuffler> {
        Shuffler::new().filter(|_| !matches!(self, Engine::Plain | Engine::Portable))
    }

    /// Does `work`, which should be inlined, with the widest instructions that its loops may use.
    #[inline(always)]
    pub(super) fn vectorise<T>(self, shuffler: Shuffler, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            #[target_feature(enable = "avx2,popcnt")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: the processor has the features.
            return unsafe { with_avx2(work) };
        }
        shuffler.enable(work)
    }

    /// Whether its loops may use AVX2.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    pub(super) fn has_avx2(self) -> bool {
        matches!(self, Engine::Avx2 | Engine::Avx512) && Engine::Avx2.is_available()
    }

    #[inline]
    pub(crate) fn is_available(self) -> bool {
        match self {
            Engine::Plain | Engine::Portable => true,
            Engine::Vector => Shuffler::new().is_some(),
            #[cfg(target_arch = "x86_64")]
            Engine::Avx2 => is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"),
            #[cfg(target_arch = "x86_64")]
            Engine::Avx512 => {
                is_x86_feature_detected!("avx512vbmi2")
                    && is_x86_feature_detected!("avx512bw")
                    && Engine::Avx2.is_available()
            }
            #[cfg(not(target_arch = "x86_64"))]
            Engine::Avx2 | Engine::Avx512 => false,
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Engine::Plain => "plain",
            Engine::Portable => "portable",
            Engine::Vector => "128-bit",
            Engine::Avx2 => "AVX2",
            Engine::Avx512 => "AVX-512",
        })
    }
}
