//! The saved form of a table. All numbers are little-endian.
//!
//! | Bytes | Content |
//! |---|---|
//! | 8 | `heurist\0` |
//! | 4 | The version, 1 |
//! | 8 | The fingerprint |
//! | 8 | The number of entries |
//! | any | The entries |
//! | 4 | The CRC-32 of all that precedes |

use std::{
    fs::File,
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use crc32fast::Hasher as Checksum;

use super::{FileError, Storable, fingerprint::Fingerprint};

const MAGIC: [u8; 8] = *b"heurist\0";
const VERSION: u32 = 1;
/// How many entries are converted at a time.
const BLOCK: usize = 1 << 16;
/// As on Linux, a longer chain of symbolic links is taken for a loop.
const MAX_LINKS: usize = 40;

fn header(fingerprint: Fingerprint, entries: usize) -> Vec<u8> {
    let numbers = [fingerprint.0, entries as u64].map(u64::to_le_bytes);
    [&MAGIC[..], &VERSION.to_le_bytes(), numbers.as_flattened()].concat()
}

/// Writes a file beside `path` and renames it, so that no reader ever sees a part of it.
pub(super) fn save<C: Storable>(
    path: &Path,
    fingerprint: Fingerprint,
    entries: &[C],
) -> Result<(), FileError> {
    let path = &follow_links(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // A plain temporary file would be private, and a table may be meant for other users too.
    let mut file = tempfile::Builder::new()
        .prefix("heurist-")
        .suffix(".unfinished")
        .make_in(folder.unwrap_or(Path::new(".")), |draft| File::create_new(draft))?;
    if let Ok(older) = path.metadata() {
        file.as_file().set_permissions(older.permissions())?;
    }
    let mut checksum = Checksum::new();
    let mut bytes = header(fingerprint, entries.len());
    checksum.update(&bytes);
    file.write_all(&bytes)?;
    for block in entries.chunks(BLOCK) {
        bytes.resize(block.len() * C::BYTES, 0);
        for (entry, place) in block.iter().zip(bytes.chunks_exact_mut(C::BYTES)) {
            entry.write(place);
        }
        checksum.update(&bytes);
        file.write_all(&bytes)?;
    }
    file.write_all(&checksum.finalize().to_le_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// The file that `path` leads to, so that the rename replaces that file and not a symbolic link.
/// Unlike `canonicalize`, this also follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Reads the table with `fingerprint`, which has `count` entries.
pub(super) fn load<C: Storable>(
    path: &Path,
    fingerprint: Fingerprint,
    count: usize,
) -> Result<Vec<C>, FileError> {
    let reader = Reader::open(path)?;
    if (reader.fingerprint, reader.count) != (fingerprint, count as u64) {
        return Err(FileError::Foreign);
    }
    reader.entries()
}

/// A file whose header has been read.
pub(super) struct Reader {
    file: File,
    pub fingerprint: Fingerprint,
    count: u64,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let mut file = File::open(path)?;
        if read_array(&mut file)? != MAGIC {
            return Err(FileError::NotATable);
        }
        match u32::from_le_bytes(read_array(&mut file)?) {
            VERSION => {}
            other => return Err(FileError::UnknownVersion(other)),
        }
        let [fingerprint, count] =
            [read_array(&mut file)?, read_array(&mut file)?].map(u64::from_le_bytes);
        Ok(Self { file, fingerprint: Fingerprint(fingerprint), count })
    }

    pub fn entries<C: Storable>(self) -> Result<Vec<C>, FileError> {
        let Self { mut file, fingerprint, count } = self;
        let count = usize::try_from(count).map_err(|_| FileError::Truncated)?;
        let mut checksum = Checksum::new();
        let mut bytes = header(fingerprint, count);
        checksum.update(&bytes);
        let mut entries = Vec::new();
        // A damaged count must not cause an allocation that is larger than the file.
        let in_file = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX) / C::BYTES;
        entries.try_reserve_exact(count.min(in_file)).map_err(io::Error::from)?;
        while entries.len() < count {
            bytes.resize(BLOCK.min(count - entries.len()) * C::BYTES, 0);
            read(&mut file, &mut bytes)?;
            checksum.update(&bytes);
            entries.extend(bytes.chunks_exact(C::BYTES).map(C::read));
        }
        let intact = read_array(&mut file)? == checksum.finalize().to_le_bytes();
        if intact && file.read(&mut [0])? == 0 { Ok(entries) } else { Err(FileError::Corrupt) }
    }
}

fn read_array<const N: usize>(file: &mut File) -> Result<[u8; N], FileError> {
    let mut bytes = [0; N];
    read(file, &mut bytes).map(|()| bytes)
}

fn read(file: &mut File, bytes: &mut [u8]) -> Result<(), FileError> {
    file.read_exact(bytes).map_err(|error| match error.kind() {
        ErrorKind::UnexpectedEof => FileError::Truncated,
        _ => FileError::Io(error),
    })
}
