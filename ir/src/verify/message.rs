//! Messages from declarations, which may quote parts of the op.

use crate::decl::ValueDecl;
use crate::{Ir, Op, Type};

/// `message` with each `${name}` replaced: an operand or a result by its types, an attribute by its
/// value, and `symbol` by the type given. Any other stays as it is.
#[cold]
pub(crate) fn fill_in(ir: &Ir, op: Op, message: &str, symbol: Option<Type>) -> String {
    let mut pieces = message.split("${");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let filled = piece.split_once('}').and_then(|(name, rest)| {
            let symbol = symbol
                .filter(|_| name == "symbol")
                .map(|ty| ty.display(ir).to_string());
            Some(symbol.or_else(|| describe(ir, op, name))? + rest)
        });
        text += &filled.unwrap_or_else(|| format!("${{{piece}"));
    }
    text
}

fn describe(ir: &Ir, op: Op, name: &str) -> Option<String> {
    let decl = op.kind(ir).decl();
    let group = |groups: &[ValueDecl]| groups.iter().position(|group| group.name == name);
    let types = if let Some(group) = group(decl.operands) {
        ir.types_of(op.operand_group(ir, group))
    } else if let Some(group) = group(decl.results) {
        op.result_group(ir, group)
            .map(|result| result.ty(ir))
            .collect()
    } else {
        let Some(attr) = op.property_or_default(ir, decl.property_index(name)?) else {
            return Some("none".to_owned());
        };
        let plain = crate::generated::as_str(ir, attr).map(str::to_owned);
        let plain = plain.or_else(|| {
            Some(
                attr.as_i64(ir)
                    .filter(|_| attr.as_bool(ir).is_none())?
                    .to_string(),
            )
        });
        return Some(plain.unwrap_or_else(|| attr.display(ir).to_string()));
    };
    let types: Vec<_> = types.iter().map(|ty| ty.display(ir).to_string()).collect();
    Some(types.join(", "))
}
