//! An op's operands, properties, results, regions and successors.

use toy_decl::{
    Arity, Effect, EffectKind, Encoding, Entity, OpFlag, Presence, PropertyDecl, PropertyKind,
    RegionDecl, SuccessorDecl, ValueDecl,
};

use super::Draft;
use super::encoding::encoding;
use crate::ods::builder::Builder;
use crate::ods::foreign::is_for_cpp;
use crate::ods::{Property, Subject, ValueGroup, cpp, leak_all, leak_text};
use crate::{DagArgument, Error, Position, Record, Result};

/// The most entries in one of an op's lists: an index is a byte, and two properties may be added.
const MAX_ENTRIES: usize = 250;

/// One entry of `arguments`, `results`, `regions` or `successors`.
struct Entry<'r> {
    name: &'static str,
    constraint: Record<'r>,
    /// The `Arg` or `Res` around the constraint.
    variable: Option<Record<'r>>,
    position: Position,
}

impl Entry<'_> {
    fn error(&self, message: impl Into<String>) -> Error {
        Error::new(self.position.clone(), message)
    }

    fn summary(&self) -> String {
        self.variable
            .map_or("", |variable| variable.string("summary"))
            .to_owned()
    }
}

impl<'r> Builder<'r> {
    pub(super) fn add_parts(&mut self, draft: &mut Draft<'r>) -> Result<()> {
        let (mut nested, classes) = (Vec::new(), ["TypeConstraint", "Attr"]);
        for entry in draft.entries(
            "arguments",
            "ins",
            &classes,
            "a type or an attribute constraint",
        )? {
            let entity = if entry.constraint.is_a("DerivedAttr") {
                continue;
            } else if entry.constraint.is_a("Attr") {
                let property = self.property(draft, &entry)?;
                draft.properties.push(property);
                Entity::Property(draft.properties.len() as u8 - 1)
            } else {
                let group = self.value_group(draft, &entry)?;
                draft.operands.push(group);
                Entity::Operand(draft.operands.len() as u8 - 1)
            };
            draft.arguments.push(entity);
            draft.add_entity(&entry, entity)?;
            if entry.constraint.is_a("VariadicOfVariadic") {
                nested.push((draft.operands.len() - 1, entry));
            }
        }
        for (index, entry) in nested {
            draft.operands[index].0.arity = Arity::Nested(draft.nested_sizes(&entry)?);
        }

        for entry in draft.entries("results", "outs", &["TypeConstraint"], "a type constraint")? {
            if entry.constraint.is_a("VariadicOfVariadic") {
                return Err(entry.error("only operands can be a VariadicOfVariadic"));
            }
            let group = self.value_group(draft, &entry)?;
            draft.results.push(group);
            draft.add_entity(&entry, Entity::Result(draft.results.len() as u8 - 1))?;
        }

        let entries = draft.entries(
            "regions",
            "region",
            &["RegionConstraint"],
            "a region constraint",
        )?;
        only_last_is(&entries, "VariadicRegion")?;
        let mut regions = Vec::new();
        for entry in entries {
            regions.push(RegionDecl {
                name: entry.name,
                variadic: entry.constraint.is_a("VariadicRegion"),
                constraint: self.constraint(&draft.site, entry.constraint, Subject::Region)?,
            });
        }
        draft.decl.regions = leak_all(regions);

        let entries = draft.entries(
            "successors",
            "successor",
            &["SuccessorConstraint"],
            "a successor",
        )?;
        only_last_is(&entries, "VariadicSuccessor")?;
        let successors: Result<Vec<_>> =
            entries.iter().map(|entry| draft.successor(entry)).collect();
        draft.decl.successors = leak_all(successors?);
        for entry in &entries {
            let pred = entry.constraint.record("predicate");
            if pred.is_some_and(|pred| !pred.is_a("And") || !pred.records("children").is_empty()) {
                let what = format!("the constraint on the successor '{}'", entry.name);
                self.ignore(&draft.site, &what);
            }
        }
        Ok(())
    }

    fn value_group(
        &mut self,
        draft: &Draft<'r>,
        entry: &Entry<'r>,
    ) -> Result<(ValueDecl, ValueGroup)> {
        let record = entry.constraint;
        let arity = if record.is_a("Variadic") {
            Arity::Variadic
        } else if record.is_a("Optional") {
            Arity::Optional
        } else {
            Arity::One
        };
        let base = if arity == Arity::One {
            record
        } else {
            record.required("baseType")?
        };
        let decl = ValueDecl {
            name: entry.name,
            arity,
            place: toy_decl::Place::Counted,
            constraint: self.constraint(&draft.site, record, Subject::Type)?,
        };
        let group = ValueGroup {
            summary: entry.summary(),
            buildable: self.buildable_type(base),
            type_def: self.classes.of(base).map(|class| class.full_name),
        };
        Ok((decl, group))
    }

    fn property(
        &mut self,
        draft: &Draft<'r>,
        entry: &Entry<'r>,
    ) -> Result<(PropertyDecl, Property)> {
        let (attr, name) = (entry.constraint, entry.name);
        if name.is_empty() {
            return Err(entry.error("an attribute needs a name, such as ':$value'"));
        }
        let kind = self.property_kind(attr);
        let default = attr.string("defaultValue").trim();
        let is_optional = attr.flag("isOptional");
        let presence = if matches!(kind, PropertyKind::Unit) && (is_optional || default == "false")
        {
            Presence::Optional
        } else if default.is_empty() {
            if is_optional {
                Presence::Optional
            } else {
                Presence::Required
            }
        } else if cpp::is_absent(default) && self.attr_enum(attr).is_none() {
            Presence::Optional
        } else {
            let is_foreign = draft.record.record("opDialect").is_some_and(is_for_cpp);
            match self.constant_attr(attr, default) {
                Ok(value)
                    if is_foreign && value == default && !self.is_plain_default(attr, value) =>
                {
                    self.cpp_default(draft, entry)
                }
                Ok(value) if is_optional => Presence::OptionalDefault(value),
                Ok(value) => Presence::Default(value),
                Err(_) if is_foreign || cpp::is_cpp(default) => self.cpp_default(draft, entry),
                Err(why) => return Err(entry.error(format!("bad default for '{name}': {why}"))),
            }
        };
        let constraint = self.constraint(&draft.site, attr, Subject::Attr)?;
        let property = Property {
            summary: entry.summary(),
            enumeration: self.attr_enum(attr),
            attr_def: match kind {
                PropertyKind::Dialect(name) => Some(name),
                _ => None,
            },
            is_segment_sizes: false,
        };
        Ok((
            PropertyDecl {
                name,
                presence,
                constraint,
                encoding: if draft.record.flag("useCustomPropertiesEncoding") {
                    Encoding::Code
                } else {
                    encoding(attr)
                },
                kind,
            },
            property,
        ))
    }

    /// Whether a default that is taken as it is written means the same in C++ as in MLIR text.
    fn is_plain_default(&self, attr: Record<'r>, text: &str) -> bool {
        text.starts_with(['#', '@', '"'])
            || matches!(
                self.property_kind(attr),
                PropertyKind::Bool
                    | PropertyKind::Integer(Some(_))
                    | PropertyKind::Unit
                    | PropertyKind::Type
            )
    }

    /// An attribute whose default only C++ can work out stays absent.
    fn cpp_default(&mut self, draft: &Draft<'r>, entry: &Entry<'r>) -> Presence {
        let (kept, what) = (
            self.model.fragments.len(),
            format!("the default for '{}'", entry.name),
        );
        self.decline(&draft.site, kept, &what, "the attribute may be absent");
        Presence::Optional
    }
}

impl<'r> Draft<'r> {
    /// The entries of a dag, each of which must be of one of `classes`.
    fn entries(
        &mut self,
        field: &str,
        operator: &str,
        classes: &[&str],
        expected: &str,
    ) -> Result<Vec<Entry<'r>>> {
        let arguments = self.record.dag_arguments(field, operator)?;
        if arguments.len() > MAX_ENTRIES {
            let message = format!("an op can have at most {MAX_ENTRIES} {field}");
            return Err(self.record.error_in(field, message));
        }
        let entry = |argument: DagArgument<'r>| {
            let position = argument.position();
            let record = argument.value().as_def();
            let variable = record.filter(|record| record.is_a("OpVariable"));
            let constraint = variable.map_or(record, |variable| variable.record("constraint"));
            let Some(constraint) = constraint.filter(|c| classes.iter().any(|class| c.is_a(class)))
            else {
                let message = format!("each entry of '{field}' must be {expected}");
                return Err(Error::new(position, message));
            };
            if let Some(name) = argument.name() {
                if let Some((_, first)) = self.names.iter().find(|taken| taken.0 == name) {
                    let message = format!("{} uses the name '{name}' twice", self.site.owner);
                    let error = Error::new(position, message);
                    return Err(error.with_note(first.clone(), "it is first used here"));
                }
                self.names.push((name, position.clone()));
            }
            let name = leak_text(argument.name().unwrap_or_default());
            Ok(Entry {
                name,
                constraint,
                variable,
                position,
            })
        };
        arguments.into_iter().map(entry).collect()
    }

    fn add_entity(&mut self, entry: &Entry<'r>, entity: Entity) -> Result<()> {
        if !entry.name.is_empty() {
            let receiver = match entity {
                Entity::Property(index) => {
                    let property = &self.properties[usize::from(index)].0;
                    cpp::Receiver::Attr(property.constraint.predicate.attr_class())
                }
                _ if entry.constraint.is_a("Variadic") => cpp::Receiver::Range,
                _ => cpp::Receiver::Value,
            };
            self.entities.push((entry.name, entity, receiver));
        }
        match entry.variable {
            Some(variable) => self.add_effects(&variable.records("decorators"), Some(entity)),
            None => Ok(()),
        }
    }

    pub(super) fn add_effects(&mut self, records: &[Record<'r>], on: Option<Entity>) -> Result<()> {
        for record in records.iter().filter(|record| record.is_a("MemoryEffect")) {
            let kind = match record.string("effect") {
                "Allocate" => EffectKind::Allocate,
                "Free" => EffectKind::Free,
                "Read" => EffectKind::Read,
                "Write" => EffectKind::Write,
                other => return Err(record.error(format!("unknown memory effect '{other}'"))),
            };
            self.set(OpFlag::KnownEffects);
            let resource = record.record("resource").map(Record::name);
            if kind == EffectKind::Allocate && resource == Some("AutomaticAllocationScopeResource")
            {
                self.set(OpFlag::AllocatesOnStack);
            }
            if !self
                .effects
                .iter()
                .any(|effect| effect.kind == kind && effect.on == on)
            {
                self.effects.push(Effect { kind, on });
            }
        }
        Ok(())
    }

    /// The index of the property that divides a `VariadicOfVariadic`.
    fn nested_sizes(&mut self, entry: &Entry<'r>) -> Result<u8> {
        let name = entry.constraint.string("segmentAttrName");
        let is_sizes = |decl: &PropertyDecl| matches!(decl.kind, PropertyKind::DenseArray("i32"));
        let mut decls = self.properties.iter().map(|property| &property.0);
        let Some(index) = decls.position(|decl| decl.name == name && is_sizes(decl)) else {
            let message = format!(
                "{} has no argument 'DenseI32ArrayAttr:${name}'",
                self.site.owner
            );
            let names = self.properties.iter().map(|property| property.0.name);
            return Err(entry.error(message).with_suggestion(name, names));
        };
        self.properties[index].1.is_segment_sizes = true;
        Ok(index as u8)
    }

    fn successor(&self, entry: &Entry<'r>) -> Result<SuccessorDecl> {
        let variadic = entry.constraint.is_a("VariadicSuccessor");
        let group = entry.constraint.string("operandGroup");
        let operands = match cpp::entity(&self.entities, group) {
            _ if group.is_empty() => None,
            Some(Entity::Operand(index)) => {
                if variadic != matches!(self.operands[usize::from(index)].0.arity, Arity::Nested(_))
                {
                    return Err(entry.error(format!(
                        "'{group}' must be a VariadicOfVariadic exactly if its successor is variadic"
                    )));
                }
                Some(index)
            }
            _ => {
                let error = entry.error(format!("{} has no operand '{group}'", self.site.owner));
                let names = self.operands.iter().map(|operand| operand.0.name);
                return Err(error.with_suggestion(group, names));
            }
        };
        Ok(SuccessorDecl {
            name: entry.name,
            variadic,
            operands,
        })
    }
}

fn only_last_is(entries: &[Entry], class: &str) -> Result<()> {
    match entries
        .iter()
        .rev()
        .skip(1)
        .find(|entry| entry.constraint.is_a(class))
    {
        Some(entry) => Err(entry.error(format!("a {class} must come last"))),
        None => Ok(()),
    }
}
