//! The tables of attributes and types. Encoding an entry adds its parts to them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::buffer::Buffer;
use super::{BUILTIN, Tables};
use crate::affine::AffineMap;
use crate::bytecode::format::{FLOATS, MAX_ENTRY_DEPTH, attr, ty};
use crate::text::{PrintOptions, Printer};
use crate::{Attr, AttrKind, Child, Context, Location, LocationKind, Signedness, Type, TypeKind};

/// The entries in a row, and their sizes.
pub(super) fn encode<'a>(
    context: &'a Context,
    tables: &mut Tables<'a>,
) -> Result<(Buffer<'a>, Buffer<'a>), String> {
    let mut encoder = Encoder {
        context,
        tables,
        out: Buffer::default(),
        distinct: FxHashMap::default(),
    };
    let (mut attrs, mut types) = (Encoded::default(), Encoded::default());
    loop {
        while let Some(&attr) = encoder.tables.attrs.get_index(attrs.count) {
            encoder.add(attr, &mut attrs)?;
        }
        let Some(&ty) = encoder.tables.types.get_index(types.count) else {
            break;
        };
        encoder.add(ty.into(), &mut types)?;
    }
    let (mut data, mut sizes) = (Buffer::default(), Buffer::default());
    sizes.count(attrs.count);
    sizes.count(types.count);
    for table in [attrs, types].into_iter().filter(|table| table.count > 0) {
        sizes.count(BUILTIN);
        sizes.count(table.count);
        sizes.append(table.sizes);
        data.append(table.data);
    }
    Ok((data, sizes))
}

/// The entries of one table that have been encoded.
#[derive(Default)]
struct Encoded<'a> {
    count: usize,
    data: Buffer<'a>,
    sizes: Buffer<'a>,
}

struct Encoder<'a, 't> {
    context: &'a Context,
    tables: &'t mut Tables<'a>,
    out: Buffer<'a>,
    /// The entry that defines each distinct attribute.
    distinct: FxHashMap<Attr, Child>,
}

impl<'a> Encoder<'a, '_> {
    fn add(&mut self, entry: Child, table: &mut Encoded<'a>) -> Result<(), String> {
        if entry.nesting(self.context).depth as usize > MAX_ENTRY_DEPTH {
            return Err(format!(
                "an attribute or a type nests deeper than the limit of {MAX_ENTRY_DEPTH} levels"
            ));
        }
        std::mem::swap(&mut self.out, &mut table.data);
        let start = self.out.len();
        let is_binary = match entry {
            Child::Attr(attr) => self.attr(attr)?,
            Child::Type(ty) => self.ty(ty),
            Child::Location(location) => self.location(location),
        };
        if !is_binary {
            self.text(entry)?;
        }
        table.sizes.flagged(self.out.len() - start, is_binary);
        table.count += 1;
        std::mem::swap(&mut self.out, &mut table.data);
        Ok(())
    }

    fn text(&mut self, entry: Child) -> Result<(), String> {
        let (context, options, start) =
            (self.context, PrintOptions::default(), self.out.tail.len());
        Printer::new(context, &mut self.out.tail, &options).child(entry);
        if self.out.tail[start..].contains(&0) {
            return Err("the text of an attribute or a type has a zero byte".into());
        }
        self.out.byte(0);

        // The text only names the resources in it, and numbers its distinct attributes from zero.
        let (mut pending, mut seen) = (vec![entry], FxHashSet::default());
        while let Some(part) = pending.pop() {
            if !part.nesting(context).has_nameable || !seen.insert(part) {
                continue;
            }
            if let Child::Attr(attr) = part {
                match attr.kind(context) {
                    AttrKind::DenseResource { resource, .. } => {
                        _ = self.tables.resources.insert(resource)
                    }
                    AttrKind::Distinct { .. } => self.define_distinct(attr, entry)?,
                    _ => {}
                }
            }
            part.for_each_child(context, &mut |inner| pending.push(inner));
        }
        Ok(())
    }

    fn define_distinct(&mut self, attr: Attr, entry: Child) -> Result<(), String> {
        if *self.distinct.entry(attr).or_insert(entry) != entry {
            return Err(format!(
                "bytecode cannot keep the identity of '{}', which is in a dialect's attribute or type and also elsewhere",
                attr.display(self.context)
            ));
        }
        Ok(())
    }

    /// The code of an entry, and the numbers of its first parts.
    fn start<const N: usize>(&mut self, code: u64, parts: [Child; N]) {
        self.out.number(code);
        parts.into_iter().for_each(|part| self.refer(part));
    }

    fn refer(&mut self, part: impl Into<Child>) {
        let number = match part.into() {
            Child::Type(ty) => self.tables.ty(ty),
            part => self.tables.attr(part),
        };
        self.out.count(number);
    }

    fn refer_to_all<T: Into<Child> + Copy>(&mut self, parts: &[T]) {
        self.out.count(parts.len());
        parts.iter().for_each(|&part| self.refer(part));
    }

    fn string(&mut self, string: &'a [u8]) {
        self.out.count(self.tables.string(string));
    }

    /// Writes the attribute if it has a binary form, and says whether it has.
    fn attr(&mut self, attr: Attr) -> Result<bool, String> {
        let context = self.context;
        match attr.kind(context) {
            AttrKind::Unit => self.start(attr::UNIT, []),
            AttrKind::Type(ty) => self.start(attr::TYPE, [(*ty).into()]),
            AttrKind::Integer { value, ty } => {
                self.start(attr::INTEGER, [(*ty).into()]);
                self.out.int(value);
            }
            AttrKind::Float { value, ty } => {
                self.start(attr::FLOAT, [(*ty).into()]);
                self.out.int(&value.to_int_bits());
            }
            AttrKind::String { bytes, ty } => {
                self.start(ty.map_or(attr::STRING, |_| attr::TYPED_STRING), []);
                self.string(bytes);
                ty.iter().for_each(|&ty| self.refer(ty));
            }
            AttrKind::Array(elements) => {
                self.start(attr::ARRAY, []);
                self.refer_to_all(elements);
            }
            AttrKind::Dictionary(entries) => {
                self.start(attr::DICTIONARY, []);
                self.out.count(entries.len());
                entries
                    .iter()
                    .flat_map(|entry| [entry.name, entry.value])
                    .for_each(|part| self.refer(part));
            }
            AttrKind::SymbolRef(names) => match names[..] {
                [] => return Ok(false),
                [name] => self.start(attr::FLAT_SYMBOL_REF, [name.into()]),
                [root, ref nested @ ..] => {
                    self.start(attr::SYMBOL_REF, [root.into()]);
                    self.refer_to_all(&Vec::from_iter(
                        nested.iter().map(|&name| Attr::symbol_ref(context, name)),
                    ));
                }
            },
            AttrKind::Dense(dense) => {
                self.start(attr::DENSE, [dense.ty().into()]);
                self.out.sized(dense.packed());
            }
            AttrKind::DenseStrings { ty, strings } => {
                self.start(attr::DENSE_STRINGS, [(*ty).into()]);
                self.out.number((strings.len() == 1).into());
                strings.iter().for_each(|string| self.string(string));
            }
            AttrKind::DenseArray(array) => {
                self.start(attr::DENSE_ARRAY, [array.element_type().into()]);
                let mut bytes = Vec::new();
                self.out.count(array.ints(context).len());
                array
                    .ints(context)
                    .for_each(|element| element.write_le_bytes(&mut bytes));
                self.out.sized(bytes);
            }
            AttrKind::DenseResource { ty, resource } => {
                self.start(attr::DENSE_RESOURCE, [(*ty).into()]);
                self.out
                    .count(self.tables.resources.insert_full(resource).0);
            }
            &AttrKind::Sparse {
                ty,
                indices,
                values,
            } => {
                self.start(attr::SPARSE, [ty.into(), indices.into(), values.into()]);
            }
            AttrKind::Distinct { referenced, .. } => {
                self.define_distinct(attr, attr.into())?;
                self.start(attr::DISTINCT, [(*referenced).into()]);
            }
            AttrKind::Location(location) => return Ok(self.location(*location)),
            AttrKind::AffineMap(_)
            | AttrKind::IntegerSet(_)
            | AttrKind::Strided { .. }
            | AttrKind::Dialect(_)
            | AttrKind::Opaque { .. } => return Ok(false),
        }
        Ok(true)
    }

    /// Every location has a binary form.
    fn location(&mut self, location: Location) -> bool {
        match location.kind(self.context) {
            LocationKind::Unknown => self.start(attr::UNKNOWN, []),
            LocationKind::File { file, line, column } => {
                self.start(attr::FILE_POSITION, [file.into()]);
                self.out.number(line.into());
                self.out.number(column.into());
            }
            LocationKind::Range {
                file,
                line,
                column,
                end_line,
                end_column,
            } => {
                self.start(attr::FILE_RANGE, [file.into()]);
                self.out.list(
                    [line, column, end_line, end_column]
                        .into_iter()
                        .map(|it| it as usize),
                );
            }
            LocationKind::Name { name, child } => {
                self.start(attr::NAME, [name.into(), child.into()])
            }
            LocationKind::CallSite { callee, caller } => {
                self.start(attr::CALL_SITE, [callee.into(), caller.into()])
            }
            LocationKind::Fused {
                locations,
                metadata,
            } => {
                self.start(
                    metadata.map_or(attr::FUSED, |_| attr::FUSED_WITH_METADATA),
                    [],
                );
                self.refer_to_all(&locations);
                metadata.iter().for_each(|&metadata| self.refer(metadata));
            }
        }
        true
    }

    /// Writes the type if it has a binary form, and says whether it has.
    fn ty(&mut self, ty: Type) -> bool {
        match ty.kind(self.context) {
            TypeKind::Integer { width, signedness } => {
                self.start(ty::INTEGER, []);
                let sign = match signedness {
                    Signedness::Signless => 0,
                    Signedness::Signed => 1,
                    Signedness::Unsigned => 2,
                };
                self.out.number(u64::from(*width) << 2 | sign);
            }
            TypeKind::Index => self.start(ty::INDEX, []),
            TypeKind::None => self.start(ty::NONE, []),
            TypeKind::Float(kind) => match FLOATS.iter().position(|other| other == kind) {
                Some(index) => self.start(ty::FIRST_FLOAT + index as u64, []),
                None => return false,
            },
            TypeKind::Complex(element) => self.start(ty::COMPLEX, [(*element).into()]),
            TypeKind::UnrankedTensor(element) => {
                self.start(ty::UNRANKED_TENSOR, [(*element).into()])
            }
            TypeKind::Tuple(elements) => {
                self.start(ty::TUPLE, []);
                self.refer_to_all(elements);
            }
            TypeKind::Function { inputs, results } => {
                self.start(ty::FUNCTION, []);
                self.refer_to_all(inputs);
                self.refer_to_all(results);
            }
            TypeKind::Vector {
                shape,
                scalable,
                element,
            } => {
                if scalable.contains(&true) {
                    self.start(ty::SCALABLE_VECTOR, []);
                    self.out
                        .sized(Vec::from_iter(scalable.iter().map(|&flag| u8::from(flag))));
                } else {
                    self.start(ty::VECTOR, []);
                }
                self.shape(shape, *element);
            }
            TypeKind::Tensor {
                shape,
                element,
                encoding,
            } => {
                self.start_either(ty::TENSOR, ty::ENCODED_TENSOR, *encoding);
                self.shape(shape, *element);
            }
            TypeKind::MemRef {
                shape,
                element,
                layout,
                space,
            } => {
                self.start_either(ty::MEMREF, ty::MEMREF_IN_SPACE, *space);
                self.shape(shape, *element);
                let identity =
                    || Attr::affine_map(self.context, AffineMap::identity(shape.len() as u32));
                self.refer(layout.unwrap_or_else(identity));
            }
            TypeKind::UnrankedMemRef { element, space } => {
                self.start_either(ty::UNRANKED_MEMREF, ty::UNRANKED_MEMREF_IN_SPACE, *space);
                self.refer(*element);
            }
            TypeKind::Dialect(_) | TypeKind::Opaque { .. } => return false,
        }
        true
    }

    /// The code `without`, or the code `with` and the attribute.
    fn start_either(&mut self, without: u64, with: u64, attr: Option<Attr>) {
        match attr {
            Some(attr) => self.start(with, [attr.into()]),
            None => self.start(without, []),
        }
    }

    fn shape(&mut self, shape: &[i64], element: Type) {
        self.out.count(shape.len());
        shape.iter().for_each(|&size| self.out.signed(size));
        self.refer(element);
    }
}
