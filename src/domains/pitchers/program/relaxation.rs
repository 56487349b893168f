//! The linear relaxation, in which loads may be fractions, solved by the simplex method.

use super::{
    lattice::{Loads, dot, subtract, to_float},
    term::Term,
};

/// A direction must lower the cost by more than this for each load to be worth following.
const OPTIMALITY_TOLERANCE: f64 = 1e-12;
/// A smaller entry may be rounding noise, and is never divided by.
const PIVOT_TOLERANCE: f64 = 1e-9;

/// The cheapest point of `origin` plus real multiples of a basis.
pub struct Relaxation {
    pub point: Vec<f64>,
    /// A lower bound on the cost of every such point, but for rounding.
    pub cost: f64,
    /// The dual solution: the marginal cost of each pitcher's loads there, between -2 and 2.
    pub duals: Vec<f64>,
}

pub fn relax(terms: &[Term], origin: &[i128], basis: &[Loads]) -> Relaxation {
    let mut simplex = Simplex::new(terms, origin, basis);
    // Ties can make the simplex method cycle. Giving up proves nothing, and so is safe.
    let is_optimal = (0..100 * terms.len()).any(|_| !simplex.improve());
    let mut duals = simplex.slopes();
    for (&pitcher, gradient) in simplex.fixed.iter().zip(simplex.gradients()) {
        duals[pitcher] = -gradient;
    }
    let Simplex { point, places, .. } = simplex;
    let pieces = terms.iter().zip(places).zip(&point);
    let cost = pieces.map(|((term, place), &loads)| term.extended(place.piece(), loads)).sum();
    Relaxation { point, cost: if is_optimal { cost } else { 0.0 }, duals }
}

/// Where on its term a pitcher is.
#[derive(Clone, Copy)]
enum Place {
    On(usize),
    /// Fixed at the end of this piece.
    After(usize),
}

impl Place {
    fn piece(self) -> usize {
        let (Self::On(piece) | Self::After(piece)) = self;
        piece
    }
}

/// A vertex. For each direction one pitcher is fixed at a breakpoint, as a nonbasic variable. That
/// direction moves that pitcher by one load, and no other fixed pitcher at all.
struct Simplex<'p> {
    terms: &'p [Term],
    point: Vec<f64>,
    places: Vec<Place>,
    directions: Vec<Vec<f64>>,
    fixed: Vec<usize>,
}

impl<'p> Simplex<'p> {
    fn new(terms: &'p [Term], origin: &[i128], basis: &[Loads]) -> Self {
        let floats = |vector: &[i128]| vector.iter().copied().map(to_float).collect();
        let mut simplex = Self {
            terms,
            point: floats(origin),
            places: vec![Place::On(0); terms.len()],
            directions: basis.iter().map(|vector| floats(vector)).collect(),
            fixed: vec![0; basis.len()],
        };
        for direction in 0..basis.len() {
            let size = |pitcher: &usize| simplex.directions[direction][*pitcher].abs();
            let pitcher = (0..terms.len()).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(0);
            simplex.pivot(direction, pitcher, usize::from(terms[pitcher].breakpoint(0) < 0.0));
        }
        for ((place, term), &loads) in simplex.places.iter_mut().zip(terms).zip(&simplex.point) {
            if let Place::On(piece) = place {
                *piece = (0..2).filter(|&piece| loads > term.breakpoint(piece)).count();
            }
        }
        simplex
    }

    /// Follows `direction` until `pitcher` is at the end of `piece`, and fixes it there.
    fn pivot(&mut self, direction: usize, pitcher: usize, piece: usize) {
        let mut along = std::mem::take(&mut self.directions[direction]);
        let pivot = along[pitcher];
        along.iter_mut().for_each(|entry| *entry /= pivot);
        let overshoot = self.point[pitcher] - self.terms[pitcher].breakpoint(piece);
        subtract(&mut self.point, &along, overshoot);
        for other in self.directions.iter_mut().filter(|other| !other.is_empty()) {
            let times = other[pitcher];
            subtract(other, &along, times);
        }
        self.directions[direction] = along;
        (self.fixed[direction], self.places[pitcher]) = (pitcher, Place::After(piece));
    }

    /// The slope under each pitcher that is not fixed.
    fn slopes(&self) -> Vec<f64> {
        let slope = |(place, term): (&Place, &Term)| match *place {
            Place::On(piece) => term.slope(piece),
            Place::After(_) => 0.0,
        };
        self.places.iter().zip(self.terms).map(slope).collect()
    }

    /// How fast those pitchers' terms change along each direction.
    fn gradients(&self) -> impl Iterator<Item = f64> {
        let slopes = self.slopes();
        self.directions.iter().map(move |direction| dot(direction, &slopes))
    }

    /// Goes to the next vertex down the steepest edge. Tells whether any edge led down.
    fn improve(&mut self) -> bool {
        let gradients = self.gradients().zip(&self.fixed).enumerate();
        let edges = gradients.flat_map(|(direction, (gradient, &pitcher))| {
            let before = self.places[pitcher].piece();
            [(-1.0, before), (1.0, before + 1)].map(|(sign, piece)| {
                (sign * (gradient + self.terms[pitcher].slope(piece)), direction, sign, piece)
            })
        });
        let steepest =
            edges.filter(|edge| edge.0 < -OPTIMALITY_TOLERANCE).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, direction, sign, piece)) = steepest else { return false };
        self.places[self.fixed[direction]] = Place::On(piece);
        if let Some((pitcher, piece)) = self.ratio_test(direction, sign) {
            self.pivot(direction, pitcher, piece);
        }
        true
    }

    /// The pitcher that comes to a breakpoint first along an edge, and the piece that ends there.
    fn ratio_test(&self, direction: usize, sign: f64) -> Option<(usize, usize)> {
        let breakpoints = self.places.iter().enumerate().filter_map(|(pitcher, place)| {
            let speed = sign * self.directions[direction][pitcher];
            let ending = match *place {
                Place::On(piece @ (0 | 1)) if speed > PIVOT_TOLERANCE => piece,
                Place::On(piece @ (1 | 2)) if speed < -PIVOT_TOLERANCE => piece - 1,
                _ => return None,
            };
            let distance = self.terms[pitcher].breakpoint(ending) - self.point[pitcher];
            Some(((distance / speed).max(0.0), pitcher, ending))
        });
        breakpoints.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pitcher, ending)| (pitcher, ending))
    }
}
