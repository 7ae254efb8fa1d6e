//! The cases of a switch: how they are built, checked, read and written.

use toy_ir::text::{
    Directive, OpParser, OpPrinter, ParsedArguments, PrintedArguments, UnresolvedOperands,
};
use toy_ir::{Attr, Block, Builder, Context, Int, Ir, Result, Type, Types, Value, Values, Verify};

use super::SwitchOp;

/// A block to branch to, and the values for its arguments.
#[doc(hidden)]
pub type Target = (Block, Values);

/// `default: ^a(%x : i32), 7: ^b`, one to a line. The arguments are `ref(type($flag))`; the
/// default's block, operands and types; and the cases' values, blocks, operands and types.
pub(crate) const SWITCH_OP_CASES: Directive = Directive {
    parse: parse_cases,
    print: print_cases,
};

impl SwitchOp {
    /// Makes a switch on the integer `flag`. The values of the cases are as wide as its type.
    #[doc(hidden)]
    pub fn create_with_cases(
        builder: &mut Builder,
        flag: Value,
        default: &Target,
        cases: &[(Int, Target)],
    ) -> Self {
        let (blocks, operands): (Vec<Block>, Vec<&[Value]>) = cases
            .iter()
            .map(|(_, (block, operands))| (*block, &operands[..]))
            .unzip();
        let switch = Self::create(builder, flag, &default.1, &operands, default.0, &blocks);
        let values = cases.iter().map(|(value, _)| value.clone()).collect();
        match values_attr(builder, flag.ty(builder), values) {
            Some(values) => switch.with_case_values(builder, values),
            None => switch,
        }
    }

    /// Where it goes if no case matches.
    #[doc(hidden)]
    pub fn default_target(self, ir: &Ir) -> Target {
        (
            self.default_destination(ir),
            self.default_operands(ir).into(),
        )
    }

    /// The value of each case, and where it goes.
    #[doc(hidden)]
    pub fn cases(self, ir: &Ir) -> Vec<(Int, Target)> {
        let values = self
            .case_values(ir)
            .and_then(|values| values.as_dense(ir)?.ints());
        let blocks = self.case_destinations(ir).iter().copied();
        let targets = blocks.zip(self.case_operands(ir).into_iter().map(Values::from));
        values.into_iter().flatten().zip(targets).collect()
    }
}

impl Verify for SwitchOp {
    fn verify(self, ir: &Ir) -> Result {
        let values = self.case_values(ir).and_then(|values| values.as_dense(ir));
        let flag = self.flag(ir).ty(ir);
        if let Some(element) = values.map(|values| values.ty().element_or_self(ir))
            && element != flag
        {
            let (flag, element) = (flag.display(ir), element.display(ir));
            let message =
                format_args!("'flag' type ('{flag}') should match case value type ('{element}')");
            return Err(self.error(ir, message));
        }
        let blocks = self.case_destinations(ir).len();
        let counts = [
            ("values", values.map_or(0, |values| values.len())),
            ("operand lists", self.case_operands(ir).len()),
        ];
        match counts.into_iter().find(|&(_, count)| count != blocks) {
            Some((noun, count)) => Err(self.error(ir, format_args!(
                "number of case {noun} ({count}) should match number of case destinations ({blocks})"
            ))),
            None => Ok(()),
        }
    }
}

/// The attribute that holds the values of the cases, if there are any.
fn values_attr(context: &Context, flag: Type, values: Vec<Int>) -> Option<Attr> {
    if values.is_empty() {
        return None;
    }
    let ty = Type::vector(context, &[values.len() as i64], flag);
    Attr::dense_ints(context, ty, values)
}

fn parse_target(parser: &mut OpParser) -> Result<(Block, UnresolvedOperands, Types)> {
    parser.expect(":")?;
    let block = parser.successor()?;
    if !parser.eat("(") {
        return Ok((block, UnresolvedOperands::new(), Types::new()));
    }
    let (operands, types) = crate::syntax::close_typed_operands(parser)?;
    Ok((block, operands, types))
}

fn parse_cases(parser: &mut OpParser, arguments: &mut ParsedArguments) -> Result {
    let flag = arguments.types(0).first().copied().unwrap_or(Type::I64);
    let width = flag.int_width(parser.context()).unwrap_or(64);
    parser.expect("default")?;
    let (block, operands, types) = parse_target(parser)?;
    arguments.add_successor(1, block);
    arguments.add_operands(2, operands);
    arguments.add_types(3, types);
    let mut values = Vec::new();
    while parser.eat(",") {
        // As in MLIR, a value that is too large for a narrow flag wraps round.
        values.push(match width {
            ..=64 => Int::from_u64(64, parser.integer::<i128>()? as u64).resize_unsigned(width),
            _ => parser.integer_of_width(width)?,
        });
        let (block, operands, types) = parse_target(parser)?;
        arguments.add_successor(5, block);
        arguments.add_operand_list(6, operands);
        arguments.add_types(7, types);
    }
    if let Some(values) = values_attr(parser.context(), flag, values) {
        arguments.set_attr(4, values);
    }
    Ok(())
}

fn print_cases(printer: &mut OpPrinter, arguments: &PrintedArguments) {
    printer.write("  default: ");
    printer.successor_and_operands(arguments.successors(1)[0], arguments.operands(2));
    let ir = printer.ir();
    let Some(values) = arguments
        .attr(4)
        .and_then(|values| values.as_dense(ir)?.ints())
    else {
        return;
    };
    let targets = arguments
        .successors(5)
        .iter()
        .zip(arguments.operand_lists(6));
    for (value, (&block, operands)) in values.zip(targets) {
        printer.write(",");
        printer.newline();
        // MLIR writes a value as unsigned, and clamps it to 64 bits, which loses it.
        match value.to_u64() {
            Some(value) => write!(printer, "  {value}: "),
            None => write!(printer, "  {value}: "),
        }
        printer.successor_and_operands(block, operands);
    }
    printer.newline();
}
