//! `--verify-roundtrip`: text that was printed must read back as the same IR.

use toy_ir::text::{ParseOptions, PrintOptions, parse_source, print_op};
use toy_ir::{Diagnostic, Ir, Op, Result, Source};

/// Checks the custom and the generic form of `op`, which is valid.
pub(super) fn verify(ir: &Ir, op: Op) -> Result {
    let mut as_it_is = ParseOptions::default();
    as_it_is.no_implicit_module = true;
    for (form, generic) in [("custom", false), ("generic", true)] {
        // Some custom forms have no place for the locations of their regions' arguments.
        let (printed, original) = (text(ir, op, generic, true), text(ir, op, true, generic));
        let location = op.location(ir);
        let fault = |what| {
            Diagnostic::error(
                location,
                format_args!("roundtrip testing failed: the {form} form {what}"),
            )
        };
        let mut other = Ir::new(ir);
        let copy = parse_source(
            &mut other,
            &Source::new("<printed>", printed.as_str()),
            &as_it_is,
        )
        .map_err(|error| {
            fault("cannot be read back").with_note(error.location(), error.message())
        })?;
        let again = text(&other, copy, true, generic);
        if again != original {
            let (old, new) = original
                .lines()
                .zip(again.lines())
                .find(|(old, new)| old != new)
                .unwrap_or_default();
            let note = format!("'{}' became '{}'", old.trim(), new.trim());
            return Err(fault("reads back as other IR").with_note(location, note));
        }
    }
    Ok(())
}

fn text(ir: &Ir, op: Op, generic: bool, locations: bool) -> String {
    let mut options = PrintOptions::default();
    (options.generic, options.debug_info) = (generic, locations);
    let mut text = Vec::new();
    print_op(ir, op, &options, &mut text).expect("writing to memory succeeds");
    String::from_utf8_lossy(&text).into_owned()
}
