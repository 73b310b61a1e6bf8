//! A teacher's mistakes in front of a class. Each is an error that says why, and loses nothing.

use crate::client::{Answer, Client};
use crate::support::{assert_mentions, kernel};
use serde_json::json;

const EARLIER: &str = "let game = race(21, 1..=3).solve()?;\nlet mut scores = vec![1_u8];";
const STILL_THERE: &str = "assert_eq!((game.winning_moves(0)?, &scores), (vec![1], &vec![1]));";

/// What the user reads.
#[track_caller]
fn report(answer: &Answer) -> String {
    assert_eq!(
        (answer.reply["status"].as_str(), answer.all("error").len()),
        (Some("error"), 1),
        "{answer:?}"
    );
    let lines =
        answer.all("error")[0]["traceback"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    let text = Vec::from_iter(lines).join("\n");
    for machinery in ["\u{1b}", "evcxr", "Evcxr", "backsolve_cell", "lib.rs", "backtrace", "Box<dyn"] {
        assert!(!text.contains(machinery), "{text}");
    }
    text
}

#[track_caller]
fn fail(client: &mut Client, code: &str) -> String {
    let id = client.queue(code);
    report(&client.answer(&id))
}

#[test]
#[ignore = "needs the kernel"]
fn each_slip_is_an_error_with_its_line_and_cause() {
    let (mut client, _folder) = kernel();
    client.run(EARLIER);
    client.run("fn third(list: &[u8]) -> u8 {\n    list[2]\n}");
    let slips: [(&str, &[&str]); 13] = [
        ("let game = race(40, [0, 2]).solve()?;", &["A step of 0", "1 | let game = race(40"]),
        (
            "let game = race(9, [1]).solve()?;\nscores.push(2);\nassert_eq!(1 + 1, 3);",
            &["left: 2", "right: 3", "3 | assert_eq!"],
        ),
        (
            "for n in 0..99 {\n    println!(\"{}\", game.outcome(n)?);\n}",
            &["position 22", "2 |     println!"],
        ),
        (
            "assert!(game.positions() == 22);\nassert!(game.outcome(0)? == Outcome::Loss);",
            &["game.outcome(0)? == Outcome::Loss"],
        ),
        ("print!(\"no line end\");\ndrop(game);\nOption::<u8>::None.unwrap();", &["`None`", "3 | Option"]),
        ("third(&scores)", &["index out of bounds", "1 | third", "list[2]"]),
        ("game.lader()?", &["`lader`", "1 | game.lader()?\n     |      ^^^^^", "`ladder`"]),
        ("let n = 3\nlet m = 4;", &["`;`", "1 | let n = 3"]),
        ("let n = 3", &["`;`", "1 | let n = 3"]),
        ("let n = (3 + 4;\nn", &["never closed", "1 | let n = (3 + 4;"]),
        ("game.outcome(99)", &["position 99"]),
        ("game.ladder()?.overlay(&Sequence::new(1, [1]))", &["Only a staircase"]),
        (":dep no-such-crate = { path = \"nowhere\" }", &["1 | :dep"]),
    ];
    for (code, parts) in slips {
        let text = fail(&mut client, code);
        assert_mentions(&text, parts);
        assert!(!text.contains("`fn`") && !text.contains("were lost"), "{text}");
        client.run(STILL_THERE);
    }

    let queued = ["race(5, [0]).solve()?", "scores.push(9);"].map(|code| client.queue(code));
    let [failed, skipped] = queued.map(|id| client.answer(&id).reply);
    assert!(
        failed["status"] == "error" && skipped["status"] == "aborted" && skipped["execution_count"].is_null()
    );
    client.run(STILL_THERE);

    client.run("struct Unique(u8);\nlet only = Unique(1);\nlet spent = Unique(2);");
    let text = fail(&mut client, "let only = Unique(3);\ndrop(spent);\npanic!();");
    assert_mentions(text, &["were lost: `spent`."]);
    client.run("assert_eq!(only.0, 1);");
    let redefined = client.run("struct Unique(String);");
    assert_mentions(redefined.all("stream")[0], &["`only`"]);
    client.run("const SIDE: usize = 3;\nstruct Row([u8; SIDE]);\nlet row = Row([0; SIDE]);");
    assert_mentions(client.run("const SIDE: usize = 4;").all("stream")[0], &["`row`"]);
}

#[test]
#[ignore = "needs the kernel"]
fn each_invited_slip_has_a_cure_that_works() {
    let (mut client, _folder) = kernel();
    client.run(EARLIER);
    client.run("let target = 30;\nlet steps = vec![1, 3];\nlet table = game.table()?;\nlet unchecked = race(9, [1]).solve();");
    client.run("struct Mark;\nimpl Mark { fn size() {} }\ntable.lazy().collect()?");
    client.run("let words = vec![1];");
    client.run("drop(words);");
    fail(&mut client, "let later = race(5, [0]).solve()?;");
    let slips = [
        ("race(target, 1..=4)", "`let target: u64 = …;`", "let target: u64 = 30;\nrace(target, 1..=4)"),
        (
            "race(30, steps)",
            "`let steps: Vec<u64> = …;`",
            "let steps: Vec<u64> = vec![1, 3];\nrace(30, steps)",
        ),
        (
            "Game::new(9_u8, |n| (1..=n).map(|k| n - k)).solve()?",
            "Put `move`",
            "Game::new(9_u8, |n| (1..=n).map(move |k| n - k)).solve()?",
        ),
        (
            "table.height()",
            "`table.clone().lazy()`",
            "let table = game.table()?;\ntable.clone().lazy().collect()?;\ntable.height()",
        ),
        (
            "table.lazy().collect()?;\ntable",
            "`table.clone().lazy()`",
            "table.clone().lazy().collect()?;\ntable",
        ),
        (
            "race(9, [1]).solve().ladder()",
            "A `?` is missing after the call that comes before `.ladder`",
            "race(9, [1]).solve()?.ladder()",
        ),
        (
            "unchecked.ladder()?",
            "`let unchecked = unchecked?;`",
            "let unchecked = unchecked?;\nunchecked.ladder()?",
        ),
        ("game.review([0, 1])?.chart()?", "Remove the `?`", "game.review([0, 1])?.chart()"),
        ("game.named(\"Ours\")", "before `.solve()?`", "race(9, [1]).named(\"Ours\").solve()?"),
        ("Contest::tree(pay((1, 2)))", "square brackets", "Contest::tree(pay([1, 2]))"),
        (
            "Contest::tree(choose(\"Ann\", [(1, pay([1]))]))",
            "a number from 0",
            "Contest::tree(choose(0, [(1, pay([1]))]))",
        ),
        (
            "Contest::tree(chance([(pay([1]), 0.5)]))",
            "after its weight",
            "Contest::tree(chance([(0.5, pay([1]))]))",
        ),
        ("target += 1;", "`let mut target = target;`", "let mut target = target;\ntarget += 1;"),
        ("scores.first()?", "`.unwrap()`", "scores.first().unwrap()"),
        ("drop(scores);\nscores", "`scores.clone()`", "drop(scores.clone());\nscores.len()"),
        ("let mut sum = 0;\nsum += 0.5;", "a point", "let mut sum = 0.0;\nsum += 0.5;"),
        (
            "Game::new(9_u8, |n| {\n    if n > 0 { vec![n - 1]; } else {\n        vec![];\n    }\n})",
            "Take out the last `;` of line 2 and line 3",
            "Game::new(9_u8, |n| {\n    if n > 0 { vec![n - 1] } else {\n        vec![]\n    }\n})",
        ),
        ("Contest::new(0_u8, |_| { pay([1]); })", "`;` of line 1", "Contest::new(0_u8, |_| { pay([1]) })"),
        ("let add = |n: u64| n + target;\nadd(1)", "straight into the call", "(|n: u64| n + target)(1)"),
        ("let pair = (&scores, 1);", "Put `{` before", "{\nlet pair = (&scores, 1);\n}"),
        ("impl Mark { fn size() {} }", "straight after", "struct Mark;\nimpl Mark { fn size() {} }"),
        ("Rules::new(\"n -> n - 1\").game(21)", "square brackets", "Rules::new(\"n -> n - 1\").game([21])"),
        (
            "let rules = race(9, [1]);\nrules.misere();",
            "`let game = game.misere();`.\n   2 | rules.misere();",
            "let rules = race(9, [1]);\nlet rules = rules.misere();",
        ),
        (
            "fn ours(n: u64) -> Race {\n    race(n, [1]).named(\"Ours\");\n    race(n, [1])\n}\nours(3)",
            "no effect",
            "fn ours(n: u64) -> Race { race(n, [1]).named(\"Ours\") }\nvec![ours(3)].remove(0);",
        ),
        ("game.ladder()?.save(\"x.jpg\");", ".svg or .png", "game.ladder()?.save(\"x.png\");"),
        ("std::fs::create_dir(\".\");", "`let _ =`", "let _ = std::fs::create_dir(\".\");"),
        ("let n = 1;\nlet all = [n, 2]];", "remove it", "let n = 1;\nlet all = [n, 2];"),
        ("let n = (3 + 4;", "add the missing `)`", "let n = (3 + 4);"),
        ("later", "The cell that makes `later` failed", "let later = race(5, [1]).solve()?;\nlater"),
        ("words.len()", "`words.clone()`", "let words = vec![1];\ndrop(words.clone());\nwords.len()"),
        (
            "let whose: Outcome = game.outcome(0);",
            "A `?` is missing",
            "let whose: Outcome = game.outcome(0)?;",
        ),
    ];
    for (slip, cure, cured) in slips {
        assert_mentions(fail(&mut client, slip), &[cure]);
        client.run(&format!("{STILL_THERE}\n{cured}"));
    }
    assert_eq!(client.run("game.losing()?.binary_search(&7)").result(), "Err(2)");
    assert!(client.run("game.ladder()").all("execute_result")[0]["data"]["image/png"].is_string());
}

#[test]
#[ignore = "needs the kernel"]
fn the_code_that_a_cure_gives_works_in_place_of_the_slip() {
    let (mut client, _folder) = kernel();
    client.run(
        "let typed = \"Ann, Bo\".to_owned();\nlet (kept, worth) = (3, 0.5);\nlet mut rolls = vec![0, 4];",
    );
    // What comes before the slip, the slip, what follows it, and then the cell's result.
    for (before, slip, after, result) in [
        ("", "'class.csv'", ".len()", "9"),
        ("7 ", "mod", " 4", "3"),
        ("let mut count = 0;\n", "if count = 0 { count += 2; }", "\ncount", "2"),
        ("", "Fraction::new(1, 2).to_f46()", "", "0.5"),
        ("", "kept", " * worth", "1.5"),
        ("format!(\"{}\", worth * ", "(kept / 2)", ")", "\"0.75\""),
        ("let d = 0.9;\n", "d", ".powi(2)", "0.81"),
        ("", "kept", ".powi(2)", "9.0"),
        ("rolls.retain(", "|r|", " r > 0);\nrolls.len()", "1"),
        ("rolls.iter().filter(", "|n|", " n > 1).count()", "1"),
        ("Rules::new(\"n -> n - 1\")", ".losing", "()?.len()", "11"),
        ("race(21, 1..=3)", ".losing", "()?", "[1, 5, 9, 13, 17, 21]"),
        ("", "let pieces: Vec<&str> = typed.split(\", \").collect();", "\npieces.len()", "2"),
        ("", "let last = rolls.iter().max();", "\nlast", "Some(4)"),
        ("", "let odd = (1..=5).filter(|k| k % 2 == 1);", "\nodd.len()", "3"),
        (
            "",
            "let moves = |n: u64| (1..=n.min(3)).map(move |k| n - k);",
            "\nGame::new(8_u64, moves).solve()?.losing()?",
            "[0, 4, 8]",
        ),
        ("", "let halve = |n| n / 2;", "\nhalve(9_u8)", "4"),
        (
            "let sixth = ",
            "1/6",
            ";\nContest::tree(pay([sixth])).solve()?.exact_payoffs()?[0].to_string()",
            "\"1/6\"",
        ),
    ] {
        let text = fail(&mut client, &format!("{before}{slip}{after}"));
        let offer = ["write `", "Write `", ": `"].iter().find_map(|lead| text.rsplit_once(lead));
        let (cure, _) = offer.and_then(|(_, rest)| rest.split_once('`')).unwrap_or_else(|| panic!("{text}"));
        let cured = client.run(&format!("{before}{cure}{after}"));
        assert_eq!(cured.result(), result, "{text}");
    }
    assert_mentions(fail(&mut client, "std::io::stdin().read_line(&mut String::new())?"), &["`play()`"]);
    assert_mentions(
        fail(&mut client, "chance([(1/6, pay([6])), (1 - 1/6, pay([0]))])"),
        &["Fraction::new(1, 6)"],
    );
}

#[test]
#[ignore = "needs the kernel"]
fn no_variable_outlives_the_code_that_it_runs() {
    let (mut client, _folder) = kernel();
    let rules =
        |most: u8| format!("fn moves(n: u8) -> Vec<u8> {{ (n.saturating_sub({most})..n).collect() }}");
    let making = "let game = Game::new(6, moves);\nlet lost = game.solve()?.losing()?;";
    client.run(&format!(
        "{}\n{making}\nmod coins {{ pub struct Purse(pub u8); pub fn mint() {{}} }}",
        rules(2)
    ));
    assert_mentions(client.run(&rules(3)).all("stream")[0], &["gone: `game`."]);
    assert_mentions(fail(&mut client, "game.solve()?"), &["run the cell that made it again"]);
    assert_eq!(
        client.run(&format!("let old = lost;\n{making}\n(old.clone(), lost.clone())")).result(),
        "([0, 3, 6], [0, 4])"
    );

    client.run("let purse = coins::Purse(1);\nfn spend() { coins::mint() }");
    assert_mentions(
        fail(&mut client, "mod coins { }"),
        &["a line of an earlier one", "`fn spend() { coins::mint() }`"],
    );
    assert_mentions(client.run("mod coins { }\nfn spend() {}").all("stream")[0], &["gone: `purse`."]);
}

/// Presses Stop once the cell has begun its work.
fn stop(client: &mut Client, work: &str) -> String {
    let id = client.queue(&format!("println!(\"begun\");\n{work}"));
    client.until(&id, |message| message["msg_type"] == "stream");
    std::thread::sleep(std::time::Duration::from_millis(300));
    client.order(json!({ "do": "interrupt" }));
    report(&client.answer(&id))
}

#[test]
#[ignore = "needs the kernel"]
fn stop_keeps_the_variables_unless_the_code_is_blocked() {
    let (mut client, _folder) = kernel();
    client.run(EARLIER);
    client.order(json!({ "do": "interrupt" }));
    std::thread::sleep(std::time::Duration::from_millis(500));
    client.run(STILL_THERE);
    // A call that did not heed Stop within the kernel's grace would be ended by force.
    for work in [
        "let game = subtraction(1 << 30, Steps::squares()).solve()?;",
        "Game::new(0_u64, |n| (1..9999).map(move |k| n + k)).limit(u64::MAX).solve()?",
        "loop { subtraction(4_000_000, Steps::squares()).solve()?.grundy(4_000_000)?; }",
        "loop { race(4_000_000, [1, 2]).solve()?.table()?; }",
        "loop { Sequence::beatty(Surd::PHI, 10_000_000).pattern(); }",
        "loop { wythoff(20_000).solve()?.remoteness((9, 9))?; }",
        "loop { race(900_000, 1..=9).solve()?.plays(0).ok(); }",
        "loop { wythoff(14_000).solve()?.check_rule(|(x, y)| if (x, y) == (0, 0) { Outcome::Loss } else { Outcome::Win })?; }",
        r#"loop { Rules::new("a, b -> a - k, b if k >= 1\na, b -> a, b - k if k >= 1\na, b -> a - k, b - k if k >= 1").prove()?; }"#,
        "Contest::new(0_u64, |n| choose(0, (1..999).map(|k| (k.to_string(), goto(n + k))))).limit(u64::MAX).solve()?",
        "loop { game.outcome(0).ok(); }",
        "scores.push(2); let mut n = 1_u64; while n != 0 { n = n % 7 + 1; }",
        "fn fib(n: u64) -> u64 { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } } fib(90)",
        "Game::new(0_u64, |n| (n..).find(|k| k % 4 == 5)).solve()?",
        "std::thread::sleep(std::time::Duration::from_secs(2));",
    ] {
        let text = stop(&mut client, work);
        assert!(text.starts_with("Stopped. Earlier variables are as they were.\n   2 | "), "{work}\n{text}");
        client.run(STILL_THERE);
    }
    let text = stop(&mut client, "loop { std::thread::park(); }");
    assert_mentions(text, &["by force", "were lost: `game`, `scores`."]);
    assert_mentions(fail(&mut client, "game"), &["run the cell that made it again"]);
    client.run(EARLIER);
    let text = fail(&mut client, "fn down(n: u64) -> u64 { std::hint::black_box(down(n + 1)) + 1 }\ndown(0)");
    assert_mentions(text, &["calls itself without end", "`game`"]);
    client.run(EARLIER);
}
