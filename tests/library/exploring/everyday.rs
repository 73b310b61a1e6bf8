//! polars with nothing but the prelude, and sweeps.

use crate::assert_refused;
use backsolve::prelude::*;

fn numbers(table: &DataFrame, expression: polars::prelude::Expr) -> Result<Vec<Option<i64>>> {
    let result = table.clone().lazy().select([expression.cast(DataType::Int64).alias("result")]).collect()?;
    Ok(result["result"].i64()?.iter().collect())
}

#[test]
fn signed_columns_subtract_below_zero() -> Result<()> {
    let table = attrition(2, 3).solve()?.table()?;
    assert_eq!(numbers(&table, col("a") - col("b"))?, [0, -1, -2, 1, 0, -1].map(Some));
    assert_eq!(table["winner"].dtype(), &DataType::String);
    let counts = table.lazy().group_by(["a"]).agg([len()]).collect()?;
    assert_eq!(numbers(&counts, col("len") - lit(5))?, [Some(-2); 2]);
    let lists = race(5, [1, 2]).solve()?.table()?;
    assert_eq!(lists["winning_moves"].dtype(), &DataType::List(Box::new(DataType::Int64)));
    assert_eq!(
        numbers(&sweep([Some(i64::MAX as u64), None], Ok)?.signed()?, col("value"))?,
        [Some(i64::MAX), None]
    );
    assert_refused(sweep([1 << 63_u64, 0_u64], Ok)?.signed(), &["\"value\"", "before subtracting"]);
    assert_refused(sweep([vec![u64::MAX]], Ok)?.signed(), &["\"value\""]);
    Ok(())
}

#[test]
fn every_whole_column_is_signed_unless_a_number_does_not_fit() -> Result<()> {
    let toss = Contest::new(1_u8, |left| if left == 0 { pay([1]) } else { goto(left - 1) }).solve()?;
    let fifty = race(50, 1..=10).solve()?;
    let tables =
        [fifty.table()?, fifty.moves_table(0)?, toss.table()?, toss.simulate(2, 1)?, sweep(0..3_usize, Ok)?];
    assert!(tables.iter().flat_map(DataFrame::dtypes).all(|kind| !kind.leaf_dtype().is_unsigned_integer()));
    assert_eq!(sweep([1, u64::MAX], Ok)?["value"].u64()?.get(1), Some(u64::MAX));
    Ok(())
}

#[test]
fn a_wrapped_difference_is_neither_drawn_nor_saved() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let lead = |table: DataFrame| table.lazy().with_column((col("a") - col("b")).alias("lead")).collect();
    for counts in [df!("a" => [1_u32, 5], "b" => [2_u32, 3])?, df!("a" => [1_u64, 5], "b" => [4_u64, 3])?] {
        let wrapped = lead(counts.clone())?;
        assert_refused(wrapped.bar_chart("a", "lead"), &["\"lead\"", "signed()"]);
        assert_refused(wrapped.heat_map("a", "b", "lead"), &["\"lead\"", "signed()"]);
        assert_refused(wrapped.save_csv(folder.path().join("lead.csv")), &["\"lead\"", "signed()"]);
        assert!(lead(counts.signed()?)?.bar_chart("a", "lead").is_ok());
    }
    Ok(())
}

#[test]
fn a_chart_names_the_word_among_numbers_and_its_cure_works() -> Result<()> {
    let class = df!("name" => ["Ann", "Bo", "Cy", "Di"], "score" => ["4", "absent", "12", "100"])?;
    let cure = "col(\"score\").cast(DataType::Float64)";
    assert_refused(class.line_chart("name", "score"), &["\"absent\" in row 2", cure]);
    assert_refused(class.bar_chart("name", "score"), &["\"absent\" in row 2", cure]);
    assert_refused(class.scatter_chart("score", "name"), &["\"absent\" in row 2", cure]);
    let cured = class.lazy().with_column(col("score").cast(DataType::Float64));
    assert!(crate::svg(&cured.bar_chart("name", "score")?).contains("Left out: 1 row"));
    let drawn = |scores: Series| {
        Ok::<_, Error>(crate::svg(&df!("n" => [1, 2], "y" => scores)?.line_chart("n", "y")?))
    };
    assert_eq!(drawn(Series::new("".into(), ["43%", "7%"]))?, drawn(Series::new("".into(), [0.43, 0.07]))?);
    let lengths = df!("moves" => ["1", "2", "3 or more"], "games" => [4, 2, 7])?;
    assert!(lengths.bar_chart("moves", "games").is_ok());
    Ok(())
}

#[test]
fn the_everyday_expressions_work() -> Result<()> {
    let table = df!("a" => [2_i64, 2, 5, 8], "b" => [7_i64, 1, 1, 4])?;
    let lowest_first = RankOptions { method: RankMethod::Min, descending: false };
    let cases = [
        ((col("a") - col("b")).abs(), [5, 1, 4, 4]),
        (col("a").cum_sum(false), [2, 4, 9, 17]),
        (col("b").diff(lit(1), NullBehavior::Ignore).fill_null(lit(0)), [0, -6, 0, 3]),
        (col("b").shift(lit(1)).fill_null(lit(0)), [0, 7, 1, 1]),
        (col("b").rank(lowest_first, None), [4, 1, 1, 3]),
        (col("a") / lit(3), [0, 0, 1, 2]),
        (col("a").log(lit(2.0)).round(0, RoundMode::HalfToEven), [1, 1, 2, 3]),
        (col("a").is_between(lit(2), lit(5), ClosedInterval::Both), [1, 1, 1, 0]),
        (col("a").is_in(lit(Series::from_iter([2, 8])).implode(true), false), [1, 1, 0, 1]),
        (when(col("a").gt(lit(3))).then(lit(1)).otherwise(lit(0)), [0, 0, 1, 1]),
        (col("b").mean().over(["a"])?, [4, 4, 1, 4]),
        (concat_str([col("a"), col("b")], "0", false), [207, 201, 501, 804]),
        (col("b").sort(SortOptions::new().with_order_descending(true)), [7, 4, 1, 1]),
    ];
    for (expression, expected) in cases {
        assert_eq!(numbers(&table, expression.clone())?, expected.map(Some), "{expression}");
    }
    let query = || table.clone().lazy();
    let keys = || df!("a" => [2_i64, 9]).unwrap().lazy();
    let joins = [
        (query().inner_join(keys(), "a", "a"), 2),
        (query().full_join(keys(), "a", "a"), 5),
        (query().semi_join(keys(), "a", "a"), 2),
        (query().anti_join(keys(), "a", "a"), 2),
        (query().cross_join(keys(), None), 8),
    ];
    for (join, rows) in joins {
        assert_eq!(join.collect()?.height(), rows);
    }
    Ok(())
}

#[test]
fn pivot_wider_agrees_with_polars_own_pivot() -> Result<()> {
    let long =
        df!("k" => [3, 3, 1, 1, 2], "side" => ["y", "x", "x", "y", "x"], "v" => [1.5, 2.5, 3.5, 4.5, 5.5])?;
    let sides = df!("side" => ["y", "x"])?.into();
    let naming = PivotColumnNaming::Auto;
    let query = long.clone().lazy();
    let own = query.pivot(
        cols(["side"]),
        sides,
        cols(["k"]),
        cols(["v"]),
        element().first(),
        true,
        "_".into(),
        naming,
    );
    let wide = long.pivot_wider("k", "side", "v")?;
    assert!(wide.equals_missing(&own.collect()?), "{wide}");
    assert_eq!(wide["y"].f64()?.get(2), None);
    assert_eq!(long.head(Some(0)).pivot_wider("k", "side", "v")?.shape(), (0, 1));
    assert_refused(long.pivot_wider("k", "sid", "v"), &["\"sid\"", "k, side or v"]);
    assert_refused(long.vstack(&long)?.pivot_wider("k", "side", "v"), &["k = 3 and side = y", "group"]);
    assert_refused(sweep(0..1001, |n| Ok((0, n)))?.pivot_wider("x0", "x1", "x1"), &["1,001 columns"]);
    Ok(())
}

#[test]
fn a_sweep_names_the_row_that_fails() {
    let steps = (0..=16).rev();
    assert_refused(sweep(steps, |step| race(5, [step]).solve()?.outcome(0)), &["Row 17 ", "step of 0"]);
}

#[test]
fn a_sweep_keeps_a_short_float_as_it_was_typed() -> Result<()> {
    #[derive(Serialize)]
    struct Row {
        plain: f32,
        maybe: Option<f32>,
        several: Vec<f32>,
    }
    let table = sweep([0.1_f32], |x| Ok(Row { plain: x, maybe: Some(x), several: vec![x] }))?;
    let listed = table["several"].list()?.get_as_series(0).unwrap();
    assert_eq!(
        [table["plain"].f64()?.get(0), table["maybe"].f64()?.get(0), listed.f64()?.get(0)],
        [Some(0.1); 3]
    );
    Ok(())
}
