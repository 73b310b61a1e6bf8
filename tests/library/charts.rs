use crate::{assert_mentions, assert_refused, saved, svg};
use backsolve::prelude::*;

/// A NaN becomes 0 when it is cast to a pixel, and an infinity a huge number. Only the background
/// may touch the page's top or left edge.
fn assert_on_the_page(svg: &str) {
    let numbers =
        |text: &str| Vec::from_iter(text.split([' ', ',']).filter_map(|word| word.parse::<f64>().ok()));
    let values = |name: &str| {
        let starts = svg.split(&format!(" {name}=\"")).map(str::to_owned).skip(1).collect::<Vec<_>>();
        Vec::from_iter(starts.iter().flat_map(|rest| numbers(rest.split('"').next().unwrap())))
    };
    let page = values("viewBox");
    let points = values("points");
    let xs = [&values("x")[1..], &values("cx"), &Vec::from_iter(points.iter().copied().step_by(2))].concat();
    let ys = [&values("y")[1..], &values("cy"), &Vec::from_iter(points.iter().copied().skip(1).step_by(2))]
        .concat();
    assert!(xs.len() > 3 && xs.iter().all(|&x| 0.0 < x && x <= page[2]), "{svg:.300}");
    assert!(ys.len() > 3 && ys.iter().all(|&y| 0.0 < y && y <= page[3]), "{svg:.300}");
    assert!(!svg.contains("NaN"));
}

#[test]
fn the_ladder_calls_out_opening_gap_and_reach_and_the_worksheet_does_not() -> Result<()> {
    let fifty = race(50, 1..=10).solve()?;
    assert_mentions(
        svg(&fifty.ladder()?),
        &["Winning opening: say 6", "reaches 7 to 16: just short of 17", "\n39\n"],
    );
    // One numeral, and four gaps.
    assert_eq!(svg(&fifty.ladder()?).matches("\n11\n").count(), 5);
    let worksheet = svg(&fifty.worksheet()?);
    assert!(
        !worksheet.contains("opening")
            && !worksheet.contains("#123F73")
            && worksheet.matches("\n11\n").count() == 1
    );
    Ok(())
}

#[test]
fn every_cell_of_the_riddler_plot_has_its_winners_colour() -> Result<()> {
    const COLOURS: [[u8; 3]; 2] = [[0xf8, 0x76, 0x6d], [0x00, 0xbf, 0xc4]];
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(saved(&attrition(69, 99).solve()?.staircase()?, "plot.PNG")))
            .read_info()
            .unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let rows: Vec<&[[u8; 3]]> = bytes.as_chunks::<3>().0.chunks(width).collect();
    let painted = |row: &[[u8; 3]]| Vec::from_iter((0..width).filter(|&x| COLOURS.contains(&row[x])));
    let grid_rows = Vec::from_iter((0..rows.len()).filter(|&y| painted(rows[y]).len() > width / 2));
    let (top, bottom, across) = (grid_rows[0], grid_rows[grid_rows.len() - 1], painted(rows[grid_rows[0]]));
    let (left, right) = (across[0], across[across.len() - 1]);
    let mut checked = 0;
    for (a, b) in (1..=69).flat_map(|a| (1..=99).map(move |b| (a, b))) {
        let pixel =
            rows[bottom - (bottom - top) * (2 * b - 1) / 198][left + (right - left) * (2 * a - 1) / 138];
        // The two labels hide a few cells.
        if COLOURS.contains(&pixel) {
            assert_eq!(pixel, COLOURS[usize::from(b * b > a * b + a * a)], "({a}, {b})");
            checked += 1;
        }
    }
    assert!(checked > 6750);
    Ok(())
}

#[test]
fn an_overlay_counts_agreement_honestly() -> Result<()> {
    let duel = attrition(69, 99).solve()?;
    let plot = duel.staircase()?;
    assert_mentions(
        svg(&plot.overlay(&duel.pattern()?)),
        &["61 of 61 columns agree", "cuts off 8 more", "B = φA", "A Starting"],
    );
    assert_mentions(plot.overlay(&Sequence::new(1, [1, 3, 5, 6])), &["3 of 4 columns agree", "A = 3"]);
    assert_mentions(svg(&plot.overlay(&Sequence::new(u64::MAX, [u64::MAX, 0]))), &["No column"]);
    Ok(())
}

#[test]
fn large_and_noisy_grids_stay_under_a_megabyte() -> Result<()> {
    let duel = attrition(2000, 2000).solve()?;
    let plot = duel.staircase()?;
    let noise =
        Game::new((0_u64, 0_u64), |_| None).starts((0..700).flat_map(|x| (0..700).map(move |y| (x, y))));
    let noise = noise
        .ending(|(x, y)| fastrand::Rng::with_seed(x * 999 + y).bool().then_some(Outcome::Win))
        .solve()?;
    for chart in [
        plot.beside(&plot.overlay(&duel.pattern()?)),
        wythoff(2000).solve()?.staircase()?,
        noise.staircase()?,
    ] {
        assert!(svg(&chart).len() < 1_000_000);
    }
    Ok(())
}

#[test]
fn extreme_games_draw() -> Result<()> {
    let high =
        Game::new((u64::MAX, u64::MAX), |(x, y)| (x > u64::MAX - 3).then(|| (x - 1, y - 1))).solve()?;
    assert_mentions(svg(&high.staircase()?), &["18446744073709551614"]);
    let wide = Game::new(i64::MAX, |n| (n > 0).then_some(i64::MIN)).solve()?;
    let charts = [
        race(0, [1]).solve()?.ladder()?,
        race(2000, [1]).solve()?.ladder()?,
        wide.ladder()?,
        wide.grundy_chart()?,
        attrition(1, 1).solve()?.staircase()?,
        wythoff(0).solve()?.grundy_chart()?,
    ];
    for chart in charts.into_iter().chain([Sequence::new(0, [u64::MAX]).pattern().chart()?]) {
        assert!(saved(&chart, "chart.png").starts_with(b"\x89PNG"));
        assert_on_the_page(&svg(&chart));
    }
    Ok(())
}

#[test]
fn a_title_stays_text() -> Result<()> {
    let picture = svg(&Game::new(2_u8, |n| n.checked_sub(1)).named("<script>&\u{0}\"").solve()?.ladder()?);
    assert!(
        picture.contains("&lt;script&gt;&amp;") && !picture.contains("<script") && !picture.contains('\u{0}')
    );
    Ok(())
}

#[test]
fn a_tree_is_drawn_whole_only_while_it_is_small() -> Result<()> {
    assert_mentions(race(5, 1..=3).solve()?.tree()?, &["28 nodes and 13 plays", "6 positions"]);
    assert_mentions(
        race(50, 1..=10).solve()?.tree()?,
        &["51 positions for all 551,742,150,354,112 plays", "too large"],
    );
    Ok(())
}

#[test]
fn a_heat_map_needs_one_row_for_each_cell() -> Result<()> {
    let table = sweep(0..6, |n| Ok((n % 2, n % 3, n * 111)))?;
    assert_mentions(svg(&table.heat_map("x0", "x1", "x2")?), &["\n555\n"]);
    assert_refused(table.heat_map("x0", "x0", "x2"), &["Several rows"]);
    assert_refused(table.heat_map("x0", "y", "x2"), &["no column \"y\"", "x0, x1 or x2"]);
    Ok(())
}
