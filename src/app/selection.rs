//! What is selected in a document.

use std::collections::HashSet;

use crate::base::{Name, Subject};
use crate::design::Side;

/// What the inspector shows, and Delete removes. Numbers are indices on the [`Sheet`](crate::design::Sheet).
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Selection {
    #[default]
    Nothing,
    Parts(HashSet<Name>),
    Wire(usize),
    Link(usize),
    Frame(usize),
    Port(Side, Name),
}

impl Selection {
    pub fn parts(names: impl IntoIterator<Item = Name>) -> Self {
        let names: HashSet<Name> = names.into_iter().collect();
        if names.is_empty() { Self::Nothing } else { Self::Parts(names) }
    }

    pub fn has(&self, name: &str) -> bool {
        matches!(self, Self::Parts(names) if names.contains(name))
    }

    pub fn names(&self) -> HashSet<Name> {
        if let Self::Parts(names) = self { names.clone() } else { HashSet::new() }
    }

    pub fn only_part(&self) -> Option<&Name> {
        match self {
            Self::Parts(names) if names.len() == 1 => names.iter().next(),
            _ => None,
        }
    }
}

impl From<&Subject> for Selection {
    fn from(subject: &Subject) -> Self {
        match subject {
            Subject::File => Self::Nothing,
            Subject::Part(name) => Self::parts([name.clone()]),
            Subject::Wire(index) => Self::Wire(*index),
            Subject::Link(index) => Self::Link(*index),
        }
    }
}
