//! The macro that compiles TableGen files into Rust.
