//! Builds `toy` ops from the syntax tree, and checks names and calls on the way.

mod body;
mod structs;

use std::fmt::Display;

use rustc_hash::FxHashMap;
use toy_ir::builtin::ModuleOp;
use toy_ir::{
    Attr, Builder, Diagnostic, InsertPoint, Ir, Location, Op, Result, Type, Value, Visibility,
};
use toy_opdefs::toy::{FuncOp, ReturnOp};

use crate::ast::{Annotation, Function, Item, Name, Position};
use crate::spellings::Spellings;
use crate::{MAIN, Mistakes};
use body::Body;
use structs::Structs;

/// What the front end knows of a value besides its IR type. Two structs with the same fields have
/// one IR type but may name them differently.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Tensor,
    /// The struct with this number.
    Struct(usize),
}

struct Signature {
    parameters: Vec<Kind>,
    result: Option<(Kind, Type)>,
    position: Position,
}

/// What function bodies can refer to.
struct Globals<'a> {
    file: Attr,
    spellings: &'a Spellings,
    structs: Structs<'a>,
    numbers: FxHashMap<&'a str, usize>,
    /// The signature of each function that has been generated.
    signatures: Vec<Option<Signature>>,
}

/// Where ops and values come from, beyond what their locations say.
pub(crate) struct Origins {
    mistakes: Mistakes,
    /// The op of each infix operator, which is located at its right operand, and the operator.
    operators: Vec<(Op, Location)>,
    /// If mistakes are skipped: the name of each variable, field and call, with its value and the
    /// start of its struct.
    pub(crate) values: Vec<(Position, Value, Option<Position>)>,
}

impl Origins {
    pub(crate) fn new(mistakes: Mistakes) -> Self {
        Self {
            mistakes,
            operators: Vec::new(),
            values: Vec::new(),
        }
    }

    /// Moves the ops of operators to where errors should point, or back again.
    pub(crate) fn swap_operator_locations(&mut self, ir: &mut Ir) {
        for (op, location) in &mut self.operators {
            let other = std::mem::replace(location, op.location(ir));
            ir.set_location(*op, other);
        }
    }
}

pub(crate) fn generate(
    ir: &mut Ir,
    items: &[Item],
    file: Attr,
    spellings: &Spellings,
    origins: &mut Origins,
) -> Result<ModuleOp> {
    let functions: Vec<&Function> = items
        .iter()
        .filter_map(|item| {
            if let Item::Function(function) = item {
                Some(function)
            } else {
                None
            }
        })
        .collect();
    let numbers = number_names(
        functions.iter().map(|function| function.name),
        "function",
        file,
    )?;
    let order = crate::calls::callees_first(&functions, &numbers, file)?;
    let structs = Structs::new(ir, items, file)?;
    let signatures = functions.iter().map(|_| None).collect();
    let mut globals = Globals {
        file,
        spellings,
        structs,
        numbers,
        signatures,
    };

    let mut ops = vec![None; functions.len()];
    for number in order {
        match generate_function(ir, &globals, functions[number], origins) {
            Ok((op, signature)) => {
                (ops[number], globals.signatures[number]) = (Some(op), Some(signature));
            }
            Err(_) if origins.mistakes == Mistakes::Skip => {}
            Err(error) => return Err(error),
        }
    }
    let builder = &mut Builder::new(ir);
    let module = ModuleOp::create(builder);
    let block = builder.add_block(module.region_at(builder, 0), &[]);
    ops.into_iter()
        .flatten()
        .for_each(|op| builder.move_op(*op, InsertPoint::End(block)));
    Ok(module)
}

fn generate_function(
    ir: &mut Ir,
    globals: &Globals,
    function: &Function,
    origins: &mut Origins,
) -> Result<(FuncOp, Signature)> {
    let is_main = function.name.text == MAIN;
    if let Some(parameter) = function.parameters.first().filter(|_| is_main) {
        return Err(globals.error(parameter.position, "'main' takes no parameters"));
    }
    let parameters = function
        .parameters
        .iter()
        .map(|parameter| globals.kind_of(&parameter.annotation))
        .collect::<Result<Vec<_>>>()?;
    let types: Vec<Type> = parameters
        .iter()
        .map(|&kind| globals.structs.type_of(kind))
        .collect();

    let builder = &mut Builder::new(ir);
    builder.locate(function.position.in_file(globals.file));
    let op = FuncOp::create(
        builder,
        function.name.text,
        Type::function(builder, &types, &[]),
    );
    let entry = builder.add_block(op.body(builder), &types);
    builder.move_to(InsertPoint::End(entry));
    let mut body = Body::new(globals, builder, origins);
    for (index, (parameter, &kind)) in function.parameters.iter().zip(&parameters).enumerate() {
        body.declare(parameter.name, entry.argument(body.builder, index), kind)?;
    }
    let (position, returned) = body
        .statements(function.reachable())?
        .unwrap_or((function.position, None));
    if is_main && returned.is_some() {
        return Err(globals.error(position, "'main' cannot return a value"));
    }
    ReturnOp::create(
        builder.locate(position.in_file(globals.file)),
        returned.map(|(value, _)| value),
    );

    let result = returned.map(|(value, kind)| (kind, value.ty(builder)));
    let ty = Type::function(builder, &types, result.map(|(_, ty)| ty).as_slice());
    op.set_function_type(builder, ty);
    if !is_main {
        builder.set_visibility(*op, Visibility::Private);
    }
    Ok((
        op,
        Signature {
            parameters,
            result,
            position: function.position,
        },
    ))
}

impl Globals<'_> {
    fn error(&self, position: Position, message: impl Display) -> Diagnostic {
        Diagnostic::error(position.in_file(self.file), message)
    }

    fn kind_of(&self, annotation: &Annotation) -> Result<Kind> {
        match annotation {
            Annotation::Struct(name) => self.structs.named(*name),
            Annotation::None | Annotation::Shape(_) => Ok(Kind::Tensor),
        }
    }
}

/// The position of each name in `names`, which must all differ.
fn number_names<'a>(
    names: impl Iterator<Item = Name<'a>>,
    noun: &str,
    file: Attr,
) -> Result<FxHashMap<&'a str, usize>> {
    let names: Vec<Name> = names.collect();
    let mut numbers = FxHashMap::default();
    for (number, name) in names.iter().enumerate() {
        if let Some(first) = numbers.insert(name.text, number) {
            let error = Diagnostic::error(
                name.position.in_file(file),
                format_args!("redefinition of {noun} '{}'", name.text),
            );
            return Err(error.with_note(
                names[first].position.in_file(file),
                "the first definition is here",
            ));
        }
    }
    Ok(numbers)
}

/// `1 field`, `2 fields`.
fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
