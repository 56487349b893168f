use heurist::domains::{ParseErrorKind::*, pitchers::Pitchers};
use proptest::prelude::*;

use crate::common::{damaged, saved_otherwise, seeded};

const CLEAN: &str = "2, 5, 6, 72\n143";

#[test]
fn a_file_saved_another_way_is_the_same_instance() {
    let expected = Pitchers::new([2, 5, 6, 72], 143);
    let typed =
        ["2,5,6,72 // capacities\n143 // target", "2;5;6;72;\n143;;;", "2\t5  6 72 # four\n143"];
    for (name, bytes) in
        saved_otherwise(CLEAN).into_iter().chain(typed.map(|text| (text, text.into())))
    {
        assert_eq!(Pitchers::parse(bytes), expected, "{name}");
    }
}

#[test]
fn faults_are_named_and_placed() {
    let many = format!("{}\n1", "1,".repeat(65));
    for (text, kind, line, column) in [
        ("3,-5\n4", OutOfRange, 1, 3),
        ("3,0\n4", OutOfRange, 1, 3),
        ("3,2.5\n4", Unexpected, 1, 3),
        ("3,5,x\n4", Unexpected, 1, 5),
        ("3,,5\n4", Missing, 1, 3),
        ("2,5;3\n4", Ambiguous, 1, 1),
        ("7,1,050\n4", Ambiguous, 1, 5),
        ("3,5", Missing, 2, 1),
        ("3,5\n-4", OutOfRange, 2, 1),
        ("3,5\n1,000", Unexpected, 2, 1),
        ("3,5\n1000000000000000001", OutOfRange, 2, 1),
        ("3,5\n4\n4", Unexpected, 3, 1),
        (&many, TooLarge, 1, 129),
    ] {
        let error = Pitchers::parse(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (kind, Some(line), Some(column)),
            "{error}"
        );
    }
    assert_eq!(Pitchers::parse(vec![b' '; Pitchers::MAX_BYTES + 1]).unwrap_err().kind(), TooLarge);
    assert_eq!(Pitchers::generate(usize::MAX, 9, 9, 0).unwrap_err().kind(), TooLarge);
    assert_eq!(Pitchers::generate(2, 0, 9, 0).unwrap_err().kind(), OutOfRange);
    assert_eq!(Pitchers::new([], 0).unwrap_err().kind(), Missing);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn whatever_parses_prints_back(bytes in damaged(CLEAN)) {
        if let Ok(pitchers) = Pitchers::parse(bytes) {
            prop_assert_eq!(pitchers.to_string().parse(), Ok(pitchers));
        }
    }

    #[test]
    fn generated_instances_print_back(count in 1..=16_usize, digits in 0..=18_u32, seed: u64) {
        let pitchers = Pitchers::generate(count, 10_u64.pow(digits), Pitchers::MAX_AMOUNT, seed).unwrap();
        prop_assert_eq!(pitchers.to_string().parse(), Ok(pitchers));
    }
}
