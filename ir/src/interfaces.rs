//! The standard interfaces, through which generic code asks about ops that it does not know.

crate::include_td!("mlir/IR/OpAsmInterface.td");
