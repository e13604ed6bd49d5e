from conceptary.cli import main

main()
