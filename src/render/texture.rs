//! Images from `textures/`, and the skins that are layered from them.

use std::collections::{BTreeMap, HashMap};

use std::sync::Arc;

use image::{ImageBuffer, Rgba, RgbaImage, imageops};

use crate::base::{Diagnostic, Name};
use crate::workspace::{IMAGE_EXTENSIONS, Location, Stamp, Workspace};

/// A larger skin is scaled down to this, which is more than any screen shows of it.
const SKIN_SIDE: u32 = 1024;

/// An image and its ever smaller copies.
#[derive(Debug)]
pub struct Texture {
    pub levels: Vec<RgbaImage>,
}

impl Texture {
    fn new(image: RgbaImage) -> Arc<Self> {
        Arc::new(Self { levels: std::iter::successors(Some(image), halved).collect() })
    }
}

/// `None` for a single pixel.
fn halved(image: &RgbaImage) -> Option<RgbaImage> {
    let (width, height) = image.dimensions();
    if width.max(height) <= 1 {
        return None;
    } else if width % 2 == 1 || height % 2 == 1 {
        return Some(imageops::thumbnail(image, (width / 2).max(1), (height / 2).max(1)));
    }
    // The mean of four, which takes a tenth of the time.
    let mut half = Vec::with_capacity(image.len() / 4);
    for rows in image.chunks_exact(8 * width as usize) {
        let (upper, lower) = rows.split_at(4 * width as usize);
        for (above, below) in upper.as_chunks::<8>().0.iter().zip(lower.as_chunks::<8>().0) {
            let sum =
                |at: usize| [above[at], above[at + 4], below[at], below[at + 4]].map(u16::from).iter().sum::<u16>();
            half.extend([0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8));
        }
    }
    RgbaImage::from_raw(width / 2, height / 2, half)
}

/// Finds the images of a [`Workspace`] by name, and keeps the [`Texture`]s that are layered from them.
pub struct Textures {
    workspace: Workspace,
    files: BTreeMap<Name, (Location, Stamp)>,
    /// `None` for one that can't be loaded, which is reported once.
    images: HashMap<Name, Option<Arc<RgbaImage>>>,
    skins: HashMap<Vec<Name>, Arc<Texture>>,
    /// Those that a scenario has found for itself.
    layers: HashMap<(Location, Stamp), Arc<Texture>>,
    problems: Vec<Diagnostic>,
}

impl Textures {
    pub fn new(workspace: Workspace) -> Self {
        let mut textures = Self {
            workspace,
            files: BTreeMap::new(),
            images: HashMap::new(),
            skins: HashMap::new(),
            layers: HashMap::new(),
            problems: Vec::new(),
        };
        textures.refresh();
        textures
    }

    /// Looks at the folder again. Returns whether anything in it has changed.
    pub fn refresh(&mut self) -> bool {
        let own = IMAGE_EXTENSIONS.iter().flat_map(|extension| self.workspace.own_files("textures", extension));
        let mut files = BTreeMap::new();
        for file in own.chain(IMAGE_EXTENSIONS.iter().flat_map(|extension| Location::all_stock("textures", extension)))
        {
            files.entry(file.stem().into()).or_insert_with(|| (file.clone(), file.stamp()));
        }
        let changed = files != self.files;
        if changed {
            self.files = files;
            self.images = HashMap::new();
            self.skins = HashMap::new();
        }
        changed
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.files.keys()
    }

    /// The player's own, and the stock ones that are not for the ground.
    pub fn skin_names(&self) -> impl Iterator<Item = &Name> {
        const STOCK_SKINS: [&str; 3] = ["camouflage", "flames", "hazard"];
        let skins = self.files.iter().filter(|(name, (file, _))| !file.is_stock() || STOCK_SKINS.contains(&&***name));
        skins.map(|(name, _)| name)
    }

    /// The texture that marks a team: the one chosen for it, or else the one of its name, if that loads.
    pub fn for_team(&mut self, team: &Name, chosen: Option<&Name>) -> Option<Name> {
        let name = chosen.or(self.files.contains_key(team).then_some(team))?;
        self.image(name).map(|_| name.clone())
    }

    fn image(&mut self, name: &Name) -> Option<Arc<RgbaImage>> {
        if let Some(known) = self.images.get(name) {
            return known.clone();
        }
        let image = match self.files.get(name) {
            Some((file, _)) => self.decode(&file.clone()).map(|image| Arc::new(image.into_rgba8())),
            None => {
                let missing = Diagnostic::error(format!("there is no texture named `{name}`"));
                self.problems.push(missing.suggest(name, self.files.keys().map(|name| &**name)));
                None
            }
        };
        self.images.insert(name.clone(), image.clone());
        image
    }

    /// `base` and then its layers, laid on white by their alpha. One that can't be loaded is left out, and reported.
    /// The result's own alpha is how much the layers cover.
    pub fn skin(&mut self, base: &Name, layers: &[Option<&Name>]) -> Arc<Texture> {
        let key: Vec<Name> = std::iter::once(base).chain(layers.iter().copied().flatten()).cloned().collect();
        if let Some(skin) = self.skins.get(&key) {
            return skin.clone();
        }
        let base = self.image(base).unwrap_or_else(|| Arc::new(blank()));
        let layers: Vec<_> = key[1..].iter().filter_map(|name| self.image(name)).collect();
        self.skins.entry(key).or_insert(Texture::new(composite(&base, &layers))).clone()
    }

    pub(super) fn get(&mut self, name: &str) -> Arc<Texture> {
        self.skin(&name.into(), &[])
    }

    /// `None`, and a problem, if it can't be read.
    pub(super) fn decode(&mut self, file: &Location) -> Option<image::DynamicImage> {
        match file.read_image() {
            Ok(image) => Some(image),
            Err(problem) => {
                self.problems.push(problem);
                None
            }
        }
    }

    pub fn of_file(&mut self, file: &Location) -> Arc<Texture> {
        let key = (file.clone(), file.stamp());
        if !self.layers.contains_key(&key) {
            let image = self.decode(file).map_or_else(blank, image::DynamicImage::into_rgba8);
            self.layers.insert(key.clone(), Texture::new(composite(&image, &[])));
        }
        self.layers[&key].clone()
    }

    pub fn take_problems(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.problems)
    }
}

fn blank() -> RgbaImage {
    RgbaImage::from_pixel(1, 1, [255; 4].into())
}

/// Each channel is multiplied by its pixel's alpha, so this is the most that one holds.
const OPAQUE: u32 = 255 * 255;

/// Colours are multiplied by their alpha before they are blended, or that of a clear pixel would show as a fringe.
fn premultiplied(image: &RgbaImage, width: u32, height: u32) -> ImageBuffer<Rgba<u16>, Vec<u16>> {
    let weighted = ImageBuffer::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image.get_pixel(x, y).0.map(u16::from);
        Rgba([red, green, blue, 255].map(|channel| channel * alpha))
    });
    imageops::resize(&weighted, width, height, imageops::FilterType::Triangle)
}

fn lay_over(skin: &mut RgbaImage, layer: &RgbaImage) {
    let layer = premultiplied(layer, skin.width(), skin.height());
    for (below, above) in skin.pixels_mut().zip(layer.pixels()) {
        let uncovered = OPAQUE.saturating_sub(above[3].into());
        for (channel, over) in below.0.iter_mut().zip(above.0) {
            *channel = ((u32::from(over) * 255 + u32::from(*channel) * uncovered + OPAQUE / 2) / OPAQUE) as u8;
        }
    }
}

fn composite(base: &RgbaImage, layers: &[Arc<RgbaImage>]) -> RgbaImage {
    let side = |of: fn(&RgbaImage) -> u32| layers.iter().map(|layer| of(layer)).fold(of(base), u32::max).min(SKIN_SIDE);
    let (width, height) = (side(RgbaImage::width), side(RgbaImage::height));
    let mut skin = if base.pixels().all(|pixel| pixel[3] == u8::MAX) {
        imageops::resize(base, width, height, imageops::FilterType::Triangle)
    } else {
        let mut white = RgbaImage::from_pixel(width, height, [255; 4].into());
        lay_over(&mut white, base);
        white
    };
    for pixel in skin.pixels_mut() {
        pixel[3] = 0;
    }
    for layer in layers {
        lay_over(&mut skin, layer);
    }
    skin
}
