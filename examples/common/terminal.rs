//! Notes, colour, and the progress line, which steps aside for everything else that is printed.

use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use heurist::CancelToken;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Shorter work shows no progress.
const DELAY: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);

static PROGRESS: Mutex<Progress> = Mutex::new(Progress { task: None, line: None });

struct Progress {
    /// What is being worked on.
    task: Option<String>,
    line: Option<ProgressBar>,
}

impl Progress {
    fn lock() -> MutexGuard<'static, Self> {
        PROGRESS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw(&mut self, elapsed: Duration, expanded: u64) {
        let Some(task) = &self.task else { return };
        let line = self.line.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
            ProgressBar::new_spinner().with_style(style)
        });
        let (seconds, expanded) = (elapsed.as_secs(), HumanCount(expanded));
        line.set_message(format!("{task}: {seconds} s, {expanded} expanded (Ctrl-C stops)"));
    }

    fn erase(&mut self) {
        if let Some(line) = self.line.take() {
            line.finish_and_clear();
        }
    }
}

/// On a terminal, starts to show the time and the expansions of the searches that hold `token`.
pub(super) fn watch(token: CancelToken) {
    if io::stderr().is_terminal() {
        let began = Instant::now();
        thread::spawn(move || {
            thread::sleep(DELAY);
            loop {
                Progress::lock().draw(began.elapsed(), token.expanded());
                thread::sleep(REDRAW);
            }
        });
    }
}

/// Runs `work` with `task` as the name on the progress line.
pub(super) fn during<T>(task: impl Display, work: impl FnOnce() -> T) -> T {
    let outer = Progress::lock().task.replace(task.to_string());
    let result = work();
    let mut progress = Progress::lock();
    progress.task = outer;
    progress.erase();
    result
}

/// Changes the name on the progress line, for the rest of the present work.
pub(super) fn rename_task(task: impl Display) {
    if let Some(name) = &mut Progress::lock().task {
        *name = task.to_string();
    }
}

/// Runs `print` with the progress line out of the way.
pub(super) fn without_progress_line<T>(print: impl FnOnce() -> T) -> T {
    let mut progress = Progress::lock();
    progress.erase();
    print()
}

/// Prints a line on standard error.
pub fn note(message: impl Display) {
    // If standard error is closed there is nobody left to tell.
    let _ = without_progress_line(|| writeln!(io::stderr(), "{message}"));
}

/// A terminal colour, by its ANSI code.
#[derive(Clone, Copy, Debug)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
    Grey = 90,
}

/// `text` in colour if standard output is a terminal that wants it, and else as it is.
pub fn paint(text: impl Display, colour: Colour) -> String {
    static WANTED: LazyLock<bool> = LazyLock::new(|| {
        io::stdout().is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|name| name != "dumb")
    });
    if *WANTED { format!("\x1b[{}m{text}\x1b[0m", colour as u8) } else { text.to_string() }
}
