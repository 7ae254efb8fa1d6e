//! Resources: named blobs that `dense_resource<name>` refers to.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use crate::{Attr, AttrKind, Context, Type};

/// A handle to a named blob. It is equal only to its own clones.
///
/// A file defines its blobs after the attributes that use them, so the blob is set later, once.
#[derive(Clone, Debug)]
pub struct Resource(Arc<(Box<str>, OnceLock<Blob>)>);

/// The data of a resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blob {
    alignment: u32,
    bytes: Box<[u8]>,
}

impl Blob {
    /// Data that asks for this alignment, in bytes.
    pub fn new(alignment: u32, bytes: Vec<u8>) -> Self {
        let bytes = bytes.into();
        Self { alignment, bytes }
    }

    /// The alignment that the data asks for, in bytes.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }

    /// The data.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl Resource {
    /// A new resource with no blob yet.
    pub fn new(name: &str) -> Self {
        Self(Arc::new((name.into(), OnceLock::new())))
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.0.0
    }

    /// The blob, if it has been set.
    pub fn blob(&self) -> Option<&Blob> {
        self.0.1.get()
    }

    /// Sets the blob, and returns whether there was none before. An earlier blob stays.
    pub fn set_blob(&self, blob: Blob) -> bool {
        self.0.1.set(blob).is_ok()
    }
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Resource {}

impl Hash for Resource {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl Attr {
    /// Elements of the shaped type `ty` that are kept in `resource`.
    pub fn dense_resource(context: &Context, ty: Type, resource: Resource) -> Self {
        Self::new(context, AttrKind::DenseResource { ty, resource })
    }

    /// A copy of a `dense_resource` as a `dense` attribute, if its data is there and fits its type.
    pub fn resource_as_dense(self, context: &Context) -> Option<Self> {
        let AttrKind::DenseResource { ty, resource } = self.kind(context) else {
            return None;
        };
        Self::dense(context, *ty, resource.blob()?.bytes().to_vec())
    }
}
