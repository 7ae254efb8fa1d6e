//! The cycles of a graph.

/// The strongly connected components, each after those that it leads to (Tarjan's algorithm).
pub(crate) fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = 0;
    const DONE: usize = usize::MAX;
    // For a node on the stack, the lowest height on the stack that it is known to reach.
    let mut lowest = vec![UNSEEN; edges.len()];
    let (mut components, mut stack, mut path) = (Vec::new(), Vec::new(), Vec::new());
    for start in 0..edges.len() {
        let mut entering = Some(start).filter(|&start| lowest[start] == UNSEEN);
        loop {
            if let Some(node) = entering.take() {
                stack.push(node);
                lowest[node] = stack.len();
                path.push((node, stack.len(), 0));
            }
            let Some((node, height, next)) = path.last_mut() else {
                break;
            };
            match edges[*node].get(*next) {
                Some(&target) if lowest[target] == UNSEEN => entering = Some(target),
                Some(&target) => {
                    lowest[*node] = lowest[*node].min(lowest[target]);
                    *next += 1;
                }
                None => {
                    if lowest[*node] == *height {
                        let component = stack.split_off(*height - 1);
                        component.iter().for_each(|&member| lowest[member] = DONE);
                        components.push(component);
                    }
                    path.pop();
                }
            }
        }
    }
    components
}
