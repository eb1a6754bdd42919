//! `roverwire render`

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::sync::Arc;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{DynamicImage, ImageError, ImageFormat, RgbaImage};

use super::check::kind_of;
use super::lineup::LineUp;
use super::replay::report_divergence;
use super::{CliResult, Context, Failure, check_outputs, progress_bar};
use crate::base::{Diagnostic, RoverId, TICKS_PER_SECOND, limits};
use crate::design::DesignKind;
use crate::game::{Game, Replay};
use crate::ui::{FilmSettings, ImageRenderer, Viewpoint};
use crate::workspace::{Location, write_atomically};

/// A GIF counts time in hundredths of a second, so it can't show every tick.
const TICKS_A_FRAME: u32 = 2;
const FRAME_MILLISECONDS: u32 = 70;
/// A day's worth.
const LAST_TICK: i64 = 24 * 3600 * TICKS_PER_SECOND as i64;
/// From 1, the best colours, to 30, the quickest.
const QUANTISING_SPEED: i32 = 10;

/// The arguments of `render`.
#[derive(clap::Args)]
pub struct RenderArgs {
    /// A scenario or a replay, for a match; a rover or an LSI, for its diagram
    subject: PathBuf,
    /// The image to write: a .png or .jpg, or for a match a .gif
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// In pixels [default: 1280x720, or for a diagram its own size]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    #[command(flatten)]
    line_up: LineUp,
    /// The tick to show, or that a GIF starts at
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = clap::value_parser!(u32).range(..=LAST_TICK))]
    tick: u32,
    /// How long a GIF lasts, unless the match ends first
    #[arg(long, default_value_t = 8, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=120))]
    seconds: u32,
    /// How many times as fast as the match a GIF plays
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=64))]
    speed: u32,
    #[arg(long, value_enum, default_value_t)]
    camera: Viewpoint,
    /// The number of the rover that the camera keeps to, from 0
    #[arg(long, value_name = "N")]
    follow: Option<RoverId>,
    /// Show what radars and sonars cover
    #[arg(long)]
    sensors: bool,
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (16..=limits::TEXTURE_SIDE).contains(side));
    let size = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| format!("write a size such as 1280x720, with sides from 16 to {}", limits::TEXTURE_SIDE))
}

fn unwritten(error: ImageError) -> Diagnostic {
    Diagnostic::error(format!("the image can't be made: {error}"))
}

impl RenderArgs {
    pub(super) fn execute(self, context: &mut Context) -> CliResult {
        let format = ImageFormat::from_path(&self.output).ok();
        let format = format.filter(|format| [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif].contains(format));
        let format = format.ok_or_else(|| {
            Diagnostic::error("the output's name must end in .png, .jpg or .gif").in_file(self.output.display())
        })?;
        let location = Location::at(self.subject.clone());
        let mut bytes = Vec::new();
        let mut still = |image: RgbaImage| {
            DynamicImage::from(image).into_rgb8().write_to(&mut Cursor::new(&mut bytes), format).map_err(unwritten)
        };
        let game = if location.is_replay() {
            self.line_up.refuse(&location, "replay")?;
            open_replay(&location)?
        } else if let Some(kind @ (DesignKind::Rover | DesignKind::Lsi)) = kind_of(context, &self.subject)? {
            self.line_up.refuse(&location, "diagram")?;
            let analysis = context.analyse(kind, &self.subject)?.with_lints();
            still(
                ImageRenderer::new(self.size.unwrap_or_else(|| ImageRenderer::size_for(&analysis)))?
                    .diagram(&analysis)?,
            )?;
            return self.finish(context, &bytes);
        } else {
            Game::new(Arc::new(self.line_up.prepare(context, &self.subject)?), self.line_up.seed)?
        };
        let frames = if format == ImageFormat::Gif { self.seconds * 1000 / FRAME_MILLISECONDS } else { 1 };
        let ticks_apart = TICKS_A_FRAME * self.speed;
        let shot = FilmSettings {
            viewpoint: self.camera,
            follow: self.follow,
            shows_sensors: self.sensors,
            first_tick: self.tick,
            ticks_apart,
            frames,
        };
        let mut renderer = ImageRenderer::new(self.size.unwrap_or([1280, 720]))?;
        let workspace = &context.library.workspace;
        if format == ImageFormat::Gif {
            let mut encoder = GifEncoder::new_with_speed(&mut bytes, QUANTISING_SPEED);
            let progress = progress_bar(frames.into(), "frame");
            encoder.set_repeat(Repeat::Infinite).map_err(unwritten)?;
            renderer.film(game, workspace, shot, |image| {
                progress.inc(1);
                let delay = image::Delay::from_numer_denom_ms(FRAME_MILLISECONDS, 1);
                encoder.encode_frame(image::Frame::from_parts(image, 0, 0, delay)).map_err(unwritten)
            })?;
        } else {
            renderer.film(game, workspace, shot, still)?;
        }
        self.finish(context, &bytes)
    }

    fn finish(&self, context: &mut Context, bytes: &[u8]) -> Result<(), Failure> {
        // Only now, since skins are read as they are drawn.
        check_outputs([&self.output], &[])?;
        write_atomically(&self.output.as_path().into(), bytes)?;
        Ok(writeln!(context.out, "wrote {}", self.output.display())?)
    }
}

/// The match at its first tick, for a command that shows only some of it, and so may not reach where it differs.
fn open_replay(file: &Location) -> Result<Game, Failure> {
    let replay = Replay::read(file)?;
    let mut game = replay.open()?;
    if !replay.is_of_other_rules() {
        return Ok(game);
    } else if game.is_recording() {
        report_divergence(&replay, &game, file)?;
        return Ok(game);
    }
    game.run_until(replay.ticks);
    report_divergence(&replay, &game, file)?;
    Ok(replay.open()?)
}
