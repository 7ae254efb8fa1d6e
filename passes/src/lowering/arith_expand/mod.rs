//! `arith-expand`: writes the arith ops that few targets have with those that all have.

use toy_ir::{Attr, Builder, Context, FloatKind, Ir, Op, Pattern, Result, Type, Value};
use toy_opdefs::arith;

use crate::{Conversion, Pass, PassRun};

toy_ir::include_td!("src/lowering/arith_expand/Expand.td", crates = [toy_opdefs]);

impl Pass for ArithExpand {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion = Conversion::<()>::partial();
            conversion.add_declared(
                patterns().filter(|pattern| self.include_bf16 || pattern.set() != "bf16"),
            );
            conversion
        });
        conversion.apply(ir, op)
    }
}

/// The expansions of the divisions that round up or down.
pub(super) fn divisions() -> impl Iterator<Item = Pattern> {
    patterns().filter(|pattern| pattern.set() == "division")
}

fn bits_type(ir: &Ir, floats: Value) -> Type {
    let ty = floats.ty(ir);
    let width = ty
        .element_or_self(ir)
        .bit_width(ir)
        .expect("a float has a width");
    ty.with_element_type(ir, Type::integer(ir, width))
}

/// Whether a scale of this type is, or can be narrowed to, a power of two.
fn is_scale(context: &Context, ty: Type) -> bool {
    let kind = ty.element_or_self(context).as_float(context);
    kind.is_some_and(|kind| kind == FloatKind::F8E8M0FNU || kind.width() >= 16)
}

fn scale(builder: &mut Builder, mut scale: Value, like: Value, flags: Option<Attr>) -> Value {
    let (ty, target) = (scale.ty(builder), like.ty(builder).element_or_self(builder));
    let exponents = ty.with_element_type(builder, Type::float(builder, FloatKind::F8E8M0FNU));
    if ty != exponents {
        let narrow = arith::TruncFOp::create(builder, exponents, scale);
        builder.set_attribute(*narrow, "fastmath", flags);
        scale = narrow.out(builder);
    }
    let wide = arith::ExtFOp::create(builder, ty.with_element_type(builder, target), scale);
    builder.set_attribute(*wide, "fastmath", flags);
    wide.out(builder)
}
