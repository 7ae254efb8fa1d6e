//! Bounds on an integer that has no sign of its own.

use crate::{Context, Type};

/// The least and the greatest that an integer of 1 to 64 bits can be, read as signed and read as unsigned.
/// Both pairs of bounds hold at once, and are inclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IntRange {
    width: u32,
    signed: [i64; 2],
    unsigned: [u64; 2],
}

impl IntRange {
    /// Any value of `ty`, if that is `index` or an integer type of 1 to 64 bits.
    pub fn of_type(context: &Context, ty: Type) -> Option<Self> {
        let width = ty.int_width(context)?;
        (1..=64).contains(&width).then(|| Self::full(width))
    }

    /// Any value of this width.
    pub fn full(width: u32) -> Self {
        Self::wrapping(width, [0, 1 << width])
    }

    /// The low `width` bits of the numbers from `low` to `high`.
    pub fn wrapping(width: u32, [low, high]: [i128; 2]) -> Self {
        assert!((1..=64).contains(&width) && low <= high);
        let count = 1_i128 << width;
        let counted_from = |least: i128| {
            let start = least + (low.wrapping_sub(least) & (count - 1));
            match start.checked_add_unsigned(high.abs_diff(low)) {
                Some(end) if end < least + count => [start, end],
                _ => [least, least + count - 1],
            }
        };
        Self {
            width,
            signed: counted_from(-count / 2).map(|bound| bound as i64),
            unsigned: counted_from(0).map(|bound| bound as u64),
        }
    }

    /// How many bits the integer has.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The bounds, when it is read as signed.
    pub fn signed(self) -> [i128; 2] {
        self.signed.map(i128::from)
    }

    /// The bounds, when it is read as unsigned.
    pub fn unsigned(self) -> [i128; 2] {
        self.unsigned.map(i128::from)
    }

    /// The only value in it, read as signed.
    pub fn constant(self) -> Option<i64> {
        (self.signed[0] == self.signed[1]).then_some(self.signed[0])
    }

    /// The least range that holds both.
    pub fn union(self, other: Self) -> Self {
        fn hull<T: Ord>([a, b]: [T; 2], [c, d]: [T; 2]) -> [T; 2] {
            [a.min(c), b.max(d)]
        }
        Self {
            width: self.width,
            signed: hull(self.signed, other.signed),
            unsigned: hull(self.unsigned, other.unsigned),
        }
    }

    /// A range for a value that is known to be in both.
    pub fn intersection(self, other: Self) -> Self {
        fn common<T: Ord + Copy>([a, b]: [T; 2], [c, d]: [T; 2]) -> [T; 2] {
            // If they have nothing in common there is no such value, and any answer is right.
            if c <= b && a <= d {
                [a.max(c), b.min(d)]
            } else {
                [a, b]
            }
        }
        let meet = |left: Self, right: Self| Self {
            width: left.width,
            signed: common(left.signed, right.signed),
            unsigned: common(left.unsigned, right.unsigned),
        };
        let both = meet(self, other);
        // Each reading may tighten the other.
        [both.signed(), both.unsigned()]
            .map(|bounds| Self::wrapping(self.width, bounds))
            .into_iter()
            .fold(both, meet)
    }

    /// A range that holds `next`, which holds this one. Each bound that has moved goes as far as it can.
    pub fn widened(self, next: Self) -> Self {
        fn stretch<T: Eq + Copy>(old: [T; 2], new: [T; 2], limits: [T; 2]) -> [T; 2] {
            [0, 1].map(|i| if old[i] == new[i] { old[i] } else { limits[i] })
        }
        let full = Self::full(self.width);
        Self {
            width: self.width,
            signed: stretch(self.signed, next.signed, full.signed),
            unsigned: stretch(self.unsigned, next.unsigned, full.unsigned),
        }
    }
}
