//! What an op's traits and interfaces add to it.

use toy_decl::{Check, InterfaceUse, OpFlag};

use super::Draft;
use crate::ods::builder::Builder;
use crate::ods::interfaces::{all_traits, check_carrier};
use crate::ods::{Carrier, FragmentKind, FragmentSource, Subject, cpp, leak_all, leak_text};
use crate::{Record, Result, Value};

impl<'r> Builder<'r> {
    pub(super) fn add_op_traits(&mut self, draft: &mut Draft<'r>) -> Result<()> {
        let traits = all_traits(draft.record);
        for &record in &traits {
            if record.is_a("NativeTrait") {
                self.add_named_trait(draft, record, &traits)?;
            } else if record.is_a("MemoryEffects") {
                draft.set(OpFlag::KnownEffects);
                draft.add_effects(&record.records("effects"), None)?;
            } else if record.is_a("PredTrait") {
                let pred = record.required("predicate")?;
                let predicate = self.predicate(&draft.site, pred, Subject::Op, &draft.entities)?;
                let summary = leak_text(record.string("summary"));
                draft.checks.push(match record.is_a("Requires") {
                    true => Check::Requires(summary, predicate),
                    false => Check::Holds(summary, predicate),
                });
            } else if record.is_a("AllMatchTrait") {
                let check = draft.all_match(record)?;
                draft.checks.push(check);
            } else if record.is_a("TypeRelation") {
                let check = self.type_relation(draft, record)?;
                draft.checks.push(check);
            } else if record.is_a("ParentOneOf") {
                let mut parents = Vec::new();
                for mention in record.values("parents") {
                    // One string may list several, as C++ template arguments.
                    for name in mention.as_str().unwrap_or_default().split(',') {
                        parents.push(self.classes.op_name_in(name, mention, draft.record)?);
                    }
                }
                draft.checks.push(Check::HasParent(leak_all(parents)));
            } else if let Some(terminator) = record.get("terminator") {
                draft.decl.implicit_terminator =
                    Some(self.classes.op_name(terminator, draft.record)?);
            } else if let Some(interface) = record.record("interface") {
                // The interface itself is in the list too.
                draft.declares_inference |= interface.string("trait") == "InferTypeOpInterface";
            }
        }
        draft.settle_effects(&traits);
        draft.check_flags()
    }

    fn add_named_trait(
        &mut self,
        draft: &mut Draft<'r>,
        record: Record<'r>,
        traits: &[Record<'r>],
    ) -> Result<()> {
        check_carrier(draft.record, record, Carrier::Op)?;
        let name = record.string("trait");
        if let Some(&index) = self.indices.get(&record) {
            let interface = &self.model.interfaces[index];
            if draft
                .interfaces
                .iter()
                .any(|(used, _)| used.name == interface.name)
            {
                return Ok(());
            }
            let name = interface.name;
            let methods = self.method_source(draft, record, traits)?.map(|source| {
                let what = format!("the '{name}' implementation");
                self.hook(
                    &draft.site,
                    FragmentKind::InterfaceMethods(index),
                    source,
                    &what,
                )
            });
            let needed = record.get("defaultsSufficeWith").and_then(Value::as_list);
            let is_listed =
                |needed: &Value<'r>| needed.as_def().is_some_and(|it| traits.contains(&it));
            let used = InterfaceUse {
                name,
                methods,
                defaults_suffice: needed.is_some_and(|needed| needed.iter().all(is_listed)),
            };
            draft.interfaces.push((used, index));
        } else if let Some(flag) = cpp::op_flag(name) {
            draft.set(flag);
        } else if !draft.has_trait(name) {
            draft.traits.push(name);
        }

        self.note_cpp_verifier(&draft.site, record);
        let late = record.flag("verifyWithRegions");
        for (field, is_late) in [
            ("verifier", false),
            ("regionVerifier", true),
            ("verify", late),
        ] {
            let Some(code) = record.code(field) else {
                continue;
            };
            let (kind, check): (_, fn(_) -> Check) = match is_late {
                false => (FragmentKind::Verify, Check::Verify),
                true => (FragmentKind::VerifyRegions, Check::VerifyRegions),
            };
            let what = format!("the '{name}' verifier");
            draft.checks.push(check(self.hook(
                &draft.site,
                kind,
                FragmentSource::of(code),
                &what,
            )));
        }
        Ok(())
    }

    /// Who implements an interface for the op, unless its defaults do.
    fn method_source(
        &self,
        draft: &Draft<'r>,
        interface: Record<'r>,
        traits: &[Record<'r>],
    ) -> Result<Option<FragmentSource>> {
        let index = self.indices[&interface];
        let methods = &self.model.interfaces[index].methods;
        let source = |record: &Record| match record.code("modelPath") {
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
            return Err(draft.record.error(format!(
                "{} has two implementations of '{}'",
                draft.site.owner,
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

impl Draft<'_> {
    /// Decides whether the declared effects are all that the op has. They are not if code would
    /// compute some, which an op says by declaring MLIR's interface or by listing it alone.
    fn settle_effects(&mut self, traits: &[Record]) {
        const INTERFACE: &str = "MemoryEffectOpInterface";
        let mut declared = traits
            .iter()
            .filter_map(|record| record.record("interface"));
        let flags = self.decl.flags;
        if declared.any(|interface| interface.string("trait") == INTERFACE) {
            self.decl.flags = flags.without(OpFlag::KnownEffects);
        } else if flags.has(OpFlag::RecursiveMemoryEffects) && !self.has_trait(INTERFACE) {
            self.set(OpFlag::KnownEffects);
        }
    }

    /// Refuses a standard trait on an op that lacks what the engine then relies on.
    fn check_flags(&self) -> Result<()> {
        use toy_decl::Arity::One;
        let has = |flag| self.decl.flags.has(flag);
        let one_result = matches!(&self.results[..], [(only, _)] if only.arity == One);
        let operands = self
            .operands
            .iter()
            .take_while(|(decl, _)| decl.arity == One)
            .count();
        let operands = Some(operands).filter(|&count| count == self.operands.len());
        let (name, needs) = if has(OpFlag::ConstantLike) && !(one_result && operands == Some(0)) {
            ("ConstantLike", "one result and no operands")
        } else if has(OpFlag::Involution) && !(one_result && operands == Some(1)) {
            ("Involution", "one result and one operand")
        } else if has(OpFlag::Idempotent) && !(one_result && matches!(operands, Some(1 | 2))) {
            ("Idempotent", "one result and one or two operands")
        } else {
            return Ok(());
        };
        let message = format!(
            "{} has the trait {name}, which needs {needs}",
            self.site.owner
        );
        Err(self.record.error(message))
    }
}
