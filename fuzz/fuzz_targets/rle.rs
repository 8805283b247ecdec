#![no_main]

mod check;

libfuzzer_sys::fuzz_target!(|data: &[u8]| check::read(b"#C\n", data));
