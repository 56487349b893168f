//! An answer with its time, and its JSON form.

use std::{fmt::Display, ops::Deref};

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
    /// The fields that all problems have, with those of the object `extra` added or put instead.
    pub fn to_json(&self, extra: Value) -> Value {
        let unsolvable = self.outcome() == Outcome::Unsolvable;
        let mut record = json!({
            "outcome": match self.outcome() {
                Outcome::Solved => "solved",
                Outcome::Unsolvable => "unsolvable",
                Outcome::Stopped(_) => "stopped",
            },
            "cost": self.cost().map(C::to_json),
            "actions": self.actions().iter().map(A::to_string).collect::<Vec<_>>(),
            "optimal": self.is_optimal(),
            "lower_bound": (!unsolvable).then(|| self.lower_bound().to_json()),
            "limit": self.limit().map(|limit| limit.to_string()),
            "expanded": self.stats().expanded,
            "seconds": self.seconds,
        });
        if let (Value::Object(record), Value::Object(extra)) = (&mut record, extra) {
            record.extend(extra);
        }
        record
    }
}
