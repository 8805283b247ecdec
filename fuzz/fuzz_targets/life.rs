#![no_main]

mod check;

libfuzzer_sys::fuzz_target!(|data: &[u8]| check::read(b"#Life 1.05\n", data));
