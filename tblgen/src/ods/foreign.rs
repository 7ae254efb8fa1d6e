//! Files that were written for MLIR's C++.
//!
//! What `mlir-tblgen` accepts must load. So where such a file says something that cannot be read here, it
//! is declined: that part has no effect, and is counted. In any other file the same is a mistake.

use super::builder::{Builder, Site};
use super::classes::Class;
use super::{Text, cpp};
use crate::{Error, Origin, Record, Result};

/// Whether the dialect names a C++ namespace and no Rust module.
pub(super) fn is_for_cpp(dialect: Record) -> bool {
    let namespace = dialect.field("cppNamespace");
    let is_set = namespace.is_some_and(|it| it.position().file().origin() != Origin::Embedded);
    is_set && dialect.code("rustPath").is_none()
}

/// Whether the methods of the interface are C++, so that it is only a name here.
pub(super) fn is_cpp_interface(interface: Record) -> bool {
    const SIGNS: [&str; 11] = [
        "mlir::",
        "const ",
        "return ",
        "void",
        "unsigned",
        "int64_t",
        "StringRef",
        "ArrayRef",
        "LogicalResult",
        "Operation",
        "Range",
    ];
    let has_namespace = interface.code("cppNamespace").is_some();
    let is_cpp = |text: &str| {
        cpp::is_cpp(text) || has_namespace && SIGNS.iter().any(|sign| text.contains(sign))
    };
    let has_cpp = |method: &Record| {
        let arguments = method.dag_arguments("arguments", "ins").unwrap_or_default();
        let mut types = arguments
            .iter()
            .filter_map(|argument| argument.value().as_str());
        types.any(is_cpp)
            || ["returnType", "body", "defaultBody"]
                .iter()
                .any(|field| is_cpp(method.string(field)))
    };
    let methods = interface.records("methods");
    interface.code("rustPath").is_none()
        && (methods.iter().any(has_cpp) || has_namespace && methods.is_empty())
}

impl<'r> Builder<'r> {
    /// The format of an op, a type or an attribute, and whether a `FormatOf` gave it.
    pub(super) fn format_of(&self, record: Record<'r>) -> (Option<Text>, bool) {
        match self.classes.of(record).and_then(|class| class.attached) {
            Some(attached) => (attached.text("assemblyFormat"), true),
            None => (record.text("assemblyFormat"), false),
        }
    }

    /// Records that the declaration of `site` has a `FormatOf`, if it does.
    pub(super) fn note_attached(&mut self, site: &Site, class: Class<'r>) {
        let position = class.attached.map(Record::position);
        self.model
            .attached
            .extend(position.map(|it| (site.owner.clone(), it)));
    }

    /// Goes on without a format that has a mistake, if it may be one only to us. The loader shows it.
    pub(super) fn decline_format(
        &mut self,
        dialect: Record<'r>,
        is_attached: bool,
        error: Error,
    ) -> Result<()> {
        if is_attached || !self.is_loading() || !is_for_cpp(dialect) {
            return Err(error);
        }
        self.model.mistakes.push(error);
        Ok(())
    }

    /// Forgets the hooks since the first `kept`, and records `what` of the site in their place.
    pub(super) fn decline(
        &mut self,
        site: &Site,
        kept: usize,
        what: &str,
        consequence: &'static str,
    ) {
        self.model.fragments.truncate(kept);
        self.ignore(site, what);
        self.model.fragments[kept].consequence = Some(consequence);
    }
}
