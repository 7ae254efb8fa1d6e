//! What generated code calls, so that each wrapper stays one line long. No stable interface.
//!
//! A typed getter trusts that its op has what the declaration promises, and panics otherwise. The
//! verifier checks that before it runs any hook.

use smallvec::SmallVec;

use crate::affine::{AffineMap, IntegerSet};
pub use crate::context::new_interface_id;
use crate::decl::{Arity, EnumDecl, OpDecl, ParametricDecl, PassDecl, Presence, ResultTypes};
pub use crate::models::{Interface, Model, methods, op_has_trait, op_methods};
pub use crate::property::integer;
use crate::property::symbol_name;
use crate::{
    Attr, AttrKind, Block, Bound, Builder, Context, Ir, Op, OpKind, OpState, OpView, OptionValue,
    Parameter, Parametric, Type, Value, View, closest_name,
};

pub type List<T> = SmallVec<[T; 4]>;

// Ops.

#[inline]
pub fn is(ir: &Ir, op: Op, decl: &'static OpDecl) -> bool {
    op.kind(ir) == OpKind::new(decl)
}

#[inline]
#[track_caller]
pub fn present<T>(part: Option<T>) -> T {
    part.expect("expected an op, type or attribute that matches its declaration; verify it first")
}

#[inline]
pub fn op_view<T: OpView>(ir: &Ir, op: Op) -> T {
    T::cast(ir, op).expect("the op is not one that its interface model accepts")
}

pub fn view<H, T: View<H>>(context: &Context, handle: H) -> T {
    T::view(context, handle).expect("it is not one that its interface model accepts")
}

pub fn create(
    builder: &mut Builder,
    decl: &'static OpDecl,
    results: &[&[Type]],
    operands: &[&[Value]],
    properties: &[(usize, Attr)],
    successors: &[&[Block]],
    variadic_regions: usize,
) -> Op {
    let mut state = OpState::new(OpKind::new(decl), builder.location());
    state.set_operand_groups(builder, operands);
    for &(index, attr) in properties {
        state.properties[index] = Some(attr);
    }
    successors
        .iter()
        .for_each(|blocks| state.successors.extend_from_slice(blocks));
    let regions = decl
        .regions
        .iter()
        .filter(|region| !region.variadic)
        .count()
        + variadic_regions;
    for _ in 0..regions {
        state.regions.push(builder.create_region());
    }
    if let ResultTypes::Given = decl.result_types {
        state.set_result_groups(builder, results);
    } else {
        // The operands may come from a user's program. The verifier says what is wrong with them.
        let unknown = |_| decl.results.iter().map(|_| Type::NONE).collect();
        state.result_types = state.infer_types(builder).unwrap_or_else(unknown);
    }
    builder.create_from(&mut state)
}

pub fn set_operand(ir: &mut Ir, op: Op, group: usize, value: Value) {
    let index = op.operand_range(ir, group).start;
    ir.set_operand(op, index, value);
}

pub fn list_sizes(context: &Context, lists: &[&[Value]]) -> Attr {
    let sizes: List<i32> = lists.iter().map(|list| list.len() as i32).collect();
    Attr::i32_array(context, &sizes)
}

fn sizes_property(ir: &Ir, op: Op, group: usize) -> usize {
    match op.kind(ir).decl().operands[group].arity {
        Arity::Nested(property) => property.into(),
        _ => unreachable!("the group is declared as nested"),
    }
}

pub fn operand_lists(ir: &Ir, op: Op, group: usize) -> Vec<&[Value]> {
    let sizes = present(read(ir, op, sizes_property(ir, op, group), as_i32_array));
    let mut rest = op.operand_group(ir, group);
    sizes
        .iter()
        .map(|&size| present(rest.split_off(..size as usize)))
        .collect()
}

pub fn set_operand_lists(ir: &mut Ir, op: Op, group: usize, lists: &[&[Value]]) {
    let (property, sizes) = (sizes_property(ir, op, group), list_sizes(ir, lists));
    ir.set_operand_group(op, group, &lists.concat());
    ir.set_property(op, property, Some(sizes));
}

// Reading properties.

#[inline(always)]
pub fn read<'a, T>(
    ir: &'a Ir,
    op: Op,
    index: usize,
    decode: fn(&'a Context, Attr) -> Option<T>,
) -> Option<T> {
    decode(ir, op.property_or_default(ir, index)?)
}

pub fn as_attr(_: &Context, attr: Attr) -> Option<Attr> {
    Some(attr)
}

pub fn as_bool(context: &Context, attr: Attr) -> Option<bool> {
    attr.as_bool(context)
}

/// The value of an integer, or the low bits of one that does not fit.
pub fn as_integer(context: &Context, attr: Attr) -> Option<i64> {
    attr.as_i64(context)
        .or_else(|| attr.as_int(context)?.resize_signed(64).to_i64())
}

pub fn as_float(context: &Context, attr: Attr) -> Option<f64> {
    attr.as_f64(context)
}

/// The text of a string, or the name in a symbol reference. What is not UTF-8 is replaced.
pub fn as_str(context: &Context, attr: Attr) -> Option<&str> {
    let string = symbol_name(context, attr);
    string.as_str(context).or_else(|| {
        let replaced = String::from_utf8_lossy(string.as_bytes(context)?);
        Attr::string(context, replaced.as_bytes()).as_str(context)
    })
}

pub fn as_type(context: &Context, attr: Attr) -> Option<Type> {
    attr.as_type(context)
}

pub fn as_affine_map(context: &Context, attr: Attr) -> Option<&AffineMap> {
    attr.as_affine_map(context)
}

pub fn as_integer_set(context: &Context, attr: Attr) -> Option<&IntegerSet> {
    attr.as_integer_set(context)
}

pub fn as_i64_array(context: &Context, attr: Attr) -> Option<&[i64]> {
    attr.as_i64_array(context)
}

pub fn as_i32_array(context: &Context, attr: Attr) -> Option<&[i32]> {
    attr.as_i32_array(context)
}

/// The number of the enum case in an integer or in an `EnumAttr`.
pub fn as_case(context: &Context, attr: Attr) -> Option<u64> {
    match attr.kind(context) {
        AttrKind::Integer { value, .. } => value.to_u64(),
        AttrKind::Dialect(parametric) => u64::from_parameter(parametric.parameters().first()?),
        _ => None,
    }
}

// The parameters of types and attributes.

pub trait ToParameter {
    fn to_parameter(&self) -> Parameter;
}

pub trait FromParameter<'a>: Sized {
    fn from_parameter(parameter: &'a Parameter) -> Option<Self>;
}

pub fn parametric<const N: usize>(
    decl: &'static ParametricDecl,
    mut parameters: [Parameter; N],
) -> Parametric {
    // An empty list must intern as the same thing as an optional one that was not written.
    for (parameter, declared) in parameters.iter_mut().zip(decl.parameters) {
        let is_empty = matches!(parameter, Parameter::Array(list) if list.is_empty());
        if is_empty && matches!(declared.presence, Presence::Optional) {
            *parameter = Parameter::Absent;
        }
    }
    Parametric::new(decl, parameters)
}

#[inline]
pub fn parameter<'a, T: FromParameter<'a>>(parametric: Option<&'a Parametric>, index: usize) -> T {
    present(T::from_parameter(&present(parametric).parameters()[index]))
}

macro_rules! parameters {
    ($($ty:ty: $variant:ident, |$value:ident| $to:expr, |$stored:ident| $from:expr;)*) => {$(
        impl<'a> ToParameter for $ty {
            fn to_parameter(&self) -> Parameter {
                let $value = *self;
                Parameter::$variant($to)
            }
        }

        impl<'a> FromParameter<'a> for $ty {
            #[inline]
            fn from_parameter(parameter: &'a Parameter) -> Option<Self> {
                if let Parameter::$variant($stored) = parameter { Some($from) } else { None }
            }
        }
    )*};
    ($($integer:ty)*) => {
        parameters!($($integer: Integer, |value| value as i64, |stored| *stored as Self;)*);
    };
}

parameters!(i8 i16 i32 i64 u8 u16 u32 u64);
parameters! {
    Type: Type, |ty| ty, |stored| *stored;
    Attr: Attr, |attr| attr, |stored| *stored;
    bool: Integer, |value| value.into(), |stored| *stored != 0;
    f64: Integer, |value| value.to_bits() as i64, |stored| f64::from_bits(*stored as u64);
    &'a str: String, |text| text.into(), |stored| stored;
}

impl<T: ToParameter> ToParameter for Option<T> {
    fn to_parameter(&self) -> Parameter {
        self.as_ref().map_or(Parameter::Absent, T::to_parameter)
    }
}

impl<'a, T: FromParameter<'a>> FromParameter<'a> for Option<T> {
    fn from_parameter(parameter: &'a Parameter) -> Option<Self> {
        Some(T::from_parameter(parameter))
    }
}

impl<T: ToParameter> ToParameter for &[T] {
    fn to_parameter(&self) -> Parameter {
        Parameter::Array(self.iter().map(T::to_parameter).collect())
    }
}

impl<'a, T: FromParameter<'a>> FromParameter<'a> for List<T> {
    fn from_parameter(parameter: &'a Parameter) -> Option<Self> {
        match parameter {
            Parameter::Array(elements) => elements.iter().map(T::from_parameter).collect(),
            Parameter::Absent => Some(Self::new()),
            _ => None,
        }
    }
}

// Patterns.

/// What a native call can take from another one. The use decides the type.
pub trait Unbind<'a> {
    fn unbind(bound: &'a Bound) -> Self;
}

pub fn unbind<'a, T: Unbind<'a>>(bound: &'a Bound) -> T {
    T::unbind(bound)
}

macro_rules! unbind {
    ($($ty:ty: $accessor:ident,)*) => {$(
        impl<'a> Unbind<'a> for $ty {
            fn unbind(bound: &'a Bound) -> Self {
                bound.$accessor()
            }
        }
    )*};
}

unbind!(Value: value, &'a [Value]: values, Attr: attr, Option<Attr>: optional_attr, Type: ty,);

// Enums and passes.

pub fn spell_case(decl: &EnumDecl, value: u64) -> String {
    crate::text::enums::text_of(decl, value).into_owned()
}

pub fn no_such_case(decl: &EnumDecl, text: &str) -> String {
    let keywords: Vec<_> = decl.cases.iter().map(|case| case.0).collect();
    format!(
        "Cannot find option named '{text}'! The choices are {}",
        keywords.join(", ")
    )
}

pub fn default_option<T: OptionValue>(decl: &PassDecl, index: usize) -> T {
    let option = &decl.options[index];
    T::parse_option(option.default).unwrap_or_else(|reason| {
        panic!(
            "the default of '{}' in '{}': {reason}",
            option.argument, decl.argument
        )
    })
}

pub fn no_such_option(decl: &PassDecl, name: &str) -> String {
    match closest_name(name, decl.options.iter().map(|option| option.argument)) {
        Some(closest) => format!("no such option {name}; did you mean '{closest}'?"),
        None => format!("no such option {name}"),
    }
}
