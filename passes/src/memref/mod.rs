//! The passes that change how a program reaches the elements of its memrefs.

mod alias;
mod normalize;

toy_ir::include_td!("src/memref/Passes.td");

pub(crate) fn register(registry: &mut crate::Registry) {
    registry
        .register::<AffineFoldMemRefAliasOps>()
        .register::<FoldMemRefAliasOps>()
        .register::<NormalizeMemRefs>();
}
