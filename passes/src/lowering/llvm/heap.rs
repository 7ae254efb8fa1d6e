//! Where memory on the heap comes from, and how it is aligned.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Attr, Builder, Context, InsertPoint, Ir, Op, Result, Type, Value};
use toy_opdefs::llvm::{self, ICmpPredicate};
use toy_opdefs::memref::{AllocOp, ReallocOp};

use super::emit::{BYTES, advance, in_space, least_size};
use super::internal::call_internal;
use super::{LlvmConverter, Options, Pointers, RuntimeFunction, convert_type};

/// What a lowered program says, before the system's reason, when an allocation fails.
pub(crate) const OUT_OF_MEMORY: &str = "error: a memref could not be allocated";

/// What `malloc` gives unasked, in bytes.
const MALLOC_ALIGNMENT: i64 = 16;
/// Some C libraries refuse to align to less than a pointer.
const LEAST_ALIGNMENT: i64 = 8;

/// A function that allocates, and the internal one that calls it and checks its result.
#[derive(Clone, Copy)]
struct Allocator {
    function: &'static str,
    checked: &'static str,
}

/// The functions that go together on one heap.
struct Heap {
    plain: Allocator,
    aligned: Allocator,
    free: &'static str,
}

const C: Heap = Heap {
    plain: Allocator {
        function: "malloc",
        checked: "memref.allocate",
    },
    aligned: Allocator {
        function: "aligned_alloc",
        checked: "memref.allocate.aligned",
    },
    free: "free",
};

const GENERIC: Heap = Heap {
    plain: Allocator {
        function: "_mlir_memref_to_llvm_alloc",
        checked: "memref.allocate.generic",
    },
    aligned: Allocator {
        function: "_mlir_memref_to_llvm_aligned_alloc",
        checked: "memref.allocate.generic.aligned",
    },
    free: "_mlir_memref_to_llvm_free",
};

/// A module with this symbol has no padding before its buffers. See [`stop_padding`].
const NO_PADDING: &str = "memref.no_padding";

/// `malloc`, except that the program ends with a message if there is no memory.
pub(super) fn allocate(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    user: Op,
    bytes: Value,
) -> Result<Value> {
    Heap::of(converter.state.options)
        .plain
        .call(builder, converter, user, &[bytes])
}

pub(crate) fn free(builder: &mut Builder, converter: &mut LlvmConverter, memory: Value) -> Result {
    let name = Heap::of(converter.state.options).free;
    RuntimeFunction::fixed(builder, name, &[llvm::pointer(builder)], None)?.call(
        builder,
        converter,
        &[memory],
    );
    Ok(())
}

/// The pointers, of the type `pointer`, to a buffer for `user`. Without `aligned_alloc`, it is
/// aligned by padding before it.
pub(crate) fn allocate_buffer(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    user: Op,
    pointer: Type,
    bytes: OpFoldResult,
    alignment: Option<i64>,
) -> Result<Pointers> {
    let options = converter.state.options;
    let may_pad = |builder: &Builder| {
        let module = user.nearest_symbol_table(builder);
        module.is_none_or(|it| {
            it.symbol(builder, Attr::string(builder, NO_PADDING))
                .is_none()
        })
    };
    if options.aligned_alloc || alignment.is_some() && !may_pad(builder) {
        let alignment = alignment.unwrap_or(MALLOC_ALIGNMENT);
        let memory = Heap::of(options).align(builder, converter, user, bytes, alignment)?;
        return Ok([in_space(builder, memory, pointer); 2]);
    }
    let alignment = alignment.unwrap_or(1);
    let bytes = BYTES.add(builder, bytes, Static(alignment - 1));
    let bytes = BYTES.value(builder, bytes);
    let allocated = allocate(builder, converter, user, bytes)?;
    let allocated = in_space(builder, allocated, pointer);
    if alignment == 1 {
        return Ok([allocated; 2]);
    }
    let address = llvm::PtrToIntOp::build(builder, Type::I64, allocated);
    let [zero, mask] = [0, alignment - 1].map(|number| llvm::index(builder, number));
    let negated = llvm::SubOp::build(builder, zero, address);
    let padding = llvm::AndOp::build(builder, negated, mask);
    Ok([
        allocated,
        advance(builder, allocated, Type::I8, Dynamic(padding)),
    ])
}

/// The alignment of a vector, or of an array of them, if `malloc` does not give that much.
pub(crate) fn natural_alignment(context: &Context, mut ty: Type) -> Option<i64> {
    while let Some(array) = llvm::ArrayType::cast(context, ty) {
        ty = array.element(context);
    }
    let bytes = (least_size(context, ty) as u64)
        .next_power_of_two()
        .try_into()
        .ok()?;
    (ty.is_vector(context) && bytes > MALLOC_ALIGNMENT).then_some(bytes)
}

/// Makes each buffer of `module` start at its aligned pointer. A bare pointer passes on only that, and may be freed.
///
/// Allocations that are lowered already are changed here. A private symbol tells later passes not to pad the others.
pub(super) fn stop_padding(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    module: Op,
) -> Result {
    let mut is_pending = false;
    for op in Vec::from_iter(module.walk(builder)) {
        is_pending |= will_pad(builder, op);
        if let Some((heap, alignment)) = padded(builder, op) {
            // The code that finds the padding stays, and finds none.
            let (bytes, builder) = (op.operand(builder, 0), &mut Builder::before(builder, op));
            let memory = heap.align(builder, converter, op, Dynamic(bytes), alignment)?;
            builder.replace_op(op, [memory]);
        }
    }
    let name = Attr::string(builder, NO_PADDING);
    if is_pending
        && module.symbol(builder, name).is_none()
        && let Some(body) = module.region_at(builder, 0).entry(builder)
    {
        let builder = &mut builder.at_start(body);
        llvm::GlobalOp::create(builder, Type::I1, name, llvm::Linkage::Private)
            .with_constant(builder, true)
            .with_value(builder, Attr::TRUE);
    }
    Ok(())
}

fn will_pad(ir: &Ir, op: Op) -> bool {
    let is_wide = || {
        let element = convert_type(ir, op.result_at(ir, 0).ty(ir).element_or_self(ir));
        element
            .and_then(|element| natural_alignment(ir, element))
            .is_some()
    };
    (op.is::<AllocOp>(ir) || op.is::<ReallocOp>(ir))
        && (op.attribute(ir, "alignment").is_some() || is_wide())
}

/// The heap and the alignment, if `op` is a call after which [`allocate_buffer`] has put padding.
fn padded(ir: &Ir, op: Op) -> Option<(&'static Heap, i64)> {
    let callee = op.cast::<llvm::CallOp>(ir)?.callee(ir)?;
    let heap = [&C, &GENERIC]
        .into_iter()
        .find(|heap| heap.plain.checked == callee)?;
    let memory = op.result_at(ir, 0);
    let cast = memory
        .users(ir)
        .find(|user| user.is::<llvm::AddrSpaceCastOp>(ir));
    let memory = cast.map_or(memory, |cast| cast.result_at(ir, 0));
    let mask = memory.users(ir).find_map(|step| {
        let padding = step
            .cast::<llvm::GEPOp>(ir)?
            .dynamic_indices(ir)
            .first()?
            .defined_by::<llvm::AndOp>(ir)?;
        let address = padding.lhs(ir).defined_by::<llvm::SubOp>(ir)?.rhs(ir);
        address
            .defined_by::<llvm::PtrToIntOp>(ir)
            .filter(|it| it.operand(ir, 0) == memory)?;
        padding.rhs(ir).constant(ir)?.as_i64(ir)
    })?;
    Some((heap, mask.checked_add(1)?))
}

impl Heap {
    fn of(options: Options) -> &'static Self {
        if options.generic_functions {
            &GENERIC
        } else {
            &C
        }
    }

    /// Calls `aligned_alloc`, whose size must be a multiple of the alignment.
    fn align(
        &self,
        builder: &mut Builder,
        converter: &mut LlvmConverter,
        user: Op,
        bytes: OpFoldResult,
        alignment: i64,
    ) -> Result<Value> {
        let alignment = alignment.max(LEAST_ALIGNMENT);
        let bytes = match BYTES.add(builder, bytes, Static(alignment - 1)) {
            Static(bytes) => llvm::index(builder, bytes & -alignment),
            Dynamic(bytes) => {
                let mask = llvm::index(builder, -alignment);
                llvm::AndOp::build(builder, bytes, mask)
            }
        };
        let alignment = llvm::index(builder, alignment);
        self.aligned
            .call(builder, converter, user, &[alignment, bytes])
    }
}

impl Allocator {
    /// The last of the arguments is the number of bytes.
    fn call(
        self,
        builder: &mut Builder,
        converter: &mut LlvmConverter,
        user: Op,
        arguments: &[Value],
    ) -> Result<Value> {
        let pointer = llvm::pointer(builder);
        let memory = call_internal(
            builder,
            user,
            self.checked,
            (arguments, Some(pointer)),
            |builder, given, function| {
                let memory = RuntimeFunction::fixed(
                    builder,
                    self.function,
                    &builder.types_of(given),
                    Some(pointer),
                )?
                .call(builder, converter, given)
                .result_at(builder, 0);
                // Asked for nothing, it may give null.
                let (null, zero) = (
                    llvm::ZeroOp::build(builder, pointer),
                    llvm::index(builder, 0),
                );
                let is_null = llvm::ICmpOp::build(builder, ICmpPredicate::Eq, memory, null);
                let is_needed =
                    llvm::ICmpOp::build(builder, ICmpPredicate::Ne, given[given.len() - 1], zero);
                let failed = llvm::AndOp::build(builder, is_null, is_needed);
                let [failure, success] =
                    [(); 2].map(|()| builder.add_block(function.body(builder), &[]));
                llvm::CondBrOp::create(builder, failed, &[], &[], failure, success);

                builder.move_to(InsertPoint::End(failure));
                let message = converter.state.string(
                    builder,
                    "memref.out_of_memory",
                    OUT_OF_MEMORY.as_bytes(),
                )?;
                RuntimeFunction::fixed(builder, "perror", &[pointer], None)?.call(
                    builder,
                    converter,
                    &[message],
                );
                let status = llvm::integer(builder, Type::I32, 1);
                RuntimeFunction::fixed(builder, "exit", &[Type::I32], None)?.call(
                    builder,
                    converter,
                    &[status],
                );
                llvm::UnreachableOp::create(builder);
                builder.move_to(InsertPoint::End(success));
                Ok(Some(memory))
            },
        )?;
        Ok(memory.expect("the function has a result"))
    }
}
