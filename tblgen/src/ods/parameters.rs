//! The parameters of a dialect's types and attributes.

use toy_decl::{Constraint, ParameterDecl, ParameterKind, Predicate, Presence};

use super::builder::{Builder, Site};
use super::classes::Class;
use super::logic;
use super::{Carrier, Parameter, Subject, constant, cpp, leak, leak_text};
use crate::{DagArgument, Error, Record, Result};

/// How deep lists of lists may nest.
const MAX_LISTS: usize = 8;

pub(super) const ANYTHING: Constraint = Constraint {
    summary: "",
    predicate: Predicate::True,
};

impl<'r> Builder<'r> {
    pub(super) fn parameters(
        &mut self,
        site: &Site,
        class: Class<'r>,
        arguments: &[DagArgument<'r>],
    ) -> Result<(Vec<ParameterDecl>, Vec<Parameter>)> {
        let (mut decls, mut parameters) = (Vec::<ParameterDecl>::new(), Vec::new());
        for &argument in arguments {
            let (decl, parameter) = self.parameter(site, class, argument)?;
            let mistake = if decls.iter().any(|other| other.name == decl.name) {
                format!("two parameters named '{}'", decl.name)
            } else if decls.len() >= usize::from(u8::MAX) {
                format!("more than {} parameters", u8::MAX)
            } else {
                decls.push(decl);
                parameters.push(parameter);
                continue;
            };
            return Err(Error::new(
                argument.position(),
                format!("{} has {mistake}", site.owner),
            ));
        }
        Ok((decls, parameters))
    }

    fn parameter(
        &mut self,
        site: &Site,
        class: Class<'r>,
        argument: DagArgument<'r>,
    ) -> Result<(ParameterDecl, Parameter)> {
        let error = |message: String| Error::new(argument.position(), message);
        let name = argument.name();
        let name =
            name.ok_or_else(|| error("a parameter needs a name, such as ':$value'".into()))?;
        let record = argument.value().as_def();
        let mut parameter = Parameter {
            summary: record
                .map_or("", |record| record.string("summary"))
                .to_owned(),
            enumeration: record
                .filter(|r| !r.is_a("AttrDef"))
                .and_then(|r| self.enum_of(r)),
            definition: None,
            is_self_type: record.is_some_and(|record| record.is_a("AttributeSelfTypeParameter")),
        };
        let mut decl = ParameterDecl {
            name: leak_text(name),
            kind: ParameterKind::Attr,
            presence: Presence::Required,
            constraint: ANYTHING,
        };

        let described = record.filter(|record| record.is_a("AttrOrTypeParameter"));
        let type_name = argument
            .value()
            .as_str()
            .or(described.map(|r| r.string("cppType")));
        let mut constraint = described.and_then(|record| record.record("constraint"));
        match (parameter.enumeration, type_name, record) {
            (Some(index), ..) => decl.kind = ParameterKind::Enum(self.model.enums[index].decl),
            (_, Some(type_name), _) => {
                self.read_parameter_type(class, argument, type_name, &mut decl, &mut parameter)?;
            }
            (_, _, Some(record)) if record.is_a("Type") || record.is_a("Attr") => {
                if record.is_a("Type") {
                    decl.kind = ParameterKind::Type;
                }
                let definition = constant::wrapped(record).find_map(|r| self.classes.of(r));
                parameter.definition = definition.map(|class| class.full_name);
                constraint = Some(record);
            }
            _ => {
                return Err(error(format!(
                    "the parameter '{name}' must be a type's name, a Type, an Attr or an enum"
                )));
            }
        }
        if let Some(record) = constraint {
            let subject = if record.is_a("TypeConstraint") {
                Subject::Type
            } else {
                Subject::Attr
            };
            let declared = self.constraint(site, record, subject)?;
            let predicate = logic::all([decl.constraint.predicate, declared.predicate]);
            decl.constraint = Constraint {
                predicate,
                ..declared
            };
        }
        if let Some(record) = record {
            decl.presence = self
                .parameter_presence(record, &decl, &parameter)
                .map_err(|reason| error(format!("bad default for '{name}': {reason}")))?;
        }
        Ok((decl, parameter))
    }

    /// Fills in what follows from the name of a Rust or C++ type.
    fn read_parameter_type(
        &self,
        owner: Class<'r>,
        argument: DagArgument<'r>,
        mut name: &str,
        decl: &mut ParameterDecl,
        parameter: &mut Parameter,
    ) -> Result<()> {
        if let Some(inner) = cpp::optional_element(name) {
            decl.presence = Presence::Optional;
            name = inner;
        }
        let mut lists = 0;
        while let Some(inner) = cpp::list_element(name).filter(|_| lists < MAX_LISTS) {
            lists += 1;
            name = inner;
        }
        let short = cpp::split_path(name).1;
        let enums = &self.model.enums;
        let defined = self.classes.find(name, Some(owner.dialect));
        let class = defined.map(|class| (class.carrier, Predicate::Named(class.full_name)));
        let class = class.or_else(|| cpp::class_predicate(name, &self.classes));
        let element = if let Some((_, kind)) = cpp::scalar_type(name) {
            kind
        } else if let Some(index) = enums.iter().rposition(|e| e.decl.name == short) {
            parameter.enumeration = Some(index);
            ParameterKind::Enum(enums[index].decl)
        } else if let Some((carrier @ (Carrier::Type | Carrier::Attr), predicate)) = class {
            parameter.definition = defined.map(|class| class.full_name);
            decl.constraint = Constraint {
                summary: leak_text(short),
                predicate,
            };
            match carrier {
                Carrier::Type => ParameterKind::Type,
                _ => ParameterKind::Attr,
            }
        } else {
            let classes = [Carrier::Type, Carrier::Attr].map(|carrier| self.classes.all(carrier));
            let mut known: Vec<&str> = cpp::scalar_type_names().collect();
            known.extend(["Type", "Attribute"]);
            known.extend(enums.iter().map(|e| e.decl.name));
            known.extend(classes.iter().flatten().map(|class| class.name));
            let message = format!("a parameter cannot hold the type '{name}'");
            return Err(Error::new(argument.position(), message).with_suggestion(short, known));
        };
        decl.kind = (0..lists).fold(element, |kind, _| ParameterKind::Array(leak(kind)));
        Ok(())
    }

    fn parameter_presence(
        &self,
        record: Record<'r>,
        decl: &ParameterDecl,
        parameter: &Parameter,
    ) -> Result<Presence, String> {
        let default = record.string("defaultValue").trim();
        if default.is_empty() && !record.flag("isOptional") {
            let is_plain = matches!(decl.constraint.predicate, Predicate::True);
            let is_untyped = parameter.is_self_type && is_plain;
            return Ok(if is_untyped {
                Presence::Default("none")
            } else {
                decl.presence
            });
        }
        // C++ has no absent number: an optional one is its zero.
        let is_empty = default == "{}" || cpp::is_absent(default);
        let text = match decl.kind {
            _ if is_empty && matches!(decl.presence, Presence::Optional) => None,
            ParameterKind::Bool | ParameterKind::Integer { .. } | ParameterKind::Float => {
                Some(constant::scalar(decl.kind, default)?)
            }
            ParameterKind::Enum(cases) if is_empty => cases
                .cases
                .iter()
                .find(|case| case.1 == 0)
                .map(|case| case.0.to_owned()),
            _ if is_empty => None,
            ParameterKind::Attr if record.is_a("Attr") => {
                Some(self.constant_attr(record, default)?.to_owned())
            }
            kind => Some(self.parameter_text(kind, parameter, default)?),
        };
        Ok(text.map_or(Presence::Optional, |text| {
            Presence::Default(leak_text(text))
        }))
    }

    /// A default, as a format writes the parameter.
    fn parameter_text(
        &self,
        kind: ParameterKind,
        parameter: &Parameter,
        text: &str,
    ) -> Result<String, String> {
        match (kind, parameter.enumeration) {
            (ParameterKind::Array(element), _) => {
                constant::list(text, |text| self.parameter_text(*element, parameter, text))
            }
            (_, Some(index)) => self.model.enums[index].keywords_of(text),
            (ParameterKind::Attr, _) => constant::verbatim(text),
            (ParameterKind::Type, _) => cpp::type_literal(text, &self.classes)
                .ok_or_else(|| format!("'{text}' is not a type in MLIR's syntax")),
            _ => constant::scalar(kind, text),
        }
    }
}
