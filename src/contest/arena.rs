//! A contest's whole graph, with the type of its positions erased.
//!
//! A node is a `choose`, a `chance` or a `pay`. A position's own node comes first, and then those nested in
//! its rule. A position whose rule is only a `goto` or a `swap` gets a node with one certain edge.

use super::amount::Number;
use super::fraction::bits;
use super::next::{Decider, unequal_lists};
use super::pool::Pool;
use super::rounding::DOUBT;
use dashu_ratio::RBig;
use std::ops::Range;

/// Who decides what follows a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// A player, counted from 0 in the node's own seats.
    Seat(usize),
    Chance,
    Over,
}

#[derive(Clone, Copy)]
enum NodeKind {
    Choice { seat: u16 },
    Chance { weights: u32 },
    Forward { weights: u32 },
    Ending { amounts: u32 },
}

#[derive(Clone, Copy)]
struct Node {
    kind: NodeKind,
    first_edge: u32,
}

/// The default leads to the start, with no name and no gain.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub to: u32,
    name: u32,
    /// The id of a list of amounts, or 0 if nobody gains anything.
    pub gains: u32,
    pub swaps: bool,
    /// Whether `to` is still a position's id, as it is until the arena is closed.
    to_position: bool,
}

impl Edge {
    /// The way into a node from outside the game, with the first two players in their own seats or exchanged.
    pub fn entering(node: u32, swaps: bool) -> Self {
        Self { to: node, swaps, ..Self::default() }
    }

    /// The way into what lies beyond `next`, which leaves the node that this enters. It pays nothing.
    pub fn then(&self, next: &Self) -> Self {
        Self::entering(next.to, self.swaps != next.swaps)
    }

    /// The seat, beyond this edge, of whoever had `seat` before it.
    #[inline]
    pub fn seat_after(&self, seat: usize) -> usize {
        seat ^ usize::from(self.swaps)
    }

    /// Whether the two differ in name alone.
    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        self.to == other.to && self.gains == other.gains && self.swaps == other.swaps
    }
}

/// Where a new edge leads.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Position { id: u32, swaps: bool },
    Nested { node: u32 },
}

/// A float, and how far the number that it stands for can be from it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    pub fn of(exact: &RBig) -> Self {
        let rounded = exact.to_f64();
        let value = *rounded.value_ref();
        let is_exact = rounded.error_ref().is_none();
        Self { value, error: if is_exact { 0.0 } else { value.abs().next_up() - value.abs() } }
    }
}

#[derive(Default)]
pub(crate) struct Arena {
    /// How many amounts each list has, or 0 before the first.
    pub players: usize,
    /// The share of itself by which each amount is in doubt: 0, unless the rules have a rounded float.
    pub doubt: f64,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// Each position's own node.
    pub position_nodes: Vec<u32>,
    /// Whether every node has a twin, in the second half, for when the seats are exchanged.
    pub has_twins: bool,
    names: Pool<u8>,
    amounts: Pool<Number>,
    weights: Pool<Number>,
    /// These two lie item by item beside `amounts` and `weights`.
    estimates: Vec<Estimate>,
    odds: Vec<f64>,
    /// The memory held by fractions.
    fraction_bytes: usize,
}

// Building. Each error completes a sentence that begins with the position.
impl Arena {
    pub(super) fn begin_position(&mut self) {
        self.position_nodes.push(self.len());
    }

    fn add_node(&mut self, kind: NodeKind) {
        self.nodes.push(Node { kind, first_edge: self.edges.len() as u32 });
    }

    pub(super) fn add_ending(&mut self, amounts: &[Number]) -> Result<(), String> {
        let amounts = self.add_amounts(amounts)?;
        self.add_node(NodeKind::Ending { amounts });
        Ok(())
    }

    pub(super) fn add_forward(&mut self) {
        let weights = self.add_weights(&[Number::Whole(1)]);
        self.add_node(NodeKind::Forward { weights });
    }

    pub(super) fn add_fork(&mut self, decider: &Decider) {
        let kind = match decider {
            Decider::Player { seat, .. } => NodeKind::Choice { seat: *seat as u16 },
            Decider::Chance { weights } => NodeKind::Chance { weights: self.add_weights(weights) },
        };
        self.add_node(kind);
    }

    /// Adds an edge to the newest node.
    pub(super) fn add_edge(&mut self, target: Target, name: &str, gains: &[Number]) -> Result<(), String> {
        let name = self.names.add(name.as_bytes()).0;
        let list = if gains.is_empty() { 0 } else { self.add_amounts(gains)? };
        let gains = if gains.iter().all(Number::is_zero) { 0 } else { list };
        self.edges.push(match target {
            Target::Position { id, swaps } => Edge { to: id, name, gains, swaps, to_position: true },
            Target::Nested { node } => Edge { to: node, name, gains, swaps: false, to_position: false },
        });
        Ok(())
    }

    fn add_amounts(&mut self, amounts: &[Number]) -> Result<u32, String> {
        if self.players != 0 && self.players != amounts.len() {
            return Err(unequal_lists(amounts.len(), self.players));
        }
        self.players = amounts.len();
        let (id, is_new) = self.amounts.add(amounts);
        if is_new {
            self.weigh(amounts);
            self.estimates.extend(amounts.iter().map(|amount| match amount {
                Number::Whole(_) => Estimate { value: amount.float(), error: 0.0 },
                _ => Estimate::of(&amount.exact()),
            }));
        }
        Ok(id)
    }

    fn add_weights(&mut self, weights: &[Number]) -> u32 {
        let (id, is_new) = self.weights.add(weights);
        if is_new {
            self.weigh(weights);
            match weights.iter().fold(Number::Whole(0), |total, weight| total.plus(weight)) {
                Number::Whole(total) if weights.iter().all(|weight| matches!(weight, Number::Whole(_))) => {
                    self.odds.extend(weights.iter().map(|weight| weight.float() / total as f64));
                }
                _ => self.odds.extend(shares(weights).iter().map(|share| share.to_f64().value())),
            }
        }
        id
    }

    fn weigh(&mut self, numbers: &[Number]) {
        for number in numbers.iter().filter(|number| matches!(number, Number::Ratio(_))) {
            self.fraction_bytes += 80 + bits(&number.exact()) / 8;
        }
    }

    /// Points every edge at a node, once all positions have theirs, and settles what the floats mean.
    pub fn close(&mut self) {
        for edge in self.edges.iter_mut().filter(|edge| edge.to_position) {
            edge.to = self.position_nodes[edge.to as usize];
            edge.to_position = false;
        }
        self.clear_residues();
        if self.amounts.items().iter().chain(&*self.weights.items()).any(Number::is_rounded) {
            self.doubt = DOUBT;
            self.estimates.iter_mut().for_each(|amount| amount.error += DOUBT * amount.value.abs());
        }
    }

    /// Makes 0 of amounts such as `0.55 * 100.0 - 55.0`, unless others nearly as small show them to be meant.
    fn clear_residues(&mut self) {
        const GAP: f64 = 1e10;
        let amounts = self.amounts.items();
        let (mut largest_residue, mut least_other) = (0.0_f64, f64::INFINITY);
        for amount in amounts.iter().filter(|amount| !amount.is_zero()) {
            if amount.looks_like_residue() {
                largest_residue = largest_residue.max(amount.float().abs());
            } else {
                least_other = least_other.min(amount.float().abs());
            }
        }
        if largest_residue == 0.0 || least_other < GAP * largest_residue {
            return;
        }
        for (amount, estimate) in amounts.iter_mut().zip(&mut self.estimates) {
            if amount.looks_like_residue() {
                *amount = Number::Whole(0);
                *estimate = Estimate::default();
            }
        }
        for edge in &mut self.edges {
            if self.amounts.get(edge.gains).iter().all(Number::is_zero) {
                edge.gains = 0;
            }
        }
    }

    pub fn has_swaps(&self) -> bool {
        self.edges.iter().any(|edge| edge.swaps)
    }

    /// Gives every node a twin, to which each `swap` crosses, so that the two players can choose differently.
    pub fn part_the_seats(&mut self) {
        let (nodes, edges) = (self.len(), self.edges.len());
        self.nodes.extend_from_within(..);
        self.edges.extend_from_within(..);
        self.nodes[nodes as usize..].iter_mut().for_each(|twin| twin.first_edge += edges as u32);
        for (index, edge) in self.edges.iter_mut().enumerate() {
            edge.to += if edge.swaps == (index < edges) { nodes } else { 0 };
        }
        self.position_nodes.extend(self.position_nodes.clone().iter().map(|node| node + nodes));
        self.has_twins = true;
    }

    /// The ids of the positions on a way from a start to `position`, while the arena is still open.
    pub fn way_to(&self, position: u32) -> Vec<u32> {
        let mut finders = vec![u32::MAX; position as usize + 1];
        for node in (0..self.len()).rev() {
            for edge in self.edges(node).iter().filter(|edge| edge.to_position && edge.to <= position) {
                finders[edge.to as usize] = node;
            }
        }
        let finder = |&id: &u32| Some(self.position_of(finders[id as usize])).filter(|&finder| finder < id);
        let mut way: Vec<u32> = std::iter::successors(Some(position), finder).collect();
        way.reverse();
        way
    }
}

impl Arena {
    /// The number of nodes.
    pub fn len(&self) -> u32 {
        self.nodes.len() as u32
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Roughly the memory held, with what the values will take.
    pub fn bytes(&self) -> u64 {
        let graph = size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..]);
        let pools = self.names.bytes() + 2 * (self.amounts.bytes() + self.weights.bytes());
        let values = self.nodes.len() * self.players * size_of::<f64>();
        (graph + pools + values + self.fraction_bytes) as u64
    }

    #[inline]
    pub fn turn(&self, node: u32) -> Turn {
        match self.nodes[node as usize].kind {
            NodeKind::Choice { seat } => Turn::Seat(seat.into()),
            NodeKind::Chance { .. } | NodeKind::Forward { .. } => Turn::Chance,
            NodeKind::Ending { .. } => Turn::Over,
        }
    }

    /// Whether the node stands for a rule that is only a `goto` or a `swap`.
    pub fn only_forwards(&self, node: u32) -> bool {
        matches!(self.nodes[node as usize].kind, NodeKind::Forward { .. })
    }

    #[inline]
    fn span(&self, node: u32) -> Range<usize> {
        let end = self.nodes.get(node as usize + 1).map_or(self.edges.len(), |next| next.first_edge as usize);
        self.nodes[node as usize].first_edge as usize..end
    }

    #[inline]
    pub fn edges(&self, node: u32) -> &[Edge] {
        &self.edges[self.span(node)]
    }

    /// Empty if the edge has none.
    pub fn name(&self, edge: &Edge) -> &str {
        std::str::from_utf8(self.names.get(edge.name)).expect("names are stored whole")
    }

    #[inline]
    fn weights_id(&self, node: u32) -> u32 {
        match self.nodes[node as usize].kind {
            NodeKind::Chance { weights } | NodeKind::Forward { weights } => weights,
            _ => 0,
        }
    }

    /// The nearest float to each edge's probability. Empty unless chance decides.
    #[inline]
    pub fn odds(&self, node: u32) -> &[f64] {
        &self.odds[self.weights.span(self.weights_id(node))]
    }

    pub fn exact_odds(&self, node: u32) -> Vec<RBig> {
        shares(self.weights.get(self.weights_id(node)))
    }

    /// The id of the list of amounts that the node pays, or 0 if it is not an ending.
    pub fn payment(&self, node: u32) -> u32 {
        match self.nodes[node as usize].kind {
            NodeKind::Ending { amounts } => amounts,
            _ => 0,
        }
    }

    /// A seat's amount in a list. The list 0 gives everyone nothing.
    #[inline]
    pub fn amount(&self, list: u32, seat: usize) -> Estimate {
        if list == 0 { Estimate::default() } else { self.estimates[self.amounts.span(list).start + seat] }
    }

    pub fn exact_amount(&self, list: u32, seat: usize) -> RBig {
        self.amounts.get(list).get(seat).map_or(RBig::ZERO, Number::exact)
    }

    /// What a list gives the players together.
    pub fn total(&self, list: u32) -> Number {
        self.amounts.get(list).iter().fold(Number::Whole(0), |total, amount| total.plus(amount))
    }

    /// The position in whose rule the node is.
    pub fn position_of(&self, node: u32) -> u32 {
        let node = if self.is_twin(node) { node - self.len() / 2 } else { node };
        self.position_nodes.partition_point(|&first| first <= node) as u32 - 1
    }

    /// The node at the top of that rule.
    pub fn top_of(&self, node: u32) -> u32 {
        self.position_nodes[self.position_nodes.partition_point(|&first| first <= node) - 1]
    }

    pub fn is_twin(&self, node: u32) -> bool {
        self.has_twins && node >= self.len() / 2
    }

    pub fn is_position(&self, node: u32) -> bool {
        self.position_nodes.binary_search(&node).is_ok()
    }
}

fn shares(weights: &[Number]) -> Vec<RBig> {
    let weights: Vec<RBig> = weights.iter().map(Number::exact).collect();
    let total = weights.iter().fold(RBig::ZERO, |total, weight| total + weight);
    weights.into_iter().map(|weight| weight / &total).collect()
}
