//! What MLIR's runtime library prints, as calls of `printf`.

use toy_ir::interfaces::CallOpInterface;
use toy_ir::{Builder, Ir, Op, OpFoldResult, Result, Type, Value, Values};
use toy_opdefs::emitc::{CallOpaqueOp, CastOp, LiteralOp, OpaqueType, PointerType};
use toy_opdefs::vector::{PrintOp, PrintPunctuation};
use toy_opdefs::{arith, memref, scf};

use super::{CConverter, refusal};

/// Calls `printf` with a format, which is the text of a C string, and perhaps a value.
pub(super) fn printf(builder: &mut Builder, format: &str, value: Option<Value>) {
    let text = *PointerType::new(builder, *OpaqueType::new(builder, "const char"));
    let format = LiteralOp::build(builder, text, &format!("\"{format}\""));
    CallOpaqueOp::create(
        builder,
        &[],
        "printf",
        &[format].into_iter().chain(value).collect::<Values>(),
    );
}

pub(super) fn lower_print(
    builder: &mut Builder,
    converter: &mut CConverter,
    op: PrintOp,
) -> Result {
    let ending = match op.punctuation(builder) {
        PrintPunctuation::NoPunctuation => "",
        PrintPunctuation::Newline => "\\n",
        PrintPunctuation::Comma => ", ",
        PrintPunctuation::Open => "( ",
        PrintPunctuation::Close => " )",
    };
    let (format, value) = if let Some(text) = op
        .string_literal_attr(builder)
        .and_then(|it| it.as_bytes(builder))
    {
        let escape = |&byte: &u8| match byte {
            b'%' => "%%".to_owned(),
            b'\n' => "\\n".to_owned(),
            b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        (
            text.iter()
                .take_while(|&&byte| byte != 0)
                .map(escape)
                .collect(),
            None,
        )
    } else if let Some((original, value)) = op
        .source(builder)
        .zip(converter.adaptor(builder, op).source())
    {
        let (format, ty) = match original.ty(builder) {
            ty if ty.is_float(builder) => ("%g", Type::F64),
            ty if ty == Type::INDEX || ty.is_unsigned_integer(builder) => {
                ("%llu", *OpaqueType::new(builder, "unsigned long long"))
            }
            ty if ty.is_integer(builder) => ("%lld", *OpaqueType::new(builder, "long long")),
            _ => return Err(refusal(builder, *op, "C has no vectors")),
        };
        (
            format!("{format}{ending}"),
            Some(CastOp::build(builder, ty, value)),
        )
    } else {
        (ending.to_owned(), None)
    };
    if !format.is_empty() {
        printf(builder, &format, value);
    }
    builder.erase_op(*op);
    Ok(())
}

/// Puts loops that print in the place of each call of `printMemrefF32` or its kin on a memref of a static shape.
pub(super) fn expand_memref_printers(ir: &mut Ir, module: Op) {
    let printed = |op: Op| {
        let callee = op
            .cast::<CallOpInterface>(ir)?
            .resolve(ir)
            .filter(|it| it.callable_region(ir).is_none())?;
        let (&[unranked], true) = (
            op.operands(ir),
            callee
                .symbol_name(ir)?
                .as_str(ir)?
                .starts_with("printMemref"),
        ) else {
            return None;
        };
        let casts = std::iter::successors(Some(unranked), |it| {
            Some(it.defined_by::<memref::CastOp>(ir)?.source(ir))
        });
        let is_plain =
            |ty: Type| ty.has_static_shape(ir) && ty.element_or_self(ir).as_complex(ir).is_none();
        Some((
            op,
            casts
                .into_iter()
                .find(|it| is_plain(it.ty(ir)))
                .filter(|_| op.results(ir).is_empty())?,
        ))
    };
    for (call, buffer) in Vec::from_iter(module.walk(ir).filter_map(printed)) {
        print_memref(&mut Builder::before(ir, call), buffer);
        ir.erase_op(call);
    }
}

fn text(builder: &mut Builder, text: &str) {
    PrintOp::create(builder, None).with_string_literal(builder, text);
}

fn number(builder: &mut Builder, value: Value) {
    PrintOp::create(builder, Some(value))
        .with_punctuation(builder, PrintPunctuation::NoPunctuation);
}

fn print_memref(builder: &mut Builder, buffer: Value) {
    let shape = toy_opdefs::shaped::shape_of(builder, buffer).to_vec();
    let (strides, offset) = buffer
        .ty(builder)
        .strides_and_offset(builder)
        .unwrap_or_default();
    let known: Vec<i64> = [offset]
        .into_iter()
        .chain(shape.iter().copied())
        .chain(strides)
        .collect();
    let parts = known
        .contains(&toy_ir::DYNAMIC)
        .then(|| memref::ExtractStridedMetadataOp::create(builder, buffer));
    text(builder, "Unranked Memref base@ = ");
    let address = memref::ExtractAlignedPointerAsIndexOp::build(builder, buffer);
    number(builder, address);
    let mut line = format!(" rank = {} offset = ", shape.len());
    for (index, &known) in known.iter().enumerate() {
        line += match index {
            0 => "",
            1 => " sizes = [",
            _ if index == shape.len() + 1 => "] strides = [",
            _ => ", ",
        };
        match parts.filter(|_| known == toy_ir::DYNAMIC) {
            Some(parts) => {
                text(builder, &std::mem::take(&mut line));
                number(builder, parts.result_at(builder, index + 1));
            }
            None => line += &known.to_string(),
        }
    }
    text(
        builder,
        &(line
            + if shape.is_empty() {
                " sizes = [] strides = [] data = \n["
            } else {
                "] data = \n"
            }),
    );
    print_elements(builder, buffer, &shape, &[]);
    text(builder, if shape.is_empty() { "]\n" } else { "\n" });
}

fn print_elements(builder: &mut Builder, buffer: Value, shape: &[i64], outer: &[Value]) {
    let Some(&size) = shape.get(outer.len()) else {
        let element = memref::LoadOp::build(builder, buffer, outer);
        return number(builder, element);
    };
    text(builder, "[");
    scf::build_loop_nest(builder, &[OpFoldResult::Static(size)], |builder, index| {
        let zero = arith::index(builder, 0);
        let is_later = arith::CmpIOp::build(builder, arith::CmpIPredicate::Ne, index[0], zero);
        let gap = format!(
            ", {}{}",
            if outer.len() + 1 < shape.len() {
                "\n"
            } else {
                ""
            },
            " ".repeat(outer.len() + 1)
        );
        scf::build_if(builder, is_later, |builder| text(builder, &gap));
        print_elements(builder, buffer, shape, &[outer, index].concat());
    });
    text(builder, "]");
}
