//! Names in the text. One that comes from the IR must be no more than a name, and one that is made up
//! must hide no symbol.

use toy_ir::{Attr, Ir, Op, Result, Value};
use toy_opdefs::emitc::{IncludeOp, is_identifier};

use super::Emitter;

/// What may follow `operator` in the name of a C++ function.
const OPERATORS: &str = "() [] -> + - * / % ^ & | ~ ! = < > += -= *= /= %= ^= &= |= << >> <<= >>= \
    == != <= >= <=> && || ++ --";

/// The text of `name`, a string that `op` has, if C or C++ reads that as one name.
pub(super) fn checked(ir: &Ir, op: Op, name: Attr) -> Result<&str> {
    (name.as_str(ir).filter(|text| is_name(text))).ok_or_else(|| op.error(ir, refusal(ir, name)))
}

fn refusal(ir: &Ir, name: Attr) -> String {
    format!("cannot emit {} as a name in C", name.display(ir))
}

fn is_name(text: &str) -> bool {
    let mut parts = text.strip_prefix("::").unwrap_or(text).rsplit("::");
    let last = parts.next().unwrap_or_default();
    let is_operator = |symbol| OPERATORS.split(' ').any(|known| known == symbol);
    (is_identifier(last) || last.strip_prefix("operator").is_some_and(is_operator))
        && parts.all(is_identifier)
}

impl<'a> Emitter<'a> {
    /// The name that `op` defines.
    pub(super) fn symbol_name(&self, op: Op) -> Result<&'a str> {
        let name = op.symbol_name(self.ir);
        name.map_or(Ok(""), |name| checked(self.ir, op, name))
    }

    /// Writes the name of a symbol that is referred to.
    pub(super) fn reference(&mut self, name: Attr) -> Result {
        let text = name.as_str(self.ir).filter(|text| is_name(text));
        let text = text.ok_or_else(|| self.error(refusal(self.ir, name)))?;
        self.out.push(text);
        Ok(())
    }

    pub(super) fn include(&mut self, op: IncludeOp) -> Result {
        let (ir, file) = (self.ir, op.include(self.ir));
        let is_standard = op.is_standard_include(ir);
        let (open, close) = if is_standard { ('<', '>') } else { ('"', '"') };
        if file.contains(|it: char| it == close || it.is_control()) {
            let file = op.include_attr(ir).display(ir);
            return Err(op.error(ir, format_args!("cannot emit {file} as a file name in C")));
        }
        write!(self.out, "#include {open}{file}{close}");
        Ok(())
    }

    /// Writes the variable of `value`, which gets the next number if it has none.
    pub(super) fn name(&mut self, value: Value) {
        let known = self.scope.names.get(&value).copied();
        let (letter, number) = known.unwrap_or_else(|| self.assign_name(value, 'v'));
        write!(self.out, "{letter}{number}");
    }

    pub(super) fn assign_name(&mut self, value: Value, letter: char) -> (char, usize) {
        self.scope.last_number += 1;
        while !self.numbered_symbols.is_empty()
            && (self.numbered_symbols).contains(&*format!("{letter}{}", self.scope.last_number))
        {
            self.scope.last_number += 1;
        }
        let name = (letter, self.scope.last_number);
        self.scope.names.insert(value, name);
        name
    }

    /// The variable that holds a branch's operand at `position` while the arguments change.
    pub(super) fn copy_name(&self, position: usize) -> String {
        let mut stem = "next".to_owned();
        while (self.numbered_symbols).contains(&*format!("{stem}{position}")) {
            stem.push('_');
        }
        format!("{stem}{position}")
    }
}
