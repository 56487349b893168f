//! Several ways to do one piece of work, timed in turn.

use std::{
    cell::Cell,
    fmt::Write,
    iter::Sum,
    time::{Duration, Instant},
};

use cpu_time::ProcessTime;
use heurist::{Cost, Report, SearchError};

use crate::common;

pub const HEADING: &str = "| Work | Entrant | ms | Expansions | Speed | MB | Memory |\n\
                           |---|---|--:|--:|--:|--:|--:|\n";

/// What an entrant found, and how many expansions that took.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub cost: f64,
    pub expanded: u64,
}

impl Work {
    pub fn of<S, A, C: Cost>(report: Result<Report<S, A, C>, SearchError>) -> Self {
        let report = report.expect("the problem is sound");
        Self { cost: report.cost().map_or(-1.0, C::to_f64), expanded: report.stats().expanded }
    }

    /// Runs a peer, which calls the function that it is given at each expansion.
    pub fn counted<C: Cost>(search: impl FnOnce(&Counter) -> Option<C>) -> Self {
        let counter = Counter(Cell::new(0));
        Self { cost: search(&counter).map_or(-1.0, C::to_f64), expanded: counter.0.get() }
    }
}

impl Sum for Work {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), |a, b| Self {
            cost: a.cost + b.cost,
            expanded: a.expanded + b.expanded,
        })
    }
}

pub struct Counter(Cell<u64>);

impl Counter {
    /// Counts an expansion that gave `successors`.
    #[inline]
    pub fn count<T>(&self, successors: T) -> T {
        self.0.set(self.0.get() + 1);
        successors
    }
}

struct Entrant {
    name: &'static str,
    run: Box<dyn FnMut() -> Work>,
    expanded: u64,
    seconds: Vec<f64>,
}

#[derive(Default)]
pub struct Contest {
    entrants: Vec<Entrant>,
    weighs_memory: bool,
    is_parallel: bool,
}

impl Contest {
    /// Adds an entrant. The first is the one that the others are compared with.
    pub fn enter(mut self, name: &'static str, run: impl FnMut() -> Work + 'static) -> Self {
        self.entrants.push(Entrant { name, run: Box::new(run), expanded: 0, seconds: Vec::new() });
        self
    }

    pub fn with_memory(self) -> Self {
        Self { weighs_memory: true, ..self }
    }

    /// Goes by the wall clock, and not by user plus system time.
    #[cfg(feature = "parallel")]
    pub fn by_wall_clock(self) -> Self {
        Self { is_parallel: true, ..self }
    }

    /// Runs each entrant once, checks that all find the same cost, and returns the second's time.
    pub fn round(&mut self) -> Duration {
        let mut agreed = None;
        for entrant in &mut self.entrants {
            let (wall, cpu) = (Instant::now(), ProcessTime::now());
            let Work { cost, expanded } = (entrant.run)();
            let time = if self.is_parallel { wall.elapsed() } else { cpu.elapsed() };
            let expected = *agreed.get_or_insert(cost);
            assert!((cost - expected).abs() <= 1e-9 * expected.abs(), "{} disagrees", entrant.name);
            entrant.seconds.push(time.as_secs_f64());
            entrant.expanded = expanded;
        }
        Duration::from_secs_f64(self.entrants[1].seconds.last().copied().unwrap_or(0.0))
    }

    pub fn print_peak(mut self, name: &str) {
        let entrant = self.entrants.iter_mut().find(|entrant| entrant.name == name);
        if let (_, Some(peak)) = common::resident_peak(&mut entrant.expect("a known entrant").run) {
            println!("{peak}");
        }
    }

    /// The table's rows: the median time, and the median of the rounds' ratios.
    pub fn rows(&self, work: &str) -> String {
        let peak = |entrant: &Entrant| {
            let job = self.weighs_memory.then(|| format!("{work} {}", entrant.name))?;
            common::in_fresh_process(&job).parse::<f64>().ok()
        };
        let peaks: Vec<_> = self.entrants.iter().map(peak).collect();
        let mut rows = String::new();
        for (Entrant { name, expanded, seconds, .. }, peak) in self.entrants.iter().zip(&peaks) {
            let ms = median(seconds.iter().map(|seconds| seconds * 1e3));
            let speed = median(self.entrants[0].seconds.iter().zip(seconds).map(|(a, b)| a / b));
            let memory = peak.zip(peaks[0]).map_or("|".into(), |(peak, first)| {
                format!("{:.1} | {:.2}", peak / 1e6, peak / first)
            });
            let _ = writeln!(
                rows,
                "| {work} | {name} | {ms:.1} | {expanded} | {speed:.2} | {memory} |"
            );
        }
        rows
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// Keeps an input for all entrants to borrow.
pub fn share<T>(input: T) -> &'static T {
    Box::leak(Box::new(input))
}
