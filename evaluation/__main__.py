from evaluation.cli import app

app(prog_name="python -m evaluation")
