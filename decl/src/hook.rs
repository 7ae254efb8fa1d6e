//! References from descriptors to Rust code.

use std::any::Any;

/// Rust code that a declaration names or holds: a verifier, a folder, a predicate, a directive.
#[derive(Clone, Copy, Debug)]
pub struct Hook {
    /// The index of the code among the fragments of the model that it came from.
    pub id: u32,
    /// The compiled code, whose type `toy-ir` fixes for each use. It is absent in a loaded dialect
    /// unless the loader knows the hook by name.
    pub run: Option<&'static (dyn Any + Send + Sync)>,
}

impl Hook {
    /// The compiled code, if there is any.
    #[inline]
    pub fn get<T: 'static>(&self) -> Option<&'static T> {
        let code = self.run?.downcast_ref();
        debug_assert!(
            code.is_some(),
            "a hook is not a {}",
            std::any::type_name::<T>()
        );
        code
    }
}

/// A baked hook refers to the static `HOOK_<id>`, which the generator must put in scope.
impl databake::Bake for Hook {
    fn bake(&self, _: &databake::CrateEnv) -> databake::TokenStream {
        let id = self.id;
        format!("toy_decl::Hook {{ id: {id}, run: Some(&HOOK_{id}) }}")
            .parse()
            .expect("the text is a Rust expression")
    }
}

crate::descriptors! {
    /// Where a record was declared.
    pub struct Origin {
        /// The file's name, without its folder.
        pub file: &'static str,
        /// The line, counted from 1.
        pub line: u32,
    }
}

impl databake::BakeSize for Hook {
    fn borrows_size(&self) -> usize {
        0
    }
}
