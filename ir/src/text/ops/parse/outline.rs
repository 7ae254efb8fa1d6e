//! Reading what `OpPrinter::outline` wrote.

use super::scopes::ValueScopes;
use super::{CurrentOp, OpParser};
use crate::decl::OpSyntax;
use crate::text::{Parser, format};
use crate::{Ir, Location, Op, OpKind, OpState, Source};

impl OpParser<'_> {
    /// The op, if all of `text` and none of `follower` belongs to it; and whether that held a
    /// distinct attribute or a resource.
    pub(in crate::text) fn outline(
        ir: &mut Ir,
        kind: OpKind,
        text: &[u8],
        follower: &str,
    ) -> Option<(Op, bool)> {
        let OpSyntax::Format(format) = kind.decl().syntax else {
            return None;
        };
        let context = ir.context().clone();
        let source = Source::new("", [text, b"\n", follower.as_bytes()].concat());
        let values = ValueScopes::new(ir.create_block());
        let current = CurrentOp {
            name: kind.name(),
            location: Location::UNKNOWN,
            default_dialect: "",
        };
        let mut parser = OpParser::new(Parser::new(&context, &source), ir, values, current);
        let mut state = OpState::new(kind, Location::UNKNOWN);
        parser.block_header().ok()?;
        format::parse_op(&mut parser, format, &mut state).ok()?;
        let is_exact = parser.token.start == text.len() + 1;
        is_exact.then(|| (parser.ir.create_op(&state), parser.has_identities()))
    }
}
