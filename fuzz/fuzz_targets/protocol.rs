//! A judge's answer, and a Botzone bot's output in both forms.
#![no_main]

use referee_engine::protocol::{BotzoneJson, BotzoneSimple, LineShapes, Protocol, TurnLimits};
use referee_engine::rules::judge::JudgeAnswer;
use referee_games::words;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let output = words::decode(bytes);
    let limits = TurnLimits { time_ms: 1000, memory_mib: 256 };
    let _ = JudgeAnswer::parse(&output, 4);
    let with_fields = || BotzoneSimple::new(LineShapes::of_fields(&["x", "y"]));
    let protocols: [&mut dyn Protocol; 3] =
        [&mut BotzoneJson::default(), &mut with_fields(), &mut BotzoneSimple::new(LineShapes::default())];
    for protocol in protocols {
        if let Ok(message) = protocol.read(output.clone()) {
            assert!(with_fields().input(&message.response, limits).starts_with("1\n"));
        }
    }
});
