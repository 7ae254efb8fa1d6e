//! Resources: the blobs of `dense_resource`, and what other tools keep in the file.

use super::buffer::Buffer;
use super::{BUILTIN, Tables};
use crate::bytecode::format::resource;
use crate::text::parse::ResourceValue;
use crate::{Blob, Ir};

/// A blob is preceded by up to this much padding.
const MAX_ALIGNMENT: u32 = 1 << 16;

/// The values in a row, and the key, the size and the kind of each.
pub(super) fn encode<'a>(
    ir: &'a Ir,
    tables: &mut Tables<'a>,
) -> Result<(Buffer<'a>, Buffer<'a>), String> {
    let (mut data, mut sizes) = (Buffer::default(), Buffer::default());
    sizes.count(ir.external_resources.len());
    for group in &ir.external_resources {
        sizes.count(tables.string(group.name.as_bytes()));
        sizes.count(group.entries.len());
        for (key, value) in &group.entries {
            let start = data.len();
            let kind = match value {
                ResourceValue::Blob(value) => {
                    blob(&mut data, key, value).map(|()| resource::BLOB)?
                }
                ResourceValue::Bool(value) => {
                    data.byte((*value).into());
                    resource::BOOL
                }
                ResourceValue::String(text) => {
                    data.count(tables.string(text));
                    resource::STRING
                }
            };
            sizes.count(tables.string(key.as_bytes()));
            sizes.count(data.len() - start);
            sizes.byte(kind);
        }
    }
    let used = std::mem::take(&mut tables.resources);
    if !used.is_empty() {
        sizes.count(BUILTIN);
        sizes.count(used.len());
    }
    for resource in used {
        let (key, start) = (resource.name(), data.len());
        resource
            .blob()
            .map_or(Ok(()), |value| blob(&mut data, key, value))?;
        sizes.count(tables.string(key.as_bytes()));
        sizes.count(data.len() - start);
        sizes.byte(resource::BLOB);
    }
    Ok((data, sizes))
}

fn blob<'a>(data: &mut Buffer<'a>, key: &str, blob: &'a Blob) -> Result<(), String> {
    let alignment = blob.alignment().max(1);
    if alignment > MAX_ALIGNMENT || !alignment.is_power_of_two() {
        return Err(format!(
            "resource '{key}' has the alignment {alignment}, and bytecode takes powers of two up to {MAX_ALIGNMENT}"
        ));
    }
    data.number(alignment.into());
    data.count(blob.bytes().len());
    data.align(alignment);
    data.bytes(blob.bytes());
    Ok(())
}
