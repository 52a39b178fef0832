//! Any text is refused as a template, or can be checked and run.
#![no_main]

use oddball_cubically::{Io, Size, Stepper, Template};

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert!(Template::spans(text).into_iter().all(|(span, _)| text.get(span).is_some()));
    if oddball_fuzz::has_large_repeats(text) {
        return;
    }
    let Some(template) = oddball_fuzz::parsed(text, Template::parse) else { return };
    template.check(Size::THREE);
    if let Ok(program) = template.program() {
        let mut stepper = Stepper::with_differences(&program, Default::default());
        let _ = stepper.run(&mut Io::new(&mut &b"12 -3 a"[..], &mut Vec::new()), 1000);
        stepper.next_command();
    }
});
