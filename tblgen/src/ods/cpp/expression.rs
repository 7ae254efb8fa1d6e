//! C++ expressions that test a type, an attribute, a value, a region or an op.
//!
//! A method is read only on a receiver whose class is known to have it. Any class can declare a
//! `size()` or a `getRank()` of its own, with any meaning.

use heck::ToSnakeCase;
use toy_decl::{AttrClass, Entity, Measure, Part, Predicate, TypeClass, TypeTransform};

use super::call::{Call, compact};
use super::types::{class_predicate, one_of};
use super::{integer, op_flag, split_outside_brackets, split_path};
use crate::ods::classes::Classes;
use crate::ods::logic::{FALSE, all, any, not, part};
use crate::ods::predicate::Entities;
use crate::ods::{Carrier, Subject, leak_text};

/// What names in an expression can refer to.
pub(in crate::ods) struct Scope<'a, 'r> {
    pub(in crate::ods) classes: &'a Classes<'r>,
    pub(in crate::ods) entities: Entities<'a>,
    /// What `$_self` and `$0` are.
    pub(in crate::ods) subject: Receiver,
}

/// What an expression gives, as far as that decides which methods it has.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ods) enum Receiver {
    Type,
    Tuple,
    /// An attribute, and its builtin class if that is known.
    Attr(Option<AttrClass>),
    /// The `APInt` of an integer attribute.
    Int,
    Value,
    Region,
    Op,
    /// A type or an attribute of a class whose methods are not known.
    Foreign,
    /// A list of values.
    Range,
}

impl From<Subject> for Receiver {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Type => Self::Type,
            Subject::Attr => Self::Attr(None),
            Subject::Value => Self::Value,
            Subject::Region => Self::Region,
            Subject::Op => Self::Op,
        }
    }
}

impl Receiver {
    /// What a predicate on it tests, if there can be one.
    pub(in crate::ods) fn subject(self) -> Option<Subject> {
        Some(match self {
            Self::Type | Self::Tuple | Self::Foreign => Subject::Type,
            Self::Attr(_) => Subject::Attr,
            Self::Value => Subject::Value,
            Self::Region => Subject::Region,
            Self::Op => Subject::Op,
            Self::Int | Self::Range => return None,
        })
    }
}

/// One step from `$_self` to something within it.
#[derive(Clone, Copy)]
pub(in crate::ods) enum Step {
    Part(Part),
    /// The element type of a shaped type, or else the type itself.
    ElementOrSelf,
}

/// The predicate that holds if `predicate` holds at the end of `path`.
pub(in crate::ods) fn along(path: &[Step], predicate: Predicate) -> Predicate {
    path.iter().rev().fold(predicate, |inner, step| match step {
        Step::Part(way) => part(*way, inner),
        Step::ElementOrSelf => {
            let shaped = Predicate::Type(TypeClass::Shaped);
            any([
                all([shaped, part(Part::ElementType, inner)]),
                all([not(shaped), inner]),
            ])
        }
    })
}

/// The operand, result or property with this name.
pub(in crate::ods) fn entity(entities: Entities, name: &str) -> Option<Entity> {
    Some(named(entities, name)?.0)
}

fn named(entities: Entities, name: &str) -> Option<(Entity, Receiver)> {
    let mut named = entities.iter().filter(|_| !name.is_empty());
    let &(_, entity, receiver) = named.find(|entity| entity.0 == name)?;
    Some((entity, receiver))
}

impl Scope<'_, '_> {
    /// A test of `$_self`, of `$0`, or of an op's `$name`.
    pub(in crate::ods) fn predicate(&self, text: &str) -> Option<Predicate> {
        self.test(&compact(text)?)
    }

    /// The way from `$_self` to what the expression gives, and what that is.
    pub(in crate::ods) fn path(&self, text: &str) -> Option<(Vec<Step>, Receiver)> {
        self.steps(&compact(text)?)
    }

    /// A function of the type `$_self`.
    pub(in crate::ods) fn transform(&self, text: &str) -> Option<TypeTransform> {
        let text = compact(text)?;
        let is_self = |text| self.steps(text).is_some_and(|(path, _)| path.is_empty());
        if Call::new(&text)
            .is_some_and(|call| call.name == "getI1SameShape" && is_self(call.arguments))
        {
            return Some(TypeTransform::WithElementType("i1"));
        }
        match self.steps(&text)?.0[..] {
            [] => Some(TypeTransform::Same),
            [Step::ElementOrSelf] => Some(TypeTransform::ElementTypeOrSelf),
            [Step::Part(Part::ElementType)] => Some(TypeTransform::ElementType),
            [Step::Part(Part::Parameter(index))] => Some(TypeTransform::Parameter(index)),
            _ => None,
        }
    }

    fn test(&self, text: &str) -> Option<Predicate> {
        let each = |pieces: Vec<&str>| -> Option<Vec<_>> {
            pieces.into_iter().map(|piece| self.test(piece)).collect()
        };
        let options = split_outside_brackets(text, "||");
        if options.len() > 1 {
            return each(options).map(any);
        }
        let parts = split_outside_brackets(text, "&&");
        if parts.len() > 1 {
            return each(parts).map(all);
        }
        if let Some(rest) = text.strip_prefix('!') {
            return self.atom(rest).map(not);
        }
        self.comparison(text).or_else(|| self.atom(text))
    }

    fn atom(&self, text: &str) -> Option<Predicate> {
        let call = match text {
            "true" => return Some(Predicate::True),
            "false" => return Some(FALSE),
            _ => Call::new(text)?,
        };
        if call.is_parentheses() {
            return self.test(call.arguments);
        }
        let subject = match call.name {
            "isa" => call.subject()?,
            _ => call.receiver?,
        };
        let (path, receiver) = self.steps(subject)?;
        let test = match call.name {
            "isa" if receiver.subject().is_some() => {
                let classes = call.template.split(',');
                let tests = classes.map(|class| Some(class_predicate(class, self.classes)?.1));
                any(tests.collect::<Option<Vec<_>>>()?)
            }
            "hasTrait" if receiver.subject().is_some() && call.arguments.is_empty() => {
                self.has_trait(split_path(call.template).1)?
            }
            method => method_predicate(receiver, method, call.arguments)?,
        };
        Some(along(&path, test))
    }

    /// MLIR also gives ops traits that nobody declares, such as `OneResult`. Those are not read.
    fn has_trait(&self, name: &str) -> Option<Predicate> {
        use TypeClass::{RankedTensor, UnrankedTensor, Vector};
        let listed = Predicate::HasTrait(leak_text(name));
        match op_flag(name) {
            Some(flag) => Some(Predicate::HasTrait(leak_text(format!("{flag:?}")))),
            None if name == "ValueSemantics" => Some(any([
                one_of(&[Vector, RankedTensor, UnrankedTensor]),
                listed,
            ])),
            None => self.classes.has_trait(name).then_some(listed),
        }
    }

    /// A measure compared with a number.
    fn comparison(&self, text: &str) -> Option<Predicate> {
        use AttrClass::{DenseElements, Elements};
        let (left, right) = text.split_at(text.rfind(')')? + 1);
        let (operator, number) = right.split_at(right.find(|c| !"<>=!".contains(c))?);
        let number = i64::try_from(integer(number)?).ok()?;
        let call = Call::new(left).filter(|call| call.arguments.is_empty())?;
        let (mut path, receiver) = self.steps(call.receiver?)?;
        let measure = match (receiver, call.name) {
            (Receiver::Type, "getRank") => Measure::Rank,
            (Receiver::Type, "getWidth" | "getIntOrFloatBitWidth") => Measure::Width,
            (Receiver::Type, "getNumElements") => Measure::ElementCount,
            (Receiver::Attr(Some(DenseElements | Elements)), "getNumElements" | "size") => {
                path.push(Step::Part(Part::TypeOf));
                Measure::ElementCount
            }
            (Receiver::Attr(Some(AttrClass::Integer)), "getInt" | "getSInt")
            | (Receiver::Int, "getSExtValue") => Measure::SignedValue,
            (_, "size") if receiver == Receiver::Tuple || is_list(receiver) => Measure::Length,
            _ => return None,
        };
        let range = |low, high| Predicate::InRange(measure, low, high);
        let test = match operator {
            "==" => range(number, number),
            "!=" => not(range(number, number)),
            ">=" => range(number, i64::MAX),
            ">" => range(number.checked_add(1)?, i64::MAX),
            "<=" => range(i64::MIN, number),
            "<" => range(i64::MIN, number.checked_sub(1)?),
            _ => return None,
        };
        Some(along(&path, test))
    }

    fn steps(&self, text: &str) -> Option<(Vec<Step>, Receiver)> {
        let Some(call) = Call::new(text) else {
            return Some(match text.strip_prefix('$')? {
                "_self" | "0" => (Vec::new(), self.subject),
                name => {
                    let (entity, receiver) = named(self.entities, name)?;
                    (vec![Step::Part(Part::Entity(entity))], receiver)
                }
            });
        };
        let (mut path, receiver) = self.steps(call.subject()?)?;
        let is_method = call.receiver.is_some();
        let (parts, result): (&[Part], _) = match (receiver, call.name) {
            _ if call.is_parentheses() => (&[], receiver),
            (Receiver::Int | Receiver::Range | Receiver::Region, _) => return None,
            (_, "cast") => (&[], self.class(call.template)),
            (Receiver::Value | Receiver::Attr(_) | Receiver::Type, "getElementTypeOrSelf") => {
                path.extend((receiver != Receiver::Type).then_some(Step::Part(Part::TypeOf)));
                path.push(Step::ElementOrSelf);
                (&[], Receiver::Type)
            }
            _ if !is_method => return None,
            (Receiver::Foreign, getter) => (&[self.parameter(&call, getter)?], Receiver::Foreign),
            (Receiver::Value | Receiver::Attr(_), "getType") => (&[Part::TypeOf], Receiver::Type),
            (Receiver::Type, "getElementType") => (&[Part::ElementType], Receiver::Type),
            (Receiver::Attr(Some(class)), "getValue") => match class {
                AttrClass::Integer => (&[], Receiver::Int),
                AttrClass::Type => (&[Part::HeldType], Receiver::Type),
                AttrClass::Array | AttrClass::String => (&[], receiver),
                _ => return None,
            },
            _ => return None,
        };
        path.extend(parts.iter().copied().map(Step::Part));
        Some((path, result))
    }

    /// What a cast to the class gives.
    fn class(&self, name: &str) -> Receiver {
        match class_predicate(name, self.classes) {
            None | Some((_, Predicate::Named(_))) => Receiver::Foreign,
            Some((Carrier::Attr, test)) => Receiver::Attr(test.attr_class()),
            Some((_, Predicate::Type(TypeClass::Tuple))) => Receiver::Tuple,
            Some(_) => Receiver::Type,
        }
    }

    /// The parameter that `cast<Class>(...).getter()` reads.
    fn parameter(&self, call: &Call, getter: &str) -> Option<Part> {
        let cast = Call::new(call.receiver?).filter(|inner| inner.name == "cast")?;
        let class = self.classes.find(cast.template, None)?;
        let name = getter.strip_prefix("get")?.to_snake_case();
        let parameters = class.parameters();
        let index = parameters
            .iter()
            .position(|it| it.to_snake_case() == name)?;
        Some(Part::Parameter(index as u32))
    }
}

/// Whether it is an attribute with `size()` and `empty()`.
fn is_list(receiver: Receiver) -> bool {
    use AttrClass::{Array, DenseArray, Dictionary, String};
    matches!(
        receiver,
        Receiver::Attr(Some(Array | DenseArray | Dictionary | String))
    )
}

/// The test that a method makes.
fn method_predicate(receiver: Receiver, method: &str, arguments: &str) -> Option<Predicate> {
    let range = Predicate::InRange;
    Some(match (receiver, method) {
        (Receiver::Type | Receiver::Tuple | Receiver::Foreign, _)
            if let Some(test) = type_method(method, arguments) =>
        {
            test
        }
        _ if !arguments.is_empty() => return None,
        (Receiver::Type, "hasStaticShape") => one_of(&[TypeClass::StaticShape]),
        (Receiver::Type, "isStrided") => one_of(&[TypeClass::StridedMemRef]),
        (Receiver::Type, "isScalable") => one_of(&[TypeClass::ScalableVector]),
        (Receiver::Type, "hasRank") => range(Measure::Rank, 0, i64::MAX),
        (Receiver::Value | Receiver::Op, "hasOneUse") => range(Measure::Uses, 1, 1),
        (Receiver::Value | Receiver::Op, "use_empty") => range(Measure::Uses, 0, 0),
        (Receiver::Region, "hasOneBlock") => range(Measure::Length, 1, 1),
        (_, "empty") if receiver == Receiver::Region || is_list(receiver) => {
            range(Measure::Length, 0, 0)
        }
        (Receiver::Int, "isNegative") => range(Measure::SignedValue, i64::MIN, -1),
        (Receiver::Int, "isStrictlyPositive") => range(Measure::SignedValue, 1, i64::MAX),
        (Receiver::Int, "isPowerOf2") => Predicate::PowerOfTwo,
        _ => return None,
    })
}

/// The test that a method of every type makes.
fn type_method(method: &str, arguments: &str) -> Option<Predicate> {
    use TypeClass::*;
    let test = match method {
        "isInteger" => one_of(&[Integer]),
        "isSignlessInteger" => one_of(&[SignlessInteger]),
        "isSignedInteger" => one_of(&[SignedInteger]),
        "isUnsignedInteger" => one_of(&[UnsignedInteger]),
        "isFloat" => one_of(&[Float]),
        _ if !arguments.is_empty() => return Option::None,
        "isIndex" => one_of(&[Index]),
        "isIntOrIndex" => one_of(&[Integer, Index]),
        "isIntOrFloat" => one_of(&[Integer, Float]),
        "isIntOrIndexOrFloat" => one_of(&[Integer, Index, Float]),
        "isSignlessIntOrIndex" => one_of(&[SignlessInteger, Index]),
        "isSignlessIntOrFloat" => one_of(&[SignlessInteger, Float]),
        "isSignlessIntOrIndexOrFloat" => one_of(&[SignlessInteger, Index, Float]),
        "isF16" | "isF32" | "isF64" | "isF80" | "isF128" | "isBF16" | "isTF32" => {
            Predicate::Equals(leak_text(method[2..].to_lowercase()))
        }
        _ => return Option::None,
    };
    if arguments.is_empty() {
        return Some(test);
    }
    let width = i64::try_from(integer(arguments)?).ok()?;
    Some(all([
        test,
        Predicate::InRange(Measure::Width, width, width),
    ]))
}
