//! The `vector` dialect: small arrays as values.

mod arithmetic;
mod canonicalize;
mod masks;
mod memory;
mod parts;
mod rearrange;
mod shapes;
mod syntax;
mod transfer;
mod types;

pub use memory::has_adjacent_lanes;
pub use rearrange::{Lane, lanes};
pub use transfer::Transfer;
pub use types::{Dimension, Dimensions, dimensions, vector_or_scalar, vector_type};

toy_ir::include_td!("src/vector/Dialect.td");
