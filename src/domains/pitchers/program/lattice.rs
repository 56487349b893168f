//! The whole numbers of loads that add up to a given amount.
//!
//! They are one solution plus any whole combination of a *basis* of vectors that add up to zero.
//! Vectors are exact. Floats only choose among exact operations, so rounding can make a basis less
//! short, but never wrong.

/// A number of loads for each pitcher.
pub type Loads = Vec<i128>;

/// The δ of the Lovász condition, which decides whether two neighbouring vectors are swapped.
const DELTA: f64 = 0.9;
/// Far more swaps than exact arithmetic needs. It keeps rounding from swapping for ever.
const MAX_SWAPS: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lattice {
    capacities: Vec<i128>,
    /// The capacities' greatest common divisor, and loads that add up to it.
    divisor: i128,
    unit: Loads,
    basis: Vec<Loads>,
}

impl Lattice {
    /// Takes in the capacities one by one, by Euclid's algorithm. Reducing after each keeps the
    /// entries near the size of a capacity, so that their products with one fit.
    pub fn new(capacities: &[u64]) -> Self {
        let capacities: Vec<i128> = capacities.iter().copied().map(i128::from).collect();
        let unweighted = vec![1.0; capacities.len()];
        let (mut divisor, mut unit, mut basis) = (0, vec![0; capacities.len()], Vec::new());
        for (pitcher, &capacity) in capacities.iter().enumerate() {
            let (common, of_unit, of_new) = bezout(divisor, capacity);
            let combine = |times: i128, loads: i128| {
                let mut vector: Loads = unit.iter().map(|entry| entry * times).collect();
                vector[pitcher] = loads;
                vector
            };
            basis.extend((pitcher > 0).then(|| combine(capacity / common, -divisor / common)));
            (divisor, unit) = (common, combine(of_unit, of_new));
            let reduced = ReducedBasis::reduce(basis, &unweighted);
            reduced.nearest_plane(&mut unit, &[]);
            basis = reduced.basis;
        }
        Self { capacities, divisor, unit, basis }
    }

    pub fn divisor(&self) -> i128 {
        self.divisor
    }

    pub fn basis(&self) -> &[Loads] {
        &self.basis
    }

    /// Fairly small loads that add up to each of `amounts`, which the divisor must divide.
    pub fn solutions(&self, amounts: impl Iterator<Item = i128>) -> Vec<Loads> {
        let unweighted = vec![1.0; self.capacities.len()];
        let reduced = ReducedBasis::reduce(self.basis.clone(), &unweighted);
        let largest = (0..self.unit.len()).max_by_key(|&at| self.capacities[at]).unwrap_or(0);
        let solve = |amount: i128| {
            let units = amount % self.capacities[largest] / self.divisor;
            let mut loads: Loads = self.unit.iter().map(|entry| entry * units).collect();
            loads[largest] += amount / self.capacities[largest];
            reduced.nearest_plane(&mut loads, &[]);
            loads
        };
        amounts.map(solve).collect()
    }
}

/// The greatest common divisor of `a` and `b`, and how many of each add up to it.
fn bezout(a: i128, b: i128) -> (i128, i128, i128) {
    if b == 0 {
        return (a, 1, 0);
    }
    let (divisor, of_b, of_rest) = bezout(b, a % b);
    (divisor, of_rest, of_b - a / b * of_rest)
}

/// Adds a multiple of `step` to `vector`, unless that overflows. Tells whether it did so.
pub fn shift(vector: &mut [i128], step: &[i128], times: i128) -> bool {
    let fits = |(entry, step): (&i128, &i128)| {
        step.checked_mul(times).and_then(|by| entry.checked_add(by)).is_some()
    };
    let all_fit = vector.iter().zip(step).all(fits);
    if all_fit {
        vector.iter_mut().zip(step).for_each(|(entry, step)| *entry += step * times);
    }
    all_fit
}

/// A basis that is short and nearly orthogonal when each pitcher's loads are scaled by a weight.
pub struct ReducedBasis<'w> {
    pub basis: Vec<Loads>,
    weights: &'w [f64],
    components: Vec<GramSchmidt>,
}

/// A weighted basis vector, and its Gram-Schmidt component orthogonal to those before it.
struct GramSchmidt {
    vector: Vec<f64>,
    orthogonal: Vec<f64>,
    squared_norm: f64,
}

impl GramSchmidt {
    fn coordinate(&self, vector: &[f64]) -> f64 {
        dot(vector, &self.orthogonal) / self.squared_norm
    }
}

impl<'w> ReducedBasis<'w> {
    /// The reduction of Lenstra, Lenstra and Lovász. The longest orthogonal components come last.
    pub fn reduce(mut basis: Vec<Loads>, weights: &'w [f64]) -> Self {
        basis.reverse();
        let mut waiting = basis;
        let mut reduced = Self { basis: Vec::new(), weights, components: Vec::new() };
        let mut swaps = 0;
        while let Some(mut vector) = waiting.pop() {
            reduced.nearest_plane(&mut vector, &[]);
            let component = reduced.component(&vector);
            let violates_lovasz = reduced.components.last().is_some_and(|last| {
                let mu = last.coordinate(&component.vector);
                component.squared_norm < (DELTA - mu * mu) * last.squared_norm
            });
            if violates_lovasz && swaps < MAX_SWAPS {
                swaps += 1;
                reduced.components.pop();
                waiting.extend(reduced.basis.pop());
                waiting.push(vector);
            } else {
                reduced.components.push(component);
                reduced.basis.push(vector);
            }
        }
        reduced
    }

    /// Babai's algorithm: moves `vector` by whole basis vectors to near `target`, or to near zero
    /// if that is empty.
    pub fn nearest_plane(&self, vector: &mut [i128], target: &[f64]) {
        // One pass removes only as many digits as a float has.
        const TRUSTED_MULTIPLE: f64 = 1e6;
        let mut before = f64::INFINITY;
        loop {
            let mut offset = self.offset(vector, target);
            let (squared_distance, mut greatest) = (dot(&offset, &offset), 0.0_f64);
            for (component, step) in self.components.iter().zip(&self.basis).rev() {
                let times = component.coordinate(&offset).round();
                if times != 0.0 && shift(vector, step, -times as i128) {
                    subtract(&mut offset, &component.vector, times);
                    greatest = greatest.max(times.abs());
                }
            }
            if greatest < TRUSTED_MULTIPLE || squared_distance > before / 2.0 {
                return;
            }
            before = squared_distance;
        }
    }

    /// Whether `target` lies beyond `vector` in the direction of the last basis vector.
    pub fn is_ahead(&self, vector: &[i128], target: &[f64]) -> bool {
        self.components
            .last()
            .is_some_and(|last| last.coordinate(&self.offset(vector, target)) < 0.0)
    }

    fn offset(&self, vector: &[i128], target: &[f64]) -> Vec<f64> {
        let targets = target.iter().chain(std::iter::repeat(&0.0));
        let entries = vector.iter().zip(targets).zip(self.weights);
        entries.map(|((&entry, target), weight)| (to_float(entry) - target) * weight).collect()
    }

    fn component(&self, vector: &[i128]) -> GramSchmidt {
        let vector = self.offset(vector, &[]);
        let mut orthogonal = vector.clone();
        for component in &self.components {
            let mu = component.coordinate(&orthogonal);
            subtract(&mut orthogonal, &component.orthogonal, mu);
        }
        let squared_norm = dot(&orthogonal, &orthogonal).max(f64::MIN_POSITIVE);
        GramSchmidt { squared_norm, vector, orthogonal }
    }
}

/// Nearly all entries fit 64 bits, which the processor converts many times faster.
pub fn to_float(entry: i128) -> f64 {
    #[cold]
    fn wide(entry: i128) -> f64 {
        entry as f64
    }
    i64::try_from(entry).map_or_else(|_| wide(entry), |narrow| narrow as f64)
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn subtract(vector: &mut [f64], other: &[f64], times: f64) {
    vector.iter_mut().zip(other).for_each(|(entry, other)| *entry -= other * times);
}
