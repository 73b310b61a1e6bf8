//! Records of played games, and their marks.

use backsolve::prelude::*;

fn texts(table: &DataFrame, column: &str) -> Vec<String> {
    let cells = table.column(column).unwrap().str().unwrap().iter();
    cells.map(|cell| cell.unwrap_or_default().to_owned()).collect()
}

#[test]
fn a_record_reads_the_same_however_it_was_pasted() -> Result<()> {
    let game = race(9, 1..=3).solve()?;
    let pasted = [
        "1; 2; 3; 5; 6; 9",
        " 1,2,3,5,6,9 ",
        "1 2 3 5 6 9.",
        "\"1\" → 2 -> 3;5;\n6;9;",
        "\u{feff}1;\u{a0}2; 3; 5; 6; 9",
    ];
    let marks = game.mark(pasted)?;
    // The stations are 1, 5 and 9, so only the third move misses one that was in reach.
    let told = "Move 3, at 2: A played \"3\" and not \"5\", which threw away the win.";
    assert_eq!(texts(&marks, "remark"), [told; 5]);
    assert_eq!(
        (texts(&marks, "erred"), texts(&marks, "result")),
        (vec!["A".into(); 5], vec!["B wins".into(); 5])
    );
    Ok(())
}

#[test]
fn a_bad_record_spoils_only_its_row() -> Result<()> {
    let form = df!("record" => [Some("1; 5"), None, Some("1; 2"), Some("from 4: 5; 6"), Some("from 77: 5"), Some("2; 5; 5")])?;
    let marks = race(5, 1..=3).solve()?.mark(form.column("record")?)?;
    let errors = texts(&marks, "error");
    assert_eq!(errors[0], "\"5\" is no move after \"1\"; B could only play \"2\", \"3\" or \"4\".");
    assert!(errors[1].contains("empty") && errors[2].is_empty() && errors[4].contains("names no position"));
    assert!(errors[3].contains("the game is over there") && errors[5].contains("the game is over there"));
    assert_eq!(texts(&marks, "result")[2], "unfinished");
    // A form's column of lone numbers is read as numbers.
    assert_eq!(texts(&race(3, 1..=3).solve()?.mark(df!("r" => [3])?.column("r")?)?, "result"), ["A wins"]);
    Ok(())
}

#[test]
fn names_with_commas_and_a_start_at_the_second_players_turn_are_read() -> Result<()> {
    let marks = chomp(2, 2).solve()?.mark(["Row 2, column 2, row 1 column 2; ROW 2, COLUMN 1"])?;
    assert_eq!(texts(&marks, "result"), ["A wins"]);
    let marks = tic_tac_toe().solve()?.mark(["from XX./OO./X.., O first: right", "top left; top"])?;
    assert_eq!(
        (texts(&marks, "result"), texts(&marks, "erred")),
        (vec!["O wins".into(), "unfinished".into()], vec![String::new(), "O".into()])
    );
    Ok(())
}

#[test]
fn a_contests_mistakes_have_costs_and_dice_are_not_counted() -> Result<()> {
    let game = Contest::new(2_u8, |left| {
        let toss = chance([(1, pay([4, 0]).called("heads")), (3, goto(0).called("tails"))]);
        if left == 0 {
            pay([0, 0])
        } else {
            choose(0, [("take", gain([2, 0], swap(left - 1))), ("toss", toss)])
        }
    });
    let marks = game.players(["Ann", "Bo"]).solve()?.mark(["take; toss; heads"])?;
    assert_eq!(texts(&marks, "result"), ["(2, 4)"]);
    assert_eq!(texts(&marks, "remark"), ["Move 2, at 1: Bo played \"toss\" and not \"take\", which cost 1."]);
    let number = |column| marks.column(column).unwrap().f64().unwrap().get(0);
    assert_eq!([number("cost_Ann"), number("cost_Bo")], [Some(0.0), Some(1.0)]);
    assert_eq!(marks.column("moves")?.i64()?.get(0), Some(2));
    Ok(())
}
