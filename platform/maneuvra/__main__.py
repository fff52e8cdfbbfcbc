from maneuvra.cli import main

main()
