//! Orders functions so that each comes after those that it calls, and refuses recursion.

use rustc_hash::FxHashMap;
use toy_ir::{Attr, Diagnostic, Result};

use crate::ast::{Expression, ExpressionKind, Function, Position};

/// How long a chain of calls may be.
const MAX_DEPTH: usize = 20_000;
/// How many functions of a cycle an error names.
const CYCLE_SHOWN: usize = 12;

/// The positions in `functions`, callees first.
pub(crate) fn callees_first(
    functions: &[&Function],
    numbers: &FxHashMap<&str, usize>,
    file: Attr,
) -> Result<Vec<usize>> {
    let calls_of = |function: usize| {
        let mut calls = Vec::new();
        for expression in functions[function]
            .reachable()
            .iter()
            .filter_map(|statement| statement.expression())
        {
            collect_calls(expression, numbers, &mut calls);
        }
        calls
    };
    let calls: Vec<Vec<(usize, Position)>> = (0..functions.len()).map(calls_of).collect();
    // The length of the longest chain of calls from each finished function; 0 for an open one.
    let mut heights: Vec<Option<usize>> = vec![None; functions.len()];
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for start in 0..functions.len() {
        if heights[start].is_none() {
            heights[start] = Some(0);
            path.push((start, calls[start].iter()));
        }
        while let Some((function, rest)) = path.last_mut() {
            let function = *function;
            let Some(&(callee, position)) = rest.next() else {
                let height = 1 + calls[function]
                    .iter()
                    .filter_map(|call| heights[call.0])
                    .max()
                    .unwrap_or(0);
                if height > MAX_DEPTH {
                    let location = functions[function].position.in_file(file);
                    return Err(Diagnostic::error(
                        location,
                        format_args!("calls nest at most {MAX_DEPTH} deep"),
                    ));
                }
                heights[function] = Some(height);
                order.push(function);
                path.pop();
                continue;
            };
            if heights[callee] == Some(0) {
                let cycle = path
                    .iter()
                    .map(|open| open.0)
                    .skip_while(|&open| open != callee)
                    .chain([callee]);
                return Err(recursion(
                    cycle.map(|number| functions[number].name.text).collect(),
                    position,
                    file,
                ));
            }
            if heights[callee].is_none() {
                heights[callee] = Some(0);
                path.push((callee, calls[callee].iter()));
            }
        }
    }
    Ok(order)
}

fn recursion(mut cycle: Vec<&str>, position: Position, file: Attr) -> Diagnostic {
    if cycle.len() > CYCLE_SHOWN {
        cycle.splice(CYCLE_SHOWN - 2..cycle.len() - 1, ["..."]);
    }
    Diagnostic::error(
        position.in_file(file),
        format_args!("recursion is not supported: {}", cycle.join(" -> ")),
    )
}

fn collect_calls(
    expression: &Expression,
    numbers: &FxHashMap<&str, usize>,
    calls: &mut Vec<(usize, Position)>,
) {
    match &expression.kind {
        ExpressionKind::Call(name, arguments) => {
            arguments
                .iter()
                .for_each(|argument| collect_calls(argument, numbers, calls));
            calls.extend(
                numbers
                    .get(name)
                    .map(|&number| (number, expression.position)),
            );
        }
        ExpressionKind::Chain(first, links) => {
            collect_calls(first, numbers, calls);
            links
                .iter()
                .for_each(|link| collect_calls(&link.operand, numbers, calls));
        }
        ExpressionKind::Prefix(.., operand) => collect_calls(operand, numbers, calls),
        ExpressionKind::Struct(fields) => fields
            .iter()
            .for_each(|field| collect_calls(field, numbers, calls)),
        ExpressionKind::Tensor { .. } | ExpressionKind::Variable(_) => {}
    }
}
