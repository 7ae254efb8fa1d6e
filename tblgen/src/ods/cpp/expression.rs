//! C++ expressions that test a type or an attribute, or that build a type.

use heck::ToSnakeCase;
use toy_decl::{AttrClass, Entity, Measure, Part, Predicate, TypeClass, TypeTransform};

use super::{integer, is_cpp, split_outside_brackets, split_path};
use crate::ods::classes::Classes;
use crate::ods::predicate::{self, Entities, FALSE, all, any, not, part};
use crate::ods::{Carrier, leak_text};

/// Longer text is not read, which bounds the recursion here.
const MAX_LENGTH: usize = 1000;

/// What names in an expression can refer to.
pub(in crate::ods) struct Scope<'a, 'r> {
    pub(in crate::ods) classes: &'a Classes<'r>,
    pub(in crate::ods) entities: Entities<'a>,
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

pub(in crate::ods) fn entity(entities: Entities, name: &str) -> Option<Entity> {
    let mut named = entities.iter().filter(|_| !name.is_empty());
    Some(named.find(|entity| entity.0 == name)?.1)
}

impl Scope<'_, '_> {
    /// A test of `$_self`, of `$0`, or of an op's `$name`.
    pub(in crate::ods) fn predicate(&self, text: &str) -> Option<Predicate> {
        self.test(&compact(text)?)
    }

    /// The way from `$_self` to what the expression gives.
    pub(in crate::ods) fn path(&self, text: &str) -> Option<Vec<Step>> {
        self.steps(&compact(text)?)
    }

    /// A function of the type `$_self`.
    pub(in crate::ods) fn transform(&self, text: &str) -> Option<TypeTransform> {
        let text = compact(text)?;
        let is_self = |text| self.steps(text).is_some_and(|path| path.is_empty());
        if Call::new(&text)
            .is_some_and(|call| call.name == "getI1SameShape" && is_self(call.arguments))
        {
            return Some(TypeTransform::WithElementType("i1"));
        }
        match self.steps(&text)?[..] {
            [] => Some(TypeTransform::Same),
            [Step::ElementOrSelf | Step::Part(Part::ElementType)] => {
                Some(TypeTransform::ElementType)
            }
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
        let (subject, test) = match (call.name, call.receiver) {
            ("isa", receiver) => {
                let classes = call.template.split(',');
                let tests = classes.map(|class| Some(class_predicate(class, self.classes)?.1));
                (
                    receiver.unwrap_or(call.arguments),
                    any(tests.collect::<Option<Vec<_>>>()?),
                )
            }
            ("hasTrait", Some(receiver)) if call.arguments.is_empty() => (
                receiver,
                Predicate::HasTrait(leak_text(split_path(call.template).1)),
            ),
            (method, receiver) => (receiver?, method_predicate(method, call.arguments)?),
        };
        Some(along(&self.steps(subject)?, test))
    }

    /// A measure compared with a number.
    fn comparison(&self, text: &str) -> Option<Predicate> {
        let (left, right) = text.split_at(text.rfind(')')? + 1);
        let (operator, number) = right.split_at(right.find(|c| !"<>=!".contains(c))?);
        let number = i64::try_from(integer(number)?).ok()?;
        let call = Call::new(left).filter(|call| call.arguments.is_empty())?;
        let measure = match call.name {
            "getRank" => Measure::Rank,
            "getWidth" | "getIntOrFloatBitWidth" => Measure::Width,
            "getNumElements" => Measure::ElementCount,
            "getInt" | "getSInt" | "getSExtValue" => Measure::Value,
            "size" => Measure::Length,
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
        Some(along(&self.steps(call.receiver?)?, test))
    }

    fn steps(&self, text: &str) -> Option<Vec<Step>> {
        let Some(call) = Call::new(text) else {
            return match text.strip_prefix('$')? {
                "_self" | "0" => Some(Vec::new()),
                name => Some(vec![Step::Part(Part::Entity(entity(self.entities, name)?))]),
            };
        };
        let mut path = self.steps(call.subject()?)?;
        let cast_to = Call::new(call.subject()?).filter(|inner| inner.name == "cast");
        let cast_to = cast_to.map_or("", |cast| cast.template);
        if let Some(class) = self.classes.find(cast_to, None) {
            let name = call.name.strip_prefix("get")?.to_snake_case();
            let index = class
                .parameters()
                .iter()
                .position(|p| p.to_snake_case() == name)?;
            path.push(Step::Part(Part::Parameter(index as u32)));
            return Some(path);
        }
        match (call.name, split_path(cast_to).1) {
            ("" | "cast", _) | ("getValue", "IntegerAttr") => {}
            ("getType", _) => path.push(Step::Part(Part::TypeOf)),
            ("getElementType", _) => path.push(Step::Part(Part::ElementType)),
            ("getValue", "TypeAttr") => path.push(Step::Part(Part::HeldType)),
            ("getElementTypeOrSelf", _) => {
                if let Some(Step::Part(Part::Entity(_))) = path.last() {
                    path.push(Step::Part(Part::TypeOf));
                }
                path.push(Step::ElementOrSelf);
            }
            _ => return None,
        }
        Some(path)
    }
}

/// Whether a class is of types or of attributes, and the test for it.
pub(in crate::ods) fn class_predicate(
    path: &str,
    classes: &Classes,
) -> Option<(Carrier, Predicate)> {
    if let Some(class) = classes.find(path, None) {
        return Some((class.carrier, Predicate::Named(class.full_name)));
    }
    let ("" | "mlir", name) = split_path(path) else {
        return None;
    };
    if let Some(family) = name.strip_suffix("Type") {
        use TypeClass::*;
        let test = match (family, float_type(family)) {
            ("", _) => Predicate::True,
            ("Tensor", _) => one_of(&[RankedTensor, UnrankedTensor]),
            ("BaseMemRef", _) => one_of(&[MemRef, UnrankedMemRef]),
            ("FixedVector", _) => all([one_of(&[Vector]), not(one_of(&[ScalableVector]))]),
            (_, Some(float)) => Predicate::Equals(leak_text(float)),
            _ => Predicate::Type(predicate::type_class(family)?),
        };
        return Some((Carrier::Type, test));
    }
    let dense = |class, way: &[Step], element| all([Predicate::Attr(class), along(way, element)]);
    let elements = [Step::Part(Part::TypeOf), Step::Part(Part::ElementType)];
    let test = match name
        .strip_suffix("Attr")
        .or(name.strip_suffix("Attribute"))?
    {
        "" => Predicate::True,
        "DenseIntElements" => dense(
            AttrClass::DenseElements,
            &elements,
            one_of(&[TypeClass::Integer, TypeClass::Index]),
        ),
        "DenseFPElements" => dense(
            AttrClass::DenseElements,
            &elements,
            one_of(&[TypeClass::Float]),
        ),
        family => match predicate::attr_class(family) {
            Some(class) => Predicate::Attr(class),
            None => {
                let element = family.strip_prefix("Dense")?.strip_suffix("Array")?;
                let element = scalar_literal(element.replace("Bool", "I1").as_str())?;
                dense(
                    AttrClass::DenseArray,
                    &elements[1..],
                    Predicate::Equals(leak_text(element)),
                )
            }
        },
    };
    Some((Carrier::Attr, test))
}

/// The type that C++ builds, or that is given in MLIR's syntax already.
pub(in crate::ods) fn type_literal(text: &str, classes: &Classes) -> Option<String> {
    if !text.contains('$') && !text.contains("::") && !is_cpp(text) {
        return Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    }
    let text = compact(text)?;
    let call = Call::new(&text)?;
    let is_context = |text| matches!(text, "" | "$_ctxt" | "$_builder.getContext()");
    let class = match (call.receiver, call.name) {
        (Some("$_builder"), "getIntegerType") => {
            let (width, signed) = call
                .arguments
                .split_once(',')
                .unwrap_or((call.arguments, ""));
            let prefix = match signed.rsplit("*/").next()? {
                "" => "i",
                "true" => "si",
                "false" => "ui",
                _ => return None,
            };
            return Some(format!("{prefix}{}", integer(width)?));
        }
        _ if !is_context(call.arguments) => return None,
        (Some("$_builder"), "getType") => call.template,
        (Some("$_builder"), getter) => {
            return scalar_literal(getter.strip_prefix("get")?.strip_suffix("Type")?);
        }
        (None, "get") => call.qualifier.strip_suffix("::")?,
        _ => return None,
    };
    match classes.find(class, None) {
        Some(class) => class
            .parameters()
            .is_empty()
            .then(|| format!("!{}", class.full_name)),
        None => {
            let family = split_path(class).1.strip_suffix("Type")?;
            float_type(family).or_else(|| scalar_literal(family))
        }
    }
}

/// The test that a method of a type, an attribute or a value makes.
fn method_predicate(method: &str, arguments: &str) -> Option<Predicate> {
    use TypeClass::*;
    let range = Predicate::InRange;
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
        "hasStaticShape" => one_of(&[StaticShape]),
        "isStrided" => one_of(&[StridedMemRef]),
        "isScalable" => one_of(&[ScalableVector]),
        "hasRank" => range(Measure::Rank, 0, i64::MAX),
        "hasOneUse" => range(Measure::Uses, 1, 1),
        "use_empty" => range(Measure::Uses, 0, 0),
        "empty" => range(Measure::Length, 0, 0),
        "isNegative" => range(Measure::Value, i64::MIN, -1),
        "isStrictlyPositive" => range(Measure::Value, 1, i64::MAX),
        "isPowerOf2" => Predicate::PowerOfTwo,
        "isF16" | "isF32" | "isF64" | "isF80" | "isF128" | "isBF16" | "isTF32" => {
            Predicate::Equals(leak_text(method[2..].to_lowercase()))
        }
        _ => return Option::None,
    };
    if arguments.is_empty() {
        return Some(test);
    }
    let width = i64::try_from(integer(arguments)?).ok()?;
    Some(all([test, range(Measure::Width, width, width)]))
}

fn one_of(classes: &[TypeClass]) -> Predicate {
    any(classes.iter().copied().map(Predicate::Type))
}

/// `f32` for `Float32`, and so on.
fn float_type(family: &str) -> Option<String> {
    match (family, family.strip_prefix("Float")) {
        ("BFloat16", _) => Some("bf16".to_owned()),
        ("FloatTF32", _) => Some("tf32".to_owned()),
        (_, Some(format)) if format.starts_with(|c: char| c.is_ascii_digit()) => {
            Some(format!("f{format}"))
        }
        _ => None,
    }
}

/// `i32` for `I32`, and so on.
fn scalar_literal(name: &str) -> Option<String> {
    let is_sized = matches!(
        name.trim_end_matches(|c: char| c.is_ascii_digit()),
        "I" | "F" | "BF" | "TF"
    );
    (is_sized || matches!(name, "Index" | "None")).then(|| name.to_lowercase())
}

fn compact(text: &str) -> Option<String> {
    let text: String = text.split_whitespace().collect();
    (text.len() <= MAX_LENGTH && text.is_ascii()).then_some(text)
}

/// `receiver.name<template>(arguments)` or `qualifier::name<template>(arguments)`.
struct Call<'t> {
    receiver: Option<&'t str>,
    qualifier: &'t str,
    name: &'t str,
    template: &'t str,
    arguments: &'t str,
}

impl<'t> Call<'t> {
    fn new(text: &'t str) -> Option<Self> {
        let (head, arguments) = split_last_group(text, b'(', b')')?;
        let (head, template) = split_last_group(head, b'<', b'>').unwrap_or((head, ""));
        let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let (before, name) = head.split_at(head.trim_end_matches(is_word).len());
        let receiver = before.strip_suffix('.').or(before.strip_suffix("->"));
        let is_path = before.chars().all(|c| is_word(c) || c == ':');
        (receiver.is_some() || is_path).then_some(Self {
            receiver,
            qualifier: before,
            name,
            template,
            arguments,
        })
    }

    fn is_parentheses(&self) -> bool {
        self.qualifier.is_empty() && self.name.is_empty()
    }

    /// The receiver of a method without arguments, or the argument of a function.
    fn subject(&self) -> Option<&'t str> {
        match self.receiver {
            Some(receiver) => self.arguments.is_empty().then_some(receiver),
            None => Some(self.arguments),
        }
    }
}

/// What precedes the bracketed group that ends the text, and what is in that group.
fn split_last_group(text: &str, open: u8, close: u8) -> Option<(&str, &str)> {
    let text = text.strip_suffix(char::from(close))?;
    let mut depth = 1;
    let start = text.bytes().rposition(|byte| {
        depth += i32::from(byte == close) - i32::from(byte == open);
        depth == 0
    })?;
    Some((&text[..start], &text[start + 1..]))
}
