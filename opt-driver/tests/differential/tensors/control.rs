//! Choices, loops and calls that pass tensors on.

use std::cell::OnceCell;
use std::rc::Rc;

use super::builder::{Block, Builder};
use super::slice::Offset;
use super::value::{Dims, Kind, State, Value, list, typed, types};

pub(super) struct Function {
    name: String,
    /// The first says how much deeper it may recurse.
    parameters: Vec<Value>,
    /// Values with the types of its results.
    results: Vec<Value>,
    body: OnceCell<Block>,
}

fn declared(values: &[Value]) -> String {
    list(values.iter().map(|value| format!("{value}: {}", value.ty)))
}

fn bound(arguments: &[Value], inits: &[Value]) -> String {
    list(
        arguments
            .iter()
            .zip(inits)
            .map(|(argument, init)| format!("{argument} = {init}")),
    )
}

impl Builder {
    pub(super) fn control_flow(&mut self, dest: Value) -> Value {
        let mut values = vec![dest];
        for _ in 0..self.random.u32(..3) {
            values.push(if self.one_in(4) {
                self.any_tensor()
            } else {
                self.tensor_like(dest.ty)
            });
        }
        match self.choose(13) {
            0 => {
                let (condition, other) = (self.condition(), self.tensor_like(dest.ty));
                let text = format!("arith.select {condition}, {dest}, {other} : {}", dest.ty);
                self.op(dest.ty, text, move |state, at| {
                    state.at([other, dest][state.index(condition)], &at)
                })
            }
            1..=3 => {
                let condition = self.condition();
                self.choice(condition, &values, |builder| builder.successors(&values))[0]
            }
            4 | 5 if !dest.shape.is_empty() => self.forall(&values),
            6 | 7 => self.call_any(&values),
            8 if self.is_full() => self.execute_region(&values),
            _ => self.repeat(&values),
        }
    }

    /// The end of a block: for each value, that one, a changed one, its neighbour or any other.
    fn successors(&mut self, values: &[Value]) -> Vec<Value> {
        self.statements(2);
        let mut next = values.to_vec();
        if next.len() > 1 && next[0].ty == next[1].ty && self.one_in(3) {
            next.swap(0, 1);
        }
        for value in &mut next {
            if self.one_in(4) {
                *value = self.tensor_like(value.ty);
            }
            if !self.one_in(3) {
                *value = self.write(*value);
            }
        }
        self.statements(1);
        next
    }

    fn uses_branches(&mut self) -> bool {
        self.may_branch && self.is_full() && self.random.bool()
    }

    fn choice(
        &mut self,
        condition: Value,
        like: &[Value],
        then: impl FnOnce(&mut Self) -> Vec<Value>,
    ) -> Vec<Value> {
        let (branches, id) = (self.uses_branches(), self.id());
        let then = self.block(&[], branches, then);
        let otherwise = self.block(&[], branches, |builder| builder.successors(like));
        let results = self.fresh_like(like);
        let [(first, firsts), (second, seconds)] =
            [&then, &otherwise].map(|it| (&it.text, typed(&it.yielded)));
        let text = if !branches && !self.is_portable() && self.one_in(4) {
            format!(
                "%case{id} = arith.index_castui {condition} : i1 to index\n{} = scf.index_switch %case{id} -> {}\n\
                case 1 {{\n{first}scf.yield {firsts}\n}}\ndefault {{\n{second}scf.yield {seconds}\n}}",
                list(&results),
                types(like)
            )
        } else if !branches {
            format!(
                "{} = scf.if {condition} -> ({}) {{\n{first}scf.yield {firsts}\n}} else {{\n{second}scf.yield {seconds}\n}}",
                list(&results),
                types(like)
            )
        } else if second.is_empty() {
            format!(
                "cf.cond_br {condition}, ^then{id}, ^end{id}({seconds})\n^then{id}:\n{first}cf.br ^end{id}({firsts})\n^end{id}({}):",
                declared(&results)
            )
        } else {
            format!(
                "cf.cond_br {condition}, ^then{id}, ^else{id}\n^then{id}:\n{first}cf.br ^end{id}({firsts})\n^else{id}:\n{second}cf.br ^end{id}({seconds})\n^end{id}({}):",
                declared(&results)
            )
        };
        self.scope.extend(&results);
        let targets = results.clone();
        self.emit(text, move |state| {
            let taken = [&otherwise, &then][state.index(condition)];
            taken.run(state);
            state.assign(&targets, &taken.yielded);
        });
        results
    }

    fn execute_region(&mut self, like: &[Value]) -> Value {
        let (body, results) = (
            self.block(&[], true, |builder| builder.successors(like)),
            self.fresh_like(like),
        );
        let text = format!(
            "{} = scf.execute_region -> ({}) {{\n{}scf.yield {}\n}}",
            list(&results),
            types(like),
            body.text,
            typed(&body.yielded)
        );
        self.scope.extend(&results);
        let result = results[0];
        self.emit(text, move |state| {
            body.run(state);
            state.assign(&results, &body.yielded);
        });
        result
    }

    /// A counted loop, or a loop that has ops before its test too: an `scf.while`, or one of branches.
    fn repeat(&mut self, inits: &[Value]) -> Value {
        let (trips, branches, id) = (self.random.usize(..4), self.uses_branches(), self.id());
        let is_counted = !branches && (self.is_portable() || !self.one_in(3));
        let (limit, counter) = (self.index(trips), self.fresh(Kind::Index.of(&[])));
        let [before, after, results] = [0; 3].map(|_| self.fresh_like(inits));
        let head = self.block(&before, branches, |builder| {
            if is_counted || builder.random.bool() {
                before.clone()
            } else {
                builder.successors(&before)
            }
        });
        let body = self.block(&[&[counter], &after[..]].concat(), branches, |builder| {
            builder.successors(&after)
        });
        let (names, all, head_text, body_text) =
            (list(&results), types(inits), &head.text, &body.text);
        let (tested, yielded) = (list(&head.yielded), list(&body.yielded));
        let test = format!("%more{id} = arith.cmpi ult, %i{id}, {limit} : index");
        let advance = format!("%next{id} = arith.addi {counter}, %c1 : index");
        let text = if is_counted && !self.is_portable() && self.one_in(5) {
            format!(
                "{names} = affine.for {counter} = 0 to {trips} iter_args({}) -> ({all}) {{\n{body_text}affine.yield {yielded} : {all}\n}}",
                bound(&after, inits)
            )
        } else if is_counted {
            format!(
                "{names} = scf.for {counter} = %c0 to {limit} step %c1 iter_args({}) -> ({all}) {{\n{body_text}scf.yield {yielded} : {all}\n}}",
                bound(&after, inits)
            )
        } else if branches {
            format!(
                "cf.br ^head{id}(%c0, {} : index, {all})\n^head{id}(%i{id}: index, {}):\n{head_text}{test}\n\
                cf.cond_br %more{id}, ^body{id}(%i{id}, {tested} : index, {all}), ^end{id}({tested} : {all})\n\
                ^body{id}({counter}: index, {}):\n{body_text}{advance}\ncf.br ^head{id}(%next{id}, {yielded} : index, {all})\n^end{id}({}):",
                list(inits),
                declared(&before),
                declared(&after),
                declared(&results)
            )
        } else {
            format!(
                "%trips{id}, {names} = scf.while (%i{id} = %c0, {}) : (index, {all}) -> (index, {all}) {{\n{head_text}{test}\n\
                scf.condition(%more{id}) %i{id}, {tested} : index, {all}\n}} do {{\n\
                ^bb0({counter}: index, {}):\n{body_text}{advance}\nscf.yield %next{id}, {yielded} : index, {all}\n}}",
                bound(&before, inits),
                declared(&after)
            )
        };
        self.scope.extend(&results);
        let (inits, result) = (inits.to_vec(), results[0]);
        self.emit(text, move |state| {
            state.assign(&before, &inits);
            head.run(state);
            for trip in 0..trips {
                state.set(counter, [Some(trip as i32)]);
                state.assign(&after, &head.yielded);
                body.run(state);
                state.assign(&before, &body.yielded);
                head.run(state);
            }
            state.assign(&results, &head.yielded);
        });
        result
    }

    /// Each thread replaces a part of one cross-section of each shared tensor, and reads no other cross-section of those.
    fn forall(&mut self, dests: &[Value]) -> Value {
        let (ty, counter) = (dests[0].ty, self.fresh(Kind::Index.of(&[])));
        // With several shared tensors, MLIR's results are often wrong.
        let most = if self.is_portable() { 1 } else { dests.len() };
        let dests = Vec::from_iter(dests[..most].iter().copied().filter(|dest| dest.ty == ty));
        let (shared, results) = (self.fresh_like(&dests), self.fresh_like(&dests));
        let dim = self.random.usize(..ty.shape.len());
        let sizes: Dims = ty
            .shape
            .iter()
            .map(|&size| self.random.usize(1..=size + 2).min(size))
            .collect();
        let mut taken = self.slice(ty.shape, sizes.with(dim, 1), true);
        let mut put = if self.one_in(4) {
            self.moved(ty.shape, taken.clone())
        } else {
            taken.clone()
        };
        (taken.offsets[dim], put.offsets[dim]) =
            (Offset::Dynamic(counter), Offset::Dynamic(counter));
        let body = self.block(&[counter], false, |builder| {
            let part = |(&dest, &shared)| {
                let source = if builder.one_in(4) { dest } else { shared };
                builder.extract_slice(source, taken.clone())
            };
            let parts = Vec::from_iter(dests.iter().zip(&shared).map(part));
            builder.successors(&parts)
        });
        let insertion = |(part, whole)| {
            format!(
                "tensor.parallel_insert_slice {part} into {whole}{} : {} into {ty}\n",
                put.text(),
                put.ty
            )
        };
        let insertions: String = body.yielded.iter().zip(&shared).map(insertion).collect();
        let text = format!(
            "{} = scf.forall ({counter}) in ({}) shared_outs({}) -> ({}) {{\n{}scf.forall.in_parallel {{\n{insertions}}}\n}}",
            list(&results),
            ty.shape[dim],
            bound(&shared, &dests),
            types(&dests),
            body.text
        );
        self.scope.extend(&results);
        let result = results[0];
        self.emit(text, move |state| {
            state.assign(&shared, &dests);
            state.assign(&results, &dests);
            for thread in 0..ty.shape[dim] {
                state.set(counter, [Some(thread as i32)]);
                body.run(state);
                for (&part, &result) in body.yielded.iter().zip(&results) {
                    let mut elements = state.all(result).to_vec();
                    for at in part.shape.positions() {
                        elements[ty.shape.number(&put.place(state, at))] = state.at(part, &at);
                    }
                    state.set(result, elements);
                }
            }
        });
        result
    }

    fn call_any(&mut self, values: &[Value]) -> Value {
        let known = self
            .functions
            .iter()
            .find(|it| it.results[0].ty == values[0].ty)
            .cloned();
        let function = known
            .filter(|_| self.random.bool())
            .unwrap_or_else(|| self.function(values));
        let mut arguments = vec![self.index_below(3), values[0]];
        arguments.extend(
            function.parameters[2..]
                .iter()
                .map(|it| self.tensor_like(it.ty)),
        );
        self.call(&function, arguments)[0]
    }

    fn call(&mut self, function: &Rc<Function>, arguments: Vec<Value>) -> Vec<Value> {
        let results = self.fresh_like(&function.results);
        let text = format!(
            "{} = func.call @{}({}) : ({}) -> ({})",
            list(&results),
            function.name,
            list(&arguments),
            types(&arguments),
            types(&results)
        );
        let (callee, targets) = (function.clone(), results.clone());
        self.emit(text, move |state| {
            let (mut frame, body) = (State::default(), callee.body.get().unwrap());
            for (&parameter, &argument) in callee.parameters.iter().zip(&arguments) {
                frame.set(parameter, state.all(argument).iter().copied());
            }
            body.run(&mut frame);
            for (&target, &returned) in targets.iter().zip(&body.yielded) {
                state.set(target, frame.all(returned).iter().copied());
            }
            state.printed.extend(frame.printed);
        });
        self.scope.extend(&results);
        results
    }

    fn function(&mut self, like: &[Value]) -> Rc<Function> {
        let (depth, tensors) = (self.fresh(Kind::Index.of(&[])), self.fresh_like(like));
        let function = Rc::new(Function {
            name: format!("f{}_{}", self.seed, depth.id),
            parameters: [&[depth], &tensors[..]].concat(),
            results: like.to_vec(),
            body: OnceCell::new(),
        });
        let outer = std::mem::take(&mut self.scope);
        let body = self.block(&function.parameters, true, |builder| {
            if builder.is_portable() || !builder.one_in(4) {
                return builder.successors(&tensors);
            }
            let text = format!("arith.cmpi ne, {depth}, %c0 : index");
            let goes_on = builder.op(Kind::Condition.of(&[]), text, move |state, _| {
                Some((state.index(depth) > 0).into())
            });
            builder.choice(goes_on, &tensors, |builder| {
                let less = builder.op(
                    depth.ty,
                    format!("arith.subi {depth}, %c1 : index"),
                    move |state, _| Some(state.index(depth) as i32 - 1),
                );
                let arguments = [vec![less], builder.successors(&tensors)].concat();
                let results = builder.call(&function, arguments);
                builder.successors(&results)
            })
        });
        self.scope = outer;
        let visibility = if self.one_in(3) { "" } else { "private " };
        // A function may as well return from each block that would go to its last.
        let mut text = body.text.clone() + "return " + &typed(&body.yielded);
        if let Some((start, last)) = body.text.rsplit_once("\n^")
            && let Some((label, arguments)) = last.split_once('(')
            && arguments == format!("{}):\n", declared(&body.yielded))
            && !start.contains(&format!(", ^{label}("))
        {
            let exit = |line: &str| match line.strip_prefix(&format!("cf.br ^{label}(")) {
                Some(operands) => format!("return {}\n", operands.trim_end_matches(')')),
                None => format!("{line}\n"),
            };
            text = start.lines().map(exit).collect();
        }
        self.definitions += &format!(
            "func.func {visibility}@{}({}) -> ({}) {{\n{}{text}\n}}\n",
            function.name,
            declared(&function.parameters),
            types(like),
            super::CONSTANTS
        );
        function.body.get_or_init(|| body);
        self.functions.push(function.clone());
        function
    }
}
