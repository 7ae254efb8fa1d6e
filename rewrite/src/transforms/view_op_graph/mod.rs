//! `view-op-graph`: the IR as Graphviz text.
//!
//! The layout of the text is MLIR's. An op is a record with a port for each operand and result; a
//! block, and an op with regions, is a cluster, whose edges end at an invisible node within it.

mod labels;

use std::fmt::{Display, Write};

use rustc_hash::FxHashMap;
use toy_ir::text::ValueNames;
use toy_ir::{Block, Ir, Op, Result, Value};

use super::ViewOpGraph;
use crate::{Pass, PassRun};
use labels::{Labels, quoted};

impl Pass for ViewOpGraph {
    fn run(&self, ir: &mut Ir, root: Op, run: &mut PassRun) -> Result {
        let mut graph = Graph {
            labels: Labels {
                options: self,
                ir,
                names: ValueNames::as_printed(ir, root),
            },
            hues: hues(ir, root),
            text: "digraph G {\n  compound = true;\n".into(),
            depth: 1,
            last_id: 0,
            definers: FxHashMap::default(),
            starts: FxHashMap::default(),
            ops: Vec::new(),
            steps: Vec::new(),
        };
        graph.op(root);
        run.print(graph.finish());
        Ok(())
    }
}

struct Graph<'a> {
    labels: Labels<'a>,
    hues: FxHashMap<&'static str, f64>,
    text: String,
    depth: usize,
    last_id: usize,
    definers: FxHashMap<Value, Node>,
    /// The first op of each block.
    starts: FxHashMap<Block, Node>,
    ops: Vec<(Op, Node)>,
    /// Each op with the next one in its block.
    steps: Vec<(Node, Node)>,
}

#[derive(Clone, Copy)]
struct Node {
    id: usize,
    /// The cluster that it stands for.
    cluster: Option<usize>,
}

impl Graph<'_> {
    fn op(&mut self, op: Op) -> Node {
        let ir = self.labels.ir;
        let node = if op.regions(ir).is_empty() {
            let (hue, label) = (self.hues[op.name(ir)], quoted(&self.labels.record(op)));
            self.node(format_args!(
                "fillcolor = \"{hue:.6} 0.3 0.95\", label = {label}, shape = Mrecord, style = filled"
            ))
        } else {
            self.cluster(&self.labels.title(op), |graph| {
                let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
                blocks.for_each(|block| graph.block(block));
            })
        };
        self.definers.extend(op.results(ir).map(|it| (it, node)));
        self.ops.push((op, node));
        node
    }

    fn block(&mut self, block: Block) {
        let ir = self.labels.ir;
        self.cluster("", |graph| {
            for &argument in block.arguments(ir) {
                let label = quoted(&graph.labels.definition(argument));
                let node = graph.node(format_args!("label = {label}, shape = Mrecord"));
                graph.definers.insert(argument, node);
            }
            let mut previous = None;
            for op in block.ops(ir) {
                let node = graph.op(op);
                match previous.replace(node) {
                    Some(previous) => graph.steps.push((previous, node)),
                    None => _ = graph.starts.insert(block, node),
                }
            }
        });
    }

    fn cluster(&mut self, label: &str, contents: impl FnOnce(&mut Self)) -> Node {
        self.last_id += 1;
        let id = self.last_id;
        self.line(format_args!("subgraph cluster_{id} {{"));
        self.depth += 1;
        let anchor = self.node("label = \" \", shape = plain");
        self.line(format_args!("label = {};", quoted(label)));
        contents(self);
        self.depth -= 1;
        self.line("}");
        Node {
            cluster: Some(id),
            ..anchor
        }
    }

    fn node(&mut self, attributes: impl Display) -> Node {
        self.last_id += 1;
        let id = self.last_id;
        self.line(format_args!("v{id} [{attributes}];"));
        Node { id, cluster: None }
    }

    fn finish(mut self) -> String {
        let Labels { options, ir, .. } = self.labels;
        let ops = std::mem::take(&mut self.ops);
        if options.print_control_flow_edges {
            for (from, to) in std::mem::take(&mut self.steps) {
                self.edge(from, to, None);
            }
            for &(op, node) in &ops {
                for successor in op.successors(ir) {
                    if let Some(&start) = self.starts.get(successor) {
                        self.edge(node, start, None);
                    }
                }
            }
        }
        if options.print_data_flow_edges {
            for &(op, node) in &ops {
                for (operand, port) in Vec::from_iter(self.labels.operand_ports(op)) {
                    if let Some(&definer) = self.definers.get(&operand) {
                        let source = self.labels.port("res", operand);
                        self.edge(definer, node, Some([&source, &port]));
                    }
                }
            }
        }
        self.text + "}\n"
    }

    /// An edge that carries a value between two `ports`, or else control. A cluster has no ports.
    fn edge(&mut self, from: Node, to: Node, ports: Option<[&str; 2]>) {
        let end = |node: Node, which: usize, side| match ports.filter(|_| node.cluster.is_none()) {
            Some(ports) => format!("v{}:{}:{side}", node.id, ports[which]),
            None => format!("v{}", node.id),
        };
        let mut edge = format!("{} -> {}[", end(from, 0, 's'), end(to, 1, 'n'));
        if let Some(cluster) = to.cluster {
            _ = write!(edge, "lhead = cluster_{cluster}, ");
        }
        if let Some(cluster) = from.cluster {
            _ = write!(edge, "ltail = cluster_{cluster}, ");
        }
        let style = if ports.is_some() { "solid" } else { "dashed" };
        self.line(format_args!("{edge}style = {style}];"));
    }

    fn line(&mut self, text: impl Display) {
        _ = writeln!(self.text, "{:1$}{text}", "", 2 * self.depth);
    }
}

/// A hue for each name of an op, evenly spread in the order in which the ops end.
fn hues(ir: &Ir, root: Op) -> FxHashMap<&'static str, f64> {
    fn rank(ir: &Ir, op: Op, ranks: &mut FxHashMap<&'static str, f64>) {
        for inner in op.regions(ir).iter().flat_map(|region| region.ops(ir)) {
            rank(ir, inner, ranks);
        }
        let next = ranks.len() as f64;
        ranks.entry(op.name(ir)).or_insert(next);
    }
    let mut hues = FxHashMap::default();
    rank(ir, root, &mut hues);
    let count = hues.len() as f64;
    hues.values_mut().for_each(|hue| *hue /= count);
    hues
}
