//! What a conversion pattern works with: converted types and operands.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use toy_ir::{
    Adaptable, Block, Builder, Diagnostic, Ir, Location, Op, OperandGroups, Result, Retyping, Type,
    Types, Value, Values,
};

use super::casts::{Casts, have_types, sources_of};
use super::{ObstacleFn, TypeConverter};

/// A pattern's view of the conversion in progress.
///
/// Where a type becomes several, a value of it becomes as many *parts*.
pub struct Converter<'a, S = ()> {
    /// What the patterns keep during one run.
    pub state: &'a mut S,
    types: &'a TypeConverter,
    obstacle: ObstacleFn,
    known: FxHashMap<Type, Option<Types>>,
    /// The last type that became one type, and that type.
    latest: Option<(Type, Type)>,
    /// The current op's operands, their parts, and where the parts of each end.
    originals: Values,
    operands: Values,
    ends: SmallVec<[usize; 8]>,
    location: Location,
    /// The cast of each value to its converted types, so that it is made once.
    forward_casts: FxHashMap<Value, Op>,
    casts: Casts,
    /// Why a declared pattern stopped half way. Nothing can go on from there.
    pub(super) fault: Option<Diagnostic>,
}

impl<'a, S> Converter<'a, S> {
    /// The current op's operands, each of its converted type, or their parts end to end.
    pub fn operands(&self) -> &[Value] {
        &self.operands
    }

    /// The converted operands of `op`, which is the current op, by their names: `adaptor.lhs()`.
    #[inline]
    pub fn adaptor<T: Adaptable>(&self, ir: &Ir, op: T) -> T::Adaptor {
        OperandGroups::new(ir, op.op(), &self.operands, &self.ends).into()
    }

    /// The converted form of one of the current op's operands.
    ///
    /// # Panics
    ///
    /// If `original` is no operand of the op, or has become other than one value.
    #[track_caller]
    pub fn operand(&self, original: Value) -> Value {
        match *self.parts(original) {
            [only] => only,
            ref parts => panic!(
                "expected an operand that becomes one value, but it becomes {}; use 'parts'",
                parts.len()
            ),
        }
    }

    /// The values that one of the current op's operands has become.
    ///
    /// # Panics
    ///
    /// If `original` is no operand of the op.
    #[track_caller]
    pub fn parts(&self, original: Value) -> &[Value] {
        let position = self.originals.iter().position(|&it| it == original);
        self.parts_at(position.expect("expected an operand of the op that is being converted"))
    }

    /// The values that the current op's operand at `index` has become.
    pub fn parts_at(&self, index: usize) -> &[Value] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.operands[start..self.ends[index]]
    }

    /// The one type that `ty` becomes. Fails, at the current op, if there is not just one.
    #[inline]
    pub fn convert_type(&mut self, ir: &Ir, ty: Type) -> Result<Type> {
        if let Some(only) = self.only_part(ir, ty) {
            return Ok(only);
        }
        let (count, ty) = (self.part_types(ir, ty)?.len(), ty.display(ir));
        let message =
            format_args!("the type '{ty}' becomes {count} types, where only one can stand");
        Err(Diagnostic::error(self.location, message))
    }

    /// What `ty` becomes, if that is one type. Neighbouring values mostly have the same type.
    #[inline]
    fn only_part(&mut self, ir: &Ir, ty: Type) -> Option<Type> {
        if self.latest.is_none_or(|(from, _)| from != ty) {
            let [only] = self.part_types(ir, ty).ok()?[..] else {
                return None;
            };
            self.latest = Some((ty, only));
        }
        self.latest.map(|(_, to)| to)
    }

    /// The types that `ty` becomes. Fails, at the current op, if it has no counterpart.
    #[inline]
    pub fn part_types(&mut self, ir: &Ir, ty: Type) -> Result<Types> {
        if self.types.is_identity() {
            return Ok(Types::from_slice(&[ty]));
        }
        let known = self.known.entry(ty);
        match known.or_insert_with(|| self.types.convert(ir, ty)) {
            Some(parts) => Ok(Types::from_slice(parts)),
            None => Err(self.no_counterpart(ir, ty)),
        }
    }

    /// What each of `types` becomes, end to end.
    pub fn convert_types(&mut self, ir: &Ir, types: &[Type]) -> Result<Types> {
        let mut converted = Types::new();
        for &ty in types {
            converted.extend_from_slice(&self.part_types(ir, ty)?);
        }
        Ok(converted)
    }

    /// `value` as a value of its one converted type.
    pub fn convert_value(&mut self, ir: &mut Ir, value: Value) -> Result<Value> {
        let (ty, mut parts) = (self.convert_type(ir, value.ty(ir))?, Values::new());
        self.add_parts(ir, value, &[ty], &mut parts);
        Ok(parts[0])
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
            builder.pass_name(result, *value);
            if value.ty(builder) != ty && result.is_used(builder) {
                *value = self
                    .casts
                    .after_definition(builder, *value, &[ty])
                    .result_at(builder, 0);
            }
        }
        builder.replace_op(op, values);
    }

    /// Replaces each result of `op` with a list of parts, and erases it.
    pub fn replace_with_parts(&mut self, builder: &mut Builder, op: Op, parts: &[&[Value]]) {
        let before = &mut Builder::before(builder, op);
        let results = parts.iter().zip(op.result_types(before));
        let wholes: Values = results
            .map(|(parts, ty)| self.join(before, parts, ty))
            .collect();
        builder.replace_op(op, wholes);
    }

    /// Replaces the results of `op` with those of `new`, and erases it.
    pub fn replace_with_op(&mut self, builder: &mut Builder, op: Op, new: Op) {
        self.replace(builder, op, new.results(builder));
    }

    /// Gives the arguments of `block` their converted types. Their users still see the old ones.
    pub fn convert_block(&mut self, ir: &mut Ir, block: Block) -> Result {
        let olds = Values::from(block.arguments(ir));
        let types = olds.iter().map(|old| self.part_types(ir, old.ty(ir)));
        let types = types.collect::<Result<SmallVec<[Types; 2]>>>()?;
        if types.iter().all(|parts| parts.len() == 1) {
            olds.iter()
                .zip(&types)
                .for_each(|(&old, parts)| self.retype(ir, old, parts[0]));
            return Ok(());
        }
        let mut builder = Builder::new(ir);
        let builder = &mut builder.at_start(block);
        for (&old, types) in olds.iter().zip(types) {
            let (location, ty) = (old.location(builder), old.ty(builder));
            let parts: Values = types
                .iter()
                .map(|&ty| builder.add_argument(block, ty, location))
                .collect();
            if let Some(&first) = parts.first() {
                builder.pass_name(old, first);
            }
            let whole = self.join(builder.locate(location), &parts, ty);
            builder.replace_all_uses(old, whole);
        }
        builder.erase_arguments(block, |index| index < olds.len());
        Ok(())
    }

    /// Changes the type of `value`. Its users still see the old one.
    pub fn retype(&mut self, ir: &mut Ir, value: Value, ty: Type) {
        let old = value.ty(ir);
        ir.set_type(value, ty);
        if old != ty && value.is_used(ir) {
            let cast = self.casts.after_definition(ir, value, &[old]);
            ir.replace_uses_if(value, cast.result_at(ir, 0), |_, used| used.op != cast);
        }
    }

    /// `value` as a `ty`, through a cast that goes again if nothing needs it in the end.
    pub fn cast(&mut self, builder: &mut Builder, value: Value, ty: Type) -> Value {
        self.join(builder, &[value], ty)
    }

    /// The same for the value that `parts` stand for.
    fn join(&mut self, builder: &mut Builder, parts: &[Value], ty: Type) -> Value {
        match *parts {
            [only] if only.ty(builder) == ty => only,
            _ => self
                .casts
                .build(builder, parts, &[ty])
                .result_at(builder, 0),
        }
    }

    /// Adds to `parts` the values of `types` that stand for `value`.
    #[inline]
    fn add_parts(&mut self, ir: &mut Ir, value: Value, types: &[Type], parts: &mut Values) {
        let fits = |sources: &&[Value]| have_types(ir, sources, types.iter().copied());
        if types == [value.ty(ir)] {
            parts.push(value);
        } else if let Some(sources) = sources_of(ir, &[value]).filter(fits) {
            sources.iter().for_each(|&source| parts.push(source));
        } else if !types.is_empty() {
            let earlier = self
                .forward_casts
                .get(&value)
                .copied()
                .filter(|cast| cast.is_live(ir));
            let cast = earlier.unwrap_or_else(|| self.casts.after_definition(ir, value, types));
            self.forward_casts.insert(value, cast);
            parts.extend(cast.results(ir));
        }
    }

    #[cold]
    fn no_counterpart(&self, ir: &Ir, ty: Type) -> Diagnostic {
        let reason =
            (self.obstacle)(ir, ty).map_or_else(String::new, |reason| format!(": {reason}"));
        let message = format_args!("the type '{}' cannot be converted{reason}", ty.display(ir));
        Diagnostic::error(self.location, message)
    }

    pub(super) fn new(state: &'a mut S, types: &'a TypeConverter, obstacle: ObstacleFn) -> Self {
        Self {
            state,
            types,
            obstacle,
            known: FxHashMap::default(),
            latest: None,
            originals: Values::new(),
            operands: Values::new(),
            ends: SmallVec::new(),
            location: Location::UNKNOWN,
            forward_casts: FxHashMap::default(),
            casts: Casts::default(),
            fault: None,
        }
    }

    /// Whether `ty` does not stay as it is.
    pub(super) fn changes(&mut self, ir: &Ir, ty: Type) -> bool {
        self.only_part(ir, ty) != Some(ty)
    }

    /// Makes `op` the current op.
    pub(super) fn enter(&mut self, ir: &mut Ir, op: Op) -> Result {
        self.location = op.location(ir);
        self.originals.clear();
        self.ends.clear();
        let mut operands = std::mem::take(&mut self.operands);
        operands.clear();
        for index in 0..op.operands(ir).len() {
            let original = op.operand(ir, index);
            self.originals.push(original);
            if let Some(only) = self.only_part(ir, original.ty(ir)) {
                self.add_parts(ir, original, &[only], &mut operands);
            } else {
                let types = self.part_types(ir, original.ty(ir))?;
                self.add_parts(ir, original, &types, &mut operands);
            }
            self.ends.push(operands.len());
        }
        self.operands = operands;
        Ok(())
    }

    /// Removes the casts that are not needed.
    pub(super) fn finish(&mut self, ir: &mut Ir) {
        self.forward_casts.clear();
        self.casts.finish(ir, self.types);
    }
}

impl<S> Retyping for Converter<'_, S> {
    fn part_types(&mut self, ir: &Ir, ty: Type) -> Option<Types> {
        Converter::part_types(self, ir, ty)
            .ok()
            .filter(|parts| parts[..] != [ty])
    }

    fn cast(&mut self, builder: &mut Builder, values: &[Value], types: &[Type]) -> Values {
        let mut parts = Values::new();
        match *values {
            [whole]
                if Retyping::part_types(self, builder, whole.ty(builder)).as_deref()
                    == Some(types) =>
            {
                self.add_parts(builder, whole, types, &mut parts);
            }
            _ => parts.extend(self.casts.build(builder, values, types).results(builder)),
        }
        parts
    }
}
