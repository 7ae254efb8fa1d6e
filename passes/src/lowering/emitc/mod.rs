//! The lowerings to the `emitc` dialect.
//!
//! The `convert-*-to-emitc` passes and `lower-to-emitc` share their patterns, and differ in the
//! [`Style`] that says what `index` and memrefs become.

mod arith;
mod buffers;
mod expressions;
mod func;
mod integers;
mod layouts;
mod memref;
mod names;
mod print;
mod program;
mod prologue;
mod scf;
mod stages;
mod types;

use rustc_hash::FxHashSet;
use toy_ir::interfaces::CallableOpInterface;
use toy_ir::{Attr, Builder, Ir, Op, Pattern, Result, Type, Value};
use toy_opdefs::emitc::{self, CallOpaqueOp, CastOp, LValueType, OpaqueAttr, VariableOp};

use crate::{Conversion, Converter, Legality, Pass, PassRun, Registry};
pub use stages::{Expansions, Sequential};
use types::Buffers;

use super::refusal::refusal;
pub use types::Style;

toy_ir::include_td!("src/lowering/emitc/Passes.td", crates = [toy_opdefs]);

type CConverter<'a> = Converter<'a, Style>;

/// Adds the patterns of one dialect.
type Populate = fn(&mut Conversion<Style>, Style);

const DIALECTS: [(&str, Populate); 5] = [
    ("arith", arith::populate),
    ("func", func::populate),
    ("math", |conversion, _| {
        _ = conversion.add_declared(pattern_set("c99"))
    }),
    ("memref", memref::populate),
    ("scf", scf::populate),
];

pub(super) fn register(registry: &mut Registry) {
    registry
        .register::<ConvertArithToEmitC>()
        .register::<ConvertFuncToEmitC>()
        .register::<ConvertMathToEmitC>()
        .register::<ConvertMemRefToEmitC>()
        .register::<ConvertScfToEmitC>()
        .register::<ConvertToEmitC>()
        .register::<FormExpressions>()
        .register::<LowerToEmitC>();
    stages::register(registry);
}

impl Pass for ConvertArithToEmitC {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        arith::expansions().apply(ir, op)?;
        prologue::forbid_contraction(ir, op);
        calling_library(ir, op, run, |ir| {
            convert(ir, op, Style::SCALARS, [arith::populate as Populate])
        })
    }
}

impl Pass for ConvertScfToEmitC {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        convert(ir, op, Style::SCALARS, [scf::populate as Populate])
    }
}

impl Pass for ConvertFuncToEmitC {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        convert(ir, op, Style::UNCHANGED, [func::populate as Populate])
    }
}

impl Pass for ConvertMathToEmitC {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let conversion = run.prepared(|| {
            let mut conversion = partial::<()>();
            conversion.add_declared(pattern_set(&self.language_target));
            conversion
        });
        calling_library(ir, op, run, |ir| conversion.apply(ir, op))
    }

    fn check_options(&self) -> Result<(), String> {
        match self.language_target.as_str() {
            "c99" | "cpp11" => Ok(()),
            other => Err(format!(
                "language-target must be c99 or cpp11, not '{other}'"
            )),
        }
    }
}

impl Pass for ConvertMemRefToEmitC {
    fn run(&self, ir: &mut Ir, op: Op, _: &mut PassRun) -> Result {
        let style = Style {
            buffers: Buffers::for_ops_in(ir, op),
            ..Style::UNCHANGED
        };
        prologue::include_alignas(ir, op);
        prologue::include_allocator(
            ir,
            op,
            if self.lower_to_cpp {
                "cstdlib"
            } else {
                "stdlib.h"
            },
        );
        convert(ir, op, style, [memref::populate as Populate])
    }
}

impl Pass for ConvertToEmitC {
    fn run(&self, ir: &mut Ir, op: Op, run: &mut PassRun) -> Result {
        let is_wanted = |name: &str| {
            self.filter_dialects.is_empty() || self.filter_dialects.iter().any(|it| it == name)
        };
        let mut style = Style::SCALARS;
        if is_wanted("arith") {
            arith::expansions()
                .add_declared(pattern_set("simpler"))
                .apply(ir, op)?;
            prologue::forbid_contraction(ir, op);
        }
        if is_wanted("memref") {
            style.buffers = Buffers::for_ops_in(ir, op);
            prologue::include_alignas(ir, op);
            prologue::include_allocator(ir, op, "stdlib.h");
        }
        let wanted = DIALECTS.into_iter().filter(|(name, _)| is_wanted(name));
        let parts = wanted.map(|(_, populate)| populate);
        calling_library(ir, op, run, |ir| convert(ir, op, style, parts))
    }

    fn check_options(&self) -> Result<(), String> {
        let is_unknown = |name: &&String| DIALECTS.iter().all(|(known, _)| known != name);
        match self.filter_dialects.iter().find(is_unknown) {
            Some(name) => Err(format!("the dialect '{name}' has no lowering to emitc")),
            None => Ok(()),
        }
    }
}

fn convert(
    ir: &mut Ir,
    op: Op,
    mut style: Style,
    parts: impl IntoIterator<Item = Populate>,
) -> Result {
    target(partial(), style, parts).apply_with(ir, op, &mut style)
}

/// Runs `lower`, and fails if a call that it adds to `root` would reach a function of the module rather
/// than the library's. A C compiler objects only if their parameters differ.
fn calling_library(
    ir: &mut Ir,
    root: Op,
    run: &PassRun,
    lower: impl FnOnce(&mut Ir) -> Result,
) -> Result {
    let earlier: FxHashSet<Op> = root
        .walk(ir)
        .filter(|op| op.is::<CallOpaqueOp>(ir))
        .collect();
    lower(ir)?;
    let added = root.walk(ir).filter(|op| !earlier.contains(op));
    for call in added.filter_map(|op| op.cast::<CallOpaqueOp>(ir)) {
        let name = Attr::symbol_ref(ir, call.callee_attr(ir));
        let captures = |(ir_of_user, user): (&Ir, Op)| {
            let function = user.resolve_symbol(ir_of_user, name);
            (function.and_then(|it| it.cast::<CallableOpInterface>(ir_of_user))).is_some_and(|it| {
                it.callable_region(ir_of_user).is_some()
                    && it.signature(ir_of_user).0[..] == call.operand_types(ir)[..]
            })
        };
        if captures((ir, *call)) || captures(run.surroundings(ir, root)) {
            let name = call.callee(ir);
            let reason = format_args!(
                "this needs '{name}' of the C library, which the module's own '{name}' would replace"
            );
            return Err(refusal(ir, *call, reason));
        }
    }
    Ok(())
}

/// The body of an atomic update must have no effects, which casts and calls in C may have.
fn partial<S>() -> Conversion<S> {
    let mut conversion = Conversion::partial();
    conversion.stay_out_of::<toy_opdefs::memref::GenericAtomicRMWOp>();
    conversion
}

fn target(
    mut conversion: Conversion<Style>,
    style: Style,
    parts: impl IntoIterator<Item = Populate>,
) -> Conversion<Style> {
    conversion
        .mark_dialect(emitc::dialect(), Legality::Legal)
        .convert_types(move |context, ty| style.convert(context, ty));
    parts
        .into_iter()
        .for_each(|populate| populate(&mut conversion, style));
    conversion
}

fn pattern_set(name: &str) -> impl Iterator<Item = Pattern> {
    patterns().filter(move |pattern| pattern.set() == name)
}

/// Text as a value.
fn opaque(ir: &Ir, text: &str) -> Attr {
    *OpaqueAttr::new(ir, text)
}

fn cast(builder: &mut Builder, value: Value, ty: Type) -> Value {
    if value.ty(builder) == ty {
        value
    } else {
        CastOp::build(builder, ty, value)
    }
}

/// A variable that holds a `ty`, and starts as `value`.
fn variable(builder: &mut Builder, ty: Type, value: &str) -> Value {
    let (ty, value) = (*LValueType::new(builder, ty), opaque(builder, value));
    VariableOp::build(builder, ty, value)
}

fn call(builder: &mut Builder, name: &str, result: Type, arguments: &[Value]) -> Value {
    CallOpaqueOp::create(builder, &[result], name, arguments).result_at(builder, 0)
}

/// Calls a function of `<math.h>`, which has none for the floats of 16 bits.
fn library_call(builder: &mut Builder, name: &str, arguments: &[Value]) -> Value {
    let ty = arguments[0].ty(builder);
    let wide = if ty == Type::F64 { ty } else { Type::F32 };
    let suffix = if wide == Type::F32 && !name.starts_with("std::") {
        "f"
    } else {
        ""
    };
    let arguments: toy_ir::Values = arguments
        .iter()
        .map(|&it| cast(builder, it, wide))
        .collect();
    let result = call(builder, &format!("{name}{suffix}"), wide, &arguments);
    cast(builder, result, ty)
}

/// The converted `types`, if variables can hold them.
fn held_types(
    builder: &Builder,
    converter: &mut CConverter,
    op: Op,
    types: &[Type],
) -> Result<toy_ir::Types> {
    let types = converter.convert_types(builder, types)?;
    let is_held = |ty: Type| {
        emitc::is_supported(builder, ty) && emitc::ArrayType::cast(builder, ty).is_none()
    };
    match types.iter().find(|&&ty| !is_held(ty)) {
        Some(ty) => Err(refusal(
            builder,
            op,
            format_args!(
                "a C variable cannot be assigned a '{}'",
                ty.display(builder)
            ),
        )),
        None => Ok(types),
    }
}
