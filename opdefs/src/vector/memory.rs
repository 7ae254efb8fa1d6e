//! The rules and effects of the ops that touch buffers and tensors.

use toy_ir::interfaces::MemoryEffectOpInterfaceImpl;
use toy_ir::{Builder, Effect, EffectKind, Effects, Ir, Op, Result, Type, Value, Values, Verify};

use super::types::dims;
use super::{LoadOp, PrintOp, PrintPunctuation, StoreOp, Transfer, TypeCastOp};
use crate::bufferization::declared::{on_row_major_buffer, without_tensor_results};
use crate::bufferization::{BufferizableOpInterfaceImpl, Buffers, TensorUse};
use crate::rules::check;

/// The operands that are declared with this name.
pub(super) fn operands<'a>(ir: &'a Ir, op: Op, name: &str) -> Option<&'a [Value]> {
    let group = op
        .kind(ir)
        .decl()
        .operands
        .iter()
        .position(|group| group.name == name)?;
    Some(op.operand_group(ir, group))
}

pub(super) fn operand(ir: &Ir, op: Op, name: &str) -> Option<Value> {
    operands(ir, op, name)?.first().copied()
}

/// The verifier of the loads, stores, gathers and scatters.
pub(super) fn verify_access(ir: &Ir, op: Op) -> Result {
    let stored = operand(ir, op, "valueToStore");
    let (vector, noun) = stored.map_or_else(
        || (op.result_at(ir, 0), "result"),
        |it| (it, "valueToStore"),
    );
    let (base, ty) = (
        operand(ir, op, "base").unwrap_or(vector).ty(ir),
        vector.ty(ir),
    );
    let (element, rank) = (base.element_or_self(ir), base.rank(ir).unwrap_or_default());
    let is_plain = op.is::<LoadOp>(ir) || op.is::<StoreOp>(ir);
    if is_plain {
        check!(
            ir,
            op,
            has_adjacent_lanes(ir, base, ty),
            "most minor memref dim must have unit stride"
        );
        check!(
            ir,
            op,
            rank >= dims(ir, vector).len(),
            "memref has lower rank than the {noun} vector"
        );
        check!(
            ir,
            op,
            !element.is_vector(ir) || element == ty,
            "base memref and {noun} vector types should match"
        );
    }
    check!(
        ir,
        op,
        element == ty.element_or_self(ir) || is_plain && element == ty,
        "base and {noun} element type should match"
    );
    let offsets = operands(ir, op, "offsets");
    check!(
        ir,
        op,
        offsets
            .or(operands(ir, op, "indices"))
            .is_some_and(|it| it.len() == rank),
        "requires {rank} indices"
    );
    for name in ["mask"].into_iter().chain(offsets.map(|_| "indices")) {
        check!(
            ir,
            op,
            operand(ir, op, name).is_none_or(|it| dims(ir, it) == dims(ir, vector)),
            "expected {noun} dim to match {name} dim"
        );
    }
    check!(
        ir,
        op,
        operand(ir, op, "pass_thru").is_none_or(|it| it.ty(ir) == ty),
        "expected pass_thru of same type as result type"
    );
    verify_new_tensor(ir, op, base)
}

/// An op that writes to a tensor gives one of that type, and one that writes to a memref gives nothing.
pub(super) fn verify_new_tensor(ir: &Ir, op: Op, base: Type) -> Result {
    let due = Some(base).filter(|it| it.is_tensor(ir));
    let fits = operand(ir, op, "valueToStore").is_none() || op.result_types(ir).into_iter().eq(due);
    check!(
        ir,
        op,
        fits,
        "expected a result of the base's type if and only if that is a tensor"
    );
    Ok(())
}

crate::rules::shared_model! {
    /// An op whose `base` is a memref or a tensor.
    pub(super) Access
}

impl MemoryEffectOpInterfaceImpl for Access {
    fn computed_effects(self, ir: &Ir) -> Option<Effects> {
        let kind =
            operand(ir, self.0, "valueToStore").map_or(EffectKind::Read, |_| EffectKind::Write);
        let buffer = operand(ir, self.0, "base").filter(|base| base.ty(ir).is_memref(ir));
        Some(
            buffer
                .into_iter()
                .map(|it| Effect::new(kind, Some(it)))
                .collect(),
        )
    }
}

impl BufferizableOpInterfaceImpl for Access {
    fn tensor_use(self, ir: &Ir, _: usize) -> TensorUse {
        if operand(ir, self.0, "valueToStore").is_none() {
            return TensorUse::read();
        }
        let is_whole = self
            .0
            .cast::<Transfer>(ir)
            .is_some_and(|it| it.covers_base(ir));
        TensorUse::destination(self.0.result_at(ir, 0), !is_whole)
    }

    fn bufferize(self, builder: &mut Builder, buffers: &mut Buffers) -> Result<Values> {
        if !self.0.is::<Transfer>(builder) {
            let mask = self
                .0
                .parent(builder)
                .filter(|it| it.is::<super::MaskOp>(builder));
            return on_row_major_buffer(builder, buffers, self.0, mask);
        }
        without_tensor_results(builder, self.0, operand(builder, self.0, "base").as_slice())
    }
}

impl Verify for TypeCastOp {
    fn verify(self, ir: &Ir) -> Result {
        let [from, to] = [self.memref(ir), self.result(ir)].map(|it| it.ty(ir));
        let plain = crate::bufferization::buffer_type(ir, from);
        check!(
            ir,
            self,
            from.strides_and_offset(ir) == plain.strides_and_offset(ir),
            "expects operand to be a memref with identity layout"
        );
        check!(
            ir,
            self,
            to.has_identity_layout(ir),
            "expects result to be a memref with identity layout"
        );
        check!(
            ir,
            self,
            from.memory_space(ir) == to.memory_space(ir),
            "expects result in same memory space"
        );
        let scalar = |ty: Type| ty.element_or_self(ir).element_or_self(ir);
        check!(
            ir,
            self,
            scalar(from) == scalar(to),
            "expects result and operand with same underlying scalar type: '{}'",
            to.display(ir)
        );
        let sizes = |ty: Type| {
            [ty, ty.element_or_self(ir)]
                .map(|it| it.shape(ir).unwrap_or_default())
                .concat()
        };
        check!(
            ir,
            self,
            sizes(from) == sizes(to),
            "expects concatenated result and operand shapes to be equal: '{}'",
            to.display(ir)
        );
        Ok(())
    }
}

impl Verify for PrintOp {
    fn verify(self, ir: &Ir) -> Result {
        let is_alone =
            self.source(ir).is_none() && self.punctuation(ir) == PrintPunctuation::Newline;
        check!(
            ir,
            self,
            self.string_literal_attr(ir).is_none() || is_alone,
            "failed to verify that `source` or `punctuation` are not set when printing strings"
        );
        Ok(())
    }
}

/// Whether a vector of the type `vector` lies in one piece in each row of `memref`, as `vector.load` needs.
pub fn has_adjacent_lanes(ir: &Ir, memref: Type, vector: Type) -> bool {
    let is_single = !vector.is_scalable(ir) && vector.element_count(ir) == Some(1);
    let layout = memref.strides_and_offset(ir);
    is_single || layout.is_some_and(|(strides, _)| strides.last().is_none_or(|&last| last == 1))
}
