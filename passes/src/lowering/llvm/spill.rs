//! Descriptors that no slot of the frame can take.
//!
//! They must last as long as stack memory would, but a loop may make more of them than the stack holds.
//! So each goes on the heap, at the front of a list that its function owns. The list is cut back
//! wherever the stack is: at a return, and at the end of a scope.

use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::{
    Attr, Builder, InsertPoint, Ir, Op, OpFlag, OpFoldResult, Result, Type, Value, Values,
};
use toy_opdefs::llvm::{self, ICmpPredicate};

use super::emit::stack_bytes;
use super::heap::{allocate, free};
use super::internal::call_internal;
use super::{LlvmConverter, UnrankedMemRefDescriptor};

/// `(list, bytes) -> address` adds to a list, unless it is asked for no bytes.
const KEEP: &str = "memref.keep";
/// `(list, first)` frees what has been added since `first` was at the front.
const RELEASE: &str = "memref.release";

/// The address of `bytes` on the heap. Poison stands for the function's list until [`finish`] runs.
pub(super) fn reserve(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    user: Op,
    bytes: Value,
) -> Result<Value> {
    let pointer = llvm::pointer(builder);
    let list = llvm::PoisonOp::build(builder, pointer);
    // This call is made only so that the function gets defined. `finish` erases it.
    let signature = (&[list, list][..], None);
    call_internal(builder, user, RELEASE, signature, |builder, given, own| {
        define_release(builder, converter, [given[0], given[1]], own).map(|()| None)
    })?;
    let signature = (&[list, bytes][..], Some(pointer));
    let address = call_internal(builder, user, KEEP, signature, |builder, given, own| {
        let (list, bytes) = (given[0], given[1]);
        let [idle, busy] = [(); 2].map(|()| builder.add_block(own.body(builder), &[]));
        let [zero, link] = [0, 8].map(|number| llvm::index(builder, number));
        let is_idle = llvm::ICmpOp::build(builder, ICmpPredicate::Eq, bytes, zero);
        llvm::CondBrOp::create(builder, is_idle, &[], &[], idle, busy);
        llvm::ReturnOp::create(&mut builder.at_end(idle), Some(list));

        builder.move_to(InsertPoint::End(busy));
        let bytes = llvm::AddOp::build(builder, bytes, link);
        let node = allocate(builder, converter, user, bytes)?;
        let first = llvm::LoadOp::build(builder, pointer, list);
        llvm::StoreOp::create(builder, first, node);
        llvm::StoreOp::create(builder, node, list);
        let rest = llvm::element_pointer(builder, node, Type::I8, &[OpFoldResult::Dynamic(link)]);
        Ok(Some(rest.res(builder)))
    })?;
    Ok(address.expect("the function has a result"))
}

fn define_release(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    [list, first]: [Value; 2],
    function: llvm::FuncOp,
) -> Result {
    let pointer = llvm::pointer(builder);
    let [test, body, end] = [(); 3].map(|()| builder.add_block(function.body(builder), &[]));
    llvm::BrOp::create(builder, &[], test);

    builder.move_to(InsertPoint::End(test));
    let node = llvm::LoadOp::build(builder, pointer, list);
    let is_done = llvm::ICmpOp::build(builder, ICmpPredicate::Eq, node, first);
    llvm::CondBrOp::create(builder, is_done, &[], &[], end, body);

    builder.move_to(InsertPoint::End(body));
    let next = llvm::LoadOp::build(builder, pointer, node);
    llvm::StoreOp::create(builder, next, list);
    free(builder, converter, node)?;
    llvm::BrOp::create(builder, &[], test);
    builder.move_to(InsertPoint::End(end));
    Ok(())
}

/// Gives a list to each function within `module` in which [`reserve`] has been used.
pub(super) fn finish(ir: &mut Ir, module: Op, index: Type) -> Result {
    let is_used =
        module.has(ir, OpFlag::SymbolTable) && module.symbol(ir, Attr::string(ir, KEEP)).is_some();
    let members = module.regions(ir).iter().flat_map(|region| region.ops(ir));
    for member in Vec::from_iter(members) {
        if member.has(ir, OpFlag::SymbolTable) {
            finish(ir, member, index)?;
        } else if is_used {
            add_list(ir, member, index);
        }
    }
    Ok(())
}

fn add_list(ir: &mut Ir, function: Op, index: Type) -> Option<()> {
    let name = Attr::string(ir, RELEASE);
    let callee = Some(Attr::symbol_ref(ir, name));
    let is_marker = |op: &Op| {
        op.is::<llvm::CallOp>(ir)
            && op.attribute(ir, "callee") == callee
            && op.operand(ir, 0).defined_by::<llvm::PoisonOp>(ir).is_some()
    };
    let markers = Vec::from_iter(function.walk(ir).filter(is_marker));
    markers.first()?;
    let body = *function.regions(ir).first()?;
    let entry = body.entry(ir)?;
    let ends = body.blocks(ir).filter_map(|block| block.last_op(ir));
    let exits = Vec::from_iter(ends.filter(|end| end.successors(ir).is_empty()));
    let restores = function
        .walk(ir)
        .filter(|op| op.is::<llvm::StackRestoreOp>(ir));
    let restores = Vec::from_iter(restores);

    let builder = &mut Builder::before(ir, entry.first_op(ir)?);
    let (pointer, bytes) = (llvm::pointer(builder), llvm::index(builder, 8));
    let list = stack_bytes(builder, bytes);
    let null = llvm::ZeroOp::build(builder, pointer);
    llvm::StoreOp::create(builder, null, list);
    for marker in markers {
        let poison = marker.operand(builder, 0).defining_op(builder)?;
        builder.erase_op(marker);
        builder.replace_op(poison, [list]);
    }

    let ty = llvm::FunctionType::new(builder, llvm::void(builder), &[pointer; 2], false);
    for restore in restores {
        let saved = restore.operand(builder, 0);
        if let Some(save) = saved.defined_by::<llvm::StackSaveOp>(builder) {
            let first = llvm::LoadOp::build(&mut Builder::before(builder, *save), pointer, list);
            llvm::call(
                &mut Builder::before(builder, restore),
                name,
                ty,
                &[list, first],
            );
        }
    }
    for exit in exits {
        let builder = &mut Builder::before(builder, exit);
        copy_results(builder, exit, UnrankedMemRefDescriptor::ty(builder, index));
        // Nothing may follow a tail call, which cannot use its caller's stack anyway.
        let previous = exit
            .previous(builder)
            .and_then(|it| it.cast::<llvm::CallOp>(builder));
        if let Some(call) = previous
            && call.tail_call_kind(builder) == llvm::TailCallKind::MustTail
        {
            builder.move_to(InsertPoint::Before(*call));
        }
        llvm::call(builder, name, ty, &[list, null]);
    }
    Some(())
}

/// A return that is not lowered yet will read its descriptors, so they move to the stack.
fn copy_results(builder: &mut Builder, exit: Op, lowered: Type) {
    let cast = |builder: &mut Builder, value: Value, ty: Type| {
        UnrealizedConversionCastOp::create(builder, &[ty], &[value]).result_at(builder, 0)
    };
    for (index, result) in Values::from(exit.operands(builder)).into_iter().enumerate() {
        let ty = result.ty(builder);
        if ty.is_memref(builder) && ty.rank(builder).is_none() {
            let old = UnrankedMemRefDescriptor(cast(builder, result, lowered));
            let (rank, source) = (old.rank(builder), old.address(builder));
            let bytes = UnrankedMemRefDescriptor::bytes_for(builder, rank);
            let copy = stack_bytes(builder, bytes);
            llvm::MemcpyOp::create(builder, copy, source, bytes, 0);
            let new = UnrankedMemRefDescriptor::new(builder, rank, copy).0;
            let new = cast(builder, new, ty);
            builder.set_operand(exit, index, new);
        }
    }
}
