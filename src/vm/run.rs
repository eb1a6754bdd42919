//! One tick of one program.

use super::word::Unpacked;
use super::{Action, Forced, Io, Memory, Payload, Program, Pull, Register, Scratch, Step, Word};
use crate::base::{Type, Value};

impl<R> Program<R> {
    /// Runs a tick. `outside` fires registers that no part owns, `forced` writes inputs, and `call` runs one part.
    #[inline]
    pub fn run(
        &self,
        memory: &mut Memory,
        scratch: &mut Scratch,
        (outside, forced): (&[(Register, Value)], &[Forced]),
        mut call: impl FnMut(&R, &mut Io),
    ) {
        memory.unpack_into(&mut scratch.heap);
        scratch.faults.clear();
        scratch.registers.clear();
        scratch.registers.resize(self.register_count, Word::NOTHING);
        let io = &mut Io {
            slots: &mut memory.slots,
            registers: &mut scratch.registers,
            heap: &mut scratch.heap,
            constants: &self.constants.text,
            queue: &mut scratch.queue,
            faults: &mut scratch.faults,
            first_slot: 0,
            first_register: 0,
            written: 0,
            wanted: 0,
            node: 0,
        };

        for (register, value) in outside {
            io.registers[*register as usize] = io.heap.add(value);
        }
        for (pull, register) in &self.delays {
            io.registers[*register as usize] = io.slots[pull.to as usize];
        }
        for step in &self.sources {
            if let Action::Always(routine) = &step.action {
                call(routine, io.enter(step, 0));
            }
        }
        self.read_modes(io);
        if forced.is_empty() {
            self.run_steps(io, &[], &mut call);
        } else {
            self.run_forced_steps(io, forced, &mut call);
        }
        for (pull, _) in &self.delays {
            io.slots[pull.to as usize] = carried(pull, io.registers[pull.from as usize], io);
        }
        for &(register, slot) in &self.retained {
            let word = io.registers[register as usize];
            if word != Word::NOTHING {
                io.slots[slot as usize] = word;
            }
        }
        memory.keep_from(&scratch.heap, &self.heap_slots);
    }

    /// Kept apart, so that the usual loop has no trace of `forced` in it.
    #[inline(never)]
    fn run_forced_steps(&self, io: &mut Io, forced: &[Forced], call: &mut impl FnMut(&R, &mut Io)) {
        self.run_steps(io, forced, call);
    }

    #[inline(always)]
    fn run_steps(&self, io: &mut Io, forced: &[Forced], call: &mut impl FnMut(&R, &mut Io)) {
        for step in &self.steps {
            let mut written = 0;
            for pull in &self.pulls[step.pulls.start as usize..step.pulls.end as usize] {
                let mut word = io.registers[pull.from as usize];
                if word == Word::NOTHING {
                    continue;
                }
                if pull.plain {
                    io.slots[pull.to as usize] = word;
                } else {
                    word = converted(carried(pull, word, io), pull.convert, step.node, io);
                    if word == Word::NOTHING {
                        continue;
                    } else if pull.queue {
                        io.queue.push(word);
                    } else {
                        io.slots[pull.to as usize] = word;
                    }
                }
                written |= 1 << (pull.pin & 63);
            }
            for write in forced.iter().filter(|write| write.node == step.node) {
                let word = io.heap.add(&write.value);
                if write.queue {
                    io.queue.push(word)
                } else {
                    io.slots[(step.slots + write.pin) as usize] = word
                }
                written |= 1 << write.pin;
            }
            let routine = match &step.action {
                Action::IfWritten(routine) if written != 0 => routine,
                Action::Always(routine) => routine,
                Action::Relay if written != 0 => {
                    let slot = &mut io.slots[step.slots as usize];
                    io.registers[step.registers as usize] = std::mem::replace(slot, Word::NOTHING);
                    continue;
                }
                _ => continue,
            };
            call(routine, io.enter(step, written));
            io.queue.clear();
        }
    }

    #[inline]
    fn read_modes(&self, io: &mut Io) {
        for gate in &self.gates {
            let open = gate.within.is_none_or(|outer| io.registers[outer as usize] == Word::TRUE)
                && gate.any_of.iter().any(|&(slot, mode)| io.same_text(io.slots[slot as usize], mode));
            io.registers[gate.register as usize] = Word::from_bool(open);
        }
    }
}

impl Io<'_> {
    #[inline(always)]
    fn enter<R>(&mut self, step: &Step<R>, written: u64) -> &mut Self {
        (self.first_slot, self.first_register) = (step.slots as usize, step.registers as usize);
        (self.written, self.wanted, self.node) = (written, step.wanted, step.node);
        self
    }
}

/// What a wire carries when its output holds `fired`.
#[inline]
fn carried(pull: &Pull, fired: Word, io: &Io) -> Word {
    if pull.gate.is_some_and(|gate| io.registers[gate as usize] != Word::TRUE) {
        return Word::NOTHING;
    }
    match pull.payload {
        Payload::Own => fired,
        _ if fired == Word::FALSE || fired == Word::NOTHING => Word::NOTHING,
        Payload::Constant(word) => word,
        Payload::Latest { register, slot } => match io.registers[register as usize] {
            Word::NOTHING => io.slots[slot as usize],
            word => word,
        },
    }
}

/// `word` as an input of type `to` takes it, or nothing if the write is dropped.
#[inline]
fn converted(word: Word, to: Type, node: u32, io: &mut Io) -> Word {
    match (to, word) {
        (Type::Any, _) | (_, Word::NOTHING) => word,
        (Type::Trigger, Word::FALSE) => Word::NOTHING,
        (Type::Trigger, _) => Word::EVENT,
        (Type::Number, Word::FALSE | Word::TRUE) => Word::from_number(f64::from(word == Word::TRUE)),
        (Type::Bool, Word::EVENT | Word::TRUE) => Word::TRUE,
        (Type::Bool, Word::FALSE) => word,
        (Type::Number, _) if word.is_number() => word,
        (Type::Bool, _) if word.is_number() => Word::from_bool(word != Word::ZERO),
        (Type::Contacts, _) if matches!(word.unpack(), Unpacked::Contacts(_)) => word,
        _ => converted_by_value(word, to, node, io),
    }
}

#[cold]
fn converted_by_value(word: Word, to: Type, node: u32, io: &mut Io) -> Word {
    match io.value(word).map(|value| value.convert(to)) {
        Some(Ok(value)) => return io.heap.add(&value),
        Some(Err(fault)) => io.faults.push((node, fault)),
        None => {}
    }
    Word::NOTHING
}
