//! The `index` dialect: arithmetic that does not depend on how wide an index is.

mod ranges;

use toy_ir::Ir;
use toy_ir::interfaces::OpAsmOpInterfaceImpl;
use toy_ir::text::ValueNames;

toy_ir::include_td!("src/index/Dialect.td");

impl OpAsmOpInterfaceImpl for ConstantOp {
    fn name_results(self, ir: &Ir, names: &mut ValueNames) {
        names.set(self.result(ir), format_args!("idx{}", self.value(ir)));
    }
}

impl OpAsmOpInterfaceImpl for BoolConstantOp {
    fn name_results(self, ir: &Ir, names: &mut ValueNames) {
        names.set(self.result(ir), self.value(ir));
    }
}
