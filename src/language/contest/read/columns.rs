//! The columns of a contest's table, and which of them hold only whole numbers.

use crate::language::contest::script::{Coordinate, StageRule};
use crate::language::outline::Parameter;
use crate::language::syntax::{Builtin, Expression, Syntax};

/// A name may be a fraction if any of the `assignments` gives it a value that may be one.
pub(super) fn columns(
    stages: &[StageRule],
    parameters: &[Parameter],
    mut assignments: Vec<(String, Expression)>,
) -> Vec<Coordinate> {
    let parameters = parameters.iter().filter(|parameter| parameter.value.whole().is_none());
    let mut fractions = Vec::from_iter(parameters.map(|parameter| parameter.name.clone()));
    while let Some(found) = assignments.iter_mut().position(|(_, value)| may_be_fraction(value, &fractions)) {
        fractions.push(assignments.swap_remove(found).0);
    }
    let names = indexmap::IndexSet::<_>::from_iter(stages.iter().flat_map(|stage| &stage.arguments));
    names
        .into_iter()
        .map(|name| Coordinate { name: name.clone(), is_whole: !fractions.contains(name) })
        .collect()
}

fn may_be_fraction(number: &mut Expression, fractions: &[String]) -> bool {
    match &number.syntax {
        Syntax::Number(number) => number.whole().is_none(),
        Syntax::Name(name) => fractions.contains(name),
        Syntax::Call(Builtin::Floor | Builtin::Ceiling, _) => false,
        Syntax::Chain(_, rest) if rest.iter().any(|(sign, _)| *sign == "/") => true,
        _ if number.is_condition() => false,
        _ => number.parts().into_iter().any(|part| may_be_fraction(part, fractions)),
    }
}
