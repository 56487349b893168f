//! The options that every example takes.

use std::{fmt::Display, time::Duration};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use heurist::Limits;

const MIB: usize = 1 << 20;

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Run every strategy, each under its own time limit (10 s unless given), and print a table
    #[arg(long, conflicts_with = "visualize")]
    pub compare: bool,

    /// Show the solution step by step
    #[arg(long, alias = "visualise")]
    pub visualize: bool,

    /// Print one JSON object for each answer, and nothing else
    #[arg(long, conflicts_with = "visualize")]
    pub json: bool,

    /// Stop a search after this time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,

    /// Stop a search before it needs more memory than this
    #[arg(long, value_name = "MIB", default_value = "4096")]
    #[arg(value_parser = mebibytes, allow_negative_numbers = true)]
    pub memory_limit: usize,

    /// Stop a search after this many expansions
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    pub max_expansions: Option<u64>,
}

impl Options {
    /// The limits on time and expansions.
    pub(super) fn limits(&self) -> Limits {
        let limits = self.time_limit.into_iter().fold(Limits::new(), Limits::time_limit);
        self.max_expansions.into_iter().fold(limits, Limits::max_expansions)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite());
    let seconds = seconds.ok_or("expected a positive number of seconds, such as 10 or 0.5")?;
    Duration::try_from_secs_f64(seconds).map_err(|_| "that is longer than a clock can count")
}

/// Reads mebibytes, and gives bytes.
fn mebibytes(text: &str) -> Result<usize, &'static str> {
    let count = text.parse().ok().filter(|&count: &usize| count > 0);
    Ok(count.ok_or("expected a positive whole number of MiB, such as 512")?.saturating_mul(MIB))
}

/// Reads one of `values` by its name, and lists the names in `--help`.
///
/// Use it as `#[arg(long, ignore_case = true, value_parser = one_of(Strategy::ALL))]`.
pub fn one_of<T>(values: impl AsRef<[T]>) -> impl TypedValueParser<Value = T>
where
    T: Clone + Display + Send + Sync + 'static,
{
    let values = values.as_ref().to_vec();
    // clap wants names that live for ever. There are few, and they are made once.
    let names: Vec<&str> = values.iter().map(|value| &*value.to_string().leak()).collect();
    PossibleValuesParser::new(names.clone()).try_map(move |given| {
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(&given));
        index.map(|index| values[index].clone()).ok_or("no such name")
    })
}
