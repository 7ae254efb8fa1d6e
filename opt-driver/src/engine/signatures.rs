//! Takes down the types of a module's functions before lowering makes scalars of them.

use std::collections::HashSet;

use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::interfaces::{CallOpInterface, CallableOpInterface};
use toy_ir::{Block, Effect, EffectKind, Ir, Op, Type, Use, Value};
use toy_opdefs::memref::ExtractAlignedPointerAsIndexOp;
use toy_targets::jit::{Signature, Signatures};

pub(super) fn of_module(ir: &Ir, module: Op) -> Signatures {
    let entry = |op: Op| {
        let name = op.symbol_name(ir)?.as_str(ir)?;
        let (inputs, results) = op
            .attribute(ir, "function_type")?
            .as_type(ir)?
            .as_function(ir)?;
        let stated = |index: usize, name: &str| {
            let all = op.attribute(ir, "arg_attrs")?.as_array(ir)?;
            all.get(index)?.entry(ir, name)
        };
        let is_read_only = |index: usize| {
            if inputs[index].is_tensor(ir) {
                let writable = stated(index, "bufferization.writable");
                return writable.and_then(|it| it.as_bool(ir)) != Some(true);
            }
            let argument = body(ir, op).and_then(|block| block.arguments(ir).get(index));
            argument.is_some_and(|&argument| is_only_read(ir, argument))
        };
        // A tensor that states a layout is passed as a memref with that layout.
        let passed = inputs.iter().enumerate().map(|(index, &ty)| {
            match stated(index, "bufferization.buffer_layout").zip(ty.shape(ir)) {
                Some((layout, shape)) if ty.is_tensor(ir) => {
                    Type::memref_with(ir, shape, ty.element_or_self(ir), Some(layout), None)
                }
                _ => ty,
            }
        });
        Some((
            name.to_owned(),
            Signature::new(ir, &Vec::from_iter(passed), results, is_read_only),
        ))
    };
    let ops = module.regions(ir).iter().flat_map(|region| region.ops(ir));
    ops.filter_map(entry).collect()
}

fn body(ir: &Ir, function: Op) -> Option<Block> {
    function
        .cast::<CallableOpInterface>(ir)?
        .callable_region(ir)?
        .entry(ir)
}

/// Whether it is certain that nothing is written through `memref`.
fn is_only_read(ir: &Ir, memref: Value) -> bool {
    let (mut pending, mut seen) = (vec![memref], HashSet::from([memref]));
    while let Some(value) = pending.pop() {
        for used in value.uses(ir) {
            let Some(aliases) = aliases_if_read(ir, value, used) else {
                return false;
            };
            pending.extend(aliases.into_iter().filter(|&alias| seen.insert(alias)));
        }
    }
    true
}

/// The other names that a use gives to the memory of `memref`. `None` if it may write there, or lets
/// the memory go where it cannot be followed.
fn aliases_if_read(ir: &Ir, memref: Value, Use { op, index }: Use) -> Option<Vec<Value>> {
    if let Some(call) = op.cast::<CallOpInterface>(ir) {
        let arguments = body(ir, *call.resolve(ir)?)?.arguments(ir);
        return (arguments.len() == op.operands(ir).len()).then(|| vec![arguments[index]]);
    }
    let effects = op.own_effects(ir)?;
    let concerns = |effect: &&Effect| effect.value.is_none_or(|value| value == memref);
    let only_reads = effects.iter().filter(concerns).all(|effect| effect.kind == EffectKind::Read)
        // An op that writes elsewhere without reading here may be storing the memref itself.
        && (effects.is_empty() || effects.iter().any(|effect| concerns(&effect)));
    let entries = op.regions(ir).iter().filter_map(|region| region.entry(ir));
    let mut made: Vec<Value> = op.results(ir).collect();
    made.extend(entries.flat_map(|block| block.arguments(ir)));
    let is_followed = |value: &Value| {
        let ty = value.ty(ir);
        ty.is_memref(ir) || ty.is_vector(ir) || ty.is_float(ir) || ty.int_width(ir).is_some()
    };
    let escapes = op.next(ir).is_none()
        || op.is::<ExtractAlignedPointerAsIndexOp>(ir)
        || op.is::<UnrealizedConversionCastOp>(ir)
        || !made.iter().all(is_followed);
    made.retain(|value| value.ty(ir).is_memref(ir));
    (only_reads && !escapes).then_some(made)
}
