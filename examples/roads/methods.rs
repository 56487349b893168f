//! The ways to answer a trip, and what each of them builds beforehand.

use std::fmt;

use heurist::{
    Limit, Limits, Observer, Problem, Search, SearchError, bidirectional_ucs,
    domains::Answer,
    heuristic::{self, Zero},
    precomputed::{BuildError, Builder, Hierarchy, Landmarks, Router},
    search::{
        Strategy,
        kernel::{Algorithm, Context, Interrupt, Progress},
    },
};

use crate::{
    common::{Result, Session, note},
    network::{Leg, Network, Trip},
};

const LANDMARKS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Hierarchy,
    Bidirectional,
    Plain(Strategy),
}

impl Method {
    pub fn all() -> Vec<Self> {
        let plain = Strategy::ALL.iter().copied().map(Self::Plain);
        [Self::Hierarchy, Self::Bidirectional].into_iter().chain(plain).collect()
    }

    fn is_informed(self) -> bool {
        matches!(self, Self::Plain(strategy) if strategy.is_informed())
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hierarchy => f.pad("hierarchy"),
            Self::Bidirectional => f.pad("bidirectional-ucs"),
            Self::Plain(strategy) => strategy.fmt(f),
        }
    }
}

/// Each table, or the limit that stopped its build.
pub struct Solver {
    router: std::result::Result<Router<u32, u64, Hierarchy<u32, u64>>, Limit>,
    /// `None` if no estimates are wanted.
    landmarks: Option<std::result::Result<Landmarks<u32, u64>, Limit>>,
}

impl Solver {
    /// Builds what the `methods` need.
    pub fn prepare(
        network: &Network,
        methods: &[Method],
        wants_landmarks: bool,
        builder: &Builder,
        session: &Session,
    ) -> Result<Self> {
        let (everywhere, mut router, mut landmarks) =
            (network.everywhere(), Err(Limit::NotRun), None);
        if methods.contains(&Method::Hierarchy) {
            let built = build(builder, session, |builder| builder.hierarchy("roads", &everywhere))?;
            if let Ok(hierarchy) = &built {
                let (shortcuts, core) = (hierarchy.shortcut_count(), hierarchy.core_size());
                note(format!(
                    "the hierarchy has {shortcuts} shortcuts, and {core} nodes in its core"
                ));
                session.reserve(hierarchy.bytes());
            }
            router = built.map(Router::new);
        }
        if wants_landmarks && methods.iter().any(|method| method.is_informed()) {
            let choose = |builder: Builder| builder.landmarks("landmarks", &everywhere, LANDMARKS);
            let built = build(builder, session, choose)?;
            session.reserve(built.as_ref().map_or(0, |it| it.states().len() * LANDMARKS * 16));
            landmarks = Some(built);
        }
        Ok(Self { router, landmarks })
    }

    pub fn solve(
        &mut self,
        method: Method,
        trip: &Trip<'_>,
        limits: &Limits,
    ) -> Result<Answer<Leg, u64>> {
        let look_up = |router| Search::new(trip, LookUp(router)).run();
        let report = match (method, &self.landmarks) {
            (Method::Hierarchy, _) => look_up(self.router.as_mut().map_err(|limit| *limit)),
            (Method::Bidirectional, _) => bidirectional_ucs(trip).limits(limits.clone()).run(),
            (_, &Some(Err(limit))) if method.is_informed() => look_up(Err(limit)),
            (Method::Plain(strategy), landmarks) => {
                let towards = landmarks.iter().flatten().next().map(|it| it.towards([trip.goal]));
                let estimate: &dyn heuristic::Heuristic<_> =
                    towards.as_ref().map_or(&Zero, |it| it);
                strategy.run(trip, estimate, limits)
            }
        };
        Ok(report?.into())
    }
}

/// Runs a build under the program's limits. To be stopped by one of them is no error.
fn build<T>(
    builder: &Builder,
    session: &Session,
    work: impl FnOnce(Builder) -> std::result::Result<T, BuildError>,
) -> Result<std::result::Result<T, Limit>> {
    match session.work("listing the roads", |limits| work(builder.clone().limits(limits.clone()))) {
        Ok(table) => Ok(Ok(table)),
        Err(error @ BuildError::Stopped(limit)) => {
            note(error);
            Ok(Err(limit))
        }
        Err(error) => Err(error.into()),
    }
}

/// A router as an algorithm, so that its answers are reported like those of a search.
struct LookUp<'a>(std::result::Result<&'a mut Router<u32, u64, Hierarchy<u32, u64>>, Limit>);

impl<'t> Algorithm<Trip<'t>> for LookUp<'_> {
    fn begin(
        &mut self,
        _: &Trip<'t>,
        _: &mut Context<u64>,
        _: &mut impl Observer<u32, u64>,
    ) -> std::result::Result<(), Interrupt> {
        Ok(())
    }

    fn advance(
        &mut self,
        trip: &Trip<'t>,
        context: &mut Context<u64>,
        _: &mut impl Observer<u32, u64>,
    ) -> std::result::Result<Progress<u32>, Interrupt> {
        let router = self.0.as_mut().map_err(|limit| *limit)?;
        let route = router.path(&trip.start(), &trip.goal);
        let Some(route) = route.map_err(|error| SearchError::Problem(error.into()))? else {
            return Ok(Progress::exhausted_unchecked());
        };
        context.prove(route.cost());
        Progress::solved(trip, route.into_states())
    }
}
