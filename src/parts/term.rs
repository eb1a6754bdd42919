//! A parsed formula, which is worked out for one rover, or for a batch of them a piece at a time.

use crate::vm::{LANES, Word};

/// A number for each lane. Those past the last lane mean nothing.
type Row = [f64; LANES];

/// An operator or a function of a [`Term`], with its operands.
pub trait Compute: Send + Sync {
    fn one(&self, inputs: &[Word]) -> f64;
    fn many(&self, lanes: &[&[Word]], results: &mut Row);
}

/// A formula, or a piece of one. Half of all pieces are leaves, and those cost no call.
pub enum Term {
    Number(f64),
    Input(usize),
    Computed(Box<dyn Compute>),
}

impl Term {
    #[inline(always)]
    pub fn one(&self, inputs: &[Word]) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Input(input) => inputs[*input].number(),
            Self::Computed(compute) => compute.one(inputs),
        }
    }

    pub fn many(&self, lanes: &[&[Word]], results: &mut Row) {
        match self {
            Self::Number(number) => results.fill(*number),
            Self::Input(input) => {
                for (result, inputs) in results.iter_mut().zip(lanes) {
                    *result = inputs[*input].number();
                }
            }
            Self::Computed(compute) => compute.many(lanes, results),
        }
    }

    /// Whether it is sure to be finite, as every input is.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Input(_) => true,
            Self::Computed(_) => false,
        }
    }

    pub fn map(self, rule: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        match self {
            Self::Number(number) => Self::Number(rule(number)),
            term => Self::Computed(Box::new(Mapped(term, rule))),
        }
    }
}

pub fn join(a: Term, b: Term, rule: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) -> Term {
    match b {
        Term::Number(b) => a.map(move |a| rule(a, b)),
        b => Term::Computed(Box::new(Joined(a, b, rule))),
    }
}

pub fn join_three(a: Term, b: Term, c: Term, rule: impl Fn(f64, f64, f64) -> f64 + Send + Sync + 'static) -> Term {
    match (b, c) {
        (Term::Number(b), Term::Number(c)) => a.map(move |a| rule(a, b, c)),
        (b, c) => Term::Computed(Box::new(JoinedThree([a, b, c], rule))),
    }
}

struct Mapped<F>(Term, F);

impl<F: Fn(f64) -> f64 + Send + Sync> Compute for Mapped<F> {
    fn one(&self, inputs: &[Word]) -> f64 {
        self.1(self.0.one(inputs))
    }

    fn many(&self, lanes: &[&[Word]], results: &mut Row) {
        self.0.many(lanes, results);
        for result in &mut results[..lanes.len()] {
            *result = self.1(*result);
        }
    }
}

struct Joined<F>(Term, Term, F);

impl<F: Fn(f64, f64) -> f64 + Send + Sync> Compute for Joined<F> {
    fn one(&self, inputs: &[Word]) -> f64 {
        self.2(self.0.one(inputs), self.1.one(inputs))
    }

    fn many(&self, lanes: &[&[Word]], results: &mut Row) {
        self.0.many(lanes, results);
        let mut others = [0.0; LANES];
        self.1.many(lanes, &mut others);
        for (a, b) in results[..lanes.len()].iter_mut().zip(&others) {
            *a = self.2(*a, *b);
        }
    }
}

struct JoinedThree<F>([Term; 3], F);

impl<F: Fn(f64, f64, f64) -> f64 + Send + Sync> Compute for JoinedThree<F> {
    fn one(&self, inputs: &[Word]) -> f64 {
        let [a, b, c] = &self.0;
        self.1(a.one(inputs), b.one(inputs), c.one(inputs))
    }

    fn many(&self, lanes: &[&[Word]], results: &mut Row) {
        let [a, b, c] = &self.0;
        a.many(lanes, results);
        let mut seconds = [0.0; LANES];
        let mut thirds = [0.0; LANES];
        b.many(lanes, &mut seconds);
        c.many(lanes, &mut thirds);
        for (a, (b, c)) in results[..lanes.len()].iter_mut().zip(seconds.iter().zip(&thirds)) {
            *a = self.1(*a, *b, *c);
        }
    }
}
