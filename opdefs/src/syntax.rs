//! Pieces of syntax that several dialects share.

use toy_ir::text::{Delimiter, OpParser, UnresolvedOperands};
use toy_ir::{Result, Types};

/// `%a, %b : i32, i64)`: operands, a type for each, and the closing parenthesis.
pub(crate) fn close_typed_operands(parser: &mut OpParser) -> Result<(UnresolvedOperands, Types)> {
    let start = parser.location();
    let operands = parser.operand_list(Delimiter::None)?;
    parser.expect(":")?;
    let types = parser.type_list()?;
    parser.expect(")")?;
    if operands.len() != types.len() {
        let (operands, types) = (operands.len(), types.len());
        return Err(parser.error_at(start, format_args!(
            "number of operands and types do not match: got {operands} operands and {types} types"
        )));
    }
    Ok((operands, types))
}
