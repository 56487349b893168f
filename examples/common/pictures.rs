//! The options that write pictures: `--svg` for a plan, and `--dot` for a search tree.

use std::{
    fs::{self, File},
    io::{Read, Write},
    path::{Path, PathBuf},
};

use super::{Error, OutputFile, Result, note};

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct SvgOptions {
    /// Write the plan to this file as an animated SVG
    #[arg(long, value_name = "OUT", conflicts_with = "compare")]
    svg: Option<PathBuf>,
}

impl SvgOptions {
    /// The file, if one was asked for. Call this before the work, so that a bad path is reported
    /// at once.
    pub fn create(&self) -> Result<Option<PictureFile>> {
        self.svg.as_deref().map(|path| PictureFile::create(path, &["svg"], "<svg")).transpose()
    }
}

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct DotOptions {
    /// Write the search tree to this file for Graphviz
    #[arg(long, value_name = "FILE", conflicts_with = "compare")]
    dot: Option<PathBuf>,

    /// The most nodes in that tree
    #[arg(long, value_name = "COUNT", default_value_t = 2000, requires = "dot")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=100_000))]
    dot_nodes: u32,
}

impl DotOptions {
    /// As [`SvgOptions::create`].
    pub fn create(&self) -> Result<Option<PictureFile>> {
        let create = |path| PictureFile::create(path, &["dot", "gv"], "digraph");
        self.dot.as_deref().map(create).transpose()
    }

    /// The most nodes to record, if a tree was asked for.
    pub fn max_nodes(&self) -> Option<usize> {
        self.dot.is_some().then_some(self.dot_nodes as usize)
    }
}

/// Where a picture goes.
#[derive(Debug)]
pub struct PictureFile {
    file: OutputFile,
    path: PathBuf,
}

impl PictureFile {
    /// An existing file is replaced only if it has one of the `extensions` or the `beginning` of
    /// such a picture. Otherwise `--svg board.txt`, with the output left out, would destroy an input.
    fn create(path: &Path, extensions: &[&str], beginning: &str) -> Result<Self> {
        if path == Path::new("-") {
            return Err(Error::usage("a picture needs a file: standard output has the answer"));
        }
        let extension = path.extension().unwrap_or_default();
        let is_named_so = extensions.iter().any(|known| extension.eq_ignore_ascii_case(known));
        let is_file = !path.starts_with("/dev") && fs::metadata(path).is_ok_and(|it| it.is_file());
        let mut first = Vec::new();
        if is_file && !is_named_so {
            // A file that cannot be read is no input, and `OutputFile` judges it.
            let _ = File::open(path).and_then(|file| file.take(16).read_to_end(&mut first));
        }
        if !first.is_empty() && !first.starts_with(beginning.as_bytes()) {
            let (name, kind) = (path.display(), extensions[0]);
            return Err(Error::usage(format!(
                "--{kind} would replace {name}, which is no .{kind} file"
            )));
        }
        Ok(Self { file: OutputFile::create(path)?, path: path.to_owned() })
    }

    /// Writes the picture. Without one, which means without a plan, it says so and writes nothing.
    pub fn save(mut self, picture: impl Into<Option<String>>) -> Result {
        let Some(picture) = picture.into() else {
            note(format!("there is no plan to draw, so {} was not written", self.path.display()));
            return Ok(());
        };
        self.file.write_all(picture.as_bytes())?;
        self.file.commit()
    }
}
