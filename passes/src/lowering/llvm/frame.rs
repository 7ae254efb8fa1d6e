//! Room for the ranked descriptors behind unranked memrefs.
//!
//! An `llvm.alloca` at the op would take more of the stack in each iteration of a loop. So the op gets
//! slots at the start of its function: one more than there are values that may hold its earlier
//! results. Each such value notes which address it has, and the op takes a slot that none of them has.
//! Where that cannot be done, the descriptor goes [on the heap](spill).

use toy_ir::OpFoldResult;
use toy_ir::interfaces::{CallableOpInterface, HasParallelRegion};
use toy_ir::{Block, Builder, InsertPoint, Ir, Op, OpFlag, Result, Type, Value};
use toy_opdefs::affine::AffineParallelOp;
use toy_opdefs::llvm::{self, ICmpPredicate};

use super::emit::stack_bytes;
use super::{LlvmConverter, UnrankedMemRefDescriptor, holders, resize, spill};
use crate::analysis::runs_regions_at_once;

/// The greatest rank for which a slot has room, if the rank is not known until the op runs.
const MAX_RANK: i64 = 16;

/// The slots that are in use are the bits of one word, in which the last stands for any other address.
const LAST_BIT: i64 = 63;

/// The address for the descriptor of `memref`, an unranked result of the op that is being lowered.
pub(crate) fn reserve_descriptor(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    memref: Value,
    rank: OpFoldResult,
) -> Result<Value> {
    let (home, index) = (home_of(builder, memref), converter.state.options.index);
    let plan = home.and_then(|home| Some((home, holders_of(builder, memref, home)?)));
    let Some((home, holders)) = plan else {
        let bytes = bytes_for(builder, index, rank);
        return new_memory(builder, converter, memref, home, bytes);
    };
    let size = UnrankedMemRefDescriptor::size(
        builder,
        index,
        match rank {
            OpFoldResult::Static(rank) => rank,
            OpFoldResult::Dynamic(_) => MAX_RANK,
        },
    );
    let mut slot = allocate_in(builder, home, size * (holders.len() as i64 + 1));
    if !holders.is_empty() {
        let cells = holders
            .iter()
            .map(|&it| track(builder, converter, home, it));
        let cells = cells.collect::<Result<Vec<_>>>()?;
        slot = free_slot(builder, slot, size, &cells);
    }
    let OpFoldResult::Dynamic(dynamic) = rank else {
        return Ok(slot);
    };
    let [zero, most] = [0, MAX_RANK].map(|number| llvm::index(builder, number));
    let dynamic = resize(builder, dynamic, Type::I64);
    let fits = llvm::ICmpOp::build(builder, ICmpPredicate::Ule, dynamic, most);
    let bytes = bytes_for(builder, index, rank);
    let bytes = llvm::SelectOp::build(builder, fits, zero, bytes);
    let larger = new_memory(builder, converter, memref, Some(home), bytes)?;
    Ok(llvm::SelectOp::build(builder, fits, slot, larger))
}

/// Memory for one run of the op. It is on the heap if the op may run again in the same call.
fn new_memory(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    memref: Value,
    home: Option<Block>,
    bytes: Value,
) -> Result<Value> {
    let owner = home.and_then(|home| home.parent(builder));
    let is_function = |op: &Op| {
        (op.is::<llvm::FuncOp>(builder) || op.is::<CallableOpInterface>(builder))
            && (op.parent(builder)).is_some_and(|it| it.has(builder, OpFlag::SymbolTable))
    };
    match owner.filter(is_function) {
        Some(function) if memref.block(builder) != home => {
            spill::reserve(builder, converter, function, bytes)
        }
        _ => Ok(stack_bytes(builder, bytes)),
    }
}

/// The block for the slots.
fn home_of(ir: &Ir, memref: Value) -> Option<Block> {
    let is_sequential = |op: Op| {
        runs_regions_at_once(ir, op)
            && !op.has(ir, OpFlag::IsolatedFromAbove)
            && !op.is::<HasParallelRegion>(ir)
            && !op.is::<AffineParallelOp>(ir)
    };
    let mut regions = memref.region(ir)?.ancestors(ir);
    let region = regions.find(|region| !region.parent(ir).is_some_and(is_sequential))?;
    region.entry(ir)
}

/// The values to track. `None` if each run needs new memory.
fn holders_of(ir: &Ir, memref: Value, home: Block) -> Option<Vec<Value>> {
    if memref.block(ir) == Some(home) {
        return Some(Vec::new());
    }
    holders::of(ir, memref, home.region(ir)?).filter(|all| all.len() < LAST_BIT as usize)
}

/// A cell that has the address in the latest value of `holder`.
fn track(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    home: Block,
    holder: Value,
) -> Result<Value> {
    let cell = allocate_in(builder, home, size_of::<i64>() as i64);
    let descriptor = converter.convert_value(builder, holder)?;
    let point = InsertPoint::after_value(builder, descriptor);
    let builder = &mut builder.at(point);
    let address = UnrankedMemRefDescriptor(descriptor).address(builder);
    let address = llvm::PtrToIntOp::build(builder, Type::I64, address);
    llvm::StoreOp::create(builder, address, cell);
    Ok(cell)
}

/// The first of the slots that no cell points into. A cell that is not written yet may rule out any
/// one slot, which does no harm.
fn free_slot(builder: &mut Builder, slots: Value, size: i64, cells: &[Value]) -> Value {
    let [mut free, one, last, size] = [-1, 1, LAST_BIT, size].map(|it| llvm::index(builder, it));
    let (all, start) = (free, llvm::PtrToIntOp::build(builder, Type::I64, slots));
    for &cell in cells {
        let address = llvm::LoadOp::build(builder, Type::I64, cell);
        let address = llvm::FreezeOp::build(builder, address);
        let distance = llvm::SubOp::build(builder, address, start);
        let position = llvm::UDivOp::build(builder, distance, size);
        let position = llvm::UMinOp::build(builder, position, last);
        let bit = llvm::ShlOp::build(builder, one, position);
        let others = llvm::XOrOp::build(builder, bit, all);
        free = llvm::AndOp::build(builder, free, others);
    }
    let position = llvm::CountTrailingZerosOp::build(builder, free, 0);
    let distance = llvm::MulOp::build(builder, position, size);
    llvm::element_pointer(builder, slots, Type::I8, &[OpFoldResult::Dynamic(distance)]).res(builder)
}

fn bytes_for(builder: &mut Builder, index: Type, rank: OpFoldResult) -> Value {
    match rank {
        OpFoldResult::Static(rank) => llvm::index(
            builder,
            UnrankedMemRefDescriptor::size(builder, index, rank),
        ),
        OpFoldResult::Dynamic(rank) => UnrankedMemRefDescriptor::bytes_for(builder, rank),
    }
}

fn allocate_in(builder: &mut Builder, home: Block, bytes: i64) -> Value {
    let builder = &mut builder.at_start(home);
    let bytes = llvm::index(builder, bytes);
    stack_bytes(builder, bytes)
}
