from castlist.cli.main import run

run()
