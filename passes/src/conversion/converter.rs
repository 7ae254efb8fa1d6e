//! What a conversion pattern works with: converted types and operands, and the casts between.

use rustc_hash::FxHashMap;
use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::{
    Block, Builder, Diagnostic, InsertPoint, Ir, Location, Op, Result, Type, Types, Value, Values,
};

use super::{ObstacleFn, TypeFn};

/// A pattern's view of the conversion in progress.
pub struct Converter<'a, S = ()> {
    /// What the patterns keep during one run.
    pub state: &'a mut S,
    convert: Option<&'a TypeFn>,
    obstacle: ObstacleFn,
    types: FxHashMap<Type, Option<Type>>,
    /// The current op's operands, and what they were converted to.
    originals: Values,
    operands: Values,
    location: Location,
    /// The cast of each value to its converted type, so that it is made once.
    forward_casts: FxHashMap<Value, Value>,
    casts: Vec<Op>,
}

impl<'a, S> Converter<'a, S> {
    /// The current op's operands, each of its converted type.
    pub fn operands(&self) -> &[Value] {
        &self.operands
    }

    /// The converted form of one of the current op's operands.
    pub fn operand(&self, original: Value) -> Value {
        let position = self
            .originals
            .iter()
            .position(|&operand| operand == original);
        self.operands[position.expect("the value is an operand of the op that is being converted")]
    }

    /// What `ty` becomes. Fails, at the current op, if it has no counterpart.
    #[inline]
    pub fn convert_type(&mut self, ir: &Ir, ty: Type) -> Result<Type> {
        let Some(convert) = self.convert else {
            return Ok(ty);
        };
        match self.types.get(&ty) {
            Some(&Some(converted)) => Ok(converted),
            _ => self.convert_new_type(ir, convert, ty),
        }
    }

    #[inline(never)]
    fn convert_new_type(&mut self, ir: &Ir, convert: &TypeFn, ty: Type) -> Result<Type> {
        let converted = *self.types.entry(ty).or_insert_with(|| convert(ir, ty));
        converted.ok_or_else(|| {
            let reason =
                (self.obstacle)(ir, ty).map_or_else(String::new, |reason| format!(": {reason}"));
            Diagnostic::error(
                self.location,
                format_args!("the type '{}' cannot be converted{reason}", ty.display(ir)),
            )
        })
    }

    /// What each of `types` becomes.
    pub fn convert_types(&mut self, ir: &Ir, types: &[Type]) -> Result<Types> {
        types.iter().map(|&ty| self.convert_type(ir, ty)).collect()
    }

    /// `value` as a value of its converted type.
    pub fn convert_value(&mut self, ir: &mut Ir, value: Value) -> Result<Value> {
        let ty = self.convert_type(ir, value.ty(ir))?;
        if ty == value.ty(ir) {
            return Ok(value);
        }
        let earlier = self
            .forward_casts
            .get(&value)
            .copied()
            .filter(|cast| cast.is_live(ir));
        if let Some(converted) = source_of(ir, value)
            .filter(|source| source.ty(ir) == ty)
            .or(earlier)
        {
            return Ok(converted);
        }
        let converted = self.cast_after_definition(ir, value, ty);
        self.forward_casts.insert(value, converted);
        Ok(converted)
    }

    /// Replaces the results of `op` with `values`, which may be of the converted types, and erases it.
    pub fn replace(
        &mut self,
        builder: &mut Builder,
        op: Op,
        values: impl IntoIterator<Item = Value>,
    ) {
        let mut values: Values = values.into_iter().collect();
        for (value, result) in values.iter_mut().zip(op.results(builder)) {
            let ty = result.ty(builder);
            if value.ty(builder) != ty && result.is_used(builder) {
                *value = self.cast_after_definition(builder, *value, ty);
            }
        }
        builder.replace_op(op, values);
    }

    /// Replaces the results of `op` with those of `new`, and erases it.
    pub fn replace_with_op(&mut self, builder: &mut Builder, op: Op, new: Op) {
        self.replace(builder, op, new.results(builder));
    }

    /// Gives the arguments of `block` their converted types. Their users still see the old ones.
    pub fn convert_block(&mut self, ir: &mut Ir, block: Block) -> Result {
        let types = self.convert_types(ir, &block.argument_types(ir))?;
        for (index, ty) in types.into_iter().enumerate() {
            self.retype(ir, block.argument(ir, index), ty);
        }
        Ok(())
    }

    /// Changes the type of `value`. Its users still see the old one.
    pub fn retype(&mut self, ir: &mut Ir, value: Value, ty: Type) {
        let old = value.ty(ir);
        ir.set_type(value, ty);
        if old != ty && value.is_used(ir) {
            let cast = self.cast_after_definition(ir, value, old);
            let maker = cast.defining_op(ir);
            ir.replace_uses_if(value, cast, |_, used| Some(used.op) != maker);
        }
    }

    /// `value` as a `ty`, through a cast that goes again if nothing needs it in the end.
    pub fn cast(&mut self, builder: &mut Builder, value: Value, ty: Type) -> Value {
        if value.ty(builder) == ty {
            return value;
        }
        let cast = *UnrealizedConversionCastOp::create(builder, &[ty], &[value]);
        self.casts.push(cast);
        cast.result_at(builder, 0)
    }

    fn cast_after_definition(&mut self, ir: &mut Ir, value: Value, ty: Type) -> Value {
        let (point, location) = (InsertPoint::after_value(ir, value), value.location(ir));
        self.cast(Builder::new(ir).at(point).locate(location), value, ty)
    }

    pub(super) fn new(state: &'a mut S, convert: Option<&'a TypeFn>, obstacle: ObstacleFn) -> Self {
        Self {
            state,
            convert,
            obstacle,
            types: FxHashMap::default(),
            originals: Values::new(),
            operands: Values::new(),
            location: Location::UNKNOWN,
            forward_casts: FxHashMap::default(),
            casts: Vec::new(),
        }
    }

    /// Makes `op` the current op.
    pub(super) fn enter(&mut self, ir: &mut Ir, op: Op) -> Result {
        self.location = op.location(ir);
        self.originals.clear();
        self.originals.extend_from_slice(op.operands(ir));
        self.operands.clear();
        for index in 0..self.originals.len() {
            let converted = self.convert_value(ir, self.originals[index])?;
            self.operands.push(converted);
        }
        Ok(())
    }

    /// Bypasses the casts that lead back to where they started, and erases the unused ones.
    pub(super) fn finish(&mut self, ir: &mut Ir) {
        self.forward_casts.clear();
        let mut casts = std::mem::take(&mut self.casts);
        casts.retain(|cast| cast.is_live(ir));
        for &cast in &casts {
            let result = cast.result_at(ir, 0);
            // The bound keeps a cycle of casts, which a graph region allows, from looping.
            let mut sources =
                std::iter::successors(source_of(ir, result), |&value| source_of(ir, value)).take(8);
            if let Some(source) = sources.find(|source| source.ty(ir) == result.ty(ir)) {
                ir.replace_all_uses(result, source);
            }
        }
        let mut made = crate::id_set::IdSet::default();
        casts.iter().for_each(|cast| _ = made.insert(cast.id()));
        let mut pending = casts;
        while let Some(cast) = pending.pop() {
            if cast.is_live(ir) && !cast.is_used(ir) {
                pending.extend(
                    cast.operand(ir, 0)
                        .defining_op(ir)
                        .filter(|source| made.contains(source.id())),
                );
                ir.erase_op(cast);
            }
        }
    }
}

/// What `value` is a one-to-one cast of.
fn source_of(ir: &Ir, value: Value) -> Option<Value> {
    let cast = value.defined_by::<UnrealizedConversionCastOp>(ir)?;
    match (cast.operands(ir), cast.results(ir).len()) {
        (&[source], 1) => Some(source),
        _ => None,
    }
}
