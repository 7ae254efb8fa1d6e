//! Reading values and their uses.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Block, Ir, Op, Region, Value};
use crate::{Attr, Location, NamedAttr, OpFlag, OpView, Type};

/// A short list of values.
pub type Values = SmallVec<[Value; 4]>;

/// Where a value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Definition {
    /// It is a result of this op.
    Result(Op),
    /// It is an argument of this block.
    Argument(Block),
}

/// One operand of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// The op that uses the value.
    pub op: Op,
    /// The position among its operands.
    pub index: usize,
}

/// Consecutive results of an op. It does not borrow the arena.
#[derive(Clone, Debug)]
pub struct Results(pub(super) Range<u32>);

impl Value {
    /// Its type.
    #[inline]
    pub fn ty(self, ir: &Ir) -> Type {
        self.data(ir).ty
    }

    /// The op or the block that defines it.
    #[inline]
    pub fn definition(self, ir: &Ir) -> Definition {
        let data = self.data(ir);
        if data.is_argument {
            Definition::Argument(Block(data.owner))
        } else {
            Definition::Result(Op(data.owner))
        }
    }

    /// The op whose result it is.
    #[inline]
    pub fn defining_op(self, ir: &Ir) -> Option<Op> {
        match self.definition(ir) {
            Definition::Result(op) => Some(op),
            Definition::Argument(_) => None,
        }
    }

    /// The op whose result it is, if that is a `T`.
    #[inline]
    pub fn defined_by<T: OpView>(self, ir: &Ir) -> Option<T> {
        self.defining_op(ir)?.cast(ir)
    }

    /// Its value, if a `ConstantLike` op defines it and one attribute is all that describes it. That of a
    /// `DialectConstant` with more attributes, or with none, is the dictionary of them.
    #[inline(always)]
    pub fn constant(self, ir: &Ir) -> Option<Attr> {
        let op = self
            .defining_op(ir)
            .filter(|op| op.has(ir, OpFlag::ConstantLike))?;
        match *op.properties(ir) {
            [Some(value)] => Some(value),
            _ => op.described_constant(ir),
        }
    }

    /// Its position among its op's results or its block's arguments.
    pub fn index(self, ir: &Ir) -> usize {
        match self.definition(ir) {
            Definition::Result(op) => self.id() - op.data(ir).results.start as usize,
            Definition::Argument(block) => {
                // Arguments that were made together have consecutive numbers.
                let arguments = block.arguments(ir);
                let guess = self.id().wrapping_sub(arguments[0].id());
                if arguments.get(guess) == Some(&self) {
                    return guess;
                }
                let position = arguments.iter().position(|&argument| argument == self);
                position.expect("a live argument is in its block")
            }
        }
    }

    /// The block in which it is defined.
    #[inline]
    pub fn block(self, ir: &Ir) -> Option<Block> {
        match self.definition(ir) {
            Definition::Result(op) => op.block(ir),
            Definition::Argument(block) => Some(block),
        }
    }

    /// The region in which it is defined.
    #[inline]
    pub fn region(self, ir: &Ir) -> Option<Region> {
        self.block(ir)?.region(ir)
    }

    /// The location of its op, or its own if it is an argument.
    pub fn location(self, ir: &Ir) -> Location {
        match self.definition(ir) {
            Definition::Result(op) => op.location(ir),
            Definition::Argument(block) => block.argument_locations(ir)[self.index(ir)],
        }
    }

    /// Its uses, the latest first.
    #[inline]
    pub fn uses(self, ir: &Ir) -> impl Iterator<Item = Use> + Clone {
        let chain = ir.operands.chain(self.data(ir).first_use);
        chain.map(|(op, slot)| Use {
            op,
            index: slot - op.data(ir).operands.start as usize,
        })
    }

    /// The op of each use. An op that uses it twice comes twice.
    #[inline]
    pub fn users(self, ir: &Ir) -> impl Iterator<Item = Op> + Clone {
        ir.operands.chain(self.data(ir).first_use).map(|(op, _)| op)
    }

    /// Whether anything uses it.
    #[inline]
    pub fn is_used(self, ir: &Ir) -> bool {
        self.data(ir).first_use.is_some()
    }

    /// Whether it has exactly one use.
    pub fn has_one_use(self, ir: &Ir) -> bool {
        self.users(ir).take(2).count() == 1
    }
}

impl Results {
    /// The results in `range`.
    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Self {
        assert!(
            range.start <= range.end && range.end <= self.len(),
            "no such results"
        );
        Self(self.0.start + range.start as u32..self.0.start + range.end as u32)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Iterator for Results {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        self.0.next().map(Value::at)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Value> {
        self.0.nth(n).map(Value::at)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl DoubleEndedIterator for Results {
    fn next_back(&mut self) -> Option<Value> {
        self.0.next_back().map(Value::at)
    }
}

impl ExactSizeIterator for Results {}

impl Ir {
    /// The type of each of `values`.
    pub fn types_of(&self, values: &[Value]) -> crate::Types {
        self.types_of_each(values.iter().copied())
    }

    /// For one or two values, pushing is much quicker than collecting.
    #[inline(always)]
    pub(super) fn types_of_each(&self, values: impl Iterator<Item = Value>) -> crate::Types {
        let mut types = crate::Types::new();
        values.for_each(|value| types.push(value.ty(self)));
        types
    }
}

impl Op {
    /// The value of a constant op that has other than just one attribute.
    #[inline(never)]
    fn described_constant(self, ir: &Ir) -> Option<Attr> {
        let (kind, properties) = (self.kind(ir), self.properties(ir));
        if self.has(ir, OpFlag::DialectConstant) && properties.len() != 1 {
            let named = kind.decl().properties.iter().zip(properties);
            let entries = named.filter_map(|(decl, value)| {
                Some(NamedAttr {
                    name: Attr::string(ir, decl.name),
                    value: (*value)?,
                })
            });
            return Some(Attr::dictionary(ir, entries.collect::<Vec<_>>()));
        }
        let is_alone = properties.iter().flatten().count() <= 1;
        self.property_or_default(ir, kind.constant_property()?)
            .filter(|_| is_alone)
    }
}
