from pursuit.cli import main

main(prog_name="pursuit")
