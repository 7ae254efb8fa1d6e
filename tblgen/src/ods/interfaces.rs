//! The declarations of traits and interfaces, and lists of them.

use heck::ToSnakeCase;
use rustc_hash::FxHashSet;

use super::builder::{Builder, Site};
use super::foreign::{is_cpp_interface, is_for_cpp};
use super::{Carrier, Interface, Method, Trait, cpp, leak_all, leak_text};
use crate::{Error, Origin, Record, Result};

impl<'r> Builder<'r> {
    pub(super) fn add_traits_and_interfaces(&mut self) -> Result<()> {
        for record in self.records.defs_of("NativeTrait") {
            let name = record.string("trait");
            let carrier = carrier(record);
            if record.is_a("Interface") && !record.is_a("MarkerInterface") {
                let interface = Interface {
                    item: self.item(record, name),
                    name: leak_text(name),
                    carrier,
                    bases: self.base_interfaces(record),
                    methods: if is_cpp_interface(record) {
                        Vec::new()
                    } else {
                        methods(record)?
                    },
                };
                self.indices.insert(record, self.model.interfaces.len());
                self.model.interfaces.push(interface);
            } else if !record.is_anonymous() && cpp::op_flag(name).is_none() {
                let is_identifier = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
                self.model.traits.push(Trait {
                    item: self.item(record, if is_identifier { name } else { record.name() }),
                    name: leak_text(name),
                    carrier,
                });
            }
        }
        Ok(())
    }

    fn base_interfaces(&self, record: Record<'r>) -> Vec<usize> {
        let bases = record.records("baseInterfaces").into_iter();
        let bases = bases.map(|base| base.record("interface").unwrap_or(base));
        bases
            .filter_map(|base| self.indices.get(&base).copied())
            .collect()
    }

    /// Records that a trait's C++ class may check what has it. In MLIR every native trait is such a
    /// class, so one counts unless its declaration shows that it is not meant for C++.
    pub(super) fn note_cpp_verifier(&mut self, site: &Site, record: Record<'r>) {
        let (name, position) = (record.string("trait"), record.position());
        let is_ours = position.file().origin() == Origin::Embedded
            || record.is_a("Marker")
            || cpp::op_flag(name).is_some()
            || ["rustPath", "verifier", "regionVerifier"]
                .iter()
                .any(|field| record.code(field).is_some());
        if record.is_a("PredTrait") {
            self.ignore(
                site,
                &format!("the check that {}", record.string("summary")),
            );
        } else if record.is_a("VerifiedByCpp") {
            self.ignore(site, &format!("the '{name}' verifier"));
        } else if record.is_a("NativeTrait") && !record.is_a("Interface") && !is_ours {
            let description = format!("any C++ verifier of the trait '{name}'");
            self.ignore_at(site, position, description);
        }
    }

    /// The names of the traits and interfaces of a type, an attribute or a dialect.
    pub(super) fn trait_names(
        &self,
        owner: Record<'r>,
        carrier: Carrier,
    ) -> Result<&'static [&'static str]> {
        let mut names = Vec::new();
        for record in all_traits(owner)
            .into_iter()
            .filter(|it| !it.is_a("PredTrait") || carrier == Carrier::Dialect)
        {
            let record = record.record("interface").unwrap_or(record);
            check_carrier(owner, record, carrier)?;
            if !names.contains(&record.string("trait")) {
                names.push(record.string("trait"));
            }
        }
        Ok(leak_all(names.into_iter().map(leak_text)))
    }
}

/// The owner's traits in declared order, each once and after those that it implies.
pub(super) fn all_traits(owner: Record<'_>) -> Vec<Record<'_>> {
    let mut seen = FxHashSet::default();
    let mut traits = Vec::new();
    let listed = owner.records("traits").into_iter().rev();
    let mut pending: Vec<_> = listed.map(|record| (record, false)).collect();
    while let Some((record, is_expanded)) = pending.pop() {
        if is_expanded {
            traits.push(record);
        } else if seen.insert(record.id) {
            let mut implied = record.records("dependentTraits");
            implied.extend(record.records("baseInterfaces"));
            implied.extend(record.record("interface"));
            if record.is_a("TraitList") {
                implied.extend(record.records("traits"));
            } else {
                pending.push((record, true));
            }
            pending.extend(implied.into_iter().rev().map(|record| (record, false)));
        }
    }
    traits
}

/// Refuses a trait that is made for something other than `expected`.
pub(super) fn check_carrier(owner: Record, record: Record, expected: Carrier) -> Result<()> {
    let class = record.direct_superclasses().next();
    let (name, actual) = match record.string("trait") {
        "" => (class.map_or(record.name(), Record::name), Carrier::Op),
        name => (name, carrier(record)),
    };
    // C++ does not mind.
    if actual == expected
        || owner
            .record("dialect")
            .or(owner.record("opDialect"))
            .is_some_and(is_for_cpp)
    {
        return Ok(());
    }
    Err(owner.error(format!(
        "'{name}' is a trait of {}s, so the {} '{}' cannot have it",
        actual.noun(),
        expected.noun(),
        owner.describe()
    )))
}

fn carrier(record: Record) -> Carrier {
    match record.string("entityType") {
        "Type" => Carrier::Type,
        "Attribute" => Carrier::Attr,
        "Dialect" => Carrier::Dialect,
        _ => Carrier::Op,
    }
}

fn methods(interface: Record) -> Result<Vec<Method>> {
    let mut methods: Vec<Method> = Vec::new();
    for record in interface.records("methods") {
        let mut arguments = Vec::new();
        for argument in record.dag_arguments("arguments", "ins")? {
            let value = argument.value();
            let ty = value
                .as_str()
                .or_else(|| Some(value.as_def()?.string("type")));
            let (Some(name), Some(ty)) = (argument.name(), ty.filter(|ty| !ty.is_empty())) else {
                let message = "a method's argument is written as '\"Type\":$name'";
                return Err(Error::new(argument.position(), message));
            };
            arguments.push((name.to_snake_case(), ty.to_owned()));
        }
        let name = record.string("name").to_snake_case();
        if methods.iter().any(|other| other.name == name) {
            return Err(record.error(format!("the method '{name}' is declared twice")));
        }
        methods.push(Method {
            name,
            description: record.prose("description"),
            arguments,
            result: match record.string("returnType").trim() {
                "" | "void" => "()".to_owned(),
                result => result.to_owned(),
            },
            mutating: record.is_a("MutatingInterfaceMethod"),
            default: record.code("defaultBody").or_else(|| record.code("body")),
            position: record.position(),
        });
    }
    Ok(methods)
}
