//! `Debug` for the types whose contents are too large, or too private, to show.

use crate::bytecode::Bytecode;
use crate::text::{
    Directive, OpParser, OpPrinter, ParameterArguments, ParameterDirective,
    ParametricSyntaxFunctions, ParsedArguments, Parser, PrintedArguments, Printer, SyntaxFunctions,
    ValueNames,
};
use crate::{Builder, Context, Dominance, DominatorTree, Ir, Walk};

/// Implements `Debug` for each type by printing its name alone.
#[doc(hidden)]
#[macro_export]
macro_rules! debug_by_name {
    ($($name:ident $(<$($generic:tt),*>)? $(where $parameter:ident)?),* $(,)?) => {$(
        impl $(<$parameter>)? ::std::fmt::Debug for $name $(<$($generic),*>)? {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )*};
}

debug_by_name!(
    Builder<'_>,
    Bytecode<'_>,
    Context,
    Dominance,
    DominatorTree,
    Ir,
    Walk<'_>
);
debug_by_name!(
    OpParser<'_>,
    OpPrinter<'_>,
    Parser<'_>,
    Printer<'_>,
    ValueNames<'_>
);
debug_by_name!(
    Directive,
    SyntaxFunctions,
    ParameterDirective,
    ParametricSyntaxFunctions
);
debug_by_name!(
    ParameterArguments<'_>,
    ParsedArguments<'_>,
    PrintedArguments<'_>
);
