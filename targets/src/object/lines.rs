//! The DWARF that tells a debugger each function's name, and the source line of each instruction.

use std::error::Error;

use cranelift_codegen::CompiledCode;
use cranelift_module::FuncId;
use cranelift_object::ObjectProduct;
use cranelift_object::object::{
    self, RelocationEncoding, RelocationFlags, RelocationKind, SectionKind,
};
use gimli::write::{
    Address, AttributeValue, DwarfUnit, EndianVec, LineProgram, LineString, Range, RangeList,
    RelocateWriter, Relocation, RelocationTarget, Sections,
};
use gimli::{Encoding, Format, LittleEndian};
use rustc_hash::FxHashMap;
use toy_ir::{Attr, Ir, Location, Op};

use crate::native::symbol_name;

const ENCODING: Encoding = Encoding {
    address_size: 8,
    format: Format::Dwarf32,
    version: 4,
};

#[derive(Default)]
pub(super) struct Lines {
    files: Vec<Vec<u8>>,
    file_indices: FxHashMap<Attr, usize>,
    functions: Vec<Function>,
}

struct Function {
    id: FuncId,
    name: String,
    size: u64,
    rows: Vec<Row>,
}

/// The position of the code from `offset` on.
struct Row {
    offset: u32,
    file: usize,
    line: u32,
    column: u32,
}

/// The bytes of a section, and the addresses in them that the linker fills in.
#[derive(Clone)]
pub(super) struct Section(
    pub(super) EndianVec<LittleEndian>,
    pub(super) Vec<Relocation>,
);

impl Lines {
    /// Adds the code that was made for `op`, if its ops have locations.
    pub(super) fn add(
        &mut self,
        ir: &Ir,
        op: Op,
        id: FuncId,
        code: &CompiledCode,
        locations: &[Location],
    ) {
        if locations.is_empty() {
            return;
        }
        let ranges = code.buffer.get_srclocs_sorted().iter();
        let starts = ranges
            .filter_map(|range| Some((range.start, *locations.get(range.loc.bits() as usize)?)));
        let row = |(offset, location): (u32, Location)| {
            let (file, line, column) = location.file_position(ir)?;
            let name = file
                .as_bytes(ir)
                .filter(|name| !name.is_empty() && !name.contains(&0))?;
            let file = *self.file_indices.entry(file).or_insert_with(|| {
                self.files.push(name.to_vec());
                self.files.len() - 1
            });
            Some(Row {
                offset,
                file,
                line,
                column,
            })
        };
        let rows = [(0, op.location(ir))]
            .into_iter()
            .chain(starts)
            .filter_map(row)
            .collect();
        let (name, size) = (
            symbol_name(ir, op).to_owned(),
            code.buffer.total_size().into(),
        );
        self.functions.push(Function {
            id,
            name,
            size,
            rows,
        });
    }

    /// Adds the sections to an ELF file.
    pub(super) fn write(self, product: &mut ObjectProduct) -> Result<(), Box<dyn Error>> {
        if self.files.is_empty() {
            return Ok(());
        }
        let mut sections = Sections::new(Section(EndianVec::new(LittleEndian), Vec::new()));
        self.unit().write(&mut sections)?;
        let mut ids = FxHashMap::default();
        sections.for_each(|kind, Section(bytes, _)| {
            if !bytes.slice().is_empty() {
                let id = (product.object).add_section(
                    Vec::new(),
                    kind.name().into(),
                    SectionKind::Debug,
                );
                product.object.append_section_data(id, bytes.slice(), 1);
                ids.insert(kind, id);
            }
            Ok::<_, object::write::Error>(())
        })?;
        Ok(sections.for_each(|kind, Section(_, relocations)| {
            relocations.iter().try_for_each(|relocation| {
                let (symbol, start) = match relocation.target {
                    RelocationTarget::Symbol(index) => position(product, self.functions[index].id),
                    RelocationTarget::Section(kind) => {
                        (product.object.section_symbol(ids[&kind]), 0)
                    }
                };
                let flags = RelocationFlags::Generic {
                    kind: RelocationKind::Absolute,
                    encoding: RelocationEncoding::Generic,
                    size: 8 * relocation.size,
                };
                let (offset, addend) = (relocation.offset as u64, start + relocation.addend);
                (product.object).add_relocation(
                    ids[&kind],
                    object::write::Relocation {
                        offset,
                        symbol,
                        addend,
                        flags,
                    },
                )
            })
        })?)
    }

    fn unit(&self) -> DwarfUnit {
        // A debugger looks for files with relative names here.
        let folder = std::env::current_dir().unwrap_or_else(|_| ".".into());
        let folder = folder.into_os_string().into_encoded_bytes();
        let text = |bytes: &Vec<u8>| LineString::String(bytes.clone());
        let mut program = LineProgram::new(
            ENCODING,
            Default::default(),
            text(&folder),
            None,
            text(&self.files[0]),
            None,
        );
        let files = self
            .files
            .iter()
            .map(|name| program.add_file(text(name), program.default_directory(), None));
        let files: Vec<_> = files.collect();
        let (mut dwarf, mut ranges) = (DwarfUnit::new(ENCODING), Vec::new());
        let (root, unit) = (dwarf.unit.root(), &mut dwarf.unit);
        for (symbol, function) in self.functions.iter().enumerate() {
            let begin = Address::Symbol { symbol, addend: 0 };
            program.begin_sequence(Some(begin));
            for (index, row) in function.rows.iter().enumerate() {
                let next = program.row();
                (next.address_offset, next.file) = (row.offset.into(), files[row.file]);
                (next.line, next.column) = (row.line.into(), row.column.into());
                next.prologue_end = index == 1;
                program.generate_row();
            }
            program.end_sequence(function.size);
            ranges.push(Range::StartLength {
                begin,
                length: function.size,
            });
            let entry = unit.add(root, gimli::DW_TAG_subprogram);
            let entry = unit.get_mut(entry);
            entry.set(
                gimli::DW_AT_name,
                AttributeValue::String(function.name.clone().into()),
            );
            entry.set(gimli::DW_AT_low_pc, AttributeValue::Address(begin));
            entry.set(gimli::DW_AT_high_pc, AttributeValue::Udata(function.size));
        }
        unit.line_program = program;
        let ranges = unit.ranges.add(RangeList(ranges));
        let root = unit.get_mut(root);
        root.set(
            gimli::DW_AT_name,
            AttributeValue::String(self.files[0].clone()),
        );
        root.set(gimli::DW_AT_comp_dir, AttributeValue::String(folder));
        root.set(
            gimli::DW_AT_low_pc,
            AttributeValue::Address(Address::Constant(0)),
        );
        root.set(gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
        dwarf
    }
}

/// A function's section, and its offset there. Its own symbol may come to mean another definition.
pub(super) fn position(product: &mut ObjectProduct, id: FuncId) -> (object::write::SymbolId, i64) {
    let symbol = product.function_symbol(id);
    let position = product.object.symbol_section_and_offset(symbol);
    let (section, offset) = position.expect("the function is defined");
    (section, offset as i64)
}

impl RelocateWriter for Section {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.0
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.0
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.1.push(relocation);
    }
}
