//! Keeping tables in a folder between runs.

use std::{fs, io::ErrorKind, path::Path};

use super::{
    BuildError, BuildEvent, FileError, Storable, file, fingerprint::Fingerprint, job::Job,
};

impl Job<'_> {
    /// The table of `count` entries: from the cache if it is there and sound, and else from `build`.
    pub(super) fn cached<C: Storable>(
        &mut self,
        count: usize,
        fingerprint: impl FnOnce() -> Fingerprint,
        build: impl FnOnce(&mut Self) -> Result<Vec<C>, BuildError>,
    ) -> Result<Vec<C>, BuildError> {
        if self.builder.cache.is_none() {
            return build(self);
        }
        self.check(0, count.saturating_mul(size_of::<C>()))?;
        let fingerprint = fingerprint();
        let load = |path: &Path| file::load(path, fingerprint, count);
        self.through_cache(fingerprint, load, build, |path, all| file::save(path, fingerprint, all))
    }

    /// What `load` makes of the file with `fingerprint`; or else what `build` makes, which is saved.
    pub(super) fn through_cache<T>(
        &mut self,
        fingerprint: Fingerprint,
        load: impl FnOnce(&Path) -> Result<T, FileError>,
        build: impl FnOnce(&mut Self) -> Result<T, BuildError>,
        save: impl FnOnce(&Path, &T) -> Result<(), FileError>,
    ) -> Result<T, BuildError> {
        let builder = self.builder;
        let Some(folder) = &builder.cache else { return build(self) };
        let path = &folder.join(file_name(self.name, fingerprint));
        match load(path) {
            Ok(table) => {
                builder.emit(BuildEvent::Loaded { path });
                return Ok(table);
            }
            Err(FileError::Io(error))
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => builder.emit(BuildEvent::Rejected { path, error: &error }),
        }
        let table = build(self)?;
        let created = fs::create_dir_all(folder).map_err(FileError::Io);
        match created.and_then(|()| save(path, &table)) {
            Ok(()) => builder.emit(BuildEvent::Saved { path }),
            Err(error) => builder.emit(BuildEvent::NotSaved { path, error: &error }),
        }
        Ok(table)
    }
}

/// The fingerprint keeps tables apart, so the name can lose whatever a file system might refuse.
fn file_name(name: &str, fingerprint: Fingerprint) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
    let stem: String = name.chars().take(64).map(plain).collect();
    format!("{stem}-{:016x}.table", fingerprint.0)
}
