//! The commands that a player types into a match.

use glam::Vec2;

use super::remote::meaning;
use super::{Game, Input};
use crate::base::{Diagnostic, RoverId, TeamId};

pub const CONSOLE_HELP: &str =
    "pause · play · step [TICKS] · seek TICK · kill ROVER · spawn DESIGN [TEAM] [X Y] · set ROVER PART.PIN [VALUE]";

/// A line typed in the console: a move through the match, or an [`Input`] to it.
#[derive(Clone, Debug, PartialEq)]
pub enum ConsoleCommand {
    Help,
    Pause,
    Play,
    Step(u32),
    Seek(u32),
    Give(Input),
}

fn number<T: std::str::FromStr>(word: &str, what: &str) -> Result<T, Diagnostic> {
    word.parse().map_err(|_| Diagnostic::error(format!("`{word}` is not {what}")))
}

/// The place of `word` among `names`, in any letter case.
fn among<'a>(word: &str, noun: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<usize, Diagnostic> {
    let found = names
        .clone()
        .position(|name| name == word)
        .or_else(|| names.clone().position(|name| name.eq_ignore_ascii_case(word)));
    found.ok_or_else(|| Diagnostic::error(format!("the match has no {noun} named `{word}`")).suggest(word, names))
}

impl ConsoleCommand {
    /// A rover is given by its number or its name. A name with a space goes in quotes.
    pub fn parse(line: &str, game: &Game) -> Result<Self, Diagnostic> {
        let words = shlex::split(line).ok_or_else(|| Diagnostic::error("a quote is not closed"))?;
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let (setup, rovers) = (game.setup(), &game.state().rovers);
        let rover = |word: &str| {
            word.parse().or_else(|_| {
                among(word, "rover", rovers.iter().map(|rover| &*rover.member.name)).map(|id| id as RoverId)
            })
        };
        let spawn = |design: &str, team: Option<&str>, at: Option<[&str; 2]>| {
            let stems = setup.builds.iter().map(|build| build.brain.analysis.sources.root().location.stem());
            let design = among(design, "design", stems)
                .or_else(|_| among(design, "design", setup.builds.iter().map(|build| &*build.design().name)))?;
            let usual = rovers.iter().find(|rover| rover.member.design == design).map_or(0, |rover| rover.member.team);
            let team = team.map(|team| among(team, "team", setup.teams.iter().map(|team| &**team))).transpose()?;
            let at = at
                .map(|[x, y]| Ok::<_, Diagnostic>(Vec2::new(number(x, "a number")?, number(y, "a number")?)))
                .transpose()?;
            Ok(Self::Give(Input::Spawn { design, team: team.map_or(usual, |team| team as TeamId), at }))
        };
        let set = |who: &str, pin: &str, text: &str| {
            let rover = rover(who)?;
            let (_, ty) = game.input_of(rover, pin)?;
            Ok(Self::Give(Input::Set { rover, pin: pin.into(), value: meaning(text, ty) }))
        };
        let verb = words.first().copied().unwrap_or("help").to_lowercase();
        match (verb.as_str(), words.get(1..).unwrap_or_default()) {
            ("help", _) => Ok(Self::Help),
            ("pause", []) => Ok(Self::Pause),
            ("play", []) => Ok(Self::Play),
            ("step", []) => Ok(Self::Step(1)),
            ("step", [ticks]) => number(ticks, "a whole number of ticks").map(Self::Step),
            ("seek", [tick]) => number(tick, "a tick").map(Self::Seek),
            ("kill", [who]) => Ok(Self::Give(Input::Kill { rover: rover(who)? })),
            ("spawn", [design]) => spawn(design, None, None),
            ("spawn", [design, team]) => spawn(design, Some(team), None),
            ("spawn", [design, x, y]) => spawn(design, None, Some([x, y])),
            ("spawn", [design, team, x, y]) => spawn(design, Some(team), Some([x, y])),
            ("set", [who, pin]) => set(who, pin, "true"),
            ("set", [who, pin, value]) => set(who, pin, value),
            _ => Err(Diagnostic::error(format!("`{}` is no command, or has the wrong words after it", words[0]))
                .help(CONSOLE_HELP)),
        }
    }
}
