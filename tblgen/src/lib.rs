//! A TableGen evaluator with MLIR's ODS vocabulary.
