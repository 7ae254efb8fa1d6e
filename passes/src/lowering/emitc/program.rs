//! `lower-to-emitc`: from Toy or the core dialects to a program that compiles without a warning.

use toy_ir::builtin::UnrealizedConversionCastOp;
use toy_ir::interfaces::CallableOpInterface;
use toy_ir::{Attr, Block, Builder, InsertPoint, Ir, Op, Result, Type, Value, Visibility};
use toy_opdefs::emitc::{self, OpaqueType, VerbatimOp};

use super::stages::{Expansions, Sequential};
use super::{LowerToEmitC, Style, names, opaque, prologue, refusal, target};
use crate::{Conversion, Pass, PassRun, Pipeline};

const HEADERS: [&str; 7] = [
    "math.h",
    "stdbool.h",
    "stddef.h",
    "stdint.h",
    "stdio.h",
    "stdlib.h",
    "string.h",
];

impl Pass for LowerToEmitC {
    fn run(&self, ir: &mut Ir, module: Op, run: &mut PassRun) -> Result {
        run.run_lowerings(ir, module)?;
        sweep(ir, module, run, Sequential, Conversion::partial)?;
        super::print::expand_memref_printers(ir, module);
        // An affine access may have become one of vectors.
        run.run_lowerings(ir, module)?;
        crate::lowering::vector::take_apart(ir, module)?;
        super::layouts::take_apart(ir, module, run)?;
        let cleanup = Pipeline::parse("canonicalize,cse,symbol-dce", run.registry(), ir);
        run.run_pipeline(
            &cleanup.map_err(|error| refusal(ir, module, error))?,
            ir,
            module,
        )?;
        sweep(ir, module, run, Expansions, Conversion::partial)?;

        let main = entry_point(ir, module);
        let macros = names::rename(ir, module, run);
        prologue::forbid_contraction(ir, module);
        prologue::include_alignas(ir, module);
        let main = main.and_then(|main| main.symbol_name(ir));
        sweep(ir, module, run, Style::PROGRAM, || {
            target(Conversion::full(), Style::PROGRAM, [])
        })?;
        if let Some(cast) = module
            .walk(ir)
            .find(|op| op.is::<UnrealizedConversionCastOp>(ir))
        {
            return Err(cast.error(
                ir,
                "cannot be lowered: it converts between types that differ in C too",
            ));
        }
        copy_self_compared(ir, module);
        mark_unused(ir, module);
        let Some(body) = module.region_at(ir, 0).entry(ir) else {
            return Ok(());
        };
        let (location, main) = (
            module.location(ir),
            main.and_then(|name| module.symbol(ir, name)?.cast(ir)),
        );
        let builder = &mut Builder::new(ir);
        frame(builder.locate(location), body, &macros);
        main.into_iter()
            .for_each(|main| call_from_main(&mut builder.at_end(body), main));
        Ok(())
    }
}

/// Applies the lowerings that are registered for the stage `S`. `last` makes its last conversion.
fn sweep<S: 'static>(
    ir: &mut Ir,
    module: Op,
    run: &PassRun,
    mut state: S,
    last: fn() -> Conversion<S>,
) -> Result {
    let sweeps = run.registry().sweeps(last());
    let sweeps = sweeps.map_err(|cycle| refusal(ir, module, cycle))?;
    sweeps
        .iter()
        .try_for_each(|sweep| sweep.apply_with(ir, module, &mut state))
}

/// C compilers warn of an integer that is compared with itself, but not with a copy of itself.
fn copy_self_compared(ir: &mut Ir, module: Op) {
    let comparisons = module.walk(ir).filter(|op| op.is::<emitc::CmpOp>(ir));
    for op in comparisons.collect::<Vec<_>>() {
        if let &[lhs, rhs] = op.operands(ir)
            && lhs == rhs
            && !rhs.ty(ir).is_float(ir)
        {
            let ty = rhs.ty(ir);
            let copy = emitc::CastOp::build(&mut Builder::before(ir, op), ty, rhs);
            ir.set_operand(op, 1, copy);
        }
    }
}

/// The function `main`, if C's own can call it. It then need not be public.
fn entry_point(ir: &mut Ir, module: Op) -> Option<Op> {
    let main = module.symbol(ir, Attr::string(ir, "main"))?;
    let function = main
        .cast::<CallableOpInterface>(ir)
        .filter(|_| !main.is::<emitc::FuncOp>(ir))?;
    let (inputs, results) = function.signature(ir);
    function.callable_region(ir)?;
    if !inputs.is_empty() || !matches!(results[..], [] | [Type::I32]) {
        return None;
    }
    ir.set_visibility(main, Visibility::Private);
    Some(main)
}

fn call_from_main(builder: &mut Builder, function: emitc::FuncOp) {
    let int = *OpaqueType::new(builder, "int");
    let main = emitc::FuncOp::create(builder, "main", Type::function(builder, &[], &[int]));
    let body = builder.add_block(main.body(builder), &[]);
    let builder = &mut builder.at_end(body);
    let results = function.signature(builder).1.to_vec();
    let callee = Attr::symbol_ref(builder, function.sym_name_attr(builder));
    let status = match emitc::CallOp::create(builder, &results, callee, &[])
        .results(builder)
        .next()
    {
        Some(status) => super::cast(builder, status, int),
        None => emitc::ConstantOp::build(builder, int, opaque(builder, "0")),
    };
    emitc::ReturnOp::create(builder, Some(status));
}

/// Says `(void)v;` of each variable that nothing reads, which tells a compiler that this is meant.
fn mark_unused(ir: &mut Ir, module: Op) {
    let is_read = |value: Value| {
        let is_written = |user: Op| {
            user.cast::<emitc::AssignOp>(ir)
                .is_some_and(|it| it.var(ir) == value)
        };
        !value.users(ir).all(is_written)
    };
    let mut unused = Vec::new();
    let mut walk = module.walk(ir);
    while let Some(op) = walk.next() {
        if op.is::<emitc::ExpressionOp>(ir) {
            walk.skip_regions();
        } else if op.is::<emitc::FuncOp>(ir) {
            unused.extend(
                op.region_at(ir, 0)
                    .entry(ir)
                    .into_iter()
                    .flat_map(|it| it.arguments(ir)),
            );
        }
        if op.kind(ir).annotation("CPlace").is_none() && op.parent(ir) != Some(module) {
            unused.extend(op.results(ir));
        }
    }
    let is_c = |ty: Type| emitc::is_supported(ir, ty) || emitc::LValueType::cast(ir, ty).is_some();
    unused.retain(|&value| !is_read(value) && is_c(value.ty(ir)));
    for value in unused {
        let (point, location) = (InsertPoint::after_value(ir, value), value.location(ir));
        VerbatimOp::create(
            Builder::new(ir).at(point).locate(location),
            "(void){};",
            &[value],
        );
    }
}

/// Adds the includes, declares everything before the first function, and gives it all C's linkage.
fn frame(builder: &mut Builder, body: Block, macros: &names::Macros) {
    let ops: Vec<Op> = body.ops(builder).collect();
    let is_definition = |ir: &Ir, op: Op| {
        op.cast::<emitc::FuncOp>(ir)
            .is_some_and(|it| !it.body(ir).is_empty(ir))
    };
    let first = ops
        .iter()
        .position(|&op| is_definition(builder, op))
        .unwrap_or(ops.len());
    for &op in ops.iter().skip(first + 1) {
        let front = InsertPoint::Before(ops[first]);
        if is_definition(builder, op) {
            let name = op
                .symbol_name(builder)
                .map(|name| Attr::symbol_ref(builder, name));
            name.into_iter()
                .for_each(|name| _ = emitc::DeclareFuncOp::create(&mut builder.at(front), name));
        } else if op.is::<emitc::FuncOp>(builder) || op.is::<emitc::GlobalOp>(builder) {
            builder.move_op(op, front);
        }
    }
    let is_include = |op: &Op| op.is::<emitc::IncludeOp>(builder);
    let code = body
        .ops(builder)
        .find(|op| !is_include(op))
        .map_or(InsertPoint::End(body), InsertPoint::Before);
    for (point, text) in [(code, "extern \"C\" {"), (InsertPoint::End(body), "}")] {
        let text = format!("#ifdef __cplusplus\n{text}\n#endif");
        VerbatimOp::create(&mut builder.at(point), text.as_str(), &[]);
    }
    let top = &mut builder.at_start(body);
    let add = |top: &mut Builder, lines: &[String]| {
        (lines.iter()).for_each(|line| _ = VerbatimOp::create(top, line.as_str(), &[]));
    };
    add(top, &macros.before_includes);
    HEADERS
        .into_iter()
        .for_each(|header| prologue::include(top, header));
    add(top, &macros.after_includes);
}
