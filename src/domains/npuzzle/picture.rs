//! A plan as an animated picture.

use super::{Board, Direction};
use crate::domains::svg::{BACKGROUND, BLUE, FLOOR, GREEN, Shape, Timeline};

impl Board {
    /// A self-contained SVG file that plays `plan` from this board in a loop, or `None` if a move
    /// leaves the board. A tile is green while it is where the plan leaves it.
    ///
    /// ```
    /// use heurist::domains::npuzzle::{Board, Direction};
    ///
    /// let board: Board = "1 2 / 0 3".parse()?;
    /// assert!(board.svg(&[Direction::Right]).unwrap().starts_with("<svg"));
    /// assert_eq!(board.svg(&[Direction::Left]), None);
    /// # Ok::<(), heurist::domains::ParseError>(())
    /// ```
    #[must_use]
    pub fn svg(&self, plan: &[Direction]) -> Option<String> {
        // For each tile, the frames in which it reaches a cell, with that cell.
        let mut tracks: Vec<_> = self.cells().into_iter().map(|cell| vec![(0, cell)]).collect();
        let (side, mut tiles, mut blank) = (self.side(), self.tiles.clone(), self.blank());
        for (direction, frame) in plan.iter().zip(1..) {
            let next = direction.step(blank, side)?;
            tracks[usize::from(tiles[next])].push((frame, blank));
            tiles.swap(blank, next);
            blank = next;
        }

        let pitch = (640 / side).min(80) as f64;
        let corner = |cell: usize| [cell % side, cell / side].map(|line| line as f64 * pitch + 2.0);
        let face = |fill| Shape::rectangle([2.0; 2], [pitch - 4.0; 2], 6.0, fill);
        let timeline = Timeline::new(plan.len());
        let pieces = tracks.iter().enumerate().skip(1).map(|(tile, track)| {
            let is_home = (0..=plan.len()).map(|frame| {
                let (_, cell) = track[track.partition_point(|&(reached, _)| reached <= frame) - 1];
                usize::from(tiles[cell]) == tile
            });
            let colour = timeline.changing(is_home, |&is_home| is_home.then(|| face(GREEN)));
            let number = Shape::text([pitch / 2.0; 2], (0.4 * pitch).round(), BACKGROUND, tile);
            let piece = Shape::from_iter([face(BLUE), colour, number]);
            timeline.moving(piece, track.iter().map(|&(frame, cell)| (frame, corner(cell))))
        });
        let size = [side as f64 * pitch + 4.0; 2];
        let frame = Shape::rectangle([0.0; 2], size, 8.0, FLOOR);
        let title = format!("A plan for the {}-puzzle", side * side - 1);
        Some(timeline.document(title, [frame].into_iter().chain(pieces).collect(), size, plan))
    }
}
