//! Source locations. A position in a file is held inline; the rarer kinds are interned.

use std::num::NonZeroU32;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::{Attr, Context, Nesting};

/// Where an op or a block argument came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// The file's name. Without one, `line` is 0 for `unknown` and else an interned kind's number.
    file: Option<Attr>,
    line: u32,
    column: u32,
}

/// What a location is made of. Names are string attributes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum LocationKind {
    /// `unknown`.
    Unknown,
    /// `"file":line:column`.
    File { file: Attr, line: u32, column: u32 },
    /// `"file":1:2 to 3:4`.
    Range {
        file: Attr,
        line: u32,
        column: u32,
        end_line: u32,
        end_column: u32,
    },
    /// `"name"(child)`.
    Name { name: Attr, child: Location },
    /// `callsite(callee at caller)`.
    CallSite { callee: Location, caller: Location },
    /// `fused<metadata>[a, b]`.
    Fused {
        locations: SmallVec<[Location; 2]>,
        metadata: Option<Attr>,
    },
}

impl Location {
    /// No location.
    pub const UNKNOWN: Self = Self {
        file: None,
        line: 0,
        column: 0,
    };

    /// A position in the file whose name is the string attribute `file`. Both numbers count from 1.
    #[inline]
    pub const fn file(file: Attr, line: u32, column: u32) -> Self {
        Self {
            file: Some(file),
            line,
            column,
        }
    }

    /// The location of this kind. A range that ends where it starts is a position.
    pub fn new(context: &Context, kind: LocationKind) -> Self {
        match kind {
            LocationKind::Unknown => Self::UNKNOWN,
            LocationKind::File { file, line, column } => Self::file(file, line, column),
            LocationKind::Range {
                file,
                line,
                column,
                end_line,
                end_column,
            } if (end_line, end_column) == (line, column) => Self::file(file, line, column),
            kind => Self {
                file: None,
                line: context
                    .0
                    .locations
                    .intern(kind, |kind| kind.measure(context))
                    .get(),
                column: 0,
            },
        }
    }

    /// The location of code from `callee` that was inlined at `caller`.
    pub fn call_site(context: &Context, callee: Self, caller: Self) -> Self {
        Self::new(context, LocationKind::CallSite { callee, caller })
    }

    /// A location with a name, which is a string attribute.
    pub fn named(context: &Context, name: Attr, child: Self) -> Self {
        Self::new(context, LocationKind::Name { name, child })
    }

    /// Several locations as one.
    ///
    /// Unknown and repeated locations are dropped, and fused ones with the same metadata are opened.
    /// Without metadata, a single location that is left stands for itself.
    pub fn fused(context: &Context, locations: &[Self], metadata: Option<Attr>) -> Self {
        let mut distinct = IndexSet::with_hasher(FxBuildHasher);
        for &location in locations {
            match location.kind(context) {
                LocationKind::Unknown => {}
                LocationKind::Fused {
                    locations,
                    metadata: inner,
                } if inner == metadata => distinct.extend(locations),
                _ => distinct.extend([location]),
            }
        }
        if distinct.is_empty() {
            distinct.insert(Self::UNKNOWN);
        }
        if distinct.len() == 1 && metadata.is_none() {
            return distinct[0];
        }
        let locations = distinct.into_iter().collect();
        Self::new(
            context,
            LocationKind::Fused {
                locations,
                metadata,
            },
        )
    }

    /// Facts about the location and all that it contains, in constant time.
    pub(crate) fn nesting(self, context: &Context) -> Nesting {
        match (self.file, NonZeroU32::new(self.line)) {
            (None, Some(handle)) => context.0.locations.nesting(handle),
            _ => self.kind(context).measure(context),
        }
    }

    /// What the location is made of.
    pub fn kind(self, context: &Context) -> LocationKind {
        match (self.file, NonZeroU32::new(self.line)) {
            (Some(file), _) => LocationKind::File {
                file,
                line: self.line,
                column: self.column,
            },
            (None, None) => LocationKind::Unknown,
            (None, Some(handle)) => context.0.locations.get(handle).clone(),
        }
    }
}
