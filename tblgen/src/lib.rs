//! A TableGen evaluator with MLIR's ODS vocabulary.

pub mod ods;
