//! The serialised forms. Users store them, so each text here must keep loading.

use heurist::*;
use serde_json::{from_str, to_string};

#[test]
fn a_solution_keeps_its_form() {
    let text = r#"{"states":[1,2],"actions":["+"],"cost":3}"#;
    let report = bfs(&problem::from_fn(1, |&n| [('+', n + 1, 3)], |&n| n == 2)).run().unwrap();
    assert_eq!(to_string(report.solution().unwrap()).unwrap(), text);
    assert_eq!(from_str::<Solution<i32, char, i32>>(text).ok(), report.into_solution());
}

#[test]
fn a_solution_whose_parts_disagree_is_refused() {
    let error = from_str::<Solution<u8, u8, u8>>(r#"{"states":[],"actions":[],"cost":0}"#);
    assert!(error.unwrap_err().to_string().contains("one more state"));
}

#[test]
fn statistics_keep_their_form_and_may_lack_fields() {
    let text = r#"{"expanded":1,"generated":2,"reopened":3,"iterations":4,"peak_frontier":5,"peak_bytes":6}"#;
    assert_eq!(to_string(&from_str::<Stats>(text).unwrap()).unwrap(), text);
    assert_eq!(from_str::<Stats>(r#"{"expanded":7}"#).unwrap().expanded, 7);
}

#[test]
fn outcomes_keep_their_form() {
    let outcomes = [Outcome::Solved, Outcome::Unsolvable, Outcome::Stopped(Limit::Time)];
    let text = r#"["solved","unsolvable",{"stopped":"time"}]"#;
    assert_eq!(to_string(&outcomes).unwrap(), text);
    assert_eq!(from_str::<[Outcome; 3]>(text).unwrap(), outcomes);
}

#[test]
#[cfg(feature = "maze")]
fn answers_keep_their_form_with_and_without_a_plan() {
    use domains::maze::{Answer, Direction};

    let load = |fields: &str| {
        let text = format!(
            r#"{{{fields},"limit":null,"stats":{}}}"#,
            to_string(&Stats::default()).unwrap()
        );
        let answer: Answer = from_str(&text).unwrap();
        assert_eq!(to_string(&answer).unwrap(), text);
        answer
    };
    // The soldiers' beam and some Matrix strategies wrote a finite bound for an unsolvable instance.
    assert_eq!(
        load(r#""actions":[],"cost":null,"lower_bound":0.0"#).outcome(),
        Outcome::Unsolvable
    );
    assert!(load(r#""actions":[],"cost":0.0,"lower_bound":0.0"#).is_optimal());
    assert!(!load(r#""actions":["west"],"cost":1.0,"lower_bound":0.0"#).is_optimal());
    let solved = load(r#""actions":["west"],"cost":1.0,"lower_bound":1.0"#);
    assert_eq!((solved.actions(), solved.is_optimal()), (&[Direction::West][..], true));
    let unsolvable = load(r#""actions":[],"cost":null,"lower_bound":null"#);
    assert_eq!(
        (unsolvable.outcome(), unsolvable.lower_bound()),
        (Outcome::Unsolvable, f64::INFINITY)
    );
}

#[test]
#[cfg(feature = "maze")]
fn an_impossible_answer_is_refused() {
    for (fields, complaint) in [
        (r#""actions":["west"],"cost":7,"lower_bound":null"#, "bound is above its cost"),
        (r#""actions":["west"],"cost":7,"lower_bound":7.001"#, "bound is above its cost"),
        (r#""actions":["west"],"cost":null,"lower_bound":null"#, "without a cost has actions"),
        (r#""actions":["west"],"cost":-1,"lower_bound":0"#, "cost is negative"),
        (r#""actions":["west"],"cost":1,"lower_bound":-1"#, "bound is negative"),
        (r#""actions":[],"cost":7,"lower_bound":7"#, "without actions has a cost"),
        (r#""actions":[],"cost":null"#, "missing field `lower_bound`"),
    ] {
        let text = format!(r#"{{{fields},"limit":null,"stats":{{}}}}"#);
        let error = from_str::<domains::maze::Answer>(&text).expect_err(fields);
        assert!(error.to_string().contains(complaint), "{fields}: {error}");
    }
}

#[test]
fn reports_keep_their_form() {
    let stats = r#""stats":{"expanded":1,"generated":0,"reopened":0,"iterations":0,"peak_frontier":0,"peak_bytes":0}"#;
    let path = r#"{"states":[1,2],"actions":["+"],"cost":3.5}"#;
    for (fields, outcome, bound) in [
        (
            format!(
                r#""solution":{path},"partial":null,"limit":null,"lower_bound":{{"finite":3.5}}"#
            ),
            Outcome::Solved,
            3.5,
        ),
        (
            format!(r#""solution":null,"partial":{path},"limit":null,"lower_bound":"infinite""#),
            Outcome::Unsolvable,
            f64::INFINITY,
        ),
        (
            r#""solution":null,"partial":null,"limit":"time","lower_bound":"lowest""#.into(),
            Outcome::Stopped(Limit::Time),
            f64::NEG_INFINITY,
        ),
    ] {
        let text = format!("{{{fields},{stats}}}");
        let report: Report<u8, char, f64> = from_str(&text).unwrap();
        assert_eq!(
            (report.outcome(), report.lower_bound(), to_string(&report).unwrap()),
            (outcome, bound, text)
        );
    }
}

#[test]
fn an_impossible_report_is_refused() {
    let plan = r#"{"states":[1,2],"actions":[0],"cost":3}"#;
    for (solution, partial, limit, bound, complaint) in [
        (plan, "null", "null", r#"{"finite":4}"#, "above its cost"),
        (plan, plan, "null", r#"{"finite":3}"#, "both a plan and a partial path"),
        (plan, "null", r#""not_run""#, r#"{"finite":3}"#, "has not run"),
        ("null", "null", "null", r#"{"finite":3}"#, "not infinite"),
        (
            r#"{"states":[1],"actions":[],"cost":3}"#,
            "null",
            "null",
            r#""lowest""#,
            "without actions",
        ),
        (&plan.replace('3', "255"), "null", "null", r#""lowest""#, "infinite or NaN"),
    ] {
        let text = format!(
            r#"{{"solution":{solution},"partial":{partial},"limit":{limit},"lower_bound":{bound},"stats":{{}}}}"#
        );
        assert!(
            from_str::<Report<u8, u8, u8>>(&text).unwrap_err().to_string().contains(complaint),
            "{text}"
        );
    }
}

proptest::proptest! {
    #![proptest_config(crate::common::seeded(60))]

    #[test]
    fn every_report_loads_as_it_was(graph in crate::graph::graphs(8, 9), max_cost in 0..30_u32) {
        for mut entry in crate::catalogue::on_graph(&graph, max_cost) {
            for count in [0, 2, u64::MAX] {
                let report = entry.within(Limits::new().max_expansions(count)).unwrap();
                assert_eq!(from_str(&to_string(&report).unwrap()).ok(), Some(report), "{}", entry.name);
            }
        }
    }
}
