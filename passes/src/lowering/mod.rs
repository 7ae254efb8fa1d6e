//! The passes that rewrite one dialect in terms of simpler ones.

mod affine;
mod arith_expand;
mod arith_to_llvm;
mod elementwise;
mod emitc;
mod llvm;
mod math_to_llvm;
mod memref;
mod scf_to_cf;
mod toy;
mod ub_to_llvm;
mod whole;

pub use affine::LowerAffine;
pub use arith_expand::ArithExpand;
pub use arith_to_llvm::ConvertArithToLlvm;
pub use emitc::{
    ConvertArithToEmitC, ConvertFuncToEmitC, ConvertMathToEmitC, ConvertMemRefToEmitC,
    ConvertScfToEmitC, ConvertToEmitC, FormExpressions, LowerToEmitC,
};
pub use llvm::{ConvertCfToLlvm, ConvertFuncToLlvm, ConvertToLlvm};
pub use math_to_llvm::ConvertMathToLlvm;
pub use memref::{ExpandStridedMetadata, FinalizeMemRefToLlvm};
pub use scf_to_cf::ConvertScfToCf;
pub use toy::{LowerToAffine, ToyOutline};
pub use ub_to_llvm::ConvertUbToLlvm;
pub use whole::LowerToLlvm;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.register::<ArithExpand>();
    registry.register::<ConvertArithToLlvm>();
    registry.register::<ConvertMathToLlvm>();
    registry.register::<ConvertUbToLlvm>();
    registry.register::<ExpandStridedMetadata>();
    registry.register::<FinalizeMemRefToLlvm>();
    registry.register::<ConvertScfToCf>();
    emitc::register(registry);
    llvm::register(registry);
    registry.register::<LowerAffine>();
    registry.register::<LowerToAffine>();
    registry.register::<LowerToLlvm>();
    registry.register::<ToyOutline>();
}

/// What a lowered program says, before the system's reason, when an allocation fails.
const OUT_OF_MEMORY: &str = "error: a memref could not be allocated";
