//! Following a plan by the rules, to check it or to show it.

use std::fmt::{self, Write};

use super::{
    error::PlanError,
    grid::{Cell, Grid, Tile},
    rules::{Action, PlanCost, State},
    sets::{has, members},
};
use crate::{Cost, Problem};

/// A plan that has been followed to a goal. It prints as a picture of the grid after each step.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    pub(super) grid: &'a Grid,
    pub(super) frames: Vec<Frame>,
}

/// The game at the start or after an action.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub action: Option<Action>,
    pub state: State,
    pub cost: PlanCost,
}

impl Grid {
    /// Follows `plan` by the rules.
    ///
    /// # Errors
    ///
    /// If an action is illegal, or the last does not reach a goal.
    ///
    /// ```
    /// use heurist::domains::matrix::{Action::*, Grid};
    ///
    /// let grid: Grid = "1,3;1;0,0;0,2;;;;0,1,96".parse()?;
    /// let replay = grid.replay(&[Right, Carry, Right, Drop])?;
    /// assert_eq!(replay.cost(), (1, 0));
    /// println!("{replay}");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replay(&self, plan: &[Action]) -> Result<Replay<'_>, PlanError> {
        let mut last = Frame { action: None, state: self.start(), cost: PlanCost::ZERO };
        let mut frames = vec![last];
        for (step, &action) in (1..).zip(plan) {
            let next = last.state.after(self, action);
            let (state, cost) = next.ok_or(PlanError::Illegal { step, action })?;
            last = Frame { action: Some(action), state, cost: last.cost.plus(cost) };
            frames.push(last);
        }
        let replay = Replay { grid: self, frames };
        self.is_goal(&last.state).then_some(replay).ok_or(PlanError::Unfinished)
    }
}

impl Replay<'_> {
    /// The plan's deaths and kills.
    ///
    /// ```
    /// use heurist::domains::matrix::{Action, Grid, PlanCost};
    ///
    /// let grid: Grid = "1,3;1;0,0;0,2;;;;0,1,96".parse()?;
    /// let too_late = [Action::Right, Action::Carry, Action::Right, Action::Drop];
    /// let cost: PlanCost = grid.replay(&too_late)?.cost();
    /// assert_eq!(cost, (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn cost(&self) -> PlanCost {
        self.frames.last().map_or(PlanCost::ZERO, |frame| frame.cost)
    }

    /// The same as [`cost`](Self::cost).
    #[deprecated(since = "0.2.0", note = "renamed to `cost`")]
    #[must_use]
    pub fn toll(&self) -> PlanCost {
        self.cost()
    }

    fn label(&self, state: &State, cell: Cell) -> String {
        let thing = match self.grid.tile(cell) {
            Tile::Booth => "TB".to_owned(),
            Tile::Pad => format!("F{}", self.grid.pad_number(cell)),
            Tile::Agent(_) if state.has_agent(self.grid, cell) => "A".to_owned(),
            Tile::Hostage(_) if state.has_agent(self.grid, cell) => "X".to_owned(),
            Tile::Hostage(hostage) if has(state.waiting, hostage.into()) => {
                format!("H{}", state.damage(self.grid, hostage.into()))
            }
            Tile::Pill(pill) if has(state.pills, pill.into()) => "P".to_owned(),
            _ => String::new(),
        };
        match (cell == state.neo, thing.is_empty()) {
            (true, true) => "N".to_owned(),
            (true, false) => format!("N+{thing}"),
            (false, true) => ".".to_owned(),
            (false, false) => thing,
        }
    }

    /// The damage of each hostage that Neo carries.
    fn load(&self, state: &State) -> String {
        let living = members(state.carried).map(|it| format!("H{}", state.damage(self.grid, it)));
        let mut load: Vec<_> = living.collect();
        load.resize(state.load.into(), "a body".to_owned());
        if load.is_empty() { "nobody".to_owned() } else { load.join(", ") }
    }
}

impl fmt::Display for Replay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "N Neo, TB booth, H hostage and damage, X turned hostage, A agent, P pill, F pad"
        )?;
        let columns = self.grid.listing.columns;
        for (step, Frame { action, state, cost: (deaths, kills) }) in self.frames.iter().enumerate()
        {
            match action {
                Some(action) => writeln!(f, "\nStep {step}: {action}")?,
                None => writeln!(f, "\nStart")?,
            }
            for row in 0..self.grid.listing.rows {
                let mut line = String::new();
                for cell in row * columns..(row + 1) * columns {
                    write!(line, "{:^5} ", self.label(state, cell))?;
                }
                writeln!(f, "{}", line.trim_end())?;
            }
            let (damage, load) = (20 * state.wounds, self.load(state));
            writeln!(f, "Neo's damage {damage}, deaths {deaths}, kills {kills}, carrying {load}")?;
        }
        Ok(())
    }
}
