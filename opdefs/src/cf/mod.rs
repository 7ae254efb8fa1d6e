//! The `cf` dialect: branches between the blocks of a region.

mod canonicalize;
mod shortcut;
mod switch;

pub(crate) use canonicalize::{assume, users_among};
use switch::SWITCH_OP_CASES;
pub use switch::Target;
use toy_ir::{Diagnostic, Ir, Result, Verify};

toy_ir::include_td!("src/cf/Dialect.td");

impl Verify for CondBranchOp {
    fn verify(self, ir: &Ir) -> Result {
        let message = match self.branch_weights(ir).unwrap_or_default() {
            [0, 0] => "branch weights cannot all be zero".to_owned(),
            [] | [_, _] => return Ok(()),
            weights => format!(
                "expects number of branch weights to match number of successors: {} vs 2",
                weights.len()
            ),
        };
        Err(Diagnostic::error(self.location(ir), message))
    }
}
