//! Turns statements into records.

use crate::{Error, Options, Records, Result};

pub(crate) fn evaluate(
    name: String,
    _: Option<std::path::PathBuf>,
    _: &[u8],
    _: &Options,
) -> Result<Records> {
    Err(Error::unlocated(format!(
        "cannot evaluate '{name}': this build has no evaluator"
    )))
}
