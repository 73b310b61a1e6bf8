//! Strongly connected components, by Pearce's form of Tarjan's algorithm, on a stack of its own.
//!
//! Each node is ranked as the search enters it, and takes the least rank of any unfinished node that it can reach.
//! One that keeps its own rank can reach nothing earlier, so it and the nodes waiting since it was entered are a
//! component. All that they lead to has been finished by then.

use crate::base::heed_stop;

const UNSEEN: u32 = 0;
const DONE: u32 = u32::MAX;

struct Entered {
    node: u32,
    next_edge: u32,
    own_rank: u32,
    /// How many finished nodes were waiting for their component when this one was entered.
    waiting_before: u32,
}

/// Visits each component that the `roots` reach, after all those that it leads to. Its nodes are in
/// depth-first postorder. `successor` gives the end of a node's edge, by index, until there are no more.
pub(crate) fn for_each_component<E>(
    node_count: u32,
    roots: impl IntoIterator<Item = u32>,
    successor: impl Fn(u32, usize) -> Option<u32>,
    mut visit: impl FnMut(&[u32]) -> Result<(), E>,
) -> Result<(), E> {
    let mut ranks = vec![UNSEEN; node_count as usize];
    let mut path: Vec<Entered> = Vec::new();
    let mut waiting: Vec<u32> = Vec::new();
    let mut entered = 0;
    for root in roots {
        let mut unseen = Some(root).filter(|&root| ranks[root as usize] == UNSEEN);
        loop {
            if let Some(node) = unseen.take() {
                heed_stop();
                entered += 1;
                ranks[node as usize] = entered;
                path.push(Entered {
                    node,
                    next_edge: 0,
                    own_rank: entered,
                    waiting_before: waiting.len() as u32,
                });
            }
            let Some(frame) = path.last_mut() else { break };
            let here = frame.node as usize;
            match successor(frame.node, frame.next_edge as usize) {
                // The edge is met again once its end has been searched.
                Some(next) if ranks[next as usize] == UNSEEN => unseen = Some(next),
                Some(next) => {
                    ranks[here] = ranks[here].min(ranks[next as usize]);
                    frame.next_edge += 1;
                }
                None => {
                    waiting.push(frame.node);
                    if ranks[here] == frame.own_rank {
                        let first = frame.waiting_before as usize;
                        visit(&waiting[first..])?;
                        waiting.drain(first..).for_each(|member| ranks[member as usize] = DONE);
                    }
                    path.pop();
                }
            }
        }
    }
    Ok(())
}

/// For each node, the number of its component.
pub(crate) fn component_numbers(
    node_count: usize,
    successor: impl Fn(u32, usize) -> Option<u32>,
) -> Vec<u32> {
    let mut numbers = vec![0; node_count];
    let mut count = 0;
    let Ok(()) = for_each_component(node_count as u32, 0..node_count as u32, successor, |members| {
        members.iter().for_each(|&member| numbers[member as usize] = count);
        count += 1;
        Ok::<(), std::convert::Infallible>(())
    });
    numbers
}
