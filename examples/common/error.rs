//! The ways in which a run ends early, and their exit statuses.

use std::{any::Any, fmt::Display, io, iter, process::ExitCode};

use heurist::domains::ParseError;

use super::note;

/// The exit status when a limit stopped a search without a plan.
pub const STOPPED: u8 = 3;
const BAD_INPUT: u8 = 2;

pub type Result<T = ()> = std::result::Result<T, Error>;

/// Why a run ends early. Any error converts to this with `?`.
#[derive(Debug)]
pub enum Error {
    /// The input or the command line is wrong.
    Usage(String),
    /// The named input would not fit the memory limit.
    NoRoom(String),
    /// Ctrl-C left questions unanswered.
    Interrupted,
    /// Whoever reads the output has seen enough.
    ClosedPipe,
    /// Something that is not the user's doing.
    Failure(String),
}

impl Error {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    /// Tells the user, and gives the exit status.
    pub(super) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (format!("error: {message}"), BAD_INPUT.into()),
            Self::Failure(message) => (format!("error: {message}"), ExitCode::FAILURE),
            Self::NoRoom(input) => {
                (format!("stopped by the memory limit: {input} does not fit"), STOPPED.into())
            }
            Self::Interrupted => ("interrupted: the rest is unanswered".into(), STOPPED.into()),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        note(message);
        status
    }
}

impl<E: std::error::Error + 'static> From<E> for Error {
    fn from(error: E) -> Self {
        let causes = iter::successors(Some::<&dyn std::error::Error>(&error), |e| e.source());
        let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
        let error: &dyn Any = &error;
        match error.downcast_ref().map(io::Error::kind) {
            Some(io::ErrorKind::BrokenPipe) => Self::ClosedPipe,
            _ if error.is::<ParseError>() => Self::Usage(message),
            _ => Self::Failure(message),
        }
    }
}
