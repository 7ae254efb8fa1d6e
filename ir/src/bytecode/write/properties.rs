//! An op's properties, encoded as its declaration says.

use super::Tables;
use super::buffer::Buffer;
use crate::decl::{Encoding, Presence};
use crate::{Attr, Context, Ir, Op, OpFlag, Result};

/// Appends the properties of `op`, in the order of `layout`.
pub(super) fn encode<'a>(
    ir: &'a Ir,
    op: Op,
    layout: &[(usize, Encoding)],
    tables: &mut Tables<'a>,
    out: &mut Buffer,
) -> Result {
    if op.has(ir, OpFlag::Unregistered) {
        op.property(ir, 0)
            .into_iter()
            .for_each(|all| out.count(tables.attr(all)));
        return Ok(());
    }
    for &(index, encoding) in layout {
        let (declared, value) = (
            &op.kind(ir).decl().properties[index],
            op.property(ir, index),
        );
        let written = match (encoding, declared.presence) {
            (Encoding::Attribute, Presence::Required) => {
                value.map(|value| out.count(tables.attr(value)))
            }
            (Encoding::Attribute, _) => {
                out.flagged(value.map_or(0, |value| tables.attr(value)), value.is_some());
                continue;
            }
            _ => in_place(ir, value, encoding, tables, out),
        };
        written.ok_or_else(|| {
            let reason = match encoding {
                Encoding::Code => "only C++ knows its encoding",
                _ => "it is absent or of another kind",
            };
            op.error(
                ir,
                format_args!("cannot write '{}' as bytecode: {reason}", declared.name),
            )
        })?;
    }
    Ok(())
}

fn in_place<'a>(
    context: &'a Context,
    value: Option<Attr>,
    encoding: Encoding,
    tables: &mut Tables<'a>,
    out: &mut Buffer,
) -> Option<()> {
    match encoding {
        Encoding::Flag => out.byte(value.is_some().into()),
        Encoding::Bool => out.byte(value?.as_bool(context)?.into()),
        Encoding::Integer(_) => out.number(value?.as_int(context)?.to_u64()?),
        Encoding::String => out.count(tables.string(value?.as_bytes(context)?)),
        Encoding::Optional(inner) => {
            out.byte(value.is_some().into());
            if value.is_some() {
                in_place(context, value, *inner, tables, out)?;
            }
        }
        Encoding::Array(inner) => {
            let elements = value?.as_array(context)?;
            out.count(elements.len());
            for &element in elements {
                in_place(context, Some(element), *inner, tables, out)?;
            }
        }
        Encoding::DenseArray(_) => {
            let elements = value?.as_dense_array(context)?.ints(context);
            out.count(elements.len());
            for element in elements {
                out.number(element.to_u64()?);
            }
        }
        Encoding::SegmentSizes => {
            let sizes = value?.as_i32_array(context)?;
            out.flagged(sizes.len(), false);
            sizes
                .iter()
                .for_each(|&size| out.number(size.cast_unsigned().into()));
        }
        Encoding::Attribute | Encoding::Code => return None,
    }
    Some(())
}
