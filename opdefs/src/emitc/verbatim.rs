//! The placeholders in the text of `emitc.verbatim`.

use toy_ir::{Ir, Result};

use super::VerbatimOp;

impl VerbatimOp {
    /// The text before, between and after the operands. Fails if the placeholders do not fit them.
    #[doc(hidden)]
    pub fn pieces(self, ir: &Ir) -> Result<Vec<String>> {
        let (text, count) = (self.value(ir), self.fmt_args(ir).len());
        if count == 0 {
            return Ok(vec![text.into()]);
        }
        let (mut pieces, mut piece, mut characters) = (Vec::new(), String::new(), text.chars());
        while let Some(character) = characters.next() {
            if character != '{' {
                piece.push(character);
                continue;
            }
            match characters.next() {
                Some('{') => piece.push('{'),
                Some('}') => pieces.push(std::mem::take(&mut piece)),
                Some(_) => return Err(self.error(ir, "expected '}' after unescaped '{'")),
                None => {
                    return Err(self.error(ir, "expected '}' after unescaped '{' at end of string"));
                }
            }
        }
        if pieces.len() != count {
            return Err(self.error(
                ir,
                "requires operands for each placeholder in the format string",
            ));
        }
        pieces.push(piece);
        Ok(pieces)
    }
}
