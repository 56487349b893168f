//! An answer with its time, and its JSON form.

use std::{
    fmt::{self, Display},
    ops::Deref,
};

use heurist::{Cost, Outcome, domains::Answer};
use serde_json::{Value, json};

/// A cost that can be shown: a number, or a pair of them.
pub trait Figure: Cost {
    fn to_json(self) -> Value;

    fn to_text(self) -> String {
        self.to_json().to_string()
    }
}

macro_rules! integer_figures {
    ($($integer:ty)*) => {$(
        impl Figure for $integer {
            fn to_json(self) -> Value {
                self.into()
            }
        }
    )*};
}

integer_figures!(u8 u16 u32 u64 usize);

impl Figure for f64 {
    /// A whole number has no decimal point, so that a count of steps reads as one.
    fn to_json(self) -> Value {
        let whole = self as u64;
        if whole as f64 == self { whole.into() } else { self.into() }
    }

    fn to_text(self) -> String {
        ((self * 1e3).round() / 1e3).to_string()
    }
}

impl<A: Figure, B: Figure> Figure for (A, B) {
    fn to_json(self) -> Value {
        json!([self.0.to_json(), self.1.to_json()])
    }
}

/// An [`Answer`], to which it dereferences, and the wall time that it took.
#[derive(Debug)]
pub struct Timed<A, C> {
    pub answer: Answer<A, C>,
    pub seconds: f64,
}

impl<A, C> Deref for Timed<A, C> {
    type Target = Answer<A, C>;

    fn deref(&self) -> &Self::Target {
        &self.answer
    }
}

impl<A: Display, C: Figure> Timed<A, C> {
    /// The fields that all problems have, with those of the object `extra` added.
    pub fn to_json(&self, extra: Value) -> impl Display {
        let unsolvable = self.outcome() == Outcome::Unsolvable;
        let mut record = json!({
            "outcome": match self.outcome() {
                Outcome::Solved => "solved",
                Outcome::Unsolvable => "unsolvable",
                Outcome::Stopped(_) => "stopped",
            },
            "cost": self.cost().map(C::to_json),
            "optimal": self.is_optimal(),
            "lower_bound": (!unsolvable).then(|| self.lower_bound().to_json()),
            "limit": self.limit().map(|limit| limit.to_string()),
            "expanded": self.stats().expanded,
            "seconds": self.seconds,
        });
        if let (Value::Object(record), Value::Object(extra)) = (&mut record, extra) {
            record.extend(extra);
        }
        Record { actions: self.actions(), other_fields: record }
    }
}

/// Writes the actions one by one: as a `Value`, a long plan would pass the memory limit.
struct Record<'a, A> {
    actions: &'a [A],
    other_fields: Value,
}

impl<A: Display> Display for Record<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"{"actions":["#)?;
        for (index, action) in self.actions.iter().enumerate() {
            write!(f, "{}{}", if index > 0 { "," } else { "" }, json!(action.to_string()))?;
        }
        write!(f, "],{}", &self.other_fields.to_string()["{".len()..])
    }
}
