//! The rules of `linalg.softmax` and of the steps of Winograd's convolution.

use toy_ir::interfaces::MemoryEffectOpInterfaceImpl;
use toy_ir::{DYNAMIC, Effect, EffectKind, Effects, Ir, Op, Result, Type, Verify};

use super::verify::verify_destinations;
use super::{
    SoftmaxOp, WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp,
    WinogradOutputTransformOp,
};
use crate::rules::check;
use crate::shaped::{may_be_equal, multiply, shape_of};

impl Verify for SoftmaxOp {
    fn verify(self, ir: &Ir) -> Result {
        verify_destinations(ir, *self, &[self.output(ir)])?;
        check!(
            ir,
            self,
            Type::compatible_shapes(ir, &self.operand_types(ir)),
            "incompatible output shape"
        );
        let rank = shape_of(ir, self.input(ir)).len() as i64;
        check!(
            ir,
            self,
            (0..rank).contains(&self.dimension(ir)),
            "incorrect dimension specified"
        );
        Ok(())
    }
}

impl MemoryEffectOpInterfaceImpl for SoftmaxOp {
    fn computed_effects(self, ir: &Ir) -> Option<Effects> {
        let all = [
            (EffectKind::Read, self.input(ir)),
            (EffectKind::Write, self.output(ir)),
        ]
        .into_iter();
        Some(
            all.filter(|it| it.1.ty(ir).is_memref(ir))
                .map(|(kind, it)| Effect::new(kind, Some(it)))
                .collect(),
        )
    }
}

/// The outputs of a tile, the size of the filter, and the inputs of a tile.
fn sizes(fmr: WinogradConv2DFmr) -> [i64; 3] {
    match fmr {
        WinogradConv2DFmr::F23 => [2, 3, 4],
        WinogradConv2DFmr::F43 => [4, 3, 6],
        WinogradConv2DFmr::F25 => [2, 5, 6],
    }
}

fn verify_output(ir: &Ir, op: Op, due: &[i64]) -> Result {
    let agrees = shape_of(ir, op.operand(ir, 1))
        .iter()
        .zip(due)
        .all(|(&found, &due)| may_be_equal(found, due));
    check!(ir, op, agrees, "the output shape is not expected");
    Ok(())
}

// A dimension of size 1 is not transformed.

impl Verify for WinogradFilterTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([_, filter, tile], shape) = (sizes(self.fmr(ir)), shape_of(ir, self.input(ir)));
        check!(
            ir,
            self,
            [1, filter].contains(&shape[1]),
            "expect filter height either equals to r or 1"
        );
        check!(
            ir,
            self,
            [1, filter].contains(&shape[2]),
            "expect filter width either equals to r or 1"
        );
        check!(
            ir,
            self,
            shape[1..3] != [1, 1],
            "expect either filter height or width equals to r"
        );
        let [height, width] = [shape[1], shape[2]].map(|size| if size == 1 { 1 } else { tile });
        verify_output(ir, *self, &[height, width, shape[3], shape[0]])
    }
}

impl Verify for WinogradInputTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([outputs, filter, tile], shape) = (sizes(self.fmr(ir)), shape_of(ir, self.input(ir)));
        let [(height, rows), (width, columns)] =
            [0, 1].map(
                |dim| match (shape_of(ir, self.output(ir))[dim], shape[dim + 1]) {
                    (1, size) => (1, size),
                    (_, DYNAMIC) => (tile, DYNAMIC),
                    (_, size) => (tile, (size - (filter - 1)) / outputs),
                },
            );
        verify_output(
            ir,
            *self,
            &[height, width, rows, columns, shape[0], shape[3]],
        )
    }
}

impl Verify for WinogradOutputTransformOp {
    fn verify(self, ir: &Ir) -> Result {
        let ([outputs, _, tile], shape) = (sizes(self.fmr(ir)), shape_of(ir, self.input(ir)));
        for (size, noun) in shape.iter().zip(["height", "width"]) {
            check!(
                ir,
                self,
                [1, tile, DYNAMIC].contains(size),
                "expect input {noun} equals to input tile size"
            );
        }
        let [height, width] = [0, 1].map(|dim| {
            multiply(
                shape[dim + 2],
                match shape[dim] {
                    size @ (1 | DYNAMIC) => size,
                    _ => outputs,
                },
            )
        });
        verify_output(ir, *self, &[shape[4], height, width, shape[5]])
    }
}
