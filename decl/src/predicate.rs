//! Constraints, as trees of tests on a type, an attribute, a value, a region or an op.

use crate::{Hook, Literal};

crate::descriptors! {
    /// A predicate and the words that describe what satisfies it.
    pub struct Constraint {
        /// What the verifier says was expected.
        pub summary: &'static str,
        /// The test.
        pub predicate: Predicate,
    }

    /// A test on a subject. A test made for another kind of subject is false, except that a test
    /// for types looks at the type of a value.
    pub enum Predicate {
        /// Always holds.
        True,
        /// All of these hold.
        All(&'static [Predicate]),
        /// One of these holds.
        Any(&'static [Predicate]),
        /// This does not hold.
        Not(&'static Predicate),
        /// The subject is a type of this class.
        Type(TypeClass),
        /// The subject is an attribute of this class.
        Attr(AttrClass),
        /// The subject is exactly this type or attribute.
        Equals(Literal),
        /// The subject is the dialect type, dialect attribute or op with this full name.
        Named(&'static str),
        /// The subject is a type, attribute or op of this dialect.
        OfDialect(&'static str),
        /// The subject is a dialect type, dialect attribute or op with this trait or interface.
        HasTrait(&'static str),
        /// The subject has this measure, and it lies between the two bounds, both included.
        InRange(Measure, i64, i64),
        /// The subject is an integer attribute with no bit set outside this mask.
        WithinMask(u64),
        /// The subject is an integer attribute that is a power of two.
        PowerOfTwo,
        /// The subject is an integer or a float attribute that is exactly this number. Zero is positive.
        IsNumber(i64),
        /// The subject has this part, and the part satisfies the predicate.
        Part(Part, &'static Predicate),
        /// Rust code. If it cannot run, the whole predicate is taken as undecided.
        Code(Hook),
    }

    /// A family of builtin types.
    #[derive(PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum TypeClass {
        Integer,
        SignlessInteger,
        SignedInteger,
        UnsignedInteger,
        Index,
        Float,
        Complex,
        Tuple,
        Function,
        None,
        Opaque,
        Vector,
        ScalableVector,
        RankedTensor,
        UnrankedTensor,
        MemRef,
        UnrankedMemRef,
        /// A ranked memref whose layout has strides.
        StridedMemRef,
        /// A ranked memref with the row-major layout.
        IdentityMemRef,
        /// A vector, tensor or memref.
        Shaped,
        /// A ranked shaped type with no dynamic dimension.
        StaticShape,
    }

    /// A family of builtin attributes.
    #[derive(PartialEq, Eq)]
    #[allow(missing_docs)]
    pub enum AttrClass {
        Unit,
        Bool,
        Integer,
        Float,
        String,
        Type,
        Array,
        Dictionary,
        SymbolRef,
        FlatSymbolRef,
        DenseArray,
        DenseElements,
        /// Dense, sparse or resource elements.
        Elements,
        SparseElements,
        DenseResourceElements,
        Opaque,
        AffineMap,
        IntegerSet,
        StridedLayout,
        Location,
        /// Any attribute that has a type.
        Typed,
    }

    /// A number that can be read off a subject.
    #[derive(PartialEq, Eq)]
    pub enum Measure {
        /// The bit width of an integer or float type.
        Width,
        /// The rank of a ranked shaped type.
        Rank,
        /// The number of elements of a statically shaped type.
        ElementCount,
        /// The value of an integer attribute, which is signed unless its type is unsigned.
        Value,
        /// The bits of an integer attribute, read as a signed number whatever its type.
        SignedValue,
        /// The length of an array, dense array, dictionary, string or tuple, or a region's number
        /// of blocks.
        Length,
        /// The number of uses of a value, or of all the results of an op.
        Uses,
    }

    /// A way from a subject to something within it.
    #[derive(PartialEq, Eq)]
    pub enum Part {
        /// The element type of a shaped or complex type, or of a dense array.
        ElementType,
        /// The sizes of a ranked shaped type, as a dense array.
        Shape,
        /// The type of a value or of a typed attribute.
        TypeOf,
        /// The type that a type attribute holds.
        HeldType,
        /// The number that every element of a constant is. The subject is its attribute or its value.
        Splat,
        /// Every element of an array, dense array or tuple.
        Each,
        /// One element of an array, dense array or tuple. The last is number -1.
        Nth(i32),
        /// A parameter of a dialect type or attribute.
        Parameter(u32),
        /// Each operand or result in one of the op's groups, or one of its properties, if present.
        Entity(crate::Entity),
    }
}

impl Predicate {
    /// The class of builtin attributes that holds everything that satisfies the predicate.
    pub fn attr_class(&self) -> Option<AttrClass> {
        match *self {
            Self::Attr(class) => Some(class),
            // An interface: a class of builtin attributes, and whatever declares it.
            Self::Any(&[Self::Attr(class @ AttrClass::Typed), Self::HasTrait(_)]) => Some(class),
            Self::All(parts) => parts.iter().find_map(Self::attr_class),
            _ => None,
        }
    }
}
