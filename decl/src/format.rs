//! Custom syntax, as small programs that one engine both parses and prints.

use crate::Hook;

crate::descriptors! {
    /// An op's custom syntax.
    pub enum OpSyntax {
        /// There is none: the op is written in the generic form.
        Generic,
        /// A parser and a printer in Rust.
        Code(Hook),
    }

    /// The syntax of a dialect type or attribute, after its mnemonic.
    pub enum ParametricSyntax {
        /// Nothing follows the mnemonic.
        Bare,
        /// A parser and a printer in Rust.
        Code(Hook),
    }
}
