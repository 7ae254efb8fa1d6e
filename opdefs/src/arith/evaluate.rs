//! Evaluating an element-wise op whose operands are constants. Poison in an operand is the result.

use toy_ir::{Attr, Element, Folded, Ir, Op};

use crate::ub;

/// Folds an op of one operand by applying `function` to each element.
pub(crate) fn unary<T: Element, R: Element>(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    function: impl FnMut(&T) -> Option<R>,
) -> Option<Folded> {
    let ty = op.result_at(ir, 0).ty(ir);
    poison(ir, constants)
        .or_else(|| constants[0]?.map_elements(ir, ty, function))
        .map(Folded::Constant)
}

/// Folds an op of two operands by applying `function` to each pair of elements.
pub(crate) fn binary<T: Element, R: Element>(
    ir: &Ir,
    op: Op,
    constants: &[Option<Attr>],
    function: impl FnMut(&T, &T) -> Option<R>,
) -> Option<Folded> {
    binary_result(ir, op, 0, constants, function)
}

/// As [`binary`], for the result with this index.
pub(crate) fn binary_result<T: Element, R: Element>(
    ir: &Ir,
    op: Op,
    index: usize,
    constants: &[Option<Attr>],
    function: impl FnMut(&T, &T) -> Option<R>,
) -> Option<Folded> {
    let ty = op.result_at(ir, index).ty(ir);
    poison(ir, constants)
        .or_else(|| constants[0]?.zip_elements(ir, constants[1]?, ty, function))
        .map(Folded::Constant)
}

fn poison(ir: &Ir, constants: &[Option<Attr>]) -> Option<Attr> {
    constants
        .iter()
        .flatten()
        .copied()
        .find(|&constant| ub::is_poison(ir, constant))
}
