//! The hooks of the dialect that the tests use.

use toy_ir::interfaces::OpAsmOpInterfaceImpl;
use toy_ir::text::{CustomSyntax, Delimiter, OpParser, OpPrinter, RegionStyle, ValueNames};
use toy_ir::{Attr, Ir, OpState, OpView, Region, Result, Type};

toy_ir::include_td!("tests/op_text/Demo.td");

/// `demo.loop %i in [%a + 1, symbol(%b)] { ... } attr-dict`.
impl CustomSyntax for LoopOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        let counter = parser.argument()?.with_type(Type::INDEX);
        parser.expect("in")?;
        let (bounds, operands) = parser.affine_map_of_operands(Delimiter::Square)?;
        parser.resolve_all(&operands, Type::INDEX, state)?;
        state.set_attribute(context, "bounds", Attr::affine_map(context, bounds));
        let body = parser.region(&[counter])?;
        parser.ensure_terminator(body, state);
        state.regions.push(body);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut OpPrinter) {
        let ir = printer.ir();
        printer.write(" ");
        printer.argument(self.body(ir).entry(ir).unwrap().argument(ir, 0));
        printer.write(" in [");
        let bounds = self
            .op()
            .attribute(ir, "bounds")
            .unwrap()
            .as_affine_map(ir)
            .unwrap();
        printer.affine_map_of_operands(bounds, self.op().operands(ir));
        printer.write("] ");
        printer.region(
            self.body(ir),
            RegionStyle::DEFAULT
                .without_arguments()
                .with_terminator(false),
        );
        printer.attr_dict(self.op(), &["bounds"]);
    }
}

impl OpAsmOpInterfaceImpl for LoopOp {
    fn name_arguments(self, ir: &Ir, region: Region, names: &mut ValueNames) {
        names.set(region.entry(ir).unwrap().argument(ir, 0), "i");
    }
}

impl OpAsmOpInterfaceImpl for NamedOp {
    fn name_results(self, ir: &Ir, names: &mut ValueNames) {
        let label = self
            .op()
            .attribute(ir, "label")
            .unwrap()
            .as_str(ir)
            .unwrap();
        names.set(self.values(ir).next_back().unwrap(), label);
    }
}
