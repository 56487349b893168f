//! The pitchers problem.
