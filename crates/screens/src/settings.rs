//! The player's settings, and the commented TOML file that holds them.

use super::input::{Key, NAMED_KEYS};
use super::theme::Palette;
use crate::host::Host;
use crate::input::keymap::{BINDINGS, Binding, Keymap, Preset};
use engine::base::diagnostic::{Diagnostic, Source};
use engine::base::report::Report;
use engine::content::toml::Node;
use std::io;
use std::time::Duration;
use toml_edit::{DocumentMut, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Preset,
    Theme,
    Ascii,
    Animation,
    MapLife,
    Mouse,
    RealTime,
}

pub struct Choices {
    pub setting: Setting,
    id: &'static str,
    pub label: &'static str,
    pub meaning: &'static str,
    /// The first is the default.
    pub words: &'static [&'static str],
}

const ON: &[&str] = &["true", "false"];
const OFF: &[&str] = &["false", "true"];

/// In the order of [`Setting`].
pub const CHOICES: [Choices; 7] = [
    Choices {
        setting: Setting::Preset,
        id: "preset",
        label: "Keys",
        meaning: "The set of keys to start from. Key scripts always use the classic one.",
        words: &["classic", "arrows", "vi", "azerty"],
    },
    Choices {
        setting: Setting::Theme,
        id: "theme",
        label: "Theme",
        meaning: "auto asks the terminal whether it is dark or light, and obeys NO_COLOR.",
        words: &["auto", "dark", "light", "colour-blind", "monochrome"],
    },
    Choices {
        setting: Setting::Ascii,
        id: "ascii",
        label: "Pure ASCII",
        meaning: "Draw nothing but ASCII.",
        words: OFF,
    },
    Choices {
        setting: Setting::Animation,
        id: "animation",
        label: "Animation",
        meaning: "How fast fights and arrows play out.",
        words: &["normal", "fast", "off", "slow"],
    },
    Choices {
        setting: Setting::MapLife,
        id: "map_life",
        label: "Life on the map",
        meaning: "Coins spin, dropped items bob and pick-ups glow.",
        words: ON,
    },
    Choices {
        setting: Setting::Mouse,
        id: "mouse",
        label: "Mouse",
        meaning: "Hover, click and drag. Turn it off to select text in the terminal.",
        words: ON,
    },
    Choices {
        setting: Setting::RealTime,
        id: "real_time_foraging",
        label: "Real-time foraging",
        meaning: "The foraging clock also runs while you stand still.",
        words: OFF,
    },
];

impl Choices {
    fn is_flag(&self) -> bool {
        self.words.contains(&"true")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    chosen: [usize; CHOICES.len()],
    pub keymap: Keymap,
}

impl Default for Settings {
    fn default() -> Self {
        Self { chosen: [0; CHOICES.len()], keymap: Keymap::of(Preset::Classic) }
    }
}

impl Settings {
    pub(crate) fn word(&self, setting: Setting) -> &'static str {
        CHOICES[setting as usize].words[self.chosen[setting as usize]]
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.word(setting) == "true"
    }

    pub(crate) fn cycle(&mut self, setting: Setting, by: isize) {
        let chosen = &mut self.chosen[setting as usize];
        let count = CHOICES[setting as usize].words.len();
        *chosen = (*chosen as isize + by).rem_euclid(count as isize) as usize;
        if setting == Setting::Preset {
            self.keymap = self.preset_keys();
        }
    }

    fn preset_keys(&self) -> Keymap {
        Keymap::of(
            [Preset::Classic, Preset::Arrows, Preset::Vi, Preset::Azerty]
                [self.chosen[Setting::Preset as usize]],
        )
    }

    /// `None` leaves it to the environment.
    pub(crate) fn palette(&self) -> Option<Palette> {
        let palettes = [Palette::Dark, Palette::Light, Palette::ColourBlind, Palette::Monochrome];
        self.chosen[Setting::Theme as usize].checked_sub(1).map(|index| palettes[index])
    }

    /// How long one blow of a fight is shown; zero for not at all.
    pub(crate) fn beat(&self) -> Duration {
        Duration::from_millis([110, 45, 0, 260][self.chosen[Setting::Animation as usize]])
    }

    /// Without any, the defaults.
    pub fn load(host: &dyn Host) -> Result<Self, Vec<Diagnostic>> {
        match host.read_settings() {
            Some(Ok(source)) => Self::parse(&source),
            Some(Err(error)) => Err(vec![error]),
            None => Ok(Self::default()),
        }
    }

    pub fn parse(source: &Source) -> Result<Self, Vec<Diagnostic>> {
        let report = Report::default();
        let mut settings = Self::default();
        settings.read(&Node::parse(source, &report));
        if report.has_errors() { Err(report.finish()) } else { Ok(settings) }
    }

    fn read(&mut self, root: &Node) {
        let mut fields = root.fields();
        for (chosen, choices) in self.chosen.iter_mut().zip(&CHOICES) {
            let numbered: Vec<_> = choices.words.iter().copied().zip(0..).collect();
            *chosen = match fields.get(choices.id) {
                Some(node) if choices.is_flag() => usize::from(node.flag().to_string() != choices.words[0]),
                Some(node) => node.choice(choices.id, &numbered).unwrap_or(0),
                None => 0,
            };
        }
        self.keymap = self.preset_keys();
        if let Some(keys) = fields.get("keys") {
            self.read_keys(keys);
        }
    }

    fn read_keys(&mut self, table: &Node) {
        let mut table = table.fields();
        let named: Vec<_> = BINDINGS.iter().filter_map(|it| Some((it, table.get(it.id)?))).collect();
        let preset = self.preset_keys();
        let mut taken = Vec::new();
        for &(binding, node) in &named {
            let nodes = if node.is_list() { node.list() } else { std::slice::from_ref(node) };
            let mut keys = Vec::new();
            for node in nodes {
                let Some(key) = read_key(node) else { continue };
                let keeps_it = |other: &&Binding| {
                    let is_named = named.iter().any(|(it, _)| it.id == other.id);
                    taken.contains(&(key, other.id))
                        || !is_named && preset.is_reserved(key) && preset.action(key) == Some(other.action)
                };
                if let Some(Binding { id, .. }) =
                    BINDINGS.iter().filter(|it| it.id != binding.id).find(keeps_it)
                {
                    node.site
                        .error(&format!("this key is also `{id}`; give `{id}` another one under [keys]"));
                }
                keys.push(key);
            }
            taken.extend(keys.iter().map(|&key| (key, binding.id)));
            // One key, not in a list, leaves the number pad as it is.
            if !node.is_list() {
                let others = preset.keys(binding.action).into_iter().skip(1);
                keys.extend(others.filter(|&other| taken.iter().all(|&(key, _)| key != other)));
            }
            self.keymap.assign(binding.action, &keys);
        }
    }

    /// Changes only the values, so that the player's own comments stay. A file with errors is first copied aside.
    pub(crate) fn save(&self, host: &dyn Host) -> io::Result<()> {
        let (text, has_errors) = match host.read_settings() {
            Some(Ok(source)) if Self::parse(&source).is_ok() => (source.text, false),
            Some(_) => (template(), true),
            None => (template(), false),
        };
        let mut file: DocumentMut = text.parse().map_err(io::Error::other)?;
        for choices in &CHOICES {
            let word = self.word(choices.setting);
            set(&mut file[choices.id], if choices.is_flag() { (word == "true").into() } else { word.into() });
        }
        let preset = self.preset_keys();
        for binding in &BINDINGS {
            let keys = self.keymap.keys(binding.action);
            let usual = preset.keys(binding.action);
            if keys != usual {
                let value = match keys.split_first() {
                    Some((first, others)) if others == &usual[1..] => first.name().into(),
                    _ => keys.iter().map(|key| key.name()).collect(),
                };
                set(&mut file["keys"][binding.id], value);
            } else if let Some(keys) = file.get_mut("keys").and_then(|keys| keys.as_table_like_mut()) {
                keys.remove(binding.id);
            }
        }
        host.write_settings(&file.to_string(), has_errors)
    }
}

fn set(item: &mut toml_edit::Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = value.into();
}

fn read_key(node: &Node) -> Option<Key> {
    let text = node.text()?;
    let mut chars = text.chars();
    let key = match (chars.next(), chars.next()) {
        (Some(typed), None) if !engine::base::text::is_unsafe(typed) => Some(Key::of(typed)),
        _ => Key::named(text),
    };
    if key.is_some_and(Keymap::is_bindable) {
        return key;
    }
    let names: Vec<_> =
        NAMED_KEYS.iter().filter(|&&(_, key)| Keymap::is_bindable(key)).map(|&(name, _)| name).collect();
    node.site.error(&format!("this is no key to bind; write one character, or {}", names.join(" ")));
    None
}

fn template() -> String {
    let mut text = String::from(
        "# Brittle's settings. The settings screen changes this file and keeps your comments.\n",
    );
    for choices @ Choices { id, meaning, words, .. } in &CHOICES {
        text += &format!("\n# {meaning}\n");
        if choices.is_flag() {
            text += &format!("{id} = {}\n", words[0]);
        } else {
            text += &format!("# One of: {}\n{id} = \"{}\"\n", words.join(", "), words[0]);
        }
    }
    let actions = BINDINGS.map(|binding| binding.id).join(", ");
    let advice = format!(
        "Keys that differ from the preset, such as drink = \"h\" or wait = [\".\", \"Space\"]. The actions: {actions}."
    );
    format!(
        "{text}\n{}\n[keys]\n",
        textwrap::fill(&advice, textwrap::Options::new(90).initial_indent("# ").subsequent_indent("# "))
    )
}
