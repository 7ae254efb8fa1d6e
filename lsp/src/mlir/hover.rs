//! What the name under the cursor stands for, and what is shown about it.

use toy_ir::OpFlag;

use super::Part;
use crate::index::{Description, Entity, Reading};
use crate::text::{Span, Text};

impl Reading for Part {
    /// An op's name stands for the symbol that it defines.
    fn entity_at(&self, offset: usize) -> Option<&Entity> {
        let index = &self.bindings.index;
        let symbol = || Some(&index.entities[self.bindings.op_named_at(offset)?.symbol?.1]);
        index.entity_at(offset).or_else(symbol)
    }

    fn describe(&self, text: &Text, offset: usize) -> Option<(Span, Description)> {
        let Some(name) = self.bindings.index.name_at(offset) else {
            let op = self.bindings.op_named_at(offset)?;
            let is_declared = !op.kind.has(OpFlag::Unregistered);
            return is_declared.then(|| (op.name.clone(), Description::Op(op.kind)));
        };
        let spelling = &text.as_str()[name.span.clone()];
        let definition = self.bindings.index.entities[name.entity]
            .definition
            .as_ref()?;
        let types = self.types_of(name.entity);
        let code = if types.is_empty() {
            text.as_str()[text.line_around(definition.start)]
                .trim()
                .into()
        } else if *definition == name.span {
            format!("{spelling} : {}", types.join(", "))
        } else {
            let number = spelling.rsplit_once('#').map_or(Ok(0), |it| it.1.parse());
            format!("{spelling} : {}", types.get::<usize>(number.ok()?)?)
        };
        Some((name.span.clone(), Description::code(&code)))
    }
}

impl Part {
    /// The type of each value that shares the name of the entity. There are none if it is no value,
    /// or if its op could not be read.
    pub(super) fn types_of(&self, entity: usize) -> Vec<String> {
        let (ir, Some(&(first, count))) = (&self.ir, self.bindings.values.get(&entity)) else {
            return Vec::new();
        };
        let values = (0..count as usize).map(|number| match first.defining_op(ir) {
            Some(op) => op.result_at(ir, first.index(ir) + number),
            None => first,
        });
        values.map(|it| it.ty(ir).display(ir).to_string()).collect()
    }
}
