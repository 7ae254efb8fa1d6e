//! Dominance. A region's tree is built on first need, after which a query takes constant time for
//! each level of nesting between the two ops.

use rustc_hash::FxHashMap;

use crate::{Block, Definition, Ir, Op, Region, Value};

/// Answers dominance queries. It stays valid while no branch or block changes.
#[derive(Default)]
pub struct Dominance {
    trees: FxHashMap<Region, DominatorTree>,
}

/// The dominator tree of the reachable blocks of one region.
pub struct DominatorTree {
    /// Each block's position in `order`.
    positions: FxHashMap<Block, u32>,
    /// The tree in pre-order, with the number of blocks in each subtree.
    order: Vec<(Block, u32)>,
}

impl Dominance {
    /// No trees yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tree of `region`.
    pub fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        self.trees
            .entry(region)
            .or_insert_with(|| DominatorTree::new(ir, region))
    }

    /// Whether control can reach `block` from the entry of its region.
    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        block.is_entry(ir)
            || block
                .region(ir)
                .is_none_or(|region| self.tree(ir, region).contains(block))
    }

    /// Whether `op` may use `value`.
    pub fn is_available(&mut self, ir: &Ir, value: Value, op: Op) -> bool {
        match value.definition(ir) {
            Definition::Result(definer) => self.precedes(ir, definer, op),
            Definition::Argument(block) => Self::peer(ir, block, op)
                .is_some_and(|(_, other)| self.dominates_block(ir, block, other)),
        }
    }

    /// Whether `first` has finished on every path to `second`. In a graph region it always has.
    pub fn precedes(&mut self, ir: &Ir, first: Op, second: Op) -> bool {
        let Some(block) = first.block(ir) else {
            return false;
        };
        let Some((peer, other)) = Self::peer(ir, block, second) else {
            return false;
        };
        if other != block {
            return self.dominates_block(ir, block, other);
        }
        first.is_before(ir, peer) || block.region(ir).is_some_and(|region| region.is_graph(ir))
    }

    /// The ancestor of `op` in the region of `block`, and that ancestor's block.
    fn peer(ir: &Ir, block: Block, op: Op) -> Option<(Op, Block)> {
        let region = block.region(ir);
        op.ancestors(ir).find_map(|ancestor| {
            let other = ancestor.block(ir)?;
            (other == block || region.is_some() && other.region(ir) == region)
                .then_some((ancestor, other))
        })
    }

    fn dominates_block(&mut self, ir: &Ir, first: Block, second: Block) -> bool {
        first == second
            || first.is_entry(ir)
            || first
                .region(ir)
                .is_some_and(|region| self.tree(ir, region).dominates(first, second))
    }
}

const NONE: u32 = u32::MAX;

impl DominatorTree {
    /// Builds the tree with the Semi-NCA algorithm, in close to linear time.
    pub fn new(ir: &Ir, region: Region) -> Self {
        let (mut positions, mut blocks, mut parents) =
            (FxHashMap::default(), Vec::new(), Vec::new());
        let mut pending: Vec<(Block, u32)> = region
            .entry(ir)
            .map(|entry| (entry, 0))
            .into_iter()
            .collect();
        while let Some((block, parent)) = pending.pop() {
            let number = blocks.len() as u32;
            if *positions.entry(block).or_insert(number) == number {
                blocks.push(block);
                parents.push(parent);
                let successors = block.successors(ir).iter().rev();
                pending.extend(
                    successors
                        .filter(|next| next.region(ir) == Some(region))
                        .map(|&next| (next, number)),
                );
            }
        }

        let mut forest = Forest::new(blocks.len());
        for node in (1..blocks.len()).rev() {
            let predecessors = blocks[node]
                .predecessors(ir)
                .filter_map(|block| positions.get(&block));
            let lowest = predecessors
                .map(|&predecessor| forest.lowest_on_path(predecessor))
                .min();
            forest.link(node, parents[node], lowest.unwrap_or(0));
        }
        let mut dominators = parents;
        for node in 1..blocks.len() {
            while dominators[node] > forest.semidominators[node] {
                dominators[node] = dominators[dominators[node] as usize];
            }
        }

        // A dominator has a lower number than what it dominates, so two sweeps lay the tree out.
        let mut sizes = vec![1; blocks.len()];
        for node in (1..blocks.len()).rev() {
            sizes[dominators[node] as usize] += sizes[node];
        }
        let mut order: Vec<(Block, u32)> =
            blocks.iter().copied().zip(sizes.iter().copied()).collect();
        let mut next_free = vec![1; blocks.len()];
        for node in 1..blocks.len() {
            let position = next_free[dominators[node] as usize];
            next_free[dominators[node] as usize] += sizes[node];
            next_free[node] = position + 1;
            order[position as usize] = (blocks[node], sizes[node]);
            positions.insert(blocks[node], position);
        }
        Self { positions, order }
    }

    /// Whether `block` is reachable.
    pub fn contains(&self, block: Block) -> bool {
        self.positions.contains_key(&block)
    }

    /// Whether every path to `second` goes through `first`. That is so if there is no path.
    pub fn dominates(&self, first: Block, second: Block) -> bool {
        let Some(&second) = self.positions.get(&second) else {
            return true;
        };
        let subtree = |&start: &u32| start..start + self.order[start as usize].1;
        self.positions
            .get(&first)
            .map(subtree)
            .is_some_and(|subtree| subtree.contains(&second))
    }

    /// The reachable blocks, each with the number of blocks right after it that it dominates.
    pub fn pre_order(&self) -> impl Iterator<Item = (Block, usize)> {
        self.order
            .iter()
            .map(|&(block, size)| (block, size as usize - 1))
    }
}

/// The part of the depth-first tree that has been processed, with compressed paths.
struct Forest {
    ancestors: Vec<u32>,
    /// The lowest semidominator on the compressed path from each node to its ancestor.
    lowest: Vec<u32>,
    semidominators: Vec<u32>,
    path: Vec<usize>,
}

impl Forest {
    fn new(size: usize) -> Self {
        let lowest: Vec<u32> = (0..size as u32).collect();
        Self {
            ancestors: vec![NONE; size],
            semidominators: lowest.clone(),
            lowest,
            path: Vec::new(),
        }
    }

    fn link(&mut self, node: usize, parent: u32, semidominator: u32) {
        self.ancestors[node] = parent;
        self.semidominators[node] = semidominator;
        self.lowest[node] = semidominator;
    }

    fn lowest_on_path(&mut self, start: u32) -> u32 {
        let mut node = start as usize;
        while self.ancestors[node] != NONE && self.ancestors[self.ancestors[node] as usize] != NONE
        {
            self.path.push(node);
            node = self.ancestors[node] as usize;
        }
        while let Some(below) = self.path.pop() {
            self.lowest[below] = self.lowest[below].min(self.lowest[node]);
            self.ancestors[below] = self.ancestors[node];
            node = below;
        }
        self.lowest[start as usize]
    }
}
