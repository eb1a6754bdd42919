//! What one rover's program remembers, and the working space that all of them share.

use super::word::Unpacked;
use super::{Program, Register, Slot, Word};
use crate::base::{Contact, Fault, StableHasher, Value};

/// Text and contacts made while running. A tick works in a shared one, and its rover keeps only what is live.
#[derive(Clone, Debug, Default)]
pub(super) struct Heap {
    pub text: String,
    pub contacts: Vec<Contact>,
}

impl Heap {
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(&*self.contacts)
    }

    pub fn add_text(&mut self, text: &str) -> Word {
        let start = self.text.len();
        self.text.push_str(text);
        Word::heap_text(start..self.text.len())
    }

    pub fn add_contacts(&mut self, contacts: &[Contact]) -> Word {
        let start = self.contacts.len();
        self.contacts.extend_from_slice(contacts);
        Word::contacts(start..self.contacts.len())
    }

    pub fn add(&mut self, value: &Value) -> Word {
        match value {
            Value::Event => Word::EVENT,
            Value::Number(number) => Word::from_number(*number),
            Value::Bool(flag) => Word::from_bool(*flag),
            Value::Text(text) => self.add_text(text),
            Value::Contacts(contacts) => self.add_contacts(contacts),
        }
    }

    /// Empty unless `word` is text.
    pub fn text<'a>(&'a self, constants: &'a str, word: Word) -> &'a str {
        match word.unpack() {
            Unpacked::ConstantText(range) => &constants[range],
            Unpacked::HeapText(range) => &self.text[range],
            _ => "",
        }
    }

    pub fn value(&self, constants: &str, word: Word) -> Option<Value> {
        Some(match word.unpack() {
            Unpacked::Nothing => return None,
            Unpacked::Event => Value::Event,
            Unpacked::Number(number) => Value::Number(number),
            Unpacked::Bool(flag) => Value::Bool(flag),
            Unpacked::ConstantText(_) | Unpacked::HeapText(_) => Value::text(self.text(constants, word)),
            Unpacked::Contacts(range) => Value::Contacts(self.contacts[range].into()),
        })
    }
}

#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub(super) slots: Vec<Word>,
    pub(super) heap: Heap,
}

impl Memory {
    pub fn new<R>(program: &Program<R>) -> Self {
        Self { slots: program.initial.clone(), heap: Heap::default() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots) + self.heap.bytes()
    }

    /// Forgets everything except what outlasts a respawn.
    pub fn restart<R>(&mut self, program: &Program<R>) {
        let mut fresh = program.initial.clone();
        for range in &program.lasting {
            fresh[range.clone()].copy_from_slice(&self.slots[range.clone()]);
        }
        self.slots = fresh;
    }

    /// Hashes what the slots mean, not where the heap happens to keep it.
    pub fn hash_into<R>(&self, program: &Program<R>, hasher: &mut StableHasher) {
        for &word in &self.slots {
            match word.unpack() {
                Unpacked::ConstantText(_) | Unpacked::HeapText(_) => {
                    hasher.text(self.heap.text(&program.constants.text, word));
                }
                Unpacked::Contacts(range) => {
                    hasher.integer(range.len() as u64);
                    for contact in &self.heap.contacts[range] {
                        hasher.integer(contact.id);
                        hasher.floats(&contact.direction.extend(contact.distance).to_array());
                    }
                }
                _ => hasher.integer(word.bits()),
            }
        }
    }

    /// Starts a tick's heap from what was kept.
    #[inline]
    pub(super) fn unpack_into(&self, working: &mut Heap) {
        // Reading one word of each cache line fetches them all at once, where steps would wait for each in turn.
        std::hint::black_box(self.slots.iter().step_by(8).fold(0, |all, word| all ^ word.bits()));
        working.text.clear();
        working.text.push_str(&self.heap.text);
        working.contacts.clear();
        working.contacts.extend_from_slice(&self.heap.contacts);
    }

    /// Keeps of a tick's heap what its slots point to.
    #[inline]
    pub(super) fn keep_from(&mut self, working: &Heap, heap_slots: &[Slot]) {
        self.heap.text.clear();
        self.heap.contacts.clear();
        for &slot in heap_slots {
            let word = &mut self.slots[slot as usize];
            match word.unpack() {
                Unpacked::HeapText(range) => *word = self.heap.add_text(&working.text[range]),
                Unpacked::Contacts(range) => *word = self.heap.add_contacts(&working.contacts[range]),
                _ => {}
            }
        }
    }
}

/// Working space for a run. It holds the last run's registers and faults until the next.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(super) registers: Vec<Word>,
    pub(super) queue: Vec<Word>,
    pub(super) heap: Heap,
    pub(super) faults: Vec<(u32, Fault)>,
}

impl Scratch {
    /// Each dropped write or result, with the node that it happened on.
    pub fn faults(&self) -> &[(u32, Fault)] {
        &self.faults
    }

    /// What `register` carried in the last run, if it fired.
    pub fn fired<R>(&self, program: &Program<R>, register: Register) -> Option<Value> {
        self.heap.value(&program.constants.text, *self.registers.get(register as usize)?)
    }
}
