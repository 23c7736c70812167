fn main() -> std::process::ExitCode {
    referee_bots::find("plane-ace").expect("each executable is named after a bot").main()
}
