//! The attributes that the exporter writes, op by op. Every op is checked against this before it is
//! written, so an attribute that is missing here is an error and cannot be lost.

use toy_ir::{Op, Result};
use toy_opdefs::llvm;

use super::Exporter;
use super::attributes::{FUNCTION_FLAGS, FUNCTION_STRINGS};

impl Exporter<'_> {
    /// Makes `op` the one that errors point at, and refuses it if it says more than will be written.
    pub(super) fn begin(&mut self, op: Op) -> Result {
        self.current = op;
        match llvm::stated_attributes(self.ir, op).find(|name| !self.writes(op, name)) {
            None => Ok(()),
            Some(name) => Err(self.unsupported_attribute(name)),
        }
    }

    pub(super) fn unsupported_attribute(&self, name: &str) -> toy_ir::Diagnostic {
        let ir = self.ir;
        if self.current != self.module && self.current.kind(ir).dialect() != llvm::dialect().name()
        {
            return self.untranslatable();
        }
        self.error(format_args!("the attribute '{name}' is not supported"))
    }

    /// `sym_visibility` and the sizes of operand groups count, though they concern only MLIR.
    fn writes(&self, op: Op, name: &str) -> bool {
        let is_flag = || FUNCTION_FLAGS.iter().any(|flag| flag.0 == name);
        let is_string = || FUNCTION_STRINGS.iter().any(|string| string.0 == name);
        let names = match op.name(self.ir).strip_prefix("llvm.").unwrap_or_default() {
            _ if op == self.module => {
                "sym_name sym_visibility llvm.commandline llvm.data_layout \
                 llvm.dependent_libraries llvm.ident llvm.module_asm llvm.target_triple"
            }
            "func" if is_flag() || is_string() => return true,
            "func" => {
                "sym_name function_type linkage CConv visibility_ unnamed_addr sym_visibility \
                 alignment arg_attrs dso_local function_entry_count garbageCollector passthrough \
                 personality res_attrs section memory_effects vscale_range"
            }
            "call" if is_flag() => return true,
            "call" => {
                "callee fastmathFlags CConv TailCallKind op_bundle_sizes operandSegmentSizes \
                 var_callee_type arg_attrs op_bundle_tags res_attrs memory_effects"
            }
            "mlir.global" => {
                "addr_space alignment constant dso_local externally_initialized global_type \
                 linkage section sym_name thread_local_ unnamed_addr value visibility_"
            }
            "mlir.constant" => "value",
            "mlir.addressof" => "global_name",
            "extractvalue" | "insertvalue" => "position",
            "shufflevector" => "mask",
            "getelementptr" => "rawConstantIndices elem_type noWrapFlags",
            "alloca" => "elem_type alignment inalloca",
            "load" => "ordering alignment invariant nontemporal syncscope volatile_",
            "store" => "ordering alignment nontemporal syncscope volatile_",
            "atomicrmw" => "alignment bin_op ordering syncscope volatile_",
            "cmpxchg" => "alignment failure_ordering success_ordering syncscope volatile_ weak",
            "icmp" | "fcmp" => "predicate fastmathFlags",
            "cond_br" => "operandSegmentSizes branch_weights",
            "switch" => "operandSegmentSizes branch_weights case_operand_segments case_values",
            "intr.assume" => "op_bundle_sizes op_bundle_tags",
            "intr.experimental.constrained.fptrunc" => "fpExceptionBehavior roundingmode",
            _ if self.instruction_of(op).is_some() => {
                "overflowFlags fastmathFlags isDisjoint isExact nonNeg"
            }
            _ if op.kind(self.ir).annotation("Intrinsic").is_some() => {
                "fastmathFlags bit cache hint is_int_min_poison is_zero_poison rw isVolatile \
                 arg_attrs res_attrs alignment nontemporal pos rows columns lhs_rows lhs_columns \
                 rhs_columns"
            }
            _ => "",
        };
        names.split(' ').any(|known| known == name)
    }
}
