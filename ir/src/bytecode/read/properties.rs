//! An op's properties and attributes, decoded as its declaration says.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::OpName;
use super::cursor::{Cursor, Read, refusal};
use super::entries::Entries;
use crate::bytecode::format::property_layout;
use crate::decl::{Encoding, OpDecl, Presence};
use crate::text::ops::store_generic_attributes;
use crate::{Attr, Int, Missing, MissingKind, OpFlag, OpKind, OpState, Type};

/// What an op says of its attributes: the numbers of its name, of its dictionary and of its properties.
pub(super) type Key = (u32, Option<u32>, Option<u32>);

/// The slots of an op's properties, and the dictionary of its other attributes.
pub(super) struct Decoded {
    pub(super) slots: SmallVec<[Option<Attr>; 4]>,
    pub(super) dictionary: Attr,
    /// What they add to [`Entries::expanded`].
    expanded: u64,
}

pub(super) struct Properties<'a> {
    table: Vec<Cursor<'a>>,
    version: u64,
    layouts: FxHashMap<OpKind, Vec<(usize, Encoding)>>,
    decoded: FxHashMap<Key, Decoded>,
}

impl<'a> Properties<'a> {
    pub(super) fn new(mut section: Cursor<'a>, version: u64) -> Read<Self> {
        let table = if section.is_empty() {
            Vec::new()
        } else {
            section.list(Cursor::sized_part)?
        };
        section.finish("the properties")?;
        Ok(Self {
            table,
            version,
            layouts: Default::default(),
            decoded: Default::default(),
        })
    }

    /// Most ops share their attributes with others, so each combination is decoded once.
    #[inline]
    pub(super) fn get(
        &mut self,
        entries: &mut Entries,
        at: &Cursor,
        name: OpName,
        key: Key,
    ) -> Read<&Decoded> {
        use std::collections::hash_map::Entry;
        Ok(match self.decoded.entry(key) {
            Entry::Occupied(known) => {
                entries.expand(known.get().expanded)?;
                known.into_mut()
            }
            Entry::Vacant(vacant) => {
                let encoded = key
                    .2
                    .map(|index| at.index(index.into(), self.table.len(), "set of properties"));
                let encoded = encoded.transpose()?.map(|index| self.table[index]);
                let layout = self.layouts.entry(name.kind);
                let layout =
                    layout.or_insert_with(|| property_layout(name.kind.decl(), self.version));
                vacant.insert(decode(entries, at, name, key.1, encoded, layout)?)
            }
        })
    }
}

fn decode(
    entries: &mut Entries,
    at: &Cursor,
    OpName {
        kind,
        was_registered,
    }: OpName,
    dictionary: Option<u32>,
    encoded: Option<Cursor>,
    layout: &[(usize, Encoding)],
) -> Read<Decoded> {
    let (context, expanded) = (entries.context, entries.expanded);
    let dictionary = dictionary.map_or(Ok(Attr::EMPTY_DICTIONARY), |index| {
        entries.attr_at(at, index.into())
    })?;
    let attributes = dictionary.as_dictionary(context);
    let attributes = attributes.ok_or_else(|| at.damage("expected a dictionary"))?;
    let (mut state, mut generic) = (OpState::new(kind, crate::Location::UNKNOWN), None);
    if let Some(mut data) = encoded {
        let name = kind.name();
        if !was_registered {
            generic = Some(entries.attr(&mut data)?);
        } else if kind.has(OpFlag::Unregistered) {
            return Err(refusal(format_args!(
                "the properties of '{name}' cannot be read without its declaration; load its dialect, \
                 or ask for the file as generic text"
            )).with_missing(Missing::new(MissingKind::Dialect, kind.dialect())));
        } else {
            for &(index, encoding) in layout {
                state.properties[index] =
                    property(entries, &mut data, kind.decl(), index, encoding).map_err(
                        |error| error.with_prefix(format_args!("in the properties of '{name}', ")),
                    )?;
            }
        }
        data.finish(&format!("the properties of '{name}'"))?;
    }
    // Older versions, and writers that did not know the op, have properties among the attributes.
    store_generic_attributes(context, &mut state, generic, attributes.to_vec())?;
    Ok(Decoded {
        dictionary: if state.attributes.len() == attributes.len() {
            dictionary
        } else {
            Attr::dictionary(context, state.attributes)
        },
        slots: state.properties,
        expanded: entries.expanded - expanded,
    })
}

fn property(
    entries: &mut Entries,
    at: &mut Cursor,
    decl: &OpDecl,
    index: usize,
    encoding: Encoding,
) -> Read<Option<Attr>> {
    match encoding {
        Encoding::Attribute => {
            let is_optional = !matches!(decl.properties[index].presence, Presence::Required);
            let (number, is_there) = at.flagged_if(is_optional, true)?;
            is_there.then(|| entries.attr_at(at, number)).transpose()
        }
        Encoding::SegmentSizes => {
            let is_of_operands = decl.operand_segments == Some(index as u8);
            let groups = if is_of_operands {
                decl.operands
            } else {
                decl.results
            };
            Ok(Some(Attr::i32_array(
                entries.context,
                &segment_sizes(at, groups.len())?,
            )))
        }
        _ => in_place(entries, at, encoding),
    }
}

fn in_place(entries: &mut Entries, at: &mut Cursor, encoding: Encoding) -> Read<Option<Attr>> {
    let context = entries.context;
    Ok(Some(match encoding {
        Encoding::Flag => return Ok((at.byte()? != 0).then_some(Attr::UNIT)),
        Encoding::Optional(_) if at.byte()? == 0 => return Ok(None),
        Encoding::Optional(inner) => return in_place(entries, at, *inner),
        Encoding::Bool => Attr::boolean(context, at.byte()? != 0),
        Encoding::Integer(bits) => {
            let ty = Type::integer(context, bits.into());
            Attr::of_int(context, ty, Int::from_u64(bits.into(), at.number()?))
        }
        Encoding::String => Attr::string(context, entries.strings.next(at)?),
        Encoding::Array(element) => {
            let elements: Option<Vec<Attr>> = at.list(|at| in_place(entries, at, *element))?;
            let absent = || refusal("an element of an array is absent");
            Attr::array(context, &elements.ok_or_else(absent)?)
        }
        Encoding::DenseArray(bits) => {
            let mut bytes = Vec::new();
            for _ in 0..at.count()? {
                Int::from_u64(bits.into(), at.number()?).write_le_bytes(&mut bytes);
            }
            Attr::dense_array(context, Type::integer(context, bits.into()), &bytes)
        }
        Encoding::Attribute | Encoding::SegmentSizes | Encoding::Code => {
            return Err(refusal("only C++ knows an encoding"));
        }
    }))
}

/// Either the first sizes in a row, or each that is not zero with its position in its low bits.
fn segment_sizes(at: &mut Cursor, groups: usize) -> Read<SmallVec<[i32; 8]>> {
    let mut sizes = SmallVec::from_elem(0, groups);
    let (count, is_sparse) = at.flagged()?;
    let position_bits = if is_sparse && count > 0 {
        at.number()?.min(63)
    } else {
        0
    };
    for next in 0..at.room_for(count)? {
        let number = at.number()?;
        let position = if is_sparse {
            number & ((1 << position_bits) - 1)
        } else {
            next as u64
        };
        sizes[at.index(position, groups, "group")?] = (number >> position_bits) as i32;
    }
    Ok(sizes)
}
