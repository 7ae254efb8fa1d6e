//! ODS: the meaning of MLIR's TableGen vocabulary, from records to checked descriptors.

mod fragment;
mod model;

pub use fragment::*;
pub use model::*;
