//! Heuristics built by searching.
