//! The ranked descriptor that an unranked memref points at, as a row of 64-bit words.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Builder, Type, Value};
use toy_opdefs::llvm;

use super::emit::advance;

pub(super) const ALLOCATED: i64 = 0;
pub(super) const ALIGNED: i64 = 1;
pub(super) const OFFSET: i64 = 2;
/// The sizes start here, and the strides follow them.
pub(super) const SIZES: i64 = 3;

pub(super) fn read(builder: &mut Builder, words: Value, position: OpFoldResult, ty: Type) -> Value {
    let address = advance(builder, words, Type::I64, position);
    llvm::LoadOp::build(builder, ty, address)
}

pub(super) fn write(builder: &mut Builder, words: Value, position: OpFoldResult, value: Value) {
    let address = advance(builder, words, Type::I64, position);
    llvm::StoreOp::create(builder, value, address);
}

/// The addresses of the sizes and of the strides.
pub(super) fn lists(builder: &mut Builder, words: Value, rank: Value) -> [Value; 2] {
    let sizes = advance(builder, words, Type::I64, Static(SIZES));
    [sizes, advance(builder, sizes, Type::I64, Dynamic(rank))]
}
