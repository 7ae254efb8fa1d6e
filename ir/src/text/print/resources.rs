//! The metadata section at the end of a file, `{-# ... #-}`.

use super::Printer;
use crate::text::parse::{ExternalResources, ResourceValue};
use crate::{Blob, Resource};

impl Printer<'_> {
    /// Prints the section, unless there is nothing to put in it.
    pub(super) fn file_metadata(&mut self, resources: &[Resource], external: &[ExternalResources]) {
        let blobs: Vec<_> = resources
            .iter()
            .filter_map(|resource| Some((resource.name(), resource.blob()?)))
            .collect();
        let external: Vec<_> = external
            .iter()
            .filter(|group| !group.entries.is_empty())
            .collect();
        if blobs.is_empty() && external.is_empty() {
            return;
        }
        self.write("\n{-#\n");
        if !blobs.is_empty() {
            self.section(1, "dialect_resources", [blobs], |printer, blobs| {
                printer.section(2, "builtin", blobs, |printer, (name, blob)| {
                    printer.key(3, name);
                    printer.blob(blob);
                });
            });
            self.write(if external.is_empty() { "\n" } else { ",\n" });
        }
        if !external.is_empty() {
            self.section(1, "external_resources", external, |printer, group| {
                printer.section(2, &group.name, &group.entries, |printer, (key, value)| {
                    printer.key(3, key);
                    match value {
                        ResourceValue::Blob(blob) => printer.blob(blob),
                        ResourceValue::Bool(value) => write!(printer, "{value}"),
                        ResourceValue::String(text) => printer.string(text),
                    }
                });
            });
            self.write("\n");
        }
        self.write("#-}\n");
    }

    fn blob(&mut self, blob: &Blob) {
        self.write("\"0x");
        self.hex(&blob.alignment().to_le_bytes());
        self.hex(blob.bytes());
        self.write("\"");
    }

    /// Prints `name: {`, each entry on a line, and `}`.
    fn section<T>(
        &mut self,
        level: usize,
        name: &str,
        entries: impl IntoIterator<Item = T>,
        print: impl Fn(&mut Self, T),
    ) {
        self.key(level, name);
        for (index, entry) in entries.into_iter().enumerate() {
            self.write(if index == 0 { "{\n" } else { ",\n" });
            print(self, entry);
        }
        write!(self, "\n{}}}", "  ".repeat(level));
    }

    fn key(&mut self, level: usize, name: &str) {
        self.write(&"  ".repeat(level));
        self.keyword_or_string(name);
        self.write(": ");
    }
}
