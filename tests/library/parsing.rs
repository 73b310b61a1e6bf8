use crate::assert_refused;
use backsolve::prelude::*;

#[test]
fn a_sequence_reads_as_people_paste_it() {
    let forms = [
        "1, 3, 4, 6, 108",
        "```text\n1 3 4 6 108\n```",
        "1,3,4,6,108",
        "\u{feff}1 3\t4\u{a0}6 108\r\n",
        "[1; 3; 4; 6; 108]",
        "{1, 3, 4, 6, 108, …}",
        "(1, 3, 4, 6, 108, ...)",
        "1, 3, 4,\n6, 108.",
        "term\r1\r3\r4\r6\r108",
        "A000201: 1, 3, 4, 6, 108",
        "# comment, 9\n\n1 1\n2 3\n3 4\n4 6 # another\n5 108\n",
        "\"n\",\"a(n)\"\n1,1\n2,3\n3,4\n4,6\n5,108",
        " [1]   1   3   4\n [4]   6 108",
        "> terms\n## [1] 1 3 4 6 108",
        "%I A000201 M2322\n%S A000201 1,3,\n%T A000201 4,6,\n%U A000201 108\n%N A000201 Name 7\n%O A000201 1,2",
        "1, 3, 4, 6, 108 (list; graph; refs; listen; history;\ntext; internal format)",
        "1, 3,\n4, 6,\n108",
        "\"1\",\"3\",\"4\",\"6\",\"108\"",
    ];
    for text in forms {
        assert_eq!(text.parse(), Ok(Sequence::new(1, [1, 3, 4, 6, 108])), "{text:?}");
    }
    assert_eq!("0 5\n1 7\n2 5".parse(), Ok(Sequence::new(0, [5, 7, 5])));
}

#[test]
fn a_doubtful_sequence_is_refused_with_the_cause() {
    let cases = [
        ("", "no numbers"),
        ("1,1\n#REF!,3\n3,4", "#REF!"),
        ("1, 12\u{202f}345", "12_345"),
        ("1 1 2\n2 3 5\n3 4 7", "3 columns"),
        ("1, -2", "\"-2\""),
        ("1, 2.5", "\"2.5\""),
        ("1,234, 2,345", "one number or several"),
        ("1,000,000", "zero"),
        ("1,5; 2,5", "one number or several"),
        ("1, 2, …, 9", "middle"),
        ("1 1\n2 3\n4 6", "\"4 6\""),
        ("1 18446744073709551616", "largest"),
        ("5, 1\u{a0}500, 2\u{a0}500", "line 1: \"1\u{a0}500\" could be one number"),
        ("999\n12\u{a0}345", "line 2"),
        ("1 500, 2 500", "one number or several"),
        ("1'500", "1'500"),
        ("NA\n3\n4", "line 1: \"NA\""),
        ("term\nNaN\n3", "line 2"),
        ("1,,4", "missing"),
        ("1\t\t4\t6", "missing"),
        ("| 1 | | 4 |", "missing"),
        ("999\n1 500\n1 234 567", "one number or several"),
        ("10,3,4\n20,5,6\n30,8,9", "3 columns"),
        ("1\t2\t3\n5\t9\t14\n7\t12\t19", "3 columns"),
        ("# b\n1 1\n2\n3\n4 6", "line 3"),
        ("1,1\n2,\n3,4", "line 2"),
        ("1\t2\t3\t4\n1\t3\t4\t6", "across"),
        ("0 1 2\n5 7 9", "across"),
        ("n 1 2 3\nterm 5 7 9", "across"),
        ("x,y,z\n5,1,2\n9,7,7", "3 columns"),
        ("[(1, 2), (3, 5)]", "several lists"),
        ("[1] 1 3 4\n[7] 6", "line 2"),
        ("1 5\n2 18446744073709551616\n3 -7", "line 3: \"-7\" is negative"),
    ];
    for (text, cause) in cases {
        assert_refused(text.parse::<Sequence>(), &[cause]);
    }
    assert_refused("1 ".repeat(9_000_000).parse::<Sequence>(), &["limit"]);
}

#[test]
fn steps_read_as_people_type_them() {
    for text in [
        "1-3, 7",
        "{1, 2, 3, 7}",
        "1..=3 7",
        "\u{feff}7; 1 – 3",
        "1 to 3 or 7",
        "[3,2,1,7,7]\r\n",
        "1\n2\n3\n7",
    ] {
        assert_eq!(text.parse(), Ok(Steps::from([1, 2, 3, 7])), "{text:?}");
    }
    assert_eq!("1-18446744073709551615".parse(), Ok(Steps::from(1..=u64::MAX)));
    let cases = [
        ("1..10", "1..=10"),
        ("10-1", "backwards"),
        ("0, 1", "step of 0"),
        (" ", "no steps"),
        ("1, -3", "negative"),
        ("1, 4, 9, …", "from_fn"),
        ("1-", "range"),
        ("1-1,500", "one number or several"),
        ("1 to 1\u{a0}500", "one number or several"),
        ("1 to 1 500", "one number or several"),
        ("1..=1\u{a0}500", "one number or several"),
        ("1, - 3", "negative"),
        ("1\n- 3", "line 2"),
        ("1-,3", "half a range"),
        ("1 or - 3", "negative"),
    ];
    for (text, cause) in cases {
        assert_refused(text.parse::<Steps>(), &[cause]);
    }
}

#[test]
fn a_b_file_that_outgrows_the_numbers_keeps_its_leading_terms() -> Result<()> {
    let sequence: Sequence = "# powers\n0 1\n1 10000000000\n2 100000000000000000000\n3 7\n".parse()?;
    assert_eq!(sequence, Sequence::new(0, [1, 10_000_000_000]));
    crate::assert_mentions(sequence, &["leaves out 2 terms from line 4 on"]);
    Ok(())
}

/// One way of writing terms out.
type Layout = fn(&[String], usize) -> String;

#[test]
fn any_terms_in_any_layout_are_read_rightly_or_refused() {
    let layouts: [(Layout, bool); 9] = [
        (|terms, _| format!("[{}]", terms.join(", ")), true),
        (|terms, _| terms.join("\r\n"), true),
        (|terms, width| Vec::from_iter(terms.chunks(width).map(|row| row.join(", "))).join(",\n"), true),
        (|terms, _| (1..).zip(terms).map(|(n, term)| format!("{n} {term}\n")).collect(), true),
        (
            |terms, width| {
                let row =
                    |(index, row): (usize, &[String])| format!("[{}] {}\n", index * width + 1, row.join(" "));
                terms.chunks(width).enumerate().map(row).collect()
            },
            true,
        ),
        (|terms, _| terms.join("\u{a0}"), false),
        (|terms, _| Vec::from_iter(terms.iter().map(|term| thousands(term, ","))).join(", "), false),
        (|terms, _| Vec::from_iter(terms.iter().map(|term| thousands(term, "\u{a0}"))).join("\n"), false),
        (|terms, _| Vec::from_iter(terms.iter().map(|term| thousands(term, " "))).join("; "), false),
    ];
    for seed in 0..500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let most = 10_u64.pow(random.u32(1..8));
        let terms = Vec::from_iter((0..random.usize(3..30)).map(|_| random.u64(..most)));
        let words = Vec::from_iter(terms.iter().map(u64::to_string));
        for (layout, must_be_read) in layouts {
            let text = layout(&words, random.usize(2..9));
            match text.parse::<Sequence>() {
                Ok(sequence) => assert_eq!(sequence, Sequence::new(1, terms.clone()), "{text:?}"),
                Err(error) => {
                    assert!(!must_be_read && error.to_string().contains("line "), "{text:?}: {error}")
                }
            }
        }
    }
}

fn thousands(digits: &str, separator: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(|group| std::str::from_utf8(group).unwrap());
    Vec::from_iter(groups).join(separator)
}
