//! The ops through which `mem2reg` carries variables, and from which `remove-dead-values` takes values.

use toy_ir::dataflow::{PromotableRegionOpInterface, PromotableRegionOpInterfaceImpl};
use toy_ir::{Builder, Context, Op};

use super::{ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp, YieldOp};

macro_rules! carry_values {
    ($($op:ident),*) => {
        $(impl PromotableRegionOpInterfaceImpl for $op {
            fn build_terminator(self, builder: &mut Builder) -> Op {
                *YieldOp::create(builder, &[])
            }
        })*

        pub(super) fn attach(context: &mut Context) {
            $(context.attach::<PromotableRegionOpInterface, $op>();)*
        }
    };
}

carry_values!(ExecuteRegionOp, ForOp, IfOp, IndexSwitchOp, WhileOp);
