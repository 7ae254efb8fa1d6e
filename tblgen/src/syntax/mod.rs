//! From bytes to statements: decoding, preprocessing and parsing.

pub(crate) mod ast;
mod decode;
mod expression;
mod failure;
mod include;
mod parse;
mod preprocess;
mod scanner;
mod tokens;

pub(crate) use include::read;
pub(crate) use parse::parse;
pub(crate) use preprocess::preprocess;
pub use tokens::{Token, Tokens};
