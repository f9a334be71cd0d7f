//! Flipping with the rectangles that have changed, so that a driver for an SPI or USB panel sends only those.

use std::io;

use drm::ClientCapability;
use drm::control::atomic::AtomicModeReq;
use drm::control::{AtomicCommitFlags, Device, framebuffer, plane, property};

use super::canvas::Rectangle;

pub struct DamagePlane {
    handle: plane::Handle,
    page: property::Handle,
    damage: property::Handle,
    last_change: Vec<Rectangle>,
}

impl DamagePlane {
    /// The plane that has `page` on show, if its driver takes damage.
    pub fn showing(node: &impl Device, page: framebuffer::Handle) -> Option<Self> {
        node.set_client_capability(ClientCapability::Atomic, true).ok()?;
        let shows_page = |&plane: &plane::Handle| node.get_plane(plane).is_ok_and(|it| it.framebuffer() == Some(page));
        let handle = node.plane_handles().ok()?.into_iter().find(shows_page)?;
        let properties = node.get_properties(handle).ok()?.as_hashmap(node).ok()?;
        let named = |name: &str| properties.get(name).map(property::Info::handle);
        Some(Self { handle, page: named("FB_ID")?, damage: named("FB_DAMAGE_CLIPS")?, last_change: Vec::new() })
    }

    /// Some drivers keep a copy of each page, so the last frame's change, which this page missed, is damage too.
    pub fn flip(&mut self, node: &impl Device, page: framebuffer::Handle, change: &[Rectangle]) -> io::Result<()> {
        let mut clips: Vec<_> = self.last_change.iter().chain(change).map(edges).collect();
        let blob = drm_ffi::mode::create_property_blob(node.as_fd(), bytemuck::cast_slice_mut(&mut clips))?.blob_id;
        let mut request = AtomicModeReq::new();
        request.add_property(self.handle, self.page, property::Value::Framebuffer(Some(page)));
        request.add_property(self.handle, self.damage, property::Value::Blob(blob.into()));
        let flipped = node.atomic_commit(AtomicCommitFlags::PAGE_FLIP_EVENT | AtomicCommitFlags::NONBLOCK, request);
        self.last_change = change.to_vec();
        flipped.and(node.destroy_property_blob(blob.into()))
    }
}

/// As the kernel's `drm_mode_rect` has them: left, top, right and bottom.
const fn edges((corner, size): &Rectangle) -> [i32; 4] {
    [corner.x, corner.y, corner.x + size.width.cast_signed(), corner.y + size.height.cast_signed()]
}
