#![no_main]

mod check;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    duolife::internals::read_rule(data).ok();
    duolife::internals::read_agents(data, duolife::Rect::new(0, 0, 50, 50)).ok();
    check::read(b"0;1\n", data);
});
