use crate::assert_refused;
use backsolve::prelude::*;

fn schema(table: &DataFrame) -> String {
    Vec::from_iter(table.columns().iter().map(|column| format!("{}: {}", column.name(), column.dtype())))
        .join(", ")
}

fn schema_of<P: Clone + Eq + std::hash::Hash + Serialize + Send + Sync + 'static>(start: P) -> String {
    schema(&Game::new(start, |_| None).solve().unwrap().table().unwrap())
        .replace(", outcome: str, remoteness: i64, winning_moves:", " |")
}

fn csv(table: &DataFrame) -> String {
    let file = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    table.save_csv(file.path()).unwrap();
    std::fs::read_to_string(file.path()).unwrap()
}

#[test]
fn coordinates_become_typed_columns() {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    enum Turn {
        Left,
    }
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Table {
        heaps: [u8; 2],
        turn: Turn,
        seen: Vec<u8>,
        passed: bool,
    }
    #[derive(Clone, PartialEq, Eq, Hash, Serialize)]
    struct Clash {
        outcome: u8,
    }
    assert_eq!(schema_of(5_u8), "position: i64 | list[i64]");
    assert_eq!(schema_of(u64::MAX), "position: u64 | list[i64]");
    assert_eq!(schema_of(5), "position: i64 | list[i64]");
    assert_eq!(schema_of((1_u32, (-2, "x"))), "x0: i64, x1: i64, x2: str | list[str]");
    assert_eq!(schema_of(vec![1, 2]), "position: str | list[str]");
    assert_eq!(schema_of(u128::MAX), "position: str | list[str]");
    let table = Table { heaps: [1, 2], turn: Turn::Left, seen: vec![], passed: false };
    assert_eq!(
        schema_of(table),
        "heaps_0: i64, heaps_1: i64, turn: str, seen: str, passed: bool | list[str]"
    );
    assert_refused(
        Game::new(Clash { outcome: 1 }, |_| None).solve().unwrap().table(),
        &["two columns named \"outcome\""],
    );
}

#[test]
fn attritions_table_is_its_grid() -> Result<()> {
    let table = attrition(99, 99).solve()?.table()?;
    assert_eq!(
        (table.height(), schema(&table).as_str()),
        (9801, "a: i64, b: i64, outcome: str, remoteness: i64, winning_moves: list[str], winner: str")
    );
    let beaten = table
        .lazy()
        .filter(col("winner").eq(lit("A")))
        .group_by([col("a")])
        .agg([col("b").max()])
        .sort(["a"], Default::default())
        .limit(4)
        .collect()?;
    assert_eq!(csv(&beaten), "a,b\n1,1\n2,3\n3,4\n4,6\n");
    Ok(())
}

#[test]
fn each_move_has_its_worth_and_its_refutation() -> Result<()> {
    let table = race(5, 1..=3).overshoot(Overshoot::Loses).solve()?.moves_table(3)?;
    assert_eq!(
        csv(&table),
        "move,to,worth,remoteness,reply\nsay 4,4,loss,1,5\nsay 5,5,win,0,\nsay 6 (overshoot),,loss,,\n"
    );
    Ok(())
}

#[test]
fn a_sweep_keeps_its_rows_fields() -> Result<()> {
    #[derive(Serialize)]
    struct Row {
        target: u64,
        opening: Option<u64>,
        lost: Vec<u64>,
        plays: Count,
        share: f64,
    }
    let table = sweep([3, 4], |target| {
        let game = race(target, 1..=2).solve()?;
        Ok(Row {
            target,
            opening: game.winning_moves(0)?.pop(),
            lost: game.losing()?,
            plays: game.plays(0)?,
            share: 0.25,
        })
    })?;
    assert_eq!(schema(&table), "target: i64, opening: i64, lost: list[i64], plays: i64, share: f64");
    assert_eq!(csv(&table), "target,opening,lost,plays,share\n3,,\"[0, 3]\",3,0.25\n4,1,\"[1, 4]\",5,0.25\n");
    assert_refused(sweep(0..3, |step| race(5, [step]).solve()?.outcome(0)), &["step of 0"]);
    Ok(())
}

#[test]
fn csv_keeps_text_as_text() -> Result<()> {
    let table = sweep(["=1+1", " @x", "-3", "a,\"b\"\nç"], |text| Ok((text, -3)))?;
    assert_eq!(csv(&table), "\u{feff}x0,x1\n'=1+1,-3\n' @x,-3\n'-3,-3\n\"a,\"\"b\"\"\nç\",-3\n");
    assert!(csv(&Game::new(1, |_| None).columns(["=cmd"]).solve()?.table()?).starts_with("'=cmd,"));
    Ok(())
}
