fn main() -> std::process::ExitCode {
    brittle::main()
}
