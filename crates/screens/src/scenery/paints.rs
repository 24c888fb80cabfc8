//! The palette of one level: the colours of its floors, walls and terrain, in the light that falls on them.

use super::light::Glow;
use crate::style::{ink, wash};
use crate::theme::{Colours, Theme};
use crate::tones::{self, Lab, Rgb, Tone, colour, xterm};
use engine::content::campaign::Content;
use engine::content::defs::look::Hue;
use ratatui::style::{Color, Style};

/// For levels that name no colour, in turn.
const SPARE_HUES: [Hue; 7] =
    [Hue::Blue, Hue::Brown, Hue::Teal, Hue::Violet, Hue::Green, Hue::Red, Hue::Yellow];

/// The hue of a stage's walls. The generator may name one twice, which an author does only on purpose.
pub fn hue_of(stage: usize, content: &Content) -> Hue {
    if let Some(patch) = content.patch(stage) {
        return content.data[patch].hue;
    }
    let named = |stage| content.level(stage).and_then(|level| level.hue);
    let earlier = (0..stage).filter(|&stage| content.level(stage).is_some());
    let Some(hue) = named(stage) else { return SPARE_HUES[earlier.count() % SPARE_HUES.len()] };
    let is_repeat = content.is_generated && earlier.clone().any(|it| named(it) == Some(hue));
    if !is_repeat {
        return hue;
    }
    // Each repeat takes the next of the hues that no level names.
    let earlier_repeats = earlier.filter(|&it| (0..it).any(|before| named(before) == named(it))).count();
    let is_unnamed = |&hue: &Hue| content.levels().all(|level| level.hue != Some(hue));
    SPARE_HUES.into_iter().filter(is_unnamed).nth(earlier_repeats).unwrap_or(hue)
}

/// What varies from one cell of a material to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finish {
    pub glow: Glow,
    /// From -1 to 1.
    pub grain: f32,
    /// From 0 to 1.
    pub shadow: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paints {
    pub theme: Theme,
    pub hue: Hue,
    /// Under the open sky, where the ground is brighter and has the colour of what grows on it.
    pub is_wild: bool,
}

fn solid(colour: Color) -> Style {
    Style::new().fg(colour).bg(colour)
}

impl Finish {
    /// Walls take less of the light than floors, so that they stay one mass behind what matters.
    fn upright(self) -> Self {
        Self { glow: self.glow.dimmed(0.45), shadow: 0.0, ..self }
    }
}

impl Paints {
    /// The one of two that suits the terminal.
    fn pick<T>(self, [on_dark, on_light]: [T; 2]) -> T {
        if self.theme.is_light() { on_light } else { on_dark }
    }

    /// `None` where the terminal has no shades for surfaces.
    fn colour_depth(self) -> Option<Colours> {
        self.theme.has_surfaces().then_some(self.theme.colours)
    }

    fn finished(self, base: Lab, Finish { glow, grain, shadow }: Finish, roughness: f32) -> Lab {
        let [lightness, a, b] = base.components;
        let [warm_a, warm_b] = glow.cast();
        let lift = self.pick([0.20, 0.06]) * glow.strength() + roughness * grain - 0.03 * shadow;
        let kept = 1.0 - 0.5 * glow.strength();
        let cast = self.pick([0.075, 0.09]);
        Lab::new([lightness + lift, a * kept + warm_a * cast, b * kept + warm_b * cast])
    }

    /// A glyph in the colour of its own ground, so much lighter or darker. The theme adds what contrast is lacking.
    fn marked(ground: Lab, by: f32) -> Style {
        Style::new()
            .bg(colour(ground))
            .fg(colour(ground.map(|lightness, a, b| [lightness + by, a * 1.3, b * 1.3])))
    }

    pub fn floor(self, finish: Finish) -> Style {
        match self.colour_depth() {
            None => ink(if self.is_wild { Hue::Grey } else { self.hue }),
            Some(Colours::TwentyFourBit) => {
                let tone = Tone::of(self.hue);
                let ground = if self.is_wild {
                    self.finished(tone.at(self.pick([0.28, 0.92]), 0.05), finish, 0.018)
                } else {
                    self.finished(Tone::of(tone.floor).at(self.pick([0.245, 0.925]), 0.024), finish, 0.007)
                };
                Self::marked(ground, self.pick([0.25, -0.3]))
            }
            Some(_) => {
                let steps = (finish.glow.strength() * 4.0 + 0.4) as u8;
                let ground = self.pick([234 + steps, if steps > 0 { 230 } else { 254 }]);
                let dot = if steps > 0 { self.pick([137, 130]) } else { self.pick([242, 243]) };
                Style::new().bg(xterm(ground)).fg(xterm(dot))
            }
        }
    }

    pub fn wall(self, finish: Finish) -> Style {
        let tone = Tone::of(self.hue);
        match self.colour_depth() {
            // Only grey is quiet enough to fill so many cells. The floor has the level's hue instead.
            None => ink(Hue::Grey),
            Some(Colours::TwentyFourBit) => {
                let base = tone.at(self.pick([0.44, 0.74]), 0.7 * tone.chroma);
                solid(colour(self.finished(base, finish.upright(), 0.014)))
            }
            Some(_) => {
                let stone = xterm(self.pick(tone.stone));
                let dimmed =
                    |rgb: Rgb| colour(rgb.map(|r, g, b| [r, g, b].map(|it| it * self.pick([0.7, 1.0]))));
                solid(tones::rgb(stone).map_or(stone, dimmed))
            }
        }
    }

    /// A torch or a brazier.
    pub fn flame(self, hue: Hue) -> Style {
        match self.colour_depth() {
            Some(Colours::TwentyFourBit) => {
                let embers = Tone::of(hue).at(0.6, 0.14).lerp_rect(Tone::of(Hue::Orange).at(0.6, 0.18), 0.6);
                ink(Hue::Yellow).bg(colour(embers)).bold()
            }
            Some(_) => ink(Hue::Yellow).bg(xterm(166)).bold(),
            None => ink(hue).bold(),
        }
    }

    /// Lava, or whatever else fills its cell and smoulders. It has hot and cool patches.
    pub fn lava(self, hue: Hue, finish: Finish) -> Style {
        match self.colour_depth() {
            Some(Colours::TwentyFourBit) => {
                let [cool, hot] = self.pick([[0.38, 0.52], [0.72, 0.82]]);
                let glare = if hue == Hue::Red { Hue::Orange } else { hue };
                let heat = (finish.grain + 1.0) / 2.0;
                let lava = Tone::of(hue).at(cool, 0.14).lerp_rect(Tone::of(glare).at(hot, 0.16), heat * heat);
                ink(glare).bg(colour(lava))
            }
            _ => self.pool(hue, finish),
        }
    }

    /// Water, a thicket: whatever fills its cell.
    pub fn pool(self, hue: Hue, finish: Finish) -> Style {
        match self.colour_depth() {
            Some(Colours::TwentyFourBit) => {
                let base = Tone::of(hue).at(self.pick([0.36, 0.80]), 0.11);
                ink(hue).bg(colour(self.finished(base, finish, 0.02)))
            }
            _ => wash(hue).patch(ink(hue)),
        }
    }

    /// Ground with a tinge of `hue`, by a `share` from 0 to 1. Among 256 colours it is all or nothing.
    pub fn tinged(self, ground: Option<Color>, hue: Hue, share: f32) -> Style {
        if self.colour_depth() == Some(Colours::TwentyFourBit)
            && let Some(ground) = ground.and_then(tones::rgb)
            && let Some(tinge) = self.theme.wash(hue as usize)
        {
            return Style::new().bg(colour(ground.lerp_rect(tinge, share)));
        }
        if share < 0.5 { Style::new() } else { wash(hue) }
    }
}
