//! Types: handles to interned [`TypeKind`]s. Two types are equal exactly if their handles are.

mod layout;
mod query;
mod shaped;
pub(crate) mod validity;

use std::num::NonZeroU32;

use smallvec::SmallVec;

use crate::context::constant_handles;
use crate::{Attr, Context, FloatKind, Nesting, Parametric};

/// A type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(NonZeroU32);

/// A short list of types.
pub type Types = SmallVec<[Type; 4]>;

/// The sizes of a shaped type's dimensions. An unknown size is [`DYNAMIC`].
pub type Shape = SmallVec<[i64; 4]>;

/// A size, stride or offset that is known only at run time, written `?`.
pub const DYNAMIC: i64 = i64::MIN;

/// What a type is made of.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TypeKind {
    /// `i32`, `si8`, `ui1`.
    Integer { width: u32, signedness: Signedness },
    /// `index`.
    Index,
    /// `f32`, `bf16`, `f8E5M2`.
    Float(FloatKind),
    /// `none`.
    None,
    /// `complex<f32>`.
    Complex(Type),
    /// `tuple<i32, f32>`.
    Tuple(Types),
    /// `(i32) -> f32`.
    Function { inputs: Types, results: Types },
    /// `vector<4x[8]xf32>`, with a flag for each dimension that says whether it is scalable.
    Vector {
        shape: Shape,
        scalable: SmallVec<[bool; 8]>,
        element: Type,
    },
    /// `tensor<2x?xf32>`.
    Tensor {
        shape: Shape,
        element: Type,
        encoding: Option<Attr>,
    },
    /// `tensor<*xf32>`.
    UnrankedTensor(Type),
    /// `memref<2x?xf32>`. The identity layout and the default memory space are `None`.
    MemRef {
        shape: Shape,
        element: Type,
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    /// `memref<*xf32>`.
    UnrankedMemRef { element: Type, space: Option<Attr> },
    /// A type that a dialect declares.
    Dialect(Parametric),
    /// A type of a dialect that is not registered, kept as text.
    Opaque { dialect: Box<str>, text: Box<[u8]> },
}

/// Whether an integer type has a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: the ops decide.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

const fn signless(width: u32) -> TypeKind {
    TypeKind::Integer {
        width,
        signedness: Signedness::Signless,
    }
}

constant_handles!(Type {
    /// `i1`.
    I1 = signless(1);
    /// `i8`.
    I8 = signless(8);
    /// `i16`.
    I16 = signless(16);
    /// `i32`.
    I32 = signless(32);
    /// `i64`.
    I64 = signless(64);
    /// `index`.
    INDEX = TypeKind::Index;
    /// `f16`.
    F16 = TypeKind::Float(FloatKind::F16);
    /// `bf16`.
    BF16 = TypeKind::Float(FloatKind::BF16);
    /// `f32`.
    F32 = TypeKind::Float(FloatKind::F32);
    /// `f64`.
    F64 = TypeKind::Float(FloatKind::F64);
    /// `none`.
    NONE = TypeKind::None;
});

impl Type {
    /// The type of this kind. A memref's identity layout and memory space 0 are dropped.
    pub fn new(context: &Context, mut kind: TypeKind) -> Self {
        kind.drop_defaults(context);
        Self(context.0.types.intern(kind, |kind| kind.measure(context)))
    }

    /// The signless integer type of this width.
    pub fn integer(context: &Context, width: u32) -> Self {
        match width {
            1 => Self::I1,
            8 => Self::I8,
            16 => Self::I16,
            32 => Self::I32,
            64 => Self::I64,
            _ => Self::new(context, signless(width)),
        }
    }

    /// A function type.
    pub fn function(context: &Context, inputs: &[Type], results: &[Type]) -> Self {
        Self::new(
            context,
            TypeKind::Function {
                inputs: inputs.into(),
                results: results.into(),
            },
        )
    }

    /// Facts about the type and all that it contains, in constant time.
    #[inline]
    #[doc(hidden)]
    pub fn nesting(self, context: &Context) -> Nesting {
        context.0.types.nesting(self.0)
    }

    /// Whether it is one of the scalar types that have constants here.
    #[inline]
    pub(crate) fn is_constant(self) -> bool {
        self.0 <= Self::NONE.0
    }

    #[inline]
    pub(crate) fn number(self) -> u32 {
        self.0.get()
    }

    /// What the type is made of.
    #[inline]
    pub fn kind(self, context: &Context) -> &TypeKind {
        context.0.types.get(self.0)
    }

    /// The inputs and results of a function type.
    pub fn as_function(self, context: &Context) -> Option<(&[Type], &[Type])> {
        match self.kind(context) {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    /// The declaration and parameters of a dialect type.
    pub fn as_parametric(self, context: &Context) -> Option<&Parametric> {
        match self.kind(context) {
            TypeKind::Dialect(parametric) => Some(parametric),
            _ => None,
        }
    }
}

impl Type {
    /// Several types as MLIR's messages list them: `'i32', 'f32'`.
    #[doc(hidden)]
    pub fn quoted_list(context: &Context, types: &[Type]) -> String {
        let quoted: Vec<String> = types
            .iter()
            .map(|ty| format!("'{}'", ty.display(context)))
            .collect();
        quoted.join(", ")
    }
}
