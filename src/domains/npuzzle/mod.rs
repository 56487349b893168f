//! The npuzzle problem.
