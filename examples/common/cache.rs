//! The options of the examples that precompute tables and use threads.

use std::{env, path::PathBuf};

use heurist::precomputed::{BuildEvent, Builder};

use super::{note, terminal};

#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct CacheOptions {
    /// Keep precomputed tables here [default: $HEURIST_CACHE_DIR, or the user's cache folder]
    #[arg(long, value_name = "FOLDER", conflicts_with = "no_cache")]
    cache_dir: Option<PathBuf>,

    /// Neither read nor write precomputed tables on disk
    #[arg(long)]
    no_cache: bool,

    /// Use this many threads wherever the work can be shared [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl CacheOptions {
    /// Builds tables on threads and through the cache, and says so on standard error.
    pub fn builder(&self) -> Builder {
        let builder = Builder::new().on_event(|event| match event {
            BuildEvent::Progress { name, done: 0, .. } => note(format!("building table {name}")),
            BuildEvent::Progress { .. } => terminal::rename_task(event),
            event => note(event),
        });
        #[cfg(feature = "parallel")]
        let builder = {
            // Building the pool starts its threads, so the default one is left to its first use.
            if let Some(threads) = self.threads {
                // Only the first call sets the pool's size, and all ask for the same.
                let _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
            }
            builder.parallel()
        };
        self.folder().into_iter().fold(builder, Builder::cache)
    }

    /// Where tables are kept, if anywhere.
    fn folder(&self) -> Option<PathBuf> {
        let from_environment = env::var_os("HEURIST_CACHE_DIR").filter(|path| !path.is_empty());
        let chosen = self.cache_dir.clone().or(from_environment.map(PathBuf::from));
        chosen.or_else(|| Some(dirs::cache_dir()?.join("heurist"))).filter(|_| !self.no_cache)
    }
}
