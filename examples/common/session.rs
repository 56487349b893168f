//! One run of an example: its limits, its answers and its exit status.

use std::{
    cell::{Cell, OnceCell},
    fmt::{self, Display},
    io::{self, BufWriter, Write},
    process::{self, ExitCode},
    time::{Duration, Instant},
};

use heurist::{CancelToken, Limit, Limits, Outcome, domains::Answer};
use serde_json::Value;

use super::{Error, Figure, Options, Result, Timed, error::STOPPED, note, terminal};

/// What a shell reports for a program that Ctrl-C killed.
const KILLED: i32 = 130;
/// A signal this soon after the first is the same one: `timeout` sends it to the process group too.
const SAME_SIGNAL: Duration = Duration::from_millis(100);

/// Runs the body of an example, reports its error if it has one, and gives the exit status.
pub fn run(options: &Options, body: impl FnOnce(&Session) -> Result) -> ExitCode {
    let session = Session {
        options: options.clone(),
        token: OnceCell::new(),
        reserved: Cell::new(0),
        answered: Cell::new(false),
        stopped: Cell::new(false),
    };
    match body(&session) {
        Ok(()) if session.stopped.get() => STOPPED.into(),
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => error.report(),
    }
}

/// Runs solvers and prints their answers: `writeln!(session, ...)?` goes to standard output.
#[derive(Debug)]
pub struct Session {
    pub options: Options,
    token: OnceCell<CancelToken>,
    reserved: Cell<usize>,
    answered: Cell<bool>,
    stopped: Cell<bool>,
}

impl Session {
    /// The limits from the command line, with a token that Ctrl-C cancels.
    pub fn limits(&self) -> Limits {
        self.options.limits().memory_limit(self.free_memory()).cancel_token(self.token().clone())
    }

    /// Takes the `bytes` that the input holds off the memory limit of all later work.
    pub fn reserve(&self, bytes: usize) {
        self.reserved.set(self.reserved.get().saturating_add(bytes));
    }

    /// What is left of the memory limit.
    pub fn free_memory(&self) -> usize {
        self.options.memory_limit.saturating_sub(self.reserved.get())
    }

    /// Runs work that is no answer in itself, such as building a table, with a progress line.
    pub fn work<T>(&self, task: impl Display, work: impl FnOnce(&Limits) -> T) -> T {
        let limits = self.limits();
        terminal::during(task, || work(&limits))
    }

    /// Runs a solver for one answer. If a limit stops it, that is noted on standard error, and
    /// without a plan the exit status becomes 3. After Ctrl-C, the next call ends the run.
    pub fn solve<A, C: Figure, E: Into<Error>>(
        &self,
        task: impl Display,
        solver: impl FnOnce(&Limits) -> std::result::Result<Answer<A, C>, E>,
    ) -> Result<Timed<A, C>> {
        let timed = self.time(task, solver)?;
        let bound = || format!("no plan costs less than {}", timed.lower_bound().to_text());
        match (timed.outcome(), timed.limit()) {
            (Outcome::Stopped(limit), _) => {
                self.mark_stopped();
                let (cause, expanded) = (cause(limit), timed.stats().expanded);
                let proven = (timed.lower_bound() > C::ZERO).then(|| format!("; {}", bound()));
                let proven = proven.unwrap_or_default();
                note(format!("stopped by {cause} after {expanded} expansions{proven}"));
            }
            (Outcome::Solved, Some(limit)) if !timed.is_optimal() => {
                note(format!("not proven optimal: stopped by {}; {}", cause(limit), bound()));
            }
            _ => {}
        }
        Ok(timed)
    }

    /// Prints an answer as a line of JSON, with the fields of the object `extra` added.
    pub fn json<A: Display, C: Figure>(&self, answer: &Timed<A, C>, extra: Value) -> Result {
        Ok(writeln!(self, "{}", answer.to_json(extra))?)
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&self, text: fmt::Arguments<'_>) -> io::Result<()> {
        terminal::without_progress_line(|| {
            let mut out = BufWriter::new(io::stdout().lock());
            out.write_fmt(text)?;
            out.flush()
        })
    }

    /// Makes the exit status 3, for a limit that was met outside [`solve`](Self::solve).
    pub fn mark_stopped(&self) {
        self.stopped.set(true);
    }

    pub(super) fn time<A, C, E: Into<Error>>(
        &self,
        task: impl Display,
        solver: impl FnOnce(&Limits) -> std::result::Result<Answer<A, C>, E>,
    ) -> Result<Timed<A, C>> {
        if self.answered.replace(true) && self.token().is_cancelled() {
            return Err(Error::Interrupted);
        }
        self.work(task, |limits| {
            let began = Instant::now();
            let answer = solver(limits).map_err(Into::into)?;
            Ok(Timed { answer, seconds: began.elapsed().as_secs_f64() })
        })
    }

    /// Ctrl-C is caught only from the first work on, so that it still ends a wait for input.
    fn token(&self) -> &CancelToken {
        self.token.get_or_init(|| {
            let token = CancelToken::new();
            terminal::watch(token.clone());
            let (remote, mut first) = (token.clone(), None);
            let on_ctrl_c = move || {
                remote.cancel();
                if first.get_or_insert_with(Instant::now).elapsed() > SAME_SIGNAL {
                    process::exit(KILLED);
                }
            };
            if let Err(error) = ctrlc::set_handler(on_ctrl_c) {
                note(format!("Ctrl-C will end the run without an answer: {error}"));
            }
            token
        })
    }
}

/// A limit as the user of a command line knows it.
pub fn cause(limit: Limit) -> String {
    match limit {
        Limit::Cancelled => "Ctrl-C".to_owned(),
        other => format!("the {other}"),
    }
}
