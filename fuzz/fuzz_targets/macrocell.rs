#![no_main]

mod check;

libfuzzer_sys::fuzz_target!(|data: &[u8]| check::read(b"[M2]\n", data));
