//! One tick of one program.

use super::batch::{Lanes, SharedScratch, lanes_in};
use super::word::Unpacked;
use super::{Action, Batch, Forced, LANES, Memory, Payload, Program, Pull, RegisterId, Scratch, SlotId, Step, Word};
use crate::base::{Type, Value, limits};

impl<R> Program<R> {
    /// Runs a tick, with a lane for each of 1 to `LANES` memories. `call` runs one part.
    /// In the first lane, `outside` fires registers that no part owns, and `forced` writes inputs.
    pub fn run(
        &self,
        memories: &mut [&mut Memory],
        scratch: &mut Scratch,
        (outside, forced): (&[(RegisterId, Value)], &[Forced]),
        mut call: impl FnMut(&R, &mut Batch),
    ) {
        let Scratch { words, fired, width, shared } = scratch;
        *width = memories.len();
        words.resize(words.len().max(self.register_count * *width), Word::NOTHING);
        fired.clear();
        fired.resize(self.register_count + limits::PINS, 0);
        shared.faults.clear();
        shared.heap.clear();
        let mut slots: [&mut [Word]; LANES] = Default::default();
        for (own, memory) in slots.iter_mut().zip(&mut *memories) {
            memory.unpack_into(&mut shared.heap, &self.heap_slots);
            *own = &mut memory.slots;
        }
        let width = *width;
        let constants = &*self.constants.text;
        let all = Lanes::MAX >> (Lanes::BITS as usize - width);
        let batch = &mut Batch {
            slots,
            words,
            fired,
            width,
            shared,
            constants,
            active: 0,
            wanted: 0,
            first_slot: 0,
            first_register: 0,
        };

        for (register, value) in outside {
            let word = batch.shared.heap.add(value);
            batch.fire(*register, 0, word);
        }
        for (pull, register) in &self.delays {
            for lane in lanes_in(all) {
                batch.fire(*register, lane, batch.slots[lane][pull.to.index()]);
            }
        }
        for step in &self.sources {
            if let Action::Always(routine) = &step.action {
                call(routine, batch.enter(step, all));
            }
        }
        self.read_modes(batch, all);
        if width == 1 {
            for step in &self.steps {
                self.take_step::<true>(step, batch, 1, forced, &mut call);
            }
        } else {
            for step in &self.steps {
                self.take_step::<false>(step, batch, all, forced, &mut call);
            }
        }
        for (pull, _) in &self.delays {
            for lane in lanes_in(all) {
                batch.slots[lane][pull.to.index()] = batch.carried(pull, lane);
            }
        }
        for &(register, slot) in &self.retained {
            batch.copy(register, slot, batch.fired[register.index()]);
        }
        for &slot in &self.transient {
            for lane in lanes_in(all) {
                batch.slots[lane][slot.index()] = Word::NO_CONTACTS;
            }
        }
        for memory in memories.iter_mut() {
            memory.keep_from(&scratch.shared.heap, &self.heap_slots);
        }
    }

    /// With `ALONE` the compiler knows that there is one lane, and drops the loops over them.
    #[inline(always)]
    fn take_step<const ALONE: bool>(
        &self,
        step: &Step<R>,
        batch: &mut Batch,
        all: Lanes,
        forced: &[Forced],
        call: &mut impl FnMut(&R, &mut Batch),
    ) {
        let mut written = 0;
        let mut queued = 0;
        let pulls = &self.pulls[step.pulls.start as usize..step.pulls.end as usize];
        batch.shared.node = step.node;
        for pull in pulls {
            let fired = batch.fired[pull.from.index()];
            let mut lanes = if ALONE { 1 } else { fired };
            if fired == 0 {
                continue;
            } else if pull.plain && ALONE {
                batch.slots[0][pull.to.index()] = batch.words[pull.from.index()];
            } else if pull.plain {
                batch.copy(pull.from, pull.to, lanes);
            } else {
                lanes = batch.deliver(pull, lanes);
                queued |= if pull.queue { lanes } else { 0 };
            }
            batch.shared.written[pull.pin.index() % limits::PINS] |= lanes;
            written |= lanes;
        }
        let is_forced = !forced.is_empty() && batch.force(step, forced);
        if is_forced {
            written |= 1;
            queued |= 1;
        }
        match &step.action {
            Action::IfWritten(routine) if written != 0 => call(routine, batch.enter(step, written)),
            Action::Always(routine) => call(routine, batch.enter(step, all)),
            Action::Relay => {
                for lane in lanes_in(written) {
                    let word = std::mem::replace(&mut batch.slots[lane][step.slots.index()], Word::NOTHING);
                    batch.fire(step.registers, lane, word);
                }
            }
            _ => {}
        }
        for lane in lanes_in(queued) {
            batch.shared.queues[lane].clear();
        }
        // Pulls are in the order of their pins, and most parts have few.
        const FEW: usize = 8;
        if is_forced || pulls.last().is_some_and(|pull| pull.pin.index() >= FEW) {
            batch.shared.written.fill(0);
        } else {
            batch.shared.written[..FEW].fill(0);
        }
    }

    #[inline]
    fn read_modes(&self, batch: &mut Batch, all: Lanes) {
        for guard in &self.guards {
            for lane in lanes_in(guard.within.map_or(all, |outer| batch.fired[outer.index()])) {
                let is_in = |&(slot, mode): &(SlotId, Word)| {
                    batch.shared.heap.same_text(batch.constants, batch.slots[lane][slot.index()], mode)
                };
                if guard.any_of.iter().any(is_in) {
                    batch.fire(guard.register, lane, Word::TRUE);
                }
            }
        }
    }
}

impl Batch<'_> {
    #[inline(always)]
    fn enter<R>(&mut self, step: &Step<R>, lanes: Lanes) -> &mut Self {
        self.active = lanes;
        self.first_slot = step.slots.index();
        self.first_register = step.registers.index();
        self.wanted = step.wanted;
        self.shared.node = step.node;
        self
    }

    #[inline(always)]
    fn copy(&mut self, from: RegisterId, to: SlotId, lanes: Lanes) {
        let words = &self.words[from.index() * self.width..];
        if let (Lanes::MAX, Some(words)) = (lanes, words.first_chunk::<LANES>()) {
            for (slots, word) in self.slots.iter_mut().zip(words) {
                slots[to.index()] = *word;
            }
        } else {
            for lane in lanes_in(lanes) {
                self.slots[lane][to.index()] = words[lane];
            }
        }
    }

    /// Writes a wire's input in the lanes where its output fired. Returns those in which the write landed.
    #[inline(always)]
    fn deliver(&mut self, pull: &Pull, fired: Lanes) -> Lanes {
        let mut landed = 0;
        for lane in lanes_in(fired) {
            let word = converted(self.carried(pull, lane), pull.convert, self.constants, self.shared);
            if pull.queue {
                if word != Word::NOTHING {
                    self.shared.queues[lane].push(word);
                }
            } else {
                let slot = &mut self.slots[lane][pull.to.index()];
                *slot = std::hint::select_unpredictable(word == Word::NOTHING, *slot, word);
            }
            landed |= Lanes::from(word != Word::NOTHING) << lane;
        }
        landed
    }

    /// What a wire carries in one lane.
    #[inline(always)]
    fn carried(&self, pull: &Pull, lane: usize) -> Word {
        if pull.guard.is_some_and(|guard| self.fired[guard.index()] >> lane & 1 == 0) {
            return Word::NOTHING;
        }
        let fired = self.read(pull.from, lane);
        let payload = match pull.payload {
            Payload::Own => return fired,
            Payload::Constant(word) => word,
            Payload::Latest { register, slot } => match self.read(register, lane) {
                Word::NOTHING => self.slots[lane][slot.index()],
                word => word,
            },
        };
        std::hint::select_unpredictable((fired == Word::FALSE) | (fired == Word::NOTHING), Word::NOTHING, payload)
    }

    /// Makes the step's writes from outside, in the first lane. Returns whether there were any.
    #[cold]
    fn force<R>(&mut self, step: &Step<R>, forced: &[Forced]) -> bool {
        let mut own = forced.iter().filter(|write| write.node == step.node).peekable();
        let is_written = own.peek().is_some();
        for write in own {
            let word = self.shared.heap.add(&write.value);
            if write.queue {
                self.shared.queues[0].push(word);
            } else {
                self.slots[0][step.slots.offset(write.pin.index()).index()] = word;
            }
            self.shared.written[write.pin.index()] |= 1;
        }
        is_written
    }
}

/// `word` as an input of type `to` takes it, or nothing if the write is dropped.
#[inline(always)]
fn converted(word: Word, to: Type, constants: &str, shared: &mut SharedScratch) -> Word {
    let is_flag = (word == Word::FALSE) | (word == Word::TRUE);
    match to {
        Type::Any => word,
        Type::Trigger => {
            std::hint::select_unpredictable((word == Word::FALSE) | (word == Word::NOTHING), Word::NOTHING, Word::EVENT)
        }
        Type::Number if is_flag => Word::from_number(f64::from(word == Word::TRUE)),
        Type::Number if word.is_number() => word,
        Type::Bool if is_flag => word,
        Type::Bool if word == Word::EVENT => Word::TRUE,
        Type::Bool if word.is_number() => Word::from_bool(word != Word::ZERO),
        Type::Contacts if matches!(word.unpack(), Unpacked::Contacts(_)) => word,
        _ if word == Word::NOTHING => word,
        _ => converted_by_value(word, to, constants, shared),
    }
}

#[cold]
fn converted_by_value(word: Word, to: Type, constants: &str, shared: &mut SharedScratch) -> Word {
    match shared.heap.value(constants, word).map(|value| value.convert(to)) {
        Some(Ok(value)) => return shared.heap.add(&value),
        Some(Err(fault)) => shared.fault(fault),
        None => {}
    }
    Word::NOTHING
}
