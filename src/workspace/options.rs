//! The player's own settings. Their file is readable by its owner only.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Location, NetSettings, Workspace, record, save};
use crate::base::Diagnostic;

const FILE: &str = "options.toml";
const NOUN: &str = "file of options";

/// The player's settings, as a [`Workspace`] keeps them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Options {
    /// Of ordinary text, in points. Everything else in the window keeps in proportion.
    pub text_size: f32,
    /// `sans`, `mono`, or the name of a file in the workspace's `fonts` folder.
    pub font: String,
    /// From 0 to 1.
    pub volume: f32,
    /// The keys that differ from the usual ones, by what they do.
    pub keys: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "NetSettings::is_blank")]
    pub net: NetSettings,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            text_size: Self::USUAL_TEXT_SIZE,
            font: "sans".to_owned(),
            volume: 1.0,
            keys: BTreeMap::new(),
            net: NetSettings::default(),
        }
    }
}

impl Options {
    pub const USUAL_TEXT_SIZE: f32 = 14.0;
    pub const TEXT_SIZES: std::ops::RangeInclusive<f32> = 10.0..=48.0;

    pub fn load(workspace: &Workspace) -> Result<Self, Diagnostic> {
        let Some(file) = workspace.path("", FILE).map(Location::File).filter(Location::exists) else {
            return Ok(Self::default());
        };
        let options: Self = record::read(NOUN, &file)?;
        let (least, most) = Self::TEXT_SIZES.into_inner();
        if !Self::TEXT_SIZES.contains(&options.text_size) || !(0.0..=1.0).contains(&options.volume) {
            return Err(file.problem(format!("`text_size` must be from {least} to {most}, and `volume` from 0 to 1")));
        }
        Ok(options)
    }

    /// A file that can't be read is left as it is, for its owner to mend.
    pub fn save(&self, workspace: &Workspace) -> Result<(), Diagnostic> {
        let Some(path) = workspace.path("", FILE) else { return Ok(()) };
        Self::load(workspace)
            .map_err(|problem| problem.help("options are not saved until this file is mended or removed"))?;
        save::write_privately(&path, record::to_text(NOUN, self)?.as_bytes())
    }
}
