//! The words around symbols, arguments and instructions.

use toy_ir::{Attr, AttrKind, Op, Result};
use toy_opdefs::llvm::{
    self, CConv, FastmathFlagsAttr, FuncOp, GEPNoWrapFlags, GEPOp, IntegerOverflowFlags, Linkage,
    MemoryEffectsAttr, Passthrough, SymbolVisibility, UnnamedAddr,
};

use super::Exporter;
use super::spelling::Quoted;

/// Unit attributes of instructions, and the flag that each is written as.
const INSTRUCTION_FLAGS: [(&str, &str); 3] = [
    ("isExact", " exact"),
    ("isDisjoint", " disjoint"),
    ("nonNeg", " nneg"),
];

/// Unit attributes of functions and calls, and the keyword that each is written as.
pub(super) const FUNCTION_FLAGS: [(&str, &str); 7] = [
    ("convergent", "convergent"),
    ("no_inline", "noinline"),
    ("always_inline", "alwaysinline"),
    ("inline_hint", "inlinehint"),
    ("no_unwind", "nounwind"),
    ("will_return", "willreturn"),
    ("optimize_none", "optnone"),
];

/// Strings and booleans of functions, and the key that each is written under.
pub(super) const FUNCTION_STRINGS: [(&str, &str); 12] = [
    ("denormal_fp_math", "denormal-fp-math"),
    ("denormal_fp_math_f32", "denormal-fp-math-f32"),
    ("fp_contract", "fp-contract"),
    ("instrument_function_entry", "instrument-function-entry"),
    ("instrument_function_exit", "instrument-function-exit"),
    ("no_infs_fp_math", "no-infs-fp-math"),
    ("no_nans_fp_math", "no-nans-fp-math"),
    ("no_signed_zeros_fp_math", "no-signed-zeros-fp-math"),
    ("prefer_vector_width", "prefer-vector-width"),
    ("reciprocal_estimates", "reciprocal-estimates"),
    ("target_cpu", "target-cpu"),
    ("tune_cpu", "tune-cpu"),
];

/// The words of `allockind`, from its lowest bit.
const ALLOCATION_KINDS: [&str; 6] = [
    "alloc",
    "realloc",
    "free",
    "uninitialized",
    "zeroed",
    "aligned",
];

/// Attributes of arguments and results that are one word, after their `llvm.`.
const PARAMETER_FLAGS: &[&str] = &[
    "allocalign",
    "allocptr",
    "inreg",
    "nest",
    "noalias",
    "nocapture",
    "nofree",
    "nonnull",
    "noundef",
    "readnone",
    "readonly",
    "returned",
    "signext",
    "writeonly",
    "zeroext",
];

impl<'a> Exporter<'a> {
    pub(super) fn linkage(
        &mut self,
        linkage: Linkage,
        is_dso_local: bool,
        visibility: SymbolVisibility,
        is_declaration: bool,
    ) -> Result {
        if linkage == Linkage::ExternWeak && !is_declaration {
            return Err(self.error("what has 'extern_weak' linkage cannot be defined"));
        }
        if linkage != Linkage::External {
            write!(self.out, " {linkage}");
        }
        self.out.push_if(is_dso_local, " dso_local");
        let is_local = matches!(linkage, Linkage::Private | Linkage::Internal);
        if visibility != SymbolVisibility::Default && !is_local {
            write!(self.out, " {visibility}");
        }
        Ok(())
    }

    pub(super) fn unnamed_addr(&mut self, keyword: UnnamedAddr) {
        if keyword != UnnamedAddr::None {
            write!(self.out, " {keyword}");
        }
    }

    pub(super) fn convention(&mut self, convention: CConv) {
        match convention {
            CConv::C => {}
            CConv::Fast | CConv::Cold => write!(self.out, " {convention}"),
            _ => write!(self.out, " cc {}", convention.value()),
        }
    }

    /// The present op's attribute of this name, if it is a string.
    pub(super) fn string(&self, name: &str) -> Option<Quoted<'a>> {
        let value = self.current.attribute(self.ir, name)?;
        value.as_bytes(self.ir).map(Quoted)
    }

    pub(super) fn section(&mut self, separator: &str) {
        if let Some(section) = self.string("section") {
            write!(self.out, "{separator}section {section}");
        }
    }

    pub(super) fn alignment(&mut self, separator: &str, alignment: Option<i64>) {
        if let Some(bytes @ 1..) = alignment {
            write!(self.out, "{separator}align {bytes}");
        }
    }

    /// Writes the flags of an instruction or a call, each after a space.
    pub(super) fn flags(&mut self, op: Op) {
        let ir = self.ir;
        if op.properties(ir).is_empty() {
            return;
        }
        let overflow = op
            .attribute(ir, "overflowFlags")
            .and_then(|it| it.as_int(ir)?.to_u64());
        if let Some(flags) = overflow.and_then(IntegerOverflowFlags::from_value) {
            self.out
                .push_if(flags.contains(IntegerOverflowFlags::NUW), " nuw");
            self.out
                .push_if(flags.contains(IntegerOverflowFlags::NSW), " nsw");
        }
        for (attribute, flag) in INSTRUCTION_FLAGS {
            self.out
                .push_if(op.attribute(ir, attribute).is_some(), flag);
        }
        let fastmath = op
            .attribute(ir, "fastmathFlags")
            .and_then(|it| FastmathFlagsAttr::cast(ir, it));
        if let Some(flags) = fastmath
            .map(|it| it.value(ir))
            .filter(|flags| !flags.is_empty())
        {
            // LLVM refuses them where no float is made or compared.
            let is_float = |value: toy_ir::Value| value.ty(ir).element_or_self(ir).is_float(ir);
            if op.is::<toy_opdefs::llvm::FCmpOp>(ir) || op.results(ir).any(is_float) {
                write!(self.out, " {}", flags.to_string().replace(',', ""));
            }
        }
    }

    pub(super) fn address_flags(&mut self, op: GEPOp) {
        let flags = op.no_wrap_flags(self.ir);
        if flags.contains(GEPNoWrapFlags::INBOUNDS) {
            self.out.push(" inbounds");
        } else {
            self.out
                .push_if(flags.contains(GEPNoWrapFlags::NUSW), " nusw");
        }
        self.out
            .push_if(flags.contains(GEPNoWrapFlags::NUW), " nuw");
    }

    /// Writes what a function or a call says of itself.
    pub(super) fn function_flags(&mut self, op: Op) {
        for (attribute, keyword) in FUNCTION_FLAGS {
            if op.attribute(self.ir, attribute).is_some() {
                write!(self.out, " {keyword}");
            }
        }
        let ir = self.ir;
        let effects = op.attribute(ir, "memory_effects");
        if let Some(effects) = effects.and_then(|it| MemoryEffectsAttr::cast(ir, it)) {
            let other = effects.other(ir);
            write!(self.out, " memory({other}");
            for (kind, access) in [
                ("argmem", effects.arg_mem(ir)),
                ("inaccessiblemem", effects.inaccessible_mem(ir)),
                ("errnomem", effects.errno_mem(ir)),
                ("target_mem0", effects.target_mem0(ir)),
                ("target_mem1", effects.target_mem1(ir)),
            ] {
                if access != other {
                    write!(self.out, ", {kind}: {access}");
                }
            }
            self.out.push(")");
        }
    }

    /// Writes all that follows a function's arguments.
    pub(super) fn function_attributes(&mut self, function: FuncOp) -> Result {
        let ir = self.ir;
        self.unnamed_addr(function.unnamed_addr(ir));
        self.function_flags(*function);
        if let Some((least, greatest)) = function.vscale_bounds(ir) {
            let is_power = |bound: i64| bound > 0 && bound.count_ones() == 1;
            if !is_power(least) || greatest != 0 && (!is_power(greatest) || greatest < least) {
                return Err(self.error("its 'vscale_range' is not one of powers of two"));
            }
            write!(self.out, " vscale_range({least}, {greatest})");
        }
        for (attribute, key) in FUNCTION_STRINGS {
            let flag = function
                .attribute(ir, attribute)
                .and_then(|it| it.as_bool(ir));
            if let Some(flag) = flag {
                write!(self.out, r#" "{key}"="{flag}""#);
            } else if let Some(text) = self.string(attribute) {
                write!(self.out, r#" "{key}"={text}"#);
            }
        }
        for entry in function.passthrough_entries(ir)? {
            self.passthrough(entry)?;
        }
        self.section(" ");
        self.alignment(" ", function.alignment(ir));
        if let Some(collector) = self.string("garbageCollector") {
            write!(self.out, " gc {collector}");
        }
        let personality = function.personality_attr(ir);
        let count = function.function_entry_count(ir);
        if function.is_external(ir) && (personality.is_some() || count.is_some()) {
            let message = "'personality' and 'function_entry_count' need a function with a body";
            return Err(self.error(message));
        }
        if let Some(personality) = personality {
            let symbol = self.module.resolve_symbol(ir, personality);
            if !symbol.is_some_and(|symbol| symbol.is::<FuncOp>(ir)) {
                return Err(self.error("its 'personality' is not an 'llvm.func' of the module"));
            }
            self.out.push(" personality ptr ");
            self.symbol(personality)?;
        }
        if let Some(count) = count {
            write!(
                self.out,
                r#" !prof !{{!"function_entry_count", i64 {count}}}"#
            );
        }
        Ok(())
    }

    fn passthrough(&mut self, entry: Passthrough) -> Result {
        match entry {
            Passthrough::Flag(key) | Passthrough::Number(key @ "uwtable", b"") => {
                write!(self.out, " {key}");
            }
            Passthrough::Number(key, value) => {
                let number = str::from_utf8(value).ok().and_then(decimal);
                let Some(arguments) = number.and_then(|number| unpack(key, number)) else {
                    let value = Quoted(value);
                    let message = format_args!("'{key}' with the value {value} is not supported");
                    return Err(self.error(message));
                };
                write!(self.out, " {key}({arguments})");
            }
            Passthrough::Text(key, b"") => write!(self.out, " {}", Quoted(key)),
            Passthrough::Text(key, value) => write!(self.out, " {}={}", Quoted(key), Quoted(value)),
        }
        Ok(())
    }

    /// Writes the `llvm.` attributes in entry `index` of `arg_attrs` or `res_attrs`.
    pub(super) fn parameter_attributes(&mut self, list: Option<Attr>, index: usize) -> Result {
        let ir = self.ir;
        let entries = list.and_then(|list| list.as_array(ir)?.get(index)?.as_dictionary(ir));
        for entry in entries.unwrap_or_default() {
            let name = entry.name.as_str(ir).unwrap_or_default();
            let name = match name.strip_prefix("llvm.") {
                Some(name) => name,
                None if llvm::is_meant_for_llvm(name) => {
                    return Err(self.unsupported_attribute(name));
                }
                None => continue,
            };
            match (name, entry.value.kind(ir)) {
                (_, AttrKind::Unit) if PARAMETER_FLAGS.contains(&name) => {
                    write!(self.out, " {name}")
                }
                (
                    "align" | "alignstack" | "dereferenceable" | "dereferenceable_or_null",
                    AttrKind::Integer { value, .. },
                ) => {
                    write!(self.out, " {name}({value})");
                }
                (
                    "byref" | "byval" | "elementtype" | "inalloca" | "preallocated" | "sret",
                    AttrKind::Type(ty),
                ) => {
                    let ty = self.ty(*ty)?;
                    write!(self.out, " {name}({ty})");
                }
                _ => {
                    return Err(
                        self.error(format_args!("'llvm.{name}' is not supported in this form"))
                    );
                }
            }
        }
        Ok(())
    }
}

/// LLVM would read a number with a leading zero in another base.
fn decimal(text: &str) -> Option<u64> {
    text.parse()
        .ok()
        .filter(|number: &u64| number.to_string() == text)
}

/// The arguments of the function attribute `key`, from the number in which LLVM packs them.
fn unpack(key: &str, number: u64) -> Option<String> {
    let (high, low) = (number >> 32, number as u32);
    Some(match (key, number) {
        ("alignstack", ..=256) if number.is_power_of_two() => number.to_string(),
        ("allockind", 1..64) => {
            let kinds = (0..)
                .zip(ALLOCATION_KINDS)
                .filter(|(bit, _)| number >> bit & 1 != 0);
            format!(
                r#""{}""#,
                Vec::from_iter(kinds.map(|(_, kind)| kind)).join(",")
            )
        }
        ("allocsize", _) if low == u32::MAX => high.to_string(),
        ("allocsize" | "vscale_range", _) => format!("{high}, {low}"),
        ("memory", 0) => "none".into(),
        ("uwtable", 1) => "sync".into(),
        ("uwtable", 2) => "async".into(),
        _ => return None,
    })
}
