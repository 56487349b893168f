//! Checks of heuristics and problems.
