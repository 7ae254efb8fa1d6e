//! The float formats, as a table.

/// How a format's bits are laid out.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub(super) width: u32,
    /// The bits of the significand, the leading one included.
    pub(super) precision: u32,
    /// The exponent of the smallest normal value.
    pub(super) min_exponent: i32,
    pub(super) specials: Specials,
}

/// Which bit patterns are not finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The largest exponent holds the infinities and NaNs.
    Ieee,
    /// No infinity; all ones is NaN.
    NanIsAllOnes,
    /// No infinity; negative zero's pattern is NaN.
    NanIsNegativeZero,
    /// None.
    Finite,
    /// An exponent alone: no sign, zero or infinity; all ones is NaN.
    PowerOfTwo,
}

macro_rules! float_kinds {
    ($($kind:ident $name:literal $width:literal $precision:literal $min:literal $specials:ident;)*) => {
        /// A float format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`.")] $kind,)*
        }

        impl FloatKind {
            /// Every format.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The name of the format's type.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$kind => $name,)* }
            }

            /// The format whose type has this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name { $($name => Some(Self::$kind),)* _ => None }
            }

            #[inline]
            pub(super) const fn layout(self) -> Layout {
                match self {
                    $(Self::$kind => Layout {
                        width: $width,
                        precision: $precision,
                        min_exponent: $min,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

float_kinds! {
    F4E2M1FN "f4E2M1FN" 4 2 0 Finite;
    F6E2M3FN "f6E2M3FN" 6 4 0 Finite;
    F6E3M2FN "f6E3M2FN" 6 3 -2 Finite;
    F8E3M4 "f8E3M4" 8 5 -2 Ieee;
    F8E4M3 "f8E4M3" 8 4 -6 Ieee;
    F8E4M3FN "f8E4M3FN" 8 4 -6 NanIsAllOnes;
    F8E4M3FNUZ "f8E4M3FNUZ" 8 4 -7 NanIsNegativeZero;
    F8E4M3B11FNUZ "f8E4M3B11FNUZ" 8 4 -10 NanIsNegativeZero;
    F8E5M2 "f8E5M2" 8 3 -14 Ieee;
    F8E5M2FNUZ "f8E5M2FNUZ" 8 3 -15 NanIsNegativeZero;
    F8E8M0FNU "f8E8M0FNU" 8 1 -127 PowerOfTwo;
    F16 "f16" 16 11 -14 Ieee;
    BF16 "bf16" 16 8 -126 Ieee;
    TF32 "tf32" 19 11 -126 Ieee;
    F32 "f32" 32 24 -126 Ieee;
    F64 "f64" 64 53 -1022 Ieee;
    F80 "f80" 80 64 -16382 Ieee;
    F128 "f128" 128 113 -16382 Ieee;
}

impl FloatKind {
    /// The number of bits.
    #[inline]
    pub const fn width(self) -> u32 {
        self.layout().width
    }

    /// The number of bits in the significand, the leading one included.
    pub const fn precision(self) -> u32 {
        self.layout().precision
    }
}

impl Layout {
    /// The sign bit, or zero if there is none.
    #[inline]
    pub(super) fn sign_bit(self) -> u128 {
        u128::from(self.specials != Specials::PowerOfTwo) << (self.width - 1)
    }

    /// Every bit but the sign.
    #[inline]
    pub(super) fn magnitude_mask(self) -> u128 {
        (u128::MAX >> (128 - self.width)) ^ self.sign_bit()
    }

    /// The significand's leading bit.
    #[inline]
    pub(super) fn leading_bit(self) -> u128 {
        1 << (self.precision - 1)
    }

    /// Whether the leading bit is stored rather than implied, as it is in the x87 format alone.
    #[inline]
    pub(super) fn stores_leading_bit(self) -> bool {
        self.width == 80
    }

    /// The number of bits below the exponent.
    #[inline]
    pub(super) fn exponent_shift(self) -> u32 {
        self.precision - 1 + u32::from(self.stores_leading_bit())
    }

    /// The bits of positive infinity in an IEEE format.
    #[inline]
    pub(super) fn infinity(self) -> u128 {
        self.magnitude_mask() & !(self.leading_bit() - 1)
    }

    /// The bits of the largest finite value.
    #[inline]
    pub(super) fn largest(self) -> u128 {
        let all = self.magnitude_mask();
        match self.specials {
            Specials::Ieee => all - (1 << self.exponent_shift()),
            Specials::NanIsAllOnes | Specials::PowerOfTwo => all - 1,
            Specials::NanIsNegativeZero | Specials::Finite => all,
        }
    }
}
