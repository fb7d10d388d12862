//! The screenshots and the clip that are being saved.
//!
//! Only this thread can draw, so it makes a few of the clip's frames before each of the window's.

use crate::game::files::{Animation, Export, MAX_WAIT};
use crate::game::math::Size;
use crate::game::render::{Letterbox, Renderer, Scene};
use crate::game::terminal::report;
use crate::game::ui::Clip;
use anyhow::{Result, anyhow};
use std::path::{MAIN_SEPARATOR, PathBuf};

const CLIP_FRAMES_A_FRAME: u32 = 3;

pub struct Exports {
    /// `None` if the system has no folder for pictures.
    folder: Option<PathBuf>,
    screenshots: Vec<Export<PathBuf>>,
    clip: Option<ClipExport>,
    /// What to tell the player next.
    notice: Option<String>,
    /// Whether `notice` tells of a failure. The notice of a success must not replace it.
    is_bad_news: bool,
}

struct ClipExport {
    clip: Clip,
    export: Export<PathBuf>,
    scene: Scene,
    frames_sent: u32,
}

impl Exports {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, screenshots: Vec::new(), clip: None, notice: None, is_bad_news: false }
    }

    pub fn save_screenshot(&mut self, size: Size, pixels: Vec<u8>) {
        if let Some(folder) = self.folder() {
            let export = Export::to_folder(folder, size, None);
            export.send(pixels);
            self.screenshots.push(export);
        }
    }

    pub fn save_clip(&mut self, clip: Clip) {
        if let (None, Some(folder)) = (self.clip_progress(), self.folder()) {
            let export = Export::to_folder(folder, clip.animation.size, Some(clip.animation));
            self.clip = Some(ClipExport { clip, export, scene: Scene::new(), frames_sent: 0 });
        }
    }

    pub fn cancel_clip(&mut self) {
        match self.clip.take().and_then(|mut clip| clip.export.finish(MAX_WAIT)) {
            Some(Ok(path)) => self.tell(Ok(path)),
            _ => _ = self.notice.get_or_insert("Clip cancelled".into()),
        }
    }

    pub fn clip_progress(&self) -> Option<f32> {
        self.clip.as_ref().map(|it| it.frames_sent as f32 / it.clip.animation.frames as f32)
    }

    pub fn is_busy(&self) -> bool {
        self.clip.is_some() || !self.screenshots.is_empty() || self.notice.is_some()
    }

    /// Does a frame's share of the work, and returns any news for the player.
    pub fn work(&mut self, renderer: &mut Renderer) -> Result<Option<String>> {
        if let Some(clip) = &mut self.clip {
            clip.send_frames(renderer)?;
        }
        self.collect(Export::has_ended);
        self.is_bad_news = false;
        Ok(self.notice.take())
    }

    /// As the game ends: waits for the screenshots, and says what became of each and of the clip.
    pub fn finish(&mut self) {
        if self.clip.take_if(|it| it.frames_sent < it.clip.animation.frames).is_some() {
            report("Not saved: the game ended before the clip was complete");
        }
        self.collect(|_| true);
    }

    fn collect(&mut self, is_due: fn(&Export<PathBuf>) -> bool) {
        let clip = self.clip.take_if(|clip| is_due(&clip.export)).map(|clip| clip.export);
        let due: Vec<_> = self.screenshots.extract_if(.., |it| is_due(it)).chain(clip).collect();
        for mut export in due {
            let too_slow = || Err(anyhow!("the game ended before it was written"));
            self.tell(export.finish(MAX_WAIT).unwrap_or_else(too_slow));
        }
    }

    fn tell(&mut self, outcome: Result<PathBuf>) {
        let has_failed = outcome.is_err();
        let notice = describe(outcome);
        if has_failed || !self.is_bad_news {
            (self.notice, self.is_bad_news) = (Some(notice), has_failed);
        }
    }

    fn folder(&mut self) -> Option<PathBuf> {
        if self.folder.is_none() {
            self.tell(Err(anyhow!("there is no Pictures folder. Try --data-dir")));
        }
        self.folder.clone()
    }
}

impl ClipExport {
    fn send_frames(&mut self, renderer: &mut Renderer) -> Result<()> {
        let Animation { size, frames, .. } = self.clip.animation;
        for _ in 0..CLIP_FRAMES_A_FRAME {
            if self.frames_sent < frames && !self.export.is_full() {
                self.clip.draw_next_frame(&mut self.scene);
                let letterbox = Letterbox::new(self.scene.bounds.size(), size, false);
                self.export.send(renderer.picture(&self.scene, &letterbox)?);
                self.frames_sent += 1;
            }
        }
        Ok(())
    }
}

/// The notice for a finished export. The terminal gets it too, with a path that can be copied.
fn describe(outcome: Result<PathBuf>) -> String {
    let notice = match outcome {
        Ok(path) => format!("Saved {}", path.display()),
        Err(error) => format!("Not saved: {error:#}"),
    };
    report(&notice);
    // The home folder is often the player's name, and the window may be streamed or captured.
    match std::env::home_dir() {
        Some(home) => notice.replace(
            &format!(" {}{MAIN_SEPARATOR}", home.display()),
            &format!(" ~{MAIN_SEPARATOR}"),
        ),
        None => notice,
    }
}
