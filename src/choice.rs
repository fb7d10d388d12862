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
    let Some(index) = options.iter().position(|option| *option == current) else {
        return options[0];
    };
    options[wrap(index, by, options.len())]
}

/// The index `by` places on from `index`, in a ring of `length`.
pub fn wrap(index: usize, by: isize, length: usize) -> usize {
    (index as isize + by).rem_euclid(length as isize) as usize
}
