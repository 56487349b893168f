//! `--compare`: every strategy on one instance, each measured alone.

use std::{fmt::Display, time::Duration};

use cpu_time::ProcessTime;
use heurist::{Limits, Outcome, domains::Answer};
use serde_json::{Value, json};

use super::{Error, Figure, Result, Session, Timed, heap};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const HEADINGS: [&str; 8] =
    ["strategy", "outcome", "cost", "expanded", "wall s", "CPU s", "CPU %", "peak MiB"];

impl Session {
    /// Runs `solver` with each strategy, and prints a row or a JSON object as each one ends.
    /// The exit status becomes 3 only if all of them were stopped without a plan.
    pub fn compare<S: Display + Copy, A: Display, C: Figure, E: Into<Error>>(
        &self,
        strategies: impl IntoIterator<Item = S>,
        solver: impl FnMut(S, &Limits) -> std::result::Result<Answer<A, C>, E>,
    ) -> Result {
        self.compare_with(strategies, solver, |_, _| json!({}), None)
    }

    /// [`compare`](Self::compare), with the problem's own JSON fields from `extra`. The table shows
    /// the field named `last_column` too.
    pub fn compare_with<S: Display + Copy, A: Display, C: Figure, E: Into<Error>>(
        &self,
        strategies: impl IntoIterator<Item = S>,
        mut solver: impl FnMut(S, &Limits) -> std::result::Result<Answer<A, C>, E>,
        extra: impl Fn(S, &Answer<A, C>) -> Value,
        last_column: Option<&str>,
    ) -> Result {
        if !self.options.json {
            self.row(HEADINGS.map(String::from), last_column)?;
        }
        let time = self.options.time_limit.unwrap_or(DEFAULT_TIME);
        let mut all_stopped = true;
        for strategy in strategies {
            let name = strategy.to_string();
            let (mut cpu_seconds, mut peak_bytes) = (0.0, 0);
            let timed = self.time(&name, |limits| {
                let limits = limits.clone().time_limit(time);
                let cpu = ProcessTime::now();
                let (answer, peak) = heap::peak_during(|| solver(strategy, &limits));
                (cpu_seconds, peak_bytes) = (cpu.elapsed().as_secs_f64(), peak);
                answer
            })?;
            all_stopped &= matches!(timed.outcome(), Outcome::Stopped(_));
            let measured = Measured { name, timed, cpu_seconds, peak_bytes };
            let extra = extra(strategy, &measured.timed);
            if self.options.json {
                writeln!(self, "{}", measured.to_json(extra))?;
            } else {
                self.row(measured.cells(), last_column.and_then(|field| extra[field].as_str()))?;
            }
        }
        if all_stopped {
            self.mark_stopped();
        }
        Ok(())
    }

    fn row(&self, cells: [String; 8], last: Option<&str>) -> Result {
        let [name, outcome, cost, expanded, wall, cpu, share, peak] = cells;
        let last = last.map_or(String::new(), |last| format!("  {last}"));
        let figures = format!("{cost:>10} {expanded:>11} {wall:>8} {cpu:>8} {share:>6} {peak:>9}");
        Ok(writeln!(self, "{name:<19} {outcome:<24} {figures}{last}")?)
    }
}

struct Measured<A, C> {
    name: String,
    timed: Timed<A, C>,
    cpu_seconds: f64,
    peak_bytes: usize,
}

impl<A: Display, C: Figure> Measured<A, C> {
    /// CPU time over wall time: 1 for one busy core.
    fn utilisation(&self) -> f64 {
        self.cpu_seconds / self.timed.seconds.max(f64::EPSILON)
    }

    fn cells(&self) -> [String; 8] {
        let outcome = match self.timed.outcome() {
            Outcome::Solved if self.timed.is_optimal() => "solved, optimal".to_owned(),
            Outcome::Stopped(limit) => format!("stopped: {limit}"),
            other => other.to_string(),
        };
        [
            self.name.clone(),
            outcome,
            self.timed.cost().map_or("-".to_owned(), C::to_text),
            self.timed.stats().expanded.to_string(),
            format!("{:.3}", self.timed.seconds),
            format!("{:.3}", self.cpu_seconds),
            format!("{:.0}", 100.0 * self.utilisation()),
            format!("{:.2}", self.peak_bytes as f64 / f64::from(1 << 20)),
        ]
    }

    fn to_json(&self, mut extra: Value) -> impl Display {
        extra["strategy"] = json!(self.name);
        extra["cpu_seconds"] = json!(self.cpu_seconds);
        extra["cpu_utilisation"] = json!(self.utilisation());
        extra["peak_bytes"] = json!(self.peak_bytes);
        self.timed.to_json(extra)
    }
}
