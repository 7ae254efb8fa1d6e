//! Signatures, calls and returns, in the host's C convention.
//!
//! As in LLVM, an aggregate argument is passed as its scalars. A result that does not fit two
//! registers is stored through a hidden first argument, as C returns a large structure.

use cranelift_codegen::ir::{
    self as clif, AbiParam, ArgumentExtension, ArgumentPurpose, InstBuilder, types,
};
use cranelift_module::{FuncId, Module};
use toy_ir::{Attr, Block, Op, Result, Type};
use toy_opdefs::llvm::{CallOp, FuncOp};

use super::values::{Registers, value_layout};
use super::{Leaf, Translator};
use crate::jit::layout::{Layout, Scalar};
use crate::jit::program::{Program, symbol_name};
use crate::jit::runtime::{self, Libraries};

/// The signature of a function, without any variadic arguments.
pub(in crate::jit) fn function_signature(
    program: &mut Program,
    function: FuncOp,
) -> Result<clif::Signature> {
    let ir = program.ir;
    let ty = function.signature(ir);
    let attributes = function.attribute(ir, "arg_attrs");
    signature(
        program,
        *function,
        &ty.inputs(ir),
        Some(ty.result(ir)),
        attributes,
    )
}

fn signature(
    program: &mut Program,
    user: Op,
    inputs: &[Type],
    result: Option<Type>,
    input_attributes: Option<Attr>,
) -> Result<clif::Signature> {
    let ir = program.ir;
    let mut signature = program.code.make_signature();
    if let Some(result) = result {
        let layout = value_layout(program, user, result)?;
        if is_returned_in_memory(&layout) {
            signature
                .params
                .push(AbiParam::special(types::I64, ArgumentPurpose::StructReturn));
        } else {
            layout.for_each_leaf(0, &mut |_, scalar| {
                signature.returns.push(AbiParam::new(scalar.register()));
            });
        }
    }
    let attributes = input_attributes
        .and_then(|list| list.as_array(ir))
        .unwrap_or_default();
    for (index, &input) in inputs.iter().enumerate() {
        let has = |name| {
            attributes
                .get(index)
                .is_some_and(|attr| attr.entry(ir, name).is_some())
        };
        if has("llvm.byval") {
            return Err(user.error(
                ir,
                "has an 'llvm.byval' argument, which the JIT does not support",
            ));
        }
        let is_signed = has("llvm.signext");
        value_layout(program, user, input)?.for_each_leaf(0, &mut |_, scalar| {
            let mut parameter = AbiParam::new(scalar.register());
            parameter.extension = match scalar {
                Scalar::Integer(8 | 16) if is_signed => ArgumentExtension::Sext,
                Scalar::Integer(..=16) => ArgumentExtension::Uext,
                _ => ArgumentExtension::None,
            };
            signature.params.push(parameter);
        });
    }
    Ok(signature)
}

fn is_returned_in_memory(layout: &Layout) -> bool {
    layout.leaf_count > 2 || layout.size > 16
}

impl Translator<'_, '_> {
    pub(super) fn enter_function(&mut self, entry: Block) -> Result {
        let block = self.builder.create_block();
        self.builder.append_block_params_for_function_params(block);
        self.builder.switch_to_block(block);
        let mut parameters = self.builder.block_params(block).to_vec();
        if self
            .builder
            .func
            .signature
            .uses_special_param(ArgumentPurpose::StructReturn)
        {
            self.result_address = Some(self.computed(parameters.remove(0)));
        }
        self.bind(entry.arguments(self.ir), &parameters)
    }

    pub(super) fn leave_function(&mut self) -> Result {
        let results = self.op.operands(self.ir);
        if let Some(mark) = self.stack_mark {
            let mark = self.materialize(mark, types::I64);
            self.call_native(runtime::stack_restore as _, &[mark], None);
        }
        let mut registers = Registers::new();
        if let (Some(address), &[result]) = (self.result_address, results) {
            let address = self.materialize(address, types::I64);
            self.store_value(result, address)?;
        } else {
            registers = self.registers(results)?;
        }
        self.ins().return_(&registers);
        Ok(())
    }

    pub(super) fn call(&mut self, op: CallOp) -> Result {
        let ir = self.ir;
        let mut operands = op.arguments(ir);
        let mut attributes = op.attribute(ir, "arg_attrs");
        let mut variadic = op.var_callee_type(ir).map(|_| op.signature(ir));
        let target = if let Some(pointer) = op.address(ir) {
            self.leaf(pointer)
        } else {
            let symbol = self.program.symbol(*op, op.callee_attr(ir))?;
            if let Some(callee) = symbol.cast::<FuncOp>(ir) {
                attributes = callee.attribute(ir, "arg_attrs");
                if !callee.is_external(ir) {
                    // No op can read variadic arguments.
                    operands = &operands[..callee.signature(ir).inputs(ir).len()];
                    variadic = None;
                } else if self.call_external(op, symbol_name(ir, symbol))? {
                    return Ok(());
                }
            }
            self.program.address(*op, symbol)?
        };

        let result = op.result_types(ir).first().copied();
        let mut signature = signature(
            self.program,
            *op,
            &ir.types_of(operands),
            result,
            attributes,
        )?;
        let mut arguments = self.registers(operands)?;
        let layout = result.map(|ty| self.value_layout(ty)).transpose()?;
        let slot = layout
            .as_ref()
            .filter(|layout| is_returned_in_memory(layout));
        let slot = slot.map(|layout| self.stack_slot(layout.size as u32, layout.alignment));
        if let Some(slot) = slot {
            arguments.insert(0, self.materialize(Leaf::Slot(slot), types::I64));
        }
        if let Some(ty) = variadic {
            let fixed = self.registers(&operands[..ty.inputs(ir).len()])?.len();
            self.place_variadic(
                &mut signature,
                &mut arguments,
                fixed + usize::from(slot.is_some()),
            );
        }

        let call = self.call_leaf(target, signature, &arguments);
        let Some(layout) = layout else {
            return Ok(());
        };
        let mut results = Registers::from_slice(self.builder.inst_results(call));
        if let Some(slot) = slot {
            let address = self.materialize(Leaf::Slot(slot), types::I64);
            results = self.load_value(&layout, address);
        } else {
            let mut results = results.iter_mut();
            layout.for_each_leaf(0, &mut |_, scalar| {
                if let (Some(result), Scalar::Integer(width)) = (results.next(), scalar) {
                    *result = self.wrap(*result, width);
                }
            });
        }
        self.define_computed(&results)
    }

    /// Checks the call of a library's function, and says whether a quicker stand-in was called.
    fn call_external(&mut self, op: CallOp, name: &str) -> Result<bool> {
        let ir = self.ir;
        let (inputs, results) = (op.operand_types(ir), op.result_types(ir));
        let mut has_half = false;
        for &ty in inputs.iter().chain(&results) {
            self.value_layout(ty)?
                .for_each_leaf(0, &mut |_, scalar| has_half |= scalar.is_half());
        }
        if has_half && !Libraries::is_helper(name) {
            return Err(op.error(
                ir,
                "shares a 16-bit float with a library, which the JIT does not support",
            ));
        }
        let prints_double = matches!((&*inputs, &*results), ([_, Type::F64], [Type::I32]))
            && self.scalar(op.operand(ir, 0))? == Scalar::POINTER
            && self.program.libraries.is_printf(name);
        if prints_double {
            let arguments = self.registers(op.operands(ir))?;
            let length = self.compute(runtime::printf_double as _, &arguments, types::I32);
            self.define_computed(&[length])?;
        }
        Ok(prints_double)
    }

    /// Moves the arguments after the `fixed` ones to where a variadic function looks for them.
    /// Only Apple's ARM convention has a place of its own: a word of the stack for each.
    fn place_variadic(
        &mut self,
        signature: &mut clif::Signature,
        arguments: &mut Registers,
        fixed: usize,
    ) {
        const INTEGER_REGISTERS: usize = 8;
        if !cfg!(all(target_vendor = "apple", target_arch = "aarch64")) {
            return;
        }
        let variadic: Registers = arguments.drain(fixed..).collect();
        signature.params.truncate(fixed);
        let takes_register = |parameter: &&AbiParam| {
            parameter.value_type.is_int() && parameter.purpose == ArgumentPurpose::Normal
        };
        for _ in signature.params.iter().filter(takes_register).count()..INTEGER_REGISTERS {
            arguments.push(self.immediate(types::I64, 0));
        }
        for value in variadic {
            let bits = self.reinterpret(value, self.type_of(value).as_int());
            arguments.push(self.resize(bits, types::I64));
        }
        signature
            .params
            .resize(arguments.len(), AbiParam::new(types::I64));
    }

    fn call_leaf(
        &mut self,
        target: Leaf,
        signature: clif::Signature,
        arguments: &[clif::Value],
    ) -> clif::Inst {
        if let Leaf::Function(id) = target
            && self
                .program
                .code
                .declarations()
                .get_function_decl(id)
                .signature
                == signature
        {
            let function = self.function_reference(id);
            return self.ins().call(function, arguments);
        }
        let signature = *(self.signatures.entry(signature))
            .or_insert_with_key(|signature| self.builder.import_signature(signature.clone()));
        let address = self.materialize(target, types::I64);
        self.ins().call_indirect(signature, address, arguments)
    }

    /// Calls a C function of this process, which takes the types of `arguments`.
    pub(super) fn call_native(
        &mut self,
        function: *const (),
        arguments: &[clif::Value],
        result: Option<clif::Type>,
    ) -> clif::Inst {
        let mut signature = self.program.code.make_signature();
        let parameters = arguments
            .iter()
            .map(|&value| AbiParam::new(self.type_of(value)));
        signature.params.extend(parameters);
        signature.returns.extend(result.map(AbiParam::new));
        self.call_leaf(Leaf::address(function as usize), signature, arguments)
    }

    /// The result of a C function of this process.
    pub(super) fn compute(
        &mut self,
        function: *const (),
        arguments: &[clif::Value],
        result: clif::Type,
    ) -> clif::Value {
        let call = self.call_native(function, arguments, Some(result));
        self.builder.inst_results(call)[0]
    }

    pub(super) fn function_reference(&mut self, id: FuncId) -> clif::FuncRef {
        *self.functions.entry(id).or_insert_with(|| {
            let function = self
                .program
                .code
                .declare_func_in_func(id, self.builder.func);
            // Two pieces of the JIT's memory can be further apart than a short call reaches.
            self.builder.func.dfg.ext_funcs[function].colocated = false;
            function
        })
    }
}
