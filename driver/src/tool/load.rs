//! The flags that load dialects from `.td` files.

use std::path::PathBuf;

use toy_ir::Context;
use toy_tblgen::Result;

use super::{Failure, Outcome, missing, to_stderr};
use crate::{LoadWarning, Loader};

#[derive(clap::Args)]
#[command(next_help_heading = "Dialects")]
pub struct DialectFlags {
    /// Add the dialects and patterns that a .td file declares
    #[arg(long, value_name = "FILE")]
    load_dialect: Vec<PathBuf>,
    /// Search DIR for the files that a loaded one includes
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,
    /// Name each part of a loaded file that cannot run, rather than count them
    #[arg(long)]
    list_skipped: bool,
}

impl DialectFlags {
    /// The flags, as they would be given again.
    pub fn words(&self) -> impl Iterator<Item = String> {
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
    pub fn load(&self, loader: &Loader, context: &mut Context) -> Outcome {
        self.try_load(loader, context).map_err(|error| {
            to_stderr(&format!("{error}\n"));
            Failure
        })
    }

    /// The tool's loader, with the folders that the flags add.
    pub fn loader(&self, loader: &Loader) -> Loader {
        loader.clone().include_dirs(&self.include_dirs)
    }

    /// Loads each file up to the first mistake, and shows the warnings.
    pub fn try_load(&self, loader: &Loader, context: &mut Context) -> Result<()> {
        for path in &self.load_dialect {
            let all = self.loader(loader).load(context, path)?;
            if missing::is_recording() {
                // toy-lit has shown them once, and a test may check all that the tool says.
                continue;
            }
            for warning in if self.list_skipped {
                all
            } else {
                LoadWarning::summarize(all)
            } {
                to_stderr(&format!("{warning}\n"));
            }
        }
        Ok(())
    }
}
