//! `LowerType` records.

use toy_decl::{LOWERING_SET, PartType, TypeLoweringDecl, TypeTransform};

use super::builder::{Builder, Site};
use super::{Owner, Subject, leak_all, leak_text};
use crate::{Record, Result};

impl<'r> Builder<'r> {
    pub(super) fn add_type_lowerings(&mut self) -> Result<()> {
        for record in self.records.defs_of("LowerType") {
            let item = self.item(record, "");
            let Some(home) = self.home(&item) else {
                continue;
            };
            let from = record.required("from")?;
            let dialect = match (self.classes.of(from), home) {
                (Some(class), _) => Some(class.dialect.string("name")),
                (None, home) => home.map(|index| self.model.dialects[index].decl.name),
            };
            let set = match (record.string("set"), dialect) {
                ("", Some(dialect)) => format!("{LOWERING_SET}{dialect}"),
                ("", None) => {
                    return Err(record.error(
                        "this type is no dialect's, so the lowering needs the 'set' of a pass",
                    ));
                }
                (set, _) => set.to_owned(),
            };
            let parts = record
                .records("to")
                .into_iter()
                .map(|part| self.part_type(record, from, part));
            let parts = leak_all(parts.collect::<Result<Vec<_>>>()?);
            let site = Site::new(Owner::Pattern(""), &item);
            let from = self.constraint(&site, from, Subject::Type)?.predicate;
            let set = leak_text(set);
            self.additions(home)
                .type_lowerings
                .push(TypeLoweringDecl { set, from, parts });
        }
        Ok(())
    }

    fn part_type(
        &self,
        lowering: Record<'r>,
        from: Record<'r>,
        part: Record<'r>,
    ) -> Result<PartType> {
        if part.name() == "ElementTypePart" {
            return Ok(PartType::From(TypeTransform::ElementType));
        }
        if !part.is_a("TypeParameterPart") {
            return self
                .buildable_type(part)
                .map(PartType::Fixed)
                .ok_or_else(|| {
                    lowering.error(format!(
                        "a part must be one type, such as I64, but '{}' allows several",
                        part.describe()
                    ))
                });
        }
        let (name, class) = (part.string("parameter"), self.classes.of(from));
        let names = class
            .as_ref()
            .map(|class| class.parameters())
            .unwrap_or_default();
        match names.iter().position(|&known| known == name) {
            Some(index) => Ok(PartType::From(TypeTransform::Parameter(index as u32))),
            None => Err(lowering
                .error(format!("'{}' has no parameter '{name}'", from.describe()))
                .with_suggestion(name, names)),
        }
    }
}
