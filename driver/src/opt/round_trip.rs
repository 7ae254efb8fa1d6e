//! `--verify-roundtrip`: what was written must read back as the same IR.

use toy_ir::bytecode::Bytecode;
use toy_ir::text::{ParseOptions, PrintOptions, parse_source, print_op};
use toy_ir::{Diagnostic, Ir, Op, Result, Source};

/// Checks the custom form, the generic form and the bytecode of `op`, which is valid.
pub(super) fn verify(ir: &Ir, op: Op) -> Result {
    // Some custom forms have no place for the locations of their regions' arguments.
    compare(
        ir,
        op,
        "the custom form",
        text(ir, op, false, true).into(),
        false,
    )?;
    compare(
        ir,
        op,
        "the generic form",
        text(ir, op, true, true).into(),
        true,
    )?;
    // Some IR has no bytecode, which is no fault of its syntax.
    let Ok(bytecode) = Bytecode::new(ir, op) else {
        return Ok(());
    };
    let mut bytes = Vec::new();
    bytecode
        .write(&mut bytes)
        .expect("writing to memory succeeds");
    compare(ir, op, "the bytecode", bytes, true)
}

/// Checks that `written`, which is `form` of `op`, reads back as that.
fn compare(ir: &Ir, op: Op, form: &str, written: Vec<u8>, has_all_locations: bool) -> Result {
    let (mut as_it_is, location) = (ParseOptions::default(), op.location(ir));
    as_it_is.no_implicit_module = true;
    let fault = |what| {
        Diagnostic::error(
            location,
            format_args!("roundtrip testing failed: {form} {what}"),
        )
    };
    let mut other = Ir::new(ir);
    let copy = parse_source(&mut other, &Source::new("<printed>", written), &as_it_is).map_err(
        |error| fault("cannot be read back").with_note(error.location(), error.message()),
    )?;
    forget_added_defaults(ir, op, &mut other, copy);
    let (original, again) = (
        text(ir, op, true, has_all_locations),
        text(&other, copy, true, has_all_locations),
    );
    if again != original {
        let mut lines = original.lines().zip(again.lines());
        let (old, new) = lines.find(|(old, new)| old != new).unwrap_or_default();
        let note = format!("'{}' became '{}'", old.trim(), new.trim());
        return Err(fault("reads back as other IR").with_note(location, note));
    }
    Ok(())
}

/// A parser may store the default of an optional property that was absent, which means the same.
fn forget_added_defaults(ir: &Ir, op: Op, other: &mut Ir, copy: Op) {
    let pairs = op.walk(ir).zip(Vec::from_iter(copy.walk(other)));
    for (original, copy) in pairs {
        if original.kind(ir) != copy.kind(other) {
            return;
        }
        for (index, property) in original.properties(ir).iter().enumerate() {
            let default = original.property_or_default(ir, index);
            if property.is_none() && copy.property(other, index) == default {
                other.set_property(copy, index, None);
            }
        }
    }
}

fn text(ir: &Ir, op: Op, generic: bool, locations: bool) -> String {
    let mut options = PrintOptions::default();
    (options.generic, options.debug_info) = (generic, locations);
    // The names of values are no part of the IR, and bytecode has none.
    options.ignore_names = true;
    let mut text = Vec::new();
    print_op(ir, op, &options, &mut text).expect("writing to memory succeeds");
    String::from_utf8_lossy(&text).into_owned()
}
