//! Lowers the ops that make and free buffers.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::Value;
use toy_ir::{Attr, Builder, DYNAMIC, InsertPoint, Op, Result, Values, Visibility};
use toy_opdefs::llvm::{self, Linkage};
use toy_opdefs::memref::{
    AllocOp, AllocaOp, AllocaScopeOp, DeallocOp, GetGlobalOp, GlobalOp, ReallocOp,
};

use super::source::{MemRefType, Source, array_type};
use crate::Conversion;
use crate::lowering::llvm::emit::{BYTES, copy_bytes, generic, least_size, size_of, widen};
use crate::lowering::llvm::{LlvmConverter, Options, Pointers, State, heap, internal};
use crate::lowering::strided::{Strided, type_numbers};

/// What a global has for the pointer to free, as in MLIR: easy to spot when `free` crashes on it.
const NOT_ALLOCATED: i64 = 0xdead_beef;

pub(super) fn populate(conversion: &mut Conversion<State>) {
    conversion
        .add(alloc)
        .add(alloca)
        .add(realloc)
        .add(dealloc)
        .add(global)
        .add(get_global);
}

/// A buffer that is yet to be made.
struct Plan {
    ty: MemRefType,
    layout: Strided,
    /// How many elements it needs room for, in 64 bits.
    count: OpFoldResult,
}

impl Plan {
    /// For the result of `op`, given its converted dynamic sizes.
    fn new(
        builder: &mut Builder,
        converter: &mut LlvmConverter,
        op: Op,
        dynamic_sizes: &[Value],
    ) -> Result<Self> {
        let ty = MemRefType::of_result(builder, converter, op)?;
        let sizes = OpFoldResult::list(
            ty.original.shape(builder).unwrap_or_default(),
            dynamic_sizes,
        );
        let known = static_count(builder, ty)?;
        let dynamic = sizes
            .iter()
            .enumerate()
            .filter(|(_, size)| matches!(size, Dynamic(_)));
        let mut count = Static(known);
        if ty.original.has_identity_layout(builder) {
            for (_, &size) in dynamic {
                let size = widen(builder, size);
                count = multiply_sizes(builder, op, count, size)?;
            }
            let count = addressable(builder, converter.state.options, count);
            return Ok(Self {
                ty,
                layout: ty.arithmetic().row_major(builder, sizes),
                count,
            });
        }
        let numbers = type_numbers(builder, ty.original).unwrap_or_default();
        let layout = Strided::complete(&numbers, |position| sizes[position - 1]);
        for (dim, &size) in dynamic {
            let size = widen(builder, size);
            let span = multiply_sizes(builder, op, layout.strides[dim], size)?;
            count = BYTES.add(builder, count, span);
        }
        let count = addressable(builder, converter.state.options, count);
        Ok(Self { ty, layout, count })
    }

    fn on_heap(
        &self,
        builder: &mut Builder,
        converter: &mut LlvmConverter,
        op: Op,
        alignment: Option<i64>,
    ) -> Result<Pointers> {
        let alignment = alignment.max(heap::natural_alignment(builder, self.ty.element));
        let element_size = size_of(builder, self.ty.element);
        let bytes = multiply_sizes(builder, op, self.count, element_size)?;
        heap::allocate_buffer(builder, converter, op, self.ty.pointer, bytes, alignment)
    }

    fn finish(
        self,
        builder: &mut Builder,
        converter: &mut LlvmConverter,
        op: Op,
        pointers: Pointers,
    ) -> Result {
        let descriptor = self.ty.pack(builder, pointers, &self.layout);
        converter.replace(builder, op, [descriptor]);
        Ok(())
    }
}

/// How many elements a buffer of this type needs for its static dimensions.
fn static_count(builder: &Builder, ty: MemRefType) -> Result<i64> {
    let (name, shape) = (
        ty.original.display(builder),
        ty.original.shape(builder).unwrap_or_default(),
    );
    let mut dims = shape
        .iter()
        .enumerate()
        .filter(|&(_, &size)| size != DYNAMIC);
    let count = if shape.contains(&0) {
        Some(0)
    } else if ty.original.has_identity_layout(builder) {
        dims.try_fold(1i64, |count, (_, &size)| count.checked_mul(size))
    } else {
        let (strides, offset) = ty.original.strides_and_offset(builder).unwrap_or_default();
        dims.try_fold(offset, |last, (dim, &size)| {
            last.checked_add((size - 1).checked_mul(strides[dim])?)
        })
        .and_then(|last| last.checked_add(1))
    };
    let is_known = |(strides, offset): (toy_ir::Shape, i64)| {
        offset >= 0 && strides.iter().all(|&stride| stride >= 0)
    };
    if !ty.original.has_identity_layout(builder)
        && !ty
            .original
            .strides_and_offset(builder)
            .is_some_and(is_known)
    {
        return Err(builder.error(format_args!(
                "the size of '{name}' is not known: its strides and offset must be static, and not negative"
            ),
        ));
    }
    count
        .filter(|count| count.checked_mul(least_size(builder, ty.element)).is_some())
        .ok_or_else(|| {
            builder.error(format_args!(
                "the size of '{name}' in bytes does not fit in 63 bits"
            ))
        })
}

/// More elements than a narrow index can count become more than any machine has. Static counts are
/// checked when their types are converted.
fn addressable(builder: &mut Builder, options: Options, count: OpFoldResult) -> OpFoldResult {
    match count {
        Dynamic(count) if options.has_narrow_index() => {
            let [most, too_many] = [options.greatest_index(builder), internal::TOO_MANY]
                .map(|number| llvm::index(builder, number));
            let fits = llvm::ICmpOp::build(builder, llvm::ICmpPredicate::Ule, count, most);
            Dynamic(llvm::SelectOp::build(builder, fits, count, too_many))
        }
        _ => count,
    }
}

/// A product that cannot wrap around. [`static_count`] has checked the static ones.
fn multiply_sizes(
    builder: &mut Builder,
    op: Op,
    left: OpFoldResult,
    right: OpFoldResult,
) -> Result<OpFoldResult> {
    if let (Static(_), Static(_)) | (Static(0 | 1), _) = (left, right) {
        return Ok(BYTES.multiply(builder, left, right));
    }
    let factors = [left, right].map(|factor| BYTES.value(builder, factor));
    internal::multiply_sizes(builder, op, factors).map(Dynamic)
}

fn free(builder: &mut Builder, converter: &mut LlvmConverter, memref: Source) -> Result {
    let allocated = memref.allocated(builder);
    let allocated = generic(builder, allocated);
    heap::free(builder, converter, allocated)
}

fn alloc(builder: &mut Builder, converter: &mut LlvmConverter, op: AllocOp) -> Result {
    let adaptor = converter.adaptor(builder, op);
    let plan = Plan::new(builder, converter, *op, adaptor.dynamic_sizes())?;
    let pointers = plan.on_heap(builder, converter, *op, op.alignment(builder))?;
    plan.finish(builder, converter, *op, pointers)
}

fn alloca(builder: &mut Builder, converter: &mut LlvmConverter, op: AllocaOp) -> Result {
    let adaptor = converter.adaptor(builder, op);
    let plan = Plan::new(builder, converter, *op, adaptor.dynamic_sizes())?;
    let count = BYTES.value(builder, plan.count);
    let memory = llvm::AllocaOp::create(builder, plan.ty.pointer, count, plan.ty.element);
    if let Some(alignment) = op.alignment(builder) {
        memory.with_alignment(builder, alignment);
    }
    plan.finish(builder, converter, *op, [memory.res(builder); 2])
}

fn realloc(builder: &mut Builder, converter: &mut LlvmConverter, op: ReallocOp) -> Result {
    let old = Source::new(builder, converter, op.source(builder))?;
    let size = converter.adaptor(builder, op).dynamic_result_size();
    let plan = Plan::new(builder, converter, *op, size.as_slice())?;
    let pointers = plan.on_heap(builder, converter, *op, op.alignment(builder))?;
    let old_count = old.size(builder, 0);
    let [old_count, new_count] =
        [widen(builder, old_count), plan.count].map(|count| BYTES.value(builder, count));
    let kept = llvm::UMinOp::build(builder, old_count, new_count);
    let (start, element_size) = (old.start(builder), size_of(builder, plan.ty.element));
    let bytes = BYTES.multiply(builder, Dynamic(kept), element_size);
    copy_bytes(builder, pointers[1], start, bytes);
    free(builder, converter, old)?;
    plan.finish(builder, converter, *op, pointers)
}

fn dealloc(builder: &mut Builder, converter: &mut LlvmConverter, op: DeallocOp) -> Result {
    let memref = Source::new(builder, converter, op.memref(builder))?;
    free(builder, converter, memref)?;
    builder.erase_op(*op);
    Ok(())
}

/// Puts the body between a save and a restore of the stack pointer.
pub(crate) fn lower_scope(builder: &mut Builder, op: AllocaScopeOp) -> Result {
    let body = op.body_region(builder).only_block(builder);
    let Some((body, end)) = body.and_then(|body| Some((body, body.last_op(builder)?))) else {
        return Err(builder.error("its body has several blocks"));
    };
    let top = llvm::StackSaveOp::build(builder, llvm::pointer(builder));
    let results = Values::from(end.operands(builder));
    builder.erase_op(end);
    builder.inline_block(body, InsertPoint::Before(*op), &[]);
    llvm::StackRestoreOp::create(builder, top);
    builder.replace_op(*op, results);
    Ok(())
}

fn global(builder: &mut Builder, converter: &mut LlvmConverter, op: GlobalOp) -> Result {
    let ty = MemRefType::new(builder, converter, op.type_(builder))?;
    if !ty.original.has_identity_layout(builder) {
        return Err(builder.error("a global must have the identity layout"));
    }
    static_count(builder, ty)?;
    let shape = ty.original.shape(builder).unwrap_or_default();
    let array = array_type(builder, ty.element, shape);
    if array.nesting(builder).depth as usize > toy_ir::text::MAX_NESTING / 2 {
        return Err(builder.error("it has more dimensions than arrays can nest"));
    }
    let initial = op
        .initial_value(builder)
        .map(|value| match value.as_dense(builder) {
            Some(elements) if shape.is_empty() => elements.get(builder, 0).unwrap_or(value),
            _ => value,
        });
    let is_shared = initial.is_none() || op.visibility(builder) == Visibility::Public;
    let linkage = if is_shared {
        Linkage::External
    } else {
        Linkage::Private
    };
    let space = llvm::PointerType::cast(builder, ty.pointer)
        .map_or(0, |pointer| pointer.address_space(builder));
    let (name, is_constant, alignment) = (
        op.sym_name_attr(builder),
        op.constant(builder),
        op.alignment(builder),
    );
    builder.erase_op(*op);

    let global = llvm::GlobalOp::create(builder, array, name, linkage)
        .with_constant(builder, is_constant)
        .with_addr_space(builder, space.into());
    if let Some(alignment) = alignment {
        global.with_alignment(builder, alignment);
    }
    match initial {
        None => {}
        Some(Attr::UNIT) => {
            let block = builder.add_block(global.initializer(builder), &[]);
            let undefined = llvm::UndefOp::build(&mut builder.at_end(block), array);
            llvm::ReturnOp::create(&mut builder.at_end(block), Some(undefined));
        }
        Some(value) => _ = global.with_value(builder, value),
    }
    Ok(())
}

fn get_global(builder: &mut Builder, converter: &mut LlvmConverter, op: GetGlobalOp) -> Result {
    let plan = Plan::new(builder, converter, *op, &[])?;
    let aligned = llvm::AddressOfOp::build(builder, plan.ty.pointer, op.name_attr(builder));
    let marker = llvm::index(builder, NOT_ALLOCATED);
    let allocated = llvm::IntToPtrOp::build(builder, plan.ty.pointer, marker);
    plan.finish(builder, converter, *op, [allocated, aligned])
}
