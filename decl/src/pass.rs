//! Passes and their options.

crate::descriptors! {
    /// A pass's declaration.
    pub struct PassDecl {
        /// The name of its record, such as `Canonicalizer`.
        pub name: &'static str,
        /// Its name in pipelines and flags, such as `canonicalize`.
        pub argument: &'static str,
        /// Other names for it in pipelines and flags.
        pub aliases: &'static [&'static str],
        /// One line of documentation.
        pub summary: &'static str,
        /// The ops that it runs on.
        pub anchor: PassAnchor,
        /// If it is a dialect's way down, that dialect's name.
        pub lowers: Option<&'static str>,
        /// The names of the dialects that it then produces.
        pub produces: &'static [&'static str],
        /// What it does.
        pub body: PassBody,
        /// Its options.
        pub options: &'static [OptionDecl],
        /// The name and the description of each thing that it counts.
        pub statistics: &'static [(&'static str, &'static str)],
    }

    /// What a pass does.
    pub enum PassBody {
        /// Whatever its Rust type does.
        Code,
        /// It applies the patterns of this set until nothing changes.
        Greedy(&'static str),
        /// It converts with the patterns and types of this set. No op of these dialects may remain.
        Conversion(&'static str, &'static [&'static str]),
    }

    /// The ops that a pass runs on.
    pub enum PassAnchor {
        /// Any op.
        Any,
        /// The op with this full name.
        Op(&'static str),
        /// Any op with this interface.
        Interface(&'static str),
    }

    /// An option of a pass.
    pub struct OptionDecl {
        /// Its name between the braces, such as `max-iterations`.
        pub argument: &'static str,
        /// One line of documentation.
        pub summary: &'static str,
        /// The default, as it would be written in a pipeline.
        pub default: &'static str,
    }
}
