//! How control goes through calls and branches, and which functions may be inlined.

use toy_ir::interfaces::{
    BranchOpInterfaceImpl, CallOpInterfaceImpl, CallableOpInterfaceImpl, ConditionallyInlinableImpl,
};
use toy_ir::{Attr, Builder, DeclaredOp, Ir, Op, OpKind, Region, Type, Types, Values};

use super::{
    BrOp, CallOp, CondBrOp, FuncOp, FunctionType, Linkage, StructType, TailCallKind, void,
};

impl BranchOpInterfaceImpl for CondBrOp {
    fn successor_for_operands(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<usize> {
        // The attribute of a constant may be wider than its type.
        let condition = (*constants.first()?)?.as_int(ir)?.resize_unsigned(1);
        Some(usize::from(condition.is_zero()))
    }
}

impl CallOpInterfaceImpl for CallOp {
    fn call_arguments(self, ir: &Ir) -> Values {
        self.arguments(ir).into()
    }

    fn branch_kind(self, _: &Ir) -> Option<OpKind> {
        Some(BrOp::op_kind())
    }
}

impl ConditionallyInlinableImpl for CallOp {
    /// A tail call promises not to touch its function's stack, which would become another.
    fn is_inlinable_at(self, ir: &Ir, _: Op) -> bool {
        matches!(
            self.tail_call_kind(ir),
            TailCallKind::None | TailCallKind::NoTail
        )
    }
}

impl CallableOpInterfaceImpl for FuncOp {
    /// The linker may put another body in the place of a weak one.
    fn callable_region(self, ir: &Ir) -> Option<Region> {
        let is_weak = matches!(self.linkage(ir), Linkage::Weak | Linkage::Linkonce);
        (!is_weak && !self.is_external(ir)).then(|| self.body(ir))
    }

    fn signature(self, ir: &Ir) -> (Types, Types) {
        let ty = FuncOp::signature(self, ir);
        (
            ty.inputs(ir).iter().copied().collect(),
            ty.returned(ir).into_iter().collect(),
        )
    }

    fn set_signature(self, builder: &mut Builder, inputs: &[Type], results: &[Type]) {
        let result = match results {
            [] => void(builder),
            &[only] => only,
            _ => StructType::literal(builder, results).into(),
        };
        let is_variadic = FuncOp::signature(self, builder).is_variadic(builder);
        let ty = FunctionType::new(builder, result, inputs, is_variadic);
        let ty = Attr::of_type(builder, ty.into());
        builder.set_attribute(*self, "function_type", Some(ty));
    }
}

/// What makes a function's body, or the entry to it, mean more than its ops say.
const BINDING_ATTRIBUTES: [&str; 10] = [
    "optimize_none",
    "passthrough",
    "personality",
    "garbageCollector",
    "target_cpu",
    "vscale_range",
    "denormal_fp_math",
    "denormal_fp_math_f32",
    "instrument_function_entry",
    "instrument_function_exit",
];

impl ConditionallyInlinableImpl for FuncOp {
    fn is_inlinable_at(self, ir: &Ir, call: Op) -> bool {
        let is_copied = |argument: &Attr| {
            let names = ["llvm.byval", "llvm.inalloca", "llvm.preallocated"];
            names.iter().any(|name| argument.entry(ir, name).is_some())
        };
        let copies_argument = |op: Op| {
            let arguments = op.attribute(ir, "arg_attrs").and_then(|it| it.as_array(ir));
            arguments.unwrap_or_default().iter().any(is_copied)
        };
        let has_bundles = call.attribute(ir, "op_bundle_tags").is_some();
        !FuncOp::signature(self, ir).is_variadic(ir)
            && !has_bundles
            && !copies_argument(*self)
            && !copies_argument(call)
            && BINDING_ATTRIBUTES
                .iter()
                .all(|name| self.attribute(ir, name).is_none())
    }
}
