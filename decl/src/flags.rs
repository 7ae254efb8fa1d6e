//! The traits that the engine itself understands, as bits.

crate::descriptors! {
    /// A set of [`OpFlag`]s.
    #[derive(Default, PartialEq, Eq)]
    pub struct OpFlags(pub u64);
}

impl OpFlags {
    /// Whether `flag` is in the set.
    #[inline]
    pub const fn has(self, flag: OpFlag) -> bool {
        self.0 & (1 << flag as u8) != 0
    }

    /// The set with `flag` added.
    pub const fn with(self, flag: OpFlag) -> Self {
        Self(self.0 | 1 << flag as u8)
    }

    /// The set with `flag` taken out.
    pub const fn without(self, flag: OpFlag) -> Self {
        Self(self.0 & !(1 << flag as u8))
    }
}

macro_rules! flags {
    ($($(#[$doc:meta])+ $name:ident,)*) => {
        /// A standard trait. Other traits are told apart by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum OpFlag {
            $($(#[$doc])+ $name,)*
        }

        impl OpFlag {
            /// Every flag.
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// The flag that `NativeOpTrait<name>` stands for.
            #[doc(hidden)]
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }
    };
}

flags! {
    /// The op has no declaration: nothing is known about it but its name.
    Unregistered,
    /// The op ends a block.
    Terminator,
    /// The op is a terminator that hands its operands to its parent or the parent's caller.
    ReturnLike,
    /// The op's blocks need no terminator.
    NoTerminator,
    /// Each region has at most one block.
    SingleBlock,
    /// The entry blocks take no arguments.
    NoRegionArguments,
    /// Within a block of the op's regions a value may be used before it is defined.
    HasOnlyGraphRegion,
    /// The op's regions use no value from outside.
    IsolatedFromAbove,
    /// The op defines the symbol `sym_name`.
    Symbol,
    /// The symbol's name may be left out.
    OptionalSymbol,
    /// The op's one block holds symbols with distinct names.
    SymbolTable,
    /// The op's one result is a constant, which its properties describe.
    ConstantLike,
    /// The op is the one that its dialect makes for a constant of its result type.
    DialectConstant,
    /// On constant operands, the op folds to what its declared lowering computes.
    FoldsByLowering,
    /// An op of the same name that is registered later takes the op's place.
    Overridable,
    /// The order of the operands does not matter.
    Commutative,
    /// Applying the op twice is the same as applying it once.
    Idempotent,
    /// Applying the op twice gives the operand back.
    Involution,
    /// The op works on each element of its vector and tensor operands separately.
    Elementwise,
    /// All operands have one type.
    SameTypeOperands,
    /// All operands have compatible shapes.
    SameOperandsShape,
    /// All operands have one element type.
    SameOperandsElementType,
    /// All operands and results have compatible types.
    SameOperandsAndResultType,
    /// All operands and results have compatible shapes.
    SameOperandsAndResultShape,
    /// All operands and results have one element type.
    SameOperandsAndResultElementType,
    /// All ranked operands and results have one rank.
    SameOperandsAndResultRank,
    /// The declared effects, which may be none, are all that the op itself has.
    KnownEffects,
    /// The op declares an allocation of the resource that ends with its allocation scope.
    AllocatesOnStack,
    /// The op has the effects of the ops in its regions.
    RecursiveMemoryEffects,
    /// The op may run where it would not have run.
    AlwaysSpeculatable,
    /// The op is speculatable if the ops in its regions are.
    RecursivelySpeculatable,
    /// Stack allocations within the op end with it.
    AutomaticAllocationScope,
    /// Values defined directly in the op's regions are valid affine symbols.
    AffineScope,
}
