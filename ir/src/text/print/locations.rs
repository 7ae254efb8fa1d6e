//! Locations.

use super::{Elision, Printer};
use crate::Child;
use crate::{Attr, Location, LocationKind};

impl Printer<'_> {
    /// Prints `loc(...)`.
    pub fn location(&mut self, location: Location) {
        self.write("loc(");
        self.inner_location(location);
        self.write(")");
    }

    /// Prints an op's ` loc(...)` if the options ask for it. Its alias may be defined after the op.
    #[inline]
    pub(crate) fn op_location(&mut self, location: Location) {
        if !self.options.debug_info {
            return;
        }
        if self.is_collecting() {
            return self.visit_deferred(location);
        }
        self.write(" ");
        self.location(location);
    }

    /// Prints a block argument's ` loc(...)` if the options ask for it. MLIR uses no alias there.
    #[inline]
    pub(crate) fn argument_location(&mut self, location: Location) {
        if !self.options.debug_info {
            return;
        }
        if self.is_collecting() {
            return self.visit(Child::Location(location), Elision::Never);
        }
        self.write(" ");
        self.location_in_full(location);
    }

    /// Prints `loc(...)` even if the location has an alias.
    pub(super) fn location_in_full(&mut self, location: Location) {
        self.write("loc(");
        self.location_body(location);
        self.write(")");
    }

    fn inner_location(&mut self, location: Location) {
        if self.is_collecting() {
            self.visit(Child::Location(location), Elision::Never);
        } else if !self.alias(Child::Location(location)) {
            self.location_body(location);
        }
    }

    fn location_body(&mut self, location: Location) {
        match location.kind(self.context) {
            LocationKind::Unknown => self.write("unknown"),
            LocationKind::File { file, line, column } => self.file_position(file, line, column),
            LocationKind::Range {
                file,
                line,
                column,
                end_line,
                end_column,
            } => {
                self.file_position(file, line, column);
                self.write(" to ");
                if end_line != line {
                    self.integer(end_line);
                }
                self.write(":");
                self.integer(end_column);
            }
            LocationKind::Name { name, child } => {
                self.string(self.name_bytes(name));
                if child != Location::UNKNOWN {
                    self.write("(");
                    self.inner_location(child);
                    self.write(")");
                }
            }
            LocationKind::CallSite { callee, caller } => {
                self.write("callsite(");
                self.inner_location(callee);
                self.write(" at ");
                self.inner_location(caller);
                self.write(")");
            }
            LocationKind::Fused {
                locations,
                metadata,
            } => {
                self.write("fused");
                if let Some(metadata) = metadata {
                    self.write("<");
                    self.attribute(metadata);
                    self.write(">");
                }
                self.write("[");
                self.comma_list(locations, Self::inner_location);
                self.write("]");
            }
        }
    }

    fn file_position(&mut self, file: Attr, line: u32, column: u32) {
        self.string(self.name_bytes(file));
        self.write(":");
        self.integer(line);
        self.write(":");
        self.integer(column);
    }
}
