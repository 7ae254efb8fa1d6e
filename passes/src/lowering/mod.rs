//! The passes that rewrite one dialect in terms of simpler ones.

mod affine;
mod arith_expand;
mod llvm;
mod scf_to_cf;

pub use affine::LowerAffine;
pub use arith_expand::ArithExpand;
pub use llvm::{ConvertCfToLlvm, ConvertFuncToLlvm, ConvertToLlvm};
pub use scf_to_cf::ConvertScfToCf;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.register::<ArithExpand>();
    registry.register::<ConvertScfToCf>();
    llvm::register(registry);
    registry.register::<LowerAffine>();
}
