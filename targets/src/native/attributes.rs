//! What the JIT makes of attributes. Each is obeyed, or is listed here as making no difference to
//! what a correct program computes. Any other is refused.

use std::fmt::Display;

use toy_ir::{Attr, Diagnostic, Ir, Op, Result, Type};
use toy_opdefs::llvm::{
    self, CConv, CallOp, FuncOp, GlobalOp, Passthrough, PointerType, TailCallKind,
};

use super::abi::{Abi, Parameter, Passing, Prototype};
use super::program::{Program, symbol_name};

/// The most bytes of one `byval` argument, which is copied word by word.
const MAX_BY_VALUE: u64 = 4096;

/// The most registers of an argument with vectors that are passed one by one. All are alive at the
/// call, and the register allocator's time grows with the square of their number.
const MAX_VECTOR_WORDS: usize = 64;

const MODULE: &str = "sym_name sym_visibility llvm.commandline llvm.data_layout \
    llvm.dependent_libraries llvm.ident llvm.target_triple";
const GLOBAL: &str = "addr_space alignment constant dso_local externally_initialized global_type \
    linkage section sym_name thread_local_ unnamed_addr value visibility_";
const FUNCTION: &str = "sym_name function_type linkage CConv visibility_ unnamed_addr \
    sym_visibility alignment always_inline arg_attrs convergent denormal_fp_math \
    denormal_fp_math_f32 dso_local fp_contract function_entry_count inline_hint no_infs_fp_math \
    no_inline no_nans_fp_math no_signed_zeros_fp_math no_unwind optimize_none passthrough \
    personality prefer_vector_width reciprocal_estimates res_attrs section target_cpu tune_cpu \
    will_return memory_effects vscale_range";
const CALL: &str = "callee fastmathFlags CConv TailCallKind op_bundle_sizes operandSegmentSizes \
    var_callee_type always_inline arg_attrs convergent inline_hint no_inline no_unwind \
    op_bundle_tags res_attrs will_return memory_effects";

/// Promises about arguments and results, which only let LLVM optimize more.
const PARAMETER_HINTS: &str = "align allocalign allocptr byref dereferenceable \
    dereferenceable_or_null noalias nocapture nofree nonnull noundef readnone readonly returned \
    writeonly";

/// The keywords in `passthrough` that change how a function is entered or left. The others are
/// promises, advice, or checks that a correct program passes.
const REFUSED_KEYWORDS: &str =
    "alignstack fn_ret_thunk_extern naked presplitcoroutine returns_twice";
/// The strings in `passthrough` that are promises or advice.
const STRING_HINTS: &str = "alloc-family approx-func-fp-math argmemonly denormal-fp-math \
    denormal-fp-math-f32 disable-tail-calls fp-contract frame-pointer less-precise-fpmad \
    min-legal-vector-width no-builtins no-infs-fp-math no-jump-tables no-nans-fp-math \
    no-signed-zeros-fp-math no-trapping-math prefer-vector-width reciprocal-estimates \
    stack-protector-buffer-size target-cpu tune-cpu unsafe-fp-math";
/// The entries of `target-features` that take floats out of their registers.
const SOFT_FLOAT_FEATURES: &str = "+soft-float -fp-armv8 -sse -sse2 -x87";

/// The sections whose contents a loader runs.
const STARTUP_SECTIONS: &str =
    ".ctors .dtors .fini .init .preinit_array __mod_init_func __mod_term_func";

/// Refuses what would act on the program even though its entry function does not reach it.
pub(super) fn check_module(ir: &Ir, module: Op) -> Result {
    check_names(ir, module, MODULE)?;
    if let Some(entry) = data_layout(ir, module).find(|entry| !is_our_layout(entry)) {
        return Err(refuse(
            ir,
            module,
            format_args!("a data layout with '{entry}'"),
        ));
    }
    let ops = module.regions(ir).iter().flat_map(|region| region.ops(ir));
    for global in ops.filter_map(|op| op.cast::<GlobalOp>(ir)) {
        let section = global.section(ir).unwrap_or_default();
        let is_run = |name| section.split(',').any(|part| part.starts_with(name));
        let name = symbol_name(ir, *global);
        if matches!(name, "llvm.global_ctors" | "llvm.global_dtors")
            || STARTUP_SECTIONS.split(' ').any(is_run)
        {
            return Err(refuse(ir, *global, "global constructors or destructors"));
        }
    }
    Ok(())
}

/// The entry of the module's data layout that does not align some vector to its size, if any.
pub(super) fn unusual_vector_alignment(ir: &Ir, module: Op) -> Option<&str> {
    data_layout(ir, module).find(|entry| {
        let mut numbers = entry.strip_prefix('v').unwrap_or(":").split(':');
        numbers.next() != numbers.next()
    })
}

fn data_layout(ir: &Ir, module: Op) -> impl Iterator<Item = &str> {
    let layout = module.attribute(ir, "llvm.data_layout");
    layout
        .and_then(|it| it.as_str(ir))
        .unwrap_or_default()
        .split('-')
}

pub(super) fn check_global(ir: &Ir, global: GlobalOp) -> Result {
    check_names(ir, *global, GLOBAL)
}

pub(super) fn check_function(ir: &Ir, function: FuncOp) -> Result {
    check_names(ir, *function, FUNCTION)?;
    for entry in function.passthrough_entries(ir)? {
        let key = match entry {
            Passthrough::Flag(key) | Passthrough::Number(key, _) => {
                is_among(REFUSED_KEYWORDS, key).then_some(key.into())
            }
            Passthrough::Text(key, value) => {
                let (key, value) = (String::from_utf8_lossy(key), String::from_utf8_lossy(value));
                let is_hint = match &*key {
                    "target-features" => {
                        !(value.split(',')).any(|feature| is_among(SOFT_FLOAT_FEATURES, feature))
                    }
                    "use-soft-float" => value == "false",
                    key => is_among(STRING_HINTS, key) || key.starts_with("no-builtin-"),
                };
                (!is_hint).then_some(key)
            }
        };
        if let Some(key) = key {
            let what = format_args!("'{}' in 'passthrough'", key.escape_debug());
            return Err(refuse(ir, *function, what));
        }
    }
    Ok(())
}

pub(super) fn check_call(ir: &Ir, call: CallOp) -> Result {
    if !call.op_bundle_operands(ir).is_empty() {
        return Err(refuse(ir, *call, "an operand bundle"));
    }
    check_names(ir, *call, CALL)
}

/// Whether LLVM guarantees that the call, if its result is returned at once, takes no stack.
pub(super) fn guarantees_tail_call(ir: &Ir, call: CallOp) -> bool {
    match call.tail_call_kind(ir) {
        TailCallKind::MustTail => true,
        TailCallKind::Tail => matches!(call.c_conv(ir), CConv::Tail | CConv::SwiftTail),
        _ => false,
    }
}

/// The prototype by which a function's body is entered under `abi`. It has no variadic part, as no
/// op can read that.
pub(super) fn function_prototype(
    program: &mut Program,
    function: FuncOp,
    abi: Abi,
) -> Result<Prototype> {
    let (ir, ty) = (program.ir, function.signature(program.ir));
    check_convention(ir, *function, function.c_conv(ir), abi)?;
    let reader = Reader {
        user: *function,
        holders: &[*function],
        abi,
    };
    reader.prototype(program, &ty.inputs(ir), ty.result(ir))
}

/// The prototype of a call under `abi`. As in LLVM, the attributes of the callee count too.
pub(super) fn call_prototype(
    program: &mut Program,
    call: CallOp,
    callee: Option<FuncOp>,
    abi: Abi,
) -> Result<Prototype> {
    let (ir, ty) = (program.ir, call.signature(program.ir));
    check_convention(ir, *call, call.c_conv(ir), abi)?;
    if let Some(callee) = callee {
        check_convention(ir, *call, callee.c_conv(ir), abi)?;
    }
    let reader = Reader {
        user: *call,
        holders: &[*call, callee.map_or(*call, |callee| *callee)],
        abi,
    };
    let mut prototype =
        reader.prototype(program, &ir.types_of(call.arguments(ir)), ty.result(ir))?;
    prototype.fixed_count = ty.is_variadic(ir).then(|| ty.inputs(ir).len());
    Ok(prototype)
}

/// The error for an op that has `what`.
pub(super) fn refuse(ir: &Ir, op: Op, what: impl Display) -> Diagnostic {
    op.error(
        ir,
        format!("has {what}, which the native back end does not support"),
    )
}

fn check_names(ir: &Ir, op: Op, known: &str) -> Result {
    match llvm::stated_attributes(ir, op).find(|name| !is_among(known, name)) {
        Some(name) => Err(refuse(ir, op, format_args!("the attribute '{name}'"))),
        None => Ok(()),
    }
}

/// Under [`Abi::Private`] both sides of a call are ours, so no convention makes a difference.
fn check_convention(ir: &Ir, op: Op, convention: CConv, abi: Abi) -> Result {
    match (convention, abi) {
        (_, Abi::Private) | (CConv::C | CConv::Fast, _) | (CConv::SysV, Abi::X86_64) => Ok(()),
        _ => Err(refuse_outside(
            ir,
            op,
            format_args!("the convention '{convention}'"),
        )),
    }
}

fn refuse_outside(ir: &Ir, op: Op, what: impl Display) -> Diagnostic {
    let limit = "only for a function of the module whose address is not taken";
    op.error(
        ir,
        format!("has {what}, which the native back end supports {limit}"),
    )
}

/// Whether an entry of a data layout agrees with [`super::layout`].
fn is_our_layout(entry: &str) -> bool {
    match *entry.split(':').collect::<Vec<_>>() {
        ["E"] => false,
        ["p" | "p0", size, alignment, ..] => size == "64" && alignment == "64",
        ["a" | "a0", alignment, ..] => matches!(alignment, "0" | "8"),
        [
            ty @ ("i8" | "i16" | "i32" | "i64" | "i128" | "f16" | "f32" | "f64"),
            alignment,
            ..,
        ] => ty[1..] == *alignment,
        _ => true,
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Reads the attributes that `holders` give to arguments and results. Errors point at `user`.
struct Reader<'a> {
    user: Op,
    holders: &'a [Op],
    abi: Abi,
}

impl Reader<'_> {
    fn prototype(&self, program: &mut Program, inputs: &[Type], result: Type) -> Result<Prototype> {
        let parameters = inputs.iter().enumerate();
        let parameters =
            parameters.map(|(index, &ty)| self.parameter(program, "arg_attrs", index, ty));
        Ok(Prototype {
            parameters: parameters.collect::<Result<_>>()?,
            fixed_count: None,
            result: self.parameter(program, "res_attrs", 0, result)?,
        })
    }

    fn parameter(
        &self,
        program: &mut Program,
        list: &str,
        index: usize,
        ty: Type,
    ) -> Result<Parameter> {
        let (ir, user) = (program.ir, self.user);
        let dictionaries = (self.holders.iter()).filter_map(|holder| {
            holder
                .attribute(ir, list)?
                .as_array(ir)?
                .get(index)
                .copied()
        });
        let find = |name| dictionaries.clone().find_map(|all| all.entry(ir, name));
        let is_address = list == "arg_attrs" && PointerType::cast(ir, ty).is_some();
        let mut passing = Passing::Plain;
        for entry in
            (dictionaries.clone()).flat_map(|all| all.as_dictionary(ir).unwrap_or_default())
        {
            let name = entry.name.as_str(ir).unwrap_or_default();
            match name.strip_prefix("llvm.") {
                None if !llvm::is_meant_for_llvm(name) => {}
                Some("signext") if ty.as_integer(ir).is_some() => passing = Passing::SignExtended,
                Some("zeroext") => {}
                Some("byval") if is_address => {
                    passing = self.by_value(program, entry.value, find("llvm.align"))?;
                }
                Some("sret" | "nest" | "inreg") if self.abi == Abi::Private => {}
                Some("sret") if is_address && index < 2 => passing = Passing::StructReturn,
                // On these targets it only moves `sret` out of x8.
                Some("inreg") if self.abi == Abi::X86_64 || find("llvm.sret").is_none() => {}
                Some("nest") => return Err(refuse_outside(ir, user, "an 'llvm.nest' argument")),
                Some(hint) if is_among(PARAMETER_HINTS, hint) => {}
                _ => {
                    let what = format_args!("'{name}' on this argument or result");
                    return Err(refuse(ir, user, what));
                }
            }
        }
        let layout = program.value_layout(user, ty)?;
        let is_private_argument = self.abi == Abi::Private && list == "arg_attrs";
        if is_private_argument && layout.has_vector && layout.groups().len() > MAX_VECTOR_WORDS {
            passing = Passing::Indirect;
        }
        Ok(Parameter { layout, passing })
    }

    fn by_value(&self, program: &mut Program, ty: Attr, align: Option<Attr>) -> Result<Passing> {
        let ir = program.ir;
        let refused = |what| refuse(ir, self.user, format_args!("an 'llvm.byval' {what}"));
        let ty = ty.as_type(ir).ok_or_else(|| refused("without a type"))?;
        let layout = program.layout(self.user, ty)?;
        let stated = align.and_then(|align| align.as_int(ir)?.to_u64());
        let (size, alignment) = (layout.size, stated.unwrap_or(layout.alignment));
        if size > MAX_BY_VALUE {
            Err(refused("of more than 4096 bytes"))
        } else if !matches!(alignment, 1 | 2 | 4 | 8 | 16) {
            Err(refused("aligned to other than 1, 2, 4, 8 or 16 bytes"))
        } else {
            Ok(Passing::ByValue { size, alignment })
        }
    }
}
