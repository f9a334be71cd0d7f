//! Reading the owner's logo. An SVG file can ask for any amount of time and memory, so it is measured first.

use std::collections::HashMap;
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use image::RgbaImage;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{self, Group, Tree};

use crate::pictures::{self, PictureError};

/// In pixels: enough for the home screen at 4K.
const HEIGHT: u32 = 320;
const MOST_BYTES: u64 = 1_000_000;
const MOST_NODES: u32 = 20_000;
/// Roughly its bytes, were each part written out wherever another refers to it.
const MOST_WEIGHT: usize = 8_000_000;
/// Each mask, clip, opacity and step of a filter takes a layer, of 41 MB at most, for as long as its contents are drawn.
const MOST_LAYERS: usize = 16;
const LONGEST_TIME: Duration = Duration::from_secs(8);
/// The parsers call themselves for each level of nesting.
const STACK_BYTES: usize = 128 << 20;

#[derive(Debug, thiserror::Error)]
pub enum LogoError {
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("it is not an SVG drawing, or it is damaged")]
    NotADrawing,
    #[error("it is larger than 1 MB; save it as PNG")]
    TooLarge,
    #[error("it has text or other pictures in it; turn those into paths, or save it as PNG")]
    NotOnlyPaths,
    #[error("it has patterns, markers or XML entities in it; save it as plain paths, or as PNG")]
    Unbounded,
    #[error("it has too many parts or effects to draw; save it as PNG")]
    TooIntricate,
}

/// Its alpha is premultiplied.
pub fn load(path: &Path) -> Result<RgbaImage, LogoError> {
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
        return Ok(pictures::load(path, HEIGHT)?.into_rgba8());
    }
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(LogoError::NotADrawing);
    } else if metadata.len() > MOST_BYTES {
        return Err(LogoError::TooLarge);
    }
    let svg = fs::read_to_string(path)?;
    let (sender, drawn) = mpsc::channel();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(draw(&svg)))?;
    drawn.recv_timeout(LONGEST_TIME).unwrap_or(Err(LogoError::TooIntricate))
}

fn draw(svg: &str) -> Result<RgbaImage, LogoError> {
    let tree = parse(svg)?;
    if !tree.patterns().is_empty() {
        return Err(LogoError::Unbounded);
    } else if layers(tree.root()) > MOST_LAYERS {
        return Err(LogoError::TooIntricate);
    }
    let scale = HEIGHT as f32 / tree.size().height().max(tree.size().width() / 4.0);
    let size = tree.size().scale_by(scale).ok_or(LogoError::NotADrawing)?.to_int_size();
    let pixels = pictures::render(&tree, size.width(), size.height()).ok_or(LogoError::NotADrawing)?;
    RgbaImage::from_raw(size.width(), size.height(), pixels.take()).ok_or(LogoError::NotADrawing)
}

fn parse(svg: &str) -> Result<Tree, LogoError> {
    if svg.contains("<!ENTITY") {
        return Err(LogoError::Unbounded);
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    let document = Document::parse_with_options(svg, options).map_err(|error| match error {
        usvg::roxmltree::Error::NodesLimitReached => LogoError::TooIntricate,
        _ => LogoError::NotADrawing,
    })?;
    let has = |name: &str| document.descendants().any(|node| node.tag_name().name() == name);
    // They would be left out without a word.
    if has("text") || has("image") {
        return Err(LogoError::NotOnlyPaths);
    } else if has("marker") {
        return Err(LogoError::Unbounded);
    } else if is_too_heavy(&document) {
        return Err(LogoError::TooIntricate);
    }
    Tree::from_xmltree(&document, &usvg::Options::default()).map_err(|_| LogoError::NotADrawing)
}

fn is_too_heavy(document: &Document<'_>) -> bool {
    let by_id: HashMap<&str, Node<'_, '_>> =
        document.descendants().filter_map(|node| Some((node.attribute("id")?, node))).collect();
    let mut waiting = vec![document.root()];
    let mut weight = 0;
    while let Some(node) = waiting.pop() {
        waiting.extend(node.children());
        for attribute in node.attributes() {
            let ids = attribute.value().split('#').skip(1).filter_map(|rest| rest.split([')', '"', '\'']).next());
            waiting.extend(ids.filter_map(|id| by_id.get(id.trim())));
            weight += attribute.value().len();
        }
        weight += 100;
        if weight + waiting.len() > MOST_WEIGHT {
            return true;
        }
    }
    false
}

/// The most that are in use at once while it is drawn.
fn layers(group: &Group) -> usize {
    let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(|mask| mask.root());
    let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(|clip| clip.root());
    let steps = group.filters().iter().flat_map(|filter| filter.primitives()).map(|step| match step.kind() {
        usvg::filter::Kind::Image(image) => 1 + layers(image.root()),
        _ => 1,
    });
    let inner =
        group.children().iter().map(|child| if let usvg::Node::Group(inner) = child { layers(inner) } else { 0 });
    let effects = masks.chain(clips).map(|root| 1 + layers(root)).sum::<usize>() + steps.sum::<usize>();
    usize::from(group.should_isolate()) + effects + inner.max().unwrap_or(0)
}
