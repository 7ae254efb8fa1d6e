//! Evaluating the predicates of declarations.

use smallvec::{SmallVec, smallvec};

use crate::decl::{AttrClass, Entity, Measure, Part, Predicate, TypeClass, same_name};
use crate::signatures::PredicateFn;
use crate::{
    Attr, AttrKind, Context, FloatKind, Ir, Op, Parameter, Parametric, Region, Rounding,
    Signedness, Type, TypeKind, Value,
};

/// What a predicate is asked about.
#[derive(Clone, Copy)]
pub(crate) enum Subject<'a> {
    Type(Type),
    Attr(Attr),
    Value(&'a Ir, Value),
    Region(&'a Ir, Region),
    Op(&'a Ir, Op),
}

/// Whether `subject` satisfies `predicate`; `None` if that depends on code that cannot run.
pub(crate) fn evaluate(context: &Context, predicate: &Predicate, subject: Subject) -> Option<bool> {
    let test = |predicate| evaluate(context, predicate, subject);
    Some(match *predicate {
        Predicate::True => true,
        Predicate::All(predicates) => return decide(false, predicates.iter().map(test)),
        Predicate::Any(predicates) => return decide(true, predicates.iter().map(test)),
        Predicate::Not(predicate) => !test(predicate)?,
        Predicate::Type(TypeClass::Shaped | TypeClass::StaticShape)
        | Predicate::Part(Part::ElementType | Part::Shape, _)
        | Predicate::InRange(Measure::Rank | Measure::ElementCount, ..)
            if subject.ty().is_some_and(|ty| ty.has_hidden_shape(context)) =>
        {
            return None;
        }
        Predicate::Type(class) => subject.ty().is_some_and(|ty| is_type(context, ty, class)),
        Predicate::Attr(class) => subject
            .attr()
            .is_some_and(|attr| is_attr(context, attr, class)),
        Predicate::Equals(text) => match subject.ty() {
            Some(ty) => context.literal_type(text) == Some(ty),
            None => subject
                .attr()
                .is_some_and(|attr| context.literal(text) == Some(attr)),
        },
        Predicate::Named(name) => subject
            .name(context)
            .is_some_and(|own| same_name(own, name)),
        Predicate::HasTrait(_) | Predicate::OfDialect(_) if subject.is_undeclared(context) => {
            return None;
        }
        Predicate::Part(Part::Parameter(_), _)
            if subject.parametric(context).is_some_and(Parametric::is_text) =>
        {
            return None;
        }
        Predicate::OfDialect(dialect) => subject
            .name(context)
            .and_then(|name| name.split_once('.'))
            .is_some_and(|name| name.0 == dialect),
        Predicate::HasTrait(name) => subject.has_trait(context, name),
        Predicate::InRange(measure, low, high) => subject
            .measure(context, measure, if high == i64::MAX { low } else { high })
            .is_some_and(|value| (low..=high).contains(&value)),
        Predicate::WithinMask(mask) => subject.bits(context).is_some_and(|bits| bits & !mask == 0),
        Predicate::PowerOfTwo => subject.bits(context).is_some_and(u64::is_power_of_two),
        Predicate::IsNumber(number) => subject
            .attr()
            .is_some_and(|attr| is_number(context, attr, number)),
        Predicate::Part(part, predicate) => {
            let Some(parts) = subject.parts(context, part) else {
                return Some(false);
            };
            return decide(
                false,
                parts.iter().map(|&part| evaluate(context, predicate, part)),
            );
        }
        Predicate::Code(hook) => match (hook.get::<PredicateFn>()?, subject) {
            (PredicateFn::Type(code), _) => subject.ty().is_some_and(|ty| code(context, ty)),
            (PredicateFn::Attr(code), Subject::Attr(attr)) => code(context, attr),
            (PredicateFn::Value(code), Subject::Value(ir, value)) => code(ir, value),
            (PredicateFn::Region(code), Subject::Region(ir, region)) => code(ir, region),
            (PredicateFn::Op(code), Subject::Op(ir, op)) => code(ir, op),
            _ => false,
        },
    })
}

/// Whether `subject` cannot be shown to fail `predicate`. The loader warns of code that cannot run.
#[inline]
pub(crate) fn accepts(context: &Context, predicate: &Predicate, subject: Subject) -> bool {
    // Most constraints are one test of a class, or a choice whose first option is that.
    let first = match predicate {
        Predicate::Any([first, ..]) => first,
        only => only,
    };
    let is_plainly_met = match (first, subject) {
        (Predicate::True, _) => true,
        (&Predicate::Type(class), Subject::Type(ty)) => is_type(context, ty, class),
        _ => false,
    };
    is_plainly_met || evaluate(context, predicate, subject) != Some(false)
}

/// Three-valued `and` or `or`: one answer equal to `decisive` settles it.
#[inline]
fn decide(decisive: bool, answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut verdict = Some(!decisive);
    for answer in answers {
        match answer {
            Some(answer) if answer == decisive => return Some(decisive),
            Some(_) => {}
            None => verdict = None,
        }
    }
    verdict
}

impl<'a> Subject<'a> {
    #[inline]
    fn ty(self) -> Option<Type> {
        match self {
            Self::Type(ty) => Some(ty),
            Self::Value(ir, value) => Some(value.ty(ir)),
            _ => None,
        }
    }

    fn attr(self) -> Option<Attr> {
        if let Self::Attr(attr) = self {
            Some(attr)
        } else {
            None
        }
    }

    fn parametric(self, context: &Context) -> Option<&Parametric> {
        match self {
            Self::Attr(attr) => attr.as_parametric(context),
            _ => self.ty()?.as_parametric(context),
        }
    }

    /// Whether it is a type or an attribute that only the C++ of a loaded dialect knows.
    fn is_undeclared(self, context: &Context) -> bool {
        match (
            self.ty().map(|ty| ty.kind(context)),
            self.attr().map(|attr| attr.kind(context)),
        ) {
            (Some(TypeKind::Opaque { dialect, .. }), _)
            | (_, Some(AttrKind::Opaque { dialect, .. })) => context.has_dialect(dialect),
            _ => false,
        }
    }

    fn name(self, context: &Context) -> Option<&'static str> {
        match self {
            Self::Op(ir, op) => Some(op.name(ir)),
            _ => self.parametric(context).map(Parametric::name),
        }
    }

    fn has_trait(self, context: &Context, name: &str) -> bool {
        let is_declared = match self {
            Self::Op(ir, op) => op.kind(ir).has_trait(name),
            _ => self
                .parametric(context)
                .is_some_and(|it| it.has_trait(name)),
        };
        let mut models = context
            .attached_by_name(name)
            .filter_map(|models| match self {
                Self::Op(ir, op) => models.of_op(op.kind(ir)),
                Self::Attr(attr) => models.of(context, attr),
                _ => models.of(context, self.ty()?),
            });
        is_declared || models.next().is_some()
    }

    fn bits(self, context: &Context) -> Option<u64> {
        self.attr()?.as_int(context)?.to_u64()
    }

    /// Uses are counted only to just past `enough`, since counting all could take quadratic time.
    fn measure(self, context: &Context, measure: Measure, enough: i64) -> Option<i64> {
        let enough = usize::try_from(enough).unwrap_or(0).saturating_add(1);
        let count = match (measure, self) {
            (Measure::Value | Measure::SignedValue, _) => {
                let attr = self.attr()?;
                let value = attr.as_int(context)?;
                let is_unsigned =
                    measure == Measure::Value && attr.ty(context)?.is_unsigned_integer(context);
                // One that does not fit lies beyond every bound on its side.
                return Some(if is_unsigned {
                    attr.as_i64(context).unwrap_or(i64::MAX)
                } else {
                    let end = if value.is_negative() {
                        i64::MIN
                    } else {
                        i64::MAX
                    };
                    value.to_i64().unwrap_or(end)
                });
            }
            (Measure::ElementCount, _) => {
                return self.ty()?.element_count(context);
            }
            (Measure::Width, _) => match self.ty()?.kind(context) {
                TypeKind::Index => return None,
                _ => self.ty()?.bit_width(context)? as usize,
            },
            (Measure::Rank, _) => self.ty()?.shape(context)?.len(),
            (Measure::Length, Self::Region(ir, region)) => region.blocks(ir).count(),
            (Measure::Length, Self::Attr(attr)) if let Some(bytes) = attr.as_bytes(context) => {
                bytes.len()
            }
            (Measure::Length, Self::Attr(attr))
                if let Some(entries) = attr.as_dictionary(context) =>
            {
                entries.len()
            }
            (Measure::Length, _) => self.elements(context)?.len(),
            (Measure::Uses, Self::Value(ir, value)) => value.users(ir).take(enough).count(),
            (Measure::Uses, Self::Op(ir, op)) => op
                .results(ir)
                .flat_map(|result| result.users(ir))
                .take(enough)
                .count(),
            (Measure::Uses, _) => return None,
        };
        count.try_into().ok()
    }

    fn elements(self, context: &Context) -> Option<Parts<'a>> {
        if let Some(TypeKind::Tuple(types)) = self.ty().map(|ty| ty.kind(context)) {
            return Some(types.iter().copied().map(Self::Type).collect());
        }
        match self.attr()?.kind(context) {
            AttrKind::Array(elements) => Some(elements.iter().copied().map(Self::Attr).collect()),
            AttrKind::DenseArray(array) => Some(match array.floats(context) {
                Some(floats) => floats
                    .map(|value| Self::Attr(Attr::of_float(context, value)))
                    .collect(),
                None => array
                    .ints(context)
                    .map(|value| Self::Attr(Attr::of_int(context, array.element_type(), value)))
                    .collect(),
            }),
            _ => None,
        }
    }

    fn parts(self, context: &Context, part: Part) -> Option<Parts<'a>> {
        let one = match (part, self) {
            (Part::ElementType, Self::Attr(attr)) => match attr.kind(context) {
                AttrKind::DenseArray(array) => Self::Type(array.element_type()),
                _ => Self::Type(attr.ty(context)?.element_type(context)?),
            },
            (Part::ElementType, _) => Self::Type(element_of(context, self.ty()?)?),
            (Part::Shape, _) => Self::Attr(Attr::i64_array(context, self.ty()?.shape(context)?)),
            (Part::TypeOf, Self::Attr(attr)) => Self::Type(attr.ty(context)?),
            (Part::TypeOf, _) => Self::Type(self.ty()?),
            (Part::HeldType, _) => Self::Type(self.attr()?.as_type(context)?),
            (Part::Splat, _) => {
                let constant = match self {
                    Self::Value(ir, value) => value.constant(ir)?,
                    _ => self.attr()?,
                };
                Self::Attr(
                    constant
                        .as_dense(context)
                        .map_or(Some(constant), |it| it.splat_value(context))?,
                )
            }
            (Part::Each, _) => return self.elements(context),
            (Part::Nth(index), _) => {
                let elements = self.elements(context)?;
                let start = if index < 0 { elements.len() } else { 0 };
                *elements.get(start.checked_add_signed(index as isize)?)?
            }
            (Part::Parameter(index), _) => {
                return Some(parameter_parts(
                    context,
                    self.parametric(context)?.parameters().get(index as usize)?,
                ));
            }
            (Part::Entity(entity), Self::Op(ir, op)) => {
                let value = |value| Self::Value(ir, value);
                return Some(match entity {
                    Entity::Operand(group) => op
                        .operand_group(ir, group.into())
                        .iter()
                        .copied()
                        .map(value)
                        .collect(),
                    Entity::Result(group) => op.result_group(ir, group.into()).map(value).collect(),
                    Entity::Property(index) => op
                        .property(ir, index.into())
                        .map(Self::Attr)
                        .into_iter()
                        .collect(),
                });
            }
            (Part::Entity(_), _) => return None,
        };
        Some(smallvec![one])
    }
}

impl Type {
    /// Whether it is a dialect's type that has a shape and elements, which only C++ could tell.
    pub(crate) fn has_hidden_shape(self, context: &Context) -> bool {
        self.as_parametric(context)
            .is_some_and(|it| it.has_trait("ShapedType"))
    }
}

/// An integer is the number if its bits are, read with a sign or without.
fn is_number(context: &Context, attr: Attr, number: i64) -> bool {
    match attr.kind(context) {
        AttrKind::Integer { value, .. } => {
            value.to_i64() == Some(number)
                || value
                    .to_u64()
                    .is_some_and(|bits| Ok(bits) == number.try_into())
        }
        _ => attr.as_float(context).is_some_and(|float| {
            let (wide, is_exact) = float.convert(FloatKind::F64, Rounding::NearestEven);
            is_exact
                && number.unsigned_abs() <= 1 << 53
                && wide.to_f64().to_bits() == (number as f64).to_bits()
        }),
    }
}

/// The element type of a shaped or a complex type.
pub(crate) fn element_of(context: &Context, ty: Type) -> Option<Type> {
    ty.element_type(context).or_else(|| ty.as_complex(context))
}

type Parts<'a> = SmallVec<[Subject<'a>; 2]>;

fn parameter_parts<'a>(context: &Context, parameter: &Parameter) -> Parts<'a> {
    match parameter {
        Parameter::Absent => Parts::new(),
        Parameter::Type(ty) => smallvec![Subject::Type(*ty)],
        Parameter::Attr(attr) => smallvec![Subject::Attr(*attr)],
        Parameter::Integer(value) => {
            smallvec![Subject::Attr(Attr::integer(context, Type::I64, *value))]
        }
        Parameter::String(text) => smallvec![Subject::Attr(Attr::string(context, text.as_bytes()))],
        Parameter::Array(elements) => elements
            .iter()
            .flat_map(|element| parameter_parts(context, element))
            .collect(),
    }
}

#[inline]
fn is_type(context: &Context, ty: Type, class: TypeClass) -> bool {
    use {TypeClass as Class, TypeKind as Kind};
    match (class, ty.kind(context)) {
        (Class::SignlessInteger, Kind::Integer { signedness, .. }) => {
            *signedness == Signedness::Signless
        }
        (Class::SignedInteger, Kind::Integer { signedness, .. }) => {
            *signedness == Signedness::Signed
        }
        (Class::UnsignedInteger, Kind::Integer { signedness, .. }) => {
            *signedness == Signedness::Unsigned
        }
        (Class::ScalableVector, Kind::Vector { scalable, .. }) => scalable.contains(&true),
        (Class::StridedMemRef, Kind::MemRef { .. }) => ty.strides_and_offset(context).is_some(),
        (Class::IdentityMemRef, Kind::MemRef { layout, .. }) => layout.is_none(),
        (Class::Shaped, _) => ty.is_shaped(context),
        (Class::StaticShape, _) => ty.has_static_shape(context),
        (Class::Integer, Kind::Integer { .. })
        | (Class::Index, Kind::Index)
        | (Class::Float, Kind::Float(_))
        | (Class::Complex, Kind::Complex(_))
        | (Class::Tuple, Kind::Tuple(_))
        | (Class::Function, Kind::Function { .. })
        | (Class::None, Kind::None)
        | (Class::Opaque, Kind::Opaque { .. })
        | (Class::Vector, Kind::Vector { .. })
        | (Class::RankedTensor, Kind::Tensor { .. })
        | (Class::UnrankedTensor, Kind::UnrankedTensor(_))
        | (Class::MemRef, Kind::MemRef { .. })
        | (Class::UnrankedMemRef, Kind::UnrankedMemRef { .. }) => true,
        _ => false,
    }
}

fn is_attr(context: &Context, attr: Attr, class: AttrClass) -> bool {
    use {AttrClass as Class, AttrKind as Kind};
    match (class, attr.kind(context)) {
        (Class::Bool, _) => attr == Attr::TRUE || attr == Attr::FALSE,
        (Class::FlatSymbolRef, Kind::SymbolRef(names)) => names.len() == 1,
        (Class::Typed, _) => attr.ty(context).is_some(),
        (Class::Unit, Kind::Unit)
        | (Class::Integer, Kind::Integer { .. })
        | (Class::Float, Kind::Float { .. })
        | (Class::String, Kind::String { .. })
        | (Class::Type, Kind::Type(_))
        | (Class::Array, Kind::Array(_))
        | (Class::Dictionary, Kind::Dictionary(_))
        | (Class::SymbolRef, Kind::SymbolRef(_))
        | (Class::DenseArray, Kind::DenseArray(_))
        | (Class::DenseElements | Class::Elements, Kind::Dense(_) | Kind::DenseStrings { .. })
        | (Class::SparseElements | Class::Elements, Kind::Sparse { .. })
        | (Class::DenseResourceElements | Class::Elements, Kind::DenseResource { .. })
        | (Class::Opaque, Kind::Opaque { .. })
        | (Class::AffineMap, Kind::AffineMap(_))
        | (Class::IntegerSet, Kind::IntegerSet(_))
        | (Class::StridedLayout, Kind::Strided { .. })
        | (Class::Location, Kind::Location(_)) => true,
        _ => false,
    }
}
