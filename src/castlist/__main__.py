from castlist.cli import app

app(prog_name="castlist")
