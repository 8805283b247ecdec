//! A circuit of gates with two inputs each.
//!
//! A *signal* is an input or a gate, and is known by its truth table. Every signal is false in the
//! empty block, as every rule is. So no gate is a plain negation, and a [`Literal`] carries one
//! until a later gate absorbs it.

use std::ops::Not;

use super::truth_table::TruthTable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    And,
    /// The first operand, and not the second.
    AndNot,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub operation: Operation,
    /// The numbers of two earlier signals.
    pub operands: [usize; 2],
}

/// A signal or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    pub signal: usize,
    is_negated: bool,
}

impl Literal {
    pub fn of(signal: usize) -> Self {
        Self {
            signal,
            is_negated: false,
        }
    }

    pub fn negated_if(self, condition: bool) -> Self {
        if condition { !self } else { self }
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self {
            is_negated: !self.is_negated,
            ..self
        }
    }
}

/// Signals are numbered from the inputs on, and each gate is the next one.
#[derive(Clone)]
pub struct Netlist {
    tables: Vec<TruthTable>,
    gates: Vec<Gate>,
    /// The inputs that will have been worked out, and then the gates.
    usable: Vec<usize>,
}

impl Netlist {
    /// Of the inputs, only the `given` ones may be read.
    pub fn new(inputs: Vec<TruthTable>, given: Vec<usize>) -> Self {
        Self {
            usable: given,
            tables: inputs,
            gates: Vec::new(),
        }
    }

    pub fn signal_count(&self) -> usize {
        self.tables.len()
    }

    /// The signals that a gate may read.
    pub fn usable_signals(&self) -> &[usize] {
        &self.usable
    }

    /// The gate that makes a signal, unless it is an input.
    pub fn gate_of(&self, signal: usize) -> Option<Gate> {
        let input_count = self.tables.len() - self.gates.len();
        Some(self.gates[signal.checked_sub(input_count)?])
    }

    #[inline]
    pub fn table(&self, literal: Literal) -> TruthTable {
        let table = self.tables[literal.signal];
        if literal.is_negated { !table } else { table }
    }

    pub fn and(&mut self, one: Literal, other: Literal) -> Literal {
        match (one.is_negated, other.is_negated) {
            (false, false) => self.gate(Operation::And, one, other),
            (false, true) => self.gate(Operation::AndNot, one, other),
            (true, false) => self.gate(Operation::AndNot, other, one),
            (true, true) => !self.gate(Operation::Or, one, other),
        }
    }

    pub fn or(&mut self, one: Literal, other: Literal) -> Literal {
        !self.and(!one, !other)
    }

    pub fn xor(&mut self, one: Literal, other: Literal) -> Literal {
        let gate = self.gate(Operation::Xor, one, other);
        gate.negated_if(one.is_negated != other.is_negated)
    }

    /// A gate on the signals of two literals, unless a usable signal has its truth table.
    fn gate(&mut self, operation: Operation, one: Literal, other: Literal) -> Literal {
        let operands = [one.signal, other.signal];
        let [first, second] = operands.map(|signal| self.tables[signal]);
        let table = match operation {
            Operation::And => first & second,
            Operation::AndNot => first & !second,
            Operation::Or => first | second,
            Operation::Xor => first ^ second,
        };

        let has_table = |signal: &&usize| self.tables[**signal] == table;
        if let Some(&signal) = self.usable.iter().find(has_table) {
            return Literal::of(signal);
        }
        self.usable.push(self.tables.len());
        self.tables.push(table);
        self.gates.push(Gate {
            operation,
            operands,
        });
        Literal::of(self.tables.len() - 1)
    }
}
