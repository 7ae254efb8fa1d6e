//! How Cranelift is set up, and which functions it optimizes.

use cranelift_codegen::ir::{Function, types};
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};

/// The optimizer shares values across a whole function, after which register allocation takes
/// quadratic time. Up to this many instructions, that adds less than half to the compile time.
const MAX_OPTIMIZED_LENGTH: usize = 30_000;

/// What code is generated for.
pub(crate) struct Machine {
    isa: isa::Builder,
    /// The settings that depend on where the code goes.
    flags: Vec<(&'static str, &'static str)>,
}

impl Machine {
    /// This processor, with all that it can do.
    pub(crate) fn host() -> Result<Self, String> {
        let unsupported = |error: &str| format!("the JIT cannot run on this machine: {error}");
        if cfg!(target_endian = "big") {
            return Err(unsupported("it is big-endian"));
        }
        if size_of::<usize>() != 8 {
            return Err(unsupported("its addresses do not have 64 bits"));
        }
        let isa = cranelift_native::builder().map_err(unsupported)?;
        Ok(Self::new(isa, vec![("unwind_info", "false")]))
    }

    pub(crate) fn new(isa: isa::Builder, flags: Vec<(&'static str, &'static str)>) -> Self {
        Self { isa, flags }
    }

    /// A code generator.
    pub(crate) fn generator(&self, optimize: bool) -> Result<OwnedTargetIsa, String> {
        let mut flags = settings::builder();
        // The default register allocator stays: on long functions the single-pass one is the slower.
        for (name, value) in [
            ("opt_level", if optimize { "speed" } else { "none" }),
            (
                "enable_verifier",
                if cfg!(debug_assertions) {
                    "true"
                } else {
                    "false"
                },
            ),
            ("enable_llvm_abi_extensions", "true"),
            // Tail calls need them.
            ("preserve_frame_pointers", "true"),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ]
        .iter()
        .chain(&self.flags)
        {
            flags.set(name, value).map_err(|error| error.to_string())?;
        }
        (self.isa.finish(settings::Flags::new(flags))).map_err(|error| error.to_string())
    }
}

pub(super) fn may_optimize(function: &Function) -> bool {
    let graph = &function.dfg;
    // The optimizer makes instructions on 128 bits, such as `umin`, that x86-64 cannot select.
    let is_wide = |value| graph.value_type(value) == types::I128;
    graph.num_insts() <= MAX_OPTIMIZED_LENGTH && !graph.values().any(is_wide)
}
