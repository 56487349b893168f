//! The maze problem.
