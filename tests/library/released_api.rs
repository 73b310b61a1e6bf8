//! The calls that the released manual shows, with the types that a program written from it relies on.
//! If this stops compiling, such a program has broken.

#![expect(clippy::type_complexity, reason = "each signature is spelt out on purpose")]

use backsolve::prelude::*;
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

/// Each type has these traits.
macro_rules! implement {
    ($($name:ty),+: $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$name>();)+
    }};
}

/// Each is a function of this type.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)+) => { $(let _: $signature = $function;)+ };
}

type Heap = Solution<u64>;

#[test]
fn types_keep_their_traits() {
    implement!(
        Attrition, Chart, Count, Error, Game<u8>, Outcome, Pattern, Race, Replay, Review, RuleCheck<u8>, Sequence,
        Solution<u8>, Steps, StrategyCheck<u8>, Subtraction, Sum<u8>, Surd, Widget, Wythoff:
        Clone + Debug + Display + Send + Sync + 'static
    );
    implement!(Race, Subtraction, Steps: PartialEq + Serialize + DeserializeOwned);
    implement!(Attrition, Wythoff, Sequence, Surd, Overshoot: Eq + Serialize + DeserializeOwned);
    implement!(Pattern: Serialize + DeserializeOwned);
    implement!(Outcome, Surd: Copy + Eq + Hash + Serialize);
    implement!(Overshoot: Copy + Debug + Default);
    implement!(Count: Ord + Hash + Serialize + From<u128> + PartialEq<u64> + PartialOrd<u64>);
    implement!(Error: Eq + std::error::Error + From<backsolve::polars::error::PolarsError>);
    implement!(Steps, Sequence: FromStr<Err = Error>);
    implement!(Steps: From<std::ops::Range<u64>> + From<std::ops::RangeInclusive<u64>> + From<[u64; 3]>);
    implement!(Steps: From<Vec<u64>> + for<'a> From<&'a [u64]> + for<'a> From<&'a Steps>);
    implement!(Overlay: Clone + for<'a> From<&'a Sequence> + for<'a> From<&'a Pattern>);
    implement!(DataFrame: Show + IntoLazy);
    implement!(LazyFrame, (Sequence, Sequence): Show);
}

#[test]
fn functions_keep_their_signatures_and_constants_can_be_matched() {
    signatures! {
        backsolve::race => fn(u64, Steps) -> backsolve::Race;
        backsolve::subtraction => fn(u64, Steps) -> backsolve::Subtraction;
        backsolve::attrition => fn(u64, u64) -> backsolve::Attrition;
        backsolve::wythoff => fn(u64) -> backsolve::Wythoff;
        Race::misere => fn(&Race) -> Race;
        Race::overshoot => fn(&Race, backsolve::Overshoot) -> Race;
        Race::game => fn(&Race) -> backsolve::Game<u64>;
        Race::solve => fn(&Race) -> backsolve::Result<backsolve::Solution<u64>, backsolve::Error>;
        Subtraction::misere => fn(&Subtraction) -> Subtraction;
        Subtraction::overshoot => fn(&Subtraction, Overshoot) -> Subtraction;
        Subtraction::game => fn(&Subtraction) -> Game<u64>;
        Subtraction::solve => fn(&Subtraction) -> Result<Heap>;
        Attrition::multiplier => fn(&Attrition, u64) -> Attrition;
        Attrition::game => fn(&Attrition) -> Game<(u64, u64)>;
        Attrition::solve => fn(&Attrition) -> Result<Solution<(u64, u64)>>;
        Wythoff::game => fn(&Wythoff) -> Game<(u64, u64)>;
        Wythoff::solve => fn(&Wythoff) -> Result<Solution<(u64, u64)>>;
        Steps::squares => fn() -> backsolve::Steps;
        Steps::primes => fn() -> Steps;
        Steps::from_fn => fn(fn(u64) -> u64) -> Steps;
        Game::new::<Vec<u8>> => fn(u8, fn(u8) -> Vec<u8>) -> Game<u8>;
        Game::starts => fn(&Game<u8>, Vec<u8>) -> Game<u8>;
        Game::ending => fn(&Game<u8>, fn(u8) -> Option<Outcome>) -> Game<u8>;
        Game::within => fn(&Game<u8>, fn(u8) -> bool) -> Game<u8>;
        Game::misere => fn(&Game<u8>) -> Game<u8>;
        Game::limit => fn(&Game<u8>, u64) -> Game<u8>;
        Game::named => fn(&Game<u8>, String) -> Game<u8>;
        Game::columns => fn(&Game<u8>, [&'static str; 1]) -> Game<u8>;
        Game::solve => fn(&Game<u8>) -> Result<Solution<u8>>;
        Heap::outcome => fn(&Heap, u64) -> Result<backsolve::Outcome>;
        Heap::winning_moves => fn(&Heap, u64) -> Result<Vec<u64>>;
        Heap::remoteness => fn(&Heap, u64) -> Result<Option<u64>>;
        Heap::best_line => fn(&Heap, u64) -> Result<Vec<u64>>;
        Heap::grundy => fn(&Heap, u64) -> Result<u64>;
        Heap::losing => fn(&Heap) -> Result<Vec<u64>>;
        Heap::positions => fn(&Heap) -> u128;
        Heap::plays => fn(&Heap, u64) -> Result<backsolve::Count>;
        Heap::replay => fn(&Heap, u64) -> Result<backsolve::Replay>;
        Heap::sum => fn(&Heap, Vec<u64>) -> Result<backsolve::Sum<u64>>;
        Heap::check_strategy => fn(&Heap, fn(u64) -> u64) -> Result<backsolve::StrategyCheck<u64>>;
        Heap::check_second_strategy => fn(&Heap, fn(u64) -> u64) -> Result<StrategyCheck<u64>>;
        Heap::check_rule => fn(&Heap, fn(u64) -> Outcome) -> Result<backsolve::RuleCheck<u64>>;
        Heap::frontier => fn(&Heap) -> Result<backsolve::Sequence>;
        Heap::losing_sequences => fn(&Heap) -> Result<(Sequence, Sequence)>;
        Heap::grundy_values => fn(&Heap) -> Result<Sequence>;
        Heap::pattern => fn(&Heap) -> Result<backsolve::Pattern>;
        Heap::grundy_pattern => fn(&Heap) -> Result<Pattern>;
        Heap::table => fn(&Heap) -> Result<DataFrame>;
        Heap::moves_table => fn(&Heap, u64) -> Result<DataFrame>;
        Heap::ladder => fn(&Heap) -> Result<backsolve::Chart>;
        Heap::worksheet => fn(&Heap) -> Result<Chart>;
        Heap::staircase => fn(&Heap) -> Result<Chart>;
        Heap::grundy_chart => fn(&Heap) -> Result<Chart>;
        Heap::tree => fn(&Heap) -> Result<Chart>;
        Heap::review => fn(&Heap, Vec<u64>) -> Result<backsolve::Review>;
        Heap::play => fn(&Heap) -> Result<backsolve::Widget>;
        Heap::reveal => fn(&Heap) -> Result<Widget>;
        Sum::outcome => fn(&Sum<u8>) -> Outcome;
        Sum::grundy => fn(&Sum<u8>) -> u64;
        Sum::winning_moves => fn(&Sum<u8>) -> Vec<Vec<u8>>;
        StrategyCheck::lines => fn(&StrategyCheck<u8>) -> Count;
        StrategyCheck::refutation => fn(&StrategyCheck<u8>) -> Option<Vec<u8>>;
        RuleCheck::holds => fn(&RuleCheck<u8>) -> bool;
        RuleCheck::counterexample => fn(&RuleCheck<u8>) -> Option<u8>;
        RuleCheck::positions => fn(&RuleCheck<u8>) -> u128;
        Review::table => fn(&Review) -> DataFrame;
        Review::chart => fn(&Review) -> Chart;
        Review::blunders => fn(&Review) -> Vec<u64>;
        Sequence::new => fn(u64, Vec<u64>) -> Sequence;
        Sequence::beatty => fn(backsolve::Surd, u64) -> Sequence;
        Sequence::complete_up_to => fn(&Sequence, u64) -> Sequence;
        Sequence::terms => fn(&Sequence) -> Vec<u64>;
        Sequence::first_index => fn(&Sequence) -> u64;
        Sequence::oeis_query => fn(&Sequence) -> String;
        Sequence::pattern => fn(&Sequence) -> Pattern;
        Sequence::table => fn(&Sequence) -> Result<DataFrame>;
        Pattern::is_proved => fn(&Pattern) -> bool;
        Pattern::is_found => fn(&Pattern) -> bool;
        Pattern::period => fn(&Pattern) -> Option<(u64, u64)>;
        Pattern::term => fn(&Pattern, u64) -> Result<u128>;
        Pattern::oeis => fn(&Pattern) -> Option<String>;
        Pattern::verify => fn(&Pattern) -> Result<()>;
        Pattern::chart => fn(&Pattern) -> Result<Chart>;
        Surd::new => fn(i64, i64, u64, u64) -> Result<Surd>;
        Surd::sqrt => fn(u64) -> Surd;
        Surd::metallic => fn(u64) -> Surd;
        Surd::to_f64 => fn(&Surd) -> f64;
        Chart::beside => fn(&Chart, &Chart) -> Chart;
        Chart::above => fn(&Chart, &Chart) -> Chart;
        Chart::overlay => fn(&Chart, backsolve::Overlay) -> Chart;
        Chart::save => fn(&Chart, String) -> Result<()>;
        Widget::save => fn(&Widget, String) -> Result<()>;
        backsolve::sweep::<u8, u8> => fn(Vec<u8>, fn(u8) -> Result<u8>) -> Result<DataFrame>;
        DataFrame::save_csv => fn(&DataFrame, String) -> Result<()>;
        DataFrame::heat_map => fn(&DataFrame, &str, &str, &str) -> Result<Chart>;
    }

    let (Outcome::Win | Outcome::Loss | Outcome::Draw | Outcome::Unknown) = Outcome::Win;
    assert!(matches!(Surd::metallic(1), Surd::PHI));
    assert_eq!([Overshoot::Forbidden, Overshoot::Loses, Overshoot::Wins][0], Overshoot::default());
}

#[test]
fn columns_keep_their_names_and_types() -> Result<()> {
    let schema = |table: DataFrame| {
        let columns = table.columns().iter().map(|column| format!("{}: {}", column.name(), column.dtype()));
        Vec::from_iter(columns).join(", ")
    };
    let fifty = race(50, 1..=10).solve()?;
    let tables = [
        (fifty.table()?, "position: i64, outcome: str, remoteness: i64, winning_moves: list[i64]"),
        (
            wythoff(2).solve()?.table()?,
            "x0: i64, x1: i64, outcome: str, remoteness: i64, winning_moves: list[str]",
        ),
        (
            attrition(2, 2).solve()?.table()?,
            "a: i64, b: i64, outcome: str, remoteness: i64, winning_moves: list[str], winner: str",
        ),
        (
            subtraction(5, [1]).solve()?.moves_table(5)?,
            "move: str, to: i64, worth: str, remoteness: i64, reply: i64",
        ),
        (
            fifty.review([0, 1])?.table(),
            "number: i64, player: str, from: i64, to: i64, before: str, after: str, verdict: str",
        ),
        (Sequence::new(1, [1]).table()?, "n: i64, term: i64"),
        (sweep(0..2, Ok)?, "value: i64"),
    ];
    for (table, expected) in tables {
        assert_eq!(schema(table), expected);
    }

    let is_lost = when(col("outcome").eq(lit("loss"))).then(lit(1)).otherwise(lit(0)).cast(DataType::Int64);
    let counts = fifty.table()?.lazy().group_by([is_lost.alias("lost")]).agg([len()]);
    assert_eq!(counts.sort(["lost"], SortMultipleOptions::new()).collect()?.height(), 2);
    let mut pixels = vec![0; 300 * 200 * 3];
    fifty.ladder()?.draw(&BitMapBackend::with_buffer(&mut pixels, (300, 200)).into_drawing_area())?;
    let mut text = String::new();
    let page: backsolve::plotters::prelude::SVGBackend = SVGBackend::with_string(&mut text, (300, 200));
    fifty.ladder()?.draw(&page.into_drawing_area())?;
    assert!(pixels.contains(&255) && text.contains("Race to 50"));
    Ok(())
}
