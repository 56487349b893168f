//! Real ranks on this machine, against the serial searches.

mod example;
mod graph;
mod searches;

use std::{
    env,
    ffi::OsStr,
    process::{Command, Stdio},
};

use heurist_mpi::mpi::{self, topology::SimpleCommunicator};

/// Prepares `program` to run on `ranks` processes that talk over shared memory and loopback alone.
fn mpirun(ranks: usize, program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("mpirun");
    command.args([
        "--allow-run-as-root",
        "--oversubscribe",
        "--timeout",
        "200",
        "--host",
        "localhost",
    ]);
    for setting in [
        ["pml", "ob1"],
        ["btl", "self,vader"],
        ["oob_tcp_if_include", "lo"],
        ["mpi_yield_when_idle", "1"],
    ] {
        command.arg("--mca").args(setting);
    }
    command
        .args(["--bind-to", "none", "-np", &ranks.to_string()])
        .arg(program)
        .stdin(Stdio::null());
    command
}

/// Runs the calling test again on each number of `ranks`, and there it runs `test`.
fn on_ranks(ranks: impl IntoIterator<Item = usize>, test: impl FnOnce(&SimpleCommunicator)) {
    const FINISHED: &str = "this rank has finished";
    if env::var_os("OMPI_COMM_WORLD_SIZE").is_some() {
        let universe = std::mem::ManuallyDrop::new(mpi::initialize().unwrap());
        test(&universe.world());
        // After a failed assertion MPI is not finalised, so `mpirun` ends the other ranks.
        drop(std::mem::ManuallyDrop::into_inner(universe));
        return println!("{FINISHED}");
    }
    let name = std::thread::current().name().unwrap().to_owned();
    for ranks in ranks {
        let output = mpirun(ranks, env::current_exe().unwrap())
            .args([&name, "--exact", "--nocapture"])
            .output()
            .unwrap();
        let [out, errors] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert!(
            output.status.success() && out.matches(FINISHED).count() == ranks,
            "on {ranks} ranks:\n{out}\n{errors}"
        );
    }
}
