//! The syntax and the rules of globals, and of taking a symbol's address.

use toy_ir::interfaces::SymbolUserOpInterfaceImpl;
use toy_ir::text::{CustomSyntax, OpParser, OpPrinter, RegionStyle};
use toy_ir::{Attr, Ir, OpState, Result, Type, Verify, VerifyRegions};

use super::directives::print_unless;
use super::function::{parse_linkage, parse_unnamed_addr};
use super::types::is_value;
use super::verify::{self};
use super::{
    AddressOfOp, ArrayType, FuncOp, GlobalOp, Linkage, PointerType, ReturnOp, SymbolVisibility,
    UnnamedAddr,
};
use crate::rules::{plain_error, require};

impl CustomSyntax for GlobalOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        parse_linkage(parser, state);
        if parser.eat("thread_local") {
            state.set_attribute(context, "thread_local_", Attr::UNIT);
        }
        parse_unnamed_addr(parser, state);
        if parser.eat("constant") {
            state.set_attribute(context, "constant", Attr::UNIT);
        }
        state.set_attribute(context, "sym_name", parser.symbol_name()?);
        parser.expect("(")?;
        let value = if parser.at(")") {
            None
        } else {
            Some(parser.attribute()?)
        };
        parser.expect(")")?;
        if let Some(value) = value {
            state.set_attribute(context, "value", value);
        }
        parser.attr_dict(state)?;
        let (ty, initializer) = if parser.eat(":") {
            (parser.ty()?, parser.optional_region(&[])?)
        } else if let Some(text) = value.and_then(|value| value.as_bytes(context)) {
            (
                ArrayType::new(context, Type::I8, text.len() as u64).into(),
                None,
            )
        } else {
            let message = "type can only be omitted for string globals";
            return Err(parser.error_at(parser.name_location(), message));
        };
        state.set_attribute(context, "global_type", Attr::of_type(context, ty));
        state
            .regions
            .push(initializer.unwrap_or_else(|| parser.empty_region()));
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        write!(printer, " {}", self.linkage(ir));
        print_unless(printer, self.visibility(ir), SymbolVisibility::Default);
        if self.thread_local(ir) {
            printer.write(" thread_local");
        }
        print_unless(printer, self.unnamed_addr(ir), UnnamedAddr::None);
        printer.write(if self.constant(ir) { " constant " } else { " " });
        printer.symbol_name(self.sym_name_attr(ir));
        printer.write("(");
        if let Some(value) = self.value(ir) {
            printer.attribute(value);
        }
        printer.write(")");
        let written = [
            "sym_name",
            "global_type",
            "constant",
            "value",
            "linkage",
            "thread_local_",
            "visibility_",
            "unnamed_addr",
        ];
        printer.attr_dict(*self, &written);
        if self
            .value(ir)
            .is_some_and(|value| value.as_bytes(ir).is_some())
        {
            return;
        }
        printer.write(" : ");
        printer.ty(self.global_type(ir));
        if !self.initializer(ir).is_empty(ir) {
            printer.write(" ");
            printer.region(
                self.initializer(ir),
                RegionStyle::DEFAULT.without_arguments(),
            );
        }
    }
}

impl Verify for GlobalOp {
    fn verify(self, ir: &Ir) -> Result {
        let ty = self.global_type(ir);
        let message = "expects type to be a valid element type for an LLVM global";
        require(ir, *self, is_value(ir, ty), message)?;
        if let Some(text) = self.value(ir).and_then(|value| value.as_bytes(ir)) {
            let holds = ty == ArrayType::new(ir, Type::I8, text.len() as u64).into();
            let message =
                "requires an i8 array type of the length equal to that of the string attribute";
            require(ir, *self, holds, message)?;
        }
        let holds = self.linkage(ir) != Linkage::Appending || ArrayType::cast(ir, ty).is_some();
        require(
            ir,
            *self,
            holds,
            "expected array type for 'appending' linkage",
        )?;
        verify::alignment(ir, *self, self.alignment(ir))
    }
}

impl VerifyRegions for GlobalOp {
    fn verify_regions(self, ir: &Ir) -> Result {
        let Some(block) = self.initializer(ir).entry(ir) else {
            return Ok(());
        };
        let returned = block
            .last_op(ir)
            .and_then(|op| op.cast::<ReturnOp>(ir)?.arg(ir));
        let Some(found) = returned.map(|value| value.ty(ir)) else {
            return Err(self.error(ir, "initializer region cannot return void"));
        };
        let wanted = self.global_type(ir);
        require(
            ir,
            *self,
            found == wanted,
            format_args!(
                "initializer region type '{}' does not match global type '{}'",
                found.display(ir),
                wanted.display(ir)
            ),
        )?;
        let message = "initializer region cannot have arguments";
        require(ir, *self, block.arguments(ir).is_empty(), message)?;
        if let Some(op) = block.ops(ir).find(|op| !op.is_effect_free(ir)) {
            return Err(plain_error(
                ir,
                op,
                "ops with side effects not allowed in global initializers",
            ));
        }
        require(
            ir,
            *self,
            self.value(ir).is_none(),
            "cannot have both initializer value and region",
        )
    }
}

impl SymbolUserOpInterfaceImpl for AddressOfOp {
    fn verify_symbol_uses(self, ir: &Ir) -> Result {
        let symbol = self.resolve_symbol(ir, self.global_name_attr(ir));
        let Some(global) = symbol.and_then(|symbol| symbol.cast::<GlobalOp>(ir)) else {
            let is_function = symbol.is_some_and(|symbol| symbol.is::<FuncOp>(ir));
            let message = "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or \
                           'llvm.func' or 'llvm.mlir.ifunc'";
            return require(ir, *self, is_function, message);
        };
        let wanted = PointerType::new(ir, global.addr_space(ir) as u32);
        let message =
            "pointer address space must match address space of the referenced global or alias";
        require(ir, *self, self.res(ir).ty(ir) == wanted.into(), message)
    }
}
