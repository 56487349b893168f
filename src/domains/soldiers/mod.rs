//! The soldiers problem.
