//! A short checksum of each game in a batch, which tells nearly all boards apart.

use fearless_simd::{prelude::*, u64x4};

use super::layout::{Lanes, Planes};

/// The stages of the shift register. With its feedback, x^15 + x + 1, it has the longest period.
const STAGES: usize = 15;
/// The words in a stage.
const WIDTH: usize = 4;
const WORDS: usize = STAGES * WIDTH;

/// Four cyclic redundancy checks of each game, each of every fourth word. Plain parities would
/// not do, since a spaceship soon brings them back to what they were.
#[derive(Clone, Copy, Debug)]
pub struct Digest([Lanes; WORDS]);

type Register<S> = [u64x4<S>; STAGES];

impl Digest {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn of<S: Simd>(simd: S, planes: &Planes) -> Self {
        let mut register = [u64x4::splat(simd, 0); STAGES];
        for plane in [&planes.alive, &planes.second] {
            let (chunks, rest) = plane.as_chunks::<WORDS>();
            let mut last = [0; WORDS];
            last[..rest.len()].copy_from_slice(rest);

            for chunk in chunks {
                shift_in(simd, &mut register, chunk);
            }
            shift_in(simd, &mut register, &last);
        }

        let mut words = [0; WORDS];
        for stage in 0..STAGES {
            register[stage].store_slice(&mut words[WIDTH * stage..][..WIDTH]);
        }
        Self(words)
    }

    /// Those of `lanes` whose boards may be the same in both. The others are sure to differ.
    pub fn matches(&self, other: &Self, lanes: Lanes) -> Lanes {
        let mut different = 0;
        for (own, theirs) in self.0.iter().zip(&other.0) {
            different |= own ^ theirs;
        }
        lanes & !different
    }
}

/// Shifts the register once for each stage, which leaves the stages where they were.
#[cfg_attr(optimized, inline(always))]
fn shift_in<S: Simd>(simd: S, register: &mut Register<S>, words: &[Lanes; WORDS]) {
    for stage in 0..STAGES {
        let input = u64x4::from_slice(simd, &words[WIDTH * stage..][..WIDTH]);
        let feedback = register[(stage + 1) % STAGES];
        register[stage] ^= input ^ feedback;
    }
}
