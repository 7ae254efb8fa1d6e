//! Keeps inlining from growing the stack. A callee gives its stack buffers back when it returns;
//! once it is inlined, they last until its caller does.

use rustc_hash::FxHashMap;
use toy_ir::interfaces::CallableOpInterface;
use toy_ir::{Ir, Op, OpFlag};

use crate::analysis::Repetition;

/// The most bytes of stack buffers that one function takes in from its callees.
const MAX_BYTES: u64 = 64 << 10;

#[derive(Default)]
pub(super) struct StackBudget {
    /// The most bytes that each callee allocates, if it allocates at all.
    needs: FxHashMap<Op, Option<u64>>,
    taken: FxHashMap<Op, u64>,
}

impl StackBudget {
    /// Whether `caller` has room for the buffers of `callee`, at a call that may run many times or not.
    pub(super) fn has_room(
        &mut self,
        ir: &Ir,
        caller: Op,
        callee: CallableOpInterface,
        may_repeat: bool,
    ) -> bool {
        let need = *self
            .needs
            .entry(*callee)
            .or_insert_with(|| need(ir, callee));
        let taken = self.taken.get(&caller).copied().unwrap_or(0);
        need.is_none_or(|bytes| !may_repeat && bytes <= MAX_BYTES - taken)
    }

    /// Whether `callee` was found to take stack memory.
    pub(super) fn is_charged(&self, callee: Op) -> bool {
        self.needs.get(&callee).is_some_and(Option::is_some)
    }

    /// Notes that `callee`, for which there is room, is inlined into `caller`.
    pub(super) fn take(&mut self, caller: Op, callee: Op) {
        if let Some(bytes) = self.needs[&callee] {
            *self.taken.entry(caller).or_default() += bytes;
        }
        self.needs.remove(&caller);
    }
}

fn need(ir: &Ir, callee: CallableOpInterface) -> Option<u64> {
    let mut repetition = Repetition::default();
    let bytes = |op: Op| {
        if repetition.may_repeat(ir, op) {
            u64::MAX
        } else if op.has(ir, OpFlag::AllocatesOnStack) {
            size_of(ir, op).unwrap_or(u64::MAX)
        } else {
            0
        }
    };
    callee
        .callable_region(ir)?
        .ops_sharing_stack(ir)
        .filter(|op| op.may_take_stack(ir))
        .map(bytes)
        .reduce(u64::saturating_add)
}

/// About how many bytes the buffer has, if its type tells.
fn size_of(ir: &Ir, alloca: Op) -> Option<u64> {
    let ty = alloca.results(ir).next()?.ty(ir);
    let ty = Some(ty).filter(|ty| ty.is_memref(ir) && ty.has_identity_layout(ir))?;
    let element = ty.element_type(ir)?;
    let count = (ty.element_count(ir)?).checked_mul(element.element_count(ir).unwrap_or(1))?;
    let bits = element.element_or_self(ir).bit_width(ir).unwrap_or(64);
    u64::try_from(count)
        .ok()?
        .checked_mul(bits.div_ceil(8).into())
}
