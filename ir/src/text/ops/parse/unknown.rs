//! What is said about an op that is not registered: MLIR's error, and what was probably meant.

use super::OpParser;
use crate::{Context, Diagnostic, Location, Missing, MissingKind, OpKind, Result};

/// The dialects that took over the ops of the `std` dialect, whose prefix could be left out.
const HEIRS_OF_STD: [&str; 5] = ["arith", "func", "cf", "memref", "math"];

/// Ops of the `std` dialect that changed more than their prefix.
const RENAMED_OPS: [(&str, &str); 15] = [
    ("and", "andi"),
    ("or", "ori"),
    ("xor", "xori"),
    ("divi_signed", "divsi"),
    ("divi_unsigned", "divui"),
    ("remi_signed", "remsi"),
    ("remi_unsigned", "remui"),
    ("shift_left", "shli"),
    ("shift_right_signed", "shrsi"),
    ("shift_right_unsigned", "shrui"),
    ("sexti", "extsi"),
    ("zexti", "extui"),
    ("fpext", "extf"),
    ("fptrunc", "truncf"),
    ("memref_cast", "cast"),
];

const UNCOMPILED_SYNTAX: &str =
    "has a syntax in Rust, which a loaded dialect cannot run; write the op in the generic form";

impl OpParser<'_> {
    /// The error for a custom op whose parser is code that was not compiled.
    #[cold]
    pub(super) fn uncompiled_syntax(&self, kind: OpKind, location: Location) -> Diagnostic {
        self.error_at(location, UNCOMPILED_SYNTAX)
            .with_missing(Missing::new(MissingKind::Code, kind.name()))
    }

    /// The error for a custom op that is `written` so, and would have the name `full_name`.
    #[cold]
    pub(super) fn unknown_custom_op(
        &self,
        written: &str,
        full_name: &str,
        location: Location,
    ) -> Diagnostic {
        if self.has_recovered() {
            return self.error_at(location, "is unknown");
        }
        let context = self.context();
        let tried = if written == full_name {
            String::new()
        } else {
            format!(" (tried '{full_name}' as well)")
        };
        let dialect = dialect_of(full_name);
        if context.has_dialect(dialect) {
            let message = format!("custom op '{written}' is unknown{tried}");
            return with_advice(
                context,
                Diagnostic::error(location, message),
                written,
                full_name,
            );
        }
        let mut known: Vec<_> = context.dialects().map(|dialect| dialect.name()).collect();
        known.sort_unstable();
        known.dedup();
        let message = format!("Dialect `{dialect}' not found for custom op '{written}' {tried}");
        with_advice(
            context,
            Diagnostic::error(location, message),
            written,
            full_name,
        )
        .with_note(
            location,
            format_args!("Available dialects: {}", known.join(", ")),
        )
    }

    /// The kind of a generic op that has no declaration. If its dialect is known, it is the
    /// verifier that refuses it.
    pub(super) fn unregistered_kind(&self, name: &str) -> Result<OpKind> {
        let context = self.context();
        if context.allows_unregistered() || context.has_dialect(dialect_of(name)) {
            return Ok(OpKind::unregistered(name));
        }
        let error = self.parser.error(
            "operation being parsed with an unregistered dialect. If this is intended, please use \
             -allow-unregistered-dialect with the MLIR tool used",
        );
        Err(with_advice(context, error, name, name))
    }
}

fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}

fn with_advice(context: &Context, error: Diagnostic, written: &str, full_name: &str) -> Diagnostic {
    let location = error.location();
    match current_spelling(context, written) {
        Some(kind) => {
            let note = format!(
                "write '{}' here; '{written}' is how older MLIR spelled it",
                kind.name()
            );
            error.with_hint(location, note)
        }
        None => with_cause(context, error, written, full_name),
    }
}

/// Adds what the tool lacks, or else the name that was probably meant.
fn with_cause(context: &Context, error: Diagnostic, written: &str, full_name: &str) -> Diagnostic {
    let names = || context.op_kinds().map(OpKind::name);
    let dialect = Missing::new(MissingKind::Dialect, dialect_of(full_name));
    if !context.has_dialect(dialect.name()) {
        return if dialect.is_in_mlir() {
            error.with_missing(dialect)
        } else {
            (error.with_missing(dialect)).with_suggestion(full_name, names())
        };
    }
    if written == full_name && crate::closest_name(full_name, names()).is_none() {
        return error.with_missing(Missing::new(MissingKind::Op, full_name));
    }
    error.with_suggestion(full_name, names())
}

/// The op that an older version of MLIR called `name`.
fn current_spelling(context: &Context, name: &str) -> Option<OpKind> {
    let (heirs, mnemonic): (&[&str], _) = match name.split_once('.').unwrap_or(("std", name)) {
        ("std" | "builtin", mnemonic) => (&HEIRS_OF_STD, mnemonic),
        ("loop", mnemonic) => (&["scf"], mnemonic),
        _ => return None,
    };
    let renamed = RENAMED_OPS.iter().find(|(old, _)| *old == mnemonic);
    let mnemonic = renamed.map_or(mnemonic, |(_, new)| new);
    heirs
        .iter()
        .find_map(|dialect| context.op_kind(&format!("{dialect}.{mnemonic}")))
}
