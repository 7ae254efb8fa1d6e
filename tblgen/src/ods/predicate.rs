//! `Pred` records as simplified predicate trees.

use toy_decl::{AttrClass, Constraint, Entity, Measure, Part, Predicate, TypeClass};

use super::builder::{Builder, Site};
use super::cpp::{self, Receiver};
use super::logic::{all, any, not, part};
use super::{FragmentKind, FragmentSource, Subject, leak_text};
use crate::{Error, Origin, Record, Result};

/// The most levels in one predicate.
const MAX_DEPTH: usize = 100;
/// The most records in one predicate, counting each use.
const MAX_SIZE: usize = 10_000;

/// The operands, results and properties that a predicate on an op can name.
pub(super) type Entities<'a> = &'a [(&'static str, Entity, Receiver)];

impl<'r> Builder<'r> {
    /// The summary and the predicate of a `Constraint` record.
    pub(super) fn constraint(
        &mut self,
        site: &Site,
        record: Record<'r>,
        subject: Subject,
    ) -> Result<Constraint> {
        let summary = match record.string("summary") {
            // MLIR falls back on the record's name too.
            "" if !record.is_anonymous() => record.name(),
            summary => summary,
        };
        let predicate = match record.record("predicate") {
            Some(pred) => self.predicate(site, pred, subject, &[])?,
            None => Predicate::True,
        };
        Ok(Constraint {
            summary: leak_text(summary),
            predicate,
        })
    }

    /// A `Pred` record. Code in it that is not data becomes a fragment of `site`.
    pub(super) fn predicate(
        &mut self,
        site: &Site,
        pred: Record<'r>,
        subject: Subject,
        entities: Entities,
    ) -> Result<Predicate> {
        let mut reader = Reader {
            builder: self,
            site,
            entities,
            substitutions: Vec::new(),
            depth: 0,
            size: 0,
        };
        reader.read(pred, subject)
    }
}

struct Reader<'a, 'r> {
    builder: &'a mut Builder<'r>,
    site: &'a Site,
    entities: Entities<'a>,
    /// The enclosing `SubstLeaves` that have no reading as data, outermost first.
    substitutions: Vec<(&'r str, &'r str)>,
    depth: usize,
    size: usize,
}

impl<'r> Reader<'_, 'r> {
    fn read(&mut self, pred: Record<'r>, subject: Subject) -> Result<Predicate> {
        self.size += 1;
        if self.depth >= MAX_DEPTH || self.size > MAX_SIZE {
            return Err(Error::new(
                self.site.position.clone(),
                format!("a predicate has more than {MAX_DEPTH} levels or {MAX_SIZE} parts"),
            ));
        }
        self.depth += 1;
        let predicate = self.read_class(pred, subject);
        self.depth -= 1;
        predicate
    }

    fn read_class(&mut self, pred: Record<'r>, subject: Subject) -> Result<Predicate> {
        // A class of the library comes before any that is derived from it.
        let classes = pred.superclasses().map(Record::name);
        let mut classes = classes.filter(|class| !matches!(*class, "Pred" | "CombinedPred"));
        let class = classes.next().unwrap_or_default();
        match class {
            "And" => return Ok(all(self.children(pred, subject)?)),
            "Or" => return Ok(any(self.children(pred, subject)?)),
            "Neg" => return Ok(not(all(self.children(pred, subject)?))),
            "SubstLeaves" => return self.substitution(pred, subject),
            "CPred" | "Concat" => return Ok(self.code(pred, subject)),
            _ => {}
        }
        if let Some((_, on)) = self.substitutions.iter().find(|(old, _)| *old == "$_self") {
            let source = FragmentSource::Cpp((*on).to_owned());
            return Ok(self.fragment(source, subject));
        }
        let name = || leak_text(pred.string("name"));
        let index = || pred.integer("index") as u32;
        let (way, subject) = match class {
            "TypeClassPred" => return self.choice(pred, "family", TYPES).map(Predicate::Type),
            "AttrClassPred" => return self.choice(pred, "family", ATTRS).map(Predicate::Attr),
            "EqualsPred" => return Ok(Predicate::Equals(leak_text(pred.string("literal")))),
            "NamedPred" => return Ok(Predicate::Named(name())),
            "DefinitionPred" => {
                let dialect = pred.record("dialect");
                let class = self.builder.classes.find(pred.string("name"), dialect);
                return Ok(match class.filter(|class| Some(class.dialect) == dialect) {
                    Some(class) => Predicate::Named(class.full_name),
                    None => self.fragment(
                        FragmentSource::Cpp(format!("::llvm::isa<{}>($_self)", name())),
                        subject,
                    ),
                });
            }
            "OfDialectPred" => return Ok(Predicate::OfDialect(name())),
            "HasTraitPred" if self.builder.classes.is_cpp_interface(name()) => {
                let attached = FragmentSource::Cpp(format!("::llvm::isa<{}>($_self)", name()));
                return Ok(any([
                    Predicate::HasTrait(name()),
                    self.fragment(attached, subject),
                ]));
            }
            "HasTraitPred" => return Ok(Predicate::HasTrait(name())),
            "WithinMaskPred" => return Ok(Predicate::WithinMask(pred.integer("mask") as u64)),
            "PowerOfTwoPredBase" => return Ok(Predicate::PowerOfTwo),
            "NumberPred" => return Ok(Predicate::IsNumber(pred.integer("number"))),
            "InRangePred" => {
                let measure = self.choice(pred, "measure", MEASURES)?;
                return Ok(Predicate::InRange(
                    measure,
                    pred.integer("min"),
                    pred.integer("max"),
                ));
            }
            "ConstantAttrPred" => {
                let constant = self
                    .builder
                    .constant_attr(pred.required("attr")?, pred.string("value"));
                let bad = |reason| self.error(pred, "value", format!("bad constant: {reason}"));
                return constant.map(Predicate::Equals).map_err(bad);
            }
            "ElementTypePred" => (Part::ElementType, Subject::Type),
            "ShapePred" => (Part::Shape, Subject::Attr),
            "TypeOfPred" => (Part::TypeOf, Subject::Type),
            "HeldTypePred" => (Part::HeldType, Subject::Type),
            "SplatPred" => (Part::Splat, Subject::Attr),
            "EachElementPred" => (Part::Each, subject),
            "NthElementPred" => (Part::Nth(index() as i32), subject),
            "TypeParameterPred" => (Part::Parameter(index()), Subject::Type),
            "AttrParameterPred" => (Part::Parameter(index()), Subject::Attr),
            "EntityPred" => {
                let name = pred.string("name");
                let entity = cpp::entity(self.entities, name).ok_or_else(|| {
                    let owner = &self.site.owner;
                    let message = format!("{owner} has no operand, result or attribute '{name}'");
                    let names = self.entities.iter().map(|entity| entity.0);
                    self.error(pred, "name", message)
                        .with_suggestion(name, names)
                })?;
                (Part::Entity(entity), subject_of(entity))
            }
            _ => {
                let message =
                    "a predicate must derive from CPred or another class of Constraints.td";
                return Err(pred.error(message));
            }
        };
        Ok(part(way, all(self.children(pred, subject)?)))
    }

    fn children(&mut self, pred: Record<'r>, subject: Subject) -> Result<Vec<Predicate>> {
        let children = pred.records("children").into_iter();
        children.map(|child| self.read(child, subject)).collect()
    }

    fn substitution(&mut self, pred: Record<'r>, subject: Subject) -> Result<Predicate> {
        let (old, new) = (pred.string("pattern"), pred.string("replacement"));
        if old == "$_self"
            && self.substitutions.is_empty()
            && let Some((path, receiver)) = self.scope(subject).path(new)
            && let Some(inner) = receiver.subject()
        {
            let subject = if path.is_empty() { subject } else { inner };
            return Ok(cpp::along(&path, all(self.children(pred, subject)?)));
        }
        self.substitutions.push((old, new));
        let children = self.children(pred, subject);
        self.substitutions.pop();
        Ok(all(children?))
    }

    /// A `CPred`, or a `Concat` of them.
    fn code(&mut self, pred: Record<'r>, subject: Subject) -> Predicate {
        let Some(text) = spelling(pred, &mut self.substitutions, &mut (MAX_DEPTH * 4)) else {
            let text = format!("{}...{}", pred.string("prefix"), pred.string("suffix"));
            return self.fragment(FragmentSource::Cpp(text), subject);
        };
        self.scope(subject).predicate(&text).unwrap_or_else(|| {
            let position = pred.position_of("predExpr");
            self.fragment(FragmentSource::of(super::Text { text, position }), subject)
        })
    }

    fn scope(&self, subject: Subject) -> cpp::Scope<'_, 'r> {
        cpp::Scope {
            classes: &self.builder.classes,
            entities: self.entities,
            subject: subject.into(),
        }
    }

    fn fragment(&mut self, source: FragmentSource, subject: Subject) -> Predicate {
        let kind = FragmentKind::Predicate(subject);
        Predicate::Code(self.builder.hook(self.site, kind, source, "a predicate"))
    }

    fn choice<T: Copy>(&self, pred: Record<'r>, field: &str, choices: &[(&str, T)]) -> Result<T> {
        let name = pred.string(field);
        let found = choices.iter().find(|choice| choice.0 == name);
        found.map(|choice| choice.1).ok_or_else(|| {
            self.error(pred, field, format!("unknown {field} '{name}'"))
                .with_suggestion(name, choices.iter().map(|choice| choice.0))
        })
    }

    fn error(&self, pred: Record<'r>, field: &str, message: String) -> Error {
        let position = Some(pred.position_of(field));
        let position = position.filter(|position| position.file().origin() != Origin::Embedded);
        Error::new(
            position.unwrap_or_else(|| self.site.position.clone()),
            message,
        )
    }
}

/// A predicate as one expression, if it is all code and has no more parts than `budget`.
fn spelling<'r>(
    pred: Record<'r>,
    substitutions: &mut Vec<(&'r str, &'r str)>,
    budget: &mut usize,
) -> Option<String> {
    /// Substitutions can multiply the length of code.
    const MAX_LENGTH: usize = 1 << 16;

    *budget = budget.checked_sub(1)?;
    if pred.is_a("CPred") {
        let text = pred.string("predExpr").to_owned();
        return substitutions
            .iter()
            .rev()
            .try_fold(text, |text, (old, new)| {
                (text.len() <= MAX_LENGTH).then(|| text.replace(old, new))
            });
    }
    let outer = substitutions.len();
    if pred.is_a("SubstLeaves") {
        substitutions.push((pred.string("pattern"), pred.string("replacement")));
    }
    let children = pred.records("children").into_iter();
    let children: Option<Vec<_>> = children
        .map(|child| Some(format!("({})", spelling(child, substitutions, budget)?)))
        .collect();
    substitutions.truncate(outer);
    let joined = |empty: &str, operator: &str| match children.as_deref()? {
        [] => Some(empty.to_owned()),
        children => Some(children.join(operator)),
    };
    if pred.is_a("And") || pred.is_a("SubstLeaves") {
        joined("true", " && ")
    } else if pred.is_a("Or") {
        joined("false", " || ")
    } else if pred.is_a("Neg") {
        Some(format!("!{}", joined("true", "")?))
    } else if pred.is_a("Concat") {
        Some(
            [
                pred.string("prefix"),
                &joined("true", "")?,
                pred.string("suffix"),
            ]
            .concat(),
        )
    } else {
        None
    }
}

fn subject_of(entity: Entity) -> Subject {
    match entity {
        Entity::Property(_) => Subject::Attr,
        _ => Subject::Value,
    }
}

macro_rules! by_name {
    ($enum:ident: $($case:ident)*) => { &[$((stringify!($case), $enum::$case)),*] };
}

const TYPES: &[(&str, TypeClass)] = by_name!(TypeClass:
    Integer SignlessInteger SignedInteger UnsignedInteger Index Float Complex Tuple Function None
    Opaque Vector ScalableVector RankedTensor UnrankedTensor MemRef UnrankedMemRef StridedMemRef
    IdentityMemRef Shaped StaticShape
);
const ATTRS: &[(&str, AttrClass)] = by_name!(AttrClass:
    Unit Bool Integer Float String Type Array Dictionary SymbolRef FlatSymbolRef DenseArray
    DenseElements Elements SparseElements DenseResourceElements Opaque
    AffineMap IntegerSet StridedLayout Location Typed
);
const MEASURES: &[(&str, Measure)] =
    by_name!(Measure: Width Rank ElementCount Value SignedValue Length Uses);

/// The family of builtin types with this name.
pub(super) fn type_class(name: &str) -> Option<TypeClass> {
    Some(TYPES.iter().find(|class| class.0 == name)?.1)
}

/// The family of builtin attributes with this name.
pub(super) fn attr_class(name: &str) -> Option<AttrClass> {
    Some(ATTRS.iter().find(|class| class.0 == name)?.1)
}
