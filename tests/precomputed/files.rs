//! Saved tables and the cache folder.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread,
};

use heurist::{
    CancelToken, Heuristic, Limits,
    precomputed::{BuildEvent, Builder, FileError, PatternDatabase, Storable},
};
use tempfile::tempdir;

use crate::graph::Graph;

/// `sample()` as the first release saved it. Every later one must read it.
const VERSION_1: &[u8] = include_bytes!("version-1.table");

fn sample() -> Graph<u16> {
    Graph::new(5, [(1, 0, 300), (2, 1, 7), (3, 2, 0), (3, 0, 400)])
}

fn load<C: Storable>(name: &str, graph: Graph<C>, bytes: &[u8]) -> Result<Vec<C>, FileError> {
    let folder = tempdir().unwrap();
    let path = folder.path().join("table");
    fs::write(&path, bytes).unwrap();
    PatternDatabase::load(name, graph, path).map(|table| table.distances().to_vec())
}

fn saved<C: Storable>(name: &str, graph: Graph<C>) -> Vec<u8> {
    let folder = tempdir().unwrap();
    let path = folder.path().join("table");
    fs::write(&path, "an older file").unwrap();
    Builder::new().pattern_database(name, graph).unwrap().save(&path).unwrap();
    assert_eq!(files_in(folder.path()).len(), 1);
    fs::read(path).unwrap()
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// Runs `work` with a cache in `folder`, and lists what happened to the cache.
pub fn cache_events(folder: &Path, work: impl FnOnce(&Builder)) -> Vec<&'static str> {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    work(&Builder::new().cache(folder).on_event(move |event| {
        log.lock().unwrap().extend(match event {
            BuildEvent::Loaded { .. } => Some("loaded"),
            BuildEvent::Rejected { .. } => Some("rejected"),
            BuildEvent::Saved { .. } => Some("saved"),
            BuildEvent::NotSaved { .. } => Some("not saved"),
            _ => None,
        });
    }));
    events.lock().unwrap().clone()
}

fn build_sample(builder: &Builder) {
    let table = builder.pattern_database("a/sample", sample()).unwrap();
    assert_eq!(table.distances(), [0, 300, 307, 307, u16::MAX]);
}

#[test]
fn a_version_1_file_still_loads() {
    assert_eq!(load("sample", sample(), VERSION_1).unwrap(), [0, 300, 307, 307, u16::MAX]);
}

#[test]
fn tables_of_any_cost_and_size_come_back_as_they_were() {
    fn round_trip<C: Storable>(graph: Graph<C>) {
        let loaded = load("", graph.clone(), &saved("", graph.clone())).unwrap();
        assert!(loaded == graph.distances_to(&[0]));
    }
    round_trip(Graph::line(9, 0.1_f32));
    round_trip(Graph::line(9, (1_i8, 0.5_f64)));
    round_trip(Graph::line(70_000, 3_usize));
}

#[test]
fn every_truncation_and_every_flipped_bit_is_caught() {
    for place in 0..VERSION_1.len() {
        let cut = load("sample", sample(), &VERSION_1[..place]);
        assert!(matches!(cut, Err(FileError::Truncated)), "{place}: {cut:?}");
        for bit in 0..8 {
            let mut bytes = VERSION_1.to_vec();
            bytes[place] ^= 1 << bit;
            match (place, load("sample", sample(), &bytes)) {
                (0..8, Err(FileError::NotATable))
                | (8..12, Err(FileError::UnknownVersion(_)))
                | (12..28, Err(FileError::Foreign))
                | (28.., Err(FileError::Corrupt)) => {}
                (_, other) => panic!("byte {place}, bit {bit}: {other:?}"),
            }
        }
    }
    let longer = [VERSION_1, &[0]].concat();
    assert!(matches!(load("sample", sample(), &longer), Err(FileError::Corrupt)));
}

#[test]
fn a_table_for_anything_else_is_foreign() {
    let mut costlier = sample();
    costlier.into[1][0].1 += 1;
    let other_goal = Graph { goals: vec![1], ..sample() };
    for (name, graph) in [("other", sample()), ("sample", costlier), ("sample", other_goal)] {
        assert!(matches!(load(name, graph, VERSION_1), Err(FileError::Foreign)));
    }
    let unsigned = saved("", Graph::line(3, 1_u32));
    assert!(matches!(load("", Graph::line(3, 1_i32), &unsigned), Err(FileError::Foreign)));
}

#[test]
fn the_cache_saves_then_loads_and_replaces_a_bad_file() {
    let root = tempdir().unwrap();
    let folder = &root.path().join("not/there/yet");
    assert_eq!(cache_events(folder, build_sample), ["saved"]);
    assert_eq!(cache_events(folder, build_sample), ["loaded"]);
    fs::write(&files_in(folder)[0], "rubbish in its place").unwrap();
    assert_eq!(cache_events(folder, build_sample), ["rejected", "saved"]);
    assert_eq!(cache_events(folder, build_sample), ["loaded"]);
}

#[test]
fn a_cache_that_cannot_be_written_is_only_reported() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(cache_events(&file.path().join("below a file"), build_sample), ["not saved"]);
}

#[test]
fn runs_at_once_never_see_half_a_file() {
    let folder = tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| {
                let events = cache_events(folder.path(), build_sample);
                assert!(events == ["saved"] || events == ["loaded"], "{events:?}");
            });
        }
    });
    assert_eq!(files_in(folder.path()).len(), 1);
}

#[test]
fn a_cancelled_build_leaves_no_file() {
    let folder = tempdir().unwrap();
    let token = CancelToken::new();
    let builder = Builder::new().cache(folder.path());
    let builder = builder.limits(Limits::new().cancel_token(token.clone()));
    assert!(builder.on_event(move |_| token.cancel()).pattern_database("", sample()).is_err());
    assert!(files_in(folder.path()).is_empty());
}

#[test]
fn landmarks_are_cached_for_their_own_graph_only() {
    let folder = tempdir().unwrap();
    for (step, events) in [(5_u32, "saved"), (5, "loaded"), (4, "saved")] {
        let graph = Graph::line(10, step);
        let check = |builder: &Builder| {
            let landmarks = builder.landmarks("line", &graph, 2).unwrap();
            assert_eq!(landmarks.towards([2]).estimate(&graph, &5), 3 * step);
        };
        assert_eq!(cache_events(folder.path(), check), [events]);
    }
}

#[test]
#[cfg(unix)]
fn a_table_has_the_permissions_of_any_new_file_or_of_the_one_it_replaces() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let [plain, path] = ["plain", "table"].map(|name| folder.path().join(name));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    let table = Builder::new().pattern_database("sample", sample()).unwrap();
    fs::write(&plain, "").unwrap();
    table.save(&path).unwrap();
    assert_eq!(mode(&path), mode(&plain));

    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    table.save(&path).unwrap();
    assert_eq!(mode(&path), 0o640);
}

#[test]
#[cfg(unix)]
fn a_cache_file_that_is_a_symbolic_link_stays_one() {
    use std::os::unix::fs::symlink;

    let root = tempdir().unwrap();
    let [folder, target] = ["cache", "elsewhere"].map(|name| root.path().join(name));
    cache_events(&folder, build_sample);
    let link = &files_in(&folder)[0];
    fs::remove_file(link).unwrap();
    symlink("../elsewhere", link).unwrap();
    assert_eq!(cache_events(&folder, build_sample), ["saved"]);
    fs::write(&target, "rubbish in its place").unwrap();
    assert_eq!(cache_events(&folder, build_sample), ["rejected", "saved"]);
    assert_eq!(cache_events(&folder, build_sample), ["loaded"]);
    assert!(link.is_symlink() && PatternDatabase::load("a/sample", sample(), &target).is_ok());

    fs::remove_file(&target).unwrap();
    symlink(link, &target).unwrap();
    assert_eq!(cache_events(&folder, build_sample), ["rejected", "not saved"]);
}
