//! Trees for paper, logarithmic axes, and boards as people draw them.

use backsolve::prelude::*;

fn saved(chart: &Chart, ending: &str) -> Result<String> {
    let file = tempfile::Builder::new().suffix(ending).tempfile().unwrap();
    chart.save(file.path())?;
    Ok(std::fs::read_to_string(file.path()).unwrap())
}

#[test]
fn a_worksheet_gives_nothing_away_and_its_key_does() -> Result<()> {
    let toss = chance([(1, pay([7, 0])), (1, pay([0, 1]))]);
    let game = Contest::tree(choose(0, [("safe", pay([3, 0])), ("toss", toss)])).solve()?;
    for ending in [".svg", ".tex"] {
        let [blank, key] = [saved(&game.worksheet()?, ending)?, saved(&game.answer_key()?, ending)?];
        assert!(blank.contains("(7, 0)") && !blank.contains("3.5") && !blank.contains("draw[chosen]"));
        assert!(key.contains("(3.5, 0.5)"));
    }
    assert_eq!(saved(&game.answer_key()?, ".tex")?.matches("draw[chosen]").count(), 1);
    Ok(())
}

#[test]
fn many_numbered_choices_make_a_fan_whose_chosen_branch_goes_on_to_the_end() -> Result<()> {
    let market =
        "players Leader, Follower; Leader chooses q from 0 to 400 by 2; Follower chooses r from 0 to 400
let price = 400 - q - r; pay q * price, r * price";
    let tex = saved(&Rules::new(market).contest().solve()?.tree()?, ".tex")?;
    // Stackelberg's leader makes half the demand, and the follower a quarter.
    assert_eq!(tex.matches("path[fan]").count(), 2);
    assert!(tex.contains("{100};") && tex.contains("{200};") && tex.contains("{(20000, 10000)}"), "{tex}");
    Ok(())
}

#[test]
fn equal_ratios_are_equally_far_apart_on_a_logarithmic_axis() -> Result<()> {
    let table = df!("n" => [1, 10, 100, 1000], "plays" => [3.0, 30.0, 300.0, 3000.0])?;
    let svg = saved(&table.scatter_chart("n", "plays")?.log_x().log_y(), ".svg")?;
    for attribute in ["cx=\"", "cy=\""] {
        let place = |dot: &str| dot.split('"').next().unwrap().parse::<i32>().unwrap();
        let places = Vec::from_iter(svg.split(attribute).skip(1).map(place));
        let gaps = Vec::from_iter(places.windows(2).map(|pair| pair[1] - pair[0]));
        assert!(gaps.len() == 3 && gaps.iter().all(|gap| (gap - gaps[0]).abs() <= 2), "{gaps:?}");
    }
    assert!(svg.contains("\n1,000\n"));
    let refusal = |chart: Chart| saved(&chart, ".svg").unwrap_err().to_string();
    assert!(refusal(table.line_chart("n", "plays")?.log_y().y_range(0..10)).contains("has no 0"));
    assert!(refusal(race(9, 1..=2).solve()?.ladder()?.log_x()).contains("leave out log_x"));
    Ok(())
}

#[test]
fn a_chart_says_which_names_it_has_no_room_for() -> Result<()> {
    let class = df!("name" => Vec::from_iter((0..90).map(|n| format!("pupil {n}"))), "score" => [1; 90])?;
    assert!(
        class.bar_chart("name", "score")?.to_string().contains("of the 90 names have room; exchange x and y")
    );
    Ok(())
}

#[test]
fn squares_may_be_parted_by_spaces_or_bars() -> Result<()> {
    let start = |board: &'static str| {
        let game = Game::new(1_u8, |n| n.checked_sub(1)).board(move |_| board.to_owned()).solve()?;
        Ok::<_, Error>(game.replay(1)?.to_string())
    };
    for coins in ["5 25 10", "  5  25  10", "5|25|10", "| 5 | 25 | 10 |\n+---+----+----+"] {
        assert!(start(coins)?.contains("from 5 25 10."), "{coins}");
    }
    assert!(start("X| |O\n-+-+-\n | |X")?.contains("from X.O/..X."));
    Ok(())
}

#[test]
fn misere_play_is_told_as_the_rules_in_force() {
    assert_eq!(
        nim([3, 4]).misere().to_string(),
        "Nim, misère. In turn, take any number of counters from one heap. Whoever takes the last counter loses."
    );
    assert!(tic_tac_toe().misere().to_string().contains("three in a line loses"));
    assert!(chomp(2, 2).misere().to_string().ends_with("left with it wins."));
    assert_eq!(race(9, 1..=2).game().misere().to_string(), race(9, 1..=2).misere().game().to_string());
    let text = "n -> n - 1";
    assert_eq!(
        Rules::new(text).game([3]).misere().to_string(),
        Rules::new(format!("{text}\nmisere")).to_string()
    );
}
