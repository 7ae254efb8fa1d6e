//! Calls, and the entries and returns of functions.

use cranelift_codegen::ir::{self as clif, AbiParam, InstBuilder, types};
use cranelift_module::{DataId, FuncId, Linkage};
use toy_ir::{Block, Op, Result, Type};
use toy_opdefs::llvm::{self, CallOp, FuncOp, ReturnOp, TailCallKind, ZeroOp};

use super::values::{Leaves, Registers};
use super::{Leaf, Translator};
use crate::native::abi::{Abi, Passing, Place, Placement, Prototype, x86_64};
use crate::native::layout::Scalar;
use crate::native::program::{Body, symbol_name};
use crate::native::{attributes, support};

impl Translator<'_, '_> {
    /// Starts the first block, and returns the machine function's parameters.
    pub(super) fn start(&mut self) -> Registers {
        let block = self.builder.create_block();
        self.builder.append_block_params_for_function_params(block);
        self.builder.switch_to_block(block);
        Registers::from_slice(self.builder.block_params(block))
    }

    pub(super) fn enter_function(&mut self, entry: Block) -> Result {
        let parameters = self.start();
        let Body::Function(function) = self.body else {
            return Ok(());
        };
        let (prototype, placement) = &*self.program.entrance(function)?;
        if let Some(watch) = self.program.settings.watch
            && self.program.is_address_taken(function)
        {
            // This may be the first of the program's code that the thread runs.
            let watch = self.immediate(types::I64, watch as u128);
            self.call_native(support::ENTER_CALLBACK, &[watch], None);
        }
        let mut words = self.gather(placement, &parameters).into_iter();
        if placement.results.is_none() {
            self.result_address = words.next().map(|address| self.computed(address));
        }
        let mut leaves = Registers::new();
        for parameter in &prototype.parameters {
            self.join(parameter, &mut words, &mut leaves);
        }
        self.bind(entry.arguments(self.ir), &leaves)
    }

    pub(super) fn leave_function(&mut self) -> Result {
        self.release_stack();
        let mut returned = Registers::new();
        match (self.op.operands(self.ir), self.result_address, self.body) {
            (&[result], Some(address), _) => {
                let address = self.materialize(address, types::I64);
                self.store_value(result, address)?;
            }
            (&[result], None, Body::Function(function)) => {
                let (prototype, placement) = &*self.program.entrance(function)?;
                let mut words = Registers::new();
                self.split(result, &prototype.result, &mut words)?;
                // The last to be pushed is on top of the x87 stack.
                let places = placement.results.as_deref().unwrap_or_default();
                for (&(place, ty), word) in places.iter().zip(words).rev() {
                    if place == Place::X87 {
                        let push = self.program.stub(self.op, x86_64::x87_push(ty))?;
                        self.call_simple(push, &[word], None);
                    } else {
                        returned.insert(0, word);
                    }
                }
            }
            ([], _, Body::Function(function)) if self.program.returns_status(function) => {
                returned.push(self.immediate(types::I64, 0));
            }
            _ => {}
        }
        self.ins().return_(&returned);
        Ok(())
    }

    /// Frees what the function has allocated on the second stack.
    fn release_stack(&mut self) {
        if let Some(mark) = self.stack_mark {
            let mark = self.materialize(mark, types::I64);
            self.call_native(support::STACK_RESTORE, &[mark], None);
        }
    }

    pub(super) fn call(&mut self, op: CallOp) -> Result {
        let ir = self.ir;
        attributes::check_call(ir, op)?;
        let (target, callee) = match op.address(ir) {
            Some(pointer) => (self.leaf(pointer), None),
            None => {
                let symbol = self.program.symbol(*op, op.callee_attr(ir))?;
                let address = self.program.address(*op, symbol)?;
                (address, symbol.cast::<FuncOp>(ir))
            }
        };
        let abi = callee.map_or(self.program.abi, |callee| self.program.abi_of(callee));
        let is_tail_call = self.is_tail_call(op, abi)?;
        let mut stated = attributes::call_prototype(self.program, op, callee, abi)?;
        if let Some(callee) = callee.filter(|callee| !callee.is_external(ir)) {
            let (prototype, placement) = &*self.program.entrance(callee)?;
            self.check_agreement(&stated, prototype)?;
            return if is_tail_call {
                self.tail_call(op, target, prototype, placement)
            } else {
                self.placed_call(op, target, prototype, placement)
            };
        }
        let name = callee.map_or("", |callee| symbol_name(ir, *callee));
        if self.prints_double(op, name)? {
            let arguments = self.registers(op.operands(ir))?;
            let length = self.compute(support::PRINTF_DOUBLE, &arguments, types::I32);
            return self.define_computed(&[length]);
        }
        if name == "puts" && self.reports_assertion(op) {
            let message = self.registers(op.operands(ir))?;
            self.call_native(support::NOTE_ASSERTION, &message, None);
            return Ok(());
        }
        // As in MLIR's runner library, these take the bits of the float.
        if let ("printF16" | "printBF16", [only]) = (name, &mut *stated.parameters)
            && only.layout.size == 2
            && !only.layout.has_vector
        {
            only.layout = self.value_layout(Type::I16)?;
        }
        let placement = self.program.place(*op, abi, &stated)?;
        self.placed_call(op, target, &stated, &placement)
    }

    /// Whether the call is one that [`support::PRINTF_DOUBLE`] makes more quickly.
    fn prints_double(&mut self, op: CallOp, name: &str) -> Result<bool> {
        let ir = self.ir;
        let (inputs, results) = (op.operand_types(ir), op.result_types(ir));
        Ok(name == "printf"
            && self.program.settings.quick_printf
            && matches!((&*inputs, &*results), ([_, Type::F64], [Type::I32]))
            && !inputs[0].is_vector(ir)
            && self.scalar(op.operand(ir, 0))? == Scalar::POINTER)
    }

    /// Whether this call of `puts` is followed as in a lowered `cf.assert`: by a flush of all streams, and `abort`.
    fn reports_assertion(&self, op: CallOp) -> bool {
        let ir = self.ir;
        let calls = |next: Op, name: &str| {
            let callee = next
                .cast::<CallOp>(ir)
                .map(|call| self.program.symbol(next, call.callee_attr(ir)));
            callee.is_some_and(|callee| callee.is_ok_and(|callee| symbol_name(ir, callee) == name))
        };
        let mut rest =
            std::iter::successors(op.next(ir), |op| op.next(ir)).filter(|op| !op.is::<ZeroOp>(ir));
        self.program.settings.notes_assertions
            && op.operand_types(ir)[..] == [llvm::pointer(ir)]
            && op.results(ir).all(|result| !result.is_used(ir))
            && ["fflush", "abort"]
                .iter()
                .all(|name| rest.next().is_some_and(|next| calls(next, name)))
    }

    /// Whether the call must take the place of its caller's frame. It is an error if it cannot.
    fn is_tail_call(&self, op: CallOp, abi: Abi) -> Result<bool> {
        let ir = self.ir;
        if !attributes::guarantees_tail_call(ir, op) {
            return Ok(false);
        }
        let returns_it = |next: Op| {
            (next.cast::<ReturnOp>(ir)).is_some_and(|next| next.arg(ir) == op.result(ir))
        };
        if !op.next(ir).is_some_and(returns_it) {
            if op.tail_call_kind(ir) == TailCallKind::MustTail {
                return Err(op.error(ir, "is 'musttail', so the next op must return its result"));
            }
            return Ok(false);
        }
        match self.body {
            Body::Function(caller) if [self.program.abi_of(caller), abi] == [Abi::Private; 2] => {
                Ok(true)
            }
            _ => Err(op.error(
                ir,
                "must be a tail call, which the native back end supports only between functions of the module \
                 whose addresses are not taken, and that only the module calls",
            )),
        }
    }

    fn tail_call(
        &mut self,
        op: CallOp,
        target: Leaf,
        prototype: &Prototype,
        placement: &Placement,
    ) -> Result {
        if prototype
            .parameters
            .iter()
            .any(|it| it.passing == Passing::Indirect)
        {
            let what = "a vector argument of more than 64 registers in a tail call";
            return Err(attributes::refuse(self.ir, *op, what));
        }
        let arguments = self.arguments(op, self.result_address, prototype, placement)?;
        self.release_stack();
        let signature = self.signature_reference(placement.signature.clone());
        let address = self.materialize(target, types::I64);
        self.ins()
            .return_call_indirect(signature, address, &arguments);
        // The return that follows goes into a block that nothing reaches.
        let rest = self.builder.create_block();
        self.builder.switch_to_block(rest);
        op.result(self.ir).map_or(Ok(()), |_| self.blank())
    }

    fn placed_call(
        &mut self,
        op: CallOp,
        mut target: Leaf,
        prototype: &Prototype,
        placement: &Placement,
    ) -> Result {
        let slot = self.result_slot(prototype, placement);
        let mut arguments = self.arguments(op, slot, prototype, placement)?;
        if let (Some(offset), Some(last)) = (placement.callee_offset, arguments.last_mut()) {
            *last = self.materialize(target, types::I64);
            target = self.program.stub(*op, x86_64::variadic_jump(offset))?;
        }
        let call = self.call_leaf(target, placement.signature.clone(), &arguments);
        if op.result(self.ir).is_none() {
            return Ok(());
        }
        let leaves = self.received(call, slot, prototype, placement)?;
        self.define(leaves)
    }

    /// A place for the result of a call, if that is not returned in registers.
    pub(super) fn result_slot(
        &mut self,
        prototype: &Prototype,
        placement: &Placement,
    ) -> Option<Leaf> {
        let layout = &prototype.result.layout;
        (placement.results.is_none())
            .then(|| Leaf::Slot(self.stack_slot(layout.size as u32, layout.alignment.min(16))))
    }

    /// The result of a call that has just been emitted.
    pub(super) fn received(
        &mut self,
        call: clif::Inst,
        slot: Option<Leaf>,
        prototype: &Prototype,
        placement: &Placement,
    ) -> Result<Leaves> {
        if let Some(slot) = slot {
            let address = self.materialize(slot, types::I64);
            return Ok(self.load_value(&prototype.result.layout, address));
        }
        let mut words = Registers::from_slice(self.builder.inst_results(call));
        for (index, &(place, ty)) in placement.results.iter().flatten().enumerate() {
            if place == Place::X87 {
                let pop = self.program.stub(self.op, x86_64::x87_pop(ty))?;
                let popped = self.call_simple(pop, &[], Some(ty));
                words.insert(index, self.builder.inst_results(popped)[0]);
            }
        }
        let (mut registers, mut leaves) = (Registers::new(), Leaves::new());
        self.join(&prototype.result, &mut words.into_iter(), &mut registers);
        for register in registers {
            self.unpack(register, &mut leaves);
        }
        Ok(leaves)
    }

    /// The values for the placement's signature. Arguments that the prototype lacks are left out.
    fn arguments(
        &mut self,
        op: CallOp,
        result_address: Option<Leaf>,
        prototype: &Prototype,
        placement: &Placement,
    ) -> Result<Registers> {
        let mut words = Registers::new();
        words.extend(result_address.map(|address| self.materialize(address, types::I64)));
        for (&value, parameter) in op.arguments(self.ir).iter().zip(&prototype.parameters) {
            self.split(value, parameter, &mut words)?;
        }
        Ok(self.arrange(placement, &words))
    }

    /// Refuses a call that would pass a copy to a function that expects an address.
    fn check_agreement(&self, stated: &Prototype, defined: &Prototype) -> Result {
        let mut pairs = stated.parameters.iter().zip(&defined.parameters);
        if pairs.any(|(stated, defined)| {
            matches!(stated.passing, Passing::ByValue { .. })
                && !matches!(defined.passing, Passing::ByValue { .. })
        }) {
            let message = "has an 'llvm.byval' argument that its callee does not have";
            return Err(self.op.error(self.ir, message));
        }
        Ok(())
    }

    pub(super) fn call_leaf(
        &mut self,
        target: Leaf,
        signature: clif::Signature,
        arguments: &[clif::Value],
    ) -> clif::Inst {
        if let Leaf::Function(id) = target
            && self
                .program
                .linker
                .code()
                .declarations()
                .get_function_decl(id)
                .signature
                == signature
        {
            let function = self.function_reference(id);
            return self.ins().call(function, arguments);
        }
        let signature = self.signature_reference(signature);
        let address = self.materialize(target, types::I64);
        self.ins().call_indirect(signature, address, arguments)
    }

    /// Calls a function of [`support`], which takes the types of `arguments`.
    pub(super) fn call_native(
        &mut self,
        function: &str,
        arguments: &[clif::Value],
        result: Option<clif::Type>,
    ) -> clif::Inst {
        let target = self.program.linker.library_function(function);
        self.call_simple(target.expect("each linker provides it"), arguments, result)
    }

    /// Calls a function whose arguments all fit in registers, where Cranelift's rules are C's.
    pub(super) fn call_simple(
        &mut self,
        target: Leaf,
        arguments: &[clif::Value],
        result: Option<clif::Type>,
    ) -> clif::Inst {
        let mut signature = self.program.linker.code().make_signature();
        let parameters = arguments
            .iter()
            .map(|&value| AbiParam::new(self.type_of(value)));
        signature.params.extend(parameters);
        signature.returns.extend(result.map(AbiParam::new));
        self.call_leaf(target, signature, arguments)
    }

    /// The result of a function of [`support`].
    pub(super) fn compute(
        &mut self,
        function: &str,
        arguments: &[clif::Value],
        result: clif::Type,
    ) -> clif::Value {
        let call = self.call_native(function, arguments, Some(result));
        self.builder.inst_results(call)[0]
    }

    fn signature_reference(&mut self, signature: clif::Signature) -> clif::SigRef {
        *(self.signatures.entry(signature))
            .or_insert_with_key(|signature| self.builder.import_signature(signature.clone()))
    }

    pub(super) fn function_reference(&mut self, id: FuncId) -> clif::FuncRef {
        *self.functions.entry(id).or_insert_with(|| {
            let code = self.program.linker.code();
            let function = code.declare_func_in_func(id, self.builder.func);
            // Two pieces of the JIT's memory can be further apart than a short call reaches, and in a
            // shared library another definition may take the place of an exported one.
            let is_local = code.declarations().get_function_decl(id).linkage == Linkage::Local;
            self.builder.func.dfg.ext_funcs[function].colocated =
                is_local && self.program.settings.is_object;
            function
        })
    }

    pub(super) fn data_reference(&mut self, id: DataId) -> clif::GlobalValue {
        *self.data.entry(id).or_insert_with(|| {
            let code = self.program.linker.code();
            let symbol = code.declare_data_in_func(id, self.builder.func);
            if let clif::GlobalValueData::Symbol { colocated, .. } =
                &mut self.builder.func.global_values[symbol]
            {
                *colocated = code.declarations().get_data_decl(id).linkage == Linkage::Local;
            }
            symbol
        })
    }
}
