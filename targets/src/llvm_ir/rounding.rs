//! `llvm.intr.experimental.constrained.fptrunc` in a rounding mode other than the processor's.
//!
//! LLVM takes the mode as a promise, and rounds to nearest if that is what the processor does. The
//! op is what `arith.truncf` with a mode becomes, and has to obey it. So the intrinsic's result,
//! which is one of the two neighbours of the operand, is moved to the other where the mode says so.

use toy_ir::{FloatKind, Result, Type};
use toy_opdefs::llvm::{ConstrainedFPTruncIntr, RoundingMode};

use super::function::Body;

impl Body<'_, '_> {
    /// Ends the line of the op's call, whose result is `{name}.near`, and computes `name` from that.
    pub(super) fn correct_rounding(&mut self, op: ConstrainedFPTruncIntr, name: &str) -> Result {
        let ir = self.exporter.ir;
        let (operand, narrow) = (op.operand(ir, 0), op.res(ir).ty(ir));
        let kind = narrow.element_or_self(ir).as_float(ir);
        // The bits of neighbouring `f80`s are not always neighbouring integers.
        let Some(kind) = kind.filter(|&kind| kind != FloatKind::F80) else {
            return Err(self
                .exporter
                .error("an 'f80' can be rounded only to nearest"));
        };
        let mut like_result = |element| {
            let is_vector = narrow.is_vector(ir);
            (self.exporter).ty(if is_vector {
                narrow.with_element_type(ir, element)
            } else {
                element
            })
        };
        let (bits, flag) = (
            like_result(Type::integer(ir, kind.width()))?,
            like_result(Type::I1)?,
        );
        let (wide, narrow) = (self.exporter.ty(operand.ty(ir))?, self.exporter.ty(narrow)?);
        write!(self.exporter.out, "\n  {name}.exact = freeze");
        self.typed(" ", operand)?;

        let zero = "zeroinitializer";
        let mut lines = vec![
            format!("wide = fpext {narrow} $near to {wide}"),
            format!("bits = bitcast {narrow} $near to {bits}"),
            format!("negative = icmp slt {bits} $bits, {zero}"),
            format!("low = fcmp olt {wide} $wide, $exact"),
            format!("high = fcmp ogt {wide} $wide, $exact"),
            format!("small = select {flag} $negative, {flag} $high, {flag} $low"),
            format!("large = select {flag} $negative, {flag} $low, {flag} $high"),
            // The bits of the next larger magnitude are one more.
            format!("up = zext {flag} $small to {bits}"),
            format!("down = sext {flag} $large to {bits}"),
            format!("step = add {bits} $up, $down"),
            format!("other.bits = add {bits} $bits, $step"),
            format!("other = bitcast {bits} $other.bits to {narrow}"),
        ];
        let is_wrong = match op.roundingmode(ir) {
            RoundingMode::TowardZero => "large",
            RoundingMode::TowardPositive => "low",
            RoundingMode::TowardNegative => "high",
            _ => {
                lines.extend([
                    format!("other.wide = fpext {narrow} $other to {wide}"),
                    format!("behind = fsub {wide} $exact, $wide"),
                    format!("ahead = fsub {wide} $other.wide, $exact"),
                    format!("tie = fcmp oeq {wide} $behind, $ahead"),
                    format!("inward = and {flag} $tie, $small"),
                ]);
                "inward"
            }
        };
        let (prefix, out) = (format!("{name}."), &mut self.exporter.out);
        for line in lines {
            write!(out, "\n  {prefix}{}", line.replace('$', &prefix));
        }
        write!(
            out,
            "\n  {name} = select {flag} {name}.{is_wrong}, {narrow} {name}.other, {narrow} {name}.near"
        );
        Ok(())
    }
}

/// Whether the op's mode is one that the processor may not be in.
pub(super) fn needs_correction(ir: &toy_ir::Ir, op: ConstrainedFPTruncIntr) -> bool {
    !matches!(
        op.roundingmode(ir),
        RoundingMode::NearestTiesToEven | RoundingMode::Dynamic
    )
}
