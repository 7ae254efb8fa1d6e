//! The structs of a program: their fields, their IR types, and their literals.

use rustc_hash::FxHashMap;
use toy_ir::{Attr, Context, Diagnostic, Result, Type};
use toy_opdefs::toy::StructType;

use super::{Kind, count, number_names};
use crate::ast::{Annotation, Expression, ExpressionKind, Item, Name, Position, Struct};
use crate::habits;
use crate::lexer::KEYWORDS;

/// How many tensors a struct may hold, with those of the structs in it, and how deeply they nest.
const MAX_TENSORS: usize = 10_000;
const MAX_DEPTH: usize = 100;

pub(super) struct Structs<'a> {
    file: Attr,
    tensor: Type,
    syntax: Vec<&'a Struct<'a>>,
    numbers: FxHashMap<&'a str, usize>,
    layouts: Vec<Option<Layout<'a>>>,
}

struct Layout<'a> {
    ty: Type,
    kinds: Vec<Kind>,
    positions: FxHashMap<&'a str, usize>,
    tensors: usize,
    depth: usize,
}

impl<'a> Structs<'a> {
    pub(super) fn new(context: &Context, items: &'a [Item<'a>], file: Attr) -> Result<Self> {
        let syntax: Vec<&Struct> = items
            .iter()
            .filter_map(|item| {
                if let Item::Struct(it) = item {
                    Some(it)
                } else {
                    None
                }
            })
            .collect();
        let numbers = number_names(
            syntax.iter().map(|definition| definition.name),
            "struct",
            file,
        )?;
        let layouts = syntax.iter().map(|_| None).collect();
        let mut structs = Self {
            file,
            tensor: Type::unranked_tensor(context, Type::F64),
            syntax,
            numbers,
            layouts,
        };
        for number in 0..structs.syntax.len() {
            structs.lay_out(context, number, &mut Vec::new())?;
        }
        Ok(structs)
    }

    /// Lays a struct out after the structs in it. `open` holds the ones that wait for it.
    fn lay_out(&mut self, context: &Context, number: usize, open: &mut Vec<usize>) -> Result {
        if self.layouts[number].is_some() {
            return Ok(());
        }
        let Struct {
            position,
            name: Name { text: name, .. },
            ref fields,
        } = *self.syntax[number];
        if fields.is_empty() {
            return Err(self.error(position, format_args!("struct '{name}' has no fields")));
        }
        open.push(number);
        let (mut kinds, mut tensors, mut depth) = (Vec::new(), 0, 1);
        for field in fields {
            let kind = if let Annotation::Struct(name) = field.annotation {
                self.named(name)?
            } else {
                Kind::Tensor
            };
            kinds.push(kind);
            let Kind::Struct(inner) = kind else {
                tensors += 1;
                continue;
            };
            if open.contains(&inner) {
                return Err(self.error(
                    field.position,
                    format_args!("struct '{}' contains itself", self.syntax[inner].name.text),
                ));
            }
            if open.len() < MAX_DEPTH {
                self.lay_out(context, inner, open)?;
            }
            let (inner_tensors, inner_depth) = self.layouts[inner]
                .as_ref()
                .map_or((0, MAX_DEPTH), |it| (it.tensors, it.depth));
            (tensors, depth) = (tensors + inner_tensors, depth.max(inner_depth + 1));
        }
        open.pop();
        if tensors > MAX_TENSORS || depth > MAX_DEPTH {
            return Err(self.error(
                position,
                format_args!(
                    "a struct holds at most {MAX_TENSORS} tensors, nested at most {MAX_DEPTH} deep"
                ),
            ));
        }
        let positions = number_names(fields.iter().map(|field| field.name), "field", self.file)?;
        let types: Vec<Type> = kinds.iter().map(|&kind| self.type_of(kind)).collect();
        self.layouts[number] = Some(Layout {
            ty: *StructType::new(context, &types),
            kinds,
            positions,
            tensors,
            depth,
        });
        Ok(())
    }

    pub(super) fn named(&self, name: Name) -> Result<Kind> {
        self.numbers
            .get(name.text)
            .map(|&number| Kind::Struct(number))
            .ok_or_else(|| {
                let error = self.error(
                    name.position,
                    format_args!("unknown struct '{}'", name.text),
                );
                if habits::declares_elsewhere(name.text) {
                    return error.with_hint(name.position.in_file(self.file), habits::TYPES);
                }
                habits::with_advice(
                    error,
                    name.text,
                    self.numbers.keys().copied().chain(KEYWORDS),
                )
            })
    }

    /// Where the definition of a struct starts.
    pub(super) fn position(&self, kind: Kind) -> Option<Position> {
        match kind {
            Kind::Tensor => None,
            Kind::Struct(number) => Some(self.syntax[number].position),
        }
    }

    pub(super) fn type_of(&self, kind: Kind) -> Type {
        if let Kind::Struct(number) = kind {
            self.layout(number).ty
        } else {
            self.tensor
        }
    }

    /// `a tensor`, `a struct 'Point'`.
    pub(super) fn describe(&self, kind: Kind) -> String {
        match kind {
            Kind::Tensor => "a tensor".to_owned(),
            Kind::Struct(number) => format!("a struct '{}'", self.syntax[number].name.text),
        }
    }

    /// The position and the kind of a field.
    pub(super) fn field(&self, kind: Kind, field: Name) -> Result<(usize, Kind)> {
        let missing = || {
            self.error(
                field.position,
                format_args!("{} has no field '{}'", self.describe(kind), field.text),
            )
        };
        let Kind::Struct(number) = kind else {
            let location = field.position.in_file(self.file);
            return Err(match field.text {
                "T" => missing().with_hint(location, "write 'transpose(a)'"),
                _ => missing(),
            });
        };
        let Layout {
            kinds, positions, ..
        } = self.layout(number);
        match positions.get(field.text) {
            Some(&index) => Ok((index, kinds[index])),
            None => Err(missing().with_suggestion(field.text, positions.keys().copied())),
        }
    }

    /// The only struct that the literal fits, for a literal whose place does not say which it is.
    pub(super) fn only_fit(&self, position: Position, fits: impl Fn(Kind) -> bool) -> Result<Kind> {
        let mut fits = (0..self.syntax.len())
            .map(Kind::Struct)
            .filter(|&kind| fits(kind));
        match (fits.next(), fits.next()) {
            (Some(kind), None) => Ok(kind),
            (None, _) => {
                let error = self.error(position, "no struct has fields that fit this literal");
                let advice = "a tensor stands in square brackets, as in '[1, 2]'";
                Err(error.with_hint(position.in_file(self.file), advice))
            }
            _ => Err(self.error(
                position,
                "several structs fit this literal; name one, as in 'Point p = {...};'",
            )),
        }
    }

    /// Whether `kind` is a struct whose fields take values of these kinds.
    pub(super) fn has_fields(&self, kind: Kind, fields: &[Kind]) -> bool {
        let types = |kinds: &[Kind]| {
            kinds
                .iter()
                .map(|&kind| self.type_of(kind))
                .collect::<Vec<_>>()
        };
        matches!(kind, Kind::Struct(number) if types(&self.layout(number).kinds) == types(fields))
    }

    /// The kinds of a struct's fields, for a literal that gives so many.
    pub(super) fn fields(
        &self,
        number: usize,
        given: usize,
        position: Position,
    ) -> Result<&[Kind]> {
        let (kinds, name) = (&self.layout(number).kinds, self.syntax[number].name.text);
        if kinds.len() == given {
            return Ok(kinds);
        }
        let fields = count(kinds.len(), "field");
        Err(self.error(
            position,
            format_args!("struct '{name}' has {fields}, but this literal gives {given}"),
        ))
    }

    /// The value of a literal that must be of the kind `kind`.
    pub(super) fn constant(
        &self,
        context: &Context,
        literal: &Expression,
        kind: Kind,
    ) -> Result<Attr> {
        let message = match (&literal.kind, kind) {
            (ExpressionKind::Tensor { shape, numbers }, Kind::Tensor) => {
                let ty = Type::tensor(context, shape, Type::F64);
                return Ok(Attr::dense_f64s(context, ty, numbers.iter().copied())
                    .expect("the parser has checked the shape"));
            }
            (ExpressionKind::Struct(values), Kind::Struct(number)) => {
                let kinds = self.fields(number, values.len(), literal.position)?;
                let fields = values
                    .iter()
                    .zip(kinds)
                    .map(|(value, &kind)| self.constant(context, value, kind));
                return Ok(Attr::array(context, &fields.collect::<Result<Vec<_>>>()?));
            }
            (ExpressionKind::Tensor { .. }, _) => {
                format!("expected {}, but found a tensor", self.describe(kind))
            }
            _ => "expected a tensor, but found a struct literal".to_owned(),
        };
        Err(self.error(literal.position, message))
    }

    fn layout(&self, number: usize) -> &Layout<'a> {
        self.layouts[number]
            .as_ref()
            .expect("structs are laid out before they are used")
    }

    fn error(&self, position: Position, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(position.in_file(self.file), message)
    }
}
