//! The syntax and the rules of `llvm.call`.

use smallvec::SmallVec;
use toy_ir::interfaces::SymbolUserOpInterfaceImpl;
use toy_ir::text::{CustomSyntax, Delimiter, OpParser, OpPrinter};
use toy_ir::{Attr, Ir, OpState, Result, Value, Verify};

use super::directives::{optional_case, parse_bundles, print_bundles, print_unless};
use super::function::{parse_convention, sole_result};
use super::verify::{self};
use super::{
    CConv, CallOp, FuncOp, FunctionType, PointerType, TailCallKind, TailCallKindAttr, void,
};
use crate::rules::require;

impl CallOp {
    /// The address of the function, if it is not called by name.
    pub fn address(self, ir: &Ir) -> Option<Value> {
        let first = self.callee_operands(ir).first().copied();
        first.filter(|_| self.callee_attr(ir).is_none())
    }

    /// The values that the function receives.
    pub fn arguments(self, ir: &Ir) -> &[Value] {
        &self.callee_operands(ir)[self.address(ir).iter().len()..]
    }

    /// The type of the function, as the call sees it.
    pub fn signature(self, ir: &Ir) -> FunctionType {
        let stated = self
            .var_callee_type(ir)
            .and_then(|ty| FunctionType::cast(ir, ty));
        stated.unwrap_or_else(|| {
            let result = self
                .result(ir)
                .map_or_else(|| void(ir), |value| value.ty(ir));
            FunctionType::new(ir, result, &ir.types_of(self.arguments(ir)), false)
        })
    }

    /// The arguments and the result suit a function of type `ty`.
    fn verify_against(self, ir: &Ir, ty: FunctionType) -> Result {
        let (inputs, arguments) = (ty.inputs(ir), self.arguments(ir));
        let (found, wanted) = (arguments.len(), inputs.len());
        let (holds, callee) = if ty.is_variadic(ir) {
            (found >= wanted, "varargs callee (expecting at least")
        } else {
            (found == wanted, "callee (expecting")
        };
        require(
            ir,
            *self,
            holds,
            format_args!("incorrect number of operands ({found}) for {callee}: {wanted})"),
        )?;
        for (index, (argument, &wanted)) in arguments.iter().zip(&inputs).enumerate() {
            let found = argument.ty(ir);
            require(
                ir,
                *self,
                found == wanted,
                format_args!(
                    "operand type mismatch for operand {index}: '{}' != '{}'",
                    found.display(ir),
                    wanted.display(ir)
                ),
            )?;
        }
        match (self.result(ir).map(|value| value.ty(ir)), ty.returned(ir)) {
            (None, None) => Ok(()),
            (None, Some(_)) => Err(self.error(ir, "expected function call to produce a value")),
            (Some(_), None) => Err(self.error(
                ir,
                "calling function with void result must not produce values",
            )),
            (Some(found), Some(wanted)) => require(
                ir,
                *self,
                found == wanted,
                format_args!(
                    "result type mismatch: '{}' != '{}'",
                    found.display(ir),
                    wanted.display(ir)
                ),
            ),
        }
    }
}

impl Verify for CallOp {
    fn verify(self, ir: &Ir) -> Result {
        if self.callee_attr(ir).is_none() {
            let Some(ty) = self.address(ir).map(|address| address.ty(ir)) else {
                let message = "must have either a `callee` attribute or at least an operand";
                return Err(self.error(ir, message));
            };
            require(
                ir,
                *self,
                PointerType::cast(ir, ty).is_some(),
                format_args!(
                    "indirect call expects a pointer as callee: '{}'",
                    ty.display(ir)
                ),
            )?;
        }
        if self.var_callee_type(ir).is_some() {
            let ty = self.signature(ir);
            let message = "expected var_callee_type to be a variadic function type";
            require(ir, *self, ty.is_variadic(ir), message)?;
            self.verify_against(ir, ty)?;
        }
        verify::bundles(
            ir,
            *self,
            self.op_bundle_operands(ir).len(),
            self.op_bundle_tags(ir),
        )
    }
}

impl SymbolUserOpInterfaceImpl for CallOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let (Some(reference), Some(name)) = (self.callee_attr(ir), self.callee(ir)) else {
            return Ok(());
        };
        let Some(symbol) = self.resolve_symbol(ir, reference) else {
            let message = format_args!("'{name}' does not reference a symbol in the current scope");
            return Err(self.error(ir, message));
        };
        let Some(function) = symbol.cast::<FuncOp>(ir) else {
            let message =
                format_args!("'{name}' does not reference a valid LLVM function or IFunc");
            return Err(self.error(ir, message));
        };
        let ty = function.signature(ir);
        let holds = !ty.is_variadic(ir) || self.var_callee_type(ir).is_some();
        require(
            ir,
            *self,
            holds,
            "missing var_callee_type attribute for vararg call",
        )?;
        self.verify_against(ir, ty)
    }
}

impl CustomSyntax for CallOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        parse_convention(parser, state);
        if let Some(kind) = optional_case(parser, TailCallKind::from_keyword) {
            let kind = TailCallKindAttr::new(context, kind);
            state.set_attribute(context, "TailCallKind", kind.into());
        }
        let address = parser.optional_operand()?;
        if address.is_none() {
            let callee = Attr::symbol_ref(context, parser.symbol_name()?);
            state.set_attribute(context, "callee", callee);
        }
        let arguments = parser.operand_list(Delimiter::Paren)?;
        if parser.eat("vararg") {
            parser.expect("(")?;
            state.set_attribute(
                context,
                "var_callee_type",
                Attr::of_type(context, parser.ty()?),
            );
            parser.expect(")")?;
        }
        let (bundles, tags) = parse_bundles(parser)?;
        parser.attr_dict(state)?;
        parser.expect(":")?;
        if let Some(address) = address {
            let ty = parser.ty()?;
            parser.resolve_all(&[address], ty, state)?;
            parser.expect(",")?;
        }
        let location = parser.location();
        let signature = parser.signature()?;
        state
            .result_types
            .extend(sole_result(parser, location, &signature.results)?);
        signature.store_attributes(context, state);
        parser.resolve_each(&arguments, &signature.inputs(), location, state)?;

        let count = state.operands.len();
        let mut sizes = SmallVec::<[i32; 4]>::new();
        for (operands, types) in &bundles {
            parser.resolve_each(operands, types, location, state)?;
            sizes.push(operands.len() as i32);
        }
        let groups = Attr::i32_array(context, &[count as i32, sizes.iter().sum()]);
        state.set_attribute(context, "operandSegmentSizes", groups);
        state.set_attribute(context, "op_bundle_sizes", Attr::i32_array(context, &sizes));
        if let Some(tags) = tags {
            state.set_attribute(context, "op_bundle_tags", tags);
        }
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        print_unless(printer, self.c_conv(ir), CConv::C);
        print_unless(printer, self.tail_call_kind(ir), TailCallKind::None);
        printer.write(" ");
        match self.callee_attr(ir) {
            Some(callee) => printer.attribute(callee),
            None => printer.values(self.address(ir).as_slice()),
        }
        printer.write("(");
        printer.values(self.arguments(ir));
        printer.write(")");
        if let Some(ty) = self.var_callee_type(ir) {
            printer.write(" vararg(");
            printer.ty(ty);
            printer.write(")");
        }
        if !self.op_bundle_operands(ir).is_empty() {
            printer.write(" ");
            let bundles = self.op_bundle_operands(ir).into_iter();
            print_bundles(printer, bundles, self.op_bundle_tags(ir));
        }
        let mut written = SmallVec::<[&str; 10]>::from_slice(&[
            "callee",
            "CConv",
            "TailCallKind",
            "var_callee_type",
            "operandSegmentSizes",
            "op_bundle_sizes",
            "op_bundle_tags",
            "arg_attrs",
            "res_attrs",
        ]);
        if self.fastmath_flags(ir).is_empty() {
            written.push("fastmathFlags");
        }
        printer.attr_dict(*self, &written);
        printer.write(" : ");
        if let Some(address) = self.address(ir) {
            printer.ty(address.ty(ir));
            printer.write(", ");
        }
        let results = self.result_types(ir);
        printer.signature(*self, &ir.types_of(self.arguments(ir)), &results);
        if results.is_empty() {
            printer.write(" -> ()");
        }
    }
}
