//! Reading an input of bounded size, and writing an output whole or not at all.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, IsTerminal, Read, Write},
    path::{Path, PathBuf},
};

use heurist::domains::Title;
use tempfile::TempPath;

use super::{Error, Result, Session, note};

/// Reads the file at `path`, or standard input for `-`, and parses it. Errors, and the note on a
/// skipped title, name the file.
///
/// A file of more than `max_bytes` is refused unread, and a stream one byte past them.
pub fn load<T, E: Display>(
    path: impl AsRef<Path>,
    max_bytes: usize,
    parse: impl FnOnce(Vec<u8>) -> std::result::Result<(T, Option<Title>), E>,
) -> Result<T> {
    load_within(path.as_ref(), max_bytes, usize::MAX, parse)
}

impl Session {
    /// [`load`], for an input that takes up to `growth` times its size in memory while it is parsed.
    pub fn load<T, E: Display>(
        &self,
        path: &Path,
        max_bytes: usize,
        growth: usize,
        parse: impl FnOnce(Vec<u8>) -> std::result::Result<(T, Option<Title>), E>,
    ) -> Result<T> {
        load_within(path, max_bytes, self.free_memory() / growth, parse)
    }
}

fn load_within<T, E: Display>(
    path: &Path,
    max_bytes: usize,
    affordable: usize,
    parse: impl FnOnce(Vec<u8>) -> std::result::Result<(T, Option<Title>), E>,
) -> Result<T> {
    let is_stdin = path == Path::new("-");
    let name = if is_stdin { "standard input".to_owned() } else { path.display().to_string() };
    let (bound, mut bytes) = (max_bytes.min(affordable) as u64 + 1, Vec::new());
    let read = if is_stdin {
        if io::stdin().is_terminal() {
            note("reading from the keyboard; end with Ctrl-D (Ctrl-Z on Windows)");
        }
        io::stdin().take(bound).read_to_end(&mut bytes)
    } else {
        let file = fs::metadata(path).ok().filter(fs::Metadata::is_file);
        let length = file.map_or(0, |metadata| metadata.len());
        if length > max_bytes as u64 {
            let expected = format!("at most {max_bytes} bytes of input");
            return Err(Error::usage(format!("{name}: expected {expected}, found {length}")));
        }
        File::open(path).and_then(|file| file.take(bound).read_to_end(&mut bytes))
    };
    read.map_err(|error| Error::usage(format!("cannot read {name}: {error}")))?;
    if bytes.len() > affordable && bytes.len() <= max_bytes {
        return Err(Error::NoRoom(name));
    }
    let parsed = parse(bytes).map_err(|error| Error::usage(format!("{name}: {error}")))?;
    Ok(announce_title(&name, parsed))
}

/// Gives the instance that was read from `source`, after a note on its title if it had one.
pub fn announce_title<T>(source: &str, (instance, title): (T, Option<Title>)) -> T {
    if let Some(title) = title {
        note(format!("{source}: {title} and skipped"));
    }
    instance
}

/// A file that appears only on [`commit`](Self::commit). Until then an older one stays as it is.
#[derive(Debug)]
pub struct OutputFile {
    writer: BufWriter<File>,
    draft: Option<TempPath>,
    path: PathBuf,
}

impl OutputFile {
    /// Call this before the work, so that a bad path is reported at once.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        Self::open(path.as_ref()).map_err(|error| cannot_write(path.as_ref(), &error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Devices and pipes are written in place. So is a name such as `/dev/stdout`, which may lead
        // to an ordinary file that the shell holds open.
        let existing = fs::metadata(path).ok();
        let is_stream = matches!(path.parent().and_then(Path::to_str), Some("/dev" | "/dev/fd"));
        if is_stream || existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            let writer = BufWriter::new(File::options().append(true).open(path)?);
            return Ok(Self { writer, draft: None, path: path.to_owned() });
        }
        // The rename must replace what a link points to, and not the link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().unwrap_or(Path::new("."));
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft))?;
        if let Some(permissions) = existing.map(|metadata| metadata.permissions()) {
            if permissions.readonly() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            draft.as_file().set_permissions(permissions)?;
        }
        let (file, draft) = draft.into_parts();
        Ok(Self { writer: BufWriter::new(file), draft: Some(draft), path })
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result {
        let Self { writer, draft, path } = self;
        let finish = || {
            let file = writer.into_inner()?;
            let Some(draft) = draft else { return Ok(()) };
            file.sync_all()?;
            drop(file);
            Ok(draft.persist(&path)?)
        };
        finish().map_err(|error| cannot_write(&path, &error))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::usage(format!("cannot write {}: {error}", path.display()))
}
