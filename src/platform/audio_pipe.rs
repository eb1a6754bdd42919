//! Sends the mix to the system's own player program, so that the game builds with no audio headers.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};

/// As the players are told.
const SAMPLE_RATE: u32 = 44_100;
/// Each takes raw 16-bit stereo on its input: PulseAudio's, which PipeWire also serves, and then ALSA's.
const PLAYERS: [(&str, &[&str]); 2] = [
    ("pacat", &["--raw", "--format=s16le", "--rate=44100", "--channels=2", "--latency-msec=50"]),
    ("aplay", &["-q", "-t", "raw", "-f", "S16_LE", "-r", "44100", "-c", "2", "--buffer-time=60000"]),
];
const BLOCK_FRAMES: usize = 441;
/// How far ahead of the clock to write. The pipe would hold far more, and all of it would be heard late.
const LEAD: Duration = Duration::from_millis(80);

/// kira's output on Linux. Its thread holds a weak reference, and ends when this is dropped.
pub struct PipeBackend(Arc<()>);

impl Backend for PipeBackend {
    type Settings = ();
    type Error = io::Error;

    fn setup((): (), _: usize) -> io::Result<(Self, u32)> {
        Ok((Self(Arc::new(())), SAMPLE_RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> io::Result<()> {
        let owner = Arc::downgrade(&self.0);
        // A player that is missing, or that finds no device and exits, makes way for the next.
        let play = move || {
            for (program, arguments) in PLAYERS {
                let player = Command::new(program)
                    .args(arguments)
                    .stdin(Stdio::piped())
                    .stdout(Stdio::null())
                    .stderr(Stdio::null())
                    .spawn();
                match player {
                    Ok(player) => feed(player, &mut renderer, &owner),
                    Err(error) => log::info!("{program} can't play the sound: {error}"),
                }
                if owner.strong_count() == 0 {
                    return;
                }
            }
        };
        std::thread::Builder::new().name("sound".into()).spawn(play).map(drop)
    }
}

/// Returns when the player stops reading, or `owner` is gone.
fn feed(mut player: Child, renderer: &mut Renderer, owner: &Weak<()>) {
    let mut block = [0.0; 2 * BLOCK_FRAMES];
    let mut due = Instant::now();
    while let Some(input) = &mut player.stdin {
        renderer.on_start_processing();
        renderer.process(&mut block, 2);
        if owner.strong_count() == 0
            || input
                .write_all(block.map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()).as_flattened())
                .is_err()
        {
            player.stdin = None;
        }
        due = due.max(Instant::now()) + Duration::from_secs(BLOCK_FRAMES as u64) / SAMPLE_RATE;
        std::thread::sleep(due.saturating_duration_since(Instant::now() + LEAD));
    }
    if let Err(error) = player.wait() {
        log::info!("the sound player was lost: {error}");
    }
}
