//! The numbers and the orders that the format fixes.

use crate::FloatKind;
use crate::decl::{Encoding, OpDecl};
use crate::text::MAX_NESTING;

pub(crate) const MAGIC: &[u8] = b"ML\xEFR";
/// What fills the space before aligned data.
pub(super) const PADDING: u8 = 0xCB;
/// How deeply an attribute, a type or a location may nest. Some that text can spell have two levels
/// for each pair of brackets.
pub(super) const MAX_ENTRY_DEPTH: usize = 3 * MAX_NESTING;
/// How deeply regions may nest, with the module that text leaves out.
pub(super) const MAX_REGION_DEPTH: usize = MAX_NESTING + 1;

/// The versions of the format, by what each brought.
pub(super) mod version {
    pub(crate) const DIALECT_VERSIONS: u64 = 1;
    pub(crate) const REGION_SECTIONS: u64 = 2;
    pub(crate) const USE_ORDERS: u64 = 3;
    pub(crate) const OPTIONAL_LOCATIONS: u64 = 4;
    pub(crate) const PROPERTIES: u64 = 5;
    pub(crate) const SEGMENT_SIZES: u64 = 6;
    pub(crate) const LATEST: u64 = SEGMENT_SIZES;
}

/// Declares constants of one type in a module of their own, so that they can be patterns.
macro_rules! codes {
    ($($(#[$doc:meta])+ $group:ident: $ty:ty { $($name:ident = $code:literal,)* })*) => {$(
        $(#[$doc])+
        pub(super) mod $group {
            $(pub(crate) const $name: $ty = $code;)*
        }
    )*};
}

codes! {
    /// The first byte of a section.
    section: u8 {
        STRINGS = 0, DIALECTS = 1, ENTRIES = 2, ENTRY_SIZES = 3, OPS = 4, RESOURCES = 5,
        RESOURCE_SIZES = 6, PROPERTIES = 8, COUNT = 9, IS_ALIGNED = 0x80,
    }
    /// The bits that say which parts an op has.
    part: u8 {
        ATTRIBUTES = 1, RESULTS = 2, OPERANDS = 4, SUCCESSORS = 8, REGIONS = 16, USE_ORDERS = 32,
        PROPERTIES = 64,
    }
    /// What a resource is.
    resource: u8 { BLOB = 0, BOOL = 1, STRING = 2, }
    /// The first number of a builtin attribute or location.
    attr: u64 {
        ARRAY = 0, DICTIONARY = 1, STRING = 2, TYPED_STRING = 3, FLAT_SYMBOL_REF = 4, SYMBOL_REF = 5,
        TYPE = 6, UNIT = 7, INTEGER = 8, FLOAT = 9, CALL_SITE = 10, FILE_POSITION = 11, FUSED = 12,
        FUSED_WITH_METADATA = 13, NAME = 14, UNKNOWN = 15, DENSE_RESOURCE = 16, DENSE_ARRAY = 17,
        DENSE = 18, DENSE_STRINGS = 19, SPARSE = 20, DISTINCT = 21, FILE_RANGE = 22,
    }
    /// The first number of a builtin type.
    ty: u64 {
        INTEGER = 0, INDEX = 1, FUNCTION = 2, FIRST_FLOAT = 3, LAST_FLOAT = 8, COMPLEX = 9,
        MEMREF = 10, MEMREF_IN_SPACE = 11, NONE = 12, TENSOR = 13, ENCODED_TENSOR = 14, TUPLE = 15,
        UNRANKED_MEMREF = 16, UNRANKED_MEMREF_IN_SPACE = 17, UNRANKED_TENSOR = 18, VECTOR = 19,
        SCALABLE_VECTOR = 20,
    }
}

/// The float types from [`ty::FIRST_FLOAT`] on. The others are text.
pub(super) const FLOATS: [FloatKind; 6] = [
    FloatKind::BF16,
    FloatKind::F16,
    FloatKind::F32,
    FloatKind::F64,
    FloatKind::F80,
    FloatKind::F128,
];

/// The index and the encoding of each of an op's properties, in the order of the file: attributes by
/// name, and then the rest as they are declared.
pub(super) fn property_layout(decl: &OpDecl, version: u64) -> Vec<(usize, Encoding)> {
    let encodings = decl
        .properties
        .iter()
        .map(|property| match property.encoding {
            Encoding::SegmentSizes if version < version::SEGMENT_SIZES => Encoding::Attribute,
            encoding => encoding,
        });
    let mut layout: Vec<_> = encodings.enumerate().collect();
    layout.sort_by_key(|&(index, encoding)| match encoding {
        Encoding::Attribute => (false, decl.properties[index].name),
        _ => (true, ""),
    });
    layout
}
