//! Which attributes ask something of LLVM. A back end must act on each of them or refuse it.

use toy_ir::{Attr, Ir, Op, Result};

use super::FuncOp;

/// The dialects whose discardable attributes MLIR translates to LLVM IR.
const TRANSLATED_DIALECTS: &[&str] = &["dlti", "llvm", "nvvm", "omp", "rocdl", "xevm"];

/// These speak to the lowering of `func.func`, and mean nothing afterwards.
const LOWERING_REQUESTS: &[&str] = &["llvm.bareptr", "llvm.emit_c_interface", "llvm.readnone"];

/// LLVM 22's keywords for functions that take no value. Its parser turns `readnone`, `readonly`
/// and `writeonly` into `memory(...)`.
const FLAG_KEYWORDS: &str = "alwaysinline builtin cold convergent coro_elide_safe \
    coro_only_destroy_when_complete disable_sanitizer_instrumentation fn_ret_thunk_extern hot \
    hybrid_patchable inlinehint jumptable minsize mustprogress naked nobuiltin nocallback \
    nocf_check nocreateundeforpoison nodivergencesource noduplicate nofree noimplicitfloat noinline \
    nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds \
    nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing optnone \
    optsize presplitcoroutine readnone readonly returns_twice safestack sanitize_address \
    sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag \
    sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread \
    sanitize_type shadowcallstack skipprofile speculatable speculative_load_hardening ssp sspreq \
    sspstrong strictfp willreturn writeonly";
const NUMBER_KEYWORDS: &str = "alignstack allockind allocsize memory uwtable vscale_range";
const PARAMETER_KEYWORDS: &str = "align allocalign allocptr byref byval captures dead_on_return \
    dead_on_unwind dereferenceable dereferenceable_or_null elementtype immarg inalloca initializes \
    inreg nest noalias noext nofpclass nonnull noundef preallocated range returned signext sret \
    swiftasync swifterror swiftself writable zeroext";

/// An entry of a function's `passthrough`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passthrough<'a> {
    /// One of LLVM's keywords that stands alone.
    Flag(&'a str),
    /// One of LLVM's keywords, and the text of the number in which LLVM packs its arguments.
    Number(&'a str, &'a [u8]),
    /// Any other key, and its value, which may be empty.
    Text(&'a [u8], &'a [u8]),
}

impl FuncOp {
    /// Its `passthrough`, or an error if LLVM has no such attribute of a function.
    #[doc(hidden)]
    pub fn passthrough_entries(self, ir: &Ir) -> Result<Vec<Passthrough<'_>>> {
        let entries = self.passthrough(ir).and_then(|list| list.as_array(ir));
        let entries = entries.unwrap_or_default().iter();
        entries
            .map(|&entry| passthrough(ir, entry).map_err(|fault| self.error(ir, fault)))
            .collect()
    }
}

/// The names of the op's properties that are set, and of its discardable attributes that
/// [are meant for LLVM](is_meant_for_llvm).
pub fn stated_attributes(ir: &Ir, op: Op) -> impl Iterator<Item = &str> {
    let properties = op.kind(ir).decl().properties.iter().zip(op.properties(ir));
    let properties = properties.filter_map(|(property, value)| value.map(|_| property.name));
    let discardable = op.attributes(ir).iter();
    let discardable = discardable.filter_map(|entry| entry.name.as_str(ir));
    properties.chain(discardable.filter(|name| is_meant_for_llvm(name)))
}

/// Whether a discardable attribute of this name may change the LLVM IR. Any other is a note for
/// some pass, which MLIR leaves out too.
pub fn is_meant_for_llvm(name: &str) -> bool {
    let is_translated = |(dialect, _)| TRANSLATED_DIALECTS.contains(&dialect);
    name.split_once('.').is_some_and(is_translated) && !LOWERING_REQUESTS.contains(&name)
}

fn passthrough(ir: &Ir, entry: Attr) -> Result<Passthrough<'_>, String> {
    let (key, value) = match entry.as_array(ir) {
        None => (entry.as_bytes(ir), Some(&b""[..])),
        Some([key, value]) => (key.as_bytes(ir), value.as_bytes(ir)),
        Some(_) => (None, None),
    };
    let (key, value) =
        (key.zip(value)).ok_or("expected 'passthrough' to contain strings and pairs of strings")?;
    let word = str::from_utf8(key).unwrap_or_default();
    if is_among(NUMBER_KEYWORDS, word) {
        Ok(Passthrough::Number(word, value))
    } else if is_among(PARAMETER_KEYWORDS, word) {
        Err(format!("LLVM attribute '{word}' is not for functions"))
    } else if !is_among(FLAG_KEYWORDS, word) {
        Ok(Passthrough::Text(key, value))
    } else if value.is_empty() {
        Ok(Passthrough::Flag(word))
    } else {
        Err(format!("LLVM attribute '{word}' does not expect a value"))
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}
