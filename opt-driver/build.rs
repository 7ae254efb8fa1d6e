//! Links `toy-opt` at a fixed address, as C compilers are.
//!
//! Its descriptors hold some 40,000 pointers. In a position-independent executable the loader rewrites each of
//! them at every start, which is a large part of a short run.

fn main() {
    let target = std::env::var("TARGET").unwrap_or_default();
    let features = std::env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    if target.ends_with("linux-gnu") && !features.contains("crt-static") {
        println!("cargo::rustc-link-arg-bin=toy-opt=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
