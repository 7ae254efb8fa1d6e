//! From bytes to statements: decoding, preprocessing and parsing.

pub(crate) mod ast;
mod decode;
mod expression;
mod include;
mod parse;
mod preprocess;

pub(crate) use include::read;
pub(crate) use parse::parse;
pub(crate) use preprocess::preprocess;
