//! What an op's traits and interfaces add to it.

use toy_decl::{Check, OpFlag, Presence};

use super::Draft;
use crate::ods::builder::Builder;
use crate::ods::foreign::is_for_cpp;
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
                draft.checks.push(if record.is_a("Requires") {
                    Check::Requires(summary, predicate)
                } else {
                    Check::Holds(summary, predicate)
                });
            } else if record.is_a("AllMatchTrait") {
                let check = draft.all_match(record)?;
                draft.checks.push(check);
            } else if record.is_a("TypeRelation") {
                let check = self.type_relation(draft, record)?;
                draft.checks.push(check);
            } else if let Some(name) = record.get("symbolAttribute").and_then(|it| it.as_str()) {
                if !draft.properties.iter().any(|(decl, _)| decl.name == name) {
                    let message = format!("{} has no attribute '{name}'", draft.site.owner);
                    return Err(draft.record.error(message));
                }
            } else if record.is_a("ParentOneOf") {
                let mut parents = Vec::new();
                for mention in record.values("parents") {
                    // One string may list several, as C++ template arguments.
                    for name in mention.as_str().unwrap_or_default().split(',') {
                        parents.push(self.mentioned_op(draft, name, mention)?);
                    }
                }
                let parents: Option<Vec<_>> = parents.into_iter().collect();
                draft
                    .checks
                    .extend(parents.map(|parents| Check::HasParent(leak_all(parents))));
            } else if let Some(terminator) = record.get("terminator") {
                let name = terminator.as_str().unwrap_or_default();
                draft.decl.implicit_terminator = self.mentioned_op(draft, name, terminator)?;
            } else if let Some(interface) = record.record("interface") {
                // The interface itself is in the list too.
                draft.declares_inference |= interface.string("trait") == "InferTypeOpInterface";
            }
        }
        // Stored files, and MLIR's own, say that a function has a linkage by these attributes alone.
        let mut attributes = draft.properties.iter().map(|(decl, _)| decl.name);
        if attributes.any(|name| matches!(name, "linkage" | "specifiers"))
            && traits
                .iter()
                .any(|it| it.string("trait") == "FunctionOpInterface")
            && !draft.has_trait("HasLinkage")
        {
            draft.traits.push("HasLinkage");
        }
        let name = draft
            .properties
            .iter()
            .find(|(decl, _)| decl.name == "sym_name");
        let may_lack_name = match name {
            Some((decl, _)) => matches!(decl.presence, Presence::Optional),
            None => traits.iter().any(|it| {
                it.record("interface")
                    .is_some_and(|it| it.string("trait") == "Symbol")
            }),
        };
        if may_lack_name && draft.decl.flags.has(OpFlag::Symbol) {
            draft.set(OpFlag::OptionalSymbol);
        }
        draft.settle_effects(&traits);
        draft.check_flags()
    }

    /// The op that a trait names. For C++ that may be a class which no file here declares; its name is
    /// then guessed only if it is one word in a namespace, as `scf::ForOp` is.
    fn mentioned_op(
        &mut self,
        draft: &Draft<'r>,
        text: &str,
        mention: Value<'r>,
    ) -> Result<Option<&'static str>> {
        let found = self.classes.op_name_in(text, mention, draft.record);
        let (namespace, class) = cpp::split_path(text);
        let is_sure = text.contains('.')
            || self
                .classes
                .find(text, draft.record.record("opDialect"))
                .is_some()
            || class.matches(char::is_uppercase).count() <= 2
                && !namespace.contains(char::is_uppercase)
                && found.is_ok();
        if is_sure || !draft.record.record("opDialect").is_some_and(is_for_cpp) {
            return found.map(Some);
        }
        self.ignore(
            &draft.site,
            &format!("the mention of the class '{}'", text.trim()),
        );
        Ok(None)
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
            let used = self.interface_use(&draft.site, draft.record, record, traits)?;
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
            let (kind, check): (_, fn(_) -> Check) = if is_late {
                (FragmentKind::VerifyRegions, Check::VerifyRegions)
            } else {
                (FragmentKind::Verify, Check::Verify)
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
        } else if flags.has(OpFlag::RecursiveMemoryEffects)
            && !self
                .interfaces
                .iter()
                .any(|(used, _)| used.name == INTERFACE)
        {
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
