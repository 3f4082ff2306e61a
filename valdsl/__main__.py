from valdsl.cli import main

main()
