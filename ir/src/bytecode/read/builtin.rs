//! The binary forms of builtin attributes, locations and types.

use smallvec::{SmallVec, smallvec};

use super::cursor::{Cursor, Read};
use super::entries::Entries;
use crate::bytecode::format::{FLOATS, attr, ty};
use crate::{
    Attr, AttrKind, Child, DenseArray, DenseElements, Float, Location, LocationKind, NamedAttr,
    Signedness, Type, TypeKind,
};

impl Entries<'_> {
    pub(super) fn builtin_attr(&mut self, at: &mut Cursor) -> Read<Child> {
        let context = self.context;
        let kind = match at.number()? {
            attr::ARRAY => AttrKind::Array(at.list(|at| self.attr(at))?),
            attr::DICTIONARY => return self.dictionary(at).map(Child::Attr),
            code @ (attr::STRING | attr::TYPED_STRING) => AttrKind::String {
                bytes: SmallVec::from_slice(self.strings.next(at)?),
                ty: if code == attr::STRING {
                    None
                } else {
                    Some(self.ty(at)?)
                }
                .filter(|&ty| ty != Type::NONE),
            },
            attr::FLAT_SYMBOL_REF => AttrKind::SymbolRef(smallvec![self.name(at)?]),
            attr::SYMBOL_REF => {
                let mut names = smallvec![self.name(at)?];
                for _ in 0..at.count()? {
                    let Some(&[name]) = self.attr(at)?.as_symbol_ref(context) else {
                        return Err(at.damage("expected a flat symbol reference"));
                    };
                    SmallVec::push(&mut names, name);
                }
                AttrKind::SymbolRef(names)
            }
            attr::TYPE => AttrKind::Type(self.ty(at)?),
            attr::UNIT => AttrKind::Unit,
            attr::INTEGER => {
                let ty = self.ty(at)?;
                let width = ty.int_width(context);
                let value = at.int(width.ok_or_else(|| at.damage("expected an integer type"))?)?;
                AttrKind::Integer { value, ty }
            }
            attr::FLOAT => {
                let ty = self.ty(at)?;
                let kind = ty.as_float(context);
                let kind = kind.ok_or_else(|| at.damage("expected a float type"))?;
                let value = Float::from_int_bits(kind, &at.int(kind.width())?);
                AttrKind::Float { value, ty }
            }
            code @ attr::DENSE_RESOURCE..=attr::SPARSE => {
                let ty = self.ty(at)?;
                let elements = self.elements(at, code, ty)?.map(Child::Attr);
                return elements.ok_or_else(|| at.damage("the elements do not fit their type"));
            }
            attr::DISTINCT => return Ok(Attr::distinct(context, self.attr(at)?).into()),
            code => return self.builtin_location(at, code).map(Child::Location),
        };
        Ok(Attr::new(context, kind).into())
    }

    fn dictionary(&mut self, at: &mut Cursor) -> Read<Attr> {
        let entries: SmallVec<[NamedAttr; 4]> = at.list(|at| {
            let (name, value) = (self.name(at)?, self.attr(at)?);
            Ok(NamedAttr { name, value })
        })?;
        let context = self.context;
        let dictionary = Attr::dictionary(context, entries.iter().copied());
        let is_nameless = |entry: &NamedAttr| entry.name.as_bytes(context) == Some(&[]);
        if dictionary.as_dictionary(context).map(<[_]>::len) != Some(entries.len())
            || entries.iter().any(is_nameless)
        {
            return Err(at.damage("a name in a dictionary is empty or repeated"));
        }
        Ok(dictionary)
    }

    /// The elements after their type `ty`, if they fit it.
    fn elements(&mut self, at: &mut Cursor, code: u64, ty: Type) -> Read<Option<Attr>> {
        let context = self.context;
        Ok(match code {
            attr::DENSE_RESOURCE => {
                let resource = at.one_of(&self.resources, "resource")?.clone();
                ty.is_shaped(context)
                    .then(|| Attr::dense_resource(context, ty, resource))
            }
            attr::DENSE_ARRAY => {
                let (count, data) = (at.number()?, at.sized_part()?.rest());
                let size = DenseArray::element_size(context, ty);
                let fits = size.and_then(|size| count.checked_mul(size as u64))
                    == Some(data.len() as u64)
                    && (ty.int_width(context) != Some(1) || data.iter().all(|&byte| byte <= 1));
                fits.then(|| Attr::dense_array(context, ty, data))
            }
            attr::DENSE => Attr::dense_from_packed(context, ty, at.sized_part()?.rest().to_vec()),
            attr::DENSE_STRINGS => {
                let count = match at.number()? {
                    0 => ty.element_count(context).map_or(0, |count| count as u64),
                    _ => 1,
                };
                let strings =
                    (0..at.room_for(count)?).map(|_| self.strings.next(at).map(Box::from));
                let strings = strings.collect::<Read<_>>()?;
                let is_text = |element| DenseElements::element_size(context, element).is_none();
                Attr::dense_strings(context, ty, strings)
                    .filter(|_| ty.element_type(context).is_some_and(is_text))
            }
            _ => Attr::sparse(context, ty, self.attr(at)?, self.attr(at)?).ok(),
        })
    }

    fn builtin_location(&mut self, at: &mut Cursor, code: u64) -> Read<Location> {
        let kind = match code {
            attr::FILE_POSITION => {
                return Ok(Location::file(self.name(at)?, at.small()?, at.small()?));
            }
            attr::FILE_RANGE => {
                let file = self.name(at)?;
                let numbers: SmallVec<[u32; 4]> = at.list(Cursor::small)?;
                let [line, column, end_line, end_column] = match numbers[..] {
                    [] => [0; 4],
                    [line] => [line, 0, line, 0],
                    [line, column] => [line, column, line, column],
                    [line, column, end_column] => [line, column, line, end_column],
                    [line, column, end_line, end_column] => [line, column, end_line, end_column],
                    _ => return Err(at.damage("too many numbers in a range of a file")),
                };
                LocationKind::Range {
                    file,
                    line,
                    column,
                    end_line,
                    end_column,
                }
            }
            attr::CALL_SITE => LocationKind::CallSite {
                callee: self.location(at)?,
                caller: self.location(at)?,
            },
            attr::FUSED | attr::FUSED_WITH_METADATA => LocationKind::Fused {
                locations: at.list(|at| self.location(at))?,
                metadata: self.attr_if(at, code == attr::FUSED_WITH_METADATA)?,
            },
            attr::NAME => LocationKind::Name {
                name: self.name(at)?,
                child: self.location(at)?,
            },
            attr::UNKNOWN => LocationKind::Unknown,
            _ => return Err(at.damage(format_args!("unknown attribute code {code}"))),
        };
        Ok(Location::new(self.context, kind))
    }

    pub(super) fn builtin_type(&mut self, at: &mut Cursor) -> Read<Type> {
        let code = at.number()?;
        let kind = match code {
            ty::INTEGER => {
                let both: u32 = at.small()?;
                let signedness = match both & 3 {
                    0 => Signedness::Signless,
                    1 => Signedness::Signed,
                    2 => Signedness::Unsigned,
                    _ => return Err(at.damage("unknown signedness")),
                };
                TypeKind::Integer {
                    width: both >> 2,
                    signedness,
                }
            }
            ty::INDEX => TypeKind::Index,
            ty::NONE => TypeKind::None,
            ty::FIRST_FLOAT..=ty::LAST_FLOAT => {
                TypeKind::Float(FLOATS[(code - ty::FIRST_FLOAT) as usize])
            }
            ty::COMPLEX => TypeKind::Complex(self.ty(at)?),
            ty::TUPLE => TypeKind::Tuple(at.list(|at| self.ty(at))?),
            ty::FUNCTION => TypeKind::Function {
                inputs: at.list(|at| self.ty(at))?,
                results: at.list(|at| self.ty(at))?,
            },
            ty::MEMREF | ty::MEMREF_IN_SPACE => TypeKind::MemRef {
                space: self.attr_if(at, code == ty::MEMREF_IN_SPACE)?,
                shape: at.list(Cursor::signed)?,
                element: self.ty(at)?,
                layout: Some(self.attr(at)?),
            },
            ty::UNRANKED_MEMREF | ty::UNRANKED_MEMREF_IN_SPACE => TypeKind::UnrankedMemRef {
                space: self.attr_if(at, code == ty::UNRANKED_MEMREF_IN_SPACE)?,
                element: self.ty(at)?,
            },
            ty::TENSOR | ty::ENCODED_TENSOR => TypeKind::Tensor {
                encoding: self.attr_if(at, code == ty::ENCODED_TENSOR)?,
                shape: at.list(Cursor::signed)?,
                element: self.ty(at)?,
            },
            ty::UNRANKED_TENSOR => TypeKind::UnrankedTensor(self.ty(at)?),
            ty::VECTOR => {
                let shape: crate::Shape = at.list(Cursor::signed)?;
                TypeKind::Vector {
                    scalable: smallvec![false; shape.len()],
                    shape,
                    element: self.ty(at)?,
                }
            }
            ty::SCALABLE_VECTOR => TypeKind::Vector {
                scalable: at.list(|at| Ok(at.byte()? != 0))?,
                shape: at.list(Cursor::signed)?,
                element: self.ty(at)?,
            },
            _ => return Err(at.damage(format_args!("unknown type code {code}"))),
        };
        kind.check(self.context).map_err(|fault| at.damage(fault))?;
        Ok(Type::new(self.context, kind))
    }

    fn attr_if(&mut self, at: &mut Cursor, is_there: bool) -> Read<Option<Attr>> {
        is_there.then(|| self.attr(at)).transpose()
    }
}
