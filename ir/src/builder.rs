//! The builder: an arena, a place to put new ops, and a location to give them.

use std::ops::{Deref, DerefMut};

use crate::{
    Block, Diagnostic, InsertPoint, Ir, Location, Mapping, Op, OpState, Region, Type, Value,
};

/// Builds and rewrites IR. Patterns, lowerings and front ends all work through one.
///
/// It dereferences to its [`Ir`], whose journal tells a rewrite driver of every change, so there is
/// nothing to notify by hand.
///
/// ```
/// use toy_ir::builtin::{ModuleOp, UnrealizedConversionCastOp};
/// use toy_ir::{Builder, Context, InsertPoint, Ir, Location, Type};
///
/// let mut ir = Ir::new(&Context::new());
/// let module = ModuleOp::empty(&mut ir, Location::UNKNOWN);
/// let builder = &mut Builder::new(&mut ir);
/// builder.move_to(InsertPoint::End(module.body(builder)));
///
/// let first = UnrealizedConversionCastOp::create(builder, &[Type::I32], &[]);
/// let value = first.result_at(builder, 0);
/// let second = UnrealizedConversionCastOp::create(builder, &[Type::F32], &[value]);
/// assert!(value.users(builder).eq([*second]));
/// builder.erase_op(*second);
/// assert!(!value.is_used(builder));
/// ```
pub struct Builder<'a> {
    ir: &'a mut Ir,
    point: Option<InsertPoint>,
    location: Location,
}

impl<'a> Builder<'a> {
    /// A builder whose ops are in no block and have no location.
    pub fn new(ir: &'a mut Ir) -> Self {
        Self {
            ir,
            point: None,
            location: Location::UNKNOWN,
        }
    }

    /// A builder that puts ops before `op` and gives them its location.
    #[inline]
    pub fn before(ir: &'a mut Ir, op: Op) -> Self {
        let point = op.block(ir).map(|_| InsertPoint::Before(op));
        Self {
            location: op.location(ir),
            point,
            ir,
        }
    }

    /// A builder for another place, with this one's location. This one keeps its place.
    pub fn at(&mut self, point: InsertPoint) -> Builder<'_> {
        Builder {
            ir: self.ir,
            point: Some(point),
            location: self.location,
        }
    }

    /// A builder for the end of `block`, with this one's location.
    pub fn at_end(&mut self, block: Block) -> Builder<'_> {
        self.at(InsertPoint::End(block))
    }

    /// A builder for the start of `block`, with this one's location.
    pub fn at_start(&mut self, block: Block) -> Builder<'_> {
        self.at(InsertPoint::start(self, block))
    }

    /// Where new ops go.
    pub fn point(&self) -> Option<InsertPoint> {
        self.point
    }

    /// Changes where new ops go.
    pub fn move_to(&mut self, point: InsertPoint) {
        self.point = Some(point);
    }

    /// The location that new ops get.
    #[inline]
    pub fn location(&self) -> Location {
        self.location
    }

    /// Changes the location that new ops get.
    pub fn locate(&mut self, location: Location) -> &mut Self {
        self.location = location;
        self
    }

    /// An error at the location that new ops get. In a pattern, that is the location of the matched op.
    #[cold]
    pub fn error(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.location, message)
    }

    /// Makes an op and inserts it. Declared regions that `state` lacks are made empty.
    #[inline]
    pub fn create(&mut self, mut state: OpState) -> Op {
        self.create_from(&mut state)
    }

    /// An [`OpState`] is large, so it is not passed on by value.
    pub(crate) fn create_from(&mut self, state: &mut OpState) -> Op {
        let declared = state.kind.decl().regions;
        for _ in declared
            .iter()
            .skip(state.regions.len())
            .filter(|region| !region.variadic)
        {
            state.regions.push(self.ir.create_region());
        }
        let op = self.ir.create_op(state);
        self.insert(op)
    }

    /// Makes an op like `op` with other result types, and moves the blocks of `op` into it. The caller replaces `op`.
    pub fn create_like(&mut self, op: Op, result_types: &[Type]) -> Op {
        let mut state = OpState::like(self, op);
        state.result_types = result_types.into();
        for old in op.regions(self).to_vec() {
            let region = self.ir.create_region();
            self.ir.move_blocks(old, region, None);
            state.regions.push(region);
        }
        self.create_from(&mut state)
    }

    /// Moves `op` to where new ops go.
    #[inline]
    pub fn insert(&mut self, op: Op) -> Op {
        if let Some(point) = self.point {
            self.ir.move_op(op, point);
        }
        op
    }

    /// Inserts a copy of `op`.
    pub fn insert_clone(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let copy = self.ir.clone_op(op, mapping);
        self.insert(copy)
    }

    /// Makes a block with arguments of these types at the end of `region`.
    pub fn add_block(&mut self, region: Region, argument_types: &[Type]) -> Block {
        let block = self.ir.append_block(region);
        for &ty in argument_types {
            self.ir.add_argument(block, ty, self.location);
        }
        block
    }

    /// Replaces the results of `op` with `values`, and erases it.
    pub fn replace_op(&mut self, op: Op, values: impl IntoIterator<Item = Value>) {
        self.step_past(op);
        self.ir.replace_op(op, values);
    }

    /// Replaces the results of `op` with those of `new`, and erases it.
    pub fn replace_with_op(&mut self, op: Op, new: Op) {
        self.replace_op(op, new.results(self));
    }

    /// Erases an op and everything within it.
    pub fn erase_op(&mut self, op: Op) {
        self.step_past(op);
        self.ir.erase_op(op);
    }

    /// Makes every use of `old` a use of `new`.
    // Through `DerefMut` the arguments could not read the builder.
    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        self.ir.replace_all_uses(old, new);
    }

    fn step_past(&mut self, op: Op) {
        if self.point == Some(InsertPoint::Before(op)) {
            self.point = Some(InsertPoint::after(self, op));
        }
    }
}

impl Deref for Builder<'_> {
    type Target = Ir;

    #[inline]
    fn deref(&self) -> &Ir {
        self.ir
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Ir {
        self.ir
    }
}
