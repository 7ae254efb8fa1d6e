//! Gives each function and global an address when it is first used.

use cranelift_module::FuncId;
use toy_ir::{Attr, Diagnostic, Ir, Op, Result, Value, Visibility};
use toy_opdefs::llvm::{self, ConstantOp, FuncOp, GlobalOp, Linkage, PoisonOp, UndefOp, ZeroOp};

use super::{Body, Program};
use crate::native::abi::Passing;
use crate::native::translate::{self, Leaf};
use crate::native::{Contents, Global, Import, attributes, constant};

impl Program<'_> {
    /// The function or global that `user` names.
    pub(in crate::native) fn symbol(&self, user: Op, reference: Option<Attr>) -> Result<Op> {
        let symbol = reference.and_then(|name| self.module.resolve_symbol(self.ir, name));
        symbol.ok_or_else(|| user.error(self.ir, "refers to a symbol outside the module"))
    }

    /// The address of a function or global, which thereby becomes part of the program.
    pub(crate) fn address(&mut self, user: Op, symbol: Op) -> Result<Leaf> {
        let ir = self.ir;
        if let Some(&address) = self.addresses.get(&symbol) {
            return Ok(address);
        }
        let address = if let Some(global) = symbol.cast::<GlobalOp>(ir) {
            self.global(user, global)?
        } else if let Some(function) = symbol.cast::<FuncOp>(ir) {
            if function.is_external(ir) {
                attributes::check_function(ir, function)?;
                self.external(user, symbol, function.linkage(ir))?
            } else {
                Leaf::Function(self.define(function)?)
            }
        } else {
            return Err(translate::unsupported(ir, symbol));
        };
        self.addresses.insert(symbol, address);
        Ok(address)
    }

    fn define(&mut self, function: FuncOp) -> Result<FuncId> {
        attributes::check_function(self.ir, function)?;
        let (_, placement) = &*self.entrance(function)?;
        let is_exported = self.exported.contains(&*function);
        let id = (self.linker).declare(self.ir, function, is_exported, &placement.signature)?;
        self.pending
            .push((id, placement.signature.clone(), Body::Function(function)));
        Ok(id)
    }

    fn external(&mut self, user: Op, symbol: Op, linkage: Linkage) -> Result<Leaf> {
        let ir = self.ir;
        let name = symbol_name(ir, symbol);
        let address = match self.linker.import(ir, symbol)? {
            Some(Import::Address(address)) => Some(address),
            Some(Import::Host(host)) => {
                let function = symbol.cast(ir).expect("the linker has checked its type");
                let (prototype, placement) = &*self.entrance(function)?;
                if prototype
                    .parameters
                    .iter()
                    .any(|it| matches!(it.passing, Passing::ByValue { .. }))
                {
                    return Err(symbol.error(ir, "cannot pass an 'llvm.byval' argument to Rust"));
                }
                let id = self.schedule(&placement.signature, Body::ToRust(function, host))?;
                Some(Leaf::Function(id))
            }
            None => None,
        };
        address
            .or((linkage == Linkage::ExternWeak).then_some(Leaf::address(0)))
            .ok_or_else(|| {
                let message =
                    format!("symbol '{name}' is not defined in the module or in any library");
                Diagnostic::error(user.location(ir), message)
                    .with_note(symbol.location(ir), "it is declared here")
            })
    }

    fn global(&mut self, user: Op, global: GlobalOp) -> Result<Leaf> {
        let ir = self.ir;
        let terminator = global
            .initializer(ir)
            .entry(ir)
            .and_then(|block| block.last_op(ir));
        let returned = terminator.and_then(|op| op.operands(ir).first().copied());
        attributes::check_global(ir, global)?;
        let linkage = global.linkage(ir);
        let is_elsewhere = match linkage {
            Linkage::External | Linkage::ExternWeak => {
                global.value(ir).is_none() && returned.is_none()
            }
            // Its value is only a copy of what the real one starts with.
            Linkage::AvailableExternally => self.linker.import(ir, *global)?.is_some(),
            _ => false,
        };
        if is_elsewhere && global.thread_local(ir) && !self.settings.is_object {
            let what = "the address of a library's 'thread_local' global";
            return Err(attributes::refuse(ir, user, what));
        } else if is_elsewhere {
            return self.external(user, *global, linkage);
        }
        let layout = self.layout(*global, global.global_type(ir))?;
        let constant = returned.and_then(|value| value.defined_by::<ConstantOp>(ir));
        let value = global.value(ir).or(constant.map(|op| op.value(ir)));
        let write = value.map(|attr| {
            let layout = &layout;
            move |memory: &mut [u8]| {
                llvm::check_constant(ir, attr, global.global_type(ir))
                    .map_err(|fault| global.error(ir, fault))?;
                constant::write(ir, attr, layout, memory)
                    .ok_or_else(|| translate::unsupported_value(ir, *global))
            }
        });
        let stated = global.alignment(ir).map_or(1, |bytes| bytes as u64);
        let definition = Global {
            op: global,
            is_exported: self.exported.contains(&*global),
            size: layout.size,
            alignment: layout.alignment.max(stated),
            contents: match &write {
                Some(write) => Contents::Constant(write),
                None if returned.is_some_and(|value| !is_blank(ir, value)) => Contents::Computed,
                None => Contents::Zeros,
            },
        };
        let storage = self.linker.allocate(ir, &definition)?;
        if matches!(definition.contents, Contents::Computed) {
            let signature = self.linker.code().make_signature();
            let id = self.schedule(&signature, Body::Initializer(global, storage.first_value))?;
            self.initializers.push(id);
        }
        Ok(storage.address)
    }
}

/// The functions and globals that a module defines for others to use.
pub(crate) fn exports(ir: &Ir, module: Op) -> Result<Vec<Op>> {
    let mut exports = Vec::new();
    for op in module.regions(ir).iter().flat_map(|region| region.ops(ir)) {
        let (linkage, is_defined) = if let Some(function) = op.cast::<FuncOp>(ir) {
            (function.linkage(ir), !function.is_external(ir))
        } else if let Some(global) = op.cast::<GlobalOp>(ir) {
            let linkage = global.linkage(ir);
            let has_value =
                global.value(ir).is_some() || global.initializer(ir).entry(ir).is_some();
            (
                linkage,
                has_value || !matches!(linkage, Linkage::External | Linkage::ExternWeak),
            )
        } else {
            return Err(translate::unsupported(ir, op));
        };
        let is_local = matches!(
            linkage,
            Linkage::Internal | Linkage::Private | Linkage::AvailableExternally
        );
        if is_defined && !is_local && op.visibility(ir) != Visibility::Private {
            exports.push(op);
        }
    }
    Ok(exports)
}

pub(crate) fn symbol_name(ir: &Ir, symbol: Op) -> &str {
    let name = symbol.symbol_name(ir).and_then(|name| name.as_str(ir));
    name.unwrap_or_default()
}

/// Whether zeros will do for all of `value`.
fn is_blank(ir: &Ir, value: Value) -> bool {
    let is_filler = |op: Op| op.is::<ZeroOp>(ir) || op.is::<UndefOp>(ir) || op.is::<PoisonOp>(ir);
    value.defining_op(ir).is_some_and(is_filler)
}
