//! An instance, its text form and its generator.

use std::fmt;

use super::program::Lattice;
use crate::domains::{
    ParseError, ParseErrorKind,
    random::Random,
    text::{Span, Text, Title, text_form},
};

/// The capacities and the target. It is a [`Problem`](crate::Problem) with an infinite space.
///
/// Its text is two lines: the capacities, then the target.
///
/// ```
/// use heurist::domains::pitchers::Pitchers;
///
/// let pitchers = Pitchers::parse("3, 6 // capacities\n2 // target")?;
/// assert_eq!(pitchers, Pitchers::new([3, 6], 2)?);
/// assert!(!pitchers.is_solvable());
/// # Ok::<(), heurist::domains::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pitchers {
    capacities: Vec<u64>,
    target: u64,
    pub(super) lattice: Lattice,
}

impl Pitchers {
    /// The most pitchers that an instance may have.
    pub const MAX_PITCHERS: usize = 64;
    /// The greatest capacity and the greatest target.
    pub const MAX_AMOUNT: u64 = 1_000_000_000_000_000_000;
    /// The longest text that [`parse`](Self::parse) reads.
    pub const MAX_BYTES: usize = 1 << 20;

    /// An instance. Capacities may repeat.
    ///
    /// # Errors
    ///
    /// If there is no pitcher, a capacity is zero, or one of the limits above is passed.
    pub fn new(capacities: impl IntoIterator<Item = u64>, target: u64) -> Result<Self, ParseError> {
        let capacities: Vec<u64> = capacities.into_iter().take(Self::MAX_PITCHERS + 1).collect();
        if capacities.is_empty() {
            return Err(ParseError::new(ParseErrorKind::Missing, "a capacity", "none"));
        }
        if capacities.len() > Self::MAX_PITCHERS {
            return Err(too_many());
        }
        let amounts = capacities.iter().map(|&capacity| ("a capacity", 1, capacity));
        for (what, least, amount) in amounts.chain([("a target", 0, target)]) {
            if !(least..=Self::MAX_AMOUNT).contains(&amount) {
                let expected = format!("{what} from {least} to {}", Self::MAX_AMOUNT);
                return Err(ParseError::new(ParseErrorKind::OutOfRange, expected, amount));
            }
        }
        Ok(Self { lattice: Lattice::new(&capacities), capacities, target })
    }

    /// Reads an instance from text [as people save it](crate::domains).
    ///
    /// # Errors
    ///
    /// If a value is negative, fractional or no number, or the two lines are not there.
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        Ok(Self::read(input.as_ref())?.0)
    }

    fn read(input: &[u8]) -> Result<(Self, Option<Title>), ParseError> {
        let text = Text::decode(input, Self::MAX_BYTES)?;
        let mut lines = text.data();
        let capacities = read_capacities(lines.require("a line of capacities")?)?;
        let line = lines.require("the target, on a line of its own")?;
        let mut fields = line.fields();
        let (Some(target), None) = (fields.next(), fields.next()) else {
            return Err(line.unexpected("the target, as one number without separators"));
        };
        let target = target.number("the target", 0..=Self::MAX_AMOUNT)?;
        lines.finish()?;
        Ok((Self::new(capacities, target)?, text.data().title()))
    }

    /// A random instance, the same for the same arguments. It need not be solvable.
    ///
    /// # Errors
    ///
    /// If [`new`](Self::new) would refuse `count` pitchers of `max_capacity`, or `max_target`.
    pub fn generate(
        count: usize,
        max_capacity: u64,
        max_target: u64,
        seed: u64,
    ) -> Result<Self, ParseError> {
        Self::new([max_capacity], max_target)?;
        let mut random = Random::new(seed);
        let target = random.in_range(0..=max_target);
        Self::new((0..count).map(|_| random.in_range(1..=max_capacity)), target)
    }

    /// The capacities, in the order by which actions number the pitchers.
    #[must_use]
    pub fn capacities(&self) -> &[u64] {
        &self.capacities
    }

    /// What the tank must hold.
    #[must_use]
    pub fn target(&self) -> u64 {
        self.target
    }

    /// Whether there is a plan: exactly if the capacities' greatest common divisor divides the
    /// target, since every amount that can arise is a sum of multiples of the capacities.
    #[must_use]
    pub fn is_solvable(&self) -> bool {
        i128::from(self.target) % self.lattice.divisor() == 0
    }
}

fn read_capacities(line: Span<'_>) -> Result<Vec<u64>, ParseError> {
    let values = line.trim_matches(|character| matches!(character, ',' | ';')).as_str();
    if values.contains(',') && values.contains(';') {
        let expected = "either commas or semicolons: with both, `2,5` may be a fraction";
        return Err(line.error(ParseErrorKind::Ambiguous, expected));
    }
    let read = |(index, field): (usize, Span<'_>)| {
        if index == Pitchers::MAX_PITCHERS {
            return Err(field.locate(too_many()));
        }
        if index > 0
            && field.as_str().len() == 3
            && field.as_str().starts_with('0')
            && !field.as_str().contains('.')
        {
            let expected = "a capacity, and not the rest of a number with a thousands separator";
            return Err(field.error(ParseErrorKind::Ambiguous, expected));
        }
        field.number("a capacity", 1..=Pitchers::MAX_AMOUNT)
    };
    line.fields().enumerate().map(read).collect()
}

fn too_many() -> ParseError {
    let expected = format!("at most {} pitchers", Pitchers::MAX_PITCHERS);
    ParseError::new(ParseErrorKind::TooLarge, expected, "more")
}

impl fmt::Display for Pitchers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let capacities: Vec<_> = self.capacities.iter().map(u64::to_string).collect();
        write!(f, "{}\n{}", capacities.join(","), self.target)
    }
}

impl fmt::Debug for Pitchers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pitchers")
            .field("capacities", &self.capacities)
            .field("target", &self.target)
            .finish_non_exhaustive()
    }
}

text_form!(Pitchers);
