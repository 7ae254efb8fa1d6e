//! The text of a list of numbers and operands, as in `[%i, 4]`: for `custom<DynamicIndexList>`, and for
//! syntax that is written in Rust.

use smallvec::SmallVec;

use super::directives::brackets;
use super::{ParsedArguments, PrintedArguments};
use crate::decl::{Argument, PropertyKind};
use crate::text::{Delimiter, OpParser, OpPrinter, UnresolvedOperands};
use crate::{Attr, DYNAMIC, OpFoldResult, Result, Shape, Type, Types};

/// What an entry may have beside its number or operand.
#[derive(Clone, Copy, Default)]
struct Extras {
    /// The position of the directive's argument that marks the scalable entries.
    scalable: Option<usize>,
    /// The position of its argument for the operands' types.
    types: Option<usize>,
    /// Whether the numbers have 32 bits.
    is_narrow: bool,
}

#[derive(Default)]
struct Entries {
    numbers: Shape,
    operands: UnresolvedOperands,
    types: Types,
    scalable: SmallVec<[u8; 8]>,
}

impl OpParser<'_> {
    /// `[%i, 4]`: the numbers, with [`DYNAMIC`] where an operand stands, and the operands.
    pub fn dynamic_index_list(
        &mut self,
        delimiter: Delimiter,
    ) -> Result<(Shape, UnresolvedOperands)> {
        let entries = parse_entries(self, delimiter, Extras::default())?;
        Ok((entries.numbers, entries.operands))
    }
}

impl OpPrinter<'_> {
    /// A number or an operand.
    pub fn index(&mut self, entry: OpFoldResult) {
        match entry {
            OpFoldResult::Static(number) => self.integer(number),
            OpFoldResult::Dynamic(operand) => self.value(operand),
        }
    }
}

impl Extras {
    fn of(declared: &[Argument]) -> Self {
        let find = |wanted: fn(&Argument) -> bool| {
            (2..declared.len()).find(|&index| wanted(&declared[index]))
        };
        Self {
            scalable: find(|argument| matches!(argument, Argument::Property(_))),
            types: find(|argument| matches!(argument, Argument::Types(_))),
            is_narrow: false,
        }
    }
}

fn parse_entries(parser: &mut OpParser, delimiter: Delimiter, extras: Extras) -> Result<Entries> {
    let mut entries = Entries::default();
    parser.comma_list_in(delimiter, " in dynamic index list", |parser| {
        let is_scalable = extras.scalable.is_some() && parser.eat("[");
        entries.scalable.push(is_scalable.into());
        let operand = parser.optional_operand()?;
        entries
            .numbers
            .push(match (operand.is_some(), extras.is_narrow) {
                (true, true) => i32::MIN.into(),
                (true, false) => DYNAMIC,
                (false, true) => parser.integer::<i32>()?.into(),
                (false, false) => parser.integer()?,
            });
        if operand.is_some() && extras.types.is_some() {
            entries.types.push(parser.colon_type()?);
        }
        entries.operands.extend(operand);
        if is_scalable {
            parser.expect("]")
        } else {
            Ok(())
        }
    })?;
    Ok(entries)
}

pub(super) fn parse(parser: &mut OpParser, arguments: &mut ParsedArguments) -> Result {
    let extras = Extras {
        is_narrow: matches!(
            arguments.property_kind(1),
            Some(PropertyKind::DenseArray("i32"))
        ),
        ..Extras::of(arguments.declared)
    };
    let entries = parse_entries(parser, brackets(arguments.declared).0, extras)?;
    let numbers = if extras.is_narrow {
        let narrow: SmallVec<[i32; 8]> = entries.numbers.iter().map(|&it| it as i32).collect();
        Attr::i32_array(parser.context(), &narrow)
    } else {
        Attr::i64_array(parser.context(), &entries.numbers)
    };
    arguments.add_operands(0, entries.operands);
    arguments.set_attr(1, numbers);
    if let Some(position) = extras.types {
        arguments.add_types(position, entries.types);
    }
    if let Some(position) = extras.scalable {
        arguments.set_attr(
            position,
            Attr::dense_array(parser.context(), Type::I1, &entries.scalable),
        );
    }
    Ok(())
}

pub(super) fn print(printer: &mut OpPrinter, arguments: &PrintedArguments) {
    let (ir, extras) = (printer.ir(), Extras::of(arguments.declared));
    let flags = extras
        .scalable
        .and_then(|position| arguments.attr(position)?.as_dense_array(ir));
    let mut flags = flags.into_iter().flat_map(|flags| flags.ints(ir));
    let list = arguments.attr(1);
    let wide = list
        .and_then(|list| list.as_i64_array(ir))
        .unwrap_or_default();
    let narrow = list
        .and_then(|list| list.as_i32_array(ir))
        .unwrap_or_default();
    let numbers = (wide.iter().map(|&it| (it, it == DYNAMIC)))
        .chain(narrow.iter().map(|&it| (it.into(), it == i32::MIN)));
    let mut operands = arguments.operands(0).iter().copied();
    let (_, open, close) = brackets(arguments.declared);
    printer.write(open);
    printer.comma_list(numbers, |printer, (number, is_dynamic)| {
        let is_scalable = flags.next().is_some_and(|flag| !flag.is_zero());
        let operand = is_dynamic.then(|| operands.next()).flatten();
        printer.write(if is_scalable { "[" } else { "" });
        printer.index(operand.map_or(number.into(), Into::into));
        if let Some(operand) = operand.filter(|_| extras.types.is_some()) {
            printer.write(" : ");
            printer.ty(operand.ty(ir));
        }
        printer.write(if is_scalable { "]" } else { "" });
    });
    printer.write(close);
}
