//! The text of structured ops.

use toy_ir::text::{CustomSyntax, Delimiter, OpParser, OpPrinter, RegionStyle, SyntaxFunctions};
use toy_ir::{Attr, Builder, DeclaredOp, Ir, Op, OpFlag, OpState, Result, Value, Values};

use super::implied::{ImpliedBody, has_implied_body};
use super::loops::stated;
use super::nest::maps_attr;
use super::structured::element_types;
use super::{
    ElementwiseKindAttr, ElementwiseOp, GenericOp, IteratorType, IteratorTypeAttr, LoopNest, MapOp,
    ReduceOp, YieldOp,
};
use crate::shaped::shape_of;
use crate::syntax::{close_typed_operands, parse_iterator_types, print_header};

const SEGMENTS: &str = "operandSegmentSizes";

/// MLIR keeps the maps of a named op here, and shows them in the generic form. Nothing here relies on them.
const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

/// The `customSyntax` of a named op, whose body is not written.
pub const NAMED_SYNTAX: SyntaxFunctions = SyntaxFunctions {
    parse: parse_named,
    print: print_named,
};

/// The syntax of an op that leaves out its result types.
pub(super) const SHORT_SYNTAX: SyntaxFunctions = SyntaxFunctions {
    parse: parse_short,
    print: print_short,
};

/// `ins(...) outs(...)`. Returns the number of inputs.
fn parse_operands(parser: &mut OpParser, state: &mut OpState) -> Result<usize> {
    let mut inputs = 0;
    for keyword in ["ins", "outs"] {
        inputs = state.operands.len();
        if parser.eat(keyword) {
            parser.expect("(")?;
            let (operands, types) = close_typed_operands(parser)?;
            parser.resolve_each(&operands, &types, parser.name_location(), state)?;
        }
    }
    if state.kind.decl().operand_segments.is_some() {
        let operands = state.operands.clone();
        state.set_operand_groups(
            parser.context(),
            &[&operands[..inputs], &operands[inputs..]],
        );
    }
    Ok(inputs)
}

fn print_operands(printer: &mut OpPrinter, op: Op) {
    for (group, keyword) in [" ins(", " outs("].into_iter().enumerate() {
        let values = op.operand_group(printer.ir(), group);
        if !values.is_empty() {
            printer.write(keyword);
            printer.values(values);
            printer.write(" : ");
            printer.types_of(values);
            printer.write(")");
        }
    }
}

/// Gives the op a block that takes an element of each operand, and yields what `body` builds from those.
fn add_body(
    parser: &mut OpParser,
    state: &mut OpState,
    body: impl FnOnce(&mut Builder, &[Value]) -> Result<Values, String>,
) -> Result {
    let (region, mut builder) = (parser.empty_region(), Builder::new(parser.ir()));
    state.regions.push(region);
    let types = element_types(&builder, &state.operands);
    let block = builder.locate(state.location).add_block(region, &types);
    let (elements, builder) = (
        Values::from(block.arguments(&builder)),
        &mut builder.at_end(block),
    );
    let built = body(builder, &elements).map(|values| YieldOp::create(builder, &values));
    built
        .map(drop)
        .map_err(|reason| parser.error_at(parser.name_location(), reason))
}

fn declares(kind: toy_ir::OpKind, name: &str) -> bool {
    kind.decl().property_index(name).is_some()
}

/// The maps of a named op that states none of its own.
fn default_maps(ir: &Ir, state: &OpState) -> Option<Attr> {
    let nest = match state.kind.annotation("Linalg_Loops") {
        Some(loops) if loops.string("order") == Some("") => return None,
        Some(loops) => stated(ir, loops, &state.operands, |name| state.attribute(ir, name))?,
        None => LoopNest::elementwise(
            shape_of(ir, *state.operands.last()?).len(),
            state.operands.len(),
        ),
    };
    Some(maps_attr(ir, &nest.maps))
}

fn parse_named(parser: &mut OpParser, state: &mut OpState) -> Result {
    let context = parser.context();
    for name in ["kind", "indexing_maps"] {
        if declares(state.kind, name) && parser.eat(name) {
            parser.expect("=")?;
            state.set_attribute(context, name, parser.attribute()?);
        }
    }
    parser.prop_dict(state)?;
    parser.attr_dict(state)?;
    let inputs = parse_operands(parser, state)?;
    state.result_types = parser.optional_arrow_type_list()?;
    let body = ImpliedBody::of(parser.ir(), state)
        .ok_or_else(|| parser.error_at(state.location, "expected ElementwiseKind attribute"))?;
    let due = body.input_count;
    if inputs != due || state.operands.len() != due + 1 {
        let (due, found) = (due + 1, state.operands.len());
        return Err(parser.error_at(
            state.location,
            format_args!("expects {due} operands, the last as its one output, but got {found}"),
        ));
    }
    let has_fixed_rank = state
        .kind
        .annotation("Linalg_Loops")
        .is_some_and(|loops| loops.string("order") != Some("*"));
    let kept = if declares(state.kind, "indexing_maps") {
        Some("indexing_maps")
    } else {
        has_fixed_rank.then_some(MEMOIZED_MAPS)
    };
    if let Some(name) = kept.filter(|name| state.attribute(context, name).is_none())
        && let Some(maps) = default_maps(parser.ir(), state)
    {
        state.set_attribute(context, name, maps);
    }
    add_body(parser, state, |builder, elements| {
        Ok(Values::from_elem(body.build(builder, elements)?, 1))
    })
}

fn print_named(printer: &mut OpPrinter, op: Op) {
    if !has_implied_body(printer.ir(), op) {
        return printer.fall_back_to_generic(op);
    }
    let (ir, mut elided) = (printer.ir(), vec![SEGMENTS, MEMOIZED_MAPS]);
    if let Some(op) = op.cast::<ElementwiseOp>(ir) {
        printer.write(" kind=");
        printer.attribute(*ElementwiseKindAttr::new(ir, op.kind(ir)));
        elided.push("kind");
    }
    if declares(op.kind(ir), "indexing_maps") {
        let own = op.attribute(ir, "indexing_maps");
        if let Some(maps) = own.filter(|_| own != default_maps(ir, &OpState::like(ir, op))) {
            printer.write(" indexing_maps = ");
            printer.attribute(maps);
        }
        elided.push("indexing_maps");
    }
    printer.attr_dict(op, &elided);
    print_operands(printer, op);
    printer.optional_arrow_type_list(op.result_types(ir));
}

/// What an op that is a whole body takes of its elements: a reduction the one so far first, and a map the inputs.
fn payload_operands(is_reduction: bool, elements: &[Value]) -> Values {
    let Some((&last, inputs)) = elements.split_last() else {
        return Values::new();
    };
    is_reduction
        .then_some(last)
        .into_iter()
        .chain(inputs.iter().copied())
        .collect()
}

fn parse_short(parser: &mut OpParser, state: &mut OpState) -> Result {
    let (context, is_reduction) = (parser.context(), state.kind == ReduceOp::op_kind());
    let (has_body, mut payload) = (is_reduction || state.kind == MapOp::op_kind(), None);
    if has_body && parser.eat("{") {
        let (location, name) = (parser.location(), parser.keyword()?);
        let kind = context.op_kind(name).or_else(|| {
            context
                .allows_unregistered()
                .then(|| toy_ir::OpKind::unregistered(name))
        });
        let kind =
            kind.ok_or_else(|| parser.error_at(location, format_args!("op '{name}' is unknown")))?;
        parser.attr_dict(payload.insert(OpState::new(kind, state.location)))?;
        parser.expect("}")?;
    }
    parser.attr_dict(state)?;
    let inputs = parse_operands(parser, state)?;
    let outputs = state.operands.len() - inputs;
    if outputs != if is_reduction { inputs } else { 1 } {
        return Err(parser.error_at(
            state.location,
            format_args!("cannot have {outputs} outputs with {inputs} inputs"),
        ));
    }
    state.result_types = parser.ir().types_of(&state.operands[inputs..]);
    state.result_types.retain(|ty| ty.is_tensor(context));
    if let Some(list) = state.kind.decl().properties.first() {
        parser.expect(list.name)?;
        parser.expect("=")?;
        let mut numbers = Vec::new();
        parser.comma_list(Delimiter::Square, |parser| {
            parser.integer().map(|number| numbers.push(number))
        })?;
        state.set_attribute(context, list.name, Attr::i64_array(context, &numbers));
    }
    parser.attr_dict(state)?;
    if has_body && payload.is_none() {
        let arguments = parser.argument_list(Delimiter::Paren, OpParser::typed_argument)?;
        return parser
            .region(&arguments)
            .map(|region| state.regions.push(region));
    }
    add_body(parser, state, |builder, elements| {
        let Some(mut payload) = payload else {
            return Ok(elements.iter().take(1).copied().collect());
        };
        payload.operands = payload_operands(is_reduction, elements);
        payload
            .result_types
            .extend(elements.last().map(|last| last.ty(builder)));
        Ok(builder.create(payload).results(builder).collect())
    })
}

/// The one op of the body, if its name says all that the body does.
fn payload(ir: &Ir, op: Op) -> Option<Op> {
    let body = op.region_at(ir, 0).entry(ir)?;
    let (payload, end) = (body.first_op(ir)?, body.last_op(ir)?);
    let operands = payload_operands(op.is::<ReduceOp>(ir), body.arguments(ir));
    let is_all = payload.next(ir) == Some(end)
        && payload.regions(ir).is_empty()
        && end.attributes(ir).is_empty();
    let fits = !operands.is_empty()
        && payload.operands(ir) == &operands[..]
        && payload.results(ir).eq(end.operands(ir).iter().copied());
    // The properties of an unregistered op cannot stand among its attributes.
    let has_own_properties =
        payload.has(ir, OpFlag::Unregistered) && payload.properties(ir).iter().any(Option::is_some);
    let can_be_named = !has_own_properties && toy_ir::decl::is_bare_identifier(payload.name(ir));
    (is_all && fits && can_be_named && payload.results(ir).len() == 1).then_some(payload)
}

fn print_short(printer: &mut OpPrinter, op: Op) {
    let ir = printer.ir();
    let has_body = op.is::<MapOp>(ir) || op.is::<ReduceOp>(ir);
    if !has_body && !has_implied_body(ir, op) {
        return printer.fall_back_to_generic(op);
    }
    // The short form has no place for the name of the body's result.
    let is_nameless = |payload: &Op| payload.results(ir).all(|result| result.name(ir).is_none());
    let payload = payload(ir, op).filter(|_| has_body).filter(is_nameless);
    if let Some(payload) = payload {
        let flags = payload
            .attribute(ir, "fastmath")
            .and_then(|it| crate::arith::FastMathFlagsAttr::cast(ir, it));
        write!(printer, " {{ {}", payload.name(ir));
        printer.attr_dict(
            payload,
            if flags.is_some_and(|it| it.value(ir).is_empty()) {
                &["fastmath"]
            } else {
                &[]
            },
        );
        printer.write(" }");
    }
    print_operands(printer, op);
    let list = op.kind(ir).decl().properties.first().map(|it| it.name);
    if let Some((name, numbers)) = list.zip(
        op.properties(ir)
            .first()
            .and_then(|&it| it?.as_i64_array(ir)),
    ) {
        write!(printer, " {name} = [{}] ", crate::shaped::listed(numbers));
    }
    printer.attr_dict(op, list.as_slice());
    if let Some(body) = op
        .region_at(ir, 0)
        .entry(ir)
        .filter(|_| has_body && payload.is_none())
    {
        printer.indented(|printer| {
            printer.newline();
            printer.write("(");
            printer.comma_list(body.arguments(ir), |printer, &argument| {
                printer.typed_argument(argument)
            });
            printer.write(") ");
            printer.region(
                op.region_at(ir, 0),
                RegionStyle::DEFAULT.without_arguments(),
            );
        });
    }
}

impl CustomSyntax for GenericOp {
    fn parse(parser: &mut OpParser, state: &mut OpState) -> Result {
        let context = parser.context();
        parse_iterator_types(parser, state, |word| {
            Some(*IteratorTypeAttr::new(
                context,
                IteratorType::from_keyword(word)?,
            ))
        })?;
        parser.attr_dict(state)?;
        parse_operands(parser, state)?;
        if parser.eat("attrs") {
            parser.expect("=")?;
            parser.attr_dict(state)?;
        }
        state.regions.push(parser.region(&[])?);
        state.result_types = parser.optional_arrow_type_list()?;
        Ok(())
    }

    fn print(self, printer: &mut OpPrinter) {
        const HEADER: [&str; 5] = [
            "doc",
            "indexing_maps",
            "iterator_types",
            "library_call",
            SEGMENTS,
        ];
        let ir = printer.ir();
        print_header(printer, *self, &HEADER[..4], |kind| {
            Some(IteratorTypeAttr::cast(ir, kind)?.value(ir).keyword())
        });
        print_operands(printer, *self);
        if !self.attributes(ir).is_empty() {
            printer.write(" attrs = ");
            printer.attr_dict(*self, &HEADER);
        }
        printer.write(" ");
        printer.region(self.region(ir), RegionStyle::DEFAULT);
        printer.optional_arrow_type_list(self.result_types(ir));
    }
}
