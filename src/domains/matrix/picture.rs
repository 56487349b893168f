//! Pictures: a plan as an animation, and the labels of a search tree.

use super::{
    grid::{Cell, Grid, Tile},
    node::Node,
    replay::{Frame, Replay},
    rules::{Action, State},
    sets::{Set, has},
};
use crate::domains::svg::{BACKGROUND, BLUE, FLOOR, GREEN, INK, Shape, Timeline, Xy};

/// The distance between two cells.
const PITCH: f64 = 44.0;
/// The distance between two hostages, and between two lines, in the panel below the grid.
const LINE: f64 = 32.0;
/// The room for the headings of the panel's lines.
const HEADING: f64 = 64.0;
const AMBER: &str = "#a85d00";
const GREY: &str = "#616e7c";
const PURPLE: &str = "#7340a8";
const RED: &str = "#c22b2b";

/// What has become of a hostage, with its damage if it lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Waiting(i16),
    Carried(i16),
    Saved(i16),
    Turned,
    /// It has died in Neo's arms, and he has not unloaded it yet.
    Body,
    Dead,
}

impl Status {
    /// The status of `hostage` in `frame`, if this was its status in the frame before.
    fn next(self, grid: &Grid, hostage: usize, Frame { action, state, .. }: &Frame) -> Self {
        let is_dropped = *action == Some(Action::Drop);
        match self {
            _ if has(state.waiting, hostage) => Self::Waiting(state.damage(grid, hostage)),
            _ if has(state.carried, hostage) => Self::Carried(state.damage(grid, hostage)),
            _ if has(state.turned, hostage) => Self::Turned,
            Self::Carried(damage) if is_dropped => Self::Saved(damage),
            Self::Body if is_dropped => Self::Dead,
            Self::Waiting(_) | Self::Carried(_) => Self::Body,
            Self::Turned => Self::Dead,
            Self::Saved(_) | Self::Body | Self::Dead => self,
        }
    }

    /// The line of the panel that shows the hostage, once it has left the grid.
    fn line(self) -> Option<u8> {
        match self {
            Self::Waiting(_) | Self::Turned => None,
            Self::Carried(_) | Self::Body => Some(0),
            Self::Saved(_) => Some(1),
            Self::Dead => Some(2),
        }
    }

    fn figure(self) -> Shape {
        match self {
            Self::Waiting(damage) | Self::Carried(damage) => disc(AMBER, damage),
            Self::Saved(damage) => disc(GREEN, damage),
            Self::Turned => square(RED, "A"),
            Self::Body | Self::Dead => disc(GREY, "×"),
        }
    }
}

fn disc(fill: &str, text: impl ToString) -> Shape {
    let text = Shape::text([0.0; 2], 14.0, BACKGROUND, text.to_string());
    Shape::from_iter([Shape::circle([0.0; 2], 14.0, fill), text])
}

fn square(fill: &str, text: impl ToString) -> Shape {
    let text = Shape::text([0.0; 2], 14.0, BACKGROUND, text.to_string());
    Shape::from_iter([Shape::rectangle([-14.0; 2], [28.0; 2], 4.0, fill), text])
}

fn pill() -> Shape {
    let band = Shape::rectangle([-1.0, -6.0], [2.0, 12.0], 0.0, BACKGROUND);
    Shape::from_iter([Shape::rectangle([-13.0, -6.0], [26.0, 12.0], 6.0, RED), band])
}

impl Replay<'_> {
    /// A self-contained SVG file that plays the plan in a loop. Each hostage shows its damage, and
    /// moves to a line below the grid when it is carried, saved or dead.
    ///
    /// ```
    /// use heurist::domains::matrix::{Action::*, Grid};
    ///
    /// let grid: Grid = "1,3;1;0,0;0,2;;;;0,1,50".parse()?;
    /// assert!(grid.replay(&[Right, Carry, Right, Drop])?.svg().starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn svg(&self) -> String {
        let plan: Vec<_> = self.frames.iter().filter_map(|frame| frame.action).collect();
        let (grid, timeline) = (self.grid, Timeline::new(plan.len()));
        let cells = (0..).take(grid.cell_count()).map(|cell| self.draw_cell(timeline, cell));
        let hostages = (0..grid.hostages.len()).map(|it| self.draw_hostage(timeline, it));
        // Neo keeps to a corner of his cell, so that what he stands on stays in sight.
        let neo = Shape::from_iter([Shape::circle([0.0; 2], 15.5, BACKGROUND), disc(BLUE, "N")]);
        let track = self.frames.iter().map(|frame| self.centre(frame.state.neo)).enumerate();
        let neo = timeline.moving(neo.at([-12.0; 2]), track);
        let scene = cells.chain([self.draw_panel(timeline)]).chain(hostages).chain([neo]).collect();

        let panel_width = (HEADING + grid.hostages.len() as f64 * LINE).max(330.0);
        let size = [panel_width.max(grid.columns() as f64 * PITCH), self.line_y(4) + LINE / 4.0];
        timeline.document("A plan for the Matrix rescue", scene, size, &plan)
    }

    fn centre(&self, cell: Cell) -> Xy {
        let (row, column) = self.grid.place(cell);
        [column, row].map(|index| (index as f64 + 0.5) * PITCH)
    }

    fn line_y(&self, line: u8) -> f64 {
        self.grid.rows() as f64 * PITCH + (f64::from(line) + 0.75) * LINE
    }

    /// The floor of `cell`, and what is on it apart from Neo and the hostages.
    fn draw_cell(&self, timeline: Timeline, cell: Cell) -> Shape {
        let grid = self.grid;
        let as_long_as = |is_there: &dyn Fn(&State) -> bool, shape: Shape| {
            let frames = self.frames.iter().map(|frame| is_there(&frame.state));
            timeline.changing(frames, |is_there| is_there.then(|| shape.clone()))
        };
        let thing = match grid.tile(cell) {
            Tile::Booth => Some(square(GREEN, "TB")),
            Tile::Pad => Some(square(PURPLE, format!("F{}", grid.pad_number(cell)))),
            Tile::Agent(_) => Some(as_long_as(&|it| it.has_agent(grid, cell), square(INK, "A"))),
            Tile::Pill(number) => Some(as_long_as(&|it| has(it.pills, number.into()), pill())),
            Tile::Empty | Tile::Hostage(_) => None,
        };
        let floor = Shape::rectangle([1.0 - PITCH / 2.0; 2], [PITCH - 2.0; 2], 4.0, FLOOR);
        [floor].into_iter().chain(thing).collect::<Shape>().at(self.centre(cell))
    }

    fn draw_hostage(&self, timeline: Timeline, hostage: usize) -> Shape {
        let statuses = self.frames.iter().scan(Status::Waiting(0), |status, frame| {
            *status = status.next(self.grid, hostage, frame);
            Some(*status)
        });
        let place = |status: Status| match status.line() {
            Some(line) => [HEADING + (hostage as f64 + 0.5) * LINE, self.line_y(line)],
            None => self.centre(self.grid.hostages[hostage].cell),
        };
        let figure = timeline.changing(statuses.clone().map(Status::figure), |it| Some(it.clone()));
        timeline.moving(figure, statuses.map(place).enumerate())
    }

    /// The headings of the hostages' lines, the score and the key.
    fn draw_panel(&self, timeline: Timeline) -> Shape {
        let text = |line, text: &str| Shape::text_from([0.0, self.line_y(line)], 14.0, INK, text);
        let scores = self.frames.iter().map(|frame| (20 * frame.state.wounds, frame.cost));
        let score = timeline.changing(scores, |(damage, (deaths, kills))| {
            Some(text(3, &format!("Neo's damage {damage}, deaths {deaths}, kills {kills}")))
        });
        let key = "N Neo, TB booth, A agent, F pad, number: a hostage's damage";
        let key = Shape::text_from([0.0, self.line_y(4) - LINE / 4.0], 11.0, GREY, key);
        Shape::from_iter([text(0, "carried"), text(1, "saved"), text(2, "dead"), score, key])
    }
}

impl Grid {
    /// The label of `state` in a search tree.
    pub(super) fn describe(&self, state: &State) -> String {
        let ((row, column), damage) = (state.neo(self), 20 * state.wounds);
        let (waiting, turned) = (state.waiting.count_ones(), state.turned.count_ones());
        let hostages = format!("waiting {waiting}, carried {}, turned {turned}", state.load);
        format!("Neo at {row},{column}, damage {damage}\n{hostages}")
    }

    /// The label of `node`: its state, and the places of the hostages that it has commitments for.
    pub(super) fn describe_node(&self, Node { state, commitments, .. }: &Node) -> String {
        let line = |(name, hostages): (&str, Set)| {
            let places = self.cells_of(hostages).map(|cell| self.place(cell));
            let places: String = places.map(|(row, column)| format!(" {row},{column}")).collect();
            if hostages == 0 { places } else { format!("\n{name}{places}") }
        };
        let kinds = [
            ("rescue", commitments.rescue),
            ("collect", commitments.collect),
            ("abandon", commitments.abandon),
        ];
        self.describe(state) + &kinds.map(line).concat()
    }
}
