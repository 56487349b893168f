//! The game's own map, which knows nothing of `heurist`.

/// `#` is rock, `D` a door, `f` forest, `m` mud, and `t` a shore that the tide floods.
const TILES: [&str; 20] = [
    "..........ffff......#..........ttt.........#........",
    ".........ffffff.....#.........tttt...ff....#........",
    "...##....fffffff....D.........tttt..ffff...D........",
    "...##.....fffff.....D..mmm...ttttt..fffff..D...##...",
    "...........fff......#.mmmmm..ttttt...fff...#...##...",
    "....................#.mmmmm..tttt..........#........",
    "......mmm......##...#..mmm...tttt....###...#..ff....",
    ".....mmmmm.....##...#........ttt.....###...#.ffff...",
    ".....mmmmmm.........#...##...................ffff...",
    "......mmmm..........D...##....ttt..........#..ff....",
    "....................D.........tttt...mmm...#........",
    "...........###......#...ff....tttt..mmmmm..#........",
    "..ff.......###......#..ffff...ttttt.mmmmm..#...mmm..",
    ".ffff...............#.ffffff...tttt..mmm...#..mmmm..",
    ".ffff....fff........#..ffff....tttt........D...mm...",
    "..ff....fffff...mm..#..........ttt....##...D........",
    "........fffff..mmmm.#....##...tttt....##...#........",
    "...##....fff...mmmm......##...tttt.........#...##...",
    "...##...........mm............ttt....fff...#...##...",
    "....................#.........ttt...fffff..#........",
];

pub const ROWS: u32 = TILES.len() as u32;
pub const COLUMNS: u32 = TILES[0].len() as u32;

/// The doors and the tide change after this many frames.
const FRAMES_PER_PHASE: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Grass,
    Forest,
    Mud,
    Sand,
    Flood,
    OpenDoor,
    ShutDoor,
    Rock,
}

impl Tile {
    /// The tile that is due at a place in `frame`.
    pub fn at(row: u32, column: u32, frame: u32) -> Self {
        let phase = frame / FRAMES_PER_PHASE;
        match TILES[row as usize].as_bytes()[column as usize] {
            b'#' => Self::Rock,
            b'f' => Self::Forest,
            b'm' => Self::Mud,
            b't' if phase % 3 == 1 => Self::Flood,
            b't' => Self::Sand,
            b'D' if (phase + row / 7).is_multiple_of(2) => Self::OpenDoor,
            b'D' => Self::ShutDoor,
            _ => Self::Grass,
        }
    }

    /// The frames that a step onto it takes, unless it is solid.
    pub fn slowness(self) -> Option<u8> {
        match self {
            Self::Grass | Self::Sand | Self::OpenDoor => Some(1),
            Self::Forest => Some(2),
            Self::Mud => Some(3),
            Self::Flood => Some(6),
            Self::ShutDoor | Self::Rock => None,
        }
    }
}
