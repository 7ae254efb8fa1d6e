//! How bytecode holds each of an op's properties.

use toy_decl::Encoding;

use crate::Record;
use crate::ods::leak;

/// The encoding of an argument of the class `Attr` or `Property`.
pub(super) fn encoding(attr: Record) -> Encoding {
    if !attr.is_a("Property") {
        return Encoding::Attribute;
    }
    if !attr.string("writeToMlirBytecode").is_empty() {
        return Encoding::Code;
    }
    let bits = attr.record("valueType").map(|ty| ty.integer("bitwidth"));
    let bits = bits.filter(|bits| (1..=64).contains(bits));
    let inner = attr.record("encoded").map(encoding);
    match (attr.string("encoding"), bits, inner) {
        (_, _, Some(Encoding::Code)) => Encoding::Code,
        ("flag", ..) => Encoding::Flag,
        ("bool", ..) => Encoding::Bool,
        ("string", ..) => Encoding::String,
        ("integer", Some(bits), _) => Encoding::Integer(bits as u8),
        ("same", _, Some(inner)) => inner,
        ("optional", _, Some(inner)) => Encoding::Optional(leak(inner)),
        ("array", _, Some(inner)) => Encoding::Array(leak(inner)),
        ("dense", _, Some(Encoding::Integer(bits))) => Encoding::DenseArray(bits),
        _ => Encoding::Code,
    }
}
