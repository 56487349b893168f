//! A plan as an animated picture.

use std::iter;

use super::{
    Move, Shelter, Soldiers,
    rules::{CORRIDOR, entrance},
    shelter::CELLS,
};
use crate::{
    Problem,
    domains::svg::{BACKGROUND, BLUE, FLOOR, GREEN, INK, Shape, Timeline, Xy},
};

/// The distance between two cells, and the room for a row of their numbers.
const PITCH: f64 = 56.0;
const NUMBERS: f64 = 20.0;

fn centre(cell: usize) -> Xy {
    let row = if cell < CORRIDOR { 1.5 } else { 0.5 };
    [(entrance(cell) as f64 + 0.5) * PITCH, NUMBERS + row * PITCH]
}

impl Soldiers {
    /// A self-contained SVG file that plays `plan` in a loop, or `None` if a move is not allowed.
    /// A soldier is green while he is in his own cell.
    ///
    /// ```
    /// use heurist::Limits;
    /// use heurist::domains::soldiers::{Rule, Shelter, Soldiers, Solver};
    ///
    /// let soldiers = Soldiers::new(Shelter::B, Rule::Slide);
    /// let answer = Solver::new().solve(&soldiers, &Limits::new())?;
    /// assert!(soldiers.svg(answer.actions()).unwrap().starts_with("<svg"));
    /// # Ok::<(), heurist::domains::soldiers::SolveError>(())
    /// ```
    #[must_use]
    pub fn svg(&self, plan: &[Move]) -> Option<String> {
        let frames: Vec<Shelter> = self.replay(plan).collect();
        if frames.len() <= plan.len() {
            return None;
        }
        let timeline = Timeline::new(plan.len());
        let cells = (0..CELLS).flat_map(|cell| {
            let [x, y] = centre(cell);
            let offset = if cell < CORRIDOR { PITCH + NUMBERS } else { -PITCH - NUMBERS } / 2.0;
            let corner = [x, y].map(|middle| middle - PITCH / 2.0 + 1.0);
            let floor = Shape::rectangle(corner, [PITCH - 2.0; 2], 4.0, FLOOR);
            [floor, Shape::text([x, y + offset], 12.0, INK, cell + 1)]
        });
        let starts = (0..CELLS).map(|cell| (cell, self.start().at(cell)));
        let soldiers = starts.filter(|&(_, soldier)| soldier != 0).map(|(start, soldier)| {
            // A slide follows the corridor, so it turns at the entrances of the recesses.
            let moves = plan.iter().zip(&frames).zip(1..).flat_map(|((step, before), frame)| {
                let [from, to] = [step.from, step.to].map(|cell| usize::from(cell) - 1);
                let path = (before.at(from) == soldier).then(|| [entrance(from), entrance(to), to]);
                path.into_iter().flatten().map(move |cell| (frame, centre(cell)))
            });
            let disc = |fill| Shape::circle([0.0; 2], PITCH / 2.0 - 6.0, fill);
            let is_home =
                frames.iter().map(|shelter| shelter.at(usize::from(soldier) - 1) == soldier);
            let colour = timeline.changing(is_home, |&is_home| is_home.then(|| disc(GREEN)));
            let number = Shape::text([0.0; 2], 24.0, BACKGROUND, soldier);
            let figure = Shape::from_iter([disc(BLUE), colour, number]);
            timeline.moving(figure, iter::once((0, centre(start))).chain(moves))
        });
        let size = [CORRIDOR as f64 * PITCH, 2.0 * (PITCH + NUMBERS)];
        let scene = cells.chain(soldiers).collect();
        Some(timeline.document("A plan for the nine soldiers", scene, size, plan))
    }
}
