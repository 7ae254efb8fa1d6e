//! Relations between an op's types, and the result types that follow from them.

use toy_decl::{
    Arity, Aspect, Check, Entity, OpFlag, Predicate, Presence, ResultTypes, TypeRule, TypeTransform,
};

use super::Draft;
use crate::ods::builder::Builder;
use crate::ods::{FragmentKind, FragmentSource, Subject, cpp, leak_all, leak_text};
use crate::{Record, Result, Value};

impl<'r> Builder<'r> {
    /// The check for a `TypeRelation` record.
    pub(super) fn type_relation(&mut self, draft: &Draft<'r>, record: Record<'r>) -> Result<Check> {
        let summary = leak_text(record.string("summary"));
        let side = |field| match record.get(field) {
            Some(name) => draft.entity(name),
            None => Err(record.error(format!("the field '{field}' must be set"))),
        };
        let (from, to) = (side("lhs")?, side("rhs")?);
        let transformer = record.string("transformer").trim();
        let comparator = record.string("comparator");
        let is_ranged = record.is_a("RangedTypesMatchWith");
        if !cpp::is_equality(comparator) || is_ranged && transformer != "$_self" {
            let source =
                FragmentSource::Cpp(format!("{comparator} {transformer}").trim().to_owned());
            let hook = self.hook(
                &draft.site,
                FragmentKind::Predicate(Subject::Op),
                source,
                "a type relation",
            );
            return Ok(Check::Holds(summary, Predicate::Code(hook)));
        }
        if is_ranged {
            return Ok(Check::TypeIs(summary, to, TypeRule::RangeOf(from)));
        }
        let scope = cpp::Scope {
            classes: &self.classes,
            entities: &[],
            subject: cpp::Receiver::Type,
        };
        let transform = if record.is_a("TypeMatchesElementOf") {
            TypeTransform::ElementTypeOrSelf
        } else if record.is_a("TypeMatchesShapeOf") {
            let element = self.buildable_type(record.required("elementType")?);
            let message = "TypeMatchesShapeOf needs an element type that is buildable, such as I1";
            TypeTransform::WithElementType(element.ok_or_else(|| draft.record.error(message))?)
        } else if record.is_a("TypeMatchesParameterOf") {
            TypeTransform::Parameter(self.parameter_index(draft, record)?)
        } else if let Some(transform) = scope.transform(transformer) {
            transform
        } else if let Some(ty) = cpp::is_cpp(transformer)
            .then(|| cpp::type_literal(transformer, &self.classes))
            .flatten()
        {
            return Ok(Check::TypeIs(summary, to, TypeRule::Fixed(leak_text(ty))));
        } else {
            let code = record.code("transformer");
            let message = "TypesMatchWith needs a transformer, such as \"$_self\"";
            let source = FragmentSource::of(code.ok_or_else(|| draft.record.error(message))?);
            TypeTransform::Code(self.hook(
                &draft.site,
                FragmentKind::TypeTransform,
                source,
                "a type transformer",
            ))
        };
        Ok(Check::TypeIs(summary, to, TypeRule::From(from, transform)))
    }

    fn parameter_index(&self, draft: &Draft<'r>, relation: Record<'r>) -> Result<u32> {
        let (definition, name) = (relation.required("typeDef")?, relation.string("parameter"));
        let class = self.classes.of(definition);
        let names = class
            .as_ref()
            .map(|class| class.parameters())
            .unwrap_or_default();
        let index = names.iter().position(|parameter| *parameter == name);
        index.map(|index| index as u32).ok_or_else(|| {
            let message = format!("'{}' has no parameter '{name}'", definition.name());
            draft.record.error(message).with_suggestion(name, &names)
        })
    }

    pub(super) fn result_types(&mut self, draft: &Draft<'r>) -> Result<ResultTypes> {
        if draft.has_trait("FirstAttrDerivedResultType") && draft.properties.is_empty() {
            let owner = &draft.site.owner;
            let message =
                format!("{owner} has the trait FirstAttrDerivedResultType but no attribute");
            return Err(draft.record.error(message));
        }
        Ok(match draft.result_rules() {
            Some(rules) if !draft.declares_inference => ResultTypes::Rules(leak_all(rules)),
            _ if draft.has_trait("InferTypeOpInterface") => ResultTypes::Code(self.hook(
                &draft.site,
                FragmentKind::Infer,
                FragmentSource::Owner,
                "the result type inference",
            )),
            _ => ResultTypes::Given,
        })
    }
}

impl<'r> Draft<'r> {
    /// The check for an `AllMatchTrait` record.
    pub(super) fn all_match(&self, record: Record<'r>) -> Result<Check> {
        let aspect = match record.string("aspect") {
            "Type" => Aspect::Type,
            "ElementType" => Aspect::ElementType,
            "Shape" => Aspect::Shape,
            "Rank" => Aspect::Rank,
            "ElementCount" => Aspect::ElementCount,
            other => return Err(record.error(format!("unknown aspect '{other}'"))),
        };
        let names = record.values("values").into_iter();
        let entities: Result<Vec<_>> = names.map(|name| self.entity(name)).collect();
        Ok(Check::AllMatch(
            leak_text(record.string("summary")),
            aspect,
            leak_all(entities?),
        ))
    }

    fn entity(&self, mention: Value<'r>) -> Result<Entity> {
        let name = mention.as_str().unwrap_or_default();
        cpp::entity(&self.entities, name).ok_or_else(|| {
            let message = format!(
                "{} has no operand, result or attribute '{name}'",
                self.site.owner
            );
            let names = self.entities.iter().map(|entity| entity.0);
            self.record
                .error_about(mention, message)
                .with_suggestion(name, names)
        })
    }

    /// A rule for each result, if each has one.
    fn result_rules(&self) -> Option<Vec<TypeRule>> {
        if self
            .results
            .iter()
            .any(|(decl, _)| decl.arity != Arity::One)
        {
            return None;
        }
        let same = |entity| TypeRule::From(entity, TypeTransform::Same);
        let mut shared = None;
        if self.has_trait("FirstAttrDerivedResultType") {
            shared = Some(Entity::Property(0));
        } else if self.decl.flags.has(OpFlag::SameOperandsAndResultType) {
            let mut operands = (0..self.operands.len() as u8).map(Entity::Operand);
            shared = operands.find(|&operand| self.is_always_there(operand));
        }
        let own = |(_, group): &(_, crate::ods::ValueGroup)| group.buildable.map(TypeRule::Fixed);
        let mut rules: Vec<_> = self
            .results
            .iter()
            .map(|r| shared.map(same).or(own(r)))
            .collect();

        // Each round settles at least one more result.
        while let Some((index, rule)) = (0..rules.len() as u8)
            .filter(|&index| rules[usize::from(index)].is_none())
            .find_map(|index| Some((index, self.related_rule(index, &rules)?)))
        {
            rules[usize::from(index)] = Some(rule);
        }
        rules.into_iter().collect()
    }

    /// A rule for a result, from a check that ties it to something whose type is known.
    fn related_rule(&self, index: u8, known: &[Option<TypeRule>]) -> Option<TypeRule> {
        let result = Entity::Result(index);
        let derive = |source: Entity, transform: TypeTransform| {
            let Entity::Result(other) = source else {
                return self
                    .is_always_there(source)
                    .then_some(TypeRule::From(source, transform));
            };
            // A rule must not refer to a later result, so it looks through one.
            match (known[usize::from(other)]?, transform) {
                _ if other < index => Some(TypeRule::From(source, transform)),
                (TypeRule::From(Entity::Result(_), _), _) => None,
                (rule, TypeTransform::Same) => Some(rule),
                (TypeRule::From(source, TypeTransform::Same), _) => {
                    Some(TypeRule::From(source, transform))
                }
                _ => None,
            }
        };
        self.checks.iter().find_map(|check| match *check {
            Check::TypeIs(_, to, TypeRule::From(from, transform)) if to == result => {
                derive(from, transform)
            }
            Check::TypeIs(_, to, rule @ TypeRule::Fixed(_)) if to == result => Some(rule),
            Check::AllMatch(_, Aspect::Type, entities) if entities.contains(&result) => entities
                .iter()
                .find_map(|&source| derive(source, TypeTransform::Same)),
            _ => None,
        })
    }

    fn is_always_there(&self, entity: Entity) -> bool {
        match entity {
            Entity::Operand(index) => self.operands[usize::from(index)].0.arity == Arity::One,
            Entity::Result(index) => self.results[usize::from(index)].0.arity == Arity::One,
            Entity::Property(index) => matches!(
                self.properties[usize::from(index)].0.presence,
                Presence::Required | Presence::Default(_)
            ),
        }
    }
}
