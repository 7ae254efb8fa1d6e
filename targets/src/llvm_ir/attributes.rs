//! The words around symbols, arguments and instructions.

use toy_ir::{Attr, AttrKind, Op, Result};
use toy_opdefs::llvm::{
    CConv, FastmathFlagsAttr, FuncOp, IntegerOverflowFlags, Linkage, SymbolVisibility, UnnamedAddr,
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
const FUNCTION_FLAGS: [(&str, &str); 7] = [
    ("convergent", "convergent"),
    ("no_inline", "noinline"),
    ("always_inline", "alwaysinline"),
    ("inline_hint", "inlinehint"),
    ("no_unwind", "nounwind"),
    ("will_return", "willreturn"),
    ("optimize_none", "optnone"),
];

/// In `passthrough`, these and the keywords above are LLVM's own; any other string stays a string.
const PASSTHROUGH_KEYWORDS: &[&str] = &[
    "cold",
    "hot",
    "minsize",
    "mustprogress",
    "naked",
    "nobuiltin",
    "nofree",
    "norecurse",
    "noredzone",
    "noreturn",
    "nosync",
    "optsize",
    "returns_twice",
    "speculatable",
    "ssp",
    "sspreq",
    "sspstrong",
    "strictfp",
    "uwtable",
];

/// Attributes of arguments and results that are one word, after their `llvm.`.
const PARAMETER_FLAGS: &[&str] = &[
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

impl Exporter<'_> {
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

    pub(super) fn unnamed_addr(&mut self, unnamed_addr: Option<UnnamedAddr>) {
        if let Some(keyword) = unnamed_addr.filter(|&it| it != UnnamedAddr::None) {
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

    /// Writes the section and the alignment, each after `separator` if it is given.
    pub(super) fn placement(
        &mut self,
        separator: &str,
        section: Option<&str>,
        alignment: Option<i64>,
    ) {
        if let Some(section) = section {
            write!(
                self.out,
                "{separator}section {}",
                Quoted(section.as_bytes())
            );
        }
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

    /// Writes what a function or a call says of itself.
    pub(super) fn function_flags(&mut self, op: Op) {
        for (attribute, keyword) in FUNCTION_FLAGS {
            if op.attribute(self.ir, attribute).is_some() {
                write!(self.out, " {keyword}");
            }
        }
    }

    pub(super) fn passthrough(&mut self, function: FuncOp) -> Result {
        let ir = self.ir;
        let entries = function.passthrough(ir).and_then(|list| list.as_array(ir));
        for entry in entries.unwrap_or_default() {
            let words = entry.as_array(ir).unwrap_or(std::slice::from_ref(entry));
            let words: Option<Vec<&str>> = words.iter().map(|word| word.as_str(ir)).collect();
            let is_keyword = |word: &str| {
                PASSTHROUGH_KEYWORDS.contains(&word) || FUNCTION_FLAGS.iter().any(|it| it.1 == word)
            };
            match words.as_deref() {
                Some(&[key]) if is_keyword(key) => write!(self.out, " {key}"),
                Some(&[key]) => write!(self.out, " {}", Quoted(key.as_bytes())),
                Some(&[key, value]) => {
                    write!(
                        self.out,
                        " {}={}",
                        Quoted(key.as_bytes()),
                        Quoted(value.as_bytes())
                    );
                }
                _ => return Err(self.error("'passthrough' holds only strings and pairs of them")),
            }
        }
        Ok(())
    }

    /// Writes the `llvm.` attributes in entry `index` of `arg_attrs` or `res_attrs`.
    pub(super) fn parameter_attributes(&mut self, list: Option<Attr>, index: usize) -> Result {
        let ir = self.ir;
        let entries = list.and_then(|list| list.as_array(ir)?.get(index)?.as_dictionary(ir));
        for entry in entries.unwrap_or_default() {
            let Some(name) = entry
                .name
                .as_str(ir)
                .and_then(|name| name.strip_prefix("llvm."))
            else {
                continue;
            };
            match (name, entry.value.kind(ir)) {
                (_, AttrKind::Unit) if PARAMETER_FLAGS.contains(&name) => {
                    write!(self.out, " {name}")
                }
                (
                    "align" | "dereferenceable" | "dereferenceable_or_null",
                    AttrKind::Integer { value, .. },
                ) => {
                    write!(self.out, " {name}({value})");
                }
                ("byval" | "byref" | "sret", AttrKind::Type(ty)) => {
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
