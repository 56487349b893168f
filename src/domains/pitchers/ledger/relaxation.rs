//! The least price when loads may be fractions: a linear program, solved by the simplex method.

use super::{
    lattice::{Loads, dot, subtract, to_float},
    price::Price,
};

/// A direction must lower the price by more than this for each load to be worth following.
const FLAT: f64 = 1e-12;
/// A smaller entry may be rounding noise, and is never divided by.
const NEGLIGIBLE: f64 = 1e-9;

/// The cheapest point of `origin` plus real multiples of a basis.
pub struct Relaxation {
    pub point: Vec<f64>,
    /// A lower bound on the price of every such point, but for rounding.
    pub price: f64,
    /// What one more load of each pitcher is worth there: between -2 and 2.
    pub worth: Vec<f64>,
}

pub fn relax(prices: &[Price], origin: &[i128], basis: &[Loads]) -> Relaxation {
    let mut simplex = Simplex::new(prices, origin, basis);
    // Ties can make the simplex method cycle. Giving up proves nothing, and so is safe.
    let settled = (0..100 * prices.len()).any(|_| !simplex.improve());
    let mut worth = simplex.slopes();
    for (&pitcher, pull) in simplex.pinned.iter().zip(simplex.pulls()) {
        worth[pitcher] = -pull;
    }
    let Simplex { point, places, .. } = simplex;
    let pieces = prices.iter().zip(places).zip(&point);
    let price = pieces.map(|((price, place), &loads)| price.along(place.piece(), loads)).sum();
    Relaxation { point, price: if settled { price } else { 0.0 }, worth }
}

/// Where on its price line a pitcher is.
#[derive(Clone, Copy)]
enum Place {
    On(usize),
    /// Pinned at the end of this piece.
    After(usize),
}

impl Place {
    fn piece(self) -> usize {
        let (Self::On(piece) | Self::After(piece)) = self;
        piece
    }
}

/// A vertex: one pitcher is pinned to a corner for each direction, which moves that pitcher by one
/// load and no other pinned pitcher at all.
struct Simplex<'p> {
    prices: &'p [Price],
    point: Vec<f64>,
    places: Vec<Place>,
    directions: Vec<Vec<f64>>,
    pinned: Vec<usize>,
}

impl<'p> Simplex<'p> {
    fn new(prices: &'p [Price], origin: &[i128], basis: &[Loads]) -> Self {
        let floats = |vector: &[i128]| vector.iter().copied().map(to_float).collect();
        let mut simplex = Self {
            prices,
            point: floats(origin),
            places: vec![Place::On(0); prices.len()],
            directions: basis.iter().map(|vector| floats(vector)).collect(),
            pinned: vec![0; basis.len()],
        };
        for direction in 0..basis.len() {
            let size = |pitcher: &usize| simplex.directions[direction][*pitcher].abs();
            let pitcher = (0..prices.len()).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(0);
            simplex.pin(direction, pitcher, usize::from(prices[pitcher].corner(0) < 0.0));
        }
        for ((place, price), &loads) in simplex.places.iter_mut().zip(prices).zip(&simplex.point) {
            if let Place::On(piece) = place {
                *piece = (0..2).filter(|&piece| loads > price.corner(piece)).count();
            }
        }
        simplex
    }

    /// Follows `direction` until `pitcher` is at the end of `piece`, and pins it there.
    fn pin(&mut self, direction: usize, pitcher: usize, piece: usize) {
        let mut along = std::mem::take(&mut self.directions[direction]);
        let pivot = along[pitcher];
        along.iter_mut().for_each(|entry| *entry /= pivot);
        let overshoot = self.point[pitcher] - self.prices[pitcher].corner(piece);
        subtract(&mut self.point, &along, overshoot);
        for other in self.directions.iter_mut().filter(|other| !other.is_empty()) {
            let times = other[pitcher];
            subtract(other, &along, times);
        }
        self.directions[direction] = along;
        (self.pinned[direction], self.places[pitcher]) = (pitcher, Place::After(piece));
    }

    /// The slope under each pitcher that is not pinned.
    fn slopes(&self) -> Vec<f64> {
        let slope = |(place, price): (&Place, &Price)| match *place {
            Place::On(piece) => price.slope(piece),
            Place::After(_) => 0.0,
        };
        self.places.iter().zip(self.prices).map(slope).collect()
    }

    /// How fast those pitchers' prices change along each direction.
    fn pulls(&self) -> impl Iterator<Item = f64> {
        let slopes = self.slopes();
        self.directions.iter().map(move |direction| dot(direction, &slopes))
    }

    /// Goes to the next vertex down the steepest edge. Tells whether any edge led down.
    fn improve(&mut self) -> bool {
        let edges =
            self.pulls().zip(&self.pinned).enumerate().flat_map(|(direction, (pull, &pitcher))| {
                let before = self.places[pitcher].piece();
                [(-1.0, before), (1.0, before + 1)].map(|(sign, piece)| {
                    (sign * (pull + self.prices[pitcher].slope(piece)), direction, sign, piece)
                })
            });
        let steepest = edges.filter(|edge| edge.0 < -FLAT).min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, direction, sign, piece)) = steepest else { return false };
        self.places[self.pinned[direction]] = Place::On(piece);
        if let Some((pitcher, piece)) = self.first_corner(direction, sign) {
            self.pin(direction, pitcher, piece);
        }
        true
    }

    /// The pitcher that comes to a corner first along an edge, and the piece that ends there.
    fn first_corner(&self, direction: usize, sign: f64) -> Option<(usize, usize)> {
        let corners = self.places.iter().enumerate().filter_map(|(pitcher, place)| {
            let speed = sign * self.directions[direction][pitcher];
            let ending = match *place {
                Place::On(piece @ (0 | 1)) if speed > NEGLIGIBLE => piece,
                Place::On(piece @ (1 | 2)) if speed < -NEGLIGIBLE => piece - 1,
                _ => return None,
            };
            let way = self.prices[pitcher].corner(ending) - self.point[pitcher];
            Some(((way / speed).max(0.0), pitcher, ending))
        });
        corners.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pitcher, ending)| (pitcher, ending))
    }
}
