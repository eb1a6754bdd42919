fn main() -> std::process::ExitCode {
    roverwire::cli::main()
}
