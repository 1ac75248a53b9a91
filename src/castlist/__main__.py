from castlist.cli import run

run()
