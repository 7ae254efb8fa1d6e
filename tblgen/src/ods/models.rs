//! Who implements an interface for an op, a type, an attribute or a dialect.

use toy_decl::InterfaceUse;

use super::builder::{Builder, Site};
use super::interfaces::all_traits;
use super::{FragmentKind, FragmentSource, leak_all, leak_text};
use crate::{Record, Result, Value};

impl<'r> Builder<'r> {
    /// The interfaces with methods that a type, an attribute or a dialect lists.
    pub(super) fn interface_uses(
        &mut self,
        site: &Site,
        owner: Record<'r>,
    ) -> Result<&'static [InterfaceUse]> {
        let (traits, mut uses) = (all_traits(owner), Vec::new());
        for &record in &traits {
            let index = self
                .indices
                .get(&record)
                .filter(|_| record.is_a("Interface"));
            if index.is_some_and(|&index| !self.model.interfaces[index].methods.is_empty()) {
                uses.push(self.interface_use(site, owner, record, &traits)?);
            }
        }
        Ok(leak_all(uses))
    }

    /// How `owner`, whose traits are `traits`, has `interface`.
    pub(super) fn interface_use(
        &mut self,
        site: &Site,
        owner: Record<'r>,
        interface: Record<'r>,
        traits: &[Record<'r>],
    ) -> Result<InterfaceUse> {
        let index = self.indices[&interface];
        let name = self.model.interfaces[index].name;
        let methods = self
            .method_source(site, owner, interface, traits)?
            .map(|source| {
                let what = format!("the '{name}' implementation");
                self.hook(site, FragmentKind::InterfaceMethods(index), source, &what)
            });
        let needed = interface
            .get("defaultsSufficeWith")
            .and_then(Value::as_list);
        let is_listed = |needed: &Value<'r>| needed.as_def().is_some_and(|it| traits.contains(&it));
        Ok(InterfaceUse {
            name,
            methods,
            defaults_suffice: needed.is_some_and(|needed| needed.iter().all(is_listed)),
        })
    }

    /// Who implements an interface for `owner`, unless its defaults do.
    fn method_source(
        &self,
        site: &Site,
        owner: Record<'r>,
        interface: Record<'r>,
        traits: &[Record<'r>],
    ) -> Result<Option<FragmentSource>> {
        let index = self.indices[&interface];
        let methods = &self.model.interfaces[index].methods;
        let source = |record: &Record| match record.code("modelPath") {
            Some(path) if path.text.starts_with("::") => {
                let name = format!("<{} as {}>", path.text, interface.string("trait"));
                FragmentSource::Model(leak_text(path.text), leak_text(name))
            }
            Some(path) => FragmentSource::Path(path.text),
            None => FragmentSource::Owner,
        };
        let mut explicit = traits
            .iter()
            .filter(|t| t.record("interface") == Some(interface));
        let first = explicit.next();
        if explicit
            .any(|other| Some(other.string("modelPath")) != first.map(|t| t.string("modelPath")))
        {
            return Err(owner.error(format!(
                "{} has two implementations of '{}'",
                site.owner,
                interface.string("trait")
            )));
        }
        if methods.is_empty() || first.is_none() && methods.iter().all(|m| m.default.is_some()) {
            return Ok(None);
        }
        // A base that needs an implementation has it where the derived interface does.
        let derived = || {
            traits.iter().find(|record| {
                let derived = record
                    .record("interface")
                    .and_then(|i| self.indices.get(&i));
                derived.is_some_and(|&derived| self.extends(derived, index))
            })
        };
        Ok(Some(
            first.or_else(derived).map_or(FragmentSource::Owner, source),
        ))
    }

    fn extends(&self, derived: usize, base: usize) -> bool {
        // A base comes before what extends it, so one backward sweep finds them all.
        let mut reached = vec![false; derived + 1];
        reached[derived] = true;
        for index in (0..=derived).rev() {
            if reached[index] {
                for &base in &self.model.interfaces[index].bases {
                    reached[base] = true;
                }
            }
        }
        reached.get(base) == Some(&true)
    }
}
