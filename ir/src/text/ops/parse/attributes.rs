//! Attribute dictionaries and properties, and the sorting of their entries into an op's slots.

use super::OpParser;
use crate::constraint::{Subject, accepts};
use crate::decl::{OpDecl, OpSyntax, Predicate, PropertyDecl};
use crate::{Attr, Context, Diagnostic, Location, NamedAttr, OpFlag, OpState, Result};

impl OpParser<'_> {
    /// `{name = value, ...}`, if that is next. An entry that names a property sets that property.
    #[inline]
    pub fn attr_dict(&mut self, state: &mut OpState) -> Result {
        if !self.at("{") {
            return Ok(());
        }
        let location = self.location();
        let entries = self.parser.attr_dict()?;
        self.store_attributes(state, entries, location)
    }

    /// `attributes {name = value, ...}`, if that keyword is next. See [`Self::attr_dict`].
    pub fn attr_dict_with_keyword(&mut self, state: &mut OpState) -> Result {
        let location = self.location();
        let entries = self.parser.attr_dict_with_keyword()?;
        self.store_attributes(state, entries, location)
    }

    /// `<{name = value, ...}>`, if that is next: properties as in the generic form.
    pub fn prop_dict(&mut self, state: &mut OpState) -> Result {
        match self.generic_properties()? {
            Some(properties) => store_properties(self.context(), state, properties),
            None => Ok(()),
        }
    }

    /// `{name = value, ...}` as one attribute, which is empty if no `{` is next.
    pub fn optional_dictionary(&mut self) -> Result<Attr> {
        if self.at("{") {
            self.attribute()
        } else {
            Ok(Attr::EMPTY_DICTIONARY)
        }
    }

    /// Stores the entries of a dictionary that stands at `location` in an op's own syntax.
    pub(crate) fn store_attributes(
        &self,
        state: &mut OpState,
        entries: Vec<NamedAttr>,
        location: Location,
    ) -> Result {
        let (context, decl) = (self.context(), state.kind.decl());
        // MLIR checks the entries here only in a declared format, and there they override the rest.
        let is_declared = matches!(decl.syntax, OpSyntax::Format(_));
        let earlier = state.attributes.len();
        for entry in entries {
            let slot = property_named(context, decl, entry.name);
            let is_repeated = match slot {
                Some(index) => !is_declared && state.properties[index].is_some(),
                None => state.attributes[..earlier]
                    .iter()
                    .any(|other| other.name == entry.name),
            };
            if is_repeated {
                let name = entry.name.as_str(context).unwrap_or_default();
                let message =
                    format!("attribute '{name}' occurs more than once in the attribute list");
                return Err(self.error_at(self.name_location(), message));
            }
            if let Some(index) = slot.filter(|_| is_declared) {
                check(context, decl, index, entry.value)
                    .map_err(|fault| self.error_at(location, fault))?;
            }
            match slot {
                Some(index) => state.properties[index] = Some(entry.value),
                None => state.attributes.push(entry),
            }
        }
        Ok(())
    }

    /// `<attribute>`, if that is next.
    pub(super) fn generic_properties(&mut self) -> Result<Option<Attr>> {
        if !self.eat("<") {
            return Ok(None);
        }
        let properties = self.attribute()?;
        self.expect_or(">", "expected '>' to close properties")?;
        Ok(Some(properties))
    }
}

/// Stores the properties and the attributes of an op in the generic form. Files from before
/// MLIR had properties give them among the attributes.
pub(crate) fn store_generic_attributes(
    context: &Context,
    state: &mut OpState,
    properties: Option<Attr>,
    mut attributes: Vec<NamedAttr>,
) -> Result {
    let decl = state.kind.decl();
    if state.kind.has(OpFlag::Unregistered) {
        (state.properties[0], state.attributes) = (properties, attributes);
        return Ok(());
    }
    for entry in &attributes {
        let Some(index) = property_named(context, decl, entry.name) else {
            continue;
        };
        if properties.is_none() {
            check(context, decl, index, entry.value)
                .map_err(|fault| Diagnostic::error(state.location, fault))?;
        }
        state.properties[index] = Some(entry.value);
    }
    attributes.retain(|entry| property_named(context, decl, entry.name).is_none());
    state.attributes = attributes;
    if let Some(properties) = properties {
        store_properties(context, state, properties)?;
    }
    for (index, groups) in segments(decl) {
        state.properties[index].get_or_insert_with(|| Attr::i32_array(context, &vec![0; groups]));
    }
    Ok(())
}

/// The index of each property that holds segment sizes, and the number of those.
fn segments(decl: &OpDecl) -> impl Iterator<Item = (usize, usize)> {
    [
        (decl.operand_segments, decl.operands.len()),
        (decl.result_segments, decl.results.len()),
    ]
    .into_iter()
    .filter_map(|(index, groups)| Some((index?.into(), groups)))
}

fn property_named(context: &Context, decl: &OpDecl, name: Attr) -> Option<usize> {
    let name = name.as_str(context)?;
    decl.property_index(name).or_else(|| match name {
        // MLIR still reads the names that it wrote until version 17.
        "operand_segment_sizes" => decl.operand_segments.map(usize::from),
        "result_segment_sizes" => decl.result_segments.map(usize::from),
        _ => None,
    })
}

fn check(context: &Context, decl: &OpDecl, index: usize, value: Attr) -> Result<(), String> {
    let PropertyDecl {
        name, constraint, ..
    } = &decl.properties[index];
    if accepts(context, &constraint.predicate, Subject::Attr(value)) {
        return Ok(());
    }
    let (op, summary) = (decl.name, constraint.summary);
    Err(format!(
        "'{op}' op attribute '{name}' failed to satisfy constraint: {summary}"
    ))
}

/// As in MLIR, an entry that names no property is dropped.
fn store_properties(context: &Context, state: &mut OpState, properties: Attr) -> Result {
    let (decl, location) = (state.kind.decl(), state.location);
    let invalid = |reason: &str| {
        let (properties, op) = (properties.display(context), decl.name);
        Diagnostic::error(
            location,
            format_args!("invalid properties {properties} for op {op}: {reason}"),
        )
    };
    if decl.properties.is_empty() {
        return Err(invalid("this operation does not support properties"));
    }
    let entries = properties.as_dictionary(context);
    for entry in entries.ok_or_else(|| invalid("expected DictionaryAttr to set properties"))? {
        if let Some(index) = property_named(context, decl, entry.name) {
            if let Some(is_set) = entry
                .value
                .as_bool(context)
                .filter(|_| decl.properties[index].is_flag())
            {
                state.properties[index] = is_set.then_some(Attr::UNIT);
                continue;
            }
            check_storage(context, decl, index, entry.value).map_err(|reason| invalid(&reason))?;
            state.properties[index] = Some(entry.value);
        }
    }
    Ok(())
}

/// Checks only that `value` is the right kind of attribute. The rest is left to the verifier.
fn check_storage(
    context: &Context,
    decl: &OpDecl,
    index: usize,
    value: Attr,
) -> Result<(), String> {
    if let Some((_, groups)) = segments(decl).find(|&(segment, _)| segment == index) {
        return match value.as_i32_array(context).map(<[i32]>::len) {
            Some(count) if count == groups => Ok(()),
            Some(count) => Err(format!(
                "size mismatch in attribute conversion: {count} vs {groups}"
            )),
            None => Err("expected DenseI32ArrayAttr for key `value`".into()),
        };
    }
    let PropertyDecl {
        name, constraint, ..
    } = &decl.properties[index];
    let mut leading = &constraint.predicate;
    while let Predicate::All([first, ..]) = leading {
        leading = first;
    }
    let names_kind = matches!(leading, Predicate::Attr(_) | Predicate::Named(_));
    if !names_kind || accepts(context, leading, Subject::Attr(value)) {
        return Ok(());
    }
    Err(format!(
        "Invalid attribute `{name}` in property conversion: {}",
        value.display(context)
    ))
}
