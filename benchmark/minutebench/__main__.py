from minutebench.cli.main import main

main()
