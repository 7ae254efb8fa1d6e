//! Compiles the functions that are waiting, in batches, and hands their code to the linker.

use cranelift_codegen::CompiledCode;
use cranelift_codegen::ir::{self as clif};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_module::{FuncId, ModuleReloc};
use toy_ir::Result;

use super::{Body, Program, failure};
use crate::native::translate::{self};
use crate::native::{attributes, compile};

/// Functions are compiled once they have this many instructions together, which bounds their memory.
const BATCH_SIZE: usize = 1 << 15;

/// Code can be aligned to at most the smallest size of a page.
const MAX_FUNCTION_ALIGNMENT: i64 = 4096;

impl Program<'_> {
    /// Translating needs the linker, so it goes on here. Compiling, which takes longer, is shared.
    pub(super) fn compile_pending(&mut self) -> Result {
        let mut scratch = FunctionBuilderContext::new();
        while !self.pending.is_empty() {
            let (mut batch, mut size) = (Vec::new(), 0);
            while size < BATCH_SIZE
                && let Some((id, signature, body)) = self.pending.pop()
            {
                let mut function =
                    clif::Function::with_name_signature(Default::default(), signature);
                let locations = translate::body(self, body, &mut function, &mut scratch)?;
                size += function.dfg.num_insts();
                batch.push((function, (id, body, locations)));
            }
            let (functions, places): (Vec<_>, Vec<_>) = batch.into_iter().unzip();
            let optimizer = self.settings.optimizer.as_deref();
            let compiled = compile::all(self.ir, self.linker.code().isa(), optimizer, functions);
            for (compiled, (id, body, locations)) in compiled.into_iter().zip(places) {
                let (function, code) =
                    compiled.map_err(|error| failure(self.ir, body.op(), error))?;
                self.install(id, body, &function, &code)?;
                self.linker
                    .compiled(self.ir, body.op(), id, &code, &locations);
            }
        }
        Ok(())
    }

    /// The alignment that a function asks for, if the program can tell whether it has it.
    fn code_alignment(&self, body: Body) -> Result<u64> {
        match body {
            Body::Function(function)
                if self.is_address_taken(function) || self.settings.is_object =>
            {
                match function.alignment(self.ir).unwrap_or(1) {
                    bytes @ ..=MAX_FUNCTION_ALIGNMENT => Ok(bytes as u64),
                    bytes => {
                        let what = format_args!("an alignment of {bytes} bytes");
                        Err(attributes::refuse(self.ir, *function, what))
                    }
                }
            }
            _ => Ok(1),
        }
    }

    /// Puts the code of a function in memory.
    fn install(
        &mut self,
        id: FuncId,
        body: Body,
        function: &clif::Function,
        code: &CompiledCode,
    ) -> Result {
        let relocation = |entry| ModuleReloc::from_mach_reloc(entry, function, id);
        let relocations: Vec<_> = code.buffer.relocs().iter().map(relocation).collect();
        let alignment = self.code_alignment(body)?.max(code.buffer.alignment.into());
        let defined = self.linker.code().define_function_bytes(
            id,
            alignment,
            code.code_buffer(),
            &relocations,
        );
        defined.map_err(|error| failure(self.ir, body.op(), format_args!("{error:?}")))
    }
}
