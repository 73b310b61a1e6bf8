//! A payoff or a probability, as a view handles it.

#[derive(Clone, Default)]
pub(crate) struct Amount {
    pub number: f64,
}
impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.number)
    }
}
impl Amount {
    pub fn listed(a: &[Self]) -> String {
        crate::text::joined(a, ", ")
    }
    pub fn plus(&self, o: &Self) -> Self {
        Self { number: self.number + o.number }
    }
    pub fn minus(&self, o: &Self) -> Self {
        Self { number: self.number - o.number }
    }
    pub fn is_zero(&self) -> bool {
        self.number == 0.0
    }
}
