//! Running an example program as its user would.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsStr,
    io::Write,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{Mutex, PoisonError},
    thread,
};

use serde_json::Value;

/// Prepares a run of the example `name`, whose tables are cached inside the build folder.
///
/// `example("maze").args(["-", "0,0", "1,1"]).stdin("0 0\n0 0").run().success()`
pub fn example(name: &'static str) -> Example {
    static BUILT: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
    let mut command = Command::new(built.entry(name).or_insert_with(|| build(name)));
    command.env("HEURIST_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("tables"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Example { command, input: Vec::new() }
}

/// `cargo test --test NAME` builds no examples, and would leave a stale one in place. So this asks
/// for the example with the test's own features and profile, under which all else is up to date.
fn build(name: &str) -> PathBuf {
    macro_rules! enabled {
        ($($feature:literal)*) => {
            [$(cfg!(feature = $feature).then_some($feature)),*].into_iter().flatten().collect()
        };
    }
    let features: Vec<&str> = enabled!(
        "default" "std" "fxhash" "priority-queue" "parallel" "persist" "petgraph" "serde" "proptest"
        "matrix" "pitchers" "npuzzle" "grid" "maze" "soldiers"
    );
    // A test binary is `<target folder>/<profile>/deps/<name>`.
    let test = env::current_exe().unwrap();
    let profile_folder = test.ancestors().nth(2).unwrap();
    let profile = profile_folder.file_name().unwrap();
    let built = Command::new(env!("CARGO"))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .args(["build", "--offline", "--example", name])
        .args(["--no-default-features", "--features", &features.join(",")])
        .args([OsStr::new("--profile"), if profile == "debug" { "test".as_ref() } else { profile }])
        .args([Path::new("--target-dir"), profile_folder.parent().unwrap()])
        .output()
        .expect("cargo should start");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    profile_folder.join("examples").join(name).with_extension(env::consts::EXE_EXTENSION)
}

/// A run that has not begun.
#[derive(Debug)]
#[must_use]
pub struct Example {
    command: Command,
    input: Vec<u8>,
}

impl Example {
    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.command.args(arguments);
        self
    }

    pub fn stdin(self, input: impl AsRef<[u8]>) -> Self {
        Self { input: input.as_ref().to_vec(), ..self }
    }

    /// Starts the program, with its output and errors piped.
    pub fn spawn(mut self) -> Child {
        let mut child = self.command.spawn().expect("the example should start");
        let mut stdin = child.stdin.take().unwrap();
        // A program may rightly end without reading, so a failed write is no fault.
        thread::spawn(move || stdin.write_all(&self.input));
        child
    }

    /// Runs the program to its end.
    pub fn run(self) -> Output {
        Output::of(self.spawn())
    }
}

/// What a run printed, and its exit status.
#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    /// Waits for `child` to end.
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).expect("the output should be UTF-8");
        let status = output.status.code().expect("no signal should end the example");
        Self { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// Asserts that the exit status is 0.
    #[track_caller]
    pub fn success(self) -> Self {
        self.exits_with(0)
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits_with(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    /// Asserts status 2, nothing on standard output, and a message that holds `complaint`.
    #[track_caller]
    pub fn refused(self, complaint: &str) {
        assert!(self.stdout.is_empty() && self.stderr.contains(complaint), "{self:#?}");
        self.exits_with(2);
    }

    pub fn lines(&self) -> Vec<&str> {
        self.stdout.lines().collect()
    }

    /// Each line of standard output as JSON, checked for the fields that every answer has.
    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        const FIELDS: [&str; 7] =
            ["outcome", "cost", "actions", "optimal", "lower_bound", "expanded", "seconds"];
        let parse = |line| serde_json::from_str(line).expect("each line should be JSON");
        let records: Vec<Value> = self.stdout.lines().map(parse).collect();
        for record in &records {
            assert!(FIELDS.iter().all(|field| record.get(field).is_some()), "{record}");
        }
        records
    }
}
