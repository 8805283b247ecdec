//! Steps cells under any rules, by a circuit that is compiled for them.
//!
//! Fixed code works out some `inputs` for each cell: the digits of its count, and as needed its
//! neighbors or their `shape`.
//! `synthesis` finds a `netlist` of a few gates that gives each rule's answer from those, and
//! `instructions` orders the gates for a machine with one accumulator. Fixed code again decides
//! between the `strains`.
//!
//! The instructions are interpreted, so no machine code is made and any CPU will do. Each works on
//! a *strip* of eight vectors, which spreads the cost of reading it over thousands of cells. The
//! accumulator is eight registers, and every other value has a *slot* in the first-level cache.

mod compiled;
mod inputs;
mod instructions;
mod interpreter;
mod netlist;
mod shape;
mod slots;
mod strains;
mod strip;
mod synthesis;
mod truth_table;

pub(super) use compiled::Program;
pub(super) use inputs::STRIP_ROWS;
pub(super) use strip::StripSource;
