//! The stages of `lower-to-emitc`, and what our dialects register for each.

use toy_ir::{Attr, Builder, Result};
use toy_opdefs::toy::PrintOp;
use toy_opdefs::{self as ops, arith, ub};

use super::{Style, buffers, func, memref, pattern_set, refusal, scf};
use crate::lowering::toy::{self, Printed};
use crate::lowering::{affine, complex, scf_to_cf};
use crate::{Converter, Legality, Registry};

/// The first stage of `lower-to-emitc`, for [`Registry::add_lowering`]: down to sequential loops.
/// What it leaves is canonicalized.
#[derive(Clone, Copy, Debug)]
pub struct Sequential;

/// The second stage: ops that C lacks become simpler ones, which nothing joins again.
#[derive(Clone, Copy, Debug)]
pub struct Expansions;

pub(super) fn register(registry: &mut Registry) {
    registry
        .add_lowering::<Sequential>(ops::toy::dialect(), &[], |conversion| {
            conversion
                .mark::<PrintOp>(Legality::Illegal)
                .add(|builder, _, op| print(builder, op));
        })
        .add_lowering::<Sequential>(ops::affine::dialect(), &[], affine::populate)
        .add_lowering::<Sequential>(ops::scf::dialect(), &[], scf_to_cf::populate_sequential)
        .add_lowering::<Sequential>(ops::complex::dialect(), &[], complex::populate_formulas)
        .add_lowering::<Expansions>(
            ops::complex::dialect(),
            &[ops::memref::dialect()],
            complex::split::populate,
        )
        .add_lowering::<Expansions>(arith::dialect(), &[], |conversion| {
            conversion
                .add_declared(super::arith::expansion_patterns().chain(pattern_set("simpler")));
        })
        .add_lowering::<Expansions>(ub::dialect(), &[], |conversion| _ = conversion.add(poison))
        .add_lowering::<Expansions>(ops::memref::dialect(), &[], |conversion| {
            _ = conversion.then(buffers::place)
        });
    let target = [ops::emitc::dialect()];
    registry
        .add_lowering(arith::dialect(), &target, |it| {
            super::arith::populate(it, Style::PROGRAM)
        })
        .add_lowering(ops::func::dialect(), &target, |it| {
            func::populate(it, Style::PROGRAM)
        })
        .add_lowering::<Style>(ops::math::dialect(), &target, |it| {
            _ = it.add_declared(pattern_set("c99"))
        })
        .add_lowering(ops::memref::dialect(), &target, |it| {
            memref::populate(it, Style::PROGRAM)
        })
        .add_lowering::<Style>(ops::vector::dialect(), &target, |it| {
            _ = it.add(super::print::lower_print)
        })
        .add_lowering(ops::scf::dialect(), &target, |it| {
            scf::populate(it, Style::PROGRAM)
        });
}

fn print(builder: &mut Builder, op: PrintOp) -> Result {
    toy::expand_print(builder, op, &mut |builder, piece| {
        match piece {
            Printed::Element(value) => super::print::printf(builder, "%f ", Some(value)),
            Printed::Newline => super::print::printf(builder, "\\n", None),
        }
        Ok(())
    })
}

/// Poison may be any number.
fn poison(builder: &mut Builder, _: &mut Converter<Expansions>, op: ub::PoisonOp) -> Result {
    let zero = Attr::zero(builder, op.result_at(builder, 0).ty(builder));
    let zero = zero.ok_or_else(|| refusal(builder, *op, "its type has no constants"))?;
    let zero = arith::constant(builder, zero);
    builder.replace_op(*op, [zero]);
    Ok(())
}
