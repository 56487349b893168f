use heurist::domains::{ParseErrorKind::*, soldiers::Shelter};
use proptest::prelude::*;

use crate::common::{damaged, saved_otherwise, seeded};

const CLEAN: &str = "0 0 0 0 2 3 5 6 8 9 1 4 7";

#[test]
fn a_file_saved_another_way_is_the_same_start() {
    for separator in [" ", "", ",", "; ", "\t", "\n"] {
        for (name, bytes) in saved_otherwise(&CLEAN.replace(' ', separator)) {
            assert_eq!(Shelter::parse(bytes), Ok(Shelter::B), "{name}, with {separator:?}");
        }
    }
}

#[test]
fn faults_are_named_and_placed() {
    for (text, kind, line, column) in [
        ("", Missing, 1, 1),
        ("000023568914", Missing, 1, 13),
        ("00002356891470", Unexpected, 1, 14),
        ("0000235689144", Duplicate, 1, 13),
        ("0000235689140", Missing, 1, 1),
        ("00002x5689147", Unexpected, 1, 6),
        ("0 2 3 4 5 6 7 8 9 10 0 0", OutOfRange, 1, 19),
        ("1 4 7\n0 0 0 0 2 3 5 6 8 9", Missing, 1, 6),
        ("0000235689147\n0000235689147", Unexpected, 2, 1),
    ] {
        let error = Shelter::parse(text).unwrap_err();
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (kind, Some(line), Some(column)),
            "{error}"
        );
    }
    assert_eq!(Shelter::parse(vec![b'0'; Shelter::MAX_BYTES + 1]).unwrap_err().kind(), TooLarge);
    assert_eq!(Shelter::new([10; 13]).unwrap_err().kind(), OutOfRange);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn whatever_parses_prints_back(bytes in prop_oneof![damaged(CLEAN), damaged("0000235689147")]) {
        if let Ok(shelter) = Shelter::parse(bytes) {
            prop_assert_eq!(shelter.to_string().parse(), Ok(shelter));
        }
    }

    #[test]
    fn generated_starts_print_back(seed: u64) {
        let shelter = Shelter::generate(seed);
        prop_assert_eq!(shelter.to_string().parse(), Ok(shelter));
        prop_assert_eq!(Shelter::new(shelter.cells()), Ok(shelter));
    }
}
