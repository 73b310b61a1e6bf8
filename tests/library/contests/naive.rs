//! A contest as a plain list of positions, solved by trying every policy in fractions.

use backsolve::prelude::*;

#[derive(Clone, Debug)]
pub struct Step {
    pub to: usize,
    pub weight: u32,
    pub gains: Vec<i32>,
    pub swaps: bool,
}

#[derive(Clone, Debug)]
pub enum Spot {
    Choice(usize, Vec<Step>),
    Chance(Vec<Step>),
    End(Vec<i32>),
}

#[derive(Clone, Debug)]
pub struct Plain {
    pub players: usize,
    pub spots: Vec<Spot>,
}

/// For each spot, the index of the step chosen there. It is 0 where nobody chooses.
pub type Policy = Vec<usize>;

impl Step {
    fn next(&self) -> Next<usize> {
        gain(&self.gains, if self.swaps { swap(self.to) } else { goto(self.to) })
    }
}

impl Plain {
    pub fn contest(&self) -> Contest<usize> {
        let spots = self.spots.clone();
        let rule = move |at: usize| match &spots[at] {
            Spot::Choice(player, steps) => choose(*player, steps.iter().map(Step::next).enumerate()),
            Spot::Chance(steps) => chance(steps.iter().map(|step| (step.weight, step.next()))),
            Spot::End(amounts) => pay(amounts),
        };
        Contest::new(0, rule).starts(0..self.spots.len())
    }

    /// The same game with no swaps: spot `n + k` is spot `k` with the seats exchanged.
    pub fn unswapped(&self) -> Self {
        let count = self.spots.len();
        let copy = |index: usize| {
            let is_swapped = index >= count;
            let seated =
                |amounts: &[i32]| if is_swapped { vec![amounts[1], amounts[0]] } else { amounts.to_vec() };
            let step = |step: &Step| {
                let to = step.to + count * usize::from(is_swapped != step.swaps);
                Step { to, weight: step.weight, gains: seated(&step.gains), swaps: false }
            };
            match &self.spots[index % count] {
                Spot::Choice(player, steps) => {
                    Spot::Choice(player ^ usize::from(is_swapped), steps.iter().map(step).collect())
                }
                Spot::Chance(steps) => Spot::Chance(steps.iter().map(step).collect()),
                Spot::End(amounts) => Spot::End(seated(amounts)),
            }
        };
        Self { players: 2, spots: (0..2 * count).map(copy).collect() }
    }

    /// Every policy that differs from `policy` only in `player`'s choices.
    pub fn deviations(&self, policy: &Policy, player: usize) -> Vec<Policy> {
        let mut policies = vec![policy.clone()];
        for (at, spot) in self.spots.iter().enumerate() {
            if let Spot::Choice(chooser, steps) = spot
                && *chooser == player
            {
                let vary = |policy: &Policy| {
                    Vec::from_iter(
                        (0..steps.len()).map(|step| [&policy[..at], &[step], &policy[at + 1..]].concat()),
                    )
                };
                policies = policies.iter().flat_map(vary).collect();
            }
        }
        policies
    }

    fn taken(&self, policy: &Policy, at: usize) -> Vec<&Step> {
        match &self.spots[at] {
            Spot::Choice(_, steps) => vec![&steps[policy[at]]],
            Spot::Chance(steps) => steps.iter().collect(),
            Spot::End(_) => Vec::new(),
        }
    }

    pub fn reach(&self, policy: &Policy, from: usize) -> Vec<usize> {
        let mut reached = vec![from];
        let mut done = 0;
        while let Some(&at) = reached.get(done) {
            for step in self.taken(policy, at) {
                if !reached.contains(&step.to) {
                    reached.push(step.to);
                }
            }
            done += 1;
        }
        reached
    }

    /// Each spot's totals, or `None` where play may go on paying for ever. The game must have no swaps.
    pub fn totals(&self, policy: &Policy) -> Vec<Option<Vec<Fraction>>> {
        let count = self.spots.len();
        let reach = Vec::from_iter((0..count).map(|at| self.reach(policy, at)));
        let is_end = |at: usize| matches!(self.spots[at], Spot::End(_));
        let recurs = |at: usize| !is_end(at) && reach[at].iter().all(|&other| reach[other].contains(&at));
        let pays =
            |at: usize| self.taken(policy, at).iter().any(|step| step.gains.iter().any(|&gain| gain != 0));
        let equation = |at: usize| {
            let mut row = vec![Fraction::from(0); count + self.players];
            row[at] = Fraction::from(1);
            if let Spot::End(amounts) = &self.spots[at] {
                row.splice(count.., amounts.iter().map(|&amount| amount.into()));
            }
            let steps = if recurs(at) { Vec::new() } else { self.taken(policy, at) };
            for step in &steps {
                let odds = Fraction::new(step.weight, steps.iter().map(|step| step.weight).sum::<u32>());
                row[step.to] = &row[step.to] - &odds;
                for (entry, &gain) in row[count..].iter_mut().zip(&step.gains) {
                    *entry = &*entry + &odds * gain;
                }
            }
            row
        };
        let rows = eliminated((0..count).map(equation).collect());
        let has_total = |at: usize| !reach[at].iter().any(|&other| recurs(other) && pays(other));
        (0..count).map(|at| has_total(at).then(|| rows[at][count..].to_vec())).collect()
    }
}

/// Gauss-Jordan elimination. These matrices need no pivoting.
fn eliminated(mut rows: Vec<Vec<Fraction>>) -> Vec<Vec<Fraction>> {
    let zero = Fraction::from(0);
    for pivot in 0..rows.len() {
        let unit: Vec<Fraction> = rows[pivot].iter().map(|entry| entry / &rows[pivot][pivot]).collect();
        for row in rows.iter_mut().filter(|row| row[pivot] != zero) {
            let factor = row[pivot].clone();
            for (entry, unit) in row.iter_mut().zip(&unit).filter(|(_, unit)| **unit != zero) {
                *entry = &*entry - unit * &factor;
            }
        }
        rows[pivot] = unit;
    }
    rows
}
