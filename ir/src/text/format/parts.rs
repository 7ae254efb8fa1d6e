//! The parts of an op in the order of its text, and their assembly in declared order: unwritten
//! types are found, operands are resolved, and segment sizes are counted.

use smallvec::SmallVec;

use crate::constraint::{Subject, accepts};
use crate::decl::{
    Arity, Entity, Group, OpFormat, Place, TypeGroup, TypeRule, TypeTransform, ValueDecl,
};
use crate::infer::{property_type, transform_type};
use crate::text::{OpParser, UnresolvedOperand, UnresolvedOperands};
use crate::{Block, Diagnostic, OpState, Region, Result, Type, Types};

/// Items that are each marked with their group. An op has few groups, so finding one is a scan.
pub(super) struct Grouped<G, T>(SmallVec<[(G, T); 4]>);

#[derive(Default)]
pub(super) struct Parts {
    pub(super) operands: Grouped<Group, UnresolvedOperand>,
    pub(super) types: Grouped<TypeGroup, Type>,
    pub(super) regions: Grouped<Group, Region>,
    pub(super) successors: Grouped<Group, Block>,
    /// The length of each list in a nested group of operands.
    list_lengths: Grouped<Group, usize>,
}

impl<G, T> Default for Grouped<G, T> {
    #[inline]
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<G: Copy + PartialEq, T: Copy> Grouped<G, T> {
    #[inline]
    pub(super) fn push(&mut self, group: G, item: T) {
        self.0.push((group, item));
    }

    #[inline]
    pub(super) fn extend(&mut self, group: G, items: impl IntoIterator<Item = T>) {
        items.into_iter().for_each(|item| self.push(group, item));
    }

    /// The item of a group that has exactly one.
    #[inline]
    fn only(&self, group: G) -> Option<T> {
        let mut items = self.of(group);
        items.next().filter(|_| items.next().is_none())
    }

    #[inline]
    pub(super) fn of(&self, group: G) -> impl Iterator<Item = T> {
        self.0
            .iter()
            .filter(move |entry| entry.0 == group)
            .map(|entry| entry.1)
    }
}

/// The groups with these declarations.
#[inline]
fn declared<D>(groups: &[D]) -> impl Iterator<Item = (Group, &D)> {
    groups
        .iter()
        .enumerate()
        .map(|(index, decl)| (Group::Declared(index as u8), decl))
}

impl Parts {
    pub(super) fn add_operand_list(
        &mut self,
        group: Group,
        list: impl IntoIterator<Item = UnresolvedOperand>,
    ) {
        let before = self.operands.0.len();
        self.operands.extend(group, list);
        self.list_lengths
            .push(group, self.operands.0.len() - before);
    }

    /// Completes `state`, which so far has only properties and attributes.
    #[inline]
    pub(super) fn finish(
        &mut self,
        parser: &mut OpParser,
        format: &OpFormat,
        state: &mut OpState,
    ) -> Result {
        let decl = state.kind.decl();
        for &(target, rule) in format.type_rules {
            self.apply(parser, format, state, target, rule)?;
        }
        if format.all_operands || format.all_operand_types {
            self.resolve_together(parser, format, state)?;
        } else {
            self.resolve_groups(parser, state)?;
        }
        self.count_segments(parser, format, state);
        if !decl.regions.is_empty() {
            self.add_regions(parser, state);
        }
        if !decl.successors.is_empty() {
            state.successors.extend(self.successors.of(Group::All));
            for (group, _) in declared(decl.successors) {
                state.successors.extend(self.successors.of(group));
            }
        }
        if format.infers_results {
            state.result_types = state.infer_types(parser.ir())?;
        } else if format.all_result_types {
            state
                .result_types
                .extend(self.types.of(TypeGroup::Results(Group::All)));
        } else {
            for (group, _) in declared(decl.results) {
                self.types
                    .of(TypeGroup::Results(group))
                    .for_each(|ty| state.result_types.push(ty));
            }
        }
        Ok(())
    }

    /// Gives `target` the types that `rule` finds.
    #[inline]
    fn apply(
        &mut self,
        parser: &OpParser,
        format: &OpFormat,
        state: &OpState,
        target: Entity,
        rule: TypeRule,
    ) -> Result {
        let (group, count) = match target {
            Entity::Operand(index) => (
                TypeGroup::Operands(Group::Declared(index)),
                self.operand_count(format, state, index),
            ),
            Entity::Result(index) => (TypeGroup::Results(Group::Declared(index)), 1),
            Entity::Property(_) => return Ok(()),
        };
        let context = parser.context();
        let ty = match rule {
            TypeRule::RangeOf(source) => {
                let types: Types = self.types.of(source_group(format, source)).collect();
                self.types.extend(group, types);
                return Ok(());
            }
            _ if count == 0 => return Ok(()),
            TypeRule::Fixed(text) => context.literal_type(text),
            TypeRule::From(Entity::Property(index), transform) => {
                state.properties[usize::from(index)].and_then(|property| {
                    transform_type(context, transform, property_type(context, property)?)
                })
            }
            TypeRule::From(source, transform) => {
                match self.types.of(source_group(format, source)).next() {
                    Some(ty) if !matches!(transform, TypeTransform::Same) => {
                        check_source(parser, value_decl(state, source), ty)?;
                        transform_type(context, transform, ty)
                    }
                    same => same,
                }
            }
        };
        let ty = ty.ok_or_else(|| cannot_infer(parser, value_decl(state, target)))?;
        (0..count).for_each(|_| self.types.push(group, ty));
        Ok(())
    }

    #[inline]
    fn operand_count(&self, format: &OpFormat, state: &OpState, index: u8) -> usize {
        let decl = state.kind.decl();
        if !format.all_operands {
            return self.operands.of(Group::Declared(index)).count();
        }
        if decl.operands[usize::from(index)].arity == Arity::One {
            return 1;
        }
        let fixed = decl
            .operands
            .iter()
            .filter(|group| group.arity == Arity::One)
            .count();
        self.operands.0.len().saturating_sub(fixed) / (decl.operands.len() - fixed)
    }

    #[inline]
    fn resolve_groups(&self, parser: &mut OpParser, state: &mut OpState) -> Result {
        for (group, _) in declared(state.kind.decl().operands) {
            if let Some(operand) = self.operands.only(group)
                && let Some(ty) = self.types.only(TypeGroup::Operands(group))
            {
                state.operands.push(parser.resolve(operand, ty)?);
                continue;
            }
            let (mut operands, mut types) = (
                self.operands.of(group),
                self.types.of(TypeGroup::Operands(group)),
            );
            let (operand_count, type_count) = (
                self.operands.of(group).count(),
                self.types.of(TypeGroup::Operands(group)).count(),
            );
            if operand_count != type_count {
                let location = operands
                    .next()
                    .map_or(parser.name_location(), UnresolvedOperand::location);
                let operands: UnresolvedOperands = self.operands.of(group).collect();
                return parser.resolve_each(&operands, &types.collect::<Types>(), location, state);
            }
            for (operand, ty) in operands.zip(&mut types) {
                state.operands.push(parser.resolve(operand, ty)?);
            }
        }
        Ok(())
    }

    /// Resolves operands that, or whose types, are written as one list.
    #[inline(never)]
    fn resolve_together(
        &self,
        parser: &mut OpParser,
        format: &OpFormat,
        state: &mut OpState,
    ) -> Result {
        let groups = || {
            declared(state.kind.decl().operands)
                .map(|(group, _)| group)
                .chain([Group::All])
        };
        let operands: SmallVec<[_; 8]> =
            groups().flat_map(|group| self.operands.of(group)).collect();
        let types: SmallVec<[_; 8]> = groups()
            .flat_map(|group| self.types.of(TypeGroup::Operands(group)))
            .collect();
        let first = operands.first().filter(|_| format.all_operands);
        let location = first.map_or(parser.name_location(), |operand| operand.location());
        parser.resolve_each(&operands, &types, location, state)
    }

    #[inline]
    fn count_segments(&self, parser: &OpParser, format: &OpFormat, state: &mut OpState) {
        let (context, decl) = (parser.context(), state.kind.decl());
        if !format.all_operands && !Place::are_single(decl.operands) {
            if let Some(property) = decl.operand_segments {
                let sizes =
                    declared(decl.operands).map(|(group, _)| self.operands.of(group).count());
                state.set_sizes(context, property.into(), sizes);
            }
            for (group, operand) in declared(decl.operands) {
                if let Arity::Nested(property) = operand.arity {
                    state.set_sizes(context, property.into(), self.list_lengths.of(group));
                }
            }
        }
        if let Some(property) = decl.result_segments
            && !format.all_result_types
            && !format.infers_results
        {
            let sizes = declared(decl.results)
                .map(|(group, _)| self.types.of(TypeGroup::Results(group)).count());
            state.set_sizes(context, property.into(), sizes);
        }
    }

    #[inline(never)]
    fn add_regions(&self, parser: &mut OpParser, state: &mut OpState) {
        state.regions.extend(self.regions.of(Group::All));
        if !state.regions.is_empty() {
            return;
        }
        for (group, region) in declared(state.kind.decl().regions) {
            let before = state.regions.len();
            state.regions.extend(self.regions.of(group));
            if state.regions.len() == before && !region.variadic {
                state.regions.push(parser.empty_region());
            }
        }
    }
}

/// Where the types of a rule's source are. It is under `All` only if it is the one group there.
#[inline]
fn source_group(format: &OpFormat, source: Entity) -> TypeGroup {
    let group = |index, all| {
        if all {
            Group::All
        } else {
            Group::Declared(index)
        }
    };
    match source {
        Entity::Result(index) => TypeGroup::Results(group(index, format.all_result_types)),
        Entity::Operand(index) | Entity::Property(index) => {
            TypeGroup::Operands(group(index, format.all_operand_types))
        }
    }
}

fn value_decl(state: &OpState, entity: Entity) -> &'static ValueDecl {
    match entity {
        Entity::Result(index) => &state.kind.decl().results[usize::from(index)],
        Entity::Operand(index) | Entity::Property(index) => {
            &state.kind.decl().operands[usize::from(index)]
        }
    }
}

/// A transform may rely on its source's constraint, so that is checked before the verifier would.
fn check_source(parser: &OpParser, source: &ValueDecl, ty: Type) -> Result {
    if accepts(
        parser.context(),
        &source.constraint.predicate,
        Subject::Type(ty),
    ) {
        return Ok(());
    }
    let (name, summary, ty) = (
        source.name,
        source.constraint.summary,
        ty.display(parser.context()),
    );
    Err(parser.error_at(
        parser.name_location(),
        format_args!("'{name}' must be {summary}, but got '{ty}'"),
    ))
}

#[cold]
fn cannot_infer(parser: &OpParser, target: &ValueDecl) -> Diagnostic {
    let message = format_args!(
        "cannot infer the type of '{}'; write the op in the generic form",
        target.name
    );
    parser.error_at(parser.name_location(), message)
}
