//! The files of contraction hierarchies.

use std::fs;

use heurist::{
    precomputed::{Builder, FileError, Hierarchy},
    problem,
};
use tempfile::tempdir;

use crate::{
    files::cache_events,
    graph::Graph,
    hierarchies::{assert_exact, town, whole},
};

/// The hierarchy of `town(4)` in version 1 of the format, which every release must read.
const VERSION_1: &[u8] = include_bytes!("version-1.hierarchy");

fn load(name: &str, graph: &Graph<u32>, bytes: &[u8]) -> Result<Hierarchy<usize, u32>, FileError> {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("file"), bytes).unwrap();
    Hierarchy::load(name, &whole(graph), folder.path().join("file"))
}

fn saved(hierarchy: &Hierarchy<usize, u32>) -> Vec<u8> {
    let folder = tempdir().unwrap();
    hierarchy.save(folder.path().join("file")).unwrap();
    fs::read(folder.path().join("file")).unwrap()
}

#[test]
fn a_released_file_loads_whole() {
    let hierarchy = load("town", &town(4), VERSION_1).unwrap();
    assert_exact(&town(4), &hierarchy, &Vec::from_iter(0..16));
    assert!(hierarchy.shortcut_count() > 0 && saved(&hierarchy) == VERSION_1);
}

#[test]
fn every_damaged_file_is_refused() {
    for place in 0..VERSION_1.len() {
        let mut bytes = VERSION_1.to_vec();
        bytes[place] ^= 0x41;
        assert!(load("town", &town(4), &bytes).is_err(), "{place}");
        assert!(matches!(load("town", &town(4), &VERSION_1[..place]), Err(FileError::Truncated)));
    }
}

#[test]
fn a_damaged_file_with_a_fitting_checksum_causes_no_panic() {
    let (end, mut refused) = (VERSION_1.len() - 4, 0);
    for (place, change) in (28..end).flat_map(|place| [(place, 1), (place, 6)]) {
        let mut bytes = VERSION_1[..end].to_vec();
        bytes[place] ^= change;
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        match load("town", &town(4), &bytes) {
            Ok(hierarchy) => {
                (0..256).for_each(|n| drop(hierarchy.router().path(&(n / 16), &(n % 16))))
            }
            Err(error) => refused += usize::from(matches!(error, FileError::Corrupt)),
        }
    }
    assert!(refused > end);
}

#[test]
fn a_file_for_anything_else_is_foreign() {
    let mut changed = town(4);
    changed.out_of[9][1].1 += 1;
    for (name, graph) in [("city", town(4)), ("town", town(5)), ("town", changed)] {
        assert!(matches!(load(name, &graph, VERSION_1), Err(FileError::Foreign)));
    }
    let endless = problem::from_fn(0_u64, |&n| [(n + 1, 1_u32)], |_| false);
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/precomputed/version-1.hierarchy");
    assert!(matches!(Hierarchy::load("town", &endless, path), Err(FileError::Foreign)));
}

#[test]
fn the_error_for_reordered_steps_names_their_order() {
    let mut reordered = town(4);
    reordered.out_of[0].reverse();
    let error = load("town", &reordered, VERSION_1).unwrap_err();
    assert!(error.to_string().ends_with("the name, the graph or the order of its states differs"));
}

#[test]
fn the_cache_keeps_it_and_mends_it() {
    let (folder, graph) = (tempdir().unwrap(), town(9));
    let build = |builder: &Builder| {
        assert_exact(&graph, &builder.hierarchy("town", &whole(&graph)).unwrap(), &[7])
    };
    assert_eq!(cache_events(folder.path(), build), ["saved"]);
    assert_eq!(cache_events(folder.path(), build), ["loaded"]);
    fs::write(fs::read_dir(&folder).unwrap().next().unwrap().unwrap().path(), VERSION_1).unwrap();
    assert_eq!(cache_events(folder.path(), build), ["rejected", "saved"]);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_build_the_same_hierarchy() {
    let graph = town(40);
    let serial = saved(&Builder::new().hierarchy("", &whole(&graph)).unwrap());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let parallel =
        pool.install(|| Builder::new().parallel().hierarchy("", &whole(&graph)).unwrap());
    assert!(saved(&parallel) == serial);
}
