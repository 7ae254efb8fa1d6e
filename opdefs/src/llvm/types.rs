//! The syntax and the rules of the dialect's types.
//!
//! A type's verifier accepts only compatible parts, so no later check has to look inside one.

use toy_ir::text::{CustomParameters, Delimiter, Parser, Printer};
use toy_ir::{Context, FloatKind, Parameter, Parametric, Result, Type, TypeKind, VerifyParameters};

use super::{ArrayType, FunctionType, StructType, VoidType};

const DIALECT: &str = "llvm";

/// Whether LLVM IR has this type.
pub fn is_compatible(context: &Context, ty: Type) -> bool {
    use FloatKind::{BF16, F16, F32, F64, F80, F128};
    match ty.kind(context) {
        TypeKind::Integer { .. } => ty.is_signless_integer(context),
        TypeKind::Float(kind) => matches!(kind, BF16 | F16 | F32 | F64 | F80 | F128),
        TypeKind::Vector { shape, element, .. } => {
            shape.len() == 1 && is_compatible(context, *element)
        }
        TypeKind::Dialect(parametric) => parametric.name().starts_with("llvm."),
        _ => false,
    }
}

/// The type of the field or element `index` of a structure or an array.
#[doc(hidden)]
pub fn part_type(context: &Context, aggregate: Type, index: i64) -> Option<Type> {
    if let Some(array) = ArrayType::cast(context, aggregate) {
        return (u64::try_from(index).ok()? < array.length(context))
            .then(|| array.element(context));
    }
    StructType::cast(context, aggregate)?;
    let Parameter::Array(fields) = aggregate.as_parametric(context)?.parameters().first()? else {
        return None;
    };
    match fields.get(usize::try_from(index).ok()?)? {
        Parameter::Type(field) => Some(*field),
        _ => None,
    }
}

impl StructType {
    /// The structure of these fields, with no name and with padding.
    pub fn literal(context: &Context, fields: &[Type]) -> Self {
        Self::new(context, fields, false, None, false)
    }
}

impl FunctionType {
    /// Its result, unless that is void.
    pub fn returned(self, context: &Context) -> Option<Type> {
        Some(self.result(context)).filter(|&ty| VoidType::cast(context, ty).is_none())
    }
}

/// Whether there are values of this type.
pub(super) fn is_value(context: &Context, ty: Type) -> bool {
    is_compatible(context, ty)
        && VoidType::cast(context, ty).is_none()
        && FunctionType::cast(context, ty).is_none()
}

/// Whether values of this type can be in memory.
pub(super) fn is_sized(context: &Context, ty: Type) -> bool {
    is_value(context, ty) && !StructType::cast(context, ty).is_some_and(|it| it.is_opaque(context))
}

/// The structure of `ty` and an `i1` for each of its lanes.
pub(super) fn with_flag(context: &Context, ty: Type) -> Type {
    let flag = if ty.is_vector(context) {
        ty.with_element_type(context, Type::I1)
    } else {
        Type::I1
    };
    StructType::literal(context, &[ty, flag]).into()
}

fn check_values(context: &Context, types: &[Type], role: &str) -> Result<(), String> {
    match types.iter().find(|&&ty| !is_value(context, ty)) {
        Some(ty) => Err(format!("invalid {role} type: '{}'", ty.display(context))),
        None => Ok(()),
    }
}

impl VerifyParameters for ArrayType {
    fn verify(self, context: &Context) -> Result<(), String> {
        check_values(context, &[self.element(context)], "array element")
    }
}

impl VerifyParameters for StructType {
    fn verify(self, context: &Context) -> Result<(), String> {
        check_values(context, &self.fields(context), "LLVM structure element")
    }
}

impl VerifyParameters for FunctionType {
    fn verify(self, context: &Context) -> Result<(), String> {
        check_values(
            context,
            self.returned(context).as_slice(),
            "function result",
        )?;
        check_values(context, &self.inputs(context), "function argument")
    }
}

fn parse_part(parser: &mut Parser) -> Result<Parameter> {
    parser.type_within(DIALECT).map(Parameter::Type)
}

/// Prints a type, or a list of them.
fn print_parts(printer: &mut Printer, parts: &Parameter) {
    match parts {
        Parameter::Type(ty) => printer.type_within(DIALECT, *ty),
        Parameter::Array(list) => printer.comma_list(list.iter(), print_parts),
        _ => {}
    }
}

fn flag(value: bool) -> Parameter {
    Parameter::Integer(value.into())
}

impl CustomParameters for ArrayType {
    fn parse(parser: &mut Parser) -> Result<Vec<Parameter>> {
        parser.expect("<")?;
        let location = parser.location();
        let &[length @ 0..=i64::MAX] = &parser.dimension_list()?[..] else {
            return Err(parser.error_at(location, "expected a length and an element type"));
        };
        let element = parse_part(parser)?;
        parser.expect(">")?;
        Ok(vec![element, Parameter::Integer(length)])
    }

    fn print(printer: &mut Printer, parametric: &Parametric) {
        if let [element, Parameter::Integer(length)] = parametric.parameters() {
            write!(printer, "<{length} x ");
            print_parts(printer, element);
            printer.write(">");
        }
    }
}

impl CustomParameters for StructType {
    fn parse(parser: &mut Parser) -> Result<Vec<Parameter>> {
        parser.expect("<")?;
        let name = parser.optional_string()?;
        if name.is_some() {
            if parser.at(">") {
                return Err(parser.error("a structure cannot contain itself: use a pointer"));
            }
            parser.expect(",")?;
        } else if parser.at("opaque") {
            return Err(parser.error("only identified structs can be opaque"));
        }
        let is_opaque = parser.eat("opaque");
        let is_packed = !is_opaque && parser.eat("packed");
        let mut fields = Vec::new();
        if !is_opaque {
            parser.comma_list(Delimiter::Paren, |parser| {
                fields.push(parse_part(parser)?);
                Ok(())
            })?;
        }
        parser.expect(">")?;
        let name = name.map_or(Parameter::Absent, |name| Parameter::String(name.into()));
        let fields = Parameter::Array(fields.into());
        Ok(vec![fields, flag(is_packed), name, flag(is_opaque)])
    }

    fn print(printer: &mut Printer, parametric: &Parametric) {
        let [fields, is_packed, name, is_opaque] = parametric.parameters() else {
            return;
        };
        printer.write("<");
        if let Parameter::String(name) = name {
            printer.string(name.as_bytes());
            printer.write(", ");
        }
        if *is_opaque == flag(true) {
            return printer.write("opaque>");
        }
        printer.write(if *is_packed == flag(true) {
            "packed ("
        } else {
            "("
        });
        print_parts(printer, fields);
        printer.write(")>");
    }
}

impl CustomParameters for FunctionType {
    fn parse(parser: &mut Parser) -> Result<Vec<Parameter>> {
        parser.expect("<")?;
        let result = parse_part(parser)?;
        let (mut inputs, mut is_variadic) = (Vec::new(), false);
        parser.comma_list(Delimiter::Paren, |parser| {
            if is_variadic {
                return Err(parser.error("nothing may follow '...'"));
            }
            is_variadic = parser.eat("...");
            if !is_variadic {
                inputs.push(parse_part(parser)?);
            }
            Ok(())
        })?;
        parser.expect(">")?;
        Ok(vec![
            result,
            Parameter::Array(inputs.into()),
            flag(is_variadic),
        ])
    }

    fn print(printer: &mut Printer, parametric: &Parametric) {
        let [result, inputs @ Parameter::Array(list), is_variadic] = parametric.parameters() else {
            return;
        };
        printer.write("<");
        print_parts(printer, result);
        printer.write(" (");
        print_parts(printer, inputs);
        if *is_variadic == flag(true) {
            printer.write(if list.is_empty() { "..." } else { ", ..." });
        }
        printer.write(")>");
    }
}
