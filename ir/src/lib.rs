//! MLIR's IR in Rust: ops, types, attributes, text, verifier and rewriter.
