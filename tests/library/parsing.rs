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
    ];
    for (text, cause) in cases {
        assert_refused(text.parse::<Steps>(), &[cause]);
    }
}
