//! toy-opt, toyc and their sibling tools, and the driver behind them as a library.

pub mod tblgen;
