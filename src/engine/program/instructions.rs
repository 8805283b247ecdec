//! A circuit as instructions for a machine with one accumulator.

use super::inputs::INPUT_COUNT;
use super::netlist::{Gate, Netlist, Operation};

/// What an instruction does with the accumulator and its slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opcode {
    Load,
    Store,
    And,
    /// The accumulator, and not the slot.
    AndNot,
    /// The slot, and not the accumulator.
    NotAnd,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub opcode: Opcode,
    pub slot: u32,
}

/// Instructions that leave the answer of the first strain's rule in the accumulator.
#[derive(Clone, Debug, Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// The slot in which they leave the answer of the second strain's rule, if that differs.
    pub second_answer: Option<usize>,
    /// With those of the inputs.
    pub slot_count: usize,
}

impl Code {
    /// The code for two of a netlist's signals, which may be the same one.
    pub fn of(netlist: &Netlist, [first, second]: [usize; 2]) -> Self {
        let mut assembler = Assembler::new(netlist);
        assembler.count_reader(first);
        let mut second_answer = None;
        if second != first {
            assembler.count_reader(second);
            second_answer = Some(assembler.slot_of(second));
        }
        assembler.accumulate(first);
        Self {
            instructions: assembler.instructions,
            second_answer,
            slot_count: assembler.slot_count,
        }
    }
}

struct Assembler<'a> {
    netlist: &'a Netlist,
    /// For each signal, how many gates and outputs read it.
    readers: Vec<usize>,
    /// For each signal, its slot once it has been stored.
    slots: Vec<Option<usize>>,
    slot_count: usize,
    /// The signal that the accumulator holds.
    accumulated: Option<usize>,
    instructions: Vec<Instruction>,
}

impl<'a> Assembler<'a> {
    fn new(netlist: &'a Netlist) -> Self {
        let mut slots: Vec<_> = (0..INPUT_COUNT).map(Some).collect();
        slots.resize(netlist.signal_count(), None);
        Self {
            netlist,
            readers: vec![0; slots.len()],
            slots,
            slot_count: INPUT_COUNT,
            accumulated: None,
            instructions: Vec::new(),
        }
    }

    fn count_reader(&mut self, signal: usize) {
        self.readers[signal] += 1;
        if self.readers[signal] == 1
            && let Some(gate) = self.netlist.gate_of(signal)
        {
            for operand in gate.operands {
                self.count_reader(operand);
            }
        }
    }

    /// The slot of a signal, which is worked out and stored if it has none yet.
    fn slot_of(&mut self, signal: usize) -> usize {
        if self.slots[signal].is_none() {
            self.accumulate(signal);
        }
        self.slots[signal].unwrap_or_else(|| self.store(signal))
    }

    /// Brings a signal into the accumulator.
    fn accumulate(&mut self, signal: usize) {
        if self.accumulated == Some(signal) {
            return;
        }
        match (self.slots[signal], self.netlist.gate_of(signal)) {
            (Some(slot), _) => self.emit(Opcode::Load, slot),
            (None, Some(gate)) => self.apply(gate),
            (None, None) => {}
        }
        self.accumulated = Some(signal);
        if self.slots[signal].is_none() && self.readers[signal] > 1 {
            self.store(signal);
        }
    }

    fn apply(&mut self, gate: Gate) {
        // The operand that has yet to be worked out goes in the accumulator, and needs no slot.
        let [first, second] = gate.operands;
        let is_second_at_hand = self.slots[second].is_none() || self.accumulated == Some(second);
        let is_swapped = self.slots[first].is_some() && is_second_at_hand;
        let (held, stored) = if is_swapped {
            (second, first)
        } else {
            (first, second)
        };

        let slot = self.slot_of(stored);
        self.accumulate(held);
        let opcode = match gate.operation {
            Operation::And => Opcode::And,
            Operation::AndNot if is_swapped => Opcode::NotAnd,
            Operation::AndNot => Opcode::AndNot,
            Operation::Or => Opcode::Or,
            Operation::Xor => Opcode::Xor,
        };
        self.emit(opcode, slot);
    }

    /// Gives a new slot to the signal that the accumulator holds.
    fn store(&mut self, signal: usize) -> usize {
        let slot = self.slot_count;
        self.slot_count += 1;
        self.slots[signal] = Some(slot);
        self.emit(Opcode::Store, slot);
        slot
    }

    fn emit(&mut self, opcode: Opcode, slot: usize) {
        let slot = slot as u32;
        self.instructions.push(Instruction { opcode, slot });
    }
}
