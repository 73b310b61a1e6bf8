//! CSV as people and spreadsheets save it, and as they will read ours.

use crate::assert_refused;
use backsolve::prelude::*;
use fastrand::Rng;

const CLASS: &str = "name,score,time\nZoë,3,1.5\n\"Lee, Ann\",-4,\nBo,12,0.25\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<DataFrame> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    read_csv(file.path())
}

fn written(table: &DataFrame) -> String {
    let folder = tempfile::tempdir().unwrap();
    table.save_csv(folder.path().join("table.csv")).unwrap();
    std::fs::read_to_string(folder.path().join("table.csv")).unwrap()
}

#[track_caller]
fn assert_reads(text: &str, expected: &DataFrame) {
    let table = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert!(table.dtypes() == expected.dtypes() && table.equals_missing(expected), "{text:?}: {table}");
}

fn random_text(random: &mut Rng) -> String {
    const PIECES: [&str; 16] =
        ["a", "é", " ", ",", ";", "\t", "|", "\"", "'", "\n", "=", "-", "@", "1", "x^", "#"];
    let pieces = (0..random.usize(..5)).map(|_| PIECES[random.usize(..PIECES.len())]);
    pieces.collect::<String>() + "z"
}

#[test]
fn an_untidy_file_reads_as_a_clean_one() -> Result<()> {
    let class = df!(
        "name" => ["Zoë", "Lee, Ann", "Bo"],
        "score" => [3_i64, -4, 12],
        "time" => [Some(1.5), None, Some(0.25)],
    )?;
    let untidy = [
        CLASS.to_owned(),
        format!("\u{feff}{}", CLASS.replace('\n', "\r\n")),
        CLASS.replace('\n', "\r"),
        CLASS.trim_end().to_owned(),
        format!("\n,,\n{}", CLASS.replace('\n', "\n\n , ,\n\"\",\"\",\"\"\n")),
        CLASS.replace('\n', ",,\n"),
        CLASS.lines().map(|line| format!(",{line}\n")).collect(),
        CLASS.replace("-4,", "−4,NA"),
        "name, score, time\nZoë , 3, 1.5\n\"Lee, Ann\", -4, \nBo, \u{a0}12, 2.5e-1\n".to_owned(),
        "\"name\",\"score\",\"time\"\n\"Zoë\",\"3\",\"1.5\"\n\"Lee, Ann\",\"-4\",\"\"\n\"Bo\",\"12\",\".25\""
            .to_owned(),
        "name;score;time\r\nZoë;3;1,5\r\nLee, Ann;-4;\r\nBo;12;0,25\r\n".to_owned(),
        "name\tscore\ttime\nZoë\t3\t1.5\nLee, Ann\t-4\t\nBo\t12\t0.25\n".to_owned(),
        "sep=;\nname;score;time\nZoë;3;1.5\nLee, Ann;-4;\nBo;12;0.25\n".to_owned(),
        "name,score,time\nZoë,3,\"1,5\"\n\"Lee, Ann\",-4,\nBo,12,\"0,25\"\n".to_owned(),
        "name,score,time\nZoë,3,150%\n\"Lee, Ann\",-4,\nBo,12,25 %\n".to_owned(),
        format!("Class 7\n\n{CLASS}"),
        format!("Class 7,,\nExported,today,\n,,\n{CLASS}"),
    ];
    for text in untidy {
        assert_reads(&text, &class);
    }
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = Vec::from_iter(format!("\u{feff}{CLASS}").encode_utf16().flat_map(to_bytes));
        assert!(read(wide)?.equals_missing(&class));
    }
    assert_reads(
        "\"\",\"x^2\"\n\"1\",TRUE\n\"2\",FALSE\n",
        &df!("row" => [1_i64, 2], "x^2" => [true, false])?,
    );
    assert_eq!(read("a,b\n")?.shape(), (0, 2));
    Ok(())
}

#[test]
fn what_is_not_plainly_a_number_stays_text() -> Result<()> {
    for entry in ["007", "1,5,7", "1 000", "01/02/2024", "absent", "1e999", "123456789012345678901234567"] {
        assert_reads(&format!("a\n1\n\"{entry}\"\n"), &df!("a" => ["1", entry])?);
    }
    assert_reads("country\nNA\nZA\n", &df!("country" => ["NA", "ZA"])?);
    let late_decimal = read(format!("a\n{}0.5\n", "1\n".repeat(2000)))?;
    assert_eq!(late_decimal["a"].f64()?.get(2000), Some(0.5));
    Ok(())
}

#[test]
fn marks_for_thousands_are_read_where_they_can_be_nothing_else() -> Result<()> {
    let sizes = df!("a" => ["x", "y"], "n" => [1050.5, 21.0])?;
    for text in ["a,n\nx,\"1,050.5\"\ny,21", "a;n\nx;1.050,5\ny;21", "a;n\nx;1\u{202f}050,5\ny;21"] {
        assert_reads(text, &sizes);
    }
    assert_reads("n\n\"1,234,567\"\n\"1,050\"", &df!("n" => [1_234_567_i64, 1050])?);
    Ok(())
}

#[test]
fn rows_and_names_that_only_look_odd_are_read() -> Result<()> {
    let cases = [
        ("name,1,2,3\nAnn,4,0,2\nBo,3,3,1\n", (2, 4)),
        ("team,2023,2024\nNorth,4,0\nSouth,3,3\n", (2, 3)),
        ("n,m\n1,1\n2,2\n3,3\n", (3, 2)),
        ("name,n\nAnn,5\nBo,5\nCy,5\n", (3, 2)),
        ("name,n\nPupil 1,3\nPupil 2,5\nPupil 3,8\n", (3, 2)),
        ("name,id,n\nAnn,14,3\nBo,11,5\nCy,19,8\n", (3, 3)),
        ("kind,n\none,1\ntwo,2\ntotal,7\n", (3, 2)),
        ("name,a,b\nAnn,absent,9\nBo,3,4\nCy,2,8\n", (3, 3)),
        ("a,b\n1,5\" disk\n2,3\" disk\n", (2, 2)),
    ];
    for (text, shape) in cases {
        assert_eq!(read(text)?.shape(), shape, "{text:?}");
    }
    Ok(())
}

#[test]
fn a_doubtful_file_is_refused_with_the_cause() {
    let cases = [
        ("a  b\n1  2\n", "spaces"),
        ("Ann,3\nBo,5\nCy,7\n", "line 1 has numbers where"),
        ("Di,4,9\nEd,2,2\n", "line 1 has numbers where"),
        ("name,n\nAnn,3\nBo,5\nSum,8\n", "line 4 holds the totals"),
        ("name,n\nAnn,3\nBo,5\n,8\n", "line 4 holds the totals"),
        ("name,n\nAnn,3\nBo,5\n\nAverage,4\n", "line 5 holds the totals"),
        (
            "nimi;a;b\nAnn;3;1\nBo;5;1\nCy;2;5\nYhteensä;10;7\nKeskiarvo;3,33;2,33\n",
            "line 5 holds the totals",
        ),
        ("Q1,Q2\nYour age?,Your guess?\n{id 1},{id 2}\n14,6\n15,9\n", "line 2 looks like a second header"),
        ("Pupil,Id,Set,Quiz\nFull marks,,,25\nAnn,4,X,20\nBo,9,Y,11\n", "line 2 looks like a second header"),
        ("Pupil,Quiz\n    Points Possible,25\nAnn,20\nBo,11\n", "line 2 looks like a second header"),
        ("a;n\nx;1.050\ny;21\n", "line 2 has \"1.050\""),
        ("Class 7, spring\nname,score\nAnn,2\n", "title"),
        ("Scores\nscore\n1\n2\n", "title"),
        ("name,time\n,seconds\nAnn,2\n", "units"),
        ("name,time\n,-\nAnn,2\n", "units"),
        ("name,n\nAnn,2\nBo,3\nTotal,5\n", "line 4 holds the totals"),
        ("n\n21\n\"1,050\"\n", "line 3 has \"1,050\""),
        ("1,2\n3,4\n", "line 1 has numbers where"),
        ("a,b\n1,2\na,b\n3,4\n", "line 3 repeats the header"),
        ("a,a\n1,2\n", "used before"),
        ("a,,c\n1,2,3\n", "no name"),
        ("a,b,c\n\"x\ny\",2,3\n4,5\n", "line 4 has 2 cells"),
        ("a,b\nLee, Ann,\n", "line 2 has 3 cells"),
        ("a,b\n1,\"x\n2,y\n", "line 2 has a quotation mark"),
        ("\u{feff}\n,,\n", "empty"),
        ("PK\x03\x04\x14\0", "workbook"),
    ];
    for (text, cause) in cases {
        assert_refused(read(text), &["Cannot read", cause]);
    }
    assert_refused(read(b"name\nZo\xeb\n"), &["encoding", "UTF-8"]);
    assert_refused(
        read(Vec::from_iter("a,b\n1,2\n".encode_utf16().flat_map(u16::to_le_bytes))),
        &["encoding"],
    );
    assert_refused(read("a,".repeat(10_001)), &["10,000"]);
    let folder = tempfile::tempdir().unwrap();
    assert_refused(read_csv(folder.path()), &["not an ordinary file"]);
    let huge = folder.path().join("huge.csv");
    assert_refused(read_csv(&huge), &["huge.csv", "give the path"]);
    std::fs::File::create(&huge).unwrap().set_len(50_000_001).unwrap();
    assert_refused(read_csv(&huge), &["50,000,000"]);
}

#[test]
fn what_is_saved_reads_back_the_same() -> Result<()> {
    let tables = [
        df!("least" => [i64::MIN, 0], "most" => [u64::MAX, 1], "whole" => [1.0, -2.0], "yes" => [true, false])?,
        df!("x" => [0.1, 1e300, 5e-324, f64::INFINITY, f64::NEG_INFINITY, f64::NAN])?,
        df!("alone" => [Some(1_i64), None, Some(3)])?,
        df!("best move" => ["take 3", "take 4"])?,
        df!("1" => [5_i64], "2" => [6_i64])?,
        df!("move" => ["pass", "1", "2"])?,
        df!("kind" => ["one", "two", "total"], "n" => [1_i64, 2, 3])?,
        df!("size" => ["1,100"], "share" => ["40%"], "code" => ["12"], "word" => ["NA"])?,
        df!("a" => [Some(1_i64), None], "b" => [Some("x\r\ny"), None])?,
    ];
    for table in tables {
        assert_reads(&written(&table), &table);
    }
    for seed in 0..400 {
        let mut random = Rng::with_seed(seed);
        let columns = (0..random.usize(1..4)).map(|index| {
            let name = format!("{}{index}", random_text(&mut random));
            Series::new(name.into(), [(); 3].map(|()| random_text(&mut random))).into()
        });
        let table = DataFrame::new(3, columns.collect())?;
        assert_reads(&written(&table), &table);
    }
    for seed in 0..1500 {
        let table = tricky_table(&mut Rng::with_seed(seed))?;
        assert_reads(&written(&table), &table);
    }
    assert_eq!(written(&sweep(0..0, Ok)?), "");
    assert_eq!(written(&sweep([0.1_f32], Ok)?), "value\n0.1\n");
    Ok(())
}

/// Small numbers and texts that look like numbers, headers, titles and totals.
fn tricky_table(random: &mut Rng) -> Result<DataFrame> {
    const TEXTS: [&str; 14] =
        ["1", "2", "pass", "total", "1,100", "7,5", "NA", "true", "40%", "a b", "sep=;", " x", "-3", "x;y"];
    let height = random.usize(1..6);
    let mut names = TEXTS;
    random.shuffle(&mut names);
    let columns = names[..random.usize(1..4)].iter().map(|&name| {
        let kind = random.usize(..4);
        let picks = Vec::from_iter(
            (0..height).map(|row| (row == 0 || random.usize(..5) > 0).then(|| random.usize(..14))),
        );
        let picks = picks.into_iter();
        match kind {
            0 => Series::new(name.into(), Vec::from_iter(picks.map(|pick| pick.map(|pick| pick as i64 % 4)))),
            1 => {
                Series::new(name.into(), Vec::from_iter(picks.map(|pick| pick.map(|pick| pick as f64 / 8.0))))
            }
            _ => Series::new(name.into(), Vec::from_iter(picks.map(|pick| pick.map(|pick| TEXTS[pick])))),
        }
        .into()
    });
    Ok(DataFrame::new(height, columns.collect())?)
}

#[test]
fn a_table_is_saved_only_under_the_name_of_one() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    for name in ["mine.ipynb", "chart.svg", "table"] {
        assert_refused(df!("a" => [1])?.save_csv(folder.path().join(name)), &[name, ".csv"]);
    }
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
    Ok(())
}

#[test]
fn no_separator_uncovers_a_formula() -> Result<()> {
    let mut random = Rng::with_seed(1);
    let texts = (0..2000).map(|_| random_text(&mut random)).chain(["x;=1+1".to_owned()]);
    let saved = written(&sweep(texts, |text| Ok((text.clone(), text)))?);
    for separator in [b',', b';', b'\t'] {
        let mut reader =
            csv::ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(saved.as_bytes());
        let rows = Vec::from_iter(reader.records().map(Result::unwrap));
        assert!(rows.len() > 1000);
        for cell in rows.iter().flatten() {
            assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{cell:?}");
        }
    }
    Ok(())
}

#[test]
fn any_jumble_is_read_as_another_parser_reads_it_or_refused() {
    let mut tables_read = 0;
    for seed in 0..1500 {
        let mut random = Rng::with_seed(seed);
        let body: String =
            (0..random.usize(..10)).map(|_| ["x", ",", "\"", "\n", "x,y\n"][random.usize(..5)]).collect();
        let text = format!("a,b\n{body}");
        let Ok(table) = read(&text) else { continue };
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes());
        let rows =
            reader.records().map(Result::unwrap).filter(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let expected = Vec::from_iter(rows.map(|row| [0, 1].map(|index| row[index].to_owned())));
        let cell = |name: &str, row| table[name].str().unwrap().get(row).unwrap_or_default().to_owned();
        assert_eq!(
            Vec::from_iter((0..table.height()).map(|row| [cell("a", row), cell("b", row)])),
            expected,
            "{text:?}"
        );
        tables_read += 1;
    }
    assert!(tables_read > 250, "{tables_read}");
}
