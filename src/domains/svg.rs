//! Pictures as SVG: shapes, and their animation over the steps of a plan.
//!
//! Animation is by SMIL, which needs no script and so also plays inside an `<img>`, as in a README.
//! A viewer without it shows the first frame.

use std::fmt::{self, Display};

/// An `[x, y]` position or a `[width, height]` size, in pixels.
pub(super) type Xy = [f64; 2];

pub(super) const BACKGROUND: &str = "#ffffff";
pub(super) const INK: &str = "#1f2933";
pub(super) const FLOOR: &str = "#e4e7eb";
pub(super) const BLUE: &str = "#2563a8";
pub(super) const GREEN: &str = "#2b7a4b";

/// A piece of a picture. Collecting shapes draws them in order, the last on top.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shape(String);

impl Shape {
    /// A rectangle whose corners are rounded by `radius`.
    pub fn rectangle([x, y]: Xy, [width, height]: Xy, radius: f64, fill: &str) -> Self {
        let size = format!(r#"width="{width}" height="{height}" rx="{radius}""#);
        Self(format!(r#"<rect x="{x}" y="{y}" {size} fill="{fill}"/>"#))
    }

    pub fn circle([x, y]: Xy, radius: f64, fill: &str) -> Self {
        Self(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#))
    }

    /// A line of text that is centred on a point.
    pub fn text(centre: Xy, size: f64, fill: &str, text: impl Display) -> Self {
        Self::anchored_text("middle", centre, size, fill, text)
    }

    /// A line of text that begins at a point.
    pub fn text_from(left: Xy, size: f64, fill: &str, text: impl Display) -> Self {
        Self::anchored_text("start", left, size, fill, text)
    }

    fn anchored_text(anchor: &str, [x, y]: Xy, size: f64, fill: &str, text: impl Display) -> Self {
        // Viewers disagree on `dominant-baseline`, so the baseline is lowered by half a digit.
        let style = format!(r#"font-size="{size}" text-anchor="{anchor}" fill="{fill}""#);
        Self(format!(r#"<text x="{x}" y="{:.1}" {style}>{}</text>"#, y + 0.35 * size, escape(text)))
    }

    /// The shape with its origin moved to a point.
    pub fn at(self, [x, y]: Xy) -> Self {
        Self(format!(r#"<g transform="translate({x} {y})">{self}</g>"#))
    }

    /// A whole SVG file of this shape. It has a background, so that it shows on a dark page too.
    pub fn document(self, title: impl Display, size: Xy) -> String {
        let ([width, height], title) = (size, escape(title));
        let background = Self::rectangle([0.0; 2], size, 0.0, BACKGROUND);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" role=\"img\">\n\
             <title>{title}</title>\n{background}\n{self}\n</svg>\n"
        )
    }
}

impl FromIterator<Shape> for Shape {
    fn from_iter<I: IntoIterator<Item = Shape>>(shapes: I) -> Self {
        Self(shapes.into_iter().map(|shape| shape.0).collect::<Vec<_>>().join("\n"))
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// `text` as the content of an element, without the characters that XML forbids.
fn escape(text: impl Display) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    let text = text.to_string().replace(is_forbidden, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The timing of a plan that plays in a loop. Frame 0 is the start, and frame `n` follows step `n`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timeline {
    steps: usize,
    step_seconds: f64,
}

impl Timeline {
    /// The room that [`counter`](Self::counter) needs.
    pub const COUNTER_SIZE: Xy = [200.0, 28.0];
    /// How long the first frame and the last one are held.
    const HOLD_SECONDS: f64 = 1.5;
    /// The part of a step's time in which things move.
    const MOVING: f64 = 0.7;

    /// A step takes half a second, or down to a twentieth if the plan would last over a minute.
    pub fn new(steps: usize) -> Self {
        Self { steps, step_seconds: (60.0 / steps as f64).clamp(0.05, 0.5) }
    }

    /// `shape` with its origin following a `track` of frames and points, in order from frame 0.
    /// It rests in frames that are left out, and passes through all the points of a repeated one.
    pub fn moving(self, shape: Shape, track: impl IntoIterator<Item = (usize, Xy)>) -> Shape {
        let mut track: Vec<_> = track.into_iter().collect();
        track.dedup_by_key(|&mut (_, point)| point);
        let Some((&(_, start), moves)) = track.split_first() else { return shape };
        let (mut keys, mut here) = (vec![(0.0, start)], start);
        for path in moves.chunk_by(|a, b| a.0 == b.0) {
            let frame = path[0].0;
            keys.push((self.time(frame, 0.0), here));
            for (&(_, point), passed) in path.iter().zip(1..) {
                keys.push((self.time(frame, f64::from(passed) / path.len() as f64), point));
                here = point;
            }
        }
        if moves.is_empty() {
            return shape.at(start);
        }
        keys.push((1.0, here));
        let keys = self.keys(keys.into_iter().map(|(time, [x, y])| (time, format!("{x} {y}"))));
        let animation = r#"animateTransform attributeName="transform" type="translate""#;
        Shape(format!("<{animation} {keys}/>{shape}")).at(start)
    }

    /// In each frame, what `draw` makes of that frame's value. Each distinct value is drawn once.
    pub fn changing<T: PartialEq>(
        self,
        values: impl IntoIterator<Item = T>,
        draw: impl Fn(&T) -> Option<Shape>,
    ) -> Shape {
        // For each value, the frames in which it appears and disappears, by turns.
        let (mut switches, mut shown) = (Vec::<(T, Vec<usize>)>::new(), None);
        for (frame, value) in values.into_iter().enumerate() {
            let known = switches.iter().position(|(other, _)| *other == value);
            let index = known.unwrap_or(switches.len());
            if known.is_none() {
                switches.push((value, Vec::new()));
            }
            if shown != Some(index) {
                let changed = shown.replace(index).into_iter().chain([index]);
                changed.for_each(|index| switches[index].1.push(frame));
            }
        }
        let drawn = switches.iter().filter_map(|(value, frames)| Some((draw(value)?, frames)));
        drawn.map(|(shape, frames)| self.switched(shape, frames)).collect()
    }

    /// `shape`, appearing and disappearing by turns in `frames`.
    fn switched(self, shape: Shape, frames: &[usize]) -> Shape {
        if frames == [0] {
            return shape;
        }
        let time = |&frame: &usize| if frame == 0 { 0.0 } else { self.time(frame, 0.5) };
        let hidden_at_first = (frames[0] > 0).then_some((0.0, 0));
        let keys = frames.iter().map(time).zip([1, 0].into_iter().cycle());
        let keys = self.keys(hidden_at_first.into_iter().chain(keys));
        let animation = format!(r#"<animate attributeName="opacity" calcMode="discrete" {keys}/>"#);
        Shape(format!(r#"<g opacity="{}">{animation}{shape}</g>"#, u8::from(frames[0] == 0)))
    }

    /// A line such as "step 12 of 31". Each digit changes by itself, so that a long plan needs ten
    /// texts for each digit and not one for each frame.
    pub fn counter(self, noun: &str) -> Shape {
        const SIZE: f64 = 14.0;
        const DIGIT_WIDTH: f64 = 9.0;
        let (y, digits) = (Self::COUNTER_SIZE[1] / 2.0, self.steps.max(1).ilog10() + 1);
        let left_of = |place: u32| 44.0 + DIGIT_WIDTH * f64::from(place);
        let digit = |place: u32| {
            let unit = 10_usize.pow(digits - 1 - place);
            let value = |frame| (frame >= unit || unit == 1).then_some(frame / unit % 10);
            self.changing((0..=self.steps).map(value), |&digit| {
                Some(Shape::text_from([left_of(place), y], SIZE, INK, digit?))
            })
        };
        let words = [(0.0, noun.to_owned()), (left_of(digits) + 5.0, format!("of {}", self.steps))];
        let words = words.map(|(x, text)| Shape::text_from([x, y], SIZE, INK, text));
        words.into_iter().chain((0..digits).map(digit)).collect()
    }

    /// A whole SVG file of `scene`, with a line below it for the counter and the latest of `moves`.
    pub fn document<M: Display + PartialEq>(
        self,
        title: impl Display,
        scene: Shape,
        [width, height]: Xy,
        moves: &[M],
    ) -> String {
        const MARGIN: f64 = 12.0;
        let [left, line] = Self::COUNTER_SIZE;
        let latest = self.changing([None].into_iter().chain(moves.iter().map(Some)), |&step| {
            Some(Shape::text_from([left - 30.0, line / 2.0], 14.0, BLUE, step?))
        });
        let footer = Shape::from_iter([self.counter("move"), latest]).at([0.0, height + 6.0]);
        let size = [width.max(left + 20.0) + 2.0 * MARGIN, height + line + 2.0 * MARGIN];
        Shape::from_iter([scene, footer]).at([MARGIN; 2]).document(title, size)
    }

    fn seconds(self) -> f64 {
        2.0 * Self::HOLD_SECONDS + self.steps as f64 * self.step_seconds
    }

    /// The fraction of the loop at which the move into `frame` has made `progress`, from 0 to 1.
    fn time(self, frame: usize, progress: f64) -> f64 {
        let steps = frame.saturating_sub(1) as f64 + Self::MOVING * progress;
        (Self::HOLD_SECONDS + steps * self.step_seconds) / self.seconds()
    }

    /// The attributes of an animation that takes these values at these times.
    fn keys(self, keys: impl Iterator<Item = (f64, impl Display)>) -> String {
        let decimals = self.steps.max(1).ilog10() as usize + 4;
        let (times, values): (Vec<_>, Vec<_>) =
            keys.map(|(time, value)| (format!("{time:.decimals$}"), value.to_string())).unzip();
        let (seconds, times, values) = (self.seconds(), times.join(";"), values.join(";"));
        format!(
            r#"dur="{seconds:.2}s" repeatCount="indefinite" keyTimes="{times}" values="{values}""#
        )
    }
}
