//! How an op's operands and results are divided among several groups of varying size.

use toy_decl::{
    Arity, AttrClass, Constraint, Encoding, Part, Predicate, Presence, PropertyDecl, PropertyKind,
    ValueDecl,
};

use super::Draft;
use crate::Result;
use crate::ods::{Property, leak_text};

const SEGMENT_SIZES: Constraint = Constraint {
    summary: "i32 dense array attribute",
    predicate: Predicate::All(&[
        Predicate::Attr(AttrClass::DenseArray),
        Predicate::Part(Part::ElementType, &Predicate::Equals("i32")),
    ]),
};

impl Draft<'_> {
    /// Adds the properties that the op's traits ask for, and refuses groups that cannot be told apart.
    pub(super) fn add_segment_sizes(&mut self) -> Result<()> {
        let varying =
            |groups: &[(ValueDecl, _)]| groups.iter().filter(|g| g.0.arity != Arity::One).count();
        self.decl.operand_segments = self.segment_sizes("Operand", varying(&self.operands))?;
        self.decl.result_segments = self.segment_sizes("Result", varying(&self.results))?;
        Ok(())
    }

    fn segment_sizes(&mut self, side: &str, varying: usize) -> Result<Option<u8>> {
        let (sized, same) = (
            format!("AttrSized{side}Segments"),
            format!("SameVariadic{side}Size"),
        );
        let (owner, noun) = (&self.site.owner, side.to_lowercase());
        let name = format!("{noun}SegmentSizes");
        let mistake = match (self.has_trait(&sized), self.has_trait(&same)) {
            (true, true) => format!("cannot have both {sized} and {same}"),
            (false, false) if varying > 1 => format!(
                "has {varying} {noun} groups of varying size; add the trait {sized} or {same}"
            ),
            (false, _) => return Ok(None),
            (true, _) if self.names.iter().any(|taken| taken.0 == name) => {
                format!("must not declare '{name}', which {sized} adds")
            }
            (true, _) => {
                let decl = PropertyDecl {
                    encoding: Encoding::SegmentSizes,
                    name: leak_text(name),
                    presence: Presence::Required,
                    constraint: SEGMENT_SIZES,
                    kind: PropertyKind::DenseArray("i32"),
                };
                self.properties.push((
                    decl,
                    Property {
                        is_segment_sizes: true,
                        ..Property::default()
                    },
                ));
                return Ok(Some(self.properties.len() as u8 - 1));
            }
        };
        Err(self.record.error(format!("{owner} {mistake}")))
    }
}
