//! `memref-expand`.

use toy_ir::OpFoldResult::{self, Dynamic, Static};
use toy_ir::{Builder, DYNAMIC, Ir, Op, Result, Shape, Type, Value};
use toy_opdefs::arith;
use toy_opdefs::memref::{LoadOp, ReshapeOp};
use toy_opdefs::shaped::Extents;

use super::MemRefExpand;
use super::expand::reinterpret_as;
use crate::lowering::strided::Strided;
use crate::{Conversion, Pass, PassRun};

impl Pass for MemRefExpand {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion = Conversion::<()>::partial();
            conversion.add(|builder, _, op| expand(builder, op));
            conversion
        });
        conversion.apply(ir, op)
    }
}

fn expand(builder: &mut Builder, op: ReshapeOp) -> Result {
    let ty = op.result_at(builder, 0).ty(builder);
    let Some((shape, (known, _))) = ty.shape(builder).zip(ty.strides_and_offset(builder)) else {
        return Ok(());
    };
    let (shape, list) = (Shape::from(shape), op.shape(builder));
    let (mut sizes, mut strides, mut stride) = (Extents::new(), Extents::new(), Static(1));
    for (dimension, &size) in shape.iter().enumerate().rev() {
        let (factor, is_known) = match size {
            DYNAMIC => (read_size(builder, list, dimension), false),
            _ => (arith::index(builder, size), true),
        };
        sizes.push(if is_known {
            Static(size)
        } else {
            Dynamic(factor)
        });
        strides.push(stride);
        stride = match known[..dimension].last() {
            None => break,
            Some(&DYNAMIC) => {
                let stride = value(builder, stride);
                Dynamic(arith::MulIOp::build(builder, stride, factor))
            }
            Some(&next) => Static(next),
        };
    }
    sizes.reverse();
    strides.reverse();
    let layout = Strided {
        offset: Static(0),
        sizes,
        strides,
    };
    let source = op.source(builder);
    reinterpret_as(builder, *op, source, &layout);
    Ok(())
}

fn read_size(builder: &mut Builder, list: Value, dimension: usize) -> Value {
    let position = arith::index(builder, dimension as i64);
    let size = LoadOp::build(builder, list, &[position]);
    if size.ty(builder) == Type::INDEX {
        size
    } else {
        arith::IndexCastOp::build(builder, Type::INDEX, size)
    }
}

fn value(builder: &mut Builder, number: OpFoldResult) -> Value {
    match number {
        Static(number) => arith::index(builder, number),
        Dynamic(value) => value,
    }
}
