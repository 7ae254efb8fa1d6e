//! Lowers the simple vector ops to the `llvm` dialect.

mod build;
mod memory;
mod moves;

use build::{add, create};
use toy_ir::{Builder, DeclaredOp, Result, Type, Value, Values};
use toy_opdefs::llvm;
use toy_opdefs::vector::{
    BitCastOp, CombiningKind, FMAOp, PrintOp, PrintPunctuation, ReductionOp, StepOp, VectorScaleOp,
};

use super::build::one;
use crate::Conversion;
use crate::lowering::elementwise::{self, fast_math, result_type};
use crate::lowering::llvm::{LlvmConverter, RuntimeFunction, State};

pub(super) fn populate(conversion: &mut Conversion<State>) {
    memory::populate(conversion);
    moves::populate(conversion);
    elementwise::add(conversion, |builder, converter, op: FMAOp| {
        let ty = result_type(builder, converter, *op)?;
        one(create(
            builder,
            llvm::FMAOp::op_kind(),
            ty,
            converter.operands(),
        ))
    });
    elementwise::add(conversion, |builder, converter, op: BitCastOp| {
        let ty = result_type(builder, converter, *op)?;
        one(llvm::BitcastOp::build(
            builder,
            ty,
            converter.adaptor(builder, op).source(),
        ))
    });
    add(conversion, |builder, _, _: VectorScaleOp| {
        one(llvm::VScale::build(builder, Type::I64))
    });
    add(conversion, |builder, converter, op: StepOp| {
        let ty = result_type(builder, converter, *op)?;
        one(llvm::StepVectorOp::build(builder, ty))
    });
    add(conversion, reduction);
    add(conversion, print);
}

fn reduction(
    builder: &mut Builder,
    converter: &mut LlvmConverter,
    op: ReductionOp,
) -> Result<Values> {
    let (ty, adaptor) = (
        result_type(builder, converter, *op)?,
        converter.adaptor(builder, op),
    );
    let (is_float, mut operands) = (ty.is_float(builder), Values::from_elem(adaptor.vector(), 1));
    let kind = match op.kind(builder) {
        CombiningKind::Add if is_float => llvm::VectorReduceFAdd::op_kind(),
        CombiningKind::Mul if is_float => llvm::VectorReduceFMul::op_kind(),
        _ if op.acc(builder).is_some() => {
            return Err(
                builder.error("LLVM has no such reduction with a start; run 'lower-vector' first")
            );
        }
        CombiningKind::Add => llvm::VectorReduceAdd::op_kind(),
        CombiningKind::Mul => llvm::VectorReduceMul::op_kind(),
        CombiningKind::Minui => llvm::VectorReduceUMin::op_kind(),
        CombiningKind::Minsi => llvm::VectorReduceSMin::op_kind(),
        CombiningKind::Maxui => llvm::VectorReduceUMax::op_kind(),
        CombiningKind::Maxsi => llvm::VectorReduceSMax::op_kind(),
        CombiningKind::And => llvm::VectorReduceAnd::op_kind(),
        CombiningKind::Or => llvm::VectorReduceOr::op_kind(),
        CombiningKind::Xor => llvm::VectorReduceXor::op_kind(),
        CombiningKind::Minnumf => llvm::VectorReduceFMin::op_kind(),
        CombiningKind::Maxnumf => llvm::VectorReduceFMax::op_kind(),
        CombiningKind::Minimumf => llvm::VectorReduceFMinimum::op_kind(),
        CombiningKind::Maximumf => llvm::VectorReduceFMaximum::op_kind(),
    };
    if kind.decl().operands.len() == 2 {
        let neutral = super::products::neutral(builder, op.kind(builder), op.vector(builder));
        operands.insert(
            0,
            adaptor
                .acc()
                .unwrap_or_else(|| llvm::ConstantOp::build(builder, ty, neutral)),
        );
    }
    let total = create(builder, kind, ty, &operands);
    if let Some((new, flags)) = total
        .defining_op(builder)
        .zip(op.attribute(builder, "fastmath"))
        .filter(|_| is_float)
    {
        let flags = fast_math(builder, flags);
        builder.set_attribute(new, "fastmathFlags", Some(flags));
    }
    one(total)
}

/// It calls the printers of MLIR's runtime library, which the JIT has too.
fn print(builder: &mut Builder, converter: &mut LlvmConverter, op: PrintOp) -> Result<Values> {
    let call = |builder: &mut Builder,
                converter: &mut LlvmConverter,
                name: &str,
                arguments: &[Value]|
     -> Result {
        let types = builder.types_of(arguments);
        RuntimeFunction::fixed(builder, name, &types, None)?.call(builder, converter, arguments);
        Ok(())
    };
    if let Some(text) = op
        .string_literal_attr(builder)
        .and_then(|it| it.as_bytes(builder))
        .map(<[u8]>::to_vec)
    {
        let text = converter.state.string(builder, "vector_print_str", &text)?;
        return call(builder, converter, "printString", &[text]).map(|()| Values::new());
    }
    if let Some((original, value)) = op
        .source(builder)
        .zip(converter.adaptor(builder, op).source())
    {
        let ty = original.ty(builder);
        let is_unsigned = ty == Type::INDEX || ty.is_unsigned_integer(builder);
        let (name, value) = match (
            ty.as_float(builder).map(|kind| kind.name()),
            ty.int_width(builder),
        ) {
            (Some("f32"), _) => ("printF32", value),
            (Some("f64"), _) => ("printF64", value),
            (Some("f16"), _) => (
                "printF16",
                llvm::BitcastOp::build(builder, Type::I16, value),
            ),
            (Some("bf16"), _) => (
                "printBF16",
                llvm::BitcastOp::build(builder, Type::I16, value),
            ),
            (_, Some(width @ ..=64)) => (
                if is_unsigned { "printU64" } else { "printI64" },
                match width {
                    64 => value,
                    _ if is_unsigned || width == 1 => {
                        llvm::ZExtOp::build(builder, Type::I64, value)
                    }
                    _ => llvm::SExtOp::build(builder, Type::I64, value),
                },
            ),
            _ => {
                return Err(builder.error(format_args!(
                    "the runtime cannot print a '{}'",
                    ty.display(builder)
                )));
            }
        };
        call(builder, converter, name, &[value])?;
    }
    let name = match op.punctuation(builder) {
        PrintPunctuation::NoPunctuation => return Ok(Values::new()),
        PrintPunctuation::Newline => "printNewline",
        PrintPunctuation::Comma => "printComma",
        PrintPunctuation::Open => "printOpen",
        PrintPunctuation::Close => "printClose",
    };
    call(builder, converter, name, &[]).map(|()| Values::new())
}
