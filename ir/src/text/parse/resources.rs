//! Attributes with an identity within a file (`distinct`, `dense_resource`), and the file's
//! metadata section, `{-# ... #-}`, which holds the resources' data.

use rustc_hash::FxHashMap;

use super::Parser;
use super::literals::hex_bytes;
use crate::text::lexer::TokenKind;
use crate::{Attr, AttrKind, Blob, Location, Resource, Result, Type};

/// What the numbers and names in one file refer to.
#[derive(Default)]
pub(super) struct Identities {
    distinct: FxHashMap<u64, Attr>,
    resources: FxHashMap<String, Resource>,
    external: Vec<ExternalResources>,
}

/// One group of `external_resources`: data that other tools keep in the file.
#[derive(Clone, Debug)]
pub(crate) struct ExternalResources {
    pub(crate) name: String,
    pub(crate) entries: Vec<(String, ResourceValue)>,
}

/// What a key among the resources stands for.
#[derive(Clone, Debug)]
pub(crate) enum ResourceValue {
    Blob(Blob),
    Bool(bool),
    String(Vec<u8>),
}

impl Parser<'_> {
    /// The external resources that have been read so far.
    pub(crate) fn take_external_resources(&mut self) -> Vec<ExternalResources> {
        std::mem::take(&mut self.identities.external)
    }

    /// Exchanges the resources that names refer to for `resources`.
    pub(crate) fn swap_resources(&mut self, resources: &mut FxHashMap<String, Resource>) {
        std::mem::swap(&mut self.identities.resources, resources);
    }

    /// Whether a distinct attribute or a resource has been read.
    pub(crate) fn has_identities(&self) -> bool {
        !self.identities.distinct.is_empty() || !self.identities.resources.is_empty()
    }

    /// `distinct[0]<attribute>`.
    pub(super) fn distinct_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let location = self.location();
        self.bump();
        self.expect_or("[", "expected '[' after 'distinct'")?;
        let id = self.unsigned_value();
        if !self.eat_token(TokenKind::Integer) {
            return Err(self.error_expected("expected distinct ID"));
        }
        let id = id.ok_or_else(|| self.error("expected an unsigned 64-bit integer"))?;
        self.expect_or("]", "expected ']' to close distinct ID")?;
        self.expect_or("<", "expected '<' after distinct ID")?;
        let written = if self.at(">") {
            Attr::UNIT
        } else {
            self.attribute_with(ty)?
        };
        self.expect_or(">", "expected '>' to close distinct attribute")?;

        let context = self.context;
        let attr = *self
            .identities
            .distinct
            .entry(id)
            .or_insert_with(|| Attr::distinct(context, written));
        match attr.kind(context) {
            AttrKind::Distinct { referenced, .. } if *referenced != written => {
                let previous = referenced.display(context);
                Err(self.error_at(
                    location,
                    format_args!(
                        "referenced attribute does not match previous definition: {previous}"
                    ),
                ))
            }
            _ => Ok(attr),
        }
    }

    /// `dense_resource<name> : type`.
    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> Result<Attr> {
        self.bump();
        self.expect_or("<", "expected '<' after 'dense_resource'")?;
        let resource = self.resource()?;
        self.expect(">")?;
        let location = self.location();
        let ty = ty.map_or_else(|| self.colon_type(), Ok)?;
        if !ty.is_shaped(self.context) {
            return Err(self.error_at(location, "`dense_resource` expected a shaped type"));
        }
        Ok(Attr::dense_resource(self.context, ty, resource))
    }

    /// `{-# ... #-}`.
    pub(super) fn file_metadata(&mut self) -> Result {
        self.bump();
        self.comma_list_until("#-}", |parser| {
            let location = parser.location();
            let key = parser.optional_keyword().ok_or_else(|| {
                parser.error("expected identifier key in file metadata dictionary")
            })?;
            parser.expect(":")?;
            match key {
                "dialect_resources" => parser.resource_groups(Self::dialect_resources),
                "external_resources" => parser.resource_groups(Self::external_resources),
                _ => Err(parser.error_at(
                    location,
                    format_args!("unknown key '{key}' in file metadata dictionary"),
                )),
            }
        })
    }

    /// `{name: {...}, ...}`, where `group` reads what follows each inner `{`.
    fn resource_groups(&mut self, group: fn(&mut Self, &str, Location) -> Result) -> Result {
        self.expect("{")?;
        self.comma_list_until("}", |parser| {
            let location = parser.location();
            let name = parser
                .optional_keyword()
                .ok_or_else(|| parser.error("expected identifier key for 'resource' entry"))?;
            parser.expect(":")?;
            parser.expect("{")?;
            group(parser, name, location)
        })
    }

    fn dialect_resources(&mut self, dialect: &str, location: Location) -> Result {
        match dialect {
            "builtin" => self.comma_list_until("}", Self::blob_definition),
            _ if self.context.has_dialect(dialect) => Err(self.error(format_args!(
                "unexpected 'resource' section for dialect '{dialect}'"
            ))),
            _ => Err(self.error_at(location, format_args!("dialect '{dialect}' is unknown"))),
        }
    }

    fn external_resources(&mut self, name: &str, _: Location) -> Result {
        let mut entries = Vec::new();
        self.comma_list_until("}", |parser| {
            let key = parser.resource_key("external_resources")?;
            parser.expect(":")?;
            if !(parser.is(TokenKind::String) || parser.at("true") || parser.at("false")) {
                return Err(parser.error(format_args!("expected string value for key '{key}'")));
            }
            let value = if !parser.is(TokenKind::String) {
                ResourceValue::Bool(parser.at("true"))
            } else if let Ok(blob) = parser.blob(&key) {
                ResourceValue::Blob(blob)
            } else {
                ResourceValue::String(parser.string_value().to_vec())
            };
            entries.push((key, value));
            parser.bump();
            Ok(())
        })?;
        self.identities.external.push(ExternalResources {
            name: name.to_owned(),
            entries,
        });
        Ok(())
    }

    /// `name: "0x..."`.
    fn blob_definition(&mut self) -> Result {
        let resource = self.resource()?;
        self.expect(":")?;
        let key = resource.name();
        if !resource.set_blob(self.blob(key)?) {
            return Err(self.error(format_args!("redefinition of resource '{key}'")));
        }
        self.bump();
        Ok(())
    }

    /// The blob that the next token spells. Its first four bytes are the alignment.
    fn blob(&self, key: &str) -> Result<Blob> {
        let fail = |detail: &str| {
            self.error(format_args!(
                "expected hex string blob for key '{key}'{detail}"
            ))
        };
        let bytes = hex_bytes(self.spelling()).ok_or_else(|| fail(""))?;
        let (alignment, bytes) = bytes
            .split_first_chunk()
            .ok_or_else(|| fail(" to encode alignment in first 4 bytes"))?;
        let alignment = u32::from_le_bytes(*alignment);
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(fail(&format!(
                " to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
            )));
        }
        Ok(Blob::new(alignment, bytes.into()))
    }

    fn resource(&mut self) -> Result<Resource> {
        let name = self.resource_key("resource")?;
        let resource = self
            .identities
            .resources
            .entry(name)
            .or_insert_with_key(|name| Resource::new(name));
        Ok(resource.clone())
    }

    fn resource_key(&mut self, section: &str) -> Result<String> {
        if !self.is(TokenKind::Identifier) && !self.is(TokenKind::String) {
            return Err(self.error(format_args!(
                "expected identifier key for '{section}' entry"
            )));
        }
        self.keyword_or_string()
    }
}
