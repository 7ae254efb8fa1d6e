//! The context: interned types, attributes and locations, and the registered dialects.
//!
//! Everything in a context is immutable once added and lives as long as the context does, so any
//! number of threads and arenas can share one.

mod intern;
mod literals;
mod op_info;
mod read_back;
mod registry;
mod slots;
mod threads;

use std::sync::Arc;

use intern::Interner;
pub(crate) use op_info::OpInfo;
pub use op_info::new_interface_id;
pub use registry::Dialect;
pub use threads::STACK_SIZE;

use crate::{Attr, AttrKind, LocationKind, Type, TypeKind};

/// Owns types, attributes and locations, and knows the registered dialects.
///
/// A clone shares the types, attributes and locations. Register dialects and choose settings
/// first: a clone, such as the one in an [`Ir`](crate::Ir), keeps those that it was made with.
///
/// ```
/// use toy_ir::{Attr, Context, DYNAMIC, Type};
///
/// let context = &Context::new();
/// let matrix = Type::tensor(context, &[2, DYNAMIC], Type::F32);
/// assert_eq!(matrix, Type::parse(context, "tensor<2x?xf32>")?);
/// assert_eq!(Attr::index(context, 7).display(context).to_string(), "7 : index");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Context(pub(crate) Arc<Shared>, Arc<registry::Registry>);

pub(crate) struct Shared {
    pub(crate) types: Interner<TypeKind>,
    pub(crate) attrs: Interner<AttrKind>,
    pub(crate) locations: Interner<LocationKind>,
    literals: literals::Literals,
    read_back: read_back::ReadBack,
}

impl Context {
    /// A context that knows the `builtin` dialect.
    pub fn new() -> Self {
        let mut context = Self(
            Arc::new(Shared {
                types: Interner::new(),
                attrs: Interner::new(),
                locations: Interner::new(),
                literals: literals::Literals::new(256),
                read_back: Default::default(),
            }),
            Arc::default(),
        );
        Type::intern_constants(&context);
        Attr::intern_constants(&context);
        context.register(crate::builtin::dialect());
        context
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

/// Gives a handle type constants for values that every context interns first, in this order.
macro_rules! constant_handles {
    ($handle:ident { $($(#[$doc:meta])+ $name:ident = $kind:expr;)* }) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Constant { $($name,)* }

        impl $handle {
            $($(#[$doc])+
            pub const $name: Self =
                Self(std::num::NonZeroU32::new(Constant::$name as u32 + 1).unwrap());)*

            pub(crate) fn intern_constants(context: &$crate::Context) {
                $(assert_eq!(Self::new(context, $kind), Self::$name);)*
            }
        }
    };
}
pub(crate) use constant_handles;
