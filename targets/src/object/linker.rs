//! Gives the functions and globals of an object file their symbols and sections.

use std::error::Error;

use cranelift_codegen::CompiledCode;
use cranelift_codegen::ir::Signature;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_module::{DataDescription, FuncId, FuncOrDataId, Linkage, Module, ModuleError};
use cranelift_object::{ObjectBuilder, ObjectModule};
use target_lexicon::BinaryFormat;
use toy_ir::{Diagnostic, Ir, Location, Op, Result};
use toy_opdefs::llvm::{self, FuncOp, GlobalOp, SymbolVisibility};

use super::frames::Frames;
use super::lines::Lines;
use crate::native::{Contents, Global, Import, Leaf, Linker, Storage, failure, symbol_name};

/// Code reaches data with offsets of 32 bits.
const MAX_GLOBAL_SIZE: u64 = 1 << 30;
/// The padding before a global is written to the file.
const MAX_GLOBAL_ALIGNMENT: u64 = 1 << 16;

/// How the names of our own support functions start. Each object file has these for itself.
const SUPPORT_PREFIX: &str = "__toy_";

pub(super) struct ObjectLinker {
    code: ObjectModule,
    /// Local symbols get their names last, so that one can share its name with a library's function.
    local_names: Vec<(FuncOrDataId, String)>,
    weak_imports: Vec<FuncOrDataId>,
    lines: Lines,
    frames: Frames,
}

impl ObjectLinker {
    pub(super) fn new(isa: OwnedTargetIsa) -> Result<Self, String> {
        let builder = ObjectBuilder::new(isa, "module", cranelift_module::default_libcall_names());
        let builder = builder.map_err(|error| error.to_string())?;
        Ok(Self {
            code: ObjectModule::new(builder),
            local_names: Vec::new(),
            weak_imports: Vec::new(),
            lines: Lines::default(),
            frames: Frames::default(),
        })
    }

    /// The functions that are called and not defined.
    pub(super) fn imported_functions(&self) -> Vec<String> {
        let functions = self.code.declarations().get_functions();
        let imported = functions.filter(|(_, function)| function.linkage == Linkage::Import);
        imported
            .filter_map(|(_, function)| function.name.clone())
            .collect()
    }

    /// The bytes of the file, in which `initializers` run before any constructor of C's.
    pub(super) fn finish(mut self, initializers: &[FuncId]) -> Result<Vec<u8>, Box<dyn Error>> {
        let is_elf = self.code.isa().triple().binary_format == BinaryFormat::Elf;
        if !initializers.is_empty() {
            let mut list = DataDescription::new();
            list.define(vec![0; 8 * initializers.len()].into());
            list.set_align(8);
            list.set_custom_section(if is_elf {
                ".init_array.00000"
            } else {
                "__DATA,__mod_init_func,mod_init_funcs"
            });
            for (index, &id) in (0..).zip(initializers) {
                let function = self.code.declare_func_in_data(id, &mut list);
                list.write_function_addr(8 * index, function);
            }
            let id = self.code.declare_anonymous_data(true, false)?;
            self.code.define_data(id, &list)?;
        }
        let common = self.code.isa().create_systemv_cie();
        let mut product = self.code.finish();
        let symbol = |product: &cranelift_object::ObjectProduct, id| match id {
            FuncOrDataId::Func(id) => product.function_symbol(id),
            FuncOrDataId::Data(id) => product.data_symbol(id),
        };
        for (id, name) in self.local_names {
            let symbol = symbol(&product, id);
            product.object.symbol_mut(symbol).name = name.into_bytes();
        }
        for id in self.weak_imports {
            let symbol = symbol(&product, id);
            product.object.symbol_mut(symbol).weak = true;
        }
        if is_elf {
            self.lines.write(&mut product)?;
            self.frames.write(common, &mut product)?;
        }
        Ok(product.emit()?)
    }

    /// Declares a function by name. Its first signature stays, since a call states its own.
    fn function(
        &mut self,
        name: &str,
        linkage: Linkage,
        signature: &Signature,
    ) -> Result<FuncId, Box<ModuleError>> {
        let signature = match self.code.get_name(name) {
            Some(FuncOrDataId::Func(id)) => {
                &self.code.declarations().get_function_decl(id).signature
            }
            _ => signature,
        };
        Ok(self
            .code
            .declare_function(name, linkage, &signature.clone())?)
    }
}

impl Linker for ObjectLinker {
    fn code(&mut self) -> &mut dyn Module {
        &mut self.code
    }

    fn declare(
        &mut self,
        ir: &Ir,
        function: FuncOp,
        is_exported: bool,
        signature: &Signature,
    ) -> Result<FuncId> {
        let name = checked_name(ir, *function)?;
        let declared = if !is_exported {
            let declared = self.code.declare_anonymous_function(signature);
            declared
                .inspect(|&id| {
                    self.local_names
                        .push((FuncOrDataId::Func(id), name.to_owned()))
                })
                .map_err(Box::new)
        } else if name.starts_with(SUPPORT_PREFIX) {
            self.function(name, Linkage::Local, signature)
        } else {
            let linkage = linkage(ir, *function, function.linkage(ir), function.visibility(ir))?;
            self.function(name, linkage, signature)
        };
        declared.map_err(|error| failure(ir, *function, error))
    }

    fn allocate(&mut self, ir: &Ir, global: &Global) -> Result<Storage> {
        let &Global {
            op,
            size,
            alignment,
            ..
        } = global;
        let (name, is_thread_local) = (checked_name(ir, *op)?, op.thread_local(ir));
        if size > MAX_GLOBAL_SIZE || alignment > MAX_GLOBAL_ALIGNMENT {
            return Err(refuse(
                ir,
                *op,
                "more than 1 GiB, or an alignment of more than 64 KiB",
            ));
        }
        let mut data = DataDescription::new();
        data.set_align(alignment);
        data.define_zeroinit(size.max(1) as usize);
        let mut is_writable = !op.constant(ir);
        match global.contents {
            Contents::Zeros => {}
            Contents::Constant(write) => {
                let mut bytes = vec![0; size as usize];
                write(&mut bytes)?;
                if bytes.iter().any(|&byte| byte != 0) {
                    data.init = cranelift_module::Init::Bytes {
                        contents: bytes.into(),
                    };
                }
            }
            Contents::Computed if is_thread_local => {
                return Err(refuse(
                    ir,
                    *op,
                    "both 'thread_local' and an initializer that computes",
                ));
            }
            Contents::Computed => is_writable = true,
        }
        let declared = if global.is_exported {
            let linkage = linkage(ir, *op, op.linkage(ir), op.visibility(ir))?;
            if linkage == Linkage::Preemptible && matches!(global.contents, Contents::Computed) {
                // It would overwrite the definition that took its place.
                return Err(refuse(
                    ir,
                    *op,
                    "both a weak linkage and an initializer that computes",
                ));
            }
            self.code
                .declare_data(name, linkage, is_writable, is_thread_local)
        } else {
            let declared = self
                .code
                .declare_anonymous_data(is_writable, is_thread_local);
            declared.inspect(|&id| {
                self.local_names
                    .push((FuncOrDataId::Data(id), name.to_owned()))
            })
        };
        let id = declared.map_err(|error| failure(ir, *op, error))?;
        (self.code.define_data(id, &data)).map_err(|error| failure(ir, *op, error))?;
        Ok(Storage {
            address: Leaf::Data(id),
            first_value: Leaf::Data(id),
        })
    }

    fn import(&mut self, ir: &Ir, symbol: Op) -> Result<Option<Import>> {
        let name = checked_name(ir, symbol)?;
        let (id, leaf, linkage) = if let Some(global) = symbol.cast::<GlobalOp>(ir) {
            let declared =
                self.code
                    .declare_data(name, Linkage::Import, true, global.thread_local(ir));
            let id = declared.map_err(|error| failure(ir, symbol, error))?;
            (
                FuncOrDataId::Data(id),
                Leaf::Data(id),
                Some(global.linkage(ir)),
            )
        } else {
            let Some(leaf @ Leaf::Function(id)) = self.library_function(name) else {
                return Ok(self.library_function(name).map(Import::Address));
            };
            (
                FuncOrDataId::Func(id),
                leaf,
                symbol.cast::<FuncOp>(ir).map(|op| op.linkage(ir)),
            )
        };
        if linkage == Some(llvm::Linkage::ExternWeak) {
            self.weak_imports.push(id);
        }
        Ok(Some(Import::Address(leaf)))
    }

    fn library_function(&mut self, name: &str) -> Option<Leaf> {
        if let Some(FuncOrDataId::Data(id)) = self.code.get_name(name) {
            return Some(Leaf::Data(id));
        }
        let declared = self.function(name, Linkage::Import, &self.code.make_signature());
        declared.ok().map(Leaf::Function)
    }

    fn compiled(
        &mut self,
        ir: &Ir,
        op: Op,
        id: FuncId,
        code: &CompiledCode,
        locations: &[Location],
    ) {
        self.frames.add(id, code, self.code.isa());
        self.lines.add(ir, op, id, code, locations);
    }
}

/// The error for an op that has `what`.
pub(super) fn refuse(ir: &Ir, op: Op, what: &str) -> Diagnostic {
    op.error(ir, format!("has {what}, which object files do not support"))
}

/// The name of a function or global that can be a symbol of the file.
fn checked_name(ir: &Ir, symbol: Op) -> Result<&str> {
    let name = symbol_name(ir, symbol);
    if name.is_empty() || name.contains('\0') {
        Err(refuse(
            ir,
            symbol,
            "a name that is empty, is not UTF-8 or holds a zero byte",
        ))
    } else if symbol.attribute(ir, "section").is_some() {
        Err(refuse(ir, symbol, "a 'section'"))
    } else {
        Ok(name)
    }
}

fn linkage(
    ir: &Ir,
    symbol: Op,
    linkage: llvm::Linkage,
    visibility: SymbolVisibility,
) -> Result<Linkage> {
    use llvm::Linkage::{Appending, Common, Linkonce, LinkonceOdr, Weak, WeakOdr};
    match linkage {
        Appending => Err(refuse(ir, symbol, "the linkage 'appending'")),
        Common | Linkonce | LinkonceOdr | Weak | WeakOdr => Ok(Linkage::Preemptible),
        _ if visibility == SymbolVisibility::Hidden => Ok(Linkage::Hidden),
        _ => Ok(Linkage::Export),
    }
}
