//! What the drawing of a search tree shows of a cell.

use std::hash::Hash;

use super::{Distance, Point, Route};
use crate::{Heuristic, Observer, domains::drawing::Drawing};

/// Records a `search` on `route`. Each node shows the `point` of its state, its *g* as a length, and
/// its estimate if the search uses a `distance`.
pub(super) fn record<S: Clone + Eq + Hash, T>(
    drawing: &mut Drawing,
    route: Route<'_>,
    distance: Option<Distance>,
    point: impl Fn(&S) -> Point,
    search: impl FnOnce(&mut dyn Observer<S, u64>) -> T,
) -> T {
    let length = |cost| ((route.grid.moves().length(cost) * 1e3).round() / 1e3).to_string();
    let label = |state: &S| match (point(state), distance) {
        (point, Some(distance)) => {
            format!("{point}\nh = {}", length(distance.estimate(&route, &point)))
        }
        (point, None) => point.to_string(),
    };
    drawing.record_with_costs(label, length, search)
}
