//! The lines at the top of a module without which its lowered ops would not mean the same in C.

use toy_ir::builtin::ModuleOp;
use toy_ir::{Block, Builder, Ir, Op};
use toy_opdefs::{arith, emitc, memref};

/// GCC ignores the standard pragma, and warns of it.
const NO_CONTRACTION: &str = r#"#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#else
#pragma STDC FP_CONTRACT OFF
#endif"#;

/// Keeps a C compiler from fusing the products within `root` with sums, which rounds differently.
pub(super) fn forbid_contraction(ir: &mut Ir, root: Op) {
    if let Some(body) = body_if(ir, root, |op| op.is::<arith::MulFOp>(ir)) {
        let (location, builder) = (root.location(ir), &mut Builder::new(ir));
        emitc::VerbatimOp::create(builder.at_start(body).locate(location), NO_CONTRACTION, &[]);
    }
}

/// Includes `header` if something within `root` uses the heap.
pub(super) fn include_allocator(ir: &mut Ir, root: Op, header: &str) {
    include_if(ir, root, header, |ir, op| {
        op.is::<memref::AllocOp>(ir) || op.is::<memref::DeallocOp>(ir)
    });
}

/// Includes what C11 needs for `alignas`, if an array within `root` asks for an alignment.
pub(super) fn include_alignas(ir: &mut Ir, root: Op) {
    include_if(ir, root, "stdalign.h", |ir, op| {
        (op.is::<memref::AllocaOp>(ir) || op.is::<memref::GlobalOp>(ir))
            && op.attribute(ir, "alignment").is_some()
    });
}

pub(super) fn include(builder: &mut Builder, header: &str) {
    emitc::IncludeOp::create(builder, header).with_is_standard_include(builder, true);
}

fn include_if(ir: &mut Ir, root: Op, header: &str, needs_it: fn(&Ir, Op) -> bool) {
    let is_header = |op: Op| {
        op.cast::<emitc::IncludeOp>(ir)
            .is_some_and(|it| it.include(ir) == header)
    };
    if let Some(body) = body_if(ir, root, |op| needs_it(ir, op))
        && !body.ops(ir).any(is_header)
    {
        let location = root.location(ir);
        include(Builder::new(ir).at_start(body).locate(location), header);
    }
}

/// The block of `root`, if that is a module which holds such an op.
fn body_if(ir: &Ir, root: Op, is_such: impl FnMut(Op) -> bool) -> Option<Block> {
    (root.is::<ModuleOp>(ir) && root.walk(ir).any(is_such))
        .then(|| root.region_at(ir, 0).entry(ir))?
}
