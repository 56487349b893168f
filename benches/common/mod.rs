//! What the benchmarks share.

#![allow(dead_code, reason = "no single benchmark uses all of it")]

pub mod puzzle;

use std::{env, fs, process::Command};

use rand_xoshiro::{
    SplitMix64,
    rand_core::{Rng, SeedableRng},
};

/// An endless supply of numbers below a bound, the same for the same seed.
pub fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut random = SplitMix64::seed_from_u64(seed);
    move |bound| (random.next_u64() % bound as u64) as usize
}

/// By how many bytes `work` raises the resident memory at its peak. Known only on Linux.
pub fn resident_peak<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
    let bytes = |field: &str| {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix(field))?;
        Some(1024.0 * line.split_whitespace().next()?.parse::<f64>().ok()?)
    };
    // This resets the peak to the present size.
    let before = fs::write("/proc/self/clear_refs", "5").ok().and_then(|()| bytes("VmRSS:"));
    let result = work();
    (result, bytes("VmHWM:").zip(before).map(|(peak, before)| peak - before))
}

const JOB: &str = "HEURIST_BENCH_JOB";

/// Runs this benchmark again to do `job` alone, so that no freed memory is reused, and returns
/// what it prints.
pub fn in_fresh_process(job: &str) -> String {
    let program = env::current_exe().expect("the benchmark should know its own path");
    let output = Command::new(program).env(JOB, job).output().expect("the benchmark should start");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).trim().to_owned()
}

/// The job that [`in_fresh_process`] gave this process.
pub fn job() -> Option<String> {
    env::var(JOB).ok()
}
