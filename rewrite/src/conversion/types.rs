//! What types become in a conversion.

use std::sync::Arc;

use toy_ir::{Builder, Context, Type, Types, Value, Values};

type Rule = dyn Fn(&TypeConverter, &Context, Type) -> Option<Types> + Send + Sync;
type Materialization = dyn Fn(&mut Builder, &[Value], &[Type]) -> Option<Values> + Send + Sync;

/// Says what each type becomes: one type, several, or none. At first every type stays as it is.
///
/// To build on another converter, clone it and add rules; the latest rule is asked first.
///
/// ```
/// use toy_ir::{Context, Type, Types};
/// use toy_rewrite::TypeConverter;
///
/// let mut types = TypeConverter::new();
/// types.add(|_, _, ty| (ty == Type::INDEX).then(|| Types::from_slice(&[Type::I64])));
/// types.add(|types, context, ty| types.convert_all(context, ty.as_tuple(context)?));
///
/// let context = &Context::new();
/// let pair = Type::tuple(context, &[Type::INDEX, Type::F32]);
/// assert_eq!(types.convert(context, pair).unwrap()[..], [Type::I64, Type::F32]);
/// ```
#[derive(Clone, Default)]
pub struct TypeConverter {
    rules: Vec<Arc<Rule>>,
    materializations: Vec<Arc<Materialization>>,
    refuses_others: bool,
    /// Whether a function type is converted part by part, before any rule is asked.
    pub(super) converts_signatures: bool,
}

impl TypeConverter {
    /// A converter with no rules.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which answers `None` to leave a type to the earlier ones. It gets the whole
    /// converter, for the types within the one at hand.
    pub fn add(
        &mut self,
        rule: impl Fn(&Self, &Context, Type) -> Option<Types> + Send + Sync + 'static,
    ) -> &mut Self {
        self.rules.push(Arc::new(rule));
        self
    }

    /// From now on, a type for which no rule answers has no counterpart.
    pub fn refuse_others(&mut self) -> &mut Self {
        self.refuses_others = true;
        self
    }

    /// Adds a way to make values of the given types from those at hand, in either direction. It is
    /// tried wherever converted code still meets other code at the end, in place of an
    /// `unrealized_conversion_cast`. If it answers `None` it must not have built anything.
    pub fn add_materialization(
        &mut self,
        build: impl Fn(&mut Builder, &[Value], &[Type]) -> Option<Values> + Send + Sync + 'static,
    ) -> &mut Self {
        self.materializations.push(Arc::new(build));
        self
    }

    /// What `ty` becomes; `None` if it has no counterpart.
    pub fn convert(&self, context: &Context, ty: Type) -> Option<Types> {
        if let Some((inputs, results)) =
            ty.as_function(context).filter(|_| self.converts_signatures)
        {
            let (inputs, results) = (
                self.convert_all(context, inputs)?,
                self.convert_all(context, results)?,
            );
            return Some(Types::from_slice(&[Type::function(
                context, &inputs, &results,
            )]));
        }
        let mut answers = self
            .rules
            .iter()
            .rev()
            .filter_map(|rule| rule(self, context, ty));
        answers
            .next()
            .or_else(|| (!self.refuses_others).then(|| Types::from_slice(&[ty])))
    }

    /// What `types` become, end to end.
    pub fn convert_all(&self, context: &Context, types: &[Type]) -> Option<Types> {
        types.iter().try_fold(Types::new(), |mut all, &ty| {
            all.extend(self.convert(context, ty)?);
            Some(all)
        })
    }

    /// Whether every type stays as it is.
    pub(super) fn is_identity(&self) -> bool {
        self.rules.is_empty() && !self.refuses_others
    }

    pub(super) fn materializations(&self) -> impl Iterator<Item = &Materialization> + Clone {
        self.materializations.iter().rev().map(|build| &**build)
    }
}
