from pokerweb.command import main

main()
