//! The aliases of a printed file: `#map`, `#set`, `#loc`, `#distinct` and `!tuple`.
//!
//! They are found by a dry run of the printer, so they are met in print order. As in MLIR, they
//! are then sorted so that each is defined after those that it uses, and numbered. The table never
//! changes afterwards, and printers on several threads can share it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Elision, PrintOptions, Printer};
use crate::text::parse::ExternalResources;
use crate::{Attr, AttrKind, Child, Context, Location, Resource, TypeKind};

/// A tuple with more elements than this gets an alias.
const LONG_TUPLE: usize = 16;

/// The aliases that a file uses.
#[derive(Debug, Default)]
pub(crate) struct Aliases {
    names: FxHashMap<Child, (&'static str, u32)>,
    /// The aliases that are defined before the ops, in order.
    leading: Vec<Child>,
    /// The aliases that only the locations of ops use, which are defined after the ops.
    trailing: Vec<Child>,
    /// The number of each distinct attribute.
    distinct: FxHashMap<Attr, usize>,
    /// The resources that are used, in order.
    resources: Vec<Resource>,
    /// What to print under `external_resources`.
    pub(crate) external: Vec<ExternalResources>,
}

#[derive(Default)]
pub(super) struct Collector {
    indices: FxHashMap<Child, usize>,
    /// Everything that was met, in order.
    visits: Vec<Visit>,
    /// The visits of the parts of everything, one range for each.
    parts: Vec<usize>,
    /// The parts so far of each visit that is under way.
    pending: Vec<usize>,
    under_way: usize,
    /// How often anything that may need an alias has been met.
    count: usize,
    deferring: bool,
    /// The visits that were not within another, in order, less those that changed nothing.
    outermost: Vec<OuterVisit>,
}

/// One visit of a dry run, which [`Printer::replay`] repeats in another.
#[derive(Clone, Copy)]
pub(crate) struct OuterVisit {
    child: Child,
    elision: Elision,
    deferring: bool,
}

struct Visit {
    child: Child,
    name: Option<&'static str>,
    /// 0 if no alias is in it; else one more than the greatest depth of its parts.
    depth: usize,
    deferred: bool,
    parts: Range<usize>,
}

impl Aliases {
    /// Whether anything in the context could need the table. If not, the dry run can be skipped.
    pub(crate) fn may_be_needed(context: &Context, options: &PrintOptions) -> bool {
        let types = || context.0.types.values();
        let attrs = || context.0.attrs.values();
        options.debug_info
            || types().any(|kind| type_alias_name(kind).is_some())
            || attrs().any(|kind| {
                attr_alias_name(kind).is_some()
                    || matches!(
                        kind,
                        AttrKind::Distinct { .. } | AttrKind::DenseResource { .. }
                    )
            })
    }

    /// The aliases for what a printer from [`Printer::collecting`] has printed.
    pub(crate) fn collected_by(printer: Printer) -> Self {
        let (context, options) = (printer.context, printer.options);
        let visits = printer
            .collector
            .map_or_else(Vec::new, |collector| collector.visits);
        let mut aliases = Self::default();
        if !options.local_scope {
            aliases.assign_names(&visits);
        }
        aliases.resources = used_resources(context, &visits);
        aliases.distinct = aliases.number_distinct(context, options, &visits);
        aliases
    }

    /// Numbers the distinct attributes in the order in which the file shows them.
    fn number_distinct(
        &self,
        context: &Context,
        options: &PrintOptions,
        visits: &[Visit],
    ) -> FxHashMap<Attr, usize> {
        let mut found: Vec<_> = visits
            .iter()
            .filter_map(|visit| match visit.child {
                Child::Attr(attr) if matches!(attr.kind(context), AttrKind::Distinct { .. }) => {
                    Some((visit.deferred, attr))
                }
                _ => None,
            })
            .collect();
        if found.is_empty() {
            return FxHashMap::default();
        }
        found.sort_by_key(|&(deferred, _)| deferred);
        let mut scratch = Vec::new();
        let mut printer = Printer::new(context, &mut scratch, options).with_aliases(self);
        printer.file_header();
        for (_, attr) in found {
            printer.distinct_number(attr);
        }
        printer.distinct
    }

    fn assign_names(&mut self, visits: &[Visit]) {
        let mut named: Vec<_> = visits
            .iter()
            .filter_map(|visit| Some((visit, visit.name?)))
            .collect();
        // `!` sorts before `#`, so types come before attributes.
        named.sort_by_key(|&(visit, name)| (visit.depth, name));
        let mut counts = FxHashMap::<&str, u32>::default();
        for (visit, name) in named {
            let count = counts.entry(name).or_default();
            self.names.insert(visit.child, (name, *count));
            *count += 1;
            let section = if visit.deferred {
                &mut self.trailing
            } else {
                &mut self.leading
            };
            section.push(visit.child);
        }
    }
}

impl Collector {
    /// Notes that something is used where its alias, and those in it, must already be defined.
    fn require_early(&mut self, index: usize) {
        if std::mem::take(&mut self.visits[index].deferred) {
            for part in self.visits[index].parts.clone() {
                self.require_early(self.parts[part]);
            }
        }
    }
}

impl<'a> Printer<'a> {
    /// A printer for the dry run, whose text goes to `scratch` and means nothing.
    pub(crate) fn collecting(
        context: &'a Context,
        scratch: &'a mut Vec<u8>,
        options: &'a PrintOptions,
    ) -> Self {
        Self {
            collector: Some(Box::default()),
            ..Self::new(context, scratch, options)
        }
    }

    /// Makes the printer use these aliases. Call it before printing anything.
    pub(crate) fn with_aliases(mut self, aliases: &'a Aliases) -> Self {
        self.aliases = Some(aliases);
        self
    }

    /// Whether this is the dry run that finds aliases, in which only types, attributes and
    /// locations matter.
    #[inline(always)]
    pub(crate) fn is_collecting(&self) -> bool {
        self.collector.is_some()
    }

    /// Prints the alias definitions that come before the ops, each on a line.
    pub(crate) fn file_header(&mut self) {
        if let Some(aliases) = self.aliases {
            self.definitions(&aliases.leading);
        }
    }

    /// Prints the alias definitions and the resources that come after the ops' last newline.
    pub(crate) fn file_footer(&mut self) {
        if let Some(aliases) = self.aliases {
            self.definitions(&aliases.trailing);
            if !self.options.local_scope {
                self.file_metadata(&aliases.resources, &aliases.external);
            }
        }
    }

    /// Prints the alias of `child`, and says whether it has one.
    #[inline]
    pub(super) fn alias(&mut self, child: Child) -> bool {
        let Some(&(name, number)) = self.aliases.and_then(|aliases| aliases.names.get(&child))
        else {
            return self.spelling.is_some() && self.written_alias(child);
        };
        self.write(name);
        if number > 0 {
            self.integer(number);
        }
        true
    }

    /// The number that is printed for a distinct attribute.
    pub(super) fn distinct_number(&mut self, attr: Attr) -> usize {
        let shared = self.aliases.and_then(|aliases| aliases.distinct.get(&attr));
        let next = self.distinct.len();
        *shared.unwrap_or_else(|| self.distinct.entry(attr).or_insert(next))
    }

    /// Collects a location whose alias may be defined at the end of the file.
    pub(super) fn visit_deferred(&mut self, location: Location) {
        self.collector().deferring = true;
        self.visit(Child::Location(location), Elision::Never);
        self.collector().deferring = false;
    }

    /// How often the dry run has met anything that may need an alias.
    pub(crate) fn visit_count(&self) -> usize {
        self.collector.as_ref().map_or(0, |it| it.count)
    }

    /// What the dry run has met since the last call.
    pub(crate) fn take_visits(&mut self) -> Vec<OuterVisit> {
        std::mem::take(&mut self.collector().outermost)
    }

    /// Repeats the visits of another dry run.
    pub(crate) fn replay(&mut self, visits: impl IntoIterator<Item = OuterVisit>) {
        for visit in visits {
            self.collector().deferring = visit.deferring;
            self.visit(visit.child, visit.elision);
        }
        self.collector().deferring = false;
    }

    /// Collects `child` and its parts.
    pub(super) fn visit(&mut self, child: Child, elision: Elision) {
        if !matches!(child, Child::Location(_)) && !child.nesting(self.context).has_nameable {
            return;
        }
        let collector = self.collector();
        collector.count += 1;
        let (known, deferring) = (collector.indices.get(&child).copied(), collector.deferring);
        let is_new = known.is_none_or(|index| collector.visits[index].deferred && !deferring);
        if is_new && collector.under_way == 0 {
            collector.outermost.push(OuterVisit {
                child,
                elision,
                deferring,
            });
        }
        let index = match known {
            Some(index) if deferring => index,
            Some(index) => {
                collector.require_early(index);
                index
            }
            None => self.first_visit(child, elision),
        };
        let collector = self.collector();
        if collector.under_way > 0 {
            collector.pending.push(index);
        }
    }

    fn first_visit(&mut self, child: Child, elision: Elision) -> usize {
        let name = match child {
            Child::Type(ty) => type_alias_name(ty.kind(self.context)),
            Child::Attr(attr) => attr_alias_name(attr.kind(self.context)),
            Child::Location(_) => Some("#loc"),
        };
        let collector = self.collector();
        let (index, first_part) = (collector.visits.len(), collector.pending.len());
        collector.indices.insert(child, index);
        collector.visits.push(Visit {
            child,
            name,
            depth: 0,
            deferred: collector.deferring,
            parts: 0..0,
        });
        collector.under_way += 1;

        let length = self.out.len();
        self.in_full(child, elision);
        self.out.truncate(length);

        let Collector {
            visits,
            parts,
            pending,
            under_way,
            ..
        } = self.collector();
        *under_way -= 1;
        let start = parts.len();
        parts.extend(pending.drain(first_part..));
        let below = parts[start..]
            .iter()
            .map(|&part| visits[part].depth)
            .max()
            .unwrap_or(0);
        visits[index].depth = below + usize::from(below > 0 || name.is_some());
        visits[index].parts = start..parts.len();
        index
    }

    fn collector(&mut self) -> &mut Collector {
        self.collector.as_mut().expect("only the dry run visits")
    }

    fn in_full(&mut self, child: Child, elision: Elision) {
        match child {
            Child::Type(ty) => self.type_in_full(ty),
            Child::Attr(attr) => self.attribute_in_full(attr, elision),
            Child::Location(location) => self.location_in_full(location),
        }
    }

    fn definitions(&mut self, children: &[Child]) {
        for &child in children {
            self.alias(child);
            self.write(" = ");
            self.in_full(child, Elision::Never);
            self.write("\n");
        }
    }
}

fn used_resources(context: &Context, visits: &[Visit]) -> Vec<Resource> {
    let used = visits.iter().filter_map(|visit| match visit.child {
        Child::Attr(attr) => match attr.kind(context) {
            AttrKind::DenseResource { resource, .. } => Some(resource),
            _ => None,
        },
        _ => None,
    });
    indexmap::IndexSet::<_>::from_iter(used)
        .into_iter()
        .cloned()
        .collect()
}

fn type_alias_name(kind: &TypeKind) -> Option<&'static str> {
    matches!(kind, TypeKind::Tuple(elements) if elements.len() > LONG_TUPLE).then_some("!tuple")
}

fn attr_alias_name(kind: &AttrKind) -> Option<&'static str> {
    match kind {
        AttrKind::AffineMap(_) => Some("#map"),
        AttrKind::IntegerSet(_) => Some("#set"),
        AttrKind::Location(_) => Some("#loc"),
        AttrKind::Distinct { referenced, .. } if *referenced != Attr::UNIT => Some("#distinct"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Parser;
    use crate::{Location, Result, Source};

    /// Reads and prints a file that has, in place of ops, `= attribute` and an optional location.
    fn reprint(text: &str) -> Result<String> {
        let (context, source) = (Context::new(), Source::new("in", text));
        let mut parser = Parser::new(&context, &source);
        while parser.top_level_definition()? {}
        parser.expect("=")?;
        let attr = parser.attribute()?;
        let location = parser
            .optional_attribute()?
            .and_then(|attr| attr.as_location(&context));
        while parser.top_level_definition()? {}

        let options = PrintOptions {
            debug_info: location.is_some(),
            ..Default::default()
        };
        let body = |printer: &mut Printer| {
            printer.write("= ");
            printer.attribute(attr);
            printer.op_location(location.unwrap_or(Location::UNKNOWN));
            printer.write("\n");
        };
        let mut scratch = Vec::new();
        let mut dry_run = Printer::collecting(&context, &mut scratch, &options);
        body(&mut dry_run);
        let mut aliases = Aliases::collected_by(dry_run);
        aliases.external = parser.take_external_resources();
        let mut out = Vec::new();
        let mut printer = Printer::new(&context, &mut out, &options).with_aliases(&aliases);
        printer.file_header();
        body(&mut printer);
        printer.file_footer();
        Ok(String::from_utf8(out).unwrap())
    }

    #[test]
    fn aliases_come_after_their_parts_and_op_locations_come_last() {
        let text =
            r#"= [distinct[7]<>, distinct[3]<affine_map<() -> (1)>>, loc("a")] loc("b"("a"))"#;
        let expected = r#"#loc = loc("a")
#map = affine_map<() -> (1)>
#distinct = distinct[0]<#map>
= [distinct[1]<>, #distinct, #loc] loc(#loc1)
#loc1 = loc("b"(#loc))
"#;
        assert_eq!(reprint(text).unwrap(), expected);
    }

    #[test]
    fn resources_are_written_back() {
        let text = r#"= dense_resource<a> : tensor<1xi8>

{-#
  dialect_resources: {
    builtin: {
      a: "0x01000000FF"
    }
  },
  external_resources: {
    tool: {
      on: true,
      name: "x"
    }
  }
#-}
"#;
        assert_eq!(reprint(text).unwrap(), text);
    }

    #[test]
    fn aliases_that_double_are_refused() {
        let doubling: String = (0..60)
            .map(|n| format!("!t{} = tuple<!t{n}, !t{n}>\n", n + 1))
            .collect();
        let error = reprint(&format!("!t0 = i1\n{doubling}= !t60")).unwrap_err();
        assert!(error.message().contains("more than the limit"), "{error}");
    }
}
