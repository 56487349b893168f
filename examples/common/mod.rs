//! What the five example programs share: options, input, output, progress and the exit status.
//!
//! An example flattens [`Options`] into its arguments and does its work inside [`run`].

#![allow(dead_code, unused_imports, reason = "no single example uses all of it")]

#[cfg(feature = "persist")]
mod cache;
mod compare;
mod error;
mod files;
mod heap;
mod options;
mod pictures;
mod record;
mod session;
mod terminal;

#[cfg(feature = "persist")]
pub use cache::CacheOptions;
pub use error::{Error, Result};
pub use files::{OutputFile, announce_title, load};
pub use options::{Options, one_of};
pub use pictures::{DotOptions, PictureFile, SvgOptions};
pub use record::{Figure, Timed};
pub use session::{Session, cause, run};
pub use terminal::{Colour, note, paint};
