//! Asks for memory ahead of its use, so that the wait overlaps other work.

use fearless_simd::Simd;

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn request_line(_sse: Sse2, address: *const i8) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address);
    }
);

/// Starts to bring `rows`, which begin on a cache line, into the cache.
#[inline(always)]
pub(super) fn prefetch<S: Simd>(_simd: S, rows: &[u64]) {
    for word in rows.iter().step_by(8) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse) = _simd.level().as_sse2() {
            request_line(sse, std::ptr::from_ref(word).cast());
        }

        // Safe Rust has no prefetch elsewhere, but reads that nothing waits for overlap too.
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(*word);
    }
}

/// Starts to bring the beginning of `value` into the cache.
#[inline(always)]
pub(super) fn prefetch_value<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse) = fearless_simd::Level::baseline().as_sse2() {
        request_line(sse, std::ptr::from_ref(_value).cast());
    }
}
