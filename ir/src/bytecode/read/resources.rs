//! Resources: the blobs of `dense_resource`, and what other tools keep in the file.

use super::cursor::{Cursor, Read, refusal};
use super::strings::Strings;
use crate::bytecode::format::resource;
use crate::text::parse::{ExternalResources, ResourceValue};
use crate::{Blob, Resource};

#[derive(Default)]
pub(super) struct Resources {
    pub(super) external: Vec<ExternalResources>,
    /// Those that attributes refer to, by number.
    pub(super) builtin: Vec<Resource>,
}

/// `sizes` has the key, the size and the kind of each resource, and `data` has their values in a row.
pub(super) fn read(
    mut sizes: Cursor,
    mut data: Cursor,
    strings: &Strings,
    dialects: &[&str],
) -> Read<Resources> {
    let mut group = |sizes: &mut Cursor| -> Read<Vec<(String, Option<ResourceValue>)>> {
        sizes.list(|sizes| {
            let key = strings.next_name(sizes)?;
            let value = value(data.part(sizes.number()?)?, sizes.byte()?, strings)?;
            Ok((key.to_owned(), value))
        })
    };
    let mut resources = Resources::default();
    for _ in 0..sizes.count()? {
        let name = strings.next_name(&mut sizes)?.to_owned();
        let entries = group(&mut sizes)?.into_iter();
        let entries = entries
            .filter_map(|(key, value)| Some((key, value?)))
            .collect();
        resources.external.push(ExternalResources { name, entries });
    }
    while !sizes.is_empty() {
        let dialect = *sizes.one_of(dialects, "dialect")?;
        if dialect != "builtin" {
            return Err(refusal(format_args!(
                "unexpected resources for dialect '{dialect}'"
            )));
        }
        for (key, value) in group(&mut sizes)? {
            let resource = Resource::new(&key);
            match value {
                Some(ResourceValue::Blob(blob)) => _ = resource.set_blob(blob),
                Some(_) => return Err(sizes.damage(format_args!("resource '{key}' is no blob"))),
                None => {}
            }
            resources.builtin.push(resource);
        }
    }
    Ok(resources)
}

/// A resource that is named but not defined has no bytes.
fn value(mut data: Cursor, kind: u8, strings: &Strings) -> Read<Option<ResourceValue>> {
    if data.is_empty() {
        return Ok(None);
    }
    let value = match kind {
        resource::BLOB => {
            let (alignment, length) = (data.small()?, data.number()?);
            data.align(alignment)?;
            ResourceValue::Blob(Blob::new(alignment, data.part(length)?.rest().to_vec()))
        }
        resource::BOOL => ResourceValue::Bool(data.byte()? != 0),
        resource::STRING => ResourceValue::String(strings.next(&mut data)?.to_vec()),
        _ => return Err(data.damage("unknown kind of resource")),
    };
    data.finish("a resource").map(|()| Some(value))
}
