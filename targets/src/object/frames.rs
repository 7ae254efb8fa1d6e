//! The tables by which debuggers and profilers walk the stack.
//!
//! Those that `cranelift-object` writes hold absolute addresses, which make the loader of a
//! position-independent executable write to read-only pages. These are relative.

use std::error::Error;

use cranelift_codegen::CompiledCode;
use cranelift_codegen::isa::TargetIsa;
use cranelift_codegen::isa::unwind::{UnwindInfo, systemv};
use cranelift_module::FuncId;
use cranelift_object::ObjectProduct;
use cranelift_object::object::write::Relocation;
use cranelift_object::object::{RelocationEncoding, RelocationFlags, RelocationKind, SectionKind};
use gimli::write::{
    Address, CommonInformationEntry, EhFrame, EndianVec, FrameTable, RelocationTarget,
};

use super::lines::{Section, position};

#[derive(Default)]
pub(super) struct Frames(Vec<(FuncId, systemv::UnwindInfo)>);

impl Frames {
    pub(super) fn add(&mut self, id: FuncId, code: &CompiledCode, isa: &dyn TargetIsa) {
        if let Ok(Some(UnwindInfo::SystemV(info))) = code.create_unwind_info(isa) {
            self.0.push((id, info));
        }
    }

    /// Adds the section to an ELF file. `common` is what holds at the start of each function.
    pub(super) fn write(
        self,
        common: Option<CommonInformationEntry>,
        product: &mut ObjectProduct,
    ) -> Result<(), Box<dyn Error>> {
        let Some(mut common) = common else {
            return Ok(());
        };
        common.fde_address_encoding = gimli::DW_EH_PE_pcrel | gimli::DW_EH_PE_sdata4;
        let mut table = FrameTable::default();
        let common = table.add_cie(common);
        for (symbol, (_, info)) in self.0.iter().enumerate() {
            table.add_fde(common, info.to_fde(Address::Symbol { symbol, addend: 0 }));
        }
        let mut written = EhFrame(Section(EndianVec::new(gimli::LittleEndian), Vec::new()));
        table.write_eh_frame(&mut written)?;
        let Section(bytes, relocations) = written.0;
        let section =
            (product.object).add_section(Vec::new(), ".eh_frame".into(), SectionKind::ReadOnlyData);
        product
            .object
            .append_section_data(section, bytes.slice(), 8);
        for relocation in relocations {
            let RelocationTarget::Symbol(index) = relocation.target else {
                unreachable!("the table refers only to functions");
            };
            let (symbol, start) = position(product, self.0[index].0);
            let relocation = Relocation {
                offset: relocation.offset as u64,
                symbol,
                addend: start + relocation.addend,
                flags: RelocationFlags::Generic {
                    kind: RelocationKind::Relative,
                    encoding: RelocationEncoding::Generic,
                    size: 32,
                },
            };
            product.object.add_relocation(section, relocation)?;
        }
        Ok(())
    }
}
