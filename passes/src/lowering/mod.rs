//! The passes that rewrite one dialect in terms of simpler ones.

mod affine;
mod arith_expand;
mod arith_to_llvm;
mod complex;
mod elementwise;
pub mod emitc;
mod index_to_llvm;
pub mod llvm;
mod math_to_libm;
mod math_to_llvm;
mod memref;
mod refusal;
mod scf_to_cf;
mod strided;
mod toy;
mod ub_to_llvm;
mod vector;
mod whole;

pub use affine::{AffineExpandIndexOps, LowerAffine};
pub use arith_expand::ArithExpand;
pub use arith_to_llvm::ConvertArithToLlvm;
pub use complex::{ConvertComplexToLlvm, ConvertComplexToStandard};
pub use emitc::{
    ConvertArithToEmitC, ConvertFuncToEmitC, ConvertMathToEmitC, ConvertMemRefToEmitC,
    ConvertScfToEmitC, ConvertToEmitC, FormExpressions, LowerToEmitC,
};
pub use index_to_llvm::ConvertIndexToLlvm;
pub use llvm::{ConvertCfToLlvm, ConvertFuncToLlvm, ConvertToLlvm, RequestCWrappers};
pub use math_to_libm::ConvertMathToLibm;
pub use math_to_llvm::ConvertMathToLlvm;
pub use memref::{ExpandStridedMetadata, FinalizeMemRefToLlvm, MemRefExpand};
pub use scf_to_cf::{
    ConvertScfToCf, ScfForToWhile, ScfForallToFor, ScfForallToParallel, ScfParallelForToNestedFors,
};
pub use toy::{LowerToAffine, LowerToy, ToyOutline};
pub use ub_to_llvm::ConvertUbToLlvm;
pub use vector::{
    ConvertVectorToLlvm, ConvertVectorToScf, LowerVector, LowerVectorMask,
    LowerVectorMultiReduction,
};
pub use whole::LowerToLlvm;

pub(crate) fn register(registry: &mut crate::Registry) {
    registry.register::<ArithExpand>();
    registry.register::<ConvertArithToLlvm>();
    registry.register::<ConvertComplexToLlvm>();
    registry.register::<ConvertComplexToStandard>();
    registry.register::<ConvertIndexToLlvm>();
    registry.register::<ConvertMathToLibm>();
    registry.register::<ConvertMathToLlvm>();
    registry.register::<MemRefExpand>();
    registry.register::<ConvertUbToLlvm>();
    registry.register::<ExpandStridedMetadata>();
    registry.register::<FinalizeMemRefToLlvm>();
    registry.register::<ConvertScfToCf>();
    registry.register::<ScfForToWhile>();
    registry.register::<ScfForallToFor>();
    registry.register::<ScfForallToParallel>();
    registry.register::<ScfParallelForToNestedFors>();
    registry.register::<AffineExpandIndexOps>();
    emitc::register(registry);
    llvm::register(registry);
    registry.register::<LowerAffine>();
    toy::register(registry);
    vector::register(registry);
    registry.register::<LowerToLlvm>();
    register_way_to_llvm(registry);
}

fn register_way_to_llvm(registry: &mut crate::Registry) {
    use toy_opdefs as ops;
    let (target, structured) = ([ops::llvm::dialect()], [ops::scf::dialect()]);
    registry
        .add_local_lowering::<llvm::State>(ops::affine::dialect(), &structured, affine::populate)
        .add_local_lowering(ops::memref::dialect(), &structured, memref::populate_scopes)
        .add_local_lowering::<llvm::State>(
            ops::scf::dialect(),
            &[ops::cf::dialect()],
            |conversion| {
                scf_to_cf::populate(conversion.backwards());
            },
        )
        .add_local_lowering(ops::arith::dialect(), &target, arith_to_llvm::populate)
        .add_local_lowering(ops::complex::dialect(), &target, complex::populate)
        .add_local_lowering(ops::index::dialect(), &target, index_to_llvm::populate)
        .add_local_lowering(ops::math::dialect(), &target, math_to_llvm::populate)
        .add_local_lowering(ops::vector::dialect(), &target, vector::populate)
        .add_local_lowering(ops::ub::dialect(), &target, ub_to_llvm::populate)
        .add_local_lowering(ops::cf::dialect(), &target, llvm::cf::populate)
        .add_local_lowering(ops::func::dialect(), &target, llvm::func::populate)
        .add_local_lowering(ops::memref::dialect(), &target, memref::populate);
}
