//! What every tool does alike, and the project's own dialects and passes for them.

use toy_driver::Loader;
pub(crate) use toy_driver::tool::*;
use toy_ir::Context;
use toy_passes::Registry;

/// A context with the project's dialects.
pub(crate) fn context() -> Context {
    let mut context = Context::new();
    toy_opdefs::register_all(&mut context);
    context
}

/// A registry with the project's passes.
pub(crate) fn registry() -> Registry {
    let mut registry = Registry::new();
    toy_passes::register_all(&mut registry);
    registry
}

/// A loader whose files can include those of the project's dialects.
pub(crate) fn loader() -> Loader {
    Loader::new().td_files(toy_opdefs::TD_FILES)
}
