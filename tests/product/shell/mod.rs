//! What takes a shell: pipes, signals, a memory cap, a real terminal, and the manual's examples.

mod limits;
mod logging;
mod manual;
mod outputs;
mod pipes;
mod signals;
mod terminal;
