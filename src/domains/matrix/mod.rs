//! The matrix problem.
