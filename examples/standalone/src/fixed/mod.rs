//! The `fixed` dialect.

use toy_ir::{Attr, Context, Fold, Folded, Ir, Type, VerifyParameters};
use toy_opdefs::arith::MulIOp;

toy_ir::include_td!("src/fixed/Fixed.td");

impl VerifyParameters for NumberType {
    fn verify(self, context: &Context) -> Result<(), String> {
        match self.fraction(context) {
            0..64 => Ok(()),
            bits => Err(format!("a fraction has at most 63 bits, not {bits}")),
        }
    }
}

impl Fold for AddOp {
    fn fold(self, ir: &mut Ir, constants: &[Option<Attr>]) -> Option<Folded> {
        let right = constants[1]?.as_i64(ir)?;
        if right == 0 {
            return Some(self.lhs(ir).into());
        }
        let sum = constants[0]?.as_i64(ir)?.wrapping_add(right);
        Some(Attr::integer(ir, Type::I64, sum).into())
    }
}

/// Another crate's op can have this crate's interface. The dialect's `initializer` attaches it.
impl CostedImpl for MulIOp {
    fn cycles(self, _: &Ir) -> u32 {
        3
    }
}
