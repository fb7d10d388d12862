/// A new folder that holds one file.
pub fn folder_with(name: &str, contents: impl AsRef<[u8]>) -> tempfile::TempDir {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    folder
}
