//! The flags that load dialects from `.td` files.

use std::path::PathBuf;

use toy_ir::Context;
use toy_tblgen::Result;

use super::{Failure, Outcome, to_stderr};
use crate::Loader;

#[derive(clap::Args)]
#[command(next_help_heading = "Dialects")]
pub(crate) struct DialectFlags {
    /// Add the dialects and patterns that a .td file declares
    #[arg(long, value_name = "FILE")]
    load_dialect: Vec<PathBuf>,
    /// Search DIR for the files that a loaded one includes
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
}

impl DialectFlags {
    /// The flags, as they would be given again.
    pub(crate) fn words(&self) -> impl Iterator<Item = String> {
        let files = self
            .load_dialect
            .iter()
            .map(|path| format!("--load-dialect={}", path.display()));
        files.chain(
            self.include_dirs
                .iter()
                .map(|path| format!("-I{}", path.display())),
        )
    }

    /// Loads each file, and shows its mistake or its warnings.
    pub(crate) fn load(&self, context: &mut Context) -> Outcome {
        self.try_load(context).map_err(|error| {
            to_stderr(&format!("{error}\n"));
            Failure
        })
    }

    /// The loader that the flags describe.
    pub(crate) fn loader(&self) -> Loader {
        loader(&self.include_dirs)
    }

    /// Loads each file up to the first mistake, and shows the warnings.
    pub(crate) fn try_load(&self, context: &mut Context) -> Result<()> {
        for path in &self.load_dialect {
            for warning in self.loader().load(context, path)? {
                to_stderr(&format!("{warning}\n"));
            }
        }
        Ok(())
    }
}

/// How the tools find includes: the base library, then the disk, then the project's dialects.
pub(crate) fn loader(include_dirs: &[PathBuf]) -> Loader {
    let loader = Loader::new().include_dirs(include_dirs);
    loader.td_files(toy_opdefs::TD_FILES)
}
