//! Small sets of named values, as flags, files and menus all need them.

/// One of a few values, each with a name.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    fn from_name(text: &str) -> Result<Self, String> {
        let named = |choice: &&Self| choice.name().eq_ignore_ascii_case(text);
        Self::ALL.iter().find(named).copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|choice| choice.name()).collect();
            format!("expected one of {}", names.join(", "))
        })
    }
}

/// The option `by` places on from `current`, wrapping; the first if `current` is not listed.
pub fn cycle<T: Copy + PartialEq>(options: &[T], current: T, by: isize) -> T {
    let index = options.iter().position(|option| *option == current);
    options
        [index.map_or(0, |index| (index as isize + by).rem_euclid(options.len() as isize) as usize)]
}
