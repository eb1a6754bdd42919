//! The Expression part's language: school arithmetic, with angles in degrees.

use super::term::{Term, join, join_three};
use crate::base::{closest, limits, math};

pub fn sine(degrees: f64) -> f64 {
    math::sin_cos(degrees).0
}

pub fn cosine(degrees: f64) -> f64 {
    math::sin_cos(degrees).1
}

pub fn tangent(degrees: f64) -> f64 {
    let (sine, cosine) = math::sin_cos(degrees);
    sine / cosine
}

pub fn arcsine(sine: f64) -> f64 {
    libm::asin(sine).to_degrees()
}

pub fn arccosine(cosine: f64) -> f64 {
    libm::acos(cosine).to_degrees()
}

pub fn clamp(number: f64, low: f64, high: f64) -> f64 {
    number.max(low).min(high)
}

/// `result`, unless something that it was made from is not finite. A part would have faulted there and fired nothing,
/// so no later step of a formula may turn that into a number again.
#[inline(always)]
fn from_finite<const N: usize>(operands: [f64; N], result: f64) -> f64 {
    // 0 times anything finite is 0, and times anything else is NaN. Unlike a test, this needs no branch.
    operands.into_iter().fold(result, |result, operand| result + 0.0 * operand)
}

/// For a rule that could give a finite result for a term that has none.
fn map_finite(x: Term, rule: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Term {
    if x.is_finite() { x.map(rule) } else { x.map(move |x| from_finite([x], rule(x))) }
}

/// As `map_finite`, for two terms.
fn join_finite(a: Term, b: Term, rule: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) -> Term {
    match (a.is_finite(), b.is_finite()) {
        (true, true) => join(a, b, rule),
        (false, true) => join(a, b, move |a, b| from_finite([a], rule(a, b))),
        (_, false) => join(a, b, move |a, b| from_finite([a, b], rule(a, b))),
    }
}

/// The branch that is not taken needs no value, so `if(b != 0, a / b, 0)` always has one.
#[inline(always)]
fn choose(test: f64, then: f64, otherwise: f64) -> f64 {
    from_finite([test], if test != 0.0 { then } else { otherwise })
}

/// 1 or 0.
#[inline(always)]
fn truth(x: f64) -> f64 {
    choose(x, 1.0, 0.0)
}

/// How a function is applied to its terms.
enum Function {
    One(fn(Term) -> Term),
    Two(fn(Term, Term) -> Term),
    Three(fn(Term, Term, Term) -> Term),
}

const FUNCTIONS: [(&str, Function); 21] = [
    ("abs", Function::One(|x| x.map(f64::abs))),
    ("sign", Function::One(|x| map_finite(x, |x| if x == 0.0 { 0.0 } else { x.signum() }))),
    ("floor", Function::One(|x| x.map(f64::floor))),
    ("ceil", Function::One(|x| x.map(f64::ceil))),
    ("round", Function::One(|x| x.map(f64::round))),
    ("sqrt", Function::One(|x| x.map(f64::sqrt))),
    ("exp", Function::One(|x| map_finite(x, libm::exp))),
    ("ln", Function::One(|x| x.map(libm::log))),
    ("sin", Function::One(|x| x.map(sine))),
    ("cos", Function::One(|x| x.map(cosine))),
    ("tan", Function::One(|x| x.map(tangent))),
    ("asin", Function::One(|x| x.map(arcsine))),
    ("acos", Function::One(|x| x.map(arccosine))),
    ("atan", Function::One(|x| map_finite(x, |x| libm::atan(x).to_degrees()))),
    ("wrap", Function::One(|x| x.map(math::wrap_degrees))),
    // No wire carries -0, so it doesn't point backward here either.
    ("atan2", Function::Two(|y, x| join_finite(y, x, |y, x| math::atan2(y, x + 0.0)))),
    ("hypot", Function::Two(|a, b| join(a, b, libm::hypot))),
    ("min", Function::Two(|a, b| join_finite(a, b, f64::min))),
    ("max", Function::Two(|a, b| join_finite(a, b, f64::max))),
    (
        "clamp",
        Function::Three(|x, low, high| {
            join_three(x, low, high, |x, low, high| from_finite([x, low, high], clamp(x, low, high)))
        }),
    ),
    ("if", Function::Three(|test, then, otherwise| join_three(test, then, otherwise, choose))),
];

/// An operator's spelling, how tightly it binds, and how it joins two terms. Longer spellings come first.
type Operator = (&'static str, u8, fn(Term, Term) -> Term);

const OPERATORS: [Operator; 14] = [
    ("||", 1, |a, b| join(a, b, |a, b| choose(a, 1.0, truth(b)))),
    ("&&", 2, |a, b| join(a, b, |a, b| choose(a, truth(b), 0.0))),
    ("==", COMPARISON, |a, b| join_finite(a, b, |a, b| f64::from(a == b))),
    ("!=", COMPARISON, |a, b| join_finite(a, b, |a, b| f64::from(a != b))),
    ("<=", COMPARISON, |a, b| join_finite(a, b, |a, b| f64::from(a <= b))),
    (">=", COMPARISON, |a, b| join_finite(a, b, |a, b| f64::from(a >= b))),
    ("<", COMPARISON, |a, b| join_finite(a, b, |a, b| f64::from(a < b))),
    (">", COMPARISON, |a, b| join_finite(a, b, |a, b| f64::from(a > b))),
    ("+", 4, |a, b| join(a, b, |a, b| a + b)),
    ("-", 4, |a, b| join(a, b, |a, b| a - b)),
    ("*", 5, |a, b| join(a, b, |a, b| a * b)),
    ("/", 5, |a, b| join_finite(a, b, |a, b| a / b)),
    ("%", 5, |a, b| join_finite(a, b, math::remainder)),
    ("^", POWER, |a, b| join_finite(a, b, libm::pow)),
];
const COMPARISON: u8 = 3;
const POWER: u8 = 6;
/// The work of a power, a remainder or a function, unless that is one of the quick ones.
const SLOW_WORK: u32 = 12;
const QUICK_FUNCTIONS: [&str; 5] = ["if", "min", "max", "abs", "clamp"];

pub fn help() -> String {
    let functions: Vec<&str> = FUNCTIONS.iter().map(|(name, _)| *name).collect();
    format!(
        "Numbers, names, `pi`, brackets, `+ - * / % ^`, comparisons, `&& || !`, and `{}`. Angles are degrees. \
        A step with no finite result is a fault, unless `if`, `&&` or `||` has no need of it.",
        functions.join(" ")
    )
}

/// An Expression's text, parsed into a [`Term`] and the names of its inputs.
pub struct Formula {
    names: Vec<String>,
    pub term: Term,
    /// As in [`Work`](crate::wiring::Work).
    pub work: u32,
}

impl Formula {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut parser = Parser { rest: text, names: Vec::new(), depth: 0, work: 0 };
        let term = parser.expression(0)?;
        match parser.rest.trim() {
            "" => Ok(Self { names: parser.names, term, work: parser.work }),
            rest => Err(format!("an operator is missing before `{rest}`")),
        }
    }

    /// Its inputs, in the order that they first appear. The part must declare exactly these.
    pub fn names(&self) -> &[String] {
        &self.names
    }
}

struct Parser<'a> {
    rest: &'a str,
    names: Vec<String>,
    depth: usize,
    work: u32,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.trim_start().strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    fn take(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|mark| !belongs(mark)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.trim() {
            "" => format!("it ends where {what} should follow"),
            rest => format!("{what} should come before `{rest}`"),
        }
    }

    /// Terms joined by operators that bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: u8) -> Result<Term, String> {
        self.depth += 1;
        self.work += 1;
        if self.depth > limits::FORMULA_DEPTH {
            return Err(format!("it is nested more than {} deep", limits::FORMULA_DEPTH));
        }
        let mut term = self.operand()?;
        let mut compared = false;
        while let Some(&(spelling, binding, join)) =
            OPERATORS.iter().find(|(spelling, ..)| self.rest.trim_start().starts_with(spelling))
        {
            if binding < loosest {
                break;
            }
            if binding == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err("comparisons don't chain: write `a < b && b < c`".into());
            }
            self.eat(spelling);
            self.work += if ["^", "%"].contains(&spelling) { SLOW_WORK } else { 0 };
            term = join(term, self.expression(if binding == POWER { binding } else { binding + 1 })?);
        }
        self.depth -= 1;
        Ok(term)
    }

    fn operand(&mut self) -> Result<Term, String> {
        if self.eat("-") {
            return self.expression(POWER).map(|term| term.map(|x| -x));
        } else if self.eat("+") {
            return self.expression(POWER);
        } else if self.eat("!") {
            return self.expression(POWER).map(|term| term.map(|x| choose(x, 0.0, 1.0)));
        } else if self.eat("(") {
            let term = self.expression(0)?;
            return if self.eat(")") { Ok(term) } else { Err(self.expected("`)`")) };
        }
        self.rest = self.rest.trim_start();
        if self.rest.starts_with(|mark: char| mark.is_ascii_digit() || mark == '.') {
            return self.number().map(Term::Number);
        }
        match self.take(|mark| mark.is_alphanumeric() || mark == '_') {
            "" => Err(self.expected("a number or a name")),
            name if self.eat("(") => self.call(name),
            "pi" => Ok(Term::Number(std::f64::consts::PI)),
            "true" => Ok(Term::Number(1.0)),
            "false" => Ok(Term::Number(0.0)),
            "formula" => Err("an input can't be called `formula`".into()),
            name => {
                let input = self.names.iter().position(|known| known == name).unwrap_or_else(|| {
                    self.names.push(name.to_owned());
                    self.names.len() - 1
                });
                Ok(Term::Input(input))
            }
        }
    }

    fn number(&mut self) -> Result<f64, String> {
        let start = self.rest;
        if self.take(|mark| mark.is_alphanumeric() || mark == '.').ends_with(['e', 'E'])
            && (self.eat("-") || self.eat("+"))
        {
            self.take(|mark| mark.is_ascii_digit());
        }
        let spelled = &start[..start.len() - self.rest.len()];
        spelled
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| format!("`{spelled}` is not a number"))
    }

    fn call(&mut self, name: &str) -> Result<Term, String> {
        let Some((_, function)) = FUNCTIONS.iter().find(|(known, _)| *known == name) else {
            let hint =
                closest(name, &FUNCTIONS.map(|(known, _)| known)).map(|close| format!("; did you mean `{close}`?"));
            return Err(format!("there is no function `{name}`{}", hint.unwrap_or_default()));
        };
        self.work += if QUICK_FUNCTIONS.contains(&name) { 0 } else { SLOW_WORK };
        let first = self.expression(0)?;
        let mut next = || {
            if self.eat(",") {
                self.expression(0)
            } else {
                Err(self.expected(&format!("`,` and another value for `{name}`")))
            }
        };
        let term = match *function {
            Function::One(apply) => apply(first),
            Function::Two(apply) => apply(first, next()?),
            Function::Three(apply) => apply(first, next()?, next()?),
        };
        if self.eat(")") { Ok(term) } else { Err(self.expected(&format!("the `)` of `{name}`"))) }
    }
}
