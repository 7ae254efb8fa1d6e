//! The passes that a pipeline can name.

use std::sync::Arc;

use toy_ir::decl::PassDecl;

use super::Pass;

/// Passes by name, and the lowerings that make up each target's way down.
#[derive(Clone, Default)]
pub struct Registry {
    makers: Vec<(&'static PassDecl, Maker)>,
    pub(super) lowerings: Vec<Arc<dyn std::any::Any + Send + Sync>>,
}

type Maker = Arc<dyn Fn() -> Box<dyn Pass> + Send + Sync>;

impl Registry {
    /// No passes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pass. It takes the place of an earlier one with the same name.
    pub fn register<P: Pass + Default>(&mut self) -> &mut Self {
        self.insert(P::default().decl(), Arc::new(|| Box::new(P::default())))
    }

    /// Like [`Registry::register`], for a pass that each use copies, such as an [`FnPass`](super::FnPass).
    pub fn add(&mut self, pass: impl Pass + Clone) -> &mut Self {
        self.insert(pass.decl(), Arc::new(move || Box::new(pass.clone())))
    }

    fn insert(&mut self, decl: &'static PassDecl, maker: Maker) -> &mut Self {
        self.makers
            .retain(|(known, _)| known.argument != decl.argument);
        self.makers.push((decl, maker));
        self
    }

    /// The pass with this name or alias, with its default options.
    pub fn create(&self, name: &str) -> Option<Box<dyn Pass>> {
        let is_named = |decl: &PassDecl| decl.argument == name || decl.aliases.contains(&name);
        self.makers
            .iter()
            .find(|(decl, _)| is_named(decl))
            .map(|(_, make)| make())
    }

    /// Every name and alias.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.decls().flat_map(|decl| {
            [decl.argument]
                .into_iter()
                .chain(decl.aliases.iter().copied())
        })
    }

    #[doc(hidden)]
    pub fn decls(&self) -> impl Iterator<Item = &'static PassDecl> {
        self.makers.iter().map(|entry| entry.0)
    }
}
